#include "sun/day_kernel.h"

#include "base/simd.h"
#include "base/units.h"

/* Newton's method stops at a step of 0.4 s, after which the error is some microseconds unless the
 * Sun only grazes the level. */
static const double PRECISION_DAYS = 5e-6;
static const VecF64 ZERO = {0};

/* Every array has room for whole vectors, and lanes past the count repeat the last day. */
static inline VecF64 load(const double *values) {
    return simd_load(values, LANES_F64);
}

static inline void store(double *values, VecF64 vector) {
    simd_store(values, LANES_F64, vector);
}

static inline VecF64 clamp(VecF64 x, VecF64 low, VecF64 high) {
    return simd_select(x < low, low, simd_select(x > high, high, x));
}

typedef struct {
    VecF64 c[3];
} Parabola;

static inline Parabola parabola(const DayValues powers[3], size_t i) {
    return (Parabola){{load(powers[0] + i), load(powers[1] + i), load(powers[2] + i)}};
}

static inline VecF64 value_at(const Parabola *p, VecF64 t) {
    return p->c[0] + t * (p->c[1] + t * p->c[2]);
}

static inline VecF64 slope_at(const Parabola *p, VecF64 t) {
    return p->c[1] + 2 * t * p->c[2];
}

static void fit(DayCurves *curves) {
    DayValues *const components[] = {curves->x, curves->y, curves->z, curves->nearness};
    for (size_t i = 0; i < curves->count; i += LANES_F64) {
        for (int k = 0; k < 4; k++) {
            const Parabola p = parabola((const DayValues *)components[k], i);
            store(components[k][0] + i, p.c[1]);
            store(components[k][1] + i, (p.c[2] - p.c[0]) * (0.5 / DAY_REACH));
            store(components[k][2] + i,
                  (p.c[2] + p.c[0] - 2 * p.c[1]) * (0.5 / (DAY_REACH * DAY_REACH)));
        }
        const Parabola x = parabola((const DayValues *)curves->x, i),
                       y = parabola((const DayValues *)curves->y, i);
        VecF64 noon = ZERO;
        for (int round = 0; round < 2; round++) {
            const VecF64 px = value_at(&x, noon), py = value_at(&y, noon);
            const VecF64 drift =
                (px * slope_at(&y, noon) - py * slope_at(&x, noon)) / (px * px + py * py + 1e-300);
            noon += (SLEEF_F64(atan2)(py, px) - TAU * noon) / (TAU - drift);
        }
        store(curves->noon + i, noon);
    }
}

/* The height is steady(t) + in_phase(t) cos 2πt + lagging(t) sin 2πt. */
typedef struct {
    Parabola steady, in_phase, lagging;
} Wave;

static inline Wave wave_of(const DayCurves *curves, DayPlane plane, size_t i) {
    const Parabola x = parabola(curves->x, i), y = parabola(curves->y, i),
                   z = parabola(curves->z, i);
    Wave wave;
    for (int k = 0; k < 3; k++) {
        wave.steady.c[k] = plane.polar * z.c[k];
        wave.in_phase.c[k] = plane.outward * x.c[k] + plane.east * y.c[k];
        wave.lagging.c[k] = plane.outward * y.c[k] - plane.east * x.c[k];
    }
    return wave;
}

/* Its slope has the same form. */
typedef struct {
    VecF64 steady, in_phase, lagging;
} Slope;

static inline Slope slope_of(const Wave *wave, VecF64 t) {
    return (Slope){slope_at(&wave->steady, t),
                   slope_at(&wave->in_phase, t) + TAU * value_at(&wave->lagging, t),
                   slope_at(&wave->lagging, t) - TAU * value_at(&wave->in_phase, t)};
}

static inline VecF64 height_at(const Wave *wave, VecF64 t, SinCos turn) {
    return value_at(&wave->steady, t) + value_at(&wave->in_phase, t) * turn.cos +
           value_at(&wave->lagging, t) * turn.sin;
}

/* The highest (side 1) or lowest (side −1) point nearest to `near`, by the slope's parts at `t`.
 * Within 0.07° of a pole there are none, and the two fall together. */
static inline VecF64 turning_point(const Wave *wave, VecF64 t, double side, VecF64 near) {
    const Slope slope = slope_of(wave, t);
    const VecF64 swing =
        simd_sqrt(slope.in_phase * slope.in_phase + slope.lagging * slope.lagging) + 1e-300;
    const VecF64 angle = SLEEF_F64(atan2)(slope.lagging, slope.in_phase) +
                         side * SLEEF_F64(acos)(clamp(-slope.steady / swing, ZERO - 1, ZERO + 1));
    return near + simd_fraction(angle * (1 / TAU) - near);
}

static void course(const DayCurves *curves, DayPlane plane, bool around_transit, DayCourse *out) {
    out->plane = plane;
    for (size_t i = 0; i < curves->count; i += LANES_F64) {
        const Wave wave = wave_of(curves, plane, i);
        const VecF64 middle = around_transit ? load(curves->noon + i) : ZERO, from = middle - 0.5,
                     to = middle + 0.5;
        VecF64 high = turning_point(&wave, middle, 1, middle),
               low = turning_point(&wave, middle, -1, middle);
        high = clamp(turning_point(&wave, high, 1, high), from, to);
        low = clamp(turning_point(&wave, low, -1, low), from, to);
        const VecF64 edges[] = {from, simd_select(low < high, low, high),
                                simd_select(low < high, high, low), to};
        for (int k = 0; k < 4; k++) {
            store(out->edges[k] + i, edges[k]);
            store(out->heights[k] + i, height_at(&wave, edges[k], simd_sincos(TAU * edges[k])));
        }
    }
}

