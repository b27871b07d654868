#include "sun/events.h"

#include <string.h>

#include "base/units.h"
#include "sun/clock.h"

/* One sort of event through a block of days. */
typedef struct {
    DayValues times, azimuths, elevations;
    EventType type;
    EventType reversed; /* for the days flagged in `reverse` */
    bool reverse[DAY_BLOCK];
} Column;

typedef struct {
    DayView view;
    SunDays days;
    const SunSite *site;
    const EventQuery *query;
    GPtrArray *columns; /* reused from block to block */
    size_t column_count;
} Search;

static bool any_time(const double *times, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= !isnan(times[i]);
    return any;
}

/* NULL if there is nothing to add. */
static Column *add_column(Search *search, const double *times, EventType type) {
    if (!any_time(times, search->days.curves.count))
        return NULL;
    if (search->column_count == search->columns->len)
        g_ptr_array_add(search->columns, g_new(Column, 1));
    Column *column = search->columns->pdata[search->column_count++];
    memcpy(column->times, times, sizeof column->times);
    memset(column->reverse, 0, sizeof column->reverse);
    column->type = column->reversed = type;
    day_view_look(&search->view, times, column->azimuths, column->elevations);
    return column;
}

/* Adds crossings that go up on the days where `side` is positive, and down on the others. */
static void add_either_way(Search *search, const double *times, const double *side, double sign,
                           EventType rising) {
    Column *column = add_column(search, times, rising);
    if (!column)
        return;
    column->reversed = rising + 1;
    for (size_t i = 0; i < search->days.curves.count; i++)
        column->reverse[i] = (side[i] > 0) != (sign > 0);
}

/* Where one day ends on one side of a level and the next begins on the other, the crossing is at
 * the midnight between them. A daily formula's Sun does jump there. */
static void find_jumps(const DayCrossings *crossings, size_t count, double *times) {
    for (size_t i = 0; i < DAY_BLOCK; i++)
        times[i] = i > 0 && i < count &&
                           (crossings->last_excess[i - 1] > 0) != (crossings->first_excess[i] > 0)
                       ? -0.5
                       : NAN;
}

static void add_elevation(Search *search, const DayCourse *course, double elevation_deg,
                          EventType rising) {
    DayCrossings crossings;
    DayValues jumps;
    day_view_cross(&search->view, course, elevation_deg, &crossings);
    find_jumps(&crossings, search->days.curves.count, jumps);
    add_column(search, crossings.rise, rising);
    add_column(search, crossings.set, rising + 1);
    add_either_way(search, crossings.third, crossings.first_excess, -1, rising);
    add_either_way(search, jumps, crossings.first_excess, 1, rising);
}

/* The vertical plane through an azimuth also holds the opposite one, whose crossings are dropped.
 */
static void add_azimuth(Search *search, double azimuth_deg) {
    const DayKernels *kernels = ISA_SELECT(day_kernels);
    const DayCurves *curves = &search->days.curves;
    const DayPlane up = search->view.up;
    const double sine = sin(RAD_PER_DEG * azimuth_deg), cosine = cos(RAD_PER_DEG * azimuth_deg);
    const double aberration = search->view.frames.speed_c[0] * cosine;
    DayCourse course;
    DayCrossings crossings;
    DayValues jumps;
    kernels->course(curves, (DayPlane){-sine * up.outward, sine * up.polar, cosine}, false,
                    &course);
    kernels->cross(curves, &course, -aberration, 0, &crossings);
    find_jumps(&crossings, curves->count, jumps);
    const double *const times[] = {crossings.rise, crossings.set, crossings.third, jumps};
    for (size_t k = 0; k < G_N_ELEMENTS(times); k++) {
        Column *column = add_column(search, times[k], EVENT_AZIMUTH);
        for (size_t i = 0; column && i < curves->count; i++) {
            if (fabs(remainder(column->azimuths[i] - azimuth_deg, 360)) > 90)
                column->times[i] = NAN;
            column->azimuths[i] = fmod(azimuth_deg + 360, 360);
        }
    }
}

static void find_columns(Search *search) {
    const EventQuery *query = search->query;
    const double levels_deg[] = {sun_rise_elevation_deg(query->air), -6, -12, -18};
    DayCourse course;
    search->column_count = 0;
    if (query->types & 1U << EVENT_NOON)
        add_column(search, search->days.curves.noon, EVENT_NOON);
    ISA_SELECT(day_kernels)->course(&search->days.curves, search->view.up, false, &course);
    for (size_t k = 0; k < G_N_ELEMENTS(levels_deg); k++)
        if (query->types & 3U << 2 * k)
            add_elevation(search, &course, levels_deg[k], (EventType)(2 * k));
    for (size_t k = 0; k < query->elevations_deg.count; k++)
        add_elevation(search, &course, query->elevations_deg.values[k], EVENT_ELEVATION_RISING);

    for (size_t k = 0; k < query->azimuths_deg.count; k++)
        add_azimuth(search, query->azimuths_deg.values[k]);
}

/* For numbers within the range of an int. */
static inline int floor_int(double x) {
    return (int)x - (x < (int)x);
}

/* Writes one day's events that fall on the dates from `first` to `last`, sorted by insertion, and
 * returns their number. `steady_offset_s` is NaN for a clock whose offset changes. */
