#include "crowd/item_calendar.h"

bool item_calendar_init(item_calendar *items, memory *memory, const kernels *kernels, team *team,
                        size_t count) {
    *items = (item_calendar){empty_calendar(kernels, team), .rows = words_for(count) * 64};
    return memory_extend(memory, &items->ticks, 0, items->rows, sizeof(uint32_t), 0xFF) &&
           calendar_reserve(&items->calendar, memory, items->rows);
}

void item_calendar_release(item_calendar *items, memory *memory) {
    memory_release(memory, items->ticks);
    calendar_release(&items->calendar, memory);
}
