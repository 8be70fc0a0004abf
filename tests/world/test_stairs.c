/* Stairs, ramps and escalators, against arithmetic. */
#include "support/dice.h"
#include "support/forgery.h"
#include "support/restaging.h"
#include "support/two_storeys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_near(value, expected, share)                                                        \
    assert_between(value, (expected) * (1 - (share)), (expected) * (1 + (share)))

static double ride_alone(bool climbs, const char *people, const char *stairs) {
    stage s = open_timed(0.1, two_storeys(climbs, !climbs, people, stairs).chars);
    run_until_empty(&s, 200);
    throng_link_stats stats = stairs_stats(&s, 0);
    assert_int_equal(stats.riders, 1);
    assert_between(stats.longest_wait, 0, 0.7);
    close_stage(&s);
    return stats.mean_ride;
}

TEST(a_written_time_holds_for_anyone_who_is_not_hindered) {
    assert_near(ride_alone(true, "speed: 0.6", "stairs: [{" ENDS ", takes: 7}]"), 7, 0.001);
    assert_near(ride_alone(false, "speed: 1.5", "stairs: [{" ENDS ", takes: 7}]"), 7, 0.001);
    assert_near(ride_alone(true, "speed: 1.5", "escalators: [{" ENDS "}]"), 20, 0.001);
    assert_near(ride_alone(true, "speed: 1.34", "stairs: [{" ENDS "}]"), 15, 0.01);
}

TEST(people_climb_at_their_own_speed_and_slower_up_than_down) {
    const char *stairs = "stairs: [{" ENDS ", length: 10}]";
    assert_near(ride_alone(true, "speed: 1", stairs), 10 / 0.5, 0.01);
    assert_near(ride_alone(true, "speed: 1.6", stairs), 10 / 0.8, 0.01);
    assert_near(ride_alone(false, "speed: 1", stairs), 10 / 0.65, 0.01);
    /* Here level 1 is the basement. */
    assert_near(ride_alone(true, "speed: 1", "stairs: [{" ENDS ", rise: -5}]"), 10 / 0.65, 0.01);
}

TEST(lengths_follow_from_the_rise_or_the_shapes) {
    assert_near(ride_alone(true, "speed: 1", "stairs: [{" ENDS ", width: 2}]"),
                8 / cos(asin(0.5)) / 0.5, 0.01);
    assert_near(ride_alone(true, "speed: 1", "escalators: [{" ENDS ", rise: 6, speed: 0.75}]"),
                12 / 0.75, 0.01);
    assert_near(ride_alone(true, "speed: 1", "ramps: [{" ENDS ", rise: 0.8}]"), 8.04 / 0.9, 0.02);
}

TEST(a_crowd_boards_at_the_stated_flow_at_any_tick) {
    static const double ticks[] = {0.04, 0.25, 1};
    const char *escalator = "escalators: [{from: [19..20, 4..5], to: [28..29, 4..5], every: 0.6}]";
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        stage s = open_timed(ticks[i], two_storeys(80, 0, "speed: 1..1.6", escalator).chars);
        assert_near(boarding_flow(&s, 10, 70), 100 / 60.0, 0.025);
        run_until_empty(&s, 120);
        assert_near(stairs_stats(&s, 0).mean_ride, 20, 0.005);
        close_stage(&s);
    }
    stage s = open_storeys(80, 0, "stairs: [{" ENDS ", capacity: 3, every: 2}]");
    assert_near(boarding_flow(&s, 10, 70), 1.5, 0.03);
    close_stage(&s);
}

TEST(riders_are_seen_on_their_way_from_end_to_end) {
    stage s = open_storeys(1, 0, "stairs: [{" ENDS ", takes: 8}]");
    run_until_boarded(&s, 1);
    double last_x = 0;
    int ticks = 0;
    for (throng_walker rider; throng_list_riders(s.world, &rider, 1) == 1; ticks++) {
        throng_position at = position_of(&s, rider.agent);
        assert_true(rider.stairs == 0 && rider.facing.x > 0.99 && at.x == rider.at.x);
        assert_int_equal(count_strollers_in(&s, (rectangle){last_x, 4, 28, 6}, at.level), 1);
        if (ticks >= 4)
            assert_between(at.x, 20 + ticks * 0.5 - 0.01, 20.5 + ticks * 0.5);
        assert_int_equal(at.level, at.x >= 24 - 1e-3);
        last_x = at.x;
        run_ticks(&s, 1);
    }
    assert_int_equal(ticks, 16);
    assert_int_equal(count_strollers_in(&s, (rectangle){28, 4, 29.2, 6}, 1), 1);
    close_stage(&s);
}

