/* A planet's heights from a grayscale PNG, or from a netCDF or HDF5 grid. They are read piece by
 * piece, so memory does not grow with the file. */
#pragma once

#include "base/outfile.h"
#include "globe/relief.h"

/* A 7.5″ grid. */
enum { MOST_FILE_COLUMNS = 172801, FEWEST_FILE_COLUMNS = 4 };

/* Black is `min_m` and white `max_m`. The left edge is 180° W, and the top the North Pole. */
Relief *relief_png_read(const char *path, double min_m, double max_m, GError **error);

Relief *relief_grid_read(const char *path, GError **error);

/* These take a relief whose left edge is 180° W. The PNG has 16 bits, and holds heights past its
 * ends at those. */
bool relief_png_write(const Relief *relief, double min_m, double max_m, OutFile *file,
                      GError **error);
bool relief_grid_write(const Relief *relief, OutFile *file, GError **error);
