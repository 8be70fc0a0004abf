/* Scenarios that mix the features, through edits and resumes. A run must stay sound throughout, and
 * once nothing more is set to happen, each agent must finish, idle, or be held for a true reason.
 */
#include "support/measuring.h"
#include "support/mixed_scenario.h"
#include "support/seeds.h"
#include "support/strollers.h"
#include "support/threads.h"

#include "throng/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AGENTS = 256, MOST_ACTIONS = 16, ENDLESS_SECONDS = 1500, LONGEST_SECONDS = 4000 };

/* Two worlds get the same edits. One is never broken off, and the other is often resumed,
 * and skips the ticks that are empty. */
#define FASTEST_WALK 2.0 /* Metres a second. */

typedef struct trial {
    dice dice;
    mixed_scenario scenario;
    char *text;
    stage unbroken, resumed;
    bool has_had_area[MOST_ACTIONS]; /* By action. Only the last is ever dropped. */
    uint32_t bound_for[MOST_AGENTS]; /* By number: the area that it has yet to reach, plus one. */
    throng_position last_seen[MOST_AGENTS];
} trial;

static double seconds_of(const trial *t) {
    return (double)(t->unbroken.events.tick + 1) * t->scenario.tick;
}

/* The scenario is too long for one of cmocka's messages. */
static void expect(const trial *t, bool holds, const char *what) {
    if (holds)
        return;
    (void)fputs(t->text, stderr);
    for (size_t row = 0; t->unbroken.world && row < MOST_AGENTS; row++) {
        throng_agent_info info = info_of(&t->unbroken, throng_agent_at(t->unbroken.world, row));
        if (info.activity != THRONG_GONE)
            (void)fprintf(
                stderr, "# %u: activity %d, action %d, area %d, stage %d, at %.2f %.2f, %s\n",
                info.number, info.activity, (int)info.step.action, (int)info.area, info.stage,
                info.x, info.y,
                info.goal == THRONG_NONE ? ""
                                         : throng_name(throng_world_scenario(t->unbroken.world),
                                                       THRONG_GOAL, info.goal));
    }
    fail_msg("at %g s: %s", seconds_of(t), what);
}

#define EXPECT(t, condition) expect(t, condition, #condition)

static throng_builder *read_text(const trial *t, const char *yaml) {
    throng_load_def def = throng_default_load();
    def.path = MIXED_PATH;
    def.text = yaml;
    def.text_bytes = strlen(yaml);
    throng_builder *builder;
    throng_error error;
    expect(t, throng_read(&def, &builder, &error) == THRONG_OK, error.message);
    return builder;
}

static throng_scenario *scenario_of(const trial *t) {
    return throng_world_scenario(t->unbroken.world);
}

/* The area's line of the file, from the value of `key` on; empty if it has no such key. */
static text written_in_area(const trial *t, uint32_t area, const char *key) {
    const char *name = throng_name(scenario_of(t), THRONG_AREA, area);
    const char *line = strstr(t->text, text_format("{name: %s,", name).chars);
    text whole = text_format("%.*s", (int)strcspn(line, "\n"), line);
    const char *found = strstr(whole.chars, key);
    return text_format("%s", found ? found + strlen(key) : "");
}

static bool serves(const trial *t, uint32_t area, uint32_t action) {
    const char *name = throng_name(scenario_of(t), THRONG_ACTION, action);
    text actions = written_in_area(t, area, "action: ");
    actions.chars[strcspn(actions.chars, actions.chars[0] == '[' ? "]" : ",")] = '\0';
    return name && strstr(actions.chars, name);
}

static action_shares shares_of(const trial *t, uint32_t action) {
    const char *name = throng_name(scenario_of(t), THRONG_ACTION, action);
    return name && name[0] == 'A' ? shares_of_action(&t->scenario, name[1] - '0')
                                  : (action_shares){.crew = 1};
}

