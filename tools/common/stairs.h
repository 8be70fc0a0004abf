/* The results of a world's stairs, ramps, escalators and lifts. */
#ifndef COMMON_STAIRS_H
#define COMMON_STAIRS_H

#include "json.h"
#include "throng/floor.h"

typedef struct stairs_list {
    throng_link_stats *stats; /* The caller frees this. It is null if memory ran out. */
    size_t count;
} stairs_list;

stairs_list stairs_in(const throng_world *world);

/* Its name, or else its kind and its number among those of that kind, as "escalator 2". */
typedef struct stairs_label {
    char text[256];
} stairs_label;

stairs_label label_of_stairs(const throng_world *world, stairs_list all, size_t index);

/* An object with a member for each. */
json_t *stairs_json(const throng_world *world);

#endif
