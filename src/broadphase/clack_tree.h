/* The broadphase: a binary tree of integer boxes, whose leaves are numbered by the caller.
 *
 * Siblings are stored side by side, so entry e has the sibling e ^ 1, and a branch names only a pair.
 * Entry 0 is the root. n leaves take exactly n pairs. The link of a pair's even entry is the pair's
 * parent, and the link of pair k's odd entry is where leaf k is.
 *
 * Branches leave room round their leaves, so most moves only overwrite a leaf. The order in which leaves
 * are found depends on the tree's history: callers sort them, so that no result does. */
#ifndef CLACK_TREE_H
#define CLACK_TREE_H

#include "../numbers/clack_vector.h"

typedef clack_tree_ ck_tree;
typedef clack_tree_entry_ ck_entry;
typedef clack_bounds_ ck_bounds;

enum { CK_LEAF = 0x8000 }; /* in an entry's child */

/* Rounded outward. */
CK_INLINE ck_bounds ck_bounds_at(vec2 position, clack_aabb box, real margin) {
    const int32_t x = ck_to_grid(position.x), y = ck_to_grid(position.y), room = ck_to_grid(margin) + 3;
    return (ck_bounds){x - ck_to_grid(-box.min.x) - room, y - ck_to_grid(-box.min.y) - room,
                       x + ck_to_grid(box.max.x) + room, y + ck_to_grid(box.max.y) + room};
}

/* The same, for the box from -half to half. */
CK_INLINE ck_bounds ck_bounds_about(vec2 position, vec2 half, real margin) {
    const int32_t x = ck_to_grid(position.x), y = ck_to_grid(position.y), room = ck_to_grid(margin) + 3;
    const int32_t across = ck_to_grid(half.x) + room, high = ck_to_grid(half.y) + room;
    return (ck_bounds){x - across, y - high, x + across, y + high};
}

CK_INLINE bool ck_bounds_overlap(const ck_bounds *a, const ck_bounds *b) {
    return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y && b->min_y <= a->max_y;
}

CK_INLINE bool ck_bounds_contain(const ck_bounds *outer, const ck_bounds *inner) {
    return outer->min_x <= inner->min_x && outer->min_y <= inner->min_y && inner->max_x <= outer->max_x &&
           inner->max_y <= outer->max_y;
}

CK_INLINE ck_bounds ck_bounds_join(const ck_bounds *a, const ck_bounds *b) {
    return (ck_bounds){a->min_x < b->min_x ? a->min_x : b->min_x, a->min_y < b->min_y ? a->min_y : b->min_y,
                       a->max_x > b->max_x ? a->max_x : b->max_x, a->max_y > b->max_y ? a->max_y : b->max_y};
}

/* The room between two boxes, over all four sides; negative if the inner one is not within the outer. */
CK_INLINE int32_t ck_room_between(const ck_bounds *outer, ck_bounds inner) {
    const int32_t left = inner.min_x - outer->min_x, below = inner.min_y - outer->min_y,
                  right = outer->max_x - inner.max_x, above = outer->max_y - inner.max_y;
    return (left | below | right | above) < 0 ? -1 : left + below + right + above;
}

/* Stretches bounds to cover a move by (dx, dy). */
CK_INLINE void ck_bounds_sweep(ck_bounds *bounds, int32_t dx, int32_t dy) {
    if (dx < 0)
        bounds->min_x += dx;
    else
        bounds->max_x += dx;
    if (dy < 0)
        bounds->min_y += dy;
    else
        bounds->max_y += dy;
}

CK_INLINE ck_entry *ck_tree_entry(const ck_tree *tree, unsigned e) {
    return (ck_entry *)((char *)tree->pairs + e * sizeof(ck_entry));
}
CK_INLINE unsigned ck_tree_parent(const ck_tree *tree, unsigned e) {
    return tree->pairs[e >> 1].entry[0].link;
}
CK_INLINE unsigned ck_tree_place(const ck_tree *tree, unsigned leaf) {
    return tree->pairs[leaf].entry[1].link;
}

CK_INLINE const ck_bounds *ck_leaf_bounds(const ck_tree *tree, unsigned leaf) {
    return &ck_tree_entry(tree, ck_tree_place(tree, leaf))->bounds;
}

/* The next entry of a walk that passes over everything under e; 0 at the end. */
CK_INLINE unsigned ck_tree_skip(const ck_tree *tree, unsigned e) {
    while (e & 1) e = ck_tree_entry(tree, e - 1)->link;
    return e ? e + 1 : 0;
}

void ck_tree_insert(ck_tree *tree, unsigned leaf, const ck_bounds *bounds);
void ck_tree_remove(ck_tree *tree, unsigned leaf);

/* (dx, dy) is where the leaf is expected to go next. */
void ck_tree_move(ck_tree *tree, unsigned leaf, const ck_bounds *bounds, int32_t dx, int32_t dy);

/* The next leaf that overlaps `bounds`, or -1. Start with a cursor of 0. It writes only to the cursor. */
int32_t ck_tree_next(const ck_tree *tree, const ck_bounds *bounds, uint32_t *cursor);

/* Writes the other leaves that overlap a leaf, and returns how many. `found` has room for every leaf. */
unsigned ck_tree_neighbors(const ck_tree *tree, unsigned leaf, uint16_t *found);

void ck_sort_leaves(uint16_t *leaves, unsigned count);

/* Rebuilds the tree by splitting at medians. */
void ck_tree_rebuild(ck_tree *tree);

/* For the two files that build trees. */
void ck_tree_adopt(ck_tree *tree, unsigned e);
ck_bounds ck_tree_cover(const ck_tree *tree, unsigned pair);

#endif
