"""One site's stereographic sun chart with pvlib and matplotlib: peer_chart.py OUT.pdf"""

import sys

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from pvlib import solarposition

SITE, ZONE = (52.52, 13.405), "Etc/GMT-1"
DATES = ["12-21", "01-21", "02-20", "03-20", "04-20", "05-21", "06-21"]


def project(times):
    sun = solarposition.get_solarposition(times, *SITE)
    radius = np.tan(np.radians(sun.zenith.where(sun.zenith < 92)) / 2)
    return np.radians(sun.azimuth.to_numpy()), radius.to_numpy()


figure = Figure(figsize=(6.7, 6.7))
axes = figure.add_subplot(projection="polar", theta_direction=-1, theta_offset=np.pi / 2)
bearing, radius = project(pd.date_range("2027-01-01", periods=365 * 24, freq="h", tz=ZONE))
for hour in range(24):
    axes.plot(bearing[hour::24], radius[hour::24], color="0.3", linewidth=0.5)
    if radius[171 * 24 + hour] < 1:
        axes.text(bearing[171 * 24 + hour], radius[171 * 24 + hour], f"{hour} h")
for date in DATES:
    axes.plot(
        *project(pd.date_range(f"2027-{date}", periods=480, freq="3min", tz=ZONE)), label=date
    )
elevations = np.arange(10, 90, 10)
axes.set_rticks(np.tan(np.radians(90 - elevations) / 2), [f"{e}°" for e in elevations])
axes.set_rlim(0, 1)
axes.legend(loc="upper left")
figure.savefig(sys.argv[1])
