/* throng_solve against the reference, on random domains. */
#include <stdlib.h>
#include <string.h>

#include "support/model_scenario.h"
#include "support/model_text.h"
#include "support/plans.h"
#include "support/random_model.h"
#include "support/reference_planner.h"
#include "support/reference_search.h"

enum { MODELS = 3000, PROBLEMS_PER_MODEL = 12, ENDLESS_STEPS_COMPARED = 60 };

typedef struct problem {
    const model *model;
    const throng_scenario *scenario;
    situation start;
    const task *goal;
    throng_status status;
    throng_plan plan;
    throng_solver *solver;
} problem;

/* Checks the engine's result, and returns whether the problem counts as a telling one. */
typedef bool judge(const problem *p);

static void expect_same(const problem *p, const char *found, const char *expected) {
    if (strcmp(found, expected) == 0)
        return;
    print_model(p->model);
    fail_msg("goal %s from [%s]\n   engine: %s\nreference: %s", task_text(p->goal).chars,
             situation_text(&p->start, VARIABLES).chars, found, expected);
}

static int count_telling_problems(judge *check) {
    int telling = 0;
    for (int seed = 1; seed <= MODELS; seed++) {
        model m = random_model(seed);
        throng_scenario *scenario = scenario_of_model(&m);
        throng_solver *solver = NULL;
        assert_ok(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
        dice d = dice_from(-seed);
        for (int i = 0; i < PROBLEMS_PER_MODEL; i++) {
            problem p = {
                .model = &m, .scenario = scenario, .start = random_situation(&d), .solver = solver};
            p.goal = random_goal(&d, &m);
            assert_ok(throng_solver_start(solver, situation_text(&p.start, VARIABLES).chars, NULL));
            p.status = throng_solve(solver, engine_goal(scenario, p.goal), &p.plan, NULL);
            telling += check(&p);
        }
        throng_solver_destroy(solver);
        throng_scenario_release(scenario);
    }
    return telling;
}

static const char *status_text(throng_status status) {
    if (status == THRONG_OK)
        return "a plan";
    return status == THRONG_NO_PLAN ? "no plan" : "limit";
}

/* Endless plans are compared unrolled, since the same one can be folded at several points. */
static size_t unrolled_length(size_t count, size_t repeat_from) {
    return repeat_from < count ? ENDLESS_STEPS_COMPARED : count;
}

static size_t unrolled(size_t step, size_t count, size_t repeat_from) {
    return step < count ? step : repeat_from + (step - count) % (count - repeat_from);
}

static text engine_steps(const problem *p) {
    text words = {""};
    for (size_t i = 0; i < unrolled_length(p->plan.count, p->plan.repeat_from); i++) {
        throng_step step = p->plan.steps[unrolled(i, p->plan.count, p->plan.repeat_from)];
        text_join(&words, ", ", step_text(p->scenario, step).chars);
    }
    return words;
}

static text reference_steps(const answer *a) {
    text words = {""};
    size_t count = (size_t)a->count;
    size_t repeat_from = (size_t)a->repeat_from;
    for (size_t i = 0; i < unrolled_length(count, repeat_from); i++)
        text_join(&words, ", ", task_text(&a->steps[unrolled(i, count, repeat_from)]).chars);
    return words;
}

static answer ask_reference(const problem *p) {
    agenda todo = {0};
    agenda_push(&todo, p->goal);
    return reference_plan(&(question){.model = p->model, .now = p->start}, &todo);
}

static bool agrees_with_the_reference(const problem *p) {
    static const throng_status statuses[] = {[PLANNED] = THRONG_OK,
                                             [SEARCHED] = THRONG_OK,
                                             [IMPOSSIBLE] = THRONG_NO_PLAN,
                                             [CUT_SHORT] = THRONG_LIMIT};
    answer expected = ask_reference(p);
    if (expected.verdict == UNKNOWN)
        return false;
    expect_same(p, status_text(p->status), status_text(statuses[expected.verdict]));
    if (expected.verdict == PLANNED)
        expect_same(p, engine_steps(p).chars, reference_steps(&expected).chars);
    return expected.count > 1;
}

TEST(the_plan_is_the_first_decomposition_that_succeeds) {
    assert_true(count_telling_problems(agrees_with_the_reference) > MODELS);
}

static bool takes_engine_step(const problem *p, throng_step step, situation *now) {
    task taken = {.kind = PERFORM, .index = (int)step.action};
    const tags *awaits = &p->model->actions[step.action].awaits;
    for (int i = 0; i < awaits->count; i++) {
        task wanted = task_about(WANT, 0, awaits->at[i]);
        if (engine_goal(p->scenario, &wanted) == step.until && !holds(awaits->at[i], now))
            taken = task_about(WAIT, taken.index, awaits->at[i]);
    }
    return (taken.kind == WAIT) == (step.until != THRONG_NONE) &&
           imagine_step(p->model, &taken, 0, now);
}

static bool reaches_the_goal(const problem *p) {
    situation now = p->start;
    for (size_t i = 0; i < p->plan.count; i++)
        if (!takes_engine_step(p, p->plan.steps[i], &now))
            return false;
    return p->plan.repeat_from == p->plan.count && all_hold(&p->goal->tags, &now);
}

static bool agrees_with_breadth_first_search(const problem *p) {
    if (p->goal->kind != WANT)
        return false;
    situations *ends = search_all(p->model, &p->start, 0, &p->goal->tags);
    bool reachable = ends->count > 0;
    free(ends);

    expect_same(p, status_text(p->status), status_text(reachable ? THRONG_OK : THRONG_NO_PLAN));
    if (reachable && !reaches_the_goal(p))
        expect_same(p, engine_steps(p).chars, "any valid plan");
    return ask_reference(p).verdict == SEARCHED;
}

TEST(a_goal_of_facts_gets_a_valid_plan_exactly_when_one_exists) {
    assert_true(count_telling_problems(agrees_with_breadth_first_search) > MODELS / 30);
}

/* throng_decompose records every choice from the start, while throng_solve first tries without. */
static bool agrees_with_the_recorded_attempt(const problem *p) {
    if (p->status != THRONG_OK || p->plan.expanded > 0 || ask_reference(p).verdict != PLANNED)
        return false;
    text steps = engine_steps(p);
    problem again = *p;
    const throng_plan_node *nodes;
    size_t node_count;
    assert_ok(throng_decompose(p->solver, engine_goal(p->scenario, p->goal), &again.plan, &nodes,
                               &node_count, NULL));
    expect_same(p, steps.chars, engine_steps(&again).chars);
    assert_int_equal(p->plan.work, again.plan.work);
    return p->plan.count > 1;
}

TEST(a_plan_takes_the_same_work_whether_or_not_choices_are_recorded) {
    assert_true(count_telling_problems(agrees_with_the_recorded_attempt) > MODELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_is_the_first_decomposition_that_succeeds),
        cmocka_unit_test(a_goal_of_facts_gets_a_valid_plan_exactly_when_one_exists),
        cmocka_unit_test(a_plan_takes_the_same_work_whether_or_not_choices_are_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
