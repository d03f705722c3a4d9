/* Mass, centre and radius of gyration, and the sizes that sweeps go by. */
#include "clack_body.h"

clack_status ck_check_mass(real mass) {
    const clack_status status = mass == 0 ? CLACK_ERR_INVALID : ck_check_size(mass, CK_LARGE);
    return status || mass >= CK_SMALL ? status : CLACK_ERR_RANGE;
}

clack_status ck_check_dynamic_form(const clack_world *world, int type, const ck_form *form) {
    if (type > CLACK_POLYGON) return CLACK_ERR_KIND;
    const clack_aabb box = ck_form_box(type, form, CK_NO_ROTATION);
    const real furthest = ck_times(world->units_per_meter, ck_scale_of_int(200));
    return ck_vec_within(box.min, furthest) && ck_vec_within(box.max, furthest) ? CLACK_OK : CLACK_ERR_RANGE;
}

CK_INLINE bool has_weight(const ck_shape *shape) {
    return !(shape->flags & (CLACK_SHAPE_SENSOR | CLACK_SHAPE_MASSLESS));
}

/* Adds the mass in kg, as `area`, of the shapes before the slot `end`, with their least thickness. */
CK_NOINLINE static void weigh(const clack_world *world, const ck_body *body, unsigned end, ck_area *whole) {
    real sensor_thickness = CLACK_MAX_EXTENT;
    for (unsigned i = body->first_shape; i != end; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        ck_area part = {0, 0, {0, 0}, ck_multiple(world->slop, 25)};
        if (!ck_is_terrain(shape)) {
            ck_hull hull;
            ck_load_hull(shape->type, &shape->form, &ck_unmoved, &hull);
            ck_hull_area(&hull, &part);
        }
        real *least = shape->flags & CLACK_SHAPE_SENSOR ? &sensor_thickness : &whole->thickness;
        *least = ck_min(*least, ck_max(part.thickness, world->slop));
        if (!has_weight(shape)) continue;
        const scale square_meters = ck_scale_mul(world->meters_per_unit, world->meters_per_unit);
        part.area = ck_scale_mul(ck_scale_mul(part.area, square_meters), ck_scale(shape->as.solid.density));
        ck_add_area(whole, &part);
    }
    if (whole->thickness == CLACK_MAX_EXTENT) whole->thickness = sensor_thickness;
}

/* Of those same shapes. */
CK_NOINLINE static real reach_from(const clack_world *world, const ck_body *body, unsigned end, vec2 center) {
    real reach = 0;
    for (unsigned i = body->first_shape; i != end; i = world->shapes[i].slot.next) {
        const ck_shape *shape = &world->shapes[i];
        ck_hull hull;
        if (ck_is_terrain(shape)) {
            const clack_aabb box = ck_shape_box(shape, CK_NO_ROTATION);
            reach = ck_max(reach,
                           ck_length((vec2){ck_max(-box.min.x, box.max.x), ck_max(-box.min.y, box.max.y)}));
        } else {
            ck_load_hull(shape->type, &shape->form, &ck_unmoved, &hull);
            reach = ck_max(reach, ck_hull_reach(&hull, center));
        }
    }
    return reach;
}

/* The shapes from the slot `end` on are taken to be what the motion holds. What was given takes the place of
 * what the shapes say: `given` is NULL if the motion holds that too. */
CK_INLINE void find_mass(const clack_world *world, const ck_body *body, unsigned end, const ck_area *given,
                         ck_area *whole) {
    const ck_motion *m = ck_motion_of(world, body);
    *whole = (ck_area){0, 0, {0, 0}, CLACK_MAX_EXTENT};
    if (end != CK_NONE)
        *whole = (ck_area){m->mass, ck_scale_mul(m->gyration, m->gyration), m->center, m->thickness};
    weigh(world, body, end, whole);
    if (m->flags & CK_INERTIA_GIVEN) {
        /* The root of a rounded square is exact, so a given radius does not drift. */
        whole->spread = given ? given->spread : ck_scale_mul(m->gyration, m->gyration);
        whole->center = given ? given->center : m->center;
    } else if (body->type != CLACK_DYNAMIC) {
        whole->spread = 0;
        whole->center = (vec2){0, 0};
    }
    if (m->flags & CK_MASS_GIVEN) whole->area = given ? given->area : m->mass;
    if (whole->area == 0) whole->area = SCALE(1);
}

