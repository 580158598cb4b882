"""Iterative deepening with aspiration windows, over the best one or several root moves."""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from checkers._bitboard cimport MANDATORY, OPTIONAL_JUMPS, Ply, Position, generate, play
from checkers._system.portable cimport monotonic_seconds, store_release
from checkers.engine.network.evaluation cimport evaluate
from checkers.engine._search.aim cimport (
    BEST_DRAW, BEST_SCORE, QUICKEST_END, aim_by_tables, aim_key, aim_without_tables, plain_score,
)
from checkers.engine._search.claims cimport check_claims, start_claims
from checkers.engine._search.findings cimport promote
from checkers.engine._search.proof cimport LEMMAS, Lemma
from checkers.engine._search.score cimport (
    DECISIVE, INFINITE_SCORE, LONG_WIN, MAX_PLY, POINT, PROVEN, WIN, is_long_win,
)
from checkers.engine._search.shots cimport seek_shot
from checkers.engine._search.tree cimport Line, descend, frame_at, search, start_tree

cdef enum:
    JUDGED_PIECES = 10  # With more, the judges cost as much as they gain.
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 6 * POINT
    # A position is sinking if its score has fallen so far within so many depths, and is no lead.
    SINKING_FALL = 8 * POINT
    SINKING_DEPTHS = 6
    SAFE_LEAD = 20 * POINT


