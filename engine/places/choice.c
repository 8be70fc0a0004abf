/* Which area an agent picks for its action.
 *
 * A score is a cost of distance plus a load, which is the same for every agent. Among many areas,
 * a node of the k-d tree is passed over if its bounds and least load show that it cannot win. Loads
 * only rise while agents choose in turn, so what one search learns of them stays a lower bound. */
#include "places/choice.h"

#include "crowd/durations.h"
#include "places/admission.h"
#include "places/area_scores.h"
#include "places/area_tree.h"
#include "places/failed_areas.h"
#include "places/loads.h"

#include <float.h>
#include <math.h>

typedef struct area_query {
    const places *places;
    const open_areas *open;
    uint32_t row;
    uint32_t turned_away; /* The size of a party that has just been turned away, or 0. */
    throng_area_rule rule;
    double service_seconds;
    uint64_t random_bits;
    bool learns_loads;
    uint32_t too_many_passes; /* Areas with this many free passes are left out, unless it is 0. */

    uint32_t best;
    double best_score;
} area_query;

double places_distance(const places *places, uint32_t row, uint32_t area) {
    if (places->distances.distance)
        return places->distances.distance(places->distances.context, row, area);
    return distance_between(visitor_at(places, row)->at, places->centres[area]);
}

/* An area that makes agents wait when it is closed does so when the way to it is. */
static bool is_cut_off(const places *places, uint32_t row, uint32_t area) {
    return places->distances.is_divided && !places->venue->areas[area].waits_when_closed &&
           places_distance(places, row, area) == INFINITY;
}

static uint32_t action_of(const area_query *query) {
    return (uint32_t)(query->open - query->places->open_areas);
}

static double expected_wait(const area_query *query, uint32_t area) {
    const places *places = query->places;
    uint32_t capacity = place_count(&places->areas[area]);
    double for_place =
        capacity ? ahead_of_newcomer(places, area) * query->service_seconds / capacity : 0;
    double for_door = ((double)places->counts[area].travelling + places->areas[area].queue) *
                      places->venue->areas[area].entry_gap * places->tick_seconds;
    return MAX(for_place, for_door);
}

static double load_of(const area_query *query, uint32_t area) {
    switch (query->rule) {
    case THRONG_SHORTEST_QUEUE:
    case THRONG_LEAST_CROWDED:
        return places_load(query->places, area, query->rule);
    case THRONG_LEAST_TIME:
        return expected_wait(query, area);
    case THRONG_HIGHEST_SCORE:
        return scored_load(query->places, action_of(query), area);
    default:
        return 0;
    }
}

static bool uses_distance(const area_query *query) {
    return query->rule == THRONG_NEAREST || query->rule == THRONG_LEAST_TIME;
}

static double cost_of_distance(const area_query *query, double metres) {
    return query->rule == THRONG_NEAREST ? metres
                                         : metres / visitor_at(query->places, query->row)->speed;
}

/* Lower is better. By chance, it is a time in a race, which the heavier win more often. */
static double score_of(const area_query *query, uint32_t area, double load) {
    const places *places = query->places;
    if (query->rule == THRONG_WEIGHTED)
        return random_exponential(draw(~query->random_bits, area)) /
               places->venue->areas[area].weight;
    if (query->rule == THRONG_HIGHEST_SCORE)
        return formula_score(places, query->row, action_of(query), area);
    if (query->rule == THRONG_LEAST_TIME && places->distances.hold_up) {
        double in_crowd = places->distances.hold_up(places->distances.context, query->row, area);
        load = MAX(load, in_crowd);
    }
    return uses_distance(query)
               ? cost_of_distance(query, places_distance(places, query->row, area)) + load
               : load;
}

static bool turns_away(const places *places, uint32_t area, uint32_t size) {
    return is_line_full(places, area) &&
           !is_next(places, area, places->venue->areas[area].priority_count, size);
}

static uint32_t free_passes(const places *places, uint32_t row, uint32_t action, uint32_t area) {
    return places->distances.free_passes
               ? places->distances.free_passes(places->distances.context, row, action, area)
               : 0;
}

/* Under a rule, the heavier of areas that score the same wins more often. */
static inline bool wins_tie(const area_query *query, uint32_t area) {
    const venue *venue = query->places->venue;
    uint64_t own = draw(query->random_bits, area), best = draw(query->random_bits, query->best);
    if (!query->open->has_weights || query->rule == THRONG_RANDOM)
        return own < best;
    return random_exponential(own) * venue->areas[query->best].weight <
           random_exponential(best) * venue->areas[area].weight;
}

/* Returns what later searches in this round may take for its load. While agents are turned away,
 * all that lasts is that a full line stays full. */
