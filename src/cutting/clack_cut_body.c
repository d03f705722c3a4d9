/* Cutting a body in two. A change of shapes keeps the velocity of each point, so a new body that starts as a
 * copy of the old one moves on as that did. */
#include "../world/clack_body.h"
#include "clack_cut.h"

typedef struct {
    clack_world *world;
    ck_line line; /* in the body's space */
    clack_polygon *polygons;
    int32_t used;
    int32_t left, right, added; /* shapes on each side, and how many more than before */
} cutter;

/* Where it is cut, its pieces are written to `polygons` unless that is NULL. Returns how many there are. */
CK_NOINLINE static int cut_shape(const cutter *c, const ck_shape *shape, clack_polygon *polygons, int *left) {
    ck_hull hull;
    clack_cut cut;
    ck_load_hull(shape->type, &shape->form, &ck_unmoved, &hull);
    cut.count = 1;
    cut.left = ck_across(ck_far_minus(ck_hull_middle(&hull), c->line.point), c->line.way) >= 0;
    if (hull.count > 2 && hull.radius == 0 && !(shape->flags & CLACK_SHAPE_SENSOR))
        ck_cut_hull(c->world, &hull, &c->line, &cut);
    for (int i = 0; i < cut.count && cut.count > 1 && polygons; i++) polygons[i] = cut.pieces[i];
    *left = cut.left;
    return cut.count;
}

static clack_status plan(cutter *c, const ck_body *body, int32_t capacity) {
    const clack_world *world = c->world;
    bool in_use = false;
    for (unsigned i = body->first_shape; i != CK_NONE; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        int left;
        const int count = cut_shape(c, shape, NULL, &left);
        if (!(shape->flags & CLACK_SHAPE_SENSOR)) c->left += left, c->right += count - left;
        c->added += count - 1;
        if (count > 1) c->used += count;
        in_use |= shape->type == CLACK_POLYGON &&
                  ((uintptr_t)shape->form.polygon.data - (uintptr_t)c->polygons) / sizeof(clack_polygon) <
                      (uintptr_t)capacity;
    }
    if (!c->left || !c->right) return CLACK_OK;
    if (in_use || c->used > capacity) return in_use ? CLACK_ERR_IN_USE : CLACK_ERR_BUFFER;
    return c->added > world->shape_pool.capacity - world->shape_pool.used ? CLACK_ERR_SHAPES_FULL : CLACK_OK;
}

CK_NOINLINE static void add_like(clack_world *world, clack_body body, const ck_shape *model,
                                 const clack_polygon *piece) {
    (void)ck_attach_form(world, body, model->type, &model->form, NULL);
    ck_shape *shape = &world->shapes[world->bodies[CLACK_SLOT(body)].first_shape];
    shape->flags = model->flags;
    shape->filter = model->filter;
    shape->field = model->field;
    shape->as = model->as;
    shape->tag = model->tag;
    if (piece) {
        shape->type = CLACK_POLYGON;
        shape->form = (ck_form){.box = {.turn = 0}};
        shape->form.polygon.data = piece;
    }
    ck_admit_shape(world, body, NULL);
}

/* New shapes go on the front of a body's list, which this has passed. */
static void share_shapes(cutter *c, clack_body left_body, clack_body right_body) {
    clack_world *world = c->world;
    clack_polygon *polygons = c->polygons;
    for (unsigned i = world->bodies[CLACK_SLOT(left_body)].first_shape; i != CK_NONE;) {
        const ck_shape model = world->shapes[i];
        int left;
        const int count = cut_shape(c, &model, polygons, &left);
        if (count > 1 || !left) {
            (void)clack_shape_destroy(world, ck_shape_handle(world, i));
            for (int k = 0; k < count; k++)
                add_like(world, k < left ? left_body : right_body, &model, count > 1 ? polygons++ : NULL);
        }
        i = model.slot.next;
    }
}

