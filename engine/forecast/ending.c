/* Tells when a run should stop. One busy agent is enough to say that it should not. Only when
 * there is none, or when the run has grown long, are forecasts made, and ever more rarely. */
#include "crowd/durations.h"
#include "forecast/forecast.h"
#include "scenario/population.h"

enum { REST_CHECKS_A_DOUBLING = 64, ENDLESS_CHECKS_A_DOUBLING = 4 };

/* Past this much work, about a second's, the agents seen so far stand for the rest. */
enum { MOST_REST_WORK = 1 << 28, MOST_ENDLESS_WORK = 1 << 24 };

enum { TICKS_WITHOUT_PROGRESS = 1000000, ROUNDS_WITHOUT_PROGRESS = 10, REMEMBERED_AGENTS = 1024 };

/* Checks fall on round ticks, so a resumed run has them where an unbroken one does. */
static uint64_t next_check(uint64_t tick, uint64_t checks_a_doubling) {
    uint64_t gap = 1;
    while (2 * gap * checks_a_doubling <= tick)
        gap *= 2;
    return (tick / gap + 1) * gap;
}

static bool has_timed_business(const throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    const crowd *crowd = &world->crowd;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        const entry_state *state = &world->entries.states[i];
        if (state->waiting > 0 ||
            (state->open && has_more_to_come(&scenario->entries[i], crowd->tick)))
            return true;
    }
    for (size_t i = 0; i < scenario->events.count; i++) {
        const event *event = &scenario->events.items[i];
        if (event->trigger == BY_TIME && world->events.states[i].next_tick != NO_TICK &&
            tick_at(event->at, scenario->tick_seconds) >= crowd->tick)
            return true;
    }
    return vehicles_bring_more(world, false) || world->vehicles.next_tick == 0;
}

/* These are changes that were made after the agents last moved. */
static bool has_unseen_changes(const throng_world *world) {
    return has_unseen_globals(world) || world->places.open_areas_are_stale ||
           world->crowd.has_rechecks || has_waiters_to_wake(world);
}

static uint32_t row_after(const throng_world *world, size_t distance) {
    return (uint32_t)((world->ending.busy_row + distance) % world->crowd.columns.used);
}

static bool find_busy_agent(throng_world *world, bool only_in_news) {
    const crowd *crowd = &world->crowd;
    for (size_t i = 0, count = only_in_news ? crowd->news.count : crowd->columns.used; i < count;
         i++) {
        uint32_t row = only_in_news ? news_row(&crowd->news, i) : row_after(world, i);
        if (is_busy(world, row)) {
            world->ending.busy_row = row;
            return true;
        }
    }
    return false;
}

/* Whether an agent with the same plan, facts and area has lately been looked at. */
static bool is_like_another(const throng_world *world, uint32_t row, uint64_t *remembered) {
    uint64_t hash = frame_of_row(&world->crowd, row)->hash;
    for (uint32_t word = 0; word < world->domain->fact_words; word++)
        hash = draw(hash, world->crowd.columns.words[word][row]);
    const visitor *visitor = has_areas(world) ? visitor_at(&world->places, row) : NULL;
    if (visitor && visitor->stage != NO_VISIT)
        hash = draw(draw(hash, visitor->area), visitor->stage);
    bool is_alike = remembered[hash % REMEMBERED_AGENTS] == hash;
    remembered[hash % REMEMBERED_AGENTS] = hash;
    return is_alike;
}

static bool may_be_switched(const forecast *forecast, uint32_t entry, bool open) {
    const throng_scenario *scenario = forecast->world->scenario;
    for (size_t i = 0; i < scenario->events.count; i++)
        FOR_EACH(effect, scenario->events.items[i].effects)
            if (forecast->may_fire[i] && effect->kind == SET_ENTRY_OPEN &&
                effect->target == entry && effect->open == open)
                return true;
    return false;
}

static bool may_entry_open(forecast *forecast, premise premise) {
    const throng_world *world = forecast->world;
    forecast_load(forecast, THRONG_NONE);
    bool may_open = !forecast_run(forecast, premise) && premise == IF_ALL_REST;
    for (uint32_t i = 0; i < world->scenario->entry_count; i++)
        may_open |= has_more_to_come(&world->scenario->entries[i], world->crowd.tick) &&
                    may_be_switched(forecast, i, true);
    return may_open;
}

