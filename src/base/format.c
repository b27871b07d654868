#include "base/format.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

#include "base/calendar.h"
#include "base/units.h"

static const int64_t TEN_TO[] = {1,      10,      100,      1000,      10000,
                                 100000, 1000000, 10000000, 100000000, 1000000000};
static const int64_t US_PER_S = 1000000;

/* Exactly `width` digits. */
static inline char *put_digits(char *out, uint32_t value, int width) {
    static const char pairs[] =
        "00010203040506070809101112131415161718192021222324252627282930313233"
        "34353637383940414243444546474849505152535455565758596061626364656667"
        "6869707172737475767778798081828384858687888990919293949596979899";
    int left = width;
    for (; left >= 2; left -= 2, value /= 100)
        memcpy(out + left - 2, pairs + 2 * (value % 100), 2);
    if (left)
        *out = (char)('0' + value % 10);
    return out + width;
}

static inline char *put_whole(char *out, int64_t value) {
    /* Angles have one to three digits in no order that a branch could predict. */
    if (value < 1000) {
        char digits[8] = "";
        const int width = 1 + (value >= 10) + (value >= 100);
        put_digits(digits, (uint32_t)value, 3);
        const uint32_t word =
            (uint32_t)digits[0] | (uint32_t)digits[1] << 8 | (uint32_t)digits[2] << 16;
        memcpy(out, &(uint32_t){GUINT32_TO_LE(word >> 8 * (3 - width))}, 4);
        return out + width;
    }
    int width = 4;
    while (width < 10 && value >= TEN_TO[width])
        width++;
    return put_digits(out, (uint32_t)value, width);
}

static char *trim_fraction(char *end) {
    while (end[-1] == '0')
        end--;
    return end[-1] == '.' ? end - 1 : end;
}

static char *put_general(char *out, double value) {
    g_ascii_formatd(out, FORMAT_MAX, "%.15g", value);
    if (g_ascii_strtod(out, NULL) != value)
        g_ascii_dtostr(out, FORMAT_MAX, value);
    return out + strlen(out);
}

char *format_fixed(char *out, double value, int decimals) {
    const double size = fabs(value);
    if (!(size < 1e9))
        return put_general(out, value);
    int64_t whole = (int64_t)size;
    int64_t fraction = llrint((size - (double)whole) * (double)TEN_TO[decimals]);
    if (fraction == TEN_TO[decimals]) {
        whole++;
        fraction = 0;
    }
    *out = '-';
    out = put_whole(out + (value < 0 && (whole || fraction)), whole);
    if (decimals == 0)
        return out;
    *out = '.';
    return put_digits(out + 1, fraction, decimals);
}

char *format_exact(char *out, double value) {
    const double size = fabs(value);
    if (size < 1e6 && (double)llrint(size * 1e9) / 1e9 == size)
        return trim_fraction(format_fixed(out, value, 9));
    if (!(size >= 1 && size < 1e6))
        return put_general(out, value);
    /* Seventeen or more significant digits always read back exactly. */
    const int64_t whole = (int64_t)size;
    const long double fraction = size - (double)whole;
    *out = '-';
    out = put_whole(out + (value < 0), whole);
    *out++ = '.';
    const int decimals = whole < 10 ? 16 : 15;
    const int64_t digits = llrintl(fraction * (whole < 10 ? 1e16L : 1e15L));
    return trim_fraction(
        put_digits(put_digits(out, digits / TEN_TO[8], decimals - 8), digits % TEN_TO[8], 8));
}

char *format_float(char *out, double value) {
    const double size = fabs(value);
    if (!(size >= 1e-9 && size < 1e8))
        return put_general(out, value);
    int whole_digits = 0, zeros = 0;
    while (size >= (double)TEN_TO[whole_digits])
        whole_digits++;
    if (size >= 0.1)
        return trim_fraction(format_fixed(out, value, 9 - whole_digits));
    while (size * (double)TEN_TO[zeros + 1] < 1)
        zeros++;
    *out = '-';
    out = mempcpy(out + (value < 0), "0.000000000", 2 + zeros);
    return trim_fraction(
        put_digits(out, MIN(llrint(size * (double)TEN_TO[zeros] * 1e9), TEN_TO[9] - 1), 9));
}

char *format_date(char *out, double day) {
    const CivilDate date = calendar_date(day);
    out[4] = out[7] = '-';
    put_digits(out, date.year, 4);
    put_digits(out + 5, date.month, 2);
    return put_digits(out + 8, date.day, 2);
}

static char *put_clock(char *out, int64_t microseconds, int decimals) {
    const uint64_t seconds = microseconds / US_PER_S;
    out[2] = out[5] = ':';
    put_digits(out, seconds / 3600, 2);
    put_digits(out + 3, seconds / 60 % 60, 2);
    put_digits(out + 6, seconds % 60, 2);
    if (microseconds % US_PER_S == 0 && !decimals)
        return out + 8;
    out[8] = '.';
    char *end = trim_fraction(put_digits(out + 9, microseconds % US_PER_S, 6));
    return decimals ? MAX(end, out + 9 + decimals) : end;
}

char *format_clock(char *out, double seconds) {
    return put_clock(out, llrint(seconds * 1e6), 0);
}

char *format_offset(char *out, double offset_s) {
    const int64_t seconds = llrint(fabs(offset_s));
    *out = offset_s < 0 ? '-' : '+';
    return put_clock(out + 1, seconds % 86400 * US_PER_S, 0) - (seconds % 60 ? 0 : 3);
}

char *format_instant(char *out, double utc_s, double offset_s, int decimals) {
    const int64_t us_per_day = 86400 * US_PER_S;
    /* Far from 1970, a double has no microseconds to offer. */
    const double local_s = fmin(fmax(utc_s + offset_s, -1e12), 1e12);
    const int64_t local_us =
        fabs(local_s) < 4e9 ? llrint(local_s * 1e6) : 100 * llrint(local_s * 1e4);
    const int64_t day = local_us / us_per_day - (local_us % us_per_day < 0);
    out = format_date(out, (double)day);
    *out = 'T';
    return format_offset(put_clock(out + 1, local_us - day * us_per_day, decimals), offset_s);
}
