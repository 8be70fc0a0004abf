#include "support/check.h"
#include "support/scenarios.h"

#include <stdio.h>

static throng_world *open_station(uint64_t agents) {
    throng_world_def def = throng_default_world();
    throng_scenario *scenario = example_scenario("station.yaml");
    throng_world *world;
    def.agents = agents;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    throng_scenario_release(scenario);
    return world;
}

static const void *item_of(throng_column column, size_t index) {
    assert_true(index < column.count);
    return (const char *)column.data + index * column.stride;
}

static uint32_t number_in(throng_column column, size_t index) {
    return *(const uint32_t *)item_of(column, index);
}

TEST(views_show_what_the_copying_calls_return) {
    throng_world *world = open_station(500);
    uint32_t ticket = index_of(throng_world_scenario(world), THRONG_FACT, "HasTicket");
    for (int tick = 0; tick < 130; tick++)
        assert_ok(throng_tick(world, NULL, NULL));
    throng_views views;
    throng_fact_view tickets;
    throng_stats stats;
    assert_ok(throng_get_views(world, &views, NULL));
    assert_ok(throng_view_fact(world, ticket, &tickets, NULL));
    throng_get_stats(world, &stats);

    for (size_t row = 0; row < views.rows; row++) {
        throng_agent agent = throng_agent_at(world, row);
        assert_int_equal(agent == 0, views.vacant[row / 64] >> row % 64 & 1);
        if (agent == 0)
            continue;
        throng_agent_info info;
        uint32_t value, cursor = number_in(views.cursors, row);
        assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
        assert_ok(throng_get_fact(world, &agent, 1, ticket, &value, NULL));
        assert_int_equal(number_in(views.numbers, row), info.number);
        assert_int_equal(number_in(views.actions, cursor), info.step.action);
        assert_int_equal(number_in(views.goals, cursor), info.goal);
        assert_int_equal(
            *(const uint64_t *)item_of(tickets.words, row) >> tickets.shift & tickets.mask, value);
        stats.active--;
    }
    assert_int_equal(stats.active, 0);
    throng_world_destroy(world);
}

/* "Action<Task<Goal" for each step. */
static void assert_plan(throng_world *world, throng_agent agent, const char *expected,
                        const char *obstacle) {
    const throng_scenario *scenario = throng_world_scenario(world);
    throng_agent_plan plan;
    char told[500] = "";
    assert_ok(throng_get_plan(world, agent, &plan, NULL));
    FILE *out = fmemopen(told, sizeof told, "w");
    for (const throng_reasoned_step *step = plan.steps; step < plan.steps + plan.step_count;
         step++) {
        (void)fprintf(out, "%s%s", step > plan.steps ? " " : "",
                      throng_name(scenario, THRONG_ACTION, step->step.action));
        for (uint32_t i = 0; i < step->reason_count; i++)
            (void)fprintf(out, "<%s",
                          throng_name(scenario, THRONG_GOAL, plan.reasons[step->first_reason + i]));
    }
    assert_int_equal(fclose(out), 0);
    assert_string_equal(told, expected);
    assert_int_equal(plan.is_whole, *obstacle == '\0');
    assert_true(*obstacle ? strstr(plan.obstacle, obstacle) != NULL : *plan.obstacle == '\0');
}

TEST(an_agent_tells_its_remaining_plan_and_why) {
    throng_world *world = open_station(0);
    const throng_scenario *scenario = throng_world_scenario(world);
    throng_spawn_def def = throng_default_spawn();
    throng_agent agent, penniless;
    def.goal = index_of(scenario, THRONG_GOAL, "Boarded2");
    def.facts = "Outside, HasTicket";
    assert_ok(throng_spawn(world, &def, &agent, NULL));
    def.facts = "Outside";
    assert_ok(throng_spawn(world, &def, &penniless, NULL));

    for (int tick = 0; tick < 2; tick++) {
        assert_plan(
            world, agent,
            "EnterGate<InsideStation<AtPlatform2<Boarded2 GoToPlatform2<AtPlatform2<Boarded2 "
            "WaitAtPlatform2<Train2Here<Boarded2 BoardTrain2<Boarded2",
            "");
        assert_plan(world, penniless, "", "BuyTicket needs HasMoney");
        assert_ok(throng_tick(world, NULL, NULL));
    }
    throng_agent_plan plan;
    assert_ok(throng_remove(world, &agent, 1, NULL, NULL));
    assert_int_equal(throng_get_plan(world, agent, &plan, NULL), THRONG_STALE);
    throng_world_destroy(world);
}

TEST(planning_ahead_saves_misses_and_changes_nothing) {
    throng_stats stats[2];
    for (int ahead = 0; ahead < 2; ahead++) {
        throng_world *world = open_station(3000);
        for (int tick = 0; tick < 700; tick++) {
            assert_ok(throng_tick(world, NULL, NULL));
            for (bool done = !ahead; !done;)
                assert_ok(throng_plan_ahead(world, 0, &done, NULL));
        }
        throng_get_stats(world, &stats[ahead]);
        throng_world_destroy(world);
    }
    assert_int_equal(stats[0].digest, stats[1].digest);
    assert_true(stats[1].profile_misses < stats[0].profile_misses * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_show_what_the_copying_calls_return),
        cmocka_unit_test(an_agent_tells_its_remaining_plan_and_why),
        cmocka_unit_test(planning_ahead_saves_misses_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
