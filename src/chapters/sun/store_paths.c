/* The set "paths", behind the sun-path charts: the arcs of a few dates, the loop that each hour
 * makes through the year, and the positions that were asked for, as marks. */
#include "base/calendar.h"
#include "base/units.h"
#include "chapters/sun/job.h"
#include "sun/clock.h"

enum { ARC_STEPS = 480, MOST_OWN_ARCS = 3, MOST_GRID_MARKS = 48, MOST_ROW_MARKS = 4000 };

/* A month apart, from the December to the June solstice; the other half of the year retraces them.
 */
static const CivilDate ARC_DATES[STANDARD_ARCS] = {{0, 12, 21}, {0, 1, 21}, {0, 2, 20}, {0, 3, 20},
                                                   {0, 4, 20},  {0, 5, 21}, {0, 6, 21}};

static size_t arc_count(const SunJob *job) {
    const size_t own = job->instants ? 0 : job->grid.days.count;
    return STANDARD_ARCS + (own <= MOST_OWN_ARCS ? own : 0);
}

static double arc_date(const SunJob *job, size_t arc) {
    if (arc >= STANDARD_ARCS)
        return job->grid.days.values[arc - STANDARD_ARCS];
    return calendar_day((CivilDate){job->year, ARC_DATES[arc].month, ARC_DATES[arc].day});
}

static void trace(const SunJob *job, const SunSite *site, size_t count, double *readings_s,
                  double *azimuth, double *elevation) {
    sun_clock_instants(&job->grid.model, site, count, readings_s, readings_s);
    sun_positions_at(&job->grid.model, site, count, readings_s, azimuth, elevation);
}

/* From one solar midnight to the next, so that an arc has its ends out of sight where it can. */
static void trace_arcs(const SunJob *job, SunSite site, double *azimuth, double *elevation) {
    double readings_s[ARC_STEPS + 1];
    site.zone = zone_find("mean-solar", NULL);
    for (size_t arc = 0; arc < arc_count(job); arc++) {
        for (int i = 0; i <= ARC_STEPS; i++)
            readings_s[i] = arc_date(job, arc) * S_PER_DAY + (S_PER_DAY - 1) * i / ARC_STEPS;
        trace(job, &site, ARC_STEPS + 1, readings_s, azimuth + arc * (ARC_STEPS + 1),
              elevation + arc * (ARC_STEPS + 1));
    }
}

static void trace_hours(const SunJob *job, const SunSite *site, double *azimuth,
                        double *elevation) {
    const Series days = job->year_days;
    g_autofree double *readings_s = g_new(double, HOURS *days.count);
    for (size_t hour = 0; hour < HOURS; hour++)
        for (size_t i = 0; i < days.count; i++)
            readings_s[hour * days.count + i] =
                days.values[i] * S_PER_DAY + (double)hour * S_PER_HOUR;
    trace(job, site, HOURS * days.count, readings_s, azimuth, elevation);
}

static void compute_paths(const void *data, const Tiling *tiling G_GNUC_UNUSED,
                          size_t task G_GNUC_UNUSED, Sink *sink) {
    const SunJob *job = data;
    double *arc_azimuth = sink_tile(sink, "arc_azimuth"),
           *arc_elevation = sink_tile(sink, "arc_elevation");
    double *hour_azimuth = sink_tile(sink, "hour_azimuth"),
           *hour_elevation = sink_tile(sink, "hour_elevation");
    double *offsets_s = sink_tile(sink, "chart_offset");
    int8_t *clocks = sink_tile(sink, "chart_clock");
    for (size_t s = 0; s < job->chart_count; s++) {
        SunSite site = job->chart_sites[s];
        clocks[s] = (int8_t)zone_type(site.zone);
        if (zone_type(site.zone) == ZONE_CIVIL) {
            offsets_s[s] = zone_standard_offset_s(site.zone, job->year);
            site.zone = zone_fixed(offsets_s[s]);
        }
        const size_t arcs = s * arc_count(job) * (ARC_STEPS + 1),
                     hours = s * HOURS * job->year_days.count;
        trace_arcs(job, site, arc_azimuth + arcs, arc_elevation + arcs);
        trace_hours(job, &site, hour_azimuth + hours, hour_elevation + hours);
    }
}

