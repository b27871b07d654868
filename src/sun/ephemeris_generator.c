/* A build step: prints the segments for 1900–2100 as C, so that no run has to fit them. */
#include <stdio.h>

#include "sun/ephemeris_fit.h"

int main(void) {
    enum { COUNT = SEGMENT_LAST_BUILT - SEGMENT_FIRST_BUILT + 1 };
    static Segment segments[COUNT];
#pragma omp parallel for
    for (int i = 0; i < COUNT; i++)
        ephemeris_fit(SEGMENT_FIRST_BUILT + i, &segments[i]);
    for (int i = 0; i < COUNT; i++) {
        printf("{{");
        for (int t = 0; t < SEGMENT_TERMS; t++) {
            const double *term = segments[i].terms[t];
            printf("{%a,%a,%a,%a},", term[0], term[1], term[2], term[3]);
        }
        printf("}},\n");
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
