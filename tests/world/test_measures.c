/* Counting lines, shapes and levels, against arithmetic and against a brute-force oracle. */
#include "support/forgery.h"
#include "support/hardship.h"
#include "support/measuring.h"
#include "support/seeds.h"
#include "support/strollers.h"
#include "support/threads.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

static const char corridor[] = "floor: 0..40, 0..4\n"
                               "actions: [{name: Go}, {name: Return}]\n"
                               "tasks: [{name: Round, methods: [{do: [Go, Return]}]}]\n"
                               "areas: [{name: East, action: Go, at: [30..31, 0..4]},\n"
                               "        {name: West, action: Return, at: [4..5, 0..4]}]\n";
static const char corridor_measures[] =
    "measures: [{name: Middle, line: 'LINESTRING (20 0, 20 4)'},\n"
    "           {name: Stretch, at: [10..20, 0..4], above: 0}]\n";

static throng_line_stats line_stats(const stage *s, uint32_t measure) {
    throng_line_stats stats;
    assert_ok(throng_get_line_stats(s->world, measure, &stats, NULL));
    return stats;
}

static throng_shape_stats shape_stats(const stage *s, uint32_t measure) {
    throng_shape_stats stats;
    assert_ok(throng_get_shape_stats(s->world, measure, &stats, NULL));
    return stats;
}

static text corridor_with(const char *entry, const char *measures) {
    return text_format("%sentries: [{name: In, at: [0.9..1.1, 1.9..2.1], speed: 1, %s}]\n%s",
                       corridor, entry, measures);
}

TEST(one_walker_is_timed_alike_at_any_tick) {
    static const double ticks[] = {0.02, 0.1, 0.25, 1};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        stage s =
            open_timed(ticks[i], corridor_with("agents: 1, goals: Round", corridor_measures).chars);
        double seconds = run_until_empty(&s, 100);
        throng_line_stats line = line_stats(&s, 0);
        assert_true(line.forward == 1 && line.backward == 1);
        assert_float_equal(line.first, 19, 0.3);
        assert_float_equal(line.peak_flow, 0.1, 1e-6);
        throng_shape_stats shape = shape_stats(&s, 1);
        assert_float_equal(shape.square_metres, 40, 1e-6);
        assert_float_equal(shape.peak_density, 1 / 40.0, 1e-9);
        assert_float_equal(shape.peak_at, 9, 0.2 + ticks[i]);
        assert_float_equal(shape.seconds_above, 20, 0.1 + 2 * ticks[i]);
        assert_float_equal(shape.mean_density, shape.seconds_above / seconds / 40, 1e-3);
        assert_float_equal(shape.mean_speed, 1, 0.01);
        close_stage(&s);
    }
}

TEST(a_steady_stream_has_its_rate_as_its_flow) {
    text times = {""};
    for (int second = 0; second < 60; second += 2)
        text_join(&times, ", ", text_format("%d: 1", second).chars);
    stage s =
        open_timed(0.1, corridor_with(text_format("goals: Go, timetable: {%s}", times.chars).chars,
                                      corridor_measures)
                            .chars);
    run_ticks(&s, 500);
    assert_float_equal(line_stats(&s, 0).forward_flow, 0.5, 0.101);
    assert_true(line_stats(&s, 0).backward_flow == 0);
    assert_float_equal(shape_stats(&s, 1).speed, 1, 0.02);
    run_ticks(&s, 500);
    throng_line_stats line = line_stats(&s, 0);
    assert_true(line.forward == 30 && line.backward == 0 && line.forward_flow == 0);
    assert_float_equal(line.mean_flow, 0.5, 0.01);
    assert_float_equal(line.peak_flow, 0.55, 0.051);
    assert_true(shape_stats(&s, 1).speed < 0);
    close_stage(&s);
}

