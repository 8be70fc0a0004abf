#include "walk/walkers/walkers.h"

#include "base/random.h"
#include "walk/walkers/parking.h"

/* Newcomers are hashed by squares of this size. */
#define NEWCOMER_SQUARE 1.25F

enum { KEPT_NEWCOMER_BUCKETS = 4096 };

bool walkers_init(walkers *w, memory *memory, const level_layout *layout) {
    w->strip_count = strip_of(layout->size.y) + 1;
    w->square_columns = strip_of(layout->size.x) + 1;
    w->plots = layout->plots;
    w->level_count = layout->count;
    w->levels = memory_zeroed(memory, layout->count, sizeof *w->levels);
    w->strip_starts = memory_zeroed(memory, w->strip_count + 1, sizeof(uint32_t));
    return w->levels && w->strip_starts;
}

void walkers_release(walkers *w, memory *memory) {
    for (size_t i = 0; i < LENGTH(w->columns); i++)
        memory_release(memory, w->columns[i]);
    parking_release(w, memory);
    RELEASE_ALL(memory, w->rows, w->slots, w->arrived, w->boarding, (void *)w->dormant,
                w->strip_starts, w->tiles.items, w->leavers.items, w->scratch.items, w->newcomers,
                w->levels);
}

static size_t grown(size_t capacity, size_t wanted) {
    return (MAX(wanted, capacity + capacity / 8) + 63) / 64 * 64;
}

bool walkers_reserve_rows(walkers *w, memory *memory, size_t rows) {
    size_t old = w->row_capacity, capacity = grown(old, rows);
    if (rows <= old)
        return true;
    if (!memory_extend(memory, &w->rows, old, capacity, sizeof(walker), 0) ||
        !memory_extend(memory, &w->slots, old, capacity, sizeof(uint32_t), (uint8_t)ABSENT) ||
        !memory_extend(memory, &w->arrived, old / 64, capacity / 64, sizeof(uint64_t), 0) ||
        !memory_extend(memory, &w->dormant, old / 64, capacity / 64, sizeof(uint64_t), 0) ||
        !memory_extend(memory, &w->boarding, old / 64, capacity / 64, sizeof(uint64_t), 0))
        return false;
    w->row_capacity = capacity;
    return true;
}

static size_t square_hash(const walkers *w, uint32_t column, uint32_t row) {
    return (size_t)(((uint64_t)row << 32 | column) * GOLDEN_RATIO >> 32) &
           (w->newcomer_capacity - 1);
}

static uint32_t square_of(float coordinate) {
    return (uint32_t)(MAX(coordinate, 0) / NEWCOMER_SQUARE);
}

static uint32_t *bucket_at(const walkers *w, vec at) {
    return &w->newcomers[square_hash(w, square_of(at.x), square_of(at.y))];
}

void walkers_prefetch_insert(const walkers *w, vec at) {
    __builtin_prefetch(bucket_at(w, at), 1);
}

void walkers_prefetch_around(const walkers *w, vec at, bool has_hash) {
    for (int corner = 0; corner < 4 && w->newcomers; corner++) {
        const uint32_t *bucket =
            bucket_at(w, (vec){at.x + (corner & 1 ? WIDEST_PAIR : -WIDEST_PAIR),
                               at.y + (corner & 2 ? WIDEST_PAIR : -WIDEST_PAIR)});
        if (!has_hash) {
            __builtin_prefetch(bucket);
        } else if (*bucket != THRONG_NONE) {
            __builtin_prefetch(&w->next_x[*bucket]);
            __builtin_prefetch(&w->next_y[*bucket]);
            __builtin_prefetch(&w->movers[*bucket]);
        }
    }
}

/* Each bucket is a chain through `movers`, whose part for newcomers only sorting uses otherwise. */
static void hash_newcomer(walkers *w, uint32_t slot) {
    uint32_t *head = bucket_at(w, slot_position(w, slot));
    w->movers[slot] = *head;
    *head = slot;
}

void walkers_hash_newcomers(walkers *w) {
    if (w->count > w->sorted)
        memset(w->newcomers, 0xFF, w->newcomer_capacity * sizeof(uint32_t));
    for (size_t slot = w->sorted; slot < w->count; slot++)
        hash_newcomer(w, (uint32_t)slot);
}

