/* The pools of CLACK_STORAGE, laid out at run time. The records that hold pointers come first. */
#include "../state/clack_state.h"

size_t clack_pools_size(const clack_counts *capacity) {
    if (!capacity) return 0;
    return capacity->shapes * (sizeof(ck_shape) + sizeof(clack_tree_pair_) + sizeof(uint16_t)) +
           capacity->joints * (sizeof(ck_joint) + sizeof(clack_joint_scratch_)) +
           capacity->bodies * sizeof(ck_body) + (capacity->moving + 1U) * sizeof(ck_motion) +
           capacity->contacts * sizeof(ck_contact);
}

static void *carve(char **next, size_t size) {
    void *start = *next;
    *next += size;
    return start;
}

clack_status clack_pools_in_block(const clack_counts *capacity, void *block, size_t size, clack_pools *out) {
    if (!capacity || !block || !out) return CLACK_ERR_INVALID;
    if ((capacity->bodies | capacity->moving | capacity->shapes | capacity->contacts | capacity->joints) >
        CLACK_MAX_CAPACITY)
        return CLACK_ERR_RANGE;
    if (size < clack_pools_size(capacity) || (uintptr_t)block % sizeof(void *)) return CLACK_ERR_BUFFER;
    char *next = block;
    *out = (clack_pools){.capacity_ = {capacity->bodies, capacity->moving, capacity->shapes,
                                       capacity->contacts, capacity->joints}};
    out->shapes_ = carve(&next, capacity->shapes * sizeof(ck_shape));
    out->joints_ = carve(&next, capacity->joints * sizeof(ck_joint));
    out->bodies_ = carve(&next, capacity->bodies * sizeof(ck_body));
    out->motions_ = carve(&next, (capacity->moving + 1U) * sizeof(ck_motion));
    out->contacts_ = carve(&next, capacity->contacts * sizeof(ck_contact));
    out->joint_scratch_ = carve(&next, capacity->joints * sizeof(clack_joint_scratch_));
    out->tree_ = carve(&next, capacity->shapes * sizeof(clack_tree_pair_));
    out->found_ = carve(&next, capacity->shapes * sizeof(uint16_t));
    return CLACK_OK;
}
