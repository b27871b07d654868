/* Sun-path charts, polar and Cartesian: dated arcs crossed by the analemmas of the hours. */
#include <string.h>

#include "base/format.h"
#include "base/units.h"
#include "base/zone.h"
#include "chapters/sun/figures.h"

enum { DECEMBER = 0, EQUINOX = 3, JUNE = STANDARD_ARCS - 1 };
/* Indices into the year: the solstices, and a day near each on the axis of the hours' loops. */
enum { JUNE_DAY = 171, DECEMBER_DAY = 354, SPRING_DAY = 118, AUTUMN_DAY = 249 };
enum { MOST_CARTESIAN_PANELS = 5, MOST_BOLD_MARKS = 48 };

/* Frames narrower than this name fewer dates and hours. */
static const double DETAILED_WIDTH = 260;
static const Color SWEPT_SKY = 0xfffdf3d9;
static const Color HOUR_COLOR = 0xff3d4757;

typedef struct {
    Series azimuth, elevation;
} Path;

static Path arc_path(View *view, size_t site, size_t arc) {
    const size_t row = site * view_count(view, "arc_date") + arc;
    return (Path){view_row(view, "arc_azimuth", row), view_row(view, "arc_elevation", row)};
}

static Path hour_path(View *view, size_t site, size_t hour) {
    return (Path){view_row(view, "hour_azimuth", site * HOURS + hour),
                  view_row(view, "hour_elevation", site * HOURS + hour)};
}

static Point path_point(Path path, size_t index) {
    return (Point){series_at(path.azimuth, index), series_at(path.elevation, index)};
}

static Pen arc_pen(size_t arc, bool detailed) {
    const double scale = detailed ? 1 : 0.75;
    if (arc >= STANDARD_ARCS)
        return (Pen){COLOR_TEAL, 1.6 * scale, DASH_SOLID};
    const Color color = arc <= EQUINOX ? color_mix(COLOR_BLUE, COLOR_PLUM, (double)arc / EQUINOX)
                                       : color_mix(COLOR_PLUM, COLOR_ORANGE,
                                                   (double)(arc - EQUINOX) / (JUNE - EQUINOX));
    return (Pen){color, (arc % EQUINOX == 0 ? 1.5 : 0.7) * scale, DASH_SOLID};
}

static Pen hour_pen(Dash dash, bool detailed) {
    return (Pen){detailed ? HOUR_COLOR : COLOR_MUTED, detailed ? 0.55 : 0.3, dash};
}

static void add_marks(Plot *plot, View *view, size_t site) {
    const size_t count = view_count(view, "mark_azimuth") / MAX(chart_site_count(view), 1);
    if (count)
        plot_dots(plot, series_slice(view_read(view, "mark_azimuth"), site * count, count),
                  series_slice(view_read(view, "mark_elevation"), site * count, count),
                  count <= MOST_BOLD_MARKS ? 2.4 : 0.9, COLOR_TEAL);
}

/* Each hour is named at the summer end of its loop, where the most hours are in sight. */
static void add_hours(Plot *plot, View *view, size_t site, bool detailed) {
    const bool north = series_at(view_read(view, "chart_latitude"), site) >= 0;
    for (size_t hour = 0; hour < HOURS; hour++) {
        const Path path = hour_path(view, site, hour);
        const size_t turn = JUNE_DAY + 1;
        plot_line(plot, series_slice(path.azimuth, 0, turn), series_slice(path.elevation, 0, turn),
                  hour_pen(DASH_SOLID, detailed));
        plot_line(plot, series_slice(path.azimuth, JUNE_DAY, G_MAXSIZE),
                  series_slice(path.elevation, JUNE_DAY, G_MAXSIZE),
                  hour_pen(detailed ? DASH_DASHED : DASH_SOLID, detailed));
        const size_t summer = north ? JUNE_DAY : DECEMBER_DAY;
        const Point inward = path_point(path, north ? SPRING_DAY : AUTUMN_DAY);
        if (detailed || hour % 3 == 0)
            plot_label_point(plot, path_point(path, summer), inward,
                             phrase_printf(detailed ? "%zu h" : "%zu", hour).text,
                             (Font){detailed ? 7.5 : 6.5, COLOR_INK, detailed});
    }
}

/* The dates stand in a column before noon, but for the solstices, which crowd their neighbors. */
static double date_label_place(size_t arc) {
    return arc >= STANDARD_ARCS ? 0.66 : arc == DECEMBER || arc == JUNE ? 0.56 : 0.44;
}

static void add_arcs(Plot *plot, View *view, size_t site, bool detailed) {
    const Series dates = view_read(view, "arc_date");
    for (size_t arc = 0; arc < dates.count; arc++) {
        const Path path = arc_path(view, site, arc);
        const Pen pen = arc_pen(arc, detailed);
        const Line *line = plot_line(plot, path.azimuth, path.elevation, pen);
        if (detailed)
            plot_label_line(plot, line, date_label_place(arc), LABEL_ON_LINE,
                            phrase_day_short(dates.values[arc]).text,
                            (Font){7, pen.color, pen.width > 1});
    }
}

