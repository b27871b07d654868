/* How plates end and begin: welds, pieces that come loose, and rifts. A weld is the only time that
 * crust is resampled. */
#include "base/random.h"
#include "drift/step.h"

static const double LOOSE_CHECK_MYR = 10;

typedef struct {
    Site site;
    Parcel crust;
} Copy;

/* Tries a cell of the plate `to` against the piece. At the seam, the crack between them closes. */
static void try_copy(const World *world, const Shell *piece, int from, int to, Site site,
                     GArray *copies) {
    Shell *shell = world->shells[to];
    if (shell_has(shell, site) || bits_has(&shell->seen, site))
        return;
    bits_put(&shell->seen, site, true);
    const Vec3 own = lattice_place(world->lattice, site);
    const Spot spot = world_spot(world, from, rotation_apply(world->state.plates[to].pose, own));
    Copy copy = {.site = site};
    if (shell_cover(piece, spot) &&
        (shell_blend(piece, spot, &copy.crust) >= 0.5F || shell_company(shell, site) > 0)) {
        copy.crust.grain = world_grain(world, own);
        g_array_append_val(copies, copy);
    }
}

/* Gives a piece in the frame of `from` to the plate `to`, with all its volume. */
static void absorb(TimeStep *step, const Shell *piece, int from, int to) {
    World *world = step->world;
    Shell *shell = world->shells[to];
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    double given_km3 = 0, copied_km3 = 0;
    shell_list(piece, false, sites);
    for (const Site *site = (const Site *)sites->data;
         site < (const Site *)sites->data + sites->len; site++) {
        const Vec3 place = world_place(world, from, *site);
        const Site cell = spot_cell(world->lattice, world_spot(world, to, place));
        const double volume_km3 =
            (double)lattice_area(world->lattice, *site) * shell_crust(piece, *site)->felsic_km;
        if (shell_has(shell, cell))
            step_load(step, to, place, volume_km3);
        else
            given_km3 += volume_km3;
        try_copy(world, piece, from, to, cell, copies);
    }
    for (size_t i = 0; i < copies->len; i++) {
        const Copy copy = g_array_index(copies, Copy, i);
        copied_km3 += (double)lattice_area(world->lattice, copy.site) * copy.crust.felsic_km;
        for (int way = 0; way < WAYS; way++)
            try_copy(world, piece, from, to, lattice_neighbor(world->lattice, copy.site, way),
                     copies);
    }
    const double factor = copied_km3 > 0 ? fmin(given_km3 / copied_km3, 1.05) : 0;
    world->state.books.foundered_km3 += given_km3 - factor * copied_km3;
    for (Copy *copy = (Copy *)copies->data; copy < (Copy *)copies->data + copies->len; copy++) {
        copy->crust.felsic_km = (float)(factor * copy->crust.felsic_km);
        shell_add(shell, copy->site, copy->crust);
    }
    bits_reset(&shell->seen);
}

/* The plate `from` ends, and `to` takes over its crust, its loads and its past with others. */
static void merge(TimeStep *step, int from, int to) {
    World *world = step->world;
    WorldState *state = &world->state;
    PlateState *kept = &state->plates[to], *ended = &state->plates[from];
    const double area_km2 = kept->census.area_km2 + ended->census.area_km2;
    absorb(step, world->shells[from], from, to);
    for (const Load *load = (const Load *)step->loads[from]->data;
         load < (const Load *)step->loads[from]->data + step->loads[from]->len; load++)
        step_load(step, to, rotation_apply(ended->pose, load->own), load->volume_km3);
    g_array_set_size(step->loads[from], 0);
    kept->spin = vec_add(kept->spin, vec_scale(vec_sub(ended->spin, kept->spin),
                                               ended->census.area_km2 / (area_km2 + 1)));
    kept->census.area_km2 = area_km2;
    for (int other = 0; other < MOST_PLATES; other++)
        state->sinking[other][to] = -(state->sinking[to][other] += state->sinking[from][other]);
    world_remove_plate(world, from);
}