typedef struct {
    scale gyration, inverse_gyration, swing;
} radii;

CK_INLINE radii find_radii(const clack_world *world, const ck_body *body, unsigned end,
                           const ck_area *whole) {
    const ck_motion *m = ck_motion_of(world, body);
    real furthest = reach_from(world, body, end, whole->center);
    if (end != CK_NONE)
        furthest = ck_max(furthest, ck_times(REAL(1), ck_scale_mul(m->swing, m->gyration)) +
                                        ck_rough_length(ck_minus(whole->center, m->center)));
    const scale reach = ck_scale(furthest);
    /* Without a mass to go by, any radius that keeps the lever arms short will do. */
    scale gyration = whole->spread != 0 ? ck_scale_sqrt(whole->spread) : ck_scale_shift(reach, -1);
    const scale least = whole->spread != 0 ? ck_scale(world->slop / 4) : ck_default_gyration(world);
    if (ck_scale_less(gyration, least)) gyration = least;
    const scale inverse = body->flags & CLACK_BODY_FIXED_ROTATION ? 0 : ck_scale_div(SCALE(1), gyration);
    return (radii){gyration, inverse, ck_scale_mul(reach, inverse)};
}

static scale inverse_root_mass(const ck_body *body, scale mass) {
    return body->type == CLACK_DYNAMIC ? ck_scale_div(SCALE(1), ck_scale_sqrt(mass)) : 0;
}

/* Whether the shapes from a slot on are too many to weigh afresh for each one that is added. */
static bool are_many(const clack_world *world, unsigned i) {
    enum { MANY = 8 };
    unsigned count = 0;
    for (; i != CK_NONE && count < MANY; i = world->shapes[i].slot.next)
        count += has_weight(&world->shapes[i]) && world->shapes[i].type != CLACK_SEGMENT &&
                 !ck_is_terrain(&world->shapes[i]);
    return count == MANY;
}

static bool is_about(scale a, scale b, scale factor) {
    return !ck_scale_less(ck_scale_mul(a, factor), b) && !ck_scale_less(ck_scale_mul(b, factor), a);
}

/* Adding to many shapes rounds otherwise than weighing them all, and can only overstate their reach. */
bool ck_mass_is_current(const clack_world *world, const ck_body *body) {
    const ck_motion *m = ck_motion_of(world, body);
    const bool many = are_many(world, body->first_shape);
    const scale factor = many ? SCALE(1.25L) : SCALE(1), far = many ? ck_scale_of_int(64) : SCALE(1);
    ck_area whole;
    find_mass(world, body, CK_NONE, NULL, &whole);
    const radii r = find_radii(world, body, CK_NONE, &whole);
    return is_about(m->mass, whole.area, factor) && m->thickness == whole.thickness &&
           ck_vec_within(ck_minus(m->center, whole.center), many ? ck_times(REAL(0.25), r.gyration) : 0) &&
           is_about(m->gyration, r.gyration, factor) &&
           is_about(m->inverse_gyration, r.inverse_gyration, factor) &&
           !ck_scale_less(ck_scale_mul(m->swing, factor), r.swing) && is_about(m->swing, r.swing, far) &&
           m->inverse_root_mass == inverse_root_mass(body, m->mass);
}

static fine rescaled(fine x, scale ratio, fine limit) { return ck_clamp(ck_times(x, ratio), -limit, limit); }

/* Moves the centre and changes the radius and the mass, keeping the spin and the forces. */
CK_NOINLINE static void respread(ck_body *body, ck_motion *m, vec2 center, scale gyration, scale mass) {
    const scale growth = ck_scale_div(gyration, m->gyration), lighter = ck_scale_div(m->mass, mass);
    const ck_twist v = ck_twist_at(m, ck_rotate(body->frame.rotation, ck_minus(center, m->center)));
    const bool turns = !(body->flags & CLACK_BODY_FIXED_ROTATION);
    m->velocity =
        (ck_twist){ck_clamp(v.x, -CK_MAX_SPEED, CK_MAX_SPEED), ck_clamp(v.y, -CK_MAX_SPEED, CK_MAX_SPEED),
                   rescaled(v.u, turns ? growth : 0, CK_MAX_SPEED)};
    m->force = (ck_twist){rescaled(m->force.x, lighter, FINE(16)), rescaled(m->force.y, lighter, FINE(16)),
                          rescaled(m->force.u, turns ? ck_scale_div(lighter, growth) : 0, FINE(16))};
    m->center = center;
    m->gyration = gyration;
    m->mass = mass;
}