@cython.final
cdef class Searcher:
    def __cinit__(
        self, Network network not None, TableOwner table not None, Prober prober, int number
    ):
        self.tree_memory = Block(sizeof(Tree))
        self.tree = <Tree*>self.tree_memory.start
        self.lemma_memory = Block(LEMMAS * sizeof(Lemma))
        self.claims.proof.lemmas = <Lemma*>self.lemma_memory.start
        self.network, self.table, self.prober, self.number = network, table, prober, number
        self.tree.prober = NULL if prober is None else <void*>prober
        self.clear()

    def __dealloc__(self):
        free(self.moments)

    def clear(self):
        """Forgets what earlier searches taught this thread."""
        self.network.prepare(&self.tree.evaluator)
        memset(self.tree.recent, 0, sizeof(self.tree.recent))
        memset(self.tree.history, 0, sizeof(self.tree.history))
        self.tree.selective = True
        self.tree.judged_pieces = JUDGED_PIECES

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
        self.started = monotonic_seconds()

        cdef Ply plies[MAX_MOVES]
        cdef int standing = evaluate(&self.tree.evaluator, &now.position).score
        self.move_count = generate(&now.position, capture_rule, plies)
        for index in range(self.move_count):
            self.findings[index].number = index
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

    cdef void deepen(self, Budget* budget, const Goal* goal) noexcept nogil:
        self.tree.budget = budget
        start_tree(self.tree)
        self.shot.line.length = self.shot.nodes = self.shot.reach = 0
        self.take_aim(goal.lines)
        if goal.makes_claims:
            start_claims(&self.claims, self.tree)
        self.search_depths(goal)
        self.conclude(goal, True)

    cdef void take_aim(self, int lines) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef const Position* root = &tree.root.position
        if self.prober is None or tree.capture_rule != MANDATORY:
            tree.aim = aim_without_tables(BEST_SCORE)
        elif lines == 1 and self.prober.outcome(root) == 0 and self.keep_to_draws():
            tree.aim = aim_without_tables(BEST_DRAW)
        else:
            tree.aim = aim_by_tables(self.prober, root)
        tree.rules_key += aim_key(&tree.aim, root.turn)

    cdef bint keep_to_draws(self) noexcept nogil:
        """Drops the moves that the tables do not call drawn, unless that is all of them."""
        cdef Position child
        cdef int index, kept = 0
        for index in range(self.move_count):
            child = play(&self.tree.root.position, self.findings[index].line.plies[0])
            if self.prober.outcome(&child) == 0:
                self.findings[kept] = self.findings[index]
                kept += 1
        self.move_count = kept or self.move_count
        return kept

    cdef void search_depths(self, const Goal* goal) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef double now, patience
        cdef int depth, line, lines = min(goal.lines, self.move_count)
        for depth in range(1, goal.depth + 1):
            for line in range(lines):
                # Every other helper runs a ply ahead, so that the threads do different work.
                self.find_line(line, min(depth + self.number % 2, goal.depth))
                if tree.stopped:
                    self.put_losses_last(line)
                    return
            self.look_for_shot(depth)
            self.conclude(goal, False)
            now = monotonic_seconds()
            self.reports[depth - 1] = Report(self.conclusions[0], tree.nodes, now)
            store_release(&self.report_count, depth)
            patience = goal.patience if self.is_sinking(depth) else 1
            if tree.nodes >= patience * goal.soft_nodes:
                return
            if now - self.started >= patience * goal.soft_seconds:
                return
            if tree.stopped or self.is_solved(depth, lines):
                return

    cdef void look_for_shot(self, int depth) noexcept nogil:
        cdef Tree* tree = self.tree
        cdef Ply moves[MAX_MOVES]
        cdef int place
        if self.number or tree.aim.mode != BEST_SCORE:
            return
        if tree.selective and tree.capture_rule != OPTIONAL_JUMPS:
            for place in range(self.move_count):
                moves[place] = self.findings[place].line.plies[0]
            seek_shot(tree, moves, self.move_count, self.findings[0].score, depth, &self.shot)

    cdef void conclude(self, const Goal* goal, bint is_last) noexcept nogil:
        """Says what the findings come to. The search goes on from them, and not from this."""
        cdef Tree* tree = self.tree
        cdef Finding* each
        cdef Position end
        cdef int place, ply, lines = min(goal.lines, self.move_count)
        for place in range(self.move_count):
            each = &self.conclusions[place]
            each[0] = self.findings[place]
            if tree.aim.mode == BEST_DRAW:
                each.score, each.drawn = 0, True
            elif each.depth:
                each.score = plain_score(&tree.aim, each.score)
        self.adopt_shot()
        if self.number or not goal.makes_claims or tree.aim.mode == BEST_DRAW:
            return
        check_claims(&self.claims, self.conclusions, self.move_count, lines, is_last)
        for place in range(lines):
            each, end = &self.conclusions[place], tree.root.position
            for ply in range(each.line.length):
                end = play(&end, each.line.plies[ply])
            each.doubt = evaluate(&tree.evaluator, &end).doubt

    cdef void adopt_shot(self) noexcept nogil:
        """If it beats the best, and its move is not known to lose."""
        cdef Finding* each
        cdef int place
        if not self.shot.line.length or self.shot.score <= self.conclusions[0].score:
            return
        for place in range(self.move_count):
            each = &self.conclusions[place]
            if each.line.plies[0].route == self.shot.line.plies[0].route and each.score > -DECISIVE:
                each.score, each.line = self.shot.score, self.shot.line
                each.depth = self.conclusions[0].depth
                promote(self.conclusions, place, 0)
                return

    cdef bint is_sinking(self, int depth) noexcept nogil:
        cdef int earlier, score = self.conclusions[0].score
        if -DECISIVE < score < SAFE_LEAD and depth > SINKING_DEPTHS:
            for earlier in range(depth - 1 - SINKING_DEPTHS, depth - 1):
                if self.reports[earlier].best.score >= score + SINKING_FALL:
                    return True
        return False

    cdef bint is_solved(self, int depth, int lines) noexcept nogil:
        """Whether a deeper search could change nothing."""
        cdef int line, score
        cdef const Finding* conclusion
        for line in range(lines):
            score, conclusion = abs(self.findings[line].score), &self.conclusions[line]
            if self.tree.aim.mode != QUICKEST_END:
                if score < PROVEN or depth < WIN - score + 2:
                    return False
            elif is_long_win(score) and not conclusion.drawn:
                if WIN - abs(conclusion.score) != LONG_WIN - score:  # the tables' own distance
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
            promote(self.findings, place, line)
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
            promote(self.findings, best, first)
        if not self.report_count or self.shot.line.length:
            return
        # A move that comes first only now has no score of its own, so the position's stands.
        cdef const Finding* last = &self.reports[self.report_count - 1].best
        cdef Finding* chosen = &self.findings[0]
        if chosen.depth < last.depth and max(abs(chosen.score), abs(last.score)) < DECISIVE:
            chosen.score, chosen.depth = last.score, last.depth
