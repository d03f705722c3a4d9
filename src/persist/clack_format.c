/* What writing and reading a save share: checksums, catalogs and the ranges of words. */
#include "clack_format.h"

uint32_t ck_crc(uint32_t crc, uint32_t word) {
    static const uint32_t by_nibble[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
        0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    crc = ~crc ^ word;
    for (int i = 0; i < 8; i++) crc = crc >> 4 ^ by_nibble[crc & 15];
    return ~crc;
}

const clack_catalog *ck_open_catalog(const clack_catalog *catalog) {
    static const clack_catalog empty = {NULL, 0, NULL, 0};
    if (!catalog) return &empty;
    for (uint32_t i = 0; i < catalog->geometry_count; i++)
        if (!catalog->geometry || !catalog->geometry[i].kind || !catalog->geometry[i].data) return NULL;
    for (uint32_t i = 0; i < catalog->kind_count; i++)
        if (!catalog->kinds || !catalog->kinds[i]) return NULL;
    return catalog;
}

bool ck_in_range(uint32_t word, const ck_range *range, bool is_real) {
    if (is_real) return ck_real_of(word) >= range->number.low && ck_real_of(word) <= range->number.high;
    return (int32_t)word >= range->whole.low && (int32_t)word <= range->whole.high;
}

uint32_t ck_widen_field(const void *record, const ck_field *field, const ck_range *range) {
    const uint32_t bits = ck_get_field(record, field), sign = (uint32_t)1 << (8 * field->size - 1);
    return range->whole.low < 0 ? (bits ^ sign) - sign : bits;
}

bool ck_narrow_field(void *record, const ck_field *field, const ck_range *range, uint32_t word) {
    ck_set_field(record, field, word);
    return ck_widen_field(record, field, range) == word;
}
