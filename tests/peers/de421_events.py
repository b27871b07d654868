"""Events as roots of Skyfield's DE421 positions, by brute force for many site-dates at once."""

import zoneinfo
from datetime import datetime, timedelta

import de421
import numpy as np
import pandas as pd
from skyfield.nutationlib import iau2000b_radians

LEVELS = {
    ("sunrise", "sunset"): -50 / 60,
    ("civil_dawn", "civil_dusk"): -6,
    ("nautical_dawn", "nautical_dusk"): -12,
    ("astronomical_dawn", "astronomical_dusk"): -18,
}
STEPS = 24


def observe(seconds, latitude, longitude):
    """Elevation in degrees and the sine of the hour angle, for civil times: UT1 before 1972."""
    result = np.empty((2, len(seconds)))
    early = seconds < de421.seconds_of("1972-01-01")
    for part, scale in (early, de421.ut1), (~early, de421.utc):
        for block in np.array_split(np.flatnonzero(part), 1 + part.sum() // 20000):
            if len(block):
                time = scale(seconds[block])
                time._nutation_angles_radians = iau2000b_radians(time)  # as Skyfield's almanac does
                sun = de421.apparent(time, latitude[block], longitude[block])
                result[:, block] = sun.altaz()[0].degrees, np.sin(sun.hadec()[0].radians)
    return result


def midnight(date, zone):
    """Where midnight does not exist, zoneinfo gives the moment that the clocks skip it."""
    return datetime.combine(date, datetime.min.time(), zoneinfo.ZoneInfo(zone)).timestamp()


def turning_points(times, values, look):
    """Moves each sample that is higher or lower than both neighbors to the extreme itself."""
    rows, columns = np.nonzero(np.diff(np.sign(np.diff(values)), axis=1))
    t, reach = times[rows, columns + 1], 3600.0
    for _ in range(4):
        before, at, after = (look(t + step, rows)[0] for step in (-reach, 0, reach))
        t = t + reach * np.clip((before - after) / (2 * (before - 2 * at + after)), -1, 1)
        reach /= 3
    times[rows, columns + 1], values[rows, columns + 1] = t, look(t, rows)[0]


def roots(times, values, level, look, which):
    rows, columns = np.nonzero(np.diff(values > level, axis=1))
    low, high = times[rows, columns], times[rows, columns + 1]
    f_low, f_high = values[rows, columns] - level, values[rows, columns + 1] - level
    rising = f_high > 0
    for step in range(11):
        t = (low + high) / 2 if step < 8 else low + (high - low) * f_low / (f_low - f_high)
        f = look(t, rows)[which] - level
        before = (f > 0) != rising
        low, f_low = np.where(before, t, low), np.where(before, f, f_low)
        high, f_high = np.where(before, high, t), np.where(before, f_high, f)
    t = low + (high - low) * f_low / (f_low - f_high)
    climb = 3600 * np.abs(look(t + 0.5, rows)[0] - look(t - 0.5, rows)[0])
    return rows, t, rising, climb


def events(cases):
    """For a table of latitude, longitude, date and zone: each row's events, with the rate of climb
    in arcseconds a second."""
    latitude, longitude = cases.latitude.to_numpy(float), cases.longitude.to_numpy(float)
    days = [datetime.fromisoformat(date).date() for date in cases.date]
    start = np.array([midnight(d, z) for d, z in zip(days, cases.zone, strict=True)])
    end = np.array([midnight(d + timedelta(1), z) for d, z in zip(days, cases.zone, strict=True)])

    def look(seconds, rows):
        return observe(seconds, latitude[rows], longitude[rows])

    grid = start[:, None] + np.outer(end - start, np.arange(-2, STEPS + 3) / STEPS)
    every = np.repeat(np.arange(len(cases)), grid.shape[1])
    elevation, hour_sine = look(grid.ravel(), every).reshape(2, *grid.shape)
    rows, t, rising, _ = roots(grid, hour_sine, 0, look, 1)
    found = [pd.DataFrame({"case": rows, "event": "noon", "seconds": t, "climb": 15.0})[rising]]
    turning_points(grid, elevation, look)
    for names, level in LEVELS.items():
        rows, t, rising, climb = roots(grid, elevation, level, look, 0)
        table = {"case": rows, "event": np.where(rising, *names), "seconds": t, "climb": climb}
        found.append(pd.DataFrame(table))
    table = pd.concat(found)
    table = table[(table.seconds >= start[table.case]) & (table.seconds < end[table.case])]
    return table.sort_values(["case", "seconds"]).reset_index(drop=True)


def random_cases(rng, count):
    """A third are beyond the polar circles, and the zones have no regard for the longitude."""
    latitude, longitude, _ = de421.random_places(rng, count)
    polar = np.round(rng.uniform(66, 90, count) * rng.choice([-1, 1], count), 3)
    zones = ["UTC", "Europe/Berlin", "America/Santiago", "Pacific/Chatham", "Asia/Kolkata"]
    return pd.DataFrame(
        {
            "latitude": np.where(np.arange(count) % 3, latitude, polar),
            "longitude": longitude,
            "date": (np.datetime64("1974-01-01") + rng.integers(0, 53 * 365, count)).astype(str),
            "zone": rng.choice(zones, count),
        }
    )
