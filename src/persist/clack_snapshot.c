/* Exact snapshots. A long array that is mostly in use is copied whole, which is quickest. The others are
 * packed, which is smallest: a record keeps only those of its words of state that differ from the record
 * before, and a bit for each word says which. */
#include "clack_snapshot.h"

enum { LONG_ARRAY = 16, MOST_WORDS = sizeof(ck_joint) / 4 };
CK_RELY_ON(the_joint_is_the_largest_record,
           sizeof(ck_body) <= sizeof(ck_joint) && sizeof(ck_motion) <= sizeof(ck_joint) &&
               sizeof(ck_shape) <= sizeof(ck_joint) && sizeof(ck_contact) <= sizeof(ck_joint));

typedef enum { MEASURE, TAKE, RESTORE } direction;

typedef struct {
    direction way;
    ck_word *words; /* NULL while measuring */
    size_t at;
    size_t marks_at; /* the word that holds the current bits */
    uint32_t mark;   /* the next of those, or 0 if they are used up */
} cursor;

typedef struct CK_MAY_ALIAS {
    uint32_t words[8];
} block;

/* A small C library's memcpy goes byte by byte. */
static void copy_words(ck_word *to, const ck_word *from, size_t count) {
    for (; count >= 8; count -= 8, to += 8, from += 8) *(block *)to = *(const block *)from;
    while (count--) *to++ = *from++;
}

static void pass_whole(cursor *c, void *data, size_t size) {
    if (c->way == TAKE) copy_words(c->words + c->at, data, size / 4);
    if (c->way == RESTORE) copy_words(data, c->words + c->at, size / 4);
    c->at += size / 4;
}

/* Returns the word, which takes only a bit if it is the expected one. */
CK_INLINE uint32_t pass_word(cursor *c, direction way, uint32_t word, uint32_t expected) {
    if (!c->mark) {
        c->mark = 1;
        c->marks_at = c->at++;
        if (way == TAKE) c->words[c->marks_at] = 0;
    }
    const uint32_t mark = c->mark;
    c->mark <<= 1;
    if (way == RESTORE) return c->words[c->marks_at] & mark ? c->words[c->at++] : expected;
    if (word == expected) return word;
    if (way == TAKE) {
        c->words[c->marks_at] |= mark;
        c->words[c->at] = word;
    }
    c->at++;
    return word;
}

/* Which words of a record hold state, after the first. Returns how many. */
static unsigned list_words(const ck_layout *layout, uint8_t *list) {
    unsigned count = 0;
    for (unsigned i = 0; i < layout->size / 4U; i++) list[i] = 0;
    for (const ck_field *field = layout->fields, *end = field + layout->count; field != end; field++)
        list[field->offset / 4] = list[(field->offset + field->size - 1) / 4] = 1;
    for (unsigned i = 1; i < layout->size / 4U; i++)
        if (list[i]) list[count++] = (uint8_t)i;
    return count;
}

static void pass_array(cursor *shared, const ck_layout *layout, void *records, unsigned slots, unsigned used,
                       bool may_be_free) {
    const size_t stride = layout->size / 4U;
    if (!slots || (slots > LONG_ARRAY && 2 * used > slots)) {
        if (slots) pass_whole(shared, records, (size_t)slots * layout->size);
        return;
    }
    uint8_t list[MOST_WORDS];
    const unsigned count = list_words(layout, list);
    cursor c = *shared;
    const ck_word *before = NULL;
    for (ck_word *record = records; slots--; record += stride) {
        const uint32_t head = pass_word(&c, c.way, c.way == RESTORE ? 0 : record[0], 0);
        if (c.way == RESTORE) {
            for (size_t i = 1; i < stride; i++) record[i] = 0;
            record[0] = head;
        }
        if (may_be_free && !ck_record_is_live(record)) continue;
        for (const uint8_t *i = list; i != list + count; i++) {
            const uint32_t expected = before ? before[*i] : 0;
            if (c.way == RESTORE)
                record[*i] = pass_word(&c, RESTORE, 0, expected);
            else
                pass_word(&c, c.way, record[*i], expected);
        }
        before = record;
    }
    *shared = c;
}

static void pass_pool(cursor *c, const ck_layout *layout, void *records, const ck_pool *pool) {
    pass_array(c, layout, records, pool->peak, pool->used, true);
}

