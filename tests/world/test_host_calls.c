/* Reserving room, reading positions, and the note that a snapshot carries. */
#include "support/hardship.h"
#include "support/stage.h"

#include <math.h>

enum { CROWD = 50000 };

/* Counts the blocks of a byte an agent or more. The heap comes first, for heap_release. */
typedef struct watched_heap {
    heap heap;
    size_t large_blocks;
} watched_heap;

static void *allocate_watched(void *context, size_t size, size_t alignment) {
    watched_heap *watched = context;
    watched->large_blocks += size >= CROWD;
    return heap_allocate(&watched->heap, size, alignment);
}

static void assert_reserve_suffices(const char *yaml, bool edits) {
    static uint64_t keys[CROWD];
    static throng_agent agents[CROWD];
    static uint32_t serials[CROWD];
    watched_heap watched = {0};
    throng_world_def def = throng_default_world();
    def.allocator = (throng_allocator){allocate_watched, heap_release, &watched};
    stage s = open_stage(scenario_from(yaml), &def);
    assert_ok(throng_reserve(s.world, CROWD, NULL));
    throng_builder *builder = builder_from(yaml);
    if (edits)
        assert_ok(throng_edit(s.world, builder, NULL));
    watched.large_blocks = 0;
    run_ticks(&s, 1);
    assert_null(s.events.keys);

    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = CROWD;
    spawn.goal = index_of(throng_world_scenario(s.world), THRONG_GOAL, "Done");
    spawn.keys = keys;
    for (size_t i = 0; i < CROWD; i++) {
        keys[i] = 7 * i;
        serials[i] = 1;
    }
    assert_ok(throng_spawn(s.world, &spawn, agents, NULL));
    run_ticks(&s, 1);
    assert_int_equal(s.events.keys[CROWD - 1], 7 * (CROWD - 1));
    assert_ok(throng_fail(s.world, agents, serials, CROWD, NULL, NULL));
    run_ticks(&s, 20);
    assert_int_equal(stats_of(&s).finished, CROWD);
    assert_int_equal(watched.large_blocks, 0);
    throng_builder_destroy(builder);
    close_stage(&s);
    assert_int_equal(watched.heap.bytes_held, 0);
}

TEST(reserved_room_covers_keys_and_failed_actions) {
    static const char plain[] =
        "actions: [{name: Idle<i>, for: i in 1..70}, {name: Work, gives: Done, takes: 3}]\n";
    assert_reserve_suffices(plain, false);
    assert_reserve_suffices(plain, true);
    assert_reserve_suffices("actions: [{name: Work, gives: Done, takes: 1, patience: 9}]\n"
                            "areas: [{name: Hall, action: Work, capacity: 20000}]\n",
                            false);
}

TEST(a_growing_crowd_moves_its_columns_in_different_ticks_and_runs_as_a_reserved_one) {
    static const char yaml[] = "actions: [{name: Work, gives: Done, takes: 300..900}]\n"
                               "areas: [{name: Hall, action: Work}]\n"
                               "entries: [{name: Door, goals: Done, agents: 60000, rate: 100}]\n";
    watched_heap watched = {0};
    throng_world_def def = throng_default_world();
    def.allocator = (throng_allocator){allocate_watched, heap_release, &watched};
    stage growing = open_stage(scenario_from(yaml), &def);
    stage reserved = open_stage(scenario_from(yaml), NULL);
    assert_ok(throng_reserve(reserved.world, 200000, NULL));
    run_ticks(&growing, 1);
    size_t most = 0, total = 0;
    for (int tick = 1; tick < 250; tick++) {
        watched.large_blocks = 0;
        run_ticks(&growing, 1);
        most = watched.large_blocks > most ? watched.large_blocks : most;
        total += watched.large_blocks;
    }
    run_ticks(&reserved, 250);
    assert_true(total >= 8 && most <= total / 3);
    assert_int_equal(stats_of(&growing).digest, stats_of(&reserved).digest);
    close_stage(&growing);
    close_stage(&reserved);
}

TEST(an_agent_at_the_origin_is_told_from_one_that_is_nowhere) {
    stage s = open_stage(scenario_from("actions: [{name: Rest, takes: 9}, {name: Pay}]\n"
                                       "areas: [{name: Till, action: Pay, at: [4, 5]}]\n"
                                       "entries:\n"
                                       "- {name: Origin, at: [0, 0], goals: Rest, agents: 1}\n"
                                       "- {name: Corner, at: [2, 3], goals: Rest, agents: 1}\n"
                                       "- {name: Anywhere, goals: Rest, agents: 1}\n"),
                         NULL);
    run_ticks(&s, 1);
    throng_agent agents[] = {s.events.agents[0], s.events.agents[1], s.events.agents[2], 0};
    double xy[8];
    assert_ok(throng_get_positions(s.world, agents, 4, xy, NULL));
    assert_true(xy[0] == 0 && xy[1] == 0 && xy[2] == 2 && xy[3] == 3);
    assert_true(isnan(xy[4]) && isnan(xy[5]) && isnan(xy[6]) && isnan(xy[7]));
    assert_true(info_of(&s, agents[2]).x == 0);
    close_stage(&s);
}

TEST(an_agent_will_leave_by_its_own_goal_and_not_by_a_detour) {
    stage s = open_story("actions: [{name: Work, takes: 9}, {name: Wave}]\n", "Work", NULL);
    throng_agent agents[] = {s.hero, spawn_one(&s, NULL, NULL), 0};
    bool leave[3];
    set_hero_goal(&s, "Wave", THRONG_RESUME);
    assert_ok(throng_will_leave(s.world, agents, 3, leave, NULL));
    assert_true(leave[0] && !leave[1] && !leave[2]);
    set_hero_goal(&s, "Work", THRONG_STAY);
    assert_ok(throng_will_leave(s.world, agents, 1, leave, NULL));
    assert_false(leave[0]);
    close_stage(&s);
}

static text saved_note(throng_world *world) {
    size_t size;
    assert_ok(throng_save(world, NULL, 0, &size, NULL));
    char *bytes = malloc(size);
    assert_ok(throng_save(world, bytes, size, &size, NULL));
    const char *note = throng_snapshot_note(bytes, size);
    text copy = text_format("%s", note ? note : "(none)");
    assert_null(throng_snapshot_note(bytes, size - 1));
    free(bytes);
    return copy;
}

TEST(a_note_lasts_through_edits_and_snapshots) {
    static const char yaml[] = "actions: [{name: Work}]\n";
    stage s = open_story(yaml, "Work", NULL);
    throng_builder *builder = builder_from(yaml);
    assert_string_equal(saved_note(s.world).chars, "(none)");
    assert_ok(throng_set_note(s.world, "level 3", NULL));
    assert_ok(throng_edit(s.world, builder, NULL));
    pass_through_snapshot(&s.world, builder, &(dice){1});
    assert_string_equal(saved_note(s.world).chars, "level 3");
    assert_ok(throng_set_note(s.world, NULL, NULL));
    assert_string_equal(saved_note(s.world).chars, "(none)");
    throng_builder_destroy(builder);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reserved_room_covers_keys_and_failed_actions),
        cmocka_unit_test(
            a_growing_crowd_moves_its_columns_in_different_ticks_and_runs_as_a_reserved_one),
        cmocka_unit_test(an_agent_at_the_origin_is_told_from_one_that_is_nowhere),
        cmocka_unit_test(an_agent_will_leave_by_its_own_goal_and_not_by_a_detour),
        cmocka_unit_test(a_note_lasts_through_edits_and_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
