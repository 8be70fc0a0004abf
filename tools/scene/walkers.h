/* Reading where everyone on a floor is. */
#ifndef SCENE_WALKERS_H
#define SCENE_WALKERS_H

#include "scene.h"

static inline const void *item_of(throng_column column, size_t index) {
    return (const char *)column.data + index * column.stride;
}

/* A floor's own columns, which are quick enough to go over in full. */
static inline throng_walker_view walkers_of(const scene *viewed) {
    throng_walker_view view = {0};
    expect_ok(throng_view_walkers(viewed->world, &view, NULL));
    return view;
}

static inline throng_point walker_on_map(const scene *viewed, const throng_walker_view *view,
                                         size_t i) {
    float x = *(const float *)item_of(view->x, i), y = *(const float *)item_of(view->y, i);
    if (y < 0)
        return (throng_point){NAN, NAN};
    const layout *levels = &viewed->layout;
    if (view->level_depth == 0) {
        throng_position at;
        expect_ok(throng_positions_in_view(viewed->world, (double[]){x, y}, 1, &at, NULL));
        return on_map(levels, at.level, at.x, at.y);
    }
    uint32_t on = y < view->level_depth ? 0 : (uint32_t)(y / view->level_depth);
    return on_map(levels, on, view->origin_x + x, view->origin_y + y - on * view->level_depth);
}

/* Those on stairs and in lifts, whom the columns leave out. The caller frees the list, which is
 * empty if memory ran out. */
static inline size_t riders_of(const scene *viewed, throng_walker **riders) {
    size_t count = throng_list_riders(viewed->world, NULL, 0);
    *riders = count > 0 ? malloc(count * sizeof **riders) : NULL;
    return *riders ? throng_list_riders(viewed->world, *riders, count) : 0;
}

#endif
