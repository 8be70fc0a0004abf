#include "walk/walkers/parking.h"

#include "base/bits.h"

/* Parking starts once there are so many sleepers, and twice as many as there are awake. Until then
 * it is tried in one pace of TRIAL_PACES. */
enum { LEAST_SLEEPERS = 128, SLEEPERS_FOR_EACH_AWAKE = 2, TRIAL_PACES = 16 };
/* The parked slots grow by at most a part of the crowd in a pace, and are given up once a part of
 * them would be free. */
enum { GROWTH_PARTS = 16, LEAST_GROWTH = 256, FREE_PARTS = 4 };

static uint32_t square_index(const parking *p, uint32_t column, uint32_t row) {
    return (row * p->columns + column) & (p->square_count - 1);
}

static parking_square *square_at(const parking *p, float x, float y) {
    return &p->squares[square_index(p, strip_of(x), strip_of(y))];
}

static uint64_t marks_in(const parking *p, size_t word) {
    return atomic_load_explicit(&p->marks[word], memory_order_relaxed);
}

static bool is_marked(const parking *p, uint32_t slot) {
    return marks_in(p, slot / 64) & bit_mask(slot);
}

static void set_marks(parking *p, size_t word, uint64_t bits) {
    if ((marks_in(p, word) & bits) == bits)
        return;
    atomic_fetch_or_explicit(&p->marks[word], bits, memory_order_relaxed);
    if (!atomic_load_explicit(&p->has_marks, memory_order_relaxed))
        atomic_store_explicit(&p->has_marks, true, memory_order_relaxed);
}

static void keep_marks(parking *p, size_t word, uint64_t kept) {
    atomic_store_explicit(&p->marks[word], marks_in(p, word) & kept, memory_order_relaxed);
}

void parking_recall(const walkers *w, uint32_t slot) {
    set_marks(w->parking, slot / 64, bit_mask(slot));
}

void parking_release(walkers *w, memory *memory) {
    parking *p = w->parking;
    if (p)
        RELEASE_ALL(memory, p->squares, p->next, (void *)p->marks, p);
    w->parking = NULL;
}

static bool create_parking(walkers *w, memory *memory) {
    parking *p = w->parking = memory_zeroed(memory, 1, sizeof *p);
    if (!p)
        return false;
    p->columns = w->square_columns;
    p->first_free = THRONG_NONE;
    p->square_count = 64;
    while (p->square_count < MIN(w->count / 2, (size_t)p->columns * w->strip_count))
        p->square_count *= 2;
    if (memory_extend(memory, &p->squares, 0, p->square_count, sizeof *p->squares, 0xFF))
        return true;
    parking_release(w, memory);
    return false;
}

/* `next` and `marks` have room for every slot. */
static bool follow_capacity(walkers *w, memory *memory) {
    parking *p = w->parking;
    size_t words = w->capacity / 64;
    if (words == p->mark_words)
        return true;
    if (!memory_resize(memory, &p->next, w->parked, w->capacity, sizeof *p->next) ||
        !memory_extend(memory, &p->marks, p->mark_words, words, sizeof *p->marks, 0))
        return false;
    p->mark_words = words;
    return true;
}

/* Whoever can affect a walker is in its square or one of the eight round that. */
static void need_squares_round(const walkers *w, float x, float y) {
    parking *p = w->parking;
    uint32_t column = strip_of(x), row = strip_of(y);
    for (uint32_t north = 0; north < 3; north++) {
        for (uint32_t east = 0; east < 3; east++) {
            parking_square *s = &p->squares[square_index(p, column + east - 1, row + north - 1)];
            atomic_store_explicit(&s->needed_at, p->round, memory_order_relaxed);
            if (s->first != THRONG_NONE)
                parking_recall(w, s->first);
        }
    }
}

/* The items of these two passes are the words of slots that are not wholly parked. */
static size_t first_slot_of(const walkers *w, size_t item) {
    return MIN(MAX((w->parked / 64 + item) * 64, w->parked), w->count);
}

static void find_needed_squares(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const walkers *w = context;
    for (size_t slot = first_slot_of(w, begin), stop = first_slot_of(w, end); slot < stop; slot++)
        if (w->gait.leeway[slot] != ASLEEP && w->next_y[slot] != VACATED)
            need_squares_round(w, w->next_x[slot], w->next_y[slot]);
}

static void mark_unneeded(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const walkers *w = context;
    parking *p = w->parking;
    for (size_t item = begin; item < end; item++) {
        uint64_t bits = 0;
        for (size_t slot = first_slot_of(w, item); slot < first_slot_of(w, item + 1); slot++) {
            const parking_square *s = square_at(p, w->next_x[slot], MAX(w->next_y[slot], 0));
            bits |=
                (uint64_t)((w->gait.leeway[slot] == ASLEEP) & (w->next_y[slot] != VACATED) &
                           (atomic_load_explicit(&s->needed_at, memory_order_relaxed) != p->round))
                << slot % 64;
        }
        set_marks(p, w->parked / 64 + item, bits);
    }
}

