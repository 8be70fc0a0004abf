/* When events fired and vehicles arrived, against arithmetic. */
#include "support/check.h"
#include "support/scenarios.h"
#include "support/text.h"

#include <string.h>

/* Each firing as "Name@tick ", in order of time. */
static text firings_in(const char *yaml, uint64_t ticks) {
    throng_scenario *scenario = scenario_from(yaml);
    throng_world_def def = throng_default_world();
    def.threads = 1;
    throng_world *world;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    text log = text_format("%s", "");
    for (uint64_t tick = 0; tick < ticks; tick++) {
        throng_events news;
        throng_firing fired[8];
        assert_ok(throng_tick(world, &news, NULL));
        for (size_t i = throng_list_firings(world, tick, fired, COUNT_OF(fired)); i-- > 0;) {
            const char *name = fired[i].event == THRONG_NONE
                                   ? throng_vehicle_name(scenario, fired[i].vehicle)
                                   : throng_name(scenario, THRONG_EVENT, fired[i].event);
            log = text_format("%s%s@%d ", log.chars, name, (int)fired[i].tick);
        }
    }
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    return log;
}

#define SHOP                                                                                       \
    "globals: [{name: Busy}, {name: Late}]\n"                                                      \
    "actions: [{name: Pay, takes: 100}, {name: Leave}]\n"                                          \
    "areas: [{for: i in 1..3, name: Till<i>, action: Pay}]\n"

TEST(timed_and_repeated_events_are_listed_as_they_fire) {
    text log = firings_in(SHOP "events: [{name: Bell, at: 2, every: 4, set: Busy},\n"
                               "         {name: Close, at: 6, set: Late}]\n",
                          12);
    assert_string_equal(log.chars, "Bell@2 Bell@6 Close@6 Bell@10 ");
}

TEST(a_conditional_event_is_listed_only_when_its_condition_comes_true) {
    text log = firings_in(SHOP "events: [{name: Rush, at: 3, set: Busy},\n"
                               "         {name: Call, when: Busy, close: Till1},\n"
                               "         {name: Never, when: Late, close: Till2}]\n",
                          9);
    assert_string_equal(log.chars, "Rush@3 Call@3 ");
}

TEST(each_part_of_a_staggered_event_is_a_firing_of_that_event) {
    text log =
        firings_in(SHOP "events: [{name: Go, at: 2, in: Till<1..3>, stagger: 3, goal: Leave},"
                        "         {name: After, at: 6, set: Busy}]\n",
                   12);
    assert_string_equal(log.chars, "Go@2 Go@5 After@6 Go@8 ");
}

TEST(an_event_on_entering_is_listed_when_someone_enters) {
    text log = firings_in(SHOP "entries: [{name: Door, goals: Pay, agents: 1}]\n"
                               "events: [{name: Greet, enters: Till<1..3>, set: Busy}]\n",
                          9);
    assert_string_equal(log.chars, "Greet@0 ");
}

TEST(a_vehicle_that_finds_its_platform_taken_is_listed_when_it_gets_in) {
    text log = firings_in("actions: [{name: Board}]\n"
                          "vehicles: [{name: Bus, action: Board, from: [0, 0], to: [9, 0],\n"
                          "            doors: 1, timetable: {10: 0, 15: 0}, dwell: 8}]\n",
                          40);
    assert_string_equal(log.chars, "Bus@10 Bus@18 ");
}

TEST(a_start_time_is_known_only_where_it_is_given) {
    const char *const scenarios[] = {SHOP, "starts: 00:00\n" SHOP, "starts: 23:30\n" SHOP};
    const double expected[] = {-1, 0, 23.5 * 3600};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        throng_scenario *scenario = scenario_from(scenarios[i]);
        assert_true(throng_start_time(scenario) == expected[i]);
        throng_scenario_release(scenario);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timed_and_repeated_events_are_listed_as_they_fire),
        cmocka_unit_test(a_conditional_event_is_listed_only_when_its_condition_comes_true),
        cmocka_unit_test(each_part_of_a_staggered_event_is_a_firing_of_that_event),
        cmocka_unit_test(an_event_on_entering_is_listed_when_someone_enters),
        cmocka_unit_test(a_vehicle_that_finds_its_platform_taken_is_listed_when_it_gets_in),
        cmocka_unit_test(a_start_time_is_known_only_where_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
