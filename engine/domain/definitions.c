/* Takes facts, globals, actions and tasks into a draft. */
#include "domain/draft.h"

#include <float.h>
#include <stdio.h>

throng_status draft_add_fact(draft *draft, const throng_fact_def *def, throng_error *error) {
    if (def->most < 1 || def->most > THRONG_MAX_COUNTER)
        return REFUSE_AT(error, draft_location(draft, &def->most),
                         "the top of a counter's range must be from 1 to %d", THRONG_MAX_COUNTER);
    definition own;
    TRY(draft_define(draft, def->name, DEFINES_FACT, &own, error));
    draft->tags.items[own.tags.first].amount = def->most;
    draft->tags.items[own.tags.first].starts = def->starts;
    return THRONG_OK;
}

static throng_status read_number(draft *draft, const throng_global_def *def, draft_global *global,
                                 throng_error *error) {
    TRY(draft_check_number(draft, &def->value, -FLT_MAX, FLT_MAX, "a global's value", error));
    if (def->starts || def->timer_count > 0)
        return REFUSE_AT(error, draft_location(draft, &def->value),
                         "'%s' is a number, so it can have neither 'starts' nor a timer",
                         def->name);
    global->numeric = (numeric_global){GLOBAL_NUMBER, .value = (float)def->value};
    global->starts = global->numeric.value != 0;
    return THRONG_OK;
}

throng_status draft_add_global(draft *draft, const throng_global_def *def, throng_error *error) {
    REQUIRE(error, def->timer || def->timer_count == 0);
    draft_global global = {.starts = def->starts,
                           .host = def->host,
                           .timer_count = def->timer_count,
                           .timer_location = draft_location(draft, def->timer)};
    TRY(draft_define(draft, def->name, DEFINES_GLOBAL, &global.own, error));
    if (def->is_number || def->value != 0)
        TRY(read_number(draft, def, &global, error));
    for (size_t i = 0; i < def->timer_count; i++)
        TRY(draft_check_number(draft, &def->timer[i], 0, LARGEST_NUMBER, "a timer's span", error));
    global.timer = arena_copy(&draft->arena, def->timer, def->timer_count, sizeof(double));
    return global.timer ? DRAFT_FILE(draft, &draft->globals, global, error) : OUT_OF_MEMORY(error);
}

throng_status draft_duration(draft *draft, const throng_duration *def, const char *what,
                             throng_duration *copy, throng_error *error) {
    throng_distribution kind = def->distribution;
    REQUIRE(error, (unsigned)kind <= THRONG_NORMAL);
    *copy = (throng_duration){.distribution = kind, .a = def->a};
    if (kind == THRONG_EMPIRICAL) {
        REQUIRE(error, def->values && def->value_count > 0 && def->value_count <= THRONG_MAX_TAGS);
        for (size_t i = 0; i < def->value_count; i++)
            TRY(draft_check_number(draft, &def->values[i], 0, LARGEST_NUMBER, what, error));
        copy->a = 0;
        copy->values = arena_copy(&draft->arena, def->values, def->value_count, sizeof(double));
        copy->value_count = def->value_count;
        return copy->values ? THRONG_OK : OUT_OF_MEMORY(error);
    }
    TRY(draft_check_number(draft, &def->a, kind == THRONG_LOGNORMAL ? 1 / LARGEST_NUMBER : 0,
                           LARGEST_NUMBER, what, error));
    char later[80];
    snprintf(later, sizeof later, "this number of %s", what);
    bool has_deviation = kind == THRONG_LOGNORMAL || kind == THRONG_NORMAL;
    if (kind == THRONG_UNIFORM || kind == THRONG_TRIANGULAR || has_deviation) {
        TRY(draft_check_number(draft, &def->b, has_deviation ? 0 : def->a, LARGEST_NUMBER, later,
                               error));
        copy->b = def->b;
    }
    if (kind == THRONG_TRIANGULAR) {
        TRY(draft_check_number(draft, &def->c, def->b, LARGEST_NUMBER, later, error));
        copy->c = def->c;
    }
    return THRONG_OK;
}

