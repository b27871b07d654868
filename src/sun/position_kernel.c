#include "sun/position_kernel.h"

#include "base/simd.h"
#include "base/units.h"
#include "sun/ephemeris.h"

/* A vector holds the four components of one instant, since neighbors may lie in different segments.
 * Several instants go together, or each step would wait for the one before. */
static void orbit(size_t count, const double *tt_s, SunTrack *track) {
    enum { TOGETHER = 4 };
    typedef double Place __attribute__((vector_size(sizeof(SunPlace)), aligned(8), may_alias));
    const Segment *segment = NULL;
    double middle = 0;
    for (size_t first = 0; first < count; first += TOGETHER) {
        const Place *terms[TOGETHER];
        double t[TOGETHER];
        Place sum[TOGETHER];
#pragma GCC unroll 4
        for (size_t k = 0; k < TOGETHER; k++) {
            const double segments =
                tt_s[MIN(first + k, count - 1)] * (1 / (SEGMENT_DAYS * S_PER_DAY));
            if (!segment || !(fabs(segments - middle) < 0.5)) {
                const double number = fabs(segments) < 1e6 ? floor(segments) : 0;
                segment = ephemeris_segment((int)number);
                middle = number + 0.5;
            }
            terms[k] = (const Place *)segment->terms;
            t[k] = 2 * (segments - middle);
            sum[k] = terms[k][SEGMENT_TERMS - 1];
        }
#pragma GCC unroll 16
        for (int power = SEGMENT_TERMS - 2; power >= 0; power--)
#pragma GCC unroll 4
            for (size_t k = 0; k < TOGETHER; k++)
                sum[k] = sum[k] * t[k] + terms[k][power];
#pragma GCC unroll 4
        for (size_t k = 0; k < TOGETHER; k++) {
            track->x[first + k] = sum[k][0];
            track->y[first + k] = sum[k][1];
            track->z[first + k] = sum[k][2];
            track->nearness[first + k] = sum[k][3];
        }
    }
}

static void spin(size_t count, const double *turns, SunTrack *track) {
    for (size_t i = 0; i < count; i += LANES_F64) {
        const size_t left = count - i;
        const SinCos angle = simd_sincos(TAU * simd_fraction(simd_load(turns + i, left)));
        const VecF64 x = simd_load(track->x + i, left), y = simd_load(track->y + i, left);
        simd_store(track->x + i, left, angle.cos * x + angle.sin * y);
        simd_store(track->y + i, left, angle.cos * y - angle.sin * x);
    }
}

static void frames(size_t count, const SunSites *sites, bool topocentric, SunFrames *out) {
    const double eccentricity2 = WGS84_FLATTENING * (2 - WGS84_FLATTENING);
    const double au_per_m = topocentric ? 1 / AU_M : 0;
    const double c_per_m = topocentric ? EARTH_SPIN_RAD_PER_S / LIGHT_M_PER_S : 0;
    for (size_t i = 0; i < count; i += LANES_F64) {
        const size_t left = count - i;
        const SinCos lat = simd_sincos(RAD_PER_DEG * simd_load(sites->latitude_deg + i, left));
        const SinCos lon = simd_sincos(RAD_PER_DEG * simd_load(sites->longitude_deg + i, left));
        const VecF64 height_m = simd_load(sites->height_m + i, left);
        const VecF64 squash = simd_sqrt(1 - eccentricity2 * lat.sin * lat.sin);
        const VecF64 normal_m = WGS84_RADIUS_M / squash;
        simd_store(out->sin_latitude + i, left, lat.sin);
        simd_store(out->cos_latitude + i, left, lat.cos);
        simd_store(out->sin_longitude + i, left, lon.sin);
        simd_store(out->cos_longitude + i, left, lon.cos);
        simd_store(out->north_au + i, left,
                   -eccentricity2 * au_per_m * normal_m * lat.sin * lat.cos);
        simd_store(out->up_au + i, left, au_per_m * (WGS84_RADIUS_M * squash + height_m));
        simd_store(out->speed_c + i, left, c_per_m * (normal_m + height_m) * lat.cos);
    }
}

