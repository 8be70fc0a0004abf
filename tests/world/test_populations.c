/* Populations from arrays: each agent gets its own row, in its own tick. */
#include "support/hardship.h"
#include "support/stage.h"
#include "support/threads.h"

#include <math.h>
#include <string.h>

enum { ROWS = 5000, LAST_TICK = 40, NO_CELL = UINT8_MAX };

static const char *const town =
    "facts: [Rich, {name: Coins, range: 0..300}]\n"
    "kinds: [{name: Adult}, {name: Child, goals: Play}, {name: Elder}]\n"
    "attributes: [{name: Mood, starts: 0.25, range: -1..1}, {name: Age, starts: 7}]\n"
    "actions: [{name: Work, takes: 900}, {name: Play, takes: 900}, {name: Nap, takes: 900}]\n";
static const char *const kind_labels[] = {"Child", "elder", "Adult"};
static const char *const goal_labels[] = {"Nap", "Play"};

typedef struct census {
    uint8_t rich[ROWS], kind[ROWS], goal[ROWS];
    uint16_t coins[ROWS];
    float mood[ROWS];
    double arrives[ROWS];
    throng_population_column columns[6];
} census;

static uint8_t cell_below(dice *d, int count) {
    return one_in(d, 4) ? NO_CELL : (uint8_t)roll(d, count);
}

/* Its last column is `arrives`. */
static throng_population draw_census(census *c, int seed, size_t column_count) {
    dice d = dice_from(seed);
    for (size_t row = 0; row < ROWS; row++) {
        c->rich[row] = cell_below(&d, 2);
        c->kind[row] = cell_below(&d, 3);
        c->goal[row] = cell_below(&d, 2);
        c->coins[row] = one_in(&d, 4) ? UINT16_MAX : (uint16_t)roll(&d, 301);
        c->mood[row] = one_in(&d, 4) ? NAN : (float)roll_between(&d, -8, 8) / 8;
        c->arrives[row] = one_in(&d, 2) ? (double)NAN : roll(&d, 2 * LAST_TICK + 1) / 2.0;
    }
    const throng_population_column columns[] = {{"Rich", THRONG_UINT8, .cells = c->rich},
                                                {"kind", THRONG_UINT8, c->kind, kind_labels, 3},
                                                {"goal", THRONG_UINT8, c->goal, goal_labels, 2},
                                                {"coins", THRONG_UINT16, .cells = c->coins},
                                                {"Mood", THRONG_FLOAT, .cells = c->mood},
                                                {"arrives", THRONG_DOUBLE, .cells = c->arrives}};
    memcpy(c->columns, columns, sizeof columns);
    return (throng_population){ROWS, c->columns, .column_count = column_count};
}

static throng_entry_def town_entry(throng_population population) {
    static const throng_start_state state = {1, "Rich, Coins = 5"};
    static const throng_share kinds[] = {{1, "Adult"}, {0, "Child"}, {0, "Elder"}};
    throng_entry_def def = throng_default_entry();
    def.name = "Town";
    def.goals = "Work";
    def.states = &state;
    def.state_count = 1;
    def.kinds = kinds;
    def.kind_count = population.rows > 0 ? 1 : 3;
    def.population = population;
    return def;
}

static throng_builder *town_with(throng_population population) {
    throng_builder *builder = builder_from(town);
    throng_entry_def def = town_entry(population);
    assert_ok(throng_add_entry(builder, &def, NULL));
    return builder;
}

static uint32_t fact_of(const stage *s, throng_agent agent, const char *name) {
    stage own = *s;
    own.scenario = throng_world_scenario(s->world);
    own.hero = agent;
    return hero_fact(&own, name);
}

