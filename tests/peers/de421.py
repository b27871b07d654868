"""The Sun from JPL DE421 through Skyfield, with no network access."""

from pathlib import Path

import astropy_iers_data
import numpy as np
import skyfield_data
from skyfield.api import Loader, load_file, wgs84

EPHEMERIS = load_file(Path(skyfield_data.__file__).parent / "data" / "de421.bsp")
TIMESCALE = Loader(Path(astropy_iers_data.IERS_A_FILE).parent).timescale(builtin=False)
JD_OF_1970 = 2440587.5


def utc(seconds):
    """Skyfield's time for UTC seconds from 1970, counted without leap seconds."""
    days, rest = np.divmod(np.asarray(seconds, float), 86400)
    return TIMESCALE.utc(1970, 1, 1 + days.astype(int), 0, 0, rest)


def ut1(seconds):
    """The same for UT1, in two parts so that no precision is lost."""
    days, rest = np.divmod(np.asarray(seconds, float), 86400)
    delta_t = TIMESCALE.ut1_jd(JD_OF_1970 + days + rest / 86400).delta_t
    return TIMESCALE.tt_jd(JD_OF_1970 + days, (rest + delta_t) / 86400)


def apparent(time, latitude, longitude, height=0.0):
    site = wgs84.latlon(latitude, longitude, elevation_m=height)
    return (EPHEMERIS["earth"] + site).at(time).observe(EPHEMERIS["sun"]).apparent()


def position(time, latitude, longitude, height=0.0):
    """Airless azimuth and elevation in degrees."""
    elevation, azimuth, _ = apparent(time, latitude, longitude, height).altaz()
    return azimuth.degrees, elevation.degrees


def separation_arcsec(azimuth_a, elevation_a, azimuth_b, elevation_b):
    def vector(azimuth, elevation):
        a, e = np.radians(np.asarray(azimuth, float)), np.radians(np.asarray(elevation, float))
        return np.stack([np.cos(e) * np.sin(a), np.cos(e) * np.cos(a), np.sin(e)])

    chord = np.linalg.norm(vector(azimuth_a, elevation_a) - vector(azimuth_b, elevation_b), axis=0)
    return 3600 * np.degrees(2 * np.arcsin(chord / 2))


def seconds_of(text):
    return (np.datetime64(text, "ms") - np.datetime64("1970-01-01")) / np.timedelta64(1, "s")


def iso(seconds):
    moments = np.round(np.asarray(seconds) * 1000).astype("int64").astype("datetime64[ms]")
    return np.char.add(np.datetime_as_string(moments), "Z")


def random_places(rng, count):
    """Evenly over the sphere, and up to 5 km high."""
    return (
        np.round(np.degrees(np.arcsin(rng.uniform(-1, 1, count))), 4),
        np.round(rng.uniform(-180, 180, count), 4),
        np.round(rng.uniform(0, 5000, count)),
    )
