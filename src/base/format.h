/* Numbers and times as machines read them, fast enough for tables of many million rows.
 *
 * Each function writes at most FORMAT_MAX bytes, with no terminator, and returns the end of what
 * it wrote. */
#pragma once

#define FORMAT_MAX 48

/* With 0 to 9 decimals. */
char *format_fixed(char *out, double value, int decimals);

/* With enough digits to read back as the same double; values as people type them stay short. */
char *format_exact(char *out, double value);

/* With nine significant digits, which is enough for a float. */
char *format_float(char *out, double value);

/* 2027-06-21 */
char *format_date(char *out, double day);

/* 04:43:07, with up to six decimals where the second has a fraction. */
char *format_clock(char *out, double seconds);

/* +02:00, with seconds where the offset has them. */
char *format_offset(char *out, double offset_s);

/* 2027-06-21T04:43:07+02:00, with at least `decimals` (0 to 6) of the second. */
char *format_instant(char *out, double utc_s, double offset_s, int decimals);
