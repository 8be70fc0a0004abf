/* Sorting walkers into strips. A pace leaves them nearly in order. Each tile first sends away the
 * few who have left it or their strip, and then puts right those who stayed and merges in those
 * who were sent to it. The cost follows the crowd, and not the size or the shape of the floor. */
#include "base/bits.h"
#include "walk/walkers/tiles.h"

/* A smaller crowd stays in the caches. */
enum { LEAST_PREFETCHED = 100000 };

typedef struct sorting {
    walkers *walkers;
    const steering_kernels *kernels;
    size_t unparked;
    size_t scratch_each; /* Each worker has this many items of scratch, and as many spare. */
    /* Neighbouring rows lie in any tiles, so workers that wrote the rows' new slots would all
     * write to the same cache lines. If this is set, they leave each new slot in the old slot's
     * `movers`, and a pass over the rows then fetches it from there. */
    bool forwards;
} sorting;

/* Walkers who are bound for one tile, as a chain through `movers`. */
typedef struct convoy {
    tile *to;
    uint32_t first, last, count;
} convoy;

static void deliver(const walkers *w, const convoy *c) {
    if (c->count == 0)
        return;
    w->movers[c->last] =
        atomic_exchange_explicit(&c->to->first_incomer, c->first, memory_order_relaxed);
    atomic_fetch_add_explicit(&c->to->incomers, c->count, memory_order_relaxed);
}

static tile *tile_for(const walkers *w, uint64_t rank) {
    tile *t = w->tiles.items;
    for (size_t count = w->tiles.count; count > 1; count -= count / 2)
        t = t[count / 2].rank <= rank ? t + count / 2 : t;
    return t;
}

static inline void send(const walkers *w, convoy *c, uint32_t slot) {
    if (w->next_y[slot] == VACATED)
        return;
    uint64_t rank = ranked_slot(w, slot).rank;
    if (c->count == 0 || rank < c->to[0].rank || rank >= c->to[1].rank) {
        deliver(w, c);
        *c = (convoy){tile_for(w, rank), slot, slot, 0};
    }
    w->movers[c->last] = slot;
    c->last = slot;
    c->count++;
}

/* A bit for each of the tile's old slots. */
static uint64_t *leavers_of(const walkers *w, const tile *t) {
    return w->leavers.items + (t->old_start - w->parked) / 64 + (t - w->tiles.items);
}

static tile_edge edge_of(const tile *t) {
    tile_edge edge = {.strip = (int32_t)(t->rank >> RANK_STRIP_SHIFT)};
    uint32_t x_bits = (uint32_t)(t->rank >> RANK_Y_BITS);
    memcpy(&edge.x, &x_bits, sizeof edge.x);
    return edge;
}

/* Those bound north and those bound south go apart, so that each chain is nearly in order. */
static void send_leavers(const sorting *job, tile *t) {
    const walkers *w = job->walkers;
    uint32_t first = t[0].old_start, count = t[1].old_start - first;
    uint64_t *leavers = leavers_of(w, t);
    t->stayers = job->kernels->find_leavers(&(leaver_search){w->y + first, w->next_x + first,
                                                             w->next_y + first, count, edge_of(t),
                                                             edge_of(t + 1), leavers});
    convoy convoys[2] = {{0}};
    FOR_MARKED(i, leavers, words_for(count))
        send(w, &convoys[w->next_y[first + i] > w->y[first + i]], first + (uint32_t)i);
    deliver(w, &convoys[0]);
    deliver(w, &convoys[1]);
}

/* Each tile also sends on an equal share of those who are not yet sorted. */
static void send_from_tiles(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const sorting *job = context;
    const walkers *w = job->walkers;
    for (size_t turn = begin; turn < end; turn++)
        send_leavers(job, tile_in_turn(w, turn));
    size_t unsorted = job->unparked + w->count - w->sorted;
    size_t each = unsorted / MAX(w->tiles.count, 1) + 1;
    convoy c = {0};
    for (size_t i = each * begin; i < MIN(each * end, unsorted); i++)
        send(w, &c, unsorted_slot(w, job->unparked, i));
    deliver(w, &c);
}

