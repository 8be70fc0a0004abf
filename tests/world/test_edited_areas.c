/* Edits and restores that drop or move areas, and what a host sees of them. */
#include "support/hardship.h"
#include "support/scene.h"
#include "throng/formats.h"

static void restore(scene *s) {
    pass_through_snapshot(&s->stage.world, s->builder, &(dice){1});
    s->stage.scenario = throng_world_scenario(s->stage.world);
}

/* At tick 2, a is paying and b is in line. */
static void pay_until_tick_2(scene *s) {
    ACTION(s, "Pay", .gives = "Paid", .takes = FIXED(5));
    ACTION(s, "Wave");
    AREA(s, "Till", .actions = "Pay", .capacity = 1);
    ENTRY(s, "Door", .goals = "Paid", .agents = 2);
    play_until(s, 2);
}

SCENE_TEST(an_action_without_its_last_area_stays_impossible_until_it_gets_another) {
    AREA(s, "Window", .actions = "Wave");
    pay_until_tick_2(s);
    drop(s, THRONG_AREA, "Till");
    edit(s);
    play_until(s, 4);
    assert_diary(s, "stuck", "2a 2b");
    restore(s);
    play_until(s, 6);
    drop(s, THRONG_AREA, "Window");
    edit(s);
    restore(s);
    ACTION(s, "Nod");
    edit(s);
    play_until(s, 20);
    assert_int_equal(stats_of(&s->stage).stuck, 2);
    assert_int_equal(times_begun(&s->stage, "Pay"), 2);

    AREA(s, "Kiosk", .actions = "Pay");
    edit(s);
    play_until(s, 30);
    assert_diary(s, "left", "25a 25b");
}

SCENE_TEST(a_restore_without_the_last_area_makes_agents_take_another_way) {
    pay_until_tick_2(s);
    drop(s, THRONG_AREA, "Till");
    restore(s);
    play_until(s, 4);
    assert_diary(s, "stuck", "2a 2b");
    ACTION(s, "Beg", .gives = "Paid");
    restore(s);
    play_until(s, 6);
    assert_diary(s, "end Beg", "5a 5b");
}

SCENE_TEST(a_snapshot_outlives_actions_globals_and_every_entry) {
    GLOBAL(s, "Spare");
    s->def.agents = 2;
    pay_until_tick_2(s);
    drop(s, THRONG_ACTION, "Wave");
    drop(s, THRONG_GLOBAL, "Spare");
    drop(s, THRONG_ENTRY, "Door");
    restore(s);
    play_until(s, 12);
    assert_diary(s, "left", "5a 10b");
}

TEST(a_snapshot_of_version_1_knows_which_actions_had_areas) {
    throng_builder *builder = fixture_builder("minds.yaml", NULL, 0);
    stage s = {0};
    assert_ok(throng_drop(builder, THRONG_AREA, "Stall1", NULL));
    assert_ok(throng_drop(builder, THRONG_AREA, "Stall2", NULL));
    const char *path = THRONG_FIXTURES "/version-1-minds.snapshot";
    /* No agent's last visit was to Stall1, so it might have served any action. */
    assert_int_equal(throng_restore_file(builder, NULL, path, &s.world, NULL), THRONG_BAD_INPUT);
    throng_area_def stall = throng_default_area();
    stall.name = "Stall1";
    stall.actions = "Sit";
    assert_ok(throng_add_area(builder, &stall, NULL));
    assert_ok(throng_restore_file(builder, NULL, path, &s.world, NULL));
    s.scenario = throng_world_scenario(s.world);
    uint64_t meals = times_begun(&s, "Eat");
    run_ticks(&s, 100);
    assert_int_equal(times_begun(&s, "Eat"), meals);
    throng_world_destroy(s.world);
    throng_builder_destroy(builder);
}

SCENE_TEST(the_events_keep_their_areas_after_the_last_is_dropped) {
    pay_until_tick_2(s);
    drop(s, THRONG_AREA, "Till");
    edit(s);
    for (size_t count = 1; count < 2000; count *= 10) {
        spawn_many(&s->stage, count, "Wave", NULL);
        run_ticks(&s->stage, 1);
        assert_true(s->stage.events.count >= count);
        for (size_t i = 0; i < s->stage.events.count; i++)
            assert_int_equal(s->stage.events.areas[i], THRONG_NONE);
        restore(s);
    }
}

static void move_till(scene *s, double x, double y) {
    drop(s, THRONG_AREA, "Till");
    AREA(s, "Till", .actions = "Pay", .shape = POINT(x, y));
    edit(s);
}

static void set_off_for_till(scene *s) {
    ACTION(s, "Pay", .gives = "Paid");
    AREA(s, "Till", .actions = "Pay", .shape = POINT(20, 0));
    ENTRY(s, "Door", .goals = "Paid", .agents = 1, .shape = POINT(0, 0), .speed = FIXED(1));
    play_until(s, 10);
}

