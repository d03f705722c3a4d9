#include "guards.h"

#include "../support/support.h"

#if __has_include(<sanitizer/asan_interface.h>) && !defined(TEST_ON_BOARD)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum { GUARD_SIZE = 32, GUARD_BYTE = 0xC3, MOST_ARRAYS = 32 };

static uint8_t arena[1 << 17] __attribute__((aligned(8)));
static struct { uint8_t *start, *end; } arrays[MOST_ARRAYS];
static int taken;

static uint8_t *first_unused(void) {
    return taken ? arena + (arrays[taken - 1].end + GUARD_SIZE - arena + 7) / 8 * 8 : arena;
}

static void set_guard(uint8_t *guard) {
    memset(guard, GUARD_BYTE, GUARD_SIZE);
    ASAN_POISON_MEMORY_REGION(guard, GUARD_SIZE);
}

void *guarded(size_t size, uint8_t dirt) {
    uint8_t *const start = first_unused() + GUARD_SIZE;
    assert_true(taken < MOST_ARRAYS && size + GUARD_SIZE <= (size_t)(arena + sizeof arena - start));
    ASAN_UNPOISON_MEMORY_REGION(start - GUARD_SIZE, size + 2 * GUARD_SIZE);
    memset(start, dirt, size);
    set_guard(start - GUARD_SIZE);
    set_guard(start + size);
    arrays[taken].start = start;
    arrays[taken++].end = start + size;
    return start;
}

int guarded_count(void) { return taken; }
void release_guarded(int count) { taken = count; }

__attribute__((no_sanitize("address", "undefined"))) static bool is_whole(const uint8_t *guard) {
    int changes = 0;
    for (int i = 0; i < GUARD_SIZE; i++) changes |= guard[i] ^ GUARD_BYTE;
    return !changes;
}

void assert_guards_whole(void) {
    for (int i = 0; i < taken; i++)
        assert_true(is_whole(arrays[i].start - GUARD_SIZE) && is_whole(arrays[i].end));
}
