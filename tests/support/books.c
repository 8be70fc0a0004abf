#include "support/auditor.h"

#include <stdlib.h>

static int place_of(const auditor *self, throng_kind kind, uint32_t index) {
    return place_in_venue(throng_world_scenario(self->world), kind, index);
}

static throng_agent_info look_up(const auditor *self, throng_agent id) {
    return info_of(&(stage){.world = self->world}, id);
}

int priority_of(const auditor *self, const tracked_agent *agent) {
    return self->venue->areas[agent->area].def.priority && agent->vip ? 0 : 1;
}

static void make_room(auditor *self, const throng_events *events) {
    uint32_t known = self->spawned;
    for (size_t place = 0; place < events->count; place++)
        self->spawned += (events->flags[place] & THRONG_SPAWNED) != 0;
    tracked_agent *agents = realloc(self->agents, (self->spawned + 1) * sizeof *agents);
    assert_non_null(agents);
    self->agents = agents;
    memset(agents + known, 0, (self->spawned - known) * sizeof *agents);
}

static void enter_spawn(auditor *self, throng_agent id, throng_agent_info info) {
    AUDIT(self, self->agents[info.number].id == 0, info.number);
    stage spotlit = {throng_world_scenario(self->world), self->world, .hero = id};
    self->agents[info.number] =
        (tracked_agent){id, info.key, NOTHING, NOTHING, NOTHING, .vip = hero_fact(&spotlit, "Vip")};
}

static void enter_ending(auditor *self, tracked_agent *agent, uint16_t flags, int ended) {
    ptrdiff_t number = agent - self->agents;
    bool has_gone = agent->action < VENUE_ACTIONS && ended == NOTHING;
    AUDIT(self, agent->action != NOTHING, number);
    AUDIT(self, ended == agent->action || (has_gone && agent->may_be_displaced), number);
    if (flags & THRONG_DISPLACED && !agent->may_be_displaced)
        AUDIT(self, agent->area != NOTHING && !self->areas[agent->area].stats.open, number);
    if (flags & THRONG_COMPLETED && (agent->stage != THRONG_IN_SERVICE || agent->turned_away))
        AUDIT(self, agent->singled_out || self->venue->actions[agent->action].def.awaits, number);
    if (flags & THRONG_COMPLETED && agent->seat != NOTHING &&
        self->venue->areas[agent->seat].released_by == ended)
        agent->seat = NOTHING;
    agent->last_served_at = agent->stage == THRONG_IN_SERVICE ? agent->area : NOTHING;
    agent->action = agent->area = NOTHING;
    agent->stage = THRONG_IN_SERVICE;
    agent->may_be_displaced = agent->turned_away = false;
}

static void head_for(auditor *self, tracked_agent *agent, uint32_t area) {
    agent->area = place_of(self, THRONG_AREA, area);
    agent->stage = agent->area == NOTHING ? THRONG_IN_SERVICE : THRONG_TRAVELLING;
    if (agent->area != NOTHING)
        AUDIT(self, self->venue->areas[agent->area].actions >> agent->action & 1,
              agent - self->agents);
}

static void enter_event(auditor *self, const throng_events *events, size_t place) {
    uint16_t flags = events->flags[place];
    throng_agent_info info = look_up(self, events->agents[place]);
    AUDIT(self, info.number < self->spawned, info.number);
    tracked_agent *agent = &self->agents[info.number];
    if (flags & THRONG_SPAWNED)
        enter_spawn(self, events->agents[place], info);
    AUDIT(self, agent->id == events->agents[place], info.number);
    if (flags & (THRONG_COMPLETED | THRONG_INTERRUPTED))
        enter_ending(self, agent, flags, place_of(self, THRONG_ACTION, events->ended[place]));
    AUDIT(self, agent->action == NOTHING, info.number);
    if (flags & THRONG_BEGAN) {
        agent->action = place_of(self, THRONG_ACTION, events->begun[place]);
        head_for(self, agent, events->areas ? events->areas[place] : THRONG_NONE);
    }
    if (flags & THRONG_LEFT) {
        agent->id = 0;
        self->left++;
    }
}

static void enter_service(auditor *self, tracked_agent *agent, uint32_t flags) {
    area_tick *area = &self->areas[agent->area];
    AUDIT(self, agent->stage != THRONG_IN_SERVICE && area->stats.open, agent - self->agents);
    bool stayed = agent->stage == THRONG_TRAVELLING && !(flags & THRONG_ENTERED);
    agent->stage = THRONG_IN_SERVICE;
    if (stayed) {
        AUDIT(self,
              self->venue->actions[agent->action].def.awaits &&
                  agent->last_served_at == agent->area,
              agent - self->agents);
        return;
    }
    self->served[agent->area]++;
    if (agent->seat == agent->area)
        return;
    area->admitted++;
    uint64_t *last = &area->last_ticket[priority_of(self, agent)];
    *last = agent->ticket > *last ? agent->ticket : *last;
    if (self->venue->areas[agent->area].def.keeps)
        agent->seat = agent->area;
}

static void enter_visit(auditor *self, const throng_visit *visit) {
    uint32_t number = look_up(self, visit->agent).number;
    tracked_agent *agent = &self->agents[number];
    if (visit->flags & (THRONG_ENTERED | THRONG_DIVERTED | THRONG_TURNED_AWAY))
        AUDIT(self, agent->stage == THRONG_TRAVELLING, number);
    if (visit->flags & THRONG_DIVERTED)
        head_for(self, agent, visit->area);
    AUDIT(self, agent->area == place_of(self, THRONG_AREA, visit->area), number);
    if (visit->flags & THRONG_TURNED_AWAY) {
        AUDIT(self, self->venue->areas[agent->area].def.longest_queue > 0, number);
        agent->turned_away = true;
        head_for(self, agent, THRONG_NONE);
    }
    if (visit->flags & THRONG_ENTERED) {
        agent->ticket = ++self->tickets;
        agent->queued_at = self->tick;
    }
    if (visit->flags & THRONG_QUEUED)
        agent->stage = THRONG_IN_QUEUE;
    if (visit->flags & THRONG_SERVED)
        enter_service(self, agent, visit->flags);
}

void enter_events(auditor *self, const throng_events *events) {
    make_room(self, events);
    for (size_t place = 0; place < events->count; place++)
        enter_event(self, events, place);
    for (size_t i = 0; i < events->visit_count; i++)
        enter_visit(self, &events->visits[i]);
}

/* Unless plans differ, only an agent whose own area has changed may be interrupted. */
void enter_edit(auditor *self, venue_change change) {
    for (tracked_agent *agent = self->agents; agent < self->agents + self->spawned; agent++) {
        if (agent->action != NOTHING && (change.plans_differ || agent->turned_away))
            agent->may_be_displaced = true;
        if (agent->area != NOTHING && agent->area == change.area)
            agent->may_be_displaced = true;
        if (agent->seat != NOTHING &&
            !(area_exists(self->venue, agent->seat) && self->venue->areas[agent->seat].def.keeps))
            agent->seat = NOTHING;
    }
    for (int area = 0; area < VENUE_AREAS; area++) {
        if (!area_exists(self->venue, area))
            self->served[area] = 0;
        if (!area_exists(self->venue, area) || area == change.area)
            self->flow_backlog[area] = 0;
    }
}