static size_t collect_day(const Search *search, size_t day, int solar_date, int first, int last,
                          double steady_offset_s, SunEvent *found) {
    const unsigned types =
        search->query->types | 3U << EVENT_ELEVATION_RISING | 1U << EVENT_AZIMUTH;
    size_t count = 0;
    for (size_t c = 0; c < search->column_count; c++) {
        const Column *column = search->columns->pdata[c];
        const EventType type = column->reverse[day] ? column->reversed : column->type;
        const double t = column->times[day];
        if (isnan(t) || !(types & 1U << type))
            continue;
        const double civil_s = (double)llrint(100 * sun_days_instant(&search->days, day, t)) / 100;
        const double offset_s = isnan(steady_offset_s)
                                    ? sun_clock_offset_s(search->days.model, search->site, civil_s)
                                    : steady_offset_s;
        const int date = floor_int((civil_s + offset_s) / S_PER_DAY);
        if (date < first || date > last)
            continue;
        size_t at = count++;
        for (; at > 0 && found[at - 1].civil_s > civil_s; at--)
            found[at] = found[at - 1];
        found[at] = (SunEvent){civil_s,
                               offset_s,
                               (float)column->azimuths[day],
                               (float)column->elevations[day],
                               date,
                               solar_date + floor_int(t - search->days.curves.noon[day] + 0.5),
                               type};
    }
    return count;
}

/* The solar days of consecutive dates, with a day to spare at each end, in blocks that overlap by
 * one so that every midnight lies inside a block. */
static void search_dates(Search *search, const SunModel *model, int first, int last,
                         GArray *events) {
    const int last_day = (int)sun_solar_date(search->site, last) + 1;
    const double steady_offset_s = zone_type(search->site->zone) == ZONE_MEAN_SOLAR
                                       ? sun_mean_offset_s(search->site->longitude_deg)
                                       : NAN;
    DayValues solar_dates;
    for (int day = (int)sun_solar_date(search->site, first) - 2; day < last_day;
         day += DAY_BLOCK - 1) {
        const int count = MIN(DAY_BLOCK, last_day - day + 1);
        for (int i = 0; i < count; i++)
            solar_dates[i] = day + i;
        sun_days_fit(model, search->site->longitude_deg, count, solar_dates, &search->days);
        day_view_init(&search->view, &search->days, search->site);
        find_columns(search);
        size_t total = events->len;
        g_array_set_size(events, total + count * search->column_count);
        for (int i = 1; i < count; i++)
            total += collect_day(search, i, day + i, first, last, steady_offset_s,
                                 &g_array_index(events, SunEvent, total));
        g_array_set_size(events, total);
    }
}

/* How many dates from `first` on follow each other day by day. */
static size_t stretch_length(Series dates, size_t first) {
    size_t end = first + 1;
    while (end < dates.count && dates.values[end] == dates.values[end - 1] + 1)
        end++;
    return end - first;
}

void sun_events(const SunModel *model, const SunSite *site, const EventQuery *query, Series dates,
                GArray *events) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    Search search;
    search.site = site;
    search.query = query;
    search.columns = columns;
    for (size_t first = 0, length = 0; first < dates.count; first += length) {
        length = stretch_length(dates, first);
        search_dates(&search, model, (int)dates.values[first],
                     (int)dates.values[first + length - 1], events);
    }
}

void sun_daylight(const SunModel *model, const SunSite *site, SunAir air, Series dates,
                  int8_t *states) {
    const EventQuery query = {1U << EVENT_SUNRISE | 1U << EVENT_SUNSET, .air = air};
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(SunEvent));
    memset(states, DAYLIGHT_NORMAL, dates.count);
    for (size_t first = 0, length = 0; first < dates.count; first += length) {
        length = MIN(stretch_length(dates, first), SUN_BLOCK);
        double noon_s[SUN_BLOCK], azimuth[SUN_BLOCK], elevation[SUN_BLOCK];
        bool eventful[SUN_BLOCK];
        size_t quiet[SUN_BLOCK], quiet_count = 0;
        memset(eventful, 0, length);
        g_array_set_size(events, 0);
        sun_events(model, site, &query, series_slice(dates, first, length), events);
        for (size_t e = 0; e < events->len; e++)
            eventful[g_array_index(events, SunEvent, e).date - (int)dates.values[first]] = true;
        for (size_t i = 0; i < length; i++) {
            /* A date that the zone skipped has no events either. */
            if (!eventful[i] &&
                zone_resolve(site->zone, (dates.values[first + i] + 0.5) * S_PER_DAY,
                             &(double){0})) {
                noon_s[quiet_count] =
                    (sun_solar_date(site, dates.values[first + i]) + 0.5) * S_PER_DAY -
                    sun_mean_offset_s(site->longitude_deg);
                quiet[quiet_count++] = first + i;
            }
        }
        sun_positions_at(model, site, quiet_count, noon_s, azimuth, elevation);
        for (size_t q = 0; q < quiet_count; q++)
            states[quiet[q]] = elevation[q] > sun_rise_elevation_deg(air) ? DAYLIGHT_UP_ALL_DAY
                                                                          : DAYLIGHT_DOWN_ALL_DAY;
    }
}
