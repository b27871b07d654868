#include "plot/plot_private.h"

#include "base/units.h"

static const Point BREAK = {NAN, NAN};
static const double LARGEST_PLAIN_DOT = 1.5;

/* Polar points past the rim are pulled in to here, so that a pole of the projection does no harm.
 */
static const double FARTHEST_RADIUS = 1.3;

static void line_free(void *data) {
    g_array_unref(((Line *)data)->points);
    g_free(data);
}

static void clear_wish(void *data) {
    g_free(((Wish *)data)->text);
    g_array_unref(((Wish *)data)->candidates);
}

static GArray *wishes_new(void) {
    GArray *wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_array_set_clear_func(wishes, clear_wish);
    return wishes;
}

Plot *plot_new(Canvas *canvas, Box frame, bool polar) {
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){canvas,
                   frame,
                   polar,
                   .labels = labels_new(frame, polar),
                   .lines = g_ptr_array_new_with_free_func(line_free),
                   .wishes = wishes_new(),
                   .late_wishes = wishes_new()};
    return plot;
}

double plot_width(const Plot *plot) {
    return plot->frame.width;
}

Point plot_project(const Plot *plot, double x, double y) {
    if (isnan(x + y))
        return BREAK;
    if (plot->polar) {
        const double radius =
            fmin(plot->radius ? plot->radius(y) : 1 - scale_position(&plot->y, y), FARTHEST_RADIUS);
        return box_point(plot->frame, 0.5 + radius / 2 * sin(RAD_PER_DEG * x),
                         0.5 - radius / 2 * cos(RAD_PER_DEG * x));
    }
    if (plot->x.type >= SCALE_TURN)
        x -= 360 * round((x - (plot->x.min + plot->x.max) / 2) / 360);
    return box_point(plot->frame, scale_position(&plot->x, x), 1 - scale_position(&plot->y, y));
}

Line *plot_add_line(Plot *plot, Pen pen) {
    Line *line = g_new(Line, 1);
    *line = (Line){g_array_new(FALSE, FALSE, sizeof(Point)), pen, 0};
    g_ptr_array_add(plot->lines, line);
    return line;
}

/* Whether some of the segment can lie inside the frame. */
static bool may_show(const Plot *plot, Point a, Point b) {
    const Box frame = plot->frame;
    if (isnan(a.x + b.x + a.y + b.y))
        return false;
    if (plot->polar)
        return labels_frame_has(plot->labels, a) || labels_frame_has(plot->labels, b);
    return fmax(a.x, b.x) >= frame.x && fmin(a.x, b.x) <= frame.x + frame.width &&
           fmax(a.y, b.y) >= frame.y && fmin(a.y, b.y) <= frame.y + frame.height;
}

static void add_segment(const Plot *plot, GArray *points, Point from, Point to) {
    if (!may_show(plot, from, to))
        return;
    const Point last = points->len ? g_array_index(points, Point, points->len - 1) : BREAK;
    if (last.x != from.x || last.y != from.y) {
        g_array_append_val(points, BREAK);
        g_array_append_val(points, from);
    }
    g_array_append_val(points, to);
}

const Line *plot_line(Plot *plot, Series x, Series y, Pen pen) {
    Line *line = plot_add_line(plot, pen);
    const bool wraps = !plot->polar && plot->x.type >= SCALE_TURN;
    const double period = plot->frame.width * 360 / (plot->x.max - plot->x.min);
    Point from = BREAK;
    for (size_t i = 0; i < MIN(x.count, y.count); i++) {
        const Point to = plot_project(plot, x.values[i], y.values[i]);
        const double shift = wraps ? period * round((to.x - from.x) / period) : 0;
        if (shift != 0)
            add_segment(plot, line->points, from, (Point){to.x - shift, to.y});
        add_segment(plot, line->points, (Point){from.x + shift, from.y}, to);
        from = to;
    }
    return line;
}

const Line *plot_level(Plot *plot, double y, Pen pen) {
    enum { STEPS = 180 };
    Line *line = plot_add_line(plot, pen);
    const double down = 1 - scale_position(&plot->y, y);
    for (int i = 0; i <= STEPS && down >= 0 && down <= 1; i++) {
        const Point point = plot->polar ? plot_project(plot, 360.0 * i / STEPS, y)
                                        : box_point(plot->frame, (double)i / STEPS, down);
        g_array_append_val(line->points, point);
    }
    return line;
}

void plot_dots(Plot *plot, Series x, Series y, double radius, Color color) {
    Line *dots = plot_add_line(plot, (Pen){.color = color});
    dots->dot_radius = radius;
    for (size_t i = 0; i < MIN(x.count, y.count); i++) {
        const Point point = plot_project(plot, x.values[i], y.values[i]);
        if (labels_frame_has(plot->labels, point))
            g_array_append_val(dots->points, point);
    }
}

void plot_outline(const Plot *plot) {
    if (plot->polar)
        path_circle(plot->canvas, box_point(plot->frame, 0.5, 0.5), plot->frame.width / 2);
    else
        path_box(plot->canvas, plot->frame);
}

