#include "crowd/columns.h"

#include <string.h>

enum { FIXED_COLUMNS = 6 };

typedef struct column {
    void *address;
    size_t item_size;
} column;

#define COLUMN(pointer) ((column){&(pointer), sizeof *(pointer)})

static column column_at(columns *columns, size_t index) {
    const column fixed[FIXED_COLUMNS] = {COLUMN(columns->cursors), COLUMN(columns->due),
                                         COLUMN(columns->serials), COLUMN(columns->numbers),
                                         COLUMN(columns->keys),    COLUMN(columns->kept)};
    return index < FIXED_COLUMNS ? fixed[index] : COLUMN(columns->words[index - FIXED_COLUMNS]);
}

static char *items_of(column column) {
    char *items;
    memcpy(&items, column.address, sizeof items);
    return items;
}

bool columns_add(columns *columns, void *column_address, size_t item_size) {
    column column = {column_address, item_size};
    if (items_of(column))
        return true;
    if (!memory_resize(columns->memory, column_address, 0, columns->capacity, item_size))
        return false;
    memset(items_of(column), 0, columns->used * item_size);
    return true;
}

bool columns_init(columns *columns, memory *memory, const domain *domain) {
    uint32_t word_count = domain->state_words + (uint32_t)words_for(domain->action_count);
    *columns = (struct columns){.memory = memory,
                                .words = memory_zeroed(memory, word_count, sizeof *columns->words)};
    if (!columns->words)
        return false;
    columns->word_count = word_count;
    bool added = true;
    uint32_t **always[] = {&columns->cursors, &columns->due, &columns->serials, &columns->numbers};
    for (size_t i = 0; i < LENGTH(always); i++)
        added = added && columns_add(columns, always[i], sizeof(uint32_t));
    for (uint32_t word = 0; word < domain->fact_words; word++)
        added = added && columns_add(columns, &columns->words[word], sizeof(uint64_t));
    return added && columns_reserve(columns, 1);
}

void columns_release(columns *columns) {
    for (size_t i = 0; i < FIXED_COLUMNS + columns->word_count; i++)
        memory_release(columns->memory, items_of(column_at(columns, i)));
    void *others[] = {columns->words,    columns->vacant,       columns->selected,
                      columns->doubtful, columns->chunk_starts, columns->chunks_waiting};
    for (size_t i = 0; i < LENGTH(others); i++)
        memory_release(columns->memory, others[i]);
}

static bool grow_bitmap(columns *columns, uint64_t **bitmap, size_t capacity, int fill) {
    size_t old_words = columns->capacity / 64, words = capacity / 64;
    if (!memory_resize(columns->memory, bitmap, old_words, words, sizeof **bitmap))
        return false;
    memset(*bitmap + old_words, fill, (words - old_words) * sizeof **bitmap);
    return true;
}

bool columns_reserve(columns *columns, size_t agents) {
    if (agents <= columns->capacity)
        return true;
    /* The slack spares a full crowd from being copied as soon as someone else arrives. */
    size_t capacity = words_for(MAX(agents + agents / 16, columns->capacity / 2 * 3)) * 64;
    for (size_t i = 0; i < FIXED_COLUMNS + columns->word_count; i++) {
        column column = column_at(columns, i);
        if (items_of(column) && !memory_resize(columns->memory, column.address, columns->used,
                                               capacity, column.item_size))
            return false;
    }
    if (!grow_bitmap(columns, &columns->vacant, capacity, 0xFF) ||
        !grow_bitmap(columns, &columns->selected, capacity, 0) ||
        !grow_bitmap(columns, &columns->doubtful, capacity, 0) ||
        !memory_resize(columns->memory, &columns->chunk_starts, 0, capacity / CHUNK_ROWS + 2,
                       sizeof *columns->chunk_starts) ||
        !memory_resize(columns->memory, &columns->chunks_waiting, 0, capacity / CHUNK_ROWS + 1,
                       sizeof *columns->chunks_waiting))
        return false;
    columns->capacity = capacity;
    return true;
}

void columns_touch(columns *columns, size_t first, size_t end) {
    for (size_t i = 0; i < FIXED_COLUMNS + columns->word_count; i++) {
        column column = column_at(columns, i);
        if (items_of(column))
            memory_touch(items_of(column), MAX(first, columns->used), end, column.item_size);
    }
}

void columns_trim(columns *columns) {
    while (columns->used > 0 && columns->vacant[columns->used / 64 - 1] == UINT64_MAX)
        columns->used -= 64;
}
