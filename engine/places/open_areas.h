/* What the places keep for each action: the areas that it may use, indexed for choosing. */
#ifndef PLACES_OPEN_AREAS_H
#define PLACES_OPEN_AREAS_H

#include "base/geometry.h"
#include "throng/builder.h"

/* Part of an action's list of areas. Node 1 is all of it, and 2n and 2n + 1 halve node n. */
typedef struct kd_node {
    box bounds;        /* The bounds of the node's open areas. */
    double least_load; /* No area of the node has less load; see choice.c. */
    uint64_t round;    /* The load is as of this round, and counts as 0 in any other. */
} kd_node;

/* Those of an action's open areas whose lines were not full, as of one round. */
typedef struct areas_with_room {
    uint32_t *areas;
    double *weight_sums;
    uint32_t count;
    uint64_t round;
} areas_with_room;

/* The areas that an action may use now. They are listed in the order of the venue's list, unless
 * they vary; then they are in a tree, and are listed only for a tick that will draw many. */
typedef struct open_areas {
    uint32_t *areas;
    double *weight_sums;
    uint32_t count;
    areas_with_room with_room;
    bool is_wait, is_stale;
    bool needs_area;       /* The action has areas, or has had. */
    throng_area_rule rule; /* Its own, but THRONG_RANDOM where weights make no difference. */
    bool has_weights;
    float heaviest;                          /* No candidate weighs more. */
    bool is_drawn_evenly, is_chosen_by_load; /* How places_choose picks among the areas. */
    bool can_serve; /* If false, no area can serve now, and agents wait at these. */

    bool varies, is_listed;
    bool has_changed; /* A host has created, moved or destroyed one of its areas. */
    uint32_t root;
    uint32_t weighted_count; /* The areas in the tree whose weight is not 1. */
    VECTOR(uint32_t) listing;

    kd_node *kd_nodes;        /* Null if the action has few areas. */
    struct area_loads *loads; /* Null unless its choosers are spread over its areas all at once. */
    /* Every agent finds the same in one round, so whichever worker is first tells the rest. */
    _Atomic double least_crowding;
    _Atomic uint64_t crowding_round;
} open_areas;

/* The nodes of every action's tree; see area_tree.h. */
typedef struct area_trees {
    VECTOR(struct tree_node) nodes;
    uint32_t first_free, free_count;
    uint32_t *first_leaves; /* For each area. Null until some action's areas vary. */
} area_trees;

#endif
