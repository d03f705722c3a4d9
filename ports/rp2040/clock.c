/* The clock that run.js adds to the chip. It also learns here which code CLACK_HOT has marked. */
#include "../port.h"

typedef struct {
    uint32_t cycles;
    const char *hot_start, *hot_end;
} clock_registers;

#define CLOCK ((volatile clock_registers *)0x400F0000) /* NOLINT(performance-no-int-to-ptr) */

extern const char hot_start[] __asm__("__start_clack_hot") __attribute__((weak));
extern const char hot_end[] __asm__("__stop_clack_hot") __attribute__((weak));

const char port_clock_unit[] = "cycles";

__attribute__((constructor)) static void name_hot_code(void) {
    CLOCK->hot_start = hot_start;
    CLOCK->hot_end = hot_end;
}

uint32_t port_clock(void) { return CLOCK->cycles; }
