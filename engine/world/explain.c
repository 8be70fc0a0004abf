/* throng_explain, and its lists of plans, bars, targets and orders. */
#include "places/failed_areas.h"
#include "world/explainer.h"

static const frame *bottom_of(plan_point point) {
    return frame_get(point.frames, frames_bottom(point.frames, point.at.parent));
}

static plan_point waiting_at(const frames *frames, const frame *top) {
    while (frame_mode_of(top) != FRAME_AT)
        top = frame_get(frames, frame_parent(top));
    return (plan_point){frames, position_of(top), .completed = THRONG_NONE};
}

static bool keep_remaining(explainer *explainer, plan_point point, throng_agent_plan *plan) {
    throng_world *world = explainer->world;
    plan_preview preview = {0};
    *plan = (throng_agent_plan){.obstacle = ""};
    if (next_work_limit(explainer) == 0)
        return true;
    bool kept = preview_plan(world, explainer->row, point, &preview, plan) &&
                (plan->steps = arena_copy(explainer->arena, plan->steps, plan->step_count,
                                          sizeof *plan->steps)) &&
                (plan->reasons = arena_copy(explainer->arena, plan->reasons, plan->reason_count,
                                            sizeof *plan->reasons)) &&
                (plan->obstacle = keep_text(explainer, plan->obstacle));
    RELEASE_ALL(&world->memory, preview.steps.items, preview.reasons.items);
    explainer->work += solver_of(explainer)->work;
    return kept;
}

static bool explain_plan(explainer *explainer, plan_point point, throng_explained_plan *plan) {
    const frame *bottom = bottom_of(point);
    *plan =
        (throng_explained_plan){.goal = frame_goal(bottom),
                                .role = !is_detour(bottom)                  ? THRONG_OWN_GOAL
                                        : frame_flags(bottom) & GOAL_CHOSEN ? THRONG_CHOSEN_DETOUR
                                                                            : THRONG_ORDERED_DETOUR,
                                .then = frame_then(bottom)};
    return keep_remaining(explainer, point, &plan->remaining) &&
           explain_tasks(explainer, point, plan);
}

typedef struct point_list {
    plan_point items[THRONG_MAX_EXPLAINED];
    uint32_t count; /* It goes on counting once the list is full. */
} point_list;

static void add_point(point_list *points, plan_point point) {
    if (points->count < LENGTH(points->items))
        points->items[points->count] = point;
    points->count++;
}

/* Suspended desires lie beneath the detours in the agent's frames, and above its own goal. */
static void list_points(const throng_world *world, uint32_t row, point_list *points) {
    plan_point point;
    bool has_more = find_plan_point(world, row, &point);
    while (has_more && is_detour(bottom_of(point))) {
        add_point(points, point);
        uint32_t below = frame_parent(bottom_of(point));
        has_more = below != 0;
        if (has_more)
            point = waiting_at(point.frames, frame_get(point.frames, below));
    }
    const suspensions *suspensions = &world->crowd.suspensions;
    detour_stack stack = stack_of(suspensions, row);
    for (uint32_t i = suspended_count(suspensions, row); i-- > 0;)
        add_point(points, waiting_at(&suspensions->frames,
                                     frame_get(&suspensions->frames, stack.positions[i])));
    if (has_more)
        add_point(points, point);
}

static bool explain_plans(explainer *explainer, throng_explanation *explanation) {
    point_list points = {.count = 0};
    list_points(explainer->world, explainer->row, &points);
    size_t count = MIN(points.count, LENGTH(points.items));
    throng_explained_plan *plans = ARENA_NEW(explainer->arena, throng_explained_plan, count);
    for (size_t i = 0; plans && i < count; i++)
        if (!explain_plan(explainer, points.items[i], &plans[i]))
            return false;
    explanation->plans = plans;
    explanation->plan_count = count;
    explanation->unlisted_plans = points.count - (uint32_t)count;
    return plans;
}

static double seconds_barred(const crowd *crowd, uint32_t row, uint32_t action) {
    const columns *columns = &crowd->columns;
    if (!crowd_has_bar(crowd, row, action))
        return 0;
    throng_agent agent = agent_id(row, columns->numbers[row]);
    FOR_ARRAY(bar, crowd->bars.items + crowd->first_bar, crowd->bars.count - crowd->first_bar)
        if (bar->agent == agent && bar->action == action && bar->until > crowd->tick)
            return (double)(bar->until - crowd->tick) * crowd->tick_seconds;
    return 0;
}

