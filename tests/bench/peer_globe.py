"""The bundled relief uncompressed, which GMT reads fastest: peer_globe.py RESULTS GRID"""

import sys

import xarray as xr

level = xr.open_dataset(sys.argv[1], group="globe", mask_and_scale=False).level
level = xr.concat([level, level[:, :1].assign_coords(longitude=[360.0])], "longitude")
level.drop_encoding().rename("z").to_netcdf(sys.argv[2], format="NETCDF3_CLASSIC")
