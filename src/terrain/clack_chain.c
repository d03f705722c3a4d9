/* Chains and their index. Level 0 is the segments; the index holds level 1, then level 2, and so on. */
#include "clack_terrain.h"

CK_INLINE int32_t point_after(const clack_chain *chain, int32_t i) {
    return i + 1 < chain->count ? i + 1 : 0;
}
CK_INLINE int32_t level_size(int32_t last, int32_t level) { return (last >> 2 * level) + 1; }
CK_INLINE bool is_top(int32_t last, int32_t level) { return level && level_size(last, level) <= 4; }

/* The top level, and where it starts in the index. With no index it is the segments. */
CK_INLINE int32_t find_top(const clack_chain *chain, int32_t *start) {
    const int32_t last = ck_last_segment(chain);
    int32_t level = 1;
    *start = 0;
    if (!chain->index) return 0;
    for (; !is_top(last, level); level++) *start += level_size(last, level);
    return level;
}

static void cover(clack_aabb *box, vec2 point) {
    box->min = (vec2){ck_min(box->min.x, point.x), ck_min(box->min.y, point.y)};
    box->max = (vec2){ck_max(box->max.x, point.x), ck_max(box->max.y, point.y)};
}

/* Round the boxes from `first` to before `end` or, with no boxes, those segments. */
static clack_aabb box_round(const clack_chain *chain, const clack_aabb *boxes, int32_t first, int32_t end) {
    clack_aabb box = {{CLACK_REAL_MAX, CLACK_REAL_MAX}, {-CLACK_REAL_MAX, -CLACK_REAL_MAX}};
    for (int32_t i = first; i < end; i++) {
        cover(&box, boxes ? boxes[i].min : chain->points[i]);
        cover(&box, boxes ? boxes[i].max : chain->points[point_after(chain, i)]);
    }
    return box;
}

static clack_aabb chain_box(const void *data) {
    const clack_chain *chain = data;
    int32_t start;
    const int32_t top = find_top(chain, &start);
    return box_round(chain, chain->index, start, start + level_size(ck_last_segment(chain), top));
}

