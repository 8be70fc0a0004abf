#include "harness.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

/* Blocks that are not whole scenarios are left out. */
static void save_and_run(const char *yaml) {
    if (strncmp(yaml, "throng:", strlen("throng:")) != 0)
        return;
    write_file("shop.yaml", yaml);
    const json_t *summary = throng(0, "run shop.yaml --json")->json;
    assert_true(integer_at(summary, "finished") > 0);
    assert_int_equal(integer_at(summary, "stuck"), 0);
}

TEST(the_pages_on_venues_results_and_snapshots_do_what_they_say) {
    const page_reader reader = {.type_in = save_and_run};
    follow_page("venues.md", &reader);
    follow_page("results.md", &reader);
    follow_page("snapshots.md", &reader);
}

static void save_halt(const char *yaml) {
    if (strncmp(yaml, "throng:", strlen("throng:")) == 0)
        write_file("halt.yaml", yaml);
}

TEST(the_page_on_stations_does_what_it_says) {
    follow_page("stations.md", &(page_reader){.type_in = save_halt});
    assert_json(throng(0, "run halt.yaml --json")->json,
                "{'gate_lines': {'Gates': {'served': 280, 'gates': 6}}, 'vehicles': {'Train': "
                "{'alighted': 160, 'boarded': 120}}}");
}

static void save_rooms(const char *yaml) {
    write_file("rooms.yaml", yaml);
}

TEST(the_page_on_measures_does_what_it_says) {
    follow_page("measures.md", &(page_reader){.type_in = save_rooms});
    assert_json(throng(0, "run rooms.yaml --json --series series.csv")->json,
                "{'measures': {'Door': {'crossings': 100, 'backward': 0}, 'Approach': {'people': "
                "0}}, 'levels': {'0': {'most_people': 100, 'cut_off': false}}, 'trips': {'Room': "
                "{'Street': {'journeys': 100}}}}");
    char *series = read_file("series.csv");
    assert_contains(series, ",mean_delay,measure,forward,backward,forward_flow,backward_flow,");
    assert_contains(series, ",,\"Door\",100,0,");
    assert_contains(series, "\n0,,,,,,,,,,,,,,\"level 0\",,,,,100,,,,\n");
    assert_contains(series, ",\"Room to Street\",,,,,,,,,100\n");
    free(series);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_on_venues_results_and_snapshots_do_what_they_say),
        cmocka_unit_test(the_page_on_stations_does_what_it_says),
        cmocka_unit_test(the_page_on_measures_does_what_it_says)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
