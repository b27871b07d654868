#include "chapters/sun/input.h"

#include <string.h>

#include "base/parse_number.h"
#include "base/units.h"
#include "chapters/sun/input_times.h"

const char *const AXIS_NAMES[] = {"east", "west", "north", "south", "up", "down", NULL};

#define ANGLE_UNITS DEGREE_UNITS, "rad", "radians"

/* From AZIMUTH on, a column that does not fit is merely carried. */
enum {
    ZONE,
    SKYLINE,
    HEIGHT,
    DUT1,
    DELTA_T,
    AZIMUTH,
    ZENITH,
    ELEVATION,
    ALTITUDE,
    APPARENT,
    X,
    Y,
    Z,
    COLUMN_COUNT
};

static const struct {
    const char *names[6], *units[10];
    const char *unit;
    double min, max;
} COLUMNS[] = {
    [ZONE] = {{"zone", "time_zone", "timezone", "tz"}, .units = {"the IANA's names", "IANA"}},
    [SKYLINE] = {{"skyline"}, .units = {"files", "file"}},
    [HEIGHT] =
        {{"height", "height_m"}, {"meters", "m", "metres"}, "m", LOWEST_HEIGHT_M, HIGHEST_HEIGHT_M},
    [DUT1] = {{"dut1"}, {"seconds", "s"}, "s", -LARGEST_DUT1_S, LARGEST_DUT1_S},
    [DELTA_T] = {{"delta_t"}, {"seconds", "s"}, "s", -LARGEST_DELTA_T_S, LARGEST_DELTA_T_S},
    [AZIMUTH] = {{"azimuth", "solar_azimuth", "sun_azimuth", "azimuth_deg"},
                 {ANGLE_UNITS},
                 "degree",
                 -720,
                 720},
    [ELEVATION] = {{"elevation", "solar_elevation", "sun_elevation", "elevation_deg"},
                   {ANGLE_UNITS},
                   "degree",
                   -360,
                   360},
    [ZENITH] = {{"zenith", "solar_zenith", "zenith_angle", "zenith_deg"},
                {ANGLE_UNITS},
                "degree",
                -360,
                360},
    [ALTITUDE] =
        {{"altitude", "solar_altitude", "sun_altitude"}, {ANGLE_UNITS}, "degree", -360, 360},
    [APPARENT] = {{"apparent_elevation"}, {ANGLE_UNITS}, "degree", -360, 360},
    [X] = {{"x"}, {""}, NULL, -1e30, 1e30},
    [Y] = {{"y"}, {""}, NULL, -1e30, 1e30},
    [Z] = {{"z"}, {""}, NULL, -1e30, 1e30},
};

typedef struct {
    SunInput *input;
    int columns[COLUMN_COUNT];
    int height_column; /* the first of ZENITH to APPARENT that there is, or X */
    double azimuth_unit_deg, height_unit_deg;
    TimeColumns times;
    const Zone *zone; /* for times without an offset; may be NULL */
    Series axes;      /* of x, y and z, as indices into AXIS_NAMES */
} Reading;

/* NaN for an empty cell. */
static bool read_number(const SheetRow *row, const Reading *reading, int column, double *value,
                        GError **error) {
    const char *cell = row->cells[reading->columns[column]], *name = COLUMNS[column].names[0];
    const double min = COLUMNS[column].min, max = COLUMNS[column].max;
    *value = NAN;
    if (*cell &&
        !(column == HEIGHT
              ? parse_large_number(
                    cell, "m", points_have_decimal_comma(reading->input->points, row), value, error)
              : parse_number(cell, COLUMNS[column].unit, value, error)))
        return error_prefix(error, "%s: ", name);
    return !(*value < min || *value > max) ||
           error_input(error, "%s: %s is outside the range %g to %g", name, cell, min, max);
}

static bool read_into(const SheetRow *row, const Reading *reading, int column, double *values,
                      GError **error) {
    return !values || read_number(row, reading, column, &values[row->slot], error);
}

static bool read_zone(const SheetRow *row, const Reading *reading, const Zone **zone,
                      GError **error) {
    if (!reading->input->zones)
        return true;
    const char *cell = row->cells[reading->columns[ZONE]];
    const Zone *last = *row->memo;
    const Zone *own = !*cell                                       ? NULL
                      : last && strcmp(zone_name(last), cell) == 0 ? last
                                                                   : zone_find(cell, error);
    reading->input->zones[row->slot] = own;
    *row->memo = (void *)own;
    *zone = own ? own : *zone;
    return own || !*cell;
}

