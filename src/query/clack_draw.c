#include "../joints/clack_joint.h"
#include "clack_search.h"

enum { CIRCLE_SIDES_LOG2 = 4 };

typedef struct {
    const clack_world *world;
    const clack_draw *draw;
    int32_t ink;
} pen;

static void line(const pen *p, vec2 from, vec2 to) { p->draw->line(p->draw->context, from, to, p->ink); }

static void polygon(const pen *p, const vec2 *points, int count) {
    if (p->draw->polygon) {
        p->draw->polygon(p->draw->context, points, count, p->ink);
        return;
    }
    for (int before = count - 1, i = 0; i < count; before = i++) line(p, points[before], points[i]);
}

static void circle(const pen *p, vec2 center, real radius) {
    if (p->draw->circle) {
        p->draw->circle(p->draw->context, center, radius, p->ink);
        return;
    }
    vec2 from = ck_far_plus(center, (vec2){radius, 0});
    for (uint32_t i = 1; i <= 1U << CIRCLE_SIDES_LOG2; i++) {
        const vec2 to = ck_far_plus(center, ck_stretch(ck_rotation(i << (32 - CIRCLE_SIDES_LOG2)), radius));
        line(p, from, to);
        from = to;
    }
}

/* A rounded hull is a circle at each corner, and its edges moved out to meet them. */
static void draw_hull(const pen *p, ck_hull *hull, const ck_frame *frame) {
    for (int i = 0; i < hull->count; i++) hull->points[i] = ck_from_frame(frame, hull->points[i]);
    if (hull->radius <= 0) {
        if (hull->count == 2)
            line(p, hull->points[0], hull->points[1]);
        else
            polygon(p, hull->points, hull->count);
        return;
    }
    for (int i = 0; i < hull->count; i++) {
        circle(p, hull->points[i], hull->radius);
        if (hull->count == 1) return;
        const vec2 out = ck_stretch(ck_rotate_dir(frame->rotation, hull->normals[i]), hull->radius);
        line(p, ck_far_plus(hull->points[i], out), ck_far_plus(hull->points[ck_next_corner(hull, i)], out));
    }
}

static int32_t ink_of(const clack_world *world, const ck_body *body) {
    if (body->type == CLACK_DYNAMIC) return ck_is_awake(world, body) ? CLACK_INK_AWAKE : CLACK_INK_ASLEEP;
    return body->type == CLACK_STATIC ? CLACK_INK_STATIC : CLACK_INK_KINEMATIC;
}

CK_NOINLINE static void draw_shape(pen *p, const ck_shape *shape, const ck_bounds *within) {
    const ck_body *body = ck_body_of(p->world, shape);
    ck_child_walk walk;
    ck_start_walk(p->world, shape, within, &walk);
    while (ck_next_child(p->world, shape, &walk)) {
        ck_hull hull;
        ck_traits traits;
        if (!ck_load_child(p->world, shape, walk.child, (vec2){0, 0}, &hull)) continue;
        ck_child_traits(p->world, shape, walk.child, &traits);
        p->ink = traits.flags & CLACK_SHAPE_SENSOR ? CLACK_INK_SENSOR : ink_of(p->world, body);
        draw_hull(p, &hull, &body->frame);
    }
}

static void draw_bounds(pen *p, const ck_bounds *bounds) {
    const vec2 low = {ck_from_grid(bounds->min_x), ck_from_grid(bounds->min_y)};
    const vec2 high = {ck_from_grid(bounds->max_x), ck_from_grid(bounds->max_y)};
    const vec2 corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    p->ink = CLACK_INK_BOUNDS;
    polygon(p, corners, 4);
}

static void draw_shapes(pen *p, uint32_t flags) {
    const clack_world *world = p->world;
    const clack_aabb *box = p->draw->view;
    const ck_bounds view = box ? ck_bounds_at((vec2){0, 0}, *box, 0) : (ck_bounds){0};
    for (unsigned i = 0; i < world->shape_pool.peak; i++) {
        const ck_shape *shape = &world->shapes[i];
        if (!ck_is_live(&shape->slot) || !ck_is_enabled(ck_body_of(world, shape))) continue;
        const ck_bounds *bounds = ck_leaf_bounds(&world->tree, i);
        if (box && !ck_bounds_overlap(bounds, &view)) continue;
        if (flags & CLACK_DRAW_SHAPES) draw_shape(p, shape, box ? &view : bounds);
        if (flags & CLACK_DRAW_BOUNDS) draw_bounds(p, bounds);
    }
}

