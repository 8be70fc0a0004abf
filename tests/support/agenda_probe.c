#include "support/agenda_probe.h"

#include "systems/minds.h"

uint64_t next_busy_tick_of_minds(const throng_world *world) {
    return minds_next_busy_tick(world);
}

bool leave_out_tick(throng_world *world) {
    crowd *crowd = &world->crowd;
    bool is_busy = minds_next_busy_tick(world) == crowd->tick;
    FOR_AGENTS(row, &crowd->columns)
        is_busy |= crowd->columns.due[row] == crowd_now(crowd);
    crowd->tick += !is_busy;
    return !is_busy;
}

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
