/* Fractal noise on the sphere, in four independent channels. Finer octaves only add detail, so a
 * seed gives the same world at every resolution. */
#pragma once

#include <stdint.h>

#include "sphere/vec3.h"

typedef float Channels __attribute__((vector_size(16)));

enum { NOISE_VALUES = 1024 };

typedef struct {
    Channels values[NOISE_VALUES];
} Noise;

void noise_init(Noise *noise, uint64_t seed);

typedef struct {
    double coarsest_rad, finest_rad; /* the distance between an octave's values */
    float persistence;               /* each octave's strength over that of the one before */
} Octaves;

/* With a standard deviation of about 0.4 for the first octave. */
Channels noise_at(const Noise *noise, Vec3 place, Octaves octaves);
