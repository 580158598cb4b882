"""Gives Python the loss and gradient of gradient.h, and the step of pattern_step.h."""

from libc.stdint cimport int8_t
from libc.stdlib cimport free, malloc


cdef extern from "pattern_step.h" nogil:
    enum:
        INPUTS
        WIDTH
        SECOND
        THIRD
        OUTPUTS
        BUCKETS
        WINDOWS
        ARRANGEMENTS
        PATTERN_WIDTH

    const float PATTERN_STEP

    ctypedef struct Sample:
        pass

    ctypedef struct Parameters:
        pass

    ctypedef struct Trace:
        pass

    ctypedef struct Losses:
        double score
        double doubt

    Losses summed_losses(const Parameters*, const void*, const Sample*, size_t, Parameters*, Trace*)
    void step_window(int, const Trace*, size_t, void*, void*, void*, float, float)


SIZES = (INPUTS, WIDTH, SECOND, THIRD, OUTPUTS, BUCKETS)
PATTERN_SHAPE = (WINDOWS, ARRANGEMENTS, PATTERN_WIDTH)
PATTERN_SCALE = round(1 / PATTERN_STEP)  # the integer that stands for 1.0


def losses(
    const float[::1] parameters,
    const int8_t[:, :, ::1] patterns,
    const unsigned char[::1] samples,
    float[::1] gradient=None,
    unsigned char[::1] traces=None,
):
    """One bucket's summed losses, of score and doubt.

    Any `gradient` has their sum's added, and then `traces` gets the part of the patterns.
    """
    cdef Py_ssize_t size = sizeof(Parameters) // sizeof(float)
    cdef size_t count = samples.shape[0] // sizeof(Sample)
    if len(parameters) != size or (gradient is not None and len(gradient) != size):
        raise ValueError(f"the network has {size} parameters")
    if gradient is not None and <size_t>len(traces) != count * sizeof(Trace):
        raise ValueError("each sample needs one trace")
    check_shape(patterns)
    cdef Parameters* target = NULL if gradient is None else <Parameters*>&gradient[0]
    cdef Trace* trace = NULL if gradient is None else <Trace*>&traces[0]
    cdef Losses total
    with nogil:
        total = summed_losses(
            <const Parameters*>&parameters[0],
            <const void*>&patterns[0, 0, 0],
            <const Sample*>&samples[0],
            count,
            target,
            trace,
        )
    return total.score, total.doubt


def train_window(
    int window,
    const unsigned char[::1] traces,
    float[:, :, ::1] learners,
    int8_t[:, :, ::1] patterns,
    float rate,
    float decay,
):
    """Steps a window's `learners` by a batch's traces, and rounds them into `patterns`."""
    check_shape(patterns)
    if not 0 <= window < WINDOWS or learners.size != ARRANGEMENTS * 2 * PATTERN_WIDTH:
        raise ValueError("these are not the learners of a window")
    cdef void* room = malloc(ARRANGEMENTS * PATTERN_WIDTH * sizeof(float))
    if room == NULL:
        raise MemoryError
    with nogil:
        step_window(
            window,
            <const Trace*>&traces[0],
            traces.shape[0] // sizeof(Trace),
            <void*>&learners[0, 0, 0],
            <void*>&patterns[window, 0, 0],
            room,
            rate,
            decay,
        )
    free(room)


cdef check_shape(const int8_t[:, :, ::1] patterns):
    if (patterns.shape[0], patterns.shape[1], patterns.shape[2]) != PATTERN_SHAPE:
        raise ValueError(f"the patterns must have the shape {PATTERN_SHAPE}")
