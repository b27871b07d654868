#include "sun/skyline.h"

#include "base/series.h"
#include "base/units.h"

/* The path is taken as straight within each of these steps of a day, which it is to 2″ unless it
 * passes near the zenith. */
enum { STEPS = 720 };

/* The segment that holds an azimuth, which is brought into the skyline's own turn. */
static size_t find_segment(const Skyline *skyline, double *azimuth_deg) {
    const double *azimuths = skyline->azimuths_deg;
    *azimuth_deg -= 360 * floor((*azimuth_deg - azimuths[0]) / 360);
    size_t low = 0, high = skyline->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(azimuths[middle] <= *azimuth_deg ? &low : &high) = middle;
    }
    return low;
}

static double on_segment(const Skyline *skyline, size_t segment, double azimuth_deg) {
    const double *x = skyline->azimuths_deg + segment, *y = skyline->elevations_deg + segment;
    return x[1] > x[0] ? y[0] + (y[1] - y[0]) * (azimuth_deg - x[0]) / (x[1] - x[0]) : y[0];
}

double skyline_elevation_deg(const Skyline *skyline, double azimuth_deg) {
    const size_t segment = find_segment(skyline, &azimuth_deg);
    return on_segment(skyline, segment, azimuth_deg);
}

/* The Sun at one moment, which is in days from mean noon. */
typedef struct {
    double t, azimuth_deg, apparent_deg, light;
} Moment;

typedef struct {
    double first, last, days, light;
} Tally;

/* Adds the part, between two shares of a step, in which the clearance is positive. */
static void tally_part(Tally *tally, const Moment *a, const Moment *b, double from, double to,
                       double from_clear, double to_clear) {
    if (from_clear <= 0 && to_clear <= 0)
        return;
    const double edge = from + (to - from) * from_clear / (from_clear - to_clear);
    from = from_clear > 0 ? from : edge;
    to = to_clear > 0 ? to : edge;
    if (to <= from)
        return;
    const double step = b->t - a->t, light = a->light + (b->light - a->light) * (from + to) / 2;
    tally->first = isnan(tally->first) ? a->t + from * step : tally->first;
    tally->last = a->t + to * step;
    tally->days += (to - from) * step;
    tally->light += (to - from) * step * MAX(light, 0);
}

/* Walks along the skyline from corner to corner for as long as the step lasts. */
static void tally_step(Tally *tally, const Skyline *skyline, const Moment *a, const Moment *b) {
    const double turn = remainder(b->azimuth_deg - a->azimuth_deg, 360),
                 climb = b->apparent_deg - a->apparent_deg;
    const size_t last = skyline->count - 2;
    double origin = a->azimuth_deg;
    size_t segment = find_segment(skyline, &origin);
    for (double from = 0; from < 1;) {
        const double corner = skyline->azimuths_deg[segment + (turn > 0)];
        const double to = turn == 0 ? 1 : fmax(from, fmin((corner - origin) / turn, 1));
        tally_part(tally, a, b, from, to,
                   a->apparent_deg + from * climb -
                       on_segment(skyline, segment, origin + from * turn),
                   a->apparent_deg + to * climb - on_segment(skyline, segment, origin + to * turn));
        from = to;
        if (segment == (turn > 0 ? last : 0)) {
            origin -= turn > 0 ? 360 : -360;
            segment = last - segment;
        } else {
            segment = turn > 0 ? segment + 1 : segment - 1;
        }
    }
}

static void look(const DayView *view, SunAir air, int step, Moment *moments) {
    const DayCurves *curves = &view->days->curves;
    DayValues times = {0}, azimuth, elevation, apparent;
    for (size_t i = 0; i < curves->count; i++)
        times[i] = curves->noon[i] - 0.5 + (double)step / STEPS;
    day_view_look(view, times, azimuth, elevation);
    sun_refract(curves->count, elevation, air.pressure_hpa, air.temperature_c, apparent);
    for (size_t i = 0; i < curves->count; i++) {
        const double nearness = curves->nearness[0][i];
        moments[i] =
            (Moment){times[i], azimuth[i], apparent[i],
                     elevation[i] > -1 ? nearness * nearness * sin(RAD_PER_DEG * elevation[i]) : 0};
    }
}

void skyline_sunshine(const Skyline *skyline, const DayView *view, SunAir air, Sunshine *sunshine) {
    const size_t count = view->days->curves.count;
    const SeriesSummary heights = series_summary((Series){skyline->elevations_deg, skyline->count});
    Moment moments[2][DAY_BLOCK];
    Tally lit[DAY_BLOCK], open[DAY_BLOCK];
    for (size_t i = 0; i < count; i++)
        lit[i] = open[i] = (Tally){NAN, NAN, 0, 0};
    look(view, air, 0, moments[0]);
    for (int step = 1; step <= STEPS; step++) {
        look(view, air, step, moments[step % 2]);
        for (size_t i = 0; i < count; i++) {
            const Moment *a = &moments[(step - 1) % 2][i], *b = &moments[step % 2][i];
            tally_part(&open[i], a, b, 0, 1, a->apparent_deg, b->apparent_deg);
            if (MIN(a->apparent_deg, b->apparent_deg) > heights.max)
                tally_part(&lit[i], a, b, 0, 1, 1, 1);
            else if (MAX(a->apparent_deg, b->apparent_deg) > heights.min)
                tally_step(&lit[i], skyline, a, b);
        }
    }
    for (size_t i = 0; i < count; i++)
        sunshine[i] = (Sunshine){sun_days_instant(view->days, i, lit[i].first),
                                 sun_days_instant(view->days, i, lit[i].last),
                                 24 * lit[i].days,
                                 24 * open[i].days,
                                 lit[i].light,
                                 open[i].light};
}
