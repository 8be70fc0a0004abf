#include "harness.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void read_up_to(int terminal, char wanted) {
    for (char shown = 0; shown != wanted;)
        assert_int_equal(read(terminal, &shown, 1), 1);
}

/* Starts a run that would last for years, and interrupts it once its progress bar shows. */
static const outcome *interrupt_run(const char *options) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(grantpt(terminal), 0);
    assert_int_equal(unlockpt(terminal), 0);
    char arguments[256];
    snprintf(arguments, sizeof arguments, "run examples/station.yaml --seconds 1e9 %s 2>%s",
             options, ptsname(terminal));
    pid_t process = start_throng(arguments);
    read_up_to(terminal, '[');
    read_up_to(terminal, '%');
    assert_int_equal(kill(process, SIGINT), 0);
    const outcome *result = finish_throng(process);
    close(terminal);
    assert_int_equal(result->status, 128 + SIGINT);
    return result;
}

static void ctrl_c_prints_the_summary_so_far(void **state) {
    (void)state;
    const char *summary = interrupt_run("")->out;
    assert_contains(summary, "until interrupted");
    assert_contains(summary, "Digest");
}

static void an_interrupted_run_is_the_run_of_that_many_ticks(void **state) {
    (void)state;
    const json_t *interrupted = interrupt_run("--json")->json;
    assert_json(interrupted, "{'stopped': 'interrupt'}");
    char expected[64];
    snprintf(expected, sizeof expected, "{'digest': '%s'}", text_at(interrupted, "digest"));
    long long ticks = integer_at(interrupted, "ticks");
    assert_json(throng(0, "run examples/station.yaml --json --ticks %lld", ticks)->json, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_c_prints_the_summary_so_far),
        cmocka_unit_test(an_interrupted_run_is_the_run_of_that_many_ticks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
