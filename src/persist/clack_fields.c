/* A field that is not listed here is scratch. Any change here needs a new simulation version, and none
 * changes the save format. */
#include "clack_fields.h"

#define FIELD(when, member, rule)                                                                            \
    { offsetof(RECORD, member), sizeof(((RECORD *)0)->member), when, rule }
/* A save holds it as a cache word, which another simulation version passes over. */
#define CACHE(member, rule) FIELD(CK_ALWAYS, member, rule)
/* A scene word gives it back exactly: see clack_format1.c. */
#define SCENE_IF(when, member) FIELD(when, member, CK_NOT_CACHED)
#define SCENE(member) SCENE_IF(CK_ALWAYS, member)
/* A load works it out. */
#define DERIVED(member) FIELD(CK_ALWAYS, member, CK_NOT_CACHED)
/* The number of a motion record is like an address: it means nothing unless the body is awake. */
#define PLACE(member) FIELD(CK_ALWAYS, member, CK_AN_ADDRESS)
#define POINTER_IF(when, member)                                                                             \
    { offsetof(RECORD, member), sizeof(void *), when, CK_AN_ADDRESS }
#define LAYOUT(fields)                                                                                       \
    { fields, sizeof(RECORD), sizeof(fields) / sizeof(ck_field) }

CK_RELY_ON(slots_come_first,
           offsetof(ck_body, slot) == 0 && offsetof(ck_shape, slot) == 0 && offsetof(ck_joint, slot) == 0);
CK_RELY_ON(a_contact_starts_like_a_slot,
           offsetof(ck_contact, flags) == 0 && offsetof(ck_contact, next_listed) == 2 && CK_LIVE == 1);

#define RECORD clack_world
static const ck_field world_fields[] = {
    SCENE(units_per_meter),
    SCENE(gravity.x),
    SCENE(gravity.y),
    SCENE(flags),
    SCENE(substeps),
    SCENE(iterations),
    SCENE(work_limit),
    SCENE(sleep_speed),
    SCENE(sleep_delay),
    CACHE(restitution_threshold, CK_A_THRESHOLD),
    CACHE(hit_threshold, CK_A_THRESHOLD),
    SCENE(timing.dt),
    CACHE(timing.usual_span, CK_ANY_BITS),
    SCENE(saved_time),
    SCENE(awake_count),
    SCENE(reserved_events),
    SCENE(body_pool.first_free),
    SCENE(shape_pool.first_free),
    SCENE(contact_pool.first_free),
    SCENE(joint_pool.first_free),
    CACHE(first_pending, CK_NEXT_BODY),
    SCENE(friction_mixing),
    SCENE(restitution_mixing),
    SCENE(unheard[0]),
    SCENE(unheard[1]),
    SCENE(unheard[2]),
    SCENE(unheard[3]),
    SCENE(unheard[4]),
    SCENE(unheard[5]),
    SCENE(unheard[6]),
    SCENE(unheard[7]),
    SCENE(unheard[8]),
    SCENE(unheard[9]),
    SCENE(unheard[10]),
    SCENE(unheard[11]),
    SCENE(unheard[12]),
    SCENE(unheard[13]),
    SCENE(unheard[14]),
    SCENE(unheard[15]),
    CACHE(dither, CK_ANY_BITS),
    DERIVED(terrain_count),
    DERIVED(body_pool.used),
    DERIVED(shape_pool.used),
    DERIVED(contact_pool.used),
    DERIVED(joint_pool.used),
    DERIVED(tree.pair_count),
};
const ck_layout ck_world_layout = LAYOUT(world_fields);
#undef RECORD

#define RECORD ck_body
static const ck_field body_fields[] = {
    SCENE(type),
    CACHE(flags, CK_ANY_BITS),
    SCENE(frame.position.x),
    SCENE(frame.position.y),
    SCENE(turn),
    SCENE(tag),
    SCENE(first_shape),
    SCENE(first_contact),
    SCENE(first_joint),
    CACHE(slot.next, CK_NEXT_BODY),
    DERIVED(frame.rotation.x),
    DERIVED(frame.rotation.y),
    PLACE(motion),
};
const ck_layout ck_body_layout = LAYOUT(body_fields);
#undef RECORD

