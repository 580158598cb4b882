"""Negamax with alpha-beta (principal variation search) and quiescence."""

from libc.math cimport log
from libc.stdint cimport uint64_t

from checkers._bitboard cimport OPTIONAL_JUMPS, Position, generate, generate_jumps, generate_steps
from checkers._core.history cimport occurrences
from checkers._system.portable cimport (
    count_bits, fetch_and_add, load_relaxed, monotonic_seconds, prefetch,
)
from checkers.engine._search.aim cimport QUICKEST_END
from checkers.engine._search.margins cimport (
    USUAL_DOUBT, discounted_score, futile_score, node_reduction, step_reduction,
)
from checkers.engine._search.ordering cimport (
    Context, learn_from_cutoff, pick_move, priority, rank_jumps, rank_moves, surroundings_of,
)
from checkers.engine._search.recall cimport first_bucket, recall, record
from checkers.engine._search.score cimport (
    DECISIVE, INFINITE_SCORE, MAX_DEPTH, NO_SCORE, POINT, PROVEN, WIN, is_long_win,
)
from checkers.engine._search.table cimport AT_LEAST, AT_MOST, EXACT, NO_BOUND, NO_MOVE, Entry
from checkers.engine._search.verdict cimport draw_may_intervene, outlasts_draw_count, verdict

cdef enum:
    NODE_BATCH = 256  # nodes between looks at the clock and the stop flag

    UNEXPLORED_DEPTH = 4
    PROBCUT_DEPTH = 6
    PROBCUT_REDUCTION = 4
    PROBCUT_LEAD = 21 * POINT  # With less, the shallow search seldom succeeds.
    PROBCUT_MARGIN = 12 * POINT  # and half the doubt
    SINGULAR_DEPTH = 8
    SINGULAR_MARGIN = 8 * POINT
    SINGULAR_PLIES = 60  # Beyond this nothing is extended, so that lines end.
    REDUCED_MOVES = 32
    MERIT_A_SIXTEENTH = 660

cdef unsigned char REDUCTIONS[MAX_DEPTH + 1][REDUCED_MOVES]  # in 16ths of a ply
cdef uint64_t SURROUNDINGS[32]


cdef void fill_tables() noexcept nogil:
    cdef int depth, tried, square
    for depth in range(1, MAX_DEPTH + 1):
        for tried in range(1, REDUCED_MOVES):
            REDUCTIONS[depth][tried] = <int>(16 + 12.4 * log(depth) * log(tried + 1))
    for square in range(32):
        SURROUNDINGS[square] = surroundings_of(square) * 0x100000001ULL


fill_tables()


cdef void start_tree(Tree* tree) noexcept nogil:
    """Readies the tree for a search from `tree.root`."""
    cdef Frame* frame = frame_at(tree, 0)
    cdef int back
    tree.nodes = 0
    tree.nodes_allowed = 0
    tree.stopped = False
    tree.asks_judges = (
        tree.selective and tree.capture_rule != OPTIONAL_JUMPS
        and count_bits(tree.root.position.own | tree.root.position.enemy) <= tree.judged_pieces
    )
    tree.rules_key = 0x9E3779B97F4A7C15ULL * (
        <uint64_t>tree.limits.no_progress_plies << 24
        | tree.limits.repetitions << 3 | tree.limits.man_move_resets << 2 | tree.capture_rule
    )
    tree.rules_key += 0xD1B54A32D192ED03ULL * tree.asks_judges  # Their scores are of another kind.
    frame.most_occurrences = 0
    for back in range(tree.root.reversible + 1):
        frame.most_occurrences = max(frame.most_occurrences, occurrences(tree.root - back))


cdef bint draw_more_nodes(Tree* tree) noexcept nogil:
    cdef Budget* budget = tree.budget
    cdef uint64_t granted
    cdef double now = monotonic_seconds()
    if now >= budget.next_watch and not tree.stopped:
        budget.watch(budget.watcher)
    # The first batch ignores the clock, so that even a search with no time looks a move ahead.
    if tree.stopped or tree.nodes and (load_relaxed(&budget.stop) or now >= budget.deadline):
        return False
    granted = fetch_and_add(&budget.nodes_granted, NODE_BATCH)
    if granted >= budget.max_nodes:
        return False
    tree.nodes_allowed += min(<uint64_t>NODE_BATCH, budget.max_nodes - granted)
    return True


cdef inline int enter(Tree* tree, int ply) noexcept nogil:
    """Counts the node, and returns its score if it needs no search."""
    frame_at(tree, ply).line.length = 0
    if tree.nodes == tree.nodes_allowed and not draw_more_nodes(tree):
        tree.stopped = True
        return 0
    tree.nodes += 1
    cdef int score = verdict(tree, ply)
    if score == NO_SCORE and ply == MAX_PLY - 1:
        return evaluation_at(tree, ply).score
    return score


