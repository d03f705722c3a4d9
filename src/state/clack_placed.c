/* Bodies that the game has just made or moved. Deep in terrain there is no surface to give them a contact. */
#include "clack_children.h"

bool ck_is_wall_to(const clack_world *world, const ck_shape *wall, const ck_shape *shape) {
    if (wall->flags & (CLACK_SHAPE_SENSOR | CLACK_SHAPE_ONE_WAY | CLACK_SHAPE_PRE_SOLVE) ||
        wall->body == shape->body || ck_body_of(world, wall)->type == CLACK_DYNAMIC ||
        !ck_filters_agree(&wall->filter, &shape->filter) ||
        ck_is_joined(world, ck_body_of(world, shape), wall->body))
        return false;
    return !world->filter ||
           world->filter(world->context, world, ck_shape_handle(world, ck_shape_index(world, wall)),
                         ck_shape_handle(world, ck_shape_index(world, shape)));
}

/* What is under a height field is outside its box, so the search is up and down a whole column. */
bool ck_find_way_out(const clack_world *world, const ck_shape *shape, vec2 *shift) {
    const ck_frame *frame = &ck_body_of(world, shape)->frame;
    const clack_aabb box = ck_shape_box(shape, frame->rotation);
    const vec2 middle = ck_far_plus(frame->position, ck_midpoint(box.min, box.max));
    const ck_bounds column = {ck_to_grid(middle.x), -INT32_MAX, ck_to_grid(middle.x), INT32_MAX};
    const ck_shape *first = NULL;
    uint32_t cursor = 0;
    for (int32_t leaf; (leaf = ck_tree_next(&world->tree, &column, &cursor)) >= 0;) {
        const ck_shape *terrain = &world->shapes[leaf];
        if (ck_is_terrain(terrain) && ck_kind_of(terrain)->way_out && (!first || terrain < first) &&
            ck_is_wall_to(world, terrain, shape) &&
            ck_kind_of(terrain)->way_out(world, terrain, shape, middle, shift))
            first = terrain;
    }
    return first && ck_vec_within(ck_far_plus(frame->position, *shift), CLACK_MAX_POSITION);
}

void ck_settle_in(clack_world *world, ck_motion *motion) {
    enum { INTANGIBLE = CLACK_SHAPE_SENSOR | CLACK_SHAPE_PRE_SOLVE };
    ck_body *body = &world->bodies[motion->body];
    motion->flags &= (uint16_t)~CK_PLACED;
    unsigned i = world->terrain_count && body->type == CLACK_DYNAMIC ? body->first_shape : CK_NONE;
    while (i != CK_NONE && world->shapes[i].flags & INTANGIBLE) i = world->shapes[i].slot.next;
    vec2 shift;
    if (i != CK_NONE && ck_find_way_out(world, &world->shapes[i], &shift))
        ck_place_body(world, body, ck_far_plus(body->frame.position, shift), body->turn);
    else
        ck_update_bounds(world, body);
}
