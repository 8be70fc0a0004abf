#include "support/mixed_scenario.h"

#include "support/measuring.h"
#include "support/mixed_stairs.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const mixed_facts[] = {"F0",    "F1",     "F2",  "F3",   "F4",   "Key",  "Adult",
                                   "Child", "Rested", "Won", "Told", "Spot", "Coins"};
const size_t mixed_fact_count = COUNT_OF(mixed_facts);

typedef struct writer {
    FILE *file;
    const mixed_scenario *scenario;
    const extra_need *needs;
    dice dice;
} writer;

#define PUT(w, ...) assert_true(fprintf((w)->file, __VA_ARGS__) >= 0)

static void put_one_of(writer *w, const char *const *choices, size_t count) {
    PUT(w, "%s", choices[roll(&w->dice, (int)count)]);
}

#define ONE_OF(w, ...)                                                                             \
    put_one_of(w, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))
/* Writes one of the choices, but only one time in `odds`. */
#define SOMETIMES(w, odds, ...) (one_in(&(w)->dice, odds) ? ONE_OF(w, __VA_ARGS__) : (void)0)

rectangle mixed_area_box(int area) {
    static const rectangle boxes[MIXED_AREAS] = {{6, 9, 8, 11},  {7, 1, 8, 2},   {17, 9, 20, 12},
                                                 {19, 2, 20, 3}, {25, 4, 26, 8}, {0, 0, 2, 1}};
    return boxes[area];
}

/* The start of an action's list of needs. */
static text need_of(const writer *w, const char *action) {
    for (const extra_need *need = w->needs; need && need->action; need++)
        if (strcmp(need->action, action) == 0)
            return text_format("%s, ", need->fact);
    return (text){""};
}

/* An edit of an action or an area changes its shares too. */
static dice dice_for_shares(const mixed_scenario *scenario, int seed) {
    return dice_from(scenario->shares / 2 + seed / 2);
}

action_shares shares_of_action(const mixed_scenario *scenario, int action) {
    dice d = dice_for_shares(scenario, scenario->actions[action]);
    action_shares shares = {.crew = 1};
    if (scenario->shares == 0)
        return shares;
    shares.has_target = one_in(&d, 3);
    shares.lets_go = one_in(&d, 3);
    shares.produces = one_in(&d, 5);
    shares.consumes = one_in(&d, 4) ? roll_between(&d, 1, 2) : 0;
    shares.crew = one_in(&d, 5) ? roll_between(&d, 2, 3) : 1;
    return shares;
}

static void write_action_shares(writer *w, action_shares shares) {
    PUT(w, "%s%s", shares.has_target ? ", target: Spot" : "",
        shares.produces ? ", produces: Ore" : "");
    if (shares.consumes > 0)
        PUT(w, ", consumes: {Ore: %d}", shares.consumes);
    if (shares.crew > 1)
        PUT(w, ", crew: %d", shares.crew);
}

static void write_area_shares(writer *w, int number) {
    dice d = dice_for_shares(w->scenario, w->scenario->areas[number]);
    PUT(w, ", stock: {Ore: %d}", one_in(&d, 3) ? 60 : roll(&d, 12));
    if (one_in(&d, 2))
        PUT(w, ", holds: %d", roll_between(&d, 1, 9));
}

static void write_plain_service(writer *w) {
    ONE_OF(w, "], takes: 1", "], takes: 2..6", "], takes: exponential 3", "], takes: 8");
    SOMETIMES(w, 2, ", choose: nearest", ", choose: shortest queue", ", choose: least time",
              ", choose: least crowded", ", choose: random");
}

/* These formulas read the mind's attribute. */
static void write_scored_service(writer *w) {
    ONE_OF(w, "], takes: 2", "], takes: '1 + 4 * min(Urge, 1)'", "], takes: Price + Coins / 3",
           "], takes: {formula: 'mod(-time_of_day, 7)', typical: 3}");
    SOMETIMES(w, 2, ", do: Urge *= 0.5", ", do: Urge += random() / 10; Urge -= Child / 20");
    SOMETIMES(w, 2, ", choose: score, score: Urge * weight - distance / 9",
              ", choose: score, score: random() - queue - crowding");
}

