#include "globe/tints.h"

#include <math.h>

/* A list of these ends at a share of 1. */
typedef struct {
    float share;
    Rgb color;
} Stop;

static const Stop SEA[] = {{0, {150, 205, 222}},   {0.03F, {118, 183, 214}},
                           {0.2F, {78, 148, 198}}, {0.45F, {50, 114, 176}},
                           {0.7F, {32, 82, 146}},  {1, {16, 44, 100}}};

static const Stop LAND[] = {{0, {96, 142, 88}},       {0.035F, {128, 162, 100}},
                            {0.09F, {178, 187, 122}}, {0.17F, {214, 198, 142}},
                            {0.3F, {200, 164, 114}},  {0.48F, {172, 136, 108}},
                            {0.7F, {190, 176, 168}},  {1, {250, 250, 252}}};

static void fill(Rgb *colors, const Stop *stop) {
    for (int i = 0; i < TINT_STEPS; i++) {
        const float share = (float)i / (TINT_STEPS - 1);
        stop += share > stop[1].share;
        colors[i] = stop->color + (share - stop->share) / (stop[1].share - stop->share) *
                                      (stop[1].color - stop->color);
    }
}

/* The extremes are rare, so the tints end short of them. */
void tints_init(Tints *tints, double sea_level_m, double min_m, double max_m) {
    const double least = fmax(0.2 * (max_m - min_m), 1e-3);
    tints->sea_level_m = (float)sea_level_m;
    tints->depth_m = (float)fmax(0.75 * (sea_level_m - min_m), least);
    tints->height_m = (float)fmax(0.75 * (max_m - sea_level_m), least);
    fill(tints->sea, SEA);
    fill(tints->land, LAND);
}
