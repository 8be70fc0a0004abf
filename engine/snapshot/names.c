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
                                   {THRONG_ATTRIBUTE, "attribute", "attributes"},
                                   {THRONG_FIELD, "field", "fields"},
                                   {THRONG_DECIDER, "decider", "deciders"},
                                   {THRONG_CHOICE, "desire or option", "desires or options"}};

/* Returns their length. With a null `to`, it only measures them. */
static size_t write_spellings(const throng_scenario *scenario, char *to) {
    size_t length = 0;
    for (const named_kind *each = kinds; each < kinds + LENGTH(kinds); each++) {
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

bool note_spellings(const throng_scenario *scenario, arena *arena, dossier *dossier) {
    size_t length = write_spellings(scenario, NULL);
    return NEW_LIST(arena, &dossier->spellings, length) &&
           write_spellings(scenario, dossier->spellings.items) == length;
}

/* The snapshot's next name of this kind from `*at` on, or null. */
static const char *next_spelling(const dossier *dossier, throng_kind kind, size_t *at) {
    while (*at + 1 < dossier->spellings.count) {
        const char *item = dossier->spellings.items + *at;
        const char *end = memchr(item + 1, '\0', dossier->spellings.count - *at - 1);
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
    throng_error warning;
    describe_error(&warning, THRONG_OK, (source_location){0},
                   "dropped %u %s that the snapshot has and this scenario lacks%s", count,
                   count == 1 ? kind->one : kind->many, names);
    return count == 0 || VECTOR_PUSH(domain->arena.memory, &domain->warnings, warning);
}

enum { NAMES_BYTES = 400, ROOM_FOR_MORE = sizeof ", and more" };

static bool warn_by_name(const dossier *dossier, throng_scenario *scenario, const named_kind *kind,
                         arena *arena) {
    hashes old, fresh;
    uint32_t count = 0;
    for (size_t at = 0; next_spelling(dossier, kind->kind, &at);)
        count++;
    const char **spellings = ARENA_NEW(arena, const char *, count);
    if (!spellings || !hashes_allocate(arena, count, &old) ||
        !hashes_allocate(arena, throng_count(scenario, kind->kind), &fresh))
        return false;
    for (size_t i = 0, at = 0; i < count; i++) {
        spellings[i] = next_spelling(dossier, kind->kind, &at);
        old.items[i] = text_hash(text_of(spellings[i]));
    }
    for (uint32_t i = 0; i < fresh.count; i++)
        fresh.items[i] = text_hash(text_of(throng_name(scenario, kind->kind, i)));
    const uint32_t *places = match_hashes(arena, old, fresh);
    if (!places)
        return false;
    char names[NAMES_BYTES + ROOM_FOR_MORE] = "";
    for (size_t i = 0, length = 0; i < count; i++) {
        if (places[i] != THRONG_NONE || spellings[i][0] == '\0')
            continue;
        if (length + strlen(", ") + strlen(spellings[i]) > NAMES_BYTES) {
            memcpy(names + length, ", and more", ROOM_FOR_MORE);
            break;
        }
        length += (size_t)snprintf(names + length, sizeof names - length, "%s %s",
                                   length ? "," : ":", spellings[i]);
    }
    return warn(&scenario->domain, kind, count_unmatched(places, count), names);
}

/* Version 1 has only hashes, and has none for the kinds that are left empty here. */
static hashes hashes_of_kind(const scenario_hashes *names, const mind_vocabulary *mind,
                             throng_kind kind) {
    const hashes lists[] = {
        [THRONG_GLOBAL] = names->domain.globals, [THRONG_ACTION] = names->domain.actions,
        [THRONG_ENTRY] = names->entries,         [THRONG_AREA] = names->areas,
        [THRONG_ATTRIBUTE] = mind->attributes,   [THRONG_FIELD] = mind->fields,
        [THRONG_DECIDER] = mind->deciders,       [THRONG_CHOICE] = mind->choices};
    return lists[kind];
}

static bool warn_by_count(const memento *past, throng_world *world, arena *arena) {
    scenario_hashes fresh;
    minds_memento minds = {0};
    if (!vocabulary_of(world->scenario, arena, &fresh) || !minds_memento_of(world, arena, &minds))
        return false;
    for (const named_kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        hashes old = hashes_of_kind(&past->names, &past->minds.names, kind->kind);
        const uint32_t *places =
            match_hashes(arena, old, hashes_of_kind(&fresh, &minds.names, kind->kind));
        if (!places || !warn(&world->scenario->domain, kind, count_unmatched(places, old.count),
                             "; the snapshot holds no names"))
            return false;
    }
    return true;
}

bool warn_of_dropped(const dossier *dossier, throng_world *world, arena *arena) {
    if (dossier->spellings.count == 0)
        return warn_by_count(&dossier->memento, world, arena);
    for (const named_kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++)
        if (!warn_by_name(dossier, world->scenario, kind, arena))
            return false;
    return true;
}
