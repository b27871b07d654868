/* Which crew this program works in. The plain program has none; src/mpi has the other build's. */
#pragma once

#include "study/crew.h"

/* NULL for a process that is alone. */
const Crew *crew_join(void);

/* Returns whether this process should report its error: others may have the same. */
bool crew_leave(const GError *error);
