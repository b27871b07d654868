/* The sun's points file: instants if it has a time column, and sites otherwise. */
#pragma once

#include "base/zone.h"
#include "formats/points.h"
#include "study/study.h"

#define LOWEST_HEIGHT_M (-12000)
#define HIGHEST_HEIGHT_M 100000
#define LARGEST_DUT1_S 3600
#define LARGEST_DELTA_T_S 100000

/* Arrays have an entry for each row, and are NULL where the file lacks the column. An empty cell is
 * NaN or NULL. */
typedef struct {
    Points *points;
    double *heights_m;
    const Zone **zones;
    bool has_solar_zones, all_have_zones; /* in the zone column */

    /* For instants: the clock's reading, and its offset from UTC, which is NaN on a solar clock. */
    double *readings_s, *offsets_s;
    double *dut1_s, *delta_t_s;
    double first_day, last_day;
} SunInput;

/* Reads the file that the key `points` names. */
const SunInput *sun_input_read(const Run *run, GError **error);
