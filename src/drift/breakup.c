/* How plates begin. Strain gathers in a plate with its size and with its old sea floor, and when it
 * passes a limit drawn by chance the plate rifts, or its ocean breaks away and starts to sink. */
#include "base/random.h"
#include "drift/pieces.h"
#include "drift/step.h"

/* Gives two plates that were one a relative spin, about their common one. */
static void part(World *world, int plate, int child, Vec3 own_spin, double child_share) {
    PlateState *state = &world->state.plates[plate];
    const Vec3 spin =
        rotation_apply(state->pose, vec_scale(own_spin, world->rules.rift_speed / EARTH_RADIUS_KM));
    world->state.plates[child].spin = vec_add(state->spin, vec_scale(spin, 1 - child_share));
    state->spin = vec_sub(state->spin, vec_scale(spin, child_share));
    world->state.plates[child].drive = world->state.plates[child].spin;
    state->drive = state->spin;
    world_settle_pieces(world, child);
    if (world->shells[plate])
        world_settle_pieces(world, plate);
}

/* Along a ragged great circle through its continents. */
static void rift(World *world, int plate, GArray *sites, Vec3 chance) {
    const Census *census = &world->state.plates[plate].census;
    const Vec3 middle =
        vec_unit(vec_add(vec_add(census->middle, vec_scale(census->continent_middle, 4)), chance));
    const Vec3 across = vec_unit(vec_cross(middle, chance));
    const Noise outline =
        noise_new(world->rules.seed, DRAW_OUTLINE + (uint32_t)(1e6 * (chance.x + 0.5)),
                  (Octaves){0.5, 0.01, 0.5F});
    size_t count = 0;
    for (size_t i = 0; i < sites->len; i++) {
        const Vec3 own = lattice_place(world->lattice, g_array_index(sites, Site, i));
        const double side = vec_dot(own, across);
        if (side + (fabs(side) > 0.35 ? 0 : 0.22 * noise_at(&outline, own)) > 0)
            g_array_index(sites, Site, count++) = g_array_index(sites, Site, i);
    }
    const double share = (double)count / sites->len;
    const int child = share > 0.1 && share < 0.9
                          ? world_split(world, plate, (const Site *)sites->data, count)
                          : -1;
    world->state.books.rifts += child >= 0;
    if (child >= 0)
        part(world, plate, child, vec_cross(middle, across), share);
}

/* The basin with the most old floor sets off toward that floor's side. */
static void fail_margin(World *world, int plate, GArray *sites, Vec3 chance) {
    Shell *shell = world->shells[plate];
    const guint all = sites->len;
    guint count = 0;
    for (size_t i = 0; i < all; i++)
        if (!world_is_continent(world, shell_crust(shell, g_array_index(sites, Site, i))))
            g_array_index(sites, Site, count++) = g_array_index(sites, Site, i);
    g_autoptr(GArray) basins = shell_find_pieces(shell, g_array_set_size(sites, count));
    Piece best = {0};
    Vec3 heading = {0, 0, 0};
    double most_km2 = 0;
    for (const Piece *basin = (const Piece *)basins->data;
         basin < (const Piece *)basins->data + basins->len; basin++) {
        Vec3 middle = {0, 0, 0}, old_middle = {0, 0, 0};
        double old_km2 = 0;
        for (size_t i = basin->first;
             basin->area_km2 > world->rules.least_plate && i < basin->first + basin->count; i++) {
            const Site site = g_array_index(sites, Site, i);
            const Vec3 place =
                vec_scale(lattice_place(world->lattice, site), lattice_area(world->lattice, site));
            const bool is_old = world->state.time_myr - shell_crust(shell, site).birth_myr >
                                world->rules.failure_age;
            middle = vec_add(middle, place);
            old_middle = vec_add(old_middle, vec_scale(place, is_old));
            old_km2 += is_old ? lattice_area(world->lattice, site) : 0;
        }
        if (old_km2 > most_km2) {
            best = *basin;
            most_km2 = old_km2;
            heading =
                vec_unit(vec_cross(middle, vec_add(vec_unit(old_middle), vec_scale(chance, 0.1))));
        }
    }
    const int child =
        best.count && best.count < 0.97 * all
            ? world_split(world, plate, &g_array_index(sites, Site, best.first), best.count)
            : -1;
    world->state.books.failures += child >= 0;
    if (child >= 0)
        part(world, plate, child, heading, (double)best.count / all);
}

void world_break(World *world, double span_myr) {
    const Rules *rules = &world->rules;
    EACH_PLATE (plate, world_plates(world)) {
        PlateState *state = &world->state.plates[plate];
        const Census *census = &state->census;
        const RandomWords words = random_words(
            rules->seed, DRAW_RIFT, (uint32_t)state->name << 12 | (uint32_t)state->breaks);
        const double size = (census->amounts.area_km2 + census->amounts.continent_km2) /
                            rules->rift_area,
                     limit = 0.5 + random_uniform(words.v[0]);
        state->strain += span_myr / rules->rift_time * size * size;
        state->sag += span_myr / rules->rift_time * census->old_km2 / rules->failure_area;
        if (!world->shells[plate] || fmax(state->strain, state->sag) < limit)
            continue;
        const bool rifts = state->strain >= limit;
        *(rifts ? &state->strain : &state->sag) = 0;
        state->breaks++;
        g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
        shell_list(world->shells[plate], false, sites);
        (rifts ? rift : fail_margin)(world, (int)plate, sites,
                                     (Vec3){random_uniform(words.v[1]) - 0.5,
                                            random_uniform(words.v[2]) - 0.5,
                                            random_uniform(words.v[3]) - 0.5});
    }
}
