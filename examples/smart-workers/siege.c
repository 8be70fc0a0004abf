#include "siege.h"

#include <stdio.h>

enum { BUILDINGS_OF_A_TYPE = 4, TICKS_A_PHASE = 300 };

const char *const rank_names[RANKS] = {"Novice", "Skilled", "Master"};

const phase phases[PHASES] = {
    {NULL, true},      {"warehouse", false}, {"farm", false},  {"armory", false},
    {"market", false}, {"smithy", false},    {"market", true}, {"warehouse", true},
};

typedef struct kingdom {
    throng_scenario *scenario;
    throng_world *world;
    harvest so_far;
} kingdom;

static void set_buildings(kingdom *k, phase now) {
    for (int number = 1; now.type && number <= BUILDINGS_OF_A_TYPE; number++) {
        char name[64];
        snprintf(name, sizeof name, "standing %s%d", now.type, number);
        OR_EXIT(throng_set_global, k->world, find_or_exit(k->scenario, THRONG_GLOBAL, name),
                now.standing);
    }
}

static harvest count_since_last(kingdom *k) {
    throng_stats stats;
    throng_get_stats(k->world, &stats);
    harvest recent = {.stuck = stats.stuck,
                      .decisions = stats.profile_misses - k->so_far.decisions};
    k->so_far.decisions = stats.profile_misses;
    for (int rank = 0; rank < RANKS; rank++) {
        char name[64];
        snprintf(name, sizeof name, "%sDelivers", rank_names[rank]);
        uint32_t delivery = find_or_exit(k->scenario, THRONG_ACTION, name);
        recent.food[rank] = throng_times_begun(k->world, delivery) - k->so_far.food[rank];
        k->so_far.food[rank] += recent.food[rank];
    }
    return recent;
}

void play_siege(uint64_t workers, harvest harvests[PHASES]) {
    throng_load_def load = throng_default_load();
    load.path = THRONG_EXAMPLES "/smart-workers/workers.yaml";
    throng_world_def def = throng_default_world();
    def.agents = workers;
    kingdom k = {.scenario = load_or_exit(&load)};
    OR_EXIT(throng_world_create, k.scenario, &def, &k.world);
    for (int i = 0; i < PHASES; i++) {
        set_buildings(&k, phases[i]);
        for (int tick = 0; tick < TICKS_A_PHASE; tick++)
            OR_EXIT(throng_tick, k.world, NULL);
        harvests[i] = count_since_last(&k);
    }
    throng_world_destroy(k.world);
    throng_scenario_release(k.scenario);
}
