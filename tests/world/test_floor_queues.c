/* Queues on a floor: who is in them, and who may be served. */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/strollers.h"

static const rectangle gate = {29, 4.5, 30, 5.5};

static stage open_hall(const char *action, const char *area, const char *rest) {
    return open_stage(
        scenario_with_tick(
            0.1,
            text_format("floor: 0..30, 0..10\nactions: [{name: Pass, %s}]\n"
                        "tasks: [{name: Try, methods: [{do: Pass}, {do: []}]}]\n"
                        "areas: [{name: Gate, action: Pass, at: [29..30, 4.5..5.5], %s}]\n"
                        "entries: [{name: In, goals: Try, at: [15..25, 0..10], agents: 60}]\n%s",
                        action, area, rest)
                .chars),
        NULL);
}

/* Runs to the end, and checks that nobody's service ends before it has been at the area. */
static bool serves_all_at(stage *s, rectangle area, double limit) {
    static bool has_been_there[MOST_STROLLERS];
    for (size_t i = 0; i < MOST_STROLLERS; i++)
        has_been_there[i] = false;
    for (double t = 0; t < limit && !throng_is_over(s->world);
         t += throng_tick_seconds(s->scenario)) {
        run_ticks(s, 1);
        for (size_t i = 0; i < s->events.count; i++) {
            uint32_t number = info_of(s, s->events.agents[i]).number;
            if (s->events.flags[i] & THRONG_COMPLETED && s->events.ended[i] == 0 &&
                !has_been_there[number])
                fail_msg("agent %u was served from afar at %g s", number, t);
        }
        const throng_walker *walkers;
        for (size_t i = strollers_of(s, &walkers); i-- > 0;)
            has_been_there[walkers[i].number] |= metres_from(walkers[i].at, area) < 0.76;
    }
    return throng_is_over(s->world);
}

TEST(those_held_up_before_a_gate_are_its_queue) {
    stage s = open_hall("takes: 0", "flow: 0.25", "");
    run_ticks(&s, 300);
    throng_area_stats stats = stats_at(&s, "Gate");
    assert_int_equal(stats.queue + stats.served, 60);
    assert_true(serves_all_at(&s, gate, 220));
    assert_between(stats_at(&s, "Gate").mean_wait, 59 * 4 / 2.0 - 10, 59 * 4 / 2.0);
    close_stage(&s);
}

TEST(patience_runs_out_in_the_crowd_before_a_gate) {
    stage s = open_hall("patience: 30", "flow: 0.1", "");
    run_until_empty(&s, 60);
    assert_in_range(stats_at(&s, "Gate").abandoned, 54, 57);
    close_stage(&s);
}

TEST(a_batch_counts_those_for_whom_its_area_has_no_room) {
    stage s = open_hall("takes: 10", "capacity: 30, batch: {least: 30}", "");
    assert_true(serves_all_at(&s, gate, 120));
    assert_int_equal(stats_at(&s, "Gate").most_in_use, 30);
    close_stage(&s);
}

TEST(one_who_is_kept_out_at_the_edge_of_its_batch_goes_with_it) {
    throng_scenario *scenario =
        scenario_from("floor: 0..30, 0..10\nactions: [{name: Pass, takes: 10}]\n"
                      "areas: [{name: Gate, action: Pass, at: [29..30, 4.5..5.5], capacity: 30, "
                      "batch: {least: 30}}]\n"
                      "entries: [{name: In, goals: Pass, at: [15..25, 0..10], agents: 60}]\n");
    throng_world_def def = throng_default_world();
    for (def.seed = 1; def.seed <= 40; def.seed++) {
        stage s = {.scenario = scenario};
        assert_ok(throng_world_create(scenario, &def, &s.world, NULL));
        run_until_empty(&s, 120);
        throng_world_destroy(s.world);
    }
    throng_scenario_release(scenario);
}

TEST(one_who_cannot_get_through_to_its_batch_holds_up_no_other) {
    for (int east = 22; east < 28; east++) {
        stage s = open_timed(
            1, text_format("floor: {parts: [{at: [0..15, 0..20]}, {at: [15..40, 9..11.5]}]}\n"
                           "actions: [{name: Ride, takes: 20}]\n"
                           "areas: [{name: Lift, action: Ride, at: [%d..%d, 9..11], capacity: 50,\n"
                           "         batch: {every: 30}}]\n"
                           "entries: [{name: In, goals: Ride, at: [0..15, 0..20], agents: 250}]\n",
                           east - 1, east)
                   .chars);
        run_until_empty(&s, 900);
        assert_int_equal(served_at(&s, "Lift"), 250);
        close_stage(&s);
    }
}

TEST(a_desk_is_not_kept_waiting_by_its_line) {
    stage s = open_hall("takes: 5", "capacity: 1", "");
    assert_true(serves_all_at(&s, gate, 60 * 5 + 10));
    close_stage(&s);
}

TEST(turnstiles_are_not_held_to_the_pace_of_a_single_file) {
    stage s = open_stage(
        scenario_with_tick(0.1,
                           "floor: 0..30, 0..10\nactions: [{name: Pass, takes: 3}]\n"
                           "areas: [{name: Bank, action: Pass, at: [28..30, 1..9], capacity: 8}]\n"
                           "entries: [{name: In, goals: Pass, at: [8..25, 0..10], agents: 240}]\n"),
        NULL);
    assert_true(serves_all_at(&s, (rectangle){28, 1, 30, 9}, 240 * 3 / 8.0 + 8));
    close_stage(&s);
}

