/* The last line of defence. Whatever moved a body, the middle of none of its shapes crosses a static or
 * kinematic surface; nor, for a bullet, a dynamic one. The middle is followed as a small disc, in the wall's
 * frame, and the body slides along what it meets. Its contact in the next step sees to its velocity. */
#include "clack_contacts.h"

/* A curved path is followed as chords, each of at most this many radians. */
#define CHORD_TURN REAL(0.125)
enum { MOST_CHORDS = 16 };

typedef struct {
    const ck_body *body;
    const ck_shape *shape;
    ck_path path;
    vec2 middle; /* of the shape, in the body's space */
    real radius; /* of the disc */
    bool only_static;

    /* The earliest surface so far */
    real fraction;
    const ck_shape *wall;
    vec2 slide, stop; /* what to add to the move, to end on the surface's plane or where it is met */
} probe;

CK_NOINLINE static vec2 middle_in(const probe *p, const ck_path *wall, real fraction) {
    ck_frame frame;
    ck_frame_on_path(&p->path, fraction, &frame);
    const vec2 point = ck_from_frame(&frame, p->middle);
    ck_frame_on_path(wall, fraction, &frame);
    return ck_into_frame(&frame, point);
}

/* A straight piece of the middle's path, in a wall's space. */
typedef struct {
    const ck_shape *wall;
    const ck_path *wall_path;
    vec2 from, travel;
    real start, length; /* as fractions of the step */
} chord;

/* Advances the disc to a hull, which is measured from the chord's start. Returns how far along the chord it
 * comes to be no deeper than it was, or a negative number if it ends clear. */
CK_NOINLINE static real advance_disc(const clack_world *world, const ck_hull *hull, vec2 travel,
                                     ck_hull *disc, ck_manifold *manifold) {
    real fraction = 0, least = 0;
    for (int look = 0; look < CK_MOST_LOOKS; look++) {
        disc->points[0] = ck_vec_part(travel, fraction);
        ck_collide_hulls(hull, disc, CLACK_MAX_EXTENT, manifold);
        if (!look && manifold->separation < -disc->radius) return -REAL(1); /* it was put inside */
        if (!look) least = ck_min(ck_max(manifold->separation - world->slop / 16, -ck_half(disc->radius)), 0);
        const real closing = -ck_along(travel, manifold->normal);
        if (closing <= 0 || manifold->separation - ck_part(closing, REAL(1) - fraction) >= least)
            return -REAL(1);
        if (manifold->separation <= world->slop / 8) break;
        fraction = ck_min(fraction + ck_fraction(manifold->separation, closing), REAL(1));
    }
    return fraction;
}

CK_NOINLINE static bool is_solid_there(clack_world *world, const probe *p, const chord *way, uint32_t child,
                                       const ck_manifold *local) {
    ck_touch touch = {.manifold = *local, .origin = ck_from_frame(&way->wall_path->start, way->from)};
    touch.manifold.normal = ck_rotate_dir(way->wall_path->start.rotation, local->normal);
    return !ck_is_sensor_pair(world, way->wall, child, p->shape) &&
           ck_callback_allows(world, way->wall, p->shape) &&
           ck_surface_holds(world, way->wall, child, p->shape, &touch);
}

CK_NOINLINE static void note_hit(probe *p, const chord *way, vec2 met, const ck_manifold *manifold) {
    ck_frame end;
    ck_frame_on_path(way->wall_path, REAL(1), &end);
    const vec2 back = ck_far_minus(ck_far_plus(way->from, met), middle_in(p, way->wall_path, REAL(1)));
    const real depth = ck_along(back, manifold->normal) - manifold->separation;
    p->wall = way->wall;
    p->slide = ck_rotate(end.rotation, ck_stretch(manifold->normal, ck_max(depth, 0)));
    p->stop = ck_rotate(end.rotation, back);
    if (depth <= 0) p->slide = p->stop; /* its path curves back out */
}

static void follow_chord(clack_world *world, probe *p, const chord *way) {
    const vec2 to = ck_far_plus(way->from, way->travel), room = {p->radius, p->radius};
    ck_child_walk walk;
    walk.started = false;
    walk.box = (clack_aabb){ck_far_minus((vec2){ck_min(way->from.x, to.x), ck_min(way->from.y, to.y)}, room),
                            ck_far_plus((vec2){ck_max(way->from.x, to.x), ck_max(way->from.y, to.y)}, room)};
    while (ck_next_child(world, way->wall, &walk)) {
        ck_hull hull, disc;
        ck_manifold manifold;
        disc.count = 1;
        disc.radius = p->radius;
        if (!ck_load_child(world, way->wall, walk.child, way->from, &hull)) continue;
        const real along = advance_disc(world, &hull, way->travel, &disc, &manifold);
        const real fraction = way->start + ck_part(way->length, along);
        if (along < 0 || fraction > p->fraction ||
            (fraction == p->fraction && p->wall && p->wall <= way->wall))
            continue;
        ck_seam seam;
        ck_start_seam(&seam, world, way->wall, walk.child, way->from, &hull, &disc);
        if (ck_remove_ghosts(&seam, CLACK_MAX_EXTENT, &manifold) &&
            (!manifold.count ||
             manifold.separation + ck_along(ck_minus(way->travel, disc.points[0]), manifold.normal) >=
                 -world->slop / 16))
            continue;
        if (!is_solid_there(world, p, way, walk.child, &manifold)) continue;
        p->fraction = fraction;
        note_hit(p, way, disc.points[0], &manifold);
    }
}

