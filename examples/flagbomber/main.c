/* Flagbomber: two players hunt each other in a maze of hidden poisons and cures. */
#include "terminal.h"
#include "tournament.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static style style_named(const char *name) {
    for (style each = 0; each < STYLES; each++)
        if (strcmp(name, style_names[each]) == 0)
            return each;
    exit_saying("--against takes full, events, slots, flat, machine or random, not \"%s\"", name);
}

int main(int argc, const char **argv) {
    int is_tournament = 0, games = 1000, seed = 0, slot_ms = 700;
    char *foe = NULL;
    const struct poptOption options[] = {
        {"against", 0, POPT_ARG_STRING, &foe, 0,
         "Whom to play: full, events, slots, flat, machine or random (events)", "STYLE"},
        {"slot", 0, POPT_ARG_INT, &slot_ms, 0, "How long a slot waits for a key; 0 for ever (700)",
         "MS"},
        {"tournament", 0, POPT_ARG_NONE, &is_tournament, 0, "Have every style play every other",
         NULL},
        {"games", 0, POPT_ARG_INT, &games, 0, "How many games each pair plays (1000)", "N"},
        {"seed", 0, POPT_ARG_INT, &seed, 0, "Picks the arenas (1 in a tournament; else the time)",
         "N"},
        POPT_AUTOHELP POPT_TABLEEND};
    parse_or_exit(argc, argv, options);
    if (games < 1 || games > 1000000)
        exit_saying("--games takes a number from 1 to 1000000");
    style style = foe ? style_named(foe) : EVENTS;
    free(foe);

    throng_scenario *scenario = load_deciders();
    if (is_tournament)
        hold_tournament(scenario, (size_t)games, seed ? (uint64_t)seed : 1);
    else
        play_in_terminal(scenario, style, seed ? (uint64_t)seed : (uint64_t)time(NULL), slot_ms);
    throng_scenario_release(scenario);
    return 0;
}
