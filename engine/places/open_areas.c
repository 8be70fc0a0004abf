/* Which areas each action may use now, and where they lie. */
#include "places/area_scores.h"
#include "places/area_tree.h"
#include "places/changes.h"
#include "places/loads.h"

/* Listing an area costs about as much as this many draws from the list save. */
enum { DRAWS_TO_PAY_FOR_LISTING = 2 };

static void mark_stale(places *places, uint32_t action) {
    if (!places->open_areas[action].is_stale)
        places->stale_actions.items[places->stale_actions.count++] = action;
    places->open_areas[action].is_stale = places->open_areas_are_stale = true;
}

/* Among areas that weigh the same, an even draw is as good as a weighted one, and quicker. */
static void set_rule(const places *places, uint32_t action, bool weights_differ) {
    throng_area_rule rule = places->domain->actions[action].choose;
    places->open_areas[action].rule =
        rule == THRONG_WEIGHTED && !weights_differ ? THRONG_RANDOM : rule;
}

static bool weights_differ(const venue *venue, range listed) {
    FOR_SLICE(area, venue->area_lists, listed)
        if (venue->areas[*area].weight != venue->areas[venue->area_lists[listed.first]].weight)
            return true;
    return false;
}

bool places_init_open_areas(places *places) {
    const venue *venue = places->venue;
    uint32_t *areas = ARENA_NEW(&places->arena, uint32_t, 2 * venue->area_list_length);
    double *sums = ARENA_NEW(&places->arena, double, 2 * venue->area_list_length);
    places->open_areas = ARENA_NEW(&places->arena, open_areas, places->domain->action_count);
    places->stale_actions.items = ARENA_NEW(&places->arena, uint32_t, places->domain->action_count);
    if (!areas || !sums || !places->open_areas || !places->stale_actions.items)
        return false;
    for (uint32_t action = 0; action < places->domain->action_count; action++) {
        range listed = venue->areas_of[action];
        open_areas *open = &places->open_areas[action];
        open->areas = areas + listed.first;
        open->weight_sums = sums + listed.first;
        open->with_room =
            (areas_with_room){.areas = open->areas + venue->area_list_length,
                              .weight_sums = open->weight_sums + venue->area_list_length};
        open->is_wait = is_wait(&places->domain->actions[action]);
        open->has_weights = venue->has_weights;
        FOR_SLICE(area, venue->area_lists, listed)
            open->heaviest = MAX(open->heaviest, (float)venue->areas[*area].weight);
        set_rule(places, action, weights_differ(venue, listed));
        mark_stale(places, action);
        /* A leaf has at least half its most, so the deepest level's numbers stay below this. */
        if (listed.count > FEW_AREAS &&
            !(open->kd_nodes =
                  ARENA_NEW(&places->arena, kd_node, 4 * listed.count / LEAF_AREAS + 1)))
            return false;
    }
    return true;
}

void places_release_open_areas(places *places) {
    memory *memory = places->arena.memory;
    FOR_ARRAY(open, places->open_areas, places->open_areas ? places->domain->action_count : 0)
        memory_release(memory, open->listing.items);
    memory_release(memory, places->trees.nodes.items);
}

static void list_open_areas(places *places, uint32_t action, bool can_serve) {
    const venue *venue = places->venue;
    open_areas *open = &places->open_areas[action];
    double sum = 0;
    open->count = 0;
    open->can_serve = can_serve;
    FOR_SLICE(area, venue->area_lists, venue->areas_of[action])
        if (is_candidate(places, open, *area)) {
            open->areas[open->count] = *area;
            open->weight_sums[open->count++] = sum += odds_of(places, action, *area);
        }
}

static box bound_kd_node(const places *places, open_areas *open, uint32_t number, range listed) {
    box bounds = EMPTY_BOX;
    if (listed.count > LEAF_AREAS)
        bounds = box_union(bound_kd_node(places, open, 2 * number, half_of(listed, 0)),
                           bound_kd_node(places, open, 2 * number + 1, half_of(listed, 1)));
    else
        FOR_SLICE(area, places->venue->area_lists, listed)
            if (is_candidate(places, open, *area))
                bounds = box_with_centre(bounds, &places->venue->areas[*area]);
    return open->kd_nodes[number].bounds = bounds;
}

static void choose_how_to_pick(const places *places, open_areas *open) {
    const action *action = &places->domain->actions[open - places->open_areas];
    bool reads_load = open->rule == THRONG_HIGHEST_SCORE
                          ? score_reads(action, AREA_QUEUE) || score_reads(action, AREA_CROWDING)
                          : open->rule >= THRONG_SHORTEST_QUEUE;
    open->is_chosen_by_load = reads_load && open->count > 1;
    open->is_drawn_evenly = (open->rule == THRONG_RANDOM || open->count == 1) && open->is_listed &&
                            !claim_at(places, 0) && !places->distances.distance &&
                            !is_partly_known(places->venue, (uint32_t)(open - places->open_areas));
}

