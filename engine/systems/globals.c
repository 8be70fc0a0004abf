/* The globals, which timers, events and the host set. Agents see them from the next phase on. */
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "systems/minds.h"
#include "systems/system.h"

#include <math.h>
#include <string.h>

/* Times are reckoned from 0 and not from the last flip, so rounding never builds up. */
static void start_span(timer *timer, const global *global, double tick_seconds) {
    timer->elapsed += global->timer[timer->span];
    timer->next_tick = tick_at((double)timer->round * timer->period + timer->elapsed, tick_seconds);
}

static timer start_timer(const crowd *crowd, uint32_t index) {
    const global *global = &crowd->domain->globals[index];
    timer timer = {.global = index};
    FOR_ARRAY(span, global->timer, global->timer_count)
        timer.period += *span;
    uint64_t rounds = (uint64_t)((double)crowd->tick * crowd->tick_seconds / timer.period);
    timer.round = rounds > 1 ? rounds - 2 : 0; /* Early enough that rounding cannot matter. */
    start_span(&timer, global, crowd->tick_seconds);
    return timer;
}

static void run_timer(throng_world *world, timer *timer, uint64_t tick) {
    const global *global = &world->domain->globals[timer->global];
    while (timer->next_tick <= tick) {
        if (++timer->span == global->timer_count)
            *timer =
                (struct timer){timer->global, .round = timer->round + 1, .period = timer->period};
        start_span(timer, global, world->crowd.tick_seconds);
        (value_during(global, timer->span) ? bit_set : bit_clear)(
            world->globals + world->domain->fact_words, timer->global);
    }
}

static void schedule_timer(throng_world *world, size_t index) {
    set_item_tick(&world->timer_calendar, index, world->timers.items[index].next_tick,
                  world->crowd.tick);
}

void run_timers(throng_world *world) {
    if (!find_due_items(&world->timer_calendar, world->crowd.tick))
        return;
    FOR_DUE_ITEMS(index, &world->timer_calendar) {
        run_timer(world, &world->timers.items[index], world->crowd.tick);
        schedule_timer(world, index);
    }
}

bool has_unseen_globals(const throng_world *world) {
    for (uint32_t word = world->domain->fact_words; word < world->domain->state_words; word++)
        if (world->globals[word] != world->crowd.globals[word])
            return true;
    return false;
}

static void store_number(throng_world *world, uint32_t global, float value) {
    world->global_numbers[global] = value;
    apply_number(world->domain, global, value, world->globals);
}

void set_number(throng_world *world, uint32_t global, float value) {
    if (value == world->global_numbers[global])
        return;
    store_number(world, global, value);
    world->own_digest +=
        hash_number(draw(salt_for(0, FOR_DIGEST, world->crowd.tick), global), value);
    const mind *mind = world->minds.mind;
    if (mind && bit_get(mind->globals_read + world->domain->fact_words, global))
        minds_agenda_start_over(world);
}

static bool init_numbers(throng_world *world) {
    const domain *domain = world->domain;
    world->global_numbers = ARENA_NEW(&world->arena, float, domain->global_count);
    for (uint32_t i = 0; world->global_numbers && i < domain->global_count; i++)
        if (domain->globals[i].numeric.sort == GLOBAL_NUMBER)
            world->global_numbers[i] = domain->globals[i].numeric.value;
    return world->global_numbers;
}

static bool init_globals(throng_world *world) {
    const domain *domain = world->domain;
    world->globals = ARENA_NEW(&world->arena, uint64_t, (size_t)2 * domain->state_words);
    world->flips = ARENA_NEW(&world->arena, throng_flip, domain->global_count);
    world->timers.items = ARENA_NEW(&world->arena, timer, domain->global_count);
    if (!world->globals || !world->flips || !world->timers.items ||
        (domain->has_numbers && !init_numbers(world)))
        return false;
    world->scratch_state = world->globals + domain->state_words;
    starting_state(domain, world->globals);
    for (uint32_t i = 0; i < domain->global_count; i++)
        if (domain->globals[i].timer_count > 0)
            world->timers.items[world->timers.count++] = start_timer(&world->crowd, i);
    if (!crowd_init_items(&world->crowd, &world->timer_calendar, world->timers.count))
        return false;
    for (uint32_t i = 0; i < world->timers.count; i++) {
        if (world->crowd.tick > 0)
            run_timer(world, &world->timers.items[i], world->crowd.tick - 1);
        schedule_timer(world, i);
    }
    return true;
}

static void release_globals(throng_world *world) {
    item_calendar_release(&world->timer_calendar, world->arena.memory);
}

