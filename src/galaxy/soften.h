/* Blurs of a square image through a pyramid of halved copies. They keep the mean. */
#pragma once

#include <stddef.h>

/* A point-spread function with wings: each level keeps this share of what is left, and passes the
 * rest on to be spread twice as wide. */
void soften_points(float *image, size_t side, double share);

/* Spreads counts wider where they are few, until about `enough` of them fall under the blur. */
void soften_counts(float *image, size_t side, double enough);
