/* The verdicts of throng_explain, against the reference planner on random domains. */
#include "support/model_scenario.h"
#include "support/model_text.h"
#include "support/random_model.h"
#include "support/reference_planner.h"
#include "support/seeds.h"
#include "support/stage.h"

typedef struct inquiry {
    const stage *stage;
    question question;
    int rejections; /* Those that the reference has confirmed. */
} inquiry;

static const char *goal_name(const inquiry *q, uint32_t goal) {
    return throng_name(q->stage->scenario, THRONG_GOAL, goal);
}

static void check_own_needs(const inquiry *q, const method *way,
                            const throng_explained_method *told) {
    bool applies = all_hold(&way->conditions, &q->question.now);
    assert_int_equal(told->verdict != THRONG_METHOD_UNMET, applies);
    if (!applies) /* A random method has at most one condition. */
        assert_int_equal(told->dead_end.need, index_of(q->stage->scenario, THRONG_GOAL,
                                                       tags_text(&way->conditions).chars));
}

/* The reference's verdict on the first `count` steps of a method, before the tasks in `after`. */
static verdict verdict_on(const inquiry *q, agenda after, const task *t, method way, int count) {
    way.count = count;
    agenda_enter(&after, t, &(methods){.count = 1, .at = {way}}, 0);
    return reference_plan(&q->question, &after).verdict;
}

/* An attempt that got past a step shows that the steps before it have a plan. */
static void check_failure(inquiry *q, const task *t, const method *way,
                          const throng_explained_method *told) {
    if (told->verdict == THRONG_METHOD_NO_PLAN)
        return;
    bool is_within = told->verdict == THRONG_METHOD_STEP_FAILS;
    int passed = is_within ? (int)told->failed_step : way->count;
    assert_int_not_equal(verdict_on(q, (agenda){0}, t, *way, passed), IMPOSSIBLE);
    const task *failed = &way->subtasks[told->failed_step * is_within];
    if (is_within && failed->kind == PERFORM)
        assert_string_equal(goal_name(q, told->dead_end.goal), task_text(failed).chars);
    q->rejections++;
}

static void check_method(inquiry *q, const agenda *after, const task *t,
                         const throng_explained_method *told, bool is_recursive) {
    const method *way = &q->question.model->written[t->index].at[told->number];
    check_own_needs(q, way, told);
    if (told->verdict == THRONG_METHOD_UNMET || is_recursive)
        return;
    verdict expected = verdict_on(q, *after, t, *way, way->count);
    bool has_plan = told->verdict == THRONG_METHOD_TAKEN || told->verdict == THRONG_METHOD_POSSIBLE;
    if (expected != UNKNOWN)
        assert_int_equal(has_plan, expected == PLANNED || expected == SEARCHED);
    if (expected == IMPOSSIBLE)
        check_failure(q, t, way, told);
}

static bool has_recursion(const model *m) {
    for (int i = 0; i < m->written_count; i++)
        for (const method *way = m->written[i].at; way < m->written[i].at + m->written[i].count;
             way++)
            for (int j = 0; j < way->count; j++)
                if (way->subtasks[j].kind == WRITTEN && way->subtasks[j].index >= i)
                    return true;
    return false;
}

/* The agent has done nothing yet, so the facts now are those that it chose by. The reference's
 * agenda has a marker for each task that it is inside, with the tasks that follow it below. */
static void check_open_tasks(inquiry *q, const agenda *open, const throng_explained_plan *plan) {
    const throng_explained_task *told = plan->tasks;
    for (agenda after = {0}; after.count < open->count; after.count++) {
        const agenda_item *item = &open->items[after.count];
        after.items[after.count] = *item;
        if (!item->entered || item->task.kind != WRITTEN)
            continue;
        assert_true(told < plan->tasks + plan->task_count);
        assert_string_equal(goal_name(q, told->goal), task_text(&item->task).chars);
        bool is_past_taken = false;
        for (size_t i = 0; i < told->method_count; i++) {
            check_method(q, &after, &item->task, &told->methods[i], false);
            assert_true(is_past_taken || told->methods[i].verdict != THRONG_METHOD_POSSIBLE);
            is_past_taken |= told->methods[i].verdict == THRONG_METHOD_TAKEN;
        }
        assert_int_equal(told->methods[item->method].verdict, THRONG_METHOD_TAKEN);
        told++;
    }
}

/* With recursion the reference cannot try one method alone, but the goal's own must be in order. */
static void check_goal(inquiry *q, const task *goal, const throng_explained_task *told) {
    for (size_t i = 0; i < told->method_count && told->methods[i].verdict != THRONG_METHOD_TAKEN;
         i++) {
        check_method(q, &(agenda){0}, goal, &told->methods[i], has_recursion(q->question.model));
        assert_int_not_equal(told->methods[i].verdict, THRONG_METHOD_POSSIBLE);
    }
}

static void check_agent(inquiry *q, const task *goal, const throng_explained_plan *plan) {
    agenda todo = {0};
    agenda_push(&todo, goal);
    answer expected = reference_plan(&q->question, &todo);
    bool is_recursive = has_recursion(q->question.model);
    if (expected.verdict == PLANNED && !is_recursive)
        check_open_tasks(q, &expected.committed, plan);
    if (expected.verdict == IMPOSSIBLE && plan->task_count > 0)
        check_goal(q, goal, plan->tasks);
    for (size_t i = 0; expected.verdict == IMPOSSIBLE && !is_recursive && i < plan->task_count;
         i++) {
        assert_true(plan->tasks[i].is_ahead);
        for (size_t j = 0; j < plan->tasks[i].method_count; j++)
            assert_true(plan->tasks[i].methods[j].verdict >= THRONG_METHOD_UNMET);
    }
}

static int explain_newcomers(int seed, const void *context) {
    (void)context;
    model m = random_model(seed);
    dice d = dice_from(seed);
    int rejections = 0;
    for (int round = 0; round < 2 * m.written_count; round++) {
        stage s = open_stage(scenario_of_model(&m), NULL);
        const task *goal = &m.goals[round / 2];
        inquiry q = {&s, {.model = &m, .now = random_situation(&d)}, 0};
        for (int global = FIRST_GLOBAL; global < VARIABLES; global++)
            set_global(&s, variable_text(global).chars, q.question.now.values[global]);
        s.hero = spawn_one(&s, task_text(goal).chars,
                           situation_text(&q.question.now, FIRST_GLOBAL).chars);
        run_ticks(&s, 1);
        throng_explanation found;
        if (throng_explain(s.world, s.hero, &found, NULL) == THRONG_OK)
            check_agent(&q, goal, found.plans);
        rejections += q.rejections;
        close_stage(&s);
    }
    return rejections;
}

TEST(verdicts_agree_with_the_reference) {
    assert_true(try_seeds(500, explain_newcomers, NULL) > 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {seeded_test(verdicts_agree_with_the_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
