/* The evaluation network's arithmetic, once in portable C and once in AVX2.
 *
 * All of it is on integers that wrap alike, so the two give identical results for any weights.
 * docs/engine.md describes the layers; tools/training/model.py has the fixed-point scales. */
#ifndef CHECKERS_KERNELS_H
#define CHECKERS_KERNELS_H

#include "checkers/portable.h"

#define INPUTS 128
#define NO_INPUT INPUTS /* a row of zeros, to pad a list of changes */
#define WIDTH 512
#define PRODUCTS (WIDTH / 2)
#define SECOND 16
#define THIRD 32
#define BUCKETS 6

#define FIRST_ONE 2048 /* 1.0 in the accumulator; a product of two comes out as 128 */
#define LATER_ONE 8192 /* 1.0 in the second and third layers */
#define THIRD_SHIFT 10

/* The layers after the first. Weights are grouped as the AVX2 multiplications consume them. */
typedef struct {
    int8_t second_weights[PRODUCTS / 4][SECOND][4];
    int32_t second_biases[SECOND];
    int16_t third_weights[SECOND / 2][THIRD][2];
    int32_t third_biases[THIRD];
    int16_t output_weights[THIRD];
    int32_t output_bias[16]; /* The first counts; the rest keep the next Head on a cache line. */
} Head;

typedef struct {
    int16_t rows[INPUTS + 1][WIDTH];
    int16_t biases[WIDTH];
    Head heads[BUCKETS];
} Weights;

/* The inputs that differ from those in an accumulator, as pairs of one on and one off. */
typedef struct {
    int count;
    uint8_t on[32], off[32];
} Changes;

/* Applies the changes to the accumulator and returns the network's output. */
typedef int32_t (*Kernel)(const Weights *, const Head *, const Changes *, int16_t *accumulator);

static inline int32_t clipped(int32_t value, int32_t most) {
    return value < 0 ? 0 : value > most ? most : value;
}

static inline int32_t portable_kernel(const Weights *weights, const Head *head,
                                      const Changes *changes, int16_t *RESTRICT accumulator) {
    for (int change = 0; change < changes->count; change++) {
        const int16_t *on = weights->rows[changes->on[change]];
        const int16_t *off = weights->rows[changes->off[change]];
        for (int i = 0; i < WIDTH; i++) accumulator[i] = (int16_t)(accumulator[i] + on[i] - off[i]);
    }

    int16_t products[PRODUCTS];
    for (int i = 0; i < PRODUCTS; i++) {
        int32_t left = clipped(accumulator[i], FIRST_ONE);
        int32_t right = clipped(accumulator[PRODUCTS + i], FIRST_ONE);
        products[i] = (int16_t)((left * right + (1 << 14)) >> 15);
    }

    int32_t lanes[SECOND * 4] = {0}; /* Four partial sums a unit, so that the loop vectorises. */
    for (int group = 0; group < PRODUCTS / 4; group++) {
        const int16_t *four = products + 4 * group;
        if (!(four[0] | four[1] | four[2] | four[3])) continue;
        for (int unit = 0; unit < SECOND; unit++)
            for (int i = 0; i < 4; i++)
                lanes[4 * unit + i] += (int16_t)(four[i] * head->second_weights[group][unit][i]);
    }
    int16_t second[SECOND];
    for (int unit = 0; unit < SECOND; unit++) {
        uint32_t sum = (uint32_t)head->second_biases[unit];
        for (int i = 0; i < 4; i++) sum += (uint32_t)lanes[4 * unit + i];
        second[unit] = (int16_t)clipped((int32_t)sum, LATER_ONE);
    }

    uint32_t third[THIRD];
    for (int unit = 0; unit < THIRD; unit++) third[unit] = (uint32_t)head->third_biases[unit];
    for (int pair = 0; pair < SECOND / 2; pair++)
        for (int unit = 0; unit < THIRD; unit++)
            third[unit] += (uint32_t)(second[2 * pair] * head->third_weights[pair][unit][0] +
                                      second[2 * pair + 1] * head->third_weights[pair][unit][1]);

    uint32_t output = (uint32_t)head->output_bias[0];
    for (int unit = 0; unit < THIRD; unit++) {
        int32_t activation = clipped((int32_t)third[unit] >> THIRD_SHIFT, LATER_ONE);
        output += (uint32_t)(activation * head->output_weights[unit]);
    }
    return (int32_t)output;
}

#if CHECKERS_X86
#include <string.h>

#define VECTOR(address, index) _mm256_loadu_si256((const __m256i *)(address) + (index))
#define TILE 4 /* vectors from each half of the accumulator that stay in registers together */

