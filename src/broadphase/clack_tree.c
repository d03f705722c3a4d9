#include "clack_tree.h"

CK_INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
CK_INLINE int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }
CK_INLINE int32_t girth(const ck_bounds *b) { return (b->max_x - b->min_x) + (b->max_y - b->min_y); }

CK_INLINE int32_t joint_girth(const ck_bounds *a, const ck_bounds *b) {
    return (most(a->max_x, b->max_x) - least(a->min_x, b->min_x)) +
           (most(a->max_y, b->max_y) - least(a->min_y, b->min_y));
}

/* Points whatever entry e holds back at it. */
void ck_tree_adopt(ck_tree *tree, unsigned e) {
    const unsigned child = ck_tree_entry(tree, e)->child;
    tree->pairs[child & (CK_LEAF - 1)].entry[child >> 15].link = (uint16_t)e;
}

static void put(ck_tree *tree, unsigned e, const ck_bounds *bounds, unsigned child) {
    ck_entry *entry = ck_tree_entry(tree, e);
    entry->bounds = *bounds;
    entry->child = (uint16_t)child;
    ck_tree_adopt(tree, e);
}

static void copy(ck_tree *tree, unsigned to, unsigned from) {
    put(tree, to, &ck_tree_entry(tree, from)->bounds, ck_tree_entry(tree, from)->child);
}

ck_bounds ck_tree_cover(const ck_tree *tree, unsigned pair) {
    const ck_entry *a = tree->pairs[pair].entry, *b = a + 1;
    const int32_t pad_a = a->child & CK_LEAF ? tree->padding : 0,
                  pad_b = b->child & CK_LEAF ? tree->padding : 0;
    return (ck_bounds){least(a->bounds.min_x - pad_a, b->bounds.min_x - pad_b),
                       least(a->bounds.min_y - pad_a, b->bounds.min_y - pad_b),
                       most(a->bounds.max_x + pad_a, b->bounds.max_x + pad_b),
                       most(a->bounds.max_y + pad_a, b->bounds.max_y + pad_b)};
}

/* Swaps one of a pair with a child of the other, if that makes the other smaller. */
static bool rotate(ck_tree *tree, unsigned pair) {
    int32_t best = 2 * tree->padding;
    unsigned upper = 0, lower = 0;
    for (unsigned e = 2 * pair; e < 2 * pair + 2; e++) {
        const ck_entry *branch = ck_tree_entry(tree, e ^ 1);
        if (branch->child & CK_LEAF) continue;
        for (unsigned kept = 2U * branch->child; kept < 2U * branch->child + 2; kept++) {
            const int32_t gain =
                girth(&branch->bounds) - 2 * tree->padding -
                joint_girth(&ck_tree_entry(tree, e)->bounds, &ck_tree_entry(tree, kept)->bounds);
            if (gain <= best) continue;
            best = gain;
            upper = e;
            lower = kept ^ 1;
        }
    }
    if (!upper) return false;
    const ck_entry held = *ck_tree_entry(tree, upper);
    copy(tree, upper, lower);
    put(tree, lower, &held.bounds, held.child);
    ck_tree_entry(tree, upper ^ 1)->bounds = ck_tree_cover(tree, lower >> 1);
    return true;
}

/* Refits the branches above entry e, up to one that holds its pair with no more than `slack` girth to spare.
 */
static void repair(ck_tree *tree, unsigned e, int32_t slack) {
    while (e) {
        const unsigned pair = e >> 1;
        ck_bounds cover = ck_tree_cover(tree, pair);
        e = ck_tree_parent(tree, e);
        ck_bounds *bounds = &ck_tree_entry(tree, e)->bounds;
        if (ck_bounds_contain(bounds, &cover) && girth(bounds) - girth(&cover) <= slack) return;
        if (rotate(tree, pair)) cover = ck_tree_cover(tree, pair);
        *bounds = cover;
    }
}

/* A lower bound on the girth that putting `bounds` under an entry adds to the tree. */
CK_INLINE int32_t cost(const ck_entry *entry, const ck_bounds *bounds) {
    const int32_t together = joint_girth(&entry->bounds, bounds);
    /* Of two branches that would not grow, the smaller is the better. */
    if (entry->child & CK_LEAF) return together - girth(bounds);
    return together - girth(&entry->bounds) + (together >> 4);
}

/* Returns the entry of the new branch, above which the tree is still to be repaired. */
static unsigned insert_under(ck_tree *tree, unsigned e, unsigned leaf, const ck_bounds *bounds) {
    while (!(ck_tree_entry(tree, e)->child & CK_LEAF)) {
        e = 2U * ck_tree_entry(tree, e)->child;
        e += cost(ck_tree_entry(tree, e + 1), bounds) < cost(ck_tree_entry(tree, e), bounds);
    }
    const unsigned pair = tree->pair_count++;
    copy(tree, 2 * pair, e);
    put(tree, 2 * pair + 1, bounds, leaf | CK_LEAF);
    const ck_bounds cover = ck_tree_cover(tree, pair);
    put(tree, e, &cover, pair);
    return e;
}

void ck_tree_insert(ck_tree *tree, unsigned leaf, const ck_bounds *bounds) {
    if (tree->pair_count) {
        repair(tree, insert_under(tree, 0, leaf, bounds), -1);
    } else {
        tree->pair_count = 1;
        put(tree, 0, bounds, leaf | CK_LEAF);
    }
}

