/* The areas of an action whose areas vary, as a crit-bit tree on the Morton code of each centre.
 *
 * The tree's shape and sums depend only on which areas it holds, and not on the order in which they
 * came. So a restored world makes the same choices as the one that was saved. The numbers of the
 * nodes do depend on that order, and must never show in a result. */
#ifndef PLACES_AREA_TREE_H
#define PLACES_AREA_TREE_H

#include "places/places.h"

/* Agents wait at an area only while none can serve them. */
typedef enum area_rank { NO_CANDIDATE, MAY_WAIT, MAY_SERVE } area_rank;

enum { LEAF_BIT = UINT8_MAX };

/* A node sums up those of its areas that have the highest rank among them. */
typedef struct tree_node {
    kd_node search;
    double weight;
    float heaviest;
    uint32_t count;
    uint32_t parent; /* Also links the free nodes. */
    union {
        uint32_t children[2];
        struct {
            uint32_t area, next_leaf; /* An area has a leaf for each action whose areas vary. */
        };
    };
    uint32_t action;
    uint8_t bit; /* The first bit of the keys in which the children differ, or LEAF_BIT. */
    uint8_t rank;
    bool lacks_members; /* A crew for the action does, at one of those areas. */
} tree_node;

/* Room for this many more leaves. False if memory ran out. */
bool tree_reserve(places *places, size_t leaves);
/* The area's centre and weight must not change while it is in a tree. The first leaves the sums to
 * tree_sum_up, or to tree_update on the leaf that it returns. */
uint32_t tree_insert(places *places, uint32_t action, uint32_t area);
void tree_remove(places *places, uint32_t number);
void tree_sum_up(places *places, uint32_t number);
/* Returns whether the leaf has changed. */
bool tree_update(places *places, uint32_t leaf);
/* The action must have a candidate. An even draw gives what draw_evenly gives after tree_list. */
uint32_t tree_draw(const places *places, const open_areas *open, uint64_t random_bits);
void tree_list(const places *places, uint32_t number, uint32_t *areas);
void tree_validate(const places *places, uint32_t number);

static inline tree_node *node_at(const places *places, uint32_t node) {
    return &places->trees.nodes.items[node];
}

/* Whether the child has any of the areas that its parent sums up. */
static inline bool has_share(const tree_node *parent, const tree_node *child) {
    return child->rank == parent->rank;
}

#endif
