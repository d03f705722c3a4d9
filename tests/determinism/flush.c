/* Sets an aarch64 FPU to flush denormals, going in and coming out, before main. */
#include <stdlib.h>

__attribute__((constructor)) static void flush_denormals(void) {
    volatile float least = 0x1p-126F;
#ifdef __aarch64__
    __asm__ volatile("msr fpcr, %0" : : "r"(1UL << 24) : "memory");
#endif
    if (least / 2 != 0) abort();
}
