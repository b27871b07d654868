/* Builds a file of data/ into the program, as the array `name` that reaches to `name##_end`. */
#pragma once

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"data/" file "\"\n" #name      \
            "_end:\n.popsection");                                                                 \
    extern const char name[] __attribute__((visibility("hidden"))),                                \
        name##_end[] __attribute__((visibility("hidden")))