static void add_paths(Plot *plot, View *view, size_t site) {
    const bool detailed = plot_width(plot) >= DETAILED_WIDTH;
    if (!chart_is_scattered(view)) {
        add_hours(plot, view, site, detailed);
        add_arcs(plot, view, site, detailed);
    }
    add_marks(plot, view, site);
    plot_finish(plot);
}

static const char *clock_name(View *view, size_t site) {
    const double type = series_at(view_read(view, "chart_clock"), site);
    const double offset_s = series_at(view_read(view, "chart_offset"), site);
    if (type != ZONE_CIVIL || !(fabs(offset_s) < S_PER_DAY))
        return type == ZONE_APPARENT_SOLAR ? "apparent solar time" : "mean solar time";
    char offset[FORMAT_MAX];
    *format_offset(offset, offset_s) = '\0';
    return offset_s == 0 ? "UTC"
                         : view_printf(view, "UTC%s%s", offset_s < 0 ? "−" : "+", offset + 1);
}

static const char *panel_title(View *view, size_t site) {
    return chart_is_scattered(view) ? "All places" : chart_site_name(view, site);
}

/* A chart alone states its year and clock; among several, only a clock of its own. */
static const char *panel_note(View *view, size_t site) {
    if (chart_is_scattered(view))
        return NULL;
    if (chart_site_count(view) == 1)
        return view_printf(view, "%d, %s", chart_year(view), clock_name(view, site));
    return *run_text(&view->run, "points") ? clock_name(view, site) : NULL;
}

/* Arcs too small for labels are listed: all where there is room, else the bold ones. */
static void list_key(View *view, bool detailed, bool roomy, LegendEntry *entries) {
    if (!chart_is_scattered(view)) {
        const Series dates = view_read(view, "arc_date");
        for (int arc = JUNE; arc >= DECEMBER && !detailed; arc -= roomy ? 1 : EQUINOX)
            *entries++ =
                (LegendEntry){view_printf(view, "%s", phrase_day(series_at(dates, arc)).text),
                              arc_pen(arc, true), SWATCH_LINE};
        if (dates.count > STANDARD_ARCS)
            *entries++ =
                (LegendEntry){"Dates asked for", arc_pen(STANDARD_ARCS, true), SWATCH_LINE};
        *entries++ = (LegendEntry){detailed ? "Hours, January to June" : "Full hours",
                                   hour_pen(DASH_SOLID, true), SWATCH_LINE};
        if (detailed)
            *entries++ =
                (LegendEntry){"Hours, July to December", hour_pen(DASH_DASHED, true), SWATCH_LINE};
    }
    if (view_has(view, "mark_azimuth"))
        *entries++ =
            (LegendEntry){"Positions asked for", {COLOR_TEAL, 2.4, DASH_SOLID}, SWATCH_DOT};
    *entries = (LegendEntry){0};
}

/* Draws the key in a spare panel if there is one, and else below. Returns the panels' box. */
static Box draw_key(Canvas *canvas, Box box, View *view, Panels panels, size_t count) {
    LegendEntry entries[STANDARD_ARCS + 5];
    const bool spare_panel = count < panels.columns * panels.rows;
    list_key(view, box.width / (double)panels.columns >= DETAILED_WIDTH + 46, spare_panel, entries);
    if (spare_panel)
        legend_in(canvas, panels_box(panels, box, count), entries);
    else
        legend_below(canvas, &box, entries);
    return box;
}

static const char *describe_lines(View *view) {
    if (chart_is_scattered(view))
        return view_printf(
            view,
            "Each dot is one row of the points file, seen from its own place; %s rows are drawn if "
            "the Sun is up. Elevations are airless.",
            phrase_count((double)view_count(view, "mark_azimuth")).text);
    const Series dates = view_read(view, "arc_date");
    const bool own_clocks = chart_site_count(view) > 1 && *run_text(&view->run, "points");
    const bool civil = view_number(view, "chart_clock") == ZONE_CIVIL;
    return view_printf(
        view,
        "Arcs are a month apart, from %s (orange) to %s (blue), and the other half of %d retraces "
        "them. "
        "The thin lines follow each full hour of %s%s through the year. Elevations are airless; "
        "the model is %s.",
        phrase_day(series_at(dates, JUNE)).text, phrase_day(series_at(dates, DECEMBER)).text,
        chart_year(view), own_clocks ? "each site’s clock" : clock_name(view, 0),
        civil || own_clocks ? ", without daylight saving," : "", run_text(&view->run, "model"));
}

static double stereographic(double elevation_deg) {
    return tan(RAD_PER_DEG * (90 - elevation_deg) / 2);
}

static Panels polar_panels(View *view, double width) {
    const size_t count = chart_site_count(view);
    return panels_fit(count, width, 135, count <= 4 ? 2 : 3);
}