void walkers_forget_newcomers(walkers *w, memory *memory, size_t count, bool expects_more) {
    if (!expects_more && w->newcomer_capacity > KEPT_NEWCOMER_BUCKETS) {
        memory_release(memory, w->newcomers);
        w->newcomers = NULL;
        w->newcomer_capacity = 0;
    } else if (count > 0) {
        while (w->newcomer_capacity > MAX(KEPT_NEWCOMER_BUCKETS, 8 * count))
            w->newcomer_capacity /= 2;
        memset(w->newcomers, 0xFF, w->newcomer_capacity * sizeof(uint32_t));
    }
}

bool walkers_reserve_slots(walkers *w, memory *memory, size_t slots) {
    if (slots <= w->capacity)
        return true;
    size_t capacity = grown(w->capacity, slots);
    for (size_t i = 0; i < LENGTH(w->columns); i++)
        if (!memory_resize(memory, &w->columns[i], w->count, capacity, sizeof(float)))
            return false;
    w->capacity = capacity;
    return true;
}

bool walkers_reserve_newcomers(walkers *w, memory *memory, size_t more) {
    size_t buckets = MAX(w->newcomer_capacity, 256);
    while (buckets < w->count - w->sorted + more)
        buckets *= 2;
    if (!walkers_reserve_slots(w, memory, w->count + more))
        return false;
    if (buckets == w->newcomer_capacity)
        return true;
    if (!memory_extend(memory, &w->newcomers, 0, buckets, sizeof(uint32_t), 0xFF))
        return false;
    w->newcomer_capacity = buckets;
    for (size_t slot = w->sorted; slot < w->count; slot++)
        hash_newcomer(w, (uint32_t)slot);
    return true;
}

static void touch_slots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const walkers *w = context;
    for (size_t i = 0; i < LENGTH(w->columns); i++)
        memory_touch(w->columns[i], w->count + begin, w->count + end, sizeof(float));
}

void walkers_touch(walkers *w, team *team) {
    parallel_for_owners(team, w->capacity - w->count, w->capacity - w->count, touch_slots, w);
}

static level_crowd *level_at(const walkers *w, vec at) {
    return &w->levels[level_in_plots(w->plots, w->level_count, at)];
}

void walkers_record_levels(walkers *w, uint64_t pace) {
    FOR_ARRAY(level, w->levels, w->level_count)
        if (level->people > 0)
            level->record = (level_record){MAX(level->record.most_people, level->people), pace};
}

void walkers_insert(walkers *w, uint32_t row, vec at) {
    ASSERT(w->count < w->capacity && w->newcomers, "a slot was reserved");
    uint32_t slot = w->slots[row] = (uint32_t)w->count++;
    walker *walker = &w->rows[row];
    walker->waypoint = THRONG_NONE;
    walker->kerb = NOT_AT_KERB;
    w->next_x[slot] = w->gait.aim_x[slot] = at.x;
    w->next_y[slot] = w->gait.aim_y[slot] = at.y;
    w->gait.radius[slot] = radius_of(walker);
    w->gait.speed[slot] = walker->speed;
    w->gait.delay[slot] = w->gait.leeway[slot] = 0;
    w->gait.rows[slot] = row;
    level_at(w, at)->people++;
    hash_newcomer(w, slot);
}

void walkers_swap(const walkers *w, uint32_t a, uint32_t b) {
    const gait_columns *gait = &w->gait;
    SWAP(w->slots[gait->rows[a]], w->slots[gait->rows[b]]);
    SWAP(gait->rows[a], gait->rows[b]);
    SWAP(gait->radius[a], gait->radius[b]);
    SWAP(gait->speed[a], gait->speed[b]);
    SWAP(gait->aim_x[a], gait->aim_x[b]);
    SWAP(gait->aim_y[a], gait->aim_y[b]);
    walkers_force_look(w, a);
    walkers_force_look(w, b);
}

void walkers_make_newcomer(walkers *w, uint32_t from) {
    ASSERT(w->count < w->capacity && w->newcomers, "a slot was reserved");
    uint32_t slot = w->slots[w->gait.rows[from]] = (uint32_t)w->count++;
    w->next_x[slot] = w->next_x[from];
    w->next_y[slot] = w->next_y[from];
    copy_gait(&w->gait, slot, &w->gait, from);
    hash_newcomer(w, slot);
}

