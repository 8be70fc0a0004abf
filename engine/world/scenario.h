/* A whole scenario, as described and as compiled: a domain, and the ways into it. */
#ifndef WORLD_SCENARIO_H
#define WORLD_SCENARIO_H

#include "crowd/spawn.h"

typedef struct draft_state {
    double weight;
    range facts;
} draft_state;

typedef struct draft_chance {
    double probability;
    uint32_t fact; /* A tag. */
} draft_chance;

typedef struct draft_entry {
    text name;
    place place, rate_place;
    range goals;
    const draft_state *states;
    const draft_chance *chances;
    uint32_t state_count, chance_count;
    uint64_t agents;
    double rate;
    throng_then then;
} draft_entry;

struct throng_builder {
    memory memory;
    draft draft;
    const char *title;
    double tick_seconds;
    VECTOR(draft_entry) entries;
};

typedef struct entry {
    recipe recipe;
    uint64_t agents;
    double rate; /* Arrivals a tick. */
    uint64_t salt;
} entry;

struct throng_scenario {
    memory memory;
    _Atomic size_t holders;
    domain domain;
    const char *title;
    double tick_seconds;
    names entry_names;
    entry *entries;
    uint32_t entry_count;
};

/* compile_entries.c */
throng_status compile_entries(throng_scenario *scenario, const throng_builder *builder,
                              throng_error *error);

throng_scenario *scenario_hold(throng_scenario *scenario);

#endif
