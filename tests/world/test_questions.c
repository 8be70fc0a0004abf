/* The calls and lists of `choose: host`. test_random_lives.c compares the rule itself with the
 * reference agent. */
#include <math.h>
#include <string.h>

#include "support/hardship.h"
#include "support/stage.h"

#define TRIP(keys)                                                                                 \
    "facts: [Car, Home]\n"                                                                         \
    "actions: [{name: Dress}, {name: Walk, takes: 9}, {name: Drive, needs: Car, takes: 2},\n"      \
    "          {name: Cycle, takes: 4}]\n"                                                         \
    "tasks:\n"                                                                                     \
    "  - {name: Day, methods: [{do: [Dress, Go]}]}\n"                                              \
    "  - {name: Go, " keys ", methods: [{do: Walk}, {do: Drive}, {do: Cycle}]}\n"

static throng_question only_question(stage *s) {
    const throng_question *questions;
    size_t count;
    assert_ok(throng_get_questions(s->world, &questions, &count, NULL));
    assert_int_equal(count, 1);
    return questions[0];
}

static throng_status answer(stage *s, throng_question question, uint32_t option) {
    return throng_answer(s->world, &question.agent, &question.serial, &option, 1, NULL, NULL);
}

TEST(an_agent_thinks_until_the_host_answers) {
    stage s = open_story(TRIP("choose: host"), "Day", "");
    assert_story(&s, 2, "0 Dress; 1 thinks");
    assert_int_equal(s.events.question_count, 1);
    throng_question asked = s.events.questions[0];
    assert_int_equal(asked.agent, s.hero);
    assert_int_equal(asked.kind, THRONG_TASK);
    assert_int_equal(asked.subject, index_of(s.scenario, THRONG_TASK, "Go"));
    assert_true(throng_asks_host(s.scenario, asked.kind, asked.subject));
    assert_story(&s, 5, "");
    assert_int_equal(s.events.question_count, 0);
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_THINKING);
    assert_int_equal(stats_of(&s).thinking, 1);
    assert_int_equal(throng_next_busy_tick(s.world), UINT64_MAX);
    assert_ok(answer(&s, asked, 2));
    assert_int_equal(answer(&s, asked, 0), THRONG_STALE);
    assert_story(&s, 6, "7 Cycle; 11 left");
    close_stage(&s);
}

TEST(a_method_with_no_plan_gives_way_to_the_rest_in_order) {
    stage s = open_story(TRIP("choose: host"), "Go", "");
    run_ticks(&s, 1);
    assert_ok(answer(&s, only_question(&s), 1));
    assert_story(&s, 1, "1 Walk");
    close_stage(&s);
}

TEST(a_bad_answer_changes_nothing) {
    stage s = open_stage(scenario_from(TRIP("choose: host")), NULL);
    throng_agent agents[] = {spawn_one(&s, "Go", ""), spawn_one(&s, "Go", "")};
    run_ticks(&s, 1);
    throng_error error;
    const uint32_t serials[] = {0, 0};
    assert_true(throng_failed(
        throng_answer(s.world, agents, serials, (uint32_t[]){2, 3}, 2, NULL, &error)));
    assert_non_null(strstr(error.message, "from 0 to 2, not 3"));
    assert_true(throng_failed(throng_answer_by_score(s.world, agents, serials, (uint32_t[]){2, 1},
                                                     (double[]){1, NAN}, 2, NULL, NULL)));
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).thinking, 2);
    close_stage(&s);
}

TEST(the_best_score_wins) {
    stage s = open_stage(scenario_from(TRIP("choose: host")), NULL);
    throng_agent a = spawn_one(&s, "Go", "Car"), b = spawn_one(&s, "Go", "Car");
    run_ticks(&s, 1);
    uint8_t statuses[6];
    assert_int_equal(throng_answer_by_score(s.world, (throng_agent[]){a, a, a, b, b, b},
                                            (uint32_t[]){0, 0, 0, 0, 0, 7},
                                            (uint32_t[]){0, 1, 2, 0, 2, 1},
                                            (double[]){1, 5, 5, -2, -1, 9}, 6, statuses, NULL),
                     THRONG_STALE);
    assert_memory_equal(statuses, ((uint8_t[]){0, 0, 0, 0, 0, THRONG_STALE}), 6);
    run_ticks(&s, 1);
    assert_int_equal(info_of(&s, a).step.action, index_of(s.scenario, THRONG_ACTION, "Drive"));
    assert_int_equal(info_of(&s, b).step.action, index_of(s.scenario, THRONG_ACTION, "Cycle"));
    close_stage(&s);
}

TEST(patience_runs_out_even_under_a_budget) {
    throng_world_def def = throng_default_world();
    def.moves_per_tick = 3;
    stage s = open_stage(scenario_from(TRIP("choose: host, patience: 4")), &def);
    spawn_many(&s, 30, "Day", "");
    size_t questions = 0;
    for (int tick = 0; tick < 80; tick++, questions += s.events.question_count)
        run_ticks(&s, 1);
    assert_int_equal(questions, 30);
    assert_int_equal(times_begun(&s, "Walk"), 30);
    close_stage(&s);
}

