/* Targets: own homes, claims, other agents and the host's objects. */
#include "support/belongings.h"

#define HOUSES                                                                                     \
    "targets: Home\n"                                                                              \
    "actions: [{name: Sleep, target: Home, takes: 5, choose: nearest}, {name: Camp, takes: 5}]\n"  \
    "tasks: [{name: Live, methods: [{do: [Sleep, Live]}, {do: [Camp, Live]}]}]\n"                  \
    "entries: [{name: Town, goals: Live, agents: 5, at: [0, 0], speed: 1}]\n"
#define NEAR_AND_FAR                                                                               \
    "areas: [{name: Near, action: Sleep, holds: 2, at: [2, 0]},\n"                                 \
    "        {name: Far, action: Sleep, holds: 2, at: [4, 0]}]\n"

SCENE_TEST(agents_keep_the_homes_that_they_pick_and_the_rest_plan_round_them) {
    describe(s, HOUSES NEAR_AND_FAR);
    play_until(s, 8);
    assert_diary(s, "head Near", "0a 0b 7a 7b");
    assert_diary(s, "head Far", "0c 0d");
    assert_diary(s, "begin Camp", "0e 5e");
    assert_string_equal(area_held(s, 'c', "Home"), "Far");
    assert_string_equal(area_held(s, 'e', "Home"), "");
    assert_int_equal(times_begun(&s->stage, "Sleep"), 6);
}

SCENE_TEST(a_home_that_is_let_go_is_taken_by_another) {
    describe(s, HOUSES NEAR_AND_FAR);
    play_until(s, 3);
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'c'), 1, NULL, NULL));
    play_until(s, 6);
    assert_string_equal(area_held(s, 'e', "Home"), "Far");
}

SCENE_TEST(ten_workers_send_three_to_three_trees) {
    describe(s, "targets: Tree\n"
                "actions: [{name: Chop, target: Tree, takes: 3, gives: -Tree}]\n"
                "areas: [{name: T<i>, for: i in 1..3, action: Chop, holds: 1}]\n"
                "entries: [{name: Camp, goals: Chop, agents: 10}]\n");
    play_until(s, 20);
    assert_diary(s, "begin Chop", "0a 0b 0c 4d 4e 4f 8g 8h 8i 12j");
    assert_int_equal(stats_of(&s->stage).left, 10);
}

SCENE_TEST(an_action_happens_at_its_target_though_the_area_does_not_list_it) {
    describe(s, "targets: Home\n"
                "actions: [{name: MoveIn, target: Home}, {name: Eat, target: Home, takes: 2}]\n"
                "tasks: [{name: Day, methods: [{do: [MoveIn, Eat]}]}]\n"
                "areas: [{name: Flat, action: MoveIn, capacity: 1}]\n"
                "entries: [{name: Town, goals: Day, agents: 2}]\n");
    play_until(s, 9);
    assert_diary(s, "end Eat", "4a 6b");
}

SCENE_TEST(a_plan_gets_a_target_that_an_action_needs) {
    describe(s, "targets: Home\n"
                "actions: [{name: Rent, target: Home}, {name: Eat, target: Home, needs: Home, "
                "gives: Fed}]\n"
                "areas: [{name: Flat, action: Rent, holds: 1}]\n"
                "entries: [{name: Town, goals: Fed, agents: 1}]\n");
    play_until(s, 3);
    assert_diary(s, "begin", "0a 1a");
    assert_diary(s, "head Flat", "0a 1a");
}

SCENE_TEST(an_agent_whose_home_is_closed_keeps_it_and_does_something_else) {
    describe(s, HOUSES NEAR_AND_FAR "events: [{at: 3, close: Near}, {at: 4, open: Near}]\n");
    play_until(s, 14);
    assert_diary(s, "displaced", "3a 3b");
    assert_diary(s, "head Near", "0a 0b 13a 13b");
    assert_string_equal(area_held(s, 'a', "Home"), "Near");
}

SCENE_TEST(a_new_target_interrupts_and_full_houses_may_swap) {
    describe(s, HOUSES NEAR_AND_FAR);
    play_until(s, 1);
    throng_agent agents[] = {*agent_called(s, 'a'), *agent_called(s, 'c')};
    assert_ok(throng_set_targets(s->stage.world, agents, 2, 0, THRONG_AREA_TARGET,
                                 (uint64_t[]){1, 0}, NULL, NULL));
    play_until(s, 2);
    assert_diary(s, "displaced", "1a 1c");
    assert_diary(s, "head Far", "0c 0d 1a");
}