/* These two return how many there are, and fill in `bars` unless that is null. */
static size_t list_barred_actions(const explainer *explainer, throng_explained_bar *bars) {
    const crowd *crowd = &explainer->world->crowd;
    const situation now = situation_now(explainer);
    const barred_actions barred = bars_of(&now);
    size_t count = 0;
    FOR_MARKED(index, now.barred, now.barred ? words_for(crowd->domain->action_count) : 0) {
        uint32_t action = (uint32_t)index;
        if (!is_barred_in(crowd->domain, &barred, action, now.state))
            continue;
        if (bars)
            bars[count] =
                (throng_explained_bar){action, THRONG_NONE, bit_get(crowd->closed, action),
                                       .seconds = seconds_barred(crowd, explainer->row, action)};
        count++;
    }
    return count;
}

static size_t list_failed_areas(const explainer *explainer, throng_explained_bar *bars) {
    const crowd *crowd = &explainer->world->crowd;
    const places *places = &explainer->world->places;
    size_t count = 0;
    if (!has_failed_areas(places))
        return 0;
    FOR_PAIRS(pair, &places->failures.by_row, explainer->row) {
        const failed_area *failure = &places->failures.list.items[pair->value];
        if (!places_is_avoided(places, failure) || failure->until <= crowd->tick)
            continue;
        if (bars)
            bars[count] = (throng_explained_bar){THRONG_NONE, failure->area,
                                                 .seconds = (double)(failure->until - crowd->tick) *
                                                            crowd->tick_seconds};
        count++;
    }
    return count;
}

static bool explain_bars(explainer *explainer, throng_explanation *explanation) {
    explanation->bar_count =
        list_barred_actions(explainer, NULL) + list_failed_areas(explainer, NULL);
    throng_explained_bar *bars =
        ARENA_NEW(explainer->arena, throng_explained_bar, explanation->bar_count);
    if (bars)
        list_failed_areas(explainer, bars + list_barred_actions(explainer, bars));
    return (explanation->bars = bars);
}

static bool explain_targets(explainer *explainer, throng_agent agent,
                            throng_explanation *explanation) {
    uint32_t count = target_count(explainer->world->domain);
    throng_explained_target *targets = ARENA_NEW(explainer->arena, throng_explained_target, count);
    for (uint32_t i = 0; targets && i < count; i++) {
        uint8_t kind = THRONG_NO_TARGET;
        throng_get_targets(explainer->world, &agent, 1, i, &kind, &targets[i].id, NULL);
        targets[i].target = i;
        targets[i].kind = (throng_target_kind)kind;
    }
    explanation->target_count = count;
    return (explanation->targets = targets);
}

static bool list_orders(explainer *explainer, throng_agent agent, throng_explanation *explanation) {
    size_t count = throng_get_orders(explainer->world, agent, NULL, 0);
    throng_order *orders = ARENA_NEW(explainer->arena, throng_order, count);
    explanation->orders = orders;
    explanation->order_count =
        orders ? throng_get_orders(explainer->world, agent, orders, count) : 0;
    return orders;
}

throng_status throng_explain(throng_world *world, throng_agent agent,
                             throng_explanation *explanation, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, explanation);
    *explanation = (throng_explanation){.text = ""};
    uint32_t row = row_of(&world->crowd.columns, agent);
    if (row == THRONG_NONE)
        return FAIL(error, THRONG_STALE, "that agent has gone");
    arena_release(&world->explanation_arena);
    world->explanation_arena.memory = &world->memory;
    arena scratch = {.memory = &world->memory};
    explainer explainer = {world, row, &world->explanation_arena, &scratch, 0};
    throng_explanation found = {0};
    bool explained =
        explain_plans(&explainer, &found) && explain_desires(&explainer, &found) &&
        explain_bars(&explainer, &found) && explain_targets(&explainer, agent, &found) &&
        list_orders(&explainer, agent, &found) && write_explanation(&explainer, &found);
    arena_release(&scratch);
    TRY_MEMORY(error, explained);
    *explanation = found;
    return THRONG_OK;
}
