/* The sun's input files: points, which are instants if they have times and sites otherwise, and
 * skylines. */
#pragma once

#include "base/zone.h"
#include "formats/points.h"
#include "formats/skyline_file.h"
#include "study/study.h"

#define LOWEST_HEIGHT_M (-12000)
#define HIGHEST_HEIGHT_M 100000
#define LARGEST_DUT1_S 3600
#define LARGEST_DELTA_T_S 100000

/* The values of the key `axes`: each direction is followed by its opposite. */
extern const char *const AXIS_NAMES[];

/* Arrays have an entry for each row, and are NULL where the file lacks the column. An empty cell is
 * NaN or NULL. */
typedef struct {
    Points *points;
    char *folder;
    double *heights_m;
    const Zone **zones;
    const char **skylines;
    bool has_solar_zones, all_have_zones; /* in the zone column */

    /* For instants: the clock's reading, and its offset from UTC, which is NaN on a solar clock. */
    double *readings_s, *offsets_s;
    double *dut1_s, *delta_t_s;
    double first_day, last_day;
    bool counts_days; /* by the columns day and seconds */

    /* For instants that come with someone's Sun. */
    double *azimuths_deg, *elevations_deg;
    bool from_zenith;
} SunInput;

/* Reads the file that the key `points` names. */
const SunInput *sun_input_read(const Run *run, GError **error);

/* For a site at this latitude. `skyline_azimuth` overrides the convention of a file that is
 * `alone`; among the files of a list, it only speaks for those that cannot tell. */
const SkylineFile *sun_skyline_read(const Run *run, InputName name, double latitude_deg, bool alone,
                                    GError **error);
