/* moves_per_tick: at most so many agents decide in a tick, longest waiting first. */
#include "support/hardship.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/strollers.h"
#include "support/threads.h"

static const char chores[] =
    "globals: [{name: Rain, timer: [9, 2]}]\n"
    "actions:\n"
    "  - {name: Sweep, takes: 1..6, while: -Rain}\n"
    "  - {name: Cook, takes: 1..9}\n"
    "  - {name: Read, gives: Wiser, takes: 2}\n"
    "tasks: [{name: Live, methods: [{do: [Sweep, Cook, Live]}, {do: [Cook, Live]}]}]\n";

static stage open_with_budget(const char *yaml, uint64_t moves) {
    throng_world_def def = throng_default_world();
    def.moves_per_tick = moves;
    return open_stage(scenario_from(yaml), &def);
}

TEST(an_action_ends_on_time_and_its_agent_thinks_until_its_turn) {
    stage s = open_with_budget("actions: [{name: Dig, gives: Hole, takes: 5},\n"
                               "          {name: Fill, needs: Hole, gives: Done, takes: 2}]\n",
                               1);
    spawn_one(&s, "Done", "");
    s.hero = spawn_one(&s, "Done", "");
    assert_story(&s, 6, "0 thinks; 1 Dig");
    spawn_many(&s, 3, "Done", "");
    /* The hero and the newcomers are due together, and its row comes first. */
    assert_story(&s, 1, "6 Fill");
    assert_story(&s, 2, "8 thinks");
    assert_int_equal(hero_fact(&s, "Done"), 1);
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_THINKING);
    assert_int_equal(stats_of(&s).thinking, 3);
    assert_story(&s, 3, "11 left");
    close_stage(&s);
}

TEST(a_budget_that_is_never_reached_changes_nothing) {
    uint64_t digests[2];
    for (int limited = 0; limited < 2; limited++) {
        stage s = open_with_budget(chores, limited ? 500 : 0);
        spawn_many(&s, 500, "Live", "");
        run_ticks(&s, 100);
        digests[limited] = stats_of(&s).digest;
        close_stage(&s);
    }
    assert_int_equal(digests[0], digests[1]);
}

TEST(a_wait_goes_on_unbroken_so_that_patience_runs_out) {
    stage s = open_with_budget("globals: [{name: Train, host: true}]\n"
                               "actions: [{name: Wait, awaits: Train, takes: 2, patience: 20},\n"
                               "          {name: Board, needs: Train}, {name: Walk}]\n"
                               "tasks: [{name: Go, methods: [{do: [Train, Board]}, {do: Walk}]}]\n"
                               "areas: [{name: Platform, action: Wait}]\n",
                               1);
    spawn_many(&s, 10, "Go", "");
    run_ticks(&s, 45);
    assert_int_equal(stats_of(&s).finished, 10);
    assert_int_equal(stats_at(&s, "Platform").served, 10);
    close_stage(&s);
}

enum { MOST_AGENTS = 12000, NOT_WAITING = -1 };

/* The line as the events show it: by spawn number, the tick since which each agent has waited. */
typedef struct line {
    int since[MOST_AGENTS];
    size_t waiting;
} line;

static void follow_line(line *l, const throng_events *events, size_t budget) {
    size_t decided = 0;
    int latest_served = 0;
    for (size_t i = 0; i < events->count; i++) {
        int *since = &l->since[events->agents[i] >> 32];
        if (events->flags[i] & THRONG_THINKS) {
            l->waiting += *since == NOT_WAITING;
            *since = *since == NOT_WAITING ? (int)events->tick : *since;
            continue;
        }
        int waited_since = *since == NOT_WAITING ? (int)events->tick : *since;
        latest_served = waited_since > latest_served ? waited_since : latest_served;
        l->waiting -= *since != NOT_WAITING;
        *since = NOT_WAITING;
        decided++;
    }
    assert_true(l->waiting > 0 ? decided == budget : decided <= budget);
    for (size_t number = 0; number < MOST_AGENTS; number++)
        assert_true(l->since[number] == NOT_WAITING || l->since[number] >= latest_served);
}

static void meddle(stage *s, line *l, dice *d, int crowd) {
    throng_agent agent = throng_agent_at(s->world, (size_t)roll(d, crowd));
    if (one_in(d, 2)) {
        uint32_t goal = index_of(throng_world_scenario(s->world), THRONG_GOAL, "Wiser");
        assert_ok(throng_set_goal(s->world, &agent, 1, goal, THRONG_RESUME, NULL, NULL));
        return;
    }
    assert_ok(throng_remove(s->world, &agent, 1, NULL, NULL));
    l->waiting -= l->since[agent >> 32] != NOT_WAITING;
    l->since[agent >> 32] = NOT_WAITING;
    spawn_one(s, "Live", "");
}

/* Returns the digest. A hard run goes through snapshots onto other threads and caches. */
static uint64_t run_line(int seed, bool is_hard) {
    static line l;
    dice d = dice_from(seed), hardships = dice_from(-seed);
    int crowd = roll_between(&d, 5, one_in(&d, 4) ? 10000 : 200);
    size_t budget = (size_t)roll_between(&d, 1, crowd / 4);
    stage s = open_with_budget(chores, budget);
    throng_builder *builder = builder_from(chores);
    spawn_many(&s, (size_t)crowd, "Live", "");
    l.waiting = 0;
    for (size_t number = 0; number < MOST_AGENTS; number++)
        l.since[number] = NOT_WAITING;
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(&s, 1);
        follow_line(&l, &s.events, budget);
        assert_int_equal(stats_of(&s).thinking, l.waiting);
        for (int calls = roll(&d, 4); calls > 0; calls--)
            meddle(&s, &l, &d, crowd);
        if (is_hard && one_in(&hardships, 8))
            pass_through_snapshot(&s.world, builder, &hardships);
        if (is_hard && one_in(&hardships, 8))
            assert_ok(throng_edit(s.world, builder, NULL));
    }
    uint64_t digest = stats_of(&s).digest;
    throng_builder_destroy(builder);
    close_stage(&s);
    return digest;
}

static int run_trial(int seed, const void *context) {
    (void)context;
    assert_int_equal(run_line(seed, false), run_line(seed, true));
    return 0;
}

TEST(the_longest_waiting_decide_first_whatever_the_threads_and_snapshots) {
    try_seeds(25, run_trial, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_ends_on_time_and_its_agent_thinks_until_its_turn),
        cmocka_unit_test(a_budget_that_is_never_reached_changes_nothing),
        cmocka_unit_test(a_wait_goes_on_unbroken_so_that_patience_runs_out),
        seeded_test(the_longest_waiting_decide_first_whatever_the_threads_and_snapshots),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
