/* A world's areas as they are now. A host may have created, moved or destroyed some, even in a
 * world that the command has from a snapshot, so an id is never an index. */
#ifndef COMMON_AREAS_H
#define COMMON_AREAS_H

#include "json.h"
#include "throng/areas.h"

/* The scenario's come first. The ids are null if memory ran out, and the caller frees them. */
typedef struct area_list {
    uint32_t *ids;
    size_t count;
} area_list;

area_list areas_of(const throng_world *world);

typedef struct area_label {
    char text[THRONG_MAX_NAME_BYTES + 1];
} area_label;

/* The area's name or, if it has none, "#" and its id. It is empty for THRONG_NONE. */
area_label label_of_area(const throng_world *world, uint32_t area);
bool find_labelled_area(const throng_world *world, const char *label, uint32_t *area);

uint64_t stock_of(const throng_world *world, uint32_t area, uint32_t good);

/* The area's figures, with its `stock` if the scenario has goods. */
json_t *area_results_json(const throng_world *world, uint32_t area);

#endif
