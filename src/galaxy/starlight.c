#include "galaxy/starlight.h"

#include <math.h>

const double STAR_TEMPERATURES_K[] = {32500, 30300, 15700, 6550, 5770, 4600, 3560, 3820};

static const double SECOND_RADIATION_CONSTANT_NM_K = 1.438777e7;

static double lobe(double nm, double peak, double below, double above) {
    return exp(-0.5 * pow((nm - peak) / (nm < peak ? below : above), 2));
}

/* Planck's law under the CIE 1931 observer, as fitted by Wyman, Sloan and Shirley (2013). */
static Light radiance(double temperature_k) {
    double x = 0, y = 0, z = 0;
    for (int nm = 380; nm <= 780; nm += 5) {
        const double power =
            pow(500.0 / nm, 5) / expm1(SECOND_RADIATION_CONSTANT_NM_K / (nm * temperature_k));
        x += power * (1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                      0.065 * lobe(nm, 501.1, 20.4, 26.2));
        y += power * (0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1));
        z += power * (1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8));
    }
    return (Light){{3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
                    0.0557 * x - 0.2040 * y + 1.0570 * z}};
}

double light_luminance(Light light) {
    return 0.2126 * light.rgb[0] + 0.7152 * light.rgb[1] + 0.0722 * light.rgb[2];
}

Light starlight(double temperature_k) {
    const double sun = light_luminance(radiance(STAR_TEMPERATURES_K[STAR_YELLOW]));
    Light light = radiance(temperature_k);
    for (int c = 0; c < 3; c++)
        light.rgb[c] /= sun;
    return light;
}
