#include "snapshot/snapshot.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `list` names a member. */
#define PART(number, list)                                                                         \
    {                                                                                              \
        number, sizeof *((dossier *)0)->list.items, offsetof(dossier, list.items),                 \
            offsetof(dossier, list.count)                                                          \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

/* A part that a snapshot lacks is empty, and an item that has grown since is filled with zeros. */
const listed_part listed_parts[] = {
    PART(1, settings),
    PART(2, totals),
    PART(3, heritage_names),
    PART(4, fact_ranges),
    PART(5, frames),
    PART(PART_NOTE, note),
    PART(7, spellings),
    PART(10, memento.names.domain.globals),
    PART(11, memento.names.domain.actions),
    PART(12, memento.names.domain.goals),
    PART(13, memento.names.domain.steps),
    PART(14, memento.names.domain.owners),
    PART(15, memento.names.delays),
    PART(16, memento.names.entries),
    PART(17, memento.names.areas),
    PART(18, memento.names.events),
    PART(30, memento.globals),
    PART(31, memento.actions),
    PART(32, memento.entries),
    PART(33, areas_of_version_1),
    PART(34, memento.events_held),
    PART(35, memento.journeys),
    PART(36, memento.bars),
    PART(37, memento.thinkers),
    PART(38, memento.coming),
    PART(39, memento.areas),
    PART(40, memento.area_records),
    PART(50, memento.minds.names.attributes),
    PART(51, memento.minds.names.fields),
    PART(52, memento.minds.names.deciders),
    PART(53, memento.minds.names.choices),
    PART(54, memento.minds.values),
    PART(55, memento.minds.fields),
    PART(56, memento.minds.hazards),
    PART(57, memento.minds.stats),
    PART(58, memento.minds.failures),
    PART(60, memento.event_times.records),
    PART(61, memento.event_times.words),
    PART(70, memento.floor.site_hashes),
    PART(71, memento.floor.ground_hashes),
    PART(72, memento.floor.grounds),
    PART(73, memento.floor.walk.totals),
    PART(74, memento.floor.walk.walkers),
    PART(75, memento.floor.walk.line_lengths),
    PART(76, memento.floor.walk.links),
    PART(77, memento.floor.walk.lanes_due),
    PART(78, memento.floor.walk.cars),
};

const size_t listed_part_count = LENGTH(listed_parts);

#define COLUMN(number, items, count) ((column_part){{number, sizeof *(items), count}, &(items)})

bool column_part_at(columns *columns, uint32_t fact_words, size_t index, column_part *part) {
    size_t rows = columns->used;
    const column_part own[] = {COLUMN(PART_CURSORS, columns->cursors, rows),
                               COLUMN(PART_DUE, columns->due, rows),
                               COLUMN(PART_SERIALS, columns->serials, rows),
                               COLUMN(PART_NUMBERS, columns->numbers, rows),
                               COLUMN(PART_KEYS, columns->keys, rows),
                               COLUMN(PART_VACANT, columns->vacant, rows / 64),
                               COLUMN(PART_DOUBTFUL, columns->doubtful, rows / 64),
                               COLUMN(PART_COMPLETED, columns->completed, rows / 64)};
    uint32_t slot = (uint32_t)(index - LENGTH(own)), word = slot - SLOT_COUNT;
    if (index < LENGTH(own))
        *part = own[index];
    else if (slot < SLOT_COUNT)
        *part = (column_part){
            {PART_FIRST_SLOT + slot, (uint32_t)columns->attached[slot].item_size, rows},
            &columns->attached[slot].items};
    else if (word < fact_words)
        *part = COLUMN(PART_FIRST_FACT_WORD + word, columns->words[word], rows);
    return index < LENGTH(own) + SLOT_COUNT + fact_words;
}
