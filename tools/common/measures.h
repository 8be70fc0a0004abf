/* The results of counting lines, shapes and levels. */
#ifndef COMMON_MEASURES_H
#define COMMON_MEASURES_H

#include "run.h"
#include "throng/measures.h"

/* These give false, and leave `stats` alone, for another sort of measure or if nobody walks. */
static inline bool read_line_stats(const throng_world *world, uint32_t measure,
                                   throng_line_stats *stats) {
    return throng_get_line_stats(world, measure, stats, NULL) == THRONG_OK;
}

static inline bool read_shape_stats(const throng_world *world, uint32_t measure,
                                    throng_shape_stats *stats) {
    return throng_get_shape_stats(world, measure, stats, NULL) == THRONG_OK;
}

/* Each is an object, by name or by level's number. It is empty if nobody walks. */
json_t *measures_json(const throng_world *world);
json_t *levels_json(const run *current);

#endif
