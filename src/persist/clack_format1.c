/* The scene words of each record of format 1, in order: what each means, which is fixed, and the live member
 * that holds it, which is not. */
#include "clack_format1.h"

enum {
    ALWAYS,
    IN_FORMAT_2,
    IF_MASS_GIVEN,
    IF_SOLID,
    IF_FIELD,
    IF_BOX,
    IF_ENDS,
    IF_POLYGON,
    IF_TERRAIN,
    IF_DRIVE,
    IF_PULLEY,
    IF_GEAR
};

static unsigned form_of(const ck_shape *shape) {
    if (ck_is_terrain(shape)) return IF_TERRAIN;
    return shape->type == CLACK_BOX ? IF_BOX : shape->type == CLACK_POLYGON ? IF_POLYGON : IF_ENDS;
}

static unsigned family_of(const ck_joint *joint) {
    const int id = joint->kind->id;
    return id == CLACK_PULLEY ? IF_PULLEY : id == CLACK_GEAR || id == CLACK_RATCHET ? IF_GEAR : IF_DRIVE;
}

bool ck_f1_has_word(const void *record, const ck_field *word, uint32_t version) {
    if (word->when <= IN_FORMAT_2) return word->when == ALWAYS || version >= 2;
    if (word->when == IF_MASS_GIVEN) return ((const ck_motion *)record)->flags & CK_MASS_GIVEN;
    if (word->when <= IF_FIELD)
        return word->when == (((const ck_shape *)record)->field ? IF_FIELD : IF_SOLID);
    return word->when == (word->when <= IF_TERRAIN ? form_of(record) : family_of(record));
}

/* A member that is too narrow for its word, or wider than any, stops the build. */
#define BYTES_FOR(meaning) ((meaning) < CK_F1_UINT16 ? 1 : (meaning) < CK_F1_UINT32 ? 2 : 4)
#define CHECKED(size, meaning) sizeof(char[(size) >= BYTES_FOR(meaning) && (size) <= 4 ? (size) : -1])
#define SIZE_OF(member) ((int)sizeof(((RECORD *)0)->member))

#define WORD_IF(when, meaning, member)                                                                       \
    { offsetof(RECORD, member), CHECKED(SIZE_OF(member), meaning), when, meaning }
#define WORD(meaning, member) WORD_IF(ALWAYS, meaning, member)
/* The reader and the writer look these up in the catalog. */
#define NAME(when, meaning)                                                                                  \
    { 0, 0, when, meaning }
#define LIST(words, live)                                                                                    \
    { words, &(live), sizeof(words) / sizeof(ck_field) }

#define RECORD clack_world
static const ck_field world_words[] = {
    WORD(CK_F1_UNIT_LENGTH, units_per_meter),
    WORD(CK_F1_REAL, gravity.x),
    WORD(CK_F1_REAL, gravity.y),
    WORD(CK_F1_WORLD_FLAGS, flags),
    WORD(CK_F1_SUBSTEPS, substeps),
    WORD(CK_F1_ITERATIONS, iterations),
    WORD(CK_F1_WORK_LIMIT, work_limit),
    WORD(CK_F1_SLEEP_SETTING, sleep_speed),
    WORD(CK_F1_SLEEP_SETTING, sleep_delay),
    WORD(CK_F1_SPEED, restitution_threshold),
    WORD(CK_F1_SPEED, hit_threshold),
    WORD(CK_F1_STEP, timing.dt),
    WORD(CK_F1_SHORT_TIME, saved_time),
    WORD(CK_F1_UINT16, awake_count),
    WORD(CK_F1_UINT16, reserved_events),
    WORD(CK_F1_NEXT_BODY, body_pool.first_free),
    WORD(CK_F1_NEXT_SHAPE, shape_pool.first_free),
    WORD(CK_F1_NEXT_CONTACT, contact_pool.first_free),
    WORD(CK_F1_NEXT_JOINT, joint_pool.first_free),
    WORD_IF(IN_FORMAT_2, CK_F2_MIXING, friction_mixing),
    WORD_IF(IN_FORMAT_2, CK_F2_MIXING, restitution_mixing),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[0]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[1]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[2]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[3]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[4]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[5]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[6]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[7]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[8]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[9]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[10]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[11]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[12]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[13]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[14]),
    WORD_IF(IN_FORMAT_2, CK_F1_UINT16, unheard[15]),
};
const ck_f1_record ck_f1_world = LIST(world_words, ck_world_layout);
#undef RECORD

