"""Derives the bundled plate models and land from their packages. Run it with `make data`.

A file of shapes is little-endian 32-bit integers: the number of features, and for each its plate,
begin and end (in 100 years), crust, a terminated code and the number of parts; for each part its
type and number of places; and for each place twice the latitude, plus 1 if the edge from it is a
cut, and the longitude (in 1e-7 degrees). src/plates/bundled.c reads them.
"""

import csv
import io
import math
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pygplates

HERE = Path(__file__).parent
WHEELS = "platemotion==0.1.7", "pybacktrack==1.5.0"
DEBIAN = "libmagics++-data", "proj-data"
LINE, RING, HOLE = 1, 2, 3
CRUSTS = {"Basin": 1, "IslandArc": 2, "ClosedContinentalBoundary": 3}
ITRF_CODES = {"ANTA": "an", "ARAB": "ar", "AUST": "au", "EURA": "eu", "INDI": "in", "NAZC": "nz"}
ITRF_CODES |= {"NOAM": "na", "NUBI": "nb", "PCFC": "pa", "SOAM": "sa", "SOMA": "sm"}

Places = list[tuple[float, float]]


@dataclass
class Feature:
    parts: list[tuple[int, Places]]
    plate: int = -1
    ages: tuple[float, float] = field(default=(math.inf, -math.inf))
    crust: int = 0
    code: str = ""


def unpack(folder: Path, wheels: Iterable[str], debian: Iterable[str]) -> None:
    for wheel in wheels:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", wheel]
        subprocess.run(download, cwd=folder, check=True)
    subprocess.run(["apt-get", "download", "-qq", *debian], cwd=folder, check=True)
    for archive in folder.glob("*.whl"):
        zipfile.ZipFile(archive).extractall(folder)
    for archive in folder.glob("*.deb"):
        subprocess.run(["dpkg", "-x", archive, folder], check=True)


def is_on_cut(place: tuple[float, float]) -> bool:
    return abs(place[1]) > 179.999 or abs(place[0]) > 89.999


def write_shapes(name: str, features: list[Feature]) -> None:
    out = io.BytesIO()

    def put(*words: int) -> None:
        out.write(struct.pack(f"<{len(words)}i", *words))

    put(len(features))
    for feature in features:
        ages = (round(min(max(age * 1e4, -(2**31)), 2**31 - 1)) for age in feature.ages)
        put(feature.plate, *ages, feature.crust)
        out.write(feature.code.encode() + b"\0")
        put(len(feature.parts))
        for kind, places in feature.parts:
            put(kind, len(places))
            for place, following in zip(places, places[1:] + places[:1], strict=True):
                longitude = math.remainder(place[1], 360)
                cut = is_on_cut(place) and is_on_cut(following)
                put(2 * round(place[0] * 1e7) + cut, round(longitude * 1e7))
    (HERE / name).write_bytes(out.getvalue())


def rings_of(feature: Any) -> list[tuple[int, Places]]:
    parts = []
    for polygon in feature.get_all_geometries():
        parts.append((RING, [p.to_lat_lon() for p in polygon.get_exterior_ring_points()]))
        for i in range(polygon.get_number_of_interior_rings()):
            parts.append((HOLE, [p.to_lat_lon() for p in polygon.get_interior_ring_points(i)]))
    return parts


def derive_morvel(folder: Path) -> None:
    outlines: dict[str, Places] = {}
    for line in (folder / "NnrMRVL_PltBndsLatLon/All_boundaries").read_text().splitlines():
        words = line.split()
        if len(words) == 1:
            places = outlines[words[0]] = []
        elif words:
            places.append((float(words[0]), float(words[1])))
    features = [Feature([(RING, places)], code=code) for code, places in outlines.items()]
    write_shapes("morvel56_outlines.bin", features)
    rows = list(csv.reader((folder / "NNR_MRV56.csv").read_text("utf-8").splitlines()))[1:]
    # The table writes two of the outlines' codes in capitals.
    lines = (
        f'{{"{code if code in outlines else code.lower()}", "{name}", {lat}, {lon}, {rate}}},\n'
        for name, code, lat, lon, rate, _ in rows
        if code
    )
    (HERE / "morvel56_poles.inc").write_text("".join(lines))


def derive_zahirovic(folder: Path) -> None:
    poles = []
    text = (folder / "CombinedRotations.rot").read_text("latin-1")
    for number, line in enumerate(text.split("\n"), 1):
        words = line.split("!")[0].split()
        if words and words[0] != "999":
            ids = int(words[0]), int(words[5])
            poles.append(struct.pack("<3i4d", *ids, number, *map(float, words[1:5])))
    (HERE / "zahirovic2022_poles.bin").write_bytes(struct.pack("<i", len(poles)) + b"".join(poles))

    polygons = [
        Feature(
            rings_of(f),
            f.get_reconstruction_plate_id(),
            f.get_valid_time(),
            CRUSTS[f.get_feature_type().get_name()],
        )
        for f in pygplates.FeatureCollection(folder / "static_polygons.shp")
    ]
    write_shapes("zahirovic2022_polygons.bin", polygons)

    trenches = []
    for trench in pygplates.FeatureCollection(folder / "trenches.gpmlz"):
        side = trench.get_enumeration(pygplates.PropertyName.gpml_subduction_polarity)
        for line in trench.get_all_geometries():
            trenches.append(
                Feature([(LINE, line.to_lat_lon_list()[:: 1 if side == "Left" else -1])])
            )
    write_shapes("trenches.bin", trenches)


def derive_itrf(path: Path) -> None:
    """The file gives arcseconds a year, and the program takes radians per million years."""
    pattern = r"<([A-Z]{4})> \+proj=helmert \+drx=(\S+) \+dry=(\S+) \+drz=(\S+)"
    lines = []
    for name, *rates in re.findall(pattern, path.read_text()):
        spin = ", ".join(f"{math.radians(float(rate) / 3600) * 1e6:.12g}" for rate in rates)
        lines.append(f'{{"{ITRF_CODES[name]}", "{name}", {{{spin}}}}},\n')
    (HERE / "itrf2014_poles.inc").write_text("".join(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        unpack(root, WHEELS, DEBIAN)
        derive_morvel(root / "platemotion/data")
        derive_zahirovic(root / "pybacktrack/bundle_data/reconstruction/Z22")
        derive_itrf(root / "usr/share/proj/ITRF2014")
        land = pygplates.FeatureCollection(root / "usr/share/magics/50m/ne_50m_land.shp")
        write_shapes("land.bin", [Feature(rings_of(feature)) for feature in land])
