"""Plate assignments, positions and velocities against pygplates."""

import io
import os
import subprocess

import gplates_models
import numpy as np
import pandas as pd
import pygplates
import pytest

MODELS = [gplates_models.zahirovic, gplates_models.muller, gplates_models.paleomap]
LIMIT_DEG = 1e-6
# pygplates counts a point this near to an edge, 10 m, as inside the polygons on both sides.
ON_EDGE_RAD = 1.5e-6


def plates(*arguments):
    command = [os.environ["ORRERY"], "plates", *map(str, arguments), "-o", "-"]
    return pd.read_csv(io.BytesIO(subprocess.check_output(command)))


def open_model(find):
    rotations, polygons, coasts = find(gplates_models.ROOT / "build")
    if not polygons.exists():
        pytest.skip("the sample models are absent")
    own = ["--rotations", ",".join(map(str, rotations)), "--polygons", polygons]
    keys = [] if find is gplates_models.zahirovic else own
    return pygplates.RotationModel(rotations), polygons, coasts, keys


def random_points(rng, count):
    latitude = np.degrees(np.arcsin(rng.uniform(-1, 1, count)))
    return pd.DataFrame({"latitude": latitude, "longitude": rng.uniform(-180, 180, count)})


def miss_deg(point, latitude, longitude):
    ours = pygplates.PointOnSphere(latitude, longitude).to_xyz()
    return np.degrees(np.linalg.norm(np.subtract(point.to_xyz(), ours)))


@pytest.mark.parametrize("find", MODELS)
def test_assignments(find, tmp_path):
    model, polygons, _, keys = open_model(find)
    points = random_points(np.random.default_rng(1), 100_000).assign(age=0)
    points.to_csv(tmp_path / "points.csv", index=False)
    ours = plates(*keys, "--points", tmp_path / "points.csv")
    partitioner = pygplates.PlatePartitioner(pygplates.FeatureCollection(polygons), model)
    found = map(partitioner.partition_point, zip(points.latitude, points.longitude, strict=True))
    theirs = [f.get_feature().get_reconstruction_plate_id() if f else -1 for f in found]
    different = ours.assign(theirs=theirs)[ours.plate.fillna(-1) != theirs]
    outlines = [g for f in pygplates.FeatureCollection(polygons) for g in f.get_all_geometries()]
    for row in different.itertuples():
        point = pygplates.PointOnSphere(row.latitude, row.longitude)
        assert min(pygplates.GeometryOnSphere.distance(point, g) for g in outlines) < ON_EDGE_RAD, (
            row
        )
    print(f"\n{find.__name__}: {len(different)} of {len(points)} differ, all on an edge")


@pytest.mark.parametrize("find", MODELS)
def test_positions(find, tmp_path):
    model, polygons, _, keys = open_model(find)
    rng = np.random.default_rng(2)
    ids = sorted({f.get_reconstruction_plate_id() for f in pygplates.FeatureCollection(polygons)})
    known = [i for i in ids if model.get_rotation(0, i, use_identity_for_missing_plate_ids=False)]
    worst, moved, refused = 0, 0, 0
    for anchor in [0, *map(int, rng.choice(known, 11)), *([] if keys else [701701])]:
        points = random_points(rng, 2000).assign(plate=rng.choice(ids, 2000))
        # Whole multiples of ten fall on the ends of sequences, where the rules matter most.
        ages = np.concatenate([rng.uniform(0, 410, 20), rng.integers(0, 42, 20) * 10.0])
        points.assign(age=np.repeat(ages, 50)).to_csv(tmp_path / "points.csv", index=False)
        table = plates(*keys, "--points", tmp_path / "points.csv", "--anchor", anchor)
        for row in table.itertuples():
            rotation = model.get_rotation(
                row.age, row.plate, anchor_plate_id=anchor, use_identity_for_missing_plate_ids=False
            )
            assert (row.status == "ok") == (rotation is not None), (anchor, row)
            refused += rotation is None
            if rotation:
                theirs = rotation * pygplates.PointOnSphere(row.latitude, row.longitude)
                miss = miss_deg(theirs, row.latitude_at_age, row.longitude_at_age)
                assert miss < LIMIT_DEG, (anchor, row)
                worst, moved = max(worst, miss), moved + 1
    print(f"\n{find.__name__}: {moved} positions within {worst:.1e} degrees; {refused} have none")


@pytest.mark.parametrize("find", MODELS[1:])
def test_coastlines(find):
    model, _, coasts, keys = open_model(find)
    ours = plates(*keys, "--features", coasts, "--age", 123.4, "--table", "features")
    ours = ours[ours.status == "ok"]
    reconstructed = []
    pygplates.reconstruct(pygplates.FeatureCollection(coasts), model, reconstructed, 123.4)
    geometries = [
        r.get_reconstructed_geometry()
        for r in reconstructed
        if r.get_feature().get_reconstruction_plate_id() in set(ours.plate)
    ]
    theirs = np.concatenate([g.to_xyz_array() for g in geometries])
    own = pygplates.MultiPointOnSphere(ours[["latitude_at_age", "longitude_at_age"]].to_numpy())
    tree = pytest.importorskip("scipy.spatial").KDTree
    for a, b in (theirs, own.to_xyz_array()), (own.to_xyz_array(), theirs):
        assert np.degrees(tree(a).query(b)[0].max()) < LIMIT_DEG


def test_velocities():
    model, *_ = open_model(gplates_models.zahirovic)
    for row in plates("--age", "33.3,141.7", "--anchor", 0).query("status == 'ok'").itertuples():
        place = pygplates.PointOnSphere(row.latitude_at_age, row.longitude_at_age)
        stage = model.get_rotation(row.age - 0.005, row.plate, row.age + 0.005)
        velocity = pygplates.calculate_velocities([place], stage, 0.01, earth_radius_in_kms=6371)
        local = pygplates.LocalCartesian.convert_from_geocentric_to_north_east_down(
            [place], velocity
        )
        assert local[0].to_xyz()[:2] == pytest.approx(
            (row.velocity_north, row.velocity_east), abs=0.01
        )
