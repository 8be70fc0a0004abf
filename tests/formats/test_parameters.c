#include "reading.h"

static const char *const shop = "throng: 1\n"
                                "actions: [{name: Till<t>, for: t in 1..<tills>}]\n"
                                "parameters:\n"
                                "  visitors: 250\n"
                                "  tills: <ceil(visitors / 100)>\n";

static void note_parameter(void *notes, const char *name, const char *value) {
    text_join(notes, ", ", text_format("%s=%s", name, value).chars);
}

/* The parameters in force and then the actions, or else the error. */
static text outcome_of(const char *file, const char *const *settings, size_t count) {
    text notes = {""};
    throng_load_def def = load_of(file, strlen(file));
    def.settings = settings;
    def.setting_count = count;
    def.on_parameter = note_parameter;
    def.context = &notes;
    throng_scenario *scenario = NULL;
    throng_error error = try_load(&def, &scenario);
    if (error.status != THRONG_OK)
        return text_format("%s", error.message);
    text_join(&notes, ": ", names_in(scenario, THRONG_ACTION).chars);
    return notes;
}

#define assert_outcome(file, expected, ...)                                                        \
    do {                                                                                           \
        const char *const settings[] = {__VA_ARGS__};                                              \
        assert_string_equal(outcome_of(file, settings, COUNT_OF(settings)).chars, expected);       \
    } while (0)

TEST(parameters_fill_in_wherever_they_are_declared) {
    assert_string_equal(outcome_of(shop, NULL, 0).chars,
                        "visitors=250, tills=3: Till1 Till2 Till3");
}

TEST(a_setting_replaces_a_value_and_what_follows_from_it) {
    assert_outcome(shop, "visitors=90, tills=1: Till1", "visitors=90");
    assert_outcome(shop, "visitors=250, tills=2: Till1 Till2", "tills=7", " TILLS = 2 ");
    assert_outcome(shop, "visitors=4, tills=2: Till1 Till2", "tills=<visitors/2>", "visitors=4");
}

TEST(a_wrong_setting_comes_with_the_fix) {
    assert_outcome(shop, "the scenario has no parameter 'til'; did you mean 'tills'?", "til=2");
    assert_outcome(shop, "a parameter is set as NAME=VALUE, not as 'tills'", "tills");
    assert_outcome(shop, "a parameter is set as NAME=VALUE, not as 'tills='", "tills=");
    assert_outcome("throng: 1", "the scenario has no parameter 'tills'", "tills=2");
}

TEST(a_parameter_may_hold_a_list) {
    assert_names("parameters: {sides: 'N, S, 1..2'}\nactions: [{name: Go<s>, for: s in <sides>}]\n",
                 THRONG_ACTION, "GoN GoS Go1 Go2");
}

TEST(malformed_parameters_are_refused) {
    assert_refused("parameters: ^[a]", "visitors: 500");
    assert_refused("parameters: {a: 1, ^A: 2}", "repeated");
    assert_refused("parameters: {^a: }", "no value");
    assert_refused("parameters: {^check-in: 1}", "one short word");
    assert_refused("parameters: {a: ^<b>, b: 1}", "nothing fills in <b>");
    assert_refused("parameters: {tills: 1}\ntick: ^<till>", "did you mean <tills>");
    assert_refused("parameters: {p: 1}\nactions: [{name: A<p>, for: ^p in 1..2}]",
                   "a parameter already");
}

static text with_sum(const char *sum) {
    return text_format("parameters:\n  n: 7\n  pad: 008\n  gate: A1\n  opens: 08:30\n"
                       "  shuts: 5:15 pm\n  stay: 1 h 30 min\n  sum: %s\n",
                       sum);
}

TEST(sums_keep_track_of_numbers_spans_and_times_of_day) {
    static const char *const sums[][2] = {
        {"<1 + n * 2>", "15"},
        {"<(1 + n) * -2>", "-16"},
        {"<n - 3 - 2>", "2"},
        {"<n / 2 / 2>", "1.75"},
        {"<0.1 * 3>", "0.3"},
        {"<-0 * n>", "0"},
        {"<floor(n / 2)> <ceil(n / 2)> <floor(-n / 2)>", "3 4 -4"},
        {"<ceil(0.07 * 100)> <floor(0.29 * 100)>", "7 29"},
        {"<pad + 2>", "010"},
        {"<opens - 20 min>", "08:10:00"},
        {"<opens-1200>", "08:10:00"},
        {"<stay + opens + 0.25>", "10:00:00.250"},
        {"<23:00 + 2 * stay>", "26:00:00"},
        {"<shuts - opens>", "31500 s"},
        {"<stay / 30 min>", "3"},
        {"<540 / stay>", "0.1"},
    };
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        text file = text_format("throng: 1\n%s", with_sum(sums[i][0]).chars);
        text outcome = outcome_of(file.chars, NULL, 0);
        if (!strstr(outcome.chars, text_format("sum=%s: ", sums[i][1]).chars))
            fail_msg("%s: %s", sums[i][0], outcome.chars);
    }
}

TEST(sums_that_make_no_sense_are_refused) {
    static const char *const sums[][2] = {
        {"^<n +>", "missing"},
        {"^<(n>", "')' is missing"},
        {"^<n)>", "missing"},
        {"^<n / 0>", "by zero"},
        {"^<sqrt(n)>", "floor( ) and ceil( )"},
        {"^<max(n, 2)>", "has only + - * /"},
        {"^<n % 2>", "has only + - * /"},
        {"^<n × 2>", "has only + - * /"},
        {"^<>", "a formula has '!='"},
        {"^<gate + 1>", "'A1'"},
        {"^<1e9 * 1e9>", "too large"},
        {"^<shuts - 00:20>", "'20 min'"},
        {"^<opens + shuts>", "'20 min'"},
        {"^<stay - opens>", "'20 min'"},
        {"^<opens * 2>", "time of day"},
        {"^<stay * stay>", "two times"},
        {"^<opens - 9 h>", "before 00:00"},
        {"^<((((((((((((((((((((((((((((((((((n>", "limit"},
    };
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        assert_refused(with_sum(sums[i][0]).chars, sums[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_fill_in_wherever_they_are_declared),
        cmocka_unit_test(a_setting_replaces_a_value_and_what_follows_from_it),
        cmocka_unit_test(a_wrong_setting_comes_with_the_fix),
        cmocka_unit_test(a_parameter_may_hold_a_list),
        cmocka_unit_test(malformed_parameters_are_refused),
        cmocka_unit_test(sums_keep_track_of_numbers_spans_and_times_of_day),
        cmocka_unit_test(sums_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