static bool is_confined_to_areas(action_shares shares) {
    return shares.has_target || shares.consumes > 0 || shares.produces || shares.crew > 1;
}

static void note_actions_with_areas(trial *t) {
    for (uint32_t action = 0; action < MOST_ACTIONS; action++)
        t->has_had_area[action] &= !is_confined_to_areas(shares_of(t, action));
    for (uint32_t area = 0; area < throng_count(scenario_of(t), THRONG_AREA); area++)
        for (uint32_t action = 0; action < MOST_ACTIONS; action++)
            t->has_had_area[action] |= serves(t, area, action);
}

static void edit(trial *t) {
    change_mixed_scenario(&t->scenario, &t->dice);
    free(t->text);
    t->text = write_mixed_scenario(&t->scenario, NULL);
    throng_builder *builder = read_text(t, t->text);
    throng_error error;
    expect(t, throng_edit(t->unbroken.world, builder, &error) == THRONG_OK, error.message);
    assert_ok(throng_edit(t->resumed.world, builder, NULL));
    throng_builder_destroy(builder);
    note_actions_with_areas(t);
    memset(t->bound_for, 0, sizeof t->bound_for);
}

static void resume(trial *t) {
    size_t size;
    assert_ok(throng_save(t->resumed.world, NULL, 0, &size, NULL));
    void *snapshot = malloc(size);
    assert_ok(throng_save(t->resumed.world, snapshot, size, &size, NULL));
    throng_world_destroy(t->resumed.world);
    throng_world_def def = throng_default_world();
    def.threads = (uint32_t)roll_between(&t->dice, 1, 3);
    def.simd = one_in(&t->dice, 2) ? "scalar" : NULL;
    throng_builder *builder = read_text(t, t->text);
    EXPECT(t, throng_restore(builder, &def, snapshot, size, &t->resumed.world, NULL) == THRONG_OK);
    throng_builder_destroy(builder);
    free(snapshot);
}

static rectangle box_of(const trial *t, uint32_t area) {
    return mixed_area_box(throng_name(scenario_of(t), THRONG_AREA, area)[1] - '0');
}

/* A wait ends when its global says so, wherever the agent has got to. One who leaves may do so in
 * the course of a tick, and so is last seen up to a tick's walk away. */
static void check_service_is_at_areas(trial *t) {
    const throng_events *events = &t->unbroken.events;
    uint32_t wait = index_of(scenario_of(t), THRONG_ACTION, "Look");
    uint32_t out = index_of(scenario_of(t), THRONG_ACTION, "Out");
    for (size_t i = 0; i < events->count; i++) {
        throng_agent_info info = info_of(&t->unbroken, events->agents[i]);
        assert_true(info.number < MOST_AGENTS);
        if (events->flags[i] & THRONG_COMPLETED && events->ended[i] != wait)
            EXPECT(t, t->bound_for[info.number] == 0 ||
                          (events->ended[i] == out &&
                           metres_from(t->last_seen[info.number],
                                       box_of(t, t->bound_for[info.number] - 1)) <
                               FASTEST_WALK * t->scenario.tick));
        t->bound_for[info.number] = info.area + 1;
    }
    const throng_walker *walkers;
    for (size_t i = strollers_of(&t->unbroken, &walkers); i-- > 0;) {
        uint32_t *bound = &t->bound_for[walkers[i].number];
        uint32_t area = info_of(&t->unbroken, walkers[i].agent).area;
        t->last_seen[walkers[i].number] = walkers[i].at;
        if (*bound != 0 && area != THRONG_NONE &&
            metres_from(walkers[i].at, box_of(t, area)) < 0.76)
            *bound = 0;
    }
}

