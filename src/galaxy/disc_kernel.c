/* The disc model's stars: each picks a piece of the mixture, and a place in it. */
#include "base/units.h"
#include "galaxy/draws.h"

/* Each star's piece, with the star already placed along it. */
typedef struct {
    float blur_turns[STAR_ROOM], blur[STAR_ROOM], blur_z[STAR_ROOM], height[STAR_ROOM],
        young[STAR_ROOM];
} Picks;

/* Walker's alias method on GSL's tables, in which F has the index added and is scaled to 1. */
static void pick_pieces(const Galaxy *galaxy, const Draws *draws, size_t count, Picks *picks,
                        Stars *stars) {
    const gsl_ran_discrete_t *odds = galaxy->odds;
    const Piece *pieces = (const Piece *)galaxy->pieces->data;
    for (size_t i = 0; i < count; i++) {
        const double u = random_uniform(draws->words[0][i]);
        const size_t slot = (size_t)((uint64_t)draws->words[0][i] * odds->K >> 32),
                     alias = odds->A[slot];
        const Piece *piece = &pieces[alias + ((slot - alias) & -(size_t)(u < odds->F[slot]))];
        const float even = (float)(draws->words[1][i] >> 8) * 0x1p-24F;
        const float along = even + 0.5F * piece->slope * even * (1 - even);
        stars->log2_radius[i] = piece->log2_radius + along * piece->log2_radius_span;
        stars->turns[i] = piece->turns + along * piece->turns_span;
        picks->blur_turns[i] = piece->blur_turns;
        picks->blur[i] = piece->blur;
        picks->blur_z[i] = piece->blur_z;
        picks->height[i] = piece->height;
        picks->young[i] = piece->young;
    }
}

static inline VecF32 exponential(const Draws *draws, int word, size_t star) {
    return (float)-M_LN2 * same_log2(1 - draws_uniform(draws, word, star));
}

/* Two of them, by Box and Muller's method. */
static inline Bearing normals(const Draws *draws, int word, size_t star) {
    const VecF32 length = simd_sqrt(2 * exponential(draws, word, star));
    const Bearing bearing = same_bearing(draws_uniform(draws, word + 1, star));
    return (Bearing){length * bearing.x, length * bearing.y};
}

/* Young stars share out the first types, and old ones the rest. */
static inline VecF32 type_rank(const Galaxy *galaxy, VecI32 is_young, VecF32 even) {
    const float young = (float)galaxy->type_ends[YOUNG_TYPES - 1], under_one = 1 - 0x1p-24F;
    return simd_select(is_young, even * (young * under_one),
                       simd_clamp(young + even * (1 - young), 0, under_one));
}

static size_t make(const Galaxy *galaxy, size_t first, size_t end, Stars *stars) {
    const size_t count = MIN(end - first, STAR_BLOCK),
                 whole = (count + LANES_F32 - 1) / LANES_F32 * LANES_F32;
    const float edge2 = (float)(galaxy->radius * galaxy->radius);
    uint32_t indices[STAR_ROOM];
    for (size_t i = 0; i < count; i += LANES_F32)
        U32_AT(indices, i) = (VecU32)simd_lanes() + (uint32_t)(first + i);
    Draws place, blur, star;
    draws_fill(&place, galaxy->spec.seed, PURPOSE_PLACE, indices, count);
    draws_fill(&blur, galaxy->spec.seed, PURPOSE_BLUR, indices, count);
    draws_fill(&star, galaxy->spec.seed, PURPOSE_STAR, indices, count);
    Picks picks;
    pick_pieces(galaxy, &place, whole, &picks, stars);
    for (size_t i = 0; i < count; i += LANES_F32) {
        const Bearing in_plane = normals(&blur, 0, i), other = normals(&blur, 2, i);
        const Bearing bearing =
            same_bearing(F32_AT(stars->turns, i) + F32_AT(picks.blur_turns, i) * other.x);
        const VecF32 radius = same_exp2(F32_AT(stars->log2_radius, i));
        const VecF32 x = radius * bearing.x + F32_AT(picks.blur, i) * in_plane.x;
        const VecF32 y = radius * bearing.y + F32_AT(picks.blur, i) * in_plane.y;
        /* What the blur carries past the edge is reflected back in. */
        const VecF32 radius2 = x * x + y * y + 1e-30F, fold = simd_clamp(edge2 / radius2, 0, 1);
        const VecF32 height = F32_AT(picks.height, i) * exponential(&place, 2, i);
        F32_AT(stars->x, i) = x * fold;
        F32_AT(stars->y, i) = y * fold;
        F32_AT(stars->z, i) = simd_select(draws_coin(&place, 2, i), height, -height) +
                              F32_AT(picks.blur_z, i) * other.y;
        F32_AT(stars->log2_radius, i) = 0.5F * same_log2(radius2 * fold * fold);
        F32_AT(stars->turns, i) = same_atan2(y, x) * (float)(1 / TAU);
        draws_classify(galaxy,
                       type_rank(galaxy, F32_AT(picks.young, i) > 0, draws_uniform(&star, 0, i)),
                       draws_uniform(&star, 1, i), stars, i);
    }
    stars->count = count;
    return first + count;
}

const StarKernel SIMD_NAME(disc_kernel) = {make};
