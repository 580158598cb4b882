"""Values the quiet positions by their steps, 64 columns at a time."""

from libc.stdint cimport uint16_t, uint64_t

from checkers._system.portable cimport lowest_bit64

import numpy as np

# One side's turn. Its planes are held in strips, a word of each row, so that the rows between which
# its steps lead lie close together.
cdef struct Turn:
    size_t rows
    size_t steps
    const uint16_t* successors  # `steps` for each row, filled up with the last row, which is unused
    const uint16_t* predecessors
    uint64_t* undecided
    uint64_t* after  # the opponent's lost positions for the attacker, the unwon for the defender
    uint64_t* due  # a bit for each word of `undecided`: a word that it depends on has changed
    uint64_t* live  # and likewise: it may still have undecided positions


def take_exits(
    uint64_t[:, :, ::1] values,
    const uint64_t[:, ::1] quiet,
    const Py_ssize_t[::1] rows,
    const uint64_t[:, :, ::1] after,
    const int[::1] rows_after,
):
    """Applies the steps that lead from `rows` to `rows_after`, in a part that is solved."""
    cdef Py_ssize_t step, plane, word
    cdef uint64_t* row
    cdef const uint64_t* row_after
    cdef const uint64_t* may_step
    with nogil:
        for step in range(rows.shape[0]):
            may_step = &quiet[rows[step], 0]
            for plane in range(2):
                row = &values[plane, rows[step], 0]
                row_after = &after[1 - plane, rows_after[step], 0]
                for word in range(quiet.shape[1]):
                    row[word] &= ~(may_step[word] & row_after[word])


cdef inline uint64_t decide_square(
    const Turn* turn, const Turn* other, size_t strip, size_t band, uint64_t due, uint64_t defends
) noexcept nogil:
    """Looks again at the `due` rows of a square of bits; returns the columns that have changed."""
    cdef const uint64_t* after = turn.after + strip * turn.rows
    cdef uint64_t* undecided = turn.undecided + strip * turn.rows + 64 * band
    cdef uint64_t* told = other.after + band * other.rows + 64 * strip
    cdef const uint16_t* successors
    cdef uint64_t reached, decided, changed = 0, finished = 0
    cdef size_t row, step
    while due:
        row = lowest_bit64(due)
        due &= due - 1
        successors = turn.successors + (64 * band + row) * turn.steps
        reached = 0
        for step in range(turn.steps // 2):
            reached |= after[successors[2 * step]] | after[successors[2 * step + 1]]
        # The attacker wins by a step to a lost position; the defender loses with none to an unwon.
        decided = undecided[row] & (reached ^ defends)
        undecided[row] ^= decided
        finished |= <uint64_t>(undecided[row] == 0) << row
        changed |= decided
        while decided:
            told[lowest_bit64(decided)] ^= <uint64_t>1 << row
            decided &= decided - 1
    turn.live[strip * turn.rows // 64 + band] &= ~finished
    return changed


cdef inline void make_due(
    const Turn* turn, size_t strip, size_t band, uint64_t rows
) noexcept nogil:
    cdef uint64_t* due = turn.due + strip * turn.rows // 64
    cdef const uint16_t* predecessors
    cdef size_t step, steps = turn.steps
    while rows:
        predecessors = turn.predecessors + (64 * band + lowest_bit64(rows)) * steps
        rows &= rows - 1
        for step in range(steps):
            due[predecessors[step] // 64] |= <uint64_t>1 << predecessors[step] % 64


cdef bint sweep(const Turn* turn, const Turn* other, uint64_t defends) noexcept nogil:
    cdef size_t strip, band, square, bands = turn.rows // 64
    cdef uint64_t due, changed, any_changed = 0
    for strip in range(other.rows // 64):
        for band in range(bands):
            square = strip * bands + band
            due = turn.due[square] & turn.live[square]
            if due:
                turn.due[square] = 0
                changed = decide_square(turn, other, strip, band, due, defends)
                make_due(other, band, strip, changed)
                any_changed |= changed
    return any_changed != 0


cdef Turn turn_of(
    const uint16_t[:, ::1] successors, uint64_t[:, ::1] undecided, uint64_t[:, ::1] after, list keep
):
    cdef size_t row, step, target, rows = successors.shape[0], steps = successors.shape[1]
    cdef uint16_t[:, ::1] predecessors = np.full((rows, steps), rows - 1, np.uint16)
    cdef uint16_t[::1] filled = np.zeros(rows, np.uint16)
    cdef uint64_t[:, ::1] flags = np.full((2, rows // 64 * len(after)), ~0ULL, np.uint64)
    for row in range(rows):
        for step in range(steps):
            target = successors[row, step]
            if target != rows - 1:
                predecessors[target, filled[target]] = row
                filled[target] += 1
    keep += [predecessors, flags]
    return Turn(
        rows,
        steps,
        &successors[0, 0],
        &predecessors[0, 0],
        &undecided[0, 0],
        &after[0, 0],
        &flags[0, 0],
        &flags[1, 0],
    )


def force_wins(attacker, defender):
    """Finds all that the attacker can win by steps within a part and its mirror.

    Each side is its successors, undecided and after, as `Turn` has them. The attacker's wins and
    the defender's losses are cleared from undecided.
    """
    keep = []
    cdef Turn attack = turn_of(attacker[0], attacker[1], attacker[2], keep)
    cdef Turn defence = turn_of(defender[0], defender[1], defender[2], keep)
    with nogil:
        sweep(&attack, &defence, 0)
        while sweep(&defence, &attack, ~0ULL) and sweep(&attack, &defence, 0):
            pass
