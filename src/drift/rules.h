/* The constants of a drift run, each named as its key and in that key's unit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t seed;
    int resolution;
    bool is_kinematic;

    double ridge_depth, subsidence, old_depth, cooling_time, trench_depth, ocean_thickness;
    double shore_thickness, buoyant_thickness, most_thickness, crust_density, mantle_density;
    double arc_growth, arc_distance, accreted_share, belt_width;
    double erosion_time, lowland_height, sediment_kept, roughness;
    double plate_speed, most_speed, response_time, ridge_push, trench_suction, keel_drag;
    double weld_share, suture_time, least_plate, rift_area, rift_time, rift_speed, failure_age,
        failure_area;
} Rules;
