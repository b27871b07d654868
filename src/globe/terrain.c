#include "globe/terrain.h"

#include <string.h>

#include "base/memory.h"
#include "sphere/angles.h"

enum { RIM = 3, BLOCK = 256 };

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

static size_t stride_of(const Terrain *terrain) {
    return terrain->grid.columns + 2 * RIM;
}

static float *row_at(const Terrain *terrain, long row) {
    return terrain->heights_m + (size_t)(row + RIM) * stride_of(terrain) + RIM;
}

/* Toward a pole the cells narrow, so a running mean brings them back to the same size on the
 * ground; at the pole itself that leaves one height. */
static void even_out(float *row, size_t columns, double latitude_deg, float *spare) {
    const size_t reach =
        (size_t)fmin(0.4 / fmax(cos(RAD_PER_DEG * latitude_deg), 1e-9), (double)columns / 2);
    if (reach == 0)
        return;
    const size_t width = MIN(2 * reach + 1, columns);
    memcpy(spare, row, columns * sizeof *row);
    double sum = 0;
    for (size_t i = 0; i < width; i++)
        sum += spare[(columns - reach + i) % columns];
    for (size_t c = 0, leaving = columns - reach, coming = (leaving + width) % columns; c < columns;
         c++) {
        row[c] = (float)(sum / (double)width);
        sum += spare[coming] - spare[leaving];
        leaving = leaving + 1 < columns ? leaving + 1 : 0;
        coming = coming + 1 < columns ? coming + 1 : 0;
    }
}

static void fill_row(const Terrain *terrain, const Relief *relief, size_t r, float *spare) {
    const Graticule *from = &relief->grid, *to = &terrain->grid;
    memset(spare, 0, from->columns * sizeof *spare);
    for (size_t source = r * from->rows / to->rows; source * to->rows < (r + 1) * from->rows;
         source++) {
        const Overlap overlap = overlap_of(source, from->rows, to->rows);
        const float share = overlap.shares[overlap.first != r];
        const int16_t *levels = relief->levels + source * from->columns;
#pragma omp simd
        for (size_t c = 0; c < from->columns; c++)
            spare[c] += share * (float)levels[c];
    }
    memset(row_at(terrain, (long)r), 0, to->columns * sizeof *spare);
    row_add_means(spare, 0, from->columns, from->columns, to->columns,
                  (float)relief->meters_per_level, row_at(terrain, (long)r));
    even_out(row_at(terrain, (long)r), to->columns, to->south_deg + (double)r * to->row_step_deg,
             spare);
}

/* Past a pole, a row is the one that lies as far before it, turned half around. */
static void fill_rim(const Terrain *terrain) {
    const Graticule *grid = &terrain->grid;
    for (long row = -RIM; row < (long)grid->rows + RIM; row++) {
        float *values = row_at(terrain, row);
        if (row < 0 || row >= (long)grid->rows) {
            const double mirrored =
                2 * ((row < 0 ? -90 : 90) - grid->south_deg) / grid->row_step_deg - (double)row;
            const float *source = row_at(terrain, CLAMP(lround(mirrored), 0, (long)grid->rows - 1));
            for (size_t c = 0; c < grid->columns; c++)
                values[c] = source[(c + grid->columns / 2) % grid->columns];
        }
        memcpy(values - RIM, values + grid->columns - RIM, RIM * sizeof *values);
        memcpy(values + grid->columns, values, RIM * sizeof *values);
    }
}

Terrain *terrain_new(const Relief *relief, double columns) {
    Terrain *terrain = g_new(Terrain, 1);
    terrain->grid = graticule_coarsened(relief->grid, 2 * (size_t)CLAMP(columns / 2, 8, 1e6));
    terrain->heights_m =
        memory_large((terrain->grid.rows + 2 * RIM) * stride_of(terrain), sizeof(float));
    float min = INFINITY, max = -INFINITY;
#pragma omp parallel reduction(min : min) reduction(max : max)
    {
        g_autofree float *spare = g_new(float, relief->grid.columns);
#pragma omp for schedule(dynamic, 16)
        for (size_t r = 0; r < terrain->grid.rows; r++) {
            fill_row(terrain, relief, r, spare);
            const float *row = row_at(terrain, (long)r);
#pragma omp simd reduction(min : min) reduction(max : max)
            for (size_t c = 0; c < terrain->grid.columns; c++) {
                min = MIN(min, row[c]);
                max = MAX(max, row[c]);
            }
        }
    }
    terrain->min_m = min;
    terrain->max_m = max;
    fill_rim(terrain);
    return terrain;
}

