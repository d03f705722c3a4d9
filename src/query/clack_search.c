#include "clack_search.h"

const ck_form ck_point_form = {.capsule = {.radius = 0}};

clack_status ck_check_query(const clack_world *world, const clack_query *query, vec2 point) {
    if (!world) return CLACK_ERR_INVALID;
    if (query) {
        if (query->flags & ~(uint32_t)(CLACK_QUERY_SENSORS | CLACK_QUERY_SKIP_ONE_WAY))
            return CLACK_ERR_INVALID;
        if (query->skip.id && !ck_find_body(world, query->skip)) return CLACK_ERR_HANDLE;
    }
    return ck_check_vec(point, CLACK_MAX_POSITION);
}

clack_status ck_check_box(const clack_aabb *box) {
    clack_status status = ck_check_vec(box->min, CLACK_MAX_POSITION);
    if (!status) status = ck_check_vec(box->max, CLACK_MAX_POSITION);
    return !status && (box->min.x > box->max.x || box->min.y > box->max.y) ? CLACK_ERR_INVALID : status;
}

void ck_name_hit(const clack_world *world, const ck_shape *shape, uint32_t child, clack_hit *hit) {
    ck_traits traits;
    ck_child_traits(world, shape, child, &traits);
    hit->shape = ck_shape_handle(world, ck_shape_index(world, shape));
    hit->body = ck_body_handle(world, shape->body);
    hit->tag = traits.tag;
    hit->cell = ck_cell_of(child);
    hit->point = hit->normal = (vec2){0, 0};
    hit->fraction = hit->distance = 0;
    hit->inside = false;
}

clack_status ck_place_probe(ck_probe *probe, const clack_geometry *geometry, const clack_pose *pose,
                            ck_form *form) {
    clack_status status = ck_check_query(probe->world, probe->query, pose->position);
    if (!status) status = ck_check_pose(pose->position, pose->angle);
    if (!status) status = ck_check_geometry(geometry, 0);
    if (status) return status;
    ck_pack_geometry(geometry, form);
    probe->form = form;
    probe->type = geometry->type;
    probe->frame = (ck_frame){pose->position, ck_rotation(ck_turn(pose->angle))};
    return CLACK_OK;
}

void ck_start_search(ck_search *search, const ck_probe *probe, real margin) {
    const clack_aabb box = ck_form_box(probe->type, probe->form, probe->frame.rotation);
    search->probe = probe;
    search->bounds = ck_bounds_at(probe->frame.position, box, margin);
    search->cursor = 0;
    search->shape = NULL;
}

static bool next_shape(ck_search *search) {
    const clack_world *world = search->probe->world;
    do {
        const int32_t leaf = ck_tree_next(&world->tree, &search->bounds, &search->cursor);
        if (leaf < 0) return false;
        search->shape = &world->shapes[leaf];
    } while (!ck_query_finds_shape(search->probe->query, search->shape));
    ck_start_walk(world, search->shape, &search->bounds, &search->walk);
    search->origin = ck_into_frame(&ck_body_of(world, search->shape)->frame, search->probe->frame.position);
    return true;
}

bool ck_search_next(ck_search *search) {
    const ck_probe *probe = search->probe;
    do {
        while (!search->shape || !ck_next_child(probe->world, search->shape, &search->walk))
            if (!next_shape(search)) return false;
        ck_child_traits(probe->world, search->shape, search->walk.child, &search->traits);
    } while (!ck_query_finds_flags(probe->query, search->traits.flags) ||
             !ck_load_child(probe->world, search->shape, search->walk.child, search->origin, &search->child));
    const ck_frame frame = {{0, 0}, ck_unrotate_dir(ck_found_rotation(search), probe->frame.rotation)};
    ck_load_hull(probe->type, probe->form, &frame, &search->own);
    return true;
}

vec2 ck_found_point(const ck_search *search, vec2 point) {
    return ck_far_plus(search->probe->frame.position, ck_rotate(ck_found_rotation(search), point));
}
