/* Economies that mix the features, under a host that meddles. The books are kept here, from what a
 * host can read. One world runs unbroken, and another is resumed, skips ticks and runs short of
 * memory.
 */
#include "support/hardship.h"
#include "support/mixed_economy.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 150, MOST_ROWS = 128, MOST_AREAS = 128, CREATED_HOLDS = 2 };

static const char *const target_names[] = {"Home", "Job", "Pile", "Foe"};

typedef struct trial {
    dice dice, hardship_dice;
    mixed_economy economy;
    char *text;
    throng_builder *builder;
    throng_world *worlds[2];
    heap heap;
    throng_events events; /* Of the unbroken world. */
    int64_t ore;          /* How much there should be. */
    uint32_t areas[MOST_AREAS];
    size_t area_count;
    int completed;
} trial;

static void expect(const trial *t, bool holds, const char *what) {
    if (holds)
        return;
    (void)fputs(t->text, stderr);
    fail_msg("after tick %d: %s", (int)t->events.tick, what);
}

#define EXPECT(t, condition) expect(t, condition, #condition)

/* Makes one call on both worlds, as `world`. The second may run out of memory first. */
#define ON_BOTH(t, status, call)                                                                   \
    throng_status status;                                                                          \
    do {                                                                                           \
        throng_world *world = (t)->worlds[0];                                                      \
        (status) = call;                                                                           \
        world = (t)->worlds[1];                                                                    \
        throng_status other;                                                                       \
        while ((other = (call)) == THRONG_NO_MEMORY)                                               \
            continue;                                                                              \
        EXPECT(t, other == (status));                                                              \
    } while (0)

static uint32_t number_in(const trial *t, throng_kind kind, const char *name) {
    return index_of(throng_world_scenario(t->worlds[0]), kind, name);
}

static void list_areas(trial *t) {
    t->area_count = throng_list_areas(t->worlds[0], t->areas, MOST_AREAS);
    assert_true(t->area_count <= MOST_AREAS);
}

static int64_t ore_at(const trial *t, uint32_t area) {
    uint64_t ore, bars;
    assert_ok(
        throng_get_stock(t->worlds[0], &area, 1, number_in(t, THRONG_GOOD, "Ore"), &ore, NULL));
    assert_ok(
        throng_get_stock(t->worlds[0], &area, 1, number_in(t, THRONG_GOOD, "Bar"), &bars, NULL));
    return (int64_t)(ore + 2 * bars);
}

static uint32_t fact_in(const trial *t, throng_agent agent, const char *name) {
    uint32_t value;
    assert_ok(
        throng_get_fact(t->worlds[0], &agent, 1, number_in(t, THRONG_FACT, name), &value, NULL));
    return value;
}

static throng_agent_info info_in(const trial *t, throng_agent agent) {
    throng_agent_info info;
    assert_ok(throng_get_agents(t->worlds[0], &agent, 1, &info, NULL));
    return info;
}

static throng_target_kind target_in(const trial *t, throng_agent agent, uint32_t target,
                                    uint64_t *id) {
    uint8_t kind;
    assert_ok(throng_get_targets(t->worlds[0], &agent, 1, target, &kind, id, NULL));
    return kind;
}

static int64_t count_ore(const trial *t) {
    int64_t ore = 0;
    for (size_t i = 0; i < t->area_count; i++)
        ore += ore_at(t, t->areas[i]);
    for (size_t row = 0; row < MOST_ROWS; row++)
        ore += fact_in(t, throng_agent_at(t->worlds[0], row), "Laden");
    return ore;
}

static int holds_of(const trial *t, uint32_t area) {
    const char *name = throng_name(throng_world_scenario(t->worlds[0]), THRONG_AREA, area);
    return name ? holds_in_economy((int)strtol(name + 1, NULL, 10)) : CREATED_HOLDS;
}

