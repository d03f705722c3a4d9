/* The broadphase's tree, against a plain list of boxes. */
#include "../src/broadphase/clack_tree.h"
#include "support/support.h"

enum { LEAVES = 120 };

static clack_tree_pair_ pairs[LEAVES];
static ck_tree tree;
static ck_bounds boxes[LEAVES];
static bool present[LEAVES];

static void start(int32_t padding) {
    memset(pairs, 0xA5, sizeof pairs);
    memset(present, 0, sizeof present);
    tree = (ck_tree){pairs, padding, 0};
}

static ck_bounds random_box(int spread) {
    const int x = random_below(2 * spread) - spread, y = random_below(2 * spread) - spread;
    const int size = random_below(10) ? 300 : 3000, wide = random_below(size);
    return (ck_bounds){x, y, x + wide, y + random_below(size)};
}

static bool boxes_meet(const ck_bounds *a, const ck_bounds *b) {
    return !(a->max_x < b->min_x || b->max_x < a->min_x || a->max_y < b->min_y || b->max_y < a->min_y);
}

/* Every leaf has its own box, under branches that hold it, on a path that ends at the root. */
static void check_structure(void) {
    int count = 0;
    for (unsigned leaf = 0; leaf < LEAVES; leaf++) {
        if (!present[leaf]) continue;
        count++;
        assert_memory_equal(ck_leaf_bounds(&tree, leaf), &boxes[leaf], sizeof(ck_bounds));
        unsigned e = ck_tree_place(&tree, leaf);
        assert_int_equal(ck_tree_entry(&tree, e)->child, leaf | CK_LEAF);
        for (int depth = 0; e; depth++, e = ck_tree_parent(&tree, e)) {
            const ck_entry *parent = ck_tree_entry(&tree, ck_tree_parent(&tree, e));
            assert_true(depth < LEAVES && parent->child == e / 2 && e / 2 < tree.pair_count);
            assert_true(ck_bounds_contain(&parent->bounds, &ck_tree_entry(&tree, e)->bounds));
        }
    }
    assert_int_equal(tree.pair_count, count);
}

static void check_search(const ck_bounds *box) {
    int times[LEAVES] = {0};
    uint32_t cursor = 0;
    for (int32_t leaf; (leaf = ck_tree_next(&tree, box, &cursor)) >= 0;) times[leaf]++;
    for (int i = 0; i < LEAVES; i++) assert_int_equal(times[i], present[i] && boxes_meet(&boxes[i], box));
}

static void check_neighbors(unsigned leaf) {
    uint16_t found[LEAVES];
    const unsigned count = ck_tree_neighbors(&tree, leaf, found);
    ck_sort_leaves(found, count);
    unsigned expected = 0;
    for (unsigned i = 0; i < LEAVES; i++)
        if (i != leaf && present[i] && boxes_meet(&boxes[i], &boxes[leaf]))
            assert_true(expected < count && found[expected++] == i);
    assert_int_equal(count, expected);
}

static void change(unsigned leaf, int spread) {
    const int choice = random_below(20), dx = random_below(201) - 100, dy = random_below(201) - 100;
    ck_bounds *box = &boxes[leaf];
    if (!present[leaf]) {
        *box = random_box(spread);
        ck_tree_insert(&tree, leaf, box);
        present[leaf] = true;
    } else if (choice < 5) {
        ck_tree_remove(&tree, leaf);
        present[leaf] = false;
    } else {
        *box = choice < 8 ? random_box(spread)
                          : (ck_bounds){box->min_x + dx, box->min_y + dy, box->max_x + dx, box->max_y + dy};
        ck_tree_move(&tree, leaf, box, dx, dy);
    }
}

TEST(searches_agree_with_a_list_through_any_changes) {
    static const int limits[] = {1, 2, 3, 5, 17, LEAVES}, spreads[] = {10, 3000, 100000000};
    for (int scene = 0; scene < 18; scene++) {
        const int spread = spreads[scene % 3];
        random_seed((uint32_t)scene);
        start(scene % 2 ? 25 : 0);
        for (int round = 0; round < ROUNDS(3000, 250); round++) {
            const unsigned leaf = (unsigned)random_below(limits[scene / 3]);
            change(leaf, spread);
            if (!random_below(100)) ck_tree_rebuild(&tree);
            check_structure();
            const ck_bounds box = random_below(2) ? random_box(spread) : boxes[leaf];
            check_search(&box);
            if (present[leaf]) check_neighbors(leaf);
        }
    }
}

TEST(a_rebuilt_tree_of_any_size_is_balanced) {
    start(25);
    random_seed(1);
    for (unsigned count = 1; count <= LEAVES; count++) {
        change(count - 1, 3000);
        ck_tree_rebuild(&tree);
        check_structure();
        for (unsigned leaf = 0; leaf < count; leaf++) {
            unsigned room = 1;
            for (unsigned e = ck_tree_place(&tree, leaf); e; e = ck_tree_parent(&tree, e)) room *= 2;
            assert_true(room < 2 * count);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_a_list_through_any_changes),
        cmocka_unit_test(a_rebuilt_tree_of_any_size_is_balanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
