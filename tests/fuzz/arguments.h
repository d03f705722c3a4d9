/* Random arguments for clack's calls. A pointer is good until its function is next called, and goes wild
 * by being NULL. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "dice.h"

/* Live in `world`, as a rule; otherwise stale, zero or made up. */
clack_body any_body(const clack_world *world);
clack_shape any_shape(const clack_world *world);
clack_joint any_joint(const clack_world *world);
clack_shape of_type_or(int type, clack_shape other); /* in the game's world; type 0 is a field */
void forget_handles(void);

clack_real any_length(void); /* about the size of a body */
clack_real any_time_step(void);
clack_pose any_pose(void);
clack_sweep any_sweep(void);
clack_aabb any_box(void);
clack_filter any_filter(void);
clack_geometry any_geometry(void);
clack_body_def any_body_def(void);
const clack_material *any_material(void);
const clack_field *any_field(void);
const clack_mass *any_mass(void);
const clack_shape_def *any_shape_def(void);
const clack_joint_def *any_joint_def(const clack_world *world);
const clack_query *any_query(const clack_world *world);

/* What shapes borrow. Some of it may be bad. The game changes it, and so keeps a copy beside a snapshot. */
void draw_scenery(void);
void keep_scenery(void);
void restore_scenery(void);
const clack_bitmap *any_bitmap(void);
const clack_polygon *any_polygon(void);
const clack_tilemap *any_tilemap(void);
const clack_heightfield *any_heightfield(void);
const clack_chain *any_chain(void);
const clack_catalog *scenery_catalog(void);

#endif
