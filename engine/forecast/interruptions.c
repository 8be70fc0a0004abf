/* Which actions are sure to be interrupted every time that an agent tries them. */
#include "forecast/forecast.h"

static bool concerns_everyone(const event *event) {
    return event->kinds.count + event->who.count + event->in.count == 0 && event->share == 1;
}

static void note_areas(forecast *forecast, const event *event) {
    const venue *venue = venue_of(forecast->world);
    FOR_EACH(effect, event->effects) {
        uint32_t area = effect->target;
        if (event->trigger == BY_TIME && event->every > 0 && effect->kind == SET_AREA_OPEN &&
            !effect->open && !venue->areas[area].waits_when_closed)
            forecast->area_interruptions[area].interval =
                MIN(forecast->area_interruptions[area].interval, event->every);
    }
    bool diverts =
        event->trigger == BY_ENTERING && event->goal != THRONG_NONE && concerns_everyone(event);
    for (uint32_t i = 0; diverts && i < event->watched.count; i++)
        forecast->area_interruptions[event->watched.items[i]].on_entering = event;
}

void find_interruptions(forecast *forecast) {
    const throng_scenario *scenario = forecast->world->scenario;
    const event *first_order = NULL;
    forecast->detour_interval = forecast->order_interval = INFINITY;
    for (uint32_t area = 0; area < venue_of(forecast->world)->area_count; area++)
        forecast->area_interruptions[area].interval = INFINITY;
    FOR_EACH(event, scenario->events) {
        note_areas(forecast, event);
        if (event->trigger != BY_TIME || event->every == 0 || event->goal == THRONG_NONE ||
            !concerns_everyone(event))
            continue;
        if (event->then == THRONG_RESUME)
            forecast->detour_interval = MIN(forecast->detour_interval, event->every);
        else if (!first_order)
            first_order = event;
        else if (event->goal != first_order->goal)
            forecast->order_interval =
                MIN(forecast->order_interval, MAX(event->every, first_order->every));
    }
}

static double least_seconds(const throng_duration *takes) {
    bool has_least = takes->distribution == THRONG_FIXED || takes->distribution == THRONG_UNIFORM ||
                     takes->distribution == THRONG_TRIANGULAR;
    return has_least ? takes->a : 0;
}

/* An event leaves alone those who have its goal, so it must be known not to be the action's. */
static bool sends_away_from(const forecast *forecast, const event *event, uint32_t action) {
    uint32_t first_action = forecast->world->domain->task_count;
    if (event->goal >= first_action)
        return event->goal != first_action + action;
    return event->then == THRONG_RESUME && action == forecast->own_action;
}

/* A target may take an action to any area, or to none. */
static bool is_cut_short_in_every_area(const forecast *forecast, uint32_t action, double seconds) {
    const places *places = &forecast->world->places;
    if (!has_areas(forecast->world) || !places->open_areas[action].needs_area ||
        forecast->world->domain->actions[action].target != THRONG_NONE)
        return false;
    FOR_AREAS_OF(area, places, action) {
        const interruptions *here = &forecast->area_interruptions[area];
        if (seconds <= here->interval &&
            !(here->on_entering && sends_away_from(forecast, here->on_entering, action)))
            return false;
    }
    return true;
}

bool is_always_cut_short(const forecast *forecast, uint32_t index) {
    const domain *domain = forecast->world->domain;
    const action *action = &domain->actions[index];
    double longest = forecast->order_interval;
    if (index == forecast->own_action)
        longest = MIN(longest, forecast->detour_interval);
    FOR_RANGE(i, action->during.atoms)
        longest = MIN(longest, longest_window(domain, domain->lists.items[i]));
    /* Times are rounded to ticks, so an action that is only just too long may fit. */
    double seconds = (action->takes_formula ? 0 : least_seconds(&action->takes)) -
                     forecast->world->crowd.tick_seconds;
    if (action->keeps_progress) /* Each try may bring its end nearer. */
        return false;
    return seconds > longest || is_cut_short_in_every_area(forecast, index, seconds);
}
