#include "base/simd.h"
#include "drift/probe.h"

static void place(int side, const Site sites[BATCH], Places *places) {
    const float step = 2 / (float)side;
    for (size_t i = 0; i < BATCH; i += LANES_F32) {
        const VecI32 site = I32_AT(sites, i), face = site >> 22;
        /* Spare lanes may hold any site. */
        const VecF32 u = simd_clamp(
                         (__builtin_convertvector(site & (SITE_ROW - 1), VecF32) - 0.5F) * step - 1,
                         -1, 1),
                     v = simd_clamp((__builtin_convertvector(site >> 11 & (SITE_ROW - 1), VecF32) -
                                     0.5F) * step -
                                        1,
                                    -1, 1);
        const VecF32 right = u * simd_sqrt(0.5F - v * v * (1.0F / 6)),
                     up = v * simd_sqrt(0.5F - u * u * (1.0F / 6)),
                     out = simd_sqrt(1 - right * right - up * up);
        const VecI32 is_polar = face > 3, is_odd = (face & 1) != 0;
        const VecF32 sign =
            simd_select(((face >> 1) == 1) | (face == 5), simd_f32(-1), simd_f32(1));
        F32_AT(places->x, i) = sign * simd_select(is_polar, -up, simd_select(is_odd, -right, out));
        F32_AT(places->y, i) = simd_select(is_polar, right, sign * simd_select(is_odd, out, right));
        F32_AT(places->z, i) = simd_select(is_polar, sign * out, up);
    }
}

static void find(int side, const Places *places, Rotation rotation, Spots *spots) {
    const Vec3 a = rotation_apply(rotation, (Vec3){1, 0, 0}),
               b = rotation_apply(rotation, (Vec3){0, 1, 0}), c = vec_cross(a, b);
    const float half = (float)side / 2;
    for (size_t i = 0; i < BATCH; i += LANES_F32) {
        const VecF32 p = F32_AT(places->x, i), q = F32_AT(places->y, i), r = F32_AT(places->z, i);
        const VecF32 x = (float)a.x * p + (float)b.x * q + (float)c.x * r,
                     y = (float)a.y * p + (float)b.y * q + (float)c.y * r,
                     z = (float)a.z * p + (float)b.z * q + (float)c.z * r;
        const VecI32 is_polar = (simd_abs(z) > simd_abs(x)) & (simd_abs(z) > simd_abs(y)),
                     is_even = simd_abs(x) >= simd_abs(y);
        const VecI32 face = simd_select(is_polar, 4 - (z < 0),
                                        simd_select(is_even, (x < 0) & 2, 1 + ((y < 0) & 2)));
        const VecF32 right = simd_select(is_polar, y,
                                         simd_select(is_even, simd_select(x < 0, -y, y),
                                                     simd_select(y < 0, x, -x))),
                     up = simd_select(is_polar, simd_select(z < 0, x, -x), z);
        const VecF32 apart = 2 * (right * right - up * up),
                     root = 3 + simd_sqrt(9 - 12 * (right * right + up * up) + apart * apart);
        const VecF32 column = right * simd_sqrt(12 / (root + apart)) * half + (half + 0.5F),
                     row = up * simd_sqrt(12 / (root - apart)) * half + (half + 0.5F);
        I32_AT(spots->corners, i) = face << 22 | simd_truncate(row) << 11 | simd_truncate(column);
        I32_AT(spots->nearest, i) =
            face << 22 | simd_truncate(row + 0.5F) << 11 | simd_truncate(column + 0.5F);
    }
}

const ProbeKernel SIMD_NAME(probe_kernel) = {place, find};
