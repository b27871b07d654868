#include "reference/galaxy_reference.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_lambert.h>
#include <gsl/gsl_sf_trig.h>

static double site_place(const ReferenceLattice *lattice, int axis, long index) {
    return ((double)index - (double)(lattice->sites[axis] - 1) / 2) * lattice->spacing[axis];
}

static double falloff_distance(const ReferenceLattice *lattice) {
    return lattice->falloff_radius * gsl_hypot3(site_place(lattice, 0, 0),
                                                site_place(lattice, 1, 0),
                                                site_place(lattice, 2, 0));
}

static double odds_of_staying(const ReferenceLattice *lattice, double q) {
    return q < 1 ? 1 - pow(q, lattice->falloff_power * pow(1 - q, lattice->falloff_shape)) : 0;
}

static double jittered(const ReferenceLattice *lattice, gsl_rng *rng, int axis, long index) {
    const double most =
        gsl_rng_uniform_int(rng, 2) ? lattice->jitter_max[axis] : lattice->jitter_min[axis];
    return site_place(lattice, axis, index) + gsl_ran_flat(rng, most / 2, most);
}

static void finish_star(const ReferenceLattice *lattice, gsl_rng *rng, ReferenceStar *star) {
    const double d = sqrt(star->x * star->x + star->y * star->y);
    if (d >= lattice->bulge_radius) {
        const double ray =
            2 * M_PI * (double)gsl_rng_uniform_int(rng, lattice->arms) / lattice->arms;
        const double twist = gsl_ran_flat(rng, lattice->twist_min, lattice->twist_max) *
                             pow(d, lattice->twist_exponent);
        star->x = d * cos(ray + twist);
        star->y = d * sin(ray + twist);
        star->z *= lattice->flatness;
    }
    const double stretch = pow(lattice->stretch_base, lattice->stretch_rate * d);
    star->x *= stretch;
    star->y *= stretch;
    star->z *= stretch;
    double left = gsl_rng_uniform(rng);
    int type = 0;
    while (type < 8 && left >= lattice->types[type].share)
        left -= lattice->types[type++].share;
    star->type = type < 8 ? type : lattice->leftover_type;
    star->size =
        gsl_ran_flat(rng, lattice->types[star->type].size_min, lattice->types[star->type].size_max);
}

void reference_lattice(const ReferenceLattice *lattice, unsigned long seed,
                       void (*take)(const ReferenceStar *star, void *user), void *user) {
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, seed);
    const double falloff = falloff_distance(lattice);
    for (long i = 0; i < lattice->sites[0]; i++) {
        for (long j = 0; j < lattice->sites[1]; j++) {
            for (long k = 0; k < lattice->sites[2]; k++) {
                ReferenceStar star = {0};
                star.x = jittered(lattice, rng, 0, i);
                star.y = jittered(lattice, rng, 1, j);
                star.z = jittered(lattice, rng, 2, k);
                const double q =
                    sqrt(star.x * star.x + star.y * star.y + star.z * star.z) / falloff;
                if (gsl_rng_uniform(rng) >= odds_of_staying(lattice, q))
                    continue;
                finish_star(lattice, rng, &star);
                take(&star, user);
            }
        }
    }
    gsl_rng_free(rng);
}

typedef struct {
    const ReferenceLattice *lattice;
    gsl_integration_glfixed_table *across, *along;
    double distance;
    int m;
    double (*part)(double); /* cos or sin of the arms' phase; NULL to count the stars */
} Integral;

static double staying_at_height(double z, void *user) {
    const Integral *integral = user;
    return odds_of_staying(integral->lattice,
                           hypot(integral->distance, z) / falloff_distance(integral->lattice));
}

static double mean_staying(Integral *integral, double z, double jitter) {
    const gsl_function function = {staying_at_height, integral};
    return jitter == 0
               ? staying_at_height(z, integral)
               : gsl_integration_glfixed(&function, z + jitter / 2, z + jitter, integral->across) /
                     (jitter / 2);
}

/* Stars for each unit of distance. A jitter of one spacing fills the plane evenly. */
static double stars_at(double d, void *user) {
    Integral *integral = user;
    const ReferenceLattice *lattice = integral->lattice;
    double layers = 0;
    integral->distance = d;
    for (long k = 0; k < lattice->sites[2]; k++)
        layers += (mean_staying(integral, site_place(lattice, 2, k), lattice->jitter_min[2]) +
                   mean_staying(integral, site_place(lattice, 2, k), lattice->jitter_max[2])) /
                  2;
    const double stars = 2 * M_PI * d * layers / (lattice->spacing[0] * lattice->spacing[1]);
    const double turn = integral->m * pow(d, lattice->twist_exponent) / 2;
    return integral->part
               ? stars * gsl_sf_sinc(turn * (lattice->twist_max - lattice->twist_min) / M_PI) *
                     integral->part(turn * (lattice->twist_max + lattice->twist_min))
               : stars;
}

static double integrate(Integral integral, double from, double to) {
    integral.across = gsl_integration_glfixed_table_alloc(4);
    integral.along = gsl_integration_glfixed_table_alloc(to > 1.2 * from ? 128 : 8);
    const double sum =
        gsl_integration_glfixed(&(gsl_function){stars_at, &integral}, from, to, integral.along);
    gsl_integration_glfixed_table_free(integral.along);
    gsl_integration_glfixed_table_free(integral.across);
    return sum;
}

double reference_expected_stars(const ReferenceLattice *lattice, double from, double to) {
    return integrate((Integral){.lattice = lattice}, from, to);
}

double reference_unstretched(const ReferenceLattice *lattice, double radius) {
    const double rate = lattice->stretch_rate * log(lattice->stretch_base);
    return rate > 0 ? gsl_sf_lambert_W0(rate * radius) / rate : rate == 0 ? radius : NAN;
}

double reference_pitch_deg(const ReferenceLattice *lattice, double distance) {
    const double twist = (lattice->twist_min + lattice->twist_max) / 2;
    return 180 / M_PI *
           atan((1 + lattice->stretch_rate * distance * log(lattice->stretch_base)) /
                (twist * lattice->twist_exponent * pow(distance, lattice->twist_exponent)));
}

double reference_amplitude(const ReferenceLattice *lattice, int m, double from, double to) {
    if (m % lattice->arms)
        return 0;
    return 2 *
           hypot(integrate((Integral){lattice, .m = m, .part = cos}, from, to),
                 integrate((Integral){lattice, .m = m, .part = sin}, from, to)) /
           reference_expected_stars(lattice, from, to);
}
