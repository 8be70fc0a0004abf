#include "hddl/states.h"

#include <string.h>

/* A node is eight values: words of bits at height 0, and nodes above it. Node 0 is all zeros, at
 * any height. A state's number is its root's, then the least height that holds its bits. */
enum { FAN_BITS = 3, FAN = 1 << FAN_BITS, LEAF_BITS = FAN * 32, HEIGHT_BITS = 4 };

typedef struct tree {
    uint32_t root, height;
} tree;

static tree tree_of(uint32_t state) {
    return (tree){state >> HEIGHT_BITS, state % (1 << HEIGHT_BITS)};
}

static uint32_t leaves_under(uint32_t height) {
    return 1U << (FAN_BITS * height);
}

static uint32_t add_node(states *all, const uint32_t *values) {
    return intern(all->space, &all->nodes, values, FAN);
}

static tree raised(states *all, tree low, uint32_t height) {
    for (; low.height < height; low.height++)
        low.root = add_node(all, (uint32_t[FAN]){low.root});
    return low;
}

static tree lowered(const states *all, tree high) {
    static const uint32_t zeros[FAN - 1];
    for (; high.height > 0; high.height--) {
        const uint32_t *children = tuples_get(&all->nodes, high.root);
        if (memcmp(children + 1, zeros, sizeof zeros) != 0)
            break;
        high.root = children[0];
    }
    return high;
}

void states_open(states *all, workspace *space) {
    *all = (states){.space = space};
    add_node(all, (uint32_t[FAN]){0});
}

void states_set(states *all, uint32_t atom, bool value) {
    if (states_test(all, atom) == value)
        return;
    uint32_t leaf = atom / LEAF_BITS;
    EXTEND(all->space, &all->bits, (size_t)(leaf + 1) * FAN);
    all->bits.items[atom / 32] ^= 1U << atom % 32;
    if (all->changed.count == 0 || LAST(&all->changed) != leaf)
        APPEND(all->space, &all->changed, leaf);
}

/* Rewrites the paths to `leaves`, which are all under this node. */
static uint32_t rewrite(states *all, tree node, uint32_t *leaves, size_t count) {
    if (node.height == 0)
        return add_node(all, all->bits.items + (size_t)leaves[0] * FAN);
    uint32_t children[FAN], shift = FAN_BITS * (node.height - 1);
    memcpy(children, tuples_get(&all->nodes, node.root), sizeof children);
    for (size_t alike; count > 0; leaves += alike, count -= alike) {
        alike = 1;
        for (size_t i = 1; i < count; i++) {
            uint32_t leaf = leaves[i];
            if (leaf >> shift == leaves[0] >> shift) {
                leaves[i] = leaves[alike];
                leaves[alike++] = leaf;
            }
        }
        uint32_t *child = &children[(leaves[0] >> shift) % FAN];
        *child = rewrite(all, (tree){*child, node.height - 1}, leaves, alike);
    }
    return add_node(all, children);
}

uint32_t states_commit(states *all) {
    if (all->changed.count == 0)
        return all->current;
    tree state = tree_of(all->current);
    for (size_t i = 0; i < all->changed.count; i++)
        while (all->changed.items[i] >= leaves_under(state.height))
            state = raised(all, state, state.height + 1);
    spend(all->space, all->changed.count * (state.height + 1) * 4);
    state.root = rewrite(all, state, all->changed.items, all->changed.count);
    state = lowered(all, state);
    all->changed.count = 0;
    return all->current = state.root << HEIGHT_BITS | state.height;
}

static void copy_changes(states *all, uint32_t from, tree to, size_t first_leaf) {
    const uint32_t *old = tuples_get(&all->nodes, from), *fresh = tuples_get(&all->nodes, to.root);
    spend(all->space, 1);
    if (to.height == 0) {
        memcpy(all->bits.items + first_leaf * FAN, fresh, FAN * sizeof *fresh);
        return;
    }
    for (size_t i = 0; i < FAN; i++)
        if (old[i] != fresh[i])
            copy_changes(all, old[i], (tree){fresh[i], to.height - 1},
                         first_leaf + i * leaves_under(to.height - 1));
}

void states_visit(states *all, uint32_t state) {
    ASSERT(all->changed.count == 0, "the changes to a state are committed before it is left");
    if (state == all->current)
        return;
    tree from = tree_of(all->current), to = tree_of(state);
    from = raised(all, from, to.height);
    copy_changes(all, from.root, raised(all, to, from.height), 0);
    all->current = state;
}