static double ride_behind_a_slow_one(const char *stairs) {
    stage s = open_timed(1, two_storeys(1, 0, "speed: 0.4", stairs).chars);
    run_until_boarded(&s, 1);
    edit_stage(&s, two_storeys(1, 0, "speed: 1.6", stairs).chars);
    throng_spawn_def quick = throng_default_spawn();
    quick.entry = 0;
    assert_ok(throng_spawn(s.world, &quick, NULL, NULL));
    run_until_empty(&s, 200);
    double both = 2 * stairs_stats(&s, 0).mean_ride;
    close_stage(&s);
    return both - 10 / 0.2;
}

TEST(a_slow_walker_is_passed_only_where_there_is_room) {
    assert_near(ride_behind_a_slow_one("stairs: [{" ENDS ", length: 10, width: 2}]"), 12.5, 0.03);
    assert_between(ride_behind_a_slow_one("stairs: [{" ENDS ", length: 10, width: 0.7}]"), 35, 50);
}

TEST(the_two_ways_share_the_width_and_take_turns) {
    stage s = open_storeys(60, 60, "stairs: [{" ENDS ", every: 1, takes: 10}]");
    assert_near(boarding_flow(&s, 10, 80), 1, 0.1);
    assert_between(served_at(&s, "Top"), 20, 40);
    assert_between(served_at(&s, "Bottom"), 20, 40);
    run_until_empty(&s, 250);
    assert_between(stairs_stats(&s, 0).mean_ride, 10.5, 20);
    close_stage(&s);
}

TEST(people_do_not_meet_on_stairs_too_narrow_to_pass) {
    stage s = open_storeys(25, 25, "stairs: [{" ENDS ", width: 0.7}]");
    while (stats_of(&s).finished < 50) {
        run_ticks(&s, 1);
        throng_walker riders[32];
        for (size_t i = throng_list_riders(s.world, riders, 32); i-- > 1;)
            assert_true(riders[i].facing.x == riders[0].facing.x);
        assert_in_range(s.events.tick, 0, 2 * 250);
    }
    close_stage(&s);
}

TEST(stairs_fill_and_no_more_while_the_far_landing_is_shut_in) {
    stage s = open_storeys(150, 0,
                           "stairs: [{" ENDS ", width: 2}]\n"
                           "  ground: [{level: 1, at: [28..30.5, 0..3.8], closed: true},\n"
                           "           {level: 1, at: [28..30.5, 6.2..10], closed: true},\n"
                           "           {level: 1, at: [30..30.5, 0..4.7], closed: true},\n"
                           "           {level: 1, at: [30..30.5, 5.3..10], closed: true}]");
    run_until_boarded(&s, 90);
    assert_between(boarding_flow(&s, 90, 130), 0.3, 1.1);
    throng_link_stats stats = stairs_stats(&s, 0);
    assert_between(stats.room / (stats.width * stats.length), 2.5, 3.5);
    assert_in_range(stats.most_aboard, stats.room - 3, stats.room);
    assert_in_range(stats.waiting, 15, 20);
    assert_bodies_sound(&s, 0.4);
    run_until_empty(&s, 500);
    close_stage(&s);
}

TEST(riders_who_can_never_step_out_count_as_stuck) {
    stage s =
        open_timed(1, two_storeys(40, 0, "speed: 1.34",
                                  "stairs: [{" ENDS ", width: 2}]\n"
                                  "  ground: [{name: Shutter, level: 1, at: [28..36, 0..10]}]\n"
                                  "events: [{at: 10, close: Shutter}, {at: 250, open: Shutter}]")
                          .chars);
    run_ticks(&s, 150);
    uint32_t aboard = stairs_stats(&s, 0).aboard;
    assert_true(aboard > 5);
    assert_int_equal(stats_of(&s).stuck, 40 - aboard);
    run_ticks(&s, 90);
    assert_int_equal(stats_of(&s).stuck, 40);
    run_until_empty(&s, 320);
    close_stage(&s);
}

