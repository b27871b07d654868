#include "drift/snapshot.h"

#include "base/same.h"
#include "drift/districts.h"
#include "drift/step.h"
#include "plates/boundaries.h"

static const double TRENCH_WIDTH_KM = 110;

/* The plate on top at a place, or the nearest in a crack between plates; -1 if there is none. */
static int find_top(const World *world, PlateSet plates, Vec3 place, Parcel *top) {
    int best = -1;
    float most = 0;
    EACH_PLATE (plate, plates) {
        const Spot spot = world_spot(world, (int)plate, place);
        Parcel crust;
        const float weight = shell_cover(world->shells[plate], spot)
                                 ? shell_blend(world->shells[plate], spot, &crust)
                                 : 0;
        if (weight > 0 &&
            (MIN(weight, most) >= 0.5F ? world_sinks(world, best, *top, (int)plate, crust)
                                       : weight > most)) {
            best = (int)plate;
            most = weight;
            *top = crust;
        }
    }
    return best;
}

/* For each district, the plates that have crust in it or beside it. */
static PlateSet *find_present(const World *world) {
    const Lattice *districts = world->districts;
    g_autofree PlateSet *own = g_new0(PlateSet, lattice_count(districts));
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    EACH_PLATE (plate, world_plates(world)) {
        shell_list(world->shells[plate], true, g_array_set_size(sites, 0));
        for (size_t i = 0; i < sites->len; i++)
            districts_mark(world, (int)plate,
                           lattice_find(districts, world_place(world, (int)plate,
                                                               g_array_index(sites, Site, i))),
                           own);
        districts_mark_interior(world, (int)plate, own);
    }
    PlateSet *present = g_new(PlateSet, lattice_count(districts));
    districts_widen(districts, own, present);
    return present;
}

/* Until the end, `plates` holds indices and not names. */
static void sample(const World *world, Snapshot snapshot) {
    const Lattice *lattice = world->lattice, *districts = world->districts;
    const size_t side = (size_t)lattice->side;
    g_autofree PlateSet *present = find_present(world);
#pragma omp parallel for schedule(dynamic, 8)
    for (size_t line = 0; line < CUBE_FACES * side; line++) {
        const int face = (int)(line / side), row = (int)(line % side);
        for (int column = 0; column < lattice->side; column++) {
            const size_t i = line * side + (size_t)column;
            const Site district =
                site_at(face, (2 * row + 1) * districts->side / (2 * lattice->side) + 1,
                        (2 * column + 1) * districts->side / (2 * lattice->side) + 1);
            const Vec3 place = lattice_place(lattice, site_at(face, row + 1, column + 1));
            Parcel crust = {0, (float)world->state.time_myr, 0, 0};
            int plate = find_top(world, present[lattice_index(districts, district)], place, &crust);
            for (int k = 0; plate < 0 && k < 6 * 4; k++)
                plate =
                    find_top(world, world_plates(world),
                             vec_unit(vec_add(place, vec_scale(cube_point((CubePlace){k % 6, 0, 0}),
                                                               (1 << k / 6) * lattice->cell_rad))),
                             &crust);
            const float ocean_km = (float)world->rules.ocean_thickness *
                                   MAX(1 - crust.felsic_km / world->buoyant_km, 0);
            snapshot.plates[i] =
                (int16_t)(plate < 0 ? __builtin_ctzll(world_plates(world)) : plate);
            snapshot.heights_m[i] =
                (int16_t)lrintf(fminf(fmaxf(world_height(world, crust), -32000), 32000));
            /* Whole sixteenths compress well. */
            snapshot.ages_myr[i] =
                world_is_continent(world, crust)
                    ? NAN
                    : rintf(16 * ((float)world->state.time_myr - crust.birth_myr)) / 16;
            snapshot.thicknesses_km[i] = rintf(16 * (crust.felsic_km + ocean_km)) / 16;
        }
    }
}

/* The way toward another plate is taken from the cells around, which smooths the lattice's stairs.
 */
static BoundaryType classify(const World *world, const int16_t *plates, Site site, int other) {
    enum { REACH = 4 };
    const Lattice *lattice = world->lattice;
    const int plate = plates[lattice_index(lattice, site)];
    const Vec3 place = lattice_place(lattice, site),
               velocity = world_velocity(world, plate, other, place);
    const Vec3 along = vec_scale(vec_unit(velocity), lattice->cell_rad),
               across = vec_cross(place, along);
    double ahead = 0, aside = 0;
    for (int x = -REACH; x <= REACH; x += 2) {
        for (int y = -REACH; y <= REACH; y += 2) {
            const int there =
                x * x + y * y > 5 * REACH
                    ? -1
                    : plates[lattice_index(
                          lattice,
                          lattice_find(lattice,
                                       vec_unit(vec_add(place, vec_add(vec_scale(along, x),
                                                                       vec_scale(across, y))))))];
            ahead += x * ((there == other) - (there == plate));
            aside += y * ((there == other) - (there == plate));
        }
    }
    return boundary_type(-ahead / (sqrt(ahead * ahead + aside * aside) + 1e-9));
}

