# What the evaluation and its doubt say about how much search a position deserves.
#
# Reductions are in 16ths of a ply. The numbers are tuned together; see docs/internals/search.md.

from checkers._bitboard cimport Position, jumpers, passed
from checkers.engine.network.evaluation cimport Evaluation
from checkers.engine._search.score cimport POINT

cdef enum:
    USUAL_DOUBT = 14 * POINT
    GREAT_DOUBT = 32 * POINT
    USUAL_SHORTFALL = 10 * POINT  # of a late step
    USUAL_MOVES = 7
    FUTILITY_DEPTH = 7
    THREAT_MARGIN = 60 * POINT


cdef inline bint is_threatened(const Position* position) noexcept nogil:
    cdef Position after_a_pass = passed(position)
    return jumpers(&after_a_pass) != 0


cdef inline bint is_futile(
    const Position* position, Evaluation standing, int depth, int beta
) noexcept nogil:
    """Whether a search is unlikely to come out on the other side of beta."""
    cdef int lead = standing.score - beta, margin = standing.doubt * depth
    if depth > FUTILITY_DEPTH:
        return False
    if lead < 0:
        return -lead > margin + margin // 8
    return lead >= margin + THREAT_MARGIN * is_threatened(position)


cdef inline int within_three_plies(int sixteenths) noexcept nogil:
    return max(-48, min(sixteenths, 48))


cdef inline int excess_doubt(Evaluation evaluation) noexcept nogil:
    return min(evaluation.doubt, <int>GREAT_DOUBT) - USUAL_DOUBT


cdef inline int node_reduction(Evaluation standing, int alpha, int moves) noexcept nogil:
    """For all of a node's late steps: more, the surer the node is to fall short of alpha."""
    cdef int shortfall = within_three_plies((alpha - standing.score) // 5)
    return shortfall - excess_doubt(standing) // 8 - 2 * (moves - USUAL_MOVES)


cdef inline int step_reduction(Evaluation reply, int alpha) noexcept nogil:
    """Likewise for one step, given the opponent's evaluation of where it leads."""
    cdef int shortfall = alpha + reply.score
    return within_three_plies((shortfall - USUAL_SHORTFALL) // 3) - excess_doubt(reply) * 7 // 16
