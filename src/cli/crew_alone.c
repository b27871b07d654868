#include "cli/crew.h"

const Crew *crew_join(void) {
    return NULL;
}

bool crew_leave(const GError *error G_GNUC_UNUSED) {
    return true;
}
