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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_or_a_restore_wakes_those_to_whom_it_gives_a_plan),
        seeded_test(agents_take_the_same_turns_to_think_after_a_restore_or_an_empty_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
