#include "chapters/sun/input.h"

#include <string.h>

#include "base/format.h"
#include "base/names.h"
#include "base/parse_number.h"
#include "base/parse_time.h"
#include "base/units.h"

enum { TIME, UTC_TIME, DATE, ZONE, HEIGHT, DUT1, DELTA_T, COLUMN_COUNT };

static const struct {
    const char *names[8], *units[6];
} COLUMNS[] = {
    [TIME] = {{"time", "datetime", "date_time", "timestamp", "date/time"},
              {"UTC or a local time", "UTC", "GMT", "local", "ISO 8601"}},
    [UTC_TIME] = {{"time_utc", "utc_time", "datetime_utc", "timestamp_utc", "utc"}, {"UTC"}},
    [DATE] = {{"date"}, {"UTC or a local time", "UTC", "GMT", "local", "YYYY-MM-DD"}},
    [ZONE] = {{"zone", "time_zone", "timezone", "tz"}, {"the IANA's names", "IANA"}},
    [HEIGHT] = {{"height", "height_m"}, {"meters", "m", "metres"}},
    [DUT1] = {{"dut1"}, {"seconds", "s"}},
    [DELTA_T] = {{"delta_t"}, {"seconds", "s"}},
};

typedef struct {
    SunInput *input;
    int columns[COLUMN_COUNT];
    const Zone *zone; /* for times without an offset; may be NULL */
} Reading;

static bool read_optional(const SheetRow *row, int column, const char *name, const char *unit,
                          double min, double max, double *values, GError **error) {
    if (!values)
        return true;
    const char *cell = row->cells[column];
    double *value = &values[row->slot];
    *value = NAN;
    if (*cell && !parse_number(cell, unit, value, error))
        return error_prefix(error, "%s: ", name);
    return !(*value < min || *value > max) ||
           error_input(error, "%s: %s is outside the range %g to %g", name, cell, min, max);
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

static bool resolve_offset(const char *text, const Zone *zone, double reading_s, double *offset_s,
                           GError **error) {
    if (!zone)
        return error_input(error,
                           "the time '%.60s' has no zone; add an offset such as Z or +02:00 to it, "
                           "or set the key `zone`",
                           text);
    const int times = zone_type(zone) == ZONE_CIVIL ? zone_resolve(zone, reading_s, offset_s) : 1;
    if (times == 0)
        return error_input(error,
                           "the time '%.60s' does not exist in %s, whose clocks skip it; correct "
                           "it, or add its offset",
                           text, zone_name(zone));
    if (times == 1)
        return true;
    char first[FORMAT_MAX], second[FORMAT_MAX];
    *format_offset(first, *offset_s) = '\0';
    *format_offset(second, zone_offset_s(zone, reading_s + 2 * S_PER_DAY)) = '\0';
    return error_input(
        error, "the time '%.60s' comes twice in %s, whose clocks go back; add its offset, %s or %s",
        text, zone_name(zone), first, second);
}

static bool read_instant(const SheetRow *row, const Reading *reading, const Zone *zone,
                         GError **error) {
    const int *columns = reading->columns;
    const char *text = row->cells[columns[TIME]];
    double *reading_s = &reading->input->readings_s[row->slot],
           *offset_s = &reading->input->offsets_s[row->slot];
    if (!*text)
        return error_input(error, "the time is empty; fill it in, or remove the row");
    /* A time of day goes with the row's date. */
    const bool clock_only = strcspn(text, ":") <= 2;
    if (clock_only && columns[DATE] == NO_COLUMN)
        return error_input(
            error,
            "the time '%.60s' has no date; write it like 2027-06-21T14:30Z, or add a date column",
            text);
    g_autofree char *joined =
        clock_only ? g_strjoin(" ", row->cells[columns[DATE]], text, NULL) : NULL;
    text = joined ? joined : text;
    if (!parse_timestamp(text, reading_s, offset_s, error))
        return error_prefix(error, "time: ");
    return !isnan(*offset_s) || resolve_offset(text, zone, *reading_s, offset_s, error);
}

static bool read_row(const SheetRow *row, void *user, GError **error) {
    const Reading *reading = user;
    const SunInput *input = reading->input;
    const int *columns = reading->columns;
    const Zone *zone = reading->zone;
    return read_zone(row, reading, &zone, error) &&
           read_optional(row, columns[HEIGHT], "height", "m", LOWEST_HEIGHT_M, HIGHEST_HEIGHT_M,
                         input->heights_m, error) &&
           read_optional(row, columns[DUT1], "dut1", "s", -LARGEST_DUT1_S, LARGEST_DUT1_S,
                         input->dut1_s, error) &&
           read_optional(row, columns[DELTA_T], "delta_t", "s", -LARGEST_DELTA_T_S,
                         LARGEST_DELTA_T_S, input->delta_t_s, error) &&
           (!input->readings_s || read_instant(row, reading, zone, error));
}

static bool find_columns(Reading *reading, GError **error) {
    Points *points = reading->input->points;
    int *columns = reading->columns;
    for (int c = 0; c < COLUMN_COUNT; c++)
        if (!points_find_column(points, COLUMNS[c].names, COLUMNS[c].units, &columns[c], error))
            return false;
    if (columns[TIME] == NO_COLUMN)
        columns[TIME] = columns[UTC_TIME];
    if (columns[TIME] != NO_COLUMN) {
        g_autofree char *heading = g_ascii_strup(sheet_header(points->sheet)[columns[TIME]], -1);
        if (strstr(heading, "UTC") || strstr(heading, "GMT"))
            reading->zone = zone_fixed(0);
    }
    points_claim(points, columns[TIME]);
    return true;
}

static void *array_for(const Reading *reading, int column) {
    return reading->columns[column] == NO_COLUMN ? NULL : points_add_array(reading->input->points);
}

static void input_free(void *data) {
    SunInput *input = data;
    g_clear_pointer(&input->points, points_free);
    g_free(input);
}

static bool read_rows(SunInput *input, const Run *run, GError **error) {
    Reading reading = {
        input, .zone = run_has_given(run, "zone") ? zone_find(run_text(run, "zone"), NULL) : NULL};
    if (!find_columns(&reading, error))
        return false;
    input->heights_m = array_for(&reading, HEIGHT);
    input->zones = array_for(&reading, ZONE);
    input->readings_s = array_for(&reading, TIME);
    input->offsets_s = array_for(&reading, TIME);
    if (input->readings_s) {
        input->dut1_s = array_for(&reading, DUT1);
        input->delta_t_s = array_for(&reading, DELTA_T);
    }
    if (!points_read(input->points, read_row, &reading, error))
        return false;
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
    return true;
}

static void *parse(const TextFile *file, const Run *run, GError **error) {
    SunInput *input = g_new0(SunInput, 1);
    input->points = points_open(file, error);
    if (input->points && read_rows(input, run, error))
        return input;
    input_free(input);
    return NULL;
}

const SunInput *sun_input_read(const Run *run, GError **error) {
    static const InputReader reader = {POINTS_MOST_BYTES, parse, input_free};
    return run_input(run, "points", &reader,
                     run_has_given(run, "zone") ? run_text(run, "zone") : "", error);
}
