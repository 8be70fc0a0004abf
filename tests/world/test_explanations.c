/* throng_explain, on scenarios whose answers are known. */
#include "support/heap.h"
#include "support/mixed_scenario.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "throng/formats.h"

static const char errand[] =
    "facts: [Car, Licence, Fuel, Dry]\n"
    "actions:\n"
    "  - {name: Start, takes: 5}\n"
    "  - {name: Drive, needs: Fuel, takes: 5}\n"
    "  - {name: Swim, gives: -Dry, takes: 5}\n"
    "  - {name: Cycle, takes: 5}\n"
    "  - {name: Walk, takes: 5}\n"
    "  - {name: Shop, needs: Dry, takes: 5}\n"
    "  - {name: Hide, takes: 5}\n"
    "tasks:\n"
    "  - {name: Motor, methods: [{do: [Start, Drive]}]}\n"
    "  - name: Go\n"
    "    methods: [{needs: Licence, do: Drive}, {do: [Walk, Motor]}, {do: Swim}, {do: Cycle},\n"
    "              {do: Walk}]\n"
    "  - {name: Errand, methods: [{do: [Go, Shop]}]}\n";

static throng_explanation explain_hero(const stage *s) {
    throng_explanation found;
    assert_ok(throng_explain(s->world, s->hero, &found, NULL));
    return found;
}

static void assert_first_line(const stage *s, const char *expected) {
    const char *all = explain_hero(s).text;
    assert_string_equal(text_format("%.*s", (int)strcspn(all, "\n"), all).chars, expected);
}

static void assert_goal(const stage *s, uint32_t goal, const char *name) {
    assert_string_equal(throng_name(s->scenario, THRONG_GOAL, goal), name);
}

TEST(each_rejected_method_names_the_test_that_it_failed) {
    stage s = open_story(errand, "Errand", "Dry");
    run_ticks(&s, 1);
    throng_explanation found = explain_hero(&s);
    assert_string_equal(
        found.text,
        "Agent 0 is acting: Cycle\n"
        "Following: Errand, its own goal\n"
        "  Steps: Cycle, Shop\n"
        "  Task Errand\n"
        "    * 1. Go, Shop: taken\n"
        "    Task Go\n"
        "      - 1. Drive: rejected: it needs Licence, which does not hold\n"
        "      - 2. Walk, Motor: rejected at Motor: Drive needs Fuel, which does not hold and "
        "which no action gives (on the way to Motor)\n"
        "      - 3. Swim: rejected for what follows: Shop needs Dry, which does not hold after "
        "Swim\n"
        "      * 4. Cycle: taken\n"
        "      - 5. Walk: possible now\n"
        "Scores and reasons go by the facts as they are now, not as they were at the choice.\n");
    const throng_explained_method *methods = found.plans[0].tasks[1].methods;
    assert_int_equal(methods[0].verdict, THRONG_METHOD_UNMET);
    assert_goal(&s, methods[0].dead_end.need, "Licence");
    assert_int_equal(methods[1].failed_step, 1);
    assert_goal(&s, methods[1].dead_end.goal, "Drive");
    assert_goal(&s, methods[1].dead_end.need, "Fuel");
    assert_int_equal(methods[1].dead_end.task_count, 1);
    assert_goal(&s, methods[1].dead_end.tasks[0], "Motor");
    assert_int_equal(methods[2].dead_end.undone_by, index_of(s.scenario, THRONG_ACTION, "Swim"));

    set_hero_fact(&s, "Fuel", 1);
    methods = explain_hero(&s).plans[0].tasks[1].methods;
    assert_int_equal(methods[1].verdict, THRONG_METHOD_POSSIBLE);
    assert_int_equal(methods[3].verdict, THRONG_METHOD_TAKEN);
    close_stage(&s);
}

TEST(a_bar_shows_its_time_and_the_method_that_it_rules_out) {
    stage s = open_story(errand, "Errand", "Dry");
    run_ticks(&s, 1);
    fail_hero_action(&s);
    run_ticks(&s, 3);
    throng_explanation found = explain_hero(&s);
    assert_int_equal(found.bar_count, 1);
    assert_int_equal(found.bars[0].action, index_of(s.scenario, THRONG_ACTION, "Cycle"));
    assert_false(found.bars[0].is_closed);
    assert_float_equal(found.bars[0].seconds, 7, 0);
    assert_int_equal(found.plans[0].tasks[1].methods[3].dead_end.cause, THRONG_CAUSE_BARRED);
    close_stage(&s);
}

