"""Writes game-log.csv: the Sun as a game might log it, with x north, y up and z west.

It has no equation of time, and tilts the Sun the wrong way, which swaps the seasons.
"""

from math import cos, radians, sin, tau
from pathlib import Path


def direction(latitude: float, day: int, seconds: int) -> tuple[float, float, float]:
    tilt = -radians(23.5) * sin(0.017 * (day - 80))
    hour, up = tau * (seconds / 86400 - 0.5), radians(latitude)
    return (
        cos(up) * sin(tilt) - sin(up) * cos(tilt) * cos(hour),
        sin(up) * sin(tilt) + cos(up) * cos(tilt) * cos(hour),
        cos(tilt) * sin(hour),
    )


def main() -> None:
    lines = ["day,seconds,latitude,x,y,z"]
    for row in range(730):
        day, seconds, latitude = 1 + row // 2, row * 25000 % 86400, (-35, 5, 48, 65)[row // 7 % 4]
        vector = ",".join(f"{part:.5f}" for part in direction(latitude, day, seconds))
        lines.append(f"{day},{seconds},{latitude},{vector}")
    Path(__file__).with_name("game-log.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
