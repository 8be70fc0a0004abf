/* A step is one or more paces. In each, walkers are sorted, look at their routes and are steered;
 * then cars move, and walkers leave by links or come in. */
#include "walk/links/connectors.h"

#include "base/bits.h"
#include "walk/links/squeezing.h"
#include "walk/seats/seating.h"
#include "walk/walkers/parking.h"
#include "walk/walkers/tiles.h"

enum { LOOK_BATCH = 512, KEPT_OUTSIDE = 4096 };

typedef struct pacing {
    const throng_walk *walk;
    steering_job job;
} pacing;

static void list_sighting(const walkers *w, tile *t, uint32_t row, sighting found) {
    if (found == HAS_ARRIVED)
        w->movers[t[0].start + t->arriving++] = row;
    else if (found == ASKS_TO_BOARD)
        w->movers[t[1].start - ++t->boarding] = row;
}

/* Workers list what they see by tile, since they would share the lines of bitmaps of rows. */
static void mark_sightings(walkers *w) {
    w->sleepers = 0;
    FOR_EACH(t, w->tiles) {
        w->sleepers += t->sleepers;
        w->has_arrivals |= t->arriving > 0;
        while (t->arriving > 0)
            bit_set(w->arrived, w->movers[t[0].start + --t->arriving]);
        while (t->boarding > 0)
            bit_set(w->boarding, w->movers[t[1].start - t->boarding--]);
    }
}

/* Rows are scattered through memory, so a batch of them is fetched before any is read. */
static void look_where_due(const throng_walk *walk, tile *t) {
    const walkers *w = &walk->walkers;
    uint32_t due[LOOK_BATCH + DUE_MARGIN];
    for (uint32_t slot = t[0].start, end = t[1].start; slot < end; slot += LOOK_BATCH) {
        uint32_t count =
            walk->kernels->list_due(w->gait.leeway, slot, MIN(end, slot + LOOK_BATCH), due);
        for (uint32_t i = 0; i < count; i++)
            prefetch_walker(w, due[i]);
        for (uint32_t i = 0; i < count; i++)
            list_sighting(w, t, w->gait.rows[due[i]], walk_look_awake(walk, due[i]));
    }
}

static void aim_tiles(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const pacing *pacing = context;
    for (size_t turn = begin; turn < end; turn++) {
        tile *t = tile_in_turn(&pacing->walk->walkers, turn);
        look_where_due(pacing->walk, t);
        t->sleepers = pacing->walk->kernels->aim(&pacing->job, t[0].start, t[1].start);
    }
}

static void steer_tiles(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const pacing *pacing = context;
    for (size_t turn = begin; turn < end; turn++) {
        const tile *t = tile_in_turn(&pacing->walk->walkers, turn);
        pacing->walk->kernels->steer(&pacing->job, t[0].start, t[1].start);
    }
}

static wall_cells cells_of(const edge_grid *grid) {
    return (wall_cells){grid->starts,
                        grid->filed.items,
                        (int)(grid->origin.x * WALL_CELLS_PER_METRE + 0.5F),
                        (int)(grid->origin.y * WALL_CELLS_PER_METRE + 0.5F),
                        (int)grid->columns,
                        (int)grid->rows};
}

static void move_walkers(throng_walk *walk) {
    const walkers *w = &walk->walkers;
    /* The spare columns are idle between sorts, and so can hold what each walker wants. */
    pacing pacing = {
        walk,
        {.x = w->x,
         .y = w->y,
         .gait = w->gait,
         .want_x = w->spare.aim_x,
         .want_y = w->spare.aim_y,
         .next_x = w->next_x,
         .next_y = w->next_y,
         .strip_starts = w->strip_starts,
         .walls = {cells_of(&walk->terrain.index.walls), cells_of(&walk->traffic.walls)},
         .wall_row_count = walk->traffic.sides.count > 0 ? 2 : 1}};
    walk_describe_pace(walk, &pacing.job);
    parallel_for(walk->team, w->tiles.count, w->count - w->parked, aim_tiles, &pacing);
    parallel_for(walk->team, w->tiles.count, w->count - w->parked, steer_tiles, &pacing);
}

