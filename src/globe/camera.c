#include "globe/camera.h"

Camera camera_new(Rotation to_view, double distance, double highest) {
    const Rotation to_earth = rotation_inverse(to_view);
    const double nearness = isfinite(distance) ? 1 / fmax(distance, 1.05 * highest) : 0,
                 outer = fmin(fmax(highest, 1.035), 0.98 / nearness);
    return (Camera){rotation_apply(to_earth, (Vec3){1, 0, 0}),
                    rotation_apply(to_earth, (Vec3){0, 1, 0}),
                    rotation_apply(to_earth, (Vec3){0, 0, 1}), nearness,
                    1.005 * outer / sqrt(1 - pow(outer * nearness, 2))};
}

/* Walks back toward the middle for as long as even the highest mountain could stand in the way. */
static bool is_hidden(const Camera *camera, const Scene *scene, Vec3 outward, double angle,
                      double spread) {
    enum { STEPS = 16 };
    const double highest = scene_highest(scene), step = 2.5 * scene->pixel_rad,
                 limit = spread + 1.2 * scene->pixel_rad;
    for (int first = 2;; first += STEPS) {
        Vec3 places[STEPS];
        Ground grounds[STEPS];
        double cosines[STEPS], sines[STEPS];
        size_t count = 0;
        for (; count < STEPS; count++) {
            const double at = angle - step * (double)(first + (int)count);
            cosines[count] = cos(at);
            sines[count] = sin(at);
            if (at <= 0 || (cosines[count] > camera->nearness * highest &&
                            camera_spread(camera, highest, cosines[count], sines[count]) <= limit))
                break;
            places[count] = vec_add(vec_scale(camera->toward, cosines[count]),
                                    vec_scale(outward, sines[count]));
        }
        terrain_sample(scene->terrain, places, count, grounds);
        for (size_t i = 0; i < count; i++)
            if (camera_spread(camera, scene_radius(scene, grounds[i].height_m), cosines[i],
                              sines[i]) > limit)
                return true;
        if (count < STEPS)
            return false;
    }
}

static Point project(const Camera *camera, const Scene *scene, Vec3 place) {
    const double cosine = vec_dot(place, camera->toward), x = vec_dot(place, camera->right),
                 y = vec_dot(place, camera->up), sine = hypot(x, y) + 1e-300;
    const double horizon = acos(camera->nearness), angle = atan2(sine, cosine);
    if (!(angle < horizon + acos(1 / scene_highest(scene)) + 1e-9))
        return (Point){NAN, NAN};
    Ground ground;
    terrain_sample(scene->terrain, &place, 1, &ground);
    const double radius = scene_radius(scene, ground.height_m),
                 spread = camera_spread(camera, radius, cosine, sine);
    /* Slopes in the middle of the picture are seldom steep enough to hide anything. */
    if (angle > horizon + acos(1 / radius) ||
        (angle > 0.3 * horizon &&
         is_hidden(camera, scene, vec_unit(vec_sub(place, vec_scale(camera->toward, cosine))),
                   angle, spread)))
        return (Point){NAN, NAN};
    return (Point){x / sine * spread / camera->reach, y / sine * spread / camera->reach};
}

void camera_project(const Camera *camera, const Scene *scene, const Vec3 *places, size_t count,
                    Point *points) {
#pragma omp parallel for schedule(dynamic, 256) if (count > 1024)
    for (size_t i = 0; i < count; i++)
        points[i] = project(camera, scene, places[i]);
}
