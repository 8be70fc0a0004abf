#include "crowd/column.h"

#include "base/assert.h"

#include <string.h>

static bool add_column(columns *columns, column column) {
    return items_of(column) ||
           lay_column(columns, column, NULL, MAX(columns->capacity, columns->growth.capacity),
                      columns->used, 0);
}

bool columns_add(columns *columns, void *column_address, size_t item_size) {
    column column = {column_address, item_size, 0};
    if (items_of(column) || columns->spare_count == 0 || column_address == &columns->kept)
        return add_column(columns, column);
    uint64_t *spare = columns->spares[--columns->spare_count];
    memset(spare, 0, columns->used * sizeof *spare);
    memcpy(column_address, &spare, sizeof spare);
    return true;
}

void release_spares(columns *columns) {
    while (columns->spare_count > 0)
        memory_release(columns->memory, columns->spares[--columns->spare_count]);
}

bool columns_reserve_spares(columns *columns, const domain *domain, size_t rows) {
    uint32_t wanted = !columns->keys;
    for (uint32_t word = domain->state_words; word < columns->word_count; word++)
        wanted += !columns->words[word];
    for (; columns->spare_count < MIN(wanted, MOST_SPARES); columns->spare_count++) {
        uint64_t *spare = NULL;
        if (!lay_column(columns, COLUMN(spare), NULL, columns->capacity, 0, rows))
            return false;
        columns->spares[columns->spare_count] = spare;
    }
    return true;
}

bool reserve_calendars(columns *columns, size_t capacity) {
    FOR_ARRAY(calendar, columns->calendars, columns->calendar_count)
        if (!calendar_reserve(calendar, columns->memory, capacity))
            return false;
    return true;
}

bool columns_attach(columns *columns, slot slot) {
    attachment *attachment = &columns->attached[slot];
    if (attachment->is_timed) {
        ASSERT(columns->calendar_count < MOST_CALENDARS, "there is a calendar for each timed slot");
        columns->calendar_slots[columns->calendar_count] = slot;
        attachment->calendar = &columns->calendars[columns->calendar_count++];
        *attachment->calendar = empty_calendar(columns->kernels, columns->team);
    }
    if (!add_column(columns, column_at(columns, OWN_COLUMNS + slot)))
        return false;
    columns->attached_slots |= bit_mask(slot);
    return reserve_calendars(columns, columns->capacity);
}

void columns_blank(const columns *columns, const uint32_t *rows, size_t count) {
    bool together = rows[count - 1] - rows[0] == count - 1;
    FOR_BITS(slot, 0, columns->attached_slots) {
        const attachment *column = &columns->attached[slot];
        for (size_t i = 0; i < (together ? 1 : count); i++)
            memset((char *)column->items + rows[i] * column->item_size, column->blank,
                   (together ? count : 1) * column->item_size);
    }
}

