#include "support/auditor.h"

#include <math.h>

static void read_areas(auditor *self) {
    const throng_scenario *scenario = throng_world_scenario(self->world);
    memset(self->areas, 0, sizeof self->areas);
    for (uint32_t area = 0; area < throng_count(scenario, THRONG_AREA); area++) {
        area_tick *books = &self->areas[place_in_venue(scenario, THRONG_AREA, area)];
        assert_ok(throng_get_area_stats(self->world, area, &books->stats, NULL));
    }
}

static void audit_whereabouts(const auditor *self, const tracked_agent *agent, uint32_t number) {
    const throng_scenario *scenario = throng_world_scenario(self->world);
    throng_agent_info info = info_of(&(stage){.world = self->world}, agent->id);
    AUDIT(self, info.activity != THRONG_GONE && info.number == number, number);
    /* An event on entering may already have given it a goal, which the next tick will report. */
    if (agent->area != NOTHING && agent->queued_at == self->tick && info.activity == THRONG_READY)
        return;
    AUDIT(self, place_in_venue(scenario, THRONG_ACTION, info.step.action) == agent->action, number);
    AUDIT(self, place_in_venue(scenario, THRONG_AREA, info.area) == agent->area, number);
    AUDIT(self, place_in_venue(scenario, THRONG_AREA, info.held_area) == agent->seat, number);
    AUDIT(self, info.stage == agent->stage, number);
}

static void audit_turn(const auditor *self, const tracked_agent *queued, uint32_t number) {
    const area_tick *area = &self->areas[queued->area];
    int priority = priority_of(self, queued);
    bool overtaken_by_equal = area->last_ticket[priority] > queued->ticket;
    bool overtaken_by_lesser =
        priority == 0 && queued->queued_at < self->tick && area->last_ticket[1] > 0;
    AUDIT(self, !overtaken_by_equal && !overtaken_by_lesser, number);
}

static void audit_group(const auditor *self, const tracked_agent *agent, uint32_t number) {
    const tracked_agent *first = &self->agents[agent->group];
    /* One who has been singled out may come between the others. */
    for (const tracked_agent *member = first; member <= agent; member++)
        if (member->singled_out)
            return;
    AUDIT(self, first->id != 0 && first->action == agent->action, number);
    AUDIT(self, first->area == agent->area && first->stage == agent->stage, number);
}

static void audit_agent(auditor *self, uint32_t number) {
    const tracked_agent *agent = &self->agents[number];
    audit_whereabouts(self, agent, number);
    audit_group(self, agent, number);
    if (agent->seat != NOTHING)
        self->areas[agent->seat].taken++;
    if (agent->area == NOTHING)
        return;
    area_tick *area = &self->areas[agent->area];
    area->travelling += agent->stage == THRONG_TRAVELLING;
    area->queue += agent->stage == THRONG_IN_QUEUE;
    area->taken += agent->stage == THRONG_IN_SERVICE && agent->seat != agent->area;
    bool may_wait = self->venue->areas[agent->area].def.when_closed == THRONG_WAIT_THERE;
    AUDIT(self, area->stats.open || may_wait, number);
    if (agent->stage == THRONG_IN_QUEUE)
        audit_turn(self, agent, number);
}

static void audit_area(auditor *self, int place) {
    const area_tick *area = &self->areas[place];
    const throng_area_def *def = &self->venue->areas[place].def;
    uint32_t capacity = area->stats.capacity, group = self->venue->has_groups ? LARGEST_GROUP : 1;
    AUDIT(self, area->stats.travelling == area->travelling, place);
    AUDIT(self, area->stats.queue == area->queue, place);
    AUDIT(self, area->stats.in_use == area->taken, place);
    AUDIT(self, area->stats.served == self->served[place], place);
    if (area->admitted > 0 && capacity > 0)
        AUDIT(self, area->taken <= capacity, place);

    self->flow_backlog[place] = fmax(self->flow_backlog[place] - def->flow, 0) + area->admitted;
    if (def->flow > 0)
        AUDIT(self, self->flow_backlog[place] <= def->flow + group + 1e-6, place);

    /* A seat may come free late in a tick, when its owner claims another. */
    bool only_room_counts =
        area->stats.open && def->flow == 0 && def->batch_least == 0 && !def->keeps;
    if (only_room_counts && area->queue > 0)
        AUDIT(self, capacity > 0 && area->taken + group > capacity, place);
}

void audit_tick(auditor *self, const throng_events *events) {
    self->tick = events->tick;
    read_areas(self);
    enter_events(self, events);
    for (uint32_t number = 0; number < self->spawned; number++)
        if (self->agents[number].id)
            audit_agent(self, number);
    for (int area = 0; area < VENUE_AREAS; area++)
        audit_area(self, area);

    throng_stats stats = stats_of(&(stage){.world = self->world});
    AUDIT(self, stats.spawned == self->spawned && stats.left == self->left, 0);
    AUDIT(self, stats.removed == self->removed, 0);
    AUDIT(self, stats.spawned == stats.left + stats.removed + stats.active, 0);
}
