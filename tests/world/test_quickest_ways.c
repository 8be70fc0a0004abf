/* Walkers weigh the delays on their way. Ticks last a second. */
#include "support/hardship.h"
#include "support/strollers.h"

#define LEAVING "actions: [{name: Leave}]\n"
/* People a second through a door of 1 m, as in docs/validation.md. */
#define DOOR_FLOW 1.2

static stage open_floor(const char *yaml) {
    return open_stage(scenario_from(yaml), NULL);
}

static double time_to_empty(const char *yaml) {
    stage s = open_floor(yaml);
    double seconds = run_until_empty(&s, 900);
    close_stage(&s);
    return seconds;
}

static double time_through_doors(int doors, const char *habits) {
    return time_to_empty(
        text_format("floor: {parts: [{at: [0..30, 0..10]}, {at: [0..30, 10.3..14]}, "
                    "{for: 'd in 1..%d', at: [<4 + 5 * d>..<5 + 5 * d>, 10..10.3]}]}\n" LEAVING
                    "areas: [{name: Street, action: Leave, at: [0..30, 13..14]}]\n"
                    "kinds: [{name: Folk, goals: Leave, speed: 1.34%s}]\n"
                    "entries: [{name: In, at: [0..9, 0..9], agents: 240, kinds: Folk}]\n",
                    doors, habits)
            .chars);
}

TEST(each_further_door_takes_its_share_unless_people_ignore_crowds) {
    for (int doors = 1; doors <= 3; doors++)
        assert_between(time_through_doors(doors, ""), 0.9 * 240 / (DOOR_FLOW * doors),
                       1.1 * 240 / (DOOR_FLOW * doors) + 12 * doors);
    /* The edge of the crowd is pushed nearer to the second door than to the first. */
    assert_between(time_through_doors(3, ", ignores_crowds: true") / time_through_doors(1, ""), 0.7,
                   1.1);
}

/* Two halls, each with a door of 1 m at its far end, out of sight of where the ways part. */
#define TWO_HALLS                                                                                  \
    "floor: {parts: [{at: [0..10, 0..12]}, {at: [10..13, 0..3]}, {at: [10..13, 9..12]}, "          \
    "{at: [13..40, 0..5]}, {at: [13..40, 7..12]}, {at: [40..41, 2..3]}, {at: [40..41, 9..10]}, "   \
    "{at: [41..50, 0..12]}]}\n" LEAVING                                                            \
    "areas: [{name: Exit, action: Leave, at: [49..50, 0..3]}]\n"

TEST(a_stream_divides_steadily_between_doors_that_lie_further_on) {
    stage s =
        open_floor(TWO_HALLS "entries: [{name: In, at: [0..2, 0..3], rate: 2, goals: Leave}]\n");
    run_ticks(&s, 100);
    for (int minute = 0; minute < 5; minute++) {
        size_t near = 0, far = 0;
        for (int second = 0; second < 60; second++) {
            run_ticks(&s, 1);
            near += count_strollers_in(&s, (rectangle){13, 0, 41, 5}, 0);
            far += count_strollers_in(&s, (rectangle){13, 7, 41, 12}, 0);
        }
        assert_between((double)far / (double)(near + far), 0.1, 0.45);
        assert_in_range(near / 60, 25, 70);
    }
    close_stage(&s);
}

TEST(a_stream_that_one_door_can_take_keeps_to_the_shortest_way) {
    stage s =
        open_floor(TWO_HALLS "entries: [{name: In, at: [0..2, 0..3], rate: 0.5, goals: Leave}]\n");
    for (int second = 0; second < 300; second++) {
        run_ticks(&s, 1);
        assert_int_equal(count_strollers_in(&s, (rectangle){10, 7, 41, 12}, 0), 0);
    }
    close_stage(&s);
}

static double time_along_street(const char *parts, const char *exit) {
    return time_to_empty(
        text_format("floor: {parts: [%s]}\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: %s}]\n"
                    "entries: [{name: In, at: [0..40, 0..12], agents: 800, goals: Leave, "
                    "speed: 1.34}]\n",
                    parts, exit)
            .chars);
}

TEST(a_wide_street_carries_nearly_as_many_round_a_bend_as_straight_on) {
    double straight = time_along_street("{at: [0..86, 0..12]}", "[85..86, 0..12]");
    double left =
        time_along_street("{at: [0..60, 0..12]}, {at: [48..60, 0..40]}", "[48..60, 39..40]");
    double right =
        time_along_street("{at: [0..60, 0..12]}, {at: [48..60, -28..12]}", "[48..60, -28..-27]");
    assert_between(left / straight, 0.9, 1.25);
    assert_between(right / straight, 0.9, 1.25);
}

static double time_through_wide_door(const char *start) {
    return time_to_empty(
        text_format("floor: {parts: [{at: [0..40, 0..20]}, {at: [15..20, 20..20.4]}, "
                    "{at: [0..40, 20.4..23]}]}\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: [0..40, 22..23]}]\n"
                    "entries: [{name: In, at: [%s, 1..19], agents: 400, goals: Leave}]\n",
                    start)
            .chars);
}