static double consider(area_query *query, uint32_t area) {
    if (query->turned_away > 0 && turns_away(query->places, area, query->turned_away))
        return turns_away(query->places, area, 1) ? INFINITY : 0;
    double load = load_of(query, area);
    double score =
        is_cut_off(query->places, query->row, area) || avoids_area(query->places, query->row, area)
            ? INFINITY
            : score_of(query, area, load);
    if (query->too_many_passes > 0 && score <= query->best_score && score < INFINITY &&
        free_passes(query->places, query->row, action_of(query), area) >= query->too_many_passes)
        score = INFINITY;
    if (score < query->best_score || query->best == THRONG_NONE ||
        (score == query->best_score && wins_tie(query, area))) {
        query->best = area;
        query->best_score = score;
    }
    return query->turned_away == 0 ? MIN(load, FLT_MAX) : 0;
}

static double least_load_of(const area_query *query, const kd_node *node) {
    return query->learns_loads && node->round == query->places->round ? node->least_load : 0;
}

/* No area of the node scores less. Over a floor, bounds say nothing of the distance. */
static double least_score(const area_query *query, const kd_node *node) {
    box bounds = node->bounds;
    if (bounds.low.x > bounds.high.x)
        return INFINITY;
    double load = least_load_of(query, node);
    if (query->rule == THRONG_HIGHEST_SCORE)
        return least_formula_score(query->places, query->row, action_of(query), bounds, load);
    if (!uses_distance(query) || query->places->distances.distance)
        return load;
    vec at = visitor_at(query->places, query->row)->at;
    return cost_of_distance(query, distance_between(at, box_nearest(bounds, at))) + load;
}

static double search_leaf(area_query *query, range listed) {
    double least_load = INFINITY;
    FOR_RANGE(i, listed) {
        uint32_t area = query->places->venue->area_lists[i];
        double load =
            is_candidate(query->places, query->open, area) ? consider(query, area) : INFINITY;
        least_load = MIN(least_load, load);
    }
    return least_load;
}

static void search_kd_node(area_query *query, uint32_t number, range listed) {
    kd_node *kd_nodes = query->open->kd_nodes;
    double least_load;
    if (listed.count <= LEAF_AREAS) {
        least_load = search_leaf(query, listed);
    } else {
        const kd_node *halves = &kd_nodes[(size_t)2 * number];
        double least[] = {least_score(query, &halves[0]), least_score(query, &halves[1])};
        bool side =
            least[0] == least[1] ? draw(query->random_bits, ~number) & 1 : least[1] < least[0];
        for (int turn = 0; turn < 2; turn++, side = !side)
            if (least[side] < query->best_score)
                search_kd_node(query, 2 * number + side, half_of(listed, side));
        least_load = MIN(least_load_of(query, &halves[0]), least_load_of(query, &halves[1]));
    }
    if (query->learns_loads)
        kd_nodes[number] = (kd_node){kd_nodes[number].bounds, least_load, query->places->round};
}

/* The children differ in size, so among equals each goes first as often as its share of the odds.
 */
static bool draw_side(const area_query *query, const tree_node *node, const tree_node *first) {
    double share = query->rule == THRONG_RANDOM ? (double)first->count / node->count
                                                : first->weight / node->weight;
    return random_unit(draw(query->random_bits, ~(uint64_t)node->bit)) >= share;
}

static void search_tree(area_query *query, tree_node *node) {
    double least_load = INFINITY;
    if (node->bit == LEAF_BIT) {
        least_load = consider(query, node->area);
    } else {
        tree_node *halves[2];
        double least[2];
        for (int side = 0; side < 2; side++) {
            halves[side] = node_at(query->places, node->children[side]);
            least[side] = has_share(node, halves[side]) ? least_score(query, &halves[side]->search)
                                                        : INFINITY;
        }
        bool side = least[0] == least[1] ? draw_side(query, node, halves[0]) : least[1] < least[0];
        for (int turn = 0; turn < 2; turn++, side = !side) {
            if (least[side] < query->best_score)
                search_tree(query, halves[side]);
            if (has_share(node, halves[side]))
                least_load = MIN(least_load, least_load_of(query, &halves[side]->search));
        }
    }
    if (query->learns_loads)
        node->search = (kd_node){node->search.bounds, least_load, query->places->round};
}

/* Null if the agent may choose among all of the action's areas. */
static const knowledge *knowledge_of(const places *places, uint32_t row, uint32_t action) {
    if (is_partly_known(places->venue, action))
        FOR_EACH(known, places->venue->known[action])
            if (test_passes(&known->kind, places->columns->words[known->kind.word][row]))
                return known;
    return NULL;
}

