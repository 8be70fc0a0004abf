/* An edit that gives stuck agents a plan wakes them, and one that changes nothing moves nobody. A
 * new world on the edited scenario says whether there is a plan. */
#include "support/hardship.h"
#include "support/seeds.h"
#include "support/stage.h"

enum { AGENTS = 3, TICKS = 12, SEEDS = 60 };

/* Each scenario has one gap. With the first filling its goal has no plan, and with the second it
 * has. */
static const struct {
    const char *yaml, *stuck, *free;
} CHANGES[] = {
    {"actions: [{name: A, gives: X}, {name: B, needs: X, gives: Y}]\n"
     "searches: [{name: Aim, goal: Y, depth: %s}]\n",
     "1", "5"},
    {"actions: [{name: A, gives: X}, {name: B, needs: X, gives: Y}]\n"
     "searches: [{name: Other, goal: Y, depth: 3}, {name: Aim, goal: Y, search: dfs, depth: %s}]\n",
     "1", "2"},
    {"facts: [Key, Lock]\nactions: [{name: A}, {name: B, needs: Lock}]\n"
     "tasks: [{name: Aim, methods: %s}]\n",
     "[{do: A, needs: Key}, {do: B}]", "[{do: A}, {do: B, needs: Key}]"},
    {"facts: [Key]\nactions: [{name: A, gives: X, effects: %s}, {name: B, needs: Y}]\n"
     "tasks: [{name: Aim, methods: [{do: [A, B]}]}]\n",
     "[{when: Key, gives: Y}, {when: -Key, gives: Z}]",
     "[{when: -Key, gives: Y}, {when: Key, gives: Z}]"},
    {"facts: [{name: Coins, range: 0..9}]\nactions: [{name: A, gives: Coins += %s}, {name: B, "
     "needs: Coins >= 3}]\n"
     "tasks: [{name: Aim, methods: [{do: [A, B]}]}]\n",
     "2", "3"},
    {"globals: [{name: Open, starts: %s}]\nactions: [{name: A, needs: Open}]\n"
     "tasks: [{name: Aim, methods: [{do: A}]}]\n",
     "false", "true"},
    {"actions: [{name: A}]\nareas: [{name: Desk, action: A, closed: %s}]\n"
     "tasks: [{name: Aim, methods: [{do: A}]}]\n",
     "true", "false"},
    {"actions: [{name: A}, {name: B}]\nareas: [{name: Shut, action: A, closed: true}, {name: Desk, "
     "action: %s}]\n"
     "tasks: [{name: Aim, methods: [{do: A}]}]\n",
     "B", "A"},
};

static throng_builder *filled_in(size_t change, const char *filling) {
    const char *yaml = CHANGES[change].yaml, *gap = strstr(yaml, "%s");
    return builder_from(text_format("%.*s%s%sentries: [{name: Door, goals: Aim, agents: %d}]\n",
                                    (int)(gap - yaml), yaml, filling, gap + 2, AGENTS)
                            .chars);
}

static throng_stats run_afresh(throng_builder *builder) {
    stage s = open_stage(compile_and_destroy(builder), NULL);
    run_ticks(&s, TICKS);
    throng_stats stats = stats_of(&s);
    close_stage(&s);
    return stats;
}

TEST(an_edit_or_a_restore_wakes_those_to_whom_it_gives_a_plan) {
    for (size_t i = 0; i < 2 * COUNT_OF(CHANGES); i++) {
        size_t change = i / 2;
        assert_int_equal(run_afresh(filled_in(change, CHANGES[change].free)).finished, AGENTS);
        stage s = open_stage(compile_and_destroy(filled_in(change, CHANGES[change].stuck)), NULL);
        run_ticks(&s, TICKS);
        assert_int_equal(stats_of(&s).stuck, AGENTS);

        throng_builder *edited = filled_in(change, CHANGES[change].free);
        if (i % 2 == 0)
            assert_ok(throng_edit(s.world, edited, NULL));
        else
            pass_through_snapshot(&s.world, edited, &(dice){i});
        run_ticks(&s, TICKS);
        if (stats_of(&s).finished != AGENTS)
            fail_msg("change %zu left agents stuck", change);
        throng_builder_destroy(edited);
        close_stage(&s);
    }
}

/* Detours that are costly to plan, from plans with methods that are written alike. */
static const char PUZZLE[] =
    "facts: [{name: Money, range: 0..5}, {name: Sum, range: 0..2000}, Warned]\n"
    "actions:\n"
    "- {name: Earn, gives: Money += 2, takes: 1..3}\n"
    "- {name: Buy, needs: Money >= 2, gives: Bought}\n"
    "- {name: Eat, gives: Fed}\n"
    "- {name: Skip<i>, for: i in 1..12}\n"
    "- {name: Add<i>, for: i in 1..12, gives: Sum += <i*i + 1>}\n"
    "- {name: Prove, needs: Sum >= 662}\n"
    "tasks:\n"
    "- {name: Pick<i>, for: i in 1..12, methods: [{do: Skip<i>}, {do: Add<i>}]}\n"
    "- {name: Puzzle, methods: [{do: [Pick<1..12>, Prove]}]}\n"
    "- {name: Twice, methods: [{needs: Fed, do: [Earn, Earn]}, {do: [Earn, Earn]}]}\n"
    "areas: [{name: Work, action: Earn}]\n"
    "entries: [{name: Door, goals: [Bought & Fed, Twice], rate: 1}]\n"
    "events:\n"
    "- {at: 30, goal: Puzzle, then: resume}\n"
    "- {count: Work >= 2, who: -Warned, set: Warned, goal: Buy}\n";

