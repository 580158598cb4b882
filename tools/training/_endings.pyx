"""Labels endings of 5 to 8 pieces by the tables, most of all those that the engine misjudges."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint64_t

from checkers._bitboard cimport MANDATORY, Position, jumpers, play
from checkers._core.history cimport ONGOING, DrawLimits, Moment, advance
from checkers._core.history cimport judge as ending_of
from checkers.engine._search.deepening cimport Goal, Searcher
from checkers.engine._search.findings cimport Finding
from checkers.engine._search.score cimport MAN, MAX_DEPTH, POINT
from checkers.engine._search.tree cimport Budget, budget_of
from checkers.engine.network.evaluation cimport NO_JUDGE, has_judge, judge_of
from checkers.tablebase._probe cimport Prober
from tools.training._sampling cimport (
    Room, add_sample, below, is_full, room_in, scattered, uniform, wandered,
)

cdef enum:
    MAX_GAME_PLIES = 100
    NODES = 120
    NEIGHBOURS = 4
    PLAIN_WIN = 100 * POINT
    PLAIN_DRAW = 20 * POINT
    EVEN_CHANCE = 55 * POINT

cdef int STARTING_PIECES[10]  # Many starts soon lose a piece.
STARTING_PIECES[:] = [5, 6, 6, 7, 8, 8, 8, 8, 8, 8]
# The chance that a game stops at a ply where the score is plainly right, is right, and is wrong.
cdef double PLAIN_CUT = 0.8, RIGHT_CUT = 0.15, WRONG_CUT = 0.02


cdef double cut_chance(int score, int outcome) noexcept nogil:
    if outcome * score >= PLAIN_WIN if outcome else abs(score) <= PLAIN_DRAW:
        return PLAIN_CUT
    if outcome * score >= EVEN_CHANCE if outcome else abs(score) < EVEN_CHANCE:
        return RIGHT_CUT
    return WRONG_CUT


@cython.final
cdef class Endings:
    cdef Searcher searcher
    cdef Prober tables
    cdef uint64_t dice[1]
    cdef Moment moments[MAX_GAME_PLIES + 1]
    cdef Room room

    def __cinit__(self, Searcher searcher not None, Prober tables not None, uint64_t seed):
        self.searcher, self.tables, self.dice[0] = searcher, tables, seed
        searcher.table.fit(MAX_DEPTH, UINT64_MAX)

    def fill(self, unsigned char[::1] buffer):
        """Plays until the buffer is full of samples."""
        self.room = room_in(buffer)
        with nogil:
            while not is_full(&self.room):
                self.play_game()
        self.tables.raise_if_damaged()

    cdef void record(self, Position position) noexcept nogil:
        cdef int label
        if has_judge(&position):
            label = MAN * self.tables.outcome(&position)
            add_sample(&self.room, &position, label, 0, judge_of(&position))

    cdef int play_game(self) except -1 nogil:
        """No move throws the outcome away, so that a fortress holds while the engine attacks it."""
        cdef DrawLimits limits = DrawLimits(2, 0, True)
        cdef Goal goal = Goal(MAX_DEPTH, 1, NODES, INFINITY, 1, False)
        cdef Budget budget
        cdef const Finding* best = self.searcher.conclusions
        cdef Moment* now = self.moments
        cdef Position end
        cdef int index, outcome, pieces = STARTING_PIECES[below(self.dice, 10)]
        now[0] = Moment(scattered(self.dice, pieces, uniform(self.dice)), 0, 0)
        self.searcher.table.start_search()
        while now < self.moments + MAX_GAME_PLIES and ending_of(now, &limits) == ONGOING:
            if judge_of(&now.position) == NO_JUDGE and not jumpers(&now.position):
                break
            outcome = self.tables.outcome(&now.position)
            self.searcher.set_root(now, &limits, MANDATORY)
            budget = budget_of(8 * NODES, INFINITY)
            self.searcher.deepen(&budget, &goal)
            self.record(now.position)
            if uniform(self.dice) < cut_chance(best.score, outcome):
                break
            end = now.position
            for index in range(best.line.length):
                end = play(&end, best.line.plies[index])
            self.record(end)
            for index in range(1, NEIGHBOURS + 1):
                self.record(wandered(self.dice, now.position, index))
                self.record(wandered(self.dice, end, index))
            # The findings are in order, so this is the likeliest of the sound moves.
            for index in range(self.searcher.move_count):
                now[1] = advance(now, self.searcher.findings[index].line.plies[0], &limits)
                if self.tables.outcome(&now[1].position) == -outcome:
                    break
            now += 1
        return 0
