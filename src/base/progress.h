/* How long work tells its caller how far it has come. */
#pragma once

/* Called by one thread at a time, with a fraction from 0 to 1 that restarts for each phase. */
typedef void (*ProgressFunc)(const char *phase, double fraction);
