/* Edits that take away the reason for what an agent is doing. Each is also made by a restore. */
#include "support/stage.h"

#include "throng/inspect.h"
#include "throng/snapshot.h"

#include <stdlib.h>

#define DOOR "entries: [{name: Door, agents: 1, goals: Work}]\n"
#define ACTIONS(more) "actions:\n  - {name: Work, takes: 20}\n" more
#define EAT "  - {name: Eat, takes: 10, gives: Fed}\n"
#define DESIRE(goal) "deciders: [{name: Needs, desires: [{goal: " goal ", when: time > 2}]}]\n"
#define ORDER(goal) "events: [{at: 3, goal: " goal ", then: resume}]\n"
#define DANCE                                                                                      \
    "globals: [{name: Never, host: true}]\ntasks: [{name: Dance, until: Never, methods: [{do: "    \
    "Eat}]}]\n"

static void change_to(stage *s, const char *yaml, bool by_restoring) {
    throng_builder *builder = builder_from(yaml);
    size_t size;
    assert_ok(throng_save(s->world, NULL, 0, &size, NULL));
    void *snapshot = malloc(size);
    assert_ok(throng_save(s->world, snapshot, size, &size, NULL));
    if (by_restoring) {
        throng_world_destroy(s->world);
        assert_ok(throng_restore(builder, NULL, snapshot, size, &s->world, NULL));
    } else {
        assert_ok(throng_edit(s->world, builder, NULL));
    }
    free(snapshot);
    throng_builder_destroy(builder);
}

/* The scenario changes after 5 ticks. */
static void assert_over_after(const char *before, const char *after, uint64_t ticks) {
    for (int by_restoring = 0; by_restoring < 2; by_restoring++) {
        stage s = open_stage(scenario_from(before), NULL);
        run_ticks(&s, 5);
        change_to(&s, after, by_restoring);
        throng_ending ending = THRONG_GOES_ON;
        while (ending == THRONG_GOES_ON) {
            run_ticks(&s, 1);
            assert_ok(throng_get_ending(s.world, 600, &ending, NULL));
        }
        assert_int_equal(ending, THRONG_OVER);
        assert_int_equal(stats_of(&s).ticks, ticks);
        close_stage(&s);
    }
}

TEST(a_desire_that_loses_its_action_yields_before_the_run_stops) {
    assert_over_after(ACTIONS(EAT) DESIRE("Fed") DOOR,
                      "facts: [Fed]\n" ACTIONS("") DESIRE("Fed") DOOR, 27);
}

TEST(a_chosen_detour_ends_with_the_last_decider) {
    assert_over_after(ACTIONS(EAT) DESIRE("Fed") DOOR, ACTIONS("") DOOR, 26);
    assert_over_after(ACTIONS(EAT) DANCE DESIRE("Dance") DOOR, ACTIONS(EAT) DANCE DOOR, 26);
    assert_over_after(ACTIONS(EAT) DANCE DESIRE("Dance") DOOR,
                      ACTIONS(EAT) DANCE DOOR "attributes: [Age]\nrules: [Age += 1]\n", 26);
}

TEST(an_agent_that_is_stuck_on_a_chosen_detour_goes_back_too) {
#define CAFE "areas: [{name: Cafe, action: Eat}]\nevents: [{at: 4, close: Cafe}]\n"
    assert_over_after("cycle: 3\n" ACTIONS(EAT) CAFE DESIRE("Fed") DOOR, ACTIONS(EAT) CAFE DOOR,
                      26);
}

TEST(an_ordered_detour_ends_with_its_fact_and_not_with_its_event) {
    assert_over_after(ACTIONS(EAT) ORDER("Fed") DOOR, ACTIONS("") DOOR, 26);
    assert_over_after("facts: [Fed]\n" ACTIONS("") ORDER("Fed") DOOR, ACTIONS("") DOOR, 26);
    assert_over_after(ACTIONS(EAT "  - {name: Nap, gives: Rested}\n") ORDER("Fed & Rested") DOOR,
                      ACTIONS(EAT) DOOR, 26);
    assert_over_after(ACTIONS(EAT) ORDER("Fed") DOOR, ACTIONS(EAT) DOOR, 34);
}

#define SHIFT(time)                                                                                \
    "actions: [{name: Step, takes: 10}]\n"                                                         \
    "tasks: [{name: Work, until: " time ", methods: [{do: Step}]}]\n" DOOR

TEST(a_task_follows_its_time_when_that_is_moved_past_the_present) {
    assert_over_after(SHIFT("100"), SHIFT("2"), 11);
    assert_over_after(SHIFT("2"), SHIFT("35"), 41);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_desire_that_loses_its_action_yields_before_the_run_stops),
        cmocka_unit_test(a_chosen_detour_ends_with_the_last_decider),
        cmocka_unit_test(an_agent_that_is_stuck_on_a_chosen_detour_goes_back_too),
        cmocka_unit_test(an_ordered_detour_ends_with_its_fact_and_not_with_its_event),
        cmocka_unit_test(a_task_follows_its_time_when_that_is_moved_past_the_present),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
