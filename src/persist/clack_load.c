/* Reading a save. A check and a load take the same path, but a check reads each record into a spare one. */
#include "../world/clack_body.h"
#include "clack_format.h"

typedef struct {
    clack_read_fn *read;
    void *context;
    clack_status status; /* the first fault */
    bool ended;          /* the callback has no more */
    uint32_t left;       /* words before the next checksum */
    uint32_t crc;
    uint32_t simulation_version;
    uint16_t slots[CK_POOL_COUNT];
} reader;

typedef struct {
    reader in;
    const clack_catalog *catalog;
    bool stores;       /* a load, not a check */
    bool uses_caches;  /* they are from this simulation version */
    clack_world world; /* a copy, so that a refusal leaves the caller's alone */
    union {
        ck_body body;
        ck_motion motion;
        ck_shape shape;
        ck_contact contact;
        ck_joint joint;
        clack_event event;
        clack_tile_edit tile_edit;
    } spare;
} loader;

static void refuse(reader *r, clack_status status) {
    if (!r->status) r->status = status;
}

static void require(reader *r, bool condition) {
    if (!condition) refuse(r, CLACK_ERR_CORRUPT);
}

static uint32_t read_word(reader *r) {
    uint8_t bytes[4] = {0, 0, 0, 0};
    for (size_t have = 0; have < sizeof bytes && !r->ended;) {
        const size_t more = r->read(r->context, bytes + have, sizeof bytes - have);
        r->ended = !more || more > sizeof bytes - have;
        have += more;
    }
    if (r->ended) r->status = CLACK_ERR_TRUNCATED;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t get(reader *r) {
    require(r, r->left);
    if (!r->left) return 0;
    r->left--;
    const uint32_t word = read_word(r);
    r->crc = ck_crc(r->crc, word);
    return word;
}

static uint16_t get_up_to(reader *r, uint32_t most) {
    const uint32_t word = get(r);
    require(r, word <= most);
    return r->status ? 0 : (uint16_t)word;
}

/* Damage can look like any other fault, so the checksum has the last word. */
static void get_checksum(reader *r) {
    require(r, !r->left);
    while (r->left && !r->ended) get(r);
    if (read_word(r) != r->crc && !r->ended) r->status = CLACK_ERR_CORRUPT;
    r->crc = 0;
}

/* Returns the size of the save. */
static uint32_t get_header(reader *r) {
    enum { FRAME_WORDS = CK_HEADER_WORDS + 2 }; /* with the two checksums */
    r->left = CK_HEADER_WORDS;
    require(r, get(r) == CK_SAVE_MARK);
    if (r->status) return 0;
    const uint32_t version = get(r), format = get(r);
    if (version > CLACK_SAVE_VERSION) refuse(r, CLACK_ERR_VERSION);
    if (format == !CK_NUMBER_FORMAT) refuse(r, CLACK_ERR_NUMBER_FORMAT);
    r->simulation_version = get(r);
    const uint32_t size = get(r);
    require(r, version && format == CK_NUMBER_FORMAT && size % 4 == 0 && size / 4 >= FRAME_WORDS);
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) r->slots[i] = get_up_to(r, CLACK_MAX_CAPACITY);
    get_checksum(r);
    r->left = size / 4 - FRAME_WORDS;
    return size;
}

static void get_borrowed(loader *l, ck_shape *shape) {
    const uint32_t place = get(&l->in), checksum = get(&l->in);
    const clack_borrowed *entry = place < l->catalog->geometry_count ? &l->catalog->geometry[place] : NULL;
    if (!entry || entry->kind->type != shape->type || entry->kind->check(&l->world, entry->data) ||
        entry->kind->checksum(entry->data) != checksum) {
        refuse(&l->in, CLACK_ERR_MISSING_GEOMETRY);
    } else if (ck_is_terrain(shape)) {
        shape->form.terrain.data = entry->data;
        shape->form.terrain.kind = entry->kind->terrain;
    } else {
        shape->form.polygon.data = entry->data;
    }
}

static void get_kind(loader *l, ck_joint *joint) {
    const uint32_t id = get(&l->in);
    require(&l->in, id >= CLACK_REVOLUTE && id <= CLACK_RATCHET);
    for (uint32_t i = 0; i < l->catalog->kind_count; i++) {
        const clack_joint_kind *kind = l->catalog->kinds[i];
        if (kind->joint->id != id) continue;
        joint->kind = kind->joint;
        l->world.joint_stages = kind->stages;
        return;
    }
    refuse(&l->in, CLACK_ERR_MISSING_KIND);
}

