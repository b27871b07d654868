/* The landmarks of a site's year. */
#pragma once

#include "sun/events.h"

typedef enum {
    MARCH_EQUINOX,
    JUNE_SOLSTICE,
    SEPTEMBER_EQUINOX,
    DECEMBER_SOLSTICE,
    EARLIEST_SUNRISE,
    LATEST_SUNRISE,
    EARLIEST_SUNSET,
    LATEST_SUNSET,
    POLAR_DAY_FIRST,
    POLAR_DAY_LAST,
    POLAR_NIGHT_FIRST,
    POLAR_NIGHT_LAST,
    MILESTONE_COUNT,
} MilestoneType;

#define MILESTONE_MEANINGS                                                                         \
    "march_equinox june_solstice september_equinox december_solstice earliest_sunrise "            \
    "latest_sunrise earliest_sunset latest_sunset polar_day_first polar_day_last "                 \
    "polar_night_first polar_night_last"

typedef struct {
    MilestoneType type;
    int date;                 /* on the site's clock */
    double civil_s, offset_s; /* NaN for the days of polar day and night */
} Milestone;

/* The civil times of the four seasons' starts within the year from `first_day`, when the Sun's
 * apparent longitude is 0°, 90°, 180° and 270°. For a formula without a longitude they are where
 * its declination is zero or extreme. NaN for one that the year lacks. */
void sun_seasons(const SunModel *model, Series year, double seasons_s[4]);

/* Appends the milestones (Milestone) of a year of consecutive dates, in the order of time. Earliest
 * and latest go by the site's clock, counting a sunset after midnight to the day that it ends. */
void sun_milestones(const SunModel *model, const SunSite *site, SunAir air, Series year,
                    const double seasons_s[4], GArray *milestones);
