/* The time that a world takes to empty, from its first arrival. An alarm is an event that gives
 * agents a goal to leave after, or that sets something which makes them desire such a goal. A halt
 * is an event that sets what an `until` or a `while` tests. That may mean lunch as well as fire, so
 * a halt counts only if most of the crowd is gone or going by the time of an alarm, which would
 * then time only the end of the evacuation. So does a muster: an event that gave the alarm's own
 * goal without sending agents out, if most of the crowd still has that goal. */
#include "systems/minds.h"
#include "systems/system.h"

enum { MOST_SAMPLED_AGENTS = 256 };

static bool has_halved_since_halt(const throng_world *world) {
    return 2 * (uint64_t)world->crowd.columns.population < world->evacuation.halt_population;
}

void raise_alarm(throng_world *world, uint64_t tick) {
    if (!world->evacuation.has_alarm)
        world->evacuation.alarm_tick =
            has_halved_since_halt(world) ? MIN(world->evacuation.halt_tick, tick) : tick;
    world->evacuation.alarm_tick = MIN(world->evacuation.alarm_tick, tick);
    world->evacuation.has_alarm = true;
}

outcome solve_from_start(throng_world *world, uint32_t row, uint32_t goal) {
    crowd *crowd = &world->crowd;
    planner *planner = &crowd->planner;
    if (!planner_reserve_frames(planner, FRAMES_TO_START))
        return NEEDS_ROOM;
    const frame *start =
        frame_get(&planner->frames, frames_start(&planner->frames, goal, THRONG_LEAVE, 0));
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    position from = position_of(frame_get(&planner->frames, frame_parent(start)));
    return planner_solve_one(planner, &situation, THRONG_NONE, from, HORIZON_NEXT);
}

/* An agent is going if it is already doing what the alarm's goal would have it do. */
static bool confirm_halt(throng_world *world, uint32_t goal) {
    const planner *planner = &world->crowd.planner;
    const columns *columns = &world->crowd.columns;
    if (world->evacuation.halt_population == 0)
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
    if (2 * staying * columns->population < sampled * world->evacuation.halt_population)
        raise_alarm(world, world->evacuation.halt_tick);
    return true;
}

static void confirm_muster(throng_world *world, uint32_t goal) {
    const columns *columns = &world->crowd.columns;
    uint64_t start = UINT64_MAX, mustered = 0;
    FOR_EACH(event, world->scenario->events) {
        const event_record *record = &world->event_times.timers[event->first_part].record;
        if (event->goal == goal && event->trigger != BY_ENTERING && record->agents > 0)
            start = MIN(start, record->start_tick);
    }
    if (start == UINT64_MAX)
        return;
    FOR_AGENTS(row, columns)
        mustered += frame_goal(frame_of_row(&world->crowd, row)) == goal;
    if (2 * mustered > columns->population)
        raise_alarm(world, start);
}

bool find_earlier_alarm(throng_world *world, uint32_t goal) {
    if (world->evacuation.has_alarm)
        return true;
    if (!confirm_halt(world, goal))
        return false;
    confirm_muster(world, goal);
    return true;
}

static bool tests_change(const domain *domain, condition condition, const change *change) {
    FOR_SLICE(test, domain->tests.items, condition.tests)
        if (test->word == change->word && (test->mask & change->mask))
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
    FOR_ARRAY(task, domain->goals, domain->goal_count)
        if (task->has_until &&
            tests_change(domain, domain->methods.items[task->methods.first].needs, change))
            return true;
    return false;
}

static bool sets_variable(const event_effect *effect) {
    return effect->kind == SET_GLOBAL || effect->kind == SET_NUMBER ||
           effect->kind == ADD_TO_NUMBER || effect->kind == SET_FACT;
}

/* Whether an event may be an alarm, and no agent has had its turn in a cycle since. */
static bool has_unseen_signal(const throng_world *world) {
    uint64_t signal = world->evacuation.signal_tick_plus_one;
    return signal != 0 && first_turn_from(world, signal - 1) >= world->crowd.tick;
}

void note_possible_alarm(throng_world *world, const event *event) {
    bool sets_any = false;
    FOR_EACH(effect, event->effects)
        sets_any |= sets_variable(effect);
    if (world->evacuation.has_alarm || !sets_any)
        return;
    if (world->minds.mind && !has_unseen_signal(world) && !does_anyone_choose_to_leave(world))
        world->evacuation.signal_tick_plus_one = world->crowd.tick + 1;
    FOR_EACH(effect, event->effects)
        if (sets_variable(effect) && !has_halved_since_halt(world) &&
            halts_agents(world, &effect->change)) {
            world->evacuation.halt_tick = world->crowd.tick;
            world->evacuation.halt_population = world->crowd.columns.population;
        }
}

/* A signal stands until every agent has had its turn. */
bool confirm_alarm(throng_world *world) {
    uint64_t signal = world->evacuation.signal_tick_plus_one, tick = world->crowd.tick;
    if (signal == 0 || first_turn_from(world, tick) != tick)
        return true;
    bool is_alarm = does_anyone_choose_to_leave(world);
    if (is_alarm)
        raise_alarm(world, signal - 1);
    if (is_alarm || tick >= last_turn_from(world, signal - 1))
        world->evacuation.signal_tick_plus_one = 0;
    return true;
}

static bool save_evacuation(const throng_world *world, arena *arena, saved_state *saved) {
    (void)arena;
    saved->totals.alarm_tick = world->evacuation.alarm_tick;
    saved->totals.last_exit_tick = world->evacuation.last_exit_tick;
    saved->totals.signal_tick_plus_one = world->evacuation.signal_tick_plus_one;
    saved->totals.halt_tick = world->evacuation.halt_tick;
    saved->totals.halt_population = world->evacuation.halt_population;
    saved->totals.has_alarm = world->evacuation.has_alarm;
    return true;
}

static void migrate_evacuation(throng_world *world, const migration *from) {
    const saved_totals *saved = &from->saved->totals;
    world->evacuation = (evacuation){.has_alarm = saved->has_alarm || saved->alarm_tick > 0,
                                     .alarm_tick = saved->alarm_tick,
                                     .last_exit_tick = saved->last_exit_tick,
                                     .signal_tick_plus_one = saved->signal_tick_plus_one,
                                     .halt_tick = saved->halt_tick,
                                     .halt_population = saved->halt_population};
}

const system_def evacuation_system = {.save = save_evacuation, .commit = migrate_evacuation};
