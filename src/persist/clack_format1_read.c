/* Reading the records of formats 1 and 2. A check and a load take the same path, but a check reads each
 * record into a spare one. */
#include "clack_format1.h"
#include "clack_load.h"

static void get_borrowed(ck_loader *l, ck_shape *shape) {
    const uint32_t place = ck_get_word(&l->in), checksum = ck_get_word(&l->in);
    const clack_borrowed *entry = place < l->catalog->geometry_count ? &l->catalog->geometry[place] : NULL;
    if (!entry || entry->kind->type != shape->type || entry->kind->check(&l->world, entry->data) ||
        entry->kind->checksum(entry->data) != checksum) {
        ck_refuse(&l->in, CLACK_ERR_MISSING_GEOMETRY);
    } else if (ck_is_terrain(shape)) {
        shape->form.terrain.data = entry->data;
        shape->form.terrain.kind = entry->kind->terrain;
    } else {
        shape->form.polygon.data = entry->data;
    }
}

static void get_kind(ck_loader *l, ck_joint *joint) {
    const uint32_t id = ck_get_word(&l->in);
    ck_require(&l->in,
               id >= CLACK_REVOLUTE && id <= (l->in.version == 1 ? CK_F1_LAST_KIND : CK_F2_LAST_KIND));
    for (uint32_t i = 0; i < l->catalog->kind_count; i++) {
        const clack_joint_kind *kind = l->catalog->kinds[i];
        if (!kind->joint || kind->joint->id != id) continue;
        joint->kind = kind->joint;
        l->world.joint_stages = kind->stages;
        return;
    }
    ck_refuse(&l->in, CLACK_ERR_MISSING_KIND);
}

static void find_fields(ck_loader *l) {
    for (uint32_t i = 0; i < l->catalog->kind_count; i++) {
        if (!l->catalog->kinds[i]->apply_fields) continue;
        l->world.apply_fields = l->catalog->kinds[i]->apply_fields;
        return;
    }
    ck_refuse(&l->in, CLACK_ERR_MISSING_KIND);
}

static void get_scene_word(ck_loader *l, void *record, const ck_field *field) {
    if (field->rule == CK_F1_BORROWED) {
        get_borrowed(l, record);
    } else if (field->rule == CK_F1_JOINT_KIND) {
        get_kind(l, record);
    } else {
        const uint32_t word = ck_get_word(&l->in);
        ck_require(&l->in, ck_f1_allows(word, field->rule, l->in.slots) &&
                               ck_f1_decode(&l->world, record, field, word));
    }
}

static void get_caches(ck_loader *l, const ck_layout *layout, void *record) {
    ck_reader *in = &l->in;
    const uint16_t count = ck_get_up_to(in, UINT16_MAX);
    const uint32_t left_after = in->left - count;
    for (unsigned i = 0; i < layout->count && l->uses_caches && !in->status; i++) {
        const ck_field *field = &layout->fields[i];
        if (!ck_is_cached(field) || !ck_has_field(record, field)) continue;
        const uint32_t word = ck_get_word(in);
        ck_require(in, ck_cache_allows(word, field->rule, in->slots) &&
                           ck_narrow_field(record, field, &ck_cache_ranges[field->rule], word));
    }
    while (!l->uses_caches && in->left != left_after && !in->status) ck_get_word(in);
    ck_require(in, in->left == left_after);
}

/* Returns whether all is still well. */
static bool get_record(ck_loader *l, const ck_f1_record *type, void *record) {
    for (unsigned i = 0; i < type->count && !l->in.status; i++)
        if (ck_f1_has_word(record, &type->words[i], l->in.version))
            get_scene_word(l, record, &type->words[i]);
    get_caches(l, type->live, record);
    return !l->in.status;
}

/* Where a record is to be read into, zeroed. */
static void *blank(ck_loader *l, const ck_f1_record *type, void *records, size_t index) {
    char *record = l->stores ? (char *)records + index * type->live->size : (char *)&l->spare;
    ck_clear_words(record, type->live->size);
    return record;
}

/* The record, if its slot is live and all is still well. */
static void *get_slot(ck_loader *l, unsigned pool, const ck_f1_record *type, void *records, unsigned index) {
    uint16_t *head = blank(l, type, records, index);
    head[0] = ck_get_up_to(&l->in, pool == CK_CONTACTS ? 1 : UINT16_MAX);
    head[1] = CK_NONE;
    if (ck_record_is_live(head)) {
        ck_pool_at(&l->world, pool)->used++;
        get_record(l, type, head);
        ck_require(&l->in, ck_record_is_live(head));
        return l->in.status ? NULL : head;
    }
    head[1] = ck_get_up_to(&l->in, CK_F1_NONE);
    ck_require(&l->in, ck_f1_allows(head[1], ck_f1_next_free(pool), l->in.slots));
    return NULL;
}