TEST(an_action_with_no_open_area_is_closed_to_all) {
    stage s = open_story("actions: [{name: Lift, takes: 5}, {name: Climb, takes: 5}]\n"
                         "tasks: [{name: Up, methods: [{do: Lift}, {do: Climb}]}]\n"
                         "areas: [{name: Car, action: Lift, at: [0, 0]}]\n",
                         "Up", NULL);
    assert_ok(throng_set_open(s.world, THRONG_AREA, 0, false, NULL));
    run_ticks(&s, 2);
    throng_explanation found = explain_hero(&s);
    assert_int_equal(found.bar_count, 1);
    assert_true(found.bars[0].is_closed);
    assert_int_equal(found.plans[0].tasks[0].methods[0].dead_end.cause, THRONG_CAUSE_CLOSED);
    assert_non_null(strstr(found.text, "Closed to all: Lift\n"));
    close_stage(&s);
}

TEST(a_stuck_agent_is_followed_down_to_its_dead_end) {
    stage s = open_story("facts: [Key, Rich]\n"
                         "actions:\n"
                         "  - {name: Spend, gives: -Rich}\n"
                         "  - {name: Bribe, needs: Rich}\n"
                         "  - {name: Unlock, needs: Key}\n"
                         "tasks:\n"
                         "  - {name: Enter, methods: [{needs: Rich, do: Bribe}, {do: Unlock}]}\n"
                         "  - {name: Night, methods: [{do: [Spend, Enter]}]}\n",
                         "Night", "Rich");
    run_ticks(&s, 1);
    const throng_explained_plan *plan = explain_hero(&s).plans;
    assert_int_equal(plan->task_count, 2);
    assert_true(plan->tasks[0].is_ahead && plan->tasks[1].is_ahead);
    assert_int_equal(plan->tasks[0].methods[0].failed_step, 1);
    assert_goal(&s, plan->tasks[1].goal, "Enter");
    /* The agent is rich now, but will not be by then. */
    assert_goal(&s, plan->tasks[1].methods[0].dead_end.need, "Rich");
    assert_goal(&s, plan->tasks[1].methods[1].dead_end.need, "Key");
    close_stage(&s);
}

TEST(an_agent_that_sticks_on_the_way_keeps_its_taken_method) {
    stage s = open_story(errand, "Errand", "Dry");
    run_ticks(&s, 1);
    set_hero_fact(&s, "Dry", 0);
    run_ticks(&s, 6);
    const throng_explained_plan *plan = explain_hero(&s).plans;
    assert_int_equal(plan->task_count, 1);
    assert_int_equal(plan->tasks[0].methods[0].verdict, THRONG_METHOD_TAKEN);
    assert_int_equal(plan->tasks[0].methods[0].failed_step, 1);
    assert_goal(&s, plan->tasks[0].methods[0].dead_end.need, "Dry");
    close_stage(&s);
}

static const char needs[] =
    "facts: [Tent]\n"
    "attributes: [Hunger, Fear, Sleep]\n"
    "actions: [{name: Chop, takes: 50}, {name: Cook, takes: 50}, {name: Eat, takes: 50},\n"
    "          {name: Hide, takes: 50}, {name: Rest, needs: Tent}, {name: Wave, takes: 50}]\n"
    "tasks: [{name: Meal, methods: [{do: [Cook, Eat]}]}]\n"
    "deciders:\n"
    "  - name: Needs\n"
    "    margin: 0.25\n"
    "    desires:\n"
    "      - {goal: Meal, when: Hunger > 1, until: Hunger < 0.5, priority: 2 * Hunger}\n"
    "      - {goal: Hide, when: Fear > 0, priority: Fear + time}\n"
    "      - {goal: Rest, when: Sleep > 0, priority: 1000}\n";

