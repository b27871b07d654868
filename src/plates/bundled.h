/* The data that is built into the program; data/README.md names its sources. */
#pragma once

#include "plates/model.h"

enum { ZAHIROVIC_OLDEST_MYR = 410, ZAHIROVIC_PALEOMAGNETIC = 701701 };

typedef enum {
    BUNDLED_OUTLINES,
    BUNDLED_STATIC_POLYGONS,
    BUNDLED_LAND,
    BUNDLED_TRENCHES
} BundledShapes;

/* Appends them. Trenches are lines that have the overriding plate on their left. */
void bundled_shapes(BundledShapes which, Shapes *shapes);

/* An array of Pole: Zahirovic et al. (2022). */
GArray *bundled_poles(void);

/* An array of Plate: NNR-MORVEL56. */
GArray *bundled_plates(void);

/* Keeps 15 major plates, each with its own pole, and gives them the outlines of the others. */
void bundled_merge_plates(PlateModel *model);

/* The ITRF2014 plate motion model, under MORVEL's codes. Ends with a NULL code. */
extern const Plate GEODETIC_PLATES[];