static void check_counts(const trial *t) {
    throng_stats stats = stats_of(&t->unbroken);
    const throng_headcount *heads;
    const throng_stuck *reasons;
    size_t count;
    uint64_t listed = 0, explained = 0;
    EXPECT(t, stats.digest == stats_of(&t->resumed).digest);
    EXPECT(t, stats.spawned == stats.left + stats.active);
    assert_ok(throng_count_heads(t->unbroken.world, &heads, &count, NULL));
    for (size_t i = 0; i < count; i++)
        listed += heads[i].agents;
    EXPECT(t, listed == stats.active);
    assert_ok(throng_why_stuck(t->unbroken.world, &reasons, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        explained += reasons[i].agents;
        EXPECT(t, !strstr(reasons[i].reason, "have changed"));
    }
    EXPECT(t, explained == stats.stuck);
    assert_people_are_counted(&t->unbroken);
    assert_same_measures(t->unbroken.world, t->resumed.world);
}

static void tick(trial *t, bool checks_counts) {
    run_ticks(&t->unbroken, 1);
    const throng_events *events = &t->unbroken.events;
    uint64_t reached;
    assert_ok(throng_skip_to(t->resumed.world, events->tick + 1, &reached, NULL));
    if (reached == events->tick)
        run_ticks(&t->resumed, 1);
    else
        EXPECT(t, events->count + events->visit_count + events->flip_count == 0);
    if (t->scenario.has_floor)
        check_service_is_at_areas(t);
    if (checks_counts)
        check_counts(t);
}

/* Answers an agent's question, and now and then changes its queue of goals, in both worlds. */
static void give_orders(trial *t) {
    throng_agent agent = throng_agent_at(t->unbroken.world, (size_t)roll(&t->dice, 32));
    uint32_t goal = index_of(scenario_of(t), THRONG_GOAL, one_in(&t->dice, 2) ? "Errand" : "Visit");
    uint32_t method = (uint32_t)roll(&t->dice, 2);
    int sort = roll(&t->dice, (int)(5 / t->scenario.tick));
    /* On a floor, those who stay at an exit may block it. */
    throng_then then = sort == 0 || t->scenario.has_floor ? THRONG_LEAVE : THRONG_STAY;
    throng_world *const worlds[] = {t->unbroken.world, t->resumed.world};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        const throng_question *asked;
        size_t count;
        assert_ok(throng_get_questions(worlds[i], &asked, &count, NULL));
        if (count > 0 && asked->kind == THRONG_TASK && sort % 4 == 0)
            assert_ok(
                throng_answer(worlds[i], &asked->agent, &asked->serial, &method, 1, NULL, NULL));
        if (agent != 0 && sort < 2)
            assert_ok(throng_queue_goal(worlds[i], &agent, 1, goal, then, NULL, NULL));
        if (agent != 0 && sort == 2)
            assert_ok(throng_clear_orders(worlds[i], &agent, 1, NULL, NULL));
    }
}

static void check_results(const trial *t) {
    const throng_world *worlds[] = {t->unbroken.world, t->resumed.world};
    EXPECT(t, throng_evacuation_seconds(worlds[0]) == throng_evacuation_seconds(worlds[1]));
    for (uint32_t area = 0; area < throng_count(scenario_of(t), THRONG_AREA); area++) {
        throng_area_stats stats[2];
        for (int i = 0; i < 2; i++)
            assert_ok(throng_get_area_stats(worlds[i], area, &stats[i], NULL));
        EXPECT(t, stats[0].mean_delay == stats[1].mean_delay && stats[0].use == stats[1].use);
        EXPECT(t, stats->mean_wait <= stats->longest_wait + 1e-9 && stats->use <= 1);
    }
    for (uint32_t goal = 0; goal < throng_count(scenario_of(t), THRONG_GOAL); goal++) {
        throng_journey_stats stats[2];
        for (int i = 0; i < 2; i++)
            assert_ok(throng_get_journey_stats(worlds[i], goal, &stats[i], NULL));
        EXPECT(t, stats[0].mean == stats[1].mean && stats[0].mean_delay == stats[1].mean_delay);
        EXPECT(t, stats->mean_delay <= stats->mean + 0.5);
    }
}