cdef int visit(Tree* tree, int ply) noexcept nogil:
    return enter(tree, ply)


cdef inline Context context_at(Tree* tree, int ply) noexcept nogil:
    cdef const Position* position = &tree.root[ply].position
    cdef StepHistory* history = &tree.history[position.turn]
    return Context(
        &history.anywhere[0],
        &history.as_reply[frame_at(tree, ply).arrived_by][0],
        &history.as_follow_up[frame_at(tree, ply - 1).arrived_by][0],
        &history.in_pattern[0],
        <uint64_t>position.own << 32 | position.enemy,
        &SURROUNDINGS[0],
    )


cdef int quiesce(Tree* tree, int ply, int alpha, int beta) noexcept nogil:
    """Plays out jumps, so that only positions with none pending are evaluated."""
    cdef int best = enter(tree, ply)
    if best != NO_SCORE:
        return best
    cdef Frame* frame = frame_at(tree, ply)
    cdef const Position* position = &tree.root[ply].position
    if not frame.can_jump:
        return evaluation_at(tree, ply).score

    best = -INFINITE_SCORE
    if tree.capture_rule == OPTIONAL_JUMPS:
        best = evaluation_at(tree, ply).score
    cdef MoveList* moves = &frame.moves
    cdef int tried, score
    cdef Ply move
    moves.count = generate_jumps(position, tree.capture_rule, moves.plies)
    if moves.count > 1:
        rank_jumps(moves, position)
    for tried in range(moves.count):
        if best >= beta:
            break
        move = moves.plies[pick_move(moves, tried) if moves.count > 1 else 0]
        descend(tree, ply, move)
        score = -quiesce(tree, ply + 1, -beta, -max(alpha, best))
        if score > best:
            best = score
            if alpha < score < beta:
                extend_line(frame, move)
    return best


cdef inline bint needs_a_closer_look(const Tree* tree, int ply, int score) noexcept nogil:
    """When the ending is on the board, only a search can steer a table win round the draw rules."""
    return tree.aim.mode == QUICKEST_END and is_long_win(score) and ply < MAX_PLY - 1


cdef inline int shifted_win(int score, int plies) noexcept nogil:
    """The table counts a win's plies from its own position, the search from the root."""
    if score >= DECISIVE:
        return score + plies
    return score - plies if score <= -DECISIVE else score


cdef inline int known_score(
    Tree* tree, int ply, const Entry* entry, int depth, int beta
) noexcept nogil:
    """A table entry's answer to a null-window search, or else NO_SCORE."""
    cdef int score = entry.score
    if entry.depth < depth - 1 or not entry.bound & (AT_LEAST if score >= beta else AT_MOST):
        return NO_SCORE
    # The entry may come from a path that was further from a draw.
    if (
        draw_may_intervene(tree, ply, WIN - abs(score) - ply) if abs(score) >= PROVEN
        else outlasts_draw_count(tree, tree.root + ply, depth)
    ):
        return NO_SCORE
    if entry.depth >= depth:
        return score
    if max(abs(score), abs(beta)) >= DECISIVE:
        return NO_SCORE
    return discounted_score(score, depth, beta)


