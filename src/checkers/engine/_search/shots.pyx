"""Finds wins by a run of sacrifices, which the main search prunes as hopeless.

This search asks the evaluation only whether the attacker has arrived. How far it follows a line
depends on how few choices the defender has had, so forced jumps and blocked positions come free.
"""

from libc.math cimport log2

from checkers._bitboard cimport Position, generate, hop_count, jumpers, passed, play, steppers
from checkers._system.portable cimport count_bits
from checkers.engine._search.ordering cimport MoveList, pick_move
from checkers.engine._search.score cimport INFINITE_SCORE, NO_SCORE, POINT
from checkers.engine._search.table cimport AT_MOST, NO_BOUND, Entry, bucket_for, look_up, remember
from checkers.engine._search.tree cimport (
    Frame, descend, evaluation_at, extend_line, frame_at, search, visit,
)

cdef enum:
    SHARE = 16  # One node in so many goes to shots,
    LEAST_NODES = 4096  # once there are enough for a try.
    # Targets come in steps, so that what failed for one is still known at the next depth.
    LEAST_TARGET = -20 * POINT  # A draw would do.
    TARGET_STEP = 30 * POINT
    CLEAR_WIN = 400 * POINT  # Beyond this nothing is left to find.
    FAILED = -INFINITE_SCORE

    # A line may cost up to its reach: this much each time the defender's choices double,
    DOUBLING_COST = 4
    QUIET_COST = 1  # and this for a move of the attacker's that forces no jump.
    REACH_STEP = 3
    MOST_REACH = 200

cdef struct Hunt:
    Tree* tree
    int step  # of the target
    int target
    int depth  # to which the main search confirms an arrival
    uint64_t key  # keeps these table entries apart from the main search's
    uint64_t last_node


cdef inline bint is_spent(const Hunt* hunt) noexcept nogil:
    return hunt.tree.stopped or hunt.tree.nodes >= hunt.last_node


cdef int arrival(const Hunt* hunt, int ply) noexcept nogil:
    """The attacker's score, if the evaluation and ever deeper searches all reach the target."""
    cdef int[3] depths = [2, hunt.depth // 2, hunt.depth]
    cdef int depth, score = evaluation_at(hunt.tree, ply).score
    for depth in depths:
        if score >= hunt.target:
            score = search(hunt.tree, ply, depth, hunt.target - 1, hunt.target)
    return score if score >= hunt.target and not hunt.tree.stopped else <int>FAILED


cdef int attack(const Hunt* hunt, int ply, int reach, Entry* entry) noexcept nogil:
    """Tries the frame's moves, the entry's first, until one succeeds."""
    cdef Frame* frame = frame_at(hunt.tree, ply)
    cdef int tried, index, cost, score, first = entry.move if entry.move < frame.moves.count else 0
    for tried in range(frame.moves.count):
        index = (first + tried) % frame.moves.count
        descend(hunt.tree, ply, frame.moves.plies[index])
        cost = 0 if frame.can_jump or (frame + 1).can_jump else QUIET_COST
        if frame.can_jump or cost <= reach:
            score = follow(hunt, ply + 1, reach - cost)
            if score != FAILED:
                entry.move = index
                extend_line(frame, frame.moves.plies[index])
                return score
    return FAILED


cdef int safety(const Position* position, Ply move) noexcept nogil:
    """A guess at how well a defence holds: it takes much, gives nothing and leaves room to move."""
    cdef Position after = play(position, move), again = passed(&after)
    return 30 * hop_count(move) - 40 * (jumpers(&after) != 0) + count_bits(steppers(&again))


cdef int defend(const Hunt* hunt, int ply, int reach, Entry* entry) noexcept nogil:
    """The attacker's score against the best of the frame's moves."""
    cdef Frame* frame = frame_at(hunt.tree, ply)
    cdef MoveList* moves = &frame.moves
    cdef int tried, index, score, worst = INFINITE_SCORE
    reach -= <int>(DOUBLING_COST * log2(moves.count) + 0.5)
    for index in range(moves.count):
        score = safety(&hunt.tree.root[ply].position, moves.plies[index])
        moves.ranks[index] = (score + 1000 * (index == entry.move)) * 256 + index
    for tried in range(moves.count):
        index = pick_move(moves, tried)
        descend(hunt.tree, ply, moves.plies[index])
        score = follow(hunt, ply + 1, reach)
        if score == FAILED:
            entry.move = index
            return FAILED
        if score < worst:
            worst = score
            extend_line(frame, moves.plies[index])
    return worst


cdef int follow(const Hunt* hunt, int ply, int reach) noexcept nogil:
    """A score at least the target that the attacker, who moves at even plies, is sure of."""
    if is_spent(hunt):
        return FAILED
    cdef Tree* tree = hunt.tree
    cdef Frame* frame = frame_at(tree, ply)
    cdef bint attacks = ply % 2 == 0
    cdef int score = visit(tree, ply)
    if score != NO_SCORE:
        score = score if attacks else -score
        return score if score >= hunt.target and not tree.stopped else <int>FAILED
    if not frame.can_jump:
        score = arrival(hunt, ply) if attacks else <int>FAILED
        if score != FAILED or reach < 0:
            return score

    # An entry holds a failure's reach as its score, and its target's step as its depth.
    frame.moves.count = generate(&tree.root[ply].position, tree.capture_rule, frame.moves.plies)
    cdef bint is_choice = frame.moves.count > 1
    cdef Entry entry = Entry(0, 0, 0, NO_BOUND)
    cdef uint64_t key = frame.key ^ hunt.key
    if is_choice:
        entry = look_up(bucket_for(&tree.table, key), key)
    if entry.bound == AT_MOST and entry.score >= reach and entry.depth <= hunt.step:
        return FAILED
    score = attack(hunt, ply, reach, &entry) if attacks else defend(hunt, ply, reach, &entry)
    if is_choice and not is_spent(hunt):
        entry = Entry(reach, entry.move, hunt.step, AT_MOST if score == FAILED else NO_BOUND)
        remember(&tree.table, key, entry)
    return score


cdef void seek_shot(
    Tree* tree, const Ply* moves, int count, int score, int depth, Shot* shot
) noexcept nogil:
    cdef uint64_t before = tree.nodes
    if before // SHARE < shot.nodes + LEAST_NODES:
        return
    cdef Hunt hunt = Hunt(tree, 0, 0, max(8, depth // 2), 0, before + before // SHARE - shot.nodes)
    hunt.key = ~tree.rules_key + tree.root.position.turn
    cdef Frame* root = frame_at(tree, 0)
    cdef Entry entry = Entry(0, 0, 0, NO_BOUND)
    cdef int index, found, reach = 0
    cdef bint is_confirmed = False
    root.can_jump = jumpers(&tree.root.position) != 0
    root.moves.count = count
    for index in range(count):
        root.moves.plies[index] = moves[index]
    while score < CLEAR_WIN and reach <= MOST_REACH and not is_spent(&hunt):
        hunt.step = max(0, (score - LEAST_TARGET + 3 * TARGET_STEP) // TARGET_STEP)
        hunt.target = LEAST_TARGET + hunt.step * TARGET_STEP
        found = attack(&hunt, 0, reach, &entry)
        if found != FAILED:
            shot.line, shot.score, shot.reach = root.line, found, reach
            score, is_confirmed = found, True
        elif not is_spent(&hunt):
            if reach >= shot.reach and not is_confirmed:
                shot.line.length = 0  # A deeper look has refuted it.
            reach += REACH_STEP
    shot.nodes += tree.nodes - before
