"""Events, seasons and the published formulas against Skyfield and pvlib. -s shows the errors."""

import io

import de421
import de421_events
import numpy as np
import pandas as pd
from pvlib import solarposition
from skyfield import almanac

EVENT_S = 0.1
# Where the Sun climbs more slowly than this, the allowance grows in proportion.
BRISK_ARCSEC_PER_S = 0.5


def seconds_of(times):
    moments = pd.to_datetime(times, utc=True, format="ISO8601")
    return (moments - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()


def test_no_event_is_missing_invented_or_late(orrery, tmp_path):
    cases = de421_events.random_cases(np.random.default_rng(7), 10_000)
    cases.assign(time=cases.date + "T12:00").to_csv(tmp_path / "in.csv", index_label="case")
    ours = pd.read_csv(
        io.StringIO(orrery("sun", "--points", "in.csv", "--table", "events", "-o", "-"))
    )
    ours = ours.assign(seconds=seconds_of(ours.time)).sort_values(["case", "event", "seconds"])
    truth = de421_events.events(cases).sort_values(["case", "event", "seconds"])
    assert (
        ours[["case", "event"]].to_numpy().tolist() == truth[["case", "event"]].to_numpy().tolist()
    )
    late = np.abs(ours.seconds.to_numpy() - truth.seconds.to_numpy())
    brisk = truth.climb.to_numpy() >= BRISK_ARCSEC_PER_S
    scaled = late * np.minimum(1, truth.climb.to_numpy() / BRISK_ARCSEC_PER_S)
    print(f"\n{len(late)} events: worst {late[brisk].max():.3f} s, scaled {scaled.max():.3f} s")
    assert np.all(scaled <= EVENT_S)


def test_solstices_and_equinoxes(orrery):
    table = orrery(
        "sun", "--date", "1975-01-01..2026-01-01/365", "--table", "milestones", "-o", "-"
    )
    ours = pd.read_csv(io.StringIO(table))
    ours = seconds_of(ours[ours.event.str.contains("solstice|equinox")].time)
    span = de421.TIMESCALE.utc(1975), de421.TIMESCALE.utc(2026)
    times, _ = almanac.find_discrete(*span, almanac.seasons(de421.EPHEMERIS))
    late = np.abs(ours - [moment.timestamp() for moment in times.utc_datetime()])
    print(f"\nseasons: worst {late.max():.2f} s")
    # The Sun takes 0.7 s to move 0.03 arcseconds along the ecliptic; the table has whole seconds.
    assert late.max() <= 1.2


def test_cooper_and_spencer_match_pvlib(orrery):
    def days(model):
        return pd.read_csv(
            io.StringIO(orrery("sun", "--model", model, "--table", "days", "-o", "-"))
        )

    day = np.arange(1, 366)
    cooper, spencer = days("cooper"), days("spencer")
    pairs = [
        (cooper.declination, np.degrees(solarposition.declination_cooper69(day))),
        (spencer.declination, np.degrees(solarposition.declination_spencer71(day))),
        (spencer.equation_of_time, solarposition.equation_of_time_spencer71(day)),
    ]
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=2e-5)
