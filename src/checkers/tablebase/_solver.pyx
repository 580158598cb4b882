"""The retrograde solver.

Men never move back, so the positions that share one placement of the men form a small game of
kings alone. Its exits are jumps and men's steps, whose values are known if the most advanced
placements are solved first. Such a game mostly fits the processor's cache, and games whose men have
advanced equally far can be solved side by side.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from checkers._bitboard cimport (
    BLACK, MANDATORY, MAX_MOVES, Ply, Position, Squares, down_left, down_right, generate_jumps,
    generate_steps, jumpers, play, up_left, up_right,
)
from checkers._portable cimport count_bits
from checkers.tablebase._index cimport (
    DRAW, DRAW_MERIT, MAX_ON_A_SIDE, NO_MOVE_MERIT, SLICE_IDS, UNUSED, Location, Material,
    king_placements, locate, material_of, men_placements, merit, rank_of, slice_id, value_of,
)
from checkers.tablebase._placements cimport Placements, placements_of

import numpy as np

from checkers.tablebase._index import index_size

cdef enum:
    # The `open_steps` of a position that no king's step can change. Its top bit survives all the
    # counting down that the position's would-be successors do.
    SETTLED = 255
    MAX_MAN_STEPS = 2 * MAX_ON_A_SIDE
    # Threads take turns at this many values, so that they seldom write to one cache line.
    SHARE = 2048

cdef struct Pending:
    uint8_t open_steps  # the kings' steps not yet known to lose; one more if an exit does not lose
    uint8_t by_exit  # the value if the mover had only the exits

cdef struct Slice:
    Material material
    const Placements* own_men
    const Placements* own_kings
    const Placements* enemy_men
    const Placements* enemy_kings
    uint32_t men_size  # the placements of both sides' men
    uint32_t kings_size
    uint8_t* values

cdef struct Turn:  # One side's turn in a game of kings, seen with that side as Black.
    const Slice* slice
    uint32_t enemy_men_rank
    Squares own_men
    Squares enemy_men
    uint8_t* values  # by the mover's kings, then the enemy's
    Pending* pending

cdef struct ManStep:  # After it, the value is at `values[stride * enemy kings + mover's kings]`.
    const uint8_t* values
    uint32_t stride
    Squares crowned

# Tables in place of branches that cannot be predicted.
cdef uint8_t MERIT[256]
cdef uint8_t VALUE_OF[256]
MERIT[:] = [merit(value) for value in range(256)]
VALUE_OF[:] = [value_of(best_merit) for best_merit in range(256)]


cdef inline Turn turn_at(
    const Slice* slice, uint32_t own_men, uint32_t enemy_men, Pending* pending
) noexcept nogil:
    cdef size_t men_index = own_men * men_placements(slice.material.enemy_men) + enemy_men
    return Turn(
        slice,
        enemy_men,
        slice.own_men.as_own[own_men],
        slice.enemy_men.as_enemy[enemy_men],
        slice.values + men_index * slice.kings_size,
        pending,
    )


cdef inline Position position_in(const Turn* turn, Squares own, Squares enemy) noexcept nogil:
    return Position(turn.own_men | own, turn.enemy_men | enemy, own | enemy, BLACK)


cdef inline bint overlap(const Turn* turn, Squares own, Squares enemy) noexcept nogil:
    return (
        (turn.own_men | own) & (turn.enemy_men | enemy)
        | turn.own_men & own
        | turn.enemy_men & enemy
    ) != 0


cdef inline int count_king_steps(Squares kings, Squares empty) noexcept nogil:
    return (
        count_bits(<uint64_t>(up_left(kings) & empty) << 32 | (up_right(kings) & empty))
        + count_bits(<uint64_t>(down_left(kings) & empty) << 32 | (down_right(kings) & empty))
    )


cdef uint8_t jump_value(const Slice* slices, const Position* position) noexcept nogil:
    cdef Ply plies[MAX_MOVES]
    cdef Position child
    cdef Location found
    cdef uint8_t best = NO_MOVE_MERIT
    cdef int index
    for index in range(generate_jumps(position, MANDATORY, plies)):
        child = play(position, plies[index])
        if not child.own:
            return 1
        found = locate(&child)
        best = max(best, MERIT[slices[found.slice_id].values[found.index]])
    return VALUE_OF[best]


cdef int list_man_steps(const Slice* slices, const Turn* turn, ManStep* steps) noexcept nogil:
    """Ignores the kings: a step onto one leads to an UNUSED value, which has no merit."""
    cdef Ply plies[MAX_MOVES]
    cdef Position men = position_in(turn, 0, 0), child
    cdef Material now = turn.slice.material
    cdef const Slice* after
    cdef int index, crowns, count = generate_steps(&men, plies)
    for index in range(count):
        child = play(&men, plies[index])
        crowns = child.kings != 0
        after = &slices[slice_id(
            Material(now.enemy_men, now.enemy_kings, now.own_men - crowns, now.own_kings + crowns)
        )]
        steps[index] = ManStep(
            turn_at(after, turn.enemy_men_rank, rank_of(child.enemy & ~child.kings), NULL).values,
            after.enemy_kings.count,
            child.kings,
        )
    return count


cdef inline int steps_beside_kings(
    const ManStep* steps, int count, Squares kings, uint32_t rank, ManStep* out
) noexcept nogil:
    """Moves each step's `values` to the column of the mover's kings."""
    cdef int index, kept = 0
    for index in range(count):
        if not steps[index].crowned & kings:
            out[kept] = steps[index]
            out[kept].values += rank_of(kings | out[kept].crowned) if out[kept].crowned else rank
            kept += 1
    return kept


cdef uint8_t value_exits(const Slice* slices, const Turn* turn) noexcept nogil:
    """Gives each position the value that its exits alone prove; returns the longest distance."""
    cdef ManStep all_steps[MAX_MAN_STEPS]
    cdef ManStep steps[MAX_MAN_STEPS]
    cdef int all_count = list_man_steps(slices, turn, all_steps), count, step, king_steps
    cdef const Squares* enemies = turn.slice.enemy_kings.as_enemy
    cdef uint32_t own, enemy, row_size = turn.slice.enemy_kings.count
    cdef uint8_t* values = turn.values
    cdef Pending* pending = turn.pending
    cdef Turn men = turn[0]  # A copy, which the writes below cannot alias.
    cdef Position position
    cdef Squares kings
    cdef uint8_t best, value, longest = 0

    memset(values, UNUSED, turn.slice.kings_size)
    memset(pending, SETTLED, turn.slice.kings_size * sizeof(Pending))
    for own in range(turn.slice.own_kings.count):
        kings = turn.slice.own_kings.as_own[own]
        if not overlap(&men, kings, 0):
            count = steps_beside_kings(all_steps, all_count, kings, own, steps)
            for enemy in range(row_size):
                if overlap(&men, kings, enemies[enemy]):
                    continue
                position = position_in(&men, kings, enemies[enemy])
                if jumpers(&position):
                    value = values[enemy] = jump_value(slices, &position)
                else:
                    best = NO_MOVE_MERIT
                    for step in range(count):
                        best = max(best, MERIT[steps[step].values[steps[step].stride * enemy]])
                    value = VALUE_OF[best]
                    king_steps = count_king_steps(kings, ~(position.own | position.enemy))
                    pending[enemy] = Pending(king_steps + (best >= DRAW_MERIT), value)
                    # What is never proved stays a draw.
                    values[enemy] = DRAW if (king_steps != 0) & (best < DRAW_MERIT) else value
                longest = max(longest, value if value != DRAW else 0)
        values += row_size
        pending += row_size
    return longest


cdef bint step_back(const Turn* turn, const Turn* before, uint8_t distance) noexcept nogil:
    """Passes each value of `distance` to the positions a king's step earlier. False if none."""
    cdef const Placements* kings = before.slice.own_kings
    cdef const uint8_t* end = turn.values + turn.slice.kings_size
    cdef const uint8_t* found = <const uint8_t*>memchr(turn.values, distance, end - turn.values)
    cdef uint32_t rows = turn.slice.own_kings.count, row_size = kings.count, own, enemy, index
    cdef uint8_t* values = before.values
    cdef Pending* pending = before.pending
    cdef const uint32_t* neighbour
    cdef const uint32_t* last
    cdef uint8_t further = distance + 1, unless_settled
    if found == NULL:
        return False
    while found != NULL:
        index = found - turn.values
        own, enemy = index // row_size, index % row_size
        neighbour = kings.neighbours + kings.first_neighbour[enemy]
        last = kings.neighbours + kings.first_neighbour[enemy + 1]
        if distance & 1:
            while neighbour != last:
                index = neighbour[0] * rows + own
                neighbour += 1
                pending[index].open_steps -= 1
                if pending[index].open_steps == 0:
                    values[index] = max(further, pending[index].by_exit)
        else:
            while neighbour != last:
                index = neighbour[0] * rows + own
                neighbour += 1
                unless_settled = further | -(pending[index].open_steps >> 7)
                values[index] = min(values[index], unless_settled)
        found = <const uint8_t*>memchr(found + 1, distance, end - found - 1)
    return True


