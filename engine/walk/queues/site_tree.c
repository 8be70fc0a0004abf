#include "walk/queues/site_tree.h"

#include "base/sort.h"

static uint64_t z_order(vec point) {
    uint64_t x = (uint64_t)MAX(point.x, 0), y = (uint64_t)MAX(point.y, 0), key = 0;
    for (unsigned bit = 0; bit < 24; bit++)
        key |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return key;
}

static void fill(site_tree *tree, const site_list *sites, keyed *order) {
    size_t count = 0;
    for (uint32_t i = 0; i < sites->count; i++)
        if (sites->items[i].role != ENTRY_SITE)
            order[count++] = (keyed){z_order(sites->items[i].middle), i, 0};
    const keyed *sorted = sort_keyed(order, count);
    box *leaves = tree->boxes + tree->leaf_count;
    for (size_t i = 0; i < tree->leaf_count; i++) {
        tree->sites[i] = i < count ? sorted[i].row : THRONG_NONE;
        leaves[i] = i < count ? sites->items[sorted[i].row].bounds : EMPTY_BOX;
    }
    for (size_t node = tree->leaf_count - 1; node > 0; node--)
        tree->boxes[node] = box_union(tree->boxes[2 * node], tree->boxes[2 * node + 1]);
}

bool site_tree_build(site_tree *tree, memory *memory, const site_list *sites) {
    site_tree fresh = {.leaf_count = 1};
    while (fresh.leaf_count < sites->count)
        fresh.leaf_count *= 2;
    fresh.boxes = memory_allocate(memory, 2 * fresh.leaf_count, sizeof *fresh.boxes);
    fresh.sites = memory_allocate(memory, fresh.leaf_count, sizeof *fresh.sites);
    keyed *order = memory_allocate(memory, 2 * fresh.leaf_count, sizeof *order);
    bool is_made = fresh.boxes && fresh.sites && order;
    if (is_made) {
        fill(&fresh, sites, order);
        SWAP(*tree, fresh);
    }
    memory_release(memory, order);
    site_tree_release(&fresh, memory);
    return is_made;
}

void site_tree_release(site_tree *tree, memory *memory) {
    RELEASE_ALL(memory, tree->boxes, tree->sites);
}

static uint32_t find_under(const site_tree *tree, size_t node, box bounds, site_test *passes,
                           void *context) {
    box shared = box_overlap(tree->boxes[node], bounds);
    if (shared.low.x > shared.high.x || shared.low.y > shared.high.y)
        return THRONG_NONE;
    if (node >= tree->leaf_count) {
        uint32_t site = tree->sites[node - tree->leaf_count];
        return passes(context, site) ? site : THRONG_NONE;
    }
    uint32_t found = find_under(tree, 2 * node, bounds, passes, context);
    return found != THRONG_NONE ? found : find_under(tree, 2 * node + 1, bounds, passes, context);
}

uint32_t site_tree_find(const site_tree *tree, box bounds, site_test *passes, void *context) {
    return tree->leaf_count > 0 ? find_under(tree, 1, bounds, passes, context) : THRONG_NONE;
}
