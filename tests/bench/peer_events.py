"""Sunrise, noon and sunset through 2025 at a list of sites, on all cores.

peer_events.py sg2 SITES OUT.h5   writes the times, and flushes them
peer_events.py skyfield SITES     prints the seconds that all sites would take, from 40 of them
"""

import multiprocessing
import os
import sys
import time
from pathlib import Path

import numpy as np

CORES = len(os.sched_getaffinity(0))
SITES = np.loadtxt(sys.argv[2], delimiter=",", skiprows=1)
DAYS = np.datetime64("2025-01-01", "ms") + np.arange(365) * np.timedelta64(1, "D")


def sg2_days(share, path, offset):
    """One process's days. It writes straight into the file, so the processes never wait."""
    import sg2

    places = np.column_stack([SITES[:, 1], SITES[:, 0], np.zeros(len(SITES))])
    descriptor = os.open(path, os.O_WRONLY)
    for first in range(8 * share, len(DAYS), 8 * CORES):
        times = sg2.sun_rise(places, DAYS[first : first + 8]).view("i8")
        os.pwrite(descriptor, times, offset + first * times[0].nbytes)


def run_sg2(path):
    import h5py
    import sg2  # noqa: F401 (loaded once, before the processes fork)

    properties = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    properties.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    with h5py.File(path, "w") as file:
        shape = (len(DAYS), len(SITES), 3)
        times = file.create_dataset("time", shape, "i8", dcpl=properties, fill_time="never")
        offset = times.id.get_offset()
    with multiprocessing.Pool(CORES) as pool:
        pool.starmap(sg2_days, [(share, path, offset) for share in range(CORES)])
    os.fsync(os.open(path, os.O_WRONLY))


def skyfield_site(latitude, longitude):
    import de421
    from skyfield import almanac
    from skyfield.api import wgs84

    observer = de421.EPHEMERIS["earth"] + wgs84.latlon(latitude, longitude)
    year = de421.TIMESCALE.utc(2025), de421.TIMESCALE.utc(2026)
    for find in almanac.find_risings, almanac.find_transits, almanac.find_settings:
        find(observer, de421.EPHEMERIS["sun"], *year)


def run_skyfield():
    sys.path.insert(0, str(Path(__file__).parent.parent / "peers"))
    skyfield_site(0, 0)
    start = time.perf_counter()
    with multiprocessing.Pool(CORES) as pool:
        pool.starmap(skyfield_site, SITES[:40])
    print((time.perf_counter() - start) * len(SITES) / 40)


if __name__ == "__main__":
    {"sg2": run_sg2, "skyfield": run_skyfield}[sys.argv[1]](*sys.argv[3:])
