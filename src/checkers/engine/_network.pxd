# The evaluation: all that the search knows of it is `Evaluator` and `evaluate`.

cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t

from checkers._bitboard cimport Position
from checkers._portable cimport count_bits
from checkers.engine._score cimport KING, MAN


cdef extern from "checkers/engine/kernels.h" nogil:
    enum:
        NO_INPUT
        WIDTH
        BUCKETS

    ctypedef struct Head:
        pass

    ctypedef struct Weights:
        int16_t* biases
        Head* heads

    ctypedef struct Changes:
        int count
        uint8_t* on
        uint8_t* off

    ctypedef int32_t (*Kernel)(const Weights*, const Head*, const Changes*, int16_t*) noexcept nogil


cdef enum:
    CACHE_SIZE = 1 << 15  # Small enough to stay near the processor, beside the weights.

cdef struct Evaluator:  # One thread's working memory; best placed on a cache line.
    # For each side to move, the first layer's sums for the last such position evaluated,
    int16_t accumulators[2][WIDTH]
    uint64_t inputs[2][2]  # and that position's men and kings, the mover's in the low halves.
    const Weights* weights
    Kernel kernel
    uint32_t cache[CACHE_SIZE]  # 18 bits of a hash above a 14-bit score


@cython.final
cdef class Network:
    cdef object memory
    cdef Weights* weights
    cdef Kernel kernel

    cdef void prepare(self, Evaluator* evaluator) noexcept nogil


cdef int evaluate(Evaluator* evaluator, const Position* position) noexcept nogil


cdef inline uint32_t* cache_slot(Evaluator* evaluator, uint64_t key) noexcept nogil:
    return &evaluator.cache[key & (CACHE_SIZE - 1)]


cdef inline int evaluate_cached(
    Evaluator* evaluator, const Position* position, uint64_t key
) noexcept nogil:
    cdef uint32_t* slot = cache_slot(evaluator, key)
    cdef uint32_t check = <uint32_t>(key >> 46) | 1
    if slot[0] >> 14 != check:
        slot[0] = check << 14 | <uint32_t>(evaluate(evaluator, position) + (1 << 13))
    return <int>(slot[0] & ((1 << 14) - 1)) - (1 << 13)


cdef inline int material(const Position* position) noexcept nogil:
    """The fixed term that the network corrects."""
    return (
        MAN * (count_bits(position.own) - count_bits(position.enemy))
        + (KING - MAN) * (
            count_bits(position.own & position.kings) - count_bits(position.enemy & position.kings)
        )
    )


cdef inline int bucket_of(const Position* position) noexcept nogil:
    """Which head serves: one for up to 6 pieces, then one for every 3 more."""
    return min(max(count_bits(position.own | position.enemy) - 4, 0) // 3, BUCKETS - 1)
