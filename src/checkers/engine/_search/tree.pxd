# One thread's search of the tree below the root. deepening.pyx drives it.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from checkers._bitboard cimport Ply, jumpers, position_hash
from checkers._core.history cimport DrawLimits, Moment, advance
from checkers._system.portable cimport prefetch
from checkers.engine.network.evaluation cimport Evaluation, Evaluator, cache_slot, evaluate_cached
from checkers.engine._search.aim cimport Aim
from checkers.engine._search.ordering cimport MoveList, StepHistory, kind_of
from checkers.engine._search.score cimport MAX_PLY
from checkers.engine._search.table cimport BUCKET_SIZE, Table

cdef enum:
    RECENT_BUCKETS = 1 << 13

cdef struct Budget:  # Shared by the threads of one search.
    uint64_t stop  # atomic
    uint64_t nodes_granted  # atomic; threads draw on `max_nodes` a batch at a time
    uint64_t max_nodes
    double deadline
    # Only a search on the caller's thread is watched: it calls `watch(watcher)` now and then.
    double next_watch
    void* watcher
    void (*watch)(void* watcher) noexcept nogil

cdef struct Line:
    int length
    Ply plies[MAX_PLY]

cdef struct Frame:  # What belongs to one ply of the path being searched.
    uint64_t key
    bint can_jump
    int arrived_by  # the kind of the move that led here
    int most_occurrences  # of any position from here back to the last irreversible move
    MoveList moves
    Line line

cdef struct Tree:
    uint64_t recent[RECENT_BUCKETS][BUCKET_SIZE]  # see recall.pxd
    Evaluator evaluator
    StepHistory history[2]
    Frame frames[MAX_PLY + 2]  # The root's is the second: the first stands for the move before.
    # The game's moments lie before this one, and those of the path being searched after it.
    Moment* root
    Table table
    Budget* budget
    DrawLimits limits
    int capture_rule
    uint64_t rules_key  # keeps apart the table entries of games under different rules
    bint selective  # False turns off all that could make the result differ from minimax
    int judged_pieces  # the most at the root for a search to ask the judges
    bint asks_judges
    void* prober
    Aim aim
    uint64_t nodes
    uint64_t nodes_allowed
    bint stopped  # Once set, the scores that come back mean nothing.


cdef void start_tree(Tree* tree) noexcept nogil
# Counts the node, and returns its score if it needs no search, or else NO_SCORE.
cdef int visit(Tree* tree, int ply) noexcept nogil
cdef int search(Tree* tree, int ply, int depth, int alpha, int beta) noexcept nogil


cdef inline Budget budget_of(uint64_t max_nodes, double deadline) noexcept nogil:
    return Budget(0, 0, max_nodes, deadline, INFINITY, NULL, NULL)


cdef inline Frame* frame_at(Tree* tree, int ply) noexcept nogil:
    return &tree.frames[ply + 1]


cdef inline Evaluation evaluation_at(Tree* tree, int ply) noexcept nogil:
    return evaluate_cached(
        &tree.evaluator, &tree.root[ply].position, frame_at(tree, ply).key, tree.asks_judges
    )


cdef inline void extend_line(Frame* frame, Ply move) noexcept nogil:
    """Makes the frame's line `move` followed by the next frame's."""
    cdef const Line* rest = &(frame + 1).line
    frame.line.plies[0] = move
    memcpy(&frame.line.plies[1], rest.plies, rest.length * sizeof(Ply))
    frame.line.length = rest.length + 1


cdef inline void descend(Tree* tree, int ply, Ply move) noexcept nogil:
    """Puts the position after `move` at the next ply."""
    cdef Frame* child = frame_at(tree, ply + 1)
    cdef Moment after = advance(tree.root + ply, move, &tree.limits)
    child.key = position_hash(&after.position)
    prefetch(cache_slot(&tree.evaluator, child.key))
    child.can_jump = jumpers(&after.position) != 0
    child.arrived_by = kind_of(move)
    tree.root[ply + 1] = after
