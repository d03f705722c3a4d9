/* Reaching fields and pools by number. */
#include "clack_fields.h"

static unsigned form_of(const ck_shape *shape) {
    if (ck_is_terrain(shape)) return CK_IF_TERRAIN;
    return shape->type == CLACK_BOX ? CK_IF_BOX : shape->type == CLACK_POLYGON ? CK_IF_POLYGON : CK_IF_ENDS;
}

bool ck_meets(const void *record, unsigned when) {
    if (when <= CK_IF_TERRAIN) return when == form_of(record);
    if (when <= CK_IF_FIELD) return when == (((const ck_shape *)record)->field ? CK_IF_FIELD : CK_IF_SOLID);
    const ck_joint *joint = record;
    const int id = joint->kind->id;
    return when == (id == CLACK_PULLEY ? CK_IF_PULLEY : ck_is_geared(joint) ? CK_IF_GEAR : CK_IF_DRIVE);
}

void ck_set_field(void *record, const ck_field *field, uint32_t bits) {
    void *at = (char *)record + field->offset;
    if (field->size == 4)
        *(ck_word *)at = bits;
    else if (field->size == 2)
        *(uint16_t *)at = (uint16_t)bits;
    else
        *(uint8_t *)at = (uint8_t)bits;
}

ck_pool *ck_pool_at(const clack_world *world, unsigned pool) {
    static const uint16_t offsets[CK_POOL_COUNT] = {
        offsetof(clack_world, body_pool),     offsetof(clack_world, motion_pool),
        offsetof(clack_world, shape_pool),    offsetof(clack_world, contact_pool),
        offsetof(clack_world, joint_pool),    offsetof(clack_world, event_pool),
        offsetof(clack_world, tile_edit_pool)};
    return (ck_pool *)((const char *)world + offsets[pool]);
}

/* The others keep their records together. */
static bool has_free_list(unsigned pool) { return pool != CK_MOTIONS && pool < CK_EVENTS; }

void ck_count_slots(const clack_world *world, uint16_t slots[CK_POOL_COUNT]) {
    for (unsigned i = 0; i < CK_POOL_COUNT; i++)
        slots[i] = has_free_list(i) ? ck_pool_at(world, i)->peak : ck_pool_at(world, i)->used;
}

clack_status ck_check_room(const clack_world *world, const uint16_t slots[CK_POOL_COUNT]) {
    for (unsigned i = 0; i < CK_POOL_COUNT; i++)
        if (slots[i] > ck_pool_at(world, i)->capacity) return CLACK_ERR_BODIES_FULL - (clack_status)i;
    return CLACK_OK;
}

void ck_claim_slots(clack_world *world, const uint16_t slots[CK_POOL_COUNT]) {
    for (unsigned i = 0; i < CK_POOL_COUNT; i++) {
        ck_pool *pool = ck_pool_at(world, i);
        pool->used = has_free_list(i) ? 0 : slots[i];
        if (has_free_list(i) || pool->peak < slots[i]) pool->peak = slots[i];
    }
    world->first_event = 0;
}