static void write_action(writer *w, int number) {
    action_shares shares = shares_of_action(w->scenario, number);
    PUT(w, "  - {name: A%d, gives: [F%d%s", number, number, shares.lets_go ? ", -Spot" : "");
    SOMETIMES(w, 3, ", Coins += 2", ", Coins += 1", ", Key");
    PUT(w, "], needs: [%s", need_of(w, text_format("A%d", number).chars).chars);
    if (number > 0 && one_in(&w->dice, 2))
        PUT(w, "F%d", roll(&w->dice, number));
    else if (number > 1)
        SOMETIMES(w, 3, "Key", "Coins >= 1", "Adult", "Lit", "Price < 4.5");
    (one_in(&w->dice, 2) && w->scenario->mind != 0 ? write_scored_service : write_plain_service)(w);
    SOMETIMES(w, 4, ", patience: 5", ", patience: 30");
    SOMETIMES(w, 4, ", cost: 7", ", cost: 0.5");
    SOMETIMES(w, 3, ", keeps_progress: true");
    SOMETIMES(w, 6, ", per_member: 1", ", extras: {Child: 2}", ", while: -Alarm",
              ", effects: [{when: Child, gives: Key}]");
    write_action_shares(w, shares);
    PUT(w, "}\n");
}

static void write_tasks(writer *w) {
    PUT(w, "tasks:\n  - {name: Visit, methods: [");
    ONE_OF(w, "{do: [F2, F4, Out]}", "{do: [A0, F3, Out]}", "{do: [Errand, Lit, Out]}",
           "{do: [Get, Out], needs: Adult}", "{do: [Roam, Errand, Out]}");
    SOMETIMES(w, 2, ", {do: Out}", ", {do: [F1, Out]}");
    ONE_OF(w, "]", "], reactive: true");
    PUT(w, "}\n  - {name: Errand, choose: ");
    if (one_in(&w->dice, 5) && w->scenario->mind != 0) {
        PUT(w, "score, methods: [{do: F1, score: Urge}, {do: [F3, F0], score: Coins / Price}");
    } else {
        ONE_OF(w, "order", "weight", "distance", "crowding", "order, reactive: true",
               "host, patience: 2");
        PUT(w, ", methods: [{do: F1}, {do: [F3, F0]}");
    }
    SOMETIMES(w, 2, ", {do: []}");
    SOMETIMES(w, 3,
              ", {for: [i in 0..3, j in 1..5], do: A<i>, needs: Coins <= <j + 3>}", /* Enough to be
                                                                                       indexed. */
              ", {for: [i in 0..4, j in 1..4], do: [F<i>, Rest], needs: Coins >= <j - 1>}");
    PUT(w, "]}\n  - {name: Roam, until: %d, methods: [{do: A0}, {do: Rest}]",
        roll_between(&w->dice, 10, CALM_SECONDS - 1));
    ONE_OF(w, "}\n", ", reactive: true}\n");
    PUT(w, "  - {name: Linger, methods: [{do: [Rest, A1, Linger]}]}\n");
    PUT(w, "searches:\n  - {name: Get, goal: F3 & F4, depth: %d}\n", roll_between(&w->dice, 2, 6));
}

static void write_area(writer *w, int number) {
    rectangle box = mixed_area_box(number);
    PUT(w, "  - {name: Z%d, at: [%g..%g, %g..%g], action: ", number, box.west, box.east, box.south,
        box.north);
    if (number >= MIXED_AREAS - 2)
        PUT(w, "Out");
    else
        ONE_OF(w, "A0", "A1", "A2", "A3", "[A0, A4]", "[A1, Rest]", "[A2, Look]");
    ONE_OF(w, "", ", capacity: 1", ", capacity: 3", ", flow: 0.5", ", capacity: 4, flow: 1",
           ", capacity: 2, longest_queue: 0", ", flow: 1, longest_queue: 3",
           ", capacity: 6, batch: {every: 12}", ", capacity: 2, counts_groups: true",
           ", batch: {when: Lit}", ", capacity: 5, released_by: Out");
    SOMETIMES(w, 3, ", weight: 4", ", priority: Child", ", when_closed: wait", ", closed: true");
    if (w->scenario->shares != 0)
        write_area_shares(w, number);
    PUT(w, "}\n");
}

static void write_shaped_entry(writer *w) {
    SOMETIMES(w, 4,
              "  - {name: E2, agents: 4, goals: Visit, shape: 'POLYGON ((1 1, 11 1, 11 11, 1 11), "
              "(2 2, 10 2, 10 10, 2 10))'}\n",
              "  - {name: E2, agents: 6, goals: Visit, at: [23..24, 5..6]}\n",
              w->scenario->has_floor ? "  - {name: E2, agents: 5, goals: Visit, reachable: true}\n"
                                     : "  - {name: E2, agents: 5, goals: Visit}\n");
}