TEST(people_who_cross_a_landing_do_not_hold_up_its_riders) {
    stage s = open_timed(
        0.5, "floor:\n  parts: [{for: l in 0..2, level: <l>, at: [0..16, 0..10]}]\n"
             "  escalators: [{for: l in 0..1, from: [8..9, 9..10], from_level: <l>, to_level: 2,\n"
             "                to: [<12+2*l>..<13+2*l>, 9..10], every: 0.6, takes: 5}]\n"
             "actions: [{name: Leave}]\n"
             "areas: [{name: Exit, action: Leave, level: 2, at: [0..1, 0..10]}]\n"
             "entries: [{for: l in 0..1, name: In<l>, level: <l>, agents: 80, goals: Leave}]\n");
    run_until_empty(&s, 90);
    assert_near(stairs_stats(&s, 0).mean_ride, 5, 0.05);
    assert_near(stairs_stats(&s, 1).mean_ride, 5, 0.05);
    close_stage(&s);
}

TEST(full_landings_do_not_lock_each_other) {
    static const char *const ways[] = {
        "stairs: [{from: [19..20, 4..5], to: [28..29, 4..5], takes: 3, every: 0.3}]",
        ("escalators: [{from: [19..20, 4..5], to: [28..29, 4..5], takes: 3},\n"
         "    {from: [28..29, 4..5], from_level: 1, to: [19..20, 4..5], to_level: 0, takes: 3}]"),
        "lifts: [{from: [19..20, 4..5], to: [28..29, 4..5], takes: 2, every: 6}]"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        stage s = open_storeys(100, 100, text_format("radius: 0.15..0.25\n  %s", ways[i]).chars);
        run_ticks(&s, 60);
        assert_bodies_sound(&s, 0.3);
        run_until_empty(&s, 400);
        assert_in_range(stairs_stats(&s, 0).most_aboard, 1, stairs_stats(&s, 0).room);
        close_stage(&s);
    }
}

TEST(those_aboard_finish_their_ride_when_it_closes) {
    stage s = open_storeys(100, 100,
                           "stairs: [{name: S, " ENDS ", width: 2}]\n"
                           "events: [{at: 25, close: S}, {at: 90, open: S}]");
    run_ticks(&s, 2 * 25 + 1);
    throng_link_stats closed = stairs_stats(&s, 0);
    assert_true(!closed.open && closed.aboard > 15);
    run_ticks(&s, 2 * 60);
    assert_int_equal(stairs_stats(&s, 0).riders, closed.riders);
    assert_int_equal(stairs_stats(&s, 0).aboard, 0);
    run_until_empty(&s, 350);
    close_stage(&s);
}

TEST(a_reversed_escalator_empties_before_it_takes_anyone) {
    stage s = open_storeys(10, 10, "escalators: [{name: E, " ENDS ", takes: 12}]");
    double last = run_until_boarded(&s, 10);
    assert_ok(throng_set_stairs(s.world, 0, true, true, NULL));
    assert_between(run_until_boarded(&s, 11) - last, 11.5, 14);
    assert_true(stairs_stats(&s, 0).reversed);
    run_until_empty(&s, 100);
    assert_int_equal(served_at(&s, "Bottom"), 10);
    close_stage(&s);
}

TEST(events_open_and_reverse_what_starts_closed) {
    stage s = open_storeys(0, 5,
                           "escalators: [{name: E, " ENDS ", closed: true}]\n"
                           "events: [{at: 10, reverse: E}, {at: 300, open: E}]");
    assert_between(run_until_boarded(&s, 1), 300, 310);
    run_until_empty(&s, 350);
    close_stage(&s);
}

