/* The vector kernels behind events and daily measures.
 *
 * Seen from a frame that turns with the mean Sun, the true Sun barely moves, and a parabola through
 * three positions follows it for a day to 0.005″. Every event is then a crossing of a plane. Times
 * are days from a local mean noon. */
#pragma once

#include <stddef.h>

#include "base/isa.h"
#include "sun/frames.h"

enum { DAY_BLOCK = 384 };

/* The parabolas are fitted this far either side of noon: just short of midnight, where the daily
 * formulas jump. */
#define DAY_REACH (0.5 - 2e-8)

typedef double DayValues[DAY_BLOCK];

/* A block of days at one longitude. x points to the mean Sun's meridian, and z to the pole. */
typedef struct {
    _Alignas(64) DayValues x[3], y[3], z[3], nearness[3]; /* by power of the time */
    DayValues noon;                                       /* the upper transit */
    size_t count;
} DayCurves;

/* A plane's normal, in parts toward the pole, outward along the site's meridian, and east. The
 * Sun's "height" is the product of its direction with it. */
typedef struct {
    double polar, outward, east;
} DayPlane;

/* 24 hours, cut at the turning points of the height. */
typedef struct {
    _Alignas(64) DayValues edges[4], heights[4];
    DayPlane plane;
} DayCourse;

/* Where the height passes `level` + `parallax` × nearness; NaN where it does not. A third crossing,
 * which only a day that begins near one has, goes the same way as the first. */
typedef struct {
    _Alignas(64) DayValues rise, set, third;
    DayValues above;                     /* the time spent above the level */
    DayValues first_excess, last_excess; /* of the height over the level, at the two ends */
    DayValues pieces[3][2];              /* that time as spans, some of them empty */
} DayCrossings;

typedef struct {
    /* Turns three positions, which stand in the place of the powers, into parabolas, and finds
     * noon. */
    void (*fit)(DayCurves *curves);

    /* For the day around the transit, or else around mean noon. */
    void (*course)(const DayCurves *curves, DayPlane plane, bool around_transit, DayCourse *course);

    void (*cross)(const DayCurves *curves, const DayCourse *course, double level, double parallax,
                  DayCrossings *crossings);

    /* Adds the integral of the irradiance on level ground over one span a day, in solar constants.
     */
    void (*add_light)(const DayCurves *curves, DayPlane up, double parallax, const double *from,
                      const double *to, double *sums);

    /* The Sun at one time a day, as the Earth-fixed track would be for a site at longitude 0. */
    void (*track)(const DayCurves *curves, const double *times, SunTrack *track);
} DayKernels;

ISA_DECLARE(DayKernels, day_kernels);