static bool is_door_shut(const trial *t, uint32_t ground) {
    throng_ground_state state;
    assert_ok(throng_get_ground(t->unbroken.world, ground, &state, NULL));
    return state.closed;
}

static bool are_rooms_apart(const trial *t) {
    return t->scenario.has_floor && is_door_shut(t, 0) && is_door_shut(t, 1);
}

/* Places that are in use when everyone is at rest are seats that are kept. */
static bool cannot_serve(const trial *t, uint32_t area) {
    throng_area_stats stats;
    assert_ok(throng_get_area_stats(t->unbroken.world, area, &stats, NULL));
    return !stats.open || stats.capacity == THRONG_NO_ROOM ||
           (stats.capacity > 0 && stats.in_use > 0);
}

static bool turns_out(const trial *t, uint32_t area) {
    throng_area_stats stats;
    assert_ok(throng_get_area_stats(t->unbroken.world, area, &stats, NULL));
    return !stats.open && !written_in_area(t, area, "when_closed: ").chars[0];
}

/* The area that is the agent's target, or THRONG_NONE. */
static uint32_t spot_of(const trial *t, throng_agent agent) {
    uint8_t kind = THRONG_NO_TARGET;
    uint64_t id;
    if (t->scenario.shares != 0 && agent != 0)
        assert_ok(throng_get_targets(t->unbroken.world, &agent, 1, 0, &kind, &id, NULL));
    return kind == THRONG_AREA_TARGET ? (uint32_t)id : THRONG_NONE;
}

static bool has_room_to_hold(const trial *t, uint32_t area) {
    long holds = strtol(written_in_area(t, area, "holds: ").chars, NULL, 10), held = 0;
    for (size_t row = 0; row < MOST_AGENTS; row++)
        held += spot_of(t, throng_agent_at(t->unbroken.world, row)) == area;
    return holds == 0 || held < holds;
}

/* Whether those who are at the area for this action, or on their way, leave a crew short. */
static bool has_short_crew(const trial *t, uint32_t area, uint32_t action) {
    int members = 0;
    for (size_t row = 0; row < MOST_AGENTS; row++) {
        throng_agent_info info = info_of(&t->unbroken, throng_agent_at(t->unbroken.world, row));
        members += info.activity != THRONG_GONE && info.area == area && info.step.action == action;
    }
    return members % shares_of(t, action).crew != 0;
}

static bool has_goods_for(const trial *t, uint32_t area, uint32_t action) {
    action_shares shares = shares_of(t, action);
    uint64_t stock, reserved;
    if (shares.consumes == 0)
        return true;
    assert_ok(throng_get_stock(t->unbroken.world, &area, 1, 0, &stock, NULL));
    assert_ok(throng_get_reserved(t->unbroken.world, &area, 1, 0, &reserved, NULL));
    return (int)(stock - reserved) >= shares.consumes * shares.crew ||
           has_short_crew(t, area, action);
}

static bool can_take(const trial *t, uint32_t area, uint32_t action) {
    return !turns_out(t, area) && has_goods_for(t, area, action);
}

static bool may_let_go(const trial *t) {
    bool may = false;
    for (int action = 0; action < MIXED_ACTIONS; action++)
        may |= shares_of_action(&t->scenario, action).lets_go;
    return may;
}

/* The fact that the areas make this agent need for the action, or null if they ask nothing. */
static const char *need_for(const trial *t, throng_agent agent, uint32_t action) {
    action_shares shares = shares_of(t, action);
    if (shares.has_target && spot_of(t, agent) != THRONG_NONE &&
        !can_take(t, spot_of(t, agent), action))
        return "Barred";
    for (uint32_t area = 0; area < throng_count(scenario_of(t), THRONG_AREA); area++)
        if (serves(t, area, action) && can_take(t, area, action) &&
            (!shares.has_target || has_room_to_hold(t, area)))
            return NULL;
    /* A plan does not seek out a target in order to do an action that has no area left. */
    if (shares.has_target && spot_of(t, agent) != THRONG_NONE && !may_let_go(t))
        return "Spot";
    return is_confined_to_areas(shares) || t->has_had_area[action] ? "Barred" : NULL;
}

