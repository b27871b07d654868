"""Other people's software reads our files and agrees with our clocks."""

import zoneinfo
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
import xarray as xr

ENGINES = ["netcdf4", "h5netcdf"]


@pytest.mark.parametrize("engine", ENGINES)
def test_xarray_selects_by_coordinates(orrery, tmp_path, engine):
    axes = ["--latitude", "10, 52.5", "--date", "2027-03-27..2027-03-29", "--zone", "Europe/Berlin"]
    orrery("sun", *axes, "--model", "precise,game", "-o", "a.h5", "-o", "a.csv")
    table = pd.read_csv(tmp_path / "a.csv").set_index(["model", "latitude", "time"]).sort_index()
    with xr.open_dataset(tmp_path / "a.h5", group="sun", engine=engine) as sun:
        assert sun.elevation.dims == ("run", "latitude", "longitude", "date", "time")
        assert list(sun.model.values) == ["precise", "game"]
        day = sun.elevation.swap_dims(run="model").sel(model="game", latitude=52.5)
        day = day.sel(date="2027-03-28").squeeze()
        expected = table.elevation["game", 52.5, "2027-03-28T12:00:00+02:00"]
        assert day.sel(time=43200).item() == pytest.approx(expected, abs=7e-5)
        assert np.isnan(day.sel(time=9000).item())
        assert sun.comparison_count.sum() == sun.sizes["comparison"]


@pytest.mark.parametrize("engine", ENGINES)
def test_xarray_reads_text_instants_and_shapes(orrery, tmp_path, engine):
    (tmp_path / "a.csv").write_text("name,lat,lon\nTromsø,69.65,18.96\nQuito,-0.2,-78.5\n")
    (tmp_path / "b.csv").write_text("time,lat,lon\n2027-06-21T12:00+02:00,1,2\n")
    orrery("sun", "--points", "a.csv, b.csv", "-o", "a.h5")
    with xr.open_datatree(tmp_path / "a.h5", engine=engine) as tree:
        assert list(tree["sun/shape_0"]["name"].values) == ["Tromsø", "Quito"]
        assert tree["sun/shape_1"]["time"].values[0, 0] == np.datetime64("2027-06-21T10:00")


def test_every_zone_agrees_with_zoneinfo(orrery, tmp_path):
    zones = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    sites = pd.DataFrame({"latitude": 0, "longitude": 0, "zone": zones})
    sites.to_csv(tmp_path / "zones.csv", index=False)
    dates = "1880-01-01..2100-01-01/733, 2040-03-01..2040-11-10/3, 2500-01-15, 2500-07-15"
    orrery("sun", "--points", "zones.csv", "--date", dates, "--time", "02:30", "-o", "out.csv")
    wrong = set()
    for row in pd.read_csv(tmp_path / "out.csv").itertuples():
        ours = datetime.fromisoformat(row.time)
        theirs = ours.astimezone(UTC).astimezone(zoneinfo.ZoneInfo(row.zone))
        if ours.utcoffset() != theirs.utcoffset() or theirs.fold:
            wrong.add((row.zone, row.time))
    assert not sorted(wrong)
