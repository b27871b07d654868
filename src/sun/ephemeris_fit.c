#include "sun/ephemeris_fit.h"

#include <erfa.h>
#include <erfam.h>
#include <math.h>

static const double JD_OF_1970 = 2440587.5;

void ephemeris_erfa_place(double tt_day, SunPlace place) {
    double heliocentric[2][3], barycentric[2][3];
    eraEpv00(JD_OF_1970, tt_day, heliocentric, barycentric);

    /* The light left the Sun 8 minutes ago, when the Sun was a little elsewhere. */
    const double light_days = eraPm(heliocentric[0]) / ERFA_DC;
    double toward_sun[3], velocity_c[3];
    for (int i = 0; i < 3; i++) {
        const double sun_velocity = barycentric[1][i] - heliocentric[1][i];
        toward_sun[i] = -heliocentric[0][i] - light_days * sun_velocity;
        velocity_c[i] = barycentric[1][i] / ERFA_DC;
    }
    double distance_au = 0, natural[3], proper[3], to_intermediate[3][3];
    eraPn(toward_sun, &distance_au, natural);
    eraAb(natural, velocity_c, distance_au, sqrt(1 - eraPdp(velocity_c, velocity_c)), proper);
    eraC2i06a(JD_OF_1970, tt_day, to_intermediate);
    eraRxp(to_intermediate, proper, place);
    place[3] = 1 / distance_au;
}

/* Interpolates at the Chebyshev nodes: Newton's divided differences, then multiplied out. */
void ephemeris_fit(int number, Segment *segment) {
    enum { N = SEGMENT_TERMS };
    double nodes[N];
    SunPlace *terms = segment->terms;
    for (int i = 0; i < N; i++) {
        nodes[i] = cos(M_PI * (i + 0.5) / N);
        ephemeris_erfa_place((number + (nodes[i] + 1) / 2) * SEGMENT_DAYS, terms[i]);
    }
    for (int c = 0; c < 4; c++) {
        for (int order = 1; order < N; order++)
            for (int i = N - 1; i >= order; i--)
                terms[i][c] = (terms[i][c] - terms[i - 1][c]) / (nodes[i] - nodes[i - order]);
        for (int order = N - 2; order >= 0; order--)
            for (int i = order; i < N - 1; i++)
                terms[i][c] -= nodes[order] * terms[i + 1][c];
    }
}
