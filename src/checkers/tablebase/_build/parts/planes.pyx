"""Matrices of bits, with a row for each army of one side and a column for each of the other's.

A part's values are two such planes, with the mover's armies as rows: `unwon`, set in a draw or a
loss, and `lost`. Both are clear where pieces overlap. Transposed, they are the values "after" a
move, with the side that has moved as rows, and then one rule serves for every move: it clears
`unwon` where the position after it is lost, and `lost` where that is unwon.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from checkers._system.portable cimport count_bits
from checkers.tablebase._index cimport LOST, WON, outcome_of


cdef inline void swap_corners(uint64_t* square, int width, uint64_t mask) noexcept nogil:
    cdef uint64_t swapped
    cdef int group, row
    for group in range(32 // width):
        for row in range(2 * width * group, 2 * width * group + width):
            swapped = (square[row] >> width ^ square[row + width]) & mask
            square[row] ^= swapped << width
            square[row + width] ^= swapped


cdef void transpose_square(uint64_t* square) noexcept nogil:
    swap_corners(square, 32, 0x00000000FFFFFFFFULL)
    swap_corners(square, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(square, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(square, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(square, 2, 0x3333333333333333ULL)
    swap_corners(square, 1, 0x5555555555555555ULL)


def transpose(const uint64_t[:, :] plane, uint64_t[:, :] out):
    """Either may be any view of words."""
    cdef uint64_t square[64]
    cdef Py_ssize_t first, last, band, word, row
    with nogil:
        for first in range(0, out.shape[1], 8):  # Eight bands fill a cache line of `out`.
            last = min(first + 8, out.shape[1])
            for word in range(plane.shape[1]):
                for band in range(first, last):
                    for row in range(64):
                        square[row] = plane[64 * band + row, word]
                    transpose_square(square)
                    for row in range(64):
                        out[64 * word + row, band] = square[row]


def count(const uint64_t[:, ::1] plane):
    cdef uint64_t total = 0
    cdef Py_ssize_t row, word
    with nogil:
        for row in range(plane.shape[0]):
            for word in range(plane.shape[1]):
                total += count_bits(plane[row, word])
    return total


def gather(
    const uint8_t[::1] table,
    bint outcomes_only,
    const uint32_t[::1] rows,
    const uint32_t[::1] columns,
    uint64_t[:, :, ::1] values,
):
    """Fills a part's values from a whole slice, whose index is the row's plus the column's."""
    cdef uint8_t outcomes[256]
    cdef uint8_t outcome
    cdef uint64_t unwon, lost
    cdef Py_ssize_t row, word, bit
    for bit in range(256):
        outcomes[bit] = bit if outcomes_only else outcome_of(bit)
    with nogil:
        for row in range(values.shape[1]):
            for word in range(values.shape[2]):
                unwon = lost = 0
                for bit in range(63, -1, -1):
                    outcome = outcomes[table[rows[row] + columns[64 * word + bit]]]
                    unwon = 2 * unwon + (outcome != WON)
                    lost = 2 * lost + (outcome == LOST)
                values[0, row, word], values[1, row, word] = unwon, lost