static void follow_past(clack_world *world, probe *p, const ck_shape *wall) {
    const ck_body *body = ck_body_of(world, wall);
    ck_path path;
    ck_path_of(world, body, ck_motion_of(world, body)->move, &path);
    real turn = ck_abs(path.angle);
    if (!ck_is_zero(ck_minus(p->middle, p->path.center)))
        turn = ck_saturating_add(turn, ck_abs(p->path.angle));
    int chords = 1;
    while (chords < MOST_CHORDS && turn > ck_multiple(CHORD_TURN, chords)) chords *= 2;
    chord way = {wall,   &path, middle_in(p, &path, 0),
                 {0, 0}, 0,     ck_fraction(REAL(1), ck_multiple(REAL(1), chords))};
    for (; chords-- && way.start <= p->fraction; way.start += way.length) {
        const vec2 to = middle_in(p, &path, way.start + way.length);
        way.travel = ck_far_minus(to, way.from);
        if (ck_vec_within(way.travel, 2 * CLACK_MAX_EXTENT)) follow_chord(world, p, &way);
        way.from = to;
    }
}

static bool is_wall(const clack_world *world, const probe *p, const ck_shape *other) {
    const ck_body *body = ck_body_of(world, other);
    if (other->flags & CLACK_SHAPE_SENSOR || (p->only_static && body->type != CLACK_STATIC)) return false;
    if (body->type == CLACK_DYNAMIC && (p->body->flags & ~body->flags & CLACK_BODY_BULLET) == 0) return false;
    return ck_may_collide(world, p->shape, other);
}

CK_NOINLINE static ck_bounds start_shape(probe *p) {
    ck_hull hull;
    ck_load_hull(p->shape->type, &p->shape->form, &ck_unmoved, &hull);
    p->middle = ck_hull_middle(&hull);
    const real lever = ck_rough_length(ck_minus(p->middle, p->path.center));
    const real room = p->radius + ck_times_real(lever, ck_min(ck_abs(p->path.angle), REAL(2)));
    ck_bounds bounds = ck_bounds_about(ck_from_frame(&p->body->frame, p->middle), (vec2){0, 0}, room);
    ck_bounds_sweep(&bounds, ck_to_grid(p->path.travel.x), ck_to_grid(p->path.travel.y));
    return bounds;
}

/* Returns whether the body's present move takes it through something. */
static bool find_wall(clack_world *world, probe *p) {
    ck_path_of(world, p->body, ck_motion_of(world, p->body)->move, &p->path);
    p->fraction = REAL(1);
    p->wall = NULL;
    for (unsigned i = p->body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        p->shape = &world->shapes[i];
        if (p->shape->flags & CLACK_SHAPE_SENSOR) continue;
        const ck_bounds bounds = start_shape(p);
        uint32_t cursor = 0;
        for (int32_t found; (found = ck_tree_next(&world->tree, &bounds, &cursor)) >= 0;)
            if (is_wall(world, p, &world->shapes[found])) follow_past(world, p, &world->shapes[found]);
    }
    return p->wall;
}

/* A body that is crushed between a kinematic wall and a static one must go through one. It is the kinematic.
 */
static void hold_back(clack_world *world, ck_motion *m) {
    probe p;
    p.body = &world->bodies[m->body];
    p.radius = ck_half(m->thickness);
    for (int tries = 0; tries <= CK_BACKSTOP_SLIDES + 1; tries++) {
        p.only_static = tries > CK_BACKSTOP_SLIDES;
        if (!find_wall(world, &p)) return;
        const vec2 shift = tries < CK_BACKSTOP_SLIDES ? p.slide : p.stop;
        m->move.x =
            ck_hold(ck_saturating_add(m->move.x, ck_real_to_fine(shift.x, world->timing.to_speed)), FINE(24));
        m->move.y =
            ck_hold(ck_saturating_add(m->move.y, ck_real_to_fine(shift.y, world->timing.to_speed)), FINE(24));
        m->flags |= CK_MOVED;
    }
}

/* A body that touches nothing moves as collision expected, and so within its boxes. These meet no others. */
static bool is_in_the_open(const clack_world *world, const ck_motion *m) {
    const ck_body *body = &world->bodies[m->body];
    if ((body->first_contact & body->first_joint) != CK_NONE || m->flags & CK_STRUCK ||
        body->flags & CLACK_BODY_BULLET)
        return false;
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next)
        if (world->shapes[i].search & (CK_NEW_BOUNDS | CK_NEAR_MISS)) return false;
    return true;
}

void ck_backstop(clack_world *world) {
    /* Bullets go last, so that they meet moves that are final. */
    for (unsigned bullets = 0; bullets <= CLACK_BODY_BULLET; bullets += CLACK_BODY_BULLET)
        for (ck_motion *m = world->motions + 1, *end = m + world->awake_count; m != end; m++)
            if (m->flags & CK_AT_RISK && (world->bodies[m->body].flags & CLACK_BODY_BULLET) == bullets &&
                !is_in_the_open(world, m))
                hold_back(world, m);
}
