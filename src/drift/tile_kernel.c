/* Sums run down each column and then across, so they do not depend on the width of a vector. */
#include "base/simd.h"
#include "drift/tile.h"

/* 0 where there is no crust. */
static inline VecF32 areas_at(const Shell *shell, const Tile *tile, int row, int column) {
    const unsigned bits = shell_row(shell, tile, row) >> column;
    static const int32_t places[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                     256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const size_t index =
        bits ? lattice_index(shell->lattice, tile->corner % SITE_FACE + site_at(0, row, column))
             : 0;
    return simd_select((I32_AT(places, 0) & (int32_t)bits) != 0,
                       (VecF32)F32_AT(shell->lattice->areas_km2, index), (VecF32){0});
}

/* As world_height(). The floor's depth is looked up only if a chosen lane is thin enough to need
 * it. */
static inline VecF32 heights_at(const World *world, const Tile *tile, int row, int column,
                                VecI32 chosen) {
    const VecF32 excess_km = F32_AT(tile->planes->felsic_km[row], column) - world->shore_km;
    VecF32 depths_m = simd_f32(world->depths_m[0]);
    if (simd_any(chosen & (excess_km < 0))) {
        const VecI32 steps = simd_truncate(simd_clamp(
            ((float)world->state.time_myr - F32_AT(tile->planes->birth_myr[row], column)) *
                    (float)DEPTH_STEPS_PER_MYR +
                0.5F,
            0, DEPTH_STEPS));
#pragma GCC unroll 16
        for (size_t lane = 0; lane < LANES_F32; lane++)
            depths_m[lane] = world->depths_m[steps[lane]];
    }
    return F32_AT(tile->planes->bump_m[row], column) +
           excess_km * simd_select(excess_km >= 0, simd_f32(world->rise_m_per_km),
                                   depths_m / world->shore_km);
}

static inline void add_lanes(double *sum, VecF32 values) {
    for (size_t lane = 0; lane < LANES_F32; lane++)
        *sum += values[lane];
}

static Amounts count(const World *world, const Shell *shell, const Tile *tile) {
    Amounts sum = {0};
    for (int column = 0; column < TILE; column += (int)LANES_F32) {
        VecF32 area = {0}, continent = {0}, land = {0}, volume = {0}, birth = {0};
        for (int row = 0; row < TILE; row++) {
            const VecF32 areas = areas_at(shell, tile, row, column),
                         felsic_km = F32_AT(tile->planes->felsic_km[row], column);
            const VecF32 continental =
                simd_select(felsic_km >= world->buoyant_km, areas, (VecF32){0});
            const VecI32 may_be_land = F32_AT(tile->planes->bump_m[row], column) +
                                           (felsic_km / world->shore_km - 1) * world->depths_m[0] >=
                                       0;
            area += areas;
            continent += continental;
            volume += areas * felsic_km;
            birth += (areas - continental) * F32_AT(tile->planes->birth_myr[row], column);
            land += simd_select((may_be_land | (felsic_km >= world->shore_km)) &
                                    (heights_at(world, tile, row, column, may_be_land) >= 0),
                                areas, (VecF32){0});
        }
        add_lanes(&sum.area_km2, area);
        add_lanes(&sum.continent_km2, continent);
        add_lanes(&sum.land_km2, land);
        add_lanes(&sum.volume_km3, volume);
        add_lanes(&sum.birth_km2_myr, birth);
    }
    return sum;
}

static TileTotals erode(const World *world, const Shell *shell, Tile *tile, float share,
                        TileWeights *weights) {
    TileTotals sum = {0};
    for (int column = 0; column < TILE; column += (int)LANES_F32) {
        VecF32 eroded = {0}, uplift = {0}, deposit = {0};
        for (int row = 0; row < TILE; row++) {
            const VecF32 areas = areas_at(shell, tile, row, column),
                         before = F32_AT(tile->planes->felsic_km[row], column),
                         heights_m = heights_at(world, tile, row, column, areas > 0);
            const VecF32 grain = simd_clamp(F32_AT(tile->planes->grain[row], column), -1.6F, 1.6F),
                         rough = simd_select(areas > 0, 1 + 0.55F * grain, (VecF32){0});
            const VecF32 lowland_m = (float)world->rules.lowland_height *
                                     (1 + grain + 0.3F * grain * grain),
                         shelf_m = (float)world->rules.roughness * (grain - 0.4F);
            const VecF32 after =
                simd_clamp(before - share / world->rise_m_per_km *
                                        simd_clamp(heights_m - lowland_m, 0, INFINITY),
                           0, INFINITY);
            F32_AT(tile->planes->felsic_km[row], column) = after;
            eroded += areas * (before - after);
            uplift += areas * (F32_AT(weights->uplift[row], column) *= rough);
            deposit +=
                areas * (F32_AT(weights->deposit[row], column) *=
                         simd_clamp((shelf_m - heights_m) * (1.0F / 3000), 0, 1) * rough * rough);
        }
        add_lanes(&sum.eroded_km3, eroded);
        add_lanes(&sum.uplift_km2, uplift);
        add_lanes(&sum.deposit_km2, deposit);
    }
    return sum;
}

static double thicken(const World *world, const Shell *shell, Tile *tile,
                      const TileWeights *weights, float per_uplift, float per_deposit) {
    double sum = 0;
    for (int column = 0; column < TILE; column += (int)LANES_F32) {
        VecF32 foundered = {0};
        for (int row = 0; row < TILE; row++) {
            const VecF32 before = F32_AT(tile->planes->felsic_km[row], column),
                         most_km = (float)world->rules.most_thickness *
                                   (1 + 0.06F * F32_AT(tile->planes->grain[row], column));
            const VecF32 added = per_uplift * F32_AT(weights->uplift[row], column) +
                                 per_deposit * F32_AT(weights->deposit[row], column);
            const VecF32 room = simd_clamp(most_km - before, 0, INFINITY),
                         kept = simd_select(added < room, added, room);
            F32_AT(tile->planes->felsic_km[row], column) = before + kept;
            foundered += areas_at(shell, tile, row, column) * (added - kept);
        }
        add_lanes(&sum, foundered);
    }
    return sum;
}

const TileKernel SIMD_NAME(tile_kernel) = {count, erode, thicken};