static void get_field(loader *l, void *record, const ck_field *field, unsigned rule) {
    if (l->in.status || rule == CK_OMIT || rule == CK_AN_ADDRESS || !ck_has_field(record, field)) return;
    if (rule == CK_A_BORROWED) {
        get_borrowed(l, record);
    } else if (rule == CK_A_JOINT_KIND) {
        get_kind(l, record);
    } else {
        const uint32_t word = get(&l->in);
        require(&l->in, ck_obeys(word, rule, l->in.slots) && ck_decode(&l->world, record, field, rule, word));
    }
}

/* Returns whether all is still well. */
static bool get_record(loader *l, const ck_layout *layout, void *record) {
    const ck_field *const end = layout->fields + layout->count;
    for (const ck_field *field = layout->fields; field != end; field++)
        get_field(l, record, field, field->scene);
    const uint16_t cached = get_up_to(&l->in, UINT16_MAX);
    const uint32_t left_after = l->in.left - cached;
    if (l->uses_caches)
        for (const ck_field *field = layout->fields; field != end; field++)
            get_field(l, record, field, field->cache);
    else
        while (l->in.left != left_after && !l->in.status) get(&l->in);
    require(&l->in, l->in.left == left_after);
    return !l->in.status;
}

/* Where a record is to be read into, zeroed. */
static void *blank(loader *l, const ck_layout *layout, void *records, size_t index) {
    char *record = l->stores ? (char *)records + index * layout->size : (char *)&l->spare;
    ck_clear_words(record, layout->size);
    return record;
}

/* The record, if its slot is live and all is still well. */
static void *get_slot(loader *l, unsigned pool, const ck_layout *layout, void *records, unsigned index) {
    uint16_t *head = blank(l, layout, records, index);
    head[0] = get_up_to(&l->in, pool == CK_CONTACTS ? 1 : UINT16_MAX);
    head[1] = CK_NONE;
    if (ck_record_is_live(head)) {
        ck_pool_at(&l->world, pool)->used++;
        get_record(l, layout, head);
        require(&l->in, ck_record_is_live(head));
        return l->in.status ? NULL : head;
    }
    head[1] = get_up_to(&l->in, CK_NONE);
    require(&l->in, ck_obeys(head[1], ck_next_rule(pool), l->in.slots));
    return NULL;
}

static void get_settings(loader *l) {
    clack_world *world = &l->world;
    if (!get_record(l, &ck_world_layout, world)) return;
    require(&l->in, ck_validate_settings(world));
    if (l->in.status) return;
    ck_set_units(world, world->units_per_meter);
    ck_set_timing(world, world->timing.dt, l->uses_caches ? world->timing.substeps : 1);
}

/* Enough for the world to be checked. The rest waits for rebuild_caches. */
static void start_motion(ck_motion *motion, bool dynamic) {
    ck_twist *v = &motion->velocity, *f = &motion->force;
    *v = ck_hold_twist(v, CK_MAX_SPEED);
    *f = ck_hold_twist(f, FINE(16));
    if (!(motion->flags & CK_MASS_GIVEN)) motion->mass = SCALE(1);
    motion->flags |= dynamic ? CK_SPECIAL | CK_DYNAMIC : CK_SPECIAL;
}

static void get_body(loader *l, uint16_t index) {
    ck_body *body = get_slot(l, CK_BODIES, &ck_body_layout, l->world.bodies, index);
    if (!body) return;
    const unsigned type = body->type;
    body->frame.rotation = ck_rotation(body->turn);
    if (body->flags & CLACK_BODY_BULLET) l->world.has_bullets = true;
    body->motion = get_up_to(&l->in, l->in.slots[CK_MOTIONS]);
    require(&l->in, body->motion || type == CLACK_STATIC);
    if (!body->motion) return;
    ck_motion *motion = blank(l, &ck_motion_layout, l->world.motions, body->motion);
    motion->body = index;
    if (get_record(l, &ck_motion_layout, motion) && !l->uses_caches)
        start_motion(motion, type == CLACK_DYNAMIC);
    require(&l->in, ck_validate_motion(&l->world, motion));
}

static void get_shape(loader *l, uint16_t index) {
    ck_shape *shape = get_slot(l, CK_SHAPES, &ck_shape_layout, l->world.shapes, index);
    if (!shape) return;
    require(&l->in, ck_validate_shape(&l->world, shape));
    ck_bounds leaf = {0, 0, 0, 0};
    get_record(l, &ck_leaf_layout, &leaf);
    require(&l->in, leaf.min_x <= leaf.max_x && leaf.min_y <= leaf.max_y);
    if (l->in.status || !l->stores) return;
    const ck_body *body = ck_body_of(&l->world, shape);
    if (!l->uses_caches) {
        leaf = ck_bounds_at(body->frame.position, ck_shape_box(shape, body->frame.rotation), l->world.margin);
        shape->search = CK_NEW_BOUNDS;
    }
    if (ck_is_enabled(body)) ck_tree_insert(&l->world.tree, index, &leaf);
}

