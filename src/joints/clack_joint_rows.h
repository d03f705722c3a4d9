/* What a kind of joint builds itself from. A joint has a row along a direction, one across it and one for its
 * angle. The first calls below give the straight rows their Jacobians. The rest say what a row is to do. */
#ifndef CLACK_JOINT_ROWS_H
#define CLACK_JOINT_ROWS_H

#include "clack_assembly.h"

/* A joint at one moment of a step. */
typedef struct ck_joint_now {
    const clack_world *world;
    const ck_island *island;
    ck_joint *joint;
    ck_link link;
    ck_purpose purpose;
    scale ticks, to_length, to_speed; /* for the time that is being solved */
    uint32_t turn[2];
    ck_dir rotation_a;
    vec2 center_a;     /* from a's origin at the start of the step */
    vec2 lever[2];     /* from each centre of mass to its anchor */
    vec2 gap;          /* from a's anchor to b's */
    vec2 curve;        /* as fines: the speed of b's anchor less a's that keeps them together as they turn */
    fine along;        /* the same for the row along, once it has its direction */
    scale per_time;    /* how many such times make a step */
    unsigned substeps; /* that the joints so far want in a step */
    real error[2];     /* the sums of the errors of straight rows, and of angles */
    bool with_changes; /* the bodies are where a position solve has yet to put them */
    bool sprung;       /* a row has a spring */
    bool open;         /* a row is further from its place than the position pass allows */
} ck_joint_now;

real ck_angle_now(const ck_joint_now *now);
vec2 ck_anchor_of_a(const ck_joint_now *now); /* in the world */

/* Two rows that hold the anchors together: rigidly, or by the spring. With no spring the second only holds
 * their speeds alike. */
void ck_pin_rows(ck_joint_now *now);
void ck_soft_pin(ck_joint_now *now);

/* A row along a's axis, and a rigid one that holds b's anchor to it. Returns the travel. */
real ck_slider_rows(ck_joint_now *now);

/* A row between the anchors. Returns their distance. */
real ck_length_row(ck_joint_now *now);

/* A row whose speed is that of b's anchor along `on_b`, less that of a's along `on_a`. */
void ck_two_way_row(ck_joint_now *now, ck_dir on_a, ck_dir on_b);

/* clack_joint_goals.c. An error is how far the row's coordinate is above where it should be. */

void ck_hold_row(ck_joint_now *now, unsigned row, real error);
void ck_spring_row(ck_joint_now *now, unsigned row, real error);
void ck_limit_row(ck_joint_now *now, unsigned row, real above_lower, real above_upper);
void ck_motor_row(ck_joint_now *now, unsigned row); /* if the motor is on */

/* The spring, the limit and the motor, of those that the joint has switched on. */
void ck_drive_row(ck_joint_now *now, unsigned row, real coordinate);

/* Gives the angle, or the two straight rows, a strength. With no spring they are rigid up to that. */
void ck_cap_rows(ck_joint_now *now, unsigned row, real effort);

/* Asks for sub-steps so short that `measure`, which is in proportion to their length, is at most `most`. */
void ck_want_substeps(ck_joint_now *now, scale measure, scale most);

/* The slip is the sum of b's turning less `ratio` times a's. */
void ck_start_slip(const clack_world *world, ck_joint *joint, real ratio);
real ck_add_slip(const ck_joint_now *now, real ratio);

#endif