static void set_hero_attribute(stage *s, const char *name, float value) {
    uint32_t attribute = index_of(s->scenario, THRONG_ATTRIBUTE, name);
    assert_ok(throng_set_attribute(s->world, &s->hero, 1, attribute, &value, NULL, NULL));
}

TEST(desires_have_their_scores_and_detours_their_plans) {
    stage s = open_story(needs, "Chop", NULL);
    assert_false(explain_hero(&s).desires[0].stands);
    run_ticks(&s, 1);
    set_hero_attribute(&s, "Hunger", 2);
    run_ticks(&s, 2);
    set_hero_attribute(&s, "Hunger", 0.75F);
    set_hero_attribute(&s, "Fear", 10);
    set_hero_attribute(&s, "Sleep", 1);
    run_ticks(&s, 2);
    set_hero_goal(&s, "Wave", THRONG_RESUME);
    run_ticks(&s, 1);
    assert_string_equal(
        explain_hero(&s).text,
        "Agent 0 is acting: Wave\n"
        "Decider Needs\n"
        "  - Meal: 1.5, stands from earlier\n"
        "  * Hide: 16 + 0.25 margin, holds, chosen\n"
        "  - Rest: 1000, holds; no plan: Rest needs Tent, which does not hold and which no action "
        "gives\n"
        "Following: Wave, a detour that was ordered\n"
        "  Steps: Wave\n"
        "Waiting: Hide, a detour that it chose\n"
        "  Steps: Hide\n"
        "Waiting: Meal, a detour that it chose\n"
        "  Steps: Cook, Eat\n"
        "  Task Meal\n"
        "    * 1. Cook, Eat: taken\n"
        "Waiting: Chop, its own goal\n"
        "  Steps: Chop\n"
        "Scores and reasons go by the facts as they are now, not as they were at the choice.\n");
    close_stage(&s);
}

/* Whatever the diagram, the option that an agent has just chosen has the highest utility. */
TEST(the_options_of_a_diagram_have_their_utilities) {
    stage s = open_stage(example_scenario("washing/washing.yaml"), NULL);
    run_ticks(&s, 1);
    s.hero = throng_agent_at(s.world, 0);
    throng_explanation found = explain_hero(&s);
    const throng_explained_desire *end = found.desires + found.desire_count;
    size_t chosen = 0;
    for (const throng_explained_desire *best = found.desires; best < end; best++) {
        chosen += best->is_chosen;
        for (const throng_explained_desire *other = found.desires; other < end; other++)
            assert_true(!best->is_chosen || other->decider != best->decider ||
                        other->score <= best->score);
    }
    assert_true(chosen > 0 && chosen < found.desire_count);
    close_stage(&s);
}

TEST(a_task_of_many_methods_lists_the_one_that_is_taken) {
    stage s = open_story("actions: [{name: A<i>, for: i in 1..200, takes: 9}]\n"
                         "facts: [Never]\n"
                         "tasks:\n"
                         "  - name: Pick\n"
                         "    choose: weight\n"
                         "    methods: [{for: i in 1..199, needs: Never, do: A<i>},\n"
                         "              {do: A200, weight: 3}]\n",
                         "Pick", NULL);
    run_ticks(&s, 1);
    const throng_explained_task *task = explain_hero(&s).plans[0].tasks;
    assert_int_equal(task->method_count + task->unlisted_methods, 200);
    const throng_explained_method *last = &task->methods[THRONG_MAX_EXPLAINED - 1];
    assert_int_equal(last->number, 199);
    assert_int_equal(last->verdict, THRONG_METHOD_TAKEN);
    assert_float_equal(last->score, 3, 0);
    close_stage(&s);
}