TEST(a_crowd_that_comes_along_the_wall_still_uses_most_of_a_wide_door) {
    double from_front = time_through_wide_door("10..25");
    assert_between(time_through_wide_door("0..15") / from_front, 1, 1.35);
    assert_between(time_through_wide_door("20..35") / from_front, 1, 1.35);
}

static double time_to_cross(const char *when_closed, const char *second_way) {
    return time_to_empty(
        text_format("floor:\n  parts: [{at: [0..20, 0..20]}, {at: [28..32, 0..20]}, "
                    "{at: [20..28, 0..3]}%s]\n"
                    "  ground: [{name: Light, at: [20..28, 0..3], closed: true, when_closed: %s}]\n"
                    "events: [{at: 100, open: Light}]\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: [30..32, 0..3]}]\n"
                    "entries: [{name: In, at: [1, 1.5], agents: 1, goals: Leave, speed: 1}]\n",
                    second_way, when_closed)
            .chars);
}

TEST(a_walker_goes_round_a_closed_door_if_it_can_and_otherwise_waits_right_before_it) {
    assert_between(time_to_cross("elsewhere", ""), 110, 113);
    assert_between(time_to_cross("elsewhere", ", {at: [20..28, 17..20]}"), 46, 51);
    assert_between(time_to_cross("wait", ", {at: [20..28, 17..20]}"), 110, 113);
}

TEST(a_red_light_that_is_drawn_over_its_road_holds_everyone) {
    double seconds = time_to_empty(
        "floor:\n  at: [0..60, 0..17]\n  ground: [{at: [0..60, 5..12], cost: 20, use: road}, "
        "{name: "
        "Light, at: [28..32, 5..12], use: crossing, closed: true, when_closed: wait}]\n"
        "events: [{at: 100, open: Light}]\n" LEAVING
        "areas: [{name: Exit, action: Leave, at: [58..60, 13..17]}]\n"
        "entries: [{name: In, at: [0..2, 0..4], agents: 20, goals: Leave}]\n");
    assert_between(seconds, 125, 150);
}

/* RiMEA 10 and IMO 10: rooms along a corridor, whose people are each told which exit to use. */
TEST(rimea_10_people_use_the_exits_that_they_are_assigned) {
    stage s = open_floor(
        "floor: {parts: [{at: [0..18, 5..6.2]}, {at: [9..10.2, 6..12]}, "
        "{for: 'x in 0, 3, 6, 11, 14', at: [<x>..<x + 2.8>, 6.4..11]}, "
        "{for: 'x in 0, 3, 6, 11, 14', at: [<x + 1>..<x + 1.9>, 6..6.5]}, "
        "{for: 'x in 0, 3, 6, 9, 12, 15', at: [<x>..<x + 2.8>, 0..4.8]}, "
        "{for: 'x in 0, 3, 6, 9, 12, 15', at: [<x + 1>..<x + 1.9>, 4.7..5.1]}]}\n"
        "actions: [{name: Leave, choose: least time}]\n"
        "areas: [{name: Main, action: Leave, at: [9..10.2, 11..12]}, "
        "{name: Side, action: Leave, at: [17.3..18, 5..6.2]}]\n"
        "kinds: [{name: West, goals: Leave, knows: Main}, {name: East, goals: Leave, knows: "
        "Side}]\n"
        "entries: [{for: 'x in 0, 3, 6, 9', name: W<x>, at: [<x>..<x + 2.8>, 0..4.5], agents: 4, "
        "kinds: West}, {for: 'x in 0, 11', name: E<x>, at: [<x>..<x + 2.8>, 7..11], agents: 4, "
        "kinds: East}]\n");
    run_until_empty(&s, 90);
    assert_int_equal(served_at(&s, "Main"), 16);
    assert_int_equal(served_at(&s, "Side"), 8);
    close_stage(&s);
}

TEST(rimea_11_most_take_the_near_exit_and_some_divert) {
    stage s = open_floor(
        "floor: {parts: [{at: [0..30, 0..20]}, {for: 'x in 22, 28', at: [<x>..<x + 1>, 20..22]}]}\n"
        "actions: [{name: Leave, choose: least time}]\n"
        "areas: [{for: 'x in 22, 28', name: Exit<x>, action: Leave, at: [<x>..<x + 1>, 21..22]}]\n"
        "entries: [{name: In, at: [0..15, 0..20], agents: 1000, goals: Leave, speed: 1.2..1.5}]\n");
    double seconds = run_until_empty(&s, 700);
    print_message("RiMEA 11: %u by the near exit, in %.0f s\n", (unsigned)served_at(&s, "Exit22"),
                  seconds);
    assert_in_range(served_at(&s, "Exit22"), 501, 950);
    assert_between(seconds, 0.9 * 1000 / (2 * DOOR_FLOW), 1.2 * 1000 / (2 * DOOR_FLOW));
    close_stage(&s);
}