static void assert_is_row(const stage *s, throng_agent agent, const census *c, size_t row) {
    const char *kind = c->kind[row] == NO_CELL ? "Adult" : kind_labels[c->kind[row]];
    const char *goal = c->goal[row] != NO_CELL ? goal_labels[c->goal[row]]
                       : c->kind[row] == 0     ? "Play"
                                               : "Work";
    assert_int_equal(fact_of(s, agent, "Rich"), c->rich[row] != 0);
    assert_int_equal(fact_of(s, agent, "Coins"), c->coins[row] == UINT16_MAX ? 5 : c->coins[row]);
    for (size_t i = 0; i < COUNT_OF(kind_labels); i++)
        assert_int_equal(fact_of(s, agent, kind_labels[i]), strcmp(kind, kind_labels[i]) == 0);
    assert_string_equal(
        throng_name(throng_world_scenario(s->world), THRONG_GOAL, info_of(s, agent).goal), goal);
    float mood, age;
    assert_ok(throng_get_attribute(s->world, &agent, 1, 0, &mood, NULL));
    assert_ok(throng_get_attribute(s->world, &agent, 1, 1, &age, NULL));
    assert_true(mood == (isnan(c->mood[row]) ? 0.25F : c->mood[row]) && age == 7);
}

static int tick_of(const census *c, size_t row) {
    return isnan(c->arrives[row]) ? 0 : (int)ceil(c->arrives[row]);
}

TEST(rows_arrive_in_their_ticks_and_in_order_through_snapshots_and_edits) {
    static census c;
    dice d = dice_from(1);
    throng_builder *builder = town_with(draw_census(&c, 1, 6));
    stage s = open_stage(compile_and_destroy(town_with(draw_census(&c, 1, 6))), NULL);
    stage unbroken = open_stage(compile_and_destroy(town_with(draw_census(&c, 1, 6))), NULL);
    size_t spawned = 0;
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        if (tick % 3 == 0)
            pass_through_snapshot(&s.world, builder, &d);
        if (tick % 7 == 0) {
            assert_ok(throng_edit(s.world, builder, NULL));
            assert_ok(throng_edit(unbroken.world, builder, NULL));
        }
        run_ticks(&s, 1);
        run_ticks(&unbroken, 1);
        for (size_t row = 0; row < ROWS; row++)
            if (tick_of(&c, row) == tick)
                assert_is_row(&s, throng_agent_at(s.world, spawned++), &c, row);
        assert_int_equal(stats_of(&s).spawned, spawned);
        assert_int_equal(stats_of(&s).digest, stats_of(&unbroken).digest);
    }
    assert_int_equal(spawned, ROWS);
    throng_builder_destroy(builder);
    close_stage(&s);
    close_stage(&unbroken);
}

TEST(a_run_waits_for_a_late_row_and_skips_to_it) {
    const double arrives[] = {70000, 5000, 0, 4097};
    const throng_population_column column = {"arrives", THRONG_DOUBLE, .cells = arrives};
    throng_builder *builder = builder_from("actions: [{name: Work}]\n");
    throng_entry_def def = throng_default_entry();
    def.name = "Door";
    def.goals = "Work";
    def.population = (throng_population){COUNT_OF(arrives), &column, .column_count = 1};
    assert_ok(throng_add_entry(builder, &def, NULL));
    stage s = open_stage(compile_and_destroy(builder), NULL);
    text ticks = {""};
    throng_ending ending = THRONG_GOES_ON;
    for (int turns = 0; ending == THRONG_GOES_ON; turns++) {
        assert_true(turns < 100);
        assert_ok(throng_skip_to(s.world, 100000, &(uint64_t){0}, NULL));
        run_ticks(&s, 1);
        if (s.events.arrival_count > 0)
            text_join(&ticks, " ", text_format("%d", (int)s.events.tick).chars);
        assert_ok(throng_get_ending(s.world, 10, &ending, NULL));
    }
    assert_int_equal(ending, THRONG_OVER);
    assert_string_equal(ticks.chars, "0 4097 5000 70000");
    close_stage(&s);
}

