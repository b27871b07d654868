#include "base/isa.h"

#include "base/names.h"

static const char *const NAMES[] = {"baseline", "avx2", "avx512", NULL};

const char *isa_name(Isa isa) {
    return NAMES[isa];
}

bool isa_available(Isa isa) {
#if defined(__x86_64__)
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (isa == ISA_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#endif
    return isa == ISA_BASELINE;
}

static bool isa_choose(Isa *isa, GError **error) {
    *isa = ISA_COUNT - 1;
    while (!isa_available(*isa))
        --*isa;
    const char *forced = g_getenv("ORRERY_ISA");
    if (!forced || !*forced)
        return true;
    const int index = names_find(NAMES, forced);
    if (index < 0)
        return error_input(error, "ORRERY_ISA=%s is unknown; choose baseline, avx2 or avx512",
                           forced);
    if (!isa_available(index))
        return error_input(error, "ORRERY_ISA=%s: this processor goes up to %s", forced,
                           NAMES[*isa]);
    *isa = index;
    return true;
}

bool isa_check(GError **error) {
    Isa isa = ISA_BASELINE;
    return isa_choose(&isa, error);
}

Isa isa_current(void) {
    static gsize chosen; /* plus one */
    if (g_once_init_enter(&chosen)) {
        Isa isa = ISA_BASELINE;
        isa_choose(&isa, NULL);
        g_once_init_leave(&chosen, isa + 1);
    }
    return (Isa)(chosen - 1);
}