void plot_bar(Plot *plot, Point from, Point to, Color color) {
    const Point a = plot_project(plot, from.x, from.y), b = plot_project(plot, to.x, to.y);
    path_polygon(plot->canvas, (Point[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4);
    path_fill(plot->canvas, color);
}

void plot_between(Plot *plot, Series x1, Series y1, Series x2, Series y2, Color color) {
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(Point));
    plot_outline(plot);
    path_clip(plot->canvas);
    Point last[2] = {BREAK, BREAK};
    /* Each stretch that can show becomes one polygon: out along one curve, back along the other. */
    for (size_t i = 0; i <= x1.count; i++) {
        const Point next[] = {plot_project(plot, series_at(x1, i), series_at(y1, i)),
                              plot_project(plot, series_at(x2, i), series_at(y2, i))};
        const bool whole = !isnan(next[0].x + next[1].x + last[0].x + last[1].x);
        if (whole && (may_show(plot, last[0], next[0]) || may_show(plot, last[1], next[1]))) {
            if (!ring->len)
                g_array_append_vals(ring, last, 2);
            g_array_prepend_val(ring, next[0]);
            g_array_append_val(ring, next[1]);
        } else if (ring->len) {
            path_polygon(plot->canvas, (Point *)ring->data, ring->len);
            g_array_set_size(ring, 0);
        }
        last[0] = next[0];
        last[1] = next[1];
    }
    path_fill(plot->canvas, color);
    canvas_unclip(plot->canvas);
}

void plot_draw_title(Canvas *canvas, Box box, double across, const char *title, const char *note) {
    const double title_width = title ? text_width(canvas, FONT_TITLE, title) : 0;
    const double gap = title && note ? 6 : 0;
    const double note_width = note ? text_width(canvas, FONT_TICK, note) : 0;
    const bool note_fits = title_width + gap + note_width <= box.width;
    box.x += across * fmax(0, box.width - title_width - (note_fits ? gap + note_width : 0));
    box.height = font_height(FONT_TITLE) + 2;
    if (title)
        text_draw_in(canvas, FONT_TITLE, title, box, 0);
    if (note && note_fits)
        text_draw(canvas, FONT_TICK, note,
                  (Point){box.x + title_width + gap, box.y + box.height - 1}, (Anchor){0, 1, 0});
}

static void mark_ink(Plot *plot, const Line *line) {
    const Point *points = (const Point *)line->points->data;
    if (line->dot_radius == 0) {
        const double weight = line->pen.color == COLOR_GRID ? 0.05 : line->pen.width > 1 ? 3 : 0.75;
        labels_avoid_line(plot->labels, points, line->points->len, weight);
    }
    for (size_t i = 0; line->dot_radius > LARGEST_PLAIN_DOT && i < line->points->len; i++)
        labels_avoid_spot(plot->labels, points[i], line->dot_radius * 0.8);
}

static void place_wishes(Plot *plot, GArray *wishes) {
    for (size_t i = 0; i < wishes->len; i++) {
        const Wish *wish = &g_array_index(wishes, Wish, i);
        labels_place(plot->labels, wish->text, wish->font, wish->width,
                     (const Candidate *)wish->candidates->data, wish->candidates->len);
    }
    g_array_unref(wishes);
}

static void draw_dots(Canvas *canvas, const Line *dots, double radius, Color color) {
    /* A round-capped stroke of no length takes a fifth of the bytes of a circle. */
    for (size_t i = 0; i < dots->points->len; i++) {
        const Point point = g_array_index(dots->points, Point, i);
        path_line(canvas, (Point[]){point, {point.x + 0.01, point.y}}, 2);
    }
    path_stroke(canvas, (Pen){color, 2 * radius, DASH_SOLID});
}

static void draw_lines(const Plot *plot) {
    Canvas *canvas = plot->canvas;
    plot_outline(plot);
    labels_outline(plot->labels, canvas);
    path_clip(canvas);
    for (size_t i = 0; i < plot->lines->len; i++) {
        const Line *line = plot->lines->pdata[i];
        if (line->dot_radius == 0) {
            path_line(canvas, (const Point *)line->points->data, line->points->len);
            path_stroke(canvas, line->pen);
        } else if (line->dot_radius <= LARGEST_PLAIN_DOT) {
            draw_dots(canvas, line, line->dot_radius, line->pen.color);
        }
    }
    canvas_unclip(canvas);
}

void plot_finish(Plot *plot) {
    for (size_t i = 0; i < plot->lines->len; i++)
        mark_ink(plot, plot->lines->pdata[i]);
    place_wishes(plot, plot->wishes);
    place_wishes(plot, plot->late_wishes);
    draw_lines(plot);
    plot_outline(plot);
    path_stroke(plot->canvas, PEN_FRAME);
    for (size_t i = 0; i < plot->lines->len; i++) {
        const Line *line = plot->lines->pdata[i];
        if (line->dot_radius > LARGEST_PLAIN_DOT) {
            draw_dots(plot->canvas, line, line->dot_radius + 0.6, COLOR_WHITE);
            draw_dots(plot->canvas, line, line->dot_radius, line->pen.color);
        }
    }
    labels_draw(plot->labels, plot->canvas);
    labels_free(plot->labels);
    g_ptr_array_unref(plot->lines);
    g_free(plot);
}
