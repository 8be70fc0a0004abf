/* Times of day as people and spreadsheets write them. */
#include "reading.h"
#include "support/dice.h"
#include "support/stage.h"

#include <time.h>

/* The sum's result, as it stands in an action's name. */
static text result_of(const char *first, const char *second, const char *sum) {
    return names_in(
        scenario_of(text_format("parameters: {a: '%s', b: '%s'}\nactions: [{name: <%s>}]", first,
                                second, sum)
                        .chars),
        THRONG_ACTION);
}

static uint64_t tick_of(const char *starts, const char *at) {
    stage s =
        open_stage(scenario_of(text_format("starts: %s\nparameters: {t: '%s'}\nentries: [{name: "
                                           "Door, timetable: [{at: <t>, agents: 1}]}]",
                                           starts, at)
                                   .chars),
                   NULL);
    while (stats_of(&s).spawned == 0)
        run_ticks(&s, 1);
    uint64_t tick = s.events.tick;
    close_stage(&s);
    return tick;
}

TEST(a_time_of_day_reads_the_same_however_it_was_written) {
    static const char *const spellings[] = {"8:05\u202FAM",
                                            "8:05\u00A0am",
                                            "8:05 a.m.",
                                            "8.05 am",
                                            "2027-03-14 08:05",
                                            "2027-03-14T08:05:00.000",
                                            "14.3.2027 08:05",
                                            "3/14/27 8:05 AM",
                                            "03/04/2027, 08:05",
                                            "14 Mar 2027 08:05",
                                            "March 14, 2027 8:05 am",
                                            "2027-03-14 08:25 - 20 min",
                                            "5.0E+00 min",
                                            "3e2",
                                            "1E+01 min - 3E+02 s",
                                            "<2027 * 0 + 1.5E+02 * 2>"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_int_equal(tick_of("8 am", spellings[i]), 300);
}

TEST(a_date_counts_from_the_date_of_the_start) {
    assert_int_equal(tick_of("2027-12-31 23:59", "2028-01-01 00:01"), 120);
    assert_int_equal(tick_of("2027-02-01 23:59", "02/02/2027 00:01"), 120);
    assert_int_equal(tick_of("2027-02-01 23:58", "01/02/2027 23:59"), 60);
    assert_string_equal(result_of("1/2/2027 8:30", "20 min", "a - b").chars, "01/02/2027 08:10:00");
}

TEST(days_between_dates_agree_with_the_c_library) {
    dice d = {1};
    for (int round = 0; round < 200; round++) {
        time_t times[2];
        char written[2][40];
        for (int i = 0; i < 2; i++) {
            times[i] = (time_t)roll(&d, 2000000000);
            assert_true(strftime(written[i], sizeof written[i], i ? "%d.%m.%Y %T" : "%FT%T",
                                 gmtime(&times[i])));
        }
        assert_string_equal(
            result_of(written[0], written[1], "a - b + 2e9").chars,
            text_format("%lld s", (long long)(times[0] - times[1]) + 2000000000).chars);
    }
}

TEST(a_date_is_never_guessed_at) {
    assert_refused(
        "starts: 22:00\nevents: [{at: 2027-01-01 23:00, speed_factor: 2}, {at: ^2027-01-02 23:00}]",
        "give 'starts' its date");
    assert_refused("starts: 2027-01-01 22:00\nevents: [{at: ^01/02/2027 23:00}]",
                   "day or its month");
    assert_refused("starts: 08:00\nevents: [{at: ^2027-01-01}]", "after any date");
    assert_refused("starts: 08:00\nevents: [{at: ^2027-02-30 09:00}]", "not a time");
    assert_refused("starts: 08:00\nevents: [{at: ^2027-01-01T09:00Z}]", "leave out the zone");
    assert_refused("starts: 08:00\nevents: [{at: ^2027-01-01T09:00+0100}]", "leave out the zone");
}

TEST(a_number_that_is_plainly_a_clock_time_is_refused) {
    static const char *const numbers[] = {"08.05",       "0805",       "8.05",
                                          "14.30",       "08",         "080500",
                                          "0.336805556", "46460.3368", "08.05 - 20 min"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_refused(
            text_format("starts: 08:00\nevents: [{at: ^%s, speed_factor: 2}]", numbers[i]).chars,
            "looks like a time of day");
    assert_refused("events: [{at: ^08.05}]", "looks like a time of day");
    assert_refused("starts: 08:30\nentries: [{name: Door, rates: {^8: 30/min, 9: 0}}]", "'8 s'");
    assert_refused(
        "starts: 08:00\nparameters: {due: 8.45}\nevents: [{at: ^<due + 5 min>, speed_factor: 2}]",
        "8.45 looks");
    assert_refused("parameters: {opens: 08.45, shuts: ^<opens + 2 h>}", "08.45 looks");
    assert_refused("starts: 08:00\ntasks: [{name: T, until: ^17.30, methods: [{do: []}]}]",
                   "17.30 looks");
    assert_action_refused("takes: ^01.30", "'1 min 30 s'");
}

static text with_column(const char *starts, const char *first, const char *second) {
    return text_format("%stables: {t: [{due: %s}, {due: %s}]}\nevents: [{for: rows of t, at: "
                       "<due>, speed_factor: 2}]",
                       starts, first, second);
}

TEST(a_number_that_may_be_a_clock_time_is_warned_of) {
    const char *doubt = "looks like a time of day";
    assert_warned_once(with_column("starts: 08:00\n", "805", "1430").chars, doubt);
    assert_warned_once(with_column("starts: 08:00\n", "8.3", "9").chars, doubt);
    assert_warned_once(with_column("starts: 08:00\n", "0.5", "0.75").chars, doubt);
    assert_warned_once(with_column("starts: 23:00\n", "2330", "2510").chars, doubt);
    assert_warned_once(with_column("starts: 20:00\n", "0.9", "1.02").chars, doubt);
    assert_warned_once(with_column("", "8.05", "8.3").chars, doubt);
    assert_warned_once(with_column("", "0.3368", "0.375").chars, doubt);
    assert_warned_once(with_column("", "8", "9").chars, doubt);
    assert_warned_once(with_column("starts: 23:00\n", "2350", "5").chars, doubt);
    assert_warned_once(with_column("", "805", "810").chars, doubt);
    assert_warned_once(with_column("starts: 2027-01-31 00:00\n", "46418", "46419").chars, doubt);
    assert_warned_once(with_column("starts: 08:00\n", "46418.5", "46419").chars, doubt);
    assert_warned_once(with_column("starts: 08:00\n", "8h", "9 h").chars, doubt);
    assert_warned_once("starts: 08:00\nentries: [{name: Door, rates: {8h: 3/min, 9h: 0}}]", doubt);
    assert_warned_once("starts: 08:00\nattributes: [Late]\nrules: [Late = time > 8.30]", doubt);
    assert_warned_once("entries: [{name: Door, rates: {8: 100/h, 17: 0}}]", doubt);
}

TEST(plain_seconds_raise_no_doubt) {
    assert_quiet(with_column("starts: 08:00\n", "60", "600").chars);
    assert_quiet(with_column("starts: 08:00\n", "90", "1200").chars);
    assert_quiet(with_column("starts: 08:00\n", "12.35", "47.81").chars);
    assert_quiet(with_column("starts: 08:00\n", "8.05 s", "900 s").chars);
    assert_quiet(with_column("", "10", "20").chars);
    assert_quiet(with_column("", "60", "600").chars);
    assert_quiet(with_column("", "600", "1250").chars);
    assert_quiet(with_column("", "125", "805").chars);
    assert_quiet(with_column("", "8h", "9h").chars);
    assert_quiet(with_column("starts: 08:00\n", "2 h", "9 h").chars);
    assert_quiet(with_column("starts: 00:00\n", "8h", "9h").chars);
    assert_quiet(with_column("starts: 08:00\n", "30", "900").chars);
    assert_quiet(with_column("starts: 23:00\n", "5", "600").chars);
    assert_quiet(with_column("starts: 2027-01-31 00:00\n", "39600", "46800").chars);
    assert_quiet("starts: 08:00\nattributes: [Late]\nrules: [Late = time > 1800]");
    assert_quiet(with_column("", "0.5", "2.5").chars);
    assert_quiet("starts: 08:00\nevents: [{for: i in 0001..0003, at: <i * 5>, speed_factor: 2}]");
    assert_quiet("starts: 08:00\nentries: [{name: Door, rates: {0: 1, 10: 2, 60: 0}}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_of_day_reads_the_same_however_it_was_written),
        cmocka_unit_test(a_date_counts_from_the_date_of_the_start),
        cmocka_unit_test(days_between_dates_agree_with_the_c_library),
        cmocka_unit_test(a_date_is_never_guessed_at),
        cmocka_unit_test(a_number_that_is_plainly_a_clock_time_is_refused),
        cmocka_unit_test(a_number_that_may_be_a_clock_time_is_warned_of),
        cmocka_unit_test(plain_seconds_raise_no_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
