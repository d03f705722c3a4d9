/* Private: how the public functions are named for the linker. */
#ifndef CLACK_PRIVATE_LINKAGE_H
#define CLACK_PRIVATE_LINKAGE_H

/* clang-format off */
#ifdef __cplusplus
#define CLACK_BEGIN_C_ extern "C" {
#define CLACK_END_C_ }
#else
#define CLACK_BEGIN_C_
#define CLACK_END_C_
#endif
/* clang-format on */

/* Some SDKs give their flags only to the game, and hide the linker's warning. Code for another kind of Arm
 * core then fails to link by this name. */
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#if defined(CLACK_FIXED)
#define clack_world_init clack_world_init_fixed_built_for_cortex_m
#elif defined(__ARM_PCS_VFP)
#define clack_world_init clack_world_init_built_for_cortex_m_hard_float
#else
#define clack_world_init clack_world_init_built_for_cortex_m_soft_float
#endif
#elif defined(CLACK_FIXED)
#define clack_world_init clack_world_init_fixed
#endif

/* Every program calls one of these, so one built for the wrong number format fails to link. */
#ifdef CLACK_FIXED
#define clack_step clack_step_fixed
#define clack_self_test clack_self_test_fixed
#define clack_body_create clack_body_create_fixed
#define clack_body_position clack_body_position_fixed
#define clack_from_int clack_from_int_fixed
#define clack_to_int clack_to_int_fixed
#define clack_ratio clack_ratio_fixed
#define clack_mul clack_mul_fixed
#define clack_div clack_div_fixed
#define clack_sqrt clack_sqrt_fixed
#define clack_vec_from_ints clack_vec_from_ints_fixed
#define clack_plus clack_plus_fixed
#define clack_minus clack_minus_fixed
#define clack_scale clack_scale_fixed
#define clack_rotate clack_rotate_fixed
#define clack_dot clack_dot_fixed
#define clack_cross clack_cross_fixed
#define clack_length clack_length_fixed
#define clack_normalize clack_normalize_fixed
#define clack_sin clack_sin_fixed
#define clack_cos clack_cos_fixed
#define clack_atan2 clack_atan2_fixed
#define clack_polygon_hull clack_polygon_hull_fixed
#define clack_geometry_distance clack_geometry_distance_fixed
#define clack_geometry_manifold clack_geometry_manifold_fixed
#define clack_geometry_impact clack_geometry_impact_fixed
#define clack_chain_build_index clack_chain_build_index_fixed
#endif

#endif
