#include "store/h5.h"

void h5_close(Handle *handle) {
    if (*handle > 0)
        H5Idec_ref(*handle);
    *handle = H5I_INVALID_HID;
}

void h5_start(void) {
    static _Thread_local bool is_started;
    if (is_started)
        return;
    is_started = true;
    /* After a failed close, HDF5's own exit handler would crash. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    H5PLset_loading_state(0);
}

Handle h5_string_type(void) {
    const Handle type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

Handle h5_select(Handle file_space, int rank, const size_t *start, const size_t *count) {
    hsize_t offsets[H5S_MAX_RANK], counts[H5S_MAX_RANK];
    for (int d = 0; d < rank; d++) {
        offsets[d] = start[d];
        counts[d] = count[d];
    }
    if (H5Sselect_hyperslab(file_space, H5S_SELECT_SET, offsets, NULL, counts, NULL) < 0)
        return H5I_INVALID_HID;
    return H5Screate_simple(rank, counts, NULL);
}
