/* Areas that a host creates, moves and destroys. */
#include "support/hardship.h"
#include "support/restaging.h"
#include "support/scene.h"

#include <string.h>

#define CREATE(s, ...) create(s, (throng_area_def){.name = __VA_ARGS__})

static throng_status try_to_create(scene *s, throng_area_def def, uint32_t *id,
                                   throng_error *error) {
    play_until(s, 0);
    def.size = sizeof def;
    def.weight = def.weight == 0 ? 1 : def.weight;
    return throng_create_area(s->stage.world, &def, id, error);
}

static uint32_t create(scene *s, throng_area_def def) {
    uint32_t id;
    assert_ok(try_to_create(s, def, &id, NULL));
    return id;
}

static void move(scene *s, uint32_t area, double x, double y) {
    assert_ok(throng_move_area(s->stage.world, area, (double[]){x, y}, 1, NULL));
}

static void destroy(scene *s, uint32_t area) {
    assert_ok(throng_destroy_area(s->stage.world, area, NULL));
}

static void restore(scene *s) {
    pass_through_snapshot(&s->stage.world, s->builder, &(dice){1});
    s->stage.scenario = throng_world_scenario(s->stage.world);
}

/* They set out from the origin, at a metre a second. */
static void add_payers(scene *s, uint64_t count) {
    ACTION(s, "Pay", .gives = "Paid", .takes = FIXED(5), .choose = THRONG_NEAREST);
    ENTRY(s, "Door", .goals = "Paid", .agents = count, .shape = POINT(0, 0), .speed = FIXED(1));
}

SCENE_TEST(a_world_may_start_with_no_areas) {
    add_payers(s, 2);
    uint32_t till = CREATE(s, "Till", .actions = "Pay", .capacity = 1, .shape = POINT(3, 0));
    play_until(s, 1);
    assert_int_equal(s->stage.events.areas[0], till);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'b')).area, till);
    play_until(s, 20);
    assert_diary(s, "serve Till", "3a 8b");
    assert_diary(s, "left", "8a 13b");
    assert_int_equal(area_stats(s, "Till").served, 2);
}

SCENE_TEST(the_first_area_leaves_the_last_news_and_running_actions_alone) {
    add_payers(s, 2);
    play_until(s, 1);
    throng_events events = s->stage.events;
    CREATE(s, "Till", .actions = "Pay", .keeps = true, .longest_queue = 2, .shape = POINT(3, 0));
    assert_int_equal(events.count, 2);
    assert_int_equal(events.agents[1], *agent_called(s, 'b'));
    play_until(s, 20);
    assert_diary(s, "left", "5a 5b");
}

SCENE_TEST(plans_route_round_an_action_whose_last_area_is_destroyed) {
    add_payers(s, 2);
    uint32_t till =
        CREATE(s, "Till", .actions = "Pay", .capacity = 1, .when_closed = THRONG_WAIT_THERE);
    play_until(s, 2);
    destroy(s, till);
    restore(s);
    play_until(s, 10);
    assert_diary(s, "displaced", "2a 2b");
    assert_diary(s, "stuck", "2a 2b");
    edit(s);
    CREATE(s, "Till", .actions = "Pay");
    play_until(s, 20);
    assert_diary(s, "left", "15a 15b");
}

SCENE_TEST(those_on_their_way_go_to_the_new_place_and_the_host_hears) {
    add_payers(s, 1);
    AREA(s, "Till", .actions = "Pay", .shape = POINT(10, 0));
    play_until(s, 4);
    move(s, 0, 4, 20);
    restore(s);
    play_until(s, 26);
    assert_diary(s, "divert Till", "4a");
    assert_diary(s, "serve Till", "24a");
    move(s, 0, 7, 8);
    assert_near(info_of(&s->stage, *agent_called(s, 'a')).y, 8, 1e-4);
    play_until(s, 40);
    assert_diary(s, "divert Till", "4a");
    assert_diary(s, "left", "29a");
}

SCENE_TEST(one_who_sets_out_after_a_move_is_not_diverted) {
    add_payers(s, 1);
    move(s, CREATE(s, "Till", .actions = "Pay", .shape = POINT(10, 0)), 2, 0);
    play_until(s, 10);
    assert_diary(s, "divert", "");
    assert_diary(s, "serve Till", "2a");
}