static void write_kinds(writer *w) {
    PUT(w, "kinds:\n  - {name: Adult");
    SOMETIMES(w, 3, ", ignores_crowds: true", ", radius: 0.18..0.26");
    PUT(w, "}\n  - {name: Child, speed: 0.8");
    SOMETIMES(w, 3, ", radius: 0.14", ", step_free: true");
    int known = roll(&w->dice, 2 * MIXED_AREAS);
    if (known < MIXED_AREAS && w->scenario->areas[known] != 0)
        PUT(w, ", knows: Z%d", known);
    PUT(w, "}\n");
}

static void write_entries(writer *w) {
    PUT(w, "entries:\n");
    for (int i = 0; i < 2; i++) {
        PUT(w, "  - {name: E%d, at: [%d..%d, 4..8], kinds: [Adult, Child]", i, 1 + 15 * i,
            6 + 15 * i);
        ONE_OF(w, ", goals: Visit", ", goals: {Visit: 5, F4: 1}", ", goals: [Visit, F4]",
               ", goals: F1 & F2");
        ONE_OF(w, ", agents: 12", ", agents: 3, rates: {0: 0.3/s, 60: 0}",
               ", timetable: {5: 6, 40: 9}");
        SOMETIMES(w, 3, ", groups: 1..3");
        SOMETIMES(w, 3, ", chances: {Key: 0.5}", ", states: \"1, Coins = 3 | 1, F0\"");
        SOMETIMES(w, 4, ", delay: 0..20", ", then: stay");
        SOMETIMES(w, 6, ", speed: 'normal 1.3, 0.1'");
        if (w->scenario->names_files)
            SOMETIMES(w, 3, ", population: mixed-people.csv");
        PUT(w, "}\n");
    }
}

static void write_mind(writer *w) {
    SOMETIMES(w, 3, "cycle: 2\n", "cycle: 15\n");
    PUT(w, "attributes: [{name: Urge, starts: 0..0.5}]\nrules:\n  - Urge += dt / %d\n",
        roll_between(&w->dice, 20, 80));
    PUT(w, "  - {when: Rested, do: Urge = 0; Rested = false}\n");
    SOMETIMES(w, 3, "  - {when: time < 60, do: Coins += dt / 20}\n");
    PUT(w, "deciders:\n  - name: Mind\n    desires:\n");
    PUT(w, "      - {goal: Rested, when: Urge > 0.7 and time < 80, priority: Urge");
    SOMETIMES(w, 3, ", interrupted: drop");
    PUT(w, "}\n");
    SOMETIMES(w, 2, "      - {goal: Won, priority: 5}\n",
              "      - {goal: Won, when: Child, priority: 0.8, then: stay}\n");
    SOMETIMES(w, 2, "      - {goal: Look, when: time > 20 and time < 40, priority: 1}\n",
              "      - {goal: Out, when: Alarm and Adult, priority: 2, then: leave}\n");
    /* These are still pursued when areas close or the mind is edited away, and after the calm. */
    for (int i = 0; i < 2; i++) {
        if (one_in(&w->dice, 3))
            continue;
        PUT(w, "      - {name: Late%d, priority: %d, goal: F%d", i, roll(&w->dice, 7),
            roll(&w->dice, MIXED_ACTIONS));
        ONE_OF(w, "", ", when: time > 70", ", when: time > 120", ", when: time < 150",
               ", when: Told, until: time > 130", " & Key, when: Adult");
        PUT(w, "}\n");
    }
    SOMETIMES(w, 4, "      - {goal: Linger, when: time > 30 and time < 140, priority: 0.9}\n",
              "      - {goal: none, when: time > 160 and time < 170, priority: 9}\n");
    /* These two overtake each other, and any of the above, so that detours are suspended. */
    SOMETIMES(w, 3,
              "      - {goal: Roam, when: time < 90, priority: Urge + 0.1}\n"
              "      - {goal: Errand, when: time < 90, priority: time / 9 - floor(time / 9)}\n");
}

/* THRONG_NONE if there is no area. */
static uint32_t any_area(writer *w) {
    for (int first = roll(&w->dice, MIXED_AREAS), i = 0; i < MIXED_AREAS; i++)
        if (w->scenario->areas[(first + i) % MIXED_AREAS] != 0)
            return (uint32_t)(first + i) % MIXED_AREAS;
    return THRONG_NONE;
}

