/* Random measures, and an oracle that works out their results by brute force from positions. */
#ifndef SUPPORT_MEASURING_H
#define SUPPORT_MEASURING_H

#include "support/dice.h"
#include "support/stage.h"

enum { MOST_FOLLOWED_MEASURES = 8, MOST_FOLLOWED_AGENTS = 1024 };

/* A `measures` section: two lines and two shapes of any slant, with holes and dents, that hold the
 * middle of the ground from (0, 0) to (`east`, `north`). Their corners are on a fine lattice. */
text write_random_measures(dice d, double east, double north, int levels);

typedef struct line_passage {
    int way; /* 1 or -1 while the agent is close to a line that it has crossed, and else 0. */
    int last_way;
    size_t segment;
} line_passage;

/* Starts as zeros. */
typedef struct measure_oracle {
    throng_position last[MOST_FOLLOWED_AGENTS];
    uint64_t seen_until[MOST_FOLLOWED_AGENTS];
    line_passage passages[MOST_FOLLOWED_MEASURES][MOST_FOLLOWED_AGENTS];
    struct followed_measure {
        uint64_t forward, backward;
        uint64_t unsure; /* Those first seen a step from the line, or changing places near it. */
        uint64_t people, most_people, ticks_above;
        double first, last;
    } measures[MOST_FOLLOWED_MEASURES];
} measure_oracle;

/* Call it after each tick, which may last up to 0.1 s. */
void follow_measures(measure_oracle *oracle, const stage *s);
void assert_measures_as_followed(const measure_oracle *oracle, const stage *s);

/* Checks the present count of each shape and level, at any length of tick. */
void assert_people_are_counted(const stage *s);
/* Checks that two worlds have the same measures, levels, kinds and trips, to the last bit. */
void assert_same_measures(throng_world *a, throng_world *b);

#endif