TEST(those_pushed_to_and_fro_in_a_jam_count_once) {
    stage s = open_timed(0.1, "floor: {parts: [{at: [0..10, 0..10]}, {at: [10..11, 4.6..5.4]},\n"
                              "                {at: [11..20, 0..10]}]}\n"
                              "actions: [{name: Go}]\n"
                              "areas: [{name: Out, action: Go, at: [18..20, 0..10]}]\n"
                              "entries: [{name: In, at: [0..8, 0..10], agents: 150, goals: Go}]\n"
                              "measures: [{name: Door, line: 'LINESTRING (10 0, 10 10)'},\n"
                              "           {name: Jam, line: 'LINESTRING (9 10, 9 0)'}]\n");
    run_until_empty(&s, 400);
    assert_true(line_stats(&s, 0).forward == 150 && line_stats(&s, 0).backward == 0);
    assert_int_equal(line_stats(&s, 1).backward - line_stats(&s, 1).forward, 150);
    close_stage(&s);
}

TEST(walls_holes_and_ground_that_never_opens_are_not_walkable) {
    stage s = open_timed(
        1,
        "floor:\n  shape: POLYGON ((0 0, 20 0, 20 20, 0 20), (2 2, 4 2, 3 5))\n"
        "  ground: [{at: [6..8, 0..2], closed: true}, {at: [7..9, 1..3], closed: true},\n"
        "           {name: Kiosk, at: [0..1, 6..8], closed: true},\n"
        "           {name: Door, at: [5..6, 6..7], closed: true}, {at: [0..9, 9..10], cost: 2}]\n"
        "events: [{at: 5, open: Door}]\n"
        "measures: [{name: Corner, at: [-5..10, -5..10]},\n"
        "           {name: Slant, shape: 'POLYGON ((20 10, 25 15, 20 20, 15 15))'},\n"
        "           {name: All, at: [-900..900, -900..900]}]\n");
    assert_float_equal(shape_stats(&s, 0).square_metres, 100 - 3 - 7 - 2, 1e-3);
    assert_float_equal(shape_stats(&s, 1).square_metres, 25, 1e-3);
    assert_float_equal(shape_stats(&s, 2).square_metres, 400 - 3 - 7 - 2, 1e-3);
    close_stage(&s);
}

static const char two_levels[] =
    "floor:\n  parts: [{at: [0..30, 0..20]}, {level: 1, at: [0..12, 0..20]}]\n"
    "  stairs: [{from: [20..21, 2..4], to: [11..12, 2..4]}]\n"
    "  lifts: [{from: [2..4, 16..18], to: [2..4, 16..18]}]\n"
    "actions: [{name: Up, takes: 0..9}, {name: Out}]\n"
    "tasks: [{name: Visit, methods: [{do: [Up, Out]}]}]\n"
    "areas: [{name: Top, action: Up, level: 1, at: [0..8, 4..14]},\n"
    "        {name: Exit, action: Out, at: [29..30, 0..20]}]\n"
    "entries: [{name: Below, at: [0..28, 5..15], agents: 50, goals: Visit},\n"
    "          {name: Above, level: 1, agents: 40, goals: Out}]\n";

/* Most stand and are parked, and a few walk through them. */
static const char seated[] =
    "floor: 0..70, 0..40\n"
    "actions: [{name: Idle, takes: 20..70}, {name: Cross}]\n"
    "areas: [{name: Far, action: Cross, at: [68..70, 0..40]}]\n"
    "entries: [{name: Idlers, agents: 400, goals: Idle},\n"
    "          {name: Walkers, at: [0..2, 0..40], timetable: {8: 2, 20: 2}, goals: Cross}]\n";

static const char narrow[] =
    "floor: {parts: [{at: [0..5, 0..6]}, {at: [5..11, 2.6..3.4]}, {at: [11..16, 0..6]}]}\n"
    "actions: [{name: East}, {name: West}]\n"
    "areas: [{name: E, action: East, at: [15..16, 0..6]}, {name: W, action: West, at: [0..1, "
    "0..6]}]\n"
    "entries: [{name: A, at: [1..5, 0..6], agents: 20, goals: East},\n"
    "          {name: B, at: [11..15, 0..6], agents: 20, goals: West}]\n";

