/* The proleptic Gregorian calendar.
 *
 * A "day" counts days from 1970-01-01. A time in seconds counts from the start of that day, with
 * 86,400 seconds to every day. */
#pragma once

#include <stdbool.h>

#define CALENDAR_FIRST_YEAR 1000
#define CALENDAR_LAST_YEAR 2999

typedef struct {
    int year, month, day;
} CivilDate;

/* The date must exist. */
int calendar_day(CivilDate date);

/* Days outside the years 1 to 9999, and NaN, give the nearest end of that range. */
CivilDate calendar_date(double day);

/* 1 on 1 January. */
int calendar_day_of_year(double day);

int calendar_month_length(int year, int month);

/* In English; January is 1. */
const char *calendar_month_name(int month);
