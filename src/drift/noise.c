#include "drift/noise.h"

#include "base/random.h"

void noise_init(Noise *noise, uint64_t seed) {
    for (uint32_t i = 0; i < NOISE_VALUES; i++) {
        const RandomWords words = random_words(seed, 0, i);
        for (int c = 0; c < 4; c++)
            noise->values[i][c] = (float)(2 * random_uniform(words.v[c]) - 1);
    }
}

static inline Channels between(Channels from, Channels to, float share) {
    return from + share * (to - from);
}

static inline Channels along_x(const Noise *noise, uint32_t hash, float share) {
    const uint32_t first = (hash ^ hash >> 15) * 0x85ebca6bU >> 22, next = hash + 0x9e3779b1U;
    return between(noise->values[first], noise->values[(next ^ next >> 15) * 0x85ebca6bU >> 22],
                   share);
}

/* `at` is positive. */
static inline Channels octave_at(const Noise *noise, Vec3 at) {
    const uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y, z = (uint32_t)at.z, row = 0xc2b2ae3dU,
                   layer = 0x27d4eb2fU;
    const uint32_t hash = x * 0x9e3779b1U + y * row + z * layer;
    const Channels part = {(float)(at.x - x), (float)(at.y - y), (float)(at.z - z), 0},
                   eased = part * part * (3 - 2 * part);
    return between(
        between(along_x(noise, hash, eased[0]), along_x(noise, hash + row, eased[0]), eased[1]),
        between(along_x(noise, hash + layer, eased[0]),
                along_x(noise, hash + row + layer, eased[0]), eased[1]),
        eased[2]);
}

Channels noise_at(const Noise *noise, Vec3 place, Octaves octaves) {
    Channels sum = {0};
    Vec3 at = vec_scale(place, 1 / octaves.coarsest_rad);
    float strength = 1;
    for (int octave = 0; octaves.coarsest_rad >= octaves.finest_rad * (1 << octave); octave++) {
        /* Each octave is turned as it is doubled, so that their grids do not line up. */
        at = (Vec3){0.8 * at.y + 0.6 * at.z, -0.8 * at.x + 0.36 * at.y - 0.48 * at.z,
                    -0.6 * at.x - 0.48 * at.y + 0.64 * at.z};
        const double shift = 10000.37 + 101.21 * octave;
        sum += strength * octave_at(noise, vec_add(at, (Vec3){shift, shift, shift}));
        at = vec_scale(at, 2);
        strength *= octaves.persistence;
    }
    return sum;
}