TEST(the_host_changes_only_what_has_a_name_and_reverses_only_what_is_one_way) {
    stage s = open_storeys(1, 0, "stairs: [{name: S, " ENDS "}, {" ENDS "}]");
    assert_int_equal(throng_set_stairs(s.world, 0, false, true, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_stairs(s.world, 1, false, false, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_stairs(s.world, 2, false, false, NULL), THRONG_BAD_INPUT);
    assert_true(stairs_stats(&s, 0).open && stairs_stats(&s, 1).open);
    close_stage(&s);
}

/* The nth of those who come at once waits n headways, less the time that it needed to get there. */
TEST(waits_and_use_are_those_of_a_queue) {
    stage s = open_storeys(60, 0, "escalators: [{" ENDS ", every: 2}]");
    double seconds = run_until_empty(&s, 200);
    throng_link_stats stats = stairs_stats(&s, 0);
    assert_between(stats.mean_wait, 59 - 6, 59);
    assert_between(stats.longest_wait, 118 - 8, 118);
    assert_near(stats.use, 120 / seconds, 0.01);
    assert_between(journeys_to(&s, "Up").mean_delay - stats.mean_wait, -4, 4);
    assert_int_equal(stats.waiting + stats.aboard, 0);
    close_stage(&s);
}

TEST(results_leave_out_the_warm_up) {
    throng_world_def def = throng_default_world();
    def.warmup_seconds = 40;
    text yaml = two_storeys(60, 0, "speed: 1.34", "escalators: [{" ENDS ", every: 2}]");
    stage s = open_stage(scenario_from(yaml.chars), &def);
    run_ticks(&s, 30);
    assert_true(stairs_stats(&s, 0).riders == 0 && stairs_stats(&s, 0).aboard == 10);
    run_ticks(&s, 50);
    assert_int_equal(stairs_stats(&s, 0).riders, 20);
    assert_near(stairs_stats(&s, 0).use, 1, 0.01);
    close_stage(&s);
}

TEST(a_group_boards_one_after_another) {
    stage s = open_timed(
        0.5, two_storeys(60, 0, "groups: 3", "escalators: [{" ENDS ", every: 1}]").chars);
    double boarded[60] = {0};
    while (stairs_stats(&s, 0).riders < 60) {
        run_ticks(&s, 1);
        assert_in_range(s.events.tick, 0, 300);
        throng_walker riders[60];
        for (size_t i = throng_list_riders(s.world, riders, 60); i-- > 0;)
            if (boarded[riders[i].number] == 0)
                boarded[riders[i].number] = (double)s.events.tick;
    }
    double spread = 0;
    for (const double *group = boarded; group < boarded + 60; group += 3)
        spread += 0.5 * (fmax(fmax(group[0], group[1]), group[2]) -
                         fmin(fmin(group[0], group[1]), group[2]));
    assert_between(spread / 20, 2, 4);
    close_stage(&s);
}

#define BUSY                                                                                       \
    "stairs: [{name: S, " ENDS ", width: 1.2, length: 5}]\n"                                       \
    "  escalators: [{name: E, from: [19..20, 7..8], to: [28..29, 7..8], takes: 6}]\n"              \
    "  lifts: [{from: [18..20, 1..3], to: [28..30, 1..3], capacity: 4, every: 5, takes: 4}]\n"     \
    "events: [{at: 12, every: 15, reverse: E}, {at: 20, close: S}, {at: 30, open: S}]"

TEST(a_run_is_the_same_through_a_snapshot_at_any_tick) {
    text yaml = two_storeys(40, 40, "speed: 1..1.6, groups: 1..2", BUSY);
    stage plain = open_stage(scenario_from(yaml.chars), NULL);
    stage saved = open_stage(scenario_from(yaml.chars), NULL);
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(&plain, 1);
        run_ticks(&saved, 1);
        throng_walker rider;
        if (tick % 7 == 0 && throng_list_riders(plain.world, &rider, 1) > 0) {
            assert_ok(throng_remove(plain.world, &rider.agent, 1, NULL, NULL));
            assert_ok(throng_remove(saved.world, &rider.agent, 1, NULL, NULL));
        }
        save_and_restore(&saved, yaml.chars);
        assert_int_equal(stats_of(&saved).digest, stats_of(&plain).digest);
    }
    for (size_t i = 0; i < 3; i++) {
        throng_link_stats a = stairs_stats(&plain, i), b = stairs_stats(&saved, i);
        assert_true(a.riders > 0 && a.riders == b.riders && a.waiting == b.waiting);
        assert_true(a.mean_wait == b.mean_wait && a.mean_ride == b.mean_ride && a.use == b.use);
    }
    close_stage(&plain);
    close_stage(&saved);
}

TEST(riders_get_there_when_an_edit_changes_what_they_are_on) {
    static const char *const changed[] = {
        "stairs: [{name: S, " ENDS ", width: 0.7, length: 3}]",
        "lifts: [{name: S, " ENDS ", capacity: 2, every: 3, takes: 1}]",
        "escalators: [{name: S, " ENDS ", one_way: false}]", "ramps: [{name: Other, " ENDS "}]"};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        text first = two_storeys(20, 20, "speed: 1.34", "stairs: [{name: S, " ENDS ", width: 2}]");
        stage s = open_stage(scenario_from(first.chars), NULL);
        run_until_boarded(&s, 15);
        edit_stage(&s, two_storeys(20, 20, "speed: 1.34", changed[i]).chars);
        run_until_empty(&s, 300);
        assert_int_equal(stats_of(&s).finished, 40);
        close_stage(&s);
    }
}

