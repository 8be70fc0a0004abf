/* Actions that keep their progress through interruptions. */
#include <string.h>

#include "support/hardship.h"
#include "support/seeds.h"
#include "support/stage.h"

#define SITE(keeps)                                                                                \
    "actions:\n  - {name: Build, takes: 10, keeps_progress: " keeps "}\n"                          \
    "  - {name: Eat, takes: 2}\n"

static double progress_of(const stage *s, throng_agent agent, const char *action) {
    double share;
    uint32_t number = index_of(throng_world_scenario(s->world), THRONG_ACTION, action);
    assert_ok(throng_get_progress(s->world, &agent, 1, number, &share, NULL));
    return share;
}

TEST(an_interrupted_action_takes_what_was_left) {
    stage s = open_story(SITE("true"), "Build", "");
    run_ticks(&s, 4);
    assert_float_equal(progress_of(&s, s.hero, "Build"), 0.4, 1e-6);
    set_hero_goal(&s, "Eat", THRONG_RESUME);
    assert_story(&s, 2, "4 redirected, Eat");
    assert_float_equal(progress_of(&s, s.hero, "Build"), 0.4, 1e-6);
    assert_story(&s, 10, "6 resumed, Build; 12 left");
    close_stage(&s);
}

TEST(the_host_can_have_an_agent_start_over) {
    stage s = open_story(SITE("true"), "Build", "");
    run_ticks(&s, 4);
    set_hero_goal(&s, "Eat", THRONG_RESUME);
    assert_ok(throng_forget_progress(s.world, &s.hero, 1, 0, NULL, NULL));
    assert_story(&s, 14, "4 redirected, Eat; 6 resumed, Build; 16 left");
    throng_error error;
    assert_true(throng_failed(throng_get_progress(s.world, &s.hero, 1, 1, &(double){0}, &error)));
    assert_non_null(strstr(error.message, "'Eat' does not keep"));
    close_stage(&s);
}

TEST(progress_goes_with_the_agent_to_another_area) {
    stage s = open_story(
        SITE("true") "areas: [{name: A, action: Build}, {name: B, action: Build, closed: true}]\n"
                     "events: [{at: 3, close: A}, {at: 20, open: B}]\n",
        "Build", "");
    assert_story(&s, 30, "0 Build; 3 stuck; 20 Build; 27 left");
    close_stage(&s);
}

TEST(an_edit_keeps_the_progress_of_actions_that_still_keep_it) {
#define PAINT(keeps) "  - {name: Paint, takes: 8, keeps_progress: " keeps "}\n"
    stage s = open_story(SITE("true") PAINT("true"), "Paint", "");
    run_ticks(&s, 2);
    set_hero_goal(&s, "Build", THRONG_RESUME);
    run_ticks(&s, 3);
    edit_stage(&s, "actions:\n" PAINT("true") "  - {name: Build, takes: 10}\n");
    assert_float_equal(progress_of(&s, s.hero, "Paint"), 0.25, 1e-6);
    run_ticks(&s, 13);
    assert_int_equal(stats_of(&s).left, 0);
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).left, 1);
    close_stage(&s);
}

TEST(the_oldest_progress_gives_way) {
    stage s = open_story(
        "actions: [{name: Job<i>, for: i in 0..4, takes: 10, keeps_progress: true}]\n", NULL, "");
    for (int i = 0; i <= THRONG_MAX_KEPT_PROGRESS; i++) {
        set_hero_goal(&s, text_format("Job%d", i).chars, THRONG_STAY);
        run_ticks(&s, i + 1);
    }
    for (int i = 0; i <= THRONG_MAX_KEPT_PROGRESS; i++)
        assert_float_equal(progress_of(&s, s.hero, text_format("Job%d", i).chars),
                           i == 0 ? 0 : (i + 1) / 10.0, 1e-6);
    close_stage(&s);
}

TEST(an_action_that_is_always_cut_short_still_ends_the_run) {
    stage s = open_story("globals: [{name: Day, starts: true, timer: \"3, 3\"}]\n"
                         "actions: [{name: Build, takes: 100, while: Day, keeps_progress: true}]\n",
                         "Build", "");
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 0, &ending, NULL));
    }
    assert_int_equal(ending, THRONG_OVER);
    close_stage(&s);
}

enum { AGENTS = 10, JOBS = 3, TICKS = 150 };

static const char works[] =
    "actions:\n"
    "  - {name: Job0, takes: 7, keeps_progress: true}\n"
    "  - {name: Job1, takes: 8, keeps_progress: true}\n"
    "  - {name: Job2, takes: 9, keeps_progress: true}\n"
    "tasks: [{name: Do<i>, for: i in 0..2, methods: [{do: [Job<i>, Do<i>]}]}]\n"
    "areas:\n"
    "  - {name: Bench<i>, for: i in 1..2, at: [<i>, 0], action: Job1, capacity: 1}\n"
    "  - {name: Yard, at: [3, 3], action: Job2}\n";

/* Counts the ticks in which each agent is seen in service. Each completion must have had exactly
 * the action's time. */
static int count_service(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    stage s = open_stage(scenario_from(works), NULL);
    throng_builder *builder = builder_from(works);
    throng_agent agents[AGENTS];
    int served[AGENTS][JOBS] = {{0}}, completions = 0;
    for (int i = 0; i < AGENTS; i++)
        agents[i] = spawn_one(&s, "Do1", "");
    for (int tick = 0; tick < TICKS; tick++) {
        s.hero = agents[roll(&d, AGENTS)];
        set_hero_goal(&s, text_format("Do%d", roll(&d, JOBS)).chars, THRONG_STAY);
        if (one_in(&d, 15))
            pass_through_snapshot(&s.world, builder, &d);
        run_ticks(&s, 1);
        for (size_t i = 0; i < s.events.count; i++) {
            if (!(s.events.flags[i] & THRONG_COMPLETED))
                continue;
            int *ticks = &served[info_of(&s, s.events.agents[i]).number][s.events.ended[i]];
            assert_int_equal(*ticks, 7 + s.events.ended[i]);
            *ticks = 0;
            completions++;
        }
        for (int i = 0; i < AGENTS; i++) {
            throng_agent_info info = info_of(&s, agents[i]);
            if (info.activity == THRONG_ACTING && info.stage == THRONG_IN_SERVICE)
                served[i][info.step.action]++;
            for (int job = 0; job < JOBS; job++)
                assert_float_equal(progress_of(&s, agents[i], text_format("Job%d", job).chars),
                                   served[i][job] / (7.0 + job), 1e-6);
        }
    }
    throng_builder_destroy(builder);
    close_stage(&s);
    return completions;
}

TEST(every_completion_has_had_exactly_its_time) {
    assert_true(try_seeds(30, count_service, NULL) > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupted_action_takes_what_was_left),
        cmocka_unit_test(the_host_can_have_an_agent_start_over),
        cmocka_unit_test(progress_goes_with_the_agent_to_another_area),
        cmocka_unit_test(an_edit_keeps_the_progress_of_actions_that_still_keep_it),
        cmocka_unit_test(the_oldest_progress_gives_way),
        cmocka_unit_test(an_action_that_is_always_cut_short_still_ends_the_run),
        seeded_test(every_completion_has_had_exactly_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
