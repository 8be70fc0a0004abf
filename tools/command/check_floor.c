#include "check.h"

#include <math.h>

throng_status check_floor(verdict *file) {
    throng_load_def def = load_def_for(file->path);
    throng_walk *walk;
    if (throng_read_floor(&def, NULL, &walk, &file->error) != THRONG_OK)
        return file->error.status;
    throng_walk_stats stats;
    throng_walk_get_stats(walk, &stats);
    report_content(file, stats.wall_count, "wall", "walls");
    report_content(file, (uint64_t)llround(stats.square_metres), "square metre", "square metres");
    throng_walk_destroy(walk);
    return THRONG_OK;
}
