/* The lattice model's stars: sites are jittered and thinned, and what is left is wound into arms.
 */
#include "base/same.h"
#include "base/units.h"
#include "galaxy/draws.h"

/* In the lattice's frame. Sites are numbered with x fastest. */
typedef struct {
    float at[3][STAR_ROOM];
    uint32_t index[STAR_ROOM];
    size_t count;
} Sites;

/* Lists sites from `next` on, and passes over those that no jitter brings inside the falloff. */
static size_t list_sites(const Galaxy *galaxy, size_t next, size_t end, Sites *sites) {
    const LatticeSpec *spec = &galaxy->spec.lattice;
    const size_t columns = (size_t)spec->sites[0], rows = (size_t)spec->sites[1];
    const double middle = (spec->sites[0] - 1) / 2, reach = 1.0001 * galaxy->falloff_distance;
    double jitter[3];
    for (int i = 0; i < 3; i++)
        jitter[i] = MAX(fabs(spec->jitter_min[i]), fabs(spec->jitter_max[i]));
    size_t count = 0;
    while (next < end && count < STAR_BLOCK) {
        const size_t row = next / columns, layer = row / rows, start = row * columns;
        const double y = ((double)(row % rows) - (spec->sites[1] - 1) / 2) * spec->spacing[1];
        const double z = ((double)layer - (spec->sites[2] - 1) / 2) * spec->spacing[2];
        const double near_y = MAX(fabs(y) - jitter[1], 0), near_z = MAX(fabs(z) - jitter[2], 0);
        const double left2 = reach * reach - near_y * near_y - near_z * near_z;
        const double half = left2 > 0 ? (sqrt(left2) + jitter[0]) / spec->spacing[0] : -1;
        const size_t skipped = (size_t)MAX(middle - half, 0);
        const size_t from = MAX(next, start + skipped),
                     to = MIN(end, start + columns - MIN(skipped, columns));
        const size_t taken = to > from ? MIN(to - from, STAR_BLOCK - count) : 0;
        for (size_t i = 0; i < taken; i += LANES_F32) {
            const VecF32 column =
                __builtin_convertvector(simd_lanes() + (int32_t)(from - start + i), VecF32);
            F32_AT(sites->at[0], count + i) = (column - (float)middle) * (float)spec->spacing[0];
            F32_AT(sites->at[1], count + i) = simd_f32((float)y);
            F32_AT(sites->at[2], count + i) = simd_f32((float)z);
            U32_AT(sites->index, count + i) = (VecU32)simd_lanes() + (uint32_t)(from + i);
        }
        count += taken;
        next = from + taken < to ? from + taken : MIN(end, start + columns);
    }
    sites->count = count;
    return next;
}

static void pad(Sites *sites) {
    for (int axis = 0; axis < 3; axis++)
        F32_AT(sites->at[axis], sites->count) = (VecF32){0};
    U32_AT(sites->index, sites->count) = (VecU32){0};
}

static void jitter_and_thin(const Galaxy *galaxy, Sites *sites, Sites *kept) {
    const LatticeSpec *spec = &galaxy->spec.lattice;
    const float per_falloff = (float)(1 / galaxy->falloff_distance);
    const VecF32 shape = simd_f32((float)spec->falloff_shape);
    Draws draws;
    float q[STAR_ROOM], loss[STAR_ROOM];
    draws_fill(&draws, galaxy->spec.seed, PURPOSE_PLACE, sites->index, sites->count);
    for (size_t i = 0; i < sites->count; i += LANES_F32) {
        VecF32 q2 = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const VecF32 most =
                simd_select(draws_coin(&draws, axis, i), simd_f32((float)spec->jitter_max[axis]),
                            simd_f32((float)spec->jitter_min[axis]));
            const VecF32 at =
                F32_AT(sites->at[axis], i) + most * (0.5F + 0.5F * draws_uniform(&draws, axis, i));
            F32_AT(sites->at[axis], i) = at;
            q2 += (at * per_falloff) * (at * per_falloff);
        }
        F32_AT(q, i) = simd_clamp(simd_sqrt(q2), 0, 1);
    }
    /* Short loops let the processor overlap one call with the next. */
    for (size_t i = 0; i < sites->count; i += LANES_F32)
        F32_AT(loss, i) = (float)spec->falloff_power * same_rough_pow(1 - F32_AT(q, i), shape);
    for (size_t i = 0; i < sites->count; i += LANES_F32)
        F32_AT(loss, i) = same_rough_pow(F32_AT(q, i), F32_AT(loss, i));
    size_t count = 0;
    for (size_t i = 0; i < sites->count; i += LANES_F32) {
        const VecI32 keep = (F32_AT(q, i) < 1) &
                            (draws_uniform(&draws, 3, i) < 1 - F32_AT(loss, i)) &
                            (simd_lanes() < (int32_t)(sites->count - i));
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            simd_compress(&kept->at[axis][count], I32_AT(sites->at[axis], i), keep);
        count += simd_compress(&kept->index[count], I32_AT(sites->index, i), keep);
    }
    kept->count = count;
}

