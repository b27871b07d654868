#include "cli/meter.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static const double FIRST_SHOWN_S = 0.5, REFRESH_S = 0.2;
static bool shown;

static void show(const char *phase, double fraction) {
    static const char *current;
    static double start_s, next_s;
    const double now_s = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
    if (phase != current) {
        current = phase;
        start_s = now_s;
        next_s = now_s + FIRST_SHOWN_S;
    }
    if (now_s < next_s || fraction <= 0)
        return;
    next_s = now_s + REFRESH_S;
    const long left_s = (long)((now_s - start_s) * (1 - fraction) / fraction + 0.5);
    (void)fprintf(stderr, "\r\033[K%s: %.0f%%, %ld:%02ld left", phase, 100 * fraction, left_s / 60,
                  left_s % 60);
    shown = true;
}

ProgressFunc meter_start(bool quiet) {
    return !quiet && isatty(STDERR_FILENO) ? show : NULL;
}

void meter_clear(void) {
    if (shown)
        (void)fputs("\r\033[K", stderr);
    shown = false;
}
