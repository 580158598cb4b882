"""Whether one side can force a win under the game's own draw rules. No evaluation is asked.

A winner never needs to repeat himself. So of the game's history only its *traps* matter: the
positions that would draw if they came once more. What is left is a game on positions and the
plies left on the count, in which more plies never harm the attacker.
"""

from checkers._bitboard cimport MANDATORY, Position, generate, play, same_position, steppers
from checkers._core.history cimport Moment, draws_by_repetition, occurrences, out_of_progress
from checkers._system.portable cimport load_relaxed, monotonic_seconds
from checkers.engine._search.ordering cimport MoveList, pick_move
from checkers.engine._search.recall cimport recall
from checkers.engine._search.score cimport DECISIVE, MAX_DEPTH, MAX_PLY, UNMEASURED
from checkers.engine._search.table cimport AT_LEAST, Entry
from checkers.engine._search.tree cimport Frame, descend, frame_at
from checkers.engine._search.verdict cimport closes_a_cycle
from checkers.tablebase._probe cimport DRAWN, NOT_COVERED, Prober

cdef enum:
    HELD_BY_CYCLE = -3  # NO_WIN, but only on this path
    NO_TRAP = ENDLESS

cdef double GRACE_SECONDS = 0.0005  # past a stop or a deadline


cdef inline bint has_tables(const Tree* tree) noexcept nogil:
    return tree.prober != NULL and tree.capture_rule == MANDATORY


cdef void start_proof(Proof* proof, Tree* tree) noexcept nogil:
    cdef int back, plies
    cdef const Moment* past
    proof.tree = tree
    proof.salt += 0x9E3779B97F4A7C15ULL
    proof.nodes = proof.attempt = 0
    proof.nearest_trap = NO_TRAP
    for back in range(tree.root.reversible + 1):
        past = tree.root - back
        if draws_by_repetition(occurrences(past) + 1, &tree.limits):
            plies = (<Prober>tree.prober).distance(&past.position) if has_tables(tree) else 0
            if plies != DRAWN:
                proof.nearest_trap = min(proof.nearest_trap, max(plies, 0))


cdef void start_attempt(Proof* proof, uint64_t nodes) noexcept nogil:
    proof.attempt += 1
    proof.last_node = proof.nodes + nodes
    proof.deadline = max(proof.tree.budget.deadline, monotonic_seconds() + GRACE_SECONDS)


cdef inline void watch_clock(Proof* proof) noexcept nogil:
    cdef double now = monotonic_seconds()
    if load_relaxed(&proof.tree.budget.stop):
        proof.deadline = min(proof.deadline, now + GRACE_SECONDS)
    if now >= proof.deadline:
        proof.last_node = 0


cdef inline int nearest_trap(const Proof* proof, int ply) noexcept nogil:
    """A jump or a man's move leaves every trap behind."""
    return proof.nearest_trap if proof.tree.root[ply].reversible >= ply else <int>NO_TRAP


cdef bint is_trap(const Proof* proof, int ply) noexcept nogil:
    cdef const Tree* tree = proof.tree
    cdef int back, count = 1
    if nearest_trap(proof, ply) == NO_TRAP:
        return False
    for back in range(ply % 2, tree.root.reversible + 1, 2):
        count += same_position(&tree.root[ply].position, &(tree.root - back).position)
    return draws_by_repetition(count, &tree.limits)


cdef int by_tables(const Proof* proof, const Position* position) noexcept nogil:
    """The answer if there were no draw rules."""
    if not has_tables(proof.tree):
        return UNKNOWN
    cdef bint attacks = position.turn == proof.attacker
    cdef int found = (<Prober>proof.tree.prober).distance(position)
    if found != NOT_COVERED:
        return found if found >= 0 and found % 2 == attacks else <int>NO_WIN
    found = (<Prober>proof.tree.prober).outcome(position)
    if found == NOT_COVERED:
        return UNKNOWN
    return <int>UNMEASURED if found == (1 if attacks else -1) else <int>NO_WIN


cdef inline bint outruns_draw_rules(const Proof* proof, int ply, int plies) noexcept nogil:
    """Whether the tables' win is sure to. Its distance only falls, so it meets no further trap."""
    cdef int left = plies_left(proof.tree, ply), trap = nearest_trap(proof, ply)
    if plies == UNMEASURED:
        return left == ENDLESS and trap == NO_TRAP
    return plies <= min(left, trap)


