/* Walkers. What steering reads is in columns, sorted afresh for each pace into strips; a walker's
 * index there is its slot. What is read less often stays in its row. */
#ifndef WALK_WALKERS_WALKERS_H
#define WALK_WALKERS_WALKERS_H

#include "base/assert.h"
#include "base/bits.h"
#include "base/parallel.h"
#include "simd/steering.h"
#include "walk/floor/level_layout.h"

#include <stdatomic.h>

/* The slot of a row that is on no level. */
#define ABSENT UINT32_MAX
#define OUTSIDE (UINT32_MAX - 1)
/* The `next_y` of a slot whose walker has left it. */
#define VACATED (-1.0F)

typedef enum intent {
    STANDING,
    GOING,    /* It walks to its site, and reports its arrival. */
    ENTERING, /* It walks into its site, past any line, and reports nothing. */
    SETTLING, /* It walks to a spot of its own within the site. */
    LINING_UP
} intent;

typedef enum kerb { NOT_AT_KERB, AT_ROAD, ON_ROAD, AT_CROSSING, ON_CROSSING } kerb;

/* How a walker chooses its routes, as bits. */
typedef enum habit { AVOIDS_STEPS = 1, IGNORES_CROWDS = 2, ALL_HABITS = 3 } habit;

static inline unsigned habits_for(bool step_free, bool ignores_crowds) {
    return (step_free ? AVOIDS_STEPS : 0) | (ignores_crowds ? IGNORES_CROWDS : 0);
}

/* Why a walker is to choose its way again at its next look. */
typedef enum review {
    KEEPS_ROUTE,
    MAY_REVIEW,  /* Another way may have become quicker. */
    MUST_REVIEW, /* The floor has changed. */
    IS_NEW_TO_ZONE
} review;

typedef enum approach_side { FROM_START, FROM_END, FROM_FRONT } approach_side;
typedef enum skirting { GOES_STRAIGHT, SKIRTS_LEFT, SKIRTS_RIGHT } skirting;

/* Snapshots hold this struct as it is, in two parts: up to `hop`, and from there. */
typedef struct walker {
    uint32_t site;     /* Where it is going, or last went. */
    uint32_t leader;   /* The row that it follows, or THRONG_NONE. */
    uint32_t waypoint; /* The waypoint that it is heading for, or THRONG_NONE. */
    union {
        uint32_t queue_index;   /* Its turn in its site's line. */
        uint32_t followed_site; /* For a follower: the site that its waypoint leads to. */
    };
    uint32_t gate;       /* The site by which it will come in, or where it will step off a link. */
    uint32_t ready;      /* The pace at which it may come in, or step off the kerb. */
    uint8_t centimetres; /* Its radius. */
    uint8_t intent, kerb;
    uint8_t is_listed : 1; /* Its row is in the walk's `outside`. */
    uint8_t habits : 7;
    float speed;

    /* These mean something only while it has a waypoint. */
    uint32_t hop;   /* By which it will leave its zone; THRONG_NONE if it heads for its site. */
    uint8_t margin; /* The distance that it keeps from its corner; see bends.h. */
    /* A census writes these two while other threads read the rest. */
    uint8_t review : 4, skirting : 4;
    uint8_t is_on_last_leg; /* It heads for the site's point that follows its waypoint. */
    uint8_t approach : 2;   /* Whence it came to its portal, if it has a margin there. */
    uint8_t is_cut_off : 1; /* Its way leads through a closed door or link. */
    uint8_t faces_door : 5; /* It stands before a closed door or link. */
} walker;

/* A range of bodies' radii, in centimetres. */
typedef struct radii {
    uint8_t narrowest, widest;
} radii;

/* Snapshots hold this struct as it is. */
typedef struct level_record {
    uint64_t most_people;
    uint64_t occupied_until; /* The end of the last pace that anyone began there, or 0. */
} level_record;

typedef struct level_crowd {
    uint64_t people;
    level_record record;
} level_crowd;

