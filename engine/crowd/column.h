/* One column at a time, for the code that makes, grows and hands on all of them. */
#ifndef CROWD_COLUMN_H
#define CROWD_COLUMN_H

#include "crowd/columns.h"

/* The columns are numbered: the crowd's own, the attached ones, then the words. */
enum { KEPT_COLUMN = 5, OWN_COLUMNS, FIXED_COLUMNS = OWN_COLUMNS + SLOT_COUNT };

typedef struct column {
    void *address;
    size_t item_size;
    uint8_t blank;
} column;

#define COLUMN(pointer) ((column){&(pointer), sizeof *(pointer), 0})

static inline column column_at(columns *columns, size_t index) {
    const column own[OWN_COLUMNS] = {COLUMN(columns->cursors), COLUMN(columns->due),
                                     COLUMN(columns->serials), COLUMN(columns->numbers),
                                     COLUMN(columns->keys),    COLUMN(columns->kept)};
    if (index < OWN_COLUMNS)
        return own[index];
    if (index >= FIXED_COLUMNS)
        return COLUMN(columns->words[index - FIXED_COLUMNS]);
    attachment *attachment = &columns->attached[index - OWN_COLUMNS];
    return (column){&attachment->items, attachment->item_size, attachment->blank};
}

static inline char *items_of(column column) {
    return pointer_at(column.address);
}

/* Gives a column new memory, in which the rows in use are copied from `old` or blank, and those up
 * to `rows` are touched. */
bool lay_column(columns *columns, column column, const char *old, size_t capacity, size_t used,
                size_t rows);
bool reserve_calendars(columns *columns, size_t capacity);
void release_spares(columns *columns);

#endif