static void weld(TimeStep *step) {
    World *world = step->world;
    WorldState *state = &world->state;
    EACH_PLATE (one, world_plates(world)) {
        EACH_PLATE (two, world_plates(world)) {
            const double first = state->plates[one].census.area_km2,
                         second = state->plates[two].census.area_km2;
            if (state->collided_km2[one][two] * (first + second) <=
                world->rules.weld_share * first * second)
                continue;
            merge(step, (int)(first < second ? one : two), (int)(first < second ? two : one));
            state->books.welds++;
        }
    }
}

static void hand_over(Shell *from, Shell *to, const Site *sites, size_t count) {
    for (size_t i = 0; i < count; i++) {
        shell_add(to, sites[i], *shell_crust(from, sites[i]));
        shell_remove(from, sites[i]);
    }
}

/* Takes cells of a plate as a new plate; -1 if there is no room for one. */
static int split_off(World *world, int plate, const Site *sites, size_t count) {
    WorldState *state = &world->state;
    const int child = world_add_plate(world, state->plates[plate].pose, state->plates[plate].spin);
    if (child < 0)
        return child;
    hand_over(world->shells[plate], world->shells[child], sites, count);
    for (int other = 0; other < MOST_PLATES; other++)
        state->sinking[other][child] =
            -(state->sinking[child][other] = state->sinking[plate][other]);
    return child;
}

/* The plate that most of a piece's edge touches; -1 if none does. */
static int best_neighbor(const World *world, int plate, const Site *sites, size_t count) {
    int votes[MOST_PLATES] = {0}, best = -1;
    for (size_t i = 0; i < count; i++) {
        for (int way = 0; way < WAYS; way++) {
            const Site site = lattice_neighbor(world->lattice, sites[i], way);
            EACH_PLATE (other, shell_has(world->shells[plate], site)
                                   ? 0
                                   : world_plates(world) & ~((PlateSet)1 << plate)) {
                votes[other] += shell_cover(world->shells[other],
                                            world_spot(world, (int)other,
                                                       world_place(world, plate, site))) != 0;
                best = votes[other] > (best < 0 ? 0 : votes[best]) ? (int)other : best;
            }
        }
    }
    return best;
}

typedef struct {
    size_t first, count;
    double area_km2;
} Piece;

/* Puts the plate's cells in order of their connected pieces, and returns those. */
static GArray *find_pieces(const Shell *shell, GArray *sites) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Bits seen = shell->seen;
    shell_list(shell, false, sites);
    g_autofree Site *seeds = g_memdup2(sites->data, sites->len * sizeof(Site));
    Site *queue = (Site *)sites->data;
    for (size_t s = 0, end = 0; end < sites->len; s++) {
        if (bits_has(&seen, seeds[s]))
            continue;
        Piece piece = {.first = end};
        bits_put(&seen, queue[end++] = seeds[s], true);
        for (; piece.first + piece.count < end; piece.count++) {
            const Site site = queue[piece.first + piece.count];
            piece.area_km2 += lattice_area(shell->lattice, site);
            for (int way = 0; way < WAYS; way++) {
                const Site next = lattice_neighbor(shell->lattice, site, way);
                if (shell_has(shell, next) && !bits_has(&seen, next))
                    bits_put(&seen, queue[end++] = next, true);
            }
        }
        g_array_append_val(pieces, piece);
    }
    bits_reset(&seen);
    return pieces;
}

