#include "sun/grid.h"

#include "base/units.h"
#include "sun/clock.h"
#include "sun/position_kernel.h"

enum {
    TILE_ELEMENTS = 1 << 19,
    TILE_MOMENTS = 1 << 12,
    SHORTEST_ROW = 8, /* fewer moments than this fill vectors better across sites */
};

size_t sun_grid_rows(const SunGrid *grid) {
    return grid->site_latitudes_deg ? 1 : grid->latitudes_deg.count;
}

SunSite sun_grid_site(const SunGrid *grid, size_t row, size_t column) {
    const bool own_height = grid->site_heights_m && !isnan(grid->site_heights_m[column]);
    const bool own_zone = grid->site_zones && grid->site_zones[column];
    return (SunSite){
        .latitude_deg = grid->site_latitudes_deg ? grid->site_latitudes_deg[column]
                                                 : grid->latitudes_deg.values[row],
        .longitude_deg = grid->longitudes_deg.values[column],
        .height_m = own_height ? grid->site_heights_m[column] : grid->height_m,
        .zone = own_zone ? grid->site_zones[column] : grid->zone,
    };
}

Tiling sun_grid_tiling(const SunGrid *grid) {
    const size_t size[] = {sun_grid_rows(grid), grid->longitudes_deg.count, grid->days.count,
                           grid->times_s.count};
    Tiling tiling = tiling_new(GRID_RANK, size);
    tiling_grow(&tiling, GRID_TIME, TILE_MOMENTS / 2);
    const bool whole_days = tiling.tile[GRID_TIME] == size[GRID_TIME];
    if (whole_days)
        tiling_grow(&tiling, GRID_DATE, TILE_MOMENTS / 2);
    tiling_grow(&tiling, GRID_ROW,
                MIN(TILE_ELEMENTS, tiling_tile_elements(&tiling) * SUN_BLOCK / 4));
    tiling_grow(&tiling, GRID_COLUMN, TILE_ELEMENTS);
    tiling_grow(&tiling, whole_days ? GRID_DATE : GRID_TIME, TILE_ELEMENTS / 8);
    return tiling;
}

/* A tile's moments (its dates × times, which lie in one run of memory) go by in blocks. Within a
 * block, columns share a track for as long as their clocks agree. */
typedef struct {
    const SunGrid *grid;
    const Tiling *tiling;
    Slab slab;
    size_t first, count; /* the block's moments */
    double local_s[SUN_BLOCK];
    SunSite tracked; /* no zone while there is no track */
    SunTrack track;
} Walk;

static bool walk_next_block(Walk *walk) {
    const Slab *slab = &walk->slab;
    const size_t times = slab->count[GRID_TIME];
    walk->first += walk->count;
    walk->count = MIN(SUN_BLOCK, slab->count[GRID_DATE] * times - walk->first);
    walk->tracked.zone = NULL;
    const double *day = walk->grid->days.values + slab->start[GRID_DATE] + walk->first / times;
    const double *time_s = walk->grid->times_s.values + slab->start[GRID_TIME];
    for (size_t i = 0, t = walk->first % times; i < walk->count; i++) {
        walk->local_s[i] = *day * S_PER_DAY + time_s[t];
        if (++t == times) {
            t = 0;
            day++;
        }
    }
    return walk->count > 0;
}

static SunSite walk_site(const Walk *walk, size_t row, size_t column) {
    return sun_grid_site(walk->grid, walk->slab.start[GRID_ROW] + row,
                         walk->slab.start[GRID_COLUMN] + column);
}

/* Returns whether the track changed. */
static bool walk_track(Walk *walk, size_t column) {
    const SunModel *model = &walk->grid->model;
    const SunSite site = walk_site(walk, 0, column);
    const bool global = zone_type(site.zone) == ZONE_CIVIL && sun_track_is_global(model);
    if (site.zone == walk->tracked.zone &&
        (global || site.longitude_deg == walk->tracked.longitude_deg))
        return false;
    double civil_s[SUN_BLOCK];
    sun_clock_instants(model, &site, walk->count, walk->local_s, civil_s);
    sun_track(model, site.longitude_deg, walk->count, civil_s, &walk->track);
    walk->tracked = site;
    return true;
}

static size_t walk_offset(const Walk *walk, size_t row, size_t column) {
    const size_t *tile = walk->tiling->tile;
    return (row * tile[GRID_COLUMN] + column) * tile[GRID_DATE] * tile[GRID_TIME] + walk->first;
}