SCENE_TEST(a_bad_target_is_refused_and_changes_nothing) {
    describe(s, HOUSES NEAR_AND_FAR);
    play_until(s, 1);
    throng_agent agents[] = {*agent_called(s, 'c'), *agent_called(s, 'e')};
    const struct {
        throng_target_kind kind;
        uint64_t ids[2];
        const char *cause;
    } faults[] = {{THRONG_AREA_TARGET, {0, 1}, "item 0 holds only 2"},
                  {THRONG_AREA_TARGET, {1, 2}, "item 1, 2, names no area"},
                  {THRONG_AREA_TARGET, {1, (uint64_t)1 << 32}, "names no area"},
                  {THRONG_AGENT_TARGET, {agents[1], 99}, "names no agent"},
                  {THRONG_OBJECT_TARGET, {0, 1 << 30}, "THRONG_MAX_OBJECT"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        throng_error error;
        assert_int_equal(throng_set_targets(s->stage.world, agents, 2, 0, faults[i].kind,
                                            faults[i].ids, NULL, &error),
                         THRONG_BAD_INPUT);
        assert_mentions(error.message, faults[i].cause);
    }
    play_until(s, 2);
    assert_string_equal(area_held(s, 'c', "Home"), "Far");
    assert_string_equal(area_held(s, 'e', "Home"), "");
    assert_diary(s, "displaced", "");
}

SCENE_TEST(an_event_or_a_false_fact_lets_go) {
    describe(s,
             HOUSES NEAR_AND_FAR "events: [{at: 3, in: Near, set: -Home}, {at: 3, close: Near}]\n");
    play_until(s, 4);
    assert_string_equal(area_held(s, 'a', "Home"), "");
    uint32_t fact = number_of(s, THRONG_FACT, "Home");
    assert_ok(throng_set_fact(s->stage.world, agent_called(s, 'c'), 1, fact, 0, NULL, NULL));
    assert_string_equal(area_held(s, 'c', "Home"), "");
    assert_int_equal(throng_set_fact(s->stage.world, agent_called(s, 'c'), 1, fact, 1, NULL, NULL),
                     THRONG_BAD_INPUT);
}

SCENE_TEST(targets_follow_their_names_through_an_edit_and_a_save) {
    describe(s, HOUSES NEAR_AND_FAR);
    play_until(s, 1);
    save_and_load(s);
    describe(s, "targets: Job, Home\n"
                "actions: [{name: Sleep, target: Home, takes: 5}, {name: Camp, takes: 5}]\n"
                "tasks: [{name: Live, methods: [{do: [Sleep, Live]}, {do: [Camp, Live]}]}]\n"
                "areas: [{name: Far, action: Sleep, holds: 2, at: [4, 0]}]\n");
    edit(s);
    play_until(s, 2);
    assert_string_equal(area_held(s, 'c', "Home"), "Far");
    assert_string_equal(area_held(s, 'c', "Job"), "");
    assert_string_equal(area_held(s, 'a', "Home"), "");
    assert_diary(s, "displaced", "1a 1b");
}

#define HUNT                                                                                       \
    "targets: Prey\n"                                                                              \
    "actions: [{name: Catch, target: Prey, takes: 2}, {name: Run, takes: 100}, {name: Sulk, "      \
    "takes: 100}]\n"                                                                               \
    "tasks: [{name: Hunt, methods: [{do: Catch}, {do: Sulk}]}]\n"                                  \
    "areas: [{name: Burrow, action: Run, at: [1000, 0]}]\n"                                        \
    "entries: [{name: Den, agents: 1, at: [0, 0], speed: 2},\n"                                    \
    "          {name: Field, goals: Run, agents: 1, at: [30, 0], speed: 1}]\n"

static void start_hunt(scene *s, throng_target_kind kind, uint64_t id) {
    assert_ok(aim(s, 'a', "Prey", kind, id));
    assert_ok(throng_set_goal(s->stage.world, agent_called(s, 'a'), 1,
                              number_of(s, THRONG_GOAL, "Hunt"), THRONG_STAY, NULL, NULL));
    play_until(s, 2);
    assert_int_equal(s->stage.events.target_kinds[0], kind);
    assert_int_equal(s->stage.events.targets[0], id);
    assert_int_equal(s->stage.events.areas[0], THRONG_NONE);
}

/* The prey is 31 m ahead in tick 1, and the hunter gains 1 m a second. */
SCENE_TEST(an_action_aimed_at_an_agent_catches_up_with_it) {
    describe(s, HUNT);
    play_until(s, 1);
    start_hunt(s, THRONG_AGENT_TARGET, *agent_called(s, 'b'));
    play_until(s, 11);
    assert_near(info_of(&s->stage, *agent_called(s, 'a')).x, 20, 0.01);
    save_and_load(s);
    play_until(s, 40);
    assert_diary(s, "end Catch", "34a");
    assert_near(info_of(&s->stage, *agent_called(s, 'a')).x, 62, 0.01);
}

SCENE_TEST(those_who_aim_at_an_agent_replan_when_it_goes) {
    describe(s, HUNT);
    play_until(s, 1);
    start_hunt(s, THRONG_AGENT_TARGET, *agent_called(s, 'b'));
    play_until(s, 6);
    assert_ok(throng_set_goal(s->stage.world, agent_called(s, 'b'), 1,
                              number_of(s, THRONG_GOAL, "-Prey"), THRONG_LEAVE, NULL, NULL));
    play_until(s, 9);
    assert_diary(s, "left", "6b");
    assert_diary(s, "begin Sulk", "7a");
    assert_int_equal(fact_of(s, 'a', "Prey"), 0);
    assert_near(info_of(&s->stage, *agent_called(s, 'a')).x, 12, 0.01);
}

SCENE_TEST(an_action_that_the_host_has_completed_outlives_its_target) {
    describe(s, HUNT);
    play_until(s, 1);
    start_hunt(s, THRONG_AGENT_TARGET, *agent_called(s, 'b'));
    assert_ok(report(s, 'a', throng_complete));
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'b'), 1, NULL, NULL));
    play_until(s, 3);
    assert_diary(s, "end Catch", "2a");
    assert_int_equal(fact_of(s, 'a', "Prey"), 0);
}

