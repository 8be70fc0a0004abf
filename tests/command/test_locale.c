/* The command writes the same bytes in a locale with decimal commas and its own rules for case. */
#include "harness.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each leaves its result in the file `written`, or in `out` or `err`. */
static const char *const commands[][2] = {
    {"run examples/evacuation.yaml --seconds 2.5 --series-every 0.5 --series written", "written"},
    {"run examples/evacuation.yaml --seconds 0.3 --trajectories written", "written"},
    {"sweep examples/evacuation.yaml --seeds 2 --seconds 90.5 --set walking=false --set "
     "door_flow=1.25 --out written --show '*WAIT'",
     "out"},
    {"decide examples/picnic.net", "out"},
    {"run examples/toll.yaml --trace nowhere/trace", "err"},
    {"run --no-such-option", "err"},
    {"run --help", "out"}};

static char *output_in(const char *environment, size_t command) {
    (void)unlink("written");
    finish_throng(start_throng_under(environment, commands[command][0]));
    return read_file(commands[command][1]);
}

TEST(no_output_depends_on_the_locale) {
    /* NOLINTNEXTLINE(cert-env33-c): the command is fixed. */
    if (system("localedef -i tr_TR -f UTF-8 ./tr") != 0)
        skip();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char *plain = output_in("env LC_ALL=C", i);
        char *turkish = output_in("env LOCPATH=\"$PWD\" LC_ALL=tr LANGUAGE=tr:de", i);
        assert_true(strlen(plain) > 0);
        assert_string_equal(turkish, plain);
        free(plain);
        free(turkish);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_output_depends_on_the_locale)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
