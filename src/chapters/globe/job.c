#include "chapters/globe/job.h"

#include <string.h>

#include "base/names.h"
#include "base/parse_number.h"
#include "base/parse_time.h"
#include "chapters/map/map.h"
#include "formats/relief_file.h"

enum { MOST_ROUTES = 200 };

bool globe_is_earth(const Run *run) {
    return names_equal(run_text(run, "relief"), "earth");
}

bool globe_shows(const Run *run, Overlay overlay) {
    const Series chosen = run_axis(run, "overlay");
    const bool has_true_coasts = globe_is_earth(run) && run_number(run, "sea_level") == 0;
    for (size_t i = 0; i < chosen.count; i++)
        if (chosen.values[i] == overlay ||
            (chosen.values[i] == OVERLAY_AUTO &&
             (overlay == OVERLAY_GRATICULE || (overlay == OVERLAY_COASTS && has_true_coasts))))
            return true;
    return false;
}

double globe_lift(const Run *run) {
    return run_number(run, "exaggeration") / (1000 * run_number(run, "radius"));
}

bool route_parse(const char *text, Route *route, GError **error) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*(.*?)\\s*(\\S+)\\s+(\\S+)\\s+to\\s+(.*?)\\s*(\\S+)\\s+(\\S+)\\s*$",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > 200 || !g_regex_match(pattern, text, 0, &match))
        return error_input(error,
                           "'%.60s' is not a route; write one as London 51.5 -0.1 to Tokyo 35.7 "
                           "139.7, with commas only between routes",
                           text);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    for (int end = 0; end < 2; end++) {
        g_autofree char *name =
            g_utf8_substring(parts[1 + 3 * end], 0, MIN(g_utf8_strlen(parts[1 + 3 * end], -1), 40));
        g_strlcpy(route->names[end], name, sizeof route->names[end]);
        if (!parse_angle(parts[2 + 3 * end], "NS", &route->latitudes_deg[end], error) ||
            !parse_angle(parts[3 + 3 * end], "EW", &route->longitudes_deg[end], error))
            return error_prefix(error, "in '%.60s': ", text);
        if (fabs(route->latitudes_deg[end]) > 90 || fabs(route->longitudes_deg[end]) > 360)
            return error_input(
                error, "in '%.60s': a place is off the globe; give latitude, then longitude", text);
    }
    return vec_angle(vec_at(route->latitudes_deg[0], route->longitudes_deg[0]),
                     vec_at(route->latitudes_deg[1], route->longitudes_deg[1])) < M_PI - 1e-7 ||
           error_input(
               error,
               "in '%.60s': every way between opposite places is as short; move one a little",
               text);
}

double naive_distance(double latitude_a, double longitude_a, double latitude_b,
                      double longitude_b) {
    return RAD_PER_DEG * hypot(latitude_b - latitude_a, remainder(longitude_b - longitude_a, 360));
}

bool globe_parse_sun(const char *text, double *utc_s, GError **error) {
    double offset_s = NAN;
    *utc_s = NAN;
    if (names_equal(text, "none"))
        return true;
    if (!parse_timestamp(text, utc_s, &offset_s, error))
        return false;
    *utc_s -= isnan(offset_s) ? 0 : offset_s;
    return true;
}

static bool is_image(const Run *run) {
    const char *ending = strrchr(run_text(run, "relief"), '.');
    return ending && names_equal(ending, ".png");
}

static void *make_relief(const void *user, GError **error) {
    const Run *run = user;
    const Study *study = run->section->study;
    if (globe_is_earth(run))
        return relief_of_earth();
    const char *path = inputs_large_file(
        study->inputs, (InputName){study->folder, run_text(run, "relief")}, error);
    if (!path)
        return NULL;
    return is_image(run) ? relief_png_read(path, run_number(run, "relief_min"),
                                           run_number(run, "relief_max"), error)
                         : relief_grid_read(path, error);
}

static bool has_an_image(const Run *run) {
    const GPtrArray *paths = run_values(run, "relief")->texts;
    for (size_t i = 0; i < paths->len; i++)
        if (g_regex_match_simple("\\.png$", paths->pdata[i], G_REGEX_CASELESS, 0))
            return true;
    return false;
}

static bool check_heights(const Run *run, const Relief *relief, GError **error) {
    const double most = relief_most_lift(relief, run_number(run, "sea_level"));
    if (globe_lift(run) <= most)
        return true;
    error_input(
        error,
        "exaggeration = %g lifts or sinks the ground by more than 0.7 radii; give at most %.3g",
        run_number(run, "exaggeration"), 995 * run_number(run, "radius") * most);
    return run_blame(run, error);
}

static bool read_routes(const Run *run, Schema *schema, GlobeJob *job, GError **error) {
    const GPtrArray *texts = run_values(run, "routes")->texts;
    if (texts->len > MOST_ROUTES) {
        error_input(error, "give at most %d", MOST_ROUTES);
        return section_blame(run->section, "routes", error);
    }
    Route *routes = schema_own(schema, g_new0(Route, texts->len + 1));
    for (size_t i = 0; i < texts->len; i++)
        route_parse(texts->pdata[i], &routes[i], NULL);
    job->routes = routes;
    job->route_count = texts->len;
    return true;
}

const void *globe_job_prepare(const Run *run, Schema *schema, GError **error) {
    GlobeJob *job = schema_own(schema, g_new0(GlobeJob, 1));
    if (!map_check_keys(run, error) || !read_routes(run, schema, job, error) ||
        !REFUSE_UNLESS(has_an_image(run), "this key is for a PNG; a grid has its own heights",
                       "relief_min", "relief_max"))
        return NULL;
    if (run_number(run, "relief_min") >= run_number(run, "relief_max")) {
        error_input(error,
                    "relief_min = %g is not below relief_max = %g; black is the lowest ground, and "
                    "white the highest",
                    run_number(run, "relief_min"), run_number(run, "relief_max"));
        run_blame(run, error);
        return NULL;
    }
    g_autofree char *key = g_strdup_printf("relief %a %a %s", run_number(run, "relief_min"),
                                           run_number(run, "relief_max"), run_text(run, "relief"));
    job->relief = inputs_make(run->section->study->inputs, key, make_relief, run,
                              (GDestroyNotify)relief_free, error);
    if (!job->relief || !check_heights(run, job->relief, error))
        return NULL;
    job->sea_level_m = run_number(run, "sea_level");
    job->radius_km = run_number(run, "radius");
    globe_parse_sun(run_text(run, "sun"), &job->sun_s, NULL);
    globe_add_fields(schema, run, job);
    return job;
}