static bool read_vector(const SheetRow *row, const Reading *reading, double *azimuth,
                        double *elevation, GError **error) {
    double local[3] = {0}; /* east, north, up */
    for (int k = 0; k < 3; k++) {
        const int axis = (int)reading->axes.values[k];
        if (!read_number(row, reading, X + k, &local[axis / 2], error))
            return false;
        local[axis / 2] *= axis % 2 ? -1 : 1;
    }
    *azimuth = DEG_PER_RAD * atan2(local[0], local[1]);
    *elevation = DEG_PER_RAD * atan2(local[2], hypot(local[0], local[1]));
    return local[0] != 0 || local[1] != 0 || local[2] != 0 ||
           error_input(error, "x, y and z are all zero, which is no direction");
}

static bool read_direction(const SheetRow *row, const Reading *reading, GError **error) {
    const SunInput *input = reading->input;
    double *azimuth = &input->azimuths_deg[row->slot],
           *elevation = &input->elevations_deg[row->slot];
    if (reading->axes.count)
        return read_vector(row, reading, azimuth, elevation, error);
    if (!read_number(row, reading, AZIMUTH, azimuth, error) ||
        !read_number(row, reading, reading->height_column, elevation, error))
        return false;
    *azimuth *= reading->azimuth_unit_deg;
    *elevation *= reading->height_unit_deg;
    *elevation = input->from_zenith ? 90 - *elevation : *elevation;
    return true;
}

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Reading *reading = user;
    const SunInput *input = reading->input;
    const Zone *zone = reading->zone;
    if (input->skylines) {
        const char *cell = row->cells[reading->columns[SKYLINE]];
        input->skylines[row->slot] = *cell ? g_string_chunk_insert_const(row->keep, cell) : NULL;
    }
    return read_zone(row, reading, &zone, error) &&
           read_into(row, reading, HEIGHT, input->heights_m, error) &&
           read_into(row, reading, DUT1, input->dut1_s, error) &&
           read_into(row, reading, DELTA_T, input->delta_t_s, error) &&
           (!input->readings_s ||
            times_read(&reading->times, row, zone, &input->readings_s[row->slot],
                       &input->offsets_s[row->slot], error)) &&
           (!input->azimuths_deg || read_direction(row, reading, error));
}

/* A log of one place may leave its coordinates to the keys. */
static bool is_header(const char *const *cells) {
    return points_has_places(cells) || times_are_among(cells);
}

static bool take_coordinate(const Run *run, const char *key, int column, bool optional,
                            double *degrees, GError **error) {
    *degrees = run_axis(run, key).values[0];
    if (column != NO_COLUMN && run_has_given(run, key))
        return error_input(error, "the points file gives the places; remove the key `%s`", key);
    if (column == NO_COLUMN &&
        (run_axis(run, key).count > 1 || (!optional && !run_has_given(run, key))))
        return error_input(error, "there is no %s column; add one, or give the key `%s` one value",
                           key, key);
    return true;
}

static bool take_axes(Reading *reading, const Run *run, GError **error) {
    const int *columns = reading->columns;
    const bool has_vector =
        columns[X] != NO_COLUMN && columns[Y] != NO_COLUMN && columns[Z] != NO_COLUMN;
    const Series axes = reading->axes = run_axis(run, "axes");
    unsigned lines = 0;
    for (size_t k = 0; k < axes.count; k++)
        lines |= 1U << (int)axes.values[k] / 2;
    if (axes.count && !has_vector)
        return error_input(error,
                           "the key `axes` is set, but the columns x, y and z are not all here");
    if ((axes.count || (has_vector && columns[AZIMUTH] == NO_COLUMN)) &&
        (axes.count != 3 || lines != 7))
        return error_input(
            error, "say where x, y and z point with the key `axes`, as in axes = north, up, west");
    return true;
}

static bool find_columns(Reading *reading, const Run *run, GError **error) {
    Points *points = reading->input->points;
    if (!times_find(points, run, &reading->times, error))
        return false;
    for (int c = 0; c < COLUMN_COUNT; c++)
        if (!points_find_column(points, COLUMNS[c].names, COLUMNS[c].units, &reading->columns[c],
                                c < AZIMUTH ? error : NULL) &&
            c < AZIMUTH)
            return false;
    const bool instants = times_exist(&reading->times);
    reading->input->counts_days = instants && reading->times.time == NO_COLUMN;
    if (run_has_given(run, "zone") || reading->input->counts_days)
        reading->zone = zone_find(run_text(run, "zone"), NULL);
    const bool solar = reading->zone && zone_type(reading->zone) != ZONE_CIVIL;
    return (take_coordinate(run, "latitude", points->latitude_column, false,
                            &points->default_latitude_deg, error) &&
            take_coordinate(run, "longitude", points->longitude_column, solar,
                            &points->default_longitude_deg, error) &&
            (!instants || take_axes(reading, run, error))) ||
           sheet_blame_header(points->sheet, error);
}