static inline VecF32 along(const double axis[3], const Sites *sites, size_t i) {
    return (float)axis[0] * F32_AT(sites->at[0], i) + (float)axis[1] * F32_AT(sites->at[1], i) +
           (float)axis[2] * F32_AT(sites->at[2], i);
}

static void wind(const Galaxy *galaxy, const Sites *sites, Stars *stars) {
    const LatticeSpec *spec = &galaxy->spec.lattice;
    const float arms = (float)galaxy->spec.arms, bulge = (float)galaxy->spec.bulge_radius;
    const float twist_min = (float)(spec->twist_min / TAU),
                twist_span = (float)((spec->twist_max - spec->twist_min) / TAU);
    const float octaves = (float)(spec->stretch_rate * same_log(spec->stretch_base) / M_LN2);
    const float taper = (float)(spec->taper / MAX(galaxy->farthest_site - bulge, 1e-30));
    Draws draws;
    draws_fill(&draws, galaxy->spec.seed, PURPOSE_STAR, sites->index, sites->count);
    for (size_t i = 0; i < sites->count; i += LANES_F32) {
        const VecF32 x = along(galaxy->axes[0], sites, i), y = along(galaxy->axes[1], sites, i);
        const VecF32 d = simd_sqrt(x * x + y * y), log2_d = same_log2(d + 1e-30F);
        const VecF32 stretch = same_exp2(octaves * d);
        const VecI32 in_bulge = d < bulge;
        const VecF32 ray =
            __builtin_convertvector(simd_truncate(draws_uniform(&draws, 0, i) * arms), VecF32);
        const VecF32 power = same_exp2(simd_clamp((float)spec->twist_exponent * log2_d, -100, 100));
        VecF32 turns =
            ray * (1 / arms) + (twist_min + twist_span * draws_uniform(&draws, 1, i)) * power;
        if (simd_any(in_bulge))
            turns = simd_select(in_bulge, same_atan2(y, x) * (float)(1 / TAU), turns);
        const VecF32 flatness = (float)spec->flatness * (1 - taper * (d - bulge));
        F32_AT(stars->log2_radius, i) = log2_d + octaves * d;
        F32_AT(stars->turns, i) = turns;
        F32_AT(stars->z, i) = along(galaxy->axes[2], sites, i) *
                              simd_select(in_bulge, simd_f32(1), flatness) * stretch;
        draws_classify(galaxy, draws_uniform(&draws, 2, i), draws_uniform(&draws, 3, i), stars, i);
        if (stars->in_full) {
            const Bearing bearing = same_bearing(turns);
            F32_AT(stars->x, i) = simd_select(in_bulge, x, d * bearing.x) * stretch;
            F32_AT(stars->y, i) = simd_select(in_bulge, y, d * bearing.y) * stretch;
        }
    }
    stars->count = sites->count;
}

static size_t make(const Galaxy *galaxy, size_t first, size_t end, Stars *stars) {
    Sites sites, kept;
    const size_t next = list_sites(galaxy, first, end, &sites);
    pad(&sites);
    jitter_and_thin(galaxy, &sites, &kept);
    pad(&kept);
    wind(galaxy, &kept, stars);
    return next;
}

const StarKernel SIMD_NAME(lattice_kernel) = {make};
