#include "places/assignment.h"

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
            ((crews->of_action = ARENA_NEW(&places->arena, uint32_t, domain->action_count)) &&
             places_add_array(places, &crews->of_area, sizeof *crews->of_area, 0)));
}

bool places_let_shares_vary(places *places) {
    for (uint32_t index = 0; index < places->domain->action_count; index++) {
        const action *action = &places->domain->actions[index];
        if ((action->target != THRONG_NONE || action->consumes.count > 0) &&
            !places_let_vary(places, index))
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

bool places_can_take(const places *places, uint32_t row, uint32_t action, uint32_t area) {
    const struct action *rules = &places->domain->actions[action];
    if (area == places->venue->anywhere)
        return !is_rationed(rules);
    bool has_room = rules->target == THRONG_NONE || has_room_to_hold(places, area) ||
                    places_has_referent(places, row, referent_of(THRONG_AREA_TARGET, area));
    return !turns_out(places, area) && has_room && has_supplies(places, action, area) &&
           !avoids_area(places, row, area);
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
    uint32_t best = THRONG_NONE;
    double least = INFINITY;
    FOR_PARTIAL_CREWS(crew, places, action) {
        if (!places_can_take(places, row, action, crew->area) ||
            !list_contains(places->venue->areas[crew->area].actions, action))
            continue;
        double distance = places_distance(places, row, crew->area);
        if (distance < least || (distance == least && distance < INFINITY && crew->area < best)) {
            best = crew->area;
            least = distance;
        }
    }
    return best;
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