bool places_knows(const places *places, uint32_t row, uint32_t area) {
    const knowledge *known = knowledge_of(places, row, visitor_at(places, row)->action);
    return !known || list_contains(known->areas, area);
}

static bool is_usable(const area_query *query, uint32_t action, uint32_t area) {
    const places *places = query->places;
    return !places->venue->areas[area].is_destroyed && is_candidate(places, query->open, area) &&
           (!is_reserved_for(&places->domain->actions[action]) ||
            places_has_share_left(places, action, area)) &&
           !is_cut_off(places, query->row, area) && !avoids_area(places, query->row, area);
}

/* Returns false if the agent knows no area that it can use, and so must look among the rest. */
static bool search_known(area_query *query, uint32_t action) {
    const knowledge *known = knowledge_of(query->places, query->row, action);
    bool has_any = false;
    if (known)
        FOR_EACH(area, known->areas)
            if (is_usable(query, action, *area)) {
                consider(query, *area);
                has_any = true;
            }
    return has_any;
}

static area_query run_query(area_query query, uint32_t action) {
    const open_areas *open = query.open;
    if (search_known(&query, action))
        return query;
    if (open->varies && open->count > 0)
        search_tree(&query, node_at(query.places, open->root));
    else if (open->count > FEW_AREAS)
        search_kd_node(&query, 1, query.places->venue->areas_of[action]);
    else
        for (uint32_t i = 0; i < open->count; i++)
            consider(&query, open->areas[i]);
    return query;
}

static uint32_t draw_by_weight(const uint32_t *areas, const double *weight_sums, uint32_t count,
                               uint64_t random_bits) {
    double drawn = random_unit(random_bits) * weight_sums[count - 1];
    uint32_t index = 0;
    for (uint32_t left = count; left > 1; left -= left / 2)
        index += weight_sums[index + left / 2 - 1] <= drawn ? left / 2 : 0;
    return areas[index];
}

/* Drawing again a few times is as fair as a race, and quicker. Returns whether that found one. */
static bool draw_again(area_query *query, const uint32_t *areas, const double *weight_sums,
                       uint32_t count, uint64_t random_bits) {
    for (int tries = 0; count > 0 && tries < FEW_AREAS && query->best_score == INFINITY; tries++)
        consider(query, draw_by_weight(areas, weight_sums, count, draw(random_bits, tries)));
    return query->best_score < INFINITY;
}

/* No line changes while those who were turned away choose, so one list serves them all. */
static const areas_with_room *list_areas_with_room(const places *places, uint32_t action) {
    open_areas *open = &places->open_areas[action];
    areas_with_room *list = &open->with_room;
    if (list->round == places->round)
        return list;
    double sum = 0;
    *list = (areas_with_room){list->areas, list->weight_sums, 0, places->round};
    FOR_ARRAY(area, open->areas, open->count)
        if (!turns_away(places, *area, 1)) {
            list->areas[list->count] = *area;
            list->weight_sums[list->count++] = sum += odds_of(places, action, *area);
        }
    return list;
}

/* For one who cannot take just any area. Returns false if a search must settle it. */
static bool draw_among_many(area_query *query, uint32_t action) {
    const open_areas *open = query->open;
    if (open->varies) {
        for (int tries = 0; tries < FEW_AREAS && query->best_score == INFINITY; tries++)
            consider(query, tree_draw(query->places, open, draw(query->random_bits, tries)));
        return query->best_score < INFINITY;
    }
    bool is_listed = query->turned_away > 0 && open->with_room.round == query->places->round;
    if (!is_listed &&
        draw_again(query, open->areas, open->weight_sums, open->count, query->random_bits))
        return true;
    if (query->turned_away == 0)
        return false;
    const areas_with_room *list = list_areas_with_room(query->places, action);
    return list->count == 0 ||
           draw_again(query, list->areas, list->weight_sums, list->count, ~query->random_bits);
}

static area_query query_for(const places *places, uint32_t row, uint32_t action,
                            uint32_t turned_away, uint64_t random_bits, bool in_turn) {
    const struct action *rules = &places->domain->actions[action];
    double service = rules->choose == THRONG_LEAST_TIME
                         ? MAX(mean_value(&rules->takes), places->tick_seconds)
                         : 0;
    return (area_query){.places = places,
                        .open = &places->open_areas[action],
                        .row = row,
                        .turned_away = turned_away,
                        .rule = places->open_areas[action].rule,
                        .service_seconds = service,
                        .random_bits = random_bits,
                        .learns_loads = in_turn,
                        .best = THRONG_NONE,
                        .best_score = INFINITY};
}

