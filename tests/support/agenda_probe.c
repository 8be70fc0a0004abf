#include "support/agenda_probe.h"

#include "systems/minds.h"

void mark_everyone(throng_world *world) {
    for (size_t row = 0; row < world->crowd.columns.used; row += 64)
        mark_row(&world->crowd.marks, row, MARK_WAITING);
}

size_t words_to_weigh(const throng_world *world) {
    size_t count = 0;
    FOR_EACH(chunk, world->minds.agenda->chunks)
        count += count_bits(chunk->stale[DECIDING]);
    return count;
}
