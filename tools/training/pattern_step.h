/* Trains the patterns' weights. A batch meets few of them, so only those are visited. */
#include "gradient.h"

#define SQUARE_MOMENTUM 0.99f
#define MOST_STEPS (127 / WINDOWS) /* of a stored weight, so that their sum fits in a byte */

/* What the optimiser, RMSProp, keeps for one arrangement. */
typedef struct {
    float weights[PATTERN_WIDTH], mean_squares[PATTERN_WIDTH];
} Learner;

static inline void step_arrangement(Learner *RESTRICT learner, const float *RESTRICT gradient,
                                    int8_t *RESTRICT stored, float rate, float decay) {
    const float most = MOST_STEPS * PATTERN_STEP;
    for (int i = 0; i < PATTERN_WIDTH; i++) {
        learner->mean_squares[i] = SQUARE_MOMENTUM * learner->mean_squares[i] +
                                   (1 - SQUARE_MOMENTUM) * (gradient[i] * gradient[i] + 1e-8f);
        const float pull = gradient[i] / sqrtf(learner->mean_squares[i]);
        const float weight = learner->weights[i] - rate * (pull + decay * learner->weights[i]);
        learner->weights[i] = fminf(fmaxf(weight, -most), most);
        stored[i] = (int8_t)rintf(learner->weights[i] / PATTERN_STEP);
    }
}

/* Takes one step for a window. `gradient` is room to work in. */
static void step_window(int window, const Trace *traces, size_t count, Learner *learners,
                        WindowWeights stored, float (*RESTRICT gradient)[PATTERN_WIDTH], float rate,
                        float decay) {
    int places[ARRANGEMENTS], met[ARRANGEMENTS], met_count = 0;
    memset(places, -1, sizeof places);
    for (const Trace *trace = traces; trace < traces + count; trace++) {
        const int arrangement = trace->arrangements[window];
        if (places[arrangement] < 0) {
            memset(gradient[met_count], 0, sizeof *gradient);
            met[met_count] = arrangement;
            places[arrangement] = met_count++;
        }
        for (int i = 0; i < PATTERN_WIDTH; i++)
            gradient[places[arrangement]][i] += trace->slopes[i];
    }
    for (int place = 0; place < met_count; place++)
        step_arrangement(learners + met[place], gradient[place], stored[met[place]], rate, decay);
}