static throng_status read_service(draft *draft, const throng_action_def *def, draft_action *action,
                                  throng_error *error) {
    REQUIRE(error,
            (unsigned)def->choose <= THRONG_HIGHEST_SCORE && (def->extras || !def->extra_count));
    TRY(draft_duration(draft, &def->takes, "a duration", &action->takes, error));
    action->keeps_progress = def->keeps_progress;
    if (def->keeps_progress && def->takes.distribution == THRONG_HOST)
        return REFUSE_AT(error, draft_location(draft, def->name),
                         "the host times '%s', so only the host can keep its progress", def->name);
    TRY(draft_check_number(draft, &def->patience, 0, LARGEST_NUMBER, "patience", error));
    TRY(draft_check_number(draft, &def->per_member, 0, LARGEST_NUMBER, "a time for each member",
                           error));
    draft_extra *extras = ARENA_NEW(&draft->arena, draft_extra, def->extra_count);
    TRY_MEMORY(error, extras);
    for (size_t i = 0; i < def->extra_count; i++) {
        TRY(draft_check_number(draft, &def->extras[i].seconds, -LARGEST_NUMBER, LARGEST_NUMBER,
                               "an extra time", error));
        TRY(draft_one_tag(draft, def->extras[i].fact, AS_NEED, &extras[i].fact, error));
        extras[i].seconds = def->extras[i].seconds;
    }
    TRY(draft_action_target(draft, def, action, error));
    TRY(draft_goods(draft, def->consumes, def->consumes_count, 1e9, &action->consumes, error));
    TRY(draft_goods(draft, def->produces, def->produces_count, 1e9, &action->produces, error));
    if (def->crew > THRONG_MAX_GROUP)
        return REFUSE_AT(error, draft_location(draft, &def->crew), "a crew has at most %d members",
                         THRONG_MAX_GROUP);
    action->crew = (uint32_t)MAX(def->crew, 1);
    action->extras = extras;
    action->extra_count = (uint32_t)def->extra_count;
    return THRONG_OK;
}

static throng_status read_effects(draft *draft, const throng_action_def *def, draft_action *action,
                                  throng_error *error) {
    REQUIRE(error, (def->effects || !def->effect_count) && def->effect_count <= THRONG_MAX_TAGS);
    draft_effect *effects = ARENA_NEW(&draft->arena, draft_effect, def->effect_count);
    TRY_MEMORY(error, effects);
    for (size_t i = 0; i < def->effect_count; i++) {
        TRY(draft_tags(draft, def->effects[i].when, AS_NEED, &effects[i].when, error));
        TRY(draft_tags(draft, def->effects[i].gives, AS_EFFECT, &effects[i].gives, error));
    }
    action->effects = effects;
    action->effect_count = (uint32_t)def->effect_count;
    return THRONG_OK;
}

throng_status draft_read_action(draft *draft, const throng_action_def *def, draft_action *read,
                                throng_error *error) {
    draft_action action = {.takes_location = draft_location(draft, &def->takes.a),
                           .cost = def->cost,
                           .patience = def->patience,
                           .per_member = def->per_member,
                           .choose = def->choose,
                           .bookkeeping = def->bookkeeping};
    TRY(draft_define(draft, def->name, DEFINES_ACTION, &action.own, error));
    TRY(draft_tags(draft, def->needs, AS_NEED, &action.needs, error));
    TRY(draft_tags(draft, def->during, AS_NEED, &action.during, error));
    TRY(draft_tags(draft, def->gives, AS_EFFECT, &action.gives, error));
    TRY(draft_tags(draft, def->awaits, AS_AWAITED, &action.awaits, error));
    TRY(read_effects(draft, def, &action, error));
    TRY(read_service(draft, def, &action, error));
    TRY(draft_check_number(draft, &def->cost, 0, LARGEST_NUMBER, "a cost", error));
    *read = action;
    return THRONG_OK;
}

static throng_status read_method(draft *draft, const throng_method_def *def, bool weighed,
                                 draft_method *method, throng_error *error) {
    TRY(draft_tags(draft, def->needs, AS_NEED, &method->needs, error));
    TRY(draft_tags(draft, def->steps, AS_STEP, &method->steps, error));
    if (weighed)
        TRY(draft_check_number(draft, &def->weight, 1 / LARGEST_NUMBER, LARGEST_NUMBER,
                               "a method's weight", error));
    method->weight = weighed ? def->weight : 1;
    return THRONG_OK;
}

