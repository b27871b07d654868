/* Within each plate, heights erode toward the lowlands', the sediment settles off the coasts, and
 * the loads from trenches and collisions thicken the crust. Loads and sediment are shared out by
 * weights, so that their volume arrives whole. */
#include "base/same.h"
#include "drift/step.h"

/* A value at each site of the belts' lattice. */
typedef struct {
    float load_km, shore;
} Belt;

typedef struct {
    Parcel *crust;
    float area_km2, uplift, deposit; /* the last two are weights */
} Taker;

typedef struct {
    const World *world;
    Shell *shell;
    Belt *belts;
    Taker *takers;
    size_t taker_count;
    float erosion; /* the share of the excess height that goes in this step */
    double load_km3, eroded_km3, uplift_km2, deposit_km2;
} Surface;

static Belt *belt_at(const Surface *surface, Site site) {
    const size_t width = (size_t)surface->world->belts->side + 2;
    return &surface->belts[(site_face(site) * width + site_row(site)) * width + site_column(site)];
}

static void spread_loads(Surface *surface, const GArray *loads) {
    const Lattice *belts = surface->world->belts;
    for (const Load *load = (const Load *)loads->data;
         load < (const Load *)loads->data + loads->len; load++) {
        const Spot spot = lattice_spot(belts, load->own);
        surface->load_km3 += load->volume_km3;
        for (int corner = 0; corner < 4; corner++) {
            const Site site = lattice_cell(belts, spot_site(spot, corner));
            belt_at(surface, site)->load_km +=
                spot_weight(spot, corner) * (float)load->volume_km3 / lattice_area(belts, site);
        }
    }
}

/* The first site of the belts whose center lies at or past the start of a cell. */
static int belt_from(const World *world, int cell) {
    const int side = world->lattice->side;
    return (2 * (MIN(cell, side + 1) - 1) * world->belts->side + side - 1) / (2 * side) + 1;
}

/* Sediment comes from where the crust is thick enough to be a coast. */
static void mark_shores(Surface *surface, const Tile *tile) {
    const World *world = surface->world;
    const int face = site_face(tile->corner), side = world->lattice->side,
              twice = 2 * world->belts->side;
    for (int row = belt_from(world, site_row(tile->corner));
         row < belt_from(world, site_row(tile->corner) + TILE); row++) {
        for (int column = belt_from(world, site_column(tile->corner));
             column < belt_from(world, site_column(tile->corner) + TILE); column++) {
            const Site cell = site_at(face, (2 * row - 1) * side / twice + 1,
                                      (2 * column - 1) * side / twice + 1);
            const float share = shell_has(surface->shell, cell)
                                    ? shell_crust(surface->shell, cell)->felsic_km / world->shore_km
                                    : 0;
            belt_at(surface, site_at(face, row, column))->shore = CLAMP(2.5F * share - 1.5F, 0, 1);
        }
    }
}

static void fill_rim(Surface *surface) {
    const Lattice *belts = surface->world->belts;
    const int last = belts->side + 1;
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int along = 0; along <= last; along++) {
            const Site rim[] = {site_at(face, 0, along), site_at(face, last, along),
                                site_at(face, along, 0), site_at(face, along, last)};
            for (int i = 0; i < 4; i++)
                *belt_at(surface, rim[i]) = *belt_at(surface, lattice_cell(belts, rim[i]));
        }
    }
}

static inline Spot belt_spot(const World *world, Site cell) {
    const float scale = (float)world->belts->side / (float)world->lattice->side;
    const float x = ((float)site_column(cell) - 0.5F) * scale + 0.5F,
                y = ((float)site_row(cell) - 0.5F) * scale + 0.5F;
    return (Spot){site_at(site_face(cell), (int)y, (int)x), x - (float)(int)x, y - (float)(int)y};
}

static bool is_quiet(const Surface *surface, const Tile *tile) {
    const int side = surface->world->lattice->side;
    const Site first = belt_spot(surface->world, tile->corner).corner;
    const Site last =
        belt_spot(surface->world, site_at(0, MIN(site_row(tile->corner) + TILE - 1, side),
                                          MIN(site_column(tile->corner) + TILE - 1, side)))
            .corner;
    for (int row = site_row(first); row <= site_row(last) + 1; row++) {
        const Belt *belt = belt_at(surface, site_at(site_face(first), row, 0));
        for (int column = site_column(first); column <= site_column(last) + 1; column++)
            if (belt[column].load_km > 0 || belt[column].shore > 0)
                return false;
    }
    return true;
}