static int follow_scene(int seed, const void *context) {
    (void)context;
    const text scenes[] = {
        text_format("%s%s", two_levels, write_random_measures(dice_from(seed), 30, 20, 2).chars),
        text_format("%s%s", seated, write_random_measures(dice_from(seed), 70, 40, 1).chars),
        text_format("%s%s", narrow, write_random_measures(dice_from(seed), 16, 6, 1).chars)};
    throng_builder *builder = builder_with_tick(0.1, scenes[seed % 3].chars);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.times_journeys = true;
    stage twins[2];
    for (int i = 0; i < 2; i++) {
        throng_scenario *scenario;
        assert_ok(throng_compile(builder, &scenario, NULL));
        twins[i] = open_stage(scenario, &def);
    }
    dice d = dice_from(-seed);
    measure_oracle *oracle = calloc(1, sizeof *oracle);
    for (int tick = 0; tick < 900; tick++) {
        if (one_in(&d, 60))
            pass_through_snapshot(&twins[1].world, builder, &d);
        run_ticks(&twins[0], 1);
        run_ticks(&twins[1], 1);
        follow_measures(oracle, &twins[0]);
        assert_same_measures(twins[0].world, twins[1].world);
    }
    assert_measures_as_followed(oracle, &twins[0]);
    int crossings = (int)(oracle->measures[0].forward + oracle->measures[1].backward);
    free(oracle);
    throng_builder_destroy(builder);
    close_stage(&twins[0]);
    close_stage(&twins[1]);
    return crossings;
}

TEST(random_measures_agree_with_brute_force_and_through_snapshots) {
    assert_true(try_seeds(9, follow_scene, NULL) > 5);
}

TEST(measures_change_nothing_in_a_run) {
    stage plain = open_timed(0.1, two_levels);
    stage measured = open_timed(
        0.1, text_format("%s%s", two_levels, write_random_measures(dice_from(1), 30, 20, 2).chars)
                 .chars);
    run_ticks(&plain, 400);
    run_ticks(&measured, 400);
    assert_int_equal(stats_of(&plain).digest, stats_of(&measured).digest);
    close_stage(&plain);
    close_stage(&measured);
}

TEST(a_line_across_stairs_counts_their_riders) {
    stage s = open_timed(1, text_format("%smeasures: [{name: Flight, level: 1, line: 'LINESTRING "
                                        "(14 0, 14 6)'}]\n",
                                        two_levels)
                                .chars);
    run_until_empty(&s, 600);
    throng_link_stats stairs;
    throng_list_stairs(s.world, &stairs, 1);
    assert_true(stairs.riders > 40);
    assert_int_equal(line_stats(&s, 0).forward + line_stats(&s, 0).backward, stairs.riders);
    close_stage(&s);
}

TEST(a_level_is_clear_from_the_alarm_until_its_last_walker_boards) {
    stage s =
        open_timed(0.1, "floor:\n  parts: [{at: [0..30, 0..4]}, {level: 1, at: [0..12, 0..4]},\n"
                        "          {level: 2, at: [0..4, 0..4]}]\n"
                        "  stairs: [{from: [20..21, 1..3], to: [11..12, 1..3]}]\n"
                        "actions: [{name: Out}]\n"
                        "areas: [{name: Exit, action: Out, at: [29..30, 0..4]}]\n"
                        "entries: [{name: In, level: 1, at: [0.9..1.1, 1.9..2.1], agents: 1, "
                        "speed: 1}]\n"
                        "events: [{at: 30, goal: Out}]\n");
    throng_level_stats levels[3];
    run_ticks(&s, 350);
    assert_int_equal(throng_list_levels(s.world, levels, 3), 3);
    assert_true(levels[1].people == 1 && levels[1].clearance_seconds < 0);
    run_until_empty(&s, 100);
    throng_list_levels(s.world, levels, 3);
    assert_float_equal(levels[1].clearance_seconds, 10, 0.4);
    assert_float_equal(levels[0].clearance_seconds, throng_evacuation_seconds(s.world), 0.11);
    assert_true(levels[0].most_people == 1 && levels[2].most_people == 0);
    assert_true(levels[2].clearance_seconds < 0);
    close_stage(&s);
}

