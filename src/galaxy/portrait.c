/* One star of the model stands for thousands. The old ones would be far too many to tell apart, so
 * they glow with their mean light, and only the young and the giants show as points. */
#include "galaxy/portrait.h"

#include <string.h>

#include "base/units.h"
#include "galaxy/dust.h"
#include "galaxy/soften.h"
#include "galaxy/starlight.h"

enum { CURVE_STEPS = 4096 };

/* A black body of this temperature comes out white, as a whole spiral galaxy does on photographs.
 */
static const double WHITE_K = 5400;

static const double GIANTS_AS_POINTS = 0.07; /* the rest of their light is in the glow */
static const double GLOW_STARS = 900;        /* averaged for each point of the glow */
static const float REDDENING[] = {0.76F, 1, 1.3F};

/* In units of the mean brightness inside the half-mass radius. */
static const double SOFTENING = 0.045, WHITE_LEVEL = 8;

static const float SKY[] = {0.012F, 0.016F, 0.03F};

static double mean_size2(const StarClass *class) {
    return (pow(class->size_min, 2) + class->size_min * class->size_max + pow(class->size_max, 2)) /
           3;
}

/* What the types from `first` to `end` add to the mean star. */
static Light mean_light(const Galaxy *galaxy, int first, int end, double weight) {
    const Light white = starlight(WHITE_K);
    Light sum = {{0}};
    for (int t = first; t < end; t++) {
        const Light light = starlight(STAR_TEMPERATURES_K[t]);
        for (int c = 0; c < 3; c++)
            sum.rgb[c] += weight * galaxy_type_share(galaxy, t) *
                          mean_size2(&galaxy->spec.classes[t]) * light.rgb[c] / white.rgb[c] *
                          light_luminance(white);
    }
    return sum;
}

Tally portrait_tally(const Galaxy *galaxy, size_t side, double inclination_deg) {
    Tally tally = {TALLY_LIGHT, .sight = {side, side, galaxy->frame, inclination_deg}};
    const double young =
        light_luminance(mean_light(galaxy, 0, YOUNG_TYPES, 1)) / galaxy->type_ends[YOUNG_TYPES - 1];
    for (int t = 0; t < YOUNG_TYPES && young > 0; t++)
        tally.light[t] =
            (float)(LIGHT_STEPS * light_luminance(starlight(STAR_TEMPERATURES_K[t])) / young);
    tally.light[STAR_RED_GIANT] =
        (float)(LIGHT_STEPS / mean_size2(&galaxy->spec.classes[STAR_RED_GIANT]));
    return tally;
}

/* The light of one count in each layer, with the mean inside the half-mass radius as 1. */
static void weigh_layers(const Galaxy *galaxy, const Measures *measures, const Sight *sight,
                         float weights[LAYERS][3]) {
    const double young_share = galaxy->type_ends[YOUNG_TYPES - 1];
    const double pixels =
        measures->half_mass_radius / sight->half_width * (double)sight->columns / 2;
    const double area =
        M_PI * pixels * pixels * fmax(cos(RAD_PER_DEG * sight->inclination_deg), 0.3);
    const double unit = fmax(area, 1) / (measures->star_count / 2 *
                                         light_luminance(mean_light(galaxy, 0, STAR_TYPES, 1)));
    const Light old = mean_light(galaxy, YOUNG_TYPES, STAR_TYPES, unit),
                young = mean_light(galaxy, 0, YOUNG_TYPES, unit);
    const Light giants = mean_light(galaxy, STAR_RED_GIANT, STAR_TYPES, unit * GIANTS_AS_POINTS);
    for (int c = 0; c < 3; c++) {
        weights[LAYER_NEAR][c] = weights[LAYER_FAR][c] =
            (float)((old.rgb[c] - giants.rgb[c]) / fmax(1 - young_share, 1e-12));
        weights[LAYER_YOUNG][c] = (float)(young.rgb[c] / LIGHT_STEPS / fmax(young_share, 1e-12));
        weights[LAYER_GIANTS][c] = (float)(giants.rgb[c] / LIGHT_STEPS /
                                           fmax(galaxy_type_share(galaxy, STAR_RED_GIANT), 1e-12));
    }
}

