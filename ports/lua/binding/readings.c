/* The calls that read a world: poses, events and queries. A list goes to Lua as bytes, which clack.lua
 * unpacks. */
#include "call.h"

#include <string.h>

void cl_pose(cl_frame *f) {
    give_vector(f, clack_body_position(f->world, body(f, 0)));
    give_number(f, clack_body_angle(f->world, body(f, 0)));
}

void cl_list_moved(cl_frame *f) {
    f->w->pose_count = clack_moved_poses(f->world, f->w->poses, f->w->capacity.moving);
}

/* Passes over bodies that have been destroyed since the list was made. */
void cl_moved(cl_frame *f) {
    for (uint32_t i = bits(f, 0); i < (uint32_t)f->w->pose_count; i++) {
        const clack_moved_pose *pose = &f->w->poses[i];
        if (!clack_body_is_valid(f->world, pose->body)) continue;
        give_bits(f, i + 1);
        give_bits(f, pose->body.id);
        give_vector(f, pose->position);
        give_number(f, pose->angle);
        return;
    }
}

void cl_event(cl_frame *f) {
    clack_event e;
    if (!clack_event_pop(f->world, &e)) return;
    const uint32_t words[] = {e.type,      e.shape_a.id, e.shape_b.id, e.body_a.id,
                              e.body_b.id, e.joint.id,   e.cell};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) give_bits(f, words[i]);
    give_vector(f, e.point);
    give_vector(f, e.normal);
    give_number(f, e.speed);
    give_number(f, clack_event_impulse(&e));
}

/* Each query starts with these arguments. */
enum { AFTER_QUERY = 5 };

static clack_query query_of(const cl_frame *f) {
    return (clack_query){cl_filter(f, 0), bits(f, 3), body(f, 4)};
}

typedef struct {
    uint32_t shape, cell;
    clack_vec2 point, normal;
    float fraction, distance;
} packed_hit;

/* The hits may be the scratch itself, since a packed one is smaller. */
static void give_hits(cl_frame *f, const clack_hit *hits, int32_t count) {
    packed_hit *packed = hits == f->host->scratch ? f->host->scratch : cl_scratch(f->host, sizeof *packed);
    if (refuse(f, packed ? CLACK_OK : CL_ERR_MEMORY)) return;
    for (int32_t i = 0; i < count; i++) {
        const clack_hit *hit = &hits[i];
        const packed_hit one = {hit->shape.id, hit->cell,     hit->point,
                                hit->normal,   hit->fraction, hit->distance};
        memcpy(&packed[i], &one, sizeof one);
    }
    give_bytes(f, packed, (size_t)count * sizeof *packed);
}

void cl_ray(cl_frame *f) {
    const clack_query query = query_of(f);
    clack_hit hit;
    give_hits(f, &hit,
              clack_ray_nearest(f->world, vector(f, AFTER_QUERY), vector(f, AFTER_QUERY + 2), &query, &hit));
}

void cl_ray_all(cl_frame *f) {
    const clack_query query = query_of(f);
    const clack_vec2 from = vector(f, AFTER_QUERY), to = vector(f, AFTER_QUERY + 2);
    const int32_t count = clack_ray_all(f->world, from, to, &query, NULL, 0);
    clack_hit *hits = cl_scratch(f->host, (size_t)count * sizeof *hits);
    if (!refuse(f, hits ? CLACK_OK : CL_ERR_MEMORY))
        give_hits(f, hits, clack_ray_all(f->world, from, to, &query, hits, count));
}

/* Lua gives geometry in the world's space, and clack wants it near its own origin. */
static clack_pose centre(clack_geometry *geometry) {
    const clack_pose pose = {geometry->center, 0};
    geometry->center = geometry->a = CLACK_VEC(0, 0);
    geometry->b = clack_minus(geometry->b, pose.position);
    return pose;
}

void cl_cast(cl_frame *f) {
    const clack_query query = query_of(f);
    clack_geometry geometry = cl_geometry(f, AFTER_QUERY + 2);
    const clack_pose pose = centre(&geometry);
    clack_hit hit;
    give_hits(f, &hit, clack_cast_shape(f->world, &geometry, pose, vector(f, AFTER_QUERY), &query, &hit));
}

