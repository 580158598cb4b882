"""Values the positions in which the mover must jump, for one of his armies against all others.

Each route that a piece could take is followed once, keeping the columns in which it is open.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from checkers._bitboard cimport (
    BLACK, DOWN_LEFT, UP_LEFT, Squares, bit, crowning_row, down_left, down_right, up_left, up_right,
)
from checkers._system.portable cimport count_bits, lowest_bit, lowest_bit64
from checkers.tablebase._index cimport MAX_IN_TROOP, army_number

import numpy as np

cdef struct Columns:  # One word of a row.
    size_t word
    uint64_t open  # The route so far is possible.
    uint64_t ending  # And it cannot go on.

cdef struct Hop:  # What the first, second or later hop of a route leads to.
    const uint16_t* without  # Armies.without, for the victims before it
    size_t armies
    const uint64_t* unwon_after
    const uint64_t* lost_after
    size_t words_after

cdef struct Row:
    size_t words
    size_t first_column
    const uint64_t* occupied[32]
    int victims
    Hop hops[MAX_IN_TROOP]
    uint64_t* unwon
    uint64_t* lost
    # The route that is being followed:
    Squares others  # the mover's pieces that stay
    Squares other_kings
    bint is_king
    const uint16_t* without[MAX_IN_TROOP]  # for the square that each hop passes over


cdef void end_route(
    const Row* row, Squares end, int hops, const Columns* columns, size_t count
) noexcept nogil:
    cdef Squares kings = row.other_kings | (end if row.is_king else end & crowning_row(BLACK))
    cdef const Hop* last = &row.hops[hops - 1]
    cdef size_t start = army_number(row.others | end, kings) * last.words_after
    cdef const uint64_t* unwon_after = last.unwon_after + start
    cdef const uint64_t* lost_after = last.lost_after + start
    cdef const uint16_t* without = row.without[0] + row.first_column
    cdef uint64_t left, lowest, wins, holds
    cdef size_t index, word, army
    cdef int hop
    for index in range(count):
        word = columns[index].word
        left = columns[index].ending & row.unwon[word]
        wins = holds = 0
        while left:
            army = without[64 * word + lowest_bit64(left)]
            for hop in range(1, hops):
                army = row.without[hop][army]
            lowest = left & (0ULL - left)
            left ^= lowest
            wins |= lowest & (0ULL - (lost_after[army // 64] >> army % 64 & 1))
            holds |= lowest & (0ULL - (unwon_after[army // 64] >> army % 64 & 1))
        row.unwon[word] &= ~wins
        row.lost[word] &= ~holds


cdef inline size_t keep_open(
    Columns* columns, size_t count, const uint64_t* victim, const uint64_t* blocker, Columns* out
) noexcept nogil:
    cdef size_t index, word, kept = 0
    cdef uint64_t open
    for index in range(count):
        word = columns[index].word
        open = columns[index].open & victim[word] & ~blocker[word]
        columns[index].ending &= ~open
        out[kept] = Columns(word, open, open)
        kept += open != 0
    return kept


cdef void follow(
    Row* row, Squares at, Squares taken, int hops, Columns* columns, size_t count
) noexcept nogil:
    """Plays every way on from `at`, and takes the columns that have one out of `ending`."""
    cdef Squares[4] overs = [up_left(at), up_right(at), down_left(at), down_right(at)]
    cdef Squares[4] ends = [
        up_left(overs[0]), up_right(overs[1]), down_left(overs[2]), down_right(overs[3])
    ]
    cdef Columns* further = columns + row.words
    cdef const Hop* hop = &row.hops[hops]
    cdef Squares over, end
    cdef size_t kept
    cdef int direction
    for direction in range(UP_LEFT if row.is_king else DOWN_LEFT, 4):
        over, end = overs[direction], ends[direction]
        if not end or (over | end) & (row.others | taken):
            continue
        kept = keep_open(
            columns, count, row.occupied[lowest_bit(over)], row.occupied[lowest_bit(end)], further
        )
        if kept:
            row.without[hops] = hop.without + lowest_bit(over) * hop.armies
            if hops + 1 < row.victims:
                follow(row, end, taken | over, hops + 1, further, kept)
            end_route(row, end, hops + 1, further, kept)


cdef uint64_t play_row(
    Row* row, Squares pieces, Squares kings, const uint64_t* wanted, Columns* columns
) noexcept nogil:
    """Leaves the quiet positions in `ending`, as lost, and returns how many positions there are."""
    cdef const uint64_t* blockers[MAX_IN_TROOP]
    cdef uint64_t valid, positions = 0
    cdef Squares start, left = pieces
    cdef size_t word
    cdef int piece, count = count_bits(pieces)
    for piece in range(count):
        blockers[piece] = row.occupied[lowest_bit(left)]
        left &= left - 1
    for word in range(row.words):
        valid = wanted[word] if pieces else 0
        for piece in range(count):
            valid &= ~blockers[piece][word]
        columns[word] = Columns(word, valid, valid)
        row.unwon[word] = row.lost[word] = valid
        positions += count_bits(valid)
    left = pieces
    while left:
        start = bit(lowest_bit(left))
        left ^= start
        row.others, row.other_kings = pieces ^ start, kings & ~start
        row.is_king = kings & start != 0
        follow(row, start, 0, 0, columns, row.words)
    return positions


def play_jumps(
    const Squares[::1] pieces,
    const Squares[::1] kings,
    victims,
    size_t first_column,
    const uint64_t[::1] wanted,
    after,
    uint64_t[:, :, ::1] values,
):
    """Puts the values of jumps into `values`, and clears it in overlaps and unwanted columns.

    `pieces` and `kings` are the rows' armies. `victims` holds the columns' Armies before each hop,
    and `after` the values after it, for all armies of both sides. Returns the plane of the quiet
    positions, whose values it leaves as they were, and the number of all positions.
    """
    cdef const uint64_t[:, ::1] occupied = victims[0].occupied
    cdef const uint16_t[:, ::1] without
    cdef const uint64_t[:, :, ::1] smaller
    cdef Row row
    cdef int index
    row.words, row.first_column, row.victims = len(wanted), first_column, len(victims)
    for index in range(32):
        row.occupied[index] = &occupied[index, first_column // 64]
    for index in range(row.victims):
        without, smaller = victims[index].without, after[index]
        row.hops[index] = Hop(
            &without[0, 0], without.shape[1], &smaller[0, 0, 0], &smaller[1, 0, 0], smaller.shape[2]
        )

    quiet_plane = np.empty((len(pieces), row.words), np.uint64)
    cdef uint64_t[:, ::1] quiet = quiet_plane, jumps = np.empty((2, row.words), np.uint64)
    cdef uint64_t[::1] room = np.empty(row.words * (MAX_IN_TROOP + 1) * 3, np.uint64)
    cdef Columns* columns = <Columns*>&room[0]
    cdef uint64_t positions = 0
    cdef uint32_t army
    cdef size_t word
    row.unwon, row.lost = &jumps[0, 0], &jumps[1, 0]
    with nogil:
        for army in range(pieces.shape[0]):
            positions += play_row(&row, pieces[army], kings[army], &wanted[0], columns)
            for word in range(row.words):
                quiet[army, word] = columns[word].ending
                for index in range(2):
                    values[index, army, word] |= ~columns[word].ending
                    values[index, army, word] &= jumps[index, word]
    return quiet_plane, positions
