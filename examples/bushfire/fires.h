/* The fires of one town, in its own coordinates. Its shelters are in two opposite corners. */
#ifndef BUSHFIRE_FIRES_H
#define BUSHFIRE_FIRES_H

#include "host.h"

/* The parameters of bushfire.yaml that have these names. */
typedef struct settings {
    double town_size, town_residents, last_tick;
    double first_fires, most_fires, first_intensity, most_intensity;
    double grow_chance, shrink_chance, spread_chance, defence_radius;
} settings;

/* A fire's strength is its intensity, and so is its reach. */
typedef struct blaze {
    throng_hazard *fires; /* With room for `most_fires`. */
    size_t count;
    uint64_t luck;
} blaze;

void ignite(blaze *blaze, const settings *settings);
/* One tick: fires grow, shrink, spread and go out. */
void burn(blaze *blaze, const settings *settings);
void fight(blaze *blaze, const settings *settings, float x, float y, float effort);

#endif
