/* Giving new agents their walkers. Those who come in alone by one entry are put down in batches,
 * and each group by itself, side by side. */
#include "systems/floor_parts.h"
#include "walk/packing.h"

/* A batch of up to this many needs no memory but the stack. */
enum { SMALL_BATCH = 2048 };

typedef struct newcomers {
    throng_world *world;
    uint32_t entry;
    bool is_group;
    size_t count, capacity;
    uint32_t *rows;
    float *radii;
} newcomers;

static bool needs_walker(throng_world *world, uint32_t row) {
    return !bit_get(world->crowd.columns.vacant, row) &&
           (!walker_of(world, row)->is_placed || !walk_has(world->floor.walk, row));
}

static void select_newcomers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    select_rows(context, begin, end, 1, needs_walker);
}

/* The first selected row from this one on, or else the end. */
static uint32_t next_newcomer(const throng_world *world, uint32_t row) {
    const columns *columns = &world->crowd.columns;
    while (row < columns->used && !bit_get(columns->selected, row))
        row += columns->selected[row / 64] >> row % 64 ? 1 : 64 - row % 64;
    return row;
}

/* A leader that the host chose before the agent's first tick stays. */
static void init_walker_state(const newcomers *in, size_t i) {
    const columns *columns = &in->world->crowd.columns;
    walker_state *walker = walker_of(in->world, in->rows[i]);
    if (!walker->is_guided) {
        walker->leader = in->is_group && i > 0 ? in->rows[0] : THRONG_NONE;
        walker->leader_number = columns->numbers[in->rows[0]];
    }
    walker->next = in->is_group && i + 1 < in->count ? in->rows[i + 1] : THRONG_NONE;
    walker->order = TO_STAND;
    walker->site = THRONG_NONE;
    walker->speed = 0; /* No agent has this speed, so the first order will include the right one. */
    walker->is_placed = true;
}

static bool put_batch(newcomers *in) {
    throng_world *world = in->world;
    throng_put_def def = throng_default_put();
    def.walkers = in->rows;
    def.count = in->count;
    def.site = world->scenario->floor.first_gate +
               (in->entry < world->scenario->entry_count ? in->entry : 0);
    def.radii = in->radii;
    def.together = in->is_group;
    if (in->count > 0 && throng_walk_put(world->floor.walk, &def, NULL) != THRONG_OK)
        return false;
    for (size_t i = 0; i < in->count; i++)
        init_walker_state(in, i);
    for (size_t i = 0; world->scenario->habits_hash != 0 && i < in->count; i++)
        if (!has_group_leader(world, walker_of(world, in->rows[i])))
            give_habits(world, in->rows[i]);
    in->count = 0;
    return true;
}

static bool are_together(const throng_world *world, uint32_t a, uint32_t b) {
    return b < world->crowd.columns.used && has_areas(world) && same_group(&world->places, a, b);
}

static bool put_selected(newcomers in) {
    throng_world *world = in.world;
    const columns *columns = &world->crowd.columns;
    uint64_t salt = ~salt_for(world->def.seed, FOR_WALKING, 0);
    for (uint32_t row = next_newcomer(world, 0), next; row < columns->used; row = next) {
        next = next_newcomer(world, row + 1);
        uint32_t entry = walker_of(world, row)->entry;
        bool joins = in.count > 0 && in.is_group && are_together(world, in.rows[0], row);
        bool is_group = joins || are_together(world, row, next);
        bool fits =
            in.count < in.capacity && (joins || (!is_group && !in.is_group && entry == in.entry));
        if (!fits && !put_batch(&in))
            return false;
        if (walk_has(world->floor.walk, row))
            walkers_remove(&world->floor.walk->walkers, row, ABSENT);
        in.entry = entry;
        in.is_group = is_group;
        in.radii[in.count] = draw_radius(world, row, draw(salt, columns->numbers[row]));
        in.rows[in.count++] = row;
    }
    return put_batch(&in) && walk_pack_crowds(world->floor.walk, NULL, columns->used);
}

/* A large crowd goes down in one batch, whose members need not be tested against one another. */
static bool put_newcomers(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    parallel_for(&world->crowd.team, columns->used / 64, columns->used, select_newcomers, world);
    size_t count = count_selected(columns);
    if (count <= SMALL_BATCH) {
        uint32_t rows[SMALL_BATCH];
        float radii[SMALL_BATCH];
        return put_selected((newcomers){world, .capacity = SMALL_BATCH, rows, radii});
    }
    newcomers in = {world, .capacity = count,
                    .rows = memory_allocate(&world->memory, count, sizeof *in.rows),
                    .radii = memory_allocate(&world->memory, count, sizeof *in.radii)};
    bool done = in.rows && in.radii && put_selected(in);
    RELEASE_ALL(&world->memory, in.rows, in.radii);
    return done;
}

bool put_on_floor(throng_world *world) {
    floor_state *floor = &world->floor;
    const columns *columns = &world->crowd.columns;
    if (!floor->walk)
        return true;
    floor->row_end = MAX(floor->row_end, columns->used);
    uint64_t spawned = world->crowd.spawned - floor->spawned;
    if (!walk_update_routes(floor->walk) ||
        ((spawned > 0 || floor->is_unsure) &&
         !(walk_reserve(floor->walk, columns->used, MIN(spawned, columns->population)) &&
           put_newcomers(world))))
        return false;
    floor->spawned = world->crowd.spawned;
    floor->is_unsure = false;
    return true;
}