CK_NOINLINE static void use_mass(clack_world *world, ck_body *body, unsigned end, const ck_area *whole) {
    ck_motion *m = ck_motion_of(world, body);
    const radii r = find_radii(world, body, end, whole);
    respread(body, m, whole->center, r.gyration, whole->area);
    m->inverse_gyration = r.inverse_gyration;
    m->inverse_root_mass = inverse_root_mass(body, whole->area);
    m->swing = r.swing;
    m->thickness = whole->thickness;
    m->flags =
        (uint16_t)((m->flags & ~CK_DYNAMIC) | CK_MOVED | (body->type == CLACK_DYNAMIC ? CK_DYNAMIC : 0));
    for (unsigned link = body->first_contact; link != CK_NONE; link = ck_next_contact(world, link))
        ck_linked_contact(world, link)->flags |= CK_RECHECK;
}

static void update_mass(clack_world *world, ck_body *body, unsigned end, const ck_area *given) {
    ck_area whole;
    find_mass(world, body, end, given, &whole);
    use_mass(world, body, end, &whole);
}

void ck_update_mass(clack_world *world, ck_body *body) {
    if (body->motion) update_mass(world, body, CK_NONE, NULL);
}

/* Where only the mass was given, the motion does not hold what the other shapes weigh. */
void ck_add_mass(clack_world *world, ck_body *body) {
    const unsigned second = world->shapes[body->first_shape].slot.next;
    const bool only_mass =
        (ck_motion_of(world, body)->flags & (CK_MASS_GIVEN | CK_INERTIA_GIVEN)) == CK_MASS_GIVEN;
    update_mass(world, body, !only_mass && are_many(world, second) ? second : CK_NONE, NULL);
}

static clack_status check_given(const clack_world *world, const clack_mass *mass, ck_area *given) {
    clack_status status = ck_check_mass(mass->mass);
    if (!status) status = ck_check_size(mass->inertia, CK_LARGE);
    if (!status) status = ck_check_vec(mass->center, CLACK_MAX_EXTENT);
    if (status) return status;
    const scale square_meters = ck_scale_mul(world->meters_per_unit, world->meters_per_unit);
    const scale spread = ck_scale_div(ck_scale(mass->inertia), ck_scale(mass->mass));
    *given = (ck_area){ck_scale(mass->mass), ck_scale_div(spread, square_meters), mass->center, 0};
    /* The radius of gyration is at least 1 mm. */
    const bool in_range = !ck_scale_less(spread, ck_scale_shift(SCALE(1), -20)) &&
                          !ck_scale_less(ck_scale_of_int(CK_MAX_GYRATION * CK_MAX_GYRATION), spread);
    return mass->inertia == 0 || in_range ? CLACK_OK : CLACK_ERR_RANGE;
}

clack_status clack_body_set_mass(clack_world *world, clack_body body, const clack_mass *mass) {
    ck_body *b = ck_find_body(world, body);
    ck_area given;
    clack_status status = ck_check_found(world, b);
    if (!status && !b->motion) status = CLACK_ERR_KIND;
    if (!status && mass) status = check_given(world, mass, &given);
    if (status) return CK_REPORT(status);
    ck_motion *m = ck_motion_of(world, b);
    m->flags &= (uint16_t) ~(CK_MASS_GIVEN | CK_INERTIA_GIVEN);
    if (mass) m->flags |= mass->inertia != 0 ? CK_MASS_GIVEN | CK_INERTIA_GIVEN : CK_MASS_GIVEN;
    update_mass(world, b, CK_NONE, mass ? &given : NULL);
    ck_set_moving(world, b);
    return CLACK_OK;
}

clack_mass clack_body_mass(const clack_world *world, clack_body body) {
    const ck_body *b = ck_read_body(world, body, __func__);
    if (b->type != CLACK_DYNAMIC) return (clack_mass){0, 0, {0, 0}};
    const ck_motion *m = ck_motion_of(world, b);
    const scale mass = m->mass;
    const scale radius = ck_scale_mul(m->gyration, world->meters_per_unit);
    return (clack_mass){ck_times(REAL(1), mass),
                        ck_times(REAL(1), ck_scale_mul(mass, ck_scale_mul(radius, radius))), m->center};
}
