"""Many games, each advanced a hop at a time. batch.py checks the arrays and holds the lock."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from checkers._bitboard cimport (
    BLACK, MAX_MOVES, OPTIONAL_JUMPS, Ply, Position, Squares, as_black, bit, down_left, down_right,
    empty_squares, generate_jumps, hop_count, jumpers, may_go_down, may_go_up, passed, play,
    start_of, up_left, up_right,
)
from checkers._history cimport (
    DRAWN_BY_REPETITION, ONGOING, DrawLimits, Ending, Moment, advance, draw_limits, judge,
    occurrences,
)
from checkers._portable cimport count_bits, lowest_bit, lowest_bit64, prefetch
from checkers._state cimport State, move_of, new_state
from checkers.rl._encoding cimport (
    ACTION_COUNT, Observation, as_player, hop_action, square_after, store, write_mask,
    write_planes,
)

cdef enum:
    FIRST_CAPACITY = 4
    PREFETCH_DISTANCE = 8  # games

cdef struct Start:
    Position position
    int capture_rule

cdef struct Slot:  # One game.
    # Only the positions that could come again: those since the last jump or man's move. Each is
    # kept as its mover sees it, with Black to move.
    Moment* moments
    int present
    int capacity
    uint32_t legal[4]  # a bit for each action; none in a game that is over
    Ply begun  # a legal jump that starts with the hops made so far
    uint8_t hops
    uint8_t player  # who is really to move
    uint8_t capture_rule
    uint8_t action  # checked, and about to be taken
    uint8_t ending  # of the game that the last step ended, or that stays over
    uint8_t last_to_move  # in that game's final position
    uint8_t won  # on the last step


cdef inline Moment* now(const Slot* slot) noexcept nogil:
    return slot.moments + slot.present


cdef inline bint is_over(const Slot* slot) noexcept nogil:
    return not (slot.legal[0] | slot.legal[1] | slot.legal[2] | slot.legal[3])


cdef inline bint is_legal(const Slot* slot, int64_t action) noexcept nogil:
    return 0 <= action < ACTION_COUNT and slot.legal[action >> 5] >> (action & 31) & 1


cdef inline Position real_position(const Slot* slot) noexcept nogil:
    return as_player(&now(slot).position, slot.player)


cdef inline bint continues(const Slot* slot, Ply jump) noexcept nogil:
    """Whether the jump starts with the hops made so far."""
    cdef int hop
    for hop in range(slot.hops):
        if hop_action(jump, hop) != hop_action(slot.begun, hop):
            return False
    return True


cdef inline void find_steps(const Position* position, uint32_t* legal) noexcept nogil:
    """`steppers`, by direction. Listing the steps instead would double the cost of a batch."""
    cdef Squares empty = empty_squares(position)
    legal[0] = may_go_up(position) & down_right(empty)
    legal[1] = may_go_up(position) & down_left(empty)
    legal[2] = may_go_down(position) & up_right(empty)
    legal[3] = may_go_down(position) & up_left(empty)


cdef inline Squares step_target(int action) noexcept nogil:
    cdef Squares start = bit(action & 31)
    cdef Squares[4] targets = [up_left(start), up_right(start), down_left(start), down_right(start)]
    return targets[action >> 5]


cdef void find_legal_actions(Slot* slot) noexcept nogil:
    cdef const Position* position = &now(slot).position
    cdef Ply jumps[MAX_MOVES]
    cdef int index, action
    find_steps(position, slot.legal)
    if not jumpers(position):
        return
    if slot.hops or slot.capture_rule != OPTIONAL_JUMPS:
        memset(slot.legal, 0, sizeof(slot.legal))
    for index in range(generate_jumps(position, slot.capture_rule, jumps)):
        if continues(slot, jumps[index]):
            action = hop_action(jumps[index], slot.hops)
            slot.legal[action >> 5] |= bit(action & 31)


cdef void begin_game(Slot* slot, Start start) noexcept nogil:
    slot.moments[0] = Moment(as_black(&start.position), 0, 0)
    slot.present = slot.hops = 0
    slot.player, slot.capture_rule = start.position.turn, start.capture_rule
    find_legal_actions(slot)


cdef Ply jump_with_action(const Slot* slot) noexcept nogil:
    cdef Ply jumps[MAX_MOVES]
    cdef Ply* jump = jumps
    generate_jumps(&now(slot).position, slot.capture_rule, jumps)
    while not (continues(slot, jump[0]) and hop_action(jump[0], slot.hops) == slot.action):
        jump += 1  # The action is legal, so one of them has it.
    return jump[0]


cdef inline Ending take_action(Slot* slot, const DrawLimits* limits) noexcept nogil:
    cdef Squares target = step_target(slot.action)
    if not target & now(slot).position.enemy:
        return finish_move(slot, Ply(0, slot.action & 31 | lowest_bit(target) << 5), limits)
    slot.begun = jump_with_action(slot)
    slot.hops += 1
    return ONGOING if slot.hops < hop_count(slot.begun) else finish_move(slot, slot.begun, limits)


cdef inline Ending finish_move(Slot* slot, Ply ply, const DrawLimits* limits) noexcept nogil:
    cdef Moment after = advance(now(slot), ply, limits)
    after.position = as_black(&after.position)
    if not limits.repetitions:
        after.reversible = 0  # No history is needed, so an endless game takes no more memory.
    slot.hops = 0
    slot.player ^= 1
    slot.present = after.reversible
    now(slot)[0] = after
    return judge(now(slot), limits)


cdef bint make_room(Slot* slot) noexcept nogil:
    """Makes room for one more moment; False if there is no memory."""
    if slot.present + 1 < slot.capacity:
        return True
    cdef int capacity = max(FIRST_CAPACITY, 2 * slot.capacity)
    cdef Moment* grown = <Moment*>realloc(slot.moments, capacity * sizeof(Moment))
    if grown != NULL:
        slot.moments, slot.capacity = grown, capacity
    return grown != NULL


cdef Observation observe_jump(const Slot* slot) noexcept nogil:
    cdef Squares taken = 0
    cdef int hop, square = square_after(slot.begun, slot.hops)
    for hop in range(slot.hops):
        taken |= step_target(hop_action(slot.begun, hop))
    cdef Position after = play(&now(slot).position, Ply(taken, start_of(slot.begun) | square << 5))
    return Observation(passed(&after), bit(square), 0, 0)


cdef inline Observation observe(const Slot* slot, const DrawLimits* limits) noexcept nogil:
    if slot.hops:
        return observe_jump(slot)
    cdef const Moment* moment = now(slot)
    cdef int used = 0
    if limits.no_progress_plies:
        used = 100 * moment.no_progress // limits.no_progress_plies
    return Observation(moment.position, 0, min(occurrences(moment) - 1, 100), used)


cdef inline uint32_t random_below(uint64_t* state, uint32_t bound) noexcept nogil:
    """SplitMix64."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return ((mixed ^ mixed >> 31) >> 32) * bound >> 32


