"""One search as Python sees it: its limits going in, its findings coming out."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int32_t, uint32_t, uint64_t

from checkers._bitboard cimport MANDATORY, MAX_MOVES, OPTIONAL_JUMPS, Ply, Position, generate
from checkers._core.history cimport (
    ONGOING, DrawLimits, History, Moment, advance, judge, out_of_progress,
)
from checkers._system.portable cimport (
    close_gate, count_bits, enter_gate, leave_gate, load_acquire, monotonic_seconds, store_relaxed,
)
from checkers._core.state cimport State, move_of
from checkers.engine._search.deepening cimport Goal, Searcher
from checkers.engine._search.findings cimport Finding
from checkers.engine.network.evaluation cimport evaluate, has_judge
from checkers.engine._search.proof cimport plies_left
from checkers.engine._search.score cimport DECISIVE, MAX_DEPTH, POINT, PROVEN, WIN, reported
from checkers.engine._search.tree cimport Budget, Tree, budget_of
from checkers.tablebase._probe cimport Prober

WIN_POINTS, PROVEN_POINTS, DECISIVE_POINTS = WIN, PROVEN, DECISIVE


cdef list perfect_ending(Prober prober, Moment now, const DrawLimits* limits, int plies):
    """The tables' line from here, if it ends the game in exactly so many plies."""
    cdef Ply moves[MAX_MOVES]
    cdef Moment after
    cdef int index
    line = []
    while plies > 0 and prober.distance(&now.position) == plies:
        if out_of_progress(&now, limits):
            return []
        plies -= 1
        for index in range(generate(&now.position, MANDATORY, moves)):
            after = advance(&now, moves[index], limits)
            if prober.distance(&after.position) == plies:
                line.append(move_of(moves[index]))
                now = after
                break
    return line


cdef void call_watch(void* watcher) noexcept with gil:
    cdef Job job = <Job>watcher
    try:
        job.watch()
    except BaseException as error:
        job.watch_error, job.watch_interval = error, INFINITY
        store_relaxed(&job.budget.stop, 1)
    job.budget.next_watch = monotonic_seconds() + job.watch_interval


