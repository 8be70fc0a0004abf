/* Tells a floor's walk what its sites are for, so that it can find where their queues stand. */
#include "scenario/scenario.h"
#include "walk/queues/ticket_gates.h"

/* An area that takes longer than this is a desk or a seat, even between two walls. */
#define LONGEST_GATE_SECONDS 30.0

static site_role role_of(const area_def *area) {
    if (area->is_vehicle_door)
        return VEHICLE_DOOR_SITE;
    if (area->batch_least > 0 || (area->capacity == 0 && area->entry_gap == 0))
        return OPEN_SITE;
    bool is_brief = area->service_seconds <= LONGEST_GATE_SECONDS && !area->counts_groups;
    return is_brief ? SERVICE_SITE : DESK_SITE;
}

bool lay_out_queues(throng_scenario *scenario, arena *arena) {
    floor_plan *plan = &scenario->floor;
    site *sites = plan->walk->sites.items;
    if (!(plan->site_areas = ARENA_NEW(arena, uint32_t, plan->first_gate + 1)))
        return false;
    for (uint32_t area = 0; area < scenario->venue.written_count; area++)
        if (plan->area_sites[area] != THRONG_NONE) {
            plan->site_areas[plan->area_sites[area]] = area;
            sites[plan->area_sites[area]].role = role_of(&scenario->venue.areas[area]);
        }
    uint32_t first_landing = plan->first_gate + MAX(scenario->entry_count, 1);
    for (uint32_t site = plan->first_gate; site < plan->walk->sites.count; site++)
        sites[site].role = site < first_landing ? ENTRY_SITE : LANDING_SITE;
    FOR_ARRAY(vehicle, scenario->stations.vehicles, vehicle_count(&scenario->stations))
        FOR_EACH(door, vehicle->doors) {
            if (door->area != THRONG_NONE && plan->area_sites[door->area] != THRONG_NONE)
                sites[plan->area_sites[door->area]].is_vehicle_door = true;
            if (door->entry != THRONG_NONE)
                sites[plan->first_gate + door->entry].is_vehicle_door = true;
        }
    if (!walk_lay_lines(plan->walk))
        return false;
    uint32_t gates = 0;
    for (uint32_t site = 0; site < plan->first_gate; site++)
        gates += is_ticket_gate(&sites[site]);
    uint32_t *next = NEW_LIST(arena, &plan->gate_areas, gates);
    for (uint32_t site = 0; next && site < plan->first_gate; site++)
        if (is_ticket_gate(&sites[site])) {
            scenario->venue.areas[plan->site_areas[site]].serves_singly = true;
            *next++ = plan->site_areas[site];
        }
    return next;
}