static throng_status read_manner(draft *draft, const throng_task_def *def, draft_task *task,
                                 throng_error *error) {
    task->reactive = def->reactive;
    task->patience = def->patience;
    TRY(draft_check_number(draft, &def->patience, 0, LARGEST_NUMBER, "patience", error));
    if (def->reactive && def->choose != THRONG_BY_ORDER)
        return REFUSE_AT(error, draft_location(draft, def->name),
                         "the task '%s' is reactive, so it must choose its methods by order",
                         def->name);
    if (def->patience > 0 && def->choose != THRONG_BY_HOST)
        return REFUSE_AT(error, draft_location(draft, &def->patience),
                         "the task '%s' does not ask the host, so it has no use for patience",
                         def->name);
    return THRONG_OK;
}

throng_status draft_read_task(draft *draft, const throng_task_def *def, draft_task *read,
                              throng_error *error) {
    REQUIRE(error, (unsigned)def->choose <= THRONG_BY_SCORE);
    draft_task task = {.method_count = (uint32_t)def->method_count, .choose = def->choose};
    TRY(draft_define(draft, def->name, DEFINES_TASK, &task.own, error));
    if (!def->methods || def->method_count == 0 || def->method_count > THRONG_MAX_DEFINITIONS)
        return REFUSE_AT(error, draft_location(draft, def->name), "the task '%s' has %s methods",
                         def->name, def->methods && def->method_count ? "too many" : "no");
    TRY(read_manner(draft, def, &task, error));
    task.until.count = text_trim(text_of(def->until)).length > 0;
    if (task.until.count > 0)
        TRY(draft_one_tag(draft, def->until, AS_NEED, &task.until.first, error));
    draft_method *methods = ARENA_NEW(&draft->arena, draft_method, def->method_count);
    TRY_MEMORY(error, methods);
    for (size_t i = 0; i < def->method_count; i++)
        TRY(read_method(draft, &def->methods[i], def->choose == THRONG_BY_WEIGHT, &methods[i],
                        error));
    task.methods = methods;
    *read = task;
    return THRONG_OK;
}

static throng_status read_strategy(draft *draft, const throng_strategy *def,
                                   draft_strategy *strategy, throng_error *error) {
    REQUIRE(error, (unsigned)def->method <= THRONG_HEURISTIC_DEPTH_FIRST);
    REQUIRE(error, (unsigned)def->heuristic <= THRONG_LM_CUT);
    REQUIRE(error, def->depth_limit <= THRONG_MAX_DEPTH_LIMIT);
    strategy->def = *def;
    strategy->def.order = NULL;
    return draft_tags(draft, def->order, AS_LABEL, &strategy->order, error);
}

throng_status draft_add_search(draft *draft, const throng_search_def *def, throng_error *error) {
    draft_task task = {0};
    if (!def->name && !def->goal) {
        TRY(read_strategy(draft, &def->strategy, &task.strategy, error));
        *(def->overrides ? &draft->override : &draft->strategy) = task.strategy;
        draft->searches_always = true;
        return THRONG_OK;
    }
    if (!def->name || !def->goal)
        return REFUSE_AT(error, draft_location(draft, def->name ? def->name : def->goal),
                         "a search needs both a name and a goal, or neither to serve all goals");
    REQUIRE(error, !def->overrides);
    TRY(draft_define(draft, def->name, DEFINES_TASK, &task.own, error));
    TRY(draft_tags(draft, def->goal, AS_GOAL, &task.sought, error));
    bool is_one_goal = task.sought.count > 0;
    FOR_RANGE(i, task.sought)
        is_one_goal &= i == task.sought.first || draft->tags.items[i].joined;
    if (!is_one_goal)
        return REFUSE_AT(error, draft_location(draft, def->goal),
                         "a search has one goal: a fact, or facts joined by '&'");
    TRY(read_strategy(draft, &def->strategy, &task.strategy, error));
    return DRAFT_FILE(draft, &draft->tasks, task, error);
}
