/* The mesh as STL and as glTF. */
#include "chapters/globe/figures.h"
#include "formats/mesh_file.h"

static Mesh *mesh_of(View *view, const Planet *planet) {
    return mesh_new(planet->relief, (size_t)run_number(&view->run, "resolution"), planet->lift);
}

static bool write_stl(View *view, OutFile *file, GError **error) {
    const Planet planet = globe_planet(view);
    g_autoptr(Mesh) mesh = mesh_of(view, &planet);
    return stl_write(mesh, run_number(&view->run, "mesh_radius"), file, error);
}

static bool write_glb(View *view, OutFile *file, GError **error) {
    const Planet planet = globe_planet(view);
    g_autoptr(Mesh) mesh = mesh_of(view, &planet);
    g_autofree Tints *tints = g_new(Tints, 1);
    planet_tints(&planet, tints);
    return glb_write(mesh, tints, file, error);
}

const Figure STL_EXPORT = {"stl",
                           "The mesh, for 3-D printers: -o FILE.stl",
                           {"ground"},
                           .ending = ".stl",
                           .write = write_stl};
const Figure GLB_EXPORT = {"glb",
                           "The mesh, for game engines: -o FILE.glb",
                           {"ground"},
                           .ending = ".glb",
                           .write = write_glb};
