"""Accuracy against DE421 on far more points than the committed tables have. -s shows the errors."""

import de421
import h5py
import numpy as np
import pandas as pd

TABLE_ARCSEC = 0.03
GRID_ARCSEC = 0.25
COUNT = 50_000


def check(name, errors, tolerance):
    print(f"\n{name}: worst {np.max(errors):.4f}″, rms {np.sqrt(np.mean(errors**2)):.4f}″")
    assert np.all(errors <= tolerance)


def table_errors(orrery, folder, seconds, time, **columns):
    places = de421.random_places(np.random.default_rng(2), len(seconds))
    table = dict(zip(["latitude", "longitude", "height"], places, strict=True))
    pd.DataFrame({"time": de421.iso(seconds), **table, **columns}).to_csv(folder / "in.csv")
    orrery("sun", "--points", "in.csv", "-o", "out.csv")
    found = pd.read_csv(folder / "out.csv")
    return de421.separation_arcsec(found.azimuth, found.elevation, *de421.position(time, *places))


def random_seconds(first, last):
    rng = np.random.default_rng(1)
    return np.round(rng.uniform(de421.seconds_of(first), de421.seconds_of(last), COUNT), 3)


def test_plain_utc_over_the_iers_record(orrery, tmp_path):
    seconds = random_seconds("1973-01-02", "2027-12-24")
    errors = table_errors(orrery, tmp_path, seconds, de421.utc(seconds))
    check("UTC, 1973-2027", errors, TABLE_ARCSEC)


def test_1900_to_2050_at_the_same_time_scales(orrery, tmp_path):
    seconds = random_seconds("1900-01-01", "2051-01-01")
    time = de421.ut1(seconds)
    errors = table_errors(orrery, tmp_path, seconds, time, dut1=0, delta_t=time.delta_t)
    check("UT1, 1900-2050", errors, TABLE_ARCSEC)


def test_historical_times_with_default_settings(orrery, tmp_path):
    seconds = random_seconds("1900-01-01", "1971-01-01")
    errors = table_errors(orrery, tmp_path, seconds, de421.ut1(seconds))
    check("defaults, 1900-1970", errors, TABLE_ARCSEC)


def test_float32_grid_on_every_instruction_set(orrery, tmp_path):
    axes = ["--latitude", "-90..90/7.5", "--longitude", "-170..170/85", "--zone", "UTC"]
    axes += ["--date", "1975-01-01..2026-12-01/997", "--time", "00:07..23:59/37min"]
    truth = None
    for isa in orrery("--version").splitlines()[1].split(": ")[1].split():
        orrery("sun", *axes, "--fields", "azimuth,elevation", "-o", "grid.h5", isa=isa)
        with h5py.File(tmp_path / "grid.h5") as file:
            sun = {name: dataset[:] for name, dataset in file["sun"].items()}
        if truth is None:
            names = ["latitude", "longitude", "date", "time"]
            lat, lon, day, clock = map(np.ravel, np.meshgrid(*map(sun.get, names), indexing="ij"))
            truth = de421.position(de421.utc(day * 86400 + clock), lat, lon)
        errors = de421.separation_arcsec(sun["azimuth"].ravel(), sun["elevation"].ravel(), *truth)
        check(f"float32 grid, {isa}", errors, GRID_ARCSEC)
