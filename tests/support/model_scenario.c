#include "support/model_scenario.h"

#include "support/check.h"
#include "support/model_text.h"
#include "support/scenarios.h"

static const char *null_if_empty(const text *list) {
    return list->chars[0] ? list->chars : NULL;
}

static void declare_fact(throng_builder *builder, const char *name, int most) {
    throng_fact_def def = throng_default_fact();
    def.name = name;
    def.most = (uint32_t)most;
    assert_ok(throng_add_fact(builder, &def, NULL));
}

static void declare_variable(throng_builder *builder, int variable, int padding) {
    text name = variable_text(variable);
    if (is_global(variable)) {
        throng_global_def def = throng_default_global();
        def.name = name.chars;
        assert_ok(throng_add_global(builder, &def, NULL));
        return;
    }
    declare_fact(builder, name.chars, most_of(variable));
    for (int i = 0; i < padding; i++)
        declare_fact(builder, text_format("After%s_%d", name.chars, i).chars, 1);
}

static void define_action(throng_builder *builder, const action *a, int index) {
    text name = task_text(&(task){.kind = PERFORM, .index = index});
    text needs = tags_text(&a->needs);
    text during = tags_text(&a->during);
    text gives = tags_text(&a->gives);
    text awaits = tags_text(&a->awaits);

    throng_action_def def = throng_default_action();
    def.name = name.chars;
    def.needs = null_if_empty(&needs);
    def.during = null_if_empty(&during);
    def.gives = null_if_empty(&gives);
    def.awaits = null_if_empty(&awaits);
    def.takes.distribution = a->ticks == UNTIL_HOST_REPORTS ? THRONG_HOST : THRONG_FIXED;
    def.takes.a = a->ticks;
    assert_ok(throng_add_action(builder, &def, NULL));
}

static void define_task(throng_builder *builder, const model *m, int index) {
    const methods *ways = &m->written[index];
    text name = task_text(&(task){.kind = WRITTEN, .index = index});
    text needs[MOST_METHODS];
    text steps[MOST_METHODS];
    throng_method_def defs[MOST_METHODS];
    for (int i = 0; i < ways->count; i++) {
        needs[i] = tags_text(&ways->at[i].conditions);
        steps[i] = subtasks_text(&ways->at[i]);
        defs[i] = (throng_method_def){null_if_empty(&needs[i]), null_if_empty(&steps[i]), 1};
    }

    throng_task_def def = throng_default_task();
    def.name = name.chars;
    def.choose = m->by_weight ? THRONG_BY_WEIGHT : THRONG_BY_ORDER;
    def.choose = m->asks_host[index] ? THRONG_BY_HOST : def.choose;
    def.patience = m->asks_host[index] ? TICKS_TO_ANSWER : 0;
    def.reactive = m->is_reactive[index];
    def.methods = defs;
    def.method_count = (size_t)ways->count;
    assert_ok(throng_add_task(builder, &def, NULL));
}

throng_builder *builder_of_model(const model *m) {
    throng_builder *builder = NULL;
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    assert_ok(throng_set_tick(builder, 1, NULL));
    for (int v = 0; v < VARIABLES; v++)
        declare_variable(builder, v, m->padding);
    for (int i = 0; i < m->action_count; i++)
        define_action(builder, &m->actions[i], i);
    for (int i = 0; i < m->written_count; i++)
        define_task(builder, m, i);
    for (int i = 0; i < m->goal_count; i++)
        if (m->goals[i].kind == WANT)
            assert_ok(throng_add_goal(builder, task_text(&m->goals[i]).chars, NULL));
    return builder;
}

throng_scenario *scenario_of_model(const model *m) {
    return compile_and_destroy(builder_of_model(m));
}

uint32_t engine_goal(const throng_scenario *scenario, const task *goal) {
    return index_of(scenario, THRONG_GOAL, task_text(goal).chars);
}