cdef int random_action(const Slot* slot, uint64_t* random) noexcept nogil:
    if is_over(slot):
        return 0
    cdef uint64_t backward = <uint64_t>slot.legal[1] << 32 | slot.legal[0]
    cdef uint64_t forward = <uint64_t>slot.legal[3] << 32 | slot.legal[2]
    cdef int behind = count_bits(backward)
    cdef int place = random_below(random, behind + count_bits(forward))
    return nth_bit(backward, place) if place < behind else 64 + nth_bit(forward, place - behind)


cdef inline int nth_bit(uint64_t bits, int place) noexcept nogil:
    for _ in range(place):
        bits &= bits - 1
    return lowest_bit64(bits)


@cython.final
cdef class Games:
    cdef Slot* slots
    cdef Py_ssize_t size
    cdef Start* starts
    cdef uint32_t start_count
    cdef DrawLimits limits
    cdef bint auto_reset
    # Two streams, so that asking for random actions does not change which starts come up.
    cdef uint64_t random_for_starts
    cdef uint64_t random_for_actions

    def __cinit__(self, Py_ssize_t size, list starts, draws, bint auto_reset):
        cdef State state
        cdef Py_ssize_t index
        self.limits, self.auto_reset = draw_limits(draws), auto_reset
        self.slots = <Slot*>calloc(size, sizeof(Slot))
        self.starts = <Start*>calloc(len(starts), sizeof(Start))
        if self.slots == NULL or self.starts == NULL:
            raise MemoryError
        self.size, self.start_count = size, len(starts)
        for index, state in enumerate(starts):
            self.starts[index] = Start(state.position, state.capture_rule)
        for index in range(size):
            if not make_room(&self.slots[index]):
                raise MemoryError

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.size):
            free(self.slots[index].moments)
        free(self.slots)
        free(self.starts)

    def seed(self, uint64_t for_starts, uint64_t for_actions):
        self.random_for_starts, self.random_for_actions = for_starts, for_actions

    cdef inline Start random_start(self) noexcept nogil:
        return self.starts[random_below(&self.random_for_starts, self.start_count)]

    def reset(self, list states):
        """Starts each game from its State or, given None, from a random start."""
        cdef State state
        cdef Slot* slot
        cdef Py_ssize_t index
        for index in range(self.size):
            slot = &self.slots[index]
            slot.ending, slot.won = ONGOING, False
            if states is None:
                begin_game(slot, self.random_start())
            else:
                state = states[index]
                begin_game(slot, Start(state.position, state.capture_rule))

    def accept(self, const int64_t[::1] actions):
        """Does all of a step that can fail. Returns the index of an illegal action, or None."""
        cdef Slot* slot
        cdef Py_ssize_t index, illegal = -1
        cdef int64_t action
        with nogil:
            for index in range(self.size):
                slot, action = &self.slots[index], actions[index]
                if not is_legal(slot, action) and not is_over(slot):
                    illegal = index
                    break
                if not make_room(slot):
                    with gil:
                        raise MemoryError
                slot.action = action
        return None if illegal < 0 else illegal

    cdef inline void step(self, Slot* slot) noexcept nogil:
        slot.won = False
        if is_over(slot):
            return
        slot.ending = take_action(slot, &self.limits)
        if slot.ending == ONGOING:
            find_legal_actions(slot)
            return
        slot.won = slot.ending < DRAWN_BY_REPETITION  # Nobody loses by a move of their own.
        slot.last_to_move = slot.player
        if self.auto_reset:
            begin_game(slot, self.random_start())
        else:
            memset(slot.legal, 0, sizeof(slot.legal))

    def report(
        self,
        bint step_first,
        int8_t[:, :, :, ::1] observations,
        uint8_t[:, ::1] masks,
        float[::1] rewards,
        uint8_t[::1] terminated,
        int8_t[::1] players,
    ):
        """Fills the arrays. Taking the accepted actions in the same pass reads each game once."""
        cdef Observation observation
        cdef Slot* slot
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.size):
                slot = &self.slots[index]
                if index + PREFETCH_DISTANCE < self.size:
                    prefetch(now(slot + PREFETCH_DISTANCE))
                if step_first:
                    self.step(slot)
                observation = observe(slot, &self.limits)
                write_planes(&observation, &observations[index, 0, 0, 0])
                write_mask(slot.legal, &masks[index, 0])
                rewards[index] = slot.won
                terminated[index] = slot.ending != ONGOING
                players[index] = slot.player

    def random_actions(self, int64_t[::1] actions):
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.size):
                actions[index] = random_action(&self.slots[index], &self.random_for_actions)

    def positions(self, uint32_t[:, ::1] positions):
        cdef Position position
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.size):
                position = real_position(&self.slots[index])
                store(&position, &positions[index, 0])

    def state(self, Py_ssize_t index):
        return new_state(real_position(&self.slots[index]), self.slots[index].capture_rule)

    def path(self, Py_ssize_t index):
        cdef Slot* slot = &self.slots[index]
        seen = move_of(slot.begun).path[: slot.hops + 1] if slot.hops else ()
        return seen if slot.player == BLACK else tuple([33 - square for square in seen])

    def legal_actions(self, Py_ssize_t index):
        return [action for action in range(ACTION_COUNT) if is_legal(&self.slots[index], action)]

    def ending(self, Py_ssize_t index):
        """The compiled `Ending`, and who was to move in the final position."""
        return self.slots[index].ending, self.slots[index].last_to_move