/* Newton's method, kept inside the bracket, from where half a cosine wave between its ends would
 * cross. A lane that is done stays as it is, so a day's result does not depend on its neighbors. */
static VecF64 find_root(const Wave *wave, VecF64 level, VecF64 low, VecF64 high, VecF64 from,
                        VecF64 to, MaskF64 open) {
    VecF64 t = low + (high - low) * (1 / M_PI) *
                         SLEEF_F64(acos)(simd_select(open, 1 - 2 * from / (from - to), ZERO));
    for (int round = 0; round < 60 && simd_any(open); round++) {
        const SinCos turn = simd_sincos(TAU * t);
        const Slope slope = slope_of(wave, t);
        const VecF64 excess = height_at(wave, t, turn) - level;
        const MaskF64 before = (excess > 0) == (from > 0);
        low = simd_select(before, t, low);
        high = simd_select(before, high, t);
        const VecF64 next =
            t - excess / (slope.steady + slope.in_phase * turn.cos + slope.lagging * turn.sin);
        const MaskF64 inside = (next >= low) & (next <= high);
        const MaskF64 done =
            (inside & (simd_abs(next - t) < PRECISION_DAYS)) | (high - low < PRECISION_DAYS / 1000);
        t = simd_select(open, simd_select(inside, next, (low + high) / 2), t);
        open &= ~done;
    }
    return t;
}

static void cross(const DayCurves *curves, const DayCourse *day, double base, double parallax,
                  DayCrossings *out) {
    const VecF64 none = ZERO + (double)NAN;
    for (size_t i = 0; i < curves->count; i += LANES_F64) {
        const Wave wave = wave_of(curves, day->plane, i);
        const VecF64 level = base + parallax * load(curves->nearness[0] + i);
        VecF64 rise = none, set = none, third = none, above = ZERO;
        for (int k = 0; k < 3; k++) {
            const VecF64 start = load(day->edges[k] + i), end = load(day->edges[k + 1] + i);
            const VecF64 from = load(day->heights[k] + i) - level,
                         to = load(day->heights[k + 1] + i) - level;
            const MaskF64 rises = (from <= 0) & (to > 0), sets = (from > 0) & (to <= 0);
            const VecF64 t = simd_any(rises | sets)
                                 ? find_root(&wave, level, start, end, from, to, rises | sets)
                                 : start;
            const MaskF64 again = (rises & (rise > -2)) | (sets & (set > -2));
            third = simd_select(again, t, third);
            rise = simd_select(rises & ~again, t, rise);
            set = simd_select(sets & ~again, t, set);
            const VecF64 first = simd_select(rises, t, start),
                         last = simd_select(sets, t, simd_select(to > 0, end, start));
            store(out->pieces[k][0] + i, first);
            store(out->pieces[k][1] + i, last);
            above += last - first;
        }
        store(out->rise + i, rise);
        store(out->set + i, set);
        store(out->third + i, third);
        store(out->above + i, above);
        store(out->first_excess + i, load(day->heights[0] + i) - level);
        store(out->last_excess + i, load(day->heights[3] + i) - level);
    }
}

/* Eight-point Gauss-Legendre quadrature, which is exact to 1e-9 on a whole turn of a cosine. */
static void add_light(const DayCurves *curves, DayPlane up, double parallax, const double *from,
                      const double *to, double *sums) {
    static const double nodes[] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                   0.9602898564975363};
    static const double weights[] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                     0.1012285362903763};
    for (size_t i = 0; i < curves->count; i += LANES_F64) {
        const VecF64 half = (load(to + i) - load(from + i)) / 2, middle = load(from + i) + half;
        if (!simd_any(half > 0))
            continue;
        const Wave wave = wave_of(curves, up, i);
        const Parabola nearness = parabola(curves->nearness, i);
        VecF64 sum = ZERO;
        for (int k = 0; k < 8; k++) {
            const VecF64 t = middle + (k % 2 ? half : -half) * nodes[k / 2];
            const VecF64 near = value_at(&nearness, t),
                         height = height_at(&wave, t, simd_sincos(TAU * t));
            /* From the surface the Sun is a little lower, and a little nearer. */
            const VecF64 light =
                near * near * (height - parallax * near * (1 - 3 * height * height));
            sum += weights[k / 2] * simd_select(light > 0, light, ZERO);
        }
        store(sums + i, load(sums + i) + half * sum);
    }
}

static void track(const DayCurves *curves, const double *times, SunTrack *out) {
    for (size_t i = 0; i < curves->count; i += LANES_F64) {
        const VecF64 t = load(times + i);
        const Parabola x = parabola(curves->x, i), y = parabola(curves->y, i),
                       z = parabola(curves->z, i);
        const SinCos turn = simd_sincos(TAU * simd_select(t > -2, t, ZERO));
        store(out->x + i, turn.cos * value_at(&x, t) + turn.sin * value_at(&y, t));
        store(out->y + i, turn.cos * value_at(&y, t) - turn.sin * value_at(&x, t));
        store(out->z + i, value_at(&z, t));
        store(out->nearness + i, load(curves->nearness[0] + i));
    }
}

const DayKernels SIMD_NAME(day_kernels) = {fit, course, cross, add_light, track};
