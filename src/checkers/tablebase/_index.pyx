"""Numbers the positions of a slice, or of a part of one."""

from checkers._bitboard cimport BLACK, as_black, turned_round
from checkers._system.portable cimport lowest_bit

from checkers.tablebase._slices import Part, troops

cdef enum:
    SQUARES = 32
    SQUARES_FOR_MEN = 28
    TROOP_ROUNDING = 64  # The solver holds a word's worth of armies at a time.

cdef struct Army:  # One side's pieces.
    int men
    int kings
    uint32_t men_rank
    uint32_t king_rank

cdef struct Troop:
    int number
    uint32_t first_men_rank
    uint32_t first_army
    uint32_t size  # in armies, with at least one unused number at the end

cdef struct Member:
    const Troop* troop
    uint32_t rank

cdef uint32_t CHOOSE[MAX_ON_A_SIDE + 1][SQUARES + 1]  # [k][n] is n choose k
cdef Troop TROOP[MAX_IN_TROOP + 1][MAX_IN_TROOP + 1][ROWS_FOR_MEN]  # by men, kings, leader's row


cdef void fill_binomials() noexcept nogil:
    cdef int n, k
    for n in range(SQUARES + 1):
        CHOOSE[0][n] = 1
        for k in range(1, min(n, MAX_ON_A_SIDE) + 1):
            CHOOSE[k][n] = CHOOSE[k - 1][n - 1] + CHOOSE[k][n - 1]


cdef Troop* entry_for(troop) except NULL:
    return &TROOP[<int>troop.men][<int>troop.kings][<int>troop.row]


cdef int fill_troops() except -1:
    cdef int pieces, men, row, number = 0
    cdef uint32_t first_army, first, count, size
    for pieces in range(MAX_IN_TROOP + 1):
        first_army = 0
        for troop in troops(pieces):
            men, row = troop.men, troop.row
            first = CHOOSE[men][4 * row] if men else 0
            count = (CHOOSE[men][4 * row + 4] - first) * CHOOSE[pieces - men][SQUARES - men]
            size = count - count % TROOP_ROUNDING + TROOP_ROUNDING
            entry_for(troop)[0] = Troop(number, first, first_army, size)
            number += 1
            first_army += size
    return 0


fill_binomials()
fill_troops()


cdef uint32_t men_placements(int men) noexcept nogil:
    return CHOOSE[men][<int>SQUARES_FOR_MEN]


cdef uint32_t king_placements(int kings) noexcept nogil:
    return CHOOSE[kings][<int>SQUARES]


cdef inline Army army_of(Squares pieces, Squares kings) noexcept nogil:
    """One loop over men and kings together, whose length is easier to predict than two."""
    cdef int square, men = 0, crowned = 0
    cdef uint32_t is_king, men_rank = 0, king_rank = 0
    while pieces:
        square = lowest_bit(pieces)
        pieces &= pieces - 1
        is_king = kings >> square & 1
        crowned += is_king
        men += 1 - is_king
        king_rank += CHOOSE[crowned][square] & (0U - is_king)
        men_rank += CHOOSE[men][square] & (is_king - 1U)
    return Army(men, crowned, men_rank, king_rank)


cdef uint32_t rank_of(Squares squares) noexcept nogil:
    return army_of(squares, 0).men_rank


cdef Location locate(const Position* position) noexcept nogil:
    cdef bint black_moves = position.turn == BLACK
    cdef Squares black_pieces = position.own if black_moves else position.enemy
    cdef Squares white_pieces = position.enemy if black_moves else position.own
    cdef Army black = army_of(black_pieces, position.kings)
    cdef Army white = army_of(turned_round(white_pieces), turned_round(position.kings))
    cdef Army own = black if black_moves else white
    cdef Army enemy = white if black_moves else black
    cdef uint32_t index = own.men_rank * men_placements(enemy.men) + enemy.men_rank
    index = index * king_placements(own.kings) + own.king_rank
    index = index * king_placements(enemy.kings) + enemy.king_rank
    return Location(slice_id(Material(own.men, own.kings, enemy.men, enemy.kings)), index)


cdef inline Member member_of(Squares pieces, Squares kings) noexcept nogil:
    """As `army_of`, but kings are ranked on the squares that their own men leave free."""
    cdef int square, men = 0, crowned = 0
    cdef uint32_t is_king, leader = 0, men_rank = 0, king_rank = 0
    while pieces:
        square = lowest_bit(pieces)
        pieces &= pieces - 1
        is_king = kings >> square & 1
        crowned += is_king
        king_rank += CHOOSE[crowned][square - men] & (0U - is_king)
        men += 1 - is_king
        men_rank += CHOOSE[men][square] & (is_king - 1U)
        leader = max(leader, square & (is_king - 1U))
    cdef const Troop* troop = &TROOP[men][crowned][leader // 4]
    return Member(
        troop, (men_rank - troop.first_men_rank) * CHOOSE[crowned][SQUARES - men] + king_rank
    )


cdef uint32_t army_number(Squares pieces, Squares kings) noexcept nogil:
    cdef Member army = member_of(pieces, kings)
    return army.troop.first_army + army.rank


cdef inline int part_id(const Troop* own, const Troop* enemy) noexcept nogil:
    return SLICE_IDS + own.number * TROOPS + enemy.number


cdef Location locate_in_part(const Position* position) noexcept nogil:
    cdef Position now = as_black(position)
    cdef Member own = member_of(now.own, now.kings)
    cdef Member enemy = member_of(turned_round(now.enemy), turned_round(now.kings))
    return Location(part_id(own.troop, enemy.troop), own.rank * enemy.troop.size + enemy.rank)


cdef int id_of(key) except -1:
    if isinstance(key, Part):
        return part_id(entry_for(key.mover), entry_for(key.waiting))
    return slice_id(material_of(key))


def armies_in(troop):
    """The troop's share of the numbers that `army_number` gives, the unused ones included."""
    cdef const Troop* entry = entry_for(troop)
    return range(entry.first_army, entry.first_army + entry.size)


def index_size(key):
    """How many indices a slice or a part has, the unused ones included."""
    if isinstance(key, Part):
        return entry_for(key.mover).size * entry_for(key.waiting).size
    cdef Material material = material_of(key)
    return (
        men_placements(material.own_men) * men_placements(material.enemy_men)
        * king_placements(material.own_kings) * king_placements(material.enemy_kings)
    )
