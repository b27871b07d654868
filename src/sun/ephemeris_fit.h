/* The Sun's apparent place from ERFA, fitted by one polynomial for every 32 days.
 *
 * ERFA takes some 60 µs a position, and the polynomial a few nanoseconds. The fit is within
 * 0.003″ of ERFA. */
#pragma once

enum {
    SEGMENT_DAYS = 32,
    SEGMENT_TERMS = 16,
    /* Segment n starts on day 32 n from 1970. These, for 1900–2100, are fitted at build time. */
    SEGMENT_FIRST_BUILT = -800,
    SEGMENT_LAST_BUILT = 1495,
};

/* The geocentric unit vector toward the Sun in the celestial intermediate frame (z to the pole of
 * date, x to the CIO), with light time and annual aberration; then 1 au over the distance. */
typedef double SunPlace[4];

/* Coefficients of rising powers of a time that runs from −1 to 1 over the segment. */
typedef struct {
    SunPlace terms[SEGMENT_TERMS];
} Segment;

/* `tt_day` counts TT days from 1970. IAU 2006/2000A; specified for 1900–2100. */
void ephemeris_erfa_place(double tt_day, SunPlace place);

void ephemeris_fit(int number, Segment *segment);