#define RECORD ck_body
static const ck_field body_words[] = {
    WORD(CK_F1_BODY_TYPE, type),
    WORD(CK_F1_BODY_FLAGS, flags),
    WORD(CK_F1_POSITION, frame.position.x),
    WORD(CK_F1_POSITION, frame.position.y),
    WORD(CK_F1_TURN, turn),
    WORD(CK_F1_UINT32, tag),
    WORD(CK_F1_NEXT_SHAPE, first_shape),
    WORD(CK_F1_CONTACT_LINK, first_contact),
    WORD(CK_F1_JOINT_LINK, first_joint),
};
const ck_f1_record ck_f1_body = LIST(body_words, ck_body_layout);
#undef RECORD

#define RECORD ck_motion
static const ck_field motion_words[] = {
    WORD(CK_F1_MOTION_FLAGS, flags),
    WORD_IF(IF_MASS_GIVEN, CK_F1_SCALE, mass),
    WORD(CK_F1_SCALE, gyration),
    WORD(CK_F1_OFFSET, center.x),
    WORD(CK_F1_OFFSET, center.y),
    WORD(CK_F1_SPEED, velocity.x),
    WORD(CK_F1_SPEED, velocity.y),
    WORD(CK_F1_SPIN, velocity.u),
    WORD(CK_F1_FORCE, force.x),
    WORD(CK_F1_FORCE, force.y),
    WORD(CK_F1_TORQUE, force.u),
    WORD(CK_F1_UP_TO_1000, linear_damping),
    WORD(CK_F1_UP_TO_1000, angular_damping),
    WORD(CK_F1_WITHIN_100, gravity_scale),
    WORD(CK_F1_SLEEP_SETTING, sleep_speed),
    WORD(CK_F1_SLEEP_SETTING, sleep_delay),
    WORD(CK_F1_REST_TIME, rest_time),
    WORD_IF(IN_FORMAT_2, CK_F2_TOP_SPEED, top_speed),
};
const ck_f1_record ck_f1_motion = LIST(motion_words, ck_motion_layout);
#undef RECORD

#define RECORD ck_shape
static const ck_field shape_words[] = {
    WORD(CK_F1_SHAPE_TYPE, type),
    WORD(CK_F1_BODY, body),
    WORD(CK_F1_NEXT_SHAPE, slot.next),
    WORD(CK_F1_SHAPE_FLAGS, flags),
    WORD(CK_F1_UINT32, tag),
    WORD_IF(IN_FORMAT_2, CK_F2_FIELD, field),
    WORD_IF(IF_SOLID, CK_F1_DENSITY, as.solid.density),
    WORD(CK_F1_CATEGORY, filter.category),
    WORD(CK_F1_UINT16, filter.ignores),
    WORD(CK_F1_INT16, filter.group),
    WORD_IF(IF_SOLID, CK_F1_FRICTION, as.solid.surface.friction),
    WORD_IF(IF_SOLID, CK_F1_RESTITUTION, as.solid.surface.restitution),
    WORD_IF(IF_SOLID, CK_F1_ROLLING, as.solid.surface.rolling),
    WORD_IF(IF_SOLID, CK_F1_SURFACE_SPEED, as.solid.surface.speed),
    WORD_IF(IF_SOLID, CK_F1_KICK, as.solid.surface.kick),
    WORD_IF(IF_SOLID, CK_F1_COARSE_TURN, as.solid.up),
    WORD_IF(IF_FIELD, CK_F1_REAL, as.field.vector.x),
    WORD_IF(IF_FIELD, CK_F1_REAL, as.field.vector.y),
    WORD_IF(IF_FIELD, CK_F1_DENSITY, as.field.density),
    WORD_IF(IF_FIELD, CK_F1_UP_TO_1000, as.field.drag),
    WORD_IF(IF_BOX, CK_F1_OFFSET, form.box.center.x),
    WORD_IF(IF_BOX, CK_F1_OFFSET, form.box.center.y),
    WORD_IF(IF_BOX, CK_F1_LENGTH, form.box.half.x),
    WORD_IF(IF_BOX, CK_F1_LENGTH, form.box.half.y),
    WORD_IF(IF_BOX, CK_F1_TURN, form.box.turn),
    WORD_IF(IF_ENDS, CK_F1_OFFSET, form.capsule.a.x),
    WORD_IF(IF_ENDS, CK_F1_OFFSET, form.capsule.a.y),
    WORD_IF(IF_ENDS, CK_F1_OFFSET, form.capsule.b.x),
    WORD_IF(IF_ENDS, CK_F1_OFFSET, form.capsule.b.y),
    WORD_IF(IF_ENDS, CK_F1_LENGTH, form.capsule.radius),
    NAME(IF_POLYGON, CK_F1_BORROWED),
    WORD_IF(IF_POLYGON, CK_F1_LENGTH, form.polygon.radius),
    NAME(IF_TERRAIN, CK_F1_BORROWED),
};
const ck_f1_record ck_f1_shape = LIST(shape_words, ck_shape_layout);
#undef RECORD

