"""The positions that a search has met, and what is proved of them.

Every fact comes from `glance`, `settle` or `close`. None of them knows the path to a position, and
none lets a score or a hash decide anything.
"""

cimport cython
from libc.math cimport log2
from libc.stdint cimport UINT16_MAX
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memset

from checkers._bitboard cimport (
    MANDATORY, OPTIONAL_JUMPS, Ply, generate, has_move, jumpers, play, position_hash,
    same_position,
)
from checkers._core.state cimport State, move_of
from checkers._system.portable cimport count_bits, prefer_huge_pages, prefetch
from checkers.engine._search.score cimport POINT
from checkers.engine.network.evaluation cimport evaluate_cached
from checkers.tablebase._probe cimport NOT_COVERED

from checkers.errors import TablebaseError

cdef enum:
    GLANCE_PLIES = 8
    LOOKS_BETWEEN_WATCHES = 2048
    PRICELESS = 64  # more than any effort
    HUGE_PAGE = 1 << 21
    FEWEST_SLOTS = 1024
    SLOTS_A_NODE = 2  # when the graph is full


cdef inline uint64_t first_slot(Graph graph, uint64_t key) noexcept nogil:
    return (key & 0xFFFFFFFFU) * graph.slot_count >> 32


cdef inline size_t formation_of(const Node* node) noexcept nogil:
    cdef Position formation = node.position
    formation.own, formation.kings = 0, formation.kings & formation.enemy
    return position_hash(&formation) % FORMATIONS


