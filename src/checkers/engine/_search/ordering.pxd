# Which move to try next: the table's move, then big jumps, then steps that have worked before.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from checkers._bitboard cimport (
    MAX_MOVES, Ply, Position, Squares, bit, down_left, down_right, end_of, hop_count, start_of,
    up_left, up_right,
)

cdef enum:
    STEP_KINDS = 128  # by start square and direction
    PATTERN_BITS = 15
    HISTORY_LIMIT = 8192
    FIRST_PRIORITY = 1 << 22
    JUMP_PRIORITY = 1 << 17

cdef struct StepHistory:  # For one side: how well each step has done,
    int16_t anywhere[STEP_KINDS]
    int16_t as_reply[STEP_KINDS][STEP_KINDS]  # after the opponent's last move,
    int16_t as_follow_up[STEP_KINDS][STEP_KINDS]  # after the side's own last move,
    int16_t in_pattern[1 << PATTERN_BITS]  # and among the same pieces near its end, hashed.

cdef struct Context:  # The parts of a StepHistory that apply at one node.
    int16_t* anywhere
    int16_t* as_reply
    int16_t* as_follow_up
    int16_t* in_pattern
    uint64_t pieces  # the mover's in the high half
    const uint64_t* surroundings  # of each square, in both halves

cdef struct MoveList:
    Ply plies[MAX_MOVES]
    int ranks[MAX_MOVES]  # a priority above a byte that holds the index into `plies`
    int count


cdef inline int kind_of(Ply ply) noexcept nogil:
    cdef int start = start_of(ply), end = end_of(ply)
    return 4 * start + 2 * (end > start) + (end & 1)


cdef inline Squares surroundings_of(int square) noexcept nogil:
    """The diamond of up to 9 squares round it."""
    cdef Squares above = up_left(bit(square)) | up_right(bit(square))
    cdef Squares below = down_left(bit(square)) | down_right(bit(square))
    cdef Squares beside = down_left(above) | down_right(above) | up_left(below) | up_right(below)
    return above | below | beside | bit(square) >> 8 | bit(square) << 8


cdef inline int16_t* pattern_history(const Context* context, Ply step) noexcept nogil:
    cdef uint64_t near = context.pieces & context.surroundings[end_of(step)]
    return &context.in_pattern[
        near * 0x9E3779B97F4A7C15ULL >> (64 - PATTERN_BITS) ^ 31 * (step.route & 1023)
    ]


cdef inline int merit(const Context* context, Ply step) noexcept nogil:
    cdef int kind = kind_of(step)
    return (
        context.anywhere[kind] + context.as_reply[kind] + context.as_follow_up[kind]
        + 2 * pattern_history(context, step)[0]
    )


cdef inline int booty(const Position* position, Ply ply) noexcept nogil:
    return 2 * hop_count(ply) + ((ply.captures & position.kings) != 0)


cdef inline void rank_jumps(MoveList* moves, const Position* position) noexcept nogil:
    cdef int index
    for index in range(moves.count):
        moves.ranks[index] = booty(position, moves.plies[index]) * 256 + index


cdef inline void rank_moves(
    MoveList* moves, const Position* position, const Context* context, int first
) noexcept nogil:
    cdef int index
    for index in range(moves.count):
        moves.ranks[index] = merit(context, moves.plies[index]) * 256 + index
    index = 0
    while index < moves.count and moves.plies[index].captures:  # Jumps are listed first.
        moves.ranks[index] += JUMP_PRIORITY * 256 * booty(position, moves.plies[index])
        index += 1
    if first < moves.count:
        moves.ranks[first] = FIRST_PRIORITY * 256 + first


cdef inline int pick_move(MoveList* moves, int tried) noexcept nogil:
    """Moves the best untried rank to place `tried`, and returns its index into `plies`."""
    cdef int place, rank, best = moves.ranks[tried]
    for place in range(tried + 1, moves.count):
        rank = moves.ranks[place]
        moves.ranks[place] = min(rank, best)
        best = max(rank, best)
    moves.ranks[tried] = best
    return <uint8_t>best


cdef inline int priority(const MoveList* moves, int tried) noexcept nogil:
    return moves.ranks[tried] >> 8


cdef inline void nudge(int16_t* value, int bonus) noexcept nogil:
    """Adds less and less as the value nears HISTORY_LIMIT."""
    value[0] += bonus - value[0] * abs(bonus) // HISTORY_LIMIT


cdef inline void credit(const Context* context, Ply ply, int bonus) noexcept nogil:
    cdef int kind = kind_of(ply)
    nudge(&context.anywhere[kind], bonus)
    nudge(&context.as_reply[kind], bonus)
    nudge(&context.as_follow_up[kind], bonus)
    nudge(pattern_history(context, ply), bonus)


cdef inline void learn_from_cutoff(
    const MoveList* moves, const Context* context, int tried, int depth
) noexcept nogil:
    """Rewards the move in place `tried`, at the cost of those tried before it."""
    cdef int place, bonus = min(240 + 200 * depth, 1800)
    credit(context, moves.plies[<uint8_t>moves.ranks[tried]], bonus)
    for place in range(tried):
        credit(context, moves.plies[<uint8_t>moves.ranks[place]], -bonus)