static void list_again(places *places, uint32_t action) {
    open_areas *open = &places->open_areas[action];
    bool could_serve = open->can_serve;
    list_open_areas(places, action, true);
    if (open->count == 0)
        list_open_areas(places, action, false);
    /* Which areas are candidates has changed for all, and so have the loads to be noted. */
    FOR_SLICE(area, places->venue->area_lists, places->venue->areas_of[action])
        if (open->can_serve != could_serve)
            note_change(places, *area);
    open->is_listed = true;
    choose_how_to_pick(places, open);
    if (open->kd_nodes)
        bound_kd_node(places, open, 1, places->venue->areas_of[action]);
}

void places_refresh_open_areas(places *places) {
    FOR_EACH(action, places->stale_actions) {
        places->open_areas[*action].is_stale = false;
        if (!places->open_areas[*action].varies)
            list_again(places, *action);
    }
    places->open_areas_are_stale = places->may_send_on = false;
}

static void read_tree(places *places, uint32_t action) {
    open_areas *open = &places->open_areas[action];
    const tree_node *root =
        open->root == THRONG_NONE ? &(tree_node){0} : node_at(places, open->root);
    bool can_serve = root->rank == MAY_SERVE;
    if ((root->count == 0) != (open->count == 0) || can_serve != open->can_serve)
        mark_stale(places, action);
    places->may_send_on |= can_serve && !open->can_serve;
    open->count = root->count;
    open->can_serve = can_serve;
    open->is_listed = false;
    open->has_weights = open->weighted_count > 0;
    open->heaviest = root->heaviest;
    atomic_store_explicit(&open->crowding_round, 0, memory_order_relaxed);
    set_rule(places, action, open->has_weights);
    choose_how_to_pick(places, open);
}

void places_update_candidate(places *places, uint32_t area) {
    FOR_EACH(action, places->venue->areas[area].actions)
        if (!places->open_areas[*action].varies) {
            mark_stale(places, *action);
            places->may_send_on = true;
        }
    places_update_share(places, area);
}

void places_update_share(places *places, uint32_t area) {
    const uint32_t *first_leaves = places->trees.first_leaves;
    for (uint32_t leaf = first_leaves ? first_leaves[area] : THRONG_NONE; leaf != THRONG_NONE;
         leaf = node_at(places, leaf)->next_leaf)
        if (tree_update(places, leaf))
            read_tree(places, node_at(places, leaf)->action);
}

bool places_let_vary(places *places, uint32_t action) {
    open_areas *open = &places->open_areas[action];
    range listed = places->venue->areas_of[action];
    if (open->varies)
        return true;
    if (!tree_reserve(places, listed.count))
        return false;
    open->varies = true;
    open->root = THRONG_NONE;
    FOR_SLICE(area, places->venue->area_lists, listed) {
        tree_insert(places, action, *area);
        if (open->loads)
            places->areas[*area].load_block = THRONG_NONE;
    }
    open->loads = NULL;
    if (open->root != THRONG_NONE)
        tree_sum_up(places, open->root);
    read_tree(places, action);
    mark_stale(places, action);
    return true;
}

void places_add_to_trees(places *places, uint32_t area) {
    FOR_EACH(action, places->venue->areas[area].actions) {
        tree_update(places, tree_insert(places, *action, area));
        read_tree(places, *action);
    }
}

void places_remove_from_trees(places *places, uint32_t area) {
    for (uint32_t *first = &places->trees.first_leaves[area]; *first != THRONG_NONE;) {
        uint32_t leaf = *first, action = node_at(places, leaf)->action;
        *first = node_at(places, leaf)->next_leaf;
        tree_remove(places, leaf);
        read_tree(places, action);
    }
}

/* The list only saves time, so a lack of memory for it does no harm. */
void places_expect_draws(places *places, size_t agents) {
    uint32_t actions = places->domain->action_count;
    FOR_ARRAY(open, places->open_areas,
              places->trees.first_leaves && agents > actions ? actions : 0) {
        if (!open->varies || open->is_listed || open->rule != THRONG_RANDOM || open->count == 0 ||
            agents / DRAWS_TO_PAY_FOR_LISTING < open->count ||
            !VECTOR_RESERVE(places->arena.memory, &open->listing, open->count))
            continue;
        tree_list(places, open->root, open->areas = open->listing.items);
        open->is_listed = true;
        choose_how_to_pick(places, open);
    }
}
