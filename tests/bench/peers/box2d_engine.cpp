// Box2D 2.4 (Debian's libbox2d-dev) at 6 velocity and 2 position iterations.
#include "tile_runs.h"

#include <box2d/box2d.h>
#include <math.h>

namespace {

b2World *world;
b2Body *bodies[MAX_BODIES];
b2Joint *joints[MAX_JOINTS];
int body_count, joint_count;

b2Vec2 in(vec v) { return {v.x, v.y}; }
vec out(b2Vec2 v) { return {v.x, v.y}; }

void attach(int body, const shape_spec *spec, const b2Shape &shape) {
    b2FixtureDef def;
    def.shape = &shape;
    def.density = spec->density;
    def.friction = spec->friction;
    def.restitution = spec->restitution;
    def.filter.groupIndex = static_cast<int16>(-spec->group);
    bodies[body]->CreateFixture(&def);
}

struct nearest_hit : b2RayCastCallback {
    float nearest = 1;
    float ReportFixture(b2Fixture *, const b2Vec2 &, const b2Vec2 &, float fraction) override {
        return nearest = fraction;
    }
};

} // namespace

const char engine_name[] = "box2d-2.4";

void engine_open(const world_spec *spec) {
    world = new b2World(in(spec->gravity));
    world->SetAllowSleeping(spec->sleep);
    body_count = joint_count = 0;
}

void engine_close() { delete world; }

int engine_body(const body_spec *spec) {
    b2BodyDef def;
    def.type = static_cast<b2BodyType>(spec->type);
    def.position = in(spec->position);
    def.angle = spec->angle;
    def.linearVelocity = in(spec->velocity);
    def.angularVelocity = spec->spin;
    def.bullet = spec->bullet;
    def.fixedRotation = spec->fixed_rotation;
    bodies[body_count] = world->CreateBody(&def);
    return body_count++;
}

void engine_shape(int body, const shape_spec *spec) {
    static b2Vec2 p[256];
    const int n = spec->count;
    for (int i = 0; i < n; i++) p[i] = in(spec->points[n - 1 - i]); // Box2D's free side is the right
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2EdgeShape edge;
    b2ChainShape chain;
    switch (spec->type) {
    case CIRCLE:
        circle.m_p = in(spec->centre);
        circle.m_radius = spec->radius;
        return attach(body, spec, circle);
    case BOX:
        polygon.SetAsBox(spec->half.x, spec->half.y, in(spec->centre), 0);
        return attach(body, spec, polygon);
    case POLYGON:
        polygon.Set(p, n);
        return attach(body, spec, polygon);
    case SEGMENT:
        edge.SetTwoSided(p[0], p[1]);
        return attach(body, spec, edge);
    case CHAIN:
        chain.CreateChain(p, n, 2 * p[0] - p[1], 2 * p[n - 1] - p[n - 2]);
        return attach(body, spec, chain);
    case LOOP:
        chain.CreateLoop(p, n);
        return attach(body, spec, chain);
    case TILES:
        return add_tile_runs(body, spec);
    case CAPSULE:
        return engine_lacks();
    }
}

int engine_joint(const joint_spec *spec) {
    b2Body *a = bodies[spec->a], *b = bodies[spec->b];
    b2RevoluteJointDef revolute;
    b2DistanceJointDef rod;
    b2PrismaticJointDef slider;
    b2WeldJointDef weld;
    b2WheelJointDef wheel;
    const b2JointDef *defs[] = {&revolute, &rod, &slider, &weld, &wheel};
    switch (spec->type) {
    case REVOLUTE:
        revolute.Initialize(a, b, in(spec->anchor));
        revolute.enableLimit = spec->limit;
        revolute.lowerAngle = spec->lower;
        revolute.upperAngle = spec->upper;
        revolute.enableMotor = spec->motor;
        revolute.motorSpeed = spec->speed;
        revolute.maxMotorTorque = spec->max_effort;
        break;
    case DISTANCE:
        rod.Initialize(a, b, in(spec->anchor), in(spec->anchor_b));
        if (spec->hertz > 0) {
            rod.minLength = 0;
            rod.maxLength = 1000;
            b2LinearStiffness(rod.stiffness, rod.damping, spec->hertz, spec->damping, a, b);
        }
        break;
    case PRISMATIC:
        slider.Initialize(a, b, in(spec->anchor), in(spec->axis));
        slider.enableLimit = spec->limit;
        slider.lowerTranslation = spec->lower;
        slider.upperTranslation = spec->upper;
        slider.enableMotor = spec->motor;
        slider.motorSpeed = spec->speed;
        slider.maxMotorForce = spec->max_effort;
        break;
    case WELD:
        weld.Initialize(a, b, in(spec->anchor));
        break;
    case WHEEL:
        wheel.Initialize(a, b, in(spec->anchor), in(spec->axis));
        wheel.enableMotor = spec->motor;
        wheel.motorSpeed = spec->speed;
        wheel.maxMotorTorque = spec->max_effort;
        b2LinearStiffness(wheel.stiffness, wheel.damping, spec->hertz, spec->damping, a, b);
        break;
    }
    joints[joint_count] = world->CreateJoint(defs[spec->type]);
    return joint_count++;
}

void engine_destroy_body(int body) { world->DestroyBody(bodies[body]); }
void engine_destroy_joint(int joint) { world->DestroyJoint(joints[joint]); }
void engine_step(float dt) { world->Step(dt, 6, 2); }

body_state engine_state(int body) {
    const b2Body *b = bodies[body];
    return {out(b->GetPosition()), out(b->GetLinearVelocity()), b->GetAngle(), b->GetAngularVelocity(),
            b->IsAwake()};
}

void engine_set_pose(int body, vec position, float angle) { bodies[body]->SetTransform(in(position), angle); }

void engine_set_velocity(int body, vec velocity, float spin) {
    bodies[body]->SetLinearVelocity(in(velocity));
    bodies[body]->SetAngularVelocity(spin);
}

void engine_impulse(int body, vec impulse) { bodies[body]->ApplyLinearImpulseToCenter(in(impulse), true); }

void engine_set_motor(int joint, float speed) {
    b2Joint *j = joints[joint];
    if (j->GetType() == e_revoluteJoint)
        static_cast<b2RevoluteJoint *>(j)->SetMotorSpeed(speed);
    else if (j->GetType() == e_prismaticJoint)
        static_cast<b2PrismaticJoint *>(j)->SetMotorSpeed(speed);
    else
        static_cast<b2WheelJoint *>(j)->SetMotorSpeed(speed);
}

float engine_ray(vec from, vec to) {
    nearest_hit hit;
    world->RayCast(&hit, in(from), in(to));
    return hit.nearest;
}

size_t engine_bytes() { return 0; }