SCENE_TEST(an_action_that_an_edit_gives_a_target_starts_again_at_one) {
    describe(s,
             "actions: [{name: Sleep, takes: 5}]\nentries: [{name: E, goals: Sleep, agents: 1}]\n");
    play_until(s, 2);
    describe(
        s, "targets: Home\nactions: [{name: Sleep, target: Home, takes: 5}]\n"
           "areas: [{name: Hut, action: Sleep}]\nentries: [{name: E, goals: Sleep, agents: 1}]\n");
    edit(s);
    play_until(s, 4);
    assert_diary(s, "head Hut", "2a");
    assert_string_equal(area_held(s, 'a', "Home"), "Hut");
}

TEST(a_solver_may_start_with_a_target_set) {
    throng_scenario *scenario = scenario_from("targets: Home\nactions: [{name: Buy, target: Home}, "
                                              "{name: Nap, needs: Home, gives: Fit}]\n");
    uint32_t goal = index_of(scenario, THRONG_GOAL, "Fit");
    throng_solver *solver;
    throng_plan plan;
    assert_ok(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
    assert_ok(throng_solve(solver, goal, &plan, NULL));
    assert_int_equal(plan.count, 2);
    assert_ok(throng_solver_start(solver, "Home", NULL));
    assert_ok(throng_solve(solver, goal, &plan, NULL));
    assert_int_equal(plan.count, 1);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

SCENE_TEST(an_object_of_the_hosts_is_a_target_until_it_is_forgotten) {
    s->def.host_moves = true;
    describe(s, HUNT);
    play_until(s, 1);
    start_hunt(s, THRONG_OBJECT_TARGET, 0);
    assert_ok(throng_forget_objects(s->stage.world, (uint64_t[]){7}, 1, NULL));
    play_until(s, 5);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).stage, THRONG_TRAVELLING);
    assert_ok(throng_forget_objects(s->stage.world, (uint64_t[]){0}, 1, NULL));
    play_until(s, 6);
    assert_diary(s, "begin Sulk", "5a");
}

SCENE_TEST(a_failed_area_is_avoided_by_that_agent_alone) {
    describe(s, "actions: [{name: Buy, takes: 3, choose: nearest}]\n"
                "areas: [{name: S<i>, for: i in 1..2, action: Buy, at: [<i>, 0]}]\n"
                "entries: [{name: Door, goals: Buy, agents: 2, at: [0, 0], speed: 0.1}]\n");
    play_until(s, 1);
    assert_ok(report(s, 'a', throng_fail_area));
    play_until(s, 2);
    assert_ok(report(s, 'a', throng_fail_area));
    save_and_load(s);
    play_until(s, 13);
    assert_diary(s, "head S1", "0a 0b 12a");
    assert_diary(s, "head S2", "1a");
    assert_diary(s, "stuck", "2a");
}