static Heights polar_heights(View *view, double width) {
    const Panels panels = polar_panels(view, width);
    const double key = chart_site_count(view) < panels.columns * panels.rows ? 0
                       : width < 300                                         ? 42
                                                                             : 17;
    const double most =
        (double)panels.rows * plot_polar_height(width / (double)panels.columns) + key;
    return (Heights){0.84 * most, most};
}

static void draw_polar(Canvas *canvas, Box box, View *view) {
    const size_t count = chart_site_count(view);
    const Panels panels = polar_panels(view, box.width);
    box = draw_key(canvas, box, view, panels, count);
    for (size_t site = 0; site < count; site++) {
        const bool north = series_at(view_read(view, "chart_latitude"), site) >= 0;
        const PolarSpec spec = {panel_title(view, site),
                                panel_note(view, site),
                                {SCALE_DEGREES, 0, 90, NULL},
                                stereographic,
                                north ? 0 : 180};
        Plot *plot = plot_polar(canvas, panels_box(panels, box, site), &spec);
        for (size_t arc = DECEMBER; arc < JUNE && !chart_is_scattered(view); arc++) {
            const Path low = arc_path(view, site, arc), high = arc_path(view, site, arc + 1);
            plot_between(plot, low.azimuth, low.elevation, high.azimuth, high.elevation, SWEPT_SKY);
        }
        add_paths(plot, view, site);
    }
}

static const char *polar_caption(View *view) {
    return view_printf(
        view,
        "The sky in stereographic projection, as on a map: the horizon is the rim, the zenith the "
        "center, "
        "and east is to the right. %s%s",
        describe_lines(view),
        chart_is_scattered(view) ? "" : " The tint is the part of the sky that the Sun reaches.");
}

const Figure POLAR_FIGURE = {
    "polar", "Sun paths across the sky", {"paths"}, polar_heights, draw_polar, polar_caption};

/* Of many sites, some from within the range: at a pole the paths are level lines. */
static size_t cartesian_count(View *view) {
    const size_t sites = chart_site_count(view);
    return sites <= MOST_CARTESIAN_PANELS + 1 ? sites : MOST_CARTESIAN_PANELS;
}

static size_t cartesian_site(View *view, size_t panel) {
    const size_t sites = chart_site_count(view), count = cartesian_count(view);
    return count == sites ? panel : 1 + spread_index(panel, count, sites - 2);
}

static Panels cartesian_panels(View *view, double width) {
    return panels_fit(cartesian_count(view), width, 210, cartesian_count(view) <= 2 ? 1 : 2);
}

static Heights cartesian_heights(View *view, double width) {
    const Panels panels = cartesian_panels(view, width);
    const double panel_width = width / (double)panels.columns, rows = (double)panels.rows;
    return (Heights){rows * (0.36 * panel_width + 50), rows * (0.66 * panel_width + 70)};
}

/* Centered on the equator's side. A chart alone is cut down to the part of the sky in use. */
static void fit_sky(View *view, size_t site, Scale *x, Scale *y) {
    const double middle = series_at(view_read(view, "chart_latitude"), site) >= 0 ? 180 : 0;
    double reach = 180, top = 90;
    if (chart_site_count(view) == 1 && !chart_is_scattered(view)) {
        reach = top = 0;
        for (size_t arc = 0; arc < view_count(view, "arc_date"); arc++) {
            const Path path = arc_path(view, site, arc);
            for (size_t i = 0; i < path.azimuth.count; i++) {
                const Point point = path_point(path, i);
                reach = point.y >= 0 ? fmax(reach, fabs(remainder(point.x - middle, 360))) : reach;
                top = fmax(top, point.y);
            }
        }
        reach = fmin(180, 30 * ceil((reach + 8) / 30));
        top = fmin(90, 10 * ceil((top + 5) / 10));
    }
    *x = (Scale){SCALE_AZIMUTH, middle - reach, middle + reach, "Azimuth"};
    *y = (Scale){SCALE_DEGREES, 0, top, "Elevation"};
}

static void draw_cartesian(Canvas *canvas, Box box, View *view) {
    const Panels panels = cartesian_panels(view, box.width);
    box = draw_key(canvas, box, view, panels, cartesian_count(view));
    for (size_t panel = 0; panel < cartesian_count(view); panel++) {
        const size_t site = cartesian_site(view, panel);
        CartesianSpec spec = {.title = panel_title(view, site), .note = panel_note(view, site)};
        fit_sky(view, site, &spec.x, &spec.y);
        add_paths(plot_cartesian(canvas, panels_box(panels, box, panel), &spec), view, site);
    }
}

static const char *cartesian_caption(View *view) {
    return view_printf(view, "Elevation against azimuth, as seen when facing the equator. %s",
                       describe_lines(view));
}

const Figure CARTESIAN_FIGURE = {"cartesian",    "Sun paths above the horizon",
                                 {"paths"},      cartesian_heights,
                                 draw_cartesian, cartesian_caption};
