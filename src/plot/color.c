#include "plot/color.h"

#include <glib.h>
#include <math.h>

#include "base/blend.h"
#include "base/units.h"

/* Colors are blended in Björn Ottosson's Oklab, where equal steps look equal. */
typedef struct {
    double lightness, a, b;
} Oklab;

static double to_linear(Color color, int shift) {
    const double value = (color >> shift & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static Color from_linear(double value, int shift) {
    value = fmin(fmax(value, 0), 1);
    value = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return (Color)lround(255 * value) << shift;
}

static Oklab oklab_of(Color color) {
    const double r = to_linear(color, 16), g = to_linear(color, 8), b = to_linear(color, 0);
    const double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
    const double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
    const double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
    return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                   1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                   0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static Color color_of(Oklab c) {
    const double l = pow(c.lightness + 0.3963377774 * c.a + 0.2158037573 * c.b, 3);
    const double m = pow(c.lightness - 0.1055613458 * c.a - 0.0638541728 * c.b, 3);
    const double s = pow(c.lightness - 0.0894841775 * c.a - 1.2914855480 * c.b, 3);
    return 0xff000000U | from_linear(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s, 16) |
           from_linear(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s, 8) |
           from_linear(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s, 0);
}

Color color_fade(Color color, double opacity) {
    return (color & 0xffffff) | (Color)lround(255 * opacity) << 24;
}

Color color_mix(Color from, Color to, double share) {
    const Oklab p = oklab_of(from), q = oklab_of(to);
    return color_of((Oklab){blend(p.lightness, q.lightness, share), blend(p.a, q.a, share),
                            blend(p.b, q.b, share)});
}

Color color_on(Color background) {
    return oklab_of(background).lightness < 0.64 ? COLOR_WHITE : COLOR_INK;
}

/* A path through Oklab from dark to light: lightness and hue change at a steady rate, and chroma
 * is a parabola through its three values. */
typedef struct {
    double lightness[2], hue_deg[2], chroma[3];
} Ramp;

static Color ramp_at(const Ramp *ramp, double t) {
    const double *c = ramp->chroma;
    const double chroma = blend(c[0], c[2], t) + 4 * t * (1 - t) * (c[1] - (c[0] + c[2]) / 2);
    const double hue = RAD_PER_DEG * blend(ramp->hue_deg[0], ramp->hue_deg[1], t);
    return color_of((Oklab){blend(ramp->lightness[0], ramp->lightness[1], t), chroma * cos(hue),
                            chroma * sin(hue)});
}

Color colormap_at(Colormap map, double position) {
    static const Ramp ramps[] = {
        [COLORMAP_DUSK] = {{0.24, 0.96}, {255, 465}, {0.06, 0.125, 0.075}},
        [COLORMAP_OCEAN] = {{0.25, 0.97}, {285, 100}, {0.07, 0.09, 0.07}},
        [COLORMAP_EMBER] = {{0.20, 0.97}, {320, 465}, {0.03, 0.155, 0.07}},
        [COLORMAP_INK] = {{1, 0.22}, {205, 285}, {0, 0.105, 0.06}},
    };
    static const Ramp cool = {{0.38, 0.98}, {262, 215}, {0.12, 0.10, 0}};
    static const Ramp warm = {{0.38, 0.98}, {22, 70}, {0.12, 0.125, 0}};
    const double t = fmin(fmax(position, 0), 1);
    if (map == COLORMAP_DIVERGING)
        return t < 0.5 ? ramp_at(&cool, 2 * t) : ramp_at(&warm, 2 - 2 * t);
    return ramp_at(&ramps[map], t);
}

void colormap_shades(Colormap map, Color shades[SHADES]) {
    for (int i = 0; i < SHADES; i++)
        shades[i] = colormap_at(map, (i + 0.5) / SHADES);
}