cdef void solve_game(const Slice* slices, const Turn* first, const Turn* second) noexcept nogil:
    cdef bint same = first.values == second.values  # The men look alike from both sides.
    cdef bint first_has_kings = first.slice.material.own_kings != 0
    cdef bint second_has_kings = second.slice.material.own_kings != 0
    cdef int distance = 0, longest = value_exits(slices, first)
    if same:
        second = first
    else:
        longest = max(longest, value_exits(slices, second))
    while distance <= longest and (first_has_kings or second_has_kings):
        if second_has_kings and step_back(first, second, distance):
            longest = max(longest, distance + 1)
        if first_has_kings and not same and step_back(second, first, distance):
            longest = max(longest, distance + 1)
        distance += 1


cdef inline int mirror_id(Material material) noexcept nogil:
    return slice_id(
        Material(material.enemy_men, material.enemy_kings, material.own_men, material.own_kings)
    )


cdef void solve_share(
    const Slice* slices, const Slice* slice, int advance, int share, int shares, Pending* pending
) noexcept nogil:
    cdef const Slice* mirror = &slices[mirror_id(slice.material)]
    cdef uint32_t own, enemy, enemy_count = men_placements(slice.material.enemy_men)
    cdef uint32_t games_in_share = max(1, SHARE // slice.kings_size), games = 0
    cdef const uint8_t* enemy_advance = slice.enemy_men.advance
    cdef int wanted
    cdef Turn first, second
    for own in range(men_placements(slice.material.own_men)):
        wanted = advance - slice.own_men.advance[own]
        # A slice that is its own mirror holds both turns of each game.
        for enemy in range(own + 1 if mirror == slice else enemy_count):
            if enemy_advance[enemy] != wanted:
                continue
            if <int>(games // games_in_share % shares) == share:
                first = turn_at(slice, own, enemy, pending)
                second = turn_at(mirror, enemy, own, pending + slice.kings_size)
                if overlap(&first, 0, 0):
                    memset(first.values, UNUSED, slice.kings_size)
                    memset(second.values, UNUSED, slice.kings_size)
                else:
                    solve_game(slices, &first, &second)
            games += 1


cdef void copy_quiet(const Slice* slice, uint8_t* out) noexcept nogil:
    cdef const Squares* enemies = slice.enemy_kings.as_enemy
    cdef const uint8_t* values = slice.values
    cdef uint32_t men, own, enemy_men = men_placements(slice.material.enemy_men)
    cdef size_t enemy, row_size = slice.enemy_kings.count
    cdef Position position
    cdef Squares kings
    cdef Turn turn
    for men in range(slice.men_size):
        turn = turn_at(slice, men // enemy_men, men % enemy_men, NULL)
        for own in range(slice.own_kings.count):
            kings = slice.own_kings.as_own[own]
            for enemy in range(row_size):
                position = position_in(&turn, kings, enemies[enemy])
                out[enemy] = values[enemy] | -(jumpers(&position) != 0)
            values += row_size
            out += row_size


cdef void fill_unstored(const Slice* slices, const Slice* slice) noexcept nogil:
    cdef const Squares* enemies = slice.enemy_kings.as_enemy
    cdef uint8_t* value = slice.values
    cdef uint32_t men, own, enemy, enemy_men = men_placements(slice.material.enemy_men)
    cdef Position position
    cdef Squares kings
    cdef Turn turn
    for men in range(slice.men_size):
        turn = turn_at(slice, men // enemy_men, men % enemy_men, NULL)
        for own in range(slice.own_kings.count):
            kings = slice.own_kings.as_own[own]
            for enemy in range(slice.enemy_kings.count):
                position = position_in(&turn, kings, enemies[enemy])
                if overlap(&turn, kings, enemies[enemy]):
                    value[0] = UNUSED
                elif jumpers(&position):
                    value[0] = jump_value(slices, &position)
                value += 1


@cython.final
cdef class Solver:
    """Slices in memory, one byte for each index. Its long calls release the GIL.

    The caller sees to it that every slice that a move can lead to is present and solved.
    """

    cdef Slice slices[SLICE_IDS]
    cdef dict arrays

    def __cinit__(self):
        self.arrays = {}

    cdef Slice* slice_for(self, counts) except NULL:
        cdef Material material = material_of(counts)
        return &self.slices[slice_id(material)]

    def __contains__(self, counts):
        return counts in self.arrays

    def add(self, counts):
        """Makes room for a slice, and returns its values."""
        cdef Material material = material_of(counts)
        array = self.arrays[counts] = np.empty(index_size(counts), np.uint8)
        cdef uint8_t[::1] values = array
        self.slices[slice_id(material)] = Slice(
            material,
            placements_of(material.own_men),
            placements_of(material.own_kings),
            placements_of(material.enemy_men),
            placements_of(material.enemy_kings),
            men_placements(material.own_men) * men_placements(material.enemy_men),
            king_placements(material.own_kings) * king_placements(material.enemy_kings),
            &values[0],
        )
        return array

    def discard(self, counts):
        self.slice_for(counts).values = NULL
        self.arrays.pop(counts, None)

    def solve(self, int advance, counts, int share, int shares):
        """Solves one share of the positions, in a slice and its mirror, whose men stand `advance`
        rows from their back rows in all. Those that are further advanced must be solved."""
        cdef const Slice* slice = self.slice_for(counts)
        cdef uint8_t[::1] pending = np.empty(2 * slice.kings_size * sizeof(Pending), np.uint8)
        with nogil:
            solve_share(self.slices, slice, advance, share, shares, <Pending*>&pending[0])

    def quiet_values(self, counts):
        """A copy of the values with UNUSED wherever the mover must jump, as the files hold them."""
        cdef const Slice* slice = self.slice_for(counts)
        array = np.empty_like(self.arrays[counts])
        cdef uint8_t[::1] out = array
        with nogil:
            copy_quiet(slice, &out[0])
        return array

    def complete(self, counts):
        """Restores what `quiet_values` left out, in values that were read from a file."""
        cdef const Slice* slice = self.slice_for(counts)
        with nogil:
            fill_unstored(self.slices, slice)

    def census(self, counts):
        """How many positions have each distance, and how many are drawn."""
        cdef const uint8_t[::1] values = self.arrays[counts]
        cdef uint32_t lanes[4][256]  # Runs of one value would otherwise wait on one counter.
        cdef size_t index, size = len(values)
        memset(lanes, 0, sizeof(lanes))
        with nogil:
            for index in range(size):
                lanes[index & 3][values[index]] += 1
        totals = np.sum(lanes, axis=0).tolist()
        return totals[:DRAW], totals[DRAW]
