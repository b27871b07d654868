/* A mesh for 3-D printers and game engines. */
#pragma once

#include "base/outfile.h"
#include "globe/mesh.h"
#include "globe/tints.h"

/* Binary STL, with z toward the North Pole. */
bool stl_write(const Mesh *mesh, double radius_mm, OutFile *file, GError **error);

/* Binary glTF 2.0 with normals and vertex colors: radius 1, north along +y and longitude 0 along
 * +z. */
bool glb_write(const Mesh *mesh, const Tints *tints, OutFile *file, GError **error);
