#include "sphere/viewport.h"

#include "base/blend.h"

static Point to_page(const Viewport *viewport, Point point) {
    const Box bounds = viewport->projection->bounds, frame = viewport->frame;
    return (Point){frame.x + (point.x - bounds.x) * viewport->scale,
                   frame.y + frame.height - (point.y - bounds.y) * viewport->scale};
}

static Point from_page(const Viewport *viewport, Point point) {
    const Box bounds = viewport->projection->bounds, frame = viewport->frame;
    return (Point){bounds.x + (point.x - frame.x) / viewport->scale,
                   bounds.y + (frame.y + frame.height - point.y) / viewport->scale};
}

Point viewport_project(const Viewport *viewport, Vec3 place) {
    return to_page(viewport, projection_forward(viewport->projection, place));
}

Point viewport_rim(const Viewport *viewport, double share) {
    return to_page(viewport, projection_rim(viewport->projection, share));
}

static bool find_view_place(const Viewport *viewport, Point point, Vec3 *place) {
    *place = projection_inverse(viewport->projection, from_page(viewport, point));
    if (isnan(place->x) || !projection_shows(viewport->projection, *place))
        return false;
    const Point back = viewport_project(viewport, *place);
    return hypot(back.x - point.x, back.y - point.y) < 0.5 + 1e-3 * viewport->scale;
}

/* A region that is all on the map needs only the shapes near it. */
static Cap find_sight(const Viewport *viewport) {
    enum { STEPS = 8 };
    const Projection *projection = viewport->projection;
    const Cap all = {
        {1, 0, 0}, projection->cap_deg > 0 ? RAD_PER_DEG * projection->cap_deg : M_PI, -2};
    Vec3 places[(STEPS + 1) * (STEPS + 1)];
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const size_t row = i / (STEPS + 1);
        if (!projection->has_region ||
            !find_view_place(
                viewport,
                box_point(viewport->frame, (double)(i % (STEPS + 1)) / STEPS, (double)row / STEPS),
                &places[i]))
            return all;
    }
    Cap sight = cap_around(places, G_N_ELEMENTS(places));
    sight.reach *= 1.1;
    return sight;
}

Viewport viewport_new(const Projection *projection, Box box) {
    const Box frame = box_fit(box, projection->bounds.height / projection->bounds.width);
    Viewport viewport = {projection, frame, frame.width / projection->bounds.width,
                         .rim = g_array_new(FALSE, FALSE, sizeof(Point))};
    viewport.sight = find_sight(&viewport);
    viewport_trace_rim(&viewport, viewport.rim);
    return viewport;
}

void viewport_clear(Viewport *viewport) {
    g_clear_pointer(&viewport->rim, g_array_unref);
}

Point viewport_point(const Viewport *viewport, Vec3 place) {
    const Vec3 seen = rotation_apply(viewport->projection->to_view, place);
    const Point point = projection_shows(viewport->projection, seen)
                            ? viewport_project(viewport, seen)
                            : (Point){NAN, NAN};
    return box_has(viewport->frame, point) ? point : (Point){NAN, NAN};
}

bool viewport_place(const Viewport *viewport, Point point, Vec3 *place) {
    if (!find_view_place(viewport, point, place))
        return false;
    *place = rotation_apply(rotation_inverse(viewport->projection->to_view), *place);
    return true;
}

typedef struct {
    const Viewport *viewport;
    const Projection *own;
    Rotation to_earth;
    double y, step, left, right; /* `left` and `right` bound the map along this row */
    Vec3 *places;
} Row;

static Vec3 place_at(const Row *row, size_t pixel) {
    const double x = row->viewport->frame.x + ((double)pixel + 0.5) * row->step;
    return rotation_apply(
        row->to_earth,
        projection_inverse(
            row->own, from_page(row->viewport, (Point){CLAMP(x, row->left, row->right), row->y})));
}

/* PROJ is asked only until straight steps between its answers are good to a tenth of a pixel. */
static void fill_between(const Row *row, size_t from, size_t to) {
    if (to - from < 2)
        return;
    const size_t middle = (from + to) / 2;
    Vec3 *places = row->places;
    places[middle] = place_at(row, middle);
    const Vec3 guess =
        vec_between(places[from], places[to], (double)(middle - from) / (double)(to - from));
    if (!(vec_length(vec_sub(guess, places[middle])) * row->viewport->scale < 0.4 * row->step)) {
        fill_between(row, from, middle);
        fill_between(row, middle, to);
        return;
    }
    for (size_t i = from + 1; i < middle; i++)
        places[i] =
            vec_between(places[from], places[middle], (double)(i - from) / (double)(middle - from));
    for (size_t i = middle + 1; i < to; i++)
        places[i] =
            vec_between(places[middle], places[to], (double)(i - middle) / (double)(to - middle));
}

PixelRange viewport_row(const Viewport *viewport, const Projection *own, double y, size_t count,
                        double margin, Vec3 *places) {
    enum { STRIDE = 64 };
    const Box frame = viewport->frame;
    const double inset = 0.06;
    Row row = {viewport,
               own,
               rotation_inverse(own->to_view),
               CLAMP(y, frame.y + inset, frame.y + frame.height - inset),
               frame.width / (double)count,
               INFINITY,
               -INFINITY,
               places};
    const Point *rim = (const Point *)viewport->rim->data;
    for (size_t i = 2; i < viewport->rim->len; i++) {
        if ((rim[i - 1].y > row.y) == (rim[i].y > row.y))
            continue;
        const double x =
            blend(rim[i - 1].x, rim[i].x, (row.y - rim[i - 1].y) / (rim[i].y - rim[i - 1].y));
        row.left = fmin(row.left, x + inset);
        row.right = fmax(row.right, x - inset);
    }
    if (!(row.right > row.left))
        return (PixelRange){0, 0};
    const PixelRange range = {
        (size_t)CLAMP((row.left - frame.x) / row.step - margin, 0, (double)count),
        (size_t)CLAMP((row.right - frame.x) / row.step + margin + 1, 0, (double)count)};
    for (size_t from = range.first; from < range.end; from += STRIDE) {
        const size_t to = MIN(from + STRIDE, range.end - 1);
        places[from] = from == range.first ? place_at(&row, from) : places[from];
        places[to] = place_at(&row, to);
        fill_between(&row, from, to);
    }
    return range;
}
