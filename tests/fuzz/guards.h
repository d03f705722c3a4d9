/* Memory with guard bytes on both sides. Under ASan, even reading a guard ends the program. */
#ifndef GUARDS_H
#define GUARDS_H

#include <stddef.h>
#include <stdint.h>

/* So many bytes, full of `dirt` and aligned as a pointer is. */
void *guarded(size_t size, uint8_t dirt);

/* Gives back all that was taken after the first `count`, a number that guarded_count gave. */
int guarded_count(void);
void release_guarded(int count);

void assert_guards_whole(void);

#endif
