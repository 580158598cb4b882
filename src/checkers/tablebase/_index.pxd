# Where each position is stored, and what a stored value means.
#
# A slice holds all positions with the same numbers of men and kings for the mover and for the
# waiting side. Each side's squares are counted from its own back row, so colour plays no part.
# The largest slices are split into parts, by each side's troop: see _slices.py.

from libc.stdint cimport uint8_t, uint32_t

from checkers._bitboard cimport Position, Squares

cdef enum:
    MAX_ON_A_SIDE = 5
    SLICE_IDS = 6 * 6 * 6 * 6  # four counts from 0 to MAX_ON_A_SIDE
    MAX_IN_TROOP = 4
    ROWS_FOR_MEN = 7
    TROOPS = 1 + 8 + 15 + 22 + 29  # the stages of none to MAX_IN_TROOP pieces
    TABLE_IDS = 2 * (SLICE_IDS + TROOPS * TROOPS)

cdef enum:  # A smaller value is the plies to the end: even if the mover loses, odd if he wins.
    DRAW = 254
    UNUSED = 255  # two pieces on one square, or a position that is not stored

cdef enum:  # What the tables of outcomes hold in place of a distance.
    LOST = 0
    WON = 1
    LEVEL = 2

cdef enum:  # See `merit`.
    NO_MOVE_MERIT = 0
    DRAW_MERIT = 128

cdef struct Material:
    int own_men
    int own_kings
    int enemy_men
    int enemy_kings

cdef struct Location:
    int slice_id  # Those of the parts follow those of the whole slices.
    uint32_t index


cdef uint32_t men_placements(int men) noexcept nogil
cdef uint32_t king_placements(int kings) noexcept nogil
# The number of a set of squares among the sets of its size, in ascending order of bitboard.
cdef uint32_t rank_of(Squares squares) noexcept nogil
# Each side must have from 1 to MAX_ON_A_SIDE pieces.
cdef Location locate(const Position* position) noexcept nogil
# Each side must have from 1 to MAX_IN_TROOP pieces.
cdef Location locate_in_part(const Position* position) noexcept nogil
# Numbers the armies of one size, troop after troop. The squares are those of Black.
cdef uint32_t army_number(Squares pieces, Squares kings) noexcept nogil
# The `slice_id` of a Slice or a Part.
cdef int id_of(key) except -1


cdef inline int slice_id(Material material) noexcept nogil:
    cdef int base = MAX_ON_A_SIDE + 1
    return (
        (material.own_men * base + material.own_kings) * base + material.enemy_men
    ) * base + material.enemy_kings


cdef inline int table_id(int slice_id, bint outcomes_only) noexcept nogil:
    return 2 * slice_id + outcomes_only


cdef inline Material material_of(counts):
    return Material(counts[0], counts[1], counts[2], counts[3])


cdef inline uint8_t outcome_of(uint8_t value) noexcept nogil:
    return <uint8_t>LEVEL if value == DRAW else value & 1


cdef inline uint8_t merit(uint8_t value_after) noexcept nogil:
    """Orders moves by the value that they lead to: slow losses, then draws, then quick wins."""
    if value_after >= DRAW:
        return DRAW_MERIT if value_after == DRAW else NO_MOVE_MERIT
    return 1 + value_after // 2 if value_after & 1 else 255 - value_after // 2


cdef inline uint8_t value_of(uint8_t best_merit) noexcept nogil:
    """The value of a position whose best move has this merit."""
    if best_merit == DRAW_MERIT:
        return DRAW
    return 2 * best_merit if best_merit < DRAW_MERIT else 2 * (255 - best_merit) + 1