static void *array_if(const Reading *reading, bool wanted) {
    return wanted ? points_add_array(reading->input->points) : NULL;
}

static double unit_deg(const Reading *reading, int column) {
    g_autofree char *heading = g_ascii_strdown(
        column == NO_COLUMN ? "" : sheet_header(reading->input->points->sheet)[column], -1);
    return strstr(heading, "rad") ? DEG_PER_RAD : 1;
}

/* A zenith angle goes first: an "elevation" or "altitude" beside it may be the site's. */
static void choose_angles(Reading *reading) {
    reading->height_column = ZENITH;
    while (reading->height_column < X && reading->columns[reading->height_column] == NO_COLUMN)
        reading->height_column++;
    reading->azimuth_unit_deg = unit_deg(reading, reading->columns[AZIMUTH]);
    reading->height_unit_deg = unit_deg(reading, reading->columns[reading->height_column]);
}

static void add_arrays(const Reading *reading) {
    SunInput *input = reading->input;
    const int *columns = reading->columns;
    const bool instants = times_exist(&reading->times);
    const bool angles = columns[AZIMUTH] != NO_COLUMN && reading->height_column < X;
    input->heights_m = array_if(reading, columns[HEIGHT] != NO_COLUMN);
    input->zones = array_if(reading, columns[ZONE] != NO_COLUMN);
    input->skylines = array_if(reading, columns[SKYLINE] != NO_COLUMN);
    input->readings_s = array_if(reading, instants);
    input->offsets_s = array_if(reading, instants);
    input->dut1_s = array_if(reading, instants && columns[DUT1] != NO_COLUMN);
    input->delta_t_s = array_if(reading, instants && columns[DELTA_T] != NO_COLUMN);
    input->azimuths_deg = array_if(reading, instants && (angles || reading->axes.count));
    input->elevations_deg = array_if(reading, input->azimuths_deg);
    input->from_zenith = angles && reading->height_column == ZENITH && !reading->axes.count;
}

static void summarize(SunInput *input) {
    const size_t count = input->points->count;
    input->all_have_zones = input->zones != NULL;
    for (size_t i = 0; input->zones && i < count; i++) {
        input->all_have_zones &= input->zones[i] != NULL;
        input->has_solar_zones |= input->zones[i] && zone_type(input->zones[i]) != ZONE_CIVIL;
    }
    const SeriesSummary span =
        series_summary((Series){input->readings_s, input->readings_s ? count : 0});
    input->first_day = floor(span.min / S_PER_DAY);
    input->last_day = floor(span.max / S_PER_DAY);
}

static void input_free(void *data) {
    SunInput *input = data;
    g_clear_pointer(&input->points, points_free);
    g_free(input->folder);
    g_free(input);
}

static void *parse_points(const TextFile *file, const void *run, GError **error) {
    SunInput *input = g_new0(SunInput, 1);
    Reading reading = {.input = input};
    input->folder = g_path_get_dirname(file->path);
    input->points = points_open(file, is_header, error);
    if (input->points && find_columns(&reading, run, error)) {
        choose_angles(&reading);
        add_arrays(&reading);
        if (points_read(input->points, read_row, &reading, error)) {
            summarize(input);
            return input;
        }
    }
    input_free(input);
    return NULL;
}

const SunInput *sun_input_read(const Run *run, GError **error) {
    static const InputReader reader = {"sun points", POINTS_MOST_BYTES, parse_points, input_free};
    const Study *study = run->section->study;
    g_autofree char *variant = g_strjoin(" ", run->section->label, run_text(run, "zone"), NULL);
    return inputs_read(study->inputs, (InputName){study->folder, run_text(run, "points")}, &reader,
                       variant, run, error);
}

static void *parse_skyline(const TextFile *file, const void *hints, GError **error) {
    return skyline_file_parse(file, *(const SkylineHints *)hints, error);
}

const SkylineFile *sun_skyline_read(const Run *run, InputName name, double latitude_deg, bool alone,
                                    GError **error) {
    static const InputReader reader = {"skyline", SKYLINE_MOST_BYTES, parse_skyline,
                                       (GDestroyNotify)skyline_file_free};
    const SkylineHints hints = {(AzimuthOrigin)run_number(run, "skyline_azimuth"), alone,
                                latitude_deg < 0};
    const char variant[] = {(char)('0' + hints.origin), alone ? 'A' : '-',
                            hints.southern ? 'S' : 'N', '\0'};
    return inputs_read(run->section->study->inputs, name, &reader, variant, &hints, error);
}
