#include "sun/day.h"

#include "base/units.h"
#include "sun/clock.h"

/* Curves are fitted this far, in days, before and after noon: short of midnight, where the game
 * model's declination jumps. */
static const double SAMPLE_DAYS = 0.45;

static DayCurve curve_through(double before, double at_noon, double after) {
    return (DayCurve){{at_noon, (after - before) / (2 * SAMPLE_DAYS),
                       (after + before - 2 * at_noon) / (2 * SAMPLE_DAYS * SAMPLE_DAYS)}};
}

static double curve_at(const DayCurve *curve, double t) {
    return curve->c[0] + t * (curve->c[1] + t * curve->c[2]);
}

static double curve_slope(const DayCurve *curve, double t) {
    return curve->c[1] + 2 * t * curve->c[2];
}

/* The solar date whose mean noon falls on a date of the site's clock. */
static double solar_date(const SunSite *site, double date) {
    if (zone_type(site->zone) != ZONE_CIVIL)
        return date;
    /* The offset at the clock's own noon; a date that the zone skipped keeps the one before. */
    const double noon_s = (date + 0.5) * S_PER_DAY;
    double offset_s = 0;
    if (!zone_resolve(site->zone, noon_s, &offset_s))
        offset_s = zone_offset_s(site->zone, noon_s - S_PER_DAY);
    return date - floor(0.5 + (offset_s - sun_mean_offset_s(site->longitude_deg)) / S_PER_DAY);
}

/* Entries i, i + 1 and i + 2 of the track are before, at and after noon. */
static SunDay fit_day(const SunModel *model, const SunTrack *track, size_t i,
                      const double *civil_s) {
    double cosine[3], equation_s[3];
    for (size_t k = 0; k < 3; k++) {
        cosine[k] = sqrt(track->x[i + k] * track->x[i + k] + track->y[i + k] * track->y[i + k]);
        equation_s[k] =
            sun_time_equation_s(track, i + k, sun_universal_time_s(model, civil_s[i + k]));
    }
    const double before = -SAMPLE_DAYS + (equation_s[0] - equation_s[1]) / S_PER_DAY;
    const double after = SAMPLE_DAYS + (equation_s[2] - equation_s[1]) / S_PER_DAY;
    return (SunDay){
        .noon_s = civil_s[i + 1],
        .declination_deg = DEG_PER_RAD * atan2(track->z[i + 1], cosine[1]),
        .time_equation_s = equation_s[1],
        .sine = curve_through(track->z[i], track->z[i + 1], track->z[i + 2]),
        .cosine = curve_through(cosine[0], cosine[1], cosine[2]),
        .hour_angle_rad = curve_through(TAU * before, 0, TAU * after),
        .nearness =
            curve_through(track->nearness[i], track->nearness[i + 1], track->nearness[i + 2]),
    };
}

void sun_days(const SunModel *model, const SunSite *site, size_t count, const double *dates,
              SunDay *days) {
    enum { BATCH = SUN_BLOCK / 3 };
    SunSite sundial = *site;
    sundial.zone = zone_find("apparent-solar", NULL);
    double noon_s[BATCH], civil_s[SUN_BLOCK];
    SunTrack track;
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t n = MIN(BATCH, count - first);
        for (size_t i = 0; i < n; i++)
            noon_s[i] = (solar_date(site, dates[first + i]) + 0.5) * S_PER_DAY;
        sun_clock_instants(model, &sundial, n, noon_s, noon_s);
        for (size_t i = 0; i < n; i++)
            for (int k = 0; k < 3; k++)
                civil_s[3 * i + k] = noon_s[i] + (k - 1) * SAMPLE_DAYS * S_PER_DAY;
        sun_track(model, site->longitude_deg, 3 * n, civil_s, &track);
        for (size_t i = 0; i < n; i++)
            days[first + i] = fit_day(model, &track, 3 * i, civil_s);
    }
}

void sun_day_courses(const SunDay *days, size_t count, double *declination_deg,
                     double *equation_min) {
    for (size_t i = 0; i < count; i++) {
        declination_deg[i] = days[i].declination_deg;
        equation_min[i] = days[i].time_equation_s / S_PER_MINUTE;
    }
}

/* A day seen from one latitude. Its "height" is the sine of the geocentric elevation. */
typedef struct {
    const SunDay *day;
    double sin_latitude, cos_latitude;
    double edges[5], heights[5]; /* the height is monotonic between neighboring edges */
    int edge_count;
} Course;

static double course_height(const Course *course, double t, double *slope) {
    const SunDay *day = course->day;
    const double angle = curve_at(&day->hour_angle_rad, t), cosine = curve_at(&day->cosine, t);
    const double cos_angle = cos(angle);
    if (slope)
        *slope =
            course->sin_latitude * curve_slope(&day->sine, t) +
            course->cos_latitude * (curve_slope(&day->cosine, t) * cos_angle -
                                    cosine * sin(angle) * curve_slope(&day->hour_angle_rad, t));
    return course->sin_latitude * curve_at(&day->sine, t) +
           course->cos_latitude * cosine * cos_angle;
}

/* The changing declination moves the highest and lowest points off the meridian, by hours near a
 * pole, and within 0.07° of it removes them. */
