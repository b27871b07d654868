#include "chapters/sun/job.h"

#include <stdlib.h>

#include "base/calendar.h"
#include "base/names.h"
#include "base/units.h"
#include "chapters/carried.h"
#include "sun/clock.h"
#include "sun/timescale.h"

/* Latitudes that span less than this get no maps unless asked for. */
static const double LEAST_MAP_SPAN_DEG = 10;

SunModel sun_run_model(const Run *run) {
    return (SunModel){(SunModelType)run_number(run, "model"), run_number(run, "dut1"),
                      run_number(run, "delta_t"), run_number(run, "axial_tilt"),
                      run_number(run, "season_rate")};
}

/* Whether any place, in any run of this shape, keeps solar time. */
static bool has_solar_zone(const Run *run, const SunJob *job) {
    const SunInput *input = job->input;
    if (input && input->has_solar_zones)
        return true;
    if (input && (input->all_have_zones || (job->instants && !run_has_given(run, "zone"))))
        return false;
    const Values *zones = section_values(run->section, "zone");
    for (size_t i = 0; i < values_count(zones); i++)
        if (zone_type(zone_find(zones->texts->pdata[i], NULL)) != ZONE_CIVIL)
            return true;
    return false;
}

SunSite sun_job_row_site(const SunJob *job, size_t row) {
    SunSite site = sun_grid_site(&job->grid, 0, row);
    if (!isnan(job->input->offsets_s[row]))
        site.zone = zone_fixed(job->input->offsets_s[row]);
    return site;
}

double sun_job_row_instant(const SunJob *job, size_t row) {
    double civil_s = job->input->readings_s[row] - job->input->offsets_s[row];
    if (isnan(civil_s)) {
        const SunSite site = sun_job_row_site(job, row);
        sun_clock_instants(&job->grid.model, &site, 1, &job->input->readings_s[row], &civil_s);
    }
    return civil_s;
}

void sun_job_row_positions(const SunJob *job, size_t first, size_t count, double *civil_s,
                           double *azimuth, double *elevation) {
    const SunInput *input = job->input;
    g_autofree double *heights_m = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        civil_s[i] = sun_job_row_instant(job, first + i);
        heights_m[i] = sun_grid_site(&job->grid, 0, first + i).height_m;
    }
    const SunPoints points = {count,
                              civil_s,
                              input->points->latitudes_deg + first,
                              input->points->longitudes_deg + first,
                              heights_m,
                              input->dut1_s ? input->dut1_s + first : NULL,
                              input->delta_t_s ? input->delta_t_s + first : NULL};
    sun_positions(&job->grid.model, &points, azimuth, elevation);
}

/* A key that would have no effect is a misunderstanding, so it is refused. */
static bool refuse_given(const Run *run, const char *const *keys, const char *reason,
                         GError **error) {
    for (; *keys; keys++) {
        if (run_has_given(run, *keys)) {
            error_input(error, "%s", reason);
            return section_blame(run->section, *keys, error);
        }
    }
    return true;
}

static bool section_has_game(const Section *section) {
    return g_strv_contains(names_of(section_values(section, "model")->texts), "game");
}

static bool check_keys(const Run *run, const SunJob *job, GError **error) {
    const bool has_game = section_has_game(run->section);
    const char *const game_keys[] = {"axial_tilt", "season_rate", NULL};
    for (const char *const *key = game_keys; *key && !has_game; key++) {
        const Values *values = section_values(run->section, *key);
        if (!g_str_equal(values->source, values->param->fallback))
            return refuse_given(run, (const char *[]){*key, NULL},
                                "this key changes only the game model; add model = game", error);
    }
    return (!job->input ||
            refuse_given(run, (const char *[]){"latitude", "longitude", NULL},
                         "the points file gives the places; remove this key", error)) &&
           (!job->instants ||
            refuse_given(run, (const char *[]){"date", "time", NULL},
                         "the points file has a time column; remove this key, or that column",
                         error));
}

static int north_first(const void *a, const void *b) {
    const double first = ((const SunSite *)a)->latitude_deg,
                 second = ((const SunSite *)b)->latitude_deg;
    return (first < second) - (first > second);
}

static void choose_chart_sites(SunJob *job) {
    const SunGrid *grid = &job->grid;
    const size_t places = job->instants ? 1
                          : job->input  ? job->input->points->count
                                        : grid->latitudes_deg.count;
    job->chart_count = MIN(places, MOST_CHART_SITES);
    for (size_t i = 0; i < job->chart_count; i++) {
        const size_t place = spread_index(i, job->chart_count, places);
        job->chart_sites[i] = job->instants ? sun_job_row_site(job, 0)
                              : job->input  ? sun_grid_site(grid, 0, place)
                                            : sun_grid_site(grid, place, 0);
    }
    if (job->input)
        return;
    qsort(job->chart_sites, job->chart_count, sizeof(SunSite), north_first);
    job->spans_latitudes =
        job->chart_sites[0].latitude_deg - job->chart_sites[job->chart_count - 1].latitude_deg >=
        LEAST_MAP_SPAN_DEG;
}