/* Returns how many take the short way over the upper floor, and not the long one on the level. */
static uint64_t count_climbers(int people) {
    stage s = open_floor(
        text_format("floor:\n  parts: [{at: [0..12, 0..40]}, {at: [12..24, 37..40]}, "
                    "{at: [24..32, 0..40]}, {at: [8..28, 0..4], level: 1}]\n"
                    "  stairs: [{from: [10..12, 1..2.2], to: [10..12, 1..2.2], takes: 6}, "
                    "{from: [24..26, 1..2.2], to: [24..26, 1..2.2], takes: 6}]\n" LEAVING
                    "areas: [{name: Exit, action: Leave, at: [30..32, 0..4]}]\n"
                    "entries: [{name: In, at: [0..9, 0..10], agents: %d, goals: Leave}]\n",
                    people)
            .chars);
    run_until_empty(&s, 400);
    throng_link_stats stairs;
    assert_int_equal(throng_list_stairs(s.world, &stairs, 1), 2);
    close_stage(&s);
    return stairs.riders;
}

TEST(rimea_14_a_few_take_the_short_way_by_the_stairs_and_a_crowd_both_ways) {
    uint64_t few = count_climbers(10), many = count_climbers(250);
    print_message("RiMEA 14: %u of 10 and %u of 250 by the stairs\n", (unsigned)few,
                  (unsigned)many);
    assert_int_equal(few, 10);
    assert_in_range(many, 50, 200);
}

/* Queues form at many doors, some of which close, so that tables are repaired and refreshed. */
#define ROOMS_IN_A_JAM                                                                             \
    "floor:\n  parts: [{for: 'x in 0..3, y in 0..2', at: [<7 * x>..<7 * x + 6.7>, <7 * y>..<7 * "  \
    "y "                                                                                           \
    "+ 6.7>]}, {for: 'x in 1..3, y in 0..2', at: [<7 * x - 1>..<7 * x + 1>, <7 * y + 2>..<7 * y "  \
    "+ "                                                                                           \
    "2.8 + y>]}, {for: 'x in 0..3, y in 1..2', at: [<7 * x + 4>..<7 * x + 5>, <7 * y - 1>..<7 * "  \
    "y "                                                                                           \
    "+ 1>]}]\n"                                                                                    \
    "  ground: [{for: 'x in 1..3', name: Door<x>, at: [<7 * x - 0.3>..<7 * x>, 9..11]}]\n"         \
    "events: [{for: 'x in 1..3', at: <5 * x>, every: 17, close: Door<x>}, "                        \
    "{for: 'x in 1..3', at: <5 * x + 6>, every: 17, open: Door<x>}]\n"                             \
    "actions: [{name: Go, takes: 1}, {name: Leave, choose: least time}]\n"                         \
    "tasks: [{name: Trip, methods: [{do: [Go, Leave]}]}]\n"                                        \
    "areas: [{for: 'x in 1..3, y in 0..2', name: Room<x>_<y>, action: Go, at: [<7 * x + 1>..<7 * " \
    "x + 4>, <7 * y + 3>..<7 * y + 6>]}, {for: 'y in 0, 14', name: Exit<y>, action: Leave, at: "   \
    "[26..28, <y>..<y + 6>]}]\n"                                                                   \
    "entries: [{name: In, at: [0..6, 0..21], agents: 260, groups: 1..2, goals: Trip}]\n"

TEST(snapshots_leave_a_run_through_jams_and_closing_doors_alone) {
    stage plain = open_timed(0.1, ROOMS_IN_A_JAM), saved = open_timed(0.1, ROOMS_IN_A_JAM);
    throng_builder *builder = builder_with_tick(0.1, ROOMS_IN_A_JAM);
    dice d = dice_from(1);
    for (int round = 0; round < 60; round++) {
        run_ticks(&plain, 7);
        run_ticks(&saved, 7);
        pass_through_snapshot(&saved.world, builder, &d);
        assert_int_equal(stats_of(&saved).digest, stats_of(&plain).digest);
    }
    run_until_empty(&plain, 600);
    throng_builder_destroy(builder);
    close_stage(&plain);
    close_stage(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_further_door_takes_its_share_unless_people_ignore_crowds),
        cmocka_unit_test(a_stream_divides_steadily_between_doors_that_lie_further_on),
        cmocka_unit_test(a_stream_that_one_door_can_take_keeps_to_the_shortest_way),
        cmocka_unit_test(a_wide_street_carries_nearly_as_many_round_a_bend_as_straight_on),
        cmocka_unit_test(
            a_walker_goes_round_a_closed_door_if_it_can_and_otherwise_waits_right_before_it),
        cmocka_unit_test(a_crowd_that_comes_along_the_wall_still_uses_most_of_a_wide_door),
        cmocka_unit_test(a_red_light_that_is_drawn_over_its_road_holds_everyone),
        cmocka_unit_test(rimea_10_people_use_the_exits_that_they_are_assigned),
        cmocka_unit_test(rimea_11_most_take_the_near_exit_and_some_divert),
        cmocka_unit_test(rimea_14_a_few_take_the_short_way_by_the_stairs_and_a_crowd_both_ways),
        cmocka_unit_test(snapshots_leave_a_run_through_jams_and_closing_doors_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
