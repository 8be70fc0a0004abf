/* Telling agents and their actions apart: ids, numbers, serials and keys. */
#include "support/stage.h"

static const char queue[] = "actions:\n"
                            "- {name: Queue, gives: AtFront, takes: host}\n"
                            "- {name: Pay, needs: AtFront, gives: Paid, takes: host}\n"
                            "- {name: Browse, takes: 1..1000}\n";

TEST(an_id_stays_stale_when_a_newcomer_takes_its_place) {
    stage s = open_story(queue, "Paid", NULL);
    run_ticks(&s, 1);
    assert_ok(throng_remove(s.world, &s.hero, 1, NULL, NULL));
    for (uint32_t number = 1; number <= 300; number++) {
        throng_agent newcomer = spawn_one(&s, "Paid", NULL);
        run_ticks(&s, 1);
        assert_int_equal(info_of(&s, newcomer).number, number);
        assert_int_equal(info_of(&s, s.hero).activity, THRONG_GONE);
        assert_int_equal(throng_remove(s.world, &s.hero, 1, NULL, NULL), THRONG_STALE);
        assert_ok(throng_remove(s.world, &newcomer, 1, NULL, NULL));
    }
    close_stage(&s);
}

TEST(a_batch_skips_stale_ids_and_does_the_rest) {
    stage s = open_story(queue, "Paid", NULL);
    const throng_agent batch[] = {0, s.hero, UINT64_MAX, s.hero};
    const uint8_t expected[] = {THRONG_STALE, THRONG_OK, THRONG_STALE, THRONG_STALE};
    uint8_t statuses[COUNT_OF(batch)];
    assert_int_equal(throng_remove(s.world, batch, COUNT_OF(batch), statuses, NULL), THRONG_STALE);
    assert_memory_equal(statuses, expected, sizeof expected);
    assert_int_equal(stats_of(&s).removed, 1);
    close_stage(&s);
}

TEST(a_removed_agent_makes_no_event) {
    stage s = open_story(queue, "Paid", NULL);
    run_ticks(&s, 1);
    complete_hero_action(&s);
    assert_ok(throng_remove(s.world, &s.hero, 1, NULL, NULL));
    run_ticks(&s, 1);
    assert_int_equal(s.events.count, 0);
    assert_true(throng_is_over(s.world));
    close_stage(&s);
}

TEST(an_agent_that_left_can_be_read_until_the_next_tick) {
    stage s = open_story(queue, "Paid", "Paid");
    assert_story(&s, 1, "0 left");
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_GONE);
    assert_int_equal(info_of(&s, s.hero).goal, index_of(s.scenario, THRONG_GOAL, "Paid"));
    assert_true(hero_fact(&s, "Paid"));
    run_ticks(&s, 1);
    assert_false(hero_fact(&s, "Paid"));
    close_stage(&s);
}

TEST(a_late_report_cannot_end_the_next_action) {
    stage s = open_story(queue, "Paid", NULL);
    assert_story(&s, 1, "0 Queue");
    uint32_t queueing = s.events.serial;
    assert_ok(throng_complete(s.world, &s.hero, &queueing, 1, NULL, NULL));
    assert_story(&s, 1, "1 Pay");

    assert_int_equal(throng_complete(s.world, &s.hero, &queueing, 1, NULL, NULL), THRONG_STALE);
    assert_int_equal(throng_fail(s.world, &s.hero, &queueing, 1, NULL, NULL), THRONG_STALE);
    assert_story(&s, 5, "");
    close_stage(&s);
}

static void spawn_browser_with_key(stage *s, uint64_t key) {
    throng_spawn_def def = throng_default_spawn();
    def.goal = index_of(s->scenario, THRONG_GOAL, "Browse");
    def.keys = &key;
    assert_ok(throng_spawn(s->world, &def, &s->hero, NULL));
}

TEST(events_carry_the_hosts_key_or_else_the_agents_number) {
    stage s = open_story(queue, "Paid", NULL);
    run_ticks(&s, 1);
    assert_null(s.events.keys);

    spawn_one(&s, "Paid", NULL);
    spawn_browser_with_key(&s, 0xfeedface12345678U);
    run_ticks(&s, 1);
    assert_int_equal(s.events.count, 2);
    for (size_t i = 0; i < s.events.count; i++)
        assert_int_equal(s.events.keys[i], s.events.agents[i] == s.hero ? 0xfeedface12345678U : 1);
    close_stage(&s);
}

static text story_of_browser(uint64_t key, size_t spawned_before) {
    stage s = open_stage(scenario_from(queue), NULL);
    spawn_many(&s, spawned_before, "Browse", NULL);
    spawn_browser_with_key(&s, key);
    text story = story_of(&s, 1001);
    close_stage(&s);
    return story;
}

TEST(the_key_seeds_an_agents_draws_whoever_else_is_there) {
    assert_string_equal(story_of_browser(42, 1).chars, story_of_browser(42, 100).chars);
    assert_string_not_equal(story_of_browser(42, 1).chars, story_of_browser(43, 1).chars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_stays_stale_when_a_newcomer_takes_its_place),
        cmocka_unit_test(a_batch_skips_stale_ids_and_does_the_rest),
        cmocka_unit_test(a_removed_agent_makes_no_event),
        cmocka_unit_test(an_agent_that_left_can_be_read_until_the_next_tick),
        cmocka_unit_test(a_late_report_cannot_end_the_next_action),
        cmocka_unit_test(events_carry_the_hosts_key_or_else_the_agents_number),
        cmocka_unit_test(the_key_seeds_an_agents_draws_whoever_else_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