static void write_event(writer *w) {
    int at = roll_between(&w->dice, 1, CALM_SECONDS - 1), sort = roll(&w->dice, 9);
    uint32_t area = any_area(w);
    if (sort < 3 || (sort < 7 && area == THRONG_NONE)) {
        PUT(w, "  - {at: %d, goal: ", at);
        ONE_OF(w, "Out", "Out", "Visit", "F3, then: stay", "Look, then: resume",
               "Rested, then: resume");
        SOMETIMES(w, 2, ", who: Child", ", who: [Adult, Child]", ", share: 0.5");
        SOMETIMES(w, 3, ", delay: 0..30");
        if (area != THRONG_NONE && one_in(&w->dice, 3))
            PUT(w, ", in: Z%u", area);
    } else if (sort == 3) {
        PUT(w, "  - {at: %d, %s: Z%u", at, one_in(&w->dice, 3) ? "open" : "close", area);
    } else if (sort == 4) {
        PUT(w, "  - {at: %d, capacity: {Z%u: %d}", at, area, roll(&w->dice, 3));
    } else if (sort == 5) {
        PUT(w, "  - {enters: Z%u, who: -Told, set: Told", area);
        SOMETIMES(w, 2, ", goal: Look, then: resume");
    } else if (sort == 6) {
        PUT(w, "  - {count: Z%u >= 3, who: -Told, set: Told", area);
        SOMETIMES(w, 2, ", goal: Out", ", speed_factor: 1.5", ", goal: Visit, queue: true");
    } else {
        PUT(w, "  - {at: %d, ", at);
        if (w->scenario->has_floor && sort == 7)
            ONE_OF(w, "close: North", "close: South", "close: [North, South]", "open: North");
        else
            ONE_OF(w, "set: Alarm", "set: -Alarm", "set: Price += 2", "set: Price = 0.5",
                   "set: Key, share: 0.5", "set: -Spot, share: 0.5", "speed_factor: 0.7",
                   "goal: Errand, queue: true, then: stay", "goal: Out, queue: true, share: 0.5");
    }
    PUT(w, "}\n");
}

static void write_all_clear(writer *w) {
    PUT(w, "  - {at: %d, set: [-Alarm, Price = 3]%s}\n", CALM_SECONDS,
        w->scenario->has_floor ? ", open: [North, South]" : "");
    for (int area = 0; area < MIXED_AREAS; area++)
        if (w->scenario->areas[area] != 0)
            PUT(w, "  - {at: %d, open: Z%d, capacity: {Z%d: 3}}\n", CALM_SECONDS, area, area);
}

static void write_floor(writer *w) {
    PUT(w,
        "floor:\n  parts: [{at: [0..12, 0..12]}, {at: [14..26, 0..12]},\n"
        "          {at: [12..14, 0..3]}, {at: [12..14, 8..11]}]\n"
        "  ground:\n    - {name: South, at: [12..14, 0..3]}\n"
        "    - {name: North, at: [12..14, 8..11], when_closed: %s}\n",
        w->scenario->ground % 3 == 0 ? "wait" : "elsewhere");
    SOMETIMES(w, 2, "    - {at: [5..9, 3..9], cost: 3}\n",
              "    - {at: [15..25, 1..3], cost: 0.5}\n",
              "    - {at: [9..10, 5..7], closed: true}\n");
    SOMETIMES(w, 3, "    - {at: [7..11, 0..5], speed_factor: 0.5}\n",
              "    - {at: [15..22, 9..11], speed_factor: 1.5}\n");
    SOMETIMES(w, 3, "  calibration: measured\n", "  time_gap: 1\n");
}

static writer *seeded(writer *w, int seed) {
    w->dice = dice_from(seed);
    return w;
}