TARGET_AVX2 static inline __m256i broadcast_word(const void *address) {
    int32_t word;
    memcpy(&word, address, sizeof word);
    return _mm256_set1_epi32(word);
}

/* Packing works within 128-bit halves; this puts the results back in order. */
TARGET_AVX2 static inline __m256i in_order(__m256i packed) {
    return _mm256_permute4x64_epi64(packed, 0xD8);
}

TARGET_AVX2 static inline __m256i activations(__m256i low, __m256i high) {
    return _mm256_min_epu16(in_order(_mm256_packus_epi32(low, high)), _mm256_set1_epi16(LATER_ONE));
}

TARGET_AVX2 static inline void first_layer(const Weights *weights, const Changes *changes,
                                           int16_t *accumulator, uint8_t *products) {
    const __m256i zero = _mm256_setzero_si256(), one = _mm256_set1_epi16(FIRST_ONE);
    for (int offset = 0; offset < PRODUCTS; offset += 16 * TILE) {
        __m256i left[TILE], right[TILE];
        for (int i = 0; i < TILE; i++) {
            left[i] = VECTOR(accumulator + offset, i);
            right[i] = VECTOR(accumulator + PRODUCTS + offset, i);
        }
        for (int change = 0; change < changes->count; change++) {
            const int16_t *on = weights->rows[changes->on[change]] + offset;
            const int16_t *off = weights->rows[changes->off[change]] + offset;
            for (int i = 0; i < TILE; i++) {
                left[i] = _mm256_add_epi16(left[i], _mm256_sub_epi16(VECTOR(on, i), VECTOR(off, i)));
                right[i] = _mm256_add_epi16(
                    right[i], _mm256_sub_epi16(VECTOR(on + PRODUCTS, i), VECTOR(off + PRODUCTS, i)));
            }
        }
        for (int i = 0; i < TILE; i++) {
            _mm256_storeu_si256((__m256i *)(accumulator + offset) + i, left[i]);
            _mm256_storeu_si256((__m256i *)(accumulator + PRODUCTS + offset) + i, right[i]);
            /* `right` needs no lower clip: packing turns a negative product into 0. */
            left[i] = _mm256_mulhrs_epi16(_mm256_min_epi16(_mm256_max_epi16(left[i], zero), one),
                                          _mm256_min_epi16(right[i], one));
        }
        for (int i = 0; i < TILE / 2; i++)
            _mm256_storeu_si256((__m256i *)(products + offset) + i,
                                in_order(_mm256_packus_epi16(left[2 * i], left[2 * i + 1])));
    }
}

TARGET_AVX2 static inline int32_t avx2_kernel(const Weights *weights, const Head *head,
                                              const Changes *changes, int16_t *accumulator) {
    uint8_t products[PRODUCTS];
    first_layer(weights, changes, accumulator, products);

    const __m256i ones = _mm256_set1_epi16(1);
    __m256i sums[2] = {VECTOR(head->second_biases, 0), VECTOR(head->second_biases, 1)};
    for (int block = 0; block < PRODUCTS / 4; block += 4)
        for (int group = block; group < block + 4; group++) {
            __m256i four = broadcast_word(products + 4 * group);
            for (int i = 0; i < 2; i++) {
                __m256i pairs = _mm256_maddubs_epi16(four, VECTOR(head->second_weights[group], i));
                sums[i] = _mm256_add_epi32(sums[i], _mm256_madd_epi16(pairs, ones));
            }
        }
    __m256i second = activations(sums[0], sums[1]);

    __m256i third[THIRD / 8];
    for (int i = 0; i < THIRD / 8; i++) third[i] = VECTOR(head->third_biases, i);
    for (int pair = 0; pair < SECOND / 2; pair++) {
        __m256i two = _mm256_permutevar8x32_epi32(second, _mm256_set1_epi32(pair));
        for (int i = 0; i < THIRD / 8; i++)
            third[i] = _mm256_add_epi32(
                third[i], _mm256_madd_epi16(two, VECTOR(head->third_weights[pair], i)));
    }

    __m256i output = _mm256_setzero_si256();
    for (int i = 0; i < THIRD / 16; i++) {
        __m256i active = activations(_mm256_srai_epi32(third[2 * i], THIRD_SHIFT),
                                     _mm256_srai_epi32(third[2 * i + 1], THIRD_SHIFT));
        output = _mm256_add_epi32(output, _mm256_madd_epi16(active, VECTOR(head->output_weights, i)));
    }
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(output), _mm256_extracti128_si256(output, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
    return (int32_t)((uint32_t)_mm_cvtsi128_si32(sum) + (uint32_t)head->output_bias[0]);
}
#else
#define avx2_kernel portable_kernel /* Never chosen: cpu_has_avx2() is 0 here. */
#endif

#endif
