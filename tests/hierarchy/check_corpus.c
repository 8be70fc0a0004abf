/* Usage: check_hddl_corpus FOLDER
 *
 * Solves and verifies each FOLDER/NAME/PROBLEM.hddl, whose domain is PROBLEM-domain.hddl or else
 * domain.hddl beside it. */
#include "solving.h"
#include "support/text.h"

#include <glob.h>
#include <stdlib.h>

/* Null if there is no such file. */
static char *contents_of(const char *path) {
    FILE *file = fopen(path, "rb");
    char *chars = NULL;
    if (file) {
        assert_true(getdelim(&chars, &(size_t){0}, '\0', file) > 0);
        (void)fclose(file);
    }
    return chars;
}

static void check_problem(const char *path) {
    int stem = (int)(strlen(path) - strlen(".hddl")), folder = (int)(strrchr(path, '/') - path);
    char *problem = contents_of(path);
    char *domain = contents_of(text_format("%.*s-domain.hddl", stem, path).chars);
    if (!domain)
        domain = contents_of(text_format("%.*s/domain.hddl", folder, path).chars);
    outcome result = {.error = {THRONG_BAD_INPUT, .message = "no domain"}};
    if (domain && problem)
        result = solve(domain, problem);
    free(domain);
    free(problem);
    if (result.error.status != THRONG_OK)
        fail_msg("%s: %s", path, result.error.message);
}

static void every_problem_has_a_valid_plan(void **folder) {
    glob_t found;
    assert_int_equal(glob(text_format("%s/*/*.hddl", (char *)*folder).chars, 0, NULL, &found), 0);
    size_t checked = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!strstr(found.gl_pathv[i], "domain.hddl")) {
            check_problem(found.gl_pathv[i]);
            checked++;
        }
    print_message("%zu plans verified\n", checked);
    globfree(&found);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_problem_has_a_valid_plan, argv[argc - 1]),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
