/* Scenarios with a floor. Ticks last a second. */
#include "support/strollers.h"

#include <math.h>

#define LEAVING "actions: [{name: Leave}]\n"

static stage open_floor(const char *yaml) {
    return open_stage(scenario_from(yaml), NULL);
}

static double time_to_empty(const char *yaml) {
    stage s = open_floor(yaml);
    double seconds = run_until_empty(&s, 600);
    close_stage(&s);
    return seconds;
}

/* Two rooms, with a door at the south end of the wall between them and one at the north. */
#define TWO_DOORS                                                                                  \
    "floor:\n  shape: POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0), (9 2, 11 2, 11 18, 9 18, 9 2))\n"

TEST(travel_takes_as_long_as_the_way_round_a_wall) {
    double seconds =
        time_to_empty(TWO_DOORS LEAVING
                      "areas: [{name: Exit, action: Leave, at: [17, 10]}]\n"
                      "entries: [{name: In, at: [3, 10], agents: 1, goals: Leave, speed: 0.5}]\n");
    assert_between(seconds, 2 * 20.5, 2 * 24);
}

TEST(agents_start_inside_their_entry_in_map_coordinates) {
    stage s =
        open_floor("floor: 500000..500030, 6200000..6200020\n"
                   "entries: [{name: In, at: [500010..500020, 6200005..6200010], agents: 200}]\n");
    run_ticks(&s, 1);
    assert_bodies_sound(&s, 0.4);
    assert_int_equal(count_strollers_in(&s, (rectangle){500009, 6200004, 500021, 6200011}, 0), 200);
    close_stage(&s);
}

TEST(arrivals_wait_outside_a_full_entry) {
    stage s = open_floor(
        "floor: 0..20, 0..2\n" LEAVING "areas: [{name: Exit, action: Leave, at: [19..20, 0..2]}]\n"
        "entries: [{name: In, at: [0..2, 0..2], timetable: {0: 80}, goals: Leave}]\n");
    run_ticks(&s, 1);
    assert_in_range(throng_list_walkers(s.world, NULL, 0), 5, 30);
    assert_bodies_sound(&s, 0.4);
    run_until_empty(&s, 120);
    assert_int_equal(served_at(&s, "Exit"), 80);
    close_stage(&s);
}

static double time_upstairs_by(const char *means) {
    return time_to_empty(
        text_format("floor:\n  parts: [{at: [0..12, 0..8]}, {at: [0..12, 0..8], level: 1}]\n"
                    "  %s: [{from: [9..12, 0..4], to: [9..12, 0..4], to_level: 1}]\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: [0..2, 0..8], level: 1}]\n"
                    "entries: [{name: In, at: [4..8, 0..8], agents: 30, goals: Leave}]\n",
                    means)
            .chars);
}

TEST(stairs_escalators_and_lifts_carry_as_many_as_they_can) {
    assert_between(time_upstairs_by("stairs"), 29 + 15 + 6, 29 + 15 + 18);
    assert_between(time_upstairs_by("escalators"), 29 * 0.8 + 20 + 6, 29 * 0.8 + 20 + 18);
    assert_between(time_upstairs_by("lifts"), 2 * 40 + 15 + 6, 2 * 40 + 15 + 20);
}

/* Where a stream of agents from west to east passes the wall, between two times. */
static void count_at_doors(stage *s, int from, int to, size_t *south, size_t *north) {
    *south = *north = 0;
    for (run_ticks(s, from - (int)stats_of(s).ticks); from < to; from++) {
        run_ticks(s, 1);
        *south += count_strollers_in(s, (rectangle){9, 0, 11, 2}, 0);
        *north += count_strollers_in(s, (rectangle){9, 18, 11, 20}, 0);
    }
}

static void assert_turned_north_for_a_while(const char *ground, const char *events) {
    stage s = open_floor(
        text_format(TWO_DOORS "  ground: [{name: Door, at: [9..11, 0..2]%s}]\n" LEAVING
                              "areas: [{name: Exit, action: Leave, at: [18..20, 0..4]}]\n"
                              "entries: [{name: In, at: [0..2, 0..4], rate: 0.5, goals: Leave}]\n"
                              "events: [%s]\n",
                    ground, events)
            .chars);
    size_t south, north;
    count_at_doors(&s, 0, 60, &south, &north);
    assert_true(south > 20 && north == 0);
    count_at_doors(&s, 66, 140, &south, &north);
    assert_true(south == 0 && north > 20);
    count_at_doors(&s, 160, 220, &south, &north);
    assert_true(south > 20 && north == 0);
    close_stage(&s);
}