CK_INLINE bool boxes_meet(const clack_aabb *a, const clack_aabb *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

/* The first of some segments that meets a box, or `end`. */
CK_INLINE int32_t first_meeting(const clack_chain *chain, int32_t i, int32_t end, const clack_aabb *box) {
    for (const vec2 *a = &chain->points[i], *b; i < end; i++, a = b) {
        b = i + 1 < chain->count ? a + 1 : chain->points;
        if (a->x < box->min.x ? b->x < box->min.x : a->x > box->max.x && b->x > box->max.x) continue;
        if (a->y < box->min.y ? b->y >= box->min.y : a->y <= box->max.y || b->y <= box->max.y) break;
    }
    return i;
}

/* Depth first. The four children of box i are 4i to 4i + 3 of the level below, so it needs no stack. */
static bool next_segment(const clack_world *world, const ck_shape *shape, ck_child_walk *walk) {
    (void)world;
    const clack_chain *chain = shape->form.terrain.data;
    const clack_aabb box = walk->box;
    const int32_t last = ck_last_segment(chain);
    int32_t done = -1, level = 0, start = 0; /* `done` is the last of this level that has been seen to */
    if (walk->started)
        done = (int32_t)ck_cell_of(walk->child);
    else
        level = walk->state[0] = find_top(chain, &start);
    walk->started = true;
    const int32_t top = walk->state[0];
    for (int32_t group_end = done | 3;;) {
        const int32_t size = level_size(last, level),
                      end = level < top && group_end < size ? group_end + 1 : size;
        if (level) {
            for (done++; done < end && !boxes_meet(&chain->index[start + done], &box);) done++;
        } else if ((done = first_meeting(chain, done + 1, end, &box)) < end) {
            walk->child = ck_first_child(done);
            return true;
        }
        if (done < end) {
            done = 4 * done - 1;
            group_end = done + 4;
            if (--level) start -= level_size(last, level);
        } else {
            if (level == top) return false;
            if (level++) start += size;
            done = (end - 1) >> 2;
            group_end = done | 3;
        }
    }
}

static bool load_segment(const clack_world *world, const ck_shape *shape, uint32_t child, vec2 origin,
                         ck_hull *hull) {
    (void)world;
    const clack_chain *chain = shape->form.terrain.data;
    const int32_t i = (int32_t)ck_cell_of(child), j = point_after(chain, i);
    const bool flip = chain->flags & CLACK_CHAIN_FLIP;
    if (!ck_compare_points(chain->points[i], chain->points[j])) return false;
    ck_load_segment(chain->points[flip ? i : j], chain->points[flip ? j : i], origin, hull);
    return true;
}

/* From a point to the next that differs from it, going by `step`; or zero where the chain ends. */
static vec2 onward(const clack_chain *chain, int32_t from, int32_t step) {
    vec2 run = {0, 0};
    for (int32_t i = from + step; ck_is_zero(run); i += step) {
        if ((uint32_t)i >= chain->count) {
            if (!(chain->flags & CLACK_CHAIN_LOOP)) break;
            i = i < 0 ? chain->count - 1 : 0;
        }
        run = ck_minus(chain->points[i], chain->points[from]);
    }
    return run;
}

static void segment_traits(const clack_world *world, const ck_shape *shape, uint32_t child,
                           ck_traits *traits) {
    const clack_chain *chain = shape->form.terrain.data;
    const unsigned id = chain->segment_materials ? chain->segment_materials[ck_cell_of(child)] : UINT8_MAX;
    if (id < chain->material_count) ck_pack_material(world, &chain->materials[id], &traits->surface);
}

static void remove_segment_ghosts(ck_seam *seam, real margin, ck_manifold *manifold) {
    if (ck_rests_on_segment(seam->world, seam->hull, manifold)) return;
    const clack_chain *chain = seam->shape->form.terrain.data;
    const bool flip = chain->flags & CLACK_CHAIN_FLIP;
    const int32_t i = (int32_t)ck_cell_of(seam->child);
    ck_segment_ends ends;
    ends.onward[!flip] = onward(chain, i, -1);
    ends.onward[flip] = onward(chain, point_after(chain, i), 1);
    ends.two_sided = chain->flags & CLACK_CHAIN_TWO_SIDED;
    ck_remove_segment_ghosts(seam, &ends, margin, manifold);
}

static clack_status check_points(const clack_chain *chain, real smallest) {
    if (!chain || !chain->points ||
        chain->flags > (CLACK_CHAIN_LOOP | CLACK_CHAIN_FLIP | CLACK_CHAIN_TWO_SIDED) ||
        chain->count < (chain->flags & CLACK_CHAIN_LOOP ? 3 : 2))
        return CLACK_ERR_INVALID;
    for (int32_t i = 0; i < chain->count; i++) {
        const clack_status found = ck_check_vec(chain->points[i], CLACK_MAX_POSITION);
        if (found) return found;
    }
    clack_status status = CLACK_ERR_INVALID; /* if all its points are the same */
    for (int32_t i = 0; i <= ck_last_segment(chain); i++) {
        const vec2 run = ck_far_minus(chain->points[point_after(chain, i)], chain->points[i]);
        if (ck_is_zero(run)) continue;
        if (!ck_vec_within(run, CLACK_MAX_EXTENT) || ck_rough_length(run) < smallest) return CLACK_ERR_RANGE;
        status = CLACK_OK;
    }
    return status;
}

static bool holds(const clack_aabb *outer, const clack_aabb *inner) {
    return ck_vec_within(outer->min, CLACK_MAX_POSITION) && ck_vec_within(outer->max, CLACK_MAX_POSITION) &&
           outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y;
}

/* Whether each box of an index holds what is under it. With `out`, which is the index, it writes each first.
 */
static bool fit_index(const clack_chain *chain, const clack_aabb *index, clack_aabb *out) {
    const int32_t last = ck_last_segment(chain);
    const clack_aabb *below = NULL;
    for (int32_t level = 0, at = 0; !is_top(last, level); level++) {
        const int32_t size = level_size(last, level), start = at;
        for (int32_t i = 0; i < size; i += 4, at++) {
            const clack_aabb box = box_round(chain, below, i, i + 4 < size ? i + 4 : size);
            if (out) out[at] = box;
            if (!holds(&index[at], &box)) return false;
        }
        below = &index[start];
    }
    return true;
}

clack_status clack_chain_build_index(const clack_chain *chain, clack_aabb *index, int32_t capacity) {
    const clack_status status = index ? check_points(chain, 0) : CLACK_ERR_INVALID;
    if (status) return status;
    clack_chain indexed = *chain;
    indexed.index = index;
    int32_t start;
    const int32_t top = find_top(&indexed, &start);
    if (capacity < start + level_size(ck_last_segment(chain), top)) return CLACK_ERR_BUFFER;
    fit_index(chain, index, index);
    return CLACK_OK;
}

clack_status ck_check_chain(const clack_world *world, const void *data) {
    const clack_chain *chain = data;
    clack_status status = check_points(chain, ck_smallest_size(world));
    if (!status &&
        (!chain->materials != !chain->material_count || !chain->materials != !chain->segment_materials))
        status = CLACK_ERR_INVALID;
    ck_surface surface;
    for (int i = 0; !status && i < chain->material_count; i++)
        status = ck_pack_material(world, &chain->materials[i], &surface);
    return status || !chain->index || fit_index(chain, chain->index, NULL) ? status : CLACK_ERR_INVALID;
}

const ck_terrain_kind ck_chain_kind = {
    CK_ANY_TERRAIN, chain_box, next_segment, load_segment, remove_segment_ghosts,
    segment_traits, NULL,      NULL,         NULL};

clack_status clack_add_chain(clack_world *world, clack_body body, const clack_chain *chain,
                             const clack_shape_def *def, clack_shape *out) {
    clack_status status = ck_check_unlocked(world);
    if (!status) status = ck_check_chain(world, chain);
    if (!status) status = ck_add_terrain(world, body, CLACK_CHAIN, &ck_chain_kind, chain, def, out);
    return CK_REPORT(status);
}
