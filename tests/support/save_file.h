/* A file in memory, for saves. */
#ifndef SAVE_FILE_H
#define SAVE_FILE_H

#include <clack/clack.h>

/* Words of the header, from docs/saves.md. */
enum { AT_VERSION = 1, AT_SIMULATION = 3, AT_SIZE, AT_HEADER_CHECKSUM = 12, AT_CONTENTS };

extern struct save_file {
    uint8_t bytes[24000];
    size_t size, at;
    size_t limit; /* for writing */
} file;

bool write_file(void *context, const void *bytes, size_t size);

/* Replaces the file with a save, and rewinds it. */
clack_status save_to_file(const clack_world *world, const clack_catalog *catalog);

/* With a context, it gives one byte at a time. */
size_t read_file(void *context, void *bytes, size_t size);

/* Loads the file from its start. */
clack_status load_from_file(clack_world *world, const clack_catalog *catalog);

uint32_t word_at(size_t index);
void set_word(size_t index, uint32_t word);

/* For a file that is longer than a header. */
void repair_checksums(void);

#endif
