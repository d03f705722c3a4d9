#include "save_file.h"

#include <string.h>

struct save_file file;

bool write_file(void *context, const void *bytes, size_t size) {
    (void)context;
    if (file.size + size > file.limit) return false;
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
    return true;
}

clack_status save_to_file(const clack_world *world, const clack_catalog *catalog) {
    file.size = file.at = 0;
    file.limit = sizeof file.bytes;
    return clack_save(world, catalog, write_file, NULL);
}

size_t read_file(void *context, void *bytes, size_t size) {
    if (context) size = 1;
    if (size > file.size - file.at) size = file.size - file.at;
    memcpy(bytes, file.bytes + file.at, size);
    file.at += size;
    return size;
}

uint32_t word_at(size_t index) {
    uint32_t word = 0;
    for (size_t i = 0; i < 4; i++) word |= (uint32_t)file.bytes[4 * index + i] << 8 * i;
    return word;
}

void set_word(size_t index, uint32_t word) {
    for (size_t i = 0; i < 4; i++) file.bytes[4 * index + i] = (uint8_t)(word >> 8 * i);
}

/* CRC-32 from its definition. */
static uint32_t crc_of(const uint8_t *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t i = table[255] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    uint32_t crc = 0xFFFFFFFFU;
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    return ~crc;
}

void repair_checksums(void) {
    const size_t last = file.size / 4 - 1;
    set_word(AT_HEADER_CHECKSUM, crc_of(file.bytes, 4 * AT_HEADER_CHECKSUM));
    set_word(last, crc_of(file.bytes + 4 * AT_CONTENTS, 4 * (last - AT_CONTENTS)));
}

clack_status load_from_file(clack_world *world, const clack_catalog *catalog) {
    file.at = 0;
    return clack_load(world, catalog, read_file, NULL);
}
