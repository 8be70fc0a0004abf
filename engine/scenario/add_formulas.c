/* Reads the formulas of actions and methods, which the domain's own draft cannot parse. */
#include "scenario/builder.h"
#include "throng/numbers.h"

throng_status throng_set_start_time(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, draft_check_number(&builder->draft, &seconds, 0, LARGEST_NUMBER,
                                        "the time of day", error)));
    builder->mind.start_seconds = seconds;
    builder->has_start_time = true;
    return THRONG_OK;
}

static throng_status read_action_formulas(draft *draft, const throng_action_def *def,
                                          draft_action *action, throng_error *error) {
    if ((def->choose == THRONG_HIGHEST_SCORE) != (def->score != NULL))
        return REFUSE_AT(error, draft_location(draft, def->score ? def->score : def->name),
                         "'%s' needs both 'choose: score' and a 'score', or neither", def->name);
    if (!def->changes && !def->takes_formula && !def->score)
        return THRONG_OK;
    if (def->takes_formula && def->takes.distribution == THRONG_HOST)
        return REFUSE_AT(error, draft_location(draft, def->takes_formula),
                         "the host ends '%s', so it cannot also take a formula", def->name);
    formula *formulas = ARENA_NEW(&draft->arena, formula, ACTION_FORMULAS);
    TRY_MEMORY(error, action->formulas = formulas);
    uint64_t salt = text_hash(draft_name(draft, action->own)->name);
    TRY(parse_changes(draft, def->changes, salt, &formulas[ACTION_CHANGES], error));
    TRY(parse_formula(draft, def->score, salt + 2, &formulas[ACTION_SCORE], error));
    return parse_formula(draft, def->takes_formula, salt + 1, &formulas[ACTION_SECONDS], error);
}

throng_status draft_add_action(draft *draft, const throng_action_def *def, throng_error *error) {
    draft_action action;
    TRY(draft_read_action(draft, def, &action, error));
    TRY(read_action_formulas(draft, def, &action, error));
    return DRAFT_FILE(draft, &draft->actions, action, error);
}

static throng_status read_scores(draft *draft, const throng_task_def *def, draft_task *task,
                                 throng_error *error) {
    REQUIRE(error, def->scores || def->score_count == 0);
    if (def->choose != THRONG_BY_SCORE)
        return def->score_count == 0
                   ? THRONG_OK
                   : REFUSE_AT(error, draft_location(draft, def->name),
                               "the task '%s' would ignore its scores; give it 'choose: score'",
                               def->name);
    if (def->score_count != def->method_count)
        return REFUSE_AT(error, draft_location(draft, def->name),
                         "the task '%s' chooses by score, so its methods need a 'score' each",
                         def->name);
    formula *scores = ARENA_NEW(&draft->arena, formula, def->score_count);
    TRY_MEMORY(error, task->scores = scores);
    uint64_t salt = text_hash(draft_name(draft, task->own)->name);
    for (size_t i = 0; i < def->score_count; i++)
        TRY(parse_formula(draft, def->scores[i], salt, &scores[i], error));
    return THRONG_OK;
}

throng_status draft_add_task(draft *draft, const throng_task_def *def, throng_error *error) {
    draft_task task;
    TRY(draft_read_task(draft, def, &task, error));
    TRY(read_scores(draft, def, &task, error));
    return DRAFT_FILE(draft, &draft->tasks, task, error);
}
