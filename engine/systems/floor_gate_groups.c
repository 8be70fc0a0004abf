/* Groups at ticket gates. Members pass one by one, and wait beyond the gates with their action
 * unfinished. All then finish it in one tick, and so make their next choices as one. */
#include "places/admission.h"
#include "places/changes.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

/* Members follow their leader until it is this near to its gate. */
#define PARTING_METRES 8.0F

bool has_used_gate(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    return walker->order == TO_ENTER && !walker->is_on_way &&
           walk_has_site(world->floor.walk, walker->site) &&
           is_ticket_gate(&world->floor.walk->sites.items[walker->site]);
}

bool parts_for_gate(const throng_world *world, uint32_t row) {
    const throng_walk *walk = world->floor.walk;
    const walker_state *walker = walker_of(world, row);
    const visitor *visitor = visitor_at(&world->places, row);
    if (!is_gate_area(world, visitor->area))
        return false;
    return (walker->order == TO_GO && walker->since == visitor->since) ||
           !walk_has(walk, walker->leader) ||
           vec_distance(walk_point_or_gate(walk, walker->leader),
                        walk->sites.items[site_of(world, row)].passage.centre) < PARTING_METRES;
}

bool is_member_at_gate(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    return (walker->next != THRONG_NONE || has_group_leader(world, walker)) &&
           visitor_at(&world->places, row)->stage == IN_SERVICE && has_used_gate(world, row);
}

/* Nobody waits for a member that may never come. */
static bool is_yet_to_pass(const throng_world *world, uint32_t row, uint32_t action) {
    const visitor *visitor = visitor_at(&world->places, row);
    if (visitor->stage == NO_VISIT || visitor->action != action ||
        !is_gate_area(world, visitor->area) || hindrance_of(world, row) != UNHINDERED)
        return false;
    if (visitor->stage != IN_SERVICE)
        return can_serve(&world->places.areas[visitor->area]);
    return visitor->takes_place ? world->crowd.columns.due[row] != NEVER
                                : walk_is_leaving_gate(world->floor.walk, row);
}

static bool is_due_past_gate(const throng_world *world, uint32_t row) {
    return !bit_get(world->crowd.columns.vacant, row) && is_member_at_gate(world, row) &&
           world->crowd.columns.due[row] == crowd_now(&world->crowd) &&
           frame_mode_of(frame_of_row(&world->crowd, row)) == FRAME_AT;
}

void leave_gate(throng_world *world, uint32_t row) {
    visitor *visitor = visitor_at(&world->places, row);
    if (!is_due_past_gate(world, row) || !visitor->takes_place)
        return;
    visitor->takes_place = false;
    world->places.counts[visitor->area].in_use--;
    note_change(&world->places, visitor->area);
    walk_pass_gate(world->floor.walk, row, walker_of(world, row)->site);
}

void regroup_past_gate(throng_world *world, uint32_t row) {
    if (!is_due_past_gate(world, row))
        return;
    const walker_state *walker = walker_of(world, row);
    const visitor *visitor = visitor_at(&world->places, row);
    uint32_t leader = has_group_leader(world, walker) ? walker->leader : row;
    for (uint32_t member = leader; member != THRONG_NONE;
         member = next_member(world, leader, member))
        if (is_yet_to_pass(world, member, visitor->action)) {
            prolong_service(world, row, visitor->area);
            return;
        }
}
