/* The places that a label beside a point or along a line could take. */
#include "base/units.h"
#include "plot/plot_private.h"

/* Per point of a label's half width: somewhat more than its own thin line puts under it. */
static const double CROWD_INK = 2.1;

Wish *plot_add_wish(Plot *plot, GArray *wishes, const char *text, Font font) {
    const Wish wish = {g_strdup(text), font, text_width(plot->canvas, font, text),
                       g_array_new(FALSE, FALSE, sizeof(Candidate))};
    g_array_append_val(wishes, wish);
    return &g_array_index(wishes, Wish, wishes->len - 1);
}

static void label_point(Plot *plot, Point at, Point away_from, double widest_turn, const char *text,
                        Font font) {

    const Point point = plot_project(plot, at.x, at.y),
                other = plot_project(plot, away_from.x, away_from.y);
    if (!labels_frame_has(plot->labels, point))
        return;
    const bool has_side = hypot(point.x - other.x, point.y - other.y) > 1e-6;
    const double preferred = has_side ? atan2(point.y - other.y, point.x - other.x) : -TAU / 4;
    Wish *wish = plot_add_wish(plot, plot->wishes, text, font);
    labels_around(wish->candidates, point, labels_reach(font, wish->width), preferred, widest_turn);
}

void plot_label_point(Plot *plot, Point at, Point away_from, const char *text, Font font) {
    label_point(plot, at, away_from, TAU, text, font);
}

void plot_label_tip(Plot *plot, Point at, Point away_from, const char *text, Font font) {
    label_point(plot, at, away_from, TAU / 14, text, font);
}

/* The line's visible parts, resampled at every point of length, with NaN between them. */
static GArray *even_points(const Plot *plot, const Line *line) {
    GArray *even = g_array_new(FALSE, FALSE, sizeof(Point));
    const Point *points = (const Point *)line->points->data, gap = {NAN, NAN};
    double next = 0;
    for (size_t i = 1; i < line->points->len; i++) {
        const Point from = points[i - 1], step = {points[i].x - from.x, points[i].y - from.y};
        const double length = hypot(step.x, step.y);
        if (!(length < 1e4)) {
            g_array_append_val(even, gap);
            continue;
        }
        const int count = (int)fmax(0, ceil(length - next));
        for (int k = 0; k < count; k++) {
            const double share = (next + k) / length;
            const Point point = {from.x + share * step.x, from.y + share * step.y};
            g_array_append_vals(even, labels_frame_has(plot->labels, point) ? &point : &gap, 1);
        }
        next += count - length;
    }
    return even;
}

/* How far the points stray from their chord, upward and downward on the label; NaN across a gap. */
static void measure_bend(const Point *points, size_t count, double angle, double *up,
                         double *down) {
    const double sine = sin(angle), cosine = cos(angle);
    *up = *down = 0;
    for (size_t i = 0; i < count; i++) {
        const double off =
            (points[i].x - points[0].x) * sine - (points[i].y - points[0].y) * cosine;
        *up = off > *up || isnan(off) ? off : *up;
        *down = fmin(*down, off);
    }
}

void plot_label_line(Plot *plot, const Line *line, double share, LabelSide side, const char *text,
                     Font font) {
    g_autoptr(GArray) even = even_points(plot, line);
    const Point *points = (const Point *)even->data;
    Wish *wish = plot_add_wish(plot, plot->wishes, text, font);
    const Point reach = labels_reach(font, wish->width);
    const size_t span = (size_t)(2 * reach.x);
    /* A label that cuts a line should leave most of it. */
    if (even->len < (side != LABEL_BESIDE_LINE ? 3 : 1) * span)
        return;
    for (size_t i = 0; i + span < even->len; i += 2) {
        const Point from = points[i], to = points[i + span];
        const double angle = atan((to.y - from.y) / (to.x - from.x + 1e-9));
        double up = 0, down = 0;
        measure_bend(points + i, span + 1, angle, &up, &down);
        if (!(up - down < reach.y) || hypot(to.x - from.x, to.y - from.y) < 0.9 * (double)span)
            continue;
        const double cost = 90 * fabs(((double)i + reach.x) / even->len - share) + 2 * (up - down) +
                            2 * angle * angle;
        const double clear = reach.y + line->pen.width / 2 + 0.2;
        const double offsets[] = {side != LABEL_BESIDE_LINE ? (up + down) / 2 : up + clear,
                                  down - clear};
        for (int k = 0; k < (side != LABEL_BESIDE_LINE ? 1 : 2); k++) {
            const Candidate candidate = {{(from.x + to.x) / 2 + offsets[k] * sin(angle),
                                          (from.y + to.y) / 2 - offsets[k] * cos(angle)},
                                         angle,
                                         cost + 3 * k,
                                         side == LABEL_IN_CROWD ? CROWD_INK * reach.x : 0};
            g_array_append_val(wish->candidates, candidate);
        }
    }
}