typedef enum parking_change { ONE_PARKS, ONE_UNPARKS, ALL_UNPARK } parking_change;

typedef struct parking_hook {
    void (*on_change)(void *context, vec at, parking_change change);
    void *context;
} parking_hook;

typedef struct walkers {
    size_t row_capacity; /* A multiple of 64. */
    walker *rows;
    uint32_t *slots;
    uint64_t *arrived, *boarding; /* Bitmaps of rows. */
    bool has_arrivals;
    /* A world marks here the sleepers that it need not visit. One that wakes loses its mark. */
    _Atomic uint64_t *dormant;

    /* Slots below `parked` hold sleepers in no order. Those from there up to `sorted` are in order
     * of strip and `x`. Newcomers follow, up to `count`. */
    size_t parked, sorted, count, capacity;
    union {
        struct {
            float *x, *y;           /* Positions before the last pace. */
            float *next_x, *next_y; /* Positions now. */
            gait_columns gait, spare;
            uint32_t *movers;
        };
        void *columns[5 + 2 * sizeof(gait_columns) / sizeof(void *)]; /* Each item is four bytes. */
    };

    uint32_t *strip_starts; /* One more than `strip_count`, to mark the end. */
    uint32_t strip_count, square_columns;
    VECTOR(struct tile) tiles;
    VECTOR(uint64_t) leavers;
    VECTOR(struct ranked) scratch;

    struct parking *parking; /* Null unless some slots are for parking. */
    parking_hook parking_hook;
    size_t sleepers; /* How many of the sorted slept in the last pace. */
    uint32_t sorts;

    const level_plot *plots;
    level_crowd *levels;
    uint32_t level_count;

    /* The newcomers' slots, hashed by where they stand. */
    uint32_t *newcomers;
    size_t newcomer_capacity;
} walkers;

bool walkers_init(walkers *walkers, memory *memory, const level_layout *layout);
void walkers_release(walkers *walkers, memory *memory);
bool walkers_reserve_rows(walkers *walkers, memory *memory, size_t rows);
bool walkers_reserve_slots(walkers *walkers, memory *memory, size_t slots);
bool walkers_reserve_newcomers(walkers *walkers, memory *memory, size_t more);
/* Has the system back the slots that are reserved and not in use, so that filling them is quick. */
void walkers_touch(walkers *walkers, team *team);

/* Gives the row a slot, which must have been reserved. */
void walkers_insert(walkers *walkers, uint32_t row, vec at);
/* Starts to fetch what inserting a walker at this point will need. */
void walkers_prefetch_insert(const walkers *walkers, vec at);
/* Starts to fetch the hash of the newcomers round a point, or once that is there, the newcomers. */
void walkers_prefetch_around(const walkers *walkers, vec at, bool has_hash);
/* Vacates the row's slot, if it has one, and leaves it ABSENT or OUTSIDE. */
void walkers_remove(walkers *walkers, uint32_t row, uint32_t state);

/* Notes which levels have anyone at the start of the pace that will end at this one. */
void walkers_record_levels(walkers *walkers, uint64_t pace);

/* Wakes the walker in a slot, and has it look at its route in the next pace. It may run on many
 * threads, for different slots. */
void walkers_force_look(const walkers *walkers, uint32_t slot);
/* The walkers in two slots take each other's, and look again. Positions and delays stay behind. */
void walkers_swap(const walkers *walkers, uint32_t a, uint32_t b);
/* Copies a walker to a new slot, which must have been reserved. */
void walkers_make_newcomer(walkers *walkers, uint32_t from);
void walkers_hash_newcomers(walkers *walkers);
/* Empties the hash of newcomers, of whom it held `count`. It is freed if none are expected. */
void walkers_forget_newcomers(walkers *walkers, memory *memory, size_t count, bool expects_more);

/* strips.c: sorts the slots, and leaves the first `parked` alone. With 0, those who were parked are
 * sorted too. On failure nothing has changed. */
