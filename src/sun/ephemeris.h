/* The fitted ephemeris for the years 1000 to 2999. Safe to call from any thread. */
#pragma once

#include "sun/ephemeris_fit.h"

/* Numbers beyond those years give the first or the last segment. */
const Segment *ephemeris_segment(int number);
