/* The lists that a snapshot stores: its own, and those of every system. */
#include "snapshot/snapshot.h"

#define OWN_PART(number, list) PART_OF(snapshot_contents, number, list)

static const part_def own_parts[] = {
    OWN_PART(1, settings),
    OWN_PART(2, totals),
    OWN_PART(3, pinned.names),
    OWN_PART(4, pinned.ranges),
    OWN_PART(PART_NOTE, note),
    OWN_PART(7, spellings),
    OWN_PART(10, state.names.domain.globals),
    OWN_PART(11, state.names.domain.actions),
    OWN_PART(12, state.names.domain.goals),
    OWN_PART(13, state.names.domain.steps),
    OWN_PART(14, state.names.domain.owners),
    OWN_PART(15, state.names.delays),
    OWN_PART(16, state.names.entries),
    OWN_PART(17, state.names.areas),
    OWN_PART(18, state.names.events),
    OWN_PART(33, areas_of_version_1),
    OWN_PART(35, journeys_of_version_1),
    OWN_PART(50, state.names.mind.attributes),
    OWN_PART(51, state.names.mind.fields),
    OWN_PART(52, state.names.mind.deciders),
    OWN_PART(53, state.names.mind.choices),
};

/* The part with the lowest number above `after`, out of `best` and these. */
static const part_def *lowest_above(uint32_t after, const part_def *best, const part_def *parts,
                                    size_t count) {
    for (const part_def *part = parts; part < parts + count && part->number != 0; part++) {
        ASSERT(!best || part->number != best->number, "each part has a number of its own");
        if (part->number > after && (!best || part->number < best->number))
            best = part;
    }
    return best;
}

const part_def *next_part_def(const part_def *previous) {
    uint32_t after = previous ? previous->number : 0;
    const part_def *next = lowest_above(after, NULL, own_parts, LENGTH(own_parts));
    FOR_SYSTEMS(each)
        next = lowest_above(after, next, (*each)->parts, LENGTH((*each)->parts));
    return next;
}
