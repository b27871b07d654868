#include "chapters/kinds.h"

#include "chapters/drift/drift.h"
#include "chapters/galaxy/galaxy.h"
#include "chapters/globe/globe.h"
#include "chapters/panels/panels.h"
#include "chapters/plates/plates.h"
#include "chapters/sun/sun.h"

const Kind *const KINDS[] = {&SUN_KIND,   &GALAXY_KIND, &PLATES_KIND, &DRIFT_KIND,
                             &GLOBE_KIND, &PANELS_KIND, NULL};
