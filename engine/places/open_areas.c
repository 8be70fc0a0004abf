/* Which areas each action may use now, and where they lie. */
#include "places/loads.h"

bool places_init_open_areas(places *places) {
    const venue *venue = places->venue;
    uint32_t *areas = ARENA_NEW(&places->arena, uint32_t, 2 * venue->area_list_length);
    double *sums = ARENA_NEW(&places->arena, double, 2 * venue->area_list_length);
    places->open_areas = ARENA_NEW(&places->arena, open_areas, places->domain->action_count);
    if (!areas || !sums || !places->open_areas)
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
        open->is_stale = true;
        places->has_waits |= open->is_wait && listed.count > 0;
        /* A leaf has at least half its most, so the deepest level's numbers stay below this. */
        if (listed.count > FEW_AREAS &&
            !(open->kd_nodes =
                  ARENA_NEW(&places->arena, kd_node, 4 * listed.count / LEAF_AREAS + 1)))
            return false;
    }
    places->open_areas_are_stale = true;
    return true;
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

void places_refresh_open_areas(places *places) {
    for (uint32_t action = 0; action < places->domain->action_count; action++) {
        open_areas *open = &places->open_areas[action];
        if (!open->is_stale)
            continue;
        open->is_stale = false;
        bool could_serve = open->can_serve;
        list_open_areas(places, action, true);
        if (open->count == 0)
            list_open_areas(places, action, false);
        /* Which areas are candidates has changed for all, and so have the loads to be noted. */
        FOR_SLICE(area, places->venue->area_lists, places->venue->areas_of[action])
            if (open->can_serve != could_serve)
                note_change(places, *area);
        throng_area_rule rule = places->domain->actions[action].choose;
        open->is_chosen_by_load = rule >= THRONG_SHORTEST_QUEUE && open->count > 1;
        open->is_drawn_evenly = (rule == THRONG_RANDOM || open->count == 1) &&
                                !claim_at(places, 0) && !places->distances.distance;
        if (open->kd_nodes)
            bound_kd_node(places, open, 1, places->venue->areas_of[action]);
    }
    places->open_areas_are_stale = false;
}
