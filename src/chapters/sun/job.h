/* One run of the kind `sun`, as its stages see it. Each sun_add_…() declares a group of fields and
 * the stage that computes them. */
#pragma once

#include "chapters/sun/input.h"
#include "chapters/sun/results.h"
#include "store/sink.h"
#include "sun/grid.h"

typedef struct {
    SunGrid grid;          /* for instants, only its model, height and zone apply */
    const SunInput *input; /* NULL without a points file */
    bool instants;
    double pressure_hpa, temperature_c, solar_constant;

    /* What the report shows: one calendar year at a few of the sites. */
    int year;
    Series year_days;
    size_t chart_count;
    SunSite chart_sites[MOST_CHART_SITES];
    bool spans_latitudes;
} SunJob;

const void *sun_job_prepare(const Run *run, Schema *schema, GError **error);

SunModel sun_run_model(const Run *run);

/* A row of an instants file: its site, with the zone of its clock, and its civil time. */
SunSite sun_job_row_site(const SunJob *job, size_t row);
double sun_job_row_instant(const SunJob *job, size_t row);

/* The positions of some rows of an instants file. */
void sun_job_row_positions(const SunJob *job, size_t first, size_t count, double *civil_s,
                           double *azimuth, double *elevation);

void sun_add_grid_positions(Schema *schema, const SunJob *job);
void sun_add_row_positions(Schema *schema, const SunJob *job, bool with_local_time);
void sun_add_days(Schema *schema, const SunJob *job);
void sun_add_paths(Schema *schema, const SunJob *job);
void sun_add_year(Schema *schema);
void sun_add_maps(Schema *schema, const SunJob *job);
void sun_add_game(Schema *schema, const SunJob *job, bool by_default);
void sun_add_residuals(Schema *schema);
