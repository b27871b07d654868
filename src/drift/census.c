/* Areas and volumes, added up from the cells themselves. */
#include "drift/step.h"

static Amounts count_tile(const World *world, const Shell *shell, const Tile *tile) {
    Amounts sum = {0};
    for (int row = 0; row < TILE; row++) {
        unsigned bits = shell_row(shell, tile, row);
        const float *areas =
            bits ? &world->lattice->areas_km2[lattice_index(
                       world->lattice, tile->corner % SITE_FACE + (Site)row * SITE_ROW)]
                 : NULL;
        for (; bits; bits &= bits - 1) {
            const Parcel *crust = &tile->cells[row][__builtin_ctz(bits)];
            const double area = areas[__builtin_ctz(bits)];
            sum.area_km2 += area;
            if (world_is_continent(world, crust))
                sum.continent_km2 += area;
            else
                sum.birth_km2_myr += area * crust->birth_myr;
            if (crust->felsic_km > 0 || crust->bump_m > world->depths_m[0]) {
                sum.volume_km3 += area * crust->felsic_km;
                sum.land_km2 += world_height(world, crust) >= 0 ? area : 0;
            }
        }
    }
    return sum;
}

static void add_amounts(Amounts *sum, const Amounts *part) {
    sum->area_km2 += part->area_km2;
    sum->continent_km2 += part->continent_km2;
    sum->land_km2 += part->land_km2;
    sum->volume_km3 += part->volume_km3;
    sum->birth_km2_myr += part->birth_km2_myr;
}

/* For its middle and its drag, a tile counts as if it lay at its center. */
static Census count_plate(const World *world, const Shell *shell) {
    Census sum = {0};
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        Tile *tile = shell->tiles[t];
        if (!tile)
            continue;
        /* Islands also sink as the floor under them cools. */
        if (!tile->is_counted ||
            (tile->amounts.land_km2 > 0 && world->state.shaped_myr == world->state.time_myr))
            tile->amounts = count_tile(world, shell, tile);
        tile->is_counted = true;
        const Amounts part = tile->amounts;
        const double ocean_km2 = part.area_km2 - part.continent_km2;
        sum.old_km2 +=
            part.birth_km2_myr < (world->state.time_myr - world->rules.failure_age) * ocean_km2
                ? ocean_km2
                : 0;
        const int side = world->lattice->side, column = site_column(tile->corner) - 1,
                  row = site_row(tile->corner) - 1;
        const Vec3 center = cube_grid_place((size_t)side, site_face(tile->corner),
                                            (column + MIN(column + TILE, side)) / 2.0,
                                            (row + MIN(row + TILE, side)) / 2.0);
        const double at[] = {center.x, center.y, center.z},
                     grip = part.area_km2 + (world->rules.keel_drag - 1) * part.continent_km2;
        add_amounts(&sum.amounts, &part);
        sum.middle = vec_add(sum.middle, vec_scale(center, part.area_km2));
        sum.continent_middle = vec_add(sum.continent_middle, vec_scale(center, part.continent_km2));
        for (int i = 0; i < 9; i++) {
            sum.inertia[i / 3][i % 3] += part.area_km2 * ((i / 3 == i % 3) - at[i / 3] * at[i % 3]);
            sum.drag[i / 3][i % 3] += grip * ((i / 3 == i % 3) - at[i / 3] * at[i % 3]);
        }
    }
    return sum;
}

void world_take_census(World *world) {
#pragma omp parallel for schedule(dynamic)
    for (int plate = 0; plate < MOST_PLATES; plate++)
        if (world->shells[plate])
            world->state.plates[plate].census = count_plate(world, world->shells[plate]);
    EACH_PLATE (plate, world_plates(world))
        if (world->state.plates[plate].census.amounts.area_km2 == 0)
            world_remove_plate(world, (int)plate);
}

Amounts world_amounts(const World *world) {
    Amounts sum = {0};
    EACH_PLATE (plate, world_plates(world)) {
        add_amounts(&sum, &world->state.plates[plate].census.amounts);
        for (size_t i = 0; i < world->loads[plate]->len; i++)
            sum.volume_km3 += g_array_index(world->loads[plate], Load, i).volume_km3;
    }
    return sum;
}