cdef inline int reduction(
    Tree* tree, int ply, int depth, int tried, int alpha, int sixteenths
) noexcept nogil:
    """How much less deep to search the late step that leads to the next ply.

    `sixteenths` is the part of that which comes from the node and from the step's history.
    """
    if depth <= 2:
        return 0
    sixteenths += REDUCTIONS[depth][min(tried, REDUCED_MOVES - 1)]
    if not frame_at(tree, ply + 1).can_jump:  # An offer has only its history to speak for it.
        sixteenths += step_reduction(evaluation_at(tree, ply + 1), alpha)
    return max(0, min(sixteenths // 16, depth - 2))


cdef inline bint is_singular(Tree* tree, int ply, int depth, const Entry* entry) noexcept nogil:
    """Whether a shallow search finds every other move clearly worse than the table's."""
    cdef const MoveList* moves = &frame_at(tree, ply).moves
    if depth < SINGULAR_DEPTH or ply >= SINGULAR_PLIES or not tree.selective:
        return False
    if moves.count == 1 or entry.move >= moves.count:
        return False
    if not entry.bound & AT_LEAST or entry.depth < depth - 3 or abs(entry.score) >= DECISIVE:
        return False
    cdef int index, bar = entry.score - SINGULAR_MARGIN
    for index in range(moves.count):
        if index != entry.move:
            descend(tree, ply, moves.plies[index])
            if -search(tree, ply + 1, (depth - 6) // 2, -bar, 1 - bar) >= bar:
                return False
    return True


cdef int search(Tree* tree, int ply, int depth, int alpha, int beta) noexcept nogil:
    if depth <= 0:
        return quiesce(tree, ply, alpha, beta)
    cdef Frame* frame = frame_at(tree, ply)
    cdef uint64_t key = frame.key ^ tree.rules_key
    if not frame.can_jump:  # Most jumps are forced, and never reach the table.
        prefetch(first_bucket(tree, key, depth))
    cdef int score = enter(tree, ply)
    if score != NO_SCORE and not needs_a_closer_look(tree, ply, score):
        return score

    # Step 1. No line from here can beat a win that is already shorter.
    if alpha >= WIN - ply - 1:
        return WIN - ply - 1
    if beta <= ply + 2 - WIN:
        return ply + 2 - WIN

    # Step 2. A forced jump is no decision: it costs no depth and needs no table entry.
    cdef const Position* position = &tree.root[ply].position
    cdef MoveList* moves = &frame.moves
    cdef bint can_jump = frame.can_jump
    if can_jump:
        moves.count = generate(position, tree.capture_rule, moves.plies)
        if moves.count == 1 and tree.selective:
            descend(tree, ply, moves.plies[0])
            score = -search(tree, ply + 1, depth, -beta, -alpha)
            if alpha < score < beta:
                extend_line(frame, moves.plies[0])
            return score

    # Step 3. Near the leaves, trust an evaluation that is outside the window beyond doubt.
    cdef bint on_main_line = beta - alpha > 1
    cdef bint may_prune = tree.selective and not on_main_line and abs(beta) < DECISIVE
    # Where nothing may be pruned, this stand-in makes no difference to the steps below.
    cdef Evaluation standing = Evaluation(alpha, USUAL_DOUBT)
    if may_prune and not can_jump:
        standing = evaluation_at(tree, ply)
        score = futile_score(standing, depth, beta)
        if score != NO_SCORE:
            return score

    # Step 4. An earlier result may answer.
    cdef Entry entry = recall(tree, key, depth)
    entry.score = shifted_win(entry.score, -ply)
    if tree.selective and not on_main_line:
        score = known_score(tree, ply, &entry, depth, beta)
        if score != NO_SCORE:
            return score

    # Step 5. ProbCut: a shallow search that beats beta by a margin stands for the deep one.
    cdef int raised = beta + PROBCUT_MARGIN + standing.doubt // 2
    if depth >= PROBCUT_DEPTH and standing.score >= beta + PROBCUT_LEAD:
        score = search(tree, ply, depth - PROBCUT_REDUCTION, raised - 1, raised)
        if score >= raised:
            return score

    # Step 6. A likely cut-off that is new gets a ply less, and a move with no rival a ply more.
    if depth >= UNEXPLORED_DEPTH and entry.move == NO_MOVE and standing.score >= beta:
        depth -= 1
    if not can_jump:
        moves.count = generate_steps(position, moves.plies)
    cdef int first_depth = depth - 1 + is_singular(tree, ply, depth, &entry)

    # Step 7. Search the moves: the first in full, the rest only to show that they are no better.
    cdef Context context = context_at(tree, ply)
    rank_moves(moves, position, &context, moves.count if entry.move == NO_MOVE else entry.move)
    # With a win inside the horizon only a full search can show that none is shorter.
    cdef bint may_reduce = tree.selective and abs(alpha) < WIN - ply - depth
    cdef int shared_reduction = node_reduction(
        standing, alpha, moves.count, entry.move != NO_MOVE, on_main_line
    )
    cdef int tried, index, sixteenths, reduced, best = -INFINITE_SCORE, bound = AT_MOST
    cdef Ply move
    for tried in range(moves.count):
        index = pick_move(moves, tried)
        move = moves.plies[index]
        descend(tree, ply, move)
        if tried:
            reduced = 0
            if may_reduce and not move.captures:
                sixteenths = shared_reduction - priority(moves, tried) // MERIT_A_SIXTEENTH
                reduced = reduction(tree, ply, depth, tried, alpha, sixteenths)
            score = -search(tree, ply + 1, depth - 1 - reduced, -alpha - 1, -alpha)
            if reduced and score > alpha:
                score = -search(tree, ply + 1, depth - 1, -alpha - 1, -alpha)
        if not tried or alpha < score < beta:
            score = -search(tree, ply + 1, depth - 1 if tried else first_depth, -beta, -alpha)
        if tree.stopped:
            return 0
        best = max(best, score)
        if score <= alpha:
            continue
        entry.move = index
        if score >= beta:
            bound = AT_LEAST
            learn_from_cutoff(moves, &context, tried, depth)
            break
        alpha = score
        bound = EXACT
        extend_line(frame, move)

    # Step 8. Remember the result; only the move, if the no-progress count may have shaped it.
    if outlasts_draw_count(tree, tree.root + ply, depth + 1):
        bound = NO_BOUND
    record(tree, key, Entry(shifted_win(best, ply), entry.move, depth, bound))
    return best