bool walkers_sort(walkers *walkers, memory *memory, team *team, const steering_kernels *kernels,
                  size_t parked);

/* The first slot of a strip whose `x` is no less than this. */
uint32_t walkers_first_from(const walkers *walkers, uint32_t strip, float x);
typedef void slot_visitor(void *context, uint32_t slot, vec at);
/* Visits everyone within a box, in no useful order. */
void walkers_visit(const walkers *walkers, box bounds, slot_visitor *visit, void *context);
/* Those of the wanted radii with which a body at this point would touch no other. */
radii walkers_leave_room(const walkers *walkers, vec at, radii wanted);

static inline uint32_t strip_of(float y) {
    return (uint32_t)(y * STRIPS_PER_METRE);
}

static inline bool is_awake(const walkers *walkers, uint32_t slot) {
    return walkers->gait.leeway[slot] != ASLEEP && walkers->next_y[slot] != VACATED;
}

static inline vec slot_position(const walkers *walkers, uint32_t slot) {
    return (vec){walkers->next_x[slot], walkers->next_y[slot]};
}

static inline void copy_gait(const gait_columns *to, uint32_t slot, const gait_columns *from,
                             uint32_t source) {
    to->aim_x[slot] = from->aim_x[source];
    to->aim_y[slot] = from->aim_y[source];
    to->radius[slot] = from->radius[source];
    to->speed[slot] = from->speed[source];
    to->delay[slot] = from->delay[source];
    to->leeway[slot] = from->leeway[source];
    to->rows[slot] = from->rows[source];
}

static inline bool has_any(radii range) {
    return range.narrowest <= range.widest;
}

static inline float metres_of(uint8_t centimetres) {
    return (float)centimetres / 100;
}

static inline bool is_on_route(const walker *walker) {
    return walker->waypoint != THRONG_NONE &&
           (walker->leader != THRONG_NONE ||
            (walker->intent != STANDING && walker->intent != SETTLING));
}

static inline float radius_of(const walker *walker) {
    return metres_of(walker->centimetres);
}

static inline vec slot_aim(const walkers *walkers, uint32_t slot) {
    return (vec){walkers->gait.aim_x[slot], walkers->gait.aim_y[slot]};
}

/* A row may lie in two lines of the cache. */
static inline void prefetch_walker(const walkers *walkers, uint32_t slot) {
    const walker *own = &walkers->rows[walkers->gait.rows[slot]];
    __builtin_prefetch(own);
    __builtin_prefetch((const char *)(own + 1) - 1);
}

static inline uint32_t slot_of(const walkers *walkers, uint32_t row) {
    return row < walkers->row_capacity ? walkers->slots[row] : ABSENT;
}

/* Starts to fetch what tells how a row's walker is getting on. */
static inline void prefetch_gait(const walkers *walkers, uint32_t row) {
    uint32_t slot = slot_of(walkers, row);
    if (slot >= OUTSIDE)
        return;
    __builtin_prefetch(&walkers->gait.delay[slot]);
    __builtin_prefetch(&walkers->gait.leeway[slot]);
}

/* The bits of 64 rows that are not dormant. */
static inline uint64_t active_rows(const walkers *walkers, size_t word) {
    return word < walkers->row_capacity / 64
               ? ~atomic_load_explicit(&walkers->dormant[word], memory_order_relaxed)
               : UINT64_MAX;
}

/* These two may run on many threads. */
static inline void mark_dormant(const walkers *walkers, uint32_t row) {
    atomic_fetch_or_explicit(&walkers->dormant[row / 64], bit_mask(row), memory_order_relaxed);
}

static inline void mark_active(const walkers *walkers, uint32_t row) {
    if (!(active_rows(walkers, row / 64) & bit_mask(row)))
        atomic_fetch_and_explicit(&walkers->dormant[row / 64], ~bit_mask(row),
                                  memory_order_relaxed);
}

#endif
