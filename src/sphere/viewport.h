/* A projection placed on a page, and shapes as they appear there: clipped on the sphere, then
 * resampled until their edges are true to a twentieth of a point. */
#pragma once

#include "sphere/projection.h"
#include "sphere/shapes.h"

typedef struct {
    const Projection *projection;
    Box frame;
    double scale; /* points to a radius */
    Cap sight;    /* in the view: holds all that the frame shows */
    GArray *rim;  /* of Point: the map's outline, pulled in where it is far outside the frame */
} Viewport;

/* As large as fits the box. */
Viewport viewport_new(const Projection *projection, Box box);
void viewport_clear(Viewport *viewport);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Viewport, viewport_clear)

/* Of a place in the view. */
Point viewport_project(const Viewport *viewport, Vec3 place);

/* See projection_rim(). */
Point viewport_rim(const Viewport *viewport, double share);

/* Of a place on the Earth; NaN where it is hidden or outside the frame. */
Point viewport_point(const Viewport *viewport, Vec3 place);

/* The place on the Earth at a point of the page; false off the map. */
bool viewport_place(const Viewport *viewport, Point point, Vec3 *place);

/* Appends points to a path, with NaN before each piece. A ring's pieces are polygons that add up to
 * its inside, counterclockwise on the map, when they are filled by their winding number. */
void viewport_trace_fill(const Viewport *viewport, const Shapes *shapes, const Part *part,
                         Rotation rotation, GArray *path);

/* Leaves out the edges that are cuts. */
void viewport_trace_outline(const Viewport *viewport, const Shapes *shapes, const Part *part,
                            Rotation rotation, GArray *path);

void viewport_trace_line(const Viewport *viewport, const Vec3 *places, size_t count, GArray *path);
void viewport_trace_rim(const Viewport *viewport, GArray *path);

/* The places on the Earth under a row of `count` pixels across the frame. Pixels off the map get
 * the nearest place on it; returns the range of those that are on it or within `margin` pixels. The
 * projection must be the calling thread's own. */
typedef struct {
    size_t first, end;
} PixelRange;

PixelRange viewport_row(const Viewport *viewport, const Projection *own, double y, size_t count,
                        double margin, Vec3 *places);
