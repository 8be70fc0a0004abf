#include "places/transfer.h"

#include "places/admission.h"
#include "places/assignment.h"
#include "places/travel.h"

bool places_can_transfer(const places *places, uint32_t row, uint32_t area) {
    const visitor *visitor = visitor_at(places, row);
    const action *action = &places->domain->actions[visitor->action];
    return area != visitor->area && can_serve(&places->areas[area]) &&
           list_contains(places->venue->areas[area].actions, visitor->action) &&
           action->target == THRONG_NONE && action->crew <= 1 && !action->asks_host &&
           claimed_area(places, row) != visitor->area && !is_line_full(places, area) &&
           places_can_take(places, row, visitor->action, area);
}

static uint64_t turn_of(const places *places, uint32_t row, uint32_t next_number) {
    return (uint64_t)~ticks_since(places, visitor_at(places, row)->since) << 32 |
           spawn_order(places, row, next_number);
}

/* A line is in order of arrival and then of spawning, which is how a restore rebuilds it. */
static void move_up(const places *places, uint32_t row, uint32_t next_number) {
    const visitor *visitor = visitor_at(places, row);
    line *line = &places->lines[places->venue->areas[visitor->area].first_line + visitor->priority];
    queue_node *own = queue_node_at(places, row), place = *own;
    while (place.ahead != THRONG_NONE &&
           turn_of(places, place.ahead, next_number) > turn_of(places, row, next_number))
        place = (queue_node){queue_node_at(places, place.ahead)->ahead, place.ahead};
    if (place.behind == THRONG_NONE)
        return;
    line->back = own->ahead;
    queue_node_at(places, own->ahead)->behind = THRONG_NONE;
    *own = place;
    queue_node_at(places, place.behind)->ahead = row;
    *(place.ahead == THRONG_NONE ? &line->front : &queue_node_at(places, place.ahead)->behind) =
        row;
}

void places_transfer(places *places, uint32_t row, uint32_t area, uint32_t next_number) {
    visitor *visitor = visitor_at(places, row);
    const struct visitor was = *visitor;
    places_give_back(places, row);
    places_take(places, row, was.action, area);
    places_head_for(places, row, was.action, area);
    visitor->since = was.since;
    if (was.stage == IN_QUEUE) {
        places_leave_line(places, row, was.area, was.priority, 0);
        visitor->stage = IN_QUEUE;
        visitor->priority = places_priority(places, row, area);
        places_join_line(places, row);
        move_up(places, row, next_number);
    } else {
        places->counts[was.area].travelling--;
        places->counts[area].travelling++;
    }
    note_change(places, was.area);
    note_change(places, area);
    throng_visit visit =
        visit_of(places, row, area, THRONG_DIVERTED | (was.stage == IN_QUEUE ? THRONG_QUEUED : 0));
    VECTOR_PUSH_RESERVED(&places->visits, visit);
    places->workers[0].digest += visit_hash(places, service_salt(places), visit);
}