/* The largest piece stays the plate. Large ones become plates, and small ones join a neighbor. */
static void settle_pieces(TimeStep *step, int plate) {
    World *world = step->world;
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    g_autoptr(GArray) found = find_pieces(world->shells[plate], sites);
    const Piece *pieces = (const Piece *)found->data, *largest = pieces;
    for (const Piece *piece = pieces; piece < pieces + found->len; piece++)
        largest = piece->area_km2 > largest->area_km2 ? piece : largest;
    for (const Piece *piece = pieces; piece < pieces + found->len; piece++) {
        const Site *cells = &g_array_index(sites, Site, piece->first);
        const bool is_large = piece->area_km2 >= world->rules.least_plate;
        if (piece == largest || (is_large && split_off(world, plate, cells, piece->count) >= 0))
            continue;
        const int neighbor = best_neighbor(world, plate, cells, piece->count);
        if (neighbor < 0)
            continue;
        Shell *loose = shell_new(world->lattice);
        hand_over(world->shells[plate], loose, cells, piece->count);
        absorb(step, loose, plate, neighbor);
        shell_free(loose);
    }
    const int neighbor =
        found->len && largest->area_km2 < world->rules.least_plate
            ? best_neighbor(world, plate, &g_array_index(sites, Site, largest->first),
                            largest->count)
            : -1;
    if (neighbor >= 0)
        merge(step, plate, neighbor);
}

/* Along a ragged great circle through its continents, and rather across its length than along it.
 */
static void rift(TimeStep *step, int plate, RandomWords words) {
    World *world = step->world;
    PlateState *state = &world->state.plates[plate];
    const Vec3 chance = {random_uniform(words.v[1]) - 0.5, random_uniform(words.v[2]) - 0.5,
                         random_uniform(words.v[3]) - 0.5};
    const Vec3 middle = vec_unit(vec_add(
        vec_add(state->census.middle, vec_scale(state->census.continent_middle, 4)), chance));
    const Vec3 across = vec_unit(vec_cross(middle, chance)), shift = vec_scale(chance, 40);
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    shell_list(world->shells[plate], false, sites);
    size_t count = 0;
    for (size_t i = 0; i < sites->len; i++) {
        const Vec3 own = lattice_place(world->lattice, g_array_index(sites, Site, i));
        const double side = vec_dot(own, across);
        if (side + (fabs(side) > 0.35 ? 0
                                      : 0.2 * noise_at(&world->noise, vec_add(own, shift),
                                                       (Octaves){0.4, 0.02, 0.5F})[1]) >
            0)
            g_array_index(sites, Site, count++) = g_array_index(sites, Site, i);
    }
    state->strain = 0;
    state->breaks++;
    const double share = (double)count / sites->len;
    const int child =
        share > 0.1 && share < 0.9 ? split_off(world, plate, (const Site *)sites->data, count) : -1;
    if (child < 0)
        return;
    const Vec3 opening =
        rotation_apply(state->pose, vec_scale(vec_cross(middle, across),
                                              world->rules.rift_speed / EARTH_RADIUS_KM));
    world->state.plates[child].spin = vec_add(state->spin, vec_scale(opening, 1 - share));
    state->spin = vec_sub(state->spin, vec_scale(opening, share));
    world->state.books.rifts++;
    settle_pieces(step, child);
    if (world->shells[plate])
        settle_pieces(step, plate);
}

void step_regroup(TimeStep *step) {
    World *world = step->world;
    const Rules *rules = &world->rules;
    const double now = world->state.time_myr;
    EACH_PLATE (plate, world_plates(world)) {
        PlateState *state = &world->state.plates[plate];
        const RandomWords words =
            random_words(rules->seed, DRAW_RIFT, (uint32_t)(state->name << 12 | state->breaks));
        const double size =
            (state->census.area_km2 + state->census.continent_km2) / rules->rift_area;
        state->strain += step->span_myr / rules->rift_time * size * size;
        if (world->shells[plate] && state->strain > 0.5 + random_uniform(words.v[0]))
            rift(step, (int)plate, words);
    }
    weld(step);
    if (floor(now / LOOSE_CHECK_MYR) > floor((now - step->span_myr) / LOOSE_CHECK_MYR))
        EACH_PLATE (plate, world_plates(world))
            if (world->shells[plate])
                settle_pieces(step, (int)plate);
}
