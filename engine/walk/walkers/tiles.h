/* A tile is a stretch of the sorted slots: a part of one strip, or many whole ones. Tiles are cut
 * afresh for each pace to hold about as many walkers each, and every pass of the pace is shared out
 * by them. How they are cut never shows in a result. */
#ifndef WALK_WALKERS_TILES_H
#define WALK_WALKERS_TILES_H

#include "walk/walkers/walkers.h"

#include <stdatomic.h>

typedef struct tile {
    /* It takes the walkers from this rank up to the next tile's. */
    uint64_t rank;
    uint32_t start, old_start; /* Its first slot, after the sort and before it. */
    /* Those who were not in the same strip of it before, as a chain through `movers`. */
    atomic_uint first_incomer, incomers;
    uint32_t stayers, sleepers;
    uint32_t in_turn; /* The index of the tile whose turn in a pass is this tile's index. */
    /* How many of its walkers have just arrived, and how many ask to board a link. Their rows are
     * in the tile's part of `movers`, from the front and from the back. */
    uint32_t arriving, boarding;
} tile;

typedef struct ranked {
    uint64_t rank;
    uint32_t slot;
} ranked;

/* Walkers are sorted by strip, then by x and then by y, so that their order depends on nothing but
 * where they stand. Positive floats are in the same order as their bits. */
enum { RANK_Y_BITS = 16, RANK_STRIP_SHIFT = 32 + RANK_Y_BITS };

static inline uint64_t rank_of(float x, float y) {
    uint32_t x_bits, y_steps = (uint32_t)(int32_t)(y * (STRIPS_PER_METRE * (1 << RANK_Y_BITS)));
    memcpy(&x_bits, &x, sizeof x_bits);
    return (uint64_t)(y_steps >> RANK_Y_BITS) << RANK_STRIP_SHIFT |
           (uint64_t)x_bits << RANK_Y_BITS | (uint16_t)y_steps;
}

/* The slots that are not yet sorted: the first `unparked`, and then the newcomers. */
static inline uint32_t unsorted_slot(const walkers *w, size_t unparked, size_t index) {
    return (uint32_t)(index < unparked ? index : w->sorted + (index - unparked));
}

static inline ranked ranked_slot(const walkers *w, uint32_t slot) {
    return (ranked){rank_of(w->next_x[slot], w->next_y[slot]), slot};
}

static inline tile *tile_in_turn(const walkers *w, size_t turn) {
    return &w->tiles.items[w->tiles.items[turn].in_turn];
}

/* The first is quick for items that are nearly in order. The second needs room for half of them. */
void sort_nearly_ranked(ranked *items, size_t count);
void sort_ranked(ranked *items, size_t count, ranked *spare);

/* Sets the `rank`, `old_start` and `in_turn` of each tile, and clears the rest. One more marks the
 * end. */
bool cut_tiles(walkers *walkers, memory *memory, const team *team, size_t unparked);

#endif
