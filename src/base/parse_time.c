#include "base/parse_time.h"

#include <string.h>

#include "base/calendar.h"
#include "base/parse_number.h"
#include "base/scan.h"
#include "base/units.h"

/* One of a date's three parts. A month's name has no digits. */
typedef struct {
    int value, digits;
} DatePart;

static bool scan_date_part(const char **at, DatePart *part) {
    uint64_t value = 0;
    part->digits = scan_digits(at, 8, &value);
    part->value = (int)value;
    if (part->digits)
        return true;
    size_t letters = 0;
    while (g_ascii_isalpha((*at)[letters]))
        letters++;
    for (int month = 1; month <= 12 && letters >= 3; month++) {
        if (g_ascii_strncasecmp(*at, calendar_month_name(month), letters) == 0) {
            *at += letters;
            part->value = month;
            return true;
        }
    }
    return false;
}

static bool scan_date_parts(const char **at, DatePart parts[3], char *separator) {
    if (!scan_date_part(at, &parts[0]))
        return false;
    if (parts[0].digits == 8) {
        const int packed = parts[0].value;
        parts[0] = (DatePart){packed / 10000, 4};
        parts[1] = (DatePart){packed / 100 % 100, 2};
        parts[2] = (DatePart){packed % 100, 2};
        return true;
    }
    *separator = **at;
    for (int i = 1; i < 3; i++) {
        *at += **at == '-' || **at == '/' || **at == '.' || **at == ',';
        if (!scan_is_digit(**at))
            scan_spaces(at);
        if (!scan_date_part(at, &parts[i]))
            return false;
    }
    return true;
}

static bool check_date(const char *text, CivilDate date, GError **error) {
    if (date.year < CALENDAR_FIRST_YEAR || date.year > CALENDAR_LAST_YEAR)
        return error_input(error, "'%.60s' is outside the years %d to %d", text,
                           CALENDAR_FIRST_YEAR, CALENDAR_LAST_YEAR);
    if (date.month < 1 || date.month > 12)
        return error_input(error, "'%.60s' does not exist: there is no month %d", text, date.month);
    const int length = calendar_month_length(date.year, date.month);
    if (date.day < 1 || date.day > length)
        return error_input(error, "'%.60s' does not exist: %s %d has %d days", text,
                           calendar_month_name(date.month), date.year, length);
    return true;
}

static bool refuse_date(const char *text, GError **error) {
    return error_input(error, "'%.60s' is not a date; write it like 2027-06-21", text);
}

static bool scan_date(const char *text, const char **at, double *day, GError **error) {
    DatePart p[3];
    char separator = '-';
    scan_spaces(at);
    if (!scan_date_parts(at, p, &separator) || (p[0].digits != 4 && p[2].digits != 4) ||
        p[2].digits == 0)
        return refuse_date(text, error);
    CivilDate date = {p[0].value, p[1].value, p[2].value};
    if (p[0].digits != 4) {
        const bool day_first = p[0].digits && (!p[1].digits || separator == '.' || p[0].value > 12);
        date = (CivilDate){p[2].value, p[day_first].value, p[!day_first].value};
        if (!day_first && p[0].digits && date.day <= 12 && date.day != date.month)
            return error_input(error,
                               "'%.60s' could be day first or month first; write %d-%02d-%02d or "
                               "%d-%02d-%02d",
                               text, date.year, date.day, date.month, date.year, date.month,
                               date.day);
    }
    if (!check_date(text, date, error))
        return false;
    *day = calendar_day(date);
    return true;
}

bool parse_date(const char *text, double *day, GError **error) {
    const char *at = text;
    return scan_date(text, &at, day, error) && (scan_end(&at) || refuse_date(text, error));
}

/* Turns 12-hour time into 24-hour time. False for an hour that such a clock lacks. */
static bool scan_half_day(const char **at, uint64_t *hour) {
    const char *c = *at;
    scan_spaces(&c);
    const bool pm = scan_word(&c, "pm") || scan_word(&c, "p.m.");
    if (!pm && !scan_word(&c, "am") && !scan_word(&c, "a.m."))
        return true;
    const bool valid = *hour >= 1 && *hour <= 12;
    *hour = *hour % 12 + (pm ? 12 : 0);
    *at = c;
    return valid;
}

static bool refuse_clock(const char *text, GError **error) {
    return error_input(error, "'%.60s' has no valid time of day; write it like 14:30 or 14:30:15",
                       text);
}

/* The colons are optional, as in ISO 8601's basic form. */
static bool scan_clock(const char *text, const char **at, double *seconds, GError **error) {
    uint64_t hour = 0, minute = 0;
    double second = 0;
    scan_spaces(at);
    bool valid = scan_digits(at, 2, &hour) > 0;
    if (scan_word(at, ":") || scan_is_digit(**at)) {
        valid = valid && scan_digits(at, 2, &minute) == 2;
        if (scan_word(at, ":") || scan_is_digit(**at))
            valid = valid && scan_is_digit(**at) && scan_is_digit((*at)[1]) &&
                    scan_decimal(at, &second);
    }
    valid = valid && scan_half_day(at, &hour);
    if (valid && second >= 60 && second < 61)
        return error_input(
            error, "'%.60s' is inside a leap second; use the second before or after it", text);
    *seconds = (double)(hour * 3600 + minute * 60) + second;
    return (valid && minute < 60 && second < 60 && *seconds <= S_PER_DAY) ||
           refuse_clock(text, error);
}

bool parse_clock(const char *text, double *seconds, GError **error) {
    const char *at = text;
    return scan_clock(text, &at, seconds, error) && (scan_end(&at) || refuse_clock(text, error));
}

bool parse_offset(const char *text, double *offset_s) {
    const char *at = text;
    scan_spaces(&at);
    const bool named = scan_word(&at, "z") || scan_word(&at, "utc") || scan_word(&at, "gmt");
    *offset_s = 0;
    if (scan_end(&at))
        return named;
    const int sign = scan_sign(&at);
    uint64_t hour = 0, minute = 0, second = 0;
    const int digits = scan_digits(&at, 4, &hour);
    if (digits > 2) {
        minute = hour % 100;
        hour /= 100;
    } else if (scan_word(&at, ":") &&
               (scan_digits(&at, 2, &minute) != 2 ||
                (scan_word(&at, ":") && scan_digits(&at, 2, &second) != 2))) {
        return false;
    }
    *offset_s = sign * (int)(hour * 3600 + minute * 60 + second);
    return sign && digits && scan_end(&at) && hour <= 15 && minute < 60 && second < 60;
}

bool parse_timestamp(const char *text, double *local_s, double *offset_s, GError **error) {
    const char *at = text;
    double day = 0, seconds = 0;
    if (scan_is_digit(*text) && !text[strspn(text, "0123456789.")])
        return error_input(error,
                           "'%.60s' is a bare number, which could count anything; write a date and "
                           "time like 2027-06-21T14:30Z",
                           text);
    if (!scan_date(text, &at, &day, error))
        return false;
    at += *at == 'T' || *at == 't' || *at == ',';
    if (!scan_clock(text, &at, &seconds, error))
        return false;
    *local_s = day * S_PER_DAY + seconds;
    *offset_s = NAN;
    return scan_end(&at) || parse_offset(at, offset_s) ||
           error_input(error, "'%.60s' ends in '%.20s'; write an offset such as Z or +02:00 there",
                       text, at);
}
