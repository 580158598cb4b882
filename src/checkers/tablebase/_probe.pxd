# Endgame tables for the search. The probes are thread-safe and never take the GIL. They assume
# MANDATORY captures and know no draw rule.

cimport cython
from libc.stdint cimport uint64_t

from checkers._bitboard cimport Position
from checkers.tablebase._reader cimport Reader

cdef enum:
    DRAWN = -2  # from `distance` only
    # Material that no table holds, or no piece on the waiting side, or a damaged file.
    NOT_COVERED = -3


@cython.final
cdef class Prober:  # What a Tablebase holds, as `tablebase._prober`.
    cdef readonly int max_pieces
    cdef readonly int distance_pieces  # Above this, no side may have more than 4 pieces.
    cdef Reader reader
    cdef uint64_t damaged_table  # 0, or 1 + the table that `raise_if_damaged()` will name

    # 1, 0 or -1 for the mover. Also NOT_COVERED when the mover must jump.
    cdef int wdl(self, const Position* position) noexcept nogil
    # The same, with jumps played out.
    cdef int outcome(self, const Position* position) noexcept nogil
    # The plies to the end: even if the mover loses, odd if he wins; or DRAWN. Also NOT_COVERED
    # above `distance_pieces`.
    cdef int distance(self, const Position* position) noexcept nogil
