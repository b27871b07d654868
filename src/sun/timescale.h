/* From civil time to the two time scales that place the Sun: UT1 turns the Earth, and TT moves it
 * along its orbit. All times are seconds from 1970-01-01 (see base/calendar.h).
 *
 * Civil time is UTC from 1972 and UT1 before. Sources: data/README.md. */
#pragma once

#include <math.h>
#include <stddef.h>

typedef struct {
    double ut1_s, tt_s;
} TimeScales;

/* Replaces the bundled scales of an instant by those that follow from any override that is not NaN.
 */
static inline TimeScales timescale_override(TimeScales scales, double civil_s, double dut1_s,
                                            double delta_t_s) {
    if (!isnan(dut1_s))
        scales.ut1_s = civil_s + dut1_s;
    if (!isnan(delta_t_s))
        scales.tt_s = scales.ut1_s + delta_t_s;
    return scales;
}

/* `dut1_s` (UT1−UTC) and `delta_t_s` (TT−UT1) override the bundled tables unless they are NaN. */
TimeScales timescale_convert(double civil_s, double dut1_s, double delta_t_s);

/* The bundled tables alone, for many instants. */
void timescale_convert_all(size_t count, const double *civil_s, double *ut1_s, double *tt_s);

/* The end of the first leap second after an instant, or infinity. */
double timescale_next_leap_s(double civil_s);

/* Which records cover the days from `first_day` to `last_day`, and how far to trust them. */
char *timescale_describe(double first_day, double last_day, double dut1_s, double delta_t_s);

/* The release of the IERS tables. */
const char *timescale_version(void);