static void draw_link(pen *p, const ck_body *a, const ck_body *b) {
    p->ink = CLACK_INK_ISLAND;
    if (a->type == CLACK_DYNAMIC && b->type == CLACK_DYNAMIC) line(p, a->frame.position, b->frame.position);
}

/* From a's origin to its anchor, on to b's anchor, and to b's origin. */
static void draw_joints(pen *p, uint32_t flags) {
    const clack_world *world = p->world;
    for (unsigned i = 0; i < world->joint_pool.peak; i++) {
        const ck_joint *joint = &world->joints[i];
        if (!ck_is_live(&joint->slot)) continue;
        const ck_body *a = &world->bodies[joint->body[0]], *b = &world->bodies[joint->body[1]];
        if (!ck_is_enabled(a) || !ck_is_enabled(b)) continue;
        if (flags & CLACK_DRAW_ISLANDS) draw_link(p, a, b);
        if (!(flags & CLACK_DRAW_JOINTS)) continue;
        const vec2 on_a = ck_from_frame(&a->frame, joint->anchor[0]),
                   on_b = ck_from_frame(&b->frame, joint->anchor[1]);
        p->ink = CLACK_INK_JOINT;
        line(p, a->frame.position, on_a);
        if (joint->kind->id == CLACK_PULLEY) {
            line(p, on_a, joint->as.pulley.ground[0]);
            line(p, joint->as.pulley.ground[0], joint->as.pulley.ground[1]);
            line(p, joint->as.pulley.ground[1], on_b);
        } else {
            line(p, on_a, on_b);
        }
        line(p, on_b, b->frame.position);
    }
}

CK_NOINLINE static void draw_contacts(pen *p, uint32_t flags) {
    const clack_world *world = p->world;
    for (unsigned i = 0; i < world->contact_pool.peak; i++) {
        const ck_contact *contact = &world->contacts[i];
        if (!contact->flags || contact->flags & (CK_SENSOR | CK_OFF)) continue;
        const ck_shape *a = &world->shapes[contact->shape[0]], *b = &world->shapes[contact->shape[1]];
        if (flags & CLACK_DRAW_ISLANDS) draw_link(p, ck_body_of(world, a), ck_body_of(world, b));
        /* A body that was put far away keeps its contacts until the next step. */
        if (!(flags & CLACK_DRAW_CONTACTS) ||
            !ck_bounds_overlap(ck_leaf_bounds(&world->tree, contact->shape[0]),
                               ck_leaf_bounds(&world->tree, contact->shape[1])))
            continue;
        ck_manifold manifold;
        ck_collide_shapes(world, a, contact->child, b, world->margin, false, &manifold);
        p->ink = CLACK_INK_CONTACT;
        for (int k = 0; k < manifold.count; k++) {
            const vec2 point =
                ck_far_plus(ck_body_of(world, b)->frame.position, ck_manifold_point(&manifold, k));
            line(p, point, ck_far_plus(point, ck_stretch(manifold.normal, world->units_per_meter / 4)));
        }
    }
}

static clack_status check_draw(const clack_world *world, const clack_draw *draw) {
    if (!world || !draw || !draw->line || draw->flags >= 2 * CLACK_DRAW_ISLANDS) return CLACK_ERR_INVALID;
    return draw->view ? ck_check_box(draw->view) : CLACK_OK;
}

void clack_world_draw(const clack_world *world, const clack_draw *draw) {
    const clack_status status = check_draw(world, draw);
    if (CK_REFUSED(status)) return;
    const uint32_t flags = draw->flags ? draw->flags : CLACK_DRAW_SHAPES | CLACK_DRAW_JOINTS;
    pen p = {world, draw, 0};
    draw_shapes(&p, flags);
    draw_joints(&p, flags);
    draw_contacts(&p, flags);
}
