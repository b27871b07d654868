#include "sun/timescale.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/phrase.h"
#include "base/units.h"
#include "timescale_facts.inc"

static const struct {
    int day, tai_minus_utc_s;
} LEAP_SECONDS[] = {
#include "leap_seconds.inc"
};
static const int32_t UT1_MINUS_TAI_US[] = {
#include "ut1_minus_tai.inc"
};
static const double YEARLY_DELTA_T_S[] = {
#include "delta_t.inc"
};

enum { IERS_LAST_DAY = IERS_FIRST_DAY + G_N_ELEMENTS(UT1_MINUS_TAI_US) - 1 };
static const double TT_MINUS_TAI_S = 32.184;
static const double LEAP_SECOND_LIMIT_S = 0.9; /* on |UT1−UTC|, by the definition of UTC */
static const double TURN_ARCSEC_PER_S = 15.04;

/* `era` is the entry to start looking from, and is left at the one that applies. */
static double tai_minus_utc_s(double day, size_t *era) {
    if (day < LEAP_SECONDS[*era].day ||
        (*era + 1 < G_N_ELEMENTS(LEAP_SECONDS) && day >= LEAP_SECONDS[*era + 1].day)) {
        size_t passed = 0;
        for (size_t i = 1; i < G_N_ELEMENTS(LEAP_SECONDS); i++)
            passed += (int)day >= LEAP_SECONDS[i].day;
        *era = passed;
    }
    return LEAP_SECONDS[*era].tai_minus_utc_s;
}

static double yearly_delta_t_s(double day) {
    const size_t last_interval = G_N_ELEMENTS(YEARLY_DELTA_T_S) - 2;
    const double years = 1970 - DELTA_T_FIRST_YEAR + day / DAYS_PER_YEAR;
    const size_t i = years > 0 ? (size_t)MIN(years, (double)last_interval) : 0;
    return YEARLY_DELTA_T_S[i] +
           (years - (double)i) * (YEARLY_DELTA_T_S[i + 1] - YEARLY_DELTA_T_S[i]);
}

static inline TimeScales bundled_scales(double civil_s, size_t *era) {
    const double day = civil_s / S_PER_DAY;
    if (day >= IERS_FIRST_DAY && day < IERS_LAST_DAY) {
        /* UT1−TAI is smooth across a leap second, where UT1−UTC jumps. */
        const int whole = (int)day;
        const int32_t *us = &UT1_MINUS_TAI_US[whole - IERS_FIRST_DAY];
        const double tai_s = civil_s + tai_minus_utc_s(day, era);
        return (TimeScales){tai_s + 1e-6 * (us[0] + (day - whole) * (us[1] - us[0])),
                            tai_s + TT_MINUS_TAI_S};
    }
    double ut1_s = civil_s;
    if (day >= IERS_LAST_DAY) {
        /* The last prediction fades within a year to zero, the middle of what UTC allows. */
        const double last_s =
            1e-6 * UT1_MINUS_TAI_US[IERS_LAST_DAY - IERS_FIRST_DAY] + tai_minus_utc_s(day, era);
        ut1_s += last_s * MAX(0, 1 - (day - IERS_LAST_DAY) / DAYS_PER_YEAR);
    }
    return (TimeScales){ut1_s, ut1_s + yearly_delta_t_s(day)};
}

void timescale_convert_all(size_t count, const double *civil_s, double *ut1_s, double *tt_s) {
    size_t era = G_N_ELEMENTS(LEAP_SECONDS) - 1;
    for (size_t i = 0; i < count; i++) {
        const TimeScales scales = bundled_scales(civil_s[i], &era);
        ut1_s[i] = scales.ut1_s;
        tt_s[i] = scales.tt_s;
    }
}

TimeScales timescale_convert(double civil_s, double dut1_s, double delta_t_s) {
    TimeScales scales;
    timescale_convert_all(1, &civil_s, &scales.ut1_s, &scales.tt_s);
    return timescale_override(scales, civil_s, dut1_s, delta_t_s);
}

double timescale_next_leap_s(double civil_s) {
    for (size_t i = 1; i < G_N_ELEMENTS(LEAP_SECONDS); i++)
        if (LEAP_SECONDS[i].day * S_PER_DAY > civil_s)
            return LEAP_SECONDS[i].day * S_PER_DAY;
    return INFINITY;
}

static void describe_rotation(GString *text, double first_day, double last_day) {
    if (first_day < IERS_FIRST_DAY)
        g_string_append(text, "Times before 1972 are taken as UT1. ");
    if (last_day >= IERS_FIRST_DAY && first_day <= IERS_LAST_MEASURED_DAY)
        g_string_append_printf(text, "UT1−UTC is measured by the IERS from 1972 to %s. ",
                               phrase_date(IERS_LAST_MEASURED_DAY).text);
    if (last_day > IERS_LAST_MEASURED_DAY && first_day < IERS_LAST_DAY)
        g_string_append_printf(text,
                               "From %s, UT1−UTC is an IERS prediction, whose stated error grows "
                               "to %s s (%s″) by %s. ",
                               phrase_date(IERS_LAST_MEASURED_DAY + 1).text,
                               phrase_rough(IERS_LAST_ERROR_S).text,
                               phrase_rough(IERS_LAST_ERROR_S * TURN_ARCSEC_PER_S).text,
                               phrase_date(IERS_LAST_DAY).text);
    if (last_day >= IERS_LAST_DAY)
        g_string_append_printf(text,
                               "After %s it is extrapolated toward zero, and may be off by up to "
                               "%.1f s (%.0f″) for as "
                               "long as leap seconds keep UTC near UT1. ",
                               phrase_date(IERS_LAST_DAY).text, LEAP_SECOND_LIMIT_S,
                               LEAP_SECOND_LIMIT_S * TURN_ARCSEC_PER_S);
}

char *timescale_describe(double first_day, double last_day, double dut1_s, double delta_t_s) {
    GString *text = g_string_new("");
    if (isnan(dut1_s))
        describe_rotation(text, first_day, last_day);
    else
        g_string_append_printf(text, "UT1−UTC is set to %s s. ", phrase_short(dut1_s).text);
    const bool past = first_day < IERS_FIRST_DAY;
    const bool future = last_day > IERS_LAST_DAY + DAYS_PER_YEAR;
    if (!isnan(delta_t_s))
        g_string_append_printf(text, "ΔT is set to %s s. ", phrase_short(delta_t_s).text);
    else if (past || future)
        g_string_append_printf(text,
                               "ΔT is %s%s%s; each second of error in it moves the Sun by 0.04″. ",
                               past ? "historical before 1972" : "", past && future ? " and " : "",
                               future ? "extrapolated for the future" : "");
    if (first_day < -70 * DAYS_PER_YEAR - 1 || last_day > 131 * DAYS_PER_YEAR)
        g_string_append(text,
                        "Outside 1900–2100 the orbit’s error grows, about tenfold by 1500 and "
                        "2500 and sixtyfold by 1000 and 3000. ");
    return g_strchomp(g_string_free(text, FALSE));
}

const char *timescale_version(void) {
    return IERS_VERSION;
}
