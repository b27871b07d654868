/* What the writer and the reader share of HDF5. Private to store/. */
#pragma once

#include <glib.h>
#include <hdf5.h>

/* Any HDF5 identifier; `g_auto(Handle)` closes it. */
typedef hid_t Handle;

void h5_close(Handle *handle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Handle, h5_close)

/* Each thread calls it before anything else in HDF5. */
void h5_start(void);

/* UTF-8 of any length. */
Handle h5_string_type(void);

/* Selects a block of a dataset's space, and returns a space for that block in memory. */
Handle h5_select(Handle file_space, int rank, const size_t *start, const size_t *count);