static void add_chart_axes(Schema *schema, SunJob *job) {
    job->year = calendar_date(job->instants ? floor(job->input->readings_s[0] / S_PER_DAY)
                                            : job->grid.days.values[0])
                    .year;
    const int first = calendar_day((CivilDate){job->year, 1, 1}),
              count = calendar_day((CivilDate){job->year, 12, 31}) - first + 1;
    job->year_days = schema_steps(schema, count, first, 1);
    schema_add_axis(schema, count,
                    (FieldSpec){"year_day", UNITS_DATE, "date in the charted year",
                                .values = job->year_days.values});

    choose_chart_sites(job);
    double *latitudes = schema_own(schema, g_new(double, 2 * job->chart_count)),
           *longitudes = latitudes + job->chart_count;
    for (size_t i = 0; i < job->chart_count; i++) {
        latitudes[i] = job->chart_sites[i].latitude_deg;
        longitudes[i] = job->chart_sites[i].longitude_deg;
    }
    schema_add_dimension(schema, "chart_site", job->chart_count);
    schema_add_field(schema,
                     (FieldSpec){"chart_latitude", "degrees_north", "latitude of a charted site",
                                 "chart_site", .values = latitudes, .is_coordinate = true});
    schema_add_field(schema,
                     (FieldSpec){"chart_longitude", "degrees_east", "longitude of a charted site",
                                 "chart_site", .values = longitudes, .is_coordinate = true});
}

static void add_chart_names(Schema *schema, const SunJob *job) {
    const Points *points = job->input->points;
    for (size_t c = 0; c < points->carried->len; c++) {
        const CarriedColumn *column = &g_array_index(points->carried, CarriedColumn, c);
        if (g_ascii_strcasecmp(column->name, "name") != 0)
            continue;
        const char **names = schema_own(schema, g_new(const char *, job->chart_count));
        for (size_t i = 0; i < job->chart_count; i++)
            names[i] = column->texts[spread_index(i, job->chart_count, points->count)];
        schema_add_field(schema, (FieldSpec){"chart_name", NULL, "name of a charted site",
                                             "chart_site", DATA_LABEL, .values = names});
        return;
    }
}

static void add_places(Schema *schema, const SunJob *job) {
    const SunGrid *grid = &job->grid;
    FieldSpec latitude = {"latitude", "degrees_north", "geodetic latitude",
                          .values = grid->latitudes_deg.values};
    FieldSpec longitude = {"longitude", "degrees_east", "longitude",
                           .values = grid->longitudes_deg.values};
    if (!job->input) {
        schema_add_axis(schema, grid->latitudes_deg.count, latitude);
        schema_add_axis(schema, grid->longitudes_deg.count, longitude);
        return;
    }
    latitude.values = grid->site_latitudes_deg;
    latitude.dimensions = longitude.dimensions = job->instants ? "point" : "site";
    latitude.is_coordinate = longitude.is_coordinate = true;
    schema_add_dimension(schema, latitude.dimensions, grid->longitudes_deg.count);
    schema_add_field(schema, latitude);
    schema_add_field(schema, longitude);
    if (job->instants || !grid->site_zones)
        return;
    const char **zones = schema_own(schema, g_new(const char *, grid->longitudes_deg.count));
    for (size_t i = 0; i < grid->longitudes_deg.count; i++)
        zones[i] = grid->site_zones[i] ? zone_name(grid->site_zones[i]) : "";
    schema_add_field(schema,
                     (FieldSpec){"site_zone", NULL, "the site's own time zone, if it has one",
                                 "site", DATA_TEXT, .values = zones});
}

static void use_points(SunJob *job) {
    const Points *points = job->input->points;
    job->instants = job->input->readings_s != NULL;
    job->grid.latitudes_deg = (Series){0};
    job->grid.longitudes_deg = (Series){points->longitudes_deg, points->count};
    job->grid.site_latitudes_deg = points->latitudes_deg;
    job->grid.site_heights_m = job->input->heights_m;
    job->grid.site_zones = job->input->zones;
}

/* Notes belong to all runs of a group, so a swept override counts as none. */
static double unswept(const Run *run, const char *key) {
    return values_are_swept(section_values(run->section, key)) ? NAN : run_number(run, key);
}

static void add_time_note(Schema *schema, const Run *run, const SunJob *job) {
    const SeriesSummary days = series_summary(job->grid.days);
    g_autofree char *note = timescale_describe(job->instants ? job->input->first_day : days.min,
                                               job->instants ? job->input->last_day : days.max,
                                               unswept(run, "dut1"), unswept(run, "delta_t"));
    schema_add_note(schema, "comment", note);
}

const void *sun_job_prepare(const Run *run, Schema *schema, GError **error) {
    SunJob *job = schema_own(schema, g_new(SunJob, 1));
    *job = (SunJob){
        .grid = {sun_run_model(run), run_axis(run, "latitude"), run_axis(run, "longitude"),
                 run_axis(run, "date"), run_axis(run, "time"), run_number(run, "height"),
                 .zone = zone_find(run_text(run, "zone"), NULL)},
        .pressure_hpa = run_number(run, "pressure"),
        .temperature_c = run_number(run, "temperature"),
        .solar_constant = run_number(run, "solar_constant"),
    };
    if (*run_text(run, "points")) {
        job->input = sun_input_read(run, error);
        if (!job->input)
            return NULL;
        use_points(job);
    }
    if (!check_keys(run, job, error))
        return NULL;
    const bool solar = has_solar_zone(run, job);
    if (solar)
        schema_add_note(schema, "has_solar_zone", "yes");
    add_time_note(schema, run, job);
    add_places(schema, job);
    if (job->instants)
        sun_add_row_positions(schema, job, solar);
    else
        sun_add_grid_positions(schema, job);
    sun_add_days(schema, job);
    add_chart_axes(schema, job);
    sun_add_paths(schema, job);
    sun_add_year(schema);
    sun_add_maps(schema, job);
    sun_add_game(schema, job, job->spans_latitudes || section_has_game(run->section));
    sun_add_residuals(schema);
    if (job->input) {
        add_chart_names(schema, job);
        carried_add_fields(schema, run, job->input->points, job->instants ? "point" : "site");
    }
    return job;
}