static void get_settings(ck_loader *l) {
    clack_world *world = &l->world;
    /* What format 1 has no words for. */
    world->friction_mixing = CLACK_MIX_GEOMETRIC;
    world->restitution_mixing = CLACK_MIX_GREATEST;
    ck_clear_words(world->unheard, sizeof world->unheard);
    if (!get_record(l, &ck_f1_world, world)) return;
    ck_require(&l->in, ck_validate_settings(world));
    if (l->in.status) return;
    ck_set_units(world, world->units_per_meter);
    ck_set_timing(world, world->timing.dt);
}

static void get_body(ck_loader *l, uint16_t index) {
    ck_body *body = get_slot(l, CK_BODIES, &ck_f1_body, l->world.bodies, index);
    if (!body) return;
    const unsigned type = body->type;
    body->frame.rotation = ck_rotation(body->turn);
    body->motion = ck_get_up_to(&l->in, l->in.slots[CK_MOTIONS]);
    ck_require(&l->in, body->motion || type == CLACK_STATIC);
    if (!body->motion) return;
    ck_motion *motion = blank(l, &ck_f1_motion, l->world.motions, body->motion);
    motion->body = index;
    if (get_record(l, &ck_f1_motion, motion) && !l->uses_caches)
        ck_start_motion(motion, type == CLACK_DYNAMIC);
    ck_require(&l->in, ck_validate_motion(&l->world, motion));
}

static void get_shape(ck_loader *l, uint16_t index) {
    ck_shape *shape = get_slot(l, CK_SHAPES, &ck_f1_shape, l->world.shapes, index);
    if (!shape) return;
    ck_require(&l->in, ck_validate_shape(&l->world, shape));
    ck_require(&l->in,
               l->in.version > 1 || (shape->type <= CK_F1_LAST_SHAPE && shape->flags <= CK_F1_SHAPE_BITS));
    if (shape->field) find_fields(l);
    if (ck_is_terrain(shape)) l->world.terrain_count++;
    ck_bounds leaf = {0, 0, 0, 0};
    get_caches(l, &ck_leaf_layout, &leaf); /* its record has no scene words */
    ck_require(&l->in, leaf.min_x <= leaf.max_x && leaf.min_y <= leaf.max_y);
    if (l->in.status || !l->stores) return;
    if (!l->uses_caches) ck_start_shape(&l->world, shape, &leaf);
    if (ck_is_enabled(ck_body_of(&l->world, shape))) ck_tree_insert(&l->world.tree, index, &leaf);
}

static void get_joint(ck_loader *l, uint16_t index) {
    ck_joint *joint = get_slot(l, CK_JOINTS, &ck_f1_joint, l->world.joints, index);
    if (!joint) return;
    ck_require(&l->in, ck_validate_joint(joint));
    if (l->in.version == 1) {
        ck_require(&l->in, !(joint->flags & ~CK_F1_JOINT_BITS));
        /* In format 1 this is rigid whatever its motor says, and the flag would make it a winch. */
        if (joint->kind->id == CLACK_DISTANCE && joint->hertz == 0)
            joint->flags &= (uint16_t)~CLACK_JOINT_MOTOR;
    }
    if (!joint->kind->build) joint->flags |= CK_NO_ROWS;
}

void ck_f1_read(ck_loader *l) {
    clack_world *world = &l->world;
    const ck_reader *in = &l->in;
    get_settings(l);
    for (uint16_t i = 0; i < in->slots[CK_BODIES] && !in->status; i++) get_body(l, i);
    for (uint16_t i = 0; i < in->slots[CK_SHAPES] && !in->status; i++) get_shape(l, i);
    for (unsigned i = 0; i < in->slots[CK_CONTACTS] && !in->status; i++) {
        ck_contact *contact = get_slot(l, CK_CONTACTS, &ck_f1_contact, world->contacts, i);
        if (contact && !l->uses_caches) ck_start_contact(contact);
    }
    for (uint16_t i = 0; i < in->slots[CK_JOINTS] && !in->status; i++) get_joint(l, i);
    for (unsigned i = 0; i < ck_queued_events(world) && !in->status; i++)
        get_record(l, &ck_f1_event, blank(l, &ck_f1_event, world->events, i));
    for (unsigned i = 0; i < in->slots[CK_TILE_EDITS] && !in->status; i++)
        get_record(l, &ck_f1_tile_edit, blank(l, &ck_f1_tile_edit, world->tile_edits, i));
}