static inline void weigh_cell(Surface *surface, Site cell, Parcel *crust) {
    const World *world = surface->world;
    const float area = lattice_area(world->lattice, cell), height_m = world_height(world, crust),
                grain = CLAMP(crust->grain, -1.6F, 1.6F);
    const float lowland_m = (float)world->rules.lowland_height * (1 + grain + 0.3F * grain * grain),
                plain_m = (float)world->rules.roughness * grain;
    if (height_m > lowland_m) {
        const float before = crust->felsic_km;
        crust->felsic_km =
            MAX(before - surface->erosion * (height_m - lowland_m) / world->rise_m_per_km, 0);
        surface->eroded_km3 += (double)area * (before - crust->felsic_km);
    }
    const Spot spot = belt_spot(world, cell);
    const Belt *low = belt_at(surface, spot.corner), *high = low + world->belts->side + 2;
    const float weights[] = {spot_weight(spot, 0), spot_weight(spot, 1), spot_weight(spot, 2),
                             spot_weight(spot, 3)};
    const float load = weights[0] * low[0].load_km + weights[1] * low[1].load_km +
                       weights[2] * high[0].load_km + weights[3] * high[1].load_km;
    const float shore = weights[0] * low[0].shore + weights[1] * low[1].shore +
                        weights[2] * high[0].shore + weights[3] * high[1].shore;
    const float rough = 1 + 0.55F * grain, room = CLAMP((plain_m - height_m) / 3000, 0, 1);
    if (load == 0 && shore * room == 0)
        return;
    const Taker taker = {crust, area, load * rough, shore * room * rough * rough};
    surface->takers[surface->taker_count++] = taker;
    surface->uplift_km2 += (double)area * taker.uplift;
    surface->deposit_km2 += (double)area * taker.deposit;
}

/* Adds to the books what did not stay. */
static void share_out(const Surface *surface, Books *books) {
    const Rules *rules = &surface->world->rules;
    /* No more than fills a basin to its brim. */
    const double sediment_km3 =
        fmin(rules->sediment_kept * surface->eroded_km3, 4 * surface->deposit_km2);
    const double per_uplift = surface->uplift_km2 > 0 ? surface->load_km3 / surface->uplift_km2 : 0,
                 per_deposit = sediment_km3 > 0 ? sediment_km3 / surface->deposit_km2 : 0;
    books->washed_away_km3 = surface->eroded_km3 - sediment_km3;
    books->foundered_km3 = surface->uplift_km2 > 0 ? 0 : surface->load_km3;
    for (const Taker *taker = surface->takers; taker < surface->takers + surface->taker_count;
         taker++) {
        Parcel *crust = taker->crust;
        const double most_km =
            fmax(rules->most_thickness * (1 + 0.06 * crust->grain), crust->felsic_km);
        const double thickness_km =
            crust->felsic_km + per_uplift * taker->uplift + per_deposit * taker->deposit;
        crust->felsic_km = (float)MIN(thickness_km, most_km);
        books->foundered_km3 += taker->area_km2 * MAX(thickness_km - most_km, 0);
    }
}

static void shape_plate(const World *world, int plate, double span_myr, Books *books) {
    Shell *shell = world->shells[plate];
    const size_t width = (size_t)world->belts->side + 2;
    g_autofree Belt *belts = g_new0(Belt, CUBE_FACES * width * width);
    Surface surface = {world, shell, belts,
                       .erosion = (float)(1 - same_exp(-span_myr / world->rules.erosion_time))};
    size_t cells = 0;
    spread_loads(&surface, world->loads[plate]);
    g_array_set_size(world->loads[plate], 0);
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        if (shell->tiles[t]) {
            mark_shores(&surface, shell->tiles[t]);
            cells += (size_t)shell->tiles[t]->count;
        }
    }
    fill_rim(&surface);
    g_autofree Taker *takers = surface.takers = g_new(Taker, cells + 1);
    for (size_t t = 0; t < shell_tile_count(shell); t++) {
        Tile *tile = shell->tiles[t];
        if (!tile || is_quiet(&surface, tile))
            continue;
        tile->is_counted = false;
        for (int row = 0; row < TILE; row++)
            for (unsigned bits = shell_row(shell, tile, row); bits; bits &= bits - 1)
                weigh_cell(&surface, tile->corner + site_at(0, row, __builtin_ctz(bits)),
                           &tile->cells[row][__builtin_ctz(bits)]);
    }
    share_out(&surface, books);
}

void world_shape_surface(World *world, double span_myr) {
    Books parts[MOST_PLATES] = {{0}}, *books = &world->state.books;
#pragma omp parallel for schedule(dynamic)
    for (int plate = 0; plate < MOST_PLATES; plate++)
        if (world->shells[plate])
            shape_plate(world, plate, span_myr, &parts[plate]);
    for (int plate = 0; plate < MOST_PLATES; plate++) {
        books->washed_away_km3 += parts[plate].washed_away_km3;
        books->foundered_km3 += parts[plate].foundered_km3;
    }
}
