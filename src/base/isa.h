/* Which build of the vector kernels runs: the widest that the processor has, or ORRERY_ISA's. */
#pragma once

#include "base/error.h"

typedef enum { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa;

const char *isa_name(Isa isa);
bool isa_available(Isa isa);

/* Fails if ORRERY_ISA names a set that is unknown or that this processor lacks. */
bool isa_check(GError **error);

Isa isa_current(void);

/* For a table of kernels that a *_kernel.c file defines as SIMD_NAME(name). */
#if defined(__x86_64__)
#define ISA_DECLARE(Type, name) extern const Type name##_baseline, name##_avx2, name##_avx512
#define ISA_SELECT(name)                                                                           \
    (isa_current() == ISA_AVX512 ? &name##_avx512                                                  \
     : isa_current() == ISA_AVX2 ? &name##_avx2                                                    \
                                 : &name##_baseline)
#else
#define ISA_DECLARE(Type, name) extern const Type name##_baseline
#define ISA_SELECT(name) (&name##_baseline)
#endif
