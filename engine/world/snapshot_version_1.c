/* Working out what a snapshot of version 1 stored differently, or not at all. */
#include "world/snapshot.h"

#include <string.h>

bool split_areas_of_version_1(dossier *dossier, arena *arena) {
    memento *past = &dossier->memento;
    uint32_t count = dossier->areas_of_version_1.count;
    if (!NEW_LIST(arena, &past->areas, count) || !NEW_LIST(arena, &past->area_records, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const area_of_version_1 *area = &dossier->areas_of_version_1.items[i];
        memcpy(&past->area_records.items[i], area->record, sizeof area->record);
        memcpy(&past->areas.items[i], area->state, sizeof area->state);
        past->areas.items[i].centre = (point){NAN, NAN};
    }
    return true;
}

void infer_actions_with_areas(dossier *dossier, const columns *columns) {
    memento *past = &dossier->memento;
    const visitor *visitors = columns->attached[SLOT_VISITORS].items;
    for (uint32_t action = 0; action < past->actions.count; action++)
        past->actions.items[action].needs_area = past->actions.items[action].closed;
    for (size_t row = 0; visitors && row < columns->used; row++) {
        /* An agent at large still has its last visit, but an edit may have renumbered the actions.
         */
        bool has_visited = visitors[row].since != 0 && !dossier->settings.items->edited;
        if ((visitors[row].stage != AT_LARGE || has_visited) &&
            visitors[row].action < past->actions.count)
            past->actions.items[visitors[row].action].needs_area = true;
    }
}