TEST(events_close_and_open_a_door) {
    assert_turned_north_for_a_while("", "{at: 60, close: Door}, {at: 140, open: Door}");
}

TEST(events_reverse_a_passage) {
    assert_turned_north_for_a_while(", way: east",
                                    "{at: 60, reverse: Door}, {at: 140, reverse: Door}");
}

static stage open_hall_with_shutter(const char *choice, const char *when_closed) {
    return open_floor(
        text_format("floor: {at: [0..60, 0..4], ground: [{name: Shutter, at: [3..4, 0..4]}]}\n"
                    "actions: [{name: Leave, choose: %s}]\n"
                    "areas: [{name: Near, action: Leave, at: [0..1, 0..4], when_closed: %s}, "
                    "{name: Far, action: Leave, at: [59..60, 0..4]}]\n"
                    "entries: [{name: In, at: [15..20, 0..4], agents: 20, timetable: {10: 20}, "
                    "goals: Leave}]\n"
                    "events: [{at: 3, close: Shutter}, {at: 100, open: Shutter}]\n",
                    choice, when_closed)
            .chars);
}

TEST(those_cut_off_by_a_door_take_another_exit) {
    static const char *const choices[] = {"nearest", "random", "weight", "least crowded"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        stage s = open_hall_with_shutter(choices[i], "elsewhere");
        run_until_empty(&s, 90);
        assert_int_equal(served_at(&s, "Far"), 40);
        close_stage(&s);
    }
}

TEST(those_cut_off_from_an_area_that_is_waited_for_wait) {
    stage s = open_hall_with_shutter("nearest", "wait");
    assert_between(run_until_empty(&s, 130), 108, 130);
    assert_int_equal(served_at(&s, "Near"), 20);
    close_stage(&s);
}

#define TWO_HALLS "floor: {parts: [{at: [0..10, 0..10]}, {at: [10.2..30, 0..10]}]}\n"

TEST(an_entry_may_span_halls_that_each_have_an_exit) {
    assert_between(time_to_empty(TWO_HALLS LEAVING
                                 "areas: [{for: 'x in 0, 29', name: Exit<x>, action: Leave, at: "
                                 "[<x>..<x + 1>, 0..10]}]\n"
                                 "entries: [{name: In, agents: 60, groups: 1..4, goals: Leave}]\n"),
                   10, 90);
}

TEST(those_behind_a_named_door_wait_for_it_to_open) {
    assert_between(
        time_to_empty("floor: {at: [0..20, 0..4], ground: [{name: Door, at: [12..13, 0..4], "
                      "closed: true}]}\n" LEAVING
                      "areas: [{name: Exit, action: Leave, at: [0..1, 0..4]}]\n"
                      "entries: [{name: In, agents: 30, goals: Leave}]\n"
                      "events: [{at: 50, open: Door}]\n"),
        60, 90);
}

TEST(an_area_is_used_where_it_can_be_reached_though_its_middle_is_walled_off) {
    stage s =
        open_floor(TWO_HALLS "actions: [{name: Ask, takes: 3}]\n"
                             "areas: [{name: Desk, action: Ask, at: [8..20, 3..7], capacity: "
                             "4}]\nentries: [{name: In, at: [0..4, 0..10], agents: 20, goals: "
                             "Ask}]\n");
    run_until_empty(&s, 90);
    assert_int_equal(served_at(&s, "Desk"), 20);
    close_stage(&s);
}

static double time_to_cross_at(int speed) {
    return time_to_empty(
        text_format("floor: 0..200, 0..4\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: [199..200, 0..4]}]\n"
                    "entries: [{name: In, at: [1, 2], agents: 1, goals: Leave, speed: %d}]\n",
                    speed)
            .chars);
}