#define RECORD ck_contact
static const ck_field contact_words[] = {
    WORD(CK_F1_CONTACT_FLAGS, flags), WORD(CK_F1_SHAPE, shape[0]),       WORD(CK_F1_SHAPE, shape[1]),
    WORD(CK_F1_CHILD, child),         WORD(CK_F1_CONTACT_LINK, next[0]), WORD(CK_F1_CONTACT_LINK, next[1]),
};
const ck_f1_record ck_f1_contact = LIST(contact_words, ck_contact_layout);
#undef RECORD

#define RECORD ck_joint
static const ck_field joint_words[] = {
    NAME(ALWAYS, CK_F1_JOINT_KIND),
    WORD(CK_F1_BODY, body[0]),
    WORD(CK_F1_BODY, body[1]),
    WORD(CK_F1_JOINT_LINK, next[0]),
    WORD(CK_F1_JOINT_LINK, next[1]),
    WORD(CK_F1_JOINT_FLAGS, flags),
    WORD(CK_F1_UINT32, tag),
    WORD(CK_F1_ANCHOR, anchor[0].x),
    WORD(CK_F1_ANCHOR, anchor[0].y),
    WORD(CK_F1_POSITION, anchor[1].x),
    WORD(CK_F1_POSITION, anchor[1].y),
    WORD(CK_F1_TURN, reference),
    WORD(CK_F1_TURN, turn),
    WORD(CK_F1_INT16, whole_turns),
    WORD(CK_F1_UP_TO_1000, hertz),
    WORD(CK_F1_UP_TO_100, damping),
    WORD(CK_F1_REST, rest),
    WORD(CK_F1_SIZE, break_force),
    WORD(CK_F1_SIZE, break_torque),
    WORD_IF(IF_DRIVE, CK_F1_DIRECTION, as.drive.axis.x),
    WORD_IF(IF_DRIVE, CK_F1_DIRECTION, as.drive.axis.y),
    WORD_IF(IF_DRIVE, CK_F1_REAL, as.drive.lower),
    WORD_IF(IF_DRIVE, CK_F1_REAL, as.drive.upper),
    WORD_IF(IF_DRIVE, CK_F1_MOTOR_SPEED, as.drive.speed),
    WORD_IF(IF_DRIVE, CK_F1_SIZE, as.drive.max_force),
    WORD_IF(IF_DRIVE, CK_F1_SIZE, as.drive.max_torque),
    WORD_IF(IF_PULLEY, CK_F1_POSITION, as.pulley.ground[0].x),
    WORD_IF(IF_PULLEY, CK_F1_POSITION, as.pulley.ground[0].y),
    WORD_IF(IF_PULLEY, CK_F1_POSITION, as.pulley.ground[1].x),
    WORD_IF(IF_PULLEY, CK_F1_POSITION, as.pulley.ground[1].y),
    WORD_IF(IF_PULLEY, CK_F1_UP_TO_100, as.pulley.ratio),
    WORD_IF(IF_GEAR, CK_F1_TURN, as.gear.turn[0]),
    WORD_IF(IF_GEAR, CK_F1_TURN, as.gear.turn[1]),
    WORD_IF(IF_GEAR, CK_F1_WITHIN_100, as.gear.slip),
    WORD_IF(IF_GEAR, CK_F1_WITHIN_100, as.gear.ratio),
};
const ck_f1_record ck_f1_joint = LIST(joint_words, ck_joint_layout);
#undef RECORD

#define RECORD clack_event
static const ck_field event_words[] = {
    WORD(CK_F1_EVENT_TYPE, type),
    WORD(CK_F1_UINT32, shape_a.id),
    WORD(CK_F1_UINT32, shape_b.id),
    WORD(CK_F1_UINT32, body_a.id),
    WORD(CK_F1_UINT32, body_b.id),
    WORD(CK_F1_UINT32, tag_a),
    WORD(CK_F1_UINT32, tag_b),
    WORD(CK_F1_UINT32, joint.id),
    WORD(CK_F1_REAL, point.x),
    WORD(CK_F1_REAL, point.y),
    WORD(CK_F1_REAL, normal.x),
    WORD(CK_F1_REAL, normal.y),
    WORD(CK_F1_SIZE, speed),
    WORD(CK_F1_UINT32, cell),
    WORD_IF(IN_FORMAT_2, CK_F2_MANTISSA, impulse_),
    WORD_IF(IN_FORMAT_2, CK_F2_POWER, impulse_power_),
};
const ck_f1_record ck_f1_event = LIST(event_words, ck_event_layout);
#undef RECORD

#define RECORD clack_tile_edit
static const ck_field tile_edit_words[] = {
    WORD(CK_F1_SHAPE, shape_),
    WORD(CK_F1_UINT32, cell_),
    WORD(CK_F1_UINT16, value_),
};
const ck_f1_record ck_f1_tile_edit = LIST(tile_edit_words, ck_tile_edit_layout);
#undef RECORD