/* Defines the step from a track to azimuth and elevation for one precision. `frame(member)` gives
 * a member of SunFrames for the lanes at `i`.
 *
 * The arc tangents are taken in the first quadrant and mirrored in degrees, which is exact and
 * halves the error of float32. The tiny term gives the zenith an azimuth. */
#define OBSERVE(Vec, Real, frame)                                                                  \
    do {                                                                                           \
        const size_t left = count - i;                                                             \
        const Vec x = simd_load(track->x + i, left), y = simd_load(track->y + i, left);            \
        const Vec z = simd_load(track->z + i, left), near = simd_load(track->nearness + i, left);  \
        const Vec outward = frame(cos_longitude) * x + frame(sin_longitude) * y;                   \
        const Vec eastward = frame(cos_longitude) * y - frame(sin_longitude) * x;                  \
        const Vec east = eastward + frame(speed_c);                                                \
        const Vec north =                                                                          \
            frame(cos_latitude) * z - frame(sin_latitude) * outward - frame(north_au) * near;      \
        const Vec up =                                                                             \
            frame(cos_latitude) * outward + frame(sin_latitude) * z - frame(up_au) * near;         \
        const Vec slope = up / simd_sqrt(east * east + north * north);                             \
        const Vec bearing = simd_abs(east) / (simd_abs(north) + (Real)1e-30);                      \
        simd_store(elevation + i, left, (Real)DEG_PER_RAD * simd_atan(slope));                     \
        Vec angle = (Real)DEG_PER_RAD * simd_atan(bearing);                                        \
        angle = simd_select(north < 0, 180 - angle, angle);                                        \
        angle = simd_select(east < 0, 360 - angle, angle);                                         \
        simd_store(azimuth + i, left, simd_select(angle >= 360, angle - 360, angle));              \
    } while (0)

static void pairs(size_t count, const SunTrack *track, const SunFrames *sites, double *azimuth,
                  double *elevation) {
#define EACH_SITE(member) simd_load(sites->member + i, left)
    for (size_t i = 0; i < count; i += LANES_F64)
        OBSERVE(VecF64, double, EACH_SITE);
}

static void row(size_t count, const SunTrackF32 *track, const SunFrames *sites, size_t site,
                float *azimuth, float *elevation) {
    const struct {
        float sin_latitude, cos_latitude, sin_longitude, cos_longitude, north_au, up_au, speed_c;
    } one = {(float)sites->sin_latitude[site],  (float)sites->cos_latitude[site],
             (float)sites->sin_longitude[site], (float)sites->cos_longitude[site],
             (float)sites->north_au[site],      (float)sites->up_au[site],
             (float)sites->speed_c[site]};
#define ONE_SITE(member) one.member
    for (size_t i = 0; i < count; i += LANES_F32)
        OBSERVE(VecF32, float, ONE_SITE);
}

/* Sæmundsson's formula, shifted to be zero at the zenith. It has a pole near −5°, so below −1°,
 * where the Sun is out of sight, its value there fades linearly to nothing at −4°. */
static void refract(size_t count, const double *elevation, double density, double *apparent) {
    const VecF64 zero = {0};
    for (size_t i = 0; i < count; i += LANES_F64) {
        const VecF64 airless = simd_load(elevation + i, count - i);
        const VecF64 h = simd_select(airless < -1, zero - 1, airless);
        const VecF64 arcmin =
            1.02 / SLEEF_F64(tan)(RAD_PER_DEG * (h + 10.3 / (h + 5.11))) + 0.00192792;
        VecF64 share = simd_select(airless < -1, (airless + 4) / 3, zero + 1);
        share = simd_select(airless < -4, zero, share);
        simd_store(apparent + i, count - i, airless + density / 60 * share * arcmin);
    }
}

const PositionKernels SIMD_NAME(position_kernels) = {orbit, spin, frames, pairs, row, refract};
