/* Telling the host what a restore drops. Things are matched by their hashes, so the names that a
 * snapshot spells out serve only for these warnings. */
#include "snapshot/snapshot.h"

#include <stdio.h>
#include <string.h>

typedef struct named_kind {
    throng_kind kind;
    const char *one, *many;
} named_kind;

static const named_kind kinds[] = {{THRONG_GLOBAL, "global", "globals"},
                                   {THRONG_ACTION, "action", "actions"},
                                   {THRONG_TASK, "task", "tasks"},
                                   {THRONG_ENTRY, "entry", "entries"},
                                   {THRONG_AREA, "area", "areas"},
                                   {THRONG_EVENT, "event", "events"},
                                   {THRONG_TARGET, "target", "targets"},
                                   {THRONG_GOOD, "good", "goods"},
                                   {THRONG_ATTRIBUTE, "attribute", "attributes"},
                                   {THRONG_FIELD, "field", "fields"},
                                   {THRONG_DECIDER, "decider", "deciders"},
                                   {THRONG_CHOICE, "desire or option", "desires or options"}};

/* Returns their length. With a null `to`, it only measures them. */
static size_t write_spellings(const throng_scenario *scenario, char *to) {
    size_t length = 0;
    FOR_ARRAY(each, kinds, LENGTH(kinds)) {
        for (uint32_t i = 0; i < throng_count(scenario, each->kind); i++) {
            const char *name = throng_name(scenario, each->kind, i);
            size_t size = strlen(name) + 1;
            if (to) {
                to[length] = (char)each->kind;
                memcpy(to + length + 1, name, size);
            }
            length += 1 + size;
        }
    }
    return length;
}

bool list_spellings(const throng_scenario *scenario, arena *arena, snapshot_contents *contents) {
    size_t length = write_spellings(scenario, NULL);
    return NEW_LIST(arena, &contents->spellings, length) &&
           write_spellings(scenario, contents->spellings.items) == length;
}

/* The snapshot's next name of this kind from `*at` on, or null. */
static const char *next_spelling(const snapshot_contents *contents, throng_kind kind, size_t *at) {
    while (*at + 1 < contents->spellings.count) {
        const char *item = contents->spellings.items + *at;
        const char *end = memchr(item + 1, '\0', contents->spellings.count - *at - 1);
        if (!end)
            break;
        *at += (size_t)(end + 1 - item);
        if (*item == (char)kind)
            return item + 1;
    }
    return NULL;
}

/* These come after the scenario's own warnings, whatever the limit on those. */
static bool warn(domain *domain, const named_kind *kind, uint32_t count, const char *names) {
    const throng_error *warning = WARNING(
        (source_location){0}, "dropped %u %s that the snapshot has and this scenario lacks%s",
        count, count == 1 ? kind->one : kind->many, names);
    return count == 0 || VECTOR_PUSH(domain->arena.memory, &domain->warnings, *warning);
}

enum { NAMES_BYTES = 400, ROOM_FOR_MORE = sizeof ", and more" };

static bool warn_by_name(const snapshot_contents *contents, throng_scenario *scenario,
                         const named_kind *kind, arena *arena) {
    hashes old, fresh;
    uint32_t count = 0;
    for (size_t at = 0; next_spelling(contents, kind->kind, &at);)
        count++;
    const char **spellings = ARENA_NEW(arena, const char *, count);
    if (!spellings || !hashes_allocate(arena, count, &old) ||
        !hashes_allocate(arena, throng_count(scenario, kind->kind), &fresh))
        return false;
    for (size_t i = 0, at = 0; i < count; i++) {
        spellings[i] = next_spelling(contents, kind->kind, &at);
        old.items[i] = text_hash(text_of(spellings[i]));
    }
    for (uint32_t i = 0; i < fresh.count; i++)
        fresh.items[i] = text_hash(text_of(throng_name(scenario, kind->kind, i)));
    const uint32_t *matches = match_hashes(arena, old, fresh);
    if (!matches)
        return false;
    char names[NAMES_BYTES + ROOM_FOR_MORE] = "";
    for (size_t i = 0, length = 0; i < count; i++) {
        if (matches[i] != THRONG_NONE || spellings[i][0] == '\0')
            continue;
        if (length + strlen(", ") + strlen(spellings[i]) > NAMES_BYTES) {
            memcpy(names + length, ", and more", ROOM_FOR_MORE);
            break;
        }
        length += (size_t)snprintf(names + length, sizeof names - length, "%s %s",
                                   length ? "," : ":", spellings[i]);
    }
    return warn(&scenario->domain, kind, count_unmatched(matches, count), names);
}

/* Version 1 has only hashes, and has none for the kinds that are left empty here. */
static hashes hashes_of_kind(const scenario_hashes *names, throng_kind kind) {
    const hashes lists[] = {[THRONG_GLOBAL] = names->domain.globals,
                            [THRONG_ACTION] = names->domain.actions,
                            [THRONG_ENTRY] = names->entries,
                            [THRONG_AREA] = names->areas,
                            [THRONG_ATTRIBUTE] = names->mind.attributes,
                            [THRONG_FIELD] = names->mind.fields,
                            [THRONG_DECIDER] = names->mind.deciders,
                            [THRONG_CHOICE] = names->mind.choices,
                            [THRONG_TARGET] = names->targets,
                            [THRONG_GOOD] = names->goods};
    return lists[kind];
}

static bool warn_by_count(const saved_state *saved, throng_scenario *scenario,
                          const scenario_hashes *names, arena *arena) {
    FOR_ARRAY(kind, kinds, LENGTH(kinds)) {
        hashes old = hashes_of_kind(&saved->names, kind->kind);
        const uint32_t *matches = match_hashes(arena, old, hashes_of_kind(names, kind->kind));
        if (!matches || !warn(&scenario->domain, kind, count_unmatched(matches, old.count),
                              "; the snapshot holds no names"))
            return false;
    }
    return true;
}

bool warn_of_dropped(const snapshot_contents *contents, throng_scenario *scenario,
                     const scenario_hashes *names, arena *arena) {
    if (contents->spellings.count == 0)
        return warn_by_count(&contents->state, scenario, names, arena);
    FOR_ARRAY(kind, kinds, LENGTH(kinds))
        if (!warn_by_name(contents, scenario, kind, arena))
            return false;
    return true;
}
