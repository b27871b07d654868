/* The tip of an upright pin's shadow on level ground, at true scale: a sundial when printed. */
#include "base/units.h"
#include "chapters/sun/paths.h"
#include "sun/model.h"

/* A lower Sun's shadow is too faint to read. */
static const double LOWEST_SUN_DEG = 2;
static const double MARGIN_MM = 14, RULER_MM = 50, FOOT_HEIGHT = 44;

/* Millimeters east and north of the pin's foot. */
static Path shadow_of(const PathChart *chart, Path sky) {
    View *view = chart->view;
    const size_t count = MIN(sky.x.count, sky.y.count);
    double *east = view_scratch(view, 2 * count), *north = east + count;
    sun_refract(count, sky.y.values, run_number(&view->run, "pressure"),
                run_number(&view->run, "temperature"), north);
    for (size_t i = 0; i < count; i++) {
        const double length =
            north[i] > LOWEST_SUN_DEG ? chart->size / tan(RAD_PER_DEG * north[i]) : NAN;
        east[i] = -length * sin(RAD_PER_DEG * sky.x.values[i]);
        north[i] = -length * cos(RAD_PER_DEG * sky.x.values[i]);
    }
    return (Path){{east, count}, {north, count}};
}

/* The dial is made to show the Sun down to this elevation: most of the summer's day, and the hours
 * around an equinox's noon unless that is too low. */
static double lowest_shown_deg(View *view) {
    const double latitude = view_number(view, "chart_latitude");
    const double summer_noon =
        series_summary(view_row(view, "arc_elevation", latitude >= 0 ? JUNE_ARC : DECEMBER_ARC))
            .max;
    return fmin(fmin(15, 0.42 * summer_noon), fmax(10, 0.55 * (90 - fabs(latitude))));
}

static PathChart dial_for(View *view, double width) {
    const double fitting = (width / PT_PER_MM / 2 - 3) * tan(RAD_PER_DEG * lowest_shown_deg(view));
    const double given = run_number(&view->run, "gnomon");
    const double pin_mm =
        !isnan(given) ? given : fmax(2, fitting >= 10 ? 5 * floor(fitting / 5) : floor(fitting));
    return (PathChart){view, 0, true, true, shadow_of, pin_mm};
}

/* The span from south to north, in millimeters, of the foot and the shadows worth showing. */
static Scale fit_north(const PathChart *dial, double width) {
    const double half_width_mm = width / PT_PER_MM / 2, reach_mm = 1.25 * half_width_mm;
    Scale north = {.type = SCALE_LINEAR};
    for (size_t arc = 0; arc < STANDARD_ARCS; arc++) {
        const Path path = arc_path(dial, arc);
        for (size_t i = 0; i < path.x.count; i++) {
            const Point tip = path_point(path, i);
            if (fabs(tip.x) < half_width_mm && fabs(tip.y) < reach_mm) {
                north.min = fmin(north.min, tip.y);
                north.max = fmax(north.max, tip.y);
            }
        }
    }
    north.min =
        fmax(north.min - MARGIN_MM, -half_width_mm * (north.max > 0.9 * half_width_mm ? 1 : 1.25));
    north.max = fmin(north.max + MARGIN_MM, north.min + 2.2 * half_width_mm);
    return north;
}

static double key_height(double width) {
    return FOOT_HEIGHT + (width < 400 ? 30 : 17);
}

static Heights sundial_heights(View *view, double width) {
    const PathChart dial = dial_for(view, width);
    const Scale north = fit_north(&dial, width);
    const double height = PT_PER_MM * (north.max - north.min) + key_height(width);
    return (Heights){height, fmax(height, fmin(1.3 * width, 1.5 * height))};
}

static void add_ruler(Plot *plot, double x, double y, double length_mm, const char *text) {
    const Pen pen = {COLOR_INK, 0.7, DASH_SOLID};
    const double xs[] = {x, x, x + length_mm, x + length_mm}, ys[] = {y + 1.2, y, y, y + 1.2};
    plot_line(plot, (Series){xs, 4}, (Series){ys, 4}, pen);
    plot_label_point(plot, (Point){x + length_mm + 0.5, y + 0.6}, (Point){x, y + 0.6}, text,
                     FONT_LABEL);
}

/* Under the dial: a ruler to check the print by, and the pin's own length. */
static void draw_rulers(Canvas *canvas, Box box, View *view, double pin_mm) {
    const double width_mm = box.width / PT_PER_MM,
                 ruler_mm = width_mm > 100 ? RULER_MM : RULER_MM / 2;
    Plot *plot = plot_plain(canvas, box, (Scale){SCALE_LINEAR, 0, .max = width_mm},
                            (Scale){SCALE_LINEAR, 0, .max = box.height / PT_PER_MM});
    add_ruler(plot, 4, 7.5, pin_mm, view_printf(view, "the pin: %s mm", phrase_short(pin_mm).text));
    add_ruler(plot, 4, 2.5, ruler_mm, view_printf(view, "%.0f mm, if printed at 100%%", ruler_mm));
    plot_finish(plot);
}

static void add_foot_and_north(Plot *plot, Scale north) {
    const double zero = 0, top = north.max - 6, xs[] = {0, 0, NAN, -1.3, 0, 1.3},
                 ys[] = {north.min, top, NAN, top - 3, top, top - 3};
    plot_line(plot, (Series){xs, 6}, (Series){ys, 6}, (Pen){COLOR_RULE, 0.7, DASH_SOLID});
    plot_label_point(plot, (Point){0, top}, (Point){0, top - 1}, "True north",
                     (Font){8, COLOR_INK, true});
    plot_dots(plot, (Series){&zero, 1}, (Series){&zero, 1}, 2, COLOR_INK);
    plot_label_point(plot, (Point){0, 0}, (Point){0, north.max + north.min}, "Pin",
                     (Font){8, COLOR_INK, true});
}

static void draw_sundial(Canvas *canvas, Box box, View *view) {
    const PathChart dial = dial_for(view, box.width);
    Scale north = fit_north(&dial, box.width);
    LegendEntry entries[MOST_PATH_ENTRIES + 1] = {0};
    paths_list_key(view, true, false, entries);
    legend_below(canvas, &box, entries);
    const Box foot = box_take_bottom(&box, FOOT_HEIGHT - 8);
    const double half_width_mm = box.width / PT_PER_MM / 2,
                 spare_mm = box.height / PT_PER_MM - (north.max - north.min);
    north = (Scale){SCALE_LINEAR, north.min - spare_mm / 2, .max = north.max + spare_mm / 2};
    Plot *plot =
        plot_plain(canvas, box, (Scale){SCALE_LINEAR, -half_width_mm, .max = half_width_mm}, north);
    paths_add(plot, &dial);
    add_foot_and_north(plot, north);
    plot_finish(plot);
    draw_rulers(canvas, foot, view, dial.size);
    text_draw_in(canvas, FONT_TICK,
                 view_printf(view, "%s, %s", chart_site_name(view, 0), chart_note(view, 0)),
                 box_inset(foot, foot.width * 0.42, 4, 10, foot.height / 2), 1);
}

static const char *sundial_caption(View *view) {
    return view_printf(
        view,
        "Print this page at 100%%, lay it level with the arrow toward true north, and stand a pin "
        "of the length shown upright on the dot. "
        "The tip of its shadow then gives the clock time and the date; refraction is included. %s",
        paths_describe(view));
}

const Figure SUNDIAL_FIGURE = {"sundial",    "A sundial at true scale", {"paths"}, sundial_heights,
                               draw_sundial, .caption = sundial_caption};
