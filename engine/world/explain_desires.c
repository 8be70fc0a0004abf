/* The desires and options in an explanation. */
#include "decide/appraisal.h"
#include "systems/minds.h"
#include "world/explainer.h"

#include <math.h>

static appraised_agent agent_to_appraise(const throng_world *world, uint32_t row) {
    uint32_t action = frame_of_row(&world->crowd, row)->action;
    bool is_at_work = action != THRONG_NONE && stage_at(world, row) == THRONG_IN_SERVICE;
    throng_position at = locate_agent(world, row);
    bool is_on_stairs = world->floor.walk && at.level == THRONG_NONE;
    return (appraised_agent){row, is_at_work ? (float)action : -1, is_on_stairs ? NAN : (float)at.x,
                             is_on_stairs ? NAN : (float)at.y};
}

/* What the agent's last cycle chose in a layer, or THRONG_NONE. */
static uint32_t choice_in_layer(const throng_world *world, uint32_t row, uint32_t layer) {
    const minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    return minds_has_started(&view, row)
               ? (uint32_t)minds->columns[minds->mind->attribute_count + layer][row] - 1
               : THRONG_NONE;
}

static bool is_consulted(const throng_world *world, uint32_t row, uint32_t index) {
    const mind *mind = world->minds.mind;
    uint32_t layer = mind->deciders[index].layer;
    uint32_t choice = choice_in_layer(world, row, layer == 0 ? 0 : layer - 1);
    if (layer == 0)
        return choice == THRONG_NONE || mind->choosers[choice] == index;
    return choice != THRONG_NONE && mind->choices[choice].decider == index;
}

/* A goal that the agent has already is judged from where it is in that plan. */
static const char *find_obstacle(explainer *explainer, const throng_explanation *explanation,
                                 uint32_t goal) {
    FOR_ARRAY(plan, explanation->plans, explanation->plan_count)
        if (plan->goal == goal)
            return plan->remaining.obstacle;
    const situation now = situation_now(explainer);
    solver_query query = whole_plan_query(&now, goal, next_work_limit(explainer));
    query.horizon = HORIZON_NEXT;
    if (query.work_limit == 0)
        return "";
    solver *solver = solver_of(explainer);
    solver->explains = true;
    outcome outcome = solver_answer(solver, &explainer->world->memory, &query);
    solver->explains = false;
    explainer->work += solver->work;
    if (outcome == SOLVED || outcome == NEEDS_ROOM)
        return outcome == SOLVED ? "" : NULL;
    throng_error why;
    bar_explainer bars = bar_explainer_for(explainer->world, explainer->row);
    solver_explain(solver, outcome, query.work_limit, &bars, &why);
    return keep_text(explainer, why.message);
}

static bool list_choices(explainer *explainer, uint32_t index, appraisal *appraisals,
                         throng_explained_desire *desires, throng_explanation *explanation) {
    const throng_world *world = explainer->world;
    const mind *mind = world->minds.mind;
    const decider *decider = &mind->deciders[index];
    const crowd_view view = view_of(&world->crowd);
    if (decider->diagram && !appraise_options(&world->minds, &view, explainer->row, index,
                                              explainer->scratch, appraisals))
        return false;
    FOR_RANGE(i, decider->choices) {
        const appraisal *found = &appraisals[i];
        uint32_t goal = mind->choices[i].goal;
        const char *obstacle =
            found->stands && goal != THRONG_NONE ? find_obstacle(explainer, explanation, goal) : "";
        if (!obstacle)
            return false;
        desires[explanation->desire_count++] = (throng_explained_desire){
            .decider = index,
            .choice = mind->choices[i].name,
            .goal = goal,
            .layer = decider->layer,
            .score = found->score,
            .margin = found->margin,
            .holds = found->holds,
            .is_over = found->is_over,
            .stands = found->stands,
            .is_chosen = choice_in_layer(world, explainer->row, decider->layer) == i,
            .obstacle = obstacle};
    }
    return true;
}

bool explain_desires(explainer *explainer, throng_explanation *explanation) {
    const throng_world *world = explainer->world;
    const mind *mind = world->minds.mind;
    if (!mind || mind->decider_count == 0)
        return true;
    const crowd_view view = view_of(&world->crowd);
    appraisal *appraisals = ARENA_NEW(explainer->scratch, appraisal, mind->choice_count);
    throng_explained_desire *desires =
        ARENA_NEW(explainer->arena, throng_explained_desire, mind->choice_count);
    if (!appraisals || !desires ||
        !appraise_desires(&world->minds, &view, agent_to_appraise(world, explainer->row),
                          explainer->scratch, appraisals))
        return false;
    explanation->desires = desires;
    for (uint32_t layer = 0; layer < mind->layer_count; layer++)
        for (uint32_t i = 0; i < mind->decider_count; i++)
            if (mind->deciders[i].layer == layer && is_consulted(world, explainer->row, i) &&
                !list_choices(explainer, i, appraisals, desires, explanation))
                return false;
    return true;
}
