/* What became of each resident's house, and where the dead fell. The world forgets an agent who
 * leaves, so the picture needs a record of its own. */
#ifndef BUSHFIRE_HOUSES_H
#define BUSHFIRE_HOUSES_H

#include "region.h"

typedef enum condition { STANDING, DAMAGED, BURNT } condition;

typedef struct spot {
    float x, y;
} spot;

/* A house is where its resident starts, and is as strong as the resident's Resistance. */
typedef struct house {
    spot at, resident_at;
    float resistance;
    condition condition;
    bool is_settled; /* Its resident has died or found shelter, so nothing more will change. */
} house;

/* One for each resident. The caller frees them. */
house *build_houses(const region *region);
/* Call it after each tick. */
void inspect_houses(house *houses, const region *region);

/* In the region's coordinates. Returns false if the agent has left the world. */
bool find_resident(const region *region, throng_agent agent, spot *at);

#endif