/* Returns the most scratch that one tile will need. */
static size_t lay_out_tiles(const walkers *w, uint32_t start) {
    uint32_t most = 0;
    FOR_EACH(t, w->tiles) {
        uint32_t count = t->stayers + atomic_load_explicit(&t->incomers, memory_order_relaxed);
        t->start = start;
        start += count;
        most = MAX(most, count);
    }
    w->tiles.items[w->tiles.count].start = start;
    return (size_t)most + 2 * GATHER_MARGIN;
}

static void rank_stayers(const walkers *w, const tile *t, ranked *stayers) {
    const uint64_t *leavers = leavers_of(w, t);
    const float *x = w->next_x, *y = w->next_y;
    ranked *next = stayers;
    for (uint32_t first = t[0].old_start, end = t[1].old_start; first < end; first += 64)
        FOR_BITS(slot, first, ~*leavers++ & lowest_bits(MIN(end - first, 64)))
            *next++ = (ranked){rank_of(x[slot], y[slot]), (uint32_t)slot};
    sort_nearly_ranked(stayers, t->stayers);
    next->rank = UINT64_MAX;
}

/* A chain mostly runs up through the slots, but each link would wait for the one before. Returns
 * the slot up to which it has now been fetched. */
static uint32_t prefetch_chain(const walkers *w, uint32_t slot, uint32_t fetched) {
    enum { AHEAD = 384, LINE_ITEMS = CACHE_LINE / sizeof(float) };
    if (slot < w->parked || slot + AHEAD >= w->sorted || w->sorted - w->parked < LEAST_PREFETCHED)
        return fetched;
    for (fetched = fetched - slot <= AHEAD + LINE_ITEMS ? fetched : slot; fetched < slot + AHEAD;
         fetched += LINE_ITEMS) {
        __builtin_prefetch(w->movers + fetched);
        __builtin_prefetch(w->next_x + fetched);
        __builtin_prefetch(w->next_y + fetched);
    }
    return fetched;
}

static size_t rank_incomers(const walkers *w, const tile *t, ranked *incomers, ranked *spare) {
    uint32_t count = 0, fetched = 0;
    for (uint32_t slot = atomic_load_explicit(&t->first_incomer, memory_order_relaxed);
         slot != THRONG_NONE; slot = w->movers[slot]) {
        fetched = prefetch_chain(w, slot, fetched);
        incomers[count++] = ranked_slot(w, slot);
    }
    sort_ranked(incomers, count, spare);
    incomers[count].rank = UINT64_MAX;
    return count;
}

/* Both lists end with a rank that is above all others. */
static void merge_slots(const ranked *stayer, const ranked *incomer, uint32_t *slots) {
    for (;; *slots++ = incomer++->slot) {
        for (uint64_t rank = incomer->rank; stayer->rank < rank;)
            *slots++ = stayer++->slot;
        if (incomer->rank == UINT64_MAX)
            return;
    }
}

static void gather(const sorting *job, const tile *t, const uint32_t *sources, uint32_t *scratch) {
    const walkers *w = job->walkers;
    const gait_columns from = w->gait, to = w->spare;
    job->kernels->gather(&(gathering){{{w->x, w->next_x},
                                       {w->y, w->next_y},
                                       {to.aim_x, from.aim_x},
                                       {to.aim_y, from.aim_y},
                                       {to.radius, from.radius},
                                       {to.speed, from.speed},
                                       {to.delay, from.delay},
                                       {to.leeway, from.leeway},
                                       {to.rows, from.rows}},
                                      sources,
                                      t[0].start,
                                      t[1].start,
                                      t[0].old_start,
                                      t[1].old_start,
                                      scratch});
}

static void note_new_slots(const sorting *job, const tile *t, const uint32_t *sources) {
    const walkers *w = job->walkers;
    const uint32_t *rows = w->spare.rows, first = t[0].start, end = t[1].start;
    uint32_t *forwarded = w->movers, *slots = w->slots;
    if (job->forwards)
        for (uint32_t slot = first; slot < end; slot++)
            forwarded[sources[slot - first]] = slot;
    else
        for (uint32_t slot = first; slot < end; slot++)
            slots[rows[slot]] = slot;
}

