/* Agents coming in by the entries: the starting crowd, timetables and Poisson arrivals. */
#ifndef SYSTEMS_ENTRIES_H
#define SYSTEMS_ENTRIES_H

#include "scenario/scenario.h"
#include "throng/agents.h"

typedef struct entry_state {
    uint64_t waiting;      /* Agents to come in during this tick. */
    range turns;           /* Those of them that are rows of the entry's population. */
    uint64_t gaps_drawn;   /* Gaps between Poisson arrivals, so far. */
    uint64_t parties_seen; /* The next party's kind and size are drawn by this count. */
    /* What was left of the last gap before tick `counted_from`, in expected arrivals. Each tick
     * from then on takes `rate` off it. */
    double until_next, rate;
    uint64_t counted_from;
    bool open;
} entry_state;

/* The cursors at which an entry's agents start, for each of its recipes. */
typedef struct starts {
    uint32_t **cursors;
    uint32_t *for_rows; /* Room for one for each goal of the entry's population. */
    uint32_t as_of;     /* The planner's count of compactions. */
} starts;

typedef VECTOR(throng_arrival) arrival_list;

typedef struct entries {
    const throng_scenario *scenario;
    entry_state *states;
    item_calendar calendar;
    numbers filled; /* The entries that have agents waiting, in order. */
    starts *starts;
    uint16_t *kinds; /* Room to draw some agents' kinds and groups before they come in. */
    uint64_t *keys;
    arrival_list coming;   /* Arrivals for the next tick's events. */
    arrival_list reported; /* The last tick's, which the host may still be reading. */
} entries;

/* Whether anyone would come in by the entry from `tick` on, if it were open. */
bool has_more_to_come(const entry *entry, uint64_t tick);
bool entries_are_done(const entries *entries, uint64_t tick);

void entries_set_open(entries *entries, uint32_t entry, bool open, uint64_t tick);

/* Draws how many arrive in this tick, and then spawns as many as the world may hold. The second
 * returns false if memory ran out, and may then be called again. */
void entries_draw(entries *entries, const crowd *crowd);
bool entries_admit(throng_world *world);

struct arriving_rows;

/* Spawns by an entry, or by `recipe` if that is not null. `rows` is null, or else says which rows
 * of a population the agents are; its `entry` and `intake` are not read. */
throng_status entries_spawn(throng_world *world, const throng_spawn_def *def, const recipe *recipe,
                            const struct arriving_rows *rows, throng_agent *agents,
                            throng_error *error);

party_odds draw_party(const entry *entry, uint64_t random_bits);
uint64_t party_salt(const entry *entry, const crowd *crowd);

#endif
