/* The random draws that the kernels of both models share. */
#pragma once

#include "base/random.h"
#include "base/simd.h"
#include "galaxy/stars.h"

/* Four random words for each star of a block. */
typedef struct {
    uint32_t words[4][STAR_ROOM];
} Draws;

static inline void draws_fill(Draws *restrict draws, uint64_t seed, uint32_t purpose,
                              const uint32_t *restrict indices, size_t count) {
    const size_t whole = (count + LANES_F32 - 1) / LANES_F32 * LANES_F32;
    for (size_t i = 0; i < whole; i++) {
        const RandomWords words = random_words(seed, purpose, indices[i]);
        draws->words[0][i] = words.v[0];
        draws->words[1][i] = words.v[1];
        draws->words[2][i] = words.v[2];
        draws->words[3][i] = words.v[3];
    }
}

/* From 0 to just under 1. It leaves the word's lowest bits unused. */
static inline VecF32 draws_uniform(const Draws *draws, int word, size_t star) {
    return __builtin_convertvector((VecI32)(U32_AT(draws->words[word], star) >> 8), VecF32) *
           0x1p-24F;
}

static inline VecI32 draws_coin(const Draws *draws, int word, size_t star) {
    return (I32_AT(draws->words[word], star) & 1) != 0;
}

/* Sets the types of the stars from `star` on by where `rank` falls among the shares, and their
 * sizes by `size_rank`. Both run from 0 to just under 1. */
static inline void draws_classify(const Galaxy *galaxy, VecF32 rank, VecF32 size_rank, Stars *stars,
                                  size_t star) {
    const StarClass *classes = galaxy->spec.classes;
    VecI32 type = {0};
#pragma GCC unroll 8
    for (int t = 0; t < STAR_TYPES - 1; t++)
        type -= rank >= (float)galaxy->type_ends[t];
    I32_AT(stars->type, star) = type;
    if (!stars->in_full)
        return;
    VecF32 min = {0}, max = {0};
    for (int t = 0; t < STAR_TYPES; t++) {
        min = simd_select(type == t, simd_f32((float)classes[t].size_min), min);
        max = simd_select(type == t, simd_f32((float)classes[t].size_max), max);
    }
    F32_AT(stars->size, star) = min + size_rank * (max - min);
}
