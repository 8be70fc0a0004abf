#include "players.h"

#include <stdlib.h>

const char *const style_names[STYLES] = {"full", "events", "slots", "flat", "machine", "random"};

static const char *const style_facts[] = {"PlaysFull", "PlaysEvents", "PlaysSlots", "PlaysFlat"};
static const char *const move_names[MOVES] = {"North", "South", "East", "West", "Hit", "Wait"};

throng_scenario *load_deciders(void) {
    throng_load_def def = throng_default_load();
    def.path = THRONG_EXAMPLES "/flagbomber/flagbomber.yaml";
    return load_or_exit(&def);
}

squad open_squad(throng_scenario *scenario, style style, size_t count, uint64_t seed) {
    squad squad = {style, count, seed, allocate_or_exit(count, 1), .scenario = scenario};
    if (style > FLAT)
        return squad;
    for (int clue = 0; clue < CLUES; clue++)
        squad.facts[clue] = find_or_exit(scenario, THRONG_FACT, clue_names[clue]);
    for (int move = 0; move < MOVES; move++)
        squad.choices[move] = find_or_exit(scenario, THRONG_CHOICE, move_names[move]);
    OR_EXIT(throng_world_create, scenario, NULL, &squad.world);
    throng_spawn_def def = throng_default_spawn();
    def.count = count;
    def.facts = style_facts[style];
    squad.agents = allocate_or_exit(count, sizeof *squad.agents);
    OR_EXIT(throng_spawn, squad.world, &def, squad.agents);
    return squad;
}

void close_squad(squad *squad) {
    throng_world_destroy(squad->world);
    free(squad->agents);
    free(squad->moods);
}

static move first_way(const uint32_t *evidence, uint32_t wanted) {
    for (int side = 0; side < SIDES; side++)
        if (evidence[WAY + side] == wanted)
            return side;
    return HIT;
}

/* The usual game enemy: it chases, attacks when adjacent, and runs while badly hurt. */
static move run_machine(uint8_t *mood, const uint32_t *evidence) {
    enum { CHASING, ATTACKING, RUNNING };
    bool is_adjacent = evidence[DISTANCE] == ADJACENT;
    if (*mood == RUNNING)
        *mood = evidence[DISTANCE] == FAR ? CHASING : RUNNING;
    else if (evidence[HEALTH] == 0 && evidence[FOE_HEALTH] > 0 && evidence[DISTANCE] != FAR)
        *mood = RUNNING;
    else
        *mood = is_adjacent ? ATTACKING : CHASING;
    return *mood == ATTACKING ? HIT : first_way(evidence, *mood == RUNNING ? FURTHER : CLOSER);
}

static void brief_agent(squad *squad, throng_agent *agent, const view *view) {
    if (view) {
        uint32_t evidence[CLUES];
        gather_evidence(view, evidence);
        for (int clue = 0; clue < CLUES; clue++)
            OR_EXIT(throng_set_fact, squad->world, agent, 1, squad->facts[clue], evidence[clue],
                    NULL);
    } else if (*agent != 0) {
        OR_EXIT(throng_remove, squad->world, agent, 1, NULL);
        *agent = 0;
    }
}

static void consult_diagrams(squad *squad, const view *const *views, move *moves) {
    for (size_t i = 0; i < squad->count; i++)
        brief_agent(squad, &squad->agents[i], views[i]);
    OR_EXIT(throng_tick, squad->world, NULL);
    for (size_t i = 0; i < squad->count; i++) {
        uint32_t choice;
        OR_EXIT(throng_get_choices, squad->world, &squad->agents[i], 1, &choice);
        for (moves[i] = NORTH; moves[i] < WAIT && squad->choices[moves[i]] != choice;)
            moves[i]++;
    }
}

void choose_moves(squad *squad, const view *const *views, move *moves) {
    if (squad->world) {
        consult_diagrams(squad, views, moves);
        return;
    }
    for (size_t i = 0; i < squad->count; i++) {
        uint32_t evidence[CLUES];
        if (squad->style == RANDOM || !views[i]) {
            moves[i] = (move)(next_chance(&squad->luck) * MOVES);
            continue;
        }
        gather_evidence(views[i], evidence);
        moves[i] = run_machine(&squad->moods[i], evidence);
    }
}

throng_decider_stats squad_stats(const squad *squad) {
    throng_decider_stats total = {0}, each;
    for (uint32_t i = 0; squad->world && i < throng_count(squad->scenario, THRONG_DECIDER); i++) {
        OR_EXIT(throng_get_decider_stats, squad->world, i, &each);
        total.evaluations += each.evaluations;
        total.impossible += each.impossible;
        total.solved += each.solved;
    }
    return total;
}
