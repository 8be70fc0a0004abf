#include "crowd/item_calendar.h"

bool item_calendar_init(item_calendar *items, memory *memory, const kernels *kernels, team *team,
                        size_t count) {
    *items = (item_calendar){.calendar = empty_calendar(kernels, team)};
    return item_calendar_grow(items, memory, count);
}

bool item_calendar_grow(item_calendar *items, memory *memory, size_t count) {
    size_t rows = MAX(words_for(count) * 64, items->rows);
    if (!memory_extend(memory, &items->ticks, items->rows, rows, sizeof(uint32_t), 0xFF) ||
        !calendar_reserve(&items->calendar, memory, rows))
        return false;
    items->rows = rows;
    return true;
}

void item_calendar_release(item_calendar *items, memory *memory) {
    memory_release(memory, items->ticks);
    calendar_release(&items->calendar, memory);
}
