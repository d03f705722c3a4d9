#include "arguments.h"

#include "game.h"

enum { BODY, SHAPE, JOINT, HANDLE_KINDS, REMEMBERED = 16 };

static uint32_t remembered[HANDLE_KINDS][REMEMBERED];

void forget_handles(void) { memset(remembered, 0, sizeof remembered); }

static uint32_t next_id(const clack_world *world, int kind, uint32_t id) {
    if (kind == BODY) return clack_body_next(world, (clack_body){id}).id;
    if (kind == SHAPE) return clack_shape_next(world, (clack_shape){id}).id;
    return clack_joint_next(world, (clack_joint){id}).id;
}

static uint32_t any_id(const clack_world *world, int kind) {
    const int choice = roll(256);
    if (choice == 255) return any_bits();
    if (choice >= 255 - REMEMBERED) return remembered[kind][choice % REMEMBERED];
    int live = 0;
    for (uint32_t id = 0; (id = next_id(world, kind, id)) != 0;) live++;
    uint32_t id = 0;
    for (int i = 0; live && i <= choice % live; i++) id = next_id(world, kind, id);
    if (the_dice.remembers) remembered[kind][choice % REMEMBERED] = id;
    return id;
}

clack_body any_body(const clack_world *world) { return (clack_body){any_id(world, BODY)}; }
clack_shape any_shape(const clack_world *world) { return (clack_shape){any_id(world, SHAPE)}; }
clack_joint any_joint(const clack_world *world) { return (clack_joint){any_id(world, JOINT)}; }

clack_shape of_type_or(int type, clack_shape other) {
    const clack_world *world = game.world;
    for (clack_shape shape = other; (shape = clack_shape_next(world, shape)).id;)
        if (type ? clack_shape_geometry(world, shape).type == type
                 : clack_shape_field(world, shape).type != 0)
            return shape;
    return other;
}

clack_real any_length(void) { return any_size(the_climate.size); }

clack_real any_time_step(void) {
    static const double longest[] = {0.001, 0.04, 0.12};
    const int choice = roll(12);
    return choice < COUNT(longest) ? any_size(longest[choice]) : DT;
}

static clack_real any_angle(void) { return one_in(2) ? any_number(PI) : 0; }

clack_pose any_pose(void) {
    const clack_vec2 position = any_point();
    return (clack_pose){position, any_angle()};
}

clack_sweep any_sweep(void) {
    clack_sweep sweep = {.start = any_pose()};
    sweep.travel = any_vector(4 * the_climate.size);
    sweep.turn = any_angle();
    return sweep;
}

