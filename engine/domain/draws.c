/* Prepares the methods of tasks that do not go by file order, so that plan/ranking.c can draw one
 * in constant time, and can pass over most that would fail. */
#include "domain/compiler.h"

enum { MOST_GUARDED_STEPS = 16 };

/* Keeps a guide from pointing past its method, however the products round. */
static const double rounding = 1e-9;

/* The guide table of Chen and Asau. Unlike an alias table, it gives the method that a search of the
 * sums would, so a small change of one weight changes few agents' draws. */
static void sum_weights(domain *domain, range methods) {
    method_draw *draws = domain->method_draws + methods.first;
    double sum = 0;
    for (uint32_t i = 0; i < methods.count; i++)
        draws[i].weight_sum = sum += domain->methods.items[methods.first + i].weight;
    for (uint32_t i = 0, guide = 0; i < methods.count; i++) {
        while (draws[guide].weight_sum < sum * i / methods.count * (1 - rounding))
            guide++;
        draws[i].guide = guide;
    }
}

/* The goals of the steps that come before some point of a method. */
typedef struct earlier_steps {
    uint32_t count;
    const goal *goals[MOST_GUARDED_STEPS];
} earlier_steps;

static throng_status add_unwritten_tests(compiler *compiler, range tests,
                                         const earlier_steps *earlier) {
    FOR_SLICE(test, compiler->domain->tests.items, tests) {
        struct test kept = *test;
        FOR_ARRAY(goal, earlier->goals, earlier->count)
            kept.mask &= ~sparse_word((*goal)->writes, test->word);
        kept.low &= kept.mask;
        if (kept.mask != 0)
            APPEND(compiler, proof_tests, kept);
    }
    return THRONG_OK;
}

/* Adds what the method's first steps need and cannot bring about. Look-ahead may never reach the
 * steps after a task that can loop. */
static throng_status add_guards(compiler *compiler, uint32_t method, earlier_steps *earlier) {
    const domain *domain = compiler->domain;
    TRY(add_unwritten_tests(compiler, domain->methods.items[method].needs.tests, earlier));
    FOR_STEPS(step, domain, method) {
        if (earlier->count == MOST_GUARDED_STEPS)
            break;
        const goal *goal = &domain->goals[goal_of_step(domain, step)];
        bool is_written = step->kind == STEP_TASK && step->subject >= domain->generated_count;
        if (step->kind == STEP_ACT)
            TRY(add_unwritten_tests(compiler, domain->actions[step->subject].needs.tests, earlier));
        else if (is_written && goal->methods.count == 1)
            TRY(add_unwritten_tests(
                compiler, domain->methods.items[goal->methods.first].needs.tests, earlier));
        if (goal->may_loop)
            break;
        earlier->goals[earlier->count++] = goal;
    }
    return THRONG_OK;
}

throng_status prepare_draws(compiler *compiler) {
    domain *domain = compiler->domain;
    if (!domain->draws)
        return THRONG_OK;
    domain->method_draws = ARENA_NEW(&domain->arena, method_draw, domain->methods.count);
    TRY_MEMORY(compiler->error, domain->method_draws);
    FOR_ARRAY(task, domain->goals, domain->task_count) {
        if (task->choose == THRONG_BY_ORDER)
            continue;
        sum_weights(domain, task->methods);
        FOR_RANGE(i, task->methods) {
            uint32_t first = (uint32_t)domain->proof_tests.count;
            TRY(add_guards(compiler, i, &(earlier_steps){0}));
            domain->method_draws[i].guard =
                (range){first, (uint32_t)domain->proof_tests.count - first};
        }
    }
    return THRONG_OK;
}
