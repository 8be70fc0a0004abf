/* The globals, which timers, events and the host set, and which agents see from the next phase on.
 */
#include "domain/lookup.h"
#include "systems/system.h"

#include <string.h>

static bool init_globals(throng_world *world) {
    const domain *domain = world->domain;
    world->globals = ARENA_NEW(&world->arena, uint64_t, (size_t)2 * domain->state_words);
    world->flips = ARENA_NEW(&world->arena, throng_flip, domain->global_count);
    if (!world->globals || !world->flips)
        return false;
    world->scratch_state = world->globals + domain->state_words;
    starting_state(domain, world->globals);
    return timers_init(&world->timers, &world->memory, domain, world->scenario->tick_seconds,
                       world->crowd.tick, world->globals);
}

static void release_globals(throng_world *world) {
    memory_release(world->arena.memory, world->timers.all.items);
}

void list_flips(throng_world *world) {
    const crowd *crowd = &world->crowd;
    const domain *domain = world->domain;
    world->flip_count = 0;
    for (uint32_t word = domain->fact_words; word < domain->state_words; word++) {
        for (uint64_t bits = crowd->flipped[word]; bits != 0; bits &= bits - 1) {
            uint32_t global = (word - domain->fact_words) * 64 + lowest_bit(bits);
            world->flips[world->flip_count++] =
                (throng_flip){global, bit_get(world->globals + domain->fact_words, global)};
            world->own_digest += draw(salt_for(0, FOR_DIGEST, crowd->tick), global);
        }
    }
}

static uint64_t hash_global(const global *global) {
    uint64_t hash = mix(global->starts + 1);
    for (size_t span = 0; span < global->timer_count; span++)
        hash = hash_number(hash, global->timer[span]);
    return hash;
}

static bool save_globals(const throng_world *world, arena *arena, saved_state *saved) {
    const domain *domain = world->domain;
    if (!NEW_LIST(arena, &saved->globals, domain->global_count))
        return false;
    for (uint32_t i = 0; i < domain->global_count; i++)
        saved->globals.items[i] =
            (saved_global){.definition = hash_global(&domain->globals[i]),
                           .value = bit_get(world->globals + domain->fact_words, i),
                           .seen = bit_get(world->crowd.globals + domain->fact_words, i)};
    return true;
}

static bool globals_are_valid(const saved_state *saved, const columns *columns) {
    (void)columns;
    return saved->globals.count == saved->names.domain.globals.count;
}

#define END_SUFFIX " is over"

static bool is_named_as_end(const char *name) {
    size_t length = strlen(name), suffix = strlen(END_SUFFIX);
    return length > suffix && strcmp(name + length - suffix, END_SUFFIX) == 0;
}

static bool ends_task(const domain *domain, const event *event) {
    if (event->trigger != BY_TIME || event->every > 0 || event->effect_count != 1 ||
        event->effects->kind != SET_GLOBAL)
        return false;
    const change *change = &event->effects->change;
    for (uint32_t i = 0; i < domain->global_count; i++) {
        const variable *global = &domain->variables[domain->fact_count + i];
        if (global->word == change->word && global->mask == change->value)
            return is_named_as_end(global->name);
    }
    return false;
}

/* Nameless events at one time are alike to an edit, so only their number shows that one is new. */
static bool is_new(const throng_scenario *scenario, const hashes *old, uint64_t identity) {
    int64_t added = 0;
    for (size_t i = 0; i < scenario->events.count; i++)
        added += scenario->events.items[i].identity == identity;
    for (uint32_t i = 0; i < old->count; i++)
        added -= old->items[i] == identity;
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
        change change = event->effects->change;
        change.value = world->events[i].next_tick == UINT64_MAX ? change.mask : 0;
        world->globals[change.word] = changed_word(&change, world->globals[change.word]);
    }
}

/* A global keeps its value unless its start or its timer has changed. */
static void migrate_globals(throng_world *world, const migration *from) {
    uint32_t fact_words = world->domain->fact_words;
    FOR_MATCHED(was, now, from->saved->globals, from->globals) {
        const saved_global *global = &from->saved->globals.items[was];
        (global->seen ? bit_set : bit_clear)(world->crowd.globals + fact_words, now);
        if (global->definition == hash_global(&world->domain->globals[now]))
            (global->value ? bit_set : bit_clear)(world->globals + fact_words, now);
    }
    migrate_ends_of_tasks(world, from);
}

const system_def globals_system = {.parts = {PART(30, globals)},
                                   .init = init_globals,
                                   .release = release_globals,
                                   .save = save_globals,
                                   .is_valid = globals_are_valid,
                                   .commit = migrate_globals};
