/* Random numbers without a state: each is a function of a seed, a purpose and an index, so that
 * any thread can draw any of them. */
#pragma once

#include <Random123/threefry.h>
#include <stdint.h>

/* The fewest for which Random123's authors know of no statistical flaw. */
enum { RANDOM_ROUNDS = 12 };

typedef threefry4x32_ctr_t RandomWords;

static inline __attribute__((always_inline)) RandomWords
random_words(uint64_t seed, uint32_t purpose, uint32_t index) {
    const threefry4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32), purpose, 0}};
    return threefry4x32_R(RANDOM_ROUNDS, (threefry4x32_ctr_t){{index, 0, 0, 0}}, key);
}

/* Strictly between 0 and 1. */
static inline double random_uniform(uint32_t word) {
    return (word + 0.5) * 0x1p-32;
}
