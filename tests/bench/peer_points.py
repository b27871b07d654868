"""Scattered points, CSV to CSV, on all cores: peer_points.py sg2|pvlib pandas|arrow IN OUT

pandas reads with its pyarrow engine. `arrow` also leaves the writing to pyarrow, which is many
times faster than pandas' own.
"""

import io
import multiprocessing
import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

CORES = len(os.sched_getaffinity(0))
MODEL, WRITER, SOURCE, DESTINATION = sys.argv[1:]
if MODEL == "sg2":
    import sg2
else:
    from pvlib import spa
TABLE = pd.read_csv(SOURCE, engine="pyarrow")


def by_sg2(times, latitude, longitude):
    """sg2 crosses every site with every time, so it gives the geocentric Sun and numpy the rest."""
    fields = ["geoc.delta", "geoc.r_alpha", "geoc.nu"]
    sun = sg2.sun_position([[0.0, 0.0, 0.0]], times, fields).geoc
    angle, phi = sun.nu - sun.r_alpha + np.radians(longitude), np.radians(latitude)
    outward, polar = np.cos(sun.delta) * np.cos(angle), np.sin(sun.delta)
    east = -np.cos(sun.delta) * np.sin(angle)
    north = np.cos(phi) * polar - np.sin(phi) * outward
    up = np.sin(phi) * polar + np.cos(phi) * outward - 4.26e-5
    elevation = np.degrees(np.arctan2(up, np.hypot(east, north)))
    bent = 1.02 / 60 / np.tan(np.radians(elevation + 10.3 / (elevation + 5.11)))
    return np.degrees(np.arctan2(east, north)) % 360, elevation, elevation + bent * (elevation > -1)


def by_pvlib(times, latitude, longitude):
    seconds = times.astype("int64") / 1000
    sun = spa.solar_position(seconds, latitude, longitude, 0, 1010, 10, 67.0, 0.5667)
    return sun[4], sun[3], sun[2]


def share(index):
    rows = TABLE.iloc[index * len(TABLE) // CORES : (index + 1) * len(TABLE) // CORES]
    times = rows.time.dt.tz_localize(None).to_numpy("datetime64[ms]")
    model = by_sg2 if MODEL == "sg2" else by_pvlib
    angles = model(times, rows.latitude.to_numpy(), rows.longitude.to_numpy())
    names = ["azimuth", "elevation", "apparent_elevation"]
    rows = rows.assign(time=times, **dict(zip(names, np.round(angles, 7), strict=True)))
    if WRITER == "pandas":
        return rows.to_csv(index=False, header=index == 0).encode()
    import pyarrow.csv

    buffer = io.BytesIO()
    options = pyarrow.csv.WriteOptions(include_header=index == 0)
    pyarrow.csv.write_csv(pyarrow.Table.from_pandas(rows, preserve_index=False), buffer, options)
    return buffer.getvalue()


with multiprocessing.Pool(CORES) as pool, Path(DESTINATION).open("wb") as file:
    file.writelines(pool.imap(share, range(CORES)))
    file.flush()
    os.fsync(file.fileno())