static uint32_t first_strip_from(uint64_t rank) {
    return (uint32_t)((rank + (UINT64_C(1) << RANK_STRIP_SHIFT) - 1) >> RANK_STRIP_SHIFT);
}

/* Sets the start of each strip whose west end is in the tile. */
static void note_strip_starts(const walkers *w, const tile *t) {
    enum { LEAP = 16 };
    uint32_t strip = first_strip_from(t[0].rank), last = first_strip_from(t[1].rank);
    uint32_t *starts = w->strip_starts;
    for (uint32_t slot = t[0].start, end = t[1].start; strip < last;) {
        while (slot + LEAP < end && strip_of(w->y[slot + LEAP]) < strip)
            slot += LEAP;
        while (slot < end && strip_of(w->y[slot]) < strip)
            slot++;
        for (size_t stop = slot < end ? strip_of(w->y[slot]) + 1 : last; strip < stop; strip++)
            starts[strip] = slot;
    }
}

static void sort_tiles(void *context, size_t begin, size_t end, uint32_t worker) {
    const sorting *job = context;
    const walkers *w = job->walkers;
    ranked *stayers = w->scratch.items + 2 * job->scratch_each * worker;
    ranked *spare = stayers + job->scratch_each;
    uint32_t *sources = (uint32_t *)spare;
    for (size_t turn = begin; turn < end; turn++) {
        const tile *t = tile_in_turn(w, turn);
        ranked *incomers = stayers + t->stayers + 1;
        rank_stayers(w, t, stayers);
        rank_incomers(w, t, incomers, spare);
        merge_slots(stayers, incomers, sources);
        gather(job, t, sources, sources + job->scratch_each);
        note_new_slots(job, t, sources);
        note_strip_starts(w, t);
    }
}

static void fetch_new_slots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const sorting *job = context;
    const walkers *w = job->walkers;
    const uint32_t *restrict forwarded = w->movers, first = (uint32_t)(w->parked - job->unparked);
    for (uint32_t *restrict slot = w->slots + begin * 64; slot < w->slots + end * 64; slot++)
        if (*slot >= first && *slot < OUTSIDE)
            *slot = forwarded[*slot];
}

/* Two workers lose less by sharing lines than by another pass, and so does a small or sparse crowd.
 */
static bool is_worth_forwarding(const walkers *w, const team *team, size_t count) {
    enum { LEAST_WALKERS = 4096, MOST_ROWS_A_WALKER = 4 };
    return team->size > 2 && count >= MAX(LEAST_WALKERS, w->row_capacity / MOST_ROWS_A_WALKER);
}

bool walkers_sort(walkers *w, memory *memory, team *team, const steering_kernels *kernels,
                  size_t parked) {
    ASSERT(parked == 0 || parked >= w->parked, "the parked slots grow, or are all given up");
    sorting job = {w, kernels, .unparked = parked == 0 ? w->parked : 0};
    size_t count = w->count - w->parked + job.unparked;
    job.forwards = is_worth_forwarding(w, team, count);
    if (!cut_tiles(w, memory, team, job.unparked) ||
        !VECTOR_RESERVE(memory, &w->leavers, count / 64 + w->tiles.count + 1))
        return false;
    parallel_for(team, w->tiles.count, count, send_from_tiles, &job);
    job.scratch_each = lay_out_tiles(w, (uint32_t)parked);
    if (!VECTOR_RESERVE(memory, &w->scratch, 2 * job.scratch_each * team->size)) {
        walkers_hash_newcomers(w);
        return false;
    }
    parallel_for(team, w->tiles.count, count, sort_tiles, &job);
    if (job.forwards)
        parallel_for(team, w->row_capacity / 64, w->row_capacity, fetch_new_slots, &job);
    w->parked = parked;
    w->sorted = w->count = w->tiles.items[w->tiles.count].start;
    SWAP(w->gait, w->spare);
    return true;
}
