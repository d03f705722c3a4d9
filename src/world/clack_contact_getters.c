/* Reading contacts back. They keep no points, so those are found again. */
#include "../contacts/clack_contacts.h"

static bool is_touching(const clack_world *world, const ck_contact *contact) {
    if (contact->flags & (CK_SENSOR | CK_SPECIAL_PAIR)) return contact->flags & CK_TOUCHING;
    return ck_bears_load(contact) || ck_least_gap(contact) <= world->timing.slop;
}

static void describe(const clack_world *world, const ck_contact *contact, clack_contact *out) {
    const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
    const ck_body *body_a = ck_body_of(world, a), *body_b = ck_body_of(world, b);
    ck_manifold manifold;
    manifold.count = 0;
    if (ck_bounds_overlap(ck_leaf_bounds(&world->tree, contact->shape[0]),
                          ck_leaf_bounds(&world->tree, contact->shape[1])))
        ck_collide_shapes(world, a, contact->child, b, world->margin, contact->flags & CK_SENSOR, &manifold);
    ck_describe_contact(world, contact, &manifold, body_b->frame.position, out);
    const ck_motion *b_motion = ck_motion_of(world, body_b);
    const scale substeps = contact->flags & CK_IMPACTED ? SCALE(1)
                                                        : ck_scale_div(ck_scale_of_int(world->timing.span),
                                                                       ck_scale_of_int(b_motion->span));
    const scale per_step =
        ck_scale_shift(ck_scale_mul(ck_reduced_mass(ck_motion_of(world, body_a), b_motion), substeps),
                       CK_TICKS_PER_SECOND_LOG2);
    real impulses[CK_ROW_COUNT];
    for (int i = 0; i < CK_ROW_COUNT; i++)
        impulses[i] = ck_times_wide(REAL(1), ck_wide_by(ck_row_impulse(contact, i), per_step));
    if (!(contact->flags & CK_TWO_POINTS)) impulses[1] = 0;
    out->normal_impulses[0] = manifold.count == 2 ? impulses[0] : ck_saturating_add(impulses[0], impulses[1]);
    out->normal_impulses[1] = manifold.count == 2 ? impulses[1] : 0;
    out->friction_impulse = impulses[CK_TANGENT];
}

static int32_t collect(const clack_world *world, const ck_contact *contact, clack_contact *contacts,
                       int32_t capacity, int32_t count) {
    if (!contact->flags || !is_touching(world, contact)) return count;
    if (count < capacity) describe(world, contact, &contacts[count]);
    return count + 1;
}

static clack_status check_array(const clack_world *world, const clack_contact *contacts, int32_t capacity) {
    return !world || capacity < 0 || (capacity && !contacts) ? CLACK_ERR_INVALID : CLACK_OK;
}

int32_t clack_body_contacts(const clack_world *world, clack_body body, clack_contact *contacts,
                            int32_t capacity) {
    const ck_body *b = ck_find_body(world, body);
    if (CK_REPORT(b ? check_array(world, contacts, capacity) : CLACK_ERR_HANDLE) || !b) return 0;
    int32_t count = 0;
    for (unsigned link = b->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
        count = collect(world, ck_linked_contact(world, link), contacts, capacity, count);
    return count;
}

int32_t clack_world_contacts(const clack_world *world, clack_contact *contacts, int32_t capacity) {
    if (CK_REPORT(check_array(world, contacts, capacity)) || !world) return 0;
    int32_t count = 0;
    for (unsigned i = 0; i < world->contact_pool.peak; i++)
        count = collect(world, &world->contacts[i], contacts, capacity, count);
    return count;
}
