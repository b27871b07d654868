/* A picture of the displaced globe from outside, looking at its center. */
#pragma once

#include "base/geometry.h"
#include "globe/scene.h"

typedef struct {
    Vec3 toward, right, up; /* on the Earth: from its center to the eye, and the picture's axes */
    double nearness;        /* 1 over the eye's distance in radii; 0 for an orthographic view */
    double reach;           /* half the picture's side, in the units of camera_spread() */
} Camera;

/* With room for the highest mountain and the air. */
Camera camera_new(Rotation to_view, double distance, double highest);

/* How far from the picture's middle a point appears, given the cosine of its angle from the eye. */
static inline double camera_spread(const Camera *camera, double radius, double cosine,
                                   double sine) {
    return radius * sine / (1 - camera->nearness * radius * cosine);
}

/* Where a place on the ground appears, from -1 to 1 with y up. NaN where it is hidden, by the globe
 * or by a mountain. */
void camera_project(const Camera *camera, const Scene *scene, const Vec3 *places, size_t count,
                    Point *points);

/* `side` is even. Pixels are 0xffRRGGBB, top row first. */
void camera_render(const Camera *camera, const Scene *scene, bool has_air, Rgb background,
                   size_t side, uint32_t *pixels);