static inline uint32_t choose(const places *places, uint32_t row, uint32_t action,
                              uint32_t turned_away, uint64_t random_bits, bool in_turn) {
    const open_areas *open = &places->open_areas[action];
    uint32_t claimed = claimed_area(places, row);
    if (claimed != THRONG_NONE && places->areas[claimed].open &&
        list_contains(places->venue->areas[claimed].actions, action))
        return claimed;
    if (is_partly_known(places->venue, action)) {
        area_query query = query_for(places, row, action, turned_away, random_bits, in_turn);
        if (search_known(&query, action))
            return query.best;
    }
    bool any_will_do = turned_away == 0 && open->count > 0 && !places->distances.is_divided &&
                       !avoids_area(places, row, THRONG_NONE);
    bool is_by_chance = open->rule == THRONG_WEIGHTED || open->rule == THRONG_RANDOM;
    if (any_will_do && !open->is_listed && (is_by_chance || open->count == 1))
        return tree_draw(places, open, random_bits);
    if (any_will_do && (open->rule == THRONG_RANDOM || open->count == 1))
        return draw_evenly(open, random_bits);
    if (any_will_do && open->rule == THRONG_WEIGHTED)
        return draw_by_weight(open->areas, open->weight_sums, open->count, random_bits);
    area_query query = query_for(places, row, action, turned_away, random_bits, in_turn);
    if (is_by_chance && open->count > FEW_AREAS && draw_among_many(&query, action))
        return query.best;
    return run_query(query, action).best;
}

uint32_t places_avoid_free_passes(const places *places, uint32_t row, uint32_t action,
                                  uint32_t turned_away, uint64_t random_bits, uint32_t area) {
    if (!places->distances.free_passes || area == THRONG_NONE ||
        places->open_areas[action].count < 2 || area == claimed_area(places, row))
        return area;
    area_query query = query_for(places, row, action, turned_away, random_bits, false);
    uint32_t passes = free_passes(places, row, action, area);
    for (query.too_many_passes = 1; query.too_many_passes <= passes; query.too_many_passes++) {
        area_query done = run_query(query, action);
        if (done.best_score < INFINITY)
            return done.best;
    }
    return area;
}

uint32_t places_choose(const places *places, uint32_t row, uint32_t action, uint64_t random_bits) {
    uint32_t area = choose(places, row, action, 0, random_bits, false);
    return places_avoid_free_passes(places, row, action, 0, random_bits, area);
}

uint32_t places_choose_in_turn(places *places, uint32_t row, uint32_t action, uint32_t turned_away,
                               uint64_t random_bits) {
    uint32_t area = choose(places, row, action, turned_away, random_bits, true);
    return places_avoid_free_passes(places, row, action, turned_away, random_bits, area);
}

bool places_has_better_area(const places *places, uint32_t row, double share) {
    const visitor *visitor = visitor_at(places, row);
    area_query rules = query_for(places, row, visitor->action, 0, 0, false);
    const action *action = &places->domain->actions[visitor->action];
    if (rules.open->count == 0 || claimed_area(places, row) == visitor->area ||
        action->target != THRONG_NONE || action->crew > 1 || action->asks_host)
        return false;
    if (is_cut_off(places, row, visitor->area))
        return run_query(rules, visitor->action).best_score < INFINITY;
    if (share <= 0 || rules.open->count < 2 || !uses_distance(&rules))
        return false;
    double to_beat = share * score_of(&rules, visitor->area, load_of(&rules, visitor->area));
    bool has_better = run_query(rules, visitor->action).best_score < to_beat;
    if (!has_better || !places->distances.free_passes)
        return has_better;
    rules.too_many_passes = free_passes(places, row, visitor->action, visitor->area) + 1;
    return run_query(rules, visitor->action).best_score < to_beat;
}

double places_best_score(const places *places, uint32_t row, uint32_t action,
                         throng_area_rule rule) {
    open_areas *open = &places->open_areas[action];
    bool is_shared = rule == THRONG_LEAST_CROWDED && open->count > FEW_AREAS &&
                     !places->distances.is_divided && !is_partly_known(places->venue, action);
    if (is_shared &&
        atomic_load_explicit(&open->crowding_round, memory_order_acquire) == places->round + 1)
        return atomic_load_explicit(&open->least_crowding, memory_order_relaxed);
    const area_query query = {
        places, open, row, 0, rule, .best = THRONG_NONE, .best_score = INFINITY};
    double score = run_query(query, action).best_score;
    if (is_shared) {
        atomic_store_explicit(&open->least_crowding, score, memory_order_relaxed);
        atomic_store_explicit(&open->crowding_round, places->round + 1, memory_order_release);
    }
    return score;
}
