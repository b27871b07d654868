/* Dates and times as people and spreadsheets write them. What could mean two things is refused. */
#pragma once

#include "base/error.h"

/* 2027-06-21, 2027/06/21, 20270621, 21.06.2027, 21 June 2027, Jun 21, 2027; also 21/06/2027 and
 * 06/21/2027, where only one reading exists. */
bool parse_date(const char *text, double *day, GError **error);

/* 14:30, 14:30:15.5, 2:30 pm, or a whole hour, from 00:00 to 24:00. */
bool parse_clock(const char *text, double *seconds, GError **error);

/* Z, UTC, +03:00, -0330, UTC+3; east of Greenwich is positive. */
bool parse_offset(const char *text, double *offset_s);

/* A date and a clock time, as seconds on that clock, and the offset from UTC (NaN if absent). */
bool parse_timestamp(const char *text, double *local_s, double *offset_s, GError **error);
