#include "support/mixed_economy.h"

#include "support/check.h"

#include <stdio.h>

#define PUT(file, ...) assert_true(fprintf(file, __VA_ARGS__) >= 0)
#define ONE_OF(d, ...)                                                                             \
    ((const char *[]){__VA_ARGS__})[roll(d, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const struct {
    const char *keys;
    bool may_have_crew;
} actions[ECONOMY_ACTIONS] = {
    {"Sleep, target: Home", false},
    {"Work, target: Job", true},
    {"Dig, needs: -Laden, consumes: Ore, target: Pile, gives: [Laden, -Pile]", true},
    {"Store, needs: Laden, produces: Ore, gives: -Laden", true},
    {"Smelt, consumes: {Ore: 2}, produces: Bar", true},
    {"Recycle, target: Job, consumes: Bar, produces: {Ore: 2}", true},
    {"Eat, target: Home, gives: Fed", false},
    {"Chase, target: Foe", false}};

int crew_in_economy(const mixed_economy *economy, int action) {
    return actions[action].may_have_crew && economy->actions[action] % 5 > 2
               ? economy->actions[action] % 5 - 1
               : 1;
}

int holds_in_economy(int area) {
    return area % 5;
}

static void write_action(FILE *file, const mixed_economy *economy, int action) {
    dice own = dice_from(economy->actions[action]), *d = &own;
    PUT(file, "  - {name: %s, crew: %d", actions[action].keys, crew_in_economy(economy, action));
    PUT(file, ", takes: %s",
        ONE_OF(d, "1", "2..6", "exponential 3", "4, keeps_progress: true", "host"));
    PUT(file, ", choose: %s",
        ONE_OF(d, "weight", "random", "nearest", "shortest queue", "least time", "least crowded",
               "host"));
    PUT(file, "%s}\n", ONE_OF(d, "", "", ", patience: 6", ", while: -Alarm"));
}

static void write_area(FILE *file, int area, dice *d) {
    PUT(file, "  - {name: Z%d, at: [%d..%d, %d..%d], stock: {Ore: %d}", area, area % 6 * 4 + 1,
        area % 6 * 4 + 3, area / 6 * 4 + 1, area / 6 * 4 + 3, roll(d, 7));
    if (holds_in_economy(area) > 0)
        PUT(file, ", holds: %d", holds_in_economy(area));
    PUT(file, ", action: [%s",
        ONE_OF(d, "Sleep", "Sleep, Eat", "Work", "Work, Smelt, Recycle", "Dig", "Dig, Store",
               "Store, Smelt", "Chase"));
    PUT(file, "%s]", ONE_OF(d, "", ", Dig", ", Dig", ", Dig"));
    PUT(file, "%s",
        ONE_OF(d, "", "", "", ", capacity: 1", ", capacity: 3, longest_queue: 1", ", flow: 0.5",
               ", capacity: 4, batch: {every: 5}", ", capacity: 5, released_by: Sleep"));
    PUT(file, "%s}\n",
        ONE_OF(d, "", "", ", weight: 4", ", priority: Laden", ", when_closed: wait"));
}

static void write_tasks(FILE *file, dice *d) {
    PUT(file, "tasks:\n  - {name: Live, methods: [{do: [Pass, Live]}]}\n");
    PUT(file, "  - name: Pass\n    choose: %s\n",
        ONE_OF(d, "weight", "weight", "distance", "order\n    reactive: true"));
    PUT(file,
        "    methods: [{do: Chase, needs: Foe}, {do: [Dig, Store]}, {do: Store}, {do: Smelt}, {do: "
        "[Work, Recycle]},\n"
        "              {do: [Smelt, Recycle]}, {do: Work}, {do: [Sleep, Fed]}%s]\n",
        ONE_OF(d, "", ", {do: Idle}", ", {do: Idle}"));
    PUT(file,
        "entries: [{name: E, goals: [Live, Live, Live, Pass], agents: %d, at: [0..24, 0..16], "
        "speed: 3%s}]\n",
        ECONOMY_AGENTS, ONE_OF(d, "", "", ", groups: 1..2"));
    PUT(file, "%s",
        ONE_OF(d, "",
               "cycle: 3\ndeciders: [{name: Mind, desires: [{goal: Eat, when: time / 17 - "
               "floor(time / 17) < 0.2}]}]\n",
               "deciders: [{name: Mind, desires: [{goal: Recycle, when: 'mod(time, 13) < 2'},\n"
               "                                  {goal: Smelt, when: 'mod(time, 19) < 2'}]}]\n"));
}

static void write_events(FILE *file, const mixed_economy *economy, dice *d) {
    PUT(file, "events:\n  - {at: %d, every: 31, share: 0.3, %s}\n", roll(d, 30),
        ONE_OF(d, "set: -Job", "set: [-Home, -Pile], goal: Work, then: resume",
               "goal: Idle, then: resume"));
    for (int i = 0; i < 4; i++) {
        int area = roll(d, ECONOMY_AREAS), at = roll(d, 40);
        if (economy->areas[area] != 0)
            PUT(file, "  - {at: %d, every: 40, close: Z%d}\n  - {at: %d, every: 40, open: Z%d}\n",
                at, area, at + 9, area);
    }
}

char *write_mixed_economy(const mixed_economy *economy) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    assert_non_null(file);
    dice d = dice_from(economy->targets);
    PUT(file, "targets: %s\n", ONE_OF(&d, "Home, Job, Pile, Foe", "Foe, Pile, Spare, Job, Home"));
    PUT(file, "globals: [{name: Alarm, timer: \"23, 2\"}]\nactions:\n");
    for (int action = 0; action < ECONOMY_ACTIONS; action++)
        write_action(file, economy, action);
    PUT(file, "  - {name: Idle, takes: 1..4}\nareas:\n");
    for (int area = 0; area < ECONOMY_AREAS; area++) {
        d = dice_from(economy->areas[area]);
        if (economy->areas[area] != 0)
            write_area(file, area, &d);
    }
    d = dice_from(economy->tasks);
    write_tasks(file, &d);
    d = dice_from(economy->events);
    write_events(file, economy, &d);
    PUT(file, "%s", economy->has_floor ? "floor: {parts: [{at: [0..24, 0..16]}]}\n" : "");
    assert_int_equal(fclose(file), 0);
    return text;
}

static int any_seed(dice *d) {
    return roll_between(d, 1, 1 << 30);
}

mixed_economy draw_mixed_economy(dice *d) {
    mixed_economy economy = {.has_floor = one_in(d, 4)};
    int odds_of_area = roll_between(d, 1, 3);
    for (int i = 0; i < ECONOMY_ACTIONS; i++)
        economy.actions[i] = any_seed(d);
    for (int i = 0; i < ECONOMY_AREAS; i++)
        economy.areas[i] = i == 0 || one_in(d, odds_of_area) ? any_seed(d) : 0;
    economy.targets = any_seed(d);
    economy.tasks = any_seed(d);
    economy.events = any_seed(d);
    return economy;
}

void change_mixed_economy(mixed_economy *economy, dice *d) {
    int part = roll(d, 8), seed = any_seed(d);
    if (part < 3)
        economy->actions[roll(d, ECONOMY_ACTIONS)] = seed;
    else if (part < 5)
        economy->areas[roll_between(d, 1, ECONOMY_AREAS - 1)] = seed % 3 == 0 ? 0 : seed;
    else
        *(part == 5 ? &economy->targets : part == 6 ? &economy->tasks : &economy->events) = seed;
}
