#include "reading.h"
#include "support/stage.h"

/* The tick in which an action of this duration ends. */
static uint64_t end_of(const char *takes) {
    stage s = open_story(text_format("actions:\n  - name: Act\n    takes: %s\n", takes).chars,
                         "Act", NULL);
    while (!throng_is_over(s.world))
        run_ticks(&s, 1);
    uint64_t tick = s.events.tick;
    close_stage(&s);
    return tick;
}

TEST(a_length_of_time_may_have_units) {
    static const char *const spellings[] = {"90",      "90s",         "1.5 MIN", "1 min 30 s",
                                            "1min30s", "0.025 hours", "90000 ms"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_int_equal(end_of(spellings[i]), 90);
}

TEST(the_last_unit_goes_for_numbers_that_have_none) {
    assert_int_equal(end_of("2..2 min"), 120);
    assert_int_equal(end_of("120 s..2 min"), 120);
    assert_int_equal(end_of("triangular 2, 2, 2 min"), 120);
    assert_int_equal(end_of("empirical 2, 120 s, 2 min"), 120);
    assert_int_equal(end_of("lognormal 2, 0 min"), 120);
}

TEST(malformed_durations_come_with_the_fix) {
    assert_action_refused("takes: ^1:30", "'1 h 30 min'");
    assert_action_refused("takes: ^0:01:30", "time of day");
    assert_action_refused("takes: ^30 s 1 min", "not a duration");
    assert_action_refused("takes: ^1 h 30", "not a duration");
    assert_action_refused("takes: ^2 min..300", "not a duration");
    assert_action_refused("takes: ^2,5", "not a duration");
    assert_action_refused("takes: ^gamma 4, 1", "lognormal");
    assert_action_refused("takes: ^lognormal 4", "mean and deviation");
    assert_action_refused("takes: ^triangular 2 3 8", "least, likeliest and most");
    assert_action_refused("takes: ^empirical 2,5, 3,5", "not a duration");
    assert_action_refused("takes: ^triangular 2, 9, 8", "must be");
    assert_action_refused("takes: ^empirical 2, -1", "must be");
    assert_action_refused("patience: ^0", "'unlimited'");
    assert_entry_refused("speed: ^5 km/h", "metres a second");
    assert_entry_refused("speed: ^2 s", "metres a second");
    assert_entry_refused("speed: ^0", "above 0");
}

static uint64_t rounds_until(const char *until) {
    stage s = open_story(text_format("starts: 23:58\n"
                                     "actions: [{name: Walk}]\n"
                                     "tasks: [{name: Roam, until: '%s', methods: [{do: Walk}]}]\n",
                                     until)
                             .chars,
                         "Roam", NULL);
    run_ticks(&s, 300);
    uint64_t rounds = times_begun(&s, "Walk");
    close_stage(&s);
    return rounds;
}

TEST(a_moment_counts_from_the_start_of_the_run) {
    assert_int_equal(rounds_until("45"), 45);
    assert_int_equal(rounds_until("2 min - 10"), 110);
    assert_int_equal(rounds_until("23:59"), 60);
    assert_int_equal(rounds_until("11:59:30 PM"), 90);
    assert_int_equal(rounds_until("24:01"), 180);
    assert_int_equal(rounds_until("24:20 - 20 min"), 120);
    assert_int_equal(rounds_until("<23:58 + 3 * 7 s>"), 21);
}

TEST(a_deadline_can_cut_the_last_round_short) {
    stage s = open_story("actions: [{name: Walk, takes: 10, while: -Roam is over}]\n"
                         "tasks: [{name: Roam, until: 15, methods: [{do: Walk}]}]\n",
                         "Roam", NULL);
    assert_story(&s, 30, "0 Walk; 10 Walk; 15 broken, left");
    close_stage(&s);
}

TEST(a_time_of_day_is_never_guessed_at) {
    assert_refused("events: [{at: ^08:30}]", "starts: 08:00");
    assert_refused("starts: 22:00\nevents: [{at: ^01:00}]", "25:00");
    assert_refused("starts: 00:00\nevents: [{at: ^21:00 - 20:00}]", "'20 min'");
    assert_refused("starts: 08:00\nevents: [{at: ^09:00 - 5 + 5}]", "inside < >");
    assert_refused("starts: 08:00\nevents: [{at: ^08:60}]", "not a time");
    assert_refused("starts: 08:00\nevents: [{at: ^13:00 pm}]", "not a time");
    assert_refused("events: [{at: ^-1}]", "before the run starts");
    assert_refused("starts: ^8", "08:00");
    assert_refused("tasks: [{name: T, until: ^8:5, methods: [{do: []}]}]", "not a time");
}

static uint64_t arrivals_with(const char *keys, int ticks) {
    text yaml = text_format("starts: 08:00\n"
                            "tables: {buses: [{due: 08:02, load: 7}, {due: 08:01, load: 30}]}\n"
                            "entries: [{name: Door, %s}]\n",
                            keys);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_ticks(&s, ticks);
    uint64_t spawned = stats_of(&s).spawned;
    close_stage(&s);
    return spawned;
}

TEST(a_rate_may_be_over_any_length_of_time) {
    uint64_t expected = arrivals_with("rate: 0.5", 500);
    assert_in_range(expected, 200, 300);
    assert_int_equal(arrivals_with("rate: 30/min", 500), expected);
    assert_int_equal(arrivals_with("rate: 1800 per hour", 500), expected);
    assert_int_equal(arrivals_with("rate: 150 / 5 min", 500), expected);
    assert_entry_refused("rate: ^30 min", "not a rate");
    assert_entry_refused("rate: ^30/0", "not a rate");
}

TEST(schedules_may_be_in_any_order_and_come_from_a_table) {
    const char *from_table = "timetable: [{at: <due>, agents: <load>, for: rows of buses}]";
    assert_int_equal(arrivals_with(from_table, 60), 0);
    assert_int_equal(arrivals_with(from_table, 61), 30);
    assert_int_equal(arrivals_with(from_table, 121), 37);
    assert_int_equal(arrivals_with("timetable: {08:02: 7, 1 min: 30}", 61), 30);
    assert_in_range(arrivals_with("rates: {08:02: 0, 08:01: 10}", 300), 500, 700);
    assert_in_range(arrivals_with("rates: [{at: 200, rate: 600/min}]", 300), 870, 1130);
    assert_entry_refused("rates: {60: 1, ^1 min: 2}", "two rates");
    assert_entry_refused("timetable: {60: ^2.5}", "not a count");
    assert_entry_refused("timetable: [^{at: 5}]", "needs the key 'agents'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_length_of_time_may_have_units),
        cmocka_unit_test(the_last_unit_goes_for_numbers_that_have_none),
        cmocka_unit_test(malformed_durations_come_with_the_fix),
        cmocka_unit_test(a_moment_counts_from_the_start_of_the_run),
        cmocka_unit_test(a_deadline_can_cut_the_last_round_short),
        cmocka_unit_test(a_time_of_day_is_never_guessed_at),
        cmocka_unit_test(a_rate_may_be_over_any_length_of_time),
        cmocka_unit_test(schedules_may_be_in_any_order_and_come_from_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
