#include "galaxy/soften.h"

#include <glib.h>

enum { LEAST_SIDE_FOR_THREADS = 200 };

/* By 1-2-1 each way; the rim is repeated. */
static float *blurred(const float *image, size_t side) {
    float *result = g_new(float, side *side);
#pragma omp parallel for if (side > LEAST_SIDE_FOR_THREADS)
    for (size_t r = 0; r < side; r++) {
        const float *below = image + (r ? r - 1 : 0) * side, *row = image + r * side,
                    *above = image + MIN(r + 1, side - 1) * side;
        float before = below[0] + 2 * row[0] + above[0], at = before;
        for (size_t c = 0; c < side; c++) {
            const size_t next = MIN(c + 1, side - 1);
            const float after = below[next] + 2 * row[next] + above[next];
            result[r * side + c] = (before + 2 * at + after) / 16;
            before = at;
            at = after;
        }
    }
    return result;
}

static float *halved(const float *image, size_t side) {
    const size_t half = (side + 1) / 2;
    float *result = g_new(float, half *half);
    for (size_t r = 0; r < half; r++) {
        const float *low = image + 2 * r * side, *high = image + MIN(2 * r + 1, side - 1) * side;
        for (size_t c = 0; c < half; c++) {
            const size_t right = MIN(2 * c + 1, side - 1);
            result[r * half + c] = (low[2 * c] + low[right] + high[2 * c] + high[right]) / 4;
        }
    }
    return result;
}

/* The cell of the halved image that is second nearest to a pixel. */
static size_t neighbor(size_t pixel, size_t half) {
    return pixel % 2 ? MIN(pixel / 2 + 1, half - 1) : MAX(pixel / 2, 1) - 1;
}

/* A pixel takes `share` from its own level, or more where its mean count nears `enough`. */
static void soften(float *image, size_t side, int levels, float share, float enough) {
    if (levels <= 0)
        return;
    const size_t half = (side + 1) / 2;
    g_autofree float *fine = blurred(image, side);
    g_autofree float *coarse = halved(fine, side);
    soften(coarse, half, levels - 1, share, enough / 4);
#pragma omp parallel for if (side > LEAST_SIDE_FOR_THREADS)
    for (size_t r = 0; r < side; r++) {
        const float *near = coarse + r / 2 * half, *far = coarse + neighbor(r, half) * half;
        for (size_t c = 0; c < side; c++) {
            const size_t other = neighbor(c, half);
            const float wide = (9 * near[c / 2] + 3 * (near[other] + far[c / 2]) + far[other]) / 16;
            const float own = enough > 0 ? wide / (wide + enough) : share;
            image[r * side + c] = wide + own * (fine[r * side + c] - wide);
        }
    }
}

/* The widest blur is a twentieth of the picture or less. */
static int levels_for(size_t side) {
    return (int)g_bit_storage(side) - 5;
}

void soften_points(float *image, size_t side, double share) {
    soften(image, side, levels_for(side), (float)share, 0);
}

void soften_counts(float *image, size_t side, double enough) {
    /* The finest blur gathers from about seven pixels. */
    soften(image, side, levels_for(side), 0, (float)enough / 7);
}