/* It writes to the world only when restoring. */
static void pass_state(cursor *c, clack_world *world) {
    for (unsigned i = 0; i < ck_world_layout.count; i++) {
        const ck_field *field = &ck_world_layout.fields[i];
        const uint32_t bits = pass_word(c, c->way, ck_get_field(world, field), 0);
        if (c->way == RESTORE) ck_set_field(world, field, bits);
    }
    pass_whole(c, (void *)&world->joint_stages, sizeof(const struct clack_joint_stages_ *));
    pass_whole(c, (void *)&world->apply_fields, sizeof world->apply_fields);
    pass_pool(c, &ck_body_layout, world->bodies, &world->body_pool);
    pass_pool(c, &ck_shape_layout, world->shapes, &world->shape_pool);
    pass_pool(c, &ck_contact_layout, world->contacts, &world->contact_pool);
    pass_pool(c, &ck_joint_layout, world->joints, &world->joint_pool);
    pass_array(c, &ck_motion_layout, world->motions + 1, world->motion_pool.used, world->motion_pool.used,
               false);
    pass_whole(c, world->tree.pairs, world->tree.pair_count * sizeof(clack_tree_pair_));
    pass_whole(c, world->tile_edits, world->tile_edit_pool.used * sizeof(clack_tile_edit));
    for (unsigned i = 0; i < ck_queued_events(world); i++)
        pass_whole(c, ck_queued_event(world, i), sizeof(clack_event));
}

/* After the head come the slots that each pool needs, and then the state. */
enum { STATE_WORD = CK_HEAD_WORDS + CK_POOL_COUNT };

static size_t pass_world(const clack_world *world, direction way, const void *buffer) {
    cursor c = {way, (ck_word *)buffer, STATE_WORD, 0, 0};
    pass_state(&c, (clack_world *)world);
    return 4 * c.at;
}

clack_status ck_check_buffer(const clack_world *world, const void *buffer) {
    const clack_status status = buffer ? ck_check_unlocked(world) : CLACK_ERR_INVALID;
    return status || (uintptr_t)buffer % 4 == 0 ? status : CLACK_ERR_BUFFER;
}

clack_status ck_check_snapshot(const clack_world *world, const void *buffer, size_t size, uint32_t mark) {
    const ck_word *words = buffer;
    const clack_status status = ck_check_buffer(world, buffer);
    if (status) return status;
    if (size < CK_HEAD_WORDS * sizeof *words) return CLACK_ERR_TRUNCATED;
    if (words[CK_MARK_WORD] == mark + !CK_NUMBER_FORMAT) return CLACK_ERR_NUMBER_FORMAT;
    if (words[CK_MARK_WORD] != mark + CK_NUMBER_FORMAT) return CLACK_ERR_CORRUPT;
    return size < words[CK_SIZE_WORD] ? CLACK_ERR_TRUNCATED : CLACK_OK;
}

size_t clack_snapshot_size(const clack_world *world) {
    return CK_REPORT(ck_check_unlocked(world)) ? 0 : pass_world(world, MEASURE, NULL);
}

clack_status clack_snapshot_take(const clack_world *world, void *buffer, size_t size) {
    clack_status status = ck_check_buffer(world, buffer);
    if (!status && size < pass_world(world, MEASURE, NULL)) status = CLACK_ERR_BUFFER;
    if (status) return CK_REPORT(status);
    ck_word *words = buffer;
    uint16_t slots[CK_POOL_COUNT];
    ck_count_slots(world, slots);
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) words[CK_HEAD_WORDS + i] = slots[i];
    words[CK_MARK_WORD] = CK_EXACT_MARK + CK_NUMBER_FORMAT;
    words[CK_SIZE_WORD] = (uint32_t)pass_world(world, TAKE, buffer);
    return CLACK_OK;
}

clack_status clack_snapshot_restore(clack_world *world, const void *buffer, size_t size) {
    clack_status status = ck_check_snapshot(world, buffer, size, CK_EXACT_MARK);
    if (status) return CK_REPORT(status);
    const ck_word *words = buffer;
    uint16_t slots[CK_POOL_COUNT];
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) slots[i] = (uint16_t)words[CK_HEAD_WORDS + i];
    status = ck_check_room(world, slots);
    if (status) return CK_REPORT(status);
    ck_claim_slots(world, slots);
    pass_world(world, RESTORE, buffer);
    ck_set_units(world, world->units_per_meter);
    ck_set_timing(world, world->timing.dt);
    /* A leaf's place is kept in the pair of its own number, which may be past those in use. */
    if (world->shape_pool.peak > world->tree.pair_count)
        for (unsigned e = 0; e < 2U * world->tree.pair_count; e += e ? 1 : 2) ck_tree_adopt(&world->tree, e);
    return CLACK_OK;
}
