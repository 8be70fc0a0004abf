/* Walkers arrive, or are reported; and the time that they lose is measured. */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/strollers.h"

#include "throng/formats.h"

#include <math.h>
#include <string.h>

#define LEAVING "actions: [{name: Leave}]\n"

static void assert_stuck(const stage *s, uint64_t agents, const char *words) {
    const throng_stuck *reasons;
    const throng_headcount *heads;
    size_t count;
    uint64_t explained = 0, listed = 0;
    assert_int_equal(stats_of(s).stuck, agents);
    assert_ok(throng_why_stuck(s->world, &reasons, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        if (!strstr(reasons[i].reason, words))
            fail_msg("%s", reasons[i].reason);
        explained += reasons[i].agents;
    }
    assert_ok(throng_count_heads(s->world, &heads, &count, NULL));
    for (size_t i = 0; i < count; i++)
        listed += heads[i].activity == THRONG_STUCK ? heads[i].agents : 0;
    assert_int_equal(explained, agents);
    assert_int_equal(listed, agents);
}

static double metres(dice *d, double least, double most) {
    return least + roll(d, (int)((most - least) * 100) + 1) / 100.0;
}

/* Each pillar keeps to its own ninth of the floor, so there is always a way between them. */
static text random_pillars(dice *d) {
    text rings = text_format("(0 0, 21 0, 21 21, 0 21, 0 0)");
    for (int cell = 0; cell < 9; cell++) {
        int corners = roll_between(d, 3, 7), column = cell % 3, row = cell / 3;
        double x = 7 * column + metres(d, 3, 4), y = 7 * row + metres(d, 3, 4);
        double radius = metres(d, 0.2, 2.6), turn = metres(d, 0, 6);
        text ring = {""};
        for (int i = 0; i <= corners; i++) {
            double angle = turn + 6.2831853 * (i % corners) / corners;
            text_join(
                &ring, ", ",
                text_format("%.2f %.2f", x + radius * cos(angle), y + radius * sin(angle)).chars);
        }
        if (one_in(d, 2))
            text_join(&rings, ", ", text_format("(%s)", ring.chars).chars);
    }
    return rings;
}

static text random_box(dice *d, double least_side, double most_side) {
    double x = metres(d, 0, 19), y = metres(d, 0, 19);
    double width = metres(d, least_side, most_side), depth = metres(d, least_side, most_side);
    return text_format("[%.2f..%.2f, %.2f..%.2f]", x, fmin(x + width, 21), y, fmin(y + depth, 21));
}

static int walk_alone(int seed, const void *context) {
    (void)context;
    static const double ticks[] = {0.02, 0.1, 0.1, 0.5, 2};
    dice d = dice_from(seed);
    text pillars = random_pillars(&d), ground = {""};
    for (int i = roll(&d, 4); i > 0; i--) {
        text box = random_box(&d, 0.5, 8);
        text_join(&ground, ", ",
                  text_format("{at: %s, cost: %.2f}", box.chars, metres(&d, 0.3, 4)).chars);
    }
    text area = random_box(&d, 0.1, 4);
    double speed = metres(&d, 0.4, 3), radius = metres(&d, 0.1, 0.3);
    text yaml = text_format(
        "throng: 1\ntick: %g\nfloor: {shape: \"POLYGON (%s)\", ground: [%s], radius: "
        "%.2f}\n" LEAVING "areas: [{name: Kiosk, action: Leave, at: %s}]\n"
        "entries: [{name: In, goals: Leave, agents: 1, speed: %.2f}]\n",
        ticks[roll(&d, COUNT_OF(ticks))], pillars.chars, ground.chars, radius, area.chars, speed);
    throng_load_def load = throng_default_load();
    load.text = yaml.chars;
    load.text_bytes = strlen(yaml.chars);
    throng_builder *builder;
    throng_scenario *scenario;
    throng_error error;
    assert_ok(throng_read(&load, &builder, NULL));
    throng_status status = throng_compile(builder, &scenario, &error);
    throng_builder_destroy(builder);
    if (status != THRONG_OK) {
        assert_non_null(strstr(error.message, "too near a wall"));
        return 0;
    }
    for (uint64_t start = 1; start <= 8; start++) {
        throng_world_def def = throng_default_world();
        def.seed = start;
        stage s = {.scenario = scenario};
        assert_ok(throng_world_create(scenario, &def, &s.world, NULL));
        for (double t = 0; t < 20 + 90 / speed && !throng_is_over(s.world);
             t += throng_tick_seconds(scenario))
            run_ticks(&s, 1);
        if (!throng_is_over(s.world))
            fail_msg("with --seed %d, in\n%s", (int)start, yaml.chars);
        throng_world_destroy(s.world);
    }
    throng_scenario_release(scenario);
    return 1;
}

TEST(a_lone_walker_arrives_among_any_pillars_and_lawns) {
    assert_true(try_seeds(40, walk_alone, NULL) > 0.5);
    assert_true(walk_alone(2879, NULL)); /* Its area lies behind a sharp corner. */
}

#define DOOR_BETWEEN_ROOMS                                                                         \
    "floor:\n  parts: [{at: [0..10, 0..10]}, {at: [10..12, 4..6]}, {at: [12..20, 0..10]}]\n"       \
    "  ground: [{name: Door, at: [10..12, 4..6]}]\n"

TEST(a_walker_is_stuck_just_while_there_is_no_way_to_its_area) {
    stage s = open_timed(1, DOOR_BETWEEN_ROOMS LEAVING
                         "areas: [{name: Exit, action: Leave, at: [18..20, 0..10]}]\n"
                         "entries: [{name: In, at: [0..2, 0..10], agents: 5, goals: Leave}]\n"
                         "events: [{at: 2, close: Door}, {at: 302, open: Door}]\n");
    run_ticks(&s, 2);
    assert_stuck(&s, 0, "");
    run_ticks(&s, 1);
    assert_stuck(&s, 5, "no way to the area 'Exit'; one stands at (");
    run_ticks(&s, 300);
    assert_stuck(&s, 0, "");
    run_until_empty(&s, 340);
    assert_between(stats_at(&s, "Exit").mean_delay, 278, 296);
    close_stage(&s);
}

/* At some of these times the door shuts in front of them all, and at some it parts them. */
TEST(those_whom_a_door_cuts_off_leave_by_another_exit) {
    for (int size = 1; size <= 4; size += 3) {
        for (int tenths = 5; tenths <= 60; tenths += 5) {
            stage s = open_timed(
                0.1, text_format(
                         "floor: {at: [0..30, 0..3], ground: [{name: Door, at: [14..15, 0..3]}]}\n"
                         "actions: [{name: Leave, choose: nearest}]\n"
                         "areas:\n  - {name: East, action: Leave, at: [19..20, 0..3]}\n"
                         "  - {name: West, action: Leave, at: [0..1, 0..3]}\n"
                         "entries: [{name: In, at: [11..13, 0..3], agents: %d, groups: %d,\n"
                         "           goals: Leave, speed: 1}]\n"
                         "events: [{at: %d ms, close: Door}]\n",
                         size, size, 100 * tenths)
                         .chars);
            for (int tick = 0; tick < 300; tick++) {
                run_ticks(&s, 1);
                assert_int_equal(stats_of(&s).stuck, 0);
            }
            assert_true(throng_is_over(s.world));
            assert_int_equal(served_at(&s, "East") + served_at(&s, "West"), size);
            close_stage(&s);
        }
    }
}

TEST(walkers_who_block_each_other_are_reported_with_where_they_stand) {
    stage s = open_timed(1, "floor: {at: [0..20, 0..0.55], radius: 0.25}\n"
                            "actions: [{name: GoEast}, {name: Sit, takes: 1 h}]\n"
                            "areas: [{name: East, action: GoEast, at: [19..20, 0..0.55]}]\n"
                            "entries:\n"
                            "  - {name: A, at: [0..1, 0..0.55], agents: 1, goals: GoEast}\n"
                            "  - {name: B, at: [10..20, 0..0.55], agents: 8, goals: Sit}\n");
    run_ticks(&s, 170);
    assert_stuck(&s, 0, "");
    run_ticks(&s, 400);
    assert_stuck(&s, 1, "no progress towards the area 'East' for 3 minutes; one stands at (1");
    close_stage(&s);
}

/* Runs a scenario from many starts, in each of which somebody must get through the exit. */
static void assert_gets_out(double tick, double seconds, const char *yaml, uint64_t starts) {
    stage first = open_timed(tick, yaml);
    for (uint64_t start = 1; start <= starts; start++) {
        throng_world_def def = throng_default_world();
        def.seed = start;
        def.threads = 1;
        stage s = {.scenario = first.scenario};
        assert_ok(throng_world_create(s.scenario, &def, &s.world, NULL));
        for (int ticks = 0; ticks < seconds / tick && stats_of(&s).left == 0; ticks++)
            run_ticks(&s, 1);
        if (stats_of(&s).left == 0)
            fail_msg("with --seed %d and a tick of %g s", (int)start, tick);
        throng_world_destroy(s.world);
    }
    close_stage(&first);
}

TEST(a_walker_gets_round_a_line_that_runs_past_a_corner) {
    assert_gets_out(
        0.5, 50,
        "floor: {parts: [{at: [0..12, 0..12]}, {at: [14..26, 0..12]}, {at: [12..14, 8..11]}]}\n"
        "actions: [{name: Leave}, {name: Buy}]\n"
        "areas:\n  - {name: Exit, action: Leave, at: [6..8, 9..11]}\n"
        "  - {name: Desk, action: Buy, at: [17..20, 9..12], capacity: 1, closed: true,\n"
        "     when_closed: wait, line: 'LINESTRING (16.6 10.5, 12.5 10.5)'}\n"
        "entries:\n  - {name: A, at: [15..17, 6..9], agents: 5, goals: Buy}\n"
        "  - {name: B, at: [15..17, 11.3..11.7], timetable: {30: 1}, goals: Leave, speed: 1.2}\n",
        20);
}

TEST(a_walker_moves_one_who_stands_in_a_narrow_door_at_a_short_tick) {
    assert_gets_out(0.02, 45,
                    "floor: {parts: [{at: [0..12, 0..12]}, {at: [12..13, 5..5.6]}, {at: [13..24, "
                    "0..12]}]}\n" LEAVING "areas: [{name: Exit, action: Leave, at: [5..6, 4..5]}]\n"
                    "entries:\n  - {name: A, at: [12.4..12.9, 5.2..5.4], agents: 1}\n"
                    "  - {name: B, at: [14..20, 6..11], agents: 1, goals: Leave}\n",
                    30);
}

/* Runs a crowd that comes along the wall to a red light, until the run is said to end. */
static throng_ending wait_at_red_light(const char *events, uint64_t finished) {
    stage s = open_timed(
        0.5, text_format("floor:\n  parts: [{at: [0..12, 0..12]}, {at: [12..20, 8..11]}]\n"
                         "  ground: [{name: Light, at: [12..14, 8..11], when_closed: wait, "
                         "closed: true}]\n" LEAVING
                         "areas: [{name: Exit, action: Leave, at: [19..20, 8..11]}]\n"
                         "entries: [{name: A, at: [6..12, 0..4], agents: 40, goals: Leave}]\n"
                         "events: [%s]\n",
                         events)
                 .chars);
    throng_ending ending = THRONG_GOES_ON;
    for (int tick = 0; tick < 1000 && ending == THRONG_GOES_ON; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(stats_of(&s).stuck, 0);
        assert_ok(throng_get_ending(s.world, 1000, &ending, NULL));
    }
    assert_int_equal(stats_of(&s).finished, finished);
    close_stage(&s);
    return ending;
}

TEST(nobody_is_stuck_at_a_red_light_and_a_run_ends_only_if_it_never_changes) {
    assert_int_equal(wait_at_red_light("{at: 400, open: Light}", 40), THRONG_OVER);
    assert_int_equal(wait_at_red_light("", 0), THRONG_AT_REST);
}

TEST(those_who_wait_at_a_red_light_let_the_last_get_off_the_crossing) {
    stage s = open_timed(
        1, "floor:\n  at: [0..40, 0..3]\n"
           "  ground: [{name: Light, at: [10..20, 0..3], when_closed: wait}]\n"
           "actions: [{name: GoEast}, {name: GoWest}]\n"
           "areas:\n  - {name: East, action: GoEast, at: [39..40, 0..3]}\n"
           "  - {name: West, action: GoWest, at: [0..1, 0..3]}\n"
           "entries:\n  - {name: A, at: [10.5..14, 0..3], agents: 20, goals: GoEast, speed: 0.8}\n"
           "  - {name: B, at: [22..32, 0..3], agents: 50, goals: GoWest}\n"
           "events: [{at: 1, close: Light}]\n");
    run_ticks(&s, 280);
    assert_int_equal(stats_of(&s).finished, 20);
    close_stage(&s);
}

TEST(walkers_join_a_line_whose_end_is_just_round_a_corner) {
    for (int centimetres = 790; centimetres <= 810; centimetres += 5) {
        stage s = open_timed(
            0.25,
            text_format("floor: {parts: [{at: [0..12, 0..12]}, {at: [14..26, 0..12]}, "
                        "{at: [12..14, 8..11]}]}\n" LEAVING
                        "areas:\n  - {name: Desk, action: Leave, at: [6..8, 9..11], capacity: 1, "
                        "closed: true,\n     when_closed: wait, "
                        "line: 'LINESTRING (8.4 10, 12.6 10, 14.6 8, 15.3 %g)'}\n"
                        "entries:\n  - {name: A, at: [16..24, 8..11], agents: 11, goals: Leave}\n"
                        "  - {name: B, at: [9..11, 8..9], timetable: {30: 4}, goals: Leave}\n",
                        centimetres / 100.0)
                .chars);
        run_ticks(&s, 4 * 50);
        assert_int_equal(stats_at(&s, "Desk").queue, 15);
        close_stage(&s);
    }
}

TEST(a_walker_gets_past_those_who_stand_round_a_corner) {
    for (int size = 1; size <= 3; size += 2)
        assert_gets_out(
            1, 300,
            text_format(
                "floor: {parts: [{at: [0..12, 0..12]}, {at: [14..26, 0..12]},\n"
                "                {at: [12..14, 0..3]}]}\n"
                "actions: [{name: Leave}, {name: Stand, takes: 1 h}]\n"
                "areas: [{name: Exit, action: Leave, at: [7..8, 1..2]}]\n"
                "entries:\n  - {name: A, at: [13.2..13.5, 2.5..2.8], agents: 1, goals: Stand}\n"
                "  - {name: B, at: [12.3..12.6, 2.5..2.8], agents: 1, goals: Stand}\n"
                "  - {name: C, at: [15..18, 5..8], agents: %d, groups: %d, goals: Leave,\n"
                "     speed: 0.8}\n",
                size, size)
                .chars,
            30);
}

/* Nobody else is served until the one who keeps the seat has come back to it, and left. */
TEST(one_who_loses_sight_of_the_end_of_a_line_gets_back_to_its_seat) {
    assert_gets_out(
        0.5, 300,
        "floor: {parts: [{at: [0..12, 0..12]}, {at: [14..26, 0..12]}, {at: [12..14, 0..3]}]}\n"
        "actions:\n  - {name: Sit, takes: 1, gives: Seated}\n"
        "  - {name: Fetch, takes: 60, needs: Seated, gives: Food}\n"
        "  - {name: Eat, takes: 1, needs: Food, gives: Fed}\n  - {name: Pay}\n"
        "areas:\n  - {name: Table, action: [Sit, Eat], at: [19..20, 2..3], capacity: 1,\n"
        "     released_by: Pay, line: 'LINESTRING (18.6 2.5, 1 2.5)'}\n"
        "  - {name: Bar, action: Fetch, at: [14.3..16, 3.5..6]}\n"
        "entries:\n  - {name: A, at: [20..22, 2..4], agents: 1, goals: Fed, speed: 0.8}\n"
        "  - {name: B, at: [16..22, 0..2], timetable: {10: 25}, goals: Sit}\n",
        60);
}

/* A bystander stands in the area. In half of the runs, somebody else has one of its places. */
TEST(one_who_is_pushed_out_of_an_area_whenever_it_steps_in_is_served) {
    for (int sort = 0; sort < 4; sort++)
        assert_gets_out(
            sort % 2 ? 1 : 0.5, 300,
            text_format(
                "floor: {at: [0..4, 0..4]}\n"
                "actions: [{name: Leave, takes: 1}, {name: Stand, takes: 1 h},\n"
                "          {name: Sit, takes: 1 h}]\n"
                "areas:\n  - {name: Exit, action: [Leave, Sit], at: [0..2, 0..1], flow: 2,\n"
                "     when_closed: wait}\n"
                "entries:\n  - {name: A, at: [1.2..1.5, 0.3..0.45], agents: 1, goals: Stand}\n"
                "  - {name: B, at: [0.5..2, 3..3.7], agents: 1, goals: Leave, speed: 1.2}\n"
                "  - {name: C, at: [0.2..0.5, 0.3..0.6], agents: %d, goals: Sit}\n"
                "events: [{at: 1, close: Exit}, {at: 20, open: Exit}]\n",
                sort / 2)
                .chars,
            300);
}

/* The oracle is the same walk made alone. */
static void assert_delay_is_time_lost(double tick, const char *floor, const char *area,
                                      const char *entry) {
    double means[2], delays[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        stage s = open_timed(
            tick,
            text_format("%s" LEAVING "areas: [{name: Exit, action: Leave, %s}]\n"
                        "entries: [{name: In, at: [1..9, 1..9], goals: Leave, %s, %s}]\n",
                        floor, area, entry,
                        crowded ? "agents: 150" : "timetable: [{at: 0, agents: 1}], agents: 0")
                .chars);
        run_until_empty(&s, 3000);
        for (int i = 0; !crowded && i < 20; i++) {
            throng_spawn_def one = throng_default_spawn();
            one.entry = 0;
            assert_ok(throng_spawn(s.world, &one, NULL, NULL));
            run_until_empty(&s, 3000);
        }
        means[crowded] = journeys_to(&s, "Leave").mean;
        delays[crowded] = journeys_to(&s, "Leave").mean_delay;
        assert_between(stats_at(&s, "Exit").mean_delay - delays[crowded], -0.01, 0.01);
        assert_stuck(&s, 0, "");
        close_stage(&s);
    }
    double lost = means[1] - means[0];
    assert_true(lost > 20);
    assert_between(delays[0], 0, 0.3 + tick);
    assert_between(delays[1], 0.9 * lost - 1, 1.1 * lost + 1);
}

TEST(delay_is_the_time_lost_against_walking_alone) {
    const char *door = "floor: {parts: [{at: [0..10, 0..10]}, {at: [10..12, 4..5]}, "
                       "{at: [12..20, 0..10]}]}\n";
    const char *stairs = "floor:\n  parts: [{at: [0..14, 0..10]}, {at: [0..20, 0..10], level: 1}]\n"
                         "  stairs: [{from: [12..14, 4..6], to: [12..14, 4..6]}]\n";
    const char *exit = "at: [18..20, 0..10]", *gate = "at: [19..20, 4..5], flow: 0.5";
    assert_delay_is_time_lost(0.1, door, exit, "speed: 1.3");
    assert_delay_is_time_lost(1, door, exit, "speed: 0.8");
    assert_delay_is_time_lost(0.1, door, gate, "speed: 1.3");
    assert_delay_is_time_lost(0.1, stairs, "at: [0..2, 0..10], level: 1", "speed: 1.3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(a_lone_walker_arrives_among_any_pillars_and_lawns),
        cmocka_unit_test(a_walker_is_stuck_just_while_there_is_no_way_to_its_area),
        cmocka_unit_test(those_whom_a_door_cuts_off_leave_by_another_exit),
        cmocka_unit_test(walkers_who_block_each_other_are_reported_with_where_they_stand),
        cmocka_unit_test(a_walker_gets_round_a_line_that_runs_past_a_corner),
        cmocka_unit_test(a_walker_moves_one_who_stands_in_a_narrow_door_at_a_short_tick),
        cmocka_unit_test(nobody_is_stuck_at_a_red_light_and_a_run_ends_only_if_it_never_changes),
        cmocka_unit_test(those_who_wait_at_a_red_light_let_the_last_get_off_the_crossing),
        cmocka_unit_test(walkers_join_a_line_whose_end_is_just_round_a_corner),
        cmocka_unit_test(a_walker_gets_past_those_who_stand_round_a_corner),
        cmocka_unit_test(one_who_loses_sight_of_the_end_of_a_line_gets_back_to_its_seat),
        cmocka_unit_test(one_who_is_pushed_out_of_an_area_whenever_it_steps_in_is_served),
        cmocka_unit_test(delay_is_the_time_lost_against_walking_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
