#include "globe/scene.h"

/* The sines of 6°, 12° and 18°, and the light that is left beyond each. */
static const float TWILIGHT_ENDS[] = {0.104528F, 0.207912F, 0.309017F},
                   TWILIGHTS[] = {0.56F, 0.46F, 0.375F, 0.3F};

static const Rgb NIGHT = {0.72F, 0.84F, 1.15F, 0}, DAWN = {1.1F, 0.92F, 0.8F, 0},
                 NOON = {1.04F, 1.03F, 1, 0};

/* Of the slopes' shading, what shows through the water. */
static const float UNDER_WATER = 0.5F;

static inline float unit(float x) {
    return x > 0 ? x < 1 ? x : 1 : 0;
}

static inline Rgb mix(Rgb from, Rgb to, float share) {
    return from + share * (to - from);
}

/* 0 on one side of an edge and 1 on the other, over one pixel. */
static inline float past(float distance, float pixel) {
    return unit(0.5F + distance / pixel);
}

static inline float twilight(float up, float pixel) {
    float light = TWILIGHTS[0];
    for (int band = 0; band < 3; band++)
        light += (TWILIGHTS[band + 1] - TWILIGHTS[band]) * past(-up - TWILIGHT_ENDS[band], pixel);
    return light;
}

float scene_daylight(const Scene *scene, Vec3 place) {
    return scene->has_sun ? 0.2F + 0.8F * unit(((float)vec_dot(place, scene->sun) + 0.25F) / 0.4F)
                          : 1;
}

/* How steeply the ground rises along a direction, per meter of exaggerated height. */
static inline float rise_along(Vec3 place, Ground ground, Vec3 direction) {
    const double east = place.x * direction.y - place.y * direction.x,
                 north = direction.z - place.z * vec_dot(place, direction);
    return (ground.east * (float)east + ground.north * (float)north) /
           sqrtf((float)(place.x * place.x + place.y * place.y) + 1e-30F);
}

/* Along the ground. */
static inline Vec3 toward_upper_left(const Scene *scene, Vec3 place) {
    if (!scene->is_cut_open)
        return vec_scale(vec_sub(scene->page_up, scene->page_right), M_SQRT1_2);
    const Vec3 east = vec_cross(scene->page_up, place);
    return vec_scale(vec_sub(scene->page_up, east), M_SQRT1_2 / sqrt(vec_dot(east, east) + 1e-4));
}

/* A slope's brightness against level ground's, under a light 45° up; steep ones never go black. */
static inline float hill_shade(float rise, float steepness2) {
    const float lambert = (1 - rise) / sqrtf(1 + steepness2) - 1;
    return 1 + lambert * (lambert > 0 ? 0.62F : 0.8F / (1 - 0.75F * lambert));
}

static inline Rgb sunlight(const Scene *scene, Vec3 place, Ground ground, float rise,
                           float steepness2, float land) {
    const float up = (float)vec_dot(place, scene->sun), pixel = (float)scene->pixel_rad;
    const float level = up > 0 ? up : 0, facing = (up - rise) / sqrtf(1 + steepness2);
    const float lit =
        scene->shadows ? shadows_light(scene->shadows, place, scene_radius(scene, ground.height_m))
                       : 1;
    const float day =
        MAX(past(up, pixel), scene->shadows && up < 0 ? lit * land * unit(8 * facing) : 0) *
        (up > 0 ? 0.25F + 0.75F * lit : 1);
    const float relief =
        (facing - up) / (0.55F + 0.45F * level) * (UNDER_WATER + (1 - UNDER_WATER) * land);
    const float brightness = (0.66F + 0.36F * sqrtf(level)) *
                             (1 + relief * (relief > 0 ? 0.6F : 0.8F / (1 - 0.8F * relief)));
    const Rgb dark = NIGHT * (twilight(up, pixel) * (1 - 0.2F * unit(rise) + 0.1F * unit(-rise)));
    return mix(dark, mix(DAWN, NOON, unit(4 * level)) * brightness, day);
}

void scene_shade(const Scene *scene, const Vec3 *places, const Ground *grounds, size_t count,
                 Rgb *colors) {
    const Tints *tints = scene->tints;
    const float lift = (float)scene->lift, pixel = (float)scene->pixel_rad;
    for (size_t i = 0; i < count; i++) {
        const Ground ground = grounds[i];
        const float slope2 = ground.east * ground.east + ground.north * ground.north,
                    steepness2 = lift * lift * slope2;
        const float land =
            past(ground.height_m - tints->sea_level_m + 1e-3F, pixel * sqrtf(slope2) + 1e-6F);
        const Rgb tint =
            mix(tint_of_sea(tints, ground.height_m), tint_of_land(tints, ground.height_m), land);
        const float rise =
            lift * rise_along(places[i], ground,
                              scene->has_sun ? scene->sun : toward_upper_left(scene, places[i]));
        if (scene->has_sun)
            colors[i] = tint * sunlight(scene, places[i], ground, rise, steepness2, land);
        else
            colors[i] = tint * (1 + (hill_shade(rise, steepness2) - 1) *
                                        (UNDER_WATER + (1 - UNDER_WATER) * land));
    }
}