/* Pairs of a moment and a site, gathered until they fill a block. */
typedef struct {
    SunTrack track;
    SunSites sites;
    size_t count, offsets[SUN_BLOCK];
    void *azimuth, *elevation;
    bool single; /* the outputs are float, not double */
} Pairs;

static void pairs_flush(Pairs *pairs, const SunModel *model) {
    SunFrames frames;
    double azimuth[SUN_BLOCK], elevation[SUN_BLOCK];
    sun_frames(model, pairs->count, &pairs->sites, &frames);
    ISA_SELECT(position_kernels)->pairs(pairs->count, &pairs->track, &frames, azimuth, elevation);
    for (size_t i = 0; i < pairs->count; i++) {
        const size_t at = pairs->offsets[i];
        if (pairs->single) {
            ((float *)pairs->azimuth)[at] = (float)azimuth[i] == 360 ? 0 : (float)azimuth[i];
            ((float *)pairs->elevation)[at] = (float)elevation[i];
        } else {
            ((double *)pairs->azimuth)[at] = azimuth[i];
            ((double *)pairs->elevation)[at] = elevation[i];
        }
    }
    pairs->count = 0;
}

static void pairs_add_site(Pairs *pairs, const Walk *walk, size_t row, size_t column) {
    const SunSite site = walk_site(walk, row, column);
    const size_t offset = walk_offset(walk, row, column);
    for (size_t m = 0; m < walk->count; m++) {
        const size_t i = pairs->count++;
        pairs->offsets[i] = offset + m;
        pairs->track.x[i] = walk->track.x[m];
        pairs->track.y[i] = walk->track.y[m];
        pairs->track.z[i] = walk->track.z[m];
        pairs->track.nearness[i] = walk->track.nearness[m];
        sun_sites_set(&pairs->sites, i, site);
        if (pairs->count == SUN_BLOCK)
            pairs_flush(pairs, &walk->grid->model);
    }
}

static void fill_by_pairs(Walk *walk, bool single, void *azimuth, void *elevation) {
    Pairs pairs = {.single = single, .azimuth = azimuth, .elevation = elevation};
    while (walk_next_block(walk)) {
        for (size_t column = 0; column < walk->slab.count[GRID_COLUMN]; column++) {
            walk_track(walk, column);
            for (size_t row = 0; row < walk->slab.count[GRID_ROW]; row++)
                pairs_add_site(&pairs, walk, row, column);
        }
    }
    pairs_flush(&pairs, &walk->grid->model);
}

static void narrow_track(const SunTrack *track, size_t count, SunTrackF32 *narrow) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        narrow->x[i] = (float)track->x[i];
        narrow->y[i] = (float)track->y[i];
        narrow->z[i] = (float)track->z[i];
        narrow->nearness[i] = (float)track->nearness[i];
    }
}

static void fill_by_rows(Walk *walk, float *azimuth, float *elevation) {
    const PositionKernels *kernels = ISA_SELECT(position_kernels);
    const size_t rows = walk->slab.count[GRID_ROW];
    SunTrackF32 track;
    SunSites sites;
    SunFrames frames;
    while (walk_next_block(walk)) {
        for (size_t column = 0; column < walk->slab.count[GRID_COLUMN]; column++) {
            if (walk_track(walk, column))
                narrow_track(&walk->track, walk->count, &track);
            for (size_t row = 0; row < rows; row++)
                sun_sites_set(&sites, row, walk_site(walk, row, column));
            sun_frames(&walk->grid->model, rows, &sites, &frames);
            for (size_t row = 0; row < rows; row++) {
                const size_t at = walk_offset(walk, row, column);
                kernels->row(walk->count, &track, &frames, row, azimuth + at, elevation + at);
            }
        }
    }
}

void sun_grid_fill_f32(const SunGrid *grid, const Tiling *tiling, size_t tile, float *azimuth,
                       float *elevation) {
    Walk walk = {grid, tiling, .slab = tiling_slab(tiling, tile)};
    if (tiling->tile[GRID_DATE] * tiling->tile[GRID_TIME] < SHORTEST_ROW)
        fill_by_pairs(&walk, true, azimuth, elevation);
    else
        fill_by_rows(&walk, azimuth, elevation);
}

void sun_grid_fill_f64(const SunGrid *grid, const Tiling *tiling, size_t tile, double *azimuth,
                       double *elevation) {
    Walk walk = {grid, tiling, .slab = tiling_slab(tiling, tile)};
    fill_by_pairs(&walk, false, azimuth, elevation);
}
