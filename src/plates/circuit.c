/* Which sequence ties each plate to the anchor changes only at the breaks, so one tree serves each
 * break and each span between two. */
#include "plates/rotations.h"

enum { UNREACHED = -1, AT_ANCHOR = -2 };

struct Circuit {
    const Rotations *rotations;
    size_t anchor;
    int32_t **trees; /* made on first use; by plate, the sequence by which the walk arrived */
};

Circuit *circuit_new(const Rotations *rotations, size_t anchor) {
    Circuit *circuit = g_new(Circuit, 1);
    *circuit = (Circuit){rotations, anchor, g_new0(int32_t *, 2 * rotations->breaks->len + 1)};
    return circuit;
}

void circuit_free(Circuit *circuit) {
    for (size_t i = 0; i <= 2 * circuit->rotations->breaks->len; i++)
        g_free(circuit->trees[i]);
    g_free(circuit->trees);
    g_free(circuit);
}

/* Depth first, and the first arrival wins. From the anchor and each plate above it the walk climbs
 * one link, from moving to fixed, before it descends every link; after a step down it never climbs.
 */
static void walk(const Rotations *rotations, int32_t *tree, size_t plate, double age_myr,
                 bool may_climb) {
    for (int climbs = may_climb; climbs >= 0; climbs--) {
        for (size_t l = rotations->link_ends[plate]; l < rotations->link_ends[plate + 1]; l++) {
            const Sequence *link =
                &g_array_index(rotations->sequences, Sequence, rotations->links[l]);
            const size_t next = climbs ? link->fixed : link->moving;
            if (tree[next] != UNREACHED || link->count < 2 || age_myr < link->young_myr ||
                age_myr > link->old_myr)
                continue;
            tree[next] = (int32_t)rotations->links[l];
            walk(rotations, tree, next, age_myr, climbs);
            if (climbs)
                break;
        }
    }
}

static const int32_t *tree_at(Circuit *circuit, double age_myr) {
    const Rotations *rotations = circuit->rotations;
    const double *breaks = (const double *)rotations->breaks->data;
    size_t last = 0;
    for (size_t left = rotations->breaks->len; left > 1; left -= left / 2)
        last += breaks[last + left / 2] <= age_myr ? left / 2 : 0;
    int32_t **slot =
        &circuit->trees[2 * last + (age_myr >= breaks[last]) + (age_myr > breaks[last])];
    if (g_once_init_enter(slot)) {
        int32_t *tree = g_new(int32_t, rotations->ids->len);
        for (size_t p = 0; p < rotations->ids->len; p++)
            tree[p] = p == circuit->anchor ? AT_ANCHOR : UNREACHED;
        walk(rotations, tree, circuit->anchor, age_myr, true);
        g_once_init_leave(slot, tree);
    }
    return *slot;
}

bool circuit_motion(Circuit *circuit, size_t plate, double age_myr, Motion *motion) {
    const int32_t *tree = tree_at(circuit, age_myr);
    *motion = (Motion){NO_ROTATION, {0, 0, 0}};
    while (tree[plate] >= 0) {
        const Sequence *link = &g_array_index(circuit->rotations->sequences, Sequence, tree[plate]);
        Motion step = sequence_motion(circuit->rotations, link, age_myr);
        if (link->fixed == plate) {
            step.rotation = rotation_inverse(step.rotation);
            step.spin = vec_scale(rotation_apply(step.rotation, step.spin), -1);
        }
        *motion = (Motion){rotation_after(step.rotation, motion->rotation),
                           vec_add(step.spin, rotation_apply(step.rotation, motion->spin))};
        plate = link->fixed == plate ? link->moving : link->fixed;
    }
    return tree[plate] == AT_ANCHOR;
}
