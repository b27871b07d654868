/* All plates grow into a gap at once, a cell's width in each round, so they meet in its middle. A
 * cell is made only where no other plate has any of the four cells around its center, which a
 * transform never allows. */
#include "drift/step.h"

typedef struct {
    Site site;
    guint source;   /* the edge that it grows from */
    float distance; /* from that, in cells */
    Vec3 own;
} Bud;

typedef struct {
    GArray *waiting, *grown;
    guint added; /* of those grown */
} Growth;

static void offer_neighbors(const TimeStep *step, int plate, Site from, guint source,
                            GArray *waiting) {
    const Shell *shell = step->world->shells[plate];
    const Lattice *lattice = shell->lattice;
    for (int way = 0; way < WAYS; way++) {
        const Site site =
            shell_has(shell, site_step(from, way)) ? from : lattice_neighbor(lattice, from, way);
        if (site == from || bits_has(&shell->seen, site))
            continue;
        const Vec3 own = lattice_place(lattice, site),
                   origin = g_array_index(step->edges[plate], Edge, source).own;
        g_array_append_vals(waiting,
                            &(Bud){site, source,
                                   (float)(vec_length(vec_sub(own, origin)) / lattice->cell_rad),
                                   own},
                            1);
    }
}

static bool is_open(const TimeStep *step, int plate, const Bud *bud) {
    const World *world = step->world;
    const Vec3 place = rotation_apply(world->state.plates[plate].pose, bud->own);
    EACH_PLATE (other,
                step_others_near(step, plate,
                                 g_array_index(step->edges[plate], Edge, bud->source).district))
        if (shell_cover(world->shells[other], world_spot(world, (int)other, place)))
            return false;
    return true;
}

/* It reads the other plates, so it leaves its own crust as it is. */
static void grow(const TimeStep *step, int plate, Growth *growth, int round) {
    Shell *shell = step->world->shells[plate];
    for (guint i = 0; round == 1 && i < step->edges[plate]->len; i++) {
        const Edge *edge = &g_array_index(step->edges[plate], Edge, i);
        if (!edge->is_pressed)
            offer_neighbors(step, plate, edge->site, i, growth->waiting);
    }
    guint kept = 0;
    for (guint i = 0; i < growth->waiting->len; i++) {
        const Bud bud = g_array_index(growth->waiting, Bud, i);
        if (bits_has(&shell->seen, bud.site))
            continue;
        if (bud.distance > (float)round + 0.25F) {
            g_array_index(growth->waiting, Bud, kept++) = bud;
            continue;
        }
        bits_put(&shell->seen, bud.site, true);
        if (is_open(step, plate, &bud)) {
            g_array_append_val(growth->grown, bud);
            offer_neighbors(step, plate, bud.site, bud.source, growth->waiting);
        }
    }
    g_array_set_size(growth->waiting, kept);
}

/* Dates the new cells by their share of the way to the ridge, and returns their area. */
static double finish(TimeStep *step, int plate, const GArray *grown, double to_myr,
                     double span_myr) {
    const World *world = step->world;
    Shell *shell = world->shells[plate];
    g_autofree float *reaches = g_new0(float, step->edges[plate]->len + 1);
    const Bud *buds = (const Bud *)grown->data;
    for (size_t i = 0; i < grown->len; i++)
        reaches[buds[i].source] = MAX(reaches[buds[i].source], buds[i].distance);
    double area_km2 = 0;
    Vec3 torque = {0, 0, 0};
    for (const Bud *bud = buds; bud < buds + grown->len; bud++) {
        const float grain = noise_at(&world->grain, bud->own), reach = reaches[bud->source];
        const double area = lattice_area(world->lattice, bud->site),
                     reach_km = reach * world->lattice->cell_rad * EARTH_RADIUS_KM;
        shell_change(shell, bud->site,
                     (Parcel){0, (float)(to_myr - span_myr * (1 - (bud->distance - 0.5) / reach)),
                              grain * (float)world->rules.roughness, grain});
        area_km2 += area;
        torque = vec_add(
            torque,
            vec_scale(vec_unit(vec_cross(bud->own,
                                         g_array_index(step->edges[plate], Edge, bud->source).own)),
                      area * span_myr / reach_km));
    }
    step->torques[plate] = vec_add(
        step->torques[plate], vec_scale(rotation_apply(world->state.plates[plate].pose, torque),
                                        world->rules.ridge_push));
    bits_reset(&shell->seen);
    return area_km2;
}

void step_spread(TimeStep *step, double to_myr, double span_myr) {
    World *world = step->world;
    Growth growths[MOST_PLATES];
    double made_km2[MOST_PLATES] = {0};
    for (int plate = 0; plate < MOST_PLATES; plate++)
        growths[plate] = (Growth){g_array_new(FALSE, FALSE, sizeof(Bud)),
                                  g_array_new(FALSE, FALSE, sizeof(Bud)), 0};
    const int rounds = (int)(2 * LONGEST_MOVE_KM / EARTH_RADIUS_KM / world->lattice->cell_rad) + 2;
    guint waiting = 1;
    for (int round = 1; waiting && round <= rounds; round++) {
#pragma omp parallel for schedule(dynamic)
        for (int plate = 0; plate < MOST_PLATES; plate++)
            if (world->shells[plate])
                grow(step, plate, &growths[plate], round);
        waiting = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : waiting)
        for (int plate = 0; plate < MOST_PLATES; plate++) {
            Growth *growth = &growths[plate];
            for (; growth->added < growth->grown->len; growth->added++)
                shell_add(world->shells[plate],
                          g_array_index(growth->grown, Bud, growth->added).site, (Parcel){0});
            waiting += growth->waiting->len;
        }
    }
#pragma omp parallel for schedule(dynamic)
    for (int plate = 0; plate < MOST_PLATES; plate++)
        if (world->shells[plate])
            made_km2[plate] = finish(step, plate, growths[plate].grown, to_myr, span_myr);
    for (int plate = 0; plate < MOST_PLATES; plate++) {
        world->state.books.made_km2 += made_km2[plate];
        g_array_unref(growths[plate].waiting);
        g_array_unref(growths[plate].grown);
    }
}
