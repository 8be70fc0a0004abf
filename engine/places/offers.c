/* Which areas each action may use now, and where they lie. */
#include "places/places.h"

bool places_init_offers(places *places) {
    const venue *venue = places->venue;
    uint32_t *areas = ARENA_NEW(&places->arena, uint32_t, venue->area_list_length);
    double *sums = ARENA_NEW(&places->arena, double, venue->area_list_length);
    places->offers = ARENA_NEW(&places->arena, offers, places->domain->action_count);
    if (!areas || !sums || !places->offers)
        return false;
    for (uint32_t action = 0; action < places->domain->action_count; action++) {
        range sites = venue->areas_of[action];
        offers *offers = &places->offers[action];
        offers->areas = areas + sites.first;
        offers->weight_sums = sums + sites.first;
        offers->is_wait = is_wait(&places->domain->actions[action]);
        /* A leaf has at least half its most, so the deepest level's numbers stay below this. */
        offers->district_count = sites.count > FEW_AREAS ? 4 * sites.count / LEAF_AREAS + 1 : 0;
        if (offers->district_count > 0 &&
            !(offers->districts = ARENA_NEW(&places->arena, district, offers->district_count)))
            return false;
    }
    places->offers_are_stale = true;
    return true;
}

static void list_offers(places *places, uint32_t action, bool can_serve) {
    const venue *venue = places->venue;
    offers *offers = &places->offers[action];
    double sum = 0;
    offers->count = 0;
    offers->can_serve = can_serve;
    FOR_RANGE(i, venue->areas_of[action]) {
        uint32_t area = venue->area_lists[i];
        if (!is_offered(places, offers, area))
            continue;
        offers->areas[offers->count] = area;
        offers->weight_sums[offers->count++] = sum += venue->areas[area].weight;
    }
}

static box map_district(const places *places, offers *offers, uint32_t number, range sites) {
    box bounds = EMPTY_BOX;
    if (sites.count > LEAF_AREAS) {
        bounds = box_union(map_district(places, offers, 2 * number, half_of(sites, 0)),
                           map_district(places, offers, 2 * number + 1, half_of(sites, 1)));
    } else {
        FOR_RANGE(i, sites) {
            uint32_t area = places->venue->area_lists[i];
            if (is_offered(places, offers, area))
                bounds = box_with_centre(bounds, &places->venue->areas[area]);
        }
    }
    return offers->districts[number].bounds = bounds;
}

void places_refresh_offers(places *places) {
    for (uint32_t action = 0; action < places->domain->action_count; action++) {
        offers *offers = &places->offers[action];
        list_offers(places, action, true);
        if (offers->count == 0)
            list_offers(places, action, false);
        throng_area_rule rule = places->domain->actions[action].choose;
        offers->go_by_load = rule >= THRONG_SHORTEST_QUEUE && offers->count > 1;
        places->some_go_by_load |= offers->go_by_load;
        offers->go_by_lot = (rule == THRONG_RANDOM || offers->count == 1) && !claim_at(places, 0) &&
                            !places->distance_source.distance;
        if (offers->districts)
            map_district(places, offers, 1, places->venue->areas_of[action]);
    }
    places->offers_are_stale = false;
}
