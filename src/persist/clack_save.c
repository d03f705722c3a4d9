/* Writing a save. A first pass writes nothing: it finds the size, and whatever would be refused. */
#include "clack_format1.h"

typedef struct {
    const clack_world *world;
    const clack_catalog *catalog; /* NULL when only the size is wanted */
    clack_write_fn *write;        /* NULL in the first pass */
    void *context;
    clack_status status;
    uint32_t size, crc;
    uint16_t slots[CK_POOL_COUNT];
} writer;

static void put(writer *w, uint32_t word) {
    w->size += 4;
    if (!w->write || w->status) return;
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    w->crc = ck_crc(w->crc, word);
    if (!w->write(w->context, bytes, sizeof bytes)) w->status = CLACK_ERR_WRITE;
}

static void put_borrowed(writer *w, const ck_shape *shape) {
    const uint32_t count = w->catalog ? w->catalog->geometry_count : 0;
    uint32_t place = 0, checksum = 0;
    for (; place < count; place++) {
        const clack_borrowed *entry = &w->catalog->geometry[place];
        if (entry->data != ck_borrowed_data(shape) || entry->kind->type != shape->type) continue;
        if (w->write) checksum = entry->kind->checksum(entry->data);
        break;
    }
    if (place == count) w->status = CLACK_ERR_MISSING_GEOMETRY;
    put(w, place);
    put(w, checksum);
}

/* Better no save than one that will not load. */
static void put_if_allowed(writer *w, uint32_t word, bool allowed) {
    if (!w->status && !allowed) w->status = CLACK_ERR_RANGE;
    put(w, word);
}

static void put_scene_word(writer *w, const void *record, const ck_field *field) {
    if (field->rule == CK_F1_BORROWED) {
        put_borrowed(w, record);
    } else if (field->rule == CK_F1_JOINT_KIND) {
        put(w, ((const ck_joint *)record)->kind->id);
    } else {
        const uint32_t word = ck_f1_encode(w->world, record, field);
        put_if_allowed(w, word, ck_f1_allows(word, field->rule, w->slots));
    }
}

static void put_caches(writer *w, const ck_layout *layout, const void *record) {
    const ck_field *const end = layout->fields + layout->count;
    uint32_t count = 0;
    for (const ck_field *field = layout->fields; field != end; field++)
        count += ck_is_cached(field) && ck_has_field(record, field);
    put(w, count);
    for (const ck_field *field = layout->fields; field != end; field++) {
        if (!ck_is_cached(field) || !ck_has_field(record, field)) continue;
        const uint32_t word = ck_widen_field(record, field, &ck_cache_ranges[field->rule]);
        put_if_allowed(w, word, ck_cache_allows(word, field->rule, w->slots));
    }
}

static void put_record(writer *w, const ck_f1_record *type, const void *record) {
    for (unsigned i = 0; i < type->count; i++)
        if (ck_f1_has_word(record, &type->words[i], CLACK_SAVE_VERSION))
            put_scene_word(w, record, &type->words[i]);
    put_caches(w, type->live, record);
}

/* Returns whether the slot is live. */
static bool put_slot(writer *w, const ck_f1_record *type, const void *record) {
    const uint16_t *head = record;
    const bool live = ck_record_is_live(record);
    put(w, type == &ck_f1_contact ? live : head[0]);
    if (live)
        put_record(w, type, record);
    else
        put(w, head[1]);
    return live;
}

/* The motions that are not awake are numbered afresh, so that equal states give equal saves. */
static void put_bodies(writer *w) {
    const clack_world *world = w->world;
    unsigned last_motion = world->awake_count;
    for (unsigned i = 0; i < w->slots[CK_BODIES]; i++) {
        const ck_body *body = &world->bodies[i];
        if (!put_slot(w, &ck_f1_body, body)) continue;
        put(w, !body->motion || ck_is_awake(world, body) ? body->motion : ++last_motion);
        if (body->motion) put_record(w, &ck_f1_motion, ck_motion_of(world, body));
    }
}

static void put_shapes(writer *w) {
    static const ck_bounds no_leaf = {0, 0, 0, 0};
    const clack_world *world = w->world;
    for (unsigned i = 0; i < w->slots[CK_SHAPES]; i++) {
        const ck_shape *shape = &world->shapes[i];
        if (put_slot(w, &ck_f1_shape, shape))
            put_caches(w, &ck_leaf_layout,
                       ck_is_enabled(ck_body_of(world, shape)) ? ck_leaf_bounds(&world->tree, i) : &no_leaf);
    }
}

static void put_save(writer *w) {
    const clack_world *world = w->world;
    const uint32_t size = w->size;
    w->size = 0;
    ck_count_slots(world, w->slots);
    put(w, CK_SAVE_MARK);
    put(w, CLACK_SAVE_VERSION);
    put(w, CK_NUMBER_FORMAT);
    put(w, CLACK_SIMULATION_VERSION);
    put(w, size);
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) put(w, w->slots[i]);
    put(w, w->crc);
    w->crc = 0;

    put_record(w, &ck_f1_world, world);
    put_bodies(w);
    put_shapes(w);
    for (unsigned i = 0; i < w->slots[CK_CONTACTS]; i++) put_slot(w, &ck_f1_contact, &world->contacts[i]);
    for (unsigned i = 0; i < w->slots[CK_JOINTS]; i++) put_slot(w, &ck_f1_joint, &world->joints[i]);
    for (unsigned i = 0; i < ck_queued_events(world); i++)
        put_record(w, &ck_f1_event, ck_queued_event(world, i));
    for (unsigned i = 0; i < w->slots[CK_TILE_EDITS]; i++)
        put_record(w, &ck_f1_tile_edit, &world->tile_edits[i]);
    put(w, w->crc);
}

size_t clack_save_size(const clack_world *world) {
    if (CK_REPORT(ck_check_unlocked(world))) return 0;
    writer w = {.world = world};
    put_save(&w);
    return w.size;
}

clack_status clack_save(const clack_world *world, const clack_catalog *catalog, clack_write_fn *write,
                        void *context) {
    writer w = {.world = world, .catalog = ck_open_catalog(catalog), .context = context};
    w.status = write && w.catalog ? ck_check_unlocked(world) : CLACK_ERR_INVALID;
    if (!w.status) put_save(&w);
    w.write = write;
    if (!w.status) put_save(&w);
    return CK_REPORT(w.status);
}
