"""Plays the engine against itself and labels the positions that it meets."""

cimport cython
from libc.math cimport INFINITY, exp
from libc.stdint cimport UINT64_MAX, int16_t, uint64_t

from checkers._bitboard cimport BLACK, MANDATORY, MAX_MOVES, Ply, Position, generate, jumpers
from checkers._core.history cimport MOVER_HAS_NO_MOVES, ONGOING, DrawLimits, Moment, advance, judge
from checkers._system.portable cimport count_bits
from checkers.engine._search.deepening cimport Goal, Searcher
from checkers.engine.network.evaluation cimport bucket_of, material
from checkers.engine._search.score cimport (
    DECISIVE, DISTANT_WIN, LONG_WIN, MAN, MAX_DEPTH, POINT, PROVEN, WIN,
)
from checkers.engine._search.tree cimport Budget, budget_of
from checkers.tablebase._probe cimport DRAWN
from tools.training._sampling cimport (
    Room, add_sample, below, is_full, one_of, room_in, scattered, uniform, wandered,
)

cdef enum:
    MAX_GAME_PLIES = 300
    GLANCE_DIVISOR = 6
    NO_PROGRESS_PLIES = 40  # half the standard rule: a search this short has found all it will
    HOPELESS_START = 90 * POINT
    HOPELESS_ENDING = 170 * POINT  # A man's lead often fails to win an ending.
    LEVEL_SCORE = 3 * POINT  # A game that stays within this for LEVEL_PLIES is called drawn.
    LEVEL_PLIES = 12
    ENDING_PIECES = 12
    DECIDED_SCORE = 130 * POINT  # Most games stop once beyond this for DECIDED_PLIES.
    DECIDED_PLIES = 8
    WIN_PREMIUM = 130 * POINT  # the most that a label exceeds the winner's lead
    UNKNOWN_WIN_PLIES = 45  # a typical distance, where the tables gave none

cdef double PLAYED_OUT_SHARE = 0.2
cdef double THINNED_SHARE = 0.15
cdef double CROWDED_SHARE = 0.15  # of the scattered starts
cdef double SIDE_LINE_SHARE = 0.4
cdef double ENDING_CUT_CHANCE = 0.06  # a ply; long endings would otherwise fill half the samples
cdef double HINDSIGHT = 0.75  # TD(lambda): how much of a label comes from later in the game


cdef double shaped(const Position* position, int score) noexcept nogil:
    """Turns a search score into a label that stays near 100 to a man.

    Left alone, every won position would drift toward the score of a win. Instead the winner gets
    his lead in material, at least a man, and a premium that grows as the win comes nearer.
    """
    cdef int sign = 1 if score > 0 else -1, size = abs(score), plies
    cdef int lead = max(sign * material(position), <int>MAN)
    if size < DECISIVE:
        return score if size <= lead else sign * (lead + min(0.6 * (size - lead), WIN_PREMIUM))
    if size > DISTANT_WIN:
        plies = (WIN if size >= PROVEN else LONG_WIN) - size
    else:
        plies = DISTANT_WIN - size + UNKNOWN_WIN_PLIES
    return sign * (lead + WIN_PREMIUM * exp(-plies / 60.0))


