/* What is said of likely mistakes on a floor of several levels. */
#include "reading.h"

#define LEVELS "floor:\n  parts: [{at: [0..20, 0..12]}, {level: 1, at: [28..48, 0..12]}]\n  "
#define ENDS "from: [19..20, 1..3], to: [28..29, 1..3]"
#define BACK "from_level: 1, to_level: 0, from: [28..29, 1..3], to: [19..20, 1..3]"
#define PEOPLE(kind)                                                                               \
    "\nkinds: [{name: K, " kind "}]\nactions: [{name: Go}, {name: Stay}]\n"                        \
    "areas: [{name: X, action: Go, level: 1, at: [47..48, 0..12]},\n"                              \
    "        {name: Y, action: Stay, at: [0..1, 0..12]}]\n"                                        \
    "entries: [{name: P, at: [2..15, 0..12], agents: 2, kinds: K}]\n"
#define CLIMBERS PEOPLE("goals: Go")

TEST(odd_measures_are_warned_of) {
    assert_warned_once(LEVELS "ramps: [{" ENDS ", rise: 1.1}]" CLIMBERS, "rises 1.1 m in 8 m");
    assert_quiet(LEVELS "ramps: [{" ENDS ", rise: 1}]" CLIMBERS);
    assert_warned_once(LEVELS "stairs: [{" ENDS ", width: 12}]" CLIMBERS, "only 2 m wide");
    assert_quiet(LEVELS "stairs: [{" ENDS ", width: 3}]" CLIMBERS);
}

TEST(a_kind_with_no_step_free_way_is_warned_of) {
    assert_warned_once(LEVELS "stairs: [{" ENDS "}]" PEOPLE("goals: Go, step_free: true"),
                       "'K' has no step-free way from the entry 'P' to an area for 'Go'");
    assert_quiet(LEVELS "stairs: [{" ENDS "}]" PEOPLE("goals: Stay, step_free: true"));
    assert_quiet(LEVELS "lifts: [{" ENDS "}]" PEOPLE("goals: Go, step_free: true"));
}

TEST(an_escalator_that_always_runs_the_wrong_way_is_warned_of) {
    assert_warned_once(LEVELS "escalators: [{name: E, " BACK "}]" CLIMBERS,
                       "'E' runs the wrong way");
    assert_quiet(LEVELS "escalators: [{name: E, " BACK "}]" CLIMBERS
                        "events: [{at: 5, reverse: E}]");
    assert_quiet(LEVELS "escalators: [{name: E, " BACK "}, {name: F, " ENDS "}]" CLIMBERS);
}

TEST(refusals_name_the_level_the_end_and_the_key) {
    assert_refused(LEVELS "stairs: [^{" ENDS ", from_level: 1, to_level: 0}]",
                   "at the end 'from': the site, at (19 1) on level 1, is off the floor");
    assert_refused(LEVELS "stairs: [{" ENDS "}]\nactions: [{name: Go}]\n"
                          "areas: [{name: ^X, action: Go, at: [47..48, 0..12]}]",
                   "level 1 has floor there");
    assert_refused(LEVELS "^elevators: [{" ENDS "}]", "did you mean 'lifts'?");
    assert_refused(LEVELS "stairs: [{" ENDS ", width: ^2000}]", "from 0.5 to 100 m");
    assert_refused(LEVELS "lifts: [{" ENDS ", cost: ^-1}]", "the cost must be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_measures_are_warned_of),
        cmocka_unit_test(a_kind_with_no_step_free_way_is_warned_of),
        cmocka_unit_test(an_escalator_that_always_runs_the_wrong_way_is_warned_of),
        cmocka_unit_test(refusals_name_the_level_the_end_and_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