TEST(rows_still_come_after_an_edit_leaves_their_entry_no_goal) {
    const uint8_t arrives[] = {2, 2}, goals[] = {0, NO_CELL};
    const throng_population_column columns[] = {{"arrives", THRONG_UINT8, .cells = arrives},
                                                {"goal", THRONG_UINT8, goals, goal_labels, 1}};
    throng_builder *builder =
        builder_from("actions: [{name: Nap}, {name: Buy, needs: Key}, {name: Find, gives: Key}]\n");
    throng_entry_def def = throng_default_entry();
    def.name = "Door";
    def.goals = "Buy";
    def.population = (throng_population){2, columns, .column_count = 2};
    assert_ok(throng_add_entry(builder, &def, NULL));
    throng_scenario *scenario;
    assert_ok(throng_compile(builder, &scenario, NULL));
    stage s = open_stage(scenario, NULL);
    run_ticks(&s, 1);
    assert_ok(throng_drop(builder, THRONG_ACTION, "Find", NULL));
    assert_ok(throng_edit(s.world, builder, NULL));
    run_ticks(&s, 2);
    assert_true(stats_of(&s).spawned == 2 && stats_of(&s).idle == 1 && stats_of(&s).steps == 1);
    throng_builder_destroy(builder);
    close_stage(&s);
}

TEST(a_number_of_agents_takes_the_first_starting_rows_and_draws_any_more) {
    static census c;
    for (uint64_t agents = 10; agents <= 10000; agents *= 1000) {
        throng_world_def def = throng_default_world();
        def.agents = agents;
        stage s = open_stage(compile_and_destroy(town_with(draw_census(&c, 2, 6))), &def);
        run_ticks(&s, 1);
        assert_int_equal(stats_of(&s).spawned, agents);
        size_t later = 0;
        for (size_t row = 0, spawned = 0; row < ROWS; row++)
            if (tick_of(&c, row) > 0)
                later++;
            else if (spawned < agents)
                assert_is_row(&s, throng_agent_at(s.world, spawned++), &c, row);
        run_ticks(&s, LAST_TICK);
        assert_int_equal(stats_of(&s).spawned, agents + later);
        close_stage(&s);
    }
}

TEST(rows_whose_time_finds_their_entry_closed_never_come) {
    static census c;
    stage s = open_stage(compile_and_destroy(town_with(draw_census(&c, 3, 6))), NULL);
    run_ticks(&s, 10);
    assert_ok(throng_set_open(s.world, THRONG_ENTRY, 0, false, NULL));
    run_ticks(&s, 10);
    assert_ok(throng_set_open(s.world, THRONG_ENTRY, 0, true, NULL));
    run_ticks(&s, LAST_TICK);
    size_t expected = 0;
    for (size_t row = 0; row < ROWS; row++)
        expected += tick_of(&c, row) / 10 != 1;
    assert_int_equal(stats_of(&s).spawned, expected);
    close_stage(&s);
}

static throng_spawn_def spawn_of(throng_population population) {
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    def.count = population.rows;
    def.population = population;
    return def;
}

TEST(a_host_spawns_rows_into_the_gaps_that_others_left) {
    static census c;
    static throng_agent agents[ROWS];
    stage s = open_stage(compile_and_destroy(town_with((throng_population){0})), NULL);
    for (int seed = 0; seed < 3; seed++) {
        throng_spawn_def def = spawn_of(draw_census(&c, seed, 5));
        assert_ok(throng_spawn(s.world, &def, agents, NULL));
        run_ticks(&s, 1);
        for (size_t row = 0; row < ROWS; row++) {
            assert_is_row(&s, agents[row], &c, row);
            if (row % 3 == 0)
                assert_ok(throng_remove(s.world, &agents[row], 1, NULL, NULL));
        }
    }
    close_stage(&s);
}

