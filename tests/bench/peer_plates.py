"""pygplates on both cores: peer_plates.py points CSV | coastlines, then the output file.

Both jobs use the Mueller 2019 model. Points are assigned with get_point_locations, the fastest way,
and moved plate by plate as arrays.
"""

import multiprocessing
import os
import sys
from pathlib import Path

import h5py
import numpy as np
import pyarrow as pa
import pyarrow.csv
import pygplates

MODEL = Path(__file__).parents[3] / "shared/samples/muller2019"
ROTATIONS = sorted(MODEL.glob("*.rot"))
AGE = 100


def move_points(places):
    model = pygplates.RotationModel(ROTATIONS)
    polygons = pygplates.FeatureCollection(MODEL / "static_polygons.shp")
    today = pygplates.ReconstructSnapshot(polygons, model, 0)
    found = today.get_point_locations(pygplates.MultiPointOnSphere(places))
    features = [f.get_feature() if f else None for f in found]
    plate = np.array([f.get_reconstruction_plate_id() if f else -1 for f in features])
    exists = np.array([bool(f) and f.is_valid_at_time(AGE) for f in features])
    moved = np.full(places.shape, np.nan)
    for one in np.unique(plate[exists]):
        rows = exists & (plate == one)
        rotation = model.get_rotation(AGE, int(one))
        moved[rows] = (rotation * pygplates.MultiPointOnSphere(places[rows])).to_lat_lon_array()
    return np.column_stack([plate, moved])


def move_coastlines(ages):
    model = pygplates.ReconstructModel(MODEL / "coastlines.shp", pygplates.RotationModel(ROTATIONS))
    return [
        np.concatenate(
            [
                g.get_reconstructed_geometry().to_lat_lon_array()
                for g in model.reconstruct_snapshot(age).get_reconstructed_geometries()
            ]
        )
        for age in ages
    ]


if __name__ == "__main__":
    cores, output = len(os.sched_getaffinity(0)), Path(sys.argv[-1])
    with multiprocessing.Pool(cores) as pool:
        if sys.argv[1] == "points":
            table = pyarrow.csv.read_csv(sys.argv[2])
            places = np.column_stack([table["latitude"], table["longitude"]])
            result = np.concatenate(pool.map(move_points, np.array_split(places, cores)))
            for i, name in enumerate(("plate", "latitude_at_age", "longitude_at_age")):
                table = table.append_column(name, pa.array(result[:, i], from_pandas=True))
            pyarrow.csv.write_csv(table, output)
        else:
            shares = [range(first, 251, cores) for first in range(cores)]
            with h5py.File(output, "w") as file:
                for ages, arrays in zip(shares, pool.map(move_coastlines, shares), strict=True):
                    for age, array in zip(ages, arrays, strict=True):
                        file[str(age)] = array
    with output.open("rb") as file:
        os.fsync(file.fileno())
