#include "walk/walk.h"

throng_walker_view walk_view(const throng_walk *walk) {
    const walkers *all = &walk->walkers;
    return (throng_walker_view){.x = {all->next_x, sizeof *all->next_x, all->count},
                                .y = {all->next_y, sizeof *all->next_y, all->count},
                                .rows = {all->gait.rows, sizeof *all->gait.rows, all->count},
                                .origin_x = walk->terrain.origin.x,
                                .origin_y = walk->terrain.origin.y,
                                .level_depth = walk->terrain.level_size.y};
}
