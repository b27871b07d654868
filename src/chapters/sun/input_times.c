#include "chapters/sun/input_times.h"

#include <string.h>

#include "base/calendar.h"
#include "base/format.h"
#include "base/parse_number.h"
#include "base/parse_time.h"
#include "base/units.h"

static const char *const TIME_NAMES[] = {"time",      "datetime",  "date_time",
                                         "timestamp", "date/time", NULL};
static const char *const UTC_NAMES[] = {"time_utc",      "utc_time", "datetime_utc",
                                        "timestamp_utc", "utc",      NULL};
static const char *const DATE_NAMES[] = {"date", NULL};
static const char *const DAY_NAMES[] = {"day", "day_of_year", "doy", NULL};
static const char *const SECONDS_NAMES[] = {"seconds", NULL};
static const char *const CLOCKS[] = {"UTC or a local time", "UTC", "GMT", "local", "ISO 8601",
                                     "YYYY-MM-DD",          NULL};

bool times_are_among(const char *const *cells) {
    return heading_among(cells, TIME_NAMES) || heading_among(cells, UTC_NAMES) ||
           (heading_among(cells, DAY_NAMES) && heading_among(cells, SECONDS_NAMES));
}

static bool says_utc(const Points *points, int column) {
    g_autofree char *heading =
        g_ascii_strup(column == NO_COLUMN ? "" : sheet_header(points->sheet)[column], -1);
    return strstr(heading, "UTC") || strstr(heading, "GMT");
}

bool times_find(Points *points, const Run *run, TimeColumns *columns, GError **error) {
    *columns = (TimeColumns){NO_COLUMN,
                             NO_COLUMN,
                             NO_COLUMN,
                             NO_COLUMN,
                             NO_COLUMN,
                             false,
                             calendar_date(run_axis(run, "date").values[0]).year};
    if (!points_find_column(points, TIME_NAMES, CLOCKS, &columns->time, error) ||
        (columns->time == NO_COLUMN &&
         !points_find_column(points, UTC_NAMES, CLOCKS, &columns->time, error)))
        return false;
    if (columns->time == NO_COLUMN)
        return points_find_column(points, (const char *[]){"year", NULL},
                                  (const char *[]){"years", NULL}, &columns->year, error) &&
               points_find_column(points, DAY_NAMES, (const char *[]){"days", "d", NULL},
                                  &columns->day, error) &&
               points_find_column(points, SECONDS_NAMES, (const char *[]){"seconds", "s", NULL},
                                  &columns->seconds, error);
    points_claim(points, columns->time);
    if (!points_find_column(points, DATE_NAMES, CLOCKS, &columns->date, error))
        return false;
    columns->is_utc = says_utc(points, columns->time) || says_utc(points, columns->date);
    return true;
}

bool times_exist(const TimeColumns *columns) {
    return columns->time != NO_COLUMN ||
           (columns->day != NO_COLUMN && columns->seconds != NO_COLUMN);
}

static bool resolve_offset(const char *text, const Zone *zone, double reading_s, double *offset_s,
                           GError **error) {
    if (!zone)
        return error_input(error,
                           "the time '%.60s' has no zone; add an offset such as Z or +02:00 to it, "
                           "or set the key `zone`",
                           text);
    *offset_s = NAN;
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

static bool read_count(const TimeColumns *columns, const SheetRow *row, double *reading_s,
                       GError **error) {
    double year = columns->default_year, day = 0, seconds = 0;
    if (columns->year != NO_COLUMN && !parse_number(row->cells[columns->year], NULL, &year, error))
        return error_prefix(error, "year: ");
    if (!parse_number(row->cells[columns->day], NULL, &day, error))
        return error_prefix(error, "day: ");
    if (!parse_large_number(row->cells[columns->seconds], "s", false, &seconds, error))
        return error_prefix(error, "seconds: ");
    if (day < 1 || day != floor(day))
        return error_input(error, "the day is %g; count whole days, from 1 on 1 January", day);
    const double rough_year = year + (day - 1 + seconds / S_PER_DAY) / DAYS_PER_YEAR;
    const bool known = fmin(year, rough_year) >= CALENDAR_FIRST_YEAR &&
                       fmax(year, rough_year) < CALENDAR_LAST_YEAR + 1;
    if (known)
        *reading_s = (calendar_day((CivilDate){(int)year, 1, 1}) + day - 1) * S_PER_DAY + seconds;
    return known || error_input(error, "this time is outside the years %d to %d",
                                CALENDAR_FIRST_YEAR, CALENDAR_LAST_YEAR);
}

bool times_read(const TimeColumns *columns, const SheetRow *row, const Zone *zone,
                double *reading_s, double *offset_s, GError **error) {
    if (columns->time == NO_COLUMN)
        return read_count(columns, row, reading_s, error) &&
               (resolve_offset("", zone, *reading_s, offset_s, NULL) ||
                error_input(error,
                            "the clocks of %s skip or repeat this time; give the log a fixed zone, "
                            "such as +01:00",
                            zone_name(zone)));
    const char *text = row->cells[columns->time];
    if (!*text)
        return error_input(error, "the time is empty; fill it in, or remove the row");
    /* A time of day goes with the row's date. */
    const bool clock_only = strcspn(text, ":") <= 2 || strlen(text) < strlen("1.2.2027");
    if (clock_only && columns->date == NO_COLUMN)
        return error_input(
            error,
            "the time '%.60s' has no date; write it like 2027-06-21T14:30Z, or add a date column",
            text);
    g_autofree char *joined =
        clock_only ? g_strjoin(" ", row->cells[columns->date], text, NULL) : NULL;
    text = joined ? joined : text;
    if (!parse_timestamp(text, reading_s, offset_s, error))
        return error_prefix(error, "time: ");
    if (isnan(*offset_s) && columns->is_utc)
        *offset_s = 0;
    return !isnan(*offset_s) || resolve_offset(text, zone, *reading_s, offset_s, error);
}
