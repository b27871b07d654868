/* Builds a file of data/ into the program, with a 0 after it, as the array `embedded_##name`. */
#pragma once

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n.balign 16\n.globl embedded_" #name "\nembedded_" #name         \
            ":\n.incbin \"data/" file "\"\n.byte 0\n.popsection");                                 \
    extern const char embedded_##name[] __attribute__((visibility("hidden")))
