/* The cube-sphere, displaced: one closed surface whose triangles face outward. */
#pragma once

#include "globe/terrain.h"

typedef struct {
    size_t vertex_count, triangle_count;
    Vec3 *places; /* on the unit sphere */
    Ground *grounds;
    double lift; /* radii for a meter of height */
    uint32_t (*triangles)[3];
} Mesh;

/* With `side` cells along an edge of the cube. */
Mesh *mesh_new(const Relief *relief, size_t side, double lift);
void mesh_free(Mesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mesh, mesh_free)

static inline Vec3 mesh_position(const Mesh *mesh, size_t vertex) {
    return vec_scale(mesh->places[vertex], 1 + mesh->lift * mesh->grounds[vertex].height_m);
}

static inline Vec3 mesh_normal(const Mesh *mesh, size_t vertex) {
    return ground_normal(mesh->places[vertex], mesh->grounds[vertex], mesh->lift);
}
