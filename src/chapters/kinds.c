#include "chapters/kinds.h"

#include "chapters/sun/sun.h"

const Kind *const KINDS[] = {&SUN_KIND, NULL};
