#include "plot/labels.h"

#include <math.h>

/* Ink is tallied in square cells of this side. */
static const double CELL = 1.5;
static const double MARGIN_ALONG = 1.9, MARGIN_ACROSS = 1.2;

typedef struct {
    Point center, reach;
    Point along; /* unit vector */
} Patch;

typedef struct {
    Patch patch;
    char *text; /* NULL for a spot */
    Font font;
    double angle_rad;
    Color backing;
} Placed;

struct Labels {
    Box frame;
    bool round;
    size_t columns, rows;
    float *ink;
    GArray *placed;
};

static void clear_placed(void *placed) {
    g_free(((Placed *)placed)->text);
}

Labels *labels_new(Box frame, bool round) {
    Labels *labels = g_new(Labels, 1);
    *labels = (Labels){frame, round, (size_t)(fmax(frame.width, 0) / CELL) + 1,
                       (size_t)(fmax(frame.height, 0) / CELL) + 1,
                       .placed = g_array_new(FALSE, FALSE, sizeof(Placed))};
    labels->ink = g_new0(float, labels->columns * labels->rows);
    g_array_set_clear_func(labels->placed, clear_placed);
    return labels;
}

void labels_free(Labels *labels) {
    g_free(labels->ink);
    g_array_unref(labels->placed);
    g_free(labels);
}

bool labels_frame_has(const Labels *labels, Point point) {
    const Point middle = box_point(labels->frame, 0.5, 0.5);
    const double x = 2 * (point.x - middle.x) / labels->frame.width;
    const double y = 2 * (point.y - middle.y) / labels->frame.height;
    const double edge = 1 + 1e-9;
    return labels->round ? x * x + y * y <= edge : fabs(x) <= edge && fabs(y) <= edge;
}

static float *ink_at(const Labels *labels, Point point) {
    const double column = (point.x - labels->frame.x) / CELL,
                 row = (point.y - labels->frame.y) / CELL;
    if (!(column >= 0 && row >= 0 && column < (double)labels->columns &&
          row < (double)labels->rows))
        return NULL;
    return &labels->ink[(size_t)row * labels->columns + (size_t)column];
}

void labels_avoid_line(Labels *labels, const Point *points, size_t count, double weight) {
    for (size_t i = 1; i < count; i++) {
        const Point from = points[i - 1], step = {points[i].x - from.x, points[i].y - from.y};
        const double cells = sqrt(step.x * step.x + step.y * step.y) / CELL;
        const int steps = cells < 1e4 ? (int)cells + 1 : 0;
        for (int k = 0; k < steps; k++) {
            float *ink =
                ink_at(labels, (Point){from.x + step.x * k / steps, from.y + step.y * k / steps});
            if (ink)
                *ink = fmaxf(*ink, (float)weight);
        }
    }
}

void labels_avoid_spot(Labels *labels, Point center, double radius) {
    const Placed spot = {.patch = {center, {radius, radius}, {1, 0}}};
    if (labels_frame_has(labels, center))
        g_array_append_val(labels->placed, spot);
}

Point labels_reach(Font font, double width) {
    return (Point){width / 2 + MARGIN_ALONG, font_height(font) / 2 + MARGIN_ACROSS};
}

/* `u` and `v` run from −1 to 1 over the patch. */
static Point patch_point(const Patch *patch, double u, double v) {
    u *= patch->reach.x;
    v *= patch->reach.y;
    return (Point){patch->center.x + u * patch->along.x - v * patch->along.y,
                   patch->center.y + u * patch->along.y + v * patch->along.x};
}

static void patch_corners(const Patch *patch, Point corners[4]) {
    for (int i = 0; i < 4; i++)
        corners[i] = patch_point(patch, i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1);
}

/* Whether one of `a`'s sides has all of `b` beyond it. */
static bool separates(const Patch *a, const Patch *b) {
    const double dx = b->center.x - a->center.x, dy = b->center.y - a->center.y;
    const double parallel = fabs(a->along.x * b->along.x + a->along.y * b->along.y);
    const double crossed = fabs(a->along.x * b->along.y - a->along.y * b->along.x);
    return fabs(dx * a->along.x + dy * a->along.y) >
               a->reach.x + parallel * b->reach.x + crossed * b->reach.y ||
           fabs(dy * a->along.x - dx * a->along.y) >
               a->reach.y + crossed * b->reach.x + parallel * b->reach.y;
}

