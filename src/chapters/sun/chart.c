/* The charted year and sites, as figures name them. */
#include <math.h>

#include "base/calendar.h"
#include "chapters/sun/figures.h"

int chart_year(View *view) {
    return calendar_date(view_number(view, "year_day")).year;
}

Scale chart_year_scale(View *view) {
    const SeriesSummary days = series_summary(view_read(view, "year_day"));
    return (Scale){SCALE_DATE, days.min, days.max, NULL};
}

size_t chart_site_count(View *view) {
    return MIN(view_read(view, "chart_latitude").count, MOST_CHART_SITES);
}

Phrase chart_day(View *view, size_t index) {
    return phrase_day(series_at(view_read(view, "year_day"), index));
}

const char *chart_site_place(View *view, size_t site) {
    return view_printf(view, "%s, %s",
                       phrase_latitude(series_at(view_read(view, "chart_latitude"), site)).text,
                       phrase_longitude(series_at(view_read(view, "chart_longitude"), site)).text);
}

const char *chart_site_name(View *view, size_t site) {
    const char *name = view_text(view, "chart_name", site);
    const double latitude = series_at(view_read(view, "chart_latitude"), site);
    if (*name)
        return name;
    if (chart_site_count(view) == 1 || *run_text(&view->run, "points"))
        return chart_site_place(view, site);
    return view_printf(view, "%s", latitude == 0 ? "Equator" : phrase_latitude(latitude).text);
}

bool chart_is_scattered(View *view) {
    if (!view_has(view, "mark_latitude") || chart_site_count(view) > 1)
        return false;
    const SeriesSummary latitudes = series_summary(view_read(view, "mark_latitude"));
    const SeriesSummary longitudes = series_summary(view_read(view, "mark_longitude"));
    return latitudes.max - latitudes.min > 0.01 || longitudes.max - longitudes.min > 0.01;
}