TEST(nobody_walks_faster_than_the_limit) {
    assert_between(time_to_cross_at(4), 198 / 4.0, 198 / 4.0 + 4);
    assert_between(time_to_cross_at(5), 198 / 5.0, 198 / 5.0 + 4);
    assert_between(time_to_cross_at(6), 198 / 5.0, 198 / 5.0 + 4);
}

TEST(the_nearest_area_is_the_nearest_on_foot) {
    stage s =
        open_floor(TWO_DOORS "actions: [{name: Leave, choose: nearest}]\n"
                             "areas: [{name: Behind, action: Leave, at: [12, 10]}, {name: Across, "
                             "action: Leave, at: [1, 18]}]\n"
                             "entries: [{name: In, at: [7..9, 9..11], agents: 8, goals: Leave}]\n");
    run_until_empty(&s, 30);
    assert_int_equal(served_at(&s, "Across"), 8);
    close_stage(&s);
}

TEST(the_least_crowded_area_is_not_the_one_that_bystanders_surround) {
    stage s = open_floor("floor: 0..40, 0..10\nactions: [{name: Leave, choose: least crowded}]\n"
                         "areas: [{name: Busy, action: Leave, at: [2..6, 3..7]}, {name: Quiet, "
                         "action: Leave, at: [34..38, 3..7]}]\n"
                         "entries: [{name: Idlers, at: [0..8, 1..9], agents: 100}, {name: In, at: "
                         "[18..22, 3..7], agents: 10, goals: Leave}]\n");
    run_ticks(&s, 30);
    assert_int_equal(served_at(&s, "Quiet"), 10);
    close_stage(&s);
}

static stage open_desk(const char *line) {
    return open_floor(
        text_format("floor: 0..30, 0..20\nactions: [{name: Ask, takes: 100}]\n"
                    "areas: [{name: Desk, action: Ask, at: [20..22, 9..11], capacity: 1%s}]\n"
                    "entries: [{name: In, at: [0..4, 0..20], agents: 13, goals: Ask}]\n",
                    line)
            .chars);
}

TEST(a_queue_stands_in_line_on_the_side_that_people_come_from) {
    stage s = open_desk("");
    run_ticks(&s, 60);
    assert_int_equal(count_strollers_in(&s, (rectangle){20, 9, 22, 11}, 0), 1);
    assert_int_equal(count_strollers_in(&s, (rectangle){11, 9.7, 20, 10.3}, 0), 12);
    close_stage(&s);
}

TEST(a_queue_follows_its_drawn_line_and_is_served_from_the_head) {
    stage s = open_desk(", line: 'LINESTRING (21 12, 21 15, 10 15)'");
    run_ticks(&s, 80);
    for (size_t left = 12; left > 8; left--) {
        const throng_walker *walkers;
        throng_agent head = 0;
        for (size_t i = 0, count = strollers_of(&s, &walkers); i < count; i++)
            head = is_within(walkers[i].at, (rectangle){20.7, 11.7, 21.3, 12.3}) ? walkers[i].agent
                                                                                 : head;
        assert_int_equal(count_strollers_in(&s, (rectangle){20.7, 11.7, 21.3, 14.7}, 0) +
                             count_strollers_in(&s, (rectangle){10, 14.7, 21.3, 15.3}, 0),
                         left);
        run_ticks(&s, 100);
        assert_true(is_within(position_of(&s, head), (rectangle){20, 9, 22, 11}));
    }
    close_stage(&s);
}

TEST(those_who_wait_spread_out_and_keep_their_spots) {
    stage s = open_floor("floor: 0..30, 0..20\nactions: [{name: Sit, takes: 7}]\n"
                         "tasks: [{name: Stay, methods: [{do: [Sit, Stay]}]}]\n"
                         "areas: [{name: Hall, action: Sit, at: [10..30, 0..20]}]\n"
                         "entries: [{name: In, at: [0..5, 0..8], agents: 120, goals: Stay}]\n");
    run_ticks(&s, 90);
    for (int quarter = 0; quarter < 4; quarter++) {
        double west = quarter % 2 ? 10 : 20, south = quarter / 2 ? 0 : 10;
        assert_in_range(count_strollers_in(&s, (rectangle){west, south, west + 10, south + 10}, 0),
                        18, 42);
    }
    throng_agent someone = throng_agent_at(s.world, 17);
    throng_position before = position_of(&s, someone);
    run_ticks(&s, 30);
    assert_between(metres_between(before, position_of(&s, someone)), 0, 0.7);
    close_stage(&s);
}

