/* The budget for costly decisions, and the limit on any one. */
#include "support/mountain.h"
#include "support/stage.h"
#include "support/threads.h"

enum { LONG_ENOUGH = 1000 };

static stage open_mountain(uint64_t work_limit) {
    throng_world_def def = throng_default_world();
    def.work_budget = SMALL_WORK_BUDGET;
    def.work_limit = work_limit;
    return open_stage(scenario_from(MOUNTAIN), &def);
}

static throng_agent spawn_climber(stage *s, int height) {
    return spawn_one(s, "Famous", text_format("Height = %d", height).chars);
}

static int ticks_until_acting(stage *s, throng_agent agent) {
    int ticks = 0;
    for (; info_of(s, agent).activity != THRONG_ACTING; ticks++) {
        assert_true(ticks < LONG_ENOUGH);
        run_ticks(s, 1);
    }
    return ticks;
}

TEST(cheap_decisions_do_not_wait_behind_costly_ones) {
    stage s = open_mountain(THRONG_DEFAULT_WORK_LIMIT);
    for (int height = 0; height < 8; height++)
        spawn_climber(&s, height);
    s.hero = spawn_one(&s, "Roam", NULL);
    assert_story(&s, 3, "0 Stroll; 1 Stroll; 2 Stroll");
    assert_true(stats_of(&s).thinking > 0);
    close_stage(&s);
}

TEST(costly_decisions_are_admitted_oldest_first) {
    stage s = open_mountain(THRONG_DEFAULT_WORK_LIMIT);
    throng_agent climbers[6];
    for (int i = 0; i < 6; i++) {
        climbers[i] = spawn_climber(&s, i * 5 % 6);
        run_ticks(&s, i % 2);
    }
    for (int i = 0; i < 5; i++) {
        ticks_until_acting(&s, climbers[i]);
        assert_int_equal(info_of(&s, climbers[i + 1]).activity, THRONG_THINKING);
    }
    close_stage(&s);
}

TEST(alike_agents_are_charged_as_one) {
    stage s = open_mountain(THRONG_DEFAULT_WORK_LIMIT);
    throng_agent first = spawn_climber(&s, 0);
    spawn_many(&s, 99, "Famous", NULL);
    ticks_until_acting(&s, first);
    assert_int_equal(times_begun(&s, "Climb"), 100);
    close_stage(&s);
}

static int ticks_for_three_climbers(stage *s) {
    spawn_climber(s, 1);
    spawn_climber(s, 2);
    return ticks_until_acting(s, spawn_climber(s, 3));
}

TEST(a_cached_decision_is_charged_like_a_fresh_one) {
    stage s = open_mountain(THRONG_DEFAULT_WORK_LIMIT);
    int fresh = ticks_for_three_climbers(&s);
    run_ticks(&s, LONG_ENOUGH);
    assert_true(fresh > 1);
    assert_int_equal(ticks_for_three_climbers(&s), fresh);
    close_stage(&s);
}

TEST(alike_agents_far_apart_in_the_queue_share_one_turn) {
    stage s = open_mountain(THRONG_DEFAULT_WORK_LIMIT);
    throng_agent climbers[12];
    for (int i = 0; i < 12; i++)
        climbers[i] = spawn_climber(&s, i % 6);
    for (int i = 1; i < 5; i++) {
        ticks_until_acting(&s, climbers[i]);
        assert_int_equal(info_of(&s, climbers[i + 6]).activity, THRONG_ACTING);
        assert_int_equal(stats_of(&s).thinking, 2 * (5 - i));
    }
    close_stage(&s);
}

static uint64_t digest_of_climbers(uint32_t threads, size_t cache_bytes) {
    throng_world_def def = throng_default_world();
    def.threads = threads;
    def.cache_bytes = cache_bytes;
    stage s = open_stage(scenario_from(MOUNTAIN), &def);
    uint64_t thinking = 0;
    for (int tick = 0; tick < 12; tick++) {
        for (int i = 0; tick % 4 == 0 && i < 20; i++)
            spawn_climber(&s, (i + tick) % 14 * 1300);
        run_ticks(&s, 1);
        thinking += stats_of(&s).thinking;
    }
    assert_true(thinking > 0 && times_begun(&s, "Climb") > 20);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

TEST(neither_solving_ahead_nor_remembering_answers_changes_who_waits) {
    uint64_t alone = digest_of_climbers(1, 0);
    assert_int_equal(digest_of_climbers(2, 0), alone);
    assert_int_equal(digest_of_climbers(7, 1 << 20), alone);
}

TEST(reaching_the_work_limit_is_its_own_reason_to_be_stuck) {
    stage s = open_mountain(SMALL_WORK_BUDGET);
    spawn_climber(&s, 0);
    run_ticks(&s, 10);
    const throng_stuck *reasons = NULL;
    size_t count = 0;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    assert_int_equal(count, 1);
    assert_int_equal(reasons[0].status, THRONG_LIMIT);
    close_stage(&s);
}

TEST(a_hopeless_goal_over_200_facts_neither_stalls_others_nor_exhausts_memory) {
    const char *yaml = "actions:\n"
                       "- {name: Raise<i>, for: i in 1..200, gives: Up<i>}\n"
                       "- {name: Keep, gives: [HasCake, -Fed]}\n"
                       "- {name: Eat, gives: [Fed, -HasCake]}\n"
                       "- {name: Win, needs: [Up<1..200>, HasCake, Fed], gives: Won}\n"
                       "- {name: Stroll}\n"
                       "tasks: [{name: Roam, methods: [{do: [Stroll, Roam]}]}]\n";
    stage s = open_story(yaml, "Won", NULL);
    spawn_many(&s, 1000, "Roam", NULL);
    for (uint64_t tick = 1; tick <= 50; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(stats_of(&s).steps, 1000 * tick);
        assert_in_range(stats_of(&s).memory_bytes, 1, 64 << 20);
    }
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_STUCK);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cheap_decisions_do_not_wait_behind_costly_ones),
        cmocka_unit_test(costly_decisions_are_admitted_oldest_first),
        cmocka_unit_test(alike_agents_are_charged_as_one),
        cmocka_unit_test(a_cached_decision_is_charged_like_a_fresh_one),
        cmocka_unit_test(alike_agents_far_apart_in_the_queue_share_one_turn),
        cmocka_unit_test(neither_solving_ahead_nor_remembering_answers_changes_who_waits),
        cmocka_unit_test(reaching_the_work_limit_is_its_own_reason_to_be_stuck),
        cmocka_unit_test(a_hopeless_goal_over_200_facts_neither_stalls_others_nor_exhausts_memory),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
