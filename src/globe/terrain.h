/* A relief as a smooth surface, averaged down to the size at which it will be seen. */
#pragma once

#include "globe/relief.h"
#include "sphere/vec3.h"

typedef struct {
    Graticule grid;
    float *heights_m; /* with a rim that goes on over the poles and around the back */
    float min_m, max_m;
} Terrain;

/* `columns` is how many samples would go once around the equator. */
Terrain *terrain_new(const Relief *relief, double columns);
void terrain_free(Terrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terrain, terrain_free)

/* The height, and its partial derivatives in meters per radian along the ground. */
typedef struct {
    float height_m, east, north;
} Ground;

void terrain_sample(const Terrain *terrain, const Vec3 *places, size_t count, Ground *grounds);

/* Bilinear, with the same bits on every processor. */
float terrain_height(const Terrain *terrain, double latitude_deg, double longitude_deg);

/* Of the surface whose radius is 1 + `lift` × height. */
static inline Vec3 ground_normal(Vec3 place, Ground ground, double lift) {
    const double per_across = 1 / sqrt(place.x * place.x + place.y * place.y + 1e-300);
    const Vec3 east = {-place.y * per_across, place.x * per_across, 0};
    const Vec3 slope =
        vec_add(vec_scale(east, ground.east), vec_scale(vec_cross(place, east), ground.north));
    return vec_unit(vec_sub(vec_scale(place, 1 + lift * ground.height_m), vec_scale(slope, lift)));
}
