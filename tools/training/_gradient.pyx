"""Gives Python the loss and gradient of gradient.h."""


cdef extern from "gradient.h" nogil:
    enum:
        INPUTS
        WIDTH
        SECOND
        THIRD
        OUTPUTS
        BUCKETS

    ctypedef struct Sample:
        pass

    ctypedef struct Parameters:
        pass

    ctypedef struct Losses:
        double score
        double doubt

    Losses summed_losses(const Parameters*, const Sample*, size_t, Parameters*)


SIZES = (INPUTS, WIDTH, SECOND, THIRD, OUTPUTS, BUCKETS)


def losses(const float[::1] parameters, const unsigned char[::1] samples, float[::1] gradient):
    """One bucket's summed losses, of score and doubt. Any `gradient` has their sum's added."""
    cdef Py_ssize_t size = sizeof(Parameters) // sizeof(float)
    if len(parameters) != size or (gradient is not None and len(gradient) != size):
        raise ValueError(f"the network has {size} parameters")
    cdef Parameters* target = NULL if gradient is None else <Parameters*>&gradient[0]
    cdef Losses total
    with nogil:
        total = summed_losses(
            <const Parameters*>&parameters[0],
            <const Sample*>&samples[0],
            samples.shape[0] // sizeof(Sample),
            target,
        )
    return total.score, total.doubt
