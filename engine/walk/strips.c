/* Sorting walkers into strips. A pace leaves them nearly in order, so each strip is put right by
 * itself, from those who stayed in it and the few who crossed over from either side. The cost
 * follows the crowd, and not the size of the floor. */
#include "walk/walkers.h"

enum { KEPT_NEWCOMER_BUCKETS = 4096, SHORT_RUN = 16, LINE_ITEMS = CACHE_LINE / sizeof(float) };

typedef struct sorting {
    walkers *walkers;
    size_t keys_each; /* Each worker has this many keys, and as many spare. */
    /* Neighbouring rows lie in any strips, so workers that wrote the rows' new slots would all
     * write to the same cache lines. If this is set, they leave each new slot in the old slot's
     * `rows`, and a pass over the rows then fetches it from there. */
    bool forwards;
} sorting;

/* Positive floats are in the same order as their bits. */
static uint64_t key_of(const walkers *w, uint32_t slot) {
    uint32_t bits;
    memcpy(&bits, &w->next_x[slot], sizeof bits);
    return (uint64_t)bits << 32 | slot;
}

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

/* Merges the sorted runs on either side of `middle`, from the top down. */
static void merge(uint64_t *keys, size_t middle, size_t count, uint64_t *spare) {
    memcpy(spare, keys + middle, (count - middle) * sizeof *keys);
    for (size_t left = count - middle; left > 0; left--) {
        uint64_t key = spare[left - 1];
        for (; middle > 0 && keys[middle - 1] > key; middle--)
            keys[middle - 1 + left] = keys[middle - 1];
        keys[middle - 1 + left] = key;
    }
}

static void merge_sort(uint64_t *keys, size_t count, uint64_t *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(keys, count);
        return;
    }
    merge_sort(keys, count / 2, spare);
    merge_sort(keys + count / 2, count - count / 2, spare);
    merge(keys, count / 2, count, spare);
}

/* Lists those bound north from the front of the strip's part of `movers`, and those bound south
 * from the back. Each is written before it is known to count, which saves a branch. */
static void find_movers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const walkers *w = ((sorting *)context)->walkers;
    for (size_t index = begin; index < end; index++) {
        strip *s = &w->strips[index];
        uint32_t first = s[0].start, last = s[1].start, north = first, south = last, gone = 0;
        for (uint32_t slot = first; slot < last; slot++) {
            int32_t shift = (int32_t)(w->next_y[slot] * STRIPS_PER_METRE) - (int32_t)index;
            bool is_gone = w->next_y[slot] == VACATED;
            w->movers[north] = w->movers[south - 1] = slot;
            north += shift > 0;
            south -= shift < 0 && !is_gone;
            gone += is_gone;
        }
        s->northward = north - first;
        s->southward = last - south;
        s->staying = south - north - gone;
    }
}

/* Leaves the count of each strip's newcomers in the next strip's `first_new`. */
static void count_newcomers(walkers *w) {
    for (size_t index = 0; index <= w->strip_count; index++)
        w->strips[index].first_new = 0;
    for (size_t slot = w->sorted; slot < w->count; slot++)
        if (w->next_y[slot] != VACATED)
            w->strips[strip_of(w->next_y[slot]) + 1].first_new++;
}

/* Returns the most keys that one strip will need. Nobody is in the first or the last. */
static size_t lay_out_strips(walkers *w) {
    uint32_t start = 0, first_new = (uint32_t)w->sorted, most = 0;
    for (strip *s = w->strips + 1; s < w->strips + w->strip_count; s++) {
        uint32_t newcomers = s[1].first_new;
        uint32_t count = s[-1].northward + s->staying + s[1].southward + newcomers;
        s->next_start = start;
        s[1].first_new = first_new;
        s[1].next_start = start += count;
        first_new += newcomers;
        most = MAX(most, count);
    }
    w->strips[1].first_new = (uint32_t)w->sorted;
    return (size_t)most + 1;
}

/* Lists each strip's newcomers in `movers`. That advances the next strip's `first_new` from the
 * start of this strip's newcomers to the start of its own. */
static void list_newcomers(walkers *w) {
    for (size_t slot = w->sorted; slot < w->count; slot++)
        if (w->next_y[slot] != VACATED)
            w->movers[w->strips[strip_of(w->next_y[slot]) + 1].first_new++] = (uint32_t)slot;
}

static size_t key_stayers(const walkers *w, uint32_t index, uint64_t *keys) {
    size_t count = 0;
    for (uint32_t slot = w->strips[index].start, end = w->strips[index + 1].start; slot < end;
         slot++) {
        keys[count] = key_of(w, slot);
        count += (int32_t)(w->next_y[slot] * STRIPS_PER_METRE) == (int32_t)index;
    }
    insertion_sort(keys, count);
    return count;
}

static size_t key_incomers(const walkers *w, const strip *s, uint64_t *keys, uint64_t *spare) {
    size_t north = s[-1].northward, south = s[1].southward, fresh = s[1].first_new - s->first_new;
    for (size_t i = 0; i < north; i++)
        keys[i] = key_of(w, w->movers[s[-1].start + i]);
    for (size_t i = 0; i < south; i++)
        keys[north + i] = key_of(w, w->movers[s[2].start - 1 - i]);
    for (size_t i = 0; i < fresh; i++)
        keys[north + south + i] = key_of(w, w->movers[s->first_new + i]);
    insertion_sort(keys, north);
    insertion_sort(keys + north, south);
    merge_sort(keys + north + south, fresh, spare);
    merge(keys, north, north + south, spare);
    merge(keys, north + south, north + south + fresh, spare);
    return north + south + fresh;
}

