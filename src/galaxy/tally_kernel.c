/* Adds a block of stars to a histogram: vectors find the bins, and a plain loop counts. */
#include "base/same.h"
#include "base/simd.h"
#include "base/units.h"
#include "galaxy/tally.h"

static void add_to_census(const Tally *tally, const Stars *stars, uint32_t *restrict counts) {
    const Census *census = &tally->census;
    const float per_octave = (float)census->rings_per_octave,
                per_height = (float)(1 / census->height_step);
    const float outermost = (float)(same_log(census->radius) / M_LN2);
    const int32_t sectors = (int32_t)census->sectors,
                  first_height = (int32_t)census->rings * sectors;
    int32_t cells[STAR_ROOM], heights[STAR_ROOM];
    for (size_t i = 0; i < stars->count; i += LANES_F32) {
        const VecF32 from_edge = (F32_AT(stars->log2_radius, i) - outermost) * per_octave;
        const VecI32 ring = simd_truncate(
            simd_clamp((float)census->rings + from_edge, 0, (float)census->rings - 1));
        const VecI32 sector =
            simd_truncate((simd_fraction_f32(F32_AT(stars->turns, i)) + 1) * (float)sectors) &
            (sectors - 1);
        const VecF32 z = F32_AT(stars->z, i);
        const VecI32 height =
            simd_truncate(simd_clamp(simd_abs(z) * per_height, 0, CENSUS_HEIGHTS - 1));
        I32_AT(cells, i) = ring * sectors + sector;
        I32_AT(heights, i) =
            first_height + I32_AT(stars->type, i) * (CENSUS_HEIGHTS + 1) +
            simd_select(ring >= (int32_t)census->first_ring, height, CENSUS_HEIGHTS + (VecI32){0});
    }
    for (size_t i = 0; i < stars->count; i++) {
        counts[cells[i]]++;
        counts[heights[i]]++;
    }
}

/* -1 for stars outside the picture. */
static void find_pixels(const Sight *sight, const Stars *stars, int32_t *pixels) {
    const double scale = (double)sight->columns / 2 / sight->half_width,
                 angle = RAD_PER_DEG * sight->inclination_deg;
    const float from_y = (float)(scale * same_cos(angle)),
                from_z = (float)(scale * same_sin(angle));
    const float columns = (float)sight->columns, rows = (float)sight->rows;
    for (size_t i = 0; i < stars->count; i += LANES_F32) {
        const VecF32 column = F32_AT(stars->x, i) * (float)scale + columns / 2;
        const VecF32 row = F32_AT(stars->y, i) * from_y + F32_AT(stars->z, i) * from_z + rows / 2;
        const VecI32 inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows);
        const VecI32 pixel = simd_truncate(simd_clamp(row, 0, rows)) * (int32_t)sight->columns +
                             simd_truncate(simd_clamp(column, 0, columns));
        I32_AT(pixels, i) = pixel | ~inside;
    }
}

static void add_to_map(const Tally *tally, const Stars *stars, uint32_t *restrict counts) {
    const uint32_t missed = (uint32_t)(tally->sight.columns * tally->sight.rows);
    int32_t pixels[STAR_ROOM];
    find_pixels(&tally->sight, stars, pixels);
    for (size_t i = 0; i < stars->count; i++)
        counts[MIN((uint32_t)pixels[i], missed)]++;
}

static void add_light(const Tally *tally, const Stars *stars, uint32_t *restrict counts) {
    const size_t area = tally->sight.columns * tally->sight.rows;
    const double angle = RAD_PER_DEG * tally->sight.inclination_deg;
    /* The dust lies in the plane, so seen from above it is a star's height that tells its side, and
     * seen edge-on whether it is on the near rim. */
    const float from_z = (float)same_cos(angle), from_y = (float)(-0.02 * same_sin(angle));
    const float rim =
        (float)(0.5 * tally->sight.half_width * from_y * same_pow(same_sin(angle), 40));
    int32_t pixels[STAR_ROOM];
    find_pixels(&tally->sight, stars, pixels);
    for (size_t i = 0; i < stars->count; i++) {
        if (pixels[i] < 0)
            continue;
        const bool young = stars->type[i] < YOUNG_TYPES,
                   far = stars->z[i] * from_z + stars->y[i] * from_y + rim < 0;
        const float light = tally->light[stars->type[i]] * stars->size[i] * stars->size[i];
        if (!young)
            counts[(LAYER_NEAR + far) * area + (size_t)pixels[i]]++;
        if (light > 0)
            counts[(young ? LAYER_YOUNG : LAYER_GIANTS) * area + (size_t)pixels[i]] +=
                (uint32_t)(MIN(light, 1e6F) + 0.5F);
    }
}

const TallyKernel SIMD_NAME(tally_kernel) = {{add_to_census, add_to_map, add_light}};