static size_t mark_count(const SunJob *job) {
    if (job->instants)
        return MIN(job->input->points->count, MOST_ROW_MARKS);
    const double marks =
        (double)job->chart_count * (double)job->grid.days.count * (double)job->grid.times_s.count;
    return marks <= MOST_GRID_MARKS ? (size_t)marks : 0;
}

/* Rows are spread evenly, then nudged: an even stride would lock onto the hours of a time series.
 */
static size_t marked_row(const SunJob *job, size_t mark) {
    const size_t rows = job->input->points->count, marks = mark_count(job);
    return mark * rows / marks + (mark * 2654435761U >> 8) % (rows / marks);
}

static void compute_marks(const void *data, const Tiling *tiling G_GNUC_UNUSED,
                          size_t task G_GNUC_UNUSED, Sink *sink) {
    const SunJob *job = data;
    const Series days = job->grid.days, times_s = job->grid.times_s;
    double *latitude = sink_tile(sink, "mark_latitude"),
           *longitude = sink_tile(sink, "mark_longitude");
    double *reading_s = sink_tile(sink, "mark_local_time");
    double *azimuth = sink_tile(sink, "mark_azimuth"),
           *elevation = sink_tile(sink, "mark_elevation");
    for (size_t i = 0; i < mark_count(job); i++) {
        SunSite site;
        double civil_s = 0;
        if (job->instants) {
            const size_t row = marked_row(job, i);
            site = sun_grid_site(&job->grid, 0, row);
            reading_s[i] = job->input->readings_s[row];
            sun_job_row_positions(job, row, 1, &civil_s, &azimuth[i], &elevation[i]);
        } else {
            site = job->chart_sites[i / times_s.count / days.count];
            civil_s = reading_s[i] = days.values[i / times_s.count % days.count] * S_PER_DAY +
                                     times_s.values[i % times_s.count];
            trace(job, &site, 1, &civil_s, &azimuth[i], &elevation[i]);
        }
        latitude[i] = site.latitude_deg;
        longitude[i] = site.longitude_deg;
    }
}

static void add_field(Schema *schema, const char *name, const char *units, const char *long_name,
                      const char *dimensions) {
    schema_add_field(schema, (FieldSpec){name, units, long_name, dimensions, .set = "paths"});
}

void sun_add_paths(Schema *schema, const SunJob *job) {
    double *dates = schema_own(schema, g_new(double, arc_count(job)));
    for (size_t arc = 0; arc < arc_count(job); arc++)
        dates[arc] = arc_date(job, arc);
    schema_add_axis(schema, arc_count(job),
                    (FieldSpec){"arc_date", UNITS_DATE, "date of a charted arc", .values = dates});
    schema_add_dimension(schema, "arc_step", ARC_STEPS + 1);
    schema_add_axis(schema, HOURS,
                    (FieldSpec){"chart_hour", "h", "hour on the chart's clock",
                                .values = schema_steps(schema, HOURS, 0, 1).values});

    schema_add_stage(schema, compute_paths, NULL);
    add_field(schema, "arc_azimuth", "degree", "azimuth through a charted date",
              "chart_site arc_date arc_step");
    add_field(schema, "arc_elevation", "degree", "elevation through a charted date",
              "chart_site arc_date arc_step");
    add_field(schema, "hour_azimuth", "degree", "azimuth at a full hour",
              "chart_site chart_hour year_day");
    add_field(schema, "hour_elevation", "degree", "elevation at a full hour",
              "chart_site chart_hour year_day");
    add_field(schema, "chart_offset", "s", "offset of the chart's clock from UTC: standard time",
              "chart_site");
    schema_add_field(schema, (FieldSpec){"chart_clock", NULL, "type of the chart's clock",
                                         "chart_site", DATA_FLAG, "paths",
                                         .meanings = "civil mean_solar apparent_solar"});
    if (!mark_count(job))
        return;
    schema_add_dimension(schema, "mark", mark_count(job));
    schema_add_stage(schema, compute_marks, NULL);
    add_field(schema, "mark_local_time", UNITS_INSTANT, "clock reading of a marked position",
              "mark");
    add_field(schema, "mark_latitude", "degrees_north", "latitude of a marked position", "mark");
    add_field(schema, "mark_longitude", "degrees_east", "longitude of a marked position", "mark");
    add_field(schema, "mark_azimuth", "degree", "azimuth of a marked position", "mark");
    add_field(schema, "mark_elevation", "degree", "elevation of a marked position", "mark");
}