bool columns_init(columns *columns, memory *memory, team *team, const kernels *kernels,
                  const domain *domain) {
    uint32_t word_count = domain->state_words + (uint32_t)words_for(domain->action_count);
    *columns = (struct columns){.memory = memory,
                                .team = team,
                                .calendars = {empty_calendar(kernels, team)},
                                .kernels = kernels,
                                .calendar_count = 1,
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
    release_spares(columns);
    for (size_t i = 0; i < FIXED_COLUMNS + columns->word_count; i++)
        memory_release(columns->memory, items_of(column_at(columns, i)));
    FOR_ARRAY(calendar, columns->calendars, columns->calendar_count)
        calendar_release(calendar, columns->memory);
    RELEASE_ALL(columns->memory, columns->growth.items, columns->words, columns->vacant,
                columns->selected, columns->rechecks, columns->completed, columns->watchers,
                columns->watches, columns->open_chunks, columns->filling, columns->chunks_waiting);
}

static bool is_handed_on(const columns *old, size_t index, uint32_t old_fact_words) {
    return index != KEPT_COLUMN && index < FIXED_COLUMNS + old_fact_words &&
           items_of(column_at((columns *)old, index));
}

bool columns_prepare_takeover(columns *fresh, const columns *old, uint32_t old_fact_words) {
    for (size_t i = 0; i < FIXED_COLUMNS + fresh->word_count; i++) {
        column column = column_at(fresh, i);
        if (items_of(column) && !is_handed_on(old, i, old_fact_words) &&
            !lay_column(fresh, column, NULL, old->capacity, old->used, 0))
            return false;
    }
    return reserve_calendars(fresh, old->capacity);
}

void columns_take_over(columns *fresh, columns *old, uint32_t old_fact_words, uint32_t now) {
    for (size_t i = 0; i < FIXED_COLUMNS + old_fact_words; i++) {
        bool unwanted = i >= OWN_COLUMNS && i < FIXED_COLUMNS && !items_of(column_at(fresh, i));
        if (!unwanted && is_handed_on(old, i, old_fact_words))
            memory_swap(column_at(fresh, i).address, column_at(old, i).address, sizeof(void *));
    }
    SWAP(fresh->vacant, old->vacant);
    SWAP(fresh->selected, old->selected);
    SWAP(fresh->rechecks, old->rechecks);
    SWAP(fresh->completed, old->completed);
    SWAP(fresh->open_chunks, old->open_chunks);
    SWAP(fresh->filling, old->filling);
    SWAP(fresh->watchers, old->watchers);
    SWAP(fresh->watches, old->watches);
    memset(fresh->watches, 0, chunks_for(old->capacity) * sizeof *fresh->watches);
    SWAP(fresh->chunks_waiting, old->chunks_waiting);
    fresh->capacity = old->capacity;
    fresh->growth.start = old->growth.start;
    fresh->used = old->used;
    fresh->population = old->population;
    FOR_ARRAY(calendar, fresh->calendars, fresh->calendar_count)
        calendar_mark_range(calendar, 0, fresh->used, now);
}

void columns_touch(columns *columns, size_t first, size_t end) {
    first = MAX(first, columns->used);
    for (size_t i = 0; i < FIXED_COLUMNS + columns->word_count; i++) {
        column column = column_at(columns, i);
        if (items_of(column) && i >= FIXED_COLUMNS && first < end)
            memset(items_of(column) + first * column.item_size, 0,
                   (end - first) * column.item_size);
        else if (items_of(column))
            memory_touch(items_of(column), first, end, column.item_size);
    }
}

/* Passes over the slots that are not in use. */
static size_t next_column(const columns *columns, size_t index) {
    if (++index < OWN_COLUMNS || index >= FIXED_COLUMNS)
        return index;
    uint64_t later = columns->attached_slots >> (index - OWN_COLUMNS);
    return later ? index + lowest_bit(later) : FIXED_COLUMNS;
}

void columns_use_up_to(columns *columns, size_t end) {
    for (size_t i = 0; end > columns->used && i < FIXED_COLUMNS + columns->word_count;
         i = next_column(columns, i)) {
        column column = column_at(columns, i);
        if (items_of(column))
            memset(items_of(column) + (end - 64) * column.item_size,
                   column.address == &columns->due ? 0xFF : column.blank, 64 * column.item_size);
    }
    columns->used = MAX(columns->used, end);
}

void columns_trim(columns *columns, uint32_t now) {
    size_t end = columns->used;
    while (columns->used > 0 && columns->vacant[columns->used / 64 - 1] == UINT64_MAX)
        columns->used -= 64;
    FOR_ARRAY(calendar, columns->calendars, end > columns->used ? columns->calendar_count : 0)
        calendar_forget(calendar, columns->used, end, now);
}

static tick_column timed_column(const columns *columns, uint32_t index, uint32_t now) {
    return (tick_column){index == 0 ? columns->due
                                    : columns->attached[columns->calendar_slots[index]].items,
                         columns->used, now};
}

void columns_update_calendars(columns *columns, uint32_t now) {
    for (uint32_t i = 0; i < columns->calendar_count; i++) {
        tick_column column = timed_column(columns, i, now);
        calendar_update(&columns->calendars[i], &column);
    }
}

uint64_t columns_next_tick(columns *columns, uint64_t tick) {
    uint64_t next = NO_TICK;
    for (uint32_t i = 0; i < columns->calendar_count && next > tick; i++) {
        tick_column column = timed_column(columns, i, (uint32_t)tick & CLOCK_MASK);
        uint64_t own = calendar_next_tick(&columns->calendars[i], &column, tick);
        next = MIN(next, own);
    }
    return next;
}

void columns_validate_calendars(const columns *columns, uint32_t now) {
    for (uint32_t i = 0; i < columns->calendar_count; i++) {
        tick_column column = timed_column(columns, i, now);
        calendar_validate(&columns->calendars[i], &column);
    }
}
