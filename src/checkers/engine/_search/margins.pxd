# What the evaluation and its doubt say about how much search a position deserves.
#
# Reductions are in 16ths of a ply. The numbers are tuned together; see docs/internals/search.md.

from checkers.engine.network.evaluation cimport Evaluation
from checkers.engine._search.score cimport MAN, NO_SCORE, POINT

cdef enum:
    USUAL_DOUBT = 14 * POINT
    GREAT_DOUBT = 32 * POINT
    USUAL_SHORTFALL = 10 * POINT  # of a late step
    USUAL_MOVES = 7
    KNOWN_MOVE_REDUCTION = 10  # An earlier search has put another move first.
    MAIN_LINE_RELIEF = 12
    FUTILITY_DEPTH = 7
    LAST_PLY_MARGIN = 9 * POINT  # and a little more for each ply of depth


cdef inline int if_clear(int score, int beta, int margin) noexcept nogil:
    """A score that is so far from beta, less most of the margin; NO_SCORE for a nearer one.

    Tables keep it as a bound, and a guess taken at its full worth would settle too much later.
    """
    if score - margin >= beta:
        return score - margin * 3 // 4
    return score + margin * 3 // 4 if score + margin < beta else <int>NO_SCORE


cdef inline int futile_score(Evaluation standing, int depth, int beta) noexcept nogil:
    """What may stand for a search that is unlikely to cross beta, or else NO_SCORE."""
    if depth > FUTILITY_DEPTH:
        return NO_SCORE
    # The more lopsided the game, the further a search moves its score.
    cdef int margin = depth * (standing.doubt + min(abs(beta), <int>MAN) // 16)
    return if_clear(standing.score, beta, margin + (standing.score < beta) * (margin // 8))


cdef inline int discounted_score(int score, int depth, int beta) noexcept nogil:
    """Likewise, given the score of a search that was one ply shorter."""
    return if_clear(score, beta, LAST_PLY_MARGIN + depth)


cdef inline int within_three_plies(int sixteenths) noexcept nogil:
    return max(-48, min(sixteenths, 48))


cdef inline int excess_doubt(Evaluation evaluation) noexcept nogil:
    return min(evaluation.doubt, <int>GREAT_DOUBT) - USUAL_DOUBT


cdef inline int node_reduction(
    Evaluation standing, int alpha, int moves, bint knows_a_move, bint on_main_line
) noexcept nogil:
    """For all of a node's late steps: more, the surer the node is to fall short of alpha."""
    cdef int shortfall = within_three_plies((alpha - standing.score) // 5)
    return (
        shortfall - excess_doubt(standing) // 6 - 2 * (moves - USUAL_MOVES)
        + KNOWN_MOVE_REDUCTION * knows_a_move - MAIN_LINE_RELIEF * on_main_line
    )


cdef inline int step_reduction(Evaluation reply, int alpha) noexcept nogil:
    """Likewise for one step, given the opponent's evaluation of where it leads."""
    cdef int shortfall = alpha + reply.score
    return within_three_plies((shortfall - USUAL_SHORTFALL) // 3) - excess_doubt(reply) // 2
