/* Going from one value to another. */
#pragma once

static inline double blend(double from, double to, double share) {
    return from + share * (to - from);
}

/* 0 up to `low` and 1 from `high` on, with no kink. */
static inline double blend_step(double low, double high, double x) {
    if (!(x > low))
        return 0;
    const double t = x < high ? (x - low) / (high - low) : 1;
    return t * t * (3 - 2 * t);
}