static bool overlaps_any(const Labels *labels, const Patch *patch) {
    for (size_t i = 0; i < labels->placed->len; i++) {
        const Patch *other = &g_array_index(labels->placed, Placed, i).patch;
        if (!separates(patch, other) && !separates(other, patch))
            return true;
    }
    return false;
}

static bool is_free(const Labels *labels, const Patch *patch) {
    Point corners[4];
    patch_corners(patch, corners);
    for (int i = 0; i < 4; i++)
        if (!labels_frame_has(labels, corners[i]))
            return false;
    return !overlaps_any(labels, patch);
}

bool labels_are_near(const Labels *labels, Point point, double distance) {
    const Patch patch = {point, {distance, distance}, {1, 0}};
    return overlaps_any(labels, &patch);
}

void labels_around(GArray *candidates, Point point, Point reach, double preferred_rad,
                   double widest_turn_rad) {
    enum { DIRECTIONS = 16 };
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        const double turn = remainder(2 * M_PI * i / DIRECTIONS, 2 * M_PI),
                     gap = i < DIRECTIONS ? 2 : 4.5;
        const double dx = cos(preferred_rad + turn), dy = sin(preferred_rad + turn);
        const double distance = fmin((reach.x + gap) / fabs(dx), (reach.y + gap) / fabs(dy));
        const Candidate candidate = {
            {point.x + distance * dx, point.y + distance * dy}, 0, 2.5 * fabs(turn) + 0.5 * gap, 0};
        if (fabs(turn) <= widest_turn_rad)
            g_array_append_val(candidates, candidate);
    }
}

static double ink_under(const Labels *labels, const Patch *patch) {
    const int along = (int)(patch->reach.x / CELL) + 1, across = (int)(patch->reach.y / CELL) + 1;
    double sum = 0;
    for (int u = -along; u <= along; u++) {
        for (int v = -across; v <= across; v++) {
            const float *ink =
                ink_at(labels, patch_point(patch, u / (along + 0.5), v / (across + 0.5)));
            sum += ink ? *ink : 0;
        }
    }
    return sum;
}

bool labels_place(Labels *labels, const char *text, Font font, double width,
                  const Candidate *candidates, size_t count) {
    Placed best = {.font = font};
    double least = INFINITY;
    for (const Candidate *c = candidates; c < candidates + count; c++) {
        const Patch patch = {
            c->center, labels_reach(font, width), {cos(c->angle_rad), sin(c->angle_rad)}};
        if (c->cost >= least || !is_free(labels, &patch))
            continue;
        const double ink = ink_under(labels, &patch), cost = c->cost + ink;
        if (cost < least && !(c->most_ink > 0 && ink > c->most_ink)) {
            least = cost;
            best.patch = patch;
            best.angle_rad = c->angle_rad;
        }
    }
    if (isinf(least))
        return false;
    best.text = g_strdup(text);
    g_array_append_val(labels->placed, best);
    return true;
}

void labels_back_last(Labels *labels, Color color) {
    g_array_index(labels->placed, Placed, labels->placed->len - 1).backing = color;
}

void labels_outline(const Labels *labels, Canvas *canvas) {
    for (size_t i = 0; i < labels->placed->len; i++) {
        const Placed *placed = &g_array_index(labels->placed, Placed, i);
        Point corners[4];
        patch_corners(&placed->patch, corners);
        if (placed->text)
            path_polygon(canvas, corners, 4);
    }
}

void labels_draw(const Labels *labels, Canvas *canvas) {
    for (size_t i = 0; i < labels->placed->len; i++) {
        const Placed *placed = &g_array_index(labels->placed, Placed, i);
        if (placed->backing) {
            Point corners[4];
            patch_corners(&placed->patch, corners);
            path_polygon(canvas, corners, 4);
            path_fill(canvas, placed->backing);
        }
        if (placed->text)
            text_draw(canvas, placed->font, placed->text, placed->patch.center,
                      (Anchor){0.5, 0.5, placed->angle_rad});
    }
}