char *write_mixed_scenario(const mixed_scenario *scenario, const extra_need *needs) {
    char *text;
    size_t size;
    writer own = {.file = open_memstream(&text, &size), .scenario = scenario, .needs = needs},
           *w = &own;
    assert_non_null(w->file);
    PUT(w,
        "throng: 1\ntick: %g\n%sfacts:\n  - Key, Told, Barred%s\n  - {name: Coins, range: 0..9}\n"
        "globals: [{name: Lit, timer: \"7, 13\"}, {name: Alarm}, {name: Price, value: "
        "3}]\nactions:\n"
        "  - {name: Out, needs: [%s], choose: nearest}\n"
        "  - {name: Look, needs: [%s], takes: 3, awaits: Lit}\n"
        "  - {name: Rest, needs: [%s], takes: 4, gives: Rested}\n"
        "  - {name: Win, needs: [Key, Told], gives: Won}\n",
        scenario->tick, scenario->shares != 0 ? "targets: Spot\n" : "",
        scenario->shares != 0 ? "" : ", Spot", need_of(w, "Out").chars, need_of(w, "Look").chars,
        need_of(w, "Rest").chars);
    for (int i = 0; i < MIXED_ACTIONS; i++)
        write_action(seeded(w, scenario->actions[i]), i);
    if (scenario->cheer_at != 0)
        PUT(w, "  - {name: Cheer, takes: 25, gives: Happy}\n");
    write_tasks(seeded(w, scenario->tasks));
    write_entries(seeded(w, scenario->entries));
    write_shaped_entry(w);
    write_kinds(w);
    if (scenario->mind != 0)
        write_mind(seeded(w, scenario->mind));
    if (scenario->has_floor) {
        write_floor(seeded(w, scenario->ground));
        write_mixed_stairs(w->file, scenario->ground);
        PUT(w, "%s", write_random_measures(dice_from(scenario->ground), 26, 12, 1).chars);
    }
    PUT(w, "areas:%s\n", any_area(w) == THRONG_NONE ? " []" : "");
    for (int i = 0; i < MIXED_AREAS; i++)
        if (scenario->areas[i] != 0)
            write_area(seeded(w, scenario->areas[i]), i);
    PUT(w, "events:\n  - {when: Alarm, set: Told}\n");
    for (int i = 0; i < MIXED_EVENTS; i++)
        if (scenario->events[i] != 0)
            write_event(seeded(w, scenario->events[i]));
    if (scenario->cheer_at != 0)
        PUT(w, "  - {at: %d, goal: Happy, then: resume, share: 0.5}\n", scenario->cheer_at);
    if (scenario->has_floor)
        write_mixed_stairs_events(w->file, scenario->ground);
    if (scenario->ends_clear)
        write_all_clear(w);
    assert_int_equal(fclose(w->file), 0);
    return text;
}

static int any_seed(dice *d) {
    return roll_between(d, 1, 1 << 30);
}

static int seed_or_none(dice *d) {
    return one_in(d, 4) ? 0 : any_seed(d);
}

mixed_scenario draw_mixed_scenario(dice *d) {
    static const double ticks[] = {0.1, 0.25, 0.5, 1};
    mixed_scenario scenario = {.tick = ticks[roll(d, COUNT_OF(ticks))]};
    scenario.has_floor = one_in(d, 2);
    scenario.ends_clear = !one_in(d, 3);
    for (int i = 0; i < MIXED_ACTIONS; i++)
        scenario.actions[i] = any_seed(d);
    for (int i = 0; i < MIXED_AREAS; i++)
        scenario.areas[i] = seed_or_none(d);
    for (int i = 0; i < MIXED_EVENTS; i++)
        scenario.events[i] = seed_or_none(d);
    scenario.tasks = any_seed(d);
    scenario.entries = any_seed(d);
    scenario.mind = seed_or_none(d);
    scenario.ground = any_seed(d);
    scenario.cheer_at = one_in(d, 2) ? roll_between(d, 1, CALM_SECONDS / 2) : 0;
    scenario.shares = one_in(d, 2) ? any_seed(d) : 0;
    return scenario;
}

void change_mixed_scenario(mixed_scenario *scenario, dice *d) {
    int part = roll(d, 13), seed = any_seed(d), optional = seed_or_none(d);
    if (part < 2)
        scenario->actions[roll(d, MIXED_ACTIONS)] = seed;
    else if (part < 4)
        scenario->areas[roll(d, MIXED_AREAS)] = optional;
    else if (part == 4)
        scenario->events[roll(d, MIXED_EVENTS)] = optional;
    else if (part == 5)
        scenario->tasks = seed;
    else if (part == 6)
        scenario->entries = seed;
    else if (part == 7)
        scenario->mind = optional;
    else if (part == 8)
        scenario->ground = seed;
    else if (part == 9)
        scenario->mind = 0;
    else if (part == 10)
        scenario->cheer_at = 0;
    else if (part == 11)
        scenario->shares = scenario->shares != 0 || seed % 3 == 0 ? optional : 0;
    else
        scenario->has_floor = !scenario->has_floor;
}