cdef void* reserved(size_t size) except NULL:
    """The system hands its pages over only as they are first used."""
    cdef void* memory = malloc(size)
    cdef size_t start = (<size_t>memory // HUGE_PAGE + 2) * HUGE_PAGE  # Small searches need none.
    if memory == NULL:
        raise MemoryError(f"there is no room for {size >> 20} MB of a proof")
    if size > 2 * HUGE_PAGE:
        prefer_huge_pages(<void*>start, size - 2 * HUGE_PAGE)
    return memory


cdef void* shrunk(void* memory, size_t size) noexcept nogil:
    cdef void* smaller = realloc(memory, size)
    return smaller if smaller else memory


@cython.final
cdef class Graph:
    def __cinit__(
        self,
        State root not None,
        Network network not None,
        Prober prober,
        uint64_t memory,
        uint64_t most_looks,
        watch,
    ):
        """`watch` is called every few milliseconds, and halts the search by returning True."""
        cdef uint64_t node_size = sizeof(Node) + SLOTS_A_NODE * sizeof(uint64_t) + sizeof(Step)
        self.capacity = min(memory, <size_t>-1 // 2) // node_size
        self.nodes = <Node*>reserved(self.capacity * sizeof(Node))
        self.slots = <uint64_t*>reserved(self.capacity * sizeof(uint64_t) * SLOTS_A_NODE)
        self.levels = <Children*>reserved((MAX_DEPTH + 1) * sizeof(Children))
        for side in range(2):
            self.stacks[side].capacity = self.capacity // 2
            self.stacks[side].steps = <Step*>reserved(self.capacity // 2 * sizeof(Step))
        self.index()
        self.capture_rule = root.capture_rule
        if prober is not None and root.capture_rule == MANDATORY:  # The tables know no other.
            self.prober, self.table_pieces = prober, prober.max_pieces
        self.network, self.evaluator_memory = network, Block(sizeof(Evaluator))
        self.evaluator = <Evaluator*>self.evaluator_memory.start
        network.prepare(self.evaluator)
        self.most_looks, self.watch = most_looks, watch

    def __dealloc__(self):
        free(self.nodes)
        free(self.slots)
        free(self.stacks[0].steps)
        free(self.stacks[1].steps)
        free(self.levels)

    # Proving

    cdef int known_value(self, const Position* position) noexcept nogil:
        """The mover's value by the rules or the tables, or else NOT_COVERED."""
        if not position.enemy:
            return 1
        if not has_move(position):
            return -1
        if count_bits(position.own | position.enemy) > self.table_pieces:
            return NOT_COVERED
        return self.prober.outcome(position)

    cdef Glance glance(self, const Position* position, int plies) noexcept nogil:
        """What forced jumps lead to."""
        cdef Ply moves[MAX_MOVES]
        cdef Position child
        cdef Glance found, reply
        cdef uint64_t key
        cdef int pieces = count_bits(position.own | position.enemy)
        cdef int move, score, value = self.known_value(position)
        if value != NOT_COVERED:
            return Glance(Facts(value, value, NO_MOVE, 0), value * CERTAIN, pieces)
        if not plies or self.capture_rule == OPTIONAL_JUMPS or not jumpers(position):
            key = position_hash(position)
            score = evaluate_cached(self.evaluator, position, key, judged=False).score
            return Glance(Facts(-1, 1, NO_MOVE, 0), score // POINT, pieces)
        found = Glance(Facts(-1, -1, NO_MOVE, 1), -CERTAIN, pieces)
        for move in range(generate(position, self.capture_rule, moves)):
            self.looks += 1
            child = play(position, moves[move])
            reply = self.glance(&child, plies - 1)
            if -reply.score > found.score:
                found.score, found.pieces = -reply.score, reply.pieces
            found.facts.at_least = max(found.facts.at_least, -reply.facts.at_most)
            found.facts.at_most = max(found.facts.at_most, -reply.facts.at_least)
            if found.facts.at_least == 1:
                break
        return found

    cdef void settle(self, Node* node, const Children* children) noexcept nogil:
        cdef const Facts* reply
        cdef Facts found = Facts(-1, -1, NO_MOVE, 0)
        cdef int move, shortest = 0, longest = 0
        for move in range(children.count):
            if children.nodes[move] == NULL:
                found.at_most = 1
                continue
            reply = &children.nodes[move].facts
            found.at_most = max(found.at_most, -reply.at_least)
            longest = max(longest, reply.length)
            if -reply.at_most > found.at_least or reply.at_most == -1 and reply.length < shortest:
                found.at_least, found.move, shortest = -reply.at_most, move, reply.length
        node.state = max(node.state, <uint8_t>SEARCHED)
        # A winning move never changes, and leads to what was proved earlier: never in a circle.
        if found.at_least > node.facts.at_least:
            node.facts.at_least, node.facts.move = found.at_least, found.move
            node.facts.length = min(shortest + 1, 255)
        if found.at_most < node.facts.at_most:
            node.facts.at_most = found.at_most
            node.facts.length = min(longest + 1, 255)

    cdef void close(self, uint32_t first, uint32_t side) noexcept nogil:
        cdef Position after[MAX_MOVES]
        cdef Node loose
        cdef Node* node
        cdef Node* child
        cdef const Stack* stack = &self.stacks[side]
        cdef uint32_t height
        cdef int move, start, end
        for height in range(first, stack.height):
            node = &self.nodes[stack.steps[height].place]
            if floor_for(node, side) >= 0:
                continue
            start, end = 0, self.successors(node, after)
            if self.must_halt() or node.position.turn == side and node.choice >= end:
                return
            if node.position.turn == side:
                start, end = node.choice, node.choice + 1
            for move in range(start, end):
                child = self.look(&after[move], &loose)
                if floor_for(child, side) < 0 and not (
                    self.is_stacked(child, side) and child.height[side] >= first
                ):
                    return
        for height in range(first, stack.height):
            node = &self.nodes[stack.steps[height].place]
            if node.position.turn != side:
                node.facts.at_most = min(node.facts.at_most, 0)
            elif node.facts.at_least < 0:
                node.facts.at_least, node.facts.move = 0, node.choice

    cdef bint is_stacked(self, const Node* node, uint32_t side) noexcept nogil:
        cdef const Stack* stack = &self.stacks[side]
        cdef uint32_t height = node.height[side]
        return height < stack.height and node == &self.nodes[stack.steps[height].place]

    cdef int successors(self, const Node* node, Position* after) noexcept nogil:
        cdef Ply moves[MAX_MOVES]
        cdef int move, count = generate(&node.position, self.capture_rule, moves)
        for move in range(count):
            after[move] = play(&node.position, moves[move])
            prefetch(&self.slots[first_slot(self, position_hash(&after[move]))])
        return count

    cdef void expand(self, Node* node, Children* children, int enough) noexcept nogil:
        cdef Position after[MAX_MOVES]
        cdef bint has_enough = False
        cdef int move
        children.count = self.successors(node, after)
        for move in range(children.count):
            children.nodes[move] = NULL
            if not has_enough:
                children.nodes[move] = self.look(&after[move], &children.loose[move])
                has_enough = -children.nodes[move].facts.at_most >= enough
        self.settle(node, children)

    # Guiding

    cdef void use_formation(self, const Node* node) noexcept nogil:
        cdef uint16_t* uses = &self.uses[formation_of(node)]
        uses[0] += uses[0] < UINT16_MAX

    cdef double familiarity(self, const Node* node) noexcept nogil:
        cdef int uses = self.uses[formation_of(node)]
        return log2(1.0 + uses) if uses else 0

    # Storing

    cdef Node* find(self, const Position* position) noexcept nogil:
        cdef uint64_t key = position_hash(position), slot = first_slot(self, key)
        cdef Node* node
        while self.slots[slot]:
            if self.slots[slot] >> 32 == key >> 32:
                node = &self.nodes[<uint32_t>self.slots[slot] - 1]
                if same_position(&node.position, position):
                    return node
            slot = slot + 1 if slot + 1 < self.slot_count else 0
        return NULL

    cdef Node* look(self, const Position* position, Node* loose) noexcept nogil:
        cdef Node* node = self.find(position)
        self.looks += 1
        if node:
            return node
        cdef Glance seen = self.glance(position, GLANCE_PLIES)
        memset(loose, 0, sizeof(Node))
        loose.position, loose.facts, loose.choice = position[0], seen.facts, NO_MOVE
        loose.score, loose.pieces = seen.score, seen.pieces
        # An evaluation is as quick to repeat as to look up, but jumps lead to the tables' files.
        if self.count < self.capacity and jumpers(position):
            return self.add(loose)
        return loose

    cdef Node* keep(self, Node* node) noexcept nogil:
        cdef Node* kept = self.find(&node.position) if node.state == LOOSE else node
        if kept == NULL:
            if self.count == self.capacity:
                return NULL
            kept = self.add(node)
        kept.state = max(kept.state, <uint8_t>SEARCHED)
        return kept

    cdef Node* add(self, const Node* node) noexcept nogil:
        cdef Node* added = &self.nodes[self.count]
        added[0] = node[0]
        added.state = GLANCED
        self.count += 1
        if <uint64_t>self.count * SLOTS_A_NODE > self.slot_count:
            self.index()
        else:
            self.enter_slot(self.count - 1)
        return added

    cdef void enter_slot(self, uint32_t place) noexcept nogil:
        cdef uint64_t key = position_hash(&self.nodes[place].position), slot = first_slot(self, key)
        while self.slots[slot]:
            slot = slot + 1 if slot + 1 < self.slot_count else 0
        self.slots[slot] = key >> 32 << 32 | (place + 1)

    cdef void index(self) noexcept nogil:
        """Fills the slots afresh, with room for the graph to grow."""
        cdef uint32_t place
        cdef uint64_t room = max(4 * <uint64_t>self.count, <uint64_t>FEWEST_SLOTS)
        self.slot_count = SLOTS_A_NODE * min(room, self.capacity)
        memset(self.slots, 0, self.slot_count * sizeof(uint64_t))
        for place in range(self.count):
            self.enter_slot(place)

    cdef int worth(self, const Node* node) noexcept nogil:
        """No fact is ever lost, unless a glance brings it back."""
        if node.state != GLANCED and (node.facts.at_least > -1 or node.facts.at_most < 1):
            return PRICELESS
        return PRICELESS if self.is_stacked(node, 0) or self.is_stacked(node, 1) else node.effort

    cdef void sift(self, int least_worth) noexcept nogil:
        cdef uint32_t place, side, count = self.count
        cdef const Node* node
        self.count = 0
        for place in range(count):
            node = &self.nodes[place]
            if self.worth(node) >= least_worth:
                for side in range(2):
                    if self.is_stacked(node, side):
                        self.stacks[side].steps[node.height[side]].place = self.count
                self.nodes[self.count] = node[0]
                self.count += 1

    cdef void make_room(self) noexcept nogil:
        """Forgets the unproved nodes that took the least effort, and at need the holders' hopes."""
        cdef uint32_t counts[PRICELESS + 1]
        cdef uint32_t place, spare
        cdef int least_worth = PRICELESS
        memset(counts, 0, sizeof(counts))
        for place in range(self.count):
            counts[self.worth(&self.nodes[place])] += 1
        spare = self.capacity - counts[PRICELESS]
        if spare > self.capacity // 8:
            spare //= 4
            while counts[least_worth - 1] <= spare:
                least_worth -= 1
                spare -= counts[least_worth]
            self.sift(least_worth)
            self.index()
        elif self.stacks[0].height or self.stacks[1].height:
            self.stacks[0].height = self.stacks[1].height = 0
            self.make_room()
        else:
            self.halted = self.is_full = True

    # Limits

    cdef Node* resume(self, const Position* root) noexcept nogil:
        cdef Node loose
        if self.count == self.capacity and not self.halted:
            self.make_room()
        return NULL if self.must_pause() else self.keep(self.look(root, &loose))

    cdef bint must_halt(self) noexcept nogil:
        if self.looks >= self.most_looks:
            self.halted = True
        elif self.looks >= self.next_watch and not self.halted:
            self.next_watch = self.looks + LOOKS_BETWEEN_WATCHES
            self.call_watch()
        return self.halted

    cdef bint must_pause(self) noexcept nogil:
        return self.must_halt() or self.looks >= self.pause_at or self.count == self.capacity

    cdef void call_watch(self) noexcept nogil:
        with gil:
            try:
                self.halted = self.watch()
            except BaseException as error:
                self.halted, self.watch_error = True, error

    def finish(self):
        """Gives back all memory but what holds facts, and raises whatever `watch` raised."""
        error, self.watch_error, self.watch, self.halted = self.watch_error, None, None, True
        if error is not None:
            raise error
        with nogil:
            self.stacks[0].height = self.stacks[1].height = 0
            self.sift(PRICELESS)
            self.capacity = max(self.count, 1)
            self.index()
        self.nodes = <Node*>shrunk(self.nodes, self.capacity * sizeof(Node))
        self.slots = <uint64_t*>shrunk(self.slots, self.slot_count * sizeof(uint64_t))
        free(self.stacks[0].steps)
        free(self.stacks[1].steps)
        free(self.levels)
        self.stacks[0] = self.stacks[1] = Stack(NULL, 0, 0)
        self.levels, self.capacity = NULL, self.count

    # Reading

    cdef Facts facts_of(self, const Position* position) noexcept nogil:
        """What `look` would find, without changing the course of a search."""
        cdef const Node* node = self.find(position)
        cdef uint64_t looks = self.looks
        cdef Facts facts
        if node:
            return node.facts
        facts = self.glance(position, GLANCE_PLIES).facts
        self.looks = looks
        return facts

    def facts(self, State state not None):
        """The mover's bounds, and the rough length of the proof of a win or a loss."""
        cdef Facts facts = self.facts_of(&state.position)
        return facts.at_least, facts.at_most, facts.length

    def is_known(self, State state not None):
        """Whether the rules or the tables give the value."""
        return self.known_value(&state.position) != NOT_COVERED

    def move(self, State state not None):
        """The Move that gets the mover his bound, a draw or a win, in a position not `is_known`."""
        cdef Ply moves[MAX_MOVES]
        cdef Position child
        cdef Facts facts = self.facts_of(&state.position)
        cdef int move, count = generate(&state.position, self.capture_rule, moves)
        if facts.move != NO_MOVE:
            return move_of(moves[facts.move])
        for move in range(count):  # A glance found it, so all are jumps, and make progress.
            child = play(&state.position, moves[move])
            if -self.facts_of(&child).at_most >= facts.at_least:
                return move_of(moves[move])
        raise TablebaseError("the tables no longer give what the proof found in them")

    def conclude(self, State state not None):
        """Proves of a position what follows from its children's facts. Not during a search."""
        cdef uint64_t looks = self.looks
        cdef Node loose
        cdef Node* node = self.keep(self.look(&state.position, &loose))
        if node and node.facts.at_least < node.facts.at_most:
            self.expand(node, self.levels, 1)
        self.looks = looks
