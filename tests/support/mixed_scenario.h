/* A scenario file that mixes the features at random. Each part has a seed of its own, so that an
 * edit can change one part and leave the rest. No event is set for after CALM_SECONDS, but desires
 * still come and go. */
#ifndef SUPPORT_MIXED_SCENARIO_H
#define SUPPORT_MIXED_SCENARIO_H

#include "support/dice.h"
#include "support/walking.h"

enum { MIXED_ACTIONS = 5, MIXED_AREAS = 6, MIXED_EVENTS = 6, CALM_SECONDS = 90 };

#define MIXED_PATH THRONG_FIXTURES "/mixed.yaml"

typedef struct mixed_scenario {
    double tick;
    bool has_floor;
    bool names_files; /* It may name files in tests/fixtures/, so it is read with MIXED_PATH. */
    bool ends_clear;  /* The last event opens everything, and gives every area room. */
    /* The seeds of the parts. An area, an event or the mind is left out if its seed is 0. */
    int actions[MIXED_ACTIONS], areas[MIXED_AREAS], events[MIXED_EVENTS];
    int tasks, entries, mind, ground;
    int shares;   /* Gives actions and areas the target Spot, Ore and crews; or is 0. */
    int cheer_at; /* The time of a detour to Happy. With 0, the file has no such fact. */
} mixed_scenario;

mixed_scenario draw_mixed_scenario(dice *d);
void change_mixed_scenario(mixed_scenario *scenario, dice *d);

/* Has an action need a fact. With Barred, which nothing gives, the action is impossible. */
typedef struct extra_need {
    const char *action, *fact;
} extra_need;

/* The caller frees the text. `needs` is null, or ends with a null action. */
char *write_mixed_scenario(const mixed_scenario *scenario, const extra_need *needs);

typedef struct action_shares {
    bool has_target, lets_go, produces;
    int consumes, crew;
} action_shares;

/* Of the action named A and this number. */
action_shares shares_of_action(const mixed_scenario *scenario, int action);

/* The floor is two rooms, joined by the ground `North` and `South`. Area Zi always lies here. */
rectangle mixed_area_box(int area);
enum { MIXED_WEST_ROOM_END = 12, MIXED_EAST_ROOM_START = 14 };

/* The names of the facts that are true or false, and then of the counter. */
extern const char *const mixed_facts[];
extern const size_t mixed_fact_count;

#endif