cdef void rank_by_distance(Proof* proof, int ply) noexcept nogil:
    """The attacker tries his quickest win first, and the defender his slowest loss."""
    cdef const Position* position = &proof.tree.root[ply].position
    cdef MoveList* moves = &frame_at(proof.tree, ply).moves
    cdef int index, plies, sign = -1 if position.turn == proof.attacker else 1
    cdef Position child
    for index in range(moves.count):
        child = play(position, moves.plies[index])
        plies = by_tables(proof, &child)
        moves.ranks[index] = sign * (plies if plies >= 0 else <int>UNMEASURED) * 256 + index
    proof.nodes += moves.count


cdef int try_moves(Proof* proof, int ply, int depth, bint is_measured) noexcept nogil:
    cdef Tree* tree = proof.tree
    cdef Frame* frame = frame_at(tree, ply)
    cdef MoveList* moves = &frame.moves
    cdef bint attacks = tree.root[ply].position.turn == proof.attacker, follows_search = False
    cdef int tried, found, answer = NO_WIN if attacks else 0
    cdef Entry entry
    moves.count = generate(&tree.root[ply].position, tree.capture_rule, moves.plies)
    if is_measured:
        rank_by_distance(proof, ply)
    else:
        entry = recall(tree, frame.key ^ tree.rules_key, MAX_DEPTH)  # from either table
        for tried in range(moves.count):
            moves.ranks[tried] = (tried == entry.move) * 256 + tried
        if attacks and proof.seeks_win:
            follows_search = entry.score >= DECISIVE and (entry.bound & AT_LEAST) != 0
        depth += 1 if follows_search else -1  # The search's own way to the tables costs no depth.

    for tried in range(moves.count):
        descend(tree, ply, moves.plies[pick_move(moves, tried)])
        found = wins_at(proof, ply + 1, depth)
        if found == UNKNOWN:
            if attacks != proof.seeks_win or follows_search or is_spent(proof):
                return UNKNOWN
            answer = UNKNOWN
        elif attacks == (found >= 0):
            return min(found + 1, <int>UNMEASURED) if attacks else found
        elif answer != UNKNOWN:
            answer = min(answer, found) if attacks else max(answer, min(found + 1, <int>UNMEASURED))
    return answer


cdef int wins_at(Proof* proof, int ply, int depth) noexcept nogil:
    cdef Tree* tree = proof.tree
    cdef const Moment* now = tree.root + ply
    cdef Frame* frame = frame_at(tree, ply)
    proof.nodes += 1

    # Step 1. The end of the game.
    if not frame.can_jump and not steppers(&now.position):
        return <int>NO_WIN if now.position.turn == proof.attacker else 0
    if out_of_progress(now, &tree.limits) or is_trap(proof, ply):
        return NO_WIN

    # Step 2. What has been proved before.
    cdef int left = plies_left(tree, ply), attempt = 2 * proof.attempt + proof.seeks_win
    cdef Lemma* lemma = &proof.lemmas[(frame.key + proof.attacker) % LEMMAS]
    cdef uint64_t key = (frame.key ^ proof.salt) + proof.attacker
    if lemma.key == key:
        if left >= lemma.won_from:
            return lemma.plies
        if left <= lemma.held_to:
            return NO_WIN
        if lemma.open_in == attempt and lemma.open_depth >= depth:
            return UNKNOWN

    # Step 3. The tables. Where they have distances, those guide the proof and no depth limits it.
    cdef int answer = by_tables(proof, &now.position)
    if answer == NO_WIN or answer >= 0 and outruns_draw_rules(proof, ply, answer):
        return answer
    cdef bint is_measured = 0 <= answer < UNMEASURED

    # Step 4. A cycle holds. Near the end of the count it is played out, which makes lemmas.
    if left > (MAX_PLY - 1 - ply if is_measured else depth) and closes_a_cycle(now, ply - 1):
        return HELD_BY_CYCLE

    # Step 5. The moves.
    if ply == MAX_PLY - 1 or depth <= 0 and not is_measured and not frame.can_jump:
        return UNKNOWN
    watch_clock(proof)
    if is_spent(proof):
        return UNKNOWN
    answer = try_moves(proof, ply, depth, is_measured)

    if lemma.key != key:
        lemma[0] = Lemma(key, ENDLESS + 1, 0, 0, 0, 0)
    if answer >= 0:
        lemma.won_from, lemma.plies = left, answer
    elif answer == NO_WIN:
        lemma.held_to = left
    elif answer == UNKNOWN:
        lemma.open_depth, lemma.open_in = max(depth, 0), attempt
    return answer


cdef int wins_after(Proof* proof, Ply move, int attacker, bint seeks_win, int depth) noexcept nogil:
    proof.attacker, proof.seeks_win = attacker, seeks_win
    descend(proof.tree, 0, move)
    cdef int answer = wins_at(proof, 1, depth)
    if answer >= 0:
        return min(answer + 1, <int>UNMEASURED)
    return <int>NO_WIN if answer == HELD_BY_CYCLE else answer
