#include "places/assignment.h"

#include "places/area_tree.h"
#include "places/choice.h"
#include "places/failed_areas.h"

bool places_init_shares(places *places) {
    const domain *domain = places->domain;
    crews *crews = &places->crews;
    return (target_count(domain) == 0 ||
            (places_add_array(places, &places->holders, sizeof *places->holders, 0) &&
             places_add_array(places, &places->holder_ranges, sizeof(row_ranges), 0))) &&
           (good_count(domain) == 0 ||
            places_add_array(places, &places->stock, good_count(domain) * sizeof(stock_level),
                             0)) &&
           (!places->venue->has_crews ||
            ((crews->counts = ARENA_NEW(&places->arena, uint32_t, domain->action_count)) &&
             places_add_array(places, &crews->of_area, sizeof *crews->of_area, 0)));
}

bool places_let_shares_vary(places *places) {
    for (uint32_t index = 0; index < places->domain->action_count; index++) {
        const action *action = &places->domain->actions[index];
        if ((can_run_out(action) || action->crew > 1) && !places_let_vary(places, index))
            return false;
    }
    return true;
}

static bool has_supplies(const places *places, uint32_t action, uint32_t area) {
    const struct action *rules = &places->domain->actions[action];
    return places_has_goods_for(places, area, rules) ||
           (rules->crew > 1 && places_partial_crew(places, area, action));
}

bool places_has_share_left(const places *places, uint32_t action, uint32_t area) {
    return (places->domain->actions[action].target == THRONG_NONE ||
            has_room_to_hold(places, area)) &&
           has_supplies(places, action, area);
}

/* An area that is a candidate has something left, if only a place in a crew. */
static uint64_t shares_at(const places *places, uint32_t area, const action *action) {
    uint32_t holds = places->venue->areas[area].holds;
    uint64_t shares =
        action->target == THRONG_NONE ? UINT32_MAX : holds - MIN(places->holders[area], holds);
    FOR_EACH(item, action->consumes)
        if (item->amount > 0)
            shares = MIN(shares, unreserved(stock_at(places, area, item->good)) / item->amount);
    return MAX(shares, 1);
}

/* Stops once it has found `enough`. */
static uint64_t shares_under(const places *places, const tree_node *node, uint64_t enough) {
    if (node->bit == LEAF_BIT)
        return shares_at(places, node->area, &places->domain->actions[node->action]);
    uint64_t shares = 0;
    for (int side = 0; side < 2 && shares < enough; side++)
        if (has_share(node, node_at(places, node->children[side])))
            shares += shares_under(places, node_at(places, node->children[side]), enough - shares);
    return shares;
}

uint64_t places_count_shares(const places *places, uint32_t action, uint64_t enough) {
    const open_areas *open = &places->open_areas[action];
    return open->varies && open->count > 0
               ? shares_under(places, node_at(places, open->root), enough)
               : UINT64_MAX;
}

bool places_can_take(const places *places, uint32_t row, uint32_t action, uint32_t area) {
    const struct action *rules = &places->domain->actions[action];
    if (area == places->venue->anywhere)
        return !is_rationed(rules);
    bool has_room = rules->target == THRONG_NONE || has_room_to_hold(places, area) ||
                    places_has_referent(places, row, referent_of(THRONG_AREA_TARGET, area));
    return !turns_out(places, area) && has_room && has_supplies(places, action, area) &&
           !avoids_area(places, row, area);
}

typedef struct crew_search {
    uint32_t row, best;
    double least;
} crew_search;

/* Over a floor, bounds say nothing of the distance. */
static double least_distance(const places *places, uint32_t row, const tree_node *node) {
    vec at = visitor_at(places, row)->at;
    return places->distances.distance ? 0
                                      : distance_between(at, box_nearest(node->search.bounds, at));
}

static void search_crews(const places *places, const tree_node *node, crew_search *search) {
    if (!node->lacks_members || least_distance(places, search->row, node) >= search->least)
        return;
    if (node->bit == LEAF_BIT) {
        double distance = places_distance(places, search->row, node->area);
        if (distance < search->least &&
            places_can_take(places, search->row, node->action, node->area))
            *search = (crew_search){search->row, node->area, distance};
        return;
    }
    const tree_node *halves[] = {node_at(places, node->children[0]),
                                 node_at(places, node->children[1])};
    bool side = least_distance(places, search->row, halves[1]) <
                least_distance(places, search->row, halves[0]);
    for (int turn = 0; turn < 2; turn++, side = !side)
        if (has_share(node, halves[side]))
            search_crews(places, halves[side], search);
}

uint32_t places_find_crew(const places *places, uint32_t row, uint32_t action) {
    referent aim = aim_of(places, row, action);
    if (aim != 0) {
        uint32_t area = area_of_referent(places, aim);
        return places_partial_crew(places, area, action) &&
                       places_can_take(places, row, action, area)
                   ? area
                   : THRONG_NONE;
    }
    crew_search search = {row, THRONG_NONE, INFINITY};
    if (places->open_areas[action].root != THRONG_NONE)
        search_crews(places, node_at(places, places->open_areas[action].root), &search);
    return search.best;
}

uint32_t places_pick(places *places, uint32_t row, uint32_t action, bool may_ask) {
    const struct action *rules = &places->domain->actions[action];
    referent aim = aim_of(places, row, action);
    uint32_t area = aim != 0          ? area_of_referent(places, aim)
                    : rules->crew > 1 ? places_find_crew(places, row, action)
                                      : THRONG_NONE;
    if (area == THRONG_NONE && places->open_areas[action].count > 0) {
        if (rules->asks_host && may_ask)
            return places->venue->anywhere;
        uint64_t salt = salt_for(places->seed, FOR_AREA, places->tick);
        area =
            places_choose_in_turn(places, row, action, 0, draw(salt, key_at(places->columns, row)));
    }
    return area != THRONG_NONE && places_can_take(places, row, action, area) ? area : THRONG_NONE;
}

void places_take(places *places, uint32_t row, uint32_t action, uint32_t area) {
    if (area == places->venue->anywhere)
        return;
    if (places->domain->actions[action].crew > 1)
        places_join_crew(places, row, area, action);
    else
        places_reserve_goods(places, area, &places->domain->actions[action]);
}

void places_give_back(places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->area == places->venue->anywhere)
        return;
    if (!needs_crew(places, row))
        places_free_goods(places, visitor->area, &places->domain->actions[visitor->action]);
    else if (*crew_mate_at(places, row) != 0)
        places_disband(places, row);
}
