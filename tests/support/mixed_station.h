/* A station with a gate line and a train, drawn at random. Each part has a seed of its own, so that
 * an edit can change one part and leave the rest. From STATION_CALM_SECONDS on, everything is open
 * and as it was drawn, and trains come until everyone has left. */
#ifndef SUPPORT_MIXED_STATION_H
#define SUPPORT_MIXED_STATION_H

#include "support/dice.h"
#include "throng/throng.h"

enum { STATION_CALM_SECONDS = 80, STATION_PARTS = 5 };

typedef struct mixed_station {
    double tick;
    bool walks;
    int seeds[STATION_PARTS]; /* Of the gates, the train, the actions, the entry and the events. */
} mixed_station;

mixed_station draw_mixed_station(dice *d);
/* Changes any part but the gates. */
void change_mixed_station(mixed_station *station, dice *d);
/* The caller destroys the builder. */
throng_builder *build_mixed_station(const mixed_station *station);

#endif
