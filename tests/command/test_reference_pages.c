/* Runs the examples on the reference pages, the excerpts among them. */
#include "harness.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What must come before an excerpt to make a scenario of it, by a word that only it has. */
static const struct {
    const char *word, *surroundings;
} excerpts[] = {
    {"Alarmed", ""},
    {"Lunch", "facts: HasSandwich\n"
              "actions: [{name: EatSandwich}, {name: Go, gives: AtCafe}, {name: Order}, "
              "{name: Eat}]\n"},
    {"Platform", "starts: 08:00\ntables: {trains: trains.csv}\n"},
    {"tills", ""},
    {"departs", "starts: 07:00\nactions: [{name: Board}]\n"
                "areas: [{name: GateA<n>, for: n in 1..2, action: Board}]\n"},
    {"Climb", "facts: OnFloor0\n"},
    {"Shuttle", "actions: [{name: Ride}]\nareas:\n"},
    {"Cheer", "starts: 15:00\nactions: [{name: Cheer}]\n"
              "areas: [{name: Stand<n>, for: n in 1..6, action: Cheer}]\nevents:\n"},
};

static const char *surroundings_of(const char *excerpt) {
    for (size_t i = 0; i < COUNT_OF(excerpts); i++)
        if (strstr(excerpt, excerpts[i].word))
            return excerpts[i].surroundings;
    fail_msg("this excerpt needs a row in the table:\n%s", excerpt);
    return "";
}

static void save_and_run(const char *yaml) {
    FILE *file = fopen("example.yaml", "w");
    assert_non_null(file);
    if (strncmp(yaml, "throng:", strlen("throng:")) != 0)
        fprintf(file, "throng: 1\n%s", surroundings_of(yaml));
    assert_true(fputs(yaml, file) >= 0 && fclose(file) == 0);
    assert_json(throng(0, "run example.yaml --seconds 10 --json")->json, "{'stuck': 0}");
}

TEST(every_scenario_and_excerpt_runs) {
    write_file("trains.csv", "arrives,passengers\n08:05,120\n");
    follow_page("scenario.md", &(page_reader){.type_in = save_and_run});
    follow_page("venues.md", &(page_reader){.type_in = save_and_run});
}

static void save_cinema(const char *yaml) {
    write_file("cinema.yaml", yaml);
}

static void save_village(const char *yaml) {
    write_file("village.yaml", yaml);
}

TEST(the_commands_print_what_is_shown) {
    follow_page("../README.md", &(page_reader){0});
    follow_page("command.md", &(page_reader){0});
    follow_page("planning.md", &(page_reader){.type_in = save_cinema});
    follow_page("numbers.md", &(page_reader){.type_in = save_village});
}

TEST(the_trace_begins_as_shown) {
    char *page = read_file(THRONG_EXAMPLES "/../docs/command.md");
    char *shown = strstr(page, "```json\n") + strlen("```json\n");
    *strstr(shown, "```") = '\0';
    throng(0, "run examples/toll.yaml --agents 1 --ticks 2 --trace toll.jsonl");
    char *trace = read_file("toll.jsonl");
    assert_ptr_equal(strstr(trace, shown), trace);
    free(trace);
    free(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scenario_and_excerpt_runs),
                                       cmocka_unit_test(the_commands_print_what_is_shown),
                                       cmocka_unit_test(the_trace_begins_as_shown)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