/* Sorting is the last thing that can fail, and the first that changes anything. */
static bool take_pace(throng_walk *walk) {
    size_t outside = walk->outside.count;
    if (outside == 0 && walk->outside.capacity > KEPT_OUTSIDE) {
        memory_release(&walk->memory, walk->outside.items);
        memset(&walk->outside, 0, sizeof walk->outside);
    }
    if (!seating_prepare(walk) || !connectors_prepare(walk, &outside) ||
        !walk_reserve_tables(walk) || !note_riders(walk) ||
        !walkers_arrange(&walk->walkers, &walk->memory, walk->team, walk->kernels, outside))
        return false;
    walk_refresh_tables(walk);
    move_walkers(walk);
    mark_sightings(&walk->walkers);
    walk->paces++;
    walkers_record_levels(&walk->walkers, walk->paces);
    count_steered_crossings(walk);
    traffic_drive(&walk->traffic, &walk->terrain, &walk->walkers, walk->pace_seconds,
                  walk_salt(walk, FOR_CARS, walk->paces));
    walk_wake_near_cars(walk);
    seating_run(walk);
    walk_admit(walk);
    walk_take_census(walk);
    connectors_run(walk);
    count_riders_crossings(walk);
    squeeze_in_passages(walk);
    return true;
}

static bool list_arrivals(throng_walk *walk) {
    uint64_t *arrived = walk->walkers.arrived;
    size_t words = walk->walkers.has_arrivals ? walk->walkers.row_capacity / 64 : 0, count = 0;
    for (size_t word = 0; word < words; word++)
        count += arrived[word] ? count_bits(arrived[word]) : 0;
    walk->arrivals.count = 0;
    if (!VECTOR_RESERVE(&walk->memory, &walk->arrivals, count))
        return false;
    uint64_t salt = salt_for(0, FOR_DIGEST, walk->paces);
    for (size_t word = 0; walk->arrivals.count < count; word++)
        FOR_BITS(row, word * 64, arrived[word]) {
            walk->arrivals.items[walk->arrivals.count++] = (uint32_t)row;
            walk->arrival_digest += draw(salt, row);
            arrived[word] = 0;
        }
    walk->walkers.has_arrivals = false;
    return true;
}

/* A step that ran out of memory goes on from the pace at which it stopped. */
throng_status throng_walk_step(throng_walk *walk, const uint32_t **arrived, size_t *arrived_count,
                               throng_error *error) {
    REQUIRE(error, walk && arrived && arrived_count);
    TRY_MEMORY(error, walk_lay_lines(walk) && walk_update_routes(walk));
    while (walk->paces < (walk->steps + 1) * walk->paces_a_tick)
        TRY_MEMORY(error, walk_clear_exits(walk) && take_pace(walk));
    TRY_MEMORY(error, walk_clear_exits(walk) && list_arrivals(walk));
    walk->steps++;
    sample_shapes(walk);
    walk_validate(walk);
    *arrived = walk->arrivals.items;
    *arrived_count = walk->arrivals.count;
    return THRONG_OK;
}

bool walk_is_at_rest(const throng_walk *walk) {
    return walk->walkers.count == 0 && walk->outside.count == 0 && walk->traffic.lanes.count == 0 &&
           connectors_are_at_rest(walk) && walk_is_up_to_date(walk) && walk->delays.is_quiet;
}

void walk_skip_steps(throng_walk *walk, uint64_t steps) {
    walk->delays.totals.must_review = false;
    walk->steps += steps;
    walk->paces += steps * walk->paces_a_tick;
    walk->rounds += steps * walk->paces_a_tick;
}