void walkers_force_look(const walkers *w, uint32_t slot) {
    w->gait.leeway[slot] = 0;
    if (slot < w->parked && w->next_y[slot] != VACATED)
        parking_recall(w, slot);
}

void walkers_remove(walkers *w, uint32_t row, uint32_t state) {
    mark_active(w, row);
    if (w->slots[row] < w->parked)
        parking_recall(w, w->slots[row]);
    if (w->slots[row] < OUTSIDE) {
        level_at(w, slot_position(w, w->slots[row]))->people--;
        w->next_y[w->slots[row]] = VACATED;
    }
    w->slots[row] = state;
}

typedef struct visit {
    const walkers *walkers;
    box bounds;
    slot_visitor *visitor;
    void *context;
} visit;

static void visit_if_within(const visit *v, uint32_t slot) {
    vec at = slot_position(v->walkers, slot);
    if (at.y != VACATED && box_holds(v->bounds, at))
        v->visitor(v->context, slot, at);
}

/* Sorted slots are in the order of where their walkers were a pace ago. */
uint32_t walkers_first_from(const walkers *w, uint32_t strip, float x) {
    uint32_t slot = w->strip_starts[strip];
    for (uint32_t above = w->strip_starts[strip + 1]; slot < above;) {
        uint32_t middle = slot + (above - slot) / 2;
        slot = w->x[middle] < x ? middle + 1 : slot;
        above = w->x[middle] < x ? above : middle;
    }
    return slot;
}

static void visit_sorted(const visit *v) {
    const walkers *w = v->walkers;
    box before = box_grown(v->bounds, LONGEST_STEP);
    uint32_t last = MIN(strip_of(MAX(before.high.y, 0)), w->strip_count - 1);
    for (uint32_t strip = strip_of(MAX(before.low.y, 0)); strip <= last; strip++) {
        uint32_t slot = walkers_first_from(w, strip, before.low.x),
                 end = w->strip_starts[strip + 1];
        for (; slot < end && w->x[slot] <= before.high.x; slot++)
            visit_if_within(v, slot);
    }
}

static void visit_square(const visit *v, uint32_t column, uint32_t row) {
    const walkers *w = v->walkers;
    for (uint32_t slot = w->newcomers[square_hash(w, column, row)]; slot != THRONG_NONE;
         slot = w->movers[slot])
        if (square_of(w->next_x[slot]) == column && square_of(w->next_y[slot]) == row)
            visit_if_within(v, slot);
}

static void visit_newcomers(const visit *v) {
    const walkers *w = v->walkers;
    uint32_t west = square_of(v->bounds.low.x), east = square_of(v->bounds.high.x);
    uint32_t south = square_of(v->bounds.low.y), north = square_of(v->bounds.high.y);
    if (w->count - w->sorted <= (size_t)(east - west + 1) * (north - south + 1)) {
        for (size_t slot = w->sorted; slot < w->count; slot++)
            visit_if_within(v, (uint32_t)slot);
        return;
    }
    for (uint32_t row = south; row <= north; row++)
        for (uint32_t column = west; column <= east; column++)
            visit_square(v, column, row);
}

void walkers_visit(const walkers *w, box bounds, slot_visitor *visitor, void *context) {
    visit v = {w, bounds, visitor, context};
    if (w->parked > 0)
        parking_visit(w, bounds, visitor, context);
    visit_sorted(&v);
    visit_newcomers(&v);
}

typedef struct body {
    const walkers *walkers;
    vec at;
    radii fitting;
} body;

static void shrink_to_fit(void *context, uint32_t slot, vec at) {
    body *b = context;
    float distance = vec_distance(b->at, at), theirs = b->walkers->gait.radius[slot];
    while (has_any(b->fitting) && distance < metres_of(b->fitting.widest) + theirs)
        b->fitting.widest--;
}

radii walkers_leave_room(const walkers *w, vec at, radii wanted) {
    body b = {w, at, wanted};
    walkers_visit(w, box_around(at, WIDEST_PAIR), shrink_to_fit, &b);
    return b.fitting;
}