TEST(until_ends_the_task_without_a_question) {
    stage s = open_story(TRIP("choose: host, until: Home"), "Go", "Car");
    run_ticks(&s, 1);
    assert_ok(answer(&s, only_question(&s), 1));
    assert_story(&s, 3, "1 Drive; 3 thinks");
    assert_ok(answer(&s, only_question(&s), 2));
    assert_story(&s, 1, "4 Cycle");
    set_hero_fact(&s, "Home", 1);
    assert_story(&s, 5, "8 left");
    close_stage(&s);
}

TEST(a_question_lasts_through_a_snapshot) {
    stage s = open_story(TRIP("choose: host"), "Day", "");
    run_ticks(&s, 3);
    throng_question asked = only_question(&s);
    throng_builder *builder = builder_from(TRIP("choose: host"));
    dice d = dice_from(1);
    for (int i = 0; i < 2; i++)
        pass_through_snapshot(&s.world, builder, &d);
    throng_builder_destroy(builder);
    assert_int_equal(only_question(&s).serial, 1);
    assert_ok(answer(&s, asked, 2));
    assert_story(&s, 1, "3 Cycle");
    close_stage(&s);
}

TEST(an_edit_has_the_question_asked_again_or_dropped) {
    stage s = open_story(TRIP("choose: host"), "Day", "");
    run_ticks(&s, 3);
    throng_question asked = only_question(&s);
    edit_stage(&s, TRIP("choose: host, patience: 50"));
    assert_story(&s, 1, "3 thinks");
    assert_int_equal(answer(&s, asked, 2), THRONG_STALE);
    edit_stage(&s, TRIP("choose: order"));
    assert_story(&s, 1, "4 Walk");
    close_stage(&s);
}

TEST(an_edit_may_take_away_the_detour_that_asks) {
    stage s = open_story(TRIP("choose: host"), "Walk", "");
    run_ticks(&s, 1);
    set_hero_goal(&s, "Go", THRONG_RESUME);
    assert_story(&s, 1, "1 redirected, thinks");
    edit_stage(&s, "actions: [{name: Walk, takes: 9}]\n");
    assert_story(&s, 1, "2 Walk");
    assert_int_equal(s.events.ended[0], THRONG_NONE);
    close_stage(&s);
}

TEST(a_run_with_only_unanswered_questions_is_at_rest) {
    const char *const texts[] = {TRIP("choose: host"), TRIP("choose: host, patience: 20")};
    for (size_t i = 0; i < 2; i++) {
        stage s = open_story(texts[i], "Day", "");
        throng_ending ending = THRONG_GOES_ON;
        for (int tick = 0; tick < 100 && ending == THRONG_GOES_ON; tick++) {
            run_ticks(&s, 1);
            assert_ok(throng_get_ending(s.world, 1000, &ending, NULL));
        }
        assert_int_equal(ending, i == 0 ? THRONG_AT_REST : THRONG_OVER);
        close_stage(&s);
    }
}

TEST(rounds_of_questions_share_their_moves_and_make_no_frames) {
    stage s = open_stage(
        scenario_from(
            "actions: [{name: A}, {name: B}]\n"
            "tasks: [{name: Live, choose: host, methods: [{do: [A, Live]}, {do: [B, Live]}]}]\n"),
        NULL);
    spawn_many(&s, 500, "Live", "");
    dice d = dice_from(2);
    uint64_t chose_b = 0;
    for (int tick = 0; tick < 100; tick++) {
        run_ticks(&s, 1);
        for (size_t i = 0; i < s.events.question_count; i++) {
            uint32_t option = (uint32_t)roll(&d, 2);
            assert_ok(answer(&s, s.events.questions[i], option));
            chose_b += option;
        }
    }
    assert_int_equal(times_begun(&s, "B"), chose_b);
    assert_int_equal(times_begun(&s, "A"), 50 * 500 - chose_b);
    assert_true(stats_of(&s).profile_misses < 20);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_thinks_until_the_host_answers),
        cmocka_unit_test(a_method_with_no_plan_gives_way_to_the_rest_in_order),
        cmocka_unit_test(a_bad_answer_changes_nothing),
        cmocka_unit_test(the_best_score_wins),
        cmocka_unit_test(patience_runs_out_even_under_a_budget),
        cmocka_unit_test(until_ends_the_task_without_a_question),
        cmocka_unit_test(a_question_lasts_through_a_snapshot),
        cmocka_unit_test(an_edit_has_the_question_asked_again_or_dropped),
        cmocka_unit_test(an_edit_may_take_away_the_detour_that_asks),
        cmocka_unit_test(a_run_with_only_unanswered_questions_is_at_rest),
        cmocka_unit_test(rounds_of_questions_share_their_moves_and_make_no_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
