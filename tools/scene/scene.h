/* A world as the viewer and the report draw it. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "families.h"

/* In metres. It is empty unless east is past west. */
typedef struct box {
    double west, south, east, north;
} box;

/* For a host that keeps agents' positions itself: fills in each `x` and `y`. */
typedef void agent_locator(void *context, const throng_agent *agents, size_t count,
                           throng_agent_info *infos);

/* Starts as zeros, but for the last two. */
typedef struct scene {
    throng_world *world;
    const throng_scenario *scenario;
    families families;
    box bounds;            /* Empty if nothing has a place. */
    agent_locator *locate; /* Optional. */
    void *context;
} scene;

/* Call it again after an edit. Returns false if memory ran out. */
bool learn_scene(scene *self, throng_world *world);
void forget_scene(scene *self);

/* All that stands still: the title, the families, the floor, and the first `most_places` areas and
 * entries. Outlines are simplified until they have no more than `most_points`. */
json_t *scene_json(const scene *self, uint32_t most_places, size_t most_points);

json_t *box_json(box bounds);
/* Without its folders, which a page that is passed round should not give away. */
json_t *file_name_json(const char *path);

static inline bool is_empty(box bounds) {
    return !(bounds.east > bounds.west && bounds.north > bounds.south);
}

#endif