SCENE_TEST(an_agent_turns_from_where_it_is_towards_an_area_that_has_moved) {
    set_off_for_till(s);
    move_till(s, 10, 30);
    assert_near(info_of(&s->stage, *agent_called(s, 'a')).x, 10, 1e-4);
    play_until(s, 50);
    assert_diary(s, "head Till", "0a 10a");
    assert_diary(s, "enter Till", "40a");
}

SCENE_TEST(an_area_that_stays_where_it_is_disturbs_nobody) {
    set_off_for_till(s);
    move_till(s, 20, 0);
    play_until(s, 50);
    assert_diary(s, "head Till", "0a");
    assert_diary(s, "enter Till", "20a");
}

SCENE_TEST(a_host_is_told_that_an_area_has_moved_unless_its_agent_has_arrived) {
    s->def.host_moves = true;
    set_off_for_till(s);
    const throng_agent agent = *agent_called(s, 'a');
    uint32_t serial = info_of(&s->stage, agent).serial;
    move_till(s, 10, 30);
    play_until(s, 11);
    assert_diary(s, "head Till", "0a 10a");
    assert_int_equal(throng_arrive(s->stage.world, &agent, &serial, 1, NULL, NULL), THRONG_STALE);
    assert_ok(throng_arrive(s->stage.world, &agent, &s->stage.events.serial, 1, NULL, NULL));
    move_till(s, 0, 5);
    play_until(s, 13);
    assert_diary(s, "enter Till", "11a");
}

static void complete_first_payment(scene *s) {
    pay_until_tick_2(s);
    s->stage.hero = *agent_called(s, 'a');
    complete_hero_action(&s->stage);
}

SCENE_TEST(an_accepted_completion_holds_if_the_area_is_dropped) {
    complete_first_payment(s);
    drop(s, THRONG_AREA, "Till");
    edit(s);
    play_until(s, 4);
    assert_diary(s, "left", "2a");
    assert_diary(s, "displaced", "2b");
}

SCENE_TEST(an_accepted_completion_holds_if_the_plan_around_it_changes) {
    complete_first_payment(s);
    drop(s, THRONG_ACTION, "Pay");
    ACTION(s, "Greet", .gives = "Known");
    ACTION(s, "Pay", .needs = "Known", .gives = "Paid", .takes = FIXED(5));
    edit(s);
    restore(s);
    play_until(s, 4);
    assert_diary(s, "left", "2a");
    assert_diary(s, "begin Greet", "2b");
    assert_int_equal(area_stats(s, "Till").in_use, 1);
}

SCENE_TEST(an_accepted_completion_holds_if_the_area_closes) {
    complete_first_payment(s);
    set_open(s, THRONG_AREA, "Till", false);
    restore(s);
    play_until(s, 4);
    assert_diary(s, "left", "2a");
    assert_diary(s, "displaced", "2b");
}

SCENE_TEST(an_accepted_completion_holds_if_an_event_closes_the_area) {
    EVENT(s, NULL, .at = 2, .close = "Till");
    complete_first_payment(s);
    play_until(s, 4);
    assert_diary(s, "left", "2a");
}

SCENE_TEST(a_host_may_go_on_moving_agents_after_the_last_area_is_dropped) {
    s->def.host_moves = true;
    set_off_for_till(s);
    drop(s, THRONG_AREA, "Till");
    ACTION(s, "Beg", .gives = "Paid", .takes = FIXED(9));
    edit(s);
    play_until(s, 11);
    throng_world *world = s->stage.world;
    const throng_agent *agent = agent_called(s, 'a');
    assert_ok(throng_set_positions(world, agent, (double[]){1, 2}, 1, NULL, NULL));
    assert_ok(throng_set_speed(world, agent, 1, 2, NULL, NULL));
    assert_ok(throng_release(world, agent, 1, NULL, NULL));
    assert_int_equal(throng_arrive(world, agent, &s->stage.events.serial, 1, NULL, NULL),
                     THRONG_STALE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_without_its_last_area_stays_impossible_until_it_gets_another),
        cmocka_unit_test(a_restore_without_the_last_area_makes_agents_take_another_way),
        cmocka_unit_test(a_snapshot_outlives_actions_globals_and_every_entry),
        cmocka_unit_test(a_snapshot_of_version_1_knows_which_actions_had_areas),
        cmocka_unit_test(the_events_keep_their_areas_after_the_last_is_dropped),
        cmocka_unit_test(an_agent_turns_from_where_it_is_towards_an_area_that_has_moved),
        cmocka_unit_test(an_area_that_stays_where_it_is_disturbs_nobody),
        cmocka_unit_test(a_host_is_told_that_an_area_has_moved_unless_its_agent_has_arrived),
        cmocka_unit_test(an_accepted_completion_holds_if_the_area_is_dropped),
        cmocka_unit_test(an_accepted_completion_holds_if_the_plan_around_it_changes),
        cmocka_unit_test(an_accepted_completion_holds_if_the_area_closes),
        cmocka_unit_test(an_accepted_completion_holds_if_an_event_closes_the_area),
        cmocka_unit_test(a_host_may_go_on_moving_agents_after_the_last_area_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