@cython.final
cdef class Job:
    cdef Budget budget
    cdef Goal goal
    cdef double started, finished
    cdef tuple searchers
    cdef Searcher main
    cdef uint64_t gate  # round the searching in `run`
    cdef object watch, watch_error
    cdef double watch_interval

    def __cinit__(self, tuple searchers not None, bounds, int lines, bint selective, bint claims):
        self.started = monotonic_seconds()
        self.searchers = searchers
        self.main = searchers[0]
        self.budget = budget_of(bounds.nodes, self.started + bounds.seconds)
        cdef int depth = min(bounds.depth, <int>MAX_DEPTH)
        self.goal = Goal(
            depth, lines, bounds.soft_nodes, bounds.soft_seconds, bounds.patience, claims
        )
        self.main.table.fit(depth, bounds.nodes)
        for searcher in searchers:
            (<Searcher?>searcher).tree.selective = selective

    def set_game(self, History history not None, root_moves):
        """`root_moves` is None, or holds some of the legal moves."""
        cdef Searcher searcher
        cdef int place
        if history.ending != ONGOING:
            raise ValueError("the game is over")
        self.main.table.start_search()
        for searcher in self.searchers:
            searcher.set_root(
                &history.moments[history.length - 1], &history.limits, history.capture_rule
            )
            if root_moves is not None:
                for place in reversed(range(searcher.move_count)):
                    if move_of(searcher.findings[place].line.plies[0]) not in root_moves:
                        searcher.drop_move(place)

    def run(self, int thread):
        """Searches, without the GIL, until a limit is reached or the main thread has finished."""
        cdef Searcher searcher = self.searchers[thread]
        with nogil:
            if enter_gate(&self.gate):
                searcher.deepen(&self.budget, &self.goal)
                if thread == 0:
                    self.finished = monotonic_seconds()
                    store_relaxed(&self.budget.stop, 1)
                leave_gate(&self.gate)

    def run_watched(self, watch, double interval):
        """Searches alone in this thread, calling `watch` every `interval` seconds."""
        self.watch, self.watch_interval = watch, interval
        self.budget.watcher, self.budget.watch = <void*>self, call_watch
        self.budget.next_watch = self.started + interval
        self.run(0)
        if self.watch_error is not None:
            raise self.watch_error

    def stop(self):
        store_relaxed(&self.budget.stop, 1)

    def close(self):
        """Stops the search and waits for its threads, which takes microseconds.

        No signal can interrupt this, as it can `Thread.join`, and leave them on shared memory.
        """
        store_relaxed(&self.budget.stop, 1)
        close_gate(&self.gate)

    cdef tuple described(self, const Finding* finding, uint64_t nodes, double moment, int depths):
        """The fields of a SearchResult and of its Evidence, after so many finished `depths`."""
        cdef const Tree* tree = self.main.tree
        cdef const Position* root = &tree.root.position
        cdef int index, rest, score = finding.score, length = finding.line.length
        cdef int pieces = count_bits(root.own | root.enemy), left = plies_left(tree, 0)
        cdef Moment end = Moment(root[0], tree.root.no_progress, 0)
        cdef bint may_repeat
        cdef list line = [], judged = []
        cdef object win_in = None
        for index in range(length):
            line.append(move_of(finding.line.plies[index]))
            end = advance(&end, finding.line.plies[index], &tree.limits)
            if tree.capture_rule != OPTIONAL_JUMPS and has_judge(&end.position):
                judged.append(self.main.network.judged(&end.position) * (1 if index % 2 else -1))
        if abs(score) > PROVEN:
            win_in = WIN - score if score > 0 else -WIN - score
            rest = WIN - abs(score) - length
            may_repeat = end.reversible == length and rest > self.main.claims.proof.nearest_trap
            if tree.aim.probed_pieces and not may_repeat:
                line += perfect_ending(self.main.prober, end, &tree.limits, rest)
        if tree.limits.no_progress_plies and end.no_progress < length:
            left = tree.limits.no_progress_plies
        # The root is a node too, unless the limit left no room for it.
        nodes = min(nodes + 1, self.budget.max_nodes)
        cdef double seconds = moment - self.started
        cdef int points = reported(score)
        scores = [reported(self.main.reports[index].best.score) for index in range(depths)]
        return (
            (
                line[0], points, tuple(line), finding.depth, nodes, seconds, win_in, pieces,
                finding.drawn,
            ),
            (scores, finding.doubt // POINT, end.reversible, left, judged, length),
        )

    def reports(self, int start):
        """A description of the best line at each depth finished after `start`; safe at any time."""
        return [
            self.described(
                &self.main.reports[depth].best,
                # An estimate: a helper's count is its own to read while it runs.
                self.main.reports[depth].nodes * len(self.searchers),
                self.main.reports[depth].finished,
                depth + 1,
            )
            for depth in range(start, load_acquire(&self.main.report_count))
        ]

    def findings(self):
        """A description of each line, once the job is closed."""
        cdef uint64_t nodes = sum([(<Searcher>searcher).tree.nodes for searcher in self.searchers])
        return [
            self.described(
                &self.main.conclusions[line], nodes, self.finished, self.main.report_count
            )
            for line in range(min(self.goal.lines, self.main.move_count))
        ]


def static_score(Searcher searcher not None, State state not None):
    return reported(evaluate(&searcher.tree.evaluator, &state.position).score)


def label(
    Searcher searcher not None,
    const uint32_t[:, ::1] positions,
    int32_t[::1] scores,
    int depth,
    uint32_t[::1] routes,
):
    """Scores valid positions by the evaluation (depth 0) or a search with no draw history.

    Any `routes` receives the `Ply.route` of each best move, or 0 where nothing was searched.
    """
    cdef bint wants_routes = routes is not None
    if positions.shape[1] != 4 or positions.shape[0] != scores.shape[0]:
        raise ValueError("positions must have 4 columns, and a row for each score")
    if wants_routes and routes.shape[0] != scores.shape[0]:
        raise ValueError("there must be a route for each score")
    cdef uint32_t route
    cdef Budget budget = budget_of(UINT64_MAX, INFINITY)
    cdef Goal goal = Goal(min(depth, <int>MAX_DEPTH), 1, UINT64_MAX, INFINITY, 1, False)
    cdef DrawLimits limits = DrawLimits(0, 0, True)
    cdef Moment moment
    cdef Py_ssize_t row
    searcher.tree.selective = True
    searcher.table.fit(depth, UINT64_MAX)
    with nogil:
        for row in range(positions.shape[0]):
            moment = Moment((<const Position*>&positions[row, 0])[0], 0, 0)
            route = 0
            if judge(&moment, &limits) != ONGOING:
                scores[row] = -WIN if moment.position.enemy else WIN
            elif depth == 0:
                scores[row] = reported(evaluate(&searcher.tree.evaluator, &moment.position).score)
            else:
                searcher.set_root(&moment, &limits, MANDATORY)
                searcher.deepen(&budget, &goal)
                scores[row] = reported(searcher.conclusions[0].score)
                route = searcher.conclusions[0].line.plies[0].route
            if wants_routes:
                routes[row] = route
