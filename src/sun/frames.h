/* The frames of the sun chapter, all right-handed, and the blocks that its kernels work on.
 *
 *   Earth-fixed  x to longitude 0 on the equator, y to 90° E, z to the North Pole.
 *   Local        east, north, up, with up along the normal of the WGS84 ellipsoid.
 *
 * Azimuth runs clockwise from north, from 0 up to but not including 360. At a pole, north is where
 * the site's meridian leads on. Elevation is topocentric and airless unless called apparent. */
#pragma once

enum { SUN_BLOCK = 1024 };

/* The Sun's geocentric, Earth-fixed unit vector at a block of instants. */
typedef struct {
    _Alignas(64) double x[SUN_BLOCK], y[SUN_BLOCK], z[SUN_BLOCK];
    double nearness[SUN_BLOCK]; /* 1 au over the distance */
} SunTrack;

typedef struct {
    _Alignas(64) float x[SUN_BLOCK], y[SUN_BLOCK], z[SUN_BLOCK], nearness[SUN_BLOCK];
} SunTrackF32;

/* What turns an Earth-fixed direction into the one seen from each of a block of sites. */
typedef struct {
    _Alignas(64) double sin_latitude[SUN_BLOCK], cos_latitude[SUN_BLOCK];
    double sin_longitude[SUN_BLOCK], cos_longitude[SUN_BLOCK];
    double north_au[SUN_BLOCK], up_au[SUN_BLOCK]; /* from the Earth's center: the parallax */
    double speed_c[SUN_BLOCK];                    /* eastward: the diurnal aberration */
} SunFrames;

/* Geodetic coordinates of a block of sites. */
typedef struct {
    double latitude_deg[SUN_BLOCK], longitude_deg[SUN_BLOCK], height_m[SUN_BLOCK];
} SunSites;