TEST(a_question_and_queued_orders_are_listed) {
    stage s =
        open_story("facts: [Key]\n"
                   "actions: [{name: Unlock, needs: Key}, {name: Knock}, {name: Rest}]\n"
                   "tasks: [{name: Enter, choose: host, methods: [{do: Unlock}, {do: Knock}]}]\n",
                   "Enter", NULL);
    uint32_t rest = index_of(s.scenario, THRONG_GOAL, "Rest");
    assert_ok(throng_queue_goal(s.world, &s.hero, 1, rest, THRONG_STAY, NULL, NULL));
    run_ticks(&s, 1);
    assert_first_line(&s, "Agent 0 is thinking, waiting for the host to choose a method");
    throng_explanation found = explain_hero(&s);
    const throng_explained_task *task = found.plans[0].tasks;
    assert_true(task->is_asked && task->choose == THRONG_BY_HOST);
    assert_int_equal(task->methods[0].verdict, THRONG_METHOD_STEP_FAILS);
    assert_int_equal(task->methods[1].verdict, THRONG_METHOD_POSSIBLE);
    assert_int_equal(found.order_count, 1);
    assert_non_null(strstr(found.text, "Queued: Rest\n"));
    close_stage(&s);
}

TEST(targets_failed_areas_and_empty_stock_are_told) {
    stage s = open_story(
        "targets: Home, Foe, Tool\n"
        "actions: [{name: Dig, consumes: {Ore: 1}}, {name: Sleep, target: Home, takes: host}]\n"
        "tasks: [{name: Day, methods: [{do: Dig}, {do: Sleep}]}]\n"
        "areas: [{name: Mine, action: Dig, stock: {Ore: 0}},\n"
        "        {name: Hut<i>, for: i in 1..2, action: Sleep, holds: 1}]\n",
        "Day", NULL);
    uint64_t foe = spawn_one(&s, NULL, NULL), hut = index_of(s.scenario, THRONG_AREA, "Hut1");
    assert_ok(throng_set_targets(s.world, &s.hero, 1, 0, THRONG_AREA_TARGET, &hut, NULL, NULL));
    assert_ok(throng_set_targets(s.world, &s.hero, 1, 1, THRONG_AGENT_TARGET, &foe, NULL, NULL));
    run_ticks(&s, 2);
    uint32_t serial = info_of(&s, s.hero).serial;
    assert_ok(throng_fail_area(s.world, &s.hero, &serial, 1, NULL, NULL));
    run_ticks(&s, 2);
    throng_explanation found = explain_hero(&s);
    assert_int_equal(found.targets[1].id, foe);
    assert_non_null(strstr(found.text, "Dig has no open area with enough Ore\n"));
    assert_non_null(strstr(found.text, "Target Home: Hut2\n"
                                       "Target Foe: agent 1\n"
                                       "Target Tool: not set\n"
                                       "Closed to all: Dig\n"
                                       "Barred: Hut1, for 8 s more\n"));
    close_stage(&s);
}

TEST(methods_and_desires_have_the_scores_of_their_formulas) {
    stage s =
        open_story("globals: [{name: Price, value: 2.5}]\n"
                   "attributes: [{name: Cash, starts: 4}]\n"
                   "actions: [{name: Buy, takes: 9}, {name: Beg, takes: 9}]\n"
                   "tasks:\n"
                   "  - name: Feed\n"
                   "    choose: score\n"
                   "    methods: [{do: Beg, score: -1}, {do: Buy, score: Cash - Price}]\n"
                   "deciders: [{name: Needs, desires: [{goal: Feed, priority: 2 * Price}]}]\n",
                   NULL, NULL);
    run_ticks(&s, 2);
    throng_explanation found = explain_hero(&s);
    assert_float_equal(found.desires[0].score, 5, 0);
    assert_non_null(strstr(found.text, "- 1. Beg (-1): possible now\n    * 2. Buy (1.5): taken\n"));
    close_stage(&s);
}

TEST(a_stale_id_and_a_lack_of_memory_are_reported) {
    heap counted = {0};
    throng_world_def def = throng_default_world();
    def.allocator = allocator_of(&counted);
    stage s = open_stage(scenario_from(needs), &def);
    s.hero = spawn_one(&s, "Meal", NULL);
    set_hero_attribute(&s, "Sleep", 1);
    run_ticks(&s, 2);
    text expected = text_format("%s", explain_hero(&s).text);
    throng_explanation found;
    for (size_t nth = 1; counted.failing_at <= counted.allocations; nth++) {
        counted.failing_at = counted.allocations + nth;
        assert_ok_on_retry(throng_explain(s.world, s.hero, &found, NULL));
        assert_string_equal(found.text, expected.chars);
    }
    assert_int_equal(throng_explain(s.world, s.hero + 1, &found, NULL), THRONG_STALE);
    assert_int_equal(found.plan_count, 0);
    close_stage(&s);
    assert_int_equal(counted.bytes_held, 0);
}

