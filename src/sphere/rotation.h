/* Rotations of the sphere, as unit quaternions. Angles are counterclockwise seen from above the
 * pole. */
#pragma once

#include "sphere/vec3.h"

typedef struct {
    double w;
    Vec3 v;
} Rotation;

#define NO_ROTATION ((Rotation){1, {0, 0, 0}})

/* About the vector, by its length in radians. */
static inline Rotation rotation_by(Vec3 turn) {
    const double angle = vec_length(turn);
    return angle > 0 ? (Rotation){cos(angle / 2), vec_scale(turn, sin(angle / 2) / angle)}
                     : NO_ROTATION;
}

/* The inverse of rotation_by(), the short way round. */
static inline Vec3 rotation_turn(Rotation r) {
    return vec_scale(vec_unit(r.v), copysign(2 * atan2(vec_length(r.v), fabs(r.w)), r.w));
}

static inline Rotation rotation_inverse(Rotation r) {
    return (Rotation){r.w, vec_scale(r.v, -1)};
}

/* `first`, and then `second`. */
static inline Rotation rotation_after(Rotation second, Rotation first) {
    return (Rotation){second.w * first.w - vec_dot(second.v, first.v),
                      vec_add(vec_add(vec_scale(first.v, second.w), vec_scale(second.v, first.w)),
                              vec_cross(second.v, first.v))};
}

static inline Vec3 rotation_apply(Rotation r, Vec3 a) {
    const Vec3 twice = vec_scale(vec_cross(r.v, a), 2);
    return vec_add(vec_add(a, vec_scale(twice, r.w)), vec_cross(r.v, twice));
}

/* Brings a place to +x, with its north along +z. */
static inline Rotation rotation_to_view(double latitude_deg, double longitude_deg) {
    return rotation_after(rotation_by((Vec3){0, RAD_PER_DEG * latitude_deg, 0}),
                          rotation_by((Vec3){0, 0, -RAD_PER_DEG * longitude_deg}));
}
