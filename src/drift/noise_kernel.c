/* Value noise, with an octave in each lane and a channel in each byte of a corner's hash. */
#include "base/simd.h"
#include "drift/noise.h"

static void add_octaves(const Noise *noise, int first, Vec3 place, int channels, float *values) {
    static const uint32_t strides[] = {0x9e3779b1U, 0xc2b2ae3dU, 0x27d4eb2fU};
    VecU32 base = U32_AT(noise->keys, first), hashes[8];
    VecF32 eased[3];
    for (int a = 0; a < 3; a++) {
        const VecF32 at = F32_AT(noise->axes[a][0], first) * (float)place.x +
                          F32_AT(noise->axes[a][1], first) * (float)place.y +
                          F32_AT(noise->axes[a][2], first) * (float)place.z +
                          F32_AT(noise->axes[a][3], first);
        const VecF32 part = at - __builtin_convertvector(simd_truncate(at), VecF32);
        base += (VecU32)simd_truncate(at) * strides[a];
        eased[a] = part * part * (3 - 2 * part);
    }
#pragma GCC unroll 8
    for (uint32_t corner = 0; corner < 8; corner++) {
        const VecU32 plain = base + (corner % 2 * strides[0] + corner / 2 % 2 * strides[1] +
                                     corner / 4 * strides[2]),
                     mixed = (plain ^ plain >> 15) * 0x85ebca6bU;
        hashes[corner] = (mixed ^ mixed >> 13) * 0xc2b2ae35U;
    }
    for (int channel = 0; channel < channels; channel++) {
        VecF32 corners[8];
#pragma GCC unroll 8
        for (int corner = 0; corner < 8; corner++)
            corners[corner] =
                __builtin_convertvector((VecI32)(hashes[corner] << 6 * channel), VecF32);
#pragma GCC unroll 7
        for (size_t pair = 0; pair < 7; pair++) {
            const int a = pair < 4 ? 0 : pair < 6 ? 1 : 2;
            corners[pair] = corners[2 * pair % 8] +
                            eased[a] * (corners[2 * pair % 8 + 1] - corners[2 * pair % 8]);
        }
        const VecF32 parts = corners[6] * F32_AT(noise->strengths, first) * 0x1p-31F;
        for (int lane = 0; lane < (int)LANES_F32 && first + lane < noise->octaves; lane++)
            values[channel] += parts[lane];
    }
}

static void sum_at(const Noise *noise, Vec3 place, int channels, float *values) {
    for (int channel = 0; channel < channels; channel++)
        values[channel] = 0;
    for (int first = 0; first < noise->octaves; first += (int)LANES_F32)
        add_octaves(noise, first, place, channels, values);
}

const NoiseKernel SIMD_NAME(noise_kernel) = {sum_at};