TEST(groups_stay_together_and_choose_as_one) {
    stage s = open_floor(
        "floor: 0..60, 0..30\nactions: [{name: Leave, choose: nearest}]\n"
        "areas: [{for: 'y in 0, 28', name: Exit<y>, action: Leave, at: [58..60, <y>..<y + 2>]}]\n"
        "entries: [{name: In, at: [0..15, 10..20], agents: 80, groups: 4, speed: 0.8..1.6, goals: "
        "Leave}]\n");
    double total = 0, pairs = 0;
    for (int tick = 0; tick < 25; tick++) {
        run_ticks(&s, 1);
        for (size_t row = 0; row < 80; row++) {
            throng_agent member = throng_agent_at(s.world, row),
                         first = throng_agent_at(s.world, row / 4 * 4);
            double apart = metres_between(position_of(&s, member), position_of(&s, first));
            assert_int_equal(info_of(&s, member).area, info_of(&s, first).area);
            assert_between(apart, 0, 10);
            total += apart;
            pairs += member != first;
        }
    }
    assert_between(total / pairs, 0.4, 2.5);
    run_until_empty(&s, 120);
    close_stage(&s);
}

TEST(an_agent_follows_its_leader_round_a_wall_until_released) {
    stage s = open_story(TWO_DOORS "actions: [{name: Go, takes: 30}, {name: Return, takes: 100}]\n"
                                   "tasks: [{name: Tour, methods: [{do: [Go, Return]}]}]\n"
                                   "areas: [{name: East, action: Go, at: [17, 10]}, {name: West, "
                                   "action: Return, at: [2, 10]}]\n"
                                   "entries: [{name: In, at: [1..6, 8..12]}]\n",
                         "Tour", NULL);
    throng_agent dog = spawn_one(&s, NULL, NULL), nobody = 0;
    assert_ok(throng_follow(s.world, &dog, &s.hero, 1, NULL, NULL));
    run_ticks(&s, 40);
    assert_between(metres_between(position_of(&s, dog), (throng_position){17, 10, 0}), 0, 2);
    assert_ok(throng_follow(s.world, &dog, &nobody, 1, NULL, NULL));
    run_ticks(&s, 50);
    assert_between(position_of(&s, s.hero).x, 1, 3);
    assert_between(position_of(&s, dog).x, 14, 20);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travel_takes_as_long_as_the_way_round_a_wall),
        cmocka_unit_test(agents_start_inside_their_entry_in_map_coordinates),
        cmocka_unit_test(arrivals_wait_outside_a_full_entry),
        cmocka_unit_test(stairs_escalators_and_lifts_carry_as_many_as_they_can),
        cmocka_unit_test(events_close_and_open_a_door),
        cmocka_unit_test(events_reverse_a_passage),
        cmocka_unit_test(those_cut_off_by_a_door_take_another_exit),
        cmocka_unit_test(those_cut_off_from_an_area_that_is_waited_for_wait),
        cmocka_unit_test(an_entry_may_span_halls_that_each_have_an_exit),
        cmocka_unit_test(those_behind_a_named_door_wait_for_it_to_open),
        cmocka_unit_test(an_area_is_used_where_it_can_be_reached_though_its_middle_is_walled_off),
        cmocka_unit_test(nobody_walks_faster_than_the_limit),
        cmocka_unit_test(the_nearest_area_is_the_nearest_on_foot),
        cmocka_unit_test(the_least_crowded_area_is_not_the_one_that_bystanders_surround),
        cmocka_unit_test(a_queue_stands_in_line_on_the_side_that_people_come_from),
        cmocka_unit_test(a_queue_follows_its_drawn_line_and_is_served_from_the_head),
        cmocka_unit_test(those_who_wait_spread_out_and_keep_their_spots),
        cmocka_unit_test(groups_stay_together_and_choose_as_one),
        cmocka_unit_test(an_agent_follows_its_leader_round_a_wall_until_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