static throng_ending look_for_rest(forecast *forecast) {
    throng_world *world = forecast->world;
    const columns *columns = &world->crowd.columns;
    uint64_t remembered[REMEMBERED_AGENTS] = {0};
    if (may_entry_open(forecast, IF_ALL_REST))
        return THRONG_GOES_ON;
    for (size_t i = 0; i < columns->used && forecast->work < MOST_REST_WORK; i++) {
        uint32_t row = row_after(world, i);
        if (bit_get(columns->vacant, row) ||
            (!world->minds.mind && is_like_another(world, row, remembered)) ||
            stays_at_rest(forecast, row))
            continue;
        world->ending.busy_row = row;
        return THRONG_GOES_ON;
    }
    return columns->population == 0 ? THRONG_OVER : THRONG_AT_REST;
}

/* Every timetable and population has run out by now, so any arrivals to come have no end. */
static bool arrivals_go_on(forecast *forecast) {
    const throng_world *world = forecast->world;
    if (may_entry_open(forecast, IN_THE_LONG_RUN) || vehicles_bring_more(world, true))
        return true;
    forecast_run(forecast, IF_AGENTS_ACT);
    for (uint32_t i = 0; i < world->scenario->entry_count; i++) {
        const entry_state *state = &world->entries.states[i];
        bool has_been_open = state->open || state->gaps_drawn > 1;
        if (has_more_to_come(&world->scenario->entries[i], world->crowd.tick) &&
            (may_be_switched(forecast, i, false)
                 ? has_been_open && may_be_switched(forecast, i, true)
                 : state->open))
            return true;
    }
    return false;
}

/* The time that it would take to sit through each action, delay, timer and interval once. */
static double round_seconds(const throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    double seconds = 0;
    FOR_ARRAY(action, scenario->domain.actions, scenario->domain.action_count)
        seconds += top_value(&action->takes);
    FOR_EACH(delay, scenario->delays)
        seconds += top_value(delay);
    FOR_EACH(timer, world->timers)
        seconds += timer->period;
    FOR_EACH(event, scenario->events)
        seconds += event->every;
    FOR_ARRAY(area, venue_of(world)->areas, venue_of(world)->area_count)
        seconds += area->batch_every;
    FOR_ARRAY(vehicle, scenario->stations.vehicles, vehicle_count(&scenario->stations))
        seconds += vehicle->every;
    return seconds;
}

static bool note_new_lows(double *least_gaps, const double *gaps) {
    bool has_any = false;
    for (int i = 0; i < GAP_COUNT; i++)
        if (gaps[i] > 0 && (least_gaps[i] == 0 || gaps[i] < least_gaps[i])) {
            least_gaps[i] = gaps[i];
            has_any = true;
        }
    return has_any;
}

/* Progress is a new low in what remains, or in some gap, so there can only be so much of it. Kept
 * progress starts afresh after any other, since an agent may do the same action again. */
static bool makes_progress(throng_world *world, uint64_t remaining, double (*gaps)[GAP_COUNT]) {
    ending_state *state = &world->ending;
    if (state->progress_tick == 0 || remaining < state->least_remaining) {
        state->least_remaining = remaining;
        state->progress_tick = world->crowd.tick;
        memset(state->least_gaps, 0, sizeof state->least_gaps);
    }
    for (int kind = 0; kind < GAP_KINDS; kind++) {
        if (!note_new_lows(state->least_gaps[kind], gaps[kind]))
            continue;
        state->progress_tick = world->crowd.tick;
        if (kind != GAPS_OF_KEPT_PROGRESS)
            memset(state->least_gaps[GAPS_OF_KEPT_PROGRESS], 0, sizeof *state->least_gaps);
    }
    double round = round_seconds(world) / world->crowd.tick_seconds + state->longest_formula_ticks;
    return (double)(world->crowd.tick - state->progress_tick) <
           TICKS_WITHOUT_PROGRESS + ROUNDS_WITHOUT_PROGRESS * round;
}

/* What a formula may take is not known beforehand, so the durations under way stand for it. */
static void note_formula_durations(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    uint32_t *longest = &world->ending.longest_formula_ticks;
    FOR_AGENTS(row, columns) {
        uint32_t action = frame_of_row(&world->crowd, row)->action;
        if (action != THRONG_NONE && world->domain->actions[action].takes_formula &&
            columns->due[row] != NEVER)
            *longest = MAX(*longest, (columns->due[row] - columns->serials[row]) & CLOCK_MASK);
    }
}

