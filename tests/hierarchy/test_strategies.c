/* Depth first settles every small problem before the other strategies get a turn, so these are run
 * here one at a time. */
#include "hddl/decompose.h"
#include "hddl/search.h"
#include "pddl/parser.h"
#include "support/check.h"
#include "support/hddl_sample.h"

#include <stdlib.h>

typedef struct trial {
    pddl_model model;
    uint64_t seed;
    bool has_plan;
} trial;

static void parse_text(pddl_model *model, char *chars,
                       throng_status parse(parser *, const sexpr *)) {
    sexpr file;
    assert_ok(sexpr_read(&model->arena, text_of(chars), &file, NULL));
    assert_ok(parse(&(parser){.model = model, .arena = &model->arena}, &file));
    free(chars);
}

static void try_each_strategy(workspace *space, void *context) {
    const trial *t = context;
    decomposer *d = decomposer_create(space, &t->model);
    for (strategy kind = 0; kind < STRATEGY_COUNT; kind++) {
        search s;
        search_open(&s, &d->programs, &d->traces, guide_for(&d->situation, kind, t->seed));
        while (search_advance(&s, 100, &d->expanded))
            continue;
        assert_int_equal(s.solution != 0, t->has_plan);
    }
}

TEST(every_strategy_is_complete_by_itself) {
    for (int seed = 0; seed < 2000; seed++) {
        dice d = dice_from(-seed);
        hddl_sample random = hddl_random_sample(&d);
        memory own = memory_from(NULL);
        trial t = {{.arena.memory = &own}, (uint64_t)seed, hddl_sample_has_plan(&random)};
        parse_text(&t.model, hddl_domain_text(&random), parse_domain);
        parse_text(&t.model, hddl_problem_text(&random), parse_problem);
        throng_pddl_solve_def def = throng_default_pddl_solve();
        budget unlimited;
        budget_start(&unlimited, &own.allocator, &def);
        assert_ok(workspace_run(&unlimited, try_each_strategy, &t, NULL));
        pddl_model_release(&t.model);
    }
}

enum { ATOMS = 40, STATES = 300 };

static uint32_t spread_out(int atom) {
    return (uint32_t)(atom * atom * atom * 5);
}

static void wander_among_states(workspace *space, void *unused) {
    (void)unused;
    states all;
    states_open(&all, space);
    uint64_t masks[STATES] = {0};
    uint32_t numbers[STATES] = {0};
    dice d = dice_from(1);
    for (int made = 1; made < STATES; made++) {
        int from = roll(&d, made);
        states_visit(&all, numbers[from]);
        for (int atom = 0; atom < ATOMS; atom++)
            assert_int_equal(states_test(&all, spread_out(atom)), masks[from] >> atom & 1);
        masks[made] = masks[from];
        for (int flips = roll(&d, 4); flips > 0; flips--) {
            int atom = roll(&d, 8) * 5 + one_in(&d, 9);
            masks[made] ^= (uint64_t)1 << atom;
            states_set(&all, spread_out(atom), masks[made] >> atom & 1);
        }
        numbers[made] = states_commit(&all);
        for (int other = 0; other < made; other++)
            assert_int_equal(numbers[other] == numbers[made], masks[other] == masks[made]);
    }
}

TEST(wide_states_have_one_number_each_and_come_back_whole) {
    throng_pddl_solve_def def = throng_default_pddl_solve();
    memory own = memory_from(NULL);
    budget unlimited;
    budget_start(&unlimited, &own.allocator, &def);
    assert_ok(workspace_run(&unlimited, wander_among_states, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_is_complete_by_itself),
        cmocka_unit_test(wide_states_have_one_number_each_and_come_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
