#include "galaxy/reid.h"

#include "base/blend.h"
#include "base/same.h"
#include "base/units.h"

enum { NORMA = 1, OUTER = 6, EASING_DEG = 110 };

const ReidArm REID_ARMS[] = {
    {"3-kpc", 15, 18, 15, 3.52, -4.2, -4.2, 0.18, -25, 60, -1},
    [NORMA] = {"Norma", 5, 54, 18, 4.46, -1.0, 19.5, 0.14, 71 - 360, 90, 0},
    {"Scutum", 0, 104, 23, 4.91, 14.1, 12.1, 0.23, -420, 150, 1},
    {"Sagittarius", 2, 97, 24, 6.04, 17.1, 1.0, 0.27, -340, 300, 2},
    {"Local", -8, 34, 9, 8.26, 11.4, 11.4, 0.31, -25, 50, -1},
    {"Perseus", -23, 115, 40, 8.87, 10.3, 8.7, 0.35, -200, 370, 3},
    [OUTER] = {"Outer", -16, 71, 18, 12.24, 3.0, 9.4, 0.65, -140, 71, 4},
    {0},
};

static double measured_radius(const ReidArm *arm, double beta_deg) {
    const double pitch_deg =
        beta_deg < arm->beta_kink_deg ? arm->pitch_before_deg : arm->pitch_after_deg;
    return arm->radius_kink * same_exp(-RAD_PER_DEG * (beta_deg - arm->beta_kink_deg) *
                                       same_tan(RAD_PER_DEG * pitch_deg));
}

static double joining_slope(void) {
    const ReidArm *norma = &REID_ARMS[NORMA], *outer = &REID_ARMS[OUTER];
    return same_log(measured_radius(outer, outer->beta_max_deg) /
                    measured_radius(norma, norma->beta_min_deg)) /
           (RAD_PER_DEG * (norma->beta_min_deg + 360 - outer->beta_max_deg));
}

double reid_joining_pitch_deg(void) {
    return DEG_PER_RAD * atan(joining_slope());
}

double reid_radius(const ReidArm *arm, double beta_deg) {
    const double nearest_deg = fmin(fmax(beta_deg, arm->beta_min_deg), arm->beta_max_deg);
    const ReidArm *norma = &REID_ARMS[NORMA];
    const double slope = RAD_PER_DEG * joining_slope();
    const double own =
        same_log(measured_radius(arm, nearest_deg)) - slope * (beta_deg - nearest_deg);
    const double even = same_log(measured_radius(norma, norma->beta_min_deg)) -
                        slope * (beta_deg - norma->beta_min_deg - 90 * arm->slot);
    return same_exp(blend(
        own, even, arm->slot < 0 ? 0 : blend_step(0, EASING_DEG, fabs(beta_deg - nearest_deg))));
}

double reid_angle_deg(double beta_deg) {
    return 90 - beta_deg;
}