void cl_nearest(cl_frame *f) {
    const clack_query query = query_of(f);
    clack_hit hit;
    give_hits(
        f, &hit,
        clack_nearest_point(f->world, vector(f, AFTER_QUERY), number(f, AFTER_QUERY + 2), &query, &hit));
}

/* With no geometry, it is of the point. */
static int32_t overlaps(const cl_frame *f, const clack_geometry *geometry, clack_pose pose,
                        clack_overlap *found, int32_t capacity) {
    const clack_query query = query_of(f);
    return geometry ? clack_overlap_shape(f->world, geometry, pose, &query, found, capacity)
                    : clack_overlap_point(f->world, pose.position, &query, found, capacity);
}

static void give_overlaps(cl_frame *f, const clack_geometry *geometry, clack_pose pose) {
    const int32_t count = overlaps(f, geometry, pose, NULL, 0);
    clack_overlap *found = cl_scratch(f->host, (size_t)count * sizeof *found);
    if (refuse(f, found ? CLACK_OK : CL_ERR_MEMORY)) return;
    overlaps(f, geometry, pose, found, count);
    give_bytes(f, found, (size_t)count * sizeof *found);
}

void cl_overlap(cl_frame *f) {
    clack_geometry geometry = cl_geometry(f, AFTER_QUERY);
    const clack_pose pose = centre(&geometry);
    give_overlaps(f, &geometry, pose);
}

void cl_overlap_point(cl_frame *f) { give_overlaps(f, NULL, (clack_pose){vector(f, AFTER_QUERY), 0}); }

void cl_explode(cl_frame *f) {
    const clack_query query = query_of(f);
    const int i = AFTER_QUERY;
    clack_explode(f->world,
                  &(clack_explosion){vector(f, i), number(f, i + 2), number(f, i + 3), number(f, i + 4)},
                  &query);
}

/* As cl_geometry reads it, and then a polygon's points. */
void cl_shape_geometry(cl_frame *f) {
    const clack_geometry g = clack_shape_geometry(f->world, shape(f, 0));
    const bool is_box = g.type == CLACK_BOX;
    give_bits(f, g.type);
    give_vector(f, is_box || g.type == CLACK_CIRCLE ? g.center : g.a);
    give_vector(f, is_box ? g.half : g.b);
    give_number(f, is_box ? g.angle : g.radius);
    if (g.type == CLACK_POLYGON) give_bytes(f, g.polygon->points, g.polygon->count * sizeof(clack_vec2));
}

void cl_bounds(cl_frame *f) {
    const clack_aabb box = clack_shape_bounds(f->world, shape(f, 0));
    give_vector(f, box.min);
    give_vector(f, box.max);
}

void cl_anchors(cl_frame *f) {
    const clack_joint_def def = clack_joint_settings(f->world, joint(f, 0));
    give_vector(f, def.anchor);
    give_vector(f, def.anchor_b);
}

typedef struct {
    clack_vec2 *ends; /* NULL while they are only counted */
    size_t count;
} sketch;

static void add_line(void *context, clack_vec2 from, clack_vec2 to, int32_t ink) {
    sketch *s = context;
    (void)ink;
    if (s->ends) s->ends[s->count] = from, s->ends[s->count + 1] = to;
    s->count += 2;
}

void cl_lines(cl_frame *f) {
    sketch s = {NULL, 0};
    const clack_aabb view = {vector(f, 0), vector(f, 2)};
    const clack_draw draw = {.line = add_line, .context = &s, .view = &view};
    clack_world_draw(f->world, &draw);
    s = (sketch){cl_scratch(f->host, s.count * sizeof *s.ends), 0};
    if (refuse(f, s.ends ? CLACK_OK : CL_ERR_MEMORY)) return;
    clack_world_draw(f->world, &draw);
    give_bytes(f, s.ends, s.count * sizeof *s.ends);
}
