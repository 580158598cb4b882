# The root of the search: iterative deepening, for one thread.

cimport cython
from libc.stdint cimport uint64_t

from checkers._bitboard cimport MAX_MOVES
from checkers._core.history cimport DrawLimits, Moment
from checkers._system.memory cimport Block
from checkers.engine.network.evaluation cimport Network
from checkers.engine._search.score cimport MAX_DEPTH
from checkers.engine._search.shots cimport Shot
from checkers.engine._search.tree cimport Budget, Line, Tree
from checkers.engine._search.table cimport TableOwner
from checkers.tablebase._probe cimport Prober

cdef struct Finding:  # What is known of one root move, the first of `line`.
    int score  # A win or loss here is always true of this move, whatever became of the search.
    int depth
    Line line

cdef struct Report:  # The best finding when a depth was finished.
    Finding best
    uint64_t nodes
    double finished

cdef struct Goal:  # When to stop deepening, within the hard limits of a Budget.
    int depth
    int lines  # how many of the best moves need a true score
    uint64_t soft_nodes  # No new depth is begun after this many nodes,
    double soft_deadline  # or after this time.


@cython.final
cdef class Searcher:
    cdef Block tree_memory
    cdef Tree* tree
    cdef Network network
    cdef TableOwner table
    cdef Prober prober
    cdef int number  # 0 for the main thread
    cdef Moment* moments
    cdef Py_ssize_t capacity
    cdef bint known_draw  # The tables call the root drawn, and every move left in `findings`.
    cdef int move_count
    cdef Finding findings[MAX_MOVES]  # best first
    cdef Shot shot
    cdef uint64_t report_count  # atomic: other threads read the reports during the search
    cdef Report reports[MAX_DEPTH]

    # Copies the game so far, whose last moment is `now` and which must not be over.
    cdef int set_root(
        self, const Moment* now, const DrawLimits* limits, int capture_rule
    ) except -1 nogil
    cdef void deepen(self, Budget* budget, const Goal* goal) noexcept nogil
    cdef void drop_move(self, int place) noexcept nogil
    cdef void search_depths(self, const Goal* goal) noexcept nogil
    cdef void look_for_shot(self, int depth) noexcept nogil
    cdef int place_of_shot(self) noexcept nogil
    cdef void use_tables(self, int lines) noexcept nogil
    cdef void keep_to_draws(self) noexcept nogil
    cdef int plain_score(self, int score) noexcept nogil
    cdef void find_line(self, int line, int depth) noexcept nogil
    cdef int search_moves(self, int line, int depth, int alpha, int beta) noexcept nogil
    cdef void put_losses_last(self, int line) noexcept nogil
    cdef bint is_proven_draw(self, int line) noexcept nogil
    cdef void promote(self, int place, int first) noexcept nogil
    cdef bint is_solved(self, int depth, int lines) noexcept nogil
