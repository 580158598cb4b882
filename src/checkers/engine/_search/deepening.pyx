"""Iterative deepening with aspiration windows, over the best one or several root moves."""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from checkers._bitboard cimport MANDATORY, OPTIONAL_JUMPS, Ply, Position, generate, play
from checkers._system.portable cimport count_bits, monotonic_seconds, store_release
from checkers.engine.network.evaluation cimport evaluate
from checkers.engine._search.proof cimport proves_draw
from checkers.engine._search.score cimport (
    DECISIVE, DISTANT_WIN, INFINITE_SCORE, MAX_PLY, POINT, PROVEN, SQUANDERED, WIN, is_long_win,
)
from checkers.engine._search.shots cimport seek_shot
from checkers.engine._search.tree cimport descend, frame_at, search, start_tree

cdef enum:
    NO_SHOT = -1
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 6 * POINT
    QUICK_DISTANCE_PIECES = 4  # Larger tables give distances too slowly for use in the tree.

cdef uint64_t PROGRESS_KEY = 0xD1B54A32D192ED03ULL


@cython.final
cdef class Searcher:
    def __cinit__(
        self, Network network not None, TableOwner table not None, Prober prober, int number
    ):
        self.tree_memory = Block(sizeof(Tree))
        self.tree = <Tree*>self.tree_memory.start
        self.network, self.table, self.prober, self.number = network, table, prober, number
        self.tree.prober = <void*>prober
        self.clear()

    def __dealloc__(self):
        free(self.moments)

    def clear(self):
        """Forgets what earlier searches taught this thread."""
        self.network.prepare(&self.tree.evaluator)
        memset(self.tree.history, 0, sizeof(self.tree.history))
        self.tree.selective = True

    cdef int set_root(
        self, const Moment* now, const DrawLimits* limits, int capture_rule
    ) except -1 nogil:
        cdef Py_ssize_t index, past = now.reversible if limits.repetitions else 0
        cdef Py_ssize_t needed = past + MAX_PLY + 1
        cdef Moment* grown
        if needed > self.capacity:
            grown = <Moment*>realloc(self.moments, needed * sizeof(Moment))
            if grown == NULL:
                with gil:
                    raise MemoryError
            self.moments, self.capacity = grown, needed
        for index in range(past + 1):
            self.moments[index] = (now - past)[index]
            self.moments[index].reversible = index
        self.tree.root = self.moments + past
        self.tree.limits = limits[0]
        self.tree.capture_rule = capture_rule
        self.tree.table = self.table.table
        self.tree.nodes = 0
        self.report_count = 0

        cdef Ply plies[MAX_MOVES]
        cdef int standing = evaluate(&self.tree.evaluator, &now.position).score
        self.move_count = generate(&now.position, capture_rule, plies)
        for index in range(self.move_count):
            self.findings[index].score = standing
            self.findings[index].depth = 0
            self.findings[index].line.length = 1
            self.findings[index].line.plies[0] = plies[index]
        return 0

    cdef void drop_move(self, int place) noexcept nogil:
        """Leaves a move out of the search. The last one stays."""
        if self.move_count > 1:
            self.move_count -= 1
            for place in range(place, self.move_count):
                self.findings[place] = self.findings[place + 1]

    cdef void use_tables(self, int lines) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef const Position* root = &tree.root.position
        self.known_draw = tree.root_in_tables = False
        tree.probed_pieces = tree.root_result = 0
        tree.root_pieces = count_bits(root.own | root.enemy)
        if self.prober is None or tree.capture_rule != MANDATORY:
            return
        tree.probed_pieces = self.prober.max_pieces
        tree.measured_pieces = min(<int>QUICK_DISTANCE_PIECES, self.prober.distance_pieces)
        if tree.root_pieces > tree.probed_pieces:
            return
        cdef int result = self.prober.outcome(root)
        if tree.root_pieces <= self.prober.distance_pieces:
            tree.root_in_tables = True
            tree.measured_pieces = self.prober.distance_pieces
        elif abs(result) == 1:
            tree.root_result = result
            # These scores mean something else, so they are kept apart in the hash table.
            tree.rules_key += PROGRESS_KEY * (2 * tree.root_pieces + (root.turn ^ (result > 0)))
        if result == 0 and lines == 1:
            self.keep_to_draws()

    cdef void keep_to_draws(self) noexcept nogil:
        """To the tables all draws are alike. The network picks one that leaves room to go wrong."""
        cdef Position child
        cdef int index, kept = 0
        for index in range(self.move_count):
            child = play(&self.tree.root.position, self.findings[index].line.plies[0])
            if self.prober.outcome(&child) == 0:
                self.findings[kept] = self.findings[index]
                kept += 1
        if kept:
            self.move_count = kept
            self.known_draw = True
            self.tree.root_in_tables = False
            self.tree.probed_pieces = 0

    cdef int plain_score(self, int score) noexcept nogil:
        """What a score means outside a search for progress."""
        if not self.tree.root_result or abs(score) >= DECISIVE:
            return score
        return 0 if abs(score) == -SQUANDERED else self.tree.root_result * (DISTANT_WIN - MAX_PLY)

    cdef void deepen(self, Budget* budget, const Goal* goal) noexcept nogil:
        cdef int place
        self.tree.budget = budget
        start_tree(self.tree)
        self.shot.line.length = self.shot.nodes = self.shot.reach = 0
        self.use_tables(goal.lines)
        self.search_depths(goal)
        place = self.place_of_shot()
        if place != NO_SHOT:
            self.findings[place] = Finding(self.shot.score, self.findings[0].depth, self.shot.line)
            self.promote(place, 0)
        for place in range(self.move_count):
            if self.findings[place].depth:
                self.findings[place].score = self.plain_score(self.findings[place].score)
        self.tree.root_result = 0

    cdef void search_depths(self, const Goal* goal) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef Report* report
        cdef int depth, line, lines = min(goal.lines, self.move_count)
        for depth in range(1, goal.depth + 1):
            for line in range(lines):
                # Every other helper runs a ply ahead, so that the threads do different work.
                self.find_line(line, min(depth + self.number % 2, goal.depth))
                if tree.stopped:
                    self.put_losses_last(line)
                    return
            self.look_for_shot(depth)
            report = &self.reports[depth - 1]
            report.best = self.findings[0]
            report.best.score = self.plain_score(report.best.score)
            if self.place_of_shot() != NO_SHOT:
                report.best = Finding(self.shot.score, depth, self.shot.line)
            report.nodes = tree.nodes
            report.finished = monotonic_seconds()
            store_release(&self.report_count, depth)
            if tree.nodes >= goal.soft_nodes or report.finished >= goal.soft_deadline:
                return
            if tree.stopped or self.is_solved(depth, lines):
                return

    cdef void look_for_shot(self, int depth) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef Ply moves[MAX_MOVES]
        cdef int place
        if self.number or self.known_draw or tree.root_in_tables or tree.root_result:
            return
        if tree.selective and tree.capture_rule != OPTIONAL_JUMPS:
            for place in range(self.move_count):
                moves[place] = self.findings[place].line.plies[0]
            seek_shot(tree, moves, self.move_count, self.findings[0].score, depth, &self.shot)

    cdef int place_of_shot(self) noexcept nogil:
        """Where the shot's move stands, if it beats the best and is not proven to lose."""
        cdef const Finding* finding
        cdef int place
        if self.shot.line.length and self.shot.score > self.findings[0].score:
            for place in range(self.move_count):
                finding = &self.findings[place]
                if finding.line.plies[0].route == self.shot.line.plies[0].route:
                    return place if finding.score > -DECISIVE else <int>NO_SHOT
        return NO_SHOT

    cdef bint is_solved(self, int depth, int lines) noexcept nogil:
        """Whether a deeper search could change nothing."""
        cdef int line, score
        for line in range(lines):
            score = abs(self.findings[line].score)
            if self.tree.root_in_tables:
                if is_long_win(score):
                    return False
            elif score < PROVEN or depth < WIN - score + 2:
                return False
        return True

    cdef void find_line(self, int line, int depth) noexcept nogil:
        """Brings the best of the moves from place `line` on to that place, with its true score."""
        cdef int score = self.findings[line].score, window = ASPIRATION_WINDOW + abs(score) // 8
        cdef int alpha = -INFINITE_SCORE, beta = INFINITE_SCORE
        if depth >= ASPIRATION_DEPTH and abs(score) < DECISIVE:
            alpha, beta = score - window, score + window
        while True:
            score = self.search_moves(line, depth, alpha, beta)
            if self.tree.stopped or alpha < score < beta:
                return
            window = 2 * window if abs(score) < DECISIVE else 2 * INFINITE_SCORE
            if score <= alpha:
                alpha = max(score - window, -INFINITE_SCORE)
            else:
                beta = min(score + window, <int>INFINITE_SCORE)

    cdef int search_moves(self, int line, int depth, int alpha, int beta) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef const Line* rest = &frame_at(tree, 1).line
        cdef Finding* finding
        cdef int place, score = 0, best = -INFINITE_SCORE
        for place in range(line, self.move_count):
            finding = &self.findings[place]
            descend(tree, 0, finding.line.plies[0])
            if place > line:
                score = -search(tree, 1, depth - 1, -alpha - 1, -alpha)
            if place == line or alpha < score < beta:
                score = -search(tree, 1, depth - 1, -beta, -alpha)
            if tree.stopped:
                break
            best = max(best, score)
            if score <= alpha:
                # The score is only a ceiling, and says nothing unless it is a loss.
                if score <= -DECISIVE and score < finding.score:
                    finding.score, finding.depth, finding.line.length = score, depth, 1
                continue
            finding.score = score
            finding.depth = depth
            if score < beta:
                finding.line.length = 1 + rest.length
                memcpy(&finding.line.plies[1], rest.plies, rest.length * sizeof(Ply))
            self.promote(place, line)
            if score >= beta:
                break
            alpha = score
        return best

    cdef void put_losses_last(self, int line) noexcept nogil:
        """After a stop. That the moves tried so far lose proves nothing about the rest."""
        cdef int first, place, best
        for first in range(line, self.move_count):
            best = first
            for place in range(first + 1, self.move_count):
                if self.findings[best].score < min(self.findings[place].score, 1 - DECISIVE):
                    best = place
            self.promote(best, first)
        if not self.report_count or self.shot.line.length:
            return
        # A move that comes first only now has no score of its own, so the position's stands.
        cdef const Finding* last = &self.reports[self.report_count - 1].best
        cdef Finding* chosen = &self.findings[0]
        if chosen.depth < last.depth and max(abs(chosen.score), abs(last.score)) < DECISIVE:
            chosen.score, chosen.depth = last.score, last.depth

    cdef bint is_proven_draw(self, int line) noexcept nogil:
        """Once the search has ended. A best line also needs every other move to do no better."""
        cdef Ply moves[MAX_MOVES]
        cdef const Finding* finding = &self.findings[line]
        cdef int place
        if self.known_draw or finding.score != 0:
            return self.known_draw
        for place in range(self.move_count):
            moves[place] = self.findings[(line + place) % self.move_count].line.plies[0]
        if self.findings[0].score > 0 and self.findings[0].depth >= finding.depth:
            return proves_draw(self.tree, moves, 1)
        return proves_draw(self.tree, moves, self.move_count)

    cdef void promote(self, int place, int first) noexcept nogil:
        if place == first:
            return
        cdef Finding promoted = self.findings[place]
        while place > first:
            self.findings[place] = self.findings[place - 1]
            place -= 1
        self.findings[first] = promoted
