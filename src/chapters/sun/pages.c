/* The pages of one run: key results, figures and tables in their order. */
#include "base/format.h"
#include "base/units.h"
#include "chapters/sun/figures.h"

enum { MOST_LISTED_MARKS = 48 };

static const char *describe_places(View *view) {
    const char *points = run_text(&view->run, "points");
    const SeriesSummary latitudes = series_summary(run_axis(&view->run, "latitude"));
    const SeriesSummary longitudes = series_summary(run_axis(&view->run, "longitude"));
    if (*points) {
        g_autofree char *name = g_path_get_basename(points);
        return view_printf(view, "The points of %s", name);
    }
    const char *north =
        view_printf(view, latitudes.count > 1 ? "%s to %s" : "%s",
                    phrase_latitude(latitudes.min).text, phrase_latitude(latitudes.max).text);
    if (longitudes.count > 1)
        return view_printf(view, "%s, charted at longitude %s", north,
                           phrase_longitude(series_at(run_axis(&view->run, "longitude"), 0)).text);
    return view_printf(view,
                       longitudes.min == 0 || latitudes.count > 1 ? "%s, longitude %s" : "%s, %s",
                       north, phrase_longitude(longitudes.min).text);
}

const char *sun_summary(View *view) {
    const bool has_zone = !*run_text(&view->run, "points") || run_has_given(&view->run, "zone");
    const char *zone = run_text(&view->run, "zone");
    const char *clock = g_str_has_suffix(zone, "-solar")
                            ? view_printf(view, "%s solar time", *zone == 'm' ? "mean" : "apparent")
                            : zone;
    return view_printf(view, "%s%s%s%s · %s model", describe_places(view),
                       view_has(view, "year_day") ? view_printf(view, " · %d", chart_year(view))
                                                  : "",
                       has_zone ? " · " : "", has_zone ? clock : "", run_text(&view->run, "model"));
}

static size_t count_days(Series hours, double min, double max) {
    size_t count = 0;
    for (size_t i = 0; i < hours.count; i++)
        count += hours.values[i] >= min && hours.values[i] <= max;
    return count;
}

static size_t polar_days(Series hours) {
    return count_days(hours, 24 - 1e-9, INFINITY);
}

static size_t polar_nights(Series hours) {
    return count_days(hours, 0, 0);
}

static Highlight highlight(View *view, Phrase value, const char *unit, const char *meaning) {
    return (Highlight){view_printf(view, "%s%s", value.text, unit), meaning};
}

static const char *on_day(View *view, const char *what, size_t index) {
    return view_printf(view, "%s, %s", what, chart_day(view, index).text);
}

static void add_site_highlights(Report *report, View *view) {
    const Series hours = view_read(view, "year_day_length");
    const SeriesSummary length = series_summary(hours),
                        noon = series_summary(view_read(view, "year_noon_elevation"));
    const Highlight highlights[] = {
        polar_days(hours)
            ? highlight(view, phrase_count((double)polar_days(hours)), " days", "without a sunset")
            : highlight(view, phrase_hours(length.max), "",
                        on_day(view, "longest day", length.max_index)),
        polar_nights(hours) ? highlight(view, phrase_count((double)polar_nights(hours)), " days",
                                        "without a sunrise")
                            : highlight(view, phrase_hours(length.min), "",
                                        on_day(view, "shortest day", length.min_index)),
        highlight(view, phrase_number(noon.max, 1), "°",
                  on_day(view, "highest noon", noon.max_index)),
        highlight(view, phrase_number(noon.min, 1), "°",
                  on_day(view, "lowest noon", noon.min_index)),
    };
    document_highlights(report->document, highlights, G_N_ELEMENTS(highlights));
}

static void add_atlas_highlights(Report *report, View *view) {
    const SeriesSummary minutes = series_summary(view_read(view, "year_equation_of_time"));
    const SeriesSummary declination = series_summary(view_read(view, "year_declination"));
    const Highlight highlights[] = {
        highlight(view, phrase_number(declination.max, 2), "°",
                  on_day(view, "highest declination", declination.max_index)),
        highlight(view, phrase_number(minutes.worst, 1), " min",
                  "largest gap between sundial and mean time"),
        view_has(view, "map_insolation")
            ? highlight(view, phrase_number(map_area_mean(view, "map_insolation"), 1), " W/m²",
                        "mean insolation above the atmosphere")
            : highlight(view, phrase_hours(series_summary(view_read(view, "year_day_length")).max),
                        "", "longest day at the charted sites"),
        view_has(view, "game")
            ? highlight(view,
                        phrase_number(series_summary(view_read(view, "game_worst_error")).max, 1),
                        "°", "worst error of the game model")
            : highlight(view, phrase_hours(series_summary(view_read(view, "year_day_length")).min),
                        "", "shortest day at the charted sites"),
    };
    document_highlights(report->document, highlights, G_N_ELEMENTS(highlights));
}

