/* Finding sites by place: a binary tree of boxes over the sites, sorted along a Z-order curve. */
#ifndef WALK_QUEUES_SITE_TREE_H
#define WALK_QUEUES_SITE_TREE_H

#include "walk/sites.h"

/* Node 1 is the root, 2n and 2n + 1 halve node n, and the leaves start at `leaf_count`. All zeros
 * is an empty tree. */
typedef struct site_tree {
    box *boxes;
    uint32_t *sites; /* For each leaf. */
    size_t leaf_count;
} site_tree;

/* Replaces what the tree holds by the sites that are not entries. False if memory ran out. */
bool site_tree_build(site_tree *tree, memory *memory, const site_list *sites);
void site_tree_release(site_tree *tree, memory *memory);

/* Offers `passes` the sites whose boxes meet `bounds`, in a fixed order. Returns the first that
 * passes, or THRONG_NONE. */
typedef bool site_test(void *context, uint32_t site);
uint32_t site_tree_find(const site_tree *tree, box bounds, site_test *passes, void *context);

#endif
