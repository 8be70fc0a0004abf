/* Where delay was lost. Whatever an agent's delay has grown by since it was last read is put down
 * to the place where the agent was last seen, so the places add up to the agents' own delays. */
#ifndef SCENE_MAP_DELAYS_H
#define SCENE_MAP_DELAYS_H

#include "map_periods.h"
#include "scene.h"

/* What has been put down for the agent in a row. */
typedef struct booked_delay {
    uint32_t number_plus_one; /* The agent's, or 0 for none. */
    uint32_t first_tick;      /* The low bits of its journey's. */
    float seconds;
} booked_delay;

/* Starts as zeros. */
typedef struct delay_book {
    booked_delay *booked;  /* By row. */
    uint32_t *last_places; /* By row; THRONG_NONE until the agent has been seen on the floor. */
    size_t rows;
} delay_book;

/* Makes room for each of the world's rows. Returns false if memory ran out. */
bool fit_delay_book(delay_book *self, const throng_world *world);
void free_delay_book(delay_book *self);

/* For everyone, once `last_places` is up to date. With no tallies, the delays so far are dropped.
 */
void book_delays(delay_book *self, const throng_world *world, tally *tallies);
/* For those who reached their goals in this tick. The last place is for any never seen. */
void book_last_delays(delay_book *self, const throng_world *world, const throng_events *events,
                      open_period *open);

#endif