SCENE_TEST(failing_a_claim_lets_go_of_it) {
    describe(s, HOUSES
             "areas: [{name: H<i>, for: i in 1..6, action: Sleep, holds: 1, at: [<i>, 0]}]\n");
    play_until(s, 1);
    assert_ok(report(s, 'a', throng_fail_area));
    play_until(s, 2);
    assert_string_equal(area_held(s, 'a', "Home"), "H6");
}

static throng_status answer(scene *s, size_t question, const uint32_t *areas, const double *scores,
                            size_t count) {
    throng_question asked = s->stage.events.questions[question];
    assert_int_equal(asked.kind, THRONG_ACTION);
    return throng_answer_by_score(s->stage.world, (throng_agent[]){asked.agent, asked.agent},
                                  (uint32_t[]){asked.serial, asked.serial}, areas, scores, count,
                                  NULL, NULL);
}

SCENE_TEST(the_host_may_choose_the_area) {
    describe(s, "targets: Bed\n"
                "actions: [{name: Sleep, target: Bed, choose: host, patience: 4, takes: 20}]\n"
                "areas: [{name: B<i>, for: i in 0..2, action: Sleep, holds: 1}]\n"
                "entries: [{name: Door, goals: Sleep, agents: 4}]\n");
    play_until(s, 1);
    assert_int_equal(s->stage.events.question_count, 4);
    assert_int_equal(answer(s, 0, (uint32_t[]){3}, (double[]){1}, 1), THRONG_BAD_INPUT);
    assert_ok(answer(s, 0, (uint32_t[]){1, 2}, (double[]){1, 5}, 2));
    assert_ok(answer(s, 1, (uint32_t[]){1, 2}, (double[]){1, 5}, 2));
    assert_ok(answer(s, 2, (uint32_t[]){2}, (double[]){1}, 1));
    play_until(s, 2);
    assert_diary(s, "serve B2", "1a");
    assert_diary(s, "serve B1", "1b");
    assert_int_equal(s->stage.events.question_count, 1);
    assert_ok(answer(s, 0, (uint32_t[]){THRONG_NONE}, (double[]){1}, 1));
    play_until(s, 6);
    assert_diary(s, "serve B0", "2c");
    assert_diary(s, "gave up", "4d");
}

TEST(a_target_cannot_be_made_true_without_something_to_name) {
    const char *const faults[] = {"actions: [{name: A, gives: Home}]",
                                  "entries: [{name: E, chances: {Home: 1}}]",
                                  "events: [{at: 1, set: Home}]", "rules: [Home = true]"};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_mentions(refusal_of(text_format("targets: Home\n%s", faults[i]).chars).chars,
                        "'Home' is a target");
    assert_mentions(refusal_of("targets: Home\nactions: [{name: A, target: Hom}]").chars, "'Home'");
    assert_mentions(refusal_of("actions: [{name: A, target: Home}]").chars, "under `targets`");
    assert_mentions(refusal_of("targets: T<1..33>").chars, "at most 32 targets");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_keep_the_homes_that_they_pick_and_the_rest_plan_round_them),
        cmocka_unit_test(a_home_that_is_let_go_is_taken_by_another),
        cmocka_unit_test(ten_workers_send_three_to_three_trees),
        cmocka_unit_test(an_action_happens_at_its_target_though_the_area_does_not_list_it),
        cmocka_unit_test(a_plan_gets_a_target_that_an_action_needs),
        cmocka_unit_test(an_agent_whose_home_is_closed_keeps_it_and_does_something_else),
        cmocka_unit_test(a_new_target_interrupts_and_full_houses_may_swap),
        cmocka_unit_test(a_bad_target_is_refused_and_changes_nothing),
        cmocka_unit_test(an_event_or_a_false_fact_lets_go),
        cmocka_unit_test(targets_follow_their_names_through_an_edit_and_a_save),
        cmocka_unit_test(an_action_aimed_at_an_agent_catches_up_with_it),
        cmocka_unit_test(those_who_aim_at_an_agent_replan_when_it_goes),
        cmocka_unit_test(an_action_that_the_host_has_completed_outlives_its_target),
        cmocka_unit_test(an_object_of_the_hosts_is_a_target_until_it_is_forgotten),
        cmocka_unit_test(a_failed_area_is_avoided_by_that_agent_alone),
        cmocka_unit_test(failing_a_claim_lets_go_of_it),
        cmocka_unit_test(an_action_that_an_edit_gives_a_target_starts_again_at_one),
        cmocka_unit_test(a_solver_may_start_with_a_target_set),
        cmocka_unit_test(the_host_may_choose_the_area),
        cmocka_unit_test(a_target_cannot_be_made_true_without_something_to_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