clack_aabb any_box(void) {
    const clack_vec2 a = any_point(), b = any_point();
    if (goes_wild()) return (clack_aabb){a, b};
    return (clack_aabb){{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y},
                        {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
}

clack_filter any_filter(void) {
    clack_filter filter = {.category = (uint16_t)any_flags(2)};
    filter.ignores = (uint16_t)any_flags(2);
    filter.group = (int16_t)(roll(3) - 1);
    return filter;
}

clack_geometry any_geometry(void) {
    clack_geometry made = {.type =
                               (uint8_t)(CLACK_CIRCLE + (uint32_t)any_count(CLACK_POLYGON - CLACK_CIRCLE))};
    if (one_in(3)) made.center = any_vector(the_climate.size);
    if (made.type == CLACK_BOX) {
        made.half.x = any_length();
        made.half.y = any_length();
        made.angle = any_angle();
    }
    if (made.type == CLACK_CAPSULE || made.type == CLACK_SEGMENT) {
        made.a = any_vector(the_climate.size);
        made.b = any_vector(the_climate.size);
    }
    if (made.type == CLACK_POLYGON) made.polygon = any_polygon();
    if (made.type == CLACK_CIRCLE || made.type == CLACK_CAPSULE || one_in(4)) made.radius = any_length();
    return made;
}

clack_body_def any_body_def(void) {
    clack_body_def def = {.type = (uint8_t)(one_in(3) ? any_count(CLACK_KINEMATIC) : CLACK_DYNAMIC)};
    if (one_in(2)) def.flags = any_flags(9);
    def.position = any_point();
    def.angle = any_angle();
    if (one_in(3)) def.velocity = any_vector(10 * the_climate.units);
    if (one_in(5)) def.spin = any_number(20);
    if (one_in(8)) def.linear_damping = any_size(4);
    if (one_in(8)) def.angular_damping = any_size(4);
    if (one_in(6)) def.mass = any_size(100);
    if (one_in(8)) def.gravity_scale = any_number(2);
    if (one_in(8)) def.top_speed = any_length();
    return def;
}

const clack_material *any_material(void) {
    static clack_material made;
    made = (clack_material){.friction = any_size(2)};
    if (one_in(2)) made.restitution = any_size(1.2);
    if (one_in(4)) made.rolling_resistance = any_size(1);
    if (one_in(4)) made.surface_speed = any_number(4 * the_climate.units);
    if (one_in(6)) made.kick = any_size(5 * the_climate.units);
    return goes_wild() ? NULL : &made;
}

const clack_field *any_field(void) {
    static clack_field made;
    made = (clack_field){.type = (uint8_t)(1 + (uint32_t)any_count(3))};
    if (one_in(4)) made.flags = CLACK_FIELD_REPLACES_GRAVITY;
    made.gravity = any_vector(20 * the_climate.units);
    made.pull = any_number(20 * the_climate.units);
    if (one_in(2)) made.radius = any_length();
    made.flow = any_vector(5 * the_climate.units);
    made.density = any_size(one_in(4) ? 2000 : 4);
    made.drag = any_size(10);
    return goes_wild() ? NULL : &made;
}

const clack_mass *any_mass(void) {
    static clack_mass made;
    made = (clack_mass){.mass = any_size(100)};
    if (one_in(2)) made.inertia = any_size(100);
    made.center = any_vector(the_climate.size);
    return one_in(6) ? NULL : &made;
}

const clack_shape_def *any_shape_def(void) {
    static clack_shape_def made;
    made = (clack_shape_def){.flags = any_flags(8)};
    if (one_in(2)) made.flags |= CLACK_SHAPE_CONTACT_EVENTS;
    if (one_in(2)) made.density = any_size(8);
    if (one_in(2)) made.material = any_material();
    if (one_in(6)) made.filter = any_filter();
    if (one_in(4)) made.up = any_vector(1);
    return goes_wild() ? NULL : &made;
}

const clack_joint_def *any_joint_def(const clack_world *world) {
    static clack_joint_def made;
    made = (clack_joint_def){.a = any_body(world)};
    made.b = any_body(world);
    if (one_in(2)) made.flags = any_flags(5);
    const bool local = made.flags & CLACK_JOINT_LOCAL;
    made.anchor = local ? any_vector(the_climate.size) : any_point();
    made.anchor_b = local ? any_vector(the_climate.size) : any_point();
    made.axis = any_vector(1);
    if (one_in(3)) made.lower = any_number(1);
    if (one_in(2)) made.upper = any_size(4 * the_climate.size);
    if (one_in(3)) made.speed = any_number(10);
    if (one_in(2)) made.max_force = any_size(1000);
    if (one_in(2)) made.max_torque = any_size(1000);
    if (one_in(3)) made.hertz = any_size(30);
    if (one_in(3)) made.damping_ratio = any_size(2);
    made.ground_a = any_point();
    made.ground_b = any_point();
    if (one_in(2)) made.ratio = any_number(4);
    made.tooth = any_number(1);
    if (one_in(6)) made.break_force = any_size(1000);
    if (one_in(6)) made.break_torque = any_size(1000);
    return goes_wild() ? NULL : &made;
}

const clack_query *any_query(const clack_world *world) {
    static clack_query made;
    if (!one_in(2)) return NULL;
    made = (clack_query){.flags = any_flags(2)};
    if (one_in(2)) made.filter = any_filter();
    if (one_in(2)) made.skip = any_body(world);
    return &made;
}
