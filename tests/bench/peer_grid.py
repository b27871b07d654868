"""The peers on 181 latitudes x 365 days x 1,440 minutes, each on all cores.

peer_grid.py sg2          prints the seconds spent computing
peer_grid.py sg2 OUT.h5   also writes float32 degrees, and flushes them
peer_grid.py pvlib        prints the seconds that all latitudes would take, from four of them
"""

import multiprocessing
import os
import sys
import time

import numpy as np

CORES = len(os.sched_getaffinity(0))
LATITUDES = np.arange(-90.0, 91.0)
DAYS, MINUTES = 365, 1440
START = np.datetime64("2025-01-01", "ms")


def sg2_days(first, path, offsets):
    """One process's share. It writes straight into the file, so the processes never wait."""
    import sg2

    sites = np.column_stack([0 * LATITUDES, LATITUDES, 0 * LATITUDES])
    minutes = START + np.arange(MINUTES) * np.timedelta64(1, "m")
    descriptor = path and os.open(path, os.O_WRONLY)
    for day in range(first, DAYS, CORES):
        times = minutes + np.timedelta64(day, "D")
        sun = sg2.sun_position(sites, times, ["topoc.alpha_S", "topoc.gamma_S0"]).topoc
        for radians, offset in zip((sun.alpha_S, sun.gamma_S0), offsets, strict=False):
            degrees = np.degrees(radians, dtype=np.float32)
            os.pwrite(descriptor, degrees, offset + day * degrees.nbytes)


def allocate(path):
    import h5py

    properties = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    properties.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    shape = (DAYS, len(LATITUDES), MINUTES)
    with h5py.File(path, "w") as file:
        return [
            file.create_dataset(
                name, shape, "f4", dcpl=properties, fill_time="never"
            ).id.get_offset()
            for name in ("azimuth", "elevation")
        ]


def run_sg2(path=None):
    import sg2  # noqa: F401 (loaded before the clock starts)

    offsets = allocate(path) if path else []
    start = time.perf_counter()
    with multiprocessing.Pool(CORES) as pool:
        pool.starmap(sg2_days, [(first, path, offsets) for first in range(CORES)])
    if path:
        os.fsync(os.open(path, os.O_WRONLY))
    return time.perf_counter() - start


def run_pvlib():
    os.environ["PVLIB_USE_NUMBA"] = "1"
    from pvlib import spa

    seconds = START.astype("int64") / 1000 + 60.0 * np.arange(DAYS * MINUTES)
    sample = LATITUDES[20::45]
    spa.solar_position(seconds[:100], 0, 0, 0, 1010, 10, 69.0, 0.5667, CORES)
    start = time.perf_counter()
    for latitude in sample:
        spa.solar_position(seconds, latitude, 0, 0, 1010, 10, 69.0, 0.5667, CORES)
    return (time.perf_counter() - start) * len(LATITUDES) / len(sample)


if __name__ == "__main__":
    print({"sg2": run_sg2, "pvlib": run_pvlib}[sys.argv[1]](*sys.argv[2:]))