void terrain_free(Terrain *terrain) {
    g_free(terrain->heights_m);
    g_free(terrain);
}

/* Catmull and Rom's cubic passes through the grid's values, and has no kinks. */
static inline Four weights_at(float t) {
    return (((Four){-0.5F, 1.5F, -1.5F, 0.5F} * t + (Four){1, -2.5F, 2, -0.5F}) * t +
            (Four){-0.5F, 0, 0.5F, 0}) *
               t +
           (Four){0, 1, 0, 0};
}

static inline Four slopes_at(float t) {
    return ((Four){-1.5F, 4.5F, -4.5F, 1.5F} * t + (Four){2, -5, 4, -1}) * t +
           (Four){-0.5F, 0, 0.5F, 0};
}

static inline float sum_of(Four four) {
    return (four[0] + four[2]) + (four[1] + four[3]);
}

void terrain_sample(const Terrain *terrain, const Vec3 *places, size_t count, Ground *grounds) {
    const Graticule *grid = &terrain->grid;
    const size_t stride = stride_of(terrain);
    const double columns = (double)grid->columns, per_column = columns / 360,
                 per_row = 1 / grid->row_step_deg;
    const double shift = fmod(720 - grid->west_deg + 180, 360) - 180;
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = MIN(BLOCK, count - first);
        double latitudes[BLOCK], longitudes[BLOCK];
        angles_of(places + first, size, NO_ROTATION, latitudes, longitudes);
        for (size_t i = 0; i < size; i++) {
            const double east = (longitudes[i] + shift) * per_column,
                         x = east < 0 ? east + columns : east;
            const double y =
                CLAMP((latitudes[i] - grid->south_deg) * per_row + 1, 0, (double)grid->rows + 1);
            const long column = (long)x, row = (long)y;
            const float across = (float)(x - (double)column), up = (float)(y - (double)row);
            const float *corner = row_at(terrain, row - 2) + column - 1;
            const Four a = *(const Four *)corner, b = *(const Four *)(corner + stride),
                       c = *(const Four *)(corner + 2 * stride),
                       d = *(const Four *)(corner + 3 * stride);
            const Four weights = weights_at(up), slopes = slopes_at(up), along = weights_at(across);
            const Four heights = a * weights[0] + b * weights[1] + c * weights[2] + d * weights[3];
            const Four rises = a * slopes[0] + b * slopes[1] + c * slopes[2] + d * slopes[3];
            const Vec3 place = places[first + i];
            const float narrowing = sqrtf((float)(place.x * place.x + place.y * place.y) + 1e-8F);
            grounds[first + i] = (Ground){sum_of(heights * along),
                                          sum_of(heights * slopes_at(across)) *
                                              (float)(per_column * DEG_PER_RAD) / narrowing,
                                          sum_of(rises * along) * (float)(per_row * DEG_PER_RAD)};
        }
    }
}

float terrain_height(const Terrain *terrain, double latitude_deg, double longitude_deg) {
    const Graticule *grid = &terrain->grid;
    const double turns = (longitude_deg - grid->west_deg) / 360 + 2,
                 x = (turns - (int)turns) * (double)grid->columns;
    const double y = (latitude_deg - grid->south_deg) / grid->row_step_deg + 1;
    const float *low = row_at(terrain, (long)y - 1) + (long)x, *high = low + stride_of(terrain);
    const double across = x - (double)(long)x, up = y - (double)(long)y;
    return (float)((1 - up) * (low[0] + across * (low[1] - low[0])) +
                   up * (high[0] + across * (high[1] - high[0])));
}