TEST(the_warm_up_is_left_out_even_when_its_end_would_be_skipped) {
    throng_world_def def = throng_default_world();
    def.warmup_seconds = 100;
    stage s = open_stage(
        scenario_with_tick(
            1, corridor_with("goals: Go, timetable: {0: 1, 200: 1}", corridor_measures).chars),
        &def);
    run_ticks(&s, 50);
    assert_true(line_stats(&s, 0).forward == 0 && shape_stats(&s, 1).peak_density == 0);
    for (uint64_t tick = 0; tick < 300; tick++) {
        assert_ok(throng_skip_to(s.world, 299, &tick, NULL));
        run_ticks(&s, 1);
    }
    assert_int_equal(line_stats(&s, 0).forward, 1);
    assert_float_equal(line_stats(&s, 0).first, 219, 0.3);
    assert_float_equal(shape_stats(&s, 1).mean_density, 10.0 / 200 / 40, 2e-4);
    close_stage(&s);
}

TEST(an_edit_restarts_only_the_measures_that_it_changes) {
    stage s = open_timed(1, corridor_with("agents: 1, goals: Round", corridor_measures).chars);
    run_ticks(&s, 25);
    edit_stage(&s, corridor_with("goals: Round",
                                 "measures: [{name: Stretch, at: [25..28, 0..4]},\n"
                                 "           {name: Middle, line: 'LINESTRING (20 0, 20 4)'}]\n")
                       .chars);
    assert_true(shape_stats(&s, 0).peak_at < 0 && line_stats(&s, 1).forward == 1);
    run_ticks(&s, 25);
    assert_float_equal(shape_stats(&s, 0).mean_density, 5.0 / 25 / 12, 0.007);
    assert_int_equal(line_stats(&s, 1).backward, 1);
    close_stage(&s);
}

static throng_error first_complaint(const char *measure) {
    text yaml = text_format("throng: 1\n%smeasures: [%s]\n", corridor, measure);
    throng_load_def def = throng_default_load();
    def.text = yaml.chars;
    def.text_bytes = strlen(yaml.chars);
    throng_scenario *scenario;
    throng_error error = {0};
    throng_builder *builder = NULL;
    bool is_loaded = throng_read(&def, &builder, &error) == THRONG_OK &&
                     throng_compile(builder, &scenario, &error) == THRONG_OK;
    throng_builder_destroy(builder);
    if (!is_loaded)
        return error;
    for (size_t i = 0; throng_warning(scenario, i, &error) && !strstr(error.message, "line '"); i++)
        error = (throng_error){0};
    throng_scenario_release(scenario);
    return error;
}