static throng_ending look_for_endlessness(forecast *forecast) {
    throng_world *world = forecast->world;
    const columns *columns = &world->crowd.columns;
    uint64_t remembered[REMEMBERED_AGENTS] = {0};
    uint32_t counted = 0;
    double gaps[GAP_KINDS][GAP_COUNT] = {0};
    if (arrivals_go_on(forecast))
        return THRONG_ARRIVALS_GO_ON;
    if (world->crowd.minds)
        note_formula_durations(world);
    for (uint32_t row = 0; row < columns->used && forecast->work < MOST_ENDLESS_WORK; row++) {
        if (bit_get(columns->vacant, row) || is_like_another(world, row, remembered))
            continue;
        if (goes_on_for_ever(forecast, row, &counted))
            return THRONG_AGENTS_GO_ON;
        add_gaps_of_agent(forecast, row, gaps + GAPS_OF_UNLIKE_AGENTS);
    }
    measure_gaps(forecast, gaps);
    uint64_t unfinished = columns->population + forecast->not_idle + world->crowd.goal_queues.count;
    return makes_progress(world, MIN(unfinished, UINT32_MAX) << 32 | counted, gaps)
               ? THRONG_GOES_ON
               : THRONG_NO_PROGRESS;
}

static uint64_t last_named_tick(const throng_scenario *scenario) {
    double seconds = MIN(last_time_compared(&scenario->mind), LARGEST_NUMBER);
    for (size_t i = 0; i < scenario->events.count; i++)
        if (scenario->events.items[i].trigger == BY_TIME)
            seconds = MAX(seconds, scenario->events.items[i].at);
    uint64_t last = tick_at(seconds, scenario->tick_seconds);
    FOR_ARRAY(vehicle, scenario->stations.vehicles, vehicle_count(&scenario->stations)) {
        double at = isinf(vehicle->last) ? vehicle->first : vehicle->last;
        last = MAX(last, tick_at(at, scenario->tick_seconds));
        if (vehicle->timetable.count > 0)
            last = MAX(last, vehicle->timetable.items[vehicle->timetable.count - 1].tick);
    }
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count) {
        last = MAX(last, entry->rates.items[entry->rates.count - 1].tick);
        if (entry->timetable.count > 0)
            last = MAX(last, entry->timetable.items[entry->timetable.count - 1].tick);
        const population *rows = entry->population;
        if (rows && rows->given.rows > 0)
            last = MAX(last, arrival_tick(rows, row_in_turn(rows, rows->given.rows - 1)));
    }
    return last;
}

static bool is_rest_check_due(throng_world *world) {
    ending_state *state = &world->ending;
    bool is_waiting = state->was_quiet && world->crowd.tick < state->next_rest_check;
    state->was_quiet = !is_busy(world, state->busy_row) && !has_timed_business(world) &&
                       !has_unseen_changes(world) && !find_busy_agent(world, is_waiting);
    return state->was_quiet && !is_waiting;
}

static bool is_endless_check_due(throng_world *world, double least_seconds) {
    ending_state *state = &world->ending;
    if (world->crowd.tick >= state->next_endless_check)
        state->next_endless_check = MAX(tick_at(least_seconds, world->crowd.tick_seconds),
                                        last_named_tick(world->scenario) + 1);
    return world->crowd.tick >= state->next_endless_check;
}

/* An ending is not remembered, since the host may change the world and carry on. */
static bool check(throng_world *world, throng_ending (*look)(forecast *), throng_ending *ending,
                  uint64_t *next, uint64_t checks_a_doubling) {
    forecast forecast;
    bool has_memory = forecast_init(&forecast, world);
    if (has_memory)
        *ending = look(&forecast);
    arena_release(&forecast.arena);
    *next = has_memory && *ending == THRONG_GOES_ON
                ? next_check(world->crowd.tick, checks_a_doubling)
                : 0;
    return has_memory;
}

throng_status throng_get_ending(throng_world *world, double least_seconds, throng_ending *ending,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, ending && least_seconds >= 0 && least_seconds <= LARGEST_NUMBER);
    ending_state *state = &world->ending;
    *ending = throng_is_over(world) ? THRONG_OVER : THRONG_GOES_ON;
    if (*ending == THRONG_GOES_ON && is_rest_check_due(world))
        TRY_MEMORY(error, check(world, look_for_rest, ending, &state->next_rest_check,
                                REST_CHECKS_A_DOUBLING));
    if (*ending == THRONG_GOES_ON && is_endless_check_due(world, least_seconds))
        TRY_MEMORY(error, check(world, look_for_endlessness, ending, &state->next_endless_check,
                                ENDLESS_CHECKS_A_DOUBLING));
    return THRONG_OK;
}