static int resume_among_thinkers(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.work_budget = (uint64_t)roll_between(&d, 2000, 40000);
    throng_builder *builder = builder_from(PUZZLE);
    stage unbroken = open_stage(scenario_from(PUZZLE), &def),
          broken = open_stage(scenario_from(PUZZLE), &def);
    int thinking = 0;
    for (int tick = 0; tick < 45; tick++) {
        if (one_in(&d, 10))
            pass_through_snapshot(&broken.world, builder, &d);
        else if (one_in(&d, 20))
            assert_ok(throng_edit(broken.world, builder, NULL));
        run_ticks(&unbroken, 1);
        run_ticks(&broken, 1);
        if (stats_of(&broken).digest != stats_of(&unbroken).digest)
            fail_msg("the worlds part ways in tick %d", tick);
        thinking += (int)stats_of(&unbroken).thinking;
    }
    throng_builder_destroy(builder);
    close_stage(&unbroken);
    close_stage(&broken);
    return thinking;
}

TEST(agents_take_the_same_turns_to_think_after_a_restore_or_an_empty_edit) {
    assert_true(try_seeds(SEEDS, resume_among_thinkers, NULL) > 5);
}

/* Drops an area, an entry, an event or an action, unless the rest of the scenario needs it. */
static bool drop_something(throng_builder *builder, const throng_scenario *scenario, dice *d) {
    static const throng_kind kinds[] = {THRONG_AREA,  THRONG_AREA,   THRONG_ENTRY,
                                        THRONG_EVENT, THRONG_ACTION, THRONG_ACTION};
    throng_kind kind = kinds[roll(d, COUNT_OF(kinds))];
    const char *name =
        throng_name(scenario, kind, (uint32_t)roll(d, (int)throng_count(scenario, kind)));
    throng_scenario *compiled = NULL;
    bool is_valid = name && throng_drop(builder, kind, name, NULL) == THRONG_OK &&
                    throng_compile(builder, &compiled, NULL) == THRONG_OK;
    throng_scenario_release(compiled);
    return is_valid;
}

static void assert_none_stuck_has_a_plan(throng_world *world) {
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(world, &reasons, &count, NULL));
    for (size_t i = 0; i < count; i++)
        assert_null(strstr(reasons[i].reason, "things have changed"));
}

/* Each round starts from the whole fixture, so it also brings back what the last one dropped. */
static int edit_and_restore(int seed, const void *fixture) {
    dice d = dice_from(seed);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.times_journeys = true;
    throng_scenario *whole = compile_and_destroy(fixture_builder(fixture, NULL, 0));
    stage edited = {0}, restored = {0};
    assert_ok(throng_world_create(whole, &def, &edited.world, NULL));
    assert_ok(throng_world_create(whole, &def, &restored.world, NULL));
    int changes = 0;
    for (int round = 0; round < 8; round++) {
        throng_builder *builder = fixture_builder(fixture, NULL, 0);
        bool changed = drop_something(builder, whole, &d);
        if (changed) {
            assert_ok(throng_edit(edited.world, builder, NULL));
            pass_through_snapshot(&restored.world, builder, &d);
            run_ticks(&edited, 1);
            run_ticks(&restored, 1);
            assert_none_stuck_has_a_plan(edited.world);
        }
        int ticks = roll(&d, 15);
        run_ticks(&edited, ticks);
        run_ticks(&restored, ticks);
        assert_int_equal(stats_of(&restored).digest, stats_of(&edited).digest);
        changes += changed;
        throng_builder_destroy(builder);
    }
    throng_world_destroy(edited.world);
    throng_world_destroy(restored.world);
    throng_scenario_release(whole);
    return changes;
}

TEST(a_restore_without_something_is_the_same_as_the_edit_that_drops_it) {
    assert_true(try_seeds(SEEDS, edit_and_restore, "fair.yaml") > 1);
    assert_true(try_seeds(SEEDS, edit_and_restore, "minds.yaml") > 1);
    assert_true(try_seeds(SEEDS / 3, edit_and_restore, "mall.yaml") > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_or_a_restore_wakes_those_to_whom_it_gives_a_plan),
        seeded_test(agents_take_the_same_turns_to_think_after_a_restore_or_an_empty_edit),
        seeded_test(a_restore_without_something_is_the_same_as_the_edit_that_drops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
