/* The time that a world takes to empty, from its first alarm. An alarm is an event that gives
 * agents a goal to leave after, or that sets something which makes them desire such a goal. A halt
 * is an event that sets what an `until` or a `while` tests. That may mean lunch as well as fire, so
 * a halt counts only if most of the crowd is gone or going by the time of an alarm, which would
 * then time only the end of the evacuation. So does a muster: an event that gave the alarm's own
 * goal without sending agents out, if most of the crowd still has that goal. */
#include "systems/minds.h"

enum { MOST_SAMPLED_AGENTS = 256 };

static bool has_halved_since_halt(const throng_world *world) {
    return 2 * (uint64_t)world->crowd.columns.population < world->halt_population;
}

void raise_alarm(throng_world *world, uint64_t tick) {
    if (!world->has_alarm)
        world->alarm_tick = has_halved_since_halt(world) ? MIN(world->halt_tick, tick) : tick;
    world->alarm_tick = MIN(world->alarm_tick, tick);
    world->has_alarm = true;
}

/* An agent is going if it is already doing what the alarm's goal would have it do. */
static bool confirm_halt(throng_world *world, uint32_t goal) {
    const planner *planner = &world->crowd.planner;
    const columns *columns = &world->crowd.columns;
    if (world->halt_population == 0)
        return true;
    uint64_t sampled = 0, staying = 0, work = 0, seen = 0;
    uint64_t stride = columns->population / MOST_SAMPLED_AGENTS + 1;
    for (uint32_t row = 0; row < columns->used && work < planner->work_limit; row++) {
        if (bit_get(columns->vacant, row) || seen++ % stride != 0)
            continue;
        outcome outcome = solve_from_start(world, row, goal);
        if (outcome == NEEDS_ROOM)
            return false;
        const solver *solver = planner->workers[0].solver;
        work += solver->work;
        sampled++;
        staying += outcome != SOLVED || solver->plan.count == 0 ||
                   solver_step(solver, solver->plan.items[0].step)->subject !=
                       frame_of_row(&world->crowd, row)->action;
    }
    if (2 * staying * columns->population < sampled * world->halt_population)
        raise_alarm(world, world->halt_tick);
    return true;
}

static void confirm_muster(throng_world *world, uint32_t goal) {
    const columns *columns = &world->crowd.columns;
    uint64_t start = UINT64_MAX, mustered = 0;
    for (size_t i = 0; i < world->scenario->events.count; i++) {
        const event *event = &world->scenario->events.items[i];
        const event_record *record = &world->event_times.timers[event->first_part].record;
        if (event->goal == goal && event->trigger != BY_ENTERING && record->agents > 0)
            start = MIN(start, record->start_tick);
    }
    for (uint32_t row = 0; start != UINT64_MAX && row < columns->used; row++)
        mustered +=
            !bit_get(columns->vacant, row) && frame_goal(frame_of_row(&world->crowd, row)) == goal;
    if (2 * mustered > columns->population)
        raise_alarm(world, start);
}

bool find_earlier_alarm(throng_world *world, uint32_t goal) {
    if (world->has_alarm)
        return true;
    if (!confirm_halt(world, goal))
        return false;
    confirm_muster(world, goal);
    return true;
}

static bool tests_change(const domain *domain, condition condition, const change *change) {
    FOR_RANGE(i, condition.tests)
        if (domain->tests.items[i].word == change->word &&
            (domain->tests.items[i].mask & change->mask))
            return true;
    return false;
}

static bool halts_agents(const throng_world *world, const change *change) {
    const domain *domain = world->domain;
    if (is_global_word(domain, change->word) &&
        changed_word(change, world->globals[change->word]) == world->globals[change->word])
        return false;
    for (uint32_t i = 0; i < domain->action_count; i++)
        if (tests_change(domain, domain->actions[i].during, change))
            return true;
    for (const goal *task = domain->goals; task < domain->goals + domain->goal_count; task++)
        if (task->has_until &&
            tests_change(domain, domain->methods.items[task->methods.first].needs, change))
            return true;
    return false;
}

static bool does_anyone_choose_to_leave(const throng_world *world) {
    const mind *mind = world->minds.mind;
    const columns *columns = &world->crowd.columns;
    bool may_leave = false;
    for (uint32_t choice = 0; choice < mind->choice_count; choice++)
        may_leave |= mind->choices[choice].then == THRONG_LEAVE;
    const crowd_view view = view_of(&world->crowd);
    for (uint32_t row = 0; may_leave && row < MIN(columns->used, world->minds.capacity); row++) {
        uint32_t choice =
            bit_get(columns->vacant, row) ? THRONG_NONE : minds_choice(&world->minds, &view, row);
        if (choice < mind->choice_count && mind->choices[choice].goal != THRONG_NONE &&
            mind->choices[choice].then == THRONG_LEAVE)
            return true;
    }
    return false;
}

void note_possible_alarm(throng_world *world, const event *event) {
    if (world->has_alarm)
        return;
    if (world->minds.mind && world->signal_tick_plus_one == 0 &&
        !does_anyone_choose_to_leave(world))
        world->signal_tick_plus_one = world->crowd.tick + 1;
    for (uint32_t i = 0; i < event->change_count && !has_halved_since_halt(world); i++)
        if (halts_agents(world, &event->changes[i])) {
            world->halt_tick = world->crowd.tick;
            world->halt_population = world->crowd.columns.population;
        }
}

bool confirm_alarm(throng_world *world) {
    if (world->signal_tick_plus_one == 0 || !is_cycle_due(world))
        return true;
    if (does_anyone_choose_to_leave(world))
        raise_alarm(world, world->signal_tick_plus_one - 1);
    world->signal_tick_plus_one = 0;
    return true;
}

double throng_alarm_seconds(const throng_world *world) {
    return world && world->has_alarm ? (double)world->alarm_tick * world->crowd.tick_seconds : -1;
}

double throng_evacuation_seconds(const throng_world *world) {
    if (!world || world->crowd.columns.population > 0 || world->crowd.spawned == 0)
        return -1;
    uint64_t start = MIN(world->alarm_tick, world->last_exit_tick);
    return (double)(world->last_exit_tick - start) * world->crowd.tick_seconds;
}
