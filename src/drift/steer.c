/* Each plate tends toward the spin at which the drag under it balances the pull of its slabs and
 * the push of its ridges. The mantle's vigor is not modeled: one factor on all those spins gives
 * the surface its mean speed. */
#include "base/same.h"
#include "drift/step.h"

static Vec3 row_of(const double matrix[3][3], int row) {
    return (Vec3){matrix[row][0], matrix[row][1], matrix[row][2]};
}

/* In the world's frame. */
static Vec3 swept_by(const PlateState *plate, Vec3 spin) {
    const Vec3 own = rotation_apply(rotation_inverse(plate->pose), spin);
    const double(*inertia)[3] = plate->census.inertia;
    return rotation_apply(plate->pose,
                          (Vec3){vec_dot(row_of(inertia, 0), own), vec_dot(row_of(inertia, 1), own),
                                 vec_dot(row_of(inertia, 2), own)});
}

/* A small plate would spin on the spot with hardly any drag, but its neighbors hold it. */
static Vec3 balanced_spin(const PlateState *plate, Vec3 torque) {
    const double held = 0.5 * plate->census.area_km2 + 4e6;
    const Vec3 own = rotation_apply(rotation_inverse(plate->pose), torque);
    const Vec3 a = vec_add(row_of(plate->census.drag, 0), (Vec3){held, 0, 0}),
               b = vec_add(row_of(plate->census.drag, 1), (Vec3){0, held, 0}),
               c = vec_add(row_of(plate->census.drag, 2), (Vec3){0, 0, held});
    const Vec3 spin = {vec_dot(vec_cross(b, c), own), vec_dot(vec_cross(c, a), own),
                       vec_dot(vec_cross(a, b), own)};
    return rotation_apply(plate->pose, vec_scale(spin, 1 / vec_dot(a, vec_cross(b, c))));
}

static double rms_speed(const World *world, const Vec3 *spins) {
    double sum = 0;
    EACH_PLATE (plate, world_plates(world))
        sum += vec_dot(spins[plate], swept_by(&world->state.plates[plate], spins[plate]));
    return sqrt(fmax(sum, 0) / (2 * TAU));
}

double world_rms_speed(const World *world) {
    Vec3 spins[MOST_PLATES];
    for (int plate = 0; plate < MOST_PLATES; plate++)
        spins[plate] = world->state.plates[plate].spin;
    return rms_speed(world, spins);
}

/* Takes away the turning of the surface as a whole, scales, and holds to the limit; a few times
 * over. */
static void normalize(const World *world, Vec3 *spins) {
    for (int pass = 0; pass < 4; pass++) {
        Vec3 net = {0, 0, 0};
        EACH_PLATE (plate, world_plates(world))
            net = vec_add(net, swept_by(&world->state.plates[plate], spins[plate]));
        EACH_PLATE (plate, world_plates(world))
            spins[plate] = vec_sub(
                spins[plate], vec_scale(net, 3 / (4 * TAU * EARTH_RADIUS_KM * EARTH_RADIUS_KM)));
        const double factor = world->rules.plate_speed / (rms_speed(world, spins) + 1e-30);
        EACH_PLATE (plate, world_plates(world))
            spins[plate] =
                vec_scale(spins[plate], fmin(factor, world->rules.most_speed / EARTH_RADIUS_KM /
                                                         (vec_length(spins[plate]) + 1e-300)));
    }
}

/* Like two bodies that stick: by the time they weld, two thirds of their relative spin is gone. */
static void brake(World *world, PlateState *one, PlateState *two, double collided_km2) {
    const double first = one->census.area_km2, second = two->census.area_km2;
    const double share =
        1 - same_exp(-collided_km2 * (1 / first + 1 / second) / world->rules.weld_share);
    const Vec3 change = vec_scale(vec_sub(two->spin, one->spin), share / (first + second));
    one->spin = vec_add(one->spin, vec_scale(change, second));
    two->spin = vec_sub(two->spin, vec_scale(change, first));
}

void step_steer(TimeStep *step) {
    World *world = step->world;
    WorldState *state = &world->state;
    const PlateSet plates = world_plates(world);
    const double response = 1 - same_exp(-step->span_myr / world->rules.response_time),
                 kept = same_exp(-step->span_myr / world->rules.suture_time);
    Vec3 spins[MOST_PLATES] = {{0, 0, 0}};
    EACH_PLATE (plate, plates)
        spins[plate] = balanced_spin(&state->plates[plate], step->torques[plate]);
    normalize(world, spins);
    EACH_PLATE (plate, plates)
        state->plates[plate].spin = vec_add(vec_scale(state->plates[plate].spin, 1 - response),
                                            vec_scale(spins[plate], response));
    EACH_PLATE (one, plates) {
        EACH_PLATE (two, plates) {
            state->sinking[one][two] *= kept;
            state->collided_km2[one][two] =
                kept * state->collided_km2[one][two] + step->collided_km2[one][two];
            if (step->collided_km2[one][two] > 0)
                brake(world, &state->plates[one], &state->plates[two],
                      step->collided_km2[one][two]);
        }
    }
}