@cython.final
cdef class SelfPlay:
    cdef Searcher searcher
    cdef uint64_t dice[1]
    cdef int nodes, table_lines
    cdef double scattered_share
    cdef DrawLimits limits
    cdef Moment moments[MAX_GAME_PLIES + 1]
    cdef double values[MAX_GAME_PLIES + 1]
    cdef Room room

    def __cinit__(self, Searcher searcher not None, generation, uint64_t seed):
        self.searcher, self.nodes, self.dice[0] = searcher, generation.nodes, seed
        searcher.table.fit(MAX_DEPTH, UINT64_MAX)
        searcher.tree.judged_pieces = 0  # The network must not learn their outcomes.
        self.scattered_share, self.table_lines = generation.scattered, generation.table_lines
        self.limits = DrawLimits(3, NO_PROGRESS_PLIES, True)

    def fill(self, unsigned char[::1] buffer):
        """Plays until the buffer is full of samples."""
        self.room = room_in(buffer)
        with nogil:
            while not is_full(&self.room):
                self.play_game()

    cdef Position random_start(self) noexcept nogil:
        if uniform(self.dice) < self.scattered_share:
            king_share = uniform(self.dice) ** 2
            pieces = 5 + below(self.dice, 14 if uniform(self.dice) < CROWDED_SHARE else 6)
            return scattered(self.dice, pieces, king_share)
        cdef Position position = Position(0x00000FFFU, 0xFFF00000U, 0, BLACK)
        cdef int steps = 2 + below(self.dice, 8)
        if uniform(self.dice) < THINNED_SHARE:
            for _ in range(1 + below(self.dice, 7)):
                position.own ^= one_of(self.dice, position.own)
                position.enemy ^= one_of(self.dice, position.enemy)
            steps += below(self.dice, 16)
        return wandered(self.dice, position, steps)

    cdef int score_of(self, const Moment* now) except? -1 nogil:
        """A lopsided position gets only a glance: its exact score teaches little."""
        cdef int score = self.searched(now, self.nodes // GLANCE_DIVISOR)
        return score if abs(score) > MAN else self.searched(now, self.nodes)

    cdef int searched(self, const Moment* now, int nodes) except? -1 nogil:
        cdef Budget budget = budget_of(8 * self.nodes, INFINITY)
        cdef Goal goal = Goal(MAX_DEPTH, 1, nodes, INFINITY, 1, False)
        if self.in_tables(&now.position) and self.table_score(&now.position):
            goal.depth = 1  # The tables have the answer.
        self.searcher.set_root(now, &self.limits, MANDATORY)
        self.searcher.deepen(&budget, &goal)
        return self.searcher.conclusions[0].score

    cdef void record(self, const Position* position, double label) noexcept nogil:
        if jumpers(position):
            return  # The search never evaluates a position with a jump pending.
        add_sample(&self.room, position, <int16_t>label, material(position), bucket_of(position))

    cdef int label_side_line(self, Position position) except -1 nogil:
        """Most of what a search evaluates follows a bad move, which good games never show."""
        cdef Moment aside = Moment(wandered(self.dice, position, 1 + below(self.dice, 3)), 0, 0)
        if judge(&aside, &self.limits) != ONGOING or jumpers(&aside.position):
            return 0
        cdef int score
        if self.in_tables(&aside.position):
            score = self.table_score(&aside.position)
        else:
            score = self.score_of(&aside)
        self.record(&aside.position, shaped(&aside.position, score))
        return 0

    cdef int table_score(self, const Position* position) noexcept nogil:
        cdef int plies = self.searcher.prober.distance(position)
        return 0 if plies == DRAWN else WIN - plies if plies & 1 else plies - WIN

    cdef bint in_tables(self, const Position* position) noexcept nogil:
        return (
            self.searcher.prober is not None
            and count_bits(position.own | position.enemy) <= self.searcher.prober.distance_pieces
        )

    cdef int play_game(self) except -1 nogil:
        cdef bint played_out = uniform(self.dice) < PLAYED_OUT_SHARE
        cdef int ply = 0, level = 0, decided = 0, ending, score
        cdef bint is_ending
        cdef Moment* now
        cdef Ply plies[MAX_MOVES]
        self.searcher.table.start_search()
        self.moments[0] = Moment(self.random_start(), 0, 0)
        while True:
            now = &self.moments[ply]
            ending = judge(now, &self.limits)
            if ending != ONGOING:
                self.values[ply] = shaped(&now.position, -WIN) * (ending <= MOVER_HAS_NO_MOVES)
                break
            if generate(&now.position, MANDATORY, plies) == 1 and plies[0].captures:
                self.values[ply] = INFINITY  # forced: worth what the next position is
            else:
                score = self.score_of(now)
                plies[0] = self.searcher.conclusions[0].line.plies[0]
                self.values[ply] = shaped(&now.position, score)
                is_ending = count_bits(now.position.own | now.position.enemy) <= ENDING_PIECES
                if ply == 0 and abs(self.values[0]) > (
                    <int>HOPELESS_ENDING if is_ending else <int>HOPELESS_START
                ):
                    return 0
                # In a table draw this is the network's own belief: it plays on where it is wrong.
                level = level + 1 if abs(self.searcher.findings[0].score) <= LEVEL_SCORE else 0
                decided = decided + 1 if abs(score) >= DECIDED_SCORE and not played_out else 0
                if level == LEVEL_PLIES or decided == DECIDED_PLIES or ply >= MAX_GAME_PLIES - 24:
                    break
                if is_ending and not played_out and uniform(self.dice) < ENDING_CUT_CHANCE:
                    break
                if self.in_tables(&now.position):
                    for _ in range(self.table_lines):
                        self.label_side_line(now.position)
                elif uniform(self.dice) < SIDE_LINE_SHARE:
                    self.label_side_line(now.position)
            now[1] = advance(now, plies[0], &self.limits)
            ply += 1
        self.record_game(ply)
        return 0

    cdef void record_game(self, int last) noexcept nogil:
        cdef double label = self.values[last]
        cdef const Position* position
        cdef int ply
        for ply in range(last - 1, -1, -1):
            position = &self.moments[ply].position
            if self.values[ply] == INFINITY:
                label = -label
            elif self.in_tables(position):
                label = self.values[ply]
            else:
                label = (1 - HINDSIGHT) * self.values[ply] - HINDSIGHT * label
            self.record(position, label)