static void check_targets(const trial *t) {
    int holders[MOST_AREAS] = {0};
    for (size_t row = 0; row < MOST_ROWS; row++) {
        throng_agent agent = throng_agent_at(t->worlds[0], row);
        bool holds[MOST_AREAS] = {false};
        for (size_t i = 0; agent != 0 && i < COUNT_OF(target_names); i++) {
            uint64_t id;
            throng_target_kind kind =
                target_in(t, agent, number_in(t, THRONG_TARGET, target_names[i]), &id);
            EXPECT(t, fact_in(t, agent, target_names[i]) == (kind != THRONG_NO_TARGET));
            EXPECT(t, kind != THRONG_AGENT_TARGET || info_in(t, id).activity != THRONG_GONE);
            size_t at = 0;
            while (kind == THRONG_AREA_TARGET && at < t->area_count && t->areas[at] != id)
                at++;
            EXPECT(t, at < t->area_count || kind != THRONG_AREA_TARGET);
            holds[at] |= kind == THRONG_AREA_TARGET;
        }
        for (size_t at = 0; at < t->area_count; at++)
            holders[at] += holds[at];
    }
    for (size_t at = 0; at < t->area_count; at++)
        EXPECT(t, holds_of(t, t->areas[at]) == 0 || holders[at] <= holds_of(t, t->areas[at]));
}

/* Whoever is at work has its action's target for its area, and crews are at work whole. */
static void check_work(const trial *t) {
    const throng_events *events = &t->events;
    for (size_t i = 0; i < events->count; i++) {
        throng_agent_info info = info_in(t, events->agents[i]);
        uint32_t target = throng_target_of(throng_world_scenario(t->worlds[0]), info.step.action);
        uint64_t id;
        if (target != THRONG_NONE && info.area != THRONG_NONE)
            EXPECT(t, target_in(t, events->agents[i], target, &id) == THRONG_AREA_TARGET &&
                          id == info.area);
    }
    int served[ECONOMY_ACTIONS] = {0};
    for (size_t i = 0; i < events->visit_count; i++) {
        uint32_t action = info_in(t, events->visits[i].agent).step.action;
        if (events->visits[i].flags & THRONG_SERVED && action < ECONOMY_ACTIONS)
            served[action]++;
    }
    for (int action = 0; action < ECONOMY_ACTIONS; action++)
        EXPECT(t, served[action] % crew_in_economy(&t->economy, action) == 0);
}

/* A stuck agent that could plan now, and waits on no list, has been forgotten. */
static void check_the_stuck(const trial *t) {
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(t->worlds[0], &reasons, &count, NULL));
    for (size_t i = 0; i < count; i++)
        EXPECT(t, !strstr(reasons[i].reason, "have changed"));
}

static void tick(trial *t) {
    assert_ok(throng_tick(t->worlds[0], &t->events, NULL));
    uint64_t reached;
    assert_ok(throng_skip_to(t->worlds[1], t->events.tick + 1, &reached, NULL));
    while (reached == t->events.tick && throng_tick(t->worlds[1], NULL, NULL) == THRONG_NO_MEMORY)
        continue;
    throng_stats stats[2];
    for (int i = 0; i < 2; i++)
        throng_get_stats(t->worlds[i], &stats[i]);
    EXPECT(t, stats[0].digest == stats[1].digest && stats[0].steps == stats[1].steps);
    for (size_t i = 0; i < t->events.count; i++) {
        t->completed +=
            t->events.flags[i] & THRONG_COMPLETED && t->events.ended[i] < ECONOMY_ACTIONS;
        if (t->events.flags[i] & THRONG_LEFT)
            t->ore -= fact_in(t, t->events.agents[i], "Laden");
    }
    EXPECT(t, count_ore(t) == t->ore);
    check_targets(t);
    check_work(t);
    check_the_stuck(t);
}

static uint32_t any_area(trial *t) {
    return t->area_count > 0 ? t->areas[roll(&t->dice, (int)t->area_count)] : 0;
}

static throng_agent any_agent(trial *t) {
    return throng_agent_at(t->worlds[0], (size_t)roll(&t->dice, ECONOMY_AGENTS));
}

