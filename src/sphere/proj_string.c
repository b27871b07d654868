#include "sphere/proj_string.h"

#include <string.h>

#include "base/format.h"
#include "base/names.h"
#include "base/parse_number.h"
#include "base/units.h"

static const char *const PASSED_ON[] = {"lat_1", "lat_2", "lat_ts", "h", "n",     "m",
                                        "W",     "M",     "alpha",  "q", "gamma", NULL};

/* These only scale or shift a map, or pick an ellipsoid. */
static const char *const IGNORED[] = {"x_0",  "y_0",     "k",      "k_0",   "R",     "a",
                                      "b",    "rf",      "ellps",  "datum", "units", "no_defs",
                                      "type", "towgs84", "wktext", NULL};

static const struct {
    const char *name;
    double cap_deg;
} CAPS[] = {{"ortho", 89.9999}, {"stere", 90},   {"sterea", 90}, {"laea", 179}, {"aeqd", 179},
            {"gnom", 60},       {"airy", 89.99}, {"tmerc", 60},  {"cass", 60},  {"nsper", 0}};

typedef struct {
    GString *definition;
    char name[24];
    double height_m, parallel;
} Reading;

static bool read_term(Reading *reading, char *term, ProjString *parsed, GError **error) {
    char *key = term + (*term == '+'), *value = key + strcspn(key, "=");
    if (*value)
        *value++ = '\0';
    if (!*key || g_strv_contains(IGNORED, key))
        return true;
    if (strcmp(key, "proj") == 0) {
        g_strlcpy(reading->name, value, sizeof reading->name);
        return !value[strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789_")] ||
               error_input(error, "'%.40s' is not the name of a projection", value);
    }
    double number = 0, *center = strcmp(key, "lat_0") == 0   ? &parsed->latitude
                                 : strcmp(key, "lon_0") == 0 ? &parsed->longitude
                                                             : NULL;
    if (!center && !g_strv_contains(PASSED_ON, key)) {
        g_autofree char *known = names_join(PASSED_ON);
        return error_input(error,
                           "a PROJ string cannot have +%.40s here; it takes proj, lon_0, lat_0, %s",
                           key, known);
    }
    if (!parse_number(value, NULL, center ? center : &number, error))
        return error_prefix(error, "+%s: ", key);
    char digits[FORMAT_MAX + 1];
    *format_exact(digits, number) = '\0';
    if (!center)
        g_string_append_printf(reading->definition, " +%s=%s", key, digits);
    reading->height_m = strcmp(key, "h") == 0 ? number : reading->height_m;
    reading->parallel = strcmp(key, "lat_1") == 0 ? number : reading->parallel;
    return true;
}

bool proj_string_parse(const char *text, ProjString *parsed, GError **error) {
    *parsed = (ProjString){NULL, NAN, NAN, 0, -90, 90};
    g_autoptr(GString) definition = g_string_new("");
    g_auto(GStrv) terms = g_strsplit_set(text, " \t", 0);
    Reading reading = {definition, "", 0, 0};
    for (char **term = terms; *term; term++)
        if (!read_term(&reading, *term, parsed, error))
            return false;
    if (!*reading.name || fabs(parsed->latitude) > 90 || fabs(parsed->longitude) > 360)
        return error_input(error,
                           "a PROJ string needs +proj=NAME, and a center that lies on the globe");
    if (g_strv_contains((const char *[]){"longlat", "latlong", "lonlat", "latlon", NULL},
                        reading.name))
        g_strlcpy(reading.name, "eqc", sizeof reading.name);
    for (size_t i = 0; i < G_N_ELEMENTS(CAPS); i++)
        if (strcmp(CAPS[i].name, reading.name) == 0)
            parsed->cap_deg =
                CAPS[i].cap_deg > 0
                    ? CAPS[i].cap_deg
                    : 0.9999 * DEG_PER_RAD *
                          acos(1 / (1 + fmax(reading.height_m, 1) / PROJ_STRING_RADIUS_M));
    /* In any other projection lat_0 only shifts the map. */
    if (parsed->cap_deg == 0)
        parsed->latitude = NAN;
    if (g_strv_contains((const char *[]){"merc", "webmerc", "lcc", "cc", NULL}, reading.name)) {
        const bool conic = strcmp(reading.name, "lcc") == 0;
        parsed->south = !conic ? -84 : reading.parallel > 0 ? -30 : -90;
        parsed->north = !conic ? 84 : reading.parallel > 0 ? 90 : 30;
    }
    parsed->definition =
        g_strdup_printf("+proj=%s +R=%.0f%s", reading.name, PROJ_STRING_RADIUS_M, definition->str);
    return true;
}
