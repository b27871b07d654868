/* Lays the first crust on the plates' lattices, which all start as the world's. */
#include "drift/step.h"

/* On average, crust is made once a gap is this many cells wide, and lost once an overlap is that
 * many. The plates start as far apart or as far inside each other, so that the first step has the
 * flux of the later ones. */
static const double GAP_CELLS = 0.24, OVERLAP_CELLS = 0.66;

static Parcel crust_of(const World *world, Origin origin, Vec3 place) {
    Parcel crust = {origin.felsic_km, -origin.age_myr, 0, noise_at(&world->grain, place)};
    crust.bump_m = isnan(origin.height_m) ? crust.grain * (float)world->rules.roughness
                                          : origin.height_m - world_height(world, crust);
    return crust;
}

static PlateSet find_holders(const World *world, const Start *start, const int8_t *owners,
                             Site site) {
    const Lattice *lattice = world->lattice;
    const int owner = (uint8_t)owners[lattice_index(lattice, site)];
    PlateSet others = 0, holders = (PlateSet)1 << owner;
    for (int way = 0; way < WAYS; way++)
        others |=
            (PlateSet)1 << owners[lattice_index(lattice, lattice_neighbor(lattice, site, way))];
    EACH_PLATE (other, others & ~holders) {
        const Vec3 place = lattice_place(lattice, site);
        const Vec3 shift = vec_scale(vec_unit(world_velocity(world, owner, (int)other, place)),
                                     lattice->cell_rad / 2);
        if (start
                ->origin_at(start->user, world,
                            vec_unit(vec_sub(place, vec_scale(shift, GAP_CELLS))))
                .plate == (int)other)
            holders &= ~((PlateSet)1 << owner);
        if (start
                ->origin_at(start->user, world,
                            vec_unit(vec_add(place, vec_scale(shift, OVERLAP_CELLS))))
                .plate == (int)other)
            holders |= (PlateSet)1 << other;
    }
    return holders;
}

World *world_new(const Rules *rules, const Start *start) {
    World *world = world_empty(rules);
    const Lattice *lattice = world->lattice;
    const size_t count = lattice_count(lattice);
    /* Names start as indices, and rounding hides the last bits of the C library's sines. */
    for (const Vec3 *spin = start->spins; spin < start->spins + start->plate_count; spin++)
        world_add_plate(world, NO_ROTATION,
                        (Vec3){round(spin->x * 0x1p40) / 0x1p40, round(spin->y * 0x1p40) / 0x1p40,
                               round(spin->z * 0x1p40) / 0x1p40});
    g_autofree int8_t *owners = g_new0(int8_t, count);
    g_autofree Parcel *crusts = g_new0(Parcel, count);
#pragma omp parallel for schedule(dynamic, 4096)
    for (size_t i = 0; i < count; i++) {
        const Vec3 place = lattice_place(lattice, lattice_site(lattice, i));
        const Origin origin = start->origin_at(start->user, world, place);
        owners[i] = (int8_t)origin.plate;
        crusts[i] = crust_of(world, origin, place);
    }
    for (size_t i = 0; i < count; i++)
        EACH_PLATE (plate, find_holders(world, start, owners, lattice_site(lattice, i)))
            shell_add(world->shells[plate], lattice_site(lattice, i), crusts[i]);
    world_take_census(world);
    return world;
}
