#include "harness/crowd.h"

#include "common/allocator.h"
#include "harness/require.h"
#include "throng/openmp.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM_FOR_ARRIVALS = 1000 };

throng_jobs openmp_team_of(uint32_t threads) {
    if (threads > 1)
        omp_set_num_threads((int)threads);
    return throng_openmp_jobs();
}

crowd crowd_open(crowd_def def) {
    throng_world_def world = throng_default_world();
    world.agents = def.starts_empty ? 0 : def.agents;
    world.planner = def.planner;
    world.threads = def.threads > 0 ? def.threads : 1;
    world.jobs = openmp_team_of(world.threads);
    world.allocator = command_allocator();
    /* A budget would put off the very work that is being timed. */
    world.work_budget = THRONG_MAX_WORK_LIMIT;

    crowd self = {.def = def};
    MUST(throng_world_create, def.scenario, &world, &self.world);
    /* A starting crowd has its room already, and reserving would add to its bytes an agent. */
    if (def.starts_empty)
        MUST(throng_reserve, self.world, def.agents + ROOM_FOR_ARRIVALS);
    return self;
}

void crowd_close(crowd *self) {
    throng_world_destroy(self->world);
}

static uint64_t count_flagged(const throng_events *events, uint16_t flags) {
    uint32_t count = 0;
    for (size_t i = 0; i < events->count; i++)
        count += (events->flags[i] & flags) != 0;
    return count;
}

static void count_events(event_counts *seen, const throng_events *events) {
    REQUIRE(count_flagged(events, THRONG_THINKS | THRONG_STICKS) == 0);
    seen->spawned += count_flagged(events, THRONG_SPAWNED);
    seen->completed += count_flagged(events, THRONG_COMPLETED);
    seen->broken += count_flagged(events, THRONG_BROKEN);
    seen->began += count_flagged(events, THRONG_BEGAN);
    seen->finished += count_flagged(events, THRONG_FINISHED);
}

timing crowd_run(crowd *self, uint32_t ticks) {
    uint64_t began_before = self->seen.began;
    double seconds = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        double start = seconds_now();
        MUST(throng_tick, self->world, &self->events);
        seconds += seconds_now() - start;
        count_events(&self->seen, &self->events);
        if (throng_is_over(self->world))
            break;
    }
    return (timing){seconds, self->seen.began - began_before};
}

timing crowd_start(crowd *self) {
    timing first = crowd_run(self, 1);
    REQUIRE(self->seen.spawned >= self->def.agents);
    REQUIRE(self->seen.began == self->seen.spawned);
    return first;
}

size_t random_below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX. */
    return (size_t)((*state >> 32) * limit >> 32);
}

static void shuffle(throng_agent *agents, size_t count) {
    uint64_t state = 1;
    for (size_t left = count; left > 1; left--) {
        size_t pick = random_below(&state, left);
        throng_agent picked = agents[pick];
        agents[pick] = agents[left - 1];
        agents[left - 1] = picked;
    }
}

throng_agent *crowd_spawn_shuffled(crowd *self, const char *facts) {
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = self->def.agents;
    spawn.facts = facts;
    throng_agent *agents = malloc(spawn.count * sizeof *agents);
    REQUIRE(agents != NULL);
    MUST(throng_spawn, self->world, &spawn, agents);
    shuffle(agents, spawn.count);
    return agents;
}

throng_stats crowd_stats(const crowd *self) {
    throng_stats stats;
    throng_get_stats(self->world, &stats);
    return stats;
}

uint64_t crowd_times_begun(const crowd *self, const char *prefix) {
    const throng_scenario *scenario = self->def.scenario;
    uint64_t times = 0;
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++)
        if (strncmp(throng_name(scenario, THRONG_ACTION, action), prefix, strlen(prefix)) == 0)
            times += throng_times_begun(self->world, action);
    return times;
}