/* Gives a body the motion and settings of the whole, and its own shapes' mass. */
static void take_after(clack_world *world, clack_body body, const ck_motion *whole) {
    ck_body *b = &world->bodies[CLACK_SLOT(body)];
    ck_motion *m = ck_motion_of(world, b);
    *m = *whole;
    m->body = CLACK_SLOT(body);
    m->flags = (uint16_t)((m->flags & ~(CK_MASS_GIVEN | CK_INERTIA_GIVEN | CK_TIRED | CK_ROOT)) | CK_PLACED);
    m->force = CK_STILL;
    ck_update_mass(world, b);
    ck_set_moving(world, b);
}

static void share_mass(clack_world *world, const clack_body pair[2], scale given) {
    ck_body *bodies[2] = {&world->bodies[CLACK_SLOT(pair[0])], &world->bodies[CLACK_SLOT(pair[1])]};
    const scale factor = ck_scale_div(
        given, ck_scale_add(ck_motion_of(world, bodies[0])->mass, ck_motion_of(world, bodies[1])->mass));
    for (int i = 0; i < 2; i++) {
        ck_motion *m = ck_motion_of(world, bodies[i]);
        m->mass = ck_scale_mul(m->mass, factor);
        if (ck_scale_less(m->mass, ck_scale(CK_SMALL))) m->mass = ck_scale(CK_SMALL);
        m->flags |= CK_MASS_GIVEN;
        ck_update_mass(world, bodies[i]);
    }
}

CK_NOINLINE static clack_status make_twin(clack_world *world, const ck_body *body, clack_body *out) {
    const clack_body_def def = {.type = CLACK_DYNAMIC,
                                .flags = body->flags & 0xFFU & ~(unsigned)CLACK_BODY_ASLEEP,
                                .position = body->frame.position,
                                .tag = body->tag};
    if (world->body_pool.used == world->body_pool.capacity) return CLACK_ERR_BODIES_FULL;
    if (world->motion_pool.used == world->motion_pool.capacity) return CLACK_ERR_MOVING_FULL;
    const clack_status status = clack_body_create(world, &def, out);
    world->bodies[CLACK_SLOT(*out)].turn = body->turn;
    world->bodies[CLACK_SLOT(*out)].frame = body->frame;
    return status;
}

CK_NOINLINE static clack_status aim(cutter *c, const ck_body *body, vec2 from, vec2 to) {
    const clack_status status = ck_make_line(from, to, &c->line);
    if (status) return status;
    if (!ck_vec_within(ck_far_minus(from, body->frame.position), 2 * CLACK_MAX_EXTENT))
        return CLACK_ERR_RANGE;
    c->line =
        (ck_line){ck_into_frame(&body->frame, from), ck_unrotate_dir(body->frame.rotation, c->line.way)};
    return CLACK_OK;
}

clack_status clack_body_cut(clack_world *world, clack_body body, clack_vec2 from, clack_vec2 to,
                            clack_polygon *polygons, int32_t capacity, clack_split *out) {
    ck_body *b = ck_find_body(world, body);
    cutter c = {.world = world, .polygons = polygons};
    clack_body pair[2] = {body, {0}};
    clack_status status = ck_check_found(world, b);
    if (!status && (capacity < 0 || (capacity && !polygons))) status = CLACK_ERR_INVALID;
    if (!status) status = b->type == CLACK_DYNAMIC ? aim(&c, b, from, to) : CLACK_ERR_KIND;
    if (!status) status = plan(&c, b, capacity);
    if (!status && c.left && c.right) status = make_twin(world, b, &pair[1]);
    if (status) return CK_REPORT(status);
    if (out) *out = (clack_split){pair[1], pair[1].id ? c.used : 0};
    if (!pair[1].id) return CLACK_OK;

    const ck_motion whole = *ck_motion_of(world, b);
    share_shapes(&c, body, pair[1]);
    for (int i = 0; i < 2; i++) take_after(world, pair[i], &whole);
    if (whole.flags & CK_MASS_GIVEN) share_mass(world, pair, whole.mass);
    return CLACK_OK;
}