/* Returns the entry that the leaf's sibling moved up to. */
static unsigned take_out(ck_tree *tree, unsigned leaf, int32_t slack) {
    const unsigned e = ck_tree_place(tree, leaf), hole = e >> 1, last = --tree->pair_count;
    if (!e) return 0;
    unsigned parent = ck_tree_parent(tree, e);
    copy(tree, parent, e ^ 1);
    if (hole != last) {
        const unsigned above = ck_tree_parent(tree, 2 * last);
        ck_tree_entry(tree, above)->child = (uint16_t)hole;
        ck_tree_adopt(tree, above);
        copy(tree, 2 * hole, 2 * last);
        copy(tree, 2 * hole + 1, 2 * last + 1);
        if (parent >> 1 == last) parent = 2 * hole + (parent & 1);
    }
    repair(tree, parent, slack);
    return parent;
}

void ck_tree_remove(ck_tree *tree, unsigned leaf) { take_out(tree, leaf, 4 * tree->padding); }

/* For a leaf that has left its branch. The branch takes in where the leaf is going too. */
CK_NOINLINE static void rehome(ck_tree *tree, unsigned leaf, const ck_bounds *bounds, int32_t dx,
                               int32_t dy) {
    const int32_t slack = 4 * tree->padding + most(dx, -dx) + most(dy, -dy);
    const unsigned place = ck_tree_place(tree, leaf);
    const ck_bounds *sibling = &ck_tree_entry(tree, place ^ 1)->bounds;
    unsigned e = ck_tree_parent(tree, place);
    ck_bounds ahead = *bounds;
    ck_bounds_sweep(&ahead, dx, dy);
    if (place < 4 || joint_girth(sibling, bounds) <= girth(sibling) + girth(&ahead)) {
        rotate(tree, place >> 1);
        ck_tree_entry(tree, e)->bounds = ck_tree_cover(tree, place >> 1);
    } else {
        e = take_out(tree, leaf, slack);
        while (e && !ck_bounds_contain(&ck_tree_entry(tree, e)->bounds, bounds)) e = ck_tree_parent(tree, e);
        e = insert_under(tree, e, leaf, bounds);
    }
    ck_bounds *branch = &ck_tree_entry(tree, e)->bounds;
    *branch = ck_bounds_join(branch, &ahead);
    repair(tree, e, slack);
}

void ck_tree_move(ck_tree *tree, unsigned leaf, const ck_bounds *bounds, int32_t dx, int32_t dy) {
    const unsigned e = ck_tree_place(tree, leaf);
    ck_tree_entry(tree, e)->bounds = *bounds;
    if (e && !ck_bounds_contain(&ck_tree_entry(tree, ck_tree_parent(tree, e))->bounds, bounds))
        rehome(tree, leaf, bounds, dx, dy);
}

int32_t ck_tree_next(const ck_tree *tree, const ck_bounds *bounds, uint32_t *cursor) {
    const ck_bounds wanted = *bounds;
    const ck_tree copied = *tree;
    if (*cursor == 1 || !copied.pair_count) return -1; /* no entry is numbered 1, so it marks the end */
    for (unsigned e = *cursor;;) {
        const ck_entry *entry = ck_tree_entry(&copied, e);
        if (!ck_bounds_overlap(&wanted, &entry->bounds)) {
            e = ck_tree_skip(&copied, e);
            if (!e) break;
        } else if (entry->child & CK_LEAF) {
            e = ck_tree_skip(&copied, e);
            *cursor = e ? e : 1;
            return entry->child - CK_LEAF;
        } else {
            e = 2U * entry->child;
        }
    }
    *cursor = 1;
    return -1;
}

/* Climbs from the leaf, searching each sibling on the way. Leaves fill `found` from the front and pairs
 * still to search fill it from the back; each of those holds two leaves or more, so they never meet. */
unsigned ck_tree_neighbors(const ck_tree *tree, unsigned leaf, uint16_t *found) {
    unsigned e = ck_tree_place(tree, leaf);
    const ck_bounds own = ck_tree_entry(tree, e)->bounds;
    uint16_t *const end = found + tree->pair_count, *waiting = end, *next = found;
    for (; e; e = ck_tree_parent(tree, e)) {
        const ck_entry *entry = ck_tree_entry(tree, e ^ 1);
        if (!ck_bounds_overlap(&own, &entry->bounds)) continue;
        if (entry->child & CK_LEAF)
            *next++ = entry->child & (CK_LEAF - 1);
        else
            *--waiting = entry->child;
    }
    while (waiting != end) {
        const ck_entry *entry = tree->pairs[*waiting++].entry;
        if (ck_bounds_overlap(&own, &entry[0].bounds)) {
            if (entry[0].child & CK_LEAF)
                *next++ = entry[0].child & (CK_LEAF - 1);
            else
                *--waiting = entry[0].child;
        }
        if (ck_bounds_overlap(&own, &entry[1].bounds)) {
            if (entry[1].child & CK_LEAF)
                *next++ = entry[1].child & (CK_LEAF - 1);
            else
                *--waiting = entry[1].child;
        }
    }
    return (unsigned)(next - found);
}

void ck_sort_leaves(uint16_t *leaves, unsigned count) {
    unsigned gap = 1;
    while (gap * 9 < count) gap = 3 * gap + 1;
    for (; gap; gap = gap > 1 ? gap / 3 : 0)
        for (unsigned i = gap; i < count; i++) {
            const uint16_t leaf = leaves[i];
            unsigned j = i;
            for (; j >= gap && leaves[j - gap] > leaf; j -= gap) leaves[j] = leaves[j - gap];
            leaves[j] = leaf;
        }
}
