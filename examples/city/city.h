/* A city builder's host: it places and demolishes buildings, and keeps the books. */
#ifndef CITY_CITY_H
#define CITY_CITY_H

#include "host.h"

#include <stdio.h>

enum { FRAMES_AN_HOUR = 360, HEROES = 3, LEAST_CITIZENS = 5000 };

/* Of the ore. The host counts what actions and demolitions did, and asks for the rest. */
typedef struct ore_books {
    uint64_t seams, buried;           /* Placed in mines, and lost with them. */
    uint64_t mined, used, demolished; /* Dug, forged, and lost with smithies. */
    uint64_t unmined, stored, carried;
} ore_books;

typedef struct city {
    throng_builder *builder; /* Loading a save needs it again. */
    throng_world *world;
    throng_world_def def;
    uint32_t ore, dig, forge;
    uint32_t block_count, lot_count, empty_lot;
    uint32_t *lots;         /* Each has a building's id, or THRONG_NONE. */
    throng_agent *citizens; /* The first HEROES are a clerk, a hauler and a smith. */
    size_t citizen_count;
    uint64_t frame, frames_a_building, chance;
    ore_books books;
    FILE *story;
    uint32_t told[HEROES][2]; /* The last two actions in each hero's story. */
} city;

/* `def` has the threads and the budget. */
city found_city(size_t citizens, uint64_t frames_a_building, throng_world_def def, FILE *story);
void run_frame(city *c);
/* Saves the world, destroys it, and goes on from the save. */
void reload_city(city *c);
ore_books count_ore(const city *c);
void abandon_city(city *c);

#endif