static void for_unparked_slots(walkers *w, team *team, parallel_job *job) {
    parallel_for(team, words_for(w->count) - w->parked / 64, w->count - w->parked, job, w);
}

/* The marks of one word that are for slots from `first` to `end` - 1. */
static uint64_t marks_within(const parking *p, size_t word, size_t first, size_t end) {
    uint64_t bits = marks_in(p, word);
    if (bits == 0)
        return 0;
    bits &= word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
    return word == end / 64 ? bits & (bit_mask(end) - 1) : bits;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `slot`. */
#define FOR_MARKED_SLOTS(slot, p, first, end)                                                      \
    for (size_t word = (first) / 64; word < words_for(end); word++)                                \
        FOR_BITS(slot, word * 64, marks_within(p, word, first, end))
/* NOLINTEND(bugprone-macro-parentheses) */

static void free_slot(walkers *w, uint32_t slot) {
    parking *p = w->parking;
    w->next_y[slot] = VACATED;
    p->next[slot] = p->first_free;
    p->first_free = slot;
    p->free_count++;
}

static void report_parking(const walkers *w, uint32_t slot, parking_change change) {
    if (w->parking_hook.on_change)
        w->parking_hook.on_change(w->parking_hook.context, (vec){w->x[slot], w->y[slot]}, change);
}

/* A slot that was vacated while parked keeps its `x` and `y`, and stays filed until now. */
static bool unpark_square(walkers *w, memory *memory, uint32_t member) {
    parking *p = w->parking;
    parking_square *s = square_at(p, w->x[member], w->y[member]);
    while (s->first != THRONG_NONE) {
        uint32_t slot = s->first;
        if (w->next_y[slot] != VACATED) {
            if (!walkers_reserve_newcomers(w, memory, 1))
                return false;
            walkers_make_newcomer(w, slot);
        }
        report_parking(w, slot, ONE_UNPARKS);
        s->first = p->next[slot];
        keep_marks(p, slot / 64, ~bit_mask(slot));
        free_slot(w, slot);
    }
    return true;
}

static size_t count_marks(const parking *p, size_t first, size_t end) {
    size_t count = 0;
    for (size_t word = first / 64; word < words_for(end); word++)
        if (marks_in(p, word))
            count += count_bits(marks_within(p, word, first, end));
    return count;
}

static bool is_too_empty(const walkers *w, size_t more_free) {
    return w->parking->free_count + more_free >
           w->parked / FREE_PARTS + 2 * (size_t)LEAST_GROWTH + w->count / GROWTH_PARTS;
}

typedef enum unparking { UNPARKED, TOO_MANY, OUT_OF_MEMORY } unparking;

static unparking unpark_marked(walkers *w, memory *memory) {
    parking *p = w->parking;
    if (!atomic_load_explicit(&p->has_marks, memory_order_relaxed))
        return UNPARKED;
    if (is_too_empty(w, count_marks(p, 0, w->parked)))
        return TOO_MANY;
    FOR_MARKED_SLOTS(slot, p, 0, w->parked)
        if (is_marked(p, (uint32_t)slot) && !unpark_square(w, memory, (uint32_t)slot))
            return OUT_OF_MEMORY;
    atomic_store_explicit(&p->has_marks, false, memory_order_relaxed);
    return UNPARKED;
}

/* The sort swaps `gait` and `spare`, so a parked walker is in both. */
static void park(walkers *w, uint32_t from) {
    parking *p = w->parking;
    uint32_t slot = p->first_free;
    p->first_free = p->next[slot];
    p->free_count--;
    vec at = slot_position(w, from);
    w->x[slot] = w->next_x[slot] = at.x;
    w->y[slot] = w->next_y[slot] = at.y;
    copy_gait(&w->gait, slot, &w->gait, from);
    copy_gait(&w->spare, slot, &w->gait, from);
    w->slots[w->gait.rows[from]] = slot;
    w->next_y[from] = VACATED;
    parking_square *s = square_at(p, at.x, at.y);
    p->next[slot] = s->first;
    s->first = slot;
    report_parking(w, slot, ONE_PARKS);
}

/* Returns how many were left for lack of a free slot. */
static size_t park_marked(walkers *w) {
    parking *p = w->parking;
    size_t left = 0;
    FOR_MARKED_SLOTS(slot, p, w->parked, w->count) {
        if (p->free_count > 0)
            park(w, (uint32_t)slot);
        else
            left++;
    }
    for (size_t word = w->parked / 64; word < words_for(w->count); word++)
        keep_marks(p, word, 0);
    atomic_store_explicit(&p->has_marks, false, memory_order_relaxed);
    return left;
}

/* Those who were ordered or woken while parked come back first, since they need their squares. */
static unparking unpark_needed(walkers *w, memory *memory, team *team) {
    unparking result = unpark_marked(w, memory);
    if (result != UNPARKED)
        return result;
    w->parking->round++;
    for_unparked_slots(w, team, find_needed_squares);
    return unpark_marked(w, memory);
}

static bool is_worth_parking(size_t sleepers, size_t awake) {
    return sleepers >= LEAST_SLEEPERS && sleepers >= SLEEPERS_FOR_EACH_AWAKE * awake;
}

/* Gives how many slots are to be for parking after the sort, or 0 to bring back everyone. */
static bool plan_parking(walkers *w, memory *memory, team *team, size_t *wanted) {
    size_t awake = w->count - w->parked - w->sleepers;
    *wanted = 0;
    if (w->parked == 0 && !(is_worth_parking(w->sleepers, awake) && w->sorts % TRIAL_PACES == 0))
        return true;
    if ((!w->parking && !create_parking(w, memory)) || !follow_capacity(w, memory))
        return false;
    parking *p = w->parking;
    unparking result = unpark_needed(w, memory, team);
    if (result != UNPARKED)
        return result == TOO_MANY;
    if (!follow_capacity(w, memory))
        return false;
    for_unparked_slots(w, team, mark_unneeded);
    size_t left = park_marked(w), parkable = w->parked - p->free_count + left;
    /* It takes less to go on than to start, and a crowd that outgrows its squares starts again. */
    bool has_outgrown = p->square_count < MIN(w->count / 8, (size_t)p->columns * w->strip_count);
    if (is_worth_parking(parkable * (w->parked > 0 ? 4 : 1), awake) && !has_outgrown)
        *wanted = w->parked + MIN(left, w->count / GROWTH_PARTS + LEAST_GROWTH);
    return true;
}

bool walkers_arrange(walkers *w, memory *memory, team *team, const steering_kernels *kernels,
                     size_t expected) {
    size_t wanted, before = w->parked;
    if (!plan_parking(w, memory, team, &wanted) ||
        !walkers_reserve_newcomers(w, memory, expected) ||
        (wanted > before &&
         !(walkers_reserve_slots(w, memory, w->count + expected + wanted - before) &&
           follow_capacity(w, memory))))
        return false;
    size_t newcomers = w->count - w->sorted;
    if (!walkers_sort(w, memory, team, kernels, wanted))
        return false;
    w->sorts++;
    walkers_forget_newcomers(w, memory, newcomers, expected > 0 || wanted > 0);
    for (size_t slot = wanted; slot > before; slot--) {
        w->spare.rows[slot - 1] = w->gait.rows[slot - 1] = 0;
        free_slot(w, (uint32_t)slot - 1);
    }
    if (wanted == 0 && before > 0)
        report_parking(w, 0, ALL_UNPARK);
    if (wanted == 0)
        parking_release(w, memory);
    return true;
}

static void visit_chain(const walkers *w, box bounds, uint32_t column, uint32_t row,
                        slot_visitor *visit, void *context) {
    const parking *p = w->parking;
    for (uint32_t slot = p->squares[square_index(p, column, row)].first; slot != THRONG_NONE;
         slot = p->next[slot]) {
        vec at = slot_position(w, slot);
        if (at.y != VACATED && box_holds(bounds, at) && strip_of(at.x) == column &&
            strip_of(at.y) == row)
            visit(context, slot, at);
    }
}

void parking_visit(const walkers *w, box bounds, slot_visitor *visit, void *context) {
    uint32_t east = MIN(strip_of(MAX(bounds.high.x, 0)), w->square_columns - 1);
    uint32_t north = MIN(strip_of(MAX(bounds.high.y, 0)), w->strip_count - 1);
    for (uint32_t row = strip_of(MAX(bounds.low.y, 0)); row <= north; row++)
        for (uint32_t column = strip_of(MAX(bounds.low.x, 0)); column <= east; column++)
            visit_chain(w, bounds, column, row, visit, context);
}

void parking_validate(const walkers *w) {
    const parking *p = w->parking;
    size_t filed = 0;
    for (uint32_t i = 0; p && i < p->square_count; i++) {
        for (uint32_t slot = p->squares[i].first; slot != THRONG_NONE; slot = p->next[slot]) {
            ASSERT(slot < w->parked && square_at(p, w->x[slot], w->y[slot]) == &p->squares[i],
                   "a parked walker is filed under its square");
            ASSERT(is_marked(p, slot) ||
                       (w->gait.leeway[slot] == ASLEEP && w->next_y[slot] == w->y[slot]),
                   "a parked walker that is woken or removed is recalled");
            filed++;
        }
    }
    ASSERT(filed + (p ? p->free_count : 0) == w->parked, "a parking slot is filed or free");
    (void)filed;
}
