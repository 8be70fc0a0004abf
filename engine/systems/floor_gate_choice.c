/* What area choice sees of ticket gates: how many an agent would pass without being served. */
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

/* Limits on the steps of a plan that are read ahead, and on the next areas that are tried. */
enum { MOST_STEPS_AHEAD = 64, MOST_AREAS_AHEAD = 64 };

/* The next action that has areas; THRONG_NONE if there is none, or a choice of method comes first.
 */
static uint32_t next_placed_action(const throng_world *world, const frame *at) {
    const domain *domain = world->domain;
    const step *next = &domain->steps.items[frame_index(at) + 1];
    for (int i = 0; i < MOST_STEPS_AHEAD; i++) {
        if (next->kind == STEP_END) {
            at = at ? frame_get(&world->crowd.planner.frames, frame_parent(at)) : NULL;
            if (!at || frame_mode_of(at) != FRAME_AT)
                break;
            next = &domain->steps.items[frame_index(at)];
        } else if (next->kind == STEP_TASK && next->subject >= domain->generated_count &&
                   domain->goals[next->subject].methods.count == 1) {
            next = &domain->steps.items[domain->methods.items[next->first_method].first_step];
            at = NULL;
        } else if (next->kind == STEP_TASK || next->kind == STEP_SEARCH) {
            break;
        } else if (next->kind != STEP_CHECK && venue_of(world)->areas_of[next->subject].count > 0) {
            return next->subject;
        } else {
            next++;
        }
    }
    return THRONG_NONE;
}

/* The fewest on the way from a gate to any area of the agent's next action, if that is known. */
static uint32_t count_gates_beyond(const throng_world *world, uint32_t row, uint32_t action,
                                   uint32_t site) {
    const throng_walk *walk = world->floor.walk;
    const frame *at = frame_of_row(&world->crowd, row);
    uint32_t next = frame_mode_of(at) == FRAME_AT && at->action == action
                        ? next_placed_action(world, at)
                        : THRONG_NONE;
    if (next == THRONG_NONE || next == action)
        return 0;
    uint32_t fewest = THRONG_NONE, tried = 0;
    FOR_AREAS_OF(area, &world->places, next) {
        if (fewest == 0 || tried++ == MOST_AREAS_AHEAD)
            break;
        if (world->floor.area_sites[area] == THRONG_NONE || !world->places.areas[area].open)
            continue;
        uint32_t count =
            walk_count_gates(walk, walk->sites.items[site].passage.centre, site,
                             world->floor.area_sites[area], walk->walkers.rows[row].habits);
        fewest = MIN(fewest, count);
    }
    return fewest == THRONG_NONE ? 0 : fewest;
}

/* Gates count on the way to a gate and on from it, and on the way from the gate just used. A group
 * counts from its leader, so that it chooses as one. */
uint32_t count_free_passes(const void *context, uint32_t row, uint32_t action, uint32_t area) {
    const throng_world *world = context;
    const throng_walk *walk = world->floor.walk;
    uint32_t site = world->floor.area_sites[area];
    uint32_t from =
        has_group_leader(world, walker_of(world, row)) ? walker_of(world, row)->leader : row;
    bool is_gate = is_gate_area(world, area), is_through = has_used_gate(world, from);
    if (site == THRONG_NONE || !(is_gate || is_through) || !walker_of(world, from)->is_placed ||
        !walk_has(walk, from))
        return 0;
    vec start = is_through ? walk_point_past_gate(walk, from, walker_of(world, from)->site)
                           : walk_point_or_gate(walk, from);
    uint32_t count =
        walk_count_gates(walk, start, THRONG_NONE, site, walk->walkers.rows[from].habits);
    if (count == THRONG_NONE)
        return 0; /* Choice has its own rule for an area that is cut off. */
    return count + (is_gate ? count_gates_beyond(world, row, action, site) : 0);
}
