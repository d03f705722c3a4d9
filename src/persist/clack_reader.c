/* Reading the words, the header and the checksums of a save, which every format shares. */
#include "clack_load.h"

static uint32_t read_word(ck_reader *r) {
    uint8_t bytes[4] = {0, 0, 0, 0};
    for (size_t have = 0; have < sizeof bytes && !r->ended;) {
        const size_t more = r->read(r->context, bytes + have, sizeof bytes - have);
        r->ended = !more || more > sizeof bytes - have;
        have += more;
    }
    if (r->ended) r->status = CLACK_ERR_TRUNCATED;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

uint32_t ck_get_word(ck_reader *r) {
    ck_require(r, r->left);
    if (!r->left) return 0;
    r->left--;
    const uint32_t word = read_word(r);
    r->crc = ck_crc(r->crc, word);
    return word;
}

uint16_t ck_get_up_to(ck_reader *r, uint32_t most) {
    const uint32_t word = ck_get_word(r);
    ck_require(r, word <= most);
    return r->status ? 0 : (uint16_t)word;
}

/* Damage can look like any other fault, so the checksum has the last word. */
void ck_get_checksum(ck_reader *r) {
    ck_require(r, !r->left);
    while (r->left && !r->ended) ck_get_word(r);
    if (read_word(r) != r->crc && !r->ended) r->status = CLACK_ERR_CORRUPT;
    r->crc = 0;
}

uint32_t ck_get_header(ck_reader *r) {
    enum { FRAME_WORDS = CK_HEADER_WORDS + 2 }; /* with the two checksums */
    r->left = CK_HEADER_WORDS;
    ck_require(r, ck_get_word(r) == CK_SAVE_MARK);
    if (r->status) return 0;
    r->version = ck_get_word(r);
    const uint32_t format = ck_get_word(r);
    if (r->version > CLACK_SAVE_VERSION) ck_refuse(r, CLACK_ERR_VERSION);
    if (format == !CK_NUMBER_FORMAT) ck_refuse(r, CLACK_ERR_NUMBER_FORMAT);
    r->simulation_version = ck_get_word(r);
    const uint32_t size = ck_get_word(r);
    ck_require(r, r->version && format == CK_NUMBER_FORMAT && size % 4 == 0 && size / 4 >= FRAME_WORDS);
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) r->slots[i] = ck_get_up_to(r, CLACK_MAX_CAPACITY);
    ck_get_checksum(r);
    r->left = size / 4 - FRAME_WORDS;
    return size;
}
