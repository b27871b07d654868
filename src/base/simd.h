/* Vectors as wide as the instruction set that a *_kernel.c file is being compiled for, with
 * SLEEF's functions under one name for every width. Operators work on them as on scalars. */
#pragma once

#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define SIMD_BYTES 64
#define SIMD_NAME(name) name##_avx512
#define SLEEF_F32(function) Sleef_##function##f16_u35avx512f
#define SLEEF_F64(function) Sleef_##function##d8_u35avx512f
#define SQRT_F32 _mm512_sqrt_ps
#define SQRT_F64 _mm512_sqrt_pd
#elif defined(__AVX2__)
#define SIMD_BYTES 32
#define SIMD_NAME(name) name##_avx2
#define SLEEF_F32(function) Sleef_##function##f8_u35avx2
#define SLEEF_F64(function) Sleef_##function##d4_u35avx2
#define SQRT_F32 _mm256_sqrt_ps
#define SQRT_F64 _mm256_sqrt_pd
#elif defined(__x86_64__)
#define SIMD_BYTES 16
#define SIMD_NAME(name) name##_baseline
#define SLEEF_F32(function) Sleef_##function##f4_u35sse2
#define SLEEF_F64(function) Sleef_##function##d2_u35sse2
#define SQRT_F32 _mm_sqrt_ps
#define SQRT_F64 _mm_sqrt_pd
#else
#define SIMD_BYTES 16
#define SIMD_NAME(name) name##_baseline
#define SLEEF_F32(function) Sleef_##function##f4_u35
#define SLEEF_F64(function) Sleef_##function##d2_u35
#define SQRT_F32 vsqrtq_f32
#define SQRT_F64 vsqrtq_f64
#endif

typedef float VecF32 __attribute__((vector_size(SIMD_BYTES)));
typedef double VecF64 __attribute__((vector_size(SIMD_BYTES)));

typedef __typeof__((VecF64){0} < 0) MaskF64;

#define LANES_F32 (SIMD_BYTES / sizeof(float))
#define LANES_F64 (SIMD_BYTES / sizeof(double))

#define simd_sqrt(x) _Generic((x), VecF32 : SQRT_F32, VecF64 : SQRT_F64)(x)
#define simd_atan(x) _Generic((x), VecF32 : SLEEF_F32(atan), VecF64 : SLEEF_F64(atan))(x)

/* Lane by lane, `condition ? yes : no` for the result of a vector comparison. */
#define simd_select(condition, yes, no)                                                            \
    ((__typeof__(yes))(((condition) & (__typeof__(condition))(yes)) |                              \
                       (~(condition) & (__typeof__(condition))(no))))

/* Clears the bit that tells 1 from -1. */
#define simd_abs(x)                                                                                \
    ((__typeof__(x))((__typeof__((x) < 0))(x) & ~(__typeof__((x) < 0))(-(__typeof__(x)){0})))

/* Loads and stores take how many elements are left, and touch no more than that. */
#define SIMD_DEFINE_ACCESS(Vec, Real, suffix)                                                      \
    static inline Vec simd_load_##suffix(const Real *from, size_t left) {                          \
        Vec vector = {0};                                                                          \
        if (__builtin_expect(left * sizeof(Real) >= SIMD_BYTES, 1)) {                              \
            Vec whole;                                                                             \
            memcpy(&whole, from, SIMD_BYTES);                                                      \
            return whole;                                                                          \
        }                                                                                          \
        memcpy(&vector, from, left * sizeof(Real));                                                \
        return vector;                                                                             \
    }                                                                                              \
    static inline void simd_store_##suffix(Real to[], size_t left, Vec vector) {                   \
        if (__builtin_expect(left * sizeof(Real) >= SIMD_BYTES, 1)) {                              \
            memcpy(to, &vector, SIMD_BYTES);                                                       \
        } else {                                                                                   \
            const Vec copy = vector;                                                               \
            memcpy(to, &copy, left * sizeof(Real));                                                \
        }                                                                                          \
    }
SIMD_DEFINE_ACCESS(VecF32, float, f32)
SIMD_DEFINE_ACCESS(VecF64, double, f64)

#define simd_load(from, left)                                                                      \
    _Generic(*(from), float : simd_load_f32, double : simd_load_f64)(from, left)
#define simd_store(to, left, vector)                                                               \
    _Generic(*(to), float : simd_store_f32, double : simd_store_f64)(to, left, vector)

typedef struct {
    VecF64 sin, cos;
} SinCos;

static inline SinCos simd_sincos(VecF64 radians) {
    const __typeof__(SLEEF_F64(sincos)(radians)) pair = SLEEF_F64(sincos)(radians);
    return (SinCos){pair.x, pair.y};
}

/* What is left of a number after taking away the nearest whole one. */
static inline VecF64 simd_fraction(VecF64 x) {
    const double shifter = 0x1.8p52;
    return x - ((x + shifter) - shifter);
}

static inline bool simd_any(MaskF64 mask) {
    int64_t any = 0;
    for (size_t lane = 0; lane < LANES_F64; lane++)
        any |= mask[lane];
    return any != 0;
}
