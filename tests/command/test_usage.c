#include "harness.h"
#include "throng/solver.h"
#include "throng/world.h"

#include <stdio.h>

static void help_lists_the_commands_and_their_options(void **state) {
    (void)state;
    assert_contains(throng(0, "--help")->out, "  plan ");
    assert_contains(throng(0, "check --help")->out, "Usage: throng check FILE...");
    assert_contains(throng(0, "plan -h")->out, "--goal=GOAL");
    assert_contains(throng(0, "run --help")->out, "--trace=FILE");
}

static void assert_default_shown(const char *help, uint64_t value) {
    char shown[32];
    snprintf(shown, sizeof shown, "(%llu)", (unsigned long long)value);
    assert_contains(help, shown);
}

static void help_shows_the_librarys_defaults(void **state) {
    (void)state;
    const char *help = throng(0, "run --help")->out;
    throng_world_def defaults = throng_default_world();
    assert_default_shown(help, defaults.seed);
    assert_default_shown(help, defaults.cache_bytes >> 20);
    assert_default_shown(help, defaults.work_limit);
    assert_default_shown(help, defaults.work_budget);
}

static void version_is_the_librarys(void **state) {
    (void)state;
    assert_string_equal(throng(0, "--version")->out, "throng " THRONG_VERSION "\n");
}

static void a_wrong_command_line_says_what_is_wrong(void **state) {
    (void)state;
    assert_refused("", "Usage: throng COMMAND");
    assert_refused("walk", "\"walk\" is not a command");
    assert_refused("check", "check needs a file");
    assert_refused("run a.yaml b.yaml", "\"b.yaml\" is one too many");
    assert_refused("run examples/toll.yaml --agnets 3", "--agnets: unknown option");
    assert_refused("run examples/toll.yaml --agents", "--agents: missing argument");
    assert_refused("run examples/toll.yaml --planner best", "max-horizon");
    assert_refused("run examples/toll.yaml --simd mmx", "mmx");
    assert_refused("run examples/toll.yaml --ticks 1 --seconds 1", "not both");
    assert_refused("plan examples/toll.yaml", "needs a --goal");
    assert_refused("plan examples/toll.yaml --state A --state B", "--state is given twice");
}

static void numbers_are_read_whole_or_not_at_all(void **state) {
    (void)state;
    static const char *const wrong[] = {
        "--agents ''",     "--agents -1",     "--agents 1e3",        "--agents 10x",
        "--agents ' 1'",   "--agents 0x10",   "--agents 1000000001", "--seed 18446744073709551616",
        "--threads 1025",  "--seconds nan",   "--seconds inf",       "--seconds -1",
        "--seconds 1.2.3", "--seconds 1e999", "--budget-hz 0",       "--work-limit 0",
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_contains(throng(2, "run examples/toll.yaml %s", wrong[i])->err, " from ");
    throng(0, "run examples/toll.yaml --seed 18446744073709551615 --seconds 2.5e-1");
}

static void output_that_cannot_be_written_is_an_error(void **state) {
    (void)state;
    assert_contains(throng(3, "check examples/toll.yaml >/dev/full")->err, "standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_the_commands_and_their_options),
        cmocka_unit_test(help_shows_the_librarys_defaults),
        cmocka_unit_test(version_is_the_librarys),
        cmocka_unit_test(a_wrong_command_line_says_what_is_wrong),
        cmocka_unit_test(numbers_are_read_whole_or_not_at_all),
        cmocka_unit_test(output_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