static void set_a_target(trial *t, throng_agent agent) {
    uint32_t target =
        number_in(t, THRONG_TARGET, target_names[roll(&t->dice, COUNT_OF(target_names))]);
    throng_target_kind kind = roll(&t->dice, 4);
    uint64_t id = kind == THRONG_AREA_TARGET    ? any_area(t)
                  : kind == THRONG_AGENT_TARGET ? any_agent(t)
                                                : (uint64_t)roll(&t->dice, 3);
    ON_BOTH(t, status, throng_set_targets(world, &agent, 1, target, kind, &id, NULL, NULL));
}

static void add_ore(trial *t) {
    uint32_t area = any_area(t), good = number_in(t, THRONG_GOOD, "Ore");
    int64_t amount = roll_between(&t->dice, -2, 3);
    ON_BOTH(t, status, throng_add_stock(world, &area, 1, good, &amount, NULL));
    t->ore += status == THRONG_OK ? amount : 0;
}

static void replace(trial *t, throng_agent agent) {
    t->ore -= fact_in(t, agent, "Laden");
    ON_BOTH(t, removed, throng_remove(world, &agent, 1, NULL, NULL));
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    ON_BOTH(t, spawned, throng_spawn(world, &def, NULL, NULL));
}

static void build(trial *t) {
    static const char *const uses[] = {"Sleep", "Work, Recycle", "Dig", "Store, Smelt",
                                       "Dig, Idle"};
    throng_amount ore = {"Ore", roll(&t->dice, 6)};
    double x = roll_between(&t->dice, 1, 21), y = roll_between(&t->dice, 1, 13);
    throng_area_def def = throng_default_area();
    def.actions = uses[roll(&t->dice, COUNT_OF(uses))];
    def.shape = (throng_shape){(double[]){x, y, x + 2, y, x + 2, y + 2, x, y + 2}, 4};
    def.capacity = (uint32_t)roll(&t->dice, 3);
    def.holds = CREATED_HOLDS;
    def.stock = &ore;
    def.stock_count = 1;
    uint32_t area = any_area(t);
    if (one_in(&t->dice, 3)) {
        ON_BOTH(t, moved, throng_move_area(world, area, def.shape.xy, 4, NULL));
        return;
    }
    ON_BOTH(t, created, throng_create_area(world, &def, &area, NULL));
    assert_ok(created);
    t->ore += (int64_t)ore.amount;
    list_areas(t);
}

static void demolish(trial *t) {
    uint32_t area = any_area(t);
    if (t->area_count == 0)
        return;
    t->ore -= ore_at(t, area);
    ON_BOTH(t, destroyed, throng_destroy_area(world, area, NULL));
    assert_ok(destroyed);
    list_areas(t);
}

/* Only the areas that come or go may change the total. */
static void edit(trial *t) {
    int64_t before[ECONOMY_AREAS] = {0};
    bool was_there[ECONOMY_AREAS] = {false};
    for (int turn = 0; turn < 2; turn++) {
        const throng_scenario *scenario = throng_world_scenario(t->worlds[0]);
        for (size_t i = 0; i < t->area_count; i++) {
            const char *name = throng_name(scenario, THRONG_AREA, t->areas[i]);
            long number = name ? strtol(name + 1, NULL, 10) : 0;
            t->ore += !name ? 0 : turn == 0 ? -ore_at(t, t->areas[i]) : ore_at(t, t->areas[i]);
            EXPECT(t, !name || turn == 0 || !was_there[number] ||
                          before[number] == ore_at(t, t->areas[i]));
            was_there[number] |= name != NULL;
            before[number] = name ? ore_at(t, t->areas[i]) : before[number];
        }
        if (turn == 1)
            return;
        change_mixed_economy(&t->economy, &t->dice);
        free(t->text);
        throng_builder_destroy(t->builder);
        t->builder = builder_from(t->text = write_mixed_economy(&t->economy));
        ON_BOTH(t, status, throng_edit(world, t->builder, NULL));
        assert_ok(status);
        list_areas(t);
    }
}

typedef throng_status report_call(throng_world *, const throng_agent *, const uint32_t *, size_t,
                                  uint8_t *, throng_error *);