static void add_sites_table(Report *report, View *view) {
    report_cells(report, "Site", "Longest day", "Shortest day", "Polar day\ndays",
                 "Polar night\ndays", "Highest noon", "Lowest noon", "Insolation\nW/m²", NULL);
    for (size_t site = 0; site < chart_site_count(view); site++) {
        const Series hours = view_row(view, "year_day_length", site);
        const SeriesSummary length = series_summary(hours),
                            noon = series_summary(view_row(view, "year_noon_elevation", site));
        report_cells(
            report, chart_site_name(view, site), phrase_hours(length.max).text,
            phrase_hours(length.min).text, phrase_count((double)polar_days(hours)).text,
            phrase_count((double)polar_nights(hours)).text,
            view_printf(view, "%s°", phrase_number(noon.max, 1).text),
            view_printf(view, "%s°", phrase_number(noon.min, 1).text),
            phrase_number(series_summary(view_row(view, "year_insolation", site)).mean, 1).text,
            NULL);
    }
    report_table(report,
                 view_printf(view,
                             "The year %d at each charted site. Polar day and night count the days "
                             "without a sunset or without "
                             "a sunrise; insolation is the annual mean above the atmosphere.",
                             chart_year(view)),
                 "lrrrrrrr");
}

static void add_marks_table(Report *report, View *view) {
    const size_t count = view_count(view, "mark_azimuth");
    if (count == 0 || count > MOST_LISTED_MARKS)
        return;
    report_cells(report, "Date", "Time", "Latitude", "Longitude", "Azimuth", "Elevation", NULL);
    for (size_t i = 0; i < count; i++) {
        const double reading_s = series_at(view_read(view, "mark_local_time"), i),
                     day = floor(reading_s / S_PER_DAY);
        char clock[FORMAT_MAX];
        *format_clock(clock, fmin(fmax(reading_s - day * S_PER_DAY, 0), S_PER_DAY)) = '\0';
        report_cells(
            report, phrase_date(day).text, clock,
            phrase_latitude(series_at(view_read(view, "mark_latitude"), i)).text,
            phrase_longitude(series_at(view_read(view, "mark_longitude"), i)).text,
            view_printf(view, "%s°",
                        phrase_number(series_at(view_read(view, "mark_azimuth"), i), 4).text),
            view_printf(view, "%s°",
                        phrase_number(series_at(view_read(view, "mark_elevation"), i), 4).text),
            NULL);
    }
    report_table(report,
                 "The positions asked for, at each place’s clock time. Azimuth runs clockwise from "
                 "north, and elevation is airless.",
                 "llrrrr");
}

static void add_paths_part(Report *report, View *view) {
    if (!view_has(view, "paths"))
        return;
    if (chart_site_count(view) > 1)
        report_part(report, "Sun paths");
    report_figure(report, view, &POLAR_FIGURE);
    report_figure(report, view, &CARTESIAN_FIGURE);
    add_marks_table(report, view);
}

static void add_year_part(Report *report, View *view, bool has_sites) {
    if (!view_has(view, "year") && !view_has(view, "maps"))
        return;
    report_part(report, "The course of the year");
    report_figure(report, view, &ANALEMMA_FIGURE);
    if (has_sites && view_has(view, "year") && chart_site_count(view) > 1)
        add_sites_table(report, view);
    if (has_sites && !view_has(view, "maps"))
        report_figure(report, view, &DAYLIGHT_FIGURE);

    report_figure(report, view, &NOON_ELEVATION_FIGURE);
    report_figure(report, view, &INSOLATION_FIGURE);
}

static void add_game_part(Report *report, View *view) {
    if (!view_has(view, "game") && !view_has(view, "game_maps"))
        return;
    report_part(report, "The game model");
    document_paragraph(report->document,
                       view_printf(view,
                                   "Games often turn the Sun once a day about the polar axis, on "
                                   "local mean time, and tilt it by a declination of "
                                   "%s° × sin(%s × (day − 80)). The figures here measure that rule "
                                   "against the precise model.",
                                   phrase_short(run_number(&view->run, "axial_tilt")).text,
                                   phrase_short(run_number(&view->run, "season_rate")).text));
    report_figure(report, view, &GAME_ERROR_FIGURE);
    report_figure(report, view, &GAME_ANALEMMA_FIGURE);
    report_figure(report, view, &GAME_MAPS_FIGURE);
}

void sun_report(Report *report, View *view) {
    const bool has_sites = !chart_is_scattered(view);
    if (view_has(view, "year") && has_sites)
        (chart_site_count(view) == 1 ? add_site_highlights : add_atlas_highlights)(report, view);
    report_figure(report, view, &DAY_LENGTH_FIGURE);
    add_paths_part(report, view);
    add_year_part(report, view, has_sites);
    add_game_part(report, view);
    sun_report_residuals(report, view);
}
