/* The hash of a world's state. */
#include "clack_fields.h"

/* One to one in each argument, so a change to a single field always shows. */
CK_INLINE uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

static uint32_t mix_record(uint32_t hash, const ck_layout *layout, const void *record) {
    for (const ck_field *field = layout->fields, *end = field + layout->count; field != end; field++)
        if (field->rule != CK_AN_ADDRESS && ck_has_field(record, field))
            hash = mix(hash, ck_get_field(record, field));
    return hash;
}

static uint32_t mix_pool(uint32_t hash, const ck_layout *layout, const void *records, const ck_pool *pool) {
    for (size_t i = 0; i < pool->peak; i++) {
        const uint16_t *head = (const uint16_t *)((const char *)records + i * layout->size);
        hash = mix(hash, head[0]);
        hash = ck_record_is_live(head) ? mix_record(hash, layout, head) : mix(hash, head[1]);
    }
    return mix(hash, pool->peak);
}

uint32_t clack_world_hash(const clack_world *world) {
    if (CK_REPORT(ck_check_unlocked(world))) return 0;
    uint32_t hash = mix_record(1, &ck_world_layout, world);
    hash = mix_pool(hash, &ck_body_layout, world->bodies, &world->body_pool);
    hash = mix_pool(hash, &ck_shape_layout, world->shapes, &world->shape_pool);
    hash = mix_pool(hash, &ck_contact_layout, world->contacts, &world->contact_pool);
    hash = mix_pool(hash, &ck_joint_layout, world->joints, &world->joint_pool);
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        const ck_body *body = &world->bodies[i];
        if (!ck_is_live(&body->slot) || !body->motion) continue;
        hash = mix(hash, ck_is_awake(world, body) ? body->motion : 0);
        hash = mix_record(hash, &ck_motion_layout, ck_motion_of(world, body));
    }
    for (unsigned i = 0; i < world->shape_pool.peak; i++)
        if (ck_is_live(&world->shapes[i].slot) && ck_is_enabled(ck_body_of(world, &world->shapes[i])))
            hash = mix_record(hash, &ck_leaf_layout, ck_leaf_bounds(&world->tree, i));
    for (unsigned i = 0; i < world->joint_pool.peak; i++)
        if (ck_is_live(&world->joints[i].slot)) hash = mix(hash, world->joints[i].kind->id);
    for (unsigned i = 0; i < ck_queued_events(world); i++)
        hash = mix_record(hash, &ck_event_layout, ck_queued_event(world, i));
    for (unsigned i = 0; i < world->tile_edit_pool.used; i++)
        hash = mix_record(hash, &ck_tile_edit_layout, &world->tile_edits[i]);
    return hash;
}