static int run_with_and_without(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    mixed_scenario mixed = draw_mixed_scenario(&d);
    char *yaml = write_mixed_scenario(&mixed, NULL);
    throng_load_def file = throng_default_load();
    file.text = yaml;
    file.text_bytes = strlen(yaml);
    throng_scenario *scenarios[2];
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        throng_builder *builder;
        assert_ok(throng_read(&file, &builder, NULL));
        scenarios[i] = compile_and_destroy(builder);
    }
    stage asked = open_stage(scenarios[0], NULL), alone = open_stage(scenarios[1], NULL);
    int methods = 0;
    for (int tick = 0; tick < 150; tick++) {
        run_ticks(&asked, 1);
        run_ticks(&alone, 1);
        for (size_t row = (size_t)roll(&d, 5); row < 40; row += 5) {
            if (!(asked.hero = throng_agent_at(asked.world, row)))
                continue;
            throng_explanation found = explain_hero(&asked);
            methods += found.plan_count > 0 && found.plans[0].task_count > 0;
        }
        assert_int_equal(stats_of(&asked).digest, stats_of(&alone).digest);
    }
    close_stage(&asked);
    close_stage(&alone);
    free(yaml);
    return methods;
}

TEST(asking_changes_nothing_about_the_run) {
    assert_true(try_seeds(40, run_with_and_without, NULL) > 10);
}

TEST(an_agent_is_followed_from_the_hosts_choice_to_its_crews_work) {
    stage s = open_stage(scenario_from("actions: [{name: Lift, crew: 3, choose: host, takes: 50}]\n"
                                       "areas: [{name: Yard, action: Lift, at: [5, 0]}]\n"
                                       "entries: [{name: Gate, goals: Lift, at: [0, 0], speed: 1, "
                                       "timetable: {0: 1, 10: 1, 20: 1}}]\n"),
                         NULL);
    run_ticks(&s, 1);
    const throng_question asked = s.events.questions[0];
    s.hero = asked.agent;
    assert_first_line(&s, "Agent 0 is acting: Lift, waiting for the host to choose an area");
    assert_ok(throng_answer(s.world, &s.hero, &asked.serial, &(uint32_t){0}, 1, NULL, NULL));
    run_ticks(&s, 2);
    assert_first_line(&s, "Agent 0 is acting: Lift, on its way to Yard");
    run_ticks(&s, 9); /* The second member has set out, and is not there yet. */
    assert_first_line(
        &s, "Agent 0 is acting: Lift, in the queue at Yard, waiting for its crew: 1 of 3 there");
    run_ticks(&s, 6);
    assert_first_line(
        &s, "Agent 0 is acting: Lift, in the queue at Yard, waiting for its crew: 2 of 3 there");
    run_ticks(&s, 10);
    assert_first_line(&s, "Agent 0 is acting: Lift, at Yard");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_is_followed_from_the_hosts_choice_to_its_crews_work),
        cmocka_unit_test(each_rejected_method_names_the_test_that_it_failed),
        cmocka_unit_test(a_bar_shows_its_time_and_the_method_that_it_rules_out),
        cmocka_unit_test(an_action_with_no_open_area_is_closed_to_all),
        cmocka_unit_test(a_stuck_agent_is_followed_down_to_its_dead_end),
        cmocka_unit_test(an_agent_that_sticks_on_the_way_keeps_its_taken_method),
        cmocka_unit_test(desires_have_their_scores_and_detours_their_plans),
        cmocka_unit_test(the_options_of_a_diagram_have_their_utilities),
        cmocka_unit_test(a_task_of_many_methods_lists_the_one_that_is_taken),
        cmocka_unit_test(a_question_and_queued_orders_are_listed),
        cmocka_unit_test(targets_failed_areas_and_empty_stock_are_told),
        cmocka_unit_test(methods_and_desires_have_the_scores_of_their_formulas),
        cmocka_unit_test(a_stale_id_and_a_lack_of_memory_are_reported),
        seeded_test(asking_changes_nothing_about_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