#define RECORD ck_motion
static const ck_field motion_fields[] = {
    CACHE(flags, CK_ANY_BITS),
    CACHE(gyration, CK_A_SCALE),
    SCENE(center.x),
    SCENE(center.y),
    CACHE(velocity.x, CK_A_VELOCITY),
    CACHE(velocity.y, CK_A_VELOCITY),
    CACHE(velocity.u, CK_A_VELOCITY),
    CACHE(force.x, CK_A_FORCE),
    CACHE(force.y, CK_A_FORCE),
    CACHE(force.u, CK_A_FORCE),
    SCENE(linear_damping),
    SCENE(angular_damping),
    SCENE(gravity_scale),
    SCENE(sleep_speed),
    SCENE(sleep_delay),
    SCENE(rest_time),
    CACHE(inverse_gyration, CK_A_SCALE),
    CACHE(mass, CK_A_SCALE),
    CACHE(inverse_root_mass, CK_A_SCALE),
    CACHE(swing, CK_A_SCALE),
    CACHE(thickness, CK_A_LENGTH),
    CACHE(drift, CK_ANY_BITS),
    CACHE(span, CK_ANY_BITS),
    CACHE(policy, CK_ANY_BITS),
    SCENE(top_speed),
    DERIVED(body),
};
const ck_layout ck_motion_layout = LAYOUT(motion_fields);
#undef RECORD

#define RECORD ck_shape
static const ck_field shape_fields[] = {
    SCENE(type),
    SCENE(body),
    SCENE(slot.next),
    SCENE(flags),
    SCENE(tag),
    SCENE(field),
    SCENE_IF(CK_IF_SOLID, as.solid.density),
    SCENE(filter.category),
    SCENE(filter.ignores),
    SCENE(filter.group),
    SCENE_IF(CK_IF_SOLID, as.solid.surface.friction),
    SCENE_IF(CK_IF_SOLID, as.solid.surface.restitution),
    SCENE_IF(CK_IF_SOLID, as.solid.surface.rolling),
    SCENE_IF(CK_IF_SOLID, as.solid.surface.speed),
    SCENE_IF(CK_IF_SOLID, as.solid.surface.kick),
    SCENE_IF(CK_IF_SOLID, as.solid.up),
    SCENE_IF(CK_IF_FIELD, as.field.vector.x),
    SCENE_IF(CK_IF_FIELD, as.field.vector.y),
    SCENE_IF(CK_IF_FIELD, as.field.density),
    SCENE_IF(CK_IF_FIELD, as.field.drag),
    SCENE_IF(CK_IF_BOX, form.box.center.x),
    SCENE_IF(CK_IF_BOX, form.box.center.y),
    SCENE_IF(CK_IF_BOX, form.box.half.x),
    SCENE_IF(CK_IF_BOX, form.box.half.y),
    SCENE_IF(CK_IF_BOX, form.box.turn),
    SCENE_IF(CK_IF_ENDS, form.capsule.a.x),
    SCENE_IF(CK_IF_ENDS, form.capsule.a.y),
    SCENE_IF(CK_IF_ENDS, form.capsule.b.x),
    SCENE_IF(CK_IF_ENDS, form.capsule.b.y),
    SCENE_IF(CK_IF_ENDS, form.capsule.radius),
    POINTER_IF(CK_IF_POLYGON, form.polygon.data),
    SCENE_IF(CK_IF_POLYGON, form.polygon.radius),
    POINTER_IF(CK_IF_TERRAIN, form.terrain.data),
    POINTER_IF(CK_IF_TERRAIN, form.terrain.kind),
    CACHE(search, CK_ANY_BITS),
};
const ck_layout ck_shape_layout = LAYOUT(shape_fields);
#undef RECORD

#define RECORD ck_bounds
static const ck_field leaf_fields[] = {
    CACHE(min_x, CK_A_GRID_LINE),
    CACHE(min_y, CK_A_GRID_LINE),
    CACHE(max_x, CK_A_GRID_LINE),
    CACHE(max_y, CK_A_GRID_LINE),
};
const ck_layout ck_leaf_layout = LAYOUT(leaf_fields);
#undef RECORD

