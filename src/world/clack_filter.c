/* Other engines' filters. Each set of their categories becomes one category here. */
#include <clack/clack.h>

clack_status clack_filter_from_mask(const uint32_t *sets, int32_t count, uint32_t categories, uint32_t mask,
                                    clack_filter *out) {
    if (!sets || !out || count < 0) return CLACK_ERR_INVALID;
    if (count > 16) return CLACK_ERR_RANGE;
    clack_filter filter = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        const uint16_t bit = (uint16_t)(1U << i);
        if (sets[i] == categories) filter.category = bit;
        if (!(sets[i] & mask)) filter.ignores |= bit;
    }
    if (!filter.category) return CLACK_ERR_INVALID;
    *out = filter;
    return CLACK_OK;
}
