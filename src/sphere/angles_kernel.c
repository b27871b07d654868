#include "base/simd.h"
#include "sphere/angles.h"

enum { BLOCK = 256 };

static void find_angles(const Vec3 *places, size_t count, Rotation rotation, double *latitudes,
                        double *longitudes) {
    const Vec3 x = rotation_apply(rotation, (Vec3){1, 0, 0}),
               y = rotation_apply(rotation, (Vec3){0, 1, 0}), z = vec_cross(x, y);
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = count - first < BLOCK ? count - first : BLOCK;
        double xs[BLOCK], ys[BLOCK], zs[BLOCK];
        for (size_t i = 0; i < size; i++) {
            xs[i] = places[first + i].x;
            ys[i] = places[first + i].y;
            zs[i] = places[first + i].z;
        }
        for (size_t i = 0; i < size; i += LANES_F64) {
            const size_t left = size - i;
            const VecF64 a = simd_load(xs + i, left), b = simd_load(ys + i, left),
                         c = simd_load(zs + i, left);
            const VecF64 u = x.x * a + y.x * b + z.x * c, v = x.y * a + y.y * b + z.y * c,
                         w = x.z * a + y.z * b + z.z * c;
            simd_store(latitudes + first + i, left,
                       DEG_PER_RAD * SLEEF_F64(atan2)(w, simd_sqrt(u * u + v * v)));
            simd_store(longitudes + first + i, left, DEG_PER_RAD * SLEEF_F64(atan2)(v, u));
        }
    }
}

const AnglesKernel SIMD_NAME(angles_kernel) = {find_angles};