#define RECORD ck_contact
static const ck_field contact_fields[] = {
    CACHE(flags, CK_ANY_BITS),
    SCENE(shape[0]),
    SCENE(shape[1]),
    SCENE(child),
    SCENE(next[0]),
    SCENE(next[1]),
    CACHE(normal_x, CK_A_NORMAL),
    CACHE(normal_y, CK_A_NORMAL),
    CACHE(share, CK_A_SHARE),
    CACHE(friction, CK_A_POSITIVE_COEF),
    CACHE(first_mass, CK_A_POSITIVE_COEF),
    CACHE(held_mass, CK_A_POSITIVE_COEF),
    CACHE(coupling, CK_A_COEF),
    CACHE(tangent_mass, CK_A_POSITIVE_COEF),
    CACHE(row[0].impulse, CK_A_NORMAL_IMPULSE),
    CACHE(row[0].a, CK_A_COEF),
    CACHE(row[0].b, CK_A_COEF),
    CACHE(row[1].impulse, CK_AN_IMPULSE),
    CACHE(row[1].a, CK_A_COEF),
    CACHE(row[1].b, CK_A_COEF),
    CACHE(row[CK_TANGENT].impulse, CK_AN_IMPULSE),
    CACHE(row[CK_TANGENT].a, CK_A_COEF),
    CACHE(row[CK_TANGENT].b, CK_A_COEF),
    CACHE(gap[0], CK_A_GAP),
    CACHE(gap[1], CK_A_GAP),
    CACHE(surface_speed, CK_ANY_SIGNED),
    CACHE(restitution, CK_A_RESTITUTION),
    CACHE(lever_shifts, CK_ANY_BITS),
    PLACE(motion[0]),
    PLACE(motion[1]),
};
const ck_layout ck_contact_layout = LAYOUT(contact_fields);
#undef RECORD

#define RECORD ck_joint
static const ck_field joint_fields[] = {
    POINTER_IF(CK_ALWAYS, kind),
    SCENE(body[0]),
    SCENE(body[1]),
    SCENE(next[0]),
    SCENE(next[1]),
    SCENE(flags),
    SCENE(tag),
    SCENE(anchor[0].x),
    SCENE(anchor[0].y),
    SCENE(anchor[1].x),
    SCENE(anchor[1].y),
    SCENE(reference),
    SCENE(turn),
    SCENE(whole_turns),
    SCENE(hertz),
    SCENE(damping),
    SCENE(rest),
    SCENE(break_force),
    SCENE(break_torque),
    SCENE_IF(CK_IF_DRIVE, as.drive.axis.x),
    SCENE_IF(CK_IF_DRIVE, as.drive.axis.y),
    SCENE_IF(CK_IF_DRIVE, as.drive.lower),
    SCENE_IF(CK_IF_DRIVE, as.drive.upper),
    SCENE_IF(CK_IF_DRIVE, as.drive.speed),
    SCENE_IF(CK_IF_DRIVE, as.drive.max_force),
    SCENE_IF(CK_IF_DRIVE, as.drive.max_torque),
    SCENE_IF(CK_IF_PULLEY, as.pulley.ground[0].x),
    SCENE_IF(CK_IF_PULLEY, as.pulley.ground[0].y),
    SCENE_IF(CK_IF_PULLEY, as.pulley.ground[1].x),
    SCENE_IF(CK_IF_PULLEY, as.pulley.ground[1].y),
    SCENE_IF(CK_IF_PULLEY, as.pulley.ratio),
    SCENE_IF(CK_IF_GEAR, as.gear.turn[0]),
    SCENE_IF(CK_IF_GEAR, as.gear.turn[1]),
    SCENE_IF(CK_IF_GEAR, as.gear.slip),
    SCENE_IF(CK_IF_GEAR, as.gear.ratio),
    CACHE(impulse[0], CK_A_WIDE),
    CACHE(impulse[1], CK_A_WIDE),
    CACHE(impulse[2], CK_A_WIDE),
    CACHE(reaction[0], CK_A_WIDE),
    CACHE(reaction[1], CK_A_WIDE),
    CACHE(reaction[2], CK_A_WIDE),
    CACHE(motor_load, CK_A_WIDE),
};
const ck_layout ck_joint_layout = LAYOUT(joint_fields);
#undef RECORD

#define RECORD clack_event
static const ck_field event_fields[] = {
    SCENE(type),      SCENE(shape_a.id), SCENE(shape_b.id), SCENE(body_a.id),
    SCENE(body_b.id), SCENE(tag_a),      SCENE(tag_b),      SCENE(joint.id),
    SCENE(point.x),   SCENE(point.y),    SCENE(normal.x),   SCENE(normal.y),
    SCENE(speed),     SCENE(cell),       SCENE(impulse_),   SCENE(impulse_power_),
};
const ck_layout ck_event_layout = LAYOUT(event_fields);
#undef RECORD

#define RECORD clack_tile_edit
static const ck_field tile_edit_fields[] = {
    SCENE(shape_),
    SCENE(cell_),
    SCENE(value_),
};
const ck_layout ck_tile_edit_layout = LAYOUT(tile_edit_fields);
#undef RECORD
