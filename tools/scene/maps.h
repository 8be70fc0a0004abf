/* The record behind the maps of density and delay, which docs/maps.md describes. The crowd is
 * sampled about once a second of its own time. The record's places are the floor's tiles, then its
 * stairs, ramps, escalators and lifts, and last one for delay that has no other place. */
#ifndef SCENE_MAPS_H
#define SCENE_MAPS_H

#include "scene.h"

typedef struct map_record map_record;

/* Starts as zeros. */
typedef struct maps {
    map_record *record; /* Null unless the world can be mapped. */
    uint64_t edition;   /* Rises whenever the record starts afresh. */
} maps;

/* Levels of service need real positions, and the walls among which they lie. */
static inline bool can_be_mapped(const scene *viewed) {
    return !viewed->locate && throng_is_walking(viewed->world);
}

/* Call it before the first tick that is to be noted, and after each edit. It starts afresh if the
 * floor has changed. These two return false if memory ran out, and then the record has gone. */
bool update_maps(maps *self, const scene *viewed);
/* Call it after each tick. A second in which it is not called is left out of the maps, and
 * ticks that are run again count once. The events may be null. */
bool note_maps(maps *self, const scene *viewed, const throng_events *events);
/* Books the delay since the last sample, for a run that has ended. */
void end_maps(maps *self, const scene *viewed);
/* Makes the record smaller by joining periods. Returns false if it has only one. */
bool shrink_maps(maps *self);
/* Forgets what came after so many ticks, and with it the rest of the period that they end in. */
void cut_maps(maps *self, uint64_t ticks);
void close_maps(maps *self);

/* What a page already has. With zeros, it has nothing. */
typedef struct known_maps {
    uint64_t edition, changes;
    size_t periods;
} known_maps;

/* As `PackedMaps` in web/maps.d.ts, less what is known; or JSON's null if there is no record. */
json_t *maps_json(const maps *self, const scene *viewed, known_maps known);
/* The crowd as it is, as a period of one sample that is not recorded. There must be a record. */
json_t *present_map_json(maps *self, const scene *viewed);

#endif