/* Close to e^−τ, at a fraction of its cost. */
static inline float transmission(float depth) {
    const float quarter = 1 + depth / 4;
    return 1 / (quarter * quarter * quarter * quarter);
}

/* Turns the counts into softened floats where they lie. Points that dust hides cast no halo. */
static float *soften_layers(Tally *light, const float *depths) {
    const size_t side = light->sight.columns, area = side * side;
    G_STATIC_ASSERT(sizeof(float) == sizeof *light->counts);
    for (size_t i = 0; i < LAYERS * area; i++)
        memcpy(&light->counts[i], &(float){(float)light->counts[i]}, sizeof(float));
    float *layers = (float *)(void *)g_steal_pointer(&light->counts);
    for (size_t i = 0; i < area; i++) {
        layers[LAYER_YOUNG * area + i] *= transmission(0.3F * depths[i]);
        layers[LAYER_GIANTS * area + i] *= transmission(0.3F * depths[i]);
    }
    soften_counts(layers + LAYER_NEAR * area, side, GLOW_STARS);
    soften_counts(layers + LAYER_FAR * area, side, GLOW_STARS);
    soften_points(layers + LAYER_YOUNG * area, side, 0.22);
    soften_points(layers + LAYER_GIANTS * area, side, 0.7);
    return layers;
}

/* The stretch is applied to the luminance, which keeps hues; what is too bright pales to white. */
static int32_t expose(const float rgb[3], const float *curve) {
    const float luminance = 0.3F * rgb[0] + 0.5F * rgb[1] + 0.2F * rgb[2] + 1e-12F;
    const float at = MIN(sqrtf(luminance / (float)WHITE_LEVEL / 4), 0.9999F) * CURVE_STEPS;
    const int step = (int)at;
    const float level = curve[step] + (at - (float)step) * (curve[step + 1] - curve[step]);
    const float color = 0.72F * (1 - level * level * level);
    int32_t pixel = 0;
    for (int c = 0; c < 3; c++) {
        const float value = level * (1 + color * (rgb[c] / luminance - 1)) + SKY[c] * (1 - level);
        pixel = pixel << 8 | (int32_t)(255 * CLAMP(value, 0, 1) + 0.5F);
    }
    return pixel;
}

void portrait_develop(const Galaxy *galaxy, Tally *light, const Tally *census,
                      const Measures *measures, double dust, int32_t *pixels) {
    /* The share of the dust that lies in front of each layer. */
    static const float screened[] = {
        [LAYER_NEAR] = 0.3F, [LAYER_FAR] = 1, [LAYER_YOUNG] = 0.4F, [LAYER_GIANTS] = 0.4F};
    const size_t area = light->sight.columns * light->sight.rows;
    float weights[LAYERS][3], curve[CURVE_STEPS + 1];
    weigh_layers(galaxy, measures, &light->sight, weights);
    for (int i = 0; i <= CURVE_STEPS; i++) {
        const double level = asinh(4 * WHITE_LEVEL * pow((double)i / CURVE_STEPS, 2) / SOFTENING) /
                             asinh(WHITE_LEVEL / SOFTENING);
        curve[i] = (float)(1.08 * level / pow(1 + pow(1.08 * level, 6), 1.0 / 6));
    }
    g_autofree float *depths = dust_depths(galaxy, census, measures, &light->sight, dust);
    g_autofree float *layers = soften_layers(light, depths);
#pragma omp parallel for schedule(dynamic, 4096)
    for (size_t i = 0; i < area; i++) {
        float rgb[3] = {0};
        for (int layer = 0; layer < LAYERS; layer++)
            for (int c = 0; c < 3; c++)
                rgb[c] += weights[layer][c] * layers[layer * area + i] *
                          transmission(screened[layer] * REDDENING[c] * depths[i]);
        pixels[i] = expose(rgb, curve);
    }
}
