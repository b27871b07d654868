/* Sun positions over latitude × longitude × date × time, or over site × date × time.
 *
 * A list of sites is a grid of one row whose columns each have their own latitude. */
#pragma once

#include "base/series.h"
#include "base/tiling.h"
#include "sun/model.h"

enum { GRID_ROW, GRID_COLUMN, GRID_DATE, GRID_TIME, GRID_RANK };

typedef struct {
    SunModel model;
    Series latitudes_deg; /* of the rows; empty for a list of sites */
    Series longitudes_deg;
    Series days, times_s;
    double height_m;
    const Zone *zone;
    /* For a list of sites, one for each column. The last two, and their entries, may be missing. */
    const double *site_latitudes_deg, *site_heights_m;
    const Zone *const *site_zones;
} SunGrid;

size_t sun_grid_rows(const SunGrid *grid);
SunSite sun_grid_site(const SunGrid *grid, size_t row, size_t column);

/* Tiles of a few megabytes, shaped so that one track serves many sites. */
Tiling sun_grid_tiling(const SunGrid *grid);

/* Each fills arrays of one tile's shape, in degrees, and leaves the tile's overhang alone. */
void sun_grid_fill_f32(const SunGrid *grid, const Tiling *tiling, size_t tile, float *azimuth,
                       float *elevation);
void sun_grid_fill_f64(const SunGrid *grid, const Tiling *tiling, size_t tile, double *azimuth,
                       double *elevation);
