/* A start from a plate model and a relief. */
#include "base/embed.h"
#include "base/same.h"
#include "drift/start.h"
#include "globe/terrain.h"

EMBED(ages, "seafloor_age.bin");
EMBED(thicknesses, "crust_thickness.bin");

/* Continents are long cold. */
static const float CONTINENT_AGE_MYR = 400;

Relief *earth_ages(void) {
    return relief_unpack(embedded_ages, (Graticule){901, 1800, -90, 0.2, -180}, 0.25);
}

typedef struct {
    const Locator *locator;
    const Terrain *heights, *thicknesses;
    const Relief *ages; /* NULL for a relief of the user's */
} Maps;

/* The thickness or the age that would give this height. */
static void explain_height(const World *world, Origin *origin) {
    const float depth_m = -origin->height_m, old_m = world_depth(world, CONTINENT_AGE_MYR);
    if (depth_m < 0.8F * world->depths_m[0]) {
        origin->felsic_km = world->shore_km - depth_m / (depth_m > 0 ? old_m / world->shore_km
                                                                     : world->rise_m_per_km);
        return;
    }
    int step = 0;
    for (int jump = 2048; jump > 0; jump /= 2)
        step += world->depths_m[step + jump] < depth_m ? jump : 0;
    origin->age_myr = MIN((float)step / DEPTH_STEPS_PER_MYR, 180);
}

static Origin origin_at(const void *user, const World *world, Vec3 place) {
    const Maps *maps = user;
    const double latitude = DEG_PER_RAD *
                            same_atan2_f64(place.z, sqrt(place.x * place.x + place.y * place.y)),
                 longitude = DEG_PER_RAD * same_atan2_f64(place.y, place.x);
    const Feature *feature = locator_find(maps->locator, place, IGNORE_NONE);
    /* Outlines that were drawn one by one leave slivers between them. */
    for (int i = 0; !feature && i < 6 * 12; i++)
        feature =
            locator_find(maps->locator,
                         vec_unit(vec_add(place, vec_scale(cube_point((CubePlace){i % 6, 0.1, 0.2}),
                                                           1e-3 * (1 << i / 6)))),
                         IGNORE_NONE);
    Origin origin = {feature ? feature->plate : 0, 0, CONTINENT_AGE_MYR,
                     terrain_height(maps->heights, latitude, longitude)};
    if (!maps->ages) {
        explain_height(world, &origin);
        return origin;
    }
    const Graticule *grid = &maps->ages->grid;
    const int level =
        maps->ages->levels[(size_t)((latitude + 90) / grid->row_step_deg + 0.5) * grid->columns +
                           (size_t)((longitude + 180) / grid->row_step_deg + 0.5) % grid->columns];
    if (level >= 0)
        origin.age_myr = (float)(level * maps->ages->meters_per_level);
    else
        origin.felsic_km =
            fmaxf(terrain_height(maps->thicknesses, latitude, longitude) / 1000, world->buoyant_km);
    return origin;
}

World *world_of_plates(const Rules *rules, const PlateModel *model, const Relief *relief,
                       bool is_earth) {
    g_autoptr(Relief) ages = is_earth ? earth_ages() : NULL;
    g_autoptr(Relief) crust =
        relief_unpack(embedded_thicknesses, (Graticule){180, 360, -89.5, 1, -179.5}, 10);
    g_autoptr(Terrain) heights = terrain_new(relief, 5.0 * rules->resolution);
    g_autoptr(Terrain) thicknesses = terrain_new(crust, 360);
    Start start = {(int)model->plates->len, .origin_at = origin_at,
                   &(Maps){model->locator, heights, thicknesses, ages}};
    for (int plate = 0; plate < start.plate_count; plate++)
        start.spins[plate] = g_array_index(model->plates, Plate, plate).spin;
    return world_new(rules, &start);
}
