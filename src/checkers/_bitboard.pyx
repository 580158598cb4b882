"""Move generation and perft. With its .pxd, the only statement of how pieces move."""

from checkers._portable cimport count_bits, lowest_bit

cdef struct Jumper:  # What stays fixed while one piece's routes are followed.
    Squares empty
    int first_direction
    int last_direction

cdef Squares NEIGHBOUR[32][4]  # by direction; 0 beyond the edge
cdef Squares BEYOND_NEIGHBOUR[32][4]
cdef Squares STEP_TARGETS[2][2][32]  # by side, then man or king


cdef Squares shifted(Squares squares, int direction) noexcept nogil:
    if direction == UP_LEFT:
        return up_left(squares)
    if direction == UP_RIGHT:
        return up_right(squares)
    return down_left(squares) if direction == DOWN_LEFT else down_right(squares)


cdef void fill_tables() noexcept nogil:
    cdef int square, direction
    cdef Squares upward, downward
    for square in range(32):
        for direction in range(4):
            NEIGHBOUR[square][direction] = shifted(bit(square), direction)
            BEYOND_NEIGHBOUR[square][direction] = shifted(NEIGHBOUR[square][direction], direction)
        upward = NEIGHBOUR[square][<int>UP_LEFT] | NEIGHBOUR[square][<int>UP_RIGHT]
        downward = NEIGHBOUR[square][<int>DOWN_LEFT] | NEIGHBOUR[square][<int>DOWN_RIGHT]
        STEP_TARGETS[<int>BLACK][0][square] = downward
        STEP_TARGETS[<int>WHITE][0][square] = upward
        STEP_TARGETS[<int>BLACK][1][square] = upward | downward
        STEP_TARGETS[<int>WHITE][1][square] = upward | downward


fill_tables()


cdef Ply* finish_jump(
    const Jumper* jumper, int square, Squares enemy, Ply so_far, Ply* out
) noexcept nogil:
    """Writes every way to finish the jump that has reached `square`; returns the next free slot.

    A man keeps his forward directions throughout, so the far row ends his move by itself.
    """
    cdef Ply* first = out
    cdef Ply longer
    cdef Squares victim
    cdef uint32_t direction
    for direction in range(jumper.first_direction, jumper.last_direction + 1):
        victim = NEIGHBOUR[square][direction] & enemy
        if (victim != 0) & ((BEYOND_NEIGHBOUR[square][direction] & jumper.empty) != 0):
            longer.captures = so_far.captures | victim
            longer.route = so_far.route + (1 << 10) + (direction << (14 + 2 * hop_count(so_far)))
            out = finish_jump(jumper, hop_landing(square, direction), enemy ^ victim, longer, out)
    if out != first:
        return out
    out[0] = Ply(so_far.captures, so_far.route | square << 5)
    return out + 1


cdef int keep_longest(Ply* plies, int count) noexcept nogil:
    cdef int index, kept = 0, most = 0
    for index in range(count):
        most = max(most, hop_count(plies[index]))
    for index in range(count):
        if hop_count(plies[index]) == most:
            plies[kept] = plies[index]
            kept += 1
    return kept


cdef inline int jumps_from(
    const Position* position, Squares pieces, int capture_rule, Ply* plies
) noexcept nogil:
    cdef Ply* out = plies
    cdef Jumper jumper
    cdef int start
    while pieces:
        start = lowest_bit(pieces)
        pieces &= pieces - 1
        jumper.empty = empty_squares(position) | bit(start)  # A king may circle back.
        jumper.first_direction = UP_LEFT if may_go_up(position) & bit(start) else DOWN_LEFT
        jumper.last_direction = DOWN_RIGHT if may_go_down(position) & bit(start) else UP_RIGHT
        out = finish_jump(&jumper, start, position.enemy, Ply(0, start), out)
    if capture_rule == LONGEST:
        return keep_longest(plies, out - plies)
    return out - plies


cdef int generate_jumps(const Position* position, int capture_rule, Ply* plies) noexcept nogil:
    return jumps_from(position, jumpers(position), capture_rule, plies)


cdef int generate_steps(const Position* position, Ply* plies) noexcept nogil:
    cdef Squares pieces = steppers(position), empty = empty_squares(position), targets
    cdef Squares kings = position.kings
    cdef uint32_t turn = position.turn
    cdef int start, count = 0
    while pieces:
        start = lowest_bit(pieces)
        pieces &= pieces - 1
        targets = STEP_TARGETS[turn][kings >> start & 1][start] & empty
        # Most pieces have one step or two. Writing a second that may not count avoids a branch
        # that cannot be predicted.
        while targets:
            plies[count] = Ply(0, start | lowest_bit(targets) << 5)
            targets &= targets - 1
            plies[count + 1] = Ply(0, start | lowest_bit(targets | bit(31)) << 5)
            count += 1 + (targets != 0)
            targets &= targets - 1
    return count


cdef int generate(const Position* position, int capture_rule, Ply* plies) noexcept nogil:
    cdef Squares pieces = jumpers(position)
    cdef int count = 0
    if pieces:
        count = jumps_from(position, pieces, capture_rule, plies)
        if capture_rule != OPTIONAL_JUMPS:
            return count
    return count + generate_steps(position, plies + count)


cdef inline int count_moves(const Position* position, int capture_rule) noexcept nogil:
    cdef Ply plies[MAX_MOVES]
    if jumpers(position):
        return generate(position, capture_rule, plies)
    cdef Squares empty = empty_squares(position)
    cdef Squares up = may_go_up(position), down = may_go_down(position)
    return (
        count_bits(<uint64_t>(up_left(up) & empty) << 32 | (up_right(up) & empty))
        + count_bits(<uint64_t>(down_left(down) & empty) << 32 | (down_right(down) & empty))
    )


cdef uint64_t perft(const Position* position, int capture_rule, int depth) noexcept nogil:
    if depth == 0:
        return 1
    cdef Ply plies[MAX_MOVES]
    cdef Position child
    cdef uint64_t leaves = 0
    cdef int index
    for index in range(generate(position, capture_rule, plies)):
        child = play(position, plies[index])
        if depth == 2:
            leaves += count_moves(&child, capture_rule)
        else:
            leaves += perft(&child, capture_rule, depth - 1)
    return leaves