void list_flips(throng_world *world) {
    const crowd *crowd = &world->crowd;
    const domain *domain = world->domain;
    world->flip_count = 0;
    FOR_MARKED(global, crowd->flipped + domain->fact_words,
               domain->state_words - domain->fact_words) {
        world->flips[world->flip_count++] =
            (throng_flip){(uint32_t)global, bit_get(world->globals + domain->fact_words, global)};
        world->own_digest += draw(salt_for(0, FOR_DIGEST, crowd->tick), global);
    }
}

static uint64_t hash_global(const global *global) {
    uint64_t hash = mix(global->starts + 1);
    for (size_t span = 0; span < global->timer_count; span++)
        hash = hash_number(hash, global->timer[span]);
    return global->numeric.sort == GLOBAL_NUMBER ? hash_number(~hash, global->numeric.value) : hash;
}

static bool save_globals(const throng_world *world, arena *arena, saved_state *saved) {
    const domain *domain = world->domain;
    saved->global_numbers.items = world->global_numbers;
    saved->global_numbers.count = domain->has_numbers ? domain->global_count : 0;
    if (!NEW_LIST(arena, &saved->globals, domain->global_count))
        return false;
    for (uint32_t i = 0; i < domain->global_count; i++)
        saved->globals.items[i] =
            (saved_global){.definition = hash_global(&domain->globals[i]),
                           .value = bit_get(world->globals + domain->fact_words, i),
                           .seen = bit_get(world->crowd.globals + domain->fact_words, i)};
    return true;
}

static bool globals_are_valid(const saved_state *saved) {
    FOR_EACH(number, saved->global_numbers)
        if (!isfinite(*number))
            return false;
    return saved->globals.count == saved->names.domain.globals.count &&
           (saved->global_numbers.count == 0 ||
            saved->global_numbers.count == saved->globals.count);
}

#define END_SUFFIX " is over"

static bool ends_task(const domain *domain, const event *event) {
    if (event->trigger != BY_TIME || event->every > 0 || event->effects.count != 1 ||
        event->effects.items->kind != SET_GLOBAL)
        return false;
    const change *change = &event->effects.items->change;
    uint32_t global = (change->word - domain->fact_words) * 64 + lowest_bit(change->mask);
    const char *name = domain->variables[domain->fact_count + global].name;
    size_t length = strlen(name), suffix = strlen(END_SUFFIX);
    return change->value != 0 && length > suffix && strcmp(name + length - suffix, END_SUFFIX) == 0;
}

/* Nameless events at one time are alike to an edit, so only their number shows that one is new. */
static bool is_new(const throng_scenario *scenario, const hashes *old, uint64_t identity) {
    int64_t added = 0;
    FOR_EACH(event, scenario->events)
        added += event->identity == identity;
    FOR_EACH(hash, *old)
        added -= *hash == identity;
    return added > 0;
}

/* A task that repeats until a time does so by a global, "TASK is over", which a nameless event
 * sets. Events that have passed are not replayed, so an edit of that time must set the global
 * itself. */
static void migrate_ends_of_tasks(throng_world *world, const migration *from) {
    for (size_t i = 0; i < world->scenario->events.count; i++) {
        const event *event = &world->scenario->events.items[i];
        if (!ends_task(world->domain, event) ||
            !is_new(world->scenario, &from->saved->names.events, event->identity))
            continue;
        change change = event->effects.items->change;
        change.value = world->events.states[i].next_tick == NO_TICK ? change.mask : 0;
        world->globals[change.word] = changed_word(&change, world->globals[change.word]);
    }
}

/* A global keeps its value unless its start or its timer has changed. A comparison follows its
 * number. */
static void migrate_globals(throng_world *world, const migration *from) {
    FOR_MATCHED(was, now, from->saved->globals, from->globals) {
        const saved_global *global = &from->saved->globals.items[was];
        (global->seen ? bit_set : bit_clear)(world->crowd.globals + world->domain->fact_words, now);
        const struct global *fresh = &world->domain->globals[now];
        if (global->definition != hash_global(fresh))
            continue;
        if (fresh->numeric.sort == GLOBAL_FLAG)
            (global->value ? bit_set : bit_clear)(world->globals + world->domain->fact_words, now);
        else if (fresh->numeric.sort == GLOBAL_NUMBER && was < from->saved->global_numbers.count)
            store_number(world, now, from->saved->global_numbers.items[was]);
    }
    migrate_ends_of_tasks(world, from);
    refresh_routines(world);
}

const system_def globals_system = {.parts = {PART(30, globals), PART(140, global_numbers)},
                                   .init = init_globals,
                                   .release = release_globals,
                                   .save = save_globals,
                                   .is_valid = globals_are_valid,
                                   .commit = migrate_globals};