static stage open_lobby(const char *areas) {
    return open_stage(
        scenario_from(
            text_format("floor:\n  parts: [{at: [0..20, 0..10]}, {at: [20..24, 4..6]}]\n"
                        "  ground: [{name: Door, at: [21..21.2, 4..6]}]\n"
                        "actions: [{name: Pass, takes: 10, choose: nearest}]\n"
                        "entries: [{name: In, goals: Pass, at: [14..18, 2..8], agents: 20}]\n"
                        "events: [{at: 30, close: Door}, {at: 200, open: Door}]\n"
                        "areas:\n  - {name: Desk, action: Pass, at: [23..24, 4..6], capacity: 1,\n"
                        "     line: \"LINESTRING (20.5 5, 2 5)\"}\n%s",
                        areas)
                .chars),
        NULL);
}

TEST(nobody_is_served_through_a_shut_door) {
    stage s = open_lobby("");
    run_ticks(&s, 60);
    uint64_t served = served_at(&s, "Desk");
    run_ticks(&s, 139);
    assert_int_equal(served_at(&s, "Desk"), served);
    assert_int_equal(stats_of(&s).stuck, 20 - served);
    run_until_empty(&s, 500);
    close_stage(&s);
}

TEST(a_line_that_is_cut_off_goes_to_another_area) {
    stage s = open_lobby("  - {name: Far, action: Pass, at: [0..1, 0..2]}\n");
    run_until_empty(&s, 100);
    assert_in_range(served_at(&s, "Far"), 12, 18);
    close_stage(&s);
}

static const char *pick(dice *d, const char *const *choices, size_t count) {
    return choices[roll(d, (int)count)];
}

#define PICK(d, ...)                                                                               \
    pick(d, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static int serve_a_random_crowd(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    double west = roll_between(&d, 14, 21), south = roll_between(&d, 0, 9);
    rectangle area = {west, south, west + roll_between(&d, 1, 3), south + roll_between(&d, 1, 3)};
    const char *limit =
        PICK(&d, "weight: 1", "flow: 0.5", "flow: 3", "capacity: 1", "capacity: 4", "capacity: 30",
             "capacity: 3, flow: 1", "capacity: 1, counts_groups: true", "batch: {every: 20}",
             "capacity: 8, batch: {every: 15}", "capacity: 25, batch: {every: 30}");
    const char *more = PICK(&d, "", "", ", priority: Vip", ", closed: true, when_closed: wait",
                            ", line: \"LINESTRING (12 11, 1 11)\"");
    const char *takes = PICK(&d, "0", "1", "2..6"), *goal = PICK(&d, "Pass", "Through");
    const char *size = PICK(&d, "{1: 1}", "{1: 1}", "{1: 1, 2: 1, 5: 1}");
    int agents = roll_between(&d, 5, 80);
    text yaml = text_format(
        "floor: 0..24, 0..12\nfacts: Vip\nactions: [{name: Pass, takes: %s}, {name: Leave}]\n"
        "tasks: [{name: Through, methods: [{do: [Pass, Leave]}]}]\nareas:\n"
        "  - {name: Gate, action: Pass, at: [%g..%g, %g..%g], %s%s}\n"
        "  - {name: Exit, action: Leave, at: [0..1, 0..4]}\n"
        "entries: [{name: In, goals: %s, at: [2..12, 0..10], agents: %d, groups: %s,\n"
        "           chances: {Vip: 0.2}, speed: 0.9..1.5}]\nevents: [{at: 40, open: Gate}]\n",
        takes, area.west, area.east, area.south, area.north, limit, more, goal, agents, size);
    double tick = one_in(&d, 3) ? 0.5 : 0.1;
    stage s = open_stage(scenario_with_tick(tick, yaml.chars), NULL);
    if (!serves_all_at(&s, area, 200 + 15 * agents))
        fail_msg("some were never served in\nthrong: 1\ntick: %g\n%s", tick, yaml.chars);
    assert_int_equal(served_at(&s, "Gate"), agents);
    close_stage(&s);
    return 0;
}

TEST(any_queue_is_served_in_full_and_at_its_area) {
    try_seeds(40, serve_a_random_crowd, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_held_up_before_a_gate_are_its_queue),
        cmocka_unit_test(patience_runs_out_in_the_crowd_before_a_gate),
        cmocka_unit_test(a_batch_counts_those_for_whom_its_area_has_no_room),
        cmocka_unit_test(one_who_is_kept_out_at_the_edge_of_its_batch_goes_with_it),
        cmocka_unit_test(one_who_cannot_get_through_to_its_batch_holds_up_no_other),
        cmocka_unit_test(a_desk_is_not_kept_waiting_by_its_line),
        cmocka_unit_test(turnstiles_are_not_held_to_the_pace_of_a_single_file),
        cmocka_unit_test(nobody_is_served_through_a_shut_door),
        cmocka_unit_test(a_line_that_is_cut_off_goes_to_another_area),
        seeded_test(any_queue_is_served_in_full_and_at_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
