/* The goods at each area. What an action consumes is reserved as the agent sets out, and leaves the
 * stock only as the action completes. All of this is changed on one thread. */
#ifndef PLACES_STOCK_H
#define PLACES_STOCK_H

#include "places/places.h"

typedef struct stock_level {
    uint64_t amount, reserved; /* The first includes the second. */
} stock_level;

static inline stock_level *stock_at(const places *places, uint32_t area, uint32_t good) {
    return &places->stock[(size_t)area * good_count(places->domain) + good];
}

static inline uint64_t unreserved(const stock_level *level) {
    return level->amount - level->reserved;
}

/* Whether there is enough of one of the goods that the action consumes, for its whole crew. */
static inline bool has_enough(const places *places, uint32_t area, const action *action,
                              const good_amount *item) {
    return unreserved(stock_at(places, area, item->good)) >= item->amount * action->crew;
}

/* Gives a new area the goods that its definition lists. */
void places_fill_stock(places *places, uint32_t area);

/* The next three are for one agent, or for a whole crew if the action has one. */
bool places_has_goods_for(const places *places, uint32_t area, const action *action);
void places_reserve_goods(places *places, uint32_t area, const action *action);
void places_free_goods(places *places, uint32_t area, const action *action);

/* One agent has completed the action, and what it had reserved has been freed. */
void places_exchange_goods(places *places, uint32_t area, const action *action);

#endif