typedef struct column_move {
    void *to;
    const void *from;
} column_move;

/* A strip is too short for the processor to fetch ahead by itself, so the next column is asked for
 * meanwhile. Most walkers come from the slots that follow `source`. */
static void gather_column(const column_move *move, const uint64_t *keys, size_t count,
                          size_t source, size_t first) {
    char *restrict to = (char *)move->to + first * sizeof(float);
    const char *restrict from = move->from;
    size_t i = 0;
    for (; i + LINE_ITEMS <= count; i += LINE_ITEMS) {
        __builtin_prefetch((const float *)move[1].from + source + i);
        __builtin_prefetch((float *)move[1].to + first + i, 1);
        uint32_t line[LINE_ITEMS];
#pragma GCC unroll 16
        for (size_t k = 0; k < LINE_ITEMS; k++)
            memcpy(&line[k], from + (uint32_t)keys[i + k] * sizeof(float), sizeof(float));
        memcpy(to + i * sizeof(float), line, sizeof line);
    }
    for (; i < count; i++)
        memcpy(to + i * sizeof(float), from + (uint32_t)keys[i] * sizeof(float), sizeof(float));
}

/* Copies a column at a time, since the columns all fall on the same few sets of the cache. */
static void gather(const walkers *w, const strip *s, const uint64_t *keys, size_t count) {
    const gait_columns from = w->gait, to = w->spare;
    const column_move moves[] = {{w->x, w->next_x},        {w->y, w->next_y},
                                 {to.aim_x, from.aim_x},   {to.aim_y, from.aim_y},
                                 {to.radius, from.radius}, {to.speed, from.speed},
                                 {to.delay, from.delay},   {to.leeway, from.leeway},
                                 {to.rows, from.rows},     {to.rows, from.rows}};
    for (size_t column = 0; column + 1 < LENGTH(moves); column++)
        gather_column(&moves[column], keys, count, s->start, s->next_start);
}

static void note_new_slots(const sorting *job, uint32_t first, const uint64_t *keys, size_t count) {
    const walkers *w = job->walkers;
    if (job->forwards)
        for (uint32_t i = 0; i < count; i++)
            w->gait.rows[(uint32_t)keys[i]] = first + i;
    else
        for (uint32_t slot = first; slot < first + count; slot++)
            w->slots[w->spare.rows[slot]] = slot;
}

static void fetch_new_slots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const walkers *w = context;
    const uint32_t *restrict forwarded = w->gait.rows;
    for (uint32_t *restrict slot = w->slots + begin * 64; slot < w->slots + end * 64; slot++)
        if (*slot < OUTSIDE)
            *slot = forwarded[*slot];
}

static void sort_strips(void *context, size_t begin, size_t end, uint32_t worker) {
    const sorting *job = context;
    const walkers *w = job->walkers;
    uint64_t *keys = w->keys.items + 2 * job->keys_each * worker, *spare = keys + job->keys_each;
    for (size_t index = begin; index < end; index++) {
        const strip *s = &w->strips[index];
        if (s[0].next_start == s[1].next_start)
            continue;
        size_t stayers = key_stayers(w, (uint32_t)index, keys);
        size_t count = stayers + key_incomers(w, s, keys + stayers, spare);
        merge(keys, stayers, count, spare);
        gather(w, s, keys, count);
        note_new_slots(job, s->next_start, keys, count);
    }
}

static void forget_newcomers(walkers *w, memory *memory, size_t expected) {
    if (expected == 0 && w->newcomer_capacity > KEPT_NEWCOMER_BUCKETS) {
        memory_release(memory, w->newcomers);
        w->newcomers = NULL;
        w->newcomer_capacity = 0;
    } else if (w->count > w->sorted) {
        memset(w->newcomers, 0xFF, w->newcomer_capacity * sizeof(uint32_t));
    }
}

/* Two workers lose less by sharing lines than by another pass, and so does a small or sparse crowd.
 */
static bool is_worth_forwarding(const walkers *w, const team *team) {
    enum { LEAST_WALKERS = 4096, MOST_ROWS_A_WALKER = 4 };
    return team->size > 2 && w->count >= MAX(LEAST_WALKERS, w->row_capacity / MOST_ROWS_A_WALKER);
}

bool walkers_sort(walkers *w, memory *memory, team *team, size_t expected) {
    sorting job = {w, .forwards = is_worth_forwarding(w, team)};
    parallel_for(team, w->strip_count, w->sorted, find_movers, &job);
    count_newcomers(w);
    job.keys_each = lay_out_strips(w);
    if (!VECTOR_RESERVE(memory, &w->keys, 2 * job.keys_each * team->size))
        return false;
    list_newcomers(w);
    parallel_for(team, w->strip_count, w->count, sort_strips, &job);
    if (job.forwards)
        parallel_for(team, w->row_capacity / 64, w->row_capacity, fetch_new_slots, w);
    forget_newcomers(w, memory, expected);

    for (size_t index = 0; index <= w->strip_count; index++)
        w->strips[index].start = w->strips[index].next_start;
    w->sorted = w->count = w->strips[w->strip_count].start;
    SWAP(w->gait, w->spare);
    return true;
}