static void course_find_edges(Course *course) {
    const SunDay *day = course->day;
    const double drift = course->sin_latitude * day->sine.c[1];
    const double swing = course->cos_latitude * day->cosine.c[0] * TAU;
    int n = 0;
    course->edges[n++] = -0.5;
    if (fabs(drift) < swing) {
        const double highest = asin(drift / swing) / TAU;
        if (highest < 0)
            course->edges[n++] = -0.5 - highest;
        course->edges[n++] = highest;
        if (highest > 0)
            course->edges[n++] = 0.5 - highest;
    }
    course->edges[n++] = 0.5;
    course->edge_count = n;
    for (int i = 0; i < n; i++)
        course->heights[i] = course_height(course, course->edges[i], NULL);
}

/* Where the height passes `level` after edge `i`: Newton's method, kept inside the bracket, from
 * the crossing of half a cosine wave between the two edges. */
static double course_crossing(const Course *course, int i, double level, double precision) {
    double low = course->edges[i], high = course->edges[i + 1];
    const double from = course->heights[i], to = course->heights[i + 1];
    double t = low + (high - low) * acos(1 - 2 * (level - from) / (to - from)) / M_PI;
    for (int round = 0; round < 60; round++) {
        double slope = 0;
        const double excess = course_height(course, t, &slope) - level;
        if ((excess < 0) == (from < to))
            low = t;
        else
            high = t;
        const double next = t - excess / slope;
        const bool inside = next >= low && next <= high;
        if (inside && fabs(next - t) < precision)
            return next;
        t = inside ? next : (low + high) / 2;
    }
    return t;
}

/* The spans, at most two, in which the height is above `level`. Returns their number. */
static int course_spans(const Course *course, double level, double precision, double spans[][2]) {
    int count = 0;
    spans[0][0] = -0.5;
    for (int i = 0; i + 1 < course->edge_count; i++) {
        const bool up = course->heights[i] > level;
        if (up != (course->heights[i + 1] > level)) {
            spans[count][up] = course_crossing(course, i, level, precision);
            count += up;
        }
    }
    if (course->heights[course->edge_count - 1] > level)
        spans[count++][1] = 0.5;
    return count;
}

static double day_length_h(const Course *course, double parallax) {
    double spans[3][2], days = 0;
    const double level = sin(SUNRISE_ELEVATION_DEG * RAD_PER_DEG) + parallax;
    for (int i = course_spans(course, level, 1e-5, spans) - 1; i >= 0; i--)
        days += spans[i][1] - spans[i][0];
    return 24 * days;
}

/* Eight-point Gauss-Legendre quadrature, which is exact to 1e-9 on a whole turn of a cosine. */
static double insolation(const Course *course, double parallax) {
    static const double nodes[] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                   0.9602898564975363};
    static const double weights[] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                     0.1012285362903763};
    double spans[3][2], sum = 0;
    for (int i = course_spans(course, parallax, 1e-3, spans) - 1; i >= 0; i--) {
        const double middle = (spans[i][0] + spans[i][1]) / 2, half = spans[i][1] - middle;
        for (int k = 0; k < 8; k++) {
            const double t = middle + (k % 2 ? half : -half) * nodes[k / 2];
            const double nearness = curve_at(&course->day->nearness, t);
            const double height = course_height(course, t, NULL);
            /* From the surface the Sun is a little lower, and a little nearer. */
            const double light =
                nearness * nearness * (height - parallax * (1 - 3 * height * height));
            sum += half * weights[k / 2] * light;
        }
    }
    return fmax(sum, 0);
}

DayMeasures day_measures_from(DayMeasures all, size_t first) {
    return (DayMeasures){all.noon_elevation_deg ? all.noon_elevation_deg + first : NULL,
                         all.day_length_h ? all.day_length_h + first : NULL,
                         all.insolation ? all.insolation + first : NULL};
}

void sun_day_measures(const SunModel *model, const SunSite *site, double solar_constant,
                      size_t count, const SunDay *days, DayMeasures measures) {
    SunSites sites;
    SunFrames frame;
    sun_sites_set(&sites, 0, *site);
    sun_frames(model, 1, &sites, &frame);
    Course course = {.sin_latitude = frame.sin_latitude[0], .cos_latitude = frame.cos_latitude[0]};
    for (size_t i = 0; i < count && (measures.day_length_h || measures.insolation); i++) {
        course.day = &days[i];
        course_find_edges(&course);
        const double parallax = frame.up_au[0] * days[i].nearness.c[0];
        if (measures.day_length_h)
            measures.day_length_h[i] = day_length_h(&course, parallax);
        if (measures.insolation)
            measures.insolation[i] = solar_constant * insolation(&course, parallax);
    }
    double noon_s[SUN_BLOCK], azimuth[SUN_BLOCK];
    for (size_t first = 0; first < count && measures.noon_elevation_deg; first += SUN_BLOCK) {
        const size_t n = MIN(SUN_BLOCK, count - first);
        for (size_t i = 0; i < n; i++)
            noon_s[i] = days[first + i].noon_s;
        sun_positions_at(model, site, n, noon_s, azimuth, measures.noon_elevation_deg + first);
    }
}
