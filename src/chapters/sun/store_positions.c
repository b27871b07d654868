/* Azimuth and elevation, for a grid or for the rows of an instants file. */
#include <math.h>

#include "chapters/sun/job.h"

enum { ROWS_PER_TASK = 1 << 15 };

#define AZIMUTH "solar azimuth, clockwise from north"
#define ELEVATION "solar elevation, topocentric and airless"
#define APPARENT "solar elevation with refraction"

static void refract_f32(const SunJob *job, const float *elevation, size_t count, float *apparent) {
    double block[SUN_BLOCK];
    for (size_t first = 0; first < count; first += SUN_BLOCK) {
        const size_t n = MIN(SUN_BLOCK, count - first);
        for (size_t i = 0; i < n; i++)
            block[i] = elevation[first + i];
        sun_refract(n, block, job->air.pressure_hpa, job->air.temperature_c, block);
        for (size_t i = 0; i < n; i++)
            apparent[first + i] = (float)block[i];
    }
}

static void compute_grid(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    float *azimuth = sink_tile(sink, "azimuth"), *elevation = sink_tile(sink, "elevation");
    sun_grid_fill_f32(&job->grid, tiling, task, azimuth, elevation);
    if (sink_wants(sink, "apparent_elevation"))
        refract_f32(job, elevation, tiling_tile_elements(tiling),
                    sink_tile(sink, "apparent_elevation"));
}

static void compute_exact_grid(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    double *azimuth = sink_tile(sink, "exact_azimuth"),
           *elevation = sink_tile(sink, "exact_elevation");
    sun_grid_fill_f64(&job->grid, tiling, task, azimuth, elevation);
}

void sun_add_grid_positions(Schema *schema, const SunJob *job) {
    const SunGrid *grid = &job->grid;
    const char *dimensions = sun_place_dimensions(schema, job, "date time");
    schema_add_axis(
        schema, grid->days.count,
        (FieldSpec){"date", UNITS_DATE, "date on the zone's clock", .values = grid->days.values});
    schema_add_axis(schema, grid->times_s.count,
                    (FieldSpec){"time", "s", "time since midnight on the zone's clock",
                                .values = grid->times_s.values});
    const Tiling tiling = sun_grid_tiling(grid);
    schema_add_stage(schema, compute_grid, &tiling);
    schema_add_field(schema,
                     (FieldSpec){"azimuth", "degree", AZIMUTH, dimensions, .type = DATA_F32});
    schema_add_field(schema,
                     (FieldSpec){"elevation", "degree", ELEVATION, dimensions, .type = DATA_F32});
    schema_add_field(schema, (FieldSpec){"apparent_elevation", "degree", APPARENT, dimensions,
                                         DATA_F32, .on_request = true});
    schema_add_stage(schema, compute_exact_grid, &tiling);
    schema_add_field(schema, (FieldSpec){"exact_azimuth", "degree", AZIMUTH, dimensions,
                                         .set = "positions", .on_request = true});
    schema_add_field(schema, (FieldSpec){"exact_elevation", "degree", ELEVATION, dimensions,
                                         .set = "positions", .on_request = true});
}

static void compute_rows(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    const Slab slab = tiling_slab(tiling, task);
    const size_t first = slab.start[0], count = slab.count[0];
    double *time = sink_tile(sink, "time"), *offset = sink_tile(sink, "utc_offset");
    double *azimuth = sink_tile(sink, "azimuth"), *elevation = sink_tile(sink, "elevation");
    const SunInput *input = job->input;
    g_autofree double *heights_m = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        time[i] = sun_job_row_instant(job, first + i);
        heights_m[i] = sun_grid_site(&job->grid, 0, first + i).height_m;
    }
    const SunPoints points = {count,
                              time,
                              input->points->latitudes_deg + first,
                              input->points->longitudes_deg + first,
                              heights_m,
                              input->dut1_s ? input->dut1_s + first : NULL,
                              input->delta_t_s ? input->delta_t_s + first : NULL};
    sun_positions(&job->grid.model, &points, azimuth, elevation);
    for (size_t i = 0; i < count; i++)
        offset[i] = isnan(job->input->offsets_s[first + i]) ? 0 : job->input->offsets_s[first + i];
    if (sink_wants(sink, "apparent_elevation"))
        sun_refract(count, elevation, job->air.pressure_hpa, job->air.temperature_c,
                    sink_tile(sink, "apparent_elevation"));
}

static void compute_row_errors(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    const Slab slab = tiling_slab(tiling, task);
    g_autofree SunSamples *theirs =
        sun_job_samples(job, (double)slab.start[0], slab.count[0], false);
    g_autofree double *azimuth = g_new0(double, 2 * slab.count[0]);
    double *elevation = azimuth + slab.count[0], *error = sink_tile(sink, "error");
    sun_positions(&job->against, &theirs->points, azimuth, elevation);
    for (size_t i = 0; i < slab.count[0]; i++)
        error[i] = sun_separation_deg(theirs->azimuth_deg[i], theirs->elevation_deg[i], azimuth[i],
                                      elevation[i]);
}

static void compute_local_times(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunInput *input = ((const SunJob *)data)->input;
    const Slab slab = tiling_slab(tiling, task);
    double *local = sink_tile(sink, "local_time");
    for (size_t i = 0; i < slab.count[0]; i++)
        local[i] = input->readings_s[slab.start[0] + i];
}

void sun_add_row_positions(Schema *schema, const SunJob *job, bool with_local_time) {
    const Tiling tiling = tiling_in_order(1, &job->input->points->count, ROWS_PER_TASK);
    schema_add_stage(schema, compute_rows, &tiling);
    schema_add_field(
        schema, (FieldSpec){"time", UNITS_INSTANT, "instant, UTC", "point", .is_coordinate = true});
    schema_add_field(schema, (FieldSpec){"utc_offset", "s", "offset of the row's clock from UTC",
                                         "point", .is_coordinate = true});
    schema_add_field(schema,
                     (FieldSpec){"azimuth", "degree", AZIMUTH, "point", .set = "positions"});
    schema_add_field(schema,
                     (FieldSpec){"elevation", "degree", ELEVATION, "point", .set = "positions"});
    schema_add_field(schema,
                     (FieldSpec){"apparent_elevation", "degree", APPARENT, .dimensions = "point"});
    if (job->input->azimuths_deg) {
        schema_add_stage(schema, compute_row_errors, &tiling);
        schema_add_field(
            schema, (FieldSpec){"error", "degree",
                                "angle between the file's Sun and that of the model in `against`",
                                "point", .set = "positions"});
    }
    if (!with_local_time)
        return;
    schema_add_stage(schema, compute_local_times, &tiling);
    schema_add_field(schema, (FieldSpec){"local_time", UNITS_INSTANT, "reading of the row's clock",
                                         "point", .is_coordinate = true});
}
