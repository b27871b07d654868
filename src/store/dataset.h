/* Creating datasets by netCDF-4's and CF's conventions. Private to store/.
 *
 * Failure is a negative result, with errno as HDF5 left it. */
#pragma once

#include "store/h5.h"
#include "store/schema.h"

Handle dataset_number_type(DataType type);

herr_t attribute_write_text(Handle object, const char *name, const char *text);
herr_t attribute_write_number(Handle object, const char *name, DataType type, size_t count,
                              const void *values);

/* Makes a creation property list keep the order of attributes and leave out time stamps. */
Handle properties_new(Handle class);

/* With its units, names and fill value; a constant also gets its values. `scales` holds a dataset
 * for each of the schema's dimensions, or a negative number where this is to become it. */
Handle dataset_create(Handle group, const Schema *schema, const Field *field, const Handle *scales);

/* A dimension that has no coordinate values. */
Handle dataset_create_dimension(Handle group, const char *name, size_t size);
