/* A relief as a 16-bit PNG, and as a netCDF grid. */
#include <errno.h>
#include <math.h>
#include <netcdf.h>
#include <netcdf_mem.h>
#include <png.h>
#include <string.h>

#include "formats/relief_file.h"

bool relief_png_write(const Relief *relief, double min_m, double max_m, OutFile *file,
                      GError **error) {
    const Graticule *grid = &relief->grid;
    g_autofree uint16_t *grays = g_new(uint16_t, grid->rows * grid->columns);
    for (size_t i = 0; i < grid->rows * grid->columns; i++)
        grays[i] = (uint16_t)lround(
            0xffff *
            fmin(fmax((relief->levels[i] * relief->meters_per_level - min_m) / (max_m - min_m), 0),
                 1));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)grid->columns,
                       .height = (png_uint_32)grid->rows,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *bytes = g_malloc(size);
    return png_image_write_to_memory(&image, bytes, &size, 0, grays, -(png_int_32)grid->columns,
                                     NULL)
               ? outfile_write(file, bytes, size, error)
               : outfile_fail(file, ENOMEM, error);
}

static int define(int file, const char *name, nc_type type, int rank, const int *dimensions,
                  const char *units) {
    int variable = -1;
    nc_def_var(file, name, type, rank, dimensions, &variable);
    nc_put_att_text(file, variable, "units", strlen(units), units);
    return variable;
}

bool relief_grid_write(const Relief *relief, OutFile *file, GError **error) {
    const Graticule *grid = &relief->grid;
    int id = -1, dimensions[2] = {0};
    NC_memio memory = {0};
    nc_create_mem("grid", NC_64BIT_OFFSET, 0, &id);
    nc_def_dim(id, "lat", grid->rows, &dimensions[0]);
    nc_def_dim(id, "lon", grid->columns, &dimensions[1]);
    const int latitudes = define(id, "lat", NC_DOUBLE, 1, &dimensions[0], "degrees_north"),
              longitudes = define(id, "lon", NC_DOUBLE, 1, &dimensions[1], "degrees_east");
    const int heights = define(id, "elevation", NC_SHORT, 2, dimensions, "m");
    nc_put_att_double(id, heights, "scale_factor", NC_DOUBLE, 1, &relief->meters_per_level);
    nc_put_att_int(id, NC_GLOBAL, "node_offset", NC_INT, 1, &(int){1}); /* cells, for GMT */
    nc_enddef(id);
    for (size_t r = 0; r < grid->rows; r++)
        nc_put_var1_double(id, latitudes, &r,
                           &(double){grid->south_deg + (double)r * grid->row_step_deg});
    for (size_t c = 0; c < grid->columns; c++)
        nc_put_var1_double(id, longitudes, &c,
                           &(double){grid->west_deg + 360 * (double)c / (double)grid->columns});
    const bool is_whole = nc_put_var_short(id, heights, relief->levels) == NC_NOERR &&
                          nc_close_memio(id, &memory) == NC_NOERR;
    g_autofree void *bytes = memory.memory;
    return is_whole ? outfile_write(file, bytes, memory.size, error)
                    : outfile_fail(file, ENOMEM, error);
}