SCENE_TEST(a_destroyed_area_gives_up_the_places_that_are_kept_there) {
    ACTION(s, "Sit");
    ACTION(s, "Roam", .takes = FIXED(50));
    TASK(s, "Day", STEPS("Sit, Roam"));
    ENTRY(s, "Door", .goals = "Day", .agents = 1);
    uint32_t bench = CREATE(s, "Bench", .actions = "Sit", .capacity = 1, .keeps = true);
    play_until(s, 10);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).held_area, bench);
    move(s, bench, 1, 1);
    destroy(s, bench);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).held_area, THRONG_NONE);
    play_until(s, 12);
}

SCENE_TEST(a_created_area_has_priorities_and_turns_agents_away) {
    FACT(s, "Age", .most = 99);
    ACTION(s, "Pay", .gives = "Paid", .takes = FIXED(5));
    CREATE(s, "Till", .actions = "Pay", .capacity = 1, .priority = "Age > 64", .longest_queue = 2);
    spawn_many(&s->stage, 2, "Paid", "Age = 30");
    spawn_many(&s->stage, 2, "Paid", "Age = 70");
    play_until(s, 2);
    ACTION(s, "Wave");
    edit(s);
    play_until(s, 8);
    assert_diary(s, "serve Till", "0a 5c");
    assert_diary(s, "gave up", "1d");
}

SCENE_TEST(a_stale_id_is_refused_and_changes_nothing) {
    add_payers(s, 1);
    AREA(s, "Till", .actions = "Pay");
    uint32_t old = CREATE(s, NULL, .actions = "Pay");
    destroy(s, old);
    destroy(s, 0);
    uint32_t fresh = CREATE(s, "Till", .actions = "Pay");
    throng_world *world = s->stage.world;
    const uint32_t stale[] = {old, 0, 1, fresh + 1, THRONG_NONE};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        throng_error error;
        throng_area_stats stats;
        assert_int_equal(throng_destroy_area(world, stale[i], &error), THRONG_BAD_INPUT);
        assert_non_null(strstr(error.message, "no area has the id"));
        assert_true(throng_move_area(world, stale[i], (double[]){1, 1}, 1, NULL) &&
                    throng_set_open(world, THRONG_AREA, stale[i], false, NULL) &&
                    throng_set_capacity(world, stale[i], THRONG_NO_ROOM, NULL) &&
                    throng_get_area_stats(world, stale[i], &stats, NULL));
        assert_false(throng_has_area(world, stale[i]) || throng_area_name(world, stale[i]));
    }
    uint32_t listed[2];
    assert_int_equal(throng_list_areas(world, listed, 2), 1);
    assert_int_equal(listed[0], fresh);
    play_until(s, 10);
    assert_diary(s, "left", "5a");
}

