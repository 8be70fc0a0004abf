/* A task that repeats until a time does so by a global, "TASK is over", which a nameless event
 * sets. Events that have passed are not replayed, so an edit of that time must set the global
 * itself. */
#include "snapshot/adopt.h"

#include <string.h>

#define DEADLINE_SUFFIX " is over"

static bool is_named_as_deadline(const char *name) {
    size_t length = strlen(name), suffix = strlen(DEADLINE_SUFFIX);
    return length > suffix && strcmp(name + length - suffix, DEADLINE_SUFFIX) == 0;
}

static bool is_deadline(const domain *domain, const event *event) {
    if (event->trigger != BY_TIME || event->every > 0 || event->change_count != 1)
        return false;
    const change *change = event->changes;
    for (uint32_t i = 0; i < domain->global_count; i++) {
        const variable *global = &domain->variables[domain->fact_count + i];
        if (global->word == change->word && global->mask == change->value)
            return is_named_as_deadline(global->name);
    }
    return false;
}

/* Nameless events at one time are alike to an edit, so only their number shows that one is new. */
static bool is_new(const adoption *adoption, uint64_t identity) {
    const throng_scenario *scenario = adoption->world->scenario;
    const hashes *old = &adoption->past->names.events;
    int64_t added = 0;
    for (size_t i = 0; i < scenario->events.count; i++)
        added += scenario->events.items[i].identity == identity;
    for (uint32_t i = 0; i < old->count; i++)
        added -= old->items[i] == identity;
    return added > 0;
}

void adopt_deadlines(const adoption *adoption) {
    throng_world *world = adoption->world;
    for (size_t i = 0; i < world->scenario->events.count; i++) {
        const event *event = &world->scenario->events.items[i];
        if (!is_deadline(world->domain, event) || !is_new(adoption, event->identity))
            continue;
        change change = *event->changes;
        change.value = world->events[i].next_tick == UINT64_MAX ? change.mask : 0;
        world->globals[change.word] = changed_word(&change, world->globals[change.word]);
    }
}
