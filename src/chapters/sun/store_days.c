/* The table `days`: one value a day at every place of a grid, or for every row's own date. */
#include "base/units.h"
#include "chapters/sun/job.h"
#include "sun/day.h"

enum { DAYS_PER_TASK = 1 << 14, LONGEST_STRETCH = 1024 };

static DayMeasures wanted_measures(Sink *sink) {
    DayMeasures measures;
    measures.noon_elevation_deg = sink_tile_if_wanted(sink, "noon_elevation");
    measures.day_length_h = sink_tile_if_wanted(sink, "day_length");
    measures.insolation = sink_tile_if_wanted(sink, "insolation");
    return measures;
}

/* Declination and the equation of time do not depend on latitude: tiles are column × date. */
static void compute_courses(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunGrid *grid = &((const SunJob *)data)->grid;
    const Slab slab = tiling_slab(tiling, task);
    double *declination = sink_tile(sink, "declination"),
           *equation = sink_tile(sink, "equation_of_time");
    g_autofree SunDay *days = g_new(SunDay, slab.count[1]);
    for (size_t column = 0; column < slab.count[0]; column++) {
        const SunSite site = sun_grid_site(grid, 0, slab.start[0] + column);
        const size_t at = column * tiling->tile[1];
        sun_days(&grid->model, &site, slab.count[1], grid->days.values + slab.start[1], days);
        sun_day_courses(days, slab.count[1], declination + at, equation + at);
    }
}

static void compute_measures(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    const SunGrid *grid = &job->grid;
    const Slab slab = tiling_slab(tiling, task);
    const size_t count = slab.count[GRID_DATE];
    const DayMeasures measures = wanted_measures(sink);
    g_autofree SunDay *days = g_new(SunDay, count);
    for (size_t column = 0; column < slab.count[GRID_COLUMN]; column++) {
        for (size_t row = 0; row < slab.count[GRID_ROW]; row++) {
            const SunSite site =
                sun_grid_site(grid, slab.start[GRID_ROW] + row, slab.start[GRID_COLUMN] + column);
            if (row == 0)
                sun_days(&grid->model, &site, count, grid->days.values + slab.start[GRID_DATE],
                         days);
            const size_t at = (row * tiling->tile[GRID_COLUMN] + column) * tiling->tile[GRID_DATE];
            sun_day_measures(&grid->model, &site, job->solar_constant, count, days,
                             day_measures_from(measures, at));
        }
    }
}

static void compute_rows(const void *data, const Tiling *tiling, size_t task, Sink *sink) {
    const SunJob *job = data;
    const Slab slab = tiling_slab(tiling, task);
    const DayMeasures measures = wanted_measures(sink);
    double *date = sink_tile(sink, "date"), *declination = sink_tile(sink, "declination");
    double *equation = sink_tile(sink, "equation_of_time");
    for (size_t i = 0; i < slab.count[0]; i++) {
        const SunSite site = sun_job_row_site(job, slab.start[0] + i);
        SunDay day;
        date[i] = floor(job->input->readings_s[slab.start[0] + i] / S_PER_DAY);
        sun_days(&job->grid.model, &site, 1, &date[i], &day);
        sun_day_courses(&day, 1, declination + i, equation + i);
        sun_day_measures(&job->grid.model, &site, job->solar_constant, 1, &day,
                         day_measures_from(measures, i));
    }
}

static void add_field(Schema *schema, const char *name, const char *units, const char *long_name,
                      const char *dimensions, bool on_request) {
    schema_add_field(schema, (FieldSpec){name, units, long_name, dimensions, .set = "days",
                                         .on_request = on_request});
}

static void add_course_fields(Schema *schema, const char *dimensions, bool on_request) {
    add_field(schema, "declination", "degree", DECLINATION_NAME, dimensions, on_request);
    add_field(schema, "equation_of_time", "min", TIME_EQUATION_NAME, dimensions, on_request);
}

static void add_measure_fields(Schema *schema, const char *dimensions, bool on_request) {
    add_field(schema, "noon_elevation", "degree", NOON_ELEVATION_NAME, dimensions, on_request);
    add_field(schema, "day_length", "h", DAY_LENGTH_NAME, dimensions, on_request);
    add_field(schema, "insolation", "W m-2", INSOLATION_NAME, dimensions, on_request);
}

void sun_add_days(Schema *schema, const SunJob *job) {
    const SunGrid *grid = &job->grid;
    const size_t size[] = {sun_grid_rows(grid), grid->longitudes_deg.count, grid->days.count};
    if (job->instants) {
        const Tiling tiling = tiling_in_order(1, &size[GRID_COLUMN], DAYS_PER_TASK);
        schema_add_stage(schema, compute_rows, &tiling);
        add_field(schema, "date", UNITS_DATE, "date on the row's clock", "point", true);
        add_course_fields(schema, "point", true);
        add_measure_fields(schema, "point", true);
        return;
    }
    const Tiling courses = tiling_in_order(2, &size[GRID_COLUMN], DAYS_PER_TASK);
    schema_add_stage(schema, compute_courses, &courses);
    add_course_fields(schema, job->input ? "site date" : "longitude date", false);

    Tiling measures = tiling_new(3, size);
    tiling_grow(&measures, GRID_DATE, LONGEST_STRETCH);
    tiling_grow(&measures, GRID_ROW, MIN(DAYS_PER_TASK, 64 * tiling_tile_elements(&measures)));
    tiling_grow(&measures, GRID_COLUMN, DAYS_PER_TASK);
    schema_add_stage(schema, compute_measures, &measures);
    add_measure_fields(schema, job->input ? "site date" : "latitude longitude date", false);
}