static void get_records(loader *l) {
    clack_world *world = &l->world;
    const reader *in = &l->in;
    for (uint16_t i = 0; i < in->slots[CK_BODIES] && !in->status; i++) get_body(l, i);
    for (uint16_t i = 0; i < in->slots[CK_SHAPES] && !in->status; i++) get_shape(l, i);
    for (unsigned i = 0; i < in->slots[CK_CONTACTS] && !in->status; i++) {
        ck_contact *contact = get_slot(l, CK_CONTACTS, &ck_contact_layout, world->contacts, i);
        if (contact && !l->uses_caches) contact->flags |= CK_RECHECK;
    }
    for (unsigned i = 0; i < in->slots[CK_JOINTS] && !in->status; i++) {
        const ck_joint *joint = get_slot(l, CK_JOINTS, &ck_joint_layout, world->joints, i);
        if (joint) require(&l->in, ck_validate_joint(joint));
    }
    for (unsigned i = 0; i < ck_queued_events(world) && !in->status; i++)
        get_record(l, &ck_event_layout, blank(l, &ck_event_layout, world->events, i));
    for (unsigned i = 0; i < in->slots[CK_TILE_EDITS] && !in->status; i++)
        get_record(l, &ck_tile_edit_layout, blank(l, &ck_tile_edit_layout, world->tile_edits, i));
}

static void link_motions(clack_world *world) {
    for (unsigned i = 0; i < world->body_pool.peak; i++)
        if (ck_is_live(&world->bodies[i].slot))
            ck_assign_motion(world, &world->bodies[i], world->bodies[i].motion);
}

/* For a save from another simulation version: finds the masses again, and has everything look round. */
static void rebuild_caches(clack_world *world) {
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        ck_body *body = &world->bodies[i];
        if (!ck_is_live(&body->slot)) continue;
        for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
            if (body->type == CLACK_STATIC) ck_linked_contact(world, link)->flags |= CK_GROUNDED;
        if (body->motion) {
            ck_motion *motion = ck_motion_of(world, body);
            const ck_twist force = motion->force;
            ck_update_mass(world, body);
            motion->force = force;
        }
        if (ck_is_awake(world, body))
            ck_update_bounds(world, body);
        else if (ck_is_enabled(body))
            ck_make_pending(world, body);
    }
}

/* `world` gives the room, and may be NULL. */
static clack_status get_save(loader *l, const clack_world *world) {
    if (!l->in.read || !l->catalog) return CLACK_ERR_INVALID;
    get_header(&l->in);
    if (world && !l->in.status) l->in.status = ck_check_room(world, l->in.slots);
    if (l->in.status) return l->in.status;
    l->uses_caches = l->in.simulation_version == CLACK_SIMULATION_VERSION;
    ck_claim_slots(&l->world, l->in.slots);
    get_settings(l);
    get_records(l);
    get_checksum(&l->in);
    return l->in.status;
}

clack_status clack_save_inspect(clack_read_fn *read, void *context, clack_save_info *out) {
    if (!read) return CLACK_ERR_INVALID;
    reader r = {.read = read, .context = context};
    const uint32_t size = get_header(&r);
    const uint16_t *n = r.slots;
    if (!r.status && out)
        *out = (clack_save_info){size, r.simulation_version, {n[0], n[1], n[2], n[3], n[4], n[5], n[6]}};
    return r.status;
}

clack_status clack_save_check(const clack_world *world, const clack_catalog *catalog, clack_read_fn *read,
                              void *context) {
    loader l = {.in = {.read = read, .context = context}, .catalog = ck_open_catalog(catalog)};
    return CK_REPORT(get_save(&l, world));
}

clack_status clack_load(clack_world *world, const clack_catalog *catalog, clack_read_fn *read,
                        void *context) {
    clack_status status = ck_check_unlocked(world);
    if (!status && world->body_pool.peak) status = CLACK_ERR_IN_USE;
    if (status) return CK_REPORT(status);
    loader l = {
        .in = {.read = read, .context = context}, .catalog = ck_open_catalog(catalog), .stores = true};
    l.world = *world;
    status = get_save(&l, world);
    if (!status && !ck_validate_world(&l.world, l.uses_caches)) status = CLACK_ERR_CORRUPT;
    if (status) return CK_REPORT(status);
    link_motions(&l.world);
    if (!l.uses_caches) rebuild_caches(&l.world);
    *world = l.world;
    return CLACK_OK;
}
