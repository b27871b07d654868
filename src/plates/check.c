/* Faults of a rotation model that do not keep it from being used. */
#include "plates/rotations.h"

static const double LEAST_JUMP_DEG = 0.01;

static void add(GArray *findings, const Rotations *rotations, const Sequence *at, Finding finding) {
    const Pole *pole = &g_array_index(rotations->poles, Pole, at->first);
    finding.plate = pole->moving;
    finding.file = pole->file;
    finding.line = pole->line;
    g_array_append_val(findings, finding);
}

/* How far apart the two sequences put their plate, at the age where one takes over from the other.
 */
static double jump_deg(Circuit *circuit, const Rotations *rotations,
                       const Sequence *const pair[2]) {
    const double age_myr = pair[1]->young_myr;
    Rotation placed[2];
    for (int i = 0; i < 2; i++) {
        Motion fixed = {NO_ROTATION, {0, 0, 0}};
        if (pair[0]->fixed != pair[1]->fixed &&
            !circuit_motion(circuit, pair[i]->fixed, age_myr, &fixed))
            return NAN;
        placed[i] =
            rotation_after(fixed.rotation, sequence_motion(rotations, pair[i], age_myr).rotation);
    }
    return DEG_PER_RAD *
           vec_length(rotation_turn(rotation_after(placed[1], rotation_inverse(placed[0]))));
}

static int by_plate_and_age(const void *first, const void *second) {
    const Sequence *a = first, *b = second;
    return a->moving != b->moving ? (a->moving > b->moving) - (a->moving < b->moving)
                                  : (a->young_myr > b->young_myr) - (a->young_myr < b->young_myr);
}

void rotations_check(const Rotations *rotations, GArray *findings) {
    g_autoptr(Circuit) circuit = circuit_new(rotations, 0); /* the lowest id is the model's root */
    g_autoptr(GArray) sorted = g_array_copy(rotations->sequences);
    g_array_sort(sorted, by_plate_and_age);
    const Sequence *oldest = NULL;
    for (size_t s = 0; s < sorted->len; s++) {
        const Sequence *next = &g_array_index(sorted, Sequence, s);
        const double age_myr = next->young_myr;
        if (next->count < 2) {
            add(findings, rotations, next,
                (Finding){FINDING_LONE_POLE, .from_myr = age_myr, age_myr, NAN, .line = 0});
            continue;
        }
        oldest = oldest && oldest->moving == next->moving ? oldest : NULL;
        const double angle_deg =
            oldest && oldest->old_myr == age_myr
                ? jump_deg(circuit, rotations, (const Sequence *[]){oldest, next})
                : 0;
        if (oldest && oldest->old_myr < age_myr)
            add(findings, rotations, next,
                (Finding){FINDING_GAP, .from_myr = oldest->old_myr, age_myr, NAN, .line = 0});
        if (angle_deg > LEAST_JUMP_DEG)
            add(findings, rotations, next,
                (Finding){FINDING_JUMP, .from_myr = age_myr, age_myr, angle_deg, .line = 0});
        oldest = !oldest || next->old_myr > oldest->old_myr ? next : oldest;
    }
}