static bool is_any_area_out_of_service(const trial *t) {
    bool any = false;
    for (uint32_t area = 0; area < throng_count(scenario_of(t), THRONG_AREA); area++)
        any |= cannot_serve(t, area);
    return any;
}

static throng_scenario *copy_as_agent_finds_it(const trial *t, throng_agent agent) {
    extra_need needs[MOST_ACTIONS + 1] = {0};
    for (uint32_t action = 0, count = 0; action < throng_count(scenario_of(t), THRONG_ACTION);
         action++)
        if (need_for(t, agent, action))
            needs[count++] = (extra_need){throng_name(scenario_of(t), THRONG_ACTION, action),
                                          need_for(t, agent, action)};
    char *yaml = write_mixed_scenario(&t->scenario, needs);
    throng_scenario *copy = compile_and_destroy(read_text(t, yaml));
    free(yaml);
    return copy;
}

/* The oracle is a solver outside the world, given the agent's facts. */
static bool has_plan(const trial *t, throng_agent agent, uint32_t goal) {
    throng_scenario *scenario = scenario_of(t);
    text state = {""};
    for (size_t i = 0; i < mixed_fact_count; i++) {
        uint32_t value;
        assert_ok(throng_get_fact(t->unbroken.world, &agent, 1,
                                  index_of(scenario, THRONG_FACT, mixed_facts[i]), &value, NULL));
        if (i + 1 == mixed_fact_count)
            text_join(&state, ", ", text_format("%s = %u", mixed_facts[i], value).chars);
        else if (value)
            text_join(&state, ", ", mixed_facts[i]);
    }
    for (uint32_t global = 0; global < throng_count(scenario, THRONG_GLOBAL); global++) {
        const char *name = throng_name(scenario, THRONG_GLOBAL, global);
        double number = throng_get_number(t->unbroken.world, global);
        if (throng_is_number(scenario, global))
            text_join(&state, ", ", text_format("%s = %g", name, number).chars);
        else if (number != 0 && !strchr(name, '<'))
            text_join(&state, ", ", name);
    }
    throng_solver *solver;
    throng_plan plan;
    throng_scenario *copy = copy_as_agent_finds_it(t, agent);
    const char *name = throng_name(scenario, THRONG_GOAL, goal);
    EXPECT(t, strcmp(name, "Happy") != 0);
    /* An agent's own goal of several facts may have outlived the entry that named it. */
    if (throng_find(copy, THRONG_GOAL, name, &goal, NULL) != THRONG_OK) {
        throng_scenario_release(copy);
        return false;
    }
    assert_ok(throng_solver_create(copy, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
    throng_error error;
    expect(t, throng_solver_start(solver, state.chars, &error) == THRONG_OK, error.message);
    throng_status status = throng_solve(solver, goal, &plan, NULL);
    throng_solver_destroy(solver);
    throng_scenario_release(copy);
    return status == THRONG_OK;
}

static void check_reason(const trial *t, throng_agent agent) {
    throng_agent_info info = info_of(&t->unbroken, agent);
    if (info.activity == THRONG_IDLE)
        return;
    if (info.activity == THRONG_STUCK && info.area != THRONG_NONE) {
        bool is_area_west = box_of(t, info.area).east < MIXED_WEST_ROOM_END;
        EXPECT(t, are_rooms_apart(t) && (is_area_west ? info.x > MIXED_WEST_ROOM_END
                                                      : info.x < MIXED_EAST_ROOM_START));
    } else if (info.activity == THRONG_STUCK) {
        EXPECT(t, !has_plan(t, agent, info.goal));
    } else if (info.stage == THRONG_TRAVELLING) {
        EXPECT(t, t->scenario.has_floor && is_door_shut(t, 1) &&
                      strstr(t->text, "8..11], when_closed: wait"));
    } else {
        EXPECT(t,
               info.stage == THRONG_IN_QUEUE &&
                   (cannot_serve(t, info.area) || has_short_crew(t, info.area, info.step.action)));
    }
}

static void check_rest(trial *t) {
    throng_views views;
    assert_ok(throng_get_views(t->unbroken.world, &views, NULL));
    for (size_t row = 0; row < views.rows; row++)
        if (throng_agent_at(t->unbroken.world, row))
            check_reason(t, throng_agent_at(t->unbroken.world, row));
    throng_stats before = stats_of(&t->unbroken);
    run_ticks(&t->unbroken, (int)(200 / t->scenario.tick));
    throng_stats after = stats_of(&t->unbroken);
    EXPECT(t, after.steps == before.steps && after.finished == before.finished &&
                  after.spawned == before.spawned && after.stuck == before.stuck &&
                  after.idle == before.idle);
}

static bool may_give_up_on_a_crew(const trial *t) {
    bool may = false;
    for (int action = 0; action < MIXED_ACTIONS; action++) {
        const char *line = strstr(t->text, text_format("{name: A%d,", action).chars);
        const char *patience = strstr(line, "patience");
        may |= shares_of_action(&t->scenario, action).crew > 1 && patience &&
               patience < strchr(line, '\n');
    }
    return may;
}

static throng_ending run_to_ending(trial *t) {
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON && seconds_of(t) < LONGEST_SECONDS) {
        tick(t, one_in(&t->dice, 50));
        assert_ok(throng_get_ending(t->unbroken.world, ENDLESS_SECONDS, &ending, NULL));
    }
    return ending;
}

/* Returns whether everyone left. */
static int run_trial(int seed, const void *context) {
    (void)context;
    trial t = {.dice = dice_from(seed)};
    t.scenario = draw_mixed_scenario(&t.dice);
    t.scenario.names_files = true;
    t.text = write_mixed_scenario(&t.scenario, NULL);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.threads = 1;
    def.times_journeys = true;
    def.work_budget = one_in(&t.dice, 3) ? 200 : def.work_budget;
    def.moves_per_tick = one_in(&t.dice, 3) ? (uint64_t)roll_between(&t.dice, 2, 8) : 0;
    t.unbroken = open_stage(compile_and_destroy(read_text(&t, t.text)), &def);
    t.resumed = open_stage(compile_and_destroy(read_text(&t, t.text)), &def);

    note_actions_with_areas(&t);

    int odds = (int)(30 / t.scenario.tick);
    while (seconds_of(&t) < CALM_SECONDS - 1) {
        bool edits = one_in(&t.dice, odds);
        if (edits)
            edit(&t);
        if (one_in(&t.dice, odds))
            resume(&t);
        if (seed % 2 == 0)
            give_orders(&t);
        tick(&t, edits || one_in(&t.dice, 5));
    }
    throng_ending ending = run_to_ending(&t);
    check_counts(&t);
    check_results(&t);
    /* Those who give up at an area that will never serve them, or on a crew, try again for ever,
     * and so do the stuck whose search reads a timer. */
    throng_stats stats = stats_of(&t.unbroken);
    if (ending == THRONG_OVER || ending == THRONG_AT_REST)
        check_rest(&t);
    else
        EXPECT(&t, is_any_area_out_of_service(&t) || are_rooms_apart(&t) ||
                       may_give_up_on_a_crew(&t) ||
                       (stats.stuck > 0 && stats.stuck + stats.idle == stats.active));
    close_stage(&t.unbroken);
    close_stage(&t.resumed);
    free(t.text);
    return ending == THRONG_OVER;
}

TEST(every_agent_finishes_or_idles_or_is_held_for_a_true_reason) {
    assert_true(try_seeds(60, run_trial, NULL) > 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(every_agent_finishes_or_idles_or_is_held_for_a_true_reason),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