SCENE_TEST(a_bad_definition_is_refused_with_its_cause) {
    add_payers(s, 1);
    GLOBAL(s, "Rain");
    AREA(s, "Till", .actions = "Pay");
    CREATE(s, "Kiosk", .actions = "Pay");
    const struct {
        throng_area_def def;
        const char *cause;
    } cases[] = {{{.actions = "Pai"}, "no action is named 'Pai'"},
                 {{.actions = ""}, "has no action"},
                 {{.name = "Till", .actions = "Pay"}, "two areas are named 'Till'"},
                 {{.name = " Kiosk", .actions = "Pay"}, "two areas are named 'Kiosk'"},
                 {{.actions = "Pay", .priority = "Rain"}, "a fact is wanted"},
                 {{.actions = "Pay", .weight = -1}, "weight"},
                 {{.actions = "Pay", .shape = POINT(1e10, 0)}, "coordinate"},
                 {{.actions = "Pay", .flow = 1, .batch_least = 2}, "flow limit"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_error error;
        assert_int_equal(try_to_create(s, cases[i].def, NULL, &error), THRONG_BAD_INPUT);
        assert_non_null(strstr(error.message, cases[i].cause));
    }
    assert_int_equal(throng_list_areas(s->stage.world, NULL, 0), 2);
}

SCENE_TEST(no_id_is_given_twice_and_slots_are_reused) {
    enum { CREATIONS = 3000 };
    static uint32_t ids[CREATIONS];
    add_payers(s, 0);
    size_t bytes = 0;
    for (size_t i = 0; i < CREATIONS; i++) {
        destroy(s, ids[i] = CREATE(s, "Hut", .actions = "Pay"));
        assert_true(ids[i] >> 31 && ids[i] != THRONG_NONE);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_true(ids[earlier] != ids[i]);
        if (i % 512 == 511)
            restore(s);
        bytes = i == 600 ? stats_of(&s->stage).memory_bytes : bytes;
    }
    assert_true(stats_of(&s->stage).memory_bytes < bytes + 20000);
}

SCENE_TEST(an_edit_keeps_what_the_host_did_unless_it_moves_the_area_itself) {
    add_payers(s, 0);
    ACTION(s, "Wave");
    AREA(s, "Gone", .actions = "Pay", .shape = POINT(1, 1));
    AREA(s, "Cart", .actions = "Pay", .shape = POINT(2, 2));
    AREA(s, "Van", .actions = "Pay", .shape = POINT(3, 3));
    AREA(s, "Ruin", .actions = "Pay");
    uint32_t hut = CREATE(s, "Hut", .actions = "Wave, Pay", .shape = POINT(500, 0)), found;
    move(s, 1, 20, 20);
    move(s, 2, 30, 30);
    destroy(s, 3);
    drop(s, THRONG_AREA, "Gone");
    drop(s, THRONG_ACTION, "Wave");
    drop(s, THRONG_AREA, "Van");
    AREA(s, "Van", .actions = "Pay", .shape = POINT(4, 4));
    edit(s);
    throng_world *world = s->stage.world;
    assert_ok(throng_find_area(world, "Hut", &found, NULL));
    assert_int_equal(found, hut);
    assert_near(throng_area_shape(world, hut).xy[0], 500, 0);
    assert_ok(throng_find_area(world, "Cart", &found, NULL));
    assert_near(throng_area_shape(world, found).xy[0], 20, 0);
    assert_ok(throng_find_area(world, "Van", &found, NULL));
    assert_near(throng_area_shape(world, found).xy[0], 4, 0);
    throng_error error;
    assert_int_equal(throng_find_area(world, "Ruin", &found, &error), THRONG_BAD_INPUT);
    assert_string_equal(error.message, "the area 'Ruin' has been destroyed");
}

SCENE_TEST(an_event_cannot_open_a_destroyed_area) {
    add_payers(s, 1);
    AREA(s, "Till", .actions = "Pay", .closed = true);
    EVENT(s, "Dawn", .at = 3, .open = "Till");
    play_until(s, 1);
    destroy(s, 0);
    play_until(s, 20);
    assert_int_equal(times_begun(&s->stage, "Pay"), 0);
}

SCENE_TEST(methods_are_chosen_by_the_distance_of_created_areas) {
    ACTION(s, "Bus");
    ACTION(s, "Tram");
    TASK(s, "Go", .choose = THRONG_BY_DISTANCE,
         .methods = LIST(throng_method_def, {.steps = "Bus", .weight = 1},
                         {.steps = "Tram", .weight = 1}));
    ENTRY(s, "Door", .goals = "Go", .agents = 20, .shape = POINT(0, 0));
    CREATE(s, NULL, .actions = "Bus", .shape = POINT(9, 0));
    CREATE(s, NULL, .actions = "Tram", .shape = POINT(5, 0));
    play_until(s, 1);
    assert_int_equal(times_begun(&s->stage, "Tram"), 20);
}

TEST(a_created_area_has_stock_and_holders_who_let_go_when_it_is_destroyed) {
    const char *yaml = "targets: Pile\n"
                       "actions: [{name: Dig, target: Pile, takes: 9, consumes: {Ore: 1}}]\n";
    stage s = open_stage(scenario_from(yaml), NULL);
    throng_area_def def = throng_default_area();
    def.actions = "Dig";
    def.holds = 2;
    def.stock = &(throng_amount){"Ore", 5};
    def.stock_count = 1;
    uint32_t mine;
    assert_ok(throng_create_area(s.world, &def, &mine, NULL));
    s.hero = spawn_one(&s, "Dig", NULL);
    spawn_many(&s, 2, "Dig", NULL);
    run_ticks(&s, 2);
    save_and_restore(&s, yaml);
    throng_area_stats stats;
    uint64_t ore;
    assert_ok(throng_get_area_stats(s.world, mine, &stats, NULL));
    assert_ok(throng_get_stock(s.world, &mine, 1, 0, &ore, NULL));
    assert_true(stats.holders == 2 && stats.holds == 2 && ore == 5 && hero_fact(&s, "Pile"));
    assert_ok(throng_destroy_area(s.world, mine, NULL));
    assert_false(hero_fact(&s, "Pile"));
    save_and_restore(&s, yaml);
    run_ticks(&s, 20);
    assert_int_equal(stats_of(&s).stuck, 3);
    assert_ok(throng_create_area(s.world, &def, &mine, NULL));
    run_ticks(&s, 30);
    assert_ok(throng_get_stock(s.world, &mine, 1, 0, &ore, NULL));
    assert_int_equal(ore, 2);
    close_stage(&s);
}

TEST(walkers_reach_areas_that_are_created_and_moved_on_a_floor) {
    stage s = open_stage(scenario_with_tick(0.1, "floor: 0..30, 0..10\nactions: [{name: Pass}]\n"
                                                 "entries: [{name: In, goals: Pass, agents: 1, "
                                                 "at: [1..2, 1..2]}]\n"),
                         NULL);
    throng_area_def def = throng_default_area();
    def.actions = "Pass";
    def.shape = (throng_shape)POINT(50, 5);
    uint32_t gate;
    throng_error error;
    assert_int_equal(throng_create_area(s.world, &def, &gate, &error), THRONG_BAD_INPUT);
    assert_non_null(strstr(error.message, "off the floor"));
    def.shape = (throng_shape)POINT(28, 2);
    assert_ok(throng_create_area(s.world, &def, &gate, NULL));
    run_ticks(&s, 100);
    throng_agent walker = throng_agent_at(s.world, 0);
    throng_agent_info last = info_of(&s, walker);
    assert_true(last.x > 10 && last.area == gate);
    assert_int_equal(throng_move_area(s.world, gate, (double[]){3, 80}, 1, NULL), THRONG_BAD_INPUT);
    assert_ok(throng_move_area(s.world, gate, (double[]){3, 8}, 1, NULL));
    for (int i = 0; i < 300 && last.stage == THRONG_TRAVELLING; i++) {
        run_ticks(&s, 1);
        last = info_of(&s, walker);
    }
    assert_int_equal(last.stage, THRONG_IN_SERVICE);
    assert_near(last.x, 3, 0.8);
    assert_near(last.y, 8, 0.8);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_may_start_with_no_areas),
        cmocka_unit_test(the_first_area_leaves_the_last_news_and_running_actions_alone),
        cmocka_unit_test(plans_route_round_an_action_whose_last_area_is_destroyed),
        cmocka_unit_test(those_on_their_way_go_to_the_new_place_and_the_host_hears),
        cmocka_unit_test(one_who_sets_out_after_a_move_is_not_diverted),
        cmocka_unit_test(a_destroyed_area_gives_up_the_places_that_are_kept_there),
        cmocka_unit_test(a_created_area_has_priorities_and_turns_agents_away),
        cmocka_unit_test(a_stale_id_is_refused_and_changes_nothing),
        cmocka_unit_test(a_bad_definition_is_refused_with_its_cause),
        cmocka_unit_test(no_id_is_given_twice_and_slots_are_reused),
        cmocka_unit_test(an_edit_keeps_what_the_host_did_unless_it_moves_the_area_itself),
        cmocka_unit_test(an_event_cannot_open_a_destroyed_area),
        cmocka_unit_test(methods_are_chosen_by_the_distance_of_created_areas),
        cmocka_unit_test(a_created_area_has_stock_and_holders_who_let_go_when_it_is_destroyed),
        cmocka_unit_test(walkers_reach_areas_that_are_created_and_moved_on_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