static void meddle(trial *t) {
    static report_call *const reports[] = {throng_complete, throng_complete, throng_fail,
                                           throng_fail_area, throng_arrive};
    throng_agent agent = any_agent(t);
    uint32_t serial = info_in(t, agent).serial;
    int sort = roll(&t->dice, 40);
    if (sort < 14) {
        ON_BOTH(t, status,
                reports[sort % COUNT_OF(reports)](world, &agent, &serial, 1, NULL, NULL));
    } else if (sort < 24) {
        set_a_target(t, agent);
    } else if (sort < 28) {
        add_ore(t);
    } else if (sort < 30) {
        replace(t, agent);
    } else if (sort < 35) {
        uint32_t goal = number_in(t, THRONG_GOAL, sort % 2 ? "Idle" : "Pass");
        ON_BOTH(t, status, throng_set_goal(world, &agent, 1, goal, THRONG_RESUME, NULL, NULL));
    } else if (sort == 35) {
        ON_BOTH(t, status, throng_forget_objects(world, (uint64_t[]){serial % 3}, 1, NULL));
    } else if (sort == 36) {
        edit(t);
    } else if (sort < 39) {
        build(t);
    } else {
        demolish(t);
    }
}

/* Most questions get an answer, and most actions that the host must end are ended. */
static void serve_as_host(trial *t) {
    for (size_t row = 0; row < MOST_ROWS; row++) {
        throng_agent agent = throng_agent_at(t->worlds[0], row);
        throng_agent_info info = info_in(t, agent);
        if (info.activity != THRONG_ACTING || !one_in(&t->dice, 3))
            continue;
        uint32_t area = one_in(&t->dice, 2) ? THRONG_NONE : any_area(t);
        ON_BOTH(t, answered, throng_answer(world, &agent, &info.serial, &area, 1, NULL, NULL));
        if (info.stage == THRONG_IN_SERVICE &&
            throng_takes_host(throng_world_scenario(t->worlds[0]), info.step.action)) {
            ON_BOTH(t, completed, throng_complete(world, &agent, &info.serial, 1, NULL, NULL));
        }
    }
}

static void open_trial(trial *t, int seed) {
    *t = (trial){.dice = dice_from(seed), .hardship_dice = dice_from(-seed)};
    t->economy = draw_mixed_economy(&t->dice);
    t->builder = builder_from(t->text = write_mixed_economy(&t->economy));
    throng_scenario *scenario;
    assert_ok(throng_compile(t->builder, &scenario, NULL));
    throng_world_def def = throng_default_world();
    def.bar_seconds = roll(&t->dice, 6);
    def.moves_per_tick = one_in(&t->dice, 4) ? 6 : 0;
    def.planner = one_in(&t->dice, 5) ? THRONG_MAX_HORIZON : THRONG_PROFILES;
    def.times_journeys = one_in(&t->dice, 2);
    def.threads = 1;
    assert_ok(throng_world_create(scenario, &def, &t->worlds[0], NULL));
    def.threads = 3;
    def.allocator = allocator_of(&t->heap);
    assert_ok(throng_world_create(scenario, &def, &t->worlds[1], NULL));
    throng_scenario_release(scenario);
    list_areas(t);
    t->ore = count_ore(t);
}

static int run_trial(int seed, const void *context) {
    (void)context;
    trial own, *t = &own;
    open_trial(t, seed);
    for (int i = 0; i < TICKS; i++) {
        tick(t);
        serve_as_host(t);
        for (int calls = roll(&t->dice, 5); calls > 0; calls--)
            meddle(t);
        if (one_in(&t->hardship_dice, 4))
            pass_through_snapshot(&t->worlds[1], t->builder, &t->hardship_dice);
        if (one_in(&t->hardship_dice, 4))
            inspect_at_random(t->worlds[1], &t->hardship_dice);
        if (one_in(&t->hardship_dice, 2))
            arm_failure(&t->heap, &t->hardship_dice);
    }
    for (int i = 0; i < 2; i++)
        throng_world_destroy(t->worlds[i]);
    throng_builder_destroy(t->builder);
    free(t->text);
    return t->completed;
}

TEST(goods_are_never_made_or_lost_and_no_area_passes_its_holds) {
    assert_true(try_seeds(40, run_trial, NULL) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(goods_are_never_made_or_lost_and_no_area_passes_its_holds),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