static void try_forgery(throng_builder *builder, char *bytes, size_t size) {
    throng_world *world;
    repair_checksum(bytes, size);
    throng_status status = throng_restore(builder, NULL, bytes, size, &world, NULL);
    assert_true(status == THRONG_OK || status == THRONG_BAD_INPUT);
    for (int tick = 0; status == THRONG_OK && tick < 3; tick++) {
        throng_list_walkers(world, (throng_walker[64]){0}, 64);
        assert_ok(throng_tick(world, NULL, NULL));
    }
    if (status == THRONG_OK)
        throng_world_destroy(world);
}

TEST(a_snapshot_with_forged_riders_is_refused_or_runs) {
    enum { HEADER_BYTES = 16, FORGERIES = 60 };
    text yaml = two_storeys(20, 20, "speed: 1..1.6", BUSY);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    throng_builder *builder = builder_from(yaml.chars);
    run_ticks(&s, 14);
    size_t size, parts = 0;
    assert_ok(throng_save(s.world, NULL, 0, &size, NULL));
    char *saved = malloc(size), *forged = malloc(size);
    assert_ok(throng_save(s.world, saved, size, &size, NULL));
    dice d = dice_from(1);
    for (size_t at = next_part(saved, 0); at < size; at = next_part(saved, at)) {
        uint32_t number, words = (uint32_t)(next_part(saved, at) - at - HEADER_BYTES) / 4;
        memcpy(&number, saved + at, sizeof number);
        if (words == 0 || (number != 79 && (number < 186 || number > 189)))
            continue;
        parts++;
        for (int i = 0; i < FORGERIES; i++) {
            const uint32_t values[] = {(uint32_t)roll(&d, 12), UINT32_MAX, 1U << roll(&d, 32)};
            memcpy(forged, saved, size);
            memcpy(forged + at + HEADER_BYTES + 4 * (size_t)roll(&d, (int)words), &values[i % 3],
                   4);
            try_forgery(builder, forged, size);
        }
    }
    assert_int_equal(parts, 5);
    free(saved);
    free(forged);
    throng_builder_destroy(builder);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_time_holds_for_anyone_who_is_not_hindered),
        cmocka_unit_test(people_climb_at_their_own_speed_and_slower_up_than_down),
        cmocka_unit_test(lengths_follow_from_the_rise_or_the_shapes),
        cmocka_unit_test(a_crowd_boards_at_the_stated_flow_at_any_tick),
        cmocka_unit_test(riders_are_seen_on_their_way_from_end_to_end),
        cmocka_unit_test(a_slow_walker_is_passed_only_where_there_is_room),
        cmocka_unit_test(the_two_ways_share_the_width_and_take_turns),
        cmocka_unit_test(people_do_not_meet_on_stairs_too_narrow_to_pass),
        cmocka_unit_test(stairs_fill_and_no_more_while_the_far_landing_is_shut_in),
        cmocka_unit_test(riders_who_can_never_step_out_count_as_stuck),
        cmocka_unit_test(people_who_cross_a_landing_do_not_hold_up_its_riders),
        cmocka_unit_test(full_landings_do_not_lock_each_other),
        cmocka_unit_test(those_aboard_finish_their_ride_when_it_closes),
        cmocka_unit_test(a_reversed_escalator_empties_before_it_takes_anyone),
        cmocka_unit_test(events_open_and_reverse_what_starts_closed),
        cmocka_unit_test(the_host_changes_only_what_has_a_name_and_reverses_only_what_is_one_way),
        cmocka_unit_test(waits_and_use_are_those_of_a_queue),
        cmocka_unit_test(results_leave_out_the_warm_up),
        cmocka_unit_test(a_group_boards_one_after_another),
        cmocka_unit_test(a_run_is_the_same_through_a_snapshot_at_any_tick),
        cmocka_unit_test(riders_get_there_when_an_edit_changes_what_they_are_on),
        cmocka_unit_test(a_snapshot_with_forged_riders_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
