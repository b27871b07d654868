"""Sobol indices against SALib's, from the same runs."""

import os
import subprocess

import numpy as np
import pandas as pd
from SALib.analyze import sobol


def test_indices_match_salib(tmp_path):
    command = [os.environ["ORRERY"], "galaxy", "--model", "disc", "--stars", "20000"]
    command += ["--scale-length", "2..4", "--bulge-share", "2..30", "--arm-contrast", "0.5..3/log"]
    command += ["--sampling", "saltelli", "--samples", "512", "--fields", "runs"]
    subprocess.run([*command, "-o", tmp_path / "a.h5", "-o", tmp_path / "runs.csv"], check=True)
    render = [os.environ["ORRERY"], "render", tmp_path / "a.h5", "--table", "sensitivity"]
    subprocess.run([*render, "-o", tmp_path / "indices.csv"], check=True)
    runs, indices = pd.read_csv(tmp_path / "runs.csv"), pd.read_csv(tmp_path / "indices.csv")
    for measure in "half_mass_radius", "mean_a2":
        ours = indices[indices.measure == measure]
        problem = {"num_vars": 3, "names": list(ours.key), "bounds": [[0, 1]] * 3}
        values = runs[measure].to_numpy()
        theirs = sobol.analyze(problem, values, False, num_resamples=4000, seed=1)
        np.testing.assert_allclose(ours.first_order, theirs["S1"], rtol=0, atol=1e-12)
        np.testing.assert_allclose(ours.total, theirs["ST"], rtol=0, atol=1e-12)
        # Their margins come from resampling, which is itself uncertain by a few percent.
        np.testing.assert_allclose(ours.first_order_margin, theirs["S1_conf"], rtol=0.1)
        np.testing.assert_allclose(ours.total_margin, theirs["ST_conf"], rtol=0.1)
