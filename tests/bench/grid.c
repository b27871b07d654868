/* Times the sun grid's kernel alone: time scales, ephemeris and positions, into reused tiles.
 * Prints the seconds that the best of five rounds took. */
#include <math.h>
#include <omp.h>
#include <stdio.h>

#include "base/calendar.h"
#include "sun/grid.h"

static Series steps(double *values, size_t count, double first, double step) {
    for (size_t i = 0; i < count; i++)
        values[i] = first + (double)i * step;
    return (Series){values, count};
}

static double time_round(const SunGrid *grid) {
    const double start = omp_get_wtime();
    const Tiling tiling = sun_grid_tiling(grid);
    const size_t elements = tiling_tile_elements(&tiling);
#pragma omp parallel
    {
        g_autofree float *tile = g_new(float, 2 * elements);
#pragma omp for schedule(dynamic)
        for (size_t i = 0; i < tiling_count(&tiling); i++)
            sun_grid_fill_f32(grid, &tiling, i, tile, tile + elements);
    }
    return omp_get_wtime() - start;
}

int main(void) {
    double latitudes[181], longitude[1], days[365], times[1440];
    const SunGrid grid = {
        .model = {.type = SUN_PRECISE, .dut1_s = NAN, .delta_t_s = NAN},
        .latitudes_deg = steps(latitudes, 181, -90, 1),
        .longitudes_deg = steps(longitude, 1, 0, 0),
        .days = steps(days, 365, calendar_day((CivilDate){2025, 1, 1}), 1),
        .times_s = steps(times, 1440, 0, 60),
        .zone = zone_fixed(0),
    };
    double best = INFINITY;
    for (int round = 0; round < 5; round++)
        best = fmin(best, time_round(&grid));
    printf("%f\n", best);
    return 0;
}