TEST(a_bad_spawn_names_its_row_and_changes_nothing) {
    static const char *const labels[] = {"Work", "Wrok"};
    static const double cells[] = {0, 1, 2.5, 400};
    static const struct {
        throng_population_column column;
        size_t rows;
        const char *phrase;
    } cases[] = {
        {{"Coins", THRONG_DOUBLE, .cells = cells},
         3,
         "row 2 of the population, from 0: 'Coins' must be a whole number from 0 to 300, not 2.5"},
        {{"Coins", THRONG_DOUBLE, .cells = cells + 3}, 1, "not 400"},
        {{"Mood", THRONG_DOUBLE, .cells = cells}, 3, "from -1 to 1, not 2.5"},
        {{"speed", THRONG_DOUBLE, .cells = cells}, 1, "'speed' must be a number from 0.001"},
        {{"goal", THRONG_DOUBLE, cells, labels, 2}, 2, "did you mean 'Work'?"},
        {{"goal", THRONG_DOUBLE, cells, labels, 1}, 2, "from 0 to 0, not 1"},
        {{"kind", THRONG_DOUBLE, .cells = cells + 3}, 1, "from 0 to 2, not 400"},
        {{"Rich", THRONG_DOUBLE, cells, labels, 2}, 1, "must be a number, not 'Work'"},
        {{"Coinz", THRONG_DOUBLE, .cells = cells}, 1, "did you mean 'Coins'?"},
        {{"arrives", THRONG_DOUBLE, .cells = cells}, 1, "only for an entry's rows"},
        {{"Rich", THRONG_DOUBLE, .cells = NULL}, 1, "requires"}};
    stage s = open_stage(compile_and_destroy(town_with((throng_population){0})), NULL);
    uint64_t digest = stats_of(&s).digest;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_spawn_def def =
            spawn_of((throng_population){cases[i].rows, &cases[i].column, .column_count = 1});
        throng_error error;
        assert_int_equal(throng_spawn(s.world, &def, NULL, &error), THRONG_BAD_INPUT);
        if (!strstr(error.message, cases[i].phrase))
            fail_msg("expected \"%s\" in: %s", cases[i].phrase, error.message);
    }
    assert_true(stats_of(&s).spawned == 0 && stats_of(&s).digest == digest);
    close_stage(&s);
}

static const char *const houses =
    "targets: Home, Job\nactions: [{name: Sleep, target: Home, takes: 99}]\n"
    "areas: [{name: 'House<i>', for: i in 0..2, action: Sleep, holds: 2}]\n";

/* Each agent's area for a target, or "-". */
static text targets_of(const stage *s, uint32_t target) {
    text list = {""};
    for (size_t row = 0; row < stats_of(s).spawned; row++) {
        throng_agent agent = throng_agent_at(s->world, row);
        uint8_t kind;
        uint64_t id;
        assert_ok(throng_get_targets(s->world, &agent, 1, target, &kind, &id, NULL));
        text_join(&list, " ", kind == THRONG_AREA_TARGET ? text_format("%d", (int)id).chars : "-");
    }
    return list;
}

TEST(a_spawn_gives_targets_only_if_every_area_can_hold_its_rows) {
    stage s = open_stage(scenario_from(houses), NULL);
    uint32_t homes[] = {2, 2, THRONG_NONE, 0}, jobs[] = {2, 1, 1, 1};
    const throng_population_column columns[] = {{"Home", THRONG_UINT32, .cells = homes},
                                                {"Job", THRONG_UINT32, .cells = jobs}};
    throng_spawn_def def = spawn_of((throng_population){4, columns, .column_count = 2});
    def.entry = THRONG_NONE;
    throng_error error;
    assert_int_equal(throng_spawn(s.world, &def, NULL, &error), THRONG_BAD_INPUT);
    assert_non_null(strstr(error.message, "row 3 of the population, from 0: 'House1' holds 2"));
    jobs[3] = 3;
    assert_int_equal(throng_spawn(s.world, &def, NULL, &error), THRONG_BAD_INPUT);
    assert_non_null(strstr(error.message, "under 'Job', 3 is the id of no area"));
    jobs[3] = THRONG_NONE;
    assert_ok(throng_spawn(s.world, &def, NULL, NULL));
    run_ticks(&s, 1);
    assert_string_equal(targets_of(&s, 0).chars, "2 2 - 0");
    assert_string_equal(targets_of(&s, 1).chars, "2 1 1 -");
    assert_int_equal(throng_spawn(s.world, &def, NULL, NULL), THRONG_BAD_INPUT);
    close_stage(&s);
}