typedef struct {
    Site site;
    Vec3 source;
} Flank;

/* Sea floor bends down toward where it goes under. */
static void dig_trenches(const World *world, Snapshot snapshot, GArray *flanks) {
    const Lattice *lattice = world->lattice;
    g_autofree bool *is_dug = g_new0(bool, lattice_count(lattice));
    for (size_t f = 0; f < flanks->len; f++) {
        const Flank flank = g_array_index(flanks, Flank, f);
        const size_t i = lattice_index(lattice, flank.site);
        const double near =
            1 - EARTH_RADIUS_KM *
                    (vec_length(vec_sub(lattice_place(lattice, flank.site), flank.source)) +
                     lattice->cell_rad / 4) /
                    TRENCH_WIDTH_KM;
        if (is_dug[i] || near <= 0 || isnan(snapshot.ages_myr[i]))
            continue;
        is_dug[i] = true;
        snapshot.heights_m[i] =
            (int16_t)(snapshot.heights_m[i] -
                      near * near * fmax(snapshot.heights_m[i] + world->rules.trench_depth, 0));
        for (int way = 0; way < WAYS; way++) {
            const Site next = lattice_neighbor(lattice, flank.site, way);
            if (snapshot.plates[lattice_index(lattice, next)] == snapshot.plates[i])
                g_array_append_vals(flanks, &(Flank){next, flank.source}, 1);
        }
    }
}

void snapshot_take(const World *world, Snapshot snapshot) {
    const Lattice *lattice = world->lattice;
    g_autoptr(GArray) flanks = g_array_new(FALSE, FALSE, sizeof(Flank));
    sample(world, snapshot);
    for (size_t i = 0; i < lattice_count(lattice); i++) {
        const Site site = lattice_site(lattice, i);
        snapshot.boundaries[i] = 0;
        for (int way = 0; way < WAYS && !snapshot.boundaries[i]; way++) {
            const size_t next = lattice_index(lattice, lattice_neighbor(lattice, site, way));
            if (snapshot.plates[next] == snapshot.plates[i])
                continue;
            const BoundaryType type = classify(world, snapshot.plates, site, snapshot.plates[next]);
            const Parcel theirs = {.felsic_km =
                                       isnan(snapshot.ages_myr[next]) ? world->buoyant_km : 0};
            snapshot.boundaries[i] = (int8_t)(1 + type);
            if (type == BOUNDARY_CONVERGENT && world->state.time_myr > 0 &&
                world_sinks(world, snapshot.plates[i], (Parcel){0}, snapshot.plates[next], theirs))
                g_array_append_vals(flanks, &(Flank){site, lattice_place(lattice, site)}, 1);
        }
    }
    dig_trenches(world, snapshot, flanks);
    for (size_t i = 0; i < lattice_count(lattice); i++)
        snapshot.plates[i] = (int16_t)(world->state.plates[snapshot.plates[i]].name % INT16_MAX);
}

Relief *snapshot_relief(const Lattice *lattice, const int16_t *heights_m, size_t columns) {
    const double step_deg = 360 / (double)columns;
    const Graticule grid = {columns / 2, columns, step_deg / 2 - 90, step_deg, step_deg / 2 - 180};
    int16_t *levels = g_new(int16_t, grid.rows * columns);
    g_autofree Vec3 *meridians = g_new(Vec3, columns);
    for (size_t c = 0; c < columns; c++) {
        const double longitude = RAD_PER_DEG * (grid.west_deg + (double)c * step_deg);
        meridians[c] = (Vec3){same_cos(longitude), same_sin(longitude), 0};
    }
#pragma omp parallel for
    for (size_t r = 0; r < grid.rows; r++) {
        const double latitude = RAD_PER_DEG * (grid.south_deg + (double)r * step_deg),
                     across = same_cos(latitude), up = same_sin(latitude);
        for (size_t c = 0; c < columns; c++) {
            const Spot spot =
                lattice_spot(lattice, (Vec3){across * meridians[c].x, across * meridians[c].y, up});
            float height_m = 0;
            for (int corner = 0; corner < 4; corner++)
                height_m += spot_weight(spot, corner) *
                            (float)heights_m[lattice_index(
                                lattice, lattice_cell(lattice, spot_site(spot, corner)))];
            levels[r * columns + c] = (int16_t)lrintf(height_m);
        }
    }
    return relief_of_levels(grid, levels, 1);
}
