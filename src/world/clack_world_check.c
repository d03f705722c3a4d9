/* clack's own invariants. Each function returns NULL, or what is wrong. */
#include "../state/clack_children.h"

static const char *check_pool(const ck_pool *pool, const void *records, size_t size) {
    unsigned live = 0, unused = 0;
    if (pool->used > pool->peak || pool->peak > pool->capacity) return "a pool's counts are out of order";
    for (uint32_t id = 0; (id = ck_next_id(pool, records, size, id)) != 0;) live++;
    for (unsigned i = pool->first_free; i != CK_NONE; unused++) {
        const ck_slot *slot = (const ck_slot *)((const char *)records + i * size);
        if (i >= pool->peak || unused > pool->peak || ck_is_live(slot)) return "a free list is broken";
        i = slot->next;
    }
    return live == pool->used && live + unused == pool->peak ? NULL : "a pool has lost a slot";
}

static bool is_within(const ck_twist *twist, fine limit) {
    return ck_within(twist->x, limit) && ck_within(twist->y, limit) && ck_within(twist->u, limit);
}

static const char *check_motion(const clack_world *world, const ck_body *body) {
    if (!body->motion) return body->type == CLACK_STATIC ? NULL : "a moving body has no motion record";
    const ck_motion *motion = ck_motion_of(world, body);
    if (body->motion > world->motion_pool.used || &world->bodies[motion->body] != body)
        return "a motion record is not its body's";
    if (!is_within(&motion->velocity, ck_multiple(CK_MAX_SPEED, 2))) return "a velocity is out of range";
    if (motion->flags & CK_STEP_FLAGS || ck_is_nonzero(&motion->move) || ck_is_nonzero(&motion->change))
        return "a motion record is still marked";
    if (motion->mass == 0) return "a body has no mass";
    if (ck_is_awake(world, body))
        return ck_is_enabled(body) && body->type != CLACK_STATIC ? NULL : "a body that cannot move is awake";
    const bool may_keep_velocity = !ck_is_enabled(body) && body->type != CLACK_STATIC;
    return ck_is_nonzero(&motion->velocity) && !may_keep_velocity ? "a body that is not awake has a velocity"
                                                                  : NULL;
}

/* The totals of the bodies' lists. */
typedef struct {
    unsigned motions, shapes, leaves, contact_ends, joint_ends;
} tally;

static const char *check_lists(const clack_world *world, const ck_body *body, tally *count) {
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        if (i >= world->shape_pool.peak || ++count->shapes > world->shape_pool.used ||
            !ck_is_live(&shape->slot) || ck_body_of(world, shape) != body)
            return "a body's list of shapes is broken";
        if (!ck_is_enabled(body)) continue;
        count->leaves++;
        ck_bounds bounds = ck_bounds_at(body->frame.position, ck_shape_box(shape, body->frame.rotation), 0);
        bounds = (ck_bounds){bounds.min_x + 3, bounds.min_y + 3, bounds.max_x - 3, bounds.max_y - 3};
        const unsigned place = ck_tree_place(&world->tree, i);
        if (place >= 2U * world->tree.pair_count ||
            ck_tree_entry(&world->tree, place)->child != (i | CK_LEAF))
            return "a shape is not in the tree";
        if (!ck_bounds_contain(ck_leaf_bounds(&world->tree, i), &bounds)) return "a shape is outside its box";
    }
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link)) {
        const ck_contact *contact = ck_linked_contact(world, link);
        if (link / 2 >= world->contact_pool.peak || ++count->contact_ends > 2U * world->contact_pool.used ||
            !contact->flags || ck_body_of(world, &world->shapes[contact->shape[link & 1]]) != body ||
            !ck_is_enabled(body))
            return "a body's list of contacts is broken";
    }
    for (unsigned link = body->first_joint; link != CK_NONE; link = ck_next_joint(world, link)) {
        const ck_joint *joint = ck_linked_joint(world, link);
        if (link / 2 >= world->joint_pool.peak || ++count->joint_ends > 2U * world->joint_pool.used ||
            !ck_is_live(&joint->slot) || &world->bodies[joint->body[link & 1]] != body)
            return "a body's list of joints is broken";
        for (int i = 0; i < 3; i++)
            if (!ck_is_finite(joint->impulse[i]) || !ck_is_finite(joint->reaction[i]))
                return "a joint's impulse is not a number";
    }
    return NULL;
}

static const char *check_bodies(const clack_world *world) {
    tally count = {0, 0, 0, 0, 0};
    for (unsigned i = 0; i < world->body_pool.peak; i++) {
        const ck_body *body = &world->bodies[i];
        if (!ck_is_live(&body->slot)) continue;
        if (!ck_vec_within(body->frame.position, CLACK_MAX_POSITION)) return "a position is out of range";
        const char *fault = check_motion(world, body);
        if (!fault) fault = check_lists(world, body, &count);
        if (fault) return fault;
        count.motions += body->motion != 0;
    }
    const bool whole = count.motions == world->motion_pool.used && count.shapes == world->shape_pool.used &&
                       count.leaves == world->tree.pair_count &&
                       count.contact_ends == 2U * world->contact_pool.used &&
                       count.joint_ends == 2U * world->joint_pool.used;
    return whole && world->awake_count <= count.motions ? NULL : "a record belongs to no body";
}

static const char *check_contacts(const clack_world *world) {
    unsigned begun = 0, unused = 0;
    for (unsigned i = 0; i < world->contact_pool.peak; i++) {
        const ck_contact *contact = &world->contacts[i];
        begun += (contact->flags & CK_BEGUN) != 0;
        if (contact->flags && contact->marks) return "a contact is still marked";
        if (contact->flags && !(ck_is_finite(contact->gap[0]) && ck_is_finite(contact->row[0].impulse) &&
                                ck_is_finite(contact->row[CK_TANGENT].impulse)))
            return "a contact's row is not a number";
    }
    for (unsigned i = world->contact_pool.first_free; i != CK_NONE; i = world->contacts[i].next_listed)
        if (i >= world->contact_pool.peak || world->contacts[i].flags || ++unused > world->contact_pool.peak)
            return "the contacts' free list is broken";
    if (unused + world->contact_pool.used != world->contact_pool.peak)
        return "the contact pool has lost a slot";
    return begun == world->reserved_events && begun <= world->event_pool.used
               ? NULL
               : "begins and the ends owed do not match";
}

static const char *check_tree(const ck_tree *tree) {
    for (unsigned e = 2; e < 2U * tree->pair_count; e++) {
        const ck_entry *parent = ck_tree_entry(tree, ck_tree_parent(tree, e));
        if (ck_tree_parent(tree, e) >= 2U * tree->pair_count || parent->child != e / 2)
            return "the tree's links are broken";
        if (!ck_bounds_contain(&parent->bounds, &ck_tree_entry(tree, e)->bounds))
            return "a branch of the tree is too small";
    }
    return NULL;
}

const char *clack_world_check(const clack_world *world) {
    if (!world || !world->motions) return "there is no world";
    if (world->locked) return NULL; /* in mid-step they do not all hold */
    const char *fault = check_pool(&world->body_pool, world->bodies, sizeof(ck_body));
    if (!fault) fault = check_pool(&world->shape_pool, world->shapes, sizeof(ck_shape));
    if (!fault) fault = check_pool(&world->joint_pool, world->joints, sizeof(ck_joint));
    if (!fault) fault = check_bodies(world);
    if (!fault) fault = check_contacts(world);
    if (!fault && ck_is_nonzero(&world->motions[0].velocity)) fault = "the ground has moved";
    return fault ? fault : check_tree(&world->tree);
}