TEST(a_later_row_whose_area_is_full_comes_without_it) {
    const uint8_t homes[] = {1, 1, 1, 2}, arrives[] = {3, 0, 0, 3};
    const throng_population_column columns[] = {{"Home", THRONG_UINT8, .cells = homes},
                                                {"arrives", THRONG_UINT8, .cells = arrives}};
    throng_builder *builder = builder_from(houses);
    throng_entry_def def = throng_default_entry();
    def.name = "Door";
    def.population = (throng_population){4, columns, .column_count = 2};
    assert_ok(throng_add_entry(builder, &def, NULL));
    throng_scenario *scenario;
    assert_ok(throng_compile(builder, &scenario, NULL));
    stage s = open_stage(scenario, NULL);
    run_ticks(&s, 4);
    assert_string_equal(targets_of(&s, 0).chars, "1 1 - 2");
    close_stage(&s);

    def.name = "Another door";
    assert_ok(throng_add_entry(builder, &def, NULL));
    assert_int_equal(throng_compile(builder, &scenario, NULL), THRONG_BAD_INPUT);
    assert_ok(throng_drop(builder, THRONG_ENTRY, "Door", NULL));
    throng_scenario_release(compile_and_destroy(builder));
}

TEST(lack_of_memory_loses_and_repeats_no_row) {
    static census c;
    throng_scenario *scenario = compile_and_destroy(town_with(draw_census(&c, 4, 6)));
    throng_spawn_def spawn = spawn_of((throng_population){ROWS, c.columns, .column_count = 5});
    uint64_t digest = 0;
    for (size_t failing = 0, total = 1; failing <= total; failing++) {
        heap h = {0};
        throng_world_def def = throng_default_world();
        def.allocator = allocator_of(&h);
        def.threads = 1;
        stage s = {0};
        assert_ok(throng_world_create(scenario, &def, &s.world, NULL));
        size_t before = h.allocations;
        h.failing_at = failing ? before + failing : 0;
        for (int tick = 0; tick < 4; tick++) {
            assert_ok_on_retry(throng_tick(s.world, NULL, NULL));
            assert_ok_on_retry(throng_spawn(s.world, &spawn, NULL, NULL));
        }
        total = failing ? total : h.allocations - before;
        digest = failing ? digest : stats_of(&s).digest;
        assert_int_equal(stats_of(&s).digest, digest);
        throng_world_destroy(s.world);
        assert_int_equal(h.bytes_held, 0);
    }
    throng_scenario_release(scenario);
}

TEST(goals_are_drawn_by_their_weights) {
    stage s = open_stage(
        scenario_from(
            "actions: [{name: A}, {name: B}, {name: C}, {name: D, gives: [X, Y]}]\n"
            "kinds: [{name: Plain}, {name: Odd, goals: {C: 1, B: 0, X & Y: 4}}]\n"
            "entries: [{name: E, agents: 40000, kinds: [Plain, Odd], goals: {A: 3, B: 1}}]\n"),
        NULL);
    run_ticks(&s, 1);
    assert_in_range(times_begun(&s, "A"), 14600, 15400);
    assert_in_range(times_begun(&s, "B"), 4700, 5300);
    assert_in_range(times_begun(&s, "C"), 3700, 4300);
    assert_in_range(times_begun(&s, "D"), 15600, 16400);
    close_stage(&s);
}

/* Cut off at its mean, the curve is the half-normal one, whose mean is 100 * sqrt(2 / pi). */
TEST(normal_durations_have_their_mean_and_spread_and_are_drawn_again_below_zero) {
    const struct {
        const char *takes;
        double mean, deviation;
    } cases[] = {{"normal 100, 20", 100, 20}, {"normal 0, 100", 79.79, 60.28}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stage s = open_stage(
            scenario_from(text_format("actions: [{name: A, takes: '%s'}]\n", cases[i].takes).chars),
            NULL);
        spawn_many(&s, 20000, "A", NULL);
        double sum = 0, squares = 0;
        for (run_ticks(&s, 1); !throng_is_over(s.world);) {
            run_ticks(&s, 1);
            sum += (double)(s.events.count * s.events.tick) / 20000;
            squares += (double)(s.events.count * s.events.tick * s.events.tick) / 20000;
        }
        assert_true(fabs(sum - cases[i].mean) < 1.5);
        assert_true(fabs(sqrt(squares - sum * sum) - cases[i].deviation) < 1.5);
        close_stage(&s);
    }
}

