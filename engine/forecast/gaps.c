/* A gap is how far something has yet to go before it could change what agents do. A run in which
 * one keeps reaching new lows is making progress. Gaps of one kind share GAP_COUNT sums. */
#include "crowd/kept_progress.h"
#include "forecast/forecast.h"
#include "places/holders.h"
#include "places/stock.h"

/* Which agents are unlike changes from check to check, so a fixed few are measured as well. */
enum { FIRST_AGENTS = 64 };

static mind_bounds start_measuring(forecast *forecast, double *gaps) {
    memcpy(forecast->after_cycle, forecast->start, forecast->value_count * sizeof(bounds));
    mind_bounds measuring = forecast->mind;
    measuring.gaps = gaps;
    return measuring;
}

/* How far each method is from overtaking the best. A score that draws counts as its highest. */
static void add_gaps_of_scores(const mind_bounds *measuring, const goal *task, double *gaps) {
    range written = {task->methods.first + task->has_until, written_method_count(task)};
    double best = -INFINITY;
    FOR_RANGE(method, written) {
        double score = run_score_on_bounds(measuring, method).most;
        best = MAX(best, score);
    }
    FOR_RANGE(method, written) {
        double gap = best - run_score_on_bounds(measuring, method).most;
        gaps[method % GAP_COUNT] += isfinite(gap) ? gap : 0;
    }
}

void add_gaps_of_agent(forecast *forecast, uint32_t row, double (*gaps)[GAP_COUNT]) {
    const throng_world *world = forecast->world;
    const domain *domain = world->domain;
    const mind *mind = world->minds.mind;
    if (!mind)
        return;
    forecast_load(forecast, row);
    mind_bounds measuring = start_measuring(forecast, gaps[0]);
    run_cycle_on_bounds(&measuring);
    if (!mind->routines)
        return;
    forecast->work += mind->routines->code.program.count;
    measuring = start_measuring(forecast, gaps[1]);
    measuring.time = exactly((double)world->crowd.tick * world->crowd.tick_seconds);
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        if (domain->goals[task].choose == THRONG_BY_SCORE)
            add_gaps_of_scores(&measuring, &domain->goals[task], gaps[2]);
    for (uint32_t action = 0; action < domain->action_count; action++)
        if (domain->actions[action].changes_attributes)
            run_changes_on_bounds(&measuring, action);
}

/* Stock that is enough for the action may run out, and stock that is not may come to be. Each good
 * takes two sums, from `first` on. */
static void add_gaps_of_area(const places *places, uint32_t area, const action *action,
                             size_t first, double *gaps) {
    FOR_EACH(item, action->consumes) {
        double amount = (double)stock_at(places, area, item->good)->amount;
        gaps[first++ % GAP_COUNT] += amount;
        gaps[first++ % GAP_COUNT] += MAX((double)item->amount * action->crew - amount, 0);
    }
}

static void measure_stock(const places *places, double *gaps) {
    size_t first = 0;
    for (uint32_t index = 0; index < places->domain->action_count; index++) {
        const action *action = &places->domain->actions[index];
        if (action->consumes.count == 0)
            continue;
        FOR_AREAS_OF(area, places, index)
            add_gaps_of_area(places, area, action, first, gaps);
        first += (size_t)2 * action->consumes.count;
        if (action->target == THRONG_NONE)
            continue;
        FOR_AGENTS(row, places->columns) {
            referent aim = aim_of(places, row, index);
            if (referent_kind(aim) == THRONG_AREA_TARGET)
                add_gaps_of_area(places, referent_number(aim), action, first, gaps);
        }
        first += (size_t)2 * action->consumes.count;
    }
}

/* A number's own bit compares it with 0. */
static void measure_numbers(const throng_world *world, double *gaps) {
    const domain *domain = world->domain;
    for (uint32_t index = 0; index < domain->global_count; index++) {
        if (domain->globals[index].numeric.sort != GLOBAL_NUMBER)
            continue;
        double number = world->global_numbers[index];
        gaps[index % GAP_COUNT] += fabs(number);
        for (uint32_t test = index; (test = domain->globals[test].numeric.next) != 0;)
            gaps[test % GAP_COUNT] += fabs(number - domain->globals[test].numeric.value);
    }
}

/* What is left would rise as more agents begin, so this goes by what is done. */
static void measure_kept_progress(const crowd *crowd, double *gaps) {
    const columns *columns = &crowd->columns;
    FOR_AGENTS(row, columns) {
        for (uint32_t i = 0; i < service_record_count(columns); i++) {
            const service_record *record = service_record_at(columns, row, i);
            uint32_t left = MIN(ticks_left_in(record, crowd_now(crowd)), record->whole_ticks);
            gaps[record->action_plus_one % GAP_COUNT] += record->whole_ticks - left;
        }
    }
    for (int i = 0; i < GAP_COUNT; i++)
        gaps[i] = gaps[i] > 0 ? 1 / gaps[i] : 0;
}

void measure_gaps(forecast *forecast, double (*gaps)[GAP_COUNT]) {
    const throng_world *world = forecast->world;
    const columns *columns = &world->crowd.columns;
    for (uint32_t row = 0, count = 0; row < columns->used && count < FIRST_AGENTS; row++)
        if (!bit_get(columns->vacant, row)) {
            add_gaps_of_agent(forecast, row, gaps + GAPS_OF_FIRST_AGENTS);
            count++;
        }
    if (has_areas(world))
        measure_stock(&world->places, gaps[GAPS_OF_STOCK]);
    measure_numbers(world, gaps[GAPS_OF_NUMBERS]);
    if (world->domain->keeping_count > 0)
        measure_kept_progress(&world->crowd, gaps[GAPS_OF_KEPT_PROGRESS]);
}
