/* The memory that a world lives in. All of it is the caller's, and none of it needs clearing first. */
#ifndef CLACK_STORAGE_H
#define CLACK_STORAGE_H

#include "private/records.h"

CLACK_BEGIN_C_

/* The most slots that any one pool may have. */
#define CLACK_MAX_CAPACITY 32767

/* A count for each pool. */
typedef struct clack_counts {
    uint16_t bodies;
    uint16_t moving; /* bodies that are kinematic or dynamic, or have reserved the right to become so */
    uint16_t shapes;
    uint16_t contacts; /* pairs of shapes that touch or nearly do: allow three for each body in a pile */
    uint16_t joints;
    uint16_t events, tile_edits; /* the optional pools: see clack_world_def */
} clack_counts;

/* The arrays of a world. Fill it with CLACK_POOLS or clack_pools_in_block. */
typedef struct clack_pools {
    clack_body_record_ *bodies_;
    clack_motion_record_ *motions_;
    clack_shape_record_ *shapes_;
    clack_tree_pair_ *tree_;
    uint16_t *found_;
    clack_contact_record_ *contacts_;
    clack_joint_record_ *joints_;
    clack_joint_scratch_ *joint_scratch_;
    uint32_t capacity_[5];
} clack_pools;

/* C has no empty array, so the capacity is kept in the type of a pointer that takes no room. */
#define CLACK_ARRAY_(type, capacity, slots)                                                                  \
    union {                                                                                                  \
        type at[(slots) + !(slots)];                                                                         \
        char (*count)[(capacity) + 1];                                                                       \
    }
#define CLACK_CAPACITY_(array) ((uint32_t)(sizeof(*(array).count) - 1))

/* A struct type that holds every array of a world. Any argument may be 0. */
#define CLACK_STORAGE(bodies, moving, shapes, contacts, joints)                                              \
    struct {                                                                                                 \
        CLACK_ARRAY_(clack_shape_record_, shapes, shapes) shapes_;                                           \
        CLACK_ARRAY_(clack_joint_record_, joints, joints) joints_;                                           \
        CLACK_ARRAY_(clack_body_record_, bodies, bodies) bodies_;                                            \
        CLACK_ARRAY_(clack_motion_record_, moving, (moving) + 1) motions_;                                   \
        CLACK_ARRAY_(clack_contact_record_, contacts, contacts) contacts_;                                   \
        clack_joint_scratch_ joint_scratch_[(joints) + !(joints)];                                           \
        clack_tree_pair_ tree_[(shapes) + !(shapes)];                                                        \
        uint16_t found_[(shapes) + !(shapes)];                                                               \
    }

/* clang-format off */
/* The initialiser of a clack_pools, from a variable of a CLACK_STORAGE type. */
#define CLACK_POOLS(storage)                                                                                 \
    {(storage).bodies_.at, (storage).motions_.at, (storage).shapes_.at, (storage).tree_, (storage).found_,   \
     (storage).contacts_.at, (storage).joints_.at, (storage).joint_scratch_,                                 \
     {CLACK_CAPACITY_((storage).bodies_), CLACK_CAPACITY_((storage).motions_),                               \
      CLACK_CAPACITY_((storage).shapes_), CLACK_CAPACITY_((storage).contacts_),                              \
      CLACK_CAPACITY_((storage).joints_)}}

/* The initialiser of an optional pool, from an array. */
#define CLACK_POOL(array) {(array), (uint32_t)(sizeof(array) / sizeof((array)[0]))}
/* clang-format on */

/* For sizes known only at run time: the bytes that the five main pools need, and a call that lays them
 * out in a block aligned as a pointer is. CLACK_ERR_BUFFER if the block is too small or misaligned.
 * `out` is needed. */
size_t clack_pools_size(const clack_counts *capacity);
clack_status clack_pools_in_block(const clack_counts *capacity, void *block, size_t size, clack_pools *out);

CLACK_END_C_
#endif
