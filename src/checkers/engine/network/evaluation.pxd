# The evaluation: all that the search knows of it is `Evaluator`, `evaluate` and `Evaluation`.

cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t

from checkers._bitboard cimport Position, jumpers
from checkers._system.portable cimport count_bits
from checkers.engine._search.score cimport KING, MAN


cdef extern from "checkers/engine/network/layout.h" nogil:
    enum:
        NO_INPUT
        PATTERN_WIDTH
        WIDTH
        BUCKETS
        WINDOWS

    ctypedef struct WindowWeights:
        pass

    ctypedef struct Patterns:
        const int8_t** weights

    ctypedef struct Weights:
        int16_t* biases

    ctypedef struct Changes:
        int count
        uint8_t* on
        uint8_t* off

    ctypedef struct Outputs:
        int32_t score
        int32_t doubt

    ctypedef Outputs (*Kernel)(const Weights*, const Changes*, const Patterns*, int16_t*) noexcept

    void find_patterns(const WindowWeights*, uint32_t own, uint32_t enemy, Patterns* found)


cdef enum:
    CACHE_SIZE = 1 << 15  # Small enough to stay near the processor, beside the weights.
    JUDGES = 3  # networks that learn the tables' outcomes: for 5 or 6 pieces, for 7, and for 8
    NETWORKS = BUCKETS + JUDGES
    NO_JUDGE = -1

cdef struct Evaluation:
    int16_t score
    int16_t doubt  # how far from the score a search is expected to come out

cdef struct CacheSlot:
    uint32_t check
    Evaluation evaluation

cdef struct Evaluator:  # One thread's working memory; best placed on a cache line.
    # By network and side to move, the first layer's sums for the last such position evaluated,
    int16_t accumulators[NETWORKS][2][WIDTH]
    # and that position's men and kings, the mover's in the low halves.
    uint64_t inputs[NETWORKS][2][2]
    const Weights* weights  # the judges', then the buckets'
    const WindowWeights* windows
    Kernel kernel
    CacheSlot cache[CACHE_SIZE]


@cython.final
cdef class Network:
    cdef object memory
    cdef Weights* weights
    cdef Kernel kernel

    cdef void prepare(self, Evaluator* evaluator) noexcept nogil
    # The mover's outcome, from about -1 for a loss to 1 for a win. The position must have a judge.
    cdef double judged(self, const Position* position) noexcept nogil


cdef Evaluation evaluate(Evaluator* evaluator, const Position* position) noexcept nogil
# The same, moved toward the outcome that the position's judge expects, if it has one.
cdef Evaluation evaluate_judged(Evaluator* evaluator, const Position* position) noexcept nogil


cdef inline CacheSlot* cache_slot(Evaluator* evaluator, uint64_t key) noexcept nogil:
    return &evaluator.cache[key & (CACHE_SIZE - 1)]


cdef inline Evaluation evaluate_cached(
    Evaluator* evaluator, const Position* position, uint64_t key, bint judged
) noexcept nogil:
    cdef CacheSlot* slot = cache_slot(evaluator, key)
    cdef uint32_t check = (<uint32_t>(key >> 32) | 1) ^ 2 * judged
    if slot.check != check:
        slot[0] = CacheSlot(
            check, evaluate_judged(evaluator, position) if judged else evaluate(evaluator, position)
        )
    return slot.evaluation


cdef inline int material(const Position* position) noexcept nogil:
    """The fixed term that the network corrects."""
    cdef uint64_t pieces = <uint64_t>position.enemy << 32 | position.own
    cdef uint64_t kings = pieces & (<uint64_t>position.kings << 32 | position.kings)
    # The enemy's half is counted by its gaps, which gives 32 more than the difference.
    return (
        MAN * (count_bits(pieces ^ 0xFFFFFFFF00000000ULL) - 32)
        + (KING - MAN) * (count_bits(kings ^ 0xFFFFFFFF00000000ULL) - 32)
    )


cdef inline int bucket_of(const Position* position) noexcept nogil:
    """Which network serves: one for up to 6 pieces, then one for every 3 more."""
    return min(max(count_bits(position.own | position.enemy) - 4, 0) // 3, BUCKETS - 1)


cdef inline int judge_of(const Position* position) noexcept nogil:
    """They know from two to four pieces a side, and five or more in all."""
    cdef int own = count_bits(position.own), enemy = count_bits(position.enemy)
    if max(own, enemy) > 4 or min(own, enemy) < 2 or own + enemy < 5:
        return NO_JUDGE
    return max(own + enemy - 6, 0)


cdef inline bint has_judge(const Position* position) noexcept nogil:
    """Like the network, they have seen no position with a jump pending."""
    return judge_of(position) != NO_JUDGE and not jumpers(position)
