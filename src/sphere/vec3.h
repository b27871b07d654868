/* Places on the unit sphere. x points to 0° N 0° E, y to 90° E, and z to the North Pole. */
#pragma once

#include "base/units.h"

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}

/* The zero vector stays as it is. */
static inline Vec3 vec_unit(Vec3 a) {
    const double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

/* The place above a share of the chord from `a` to `b`. */
static inline Vec3 vec_between(Vec3 a, Vec3 b, double share) {
    return vec_unit(vec_add(vec_scale(a, 1 - share), vec_scale(b, share)));
}

/* Normal to the great circle through two places, which it keeps on its left; accurate for near
 * ones. */
static inline Vec3 vec_normal(Vec3 a, Vec3 b) {
    return vec_cross(a, vec_sub(b, a));
}

/* The great-circle distance in radians, accurate from neighbors to antipodes. */
static inline double vec_angle(Vec3 a, Vec3 b) {
    return atan2(vec_length(vec_normal(a, b)), vec_dot(a, b));
}

/* The signed area of a triangle, positive if it runs counterclockwise seen from outside. */
static inline double vec_triangle_area(Vec3 a, Vec3 b, Vec3 c) {
    return 2 *
           atan2(vec_dot(a, vec_normal(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
}

static inline Vec3 vec_at(double latitude_deg, double longitude_deg) {
    const double latitude = RAD_PER_DEG * latitude_deg, longitude = RAD_PER_DEG * longitude_deg;
    return (Vec3){cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)};
}

static inline double vec_latitude_deg(Vec3 a) {
    return DEG_PER_RAD * atan2(a.z, sqrt(a.x * a.x + a.y * a.y));
}

static inline double vec_longitude_deg(Vec3 a) {
    return DEG_PER_RAD * atan2(a.y, a.x);
}

/* A direction along the ground. */
typedef struct {
    double east, north;
} Heading;

/* Exactly on the axis, north is taken along longitude 0. */
static inline Heading vec_heading(Vec3 at, Vec3 direction) {
    const Vec3 east = at.x == 0 && at.y == 0 ? (Vec3){0, 1, 0} : vec_unit((Vec3){-at.y, at.x, 0});
    return (Heading){vec_dot(direction, east), vec_dot(direction, vec_cross(at, east))};
}

/* Clockwise from north, from 0 to 360. */
static inline double heading_azimuth_deg(Heading heading) {
    const double degrees = DEG_PER_RAD * atan2(heading.east, heading.north);
    return degrees < 0 ? degrees + 360 : degrees;
}