TEST(a_measure_that_cannot_work_is_refused_or_doubted) {
    static const char *const cases[][2] = {
        {"{name: A}", "either a 'line'"},
        {"{name: A, at: [0..1, 0..1], line: 'LINESTRING (0 0, 1 1)'}", "either a 'line'"},
        {"{name: A, at: [0..1, 0..1], window: 5}", "'window' is only for"},
        {"{name: A, line: 'LINESTRING (0 0, 1 1)', above: 5}", "'above' is only for"},
        {"{name: A, line: 'LINESTRING (0 0, 1 1)', window: 0}", "a window"},
        {"{name: A, line: 'LINESTRING (1 1, 1 1)'}", "no length"},
        {"{name: A, line: 'LINESTRING (1 1, 1 500000)'}", "far off the floor"},
        {"{name: A, at: [50..60, 0..1]}", "no part of the shape"},
        {"{name: A, at: [0..1, 0..1], level: 1}", "no level 1"},
        {"{name: A, at: [0..1, 0..1]}, {name: A, at: [0..2, 0..1]}", "two measures"},
        {"{name: A<i>, for: i in 0..10000, at: [0..1, 0..1]}", "at most 10000"},
        {"{name: A, line: 'LINESTRING (0 4, 40 4)'}", "nobody can cross"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_error error = first_complaint(cases[i][0]);
        if (!strstr(error.message, cases[i][1]) || error.line != 7)
            fail_msg("%s: line %u: %s", cases[i][0], error.line, error.message);
    }
    assert_string_equal(first_complaint("{name: A, line: 'LINESTRING (30.5 0, 30.5 4)'}").message,
                        "");
}

TEST(a_line_inside_an_exit_is_doubted) {
    throng_scenario *scenario = scenario_from(
        "floor: 0..10, 0..4\nactions: [{name: Go}]\nentries: [{name: In, agents: 1, goals: Go}]\n"
        "areas: [{name: Out, action: Go, at: [9..10, 0..4]}]\n"
        "measures: [{name: Before, line: 'LINESTRING (9 0, 9 4)'},\n"
        "           {name: Within, line: 'LINESTRING (10 0, 10 4)'}]\n");
    throng_error warning;
    assert_true(throng_warning(scenario, 0, &warning) && !throng_warning(scenario, 1, NULL));
    assert_non_null(strstr(warning.message, "enter 'Out', so the line 'Within'"));
    throng_scenario_release(scenario);
}

TEST(forged_measures_and_trips_are_refused_or_run) {
    enum { FIRST_PART = 200, LAST_PART = 205, PART_HEADER_BYTES = 16 };
    text yaml = corridor_with("goals: Go, timetable: {0: 1, 15: 1}", corridor_measures);
    stage s = open_timed(1, yaml.chars);
    throng_builder *builder = builder_from(yaml.chars);
    while (line_stats(&s, 0).forward < 2)
        run_ticks(&s, 1);
    size_t size;
    assert_ok(throng_save(s.world, NULL, 0, &size, NULL));
    char *snapshot = malloc(size);
    assert_ok(throng_save(s.world, snapshot, size, &size, NULL));
    int refused = 0, ran = 0;
    for (size_t at = next_part(snapshot, 0); at < size; at = next_part(snapshot, at)) {
        uint32_t number;
        memcpy(&number, snapshot + at, sizeof number);
        for (size_t byte = at + PART_HEADER_BYTES;
             number >= FIRST_PART && number <= LAST_PART && byte < next_part(snapshot, at);
             byte++) {
            snapshot[byte] = (char)~snapshot[byte];
            repair_checksum(snapshot, size);
            stage forged = {0};
            if (throng_restore(builder, NULL, snapshot, size, &forged.world, NULL) == THRONG_OK) {
                run_ticks(&forged, 2);
                assert_same_measures(forged.world, forged.world);
                ran++;
            } else {
                refused++;
            }
            throng_world_destroy(forged.world);
            snapshot[byte] = (char)~snapshot[byte];
        }
    }
    assert_true(refused > 0 && ran > 0);
    free(snapshot);
    throng_builder_destroy(builder);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_walker_is_timed_alike_at_any_tick),
        cmocka_unit_test(a_steady_stream_has_its_rate_as_its_flow),
        cmocka_unit_test(those_pushed_to_and_fro_in_a_jam_count_once),
        cmocka_unit_test(walls_holes_and_ground_that_never_opens_are_not_walkable),
        seeded_test(random_measures_agree_with_brute_force_and_through_snapshots),
        cmocka_unit_test(measures_change_nothing_in_a_run),
        cmocka_unit_test(a_line_across_stairs_counts_their_riders),
        cmocka_unit_test(a_level_is_clear_from_the_alarm_until_its_last_walker_boards),
        cmocka_unit_test(the_warm_up_is_left_out_even_when_its_end_would_be_skipped),
        cmocka_unit_test(an_edit_restarts_only_the_measures_that_it_changes),
        cmocka_unit_test(a_measure_that_cannot_work_is_refused_or_doubted),
        cmocka_unit_test(a_line_inside_an_exit_is_doubted),
        cmocka_unit_test(forged_measures_and_trips_are_refused_or_run)};
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
