"""Runs the evaluation network, updating its first layer from the last position evaluated."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from checkers._bitboard cimport BLACK, as_black
from checkers._system.portable cimport lowest_bit64
from checkers._system.memory cimport Block
from checkers.engine._search.score cimport MAX_EVALUATION, POINT


cdef extern from "checkers/engine/network/kernels/all.h" nogil:
    ctypedef struct KernelChoice:
        const char* name
        bint (*runs_here)() noexcept
        Kernel run

    const KernelChoice KERNEL_CHOICES[]
    int KERNEL_COUNT


cdef enum:
    OUTPUT_SHIFT = 23  # The kernels' output for one man.
    # The network's score promises a draw up to the first of these, and a win from the second.
    DRAWN_LEAD = 25 * POINT
    WINNING_LEAD = 100 * POINT
    FOREGONE_LEAD = 200 * POINT  # No judge is asked.
    JUDGE_WEIGHT = 55 * POINT  # what a whole result's difference moves the score
    SURE = 93 * POINT  # A judge's output for a win is 100, give or take its noise.

cdef int8_t NO_PATTERN[PATTERN_WIDTH]
cdef Patterns NO_PATTERNS
for window in range(WINDOWS):
    NO_PATTERNS.weights[window] = NO_PATTERN

BUCKETS_SIZE = BUCKETS * sizeof(Weights)
WEIGHTS_SIZE = BUCKETS_SIZE + WINDOWS * sizeof(WindowWeights)
JUDGES_SIZE = JUDGES * sizeof(Weights)
KERNELS = {}  # The names of those that this processor runs, the default first, with their rows.
for row in range(KERNEL_COUNT):
    if KERNEL_CHOICES[row].runs_here():
        KERNELS.setdefault(KERNEL_CHOICES[row].name.decode(), row)


@cython.final
cdef class Network:
    def __cinit__(self, bytes weights not None, bytes judges not None, str kernel):
        if len(weights) != WEIGHTS_SIZE or len(judges) != JUDGES_SIZE or kernel not in KERNELS:
            raise ValueError("these weights or kernels cannot be used")
        cdef Block block = Block(JUDGES_SIZE + WEIGHTS_SIZE)
        self.memory = block
        self.weights = <Weights*>block.start
        memcpy(self.weights, <const char*>judges, JUDGES_SIZE)
        memcpy(self.weights + JUDGES, <const char*>weights, WEIGHTS_SIZE)
        self.kernel = KERNEL_CHOICES[KERNELS[kernel]].run

    cdef void prepare(self, Evaluator* evaluator) noexcept nogil:
        cdef int network, side
        memset(evaluator, 0, sizeof(Evaluator))
        evaluator.weights = self.weights
        evaluator.windows = <const WindowWeights*>(self.weights + NETWORKS)
        evaluator.kernel = self.kernel
        for network in range(NETWORKS):
            for side in range(2):
                memcpy(
                    evaluator.accumulators[network][side],
                    self.weights[network].biases,
                    WIDTH * sizeof(int16_t),
                )

    cdef double judged(self, const Position* position) noexcept nogil:
        """The mover's outcome. It uses no Evaluator, so any thread may ask during a search."""
        cdef const Weights* judge = self.weights + judge_of(position)
        cdef Position seen = as_black(position)
        cdef uint64_t pieces = <uint64_t>seen.enemy << 32 | seen.own
        cdef uint64_t kings = pieces & seen.kings * 0x100000001ULL
        cdef Changes changes
        memset(changes.off, NO_INPUT, 32)
        changes.count = list_inputs(pieces ^ kings, kings, 0, changes.on)
        cdef int16_t sums[WIDTH]
        memcpy(sums, judge.biases, sizeof(sums))
        return self.kernel(judge, &changes, &NO_PATTERNS, sums).score / <double>(1 << OUTPUT_SHIFT)


cdef inline int list_inputs(
    uint64_t men, uint64_t kings, int mirror, uint8_t* inputs
) noexcept nogil:
    cdef int count = 0
    while men:
        inputs[count] = lowest_bit64(men) ^ mirror
        men &= men - 1
        count += 1
    while kings:
        inputs[count] = 64 + (lowest_bit64(kings) ^ mirror)
        kings &= kings - 1
        count += 1
    return count


cdef inline int in_score_units(int64_t output) noexcept nogil:
    return <int>(output * MAN // (1 << OUTPUT_SHIFT))


cdef inline Outputs outputs_of(
    Evaluator* evaluator, int network, const Position* position, const Patterns* patterns
) noexcept nogil:
    cdef uint64_t pieces = <uint64_t>position.enemy << 32 | position.own
    cdef uint64_t kings = pieces & (<uint64_t>position.kings << 32 | position.kings)
    cdef uint64_t men = pieces ^ kings
    cdef uint64_t* last = evaluator.inputs[network][position.turn]
    cdef int mirror = 0 if position.turn == BLACK else 31  # The network always plays Black.

    cdef Changes changes
    memset(changes.on, NO_INPUT, 32)
    memset(changes.off, NO_INPUT, 32)
    changes.count = max(
        list_inputs(men & ~last[0], kings & ~last[1], mirror, changes.on),
        list_inputs(last[0] & ~men, last[1] & ~kings, mirror, changes.off),
    )
    last[0] = men
    last[1] = kings

    cdef int16_t* sums = evaluator.accumulators[network][position.turn]
    return evaluator.kernel(evaluator.weights + network, &changes, patterns, sums)


cdef Evaluation evaluate(Evaluator* evaluator, const Position* position) noexcept nogil:
    cdef Position seen = as_black(position)
    cdef Patterns patterns
    find_patterns(evaluator.windows, seen.own, seen.enemy, &patterns)
    cdef Outputs outputs = outputs_of(evaluator, JUDGES + bucket_of(position), position, &patterns)
    cdef int score = material(position) + in_score_units(outputs.score)
    return Evaluation(
        max(-MAX_EVALUATION, min(score, MAX_EVALUATION)),
        max(0, min(in_score_units(outputs.doubt), <int>MAN)),
    )


cdef inline int correction(int score, int judged) noexcept nogil:
    """Nothing where the two agree, so that the score still leads a won game toward its end."""
    cdef int lead = max(DRAWN_LEAD, min(abs(score), <int>WINNING_LEAD)) - DRAWN_LEAD
    cdef int promised = JUDGE_WEIGHT * lead // (WINNING_LEAD - DRAWN_LEAD)
    cdef int found = JUDGE_WEIGHT * max(-SURE, min(judged, <int>SURE)) // SURE
    return found - promised if score > 0 else found + promised


cdef Evaluation evaluate_judged(Evaluator* evaluator, const Position* position) noexcept nogil:
    cdef Evaluation evaluation = evaluate(evaluator, position)
    cdef int judge = judge_of(position)
    cdef Outputs outputs
    if judge != NO_JUDGE and abs(evaluation.score) < FOREGONE_LEAD:
        outputs = outputs_of(evaluator, judge, position, &NO_PATTERNS)
        evaluation.score += correction(evaluation.score, in_score_units(outputs.score))
    return evaluation