TEST(one_call_gives_each_agent_its_own_value_or_none_of_them) {
    stage s = open_stage(scenario_from(town), NULL);
    throng_agent agents[] = {spawn_one(&s, NULL, NULL), 0, spawn_one(&s, NULL, NULL)};
    uint32_t coins = index_of(s.scenario, THRONG_FACT, "Coins"), values[] = {7, 8, 300};
    uint8_t statuses[3];
    assert_int_equal(throng_set_facts(s.world, agents, 3, coins, values, statuses, NULL),
                     THRONG_STALE);
    assert_int_equal(statuses[1], THRONG_STALE);
    assert_int_equal(
        throng_set_facts(s.world, agents, 3, coins, (uint32_t[]){1, 1, 301}, NULL, NULL),
        THRONG_BAD_INPUT);
    assert_true(fact_of(&s, agents[0], "Coins") == 7 && fact_of(&s, agents[2], "Coins") == 300);
    close_stage(&s);
}

TEST(speeds_come_from_rows_and_from_one_call) {
    stage s = open_stage(scenario_from("actions: [{name: Go}]\n"
                                       "areas: [{name: Far, action: Go, at: [1000, 0]}]\n"
                                       "entries: [{name: E, goals: Go, at: [0, 0], speed: 3}]\n"),
                         NULL);
    const float speeds[] = {2, NAN};
    const throng_population_column column = {"speed", THRONG_FLOAT, .cells = speeds};
    throng_spawn_def def = spawn_of((throng_population){2, &column, .column_count = 1});
    throng_agent agents[2];
    assert_ok(throng_spawn(s.world, &def, agents, NULL));
    run_ticks(&s, 10);
    assert_true(fabs(info_of(&s, agents[0]).x - 20) < 0.5 &&
                fabs(info_of(&s, agents[1]).x - 30) < 0.5);
    assert_int_equal(throng_set_speeds(s.world, agents, 2, (double[]){5, 0}, NULL, NULL),
                     THRONG_BAD_INPUT);
    assert_ok(throng_set_speeds(s.world, agents, 2, (double[]){5, 1}, NULL, NULL));
    run_ticks(&s, 10);
    assert_true(fabs(info_of(&s, agents[0]).x - 70) < 0.5 &&
                fabs(info_of(&s, agents[1]).x - 40) < 0.5);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_arrive_in_their_ticks_and_in_order_through_snapshots_and_edits),
        cmocka_unit_test(a_run_waits_for_a_late_row_and_skips_to_it),
        cmocka_unit_test(rows_still_come_after_an_edit_leaves_their_entry_no_goal),
        cmocka_unit_test(a_number_of_agents_takes_the_first_starting_rows_and_draws_any_more),
        cmocka_unit_test(rows_whose_time_finds_their_entry_closed_never_come),
        cmocka_unit_test(a_host_spawns_rows_into_the_gaps_that_others_left),
        cmocka_unit_test(a_bad_spawn_names_its_row_and_changes_nothing),
        cmocka_unit_test(a_spawn_gives_targets_only_if_every_area_can_hold_its_rows),
        cmocka_unit_test(a_later_row_whose_area_is_full_comes_without_it),
        cmocka_unit_test(lack_of_memory_loses_and_repeats_no_row),
        cmocka_unit_test(goals_are_drawn_by_their_weights),
        cmocka_unit_test(
            normal_durations_have_their_mean_and_spread_and_are_drawn_again_below_zero),
        cmocka_unit_test(one_call_gives_each_agent_its_own_value_or_none_of_them),
        cmocka_unit_test(speeds_come_from_rows_and_from_one_call),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
