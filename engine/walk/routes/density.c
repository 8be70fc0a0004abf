#include "walk/routes/density.h"

bool density_init(density_map *map, memory *memory, box floor) {
    map->columns = (uint32_t)(floor.high.x * DENSITY_CELLS_PER_METRE) + 2;
    map->rows = (uint32_t)(floor.high.y * DENSITY_CELLS_PER_METRE) + 2;
    map->counts = memory_allocate(memory, (size_t)map->columns * map->rows, sizeof *map->counts);
    return map->counts;
}

typedef struct counting {
    const density_map *map;
    const walkers *walkers;
} counting;

/* Slots that follow one another are mostly in the same square, and are added together. */
static void count_slots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const counting *c = context;
    const walkers *w = c->walkers;
    uint8_t *cell = c->map->counts, count = 0;
    for (size_t slot = w->parked + begin; slot < w->parked + end; slot++) {
        if (!is_awake(w, (uint32_t)slot))
            continue;
        size_t row = (size_t)(int)(w->next_y[slot] * DENSITY_CELLS_PER_METRE);
        uint8_t *own = c->map->counts + row * c->map->columns +
                       (int)(w->next_x[slot] * DENSITY_CELLS_PER_METRE);
        if (own != cell) {
            __atomic_fetch_add(cell, count, __ATOMIC_RELAXED);
            cell = own;
            count = 0;
        }
        count++;
    }
    __atomic_fetch_add(cell, count, __ATOMIC_RELAXED);
}

void density_count(density_map *map, const walkers *walkers, team *team) {
    size_t slots = walkers->count - walkers->parked;
    memset(map->counts, 0, (size_t)map->columns * map->rows);
    parallel_for(team, slots, slots, count_slots, &(counting){map, walkers});
}
