/* Sleepers who are far from everyone awake are parked: they are moved to the first slots, which no
 * pass of a pace visits, and filed by the squares that they stand in. A sleeper neither moves nor
 * wakes unless someone is near, so who is parked never shows in a result. */
#ifndef WALK_WALKERS_PARKING_H
#define WALK_WALKERS_PARKING_H

#include "walk/walkers/walkers.h"

#include <stdatomic.h>

/* It stands for many squares of a large floor, each as wide as a strip. */
typedef struct parking_square {
    uint32_t first;        /* Its parked slots are a chain through `next`. */
    atomic_uint needed_at; /* The last round in which someone awake was in it or beside it. */
} parking_square;

typedef struct parking {
    parking_square *squares;
    uint32_t square_count, columns; /* The count is a power of two. */
    uint32_t *next;                 /* For each parked slot. */
    uint32_t first_free, free_count;
    uint32_t round;
    /* A bit for each slot: a parked one whose square is wanted back, or another that may be parked.
     */
    _Atomic uint64_t *marks;
    size_t mark_words;
    atomic_bool has_marks;
} parking;

/* Brings back those who are needed, parks those who are not, and sorts all who are not parked.
 * Leaves room for `expected` newcomers. A failure changes nothing but slots. */
bool walkers_arrange(walkers *walkers, memory *memory, team *team, const steering_kernels *kernels,
                     size_t expected);
void parking_release(walkers *walkers, memory *memory);
/* Has a parked slot brought back in the next pace. It may run on many threads. */
void parking_recall(const walkers *walkers, uint32_t slot);
/* Visits the parked walkers within a box. */
void parking_visit(const walkers *walkers, box bounds, slot_visitor *visit, void *context);
void parking_validate(const walkers *walkers);

#endif
