"""Every army of a number of pieces, with what the solver looks up about it."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from checkers._bitboard cimport BLACK, MAX_MOVES, Ply, Position, Squares, bit, generate_steps, play
from checkers._system.portable cimport lowest_bit
from checkers.tablebase._index cimport army_number, rank_of
from checkers.tablebase._build.placements cimport Placements, placements_of

import numpy as np

from checkers.tablebase._index import armies_in
from checkers.tablebase._slices import troops

cdef Squares LAST_ROW = 0xF0000000U


class Armies:
    """Arrays by `army_number`, in which an unused number has no pieces and no steps.

    - `pieces` and `kings`: the squares, as Black's.
    - `men_rank` and `king_rank`: the digits of the index of a whole slice.
    - `after_step`: the armies that a step leads to, and then -1. Men's steps and kings' together
      fill at most the first 2 columns for each man and 4 for each king.
    - `used` and `occupied[square]`: a bit for each army that exists, and that stands on a square.
    - `without[square]`: the smaller army that is left when the piece on a square is taken.

    The last two name squares as the opponent does.
    """

    def __init__(self, int size):
        count = armies_in(troops(size).pop()).stop
        self.pieces, self.kings, self.men_rank, self.king_rank = np.zeros((4, count), np.uint32)
        self.after_step = np.full((count, 4 * size), -1, np.int32)
        self.occupied = np.zeros((32, count // 64), np.uint64)
        self.without = np.zeros((32, count), np.uint16)
        place(self, placements_of(size))
        link(self)
        self.used = np.bitwise_or.reduce(self.occupied)


cdef int place(armies, const Placements* placements) except -1:
    cdef Squares[::1] all_pieces = armies.pieces, all_kings = armies.kings
    cdef uint32_t[::1] men_rank = armies.men_rank, king_rank = armies.king_rank
    cdef Squares pieces, men
    cdef uint32_t army
    for pieces in placements.as_own[:placements.count]:
        men = 0
        while True:  # through every subset of the pieces that can be men
            army = army_number(pieces, pieces ^ men)
            all_pieces[army], all_kings[army] = pieces, pieces ^ men
            men_rank[army], king_rank[army] = rank_of(men), rank_of(pieces ^ men)
            men = (men - 1) & pieces & ~LAST_ROW
            if not men:
                break
    return 0


cdef int link(armies) except -1:
    cdef const Squares[::1] pieces = armies.pieces, kings = armies.kings
    cdef int[:, ::1] after_step = armies.after_step
    cdef uint64_t[:, ::1] occupied = armies.occupied
    cdef uint16_t[:, ::1] without = armies.without
    cdef Ply plies[MAX_MOVES]
    cdef Position alone, child
    cdef Squares left
    cdef int army, step, square
    for army in range(len(pieces)):
        alone = Position(pieces[army], 0, kings[army], BLACK)
        for step in range(generate_steps(&alone, plies)):
            child = play(&alone, plies[step])
            after_step[army, step] = army_number(child.enemy, child.kings)
        left = alone.own
        while left:
            square = lowest_bit(left)
            left &= left - 1
            occupied[31 - square, army // 64] |= <uint64_t>1 << army % 64
            without[31 - square, army] = army_number(alone.own ^ bit(square), alone.kings)
    return 0
