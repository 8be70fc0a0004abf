/* A world as the viewer and the report draw it. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "common/queries.h"
#include "families.h"
#include "levels.h"

/* For a host that keeps agents' positions itself: fills in each `x` and `y`. */
typedef void agent_locator(void *context, const throng_agent *agents, size_t count,
                           throng_agent_info *infos);

/* Starts as zeros, but for the last three members, which are optional. */
typedef struct scene {
    throng_world *world;
    const throng_scenario *scenario;
    families families;
    layout layout;
    box own_bounds; /* The host's, which take the place of the layout's unless they are empty. */
    agent_locator *locate;
    void *context;
} scene;

/* Call it again after an edit. Returns false if memory ran out. */
bool update_scene(scene *self, throng_world *world);
void free_scene(scene *self);

/* All that stands still: the title, the families, the floor, and the first `most_entries` entries
 * and measures. Outlines are simplified until they have no more than `most_points`. */
json_t *scene_json(const scene *self, uint32_t most_entries, size_t most_points);
json_t *bounds_json(const scene *self);

/* outlines.c: the part of scene_json that is shapes, and the same for some of the areas. */
json_t *outlines_json(const scene *viewed, uint32_t most_entries, size_t most_points);
json_t *area_outlines_json(const scene *viewed, area_list areas, size_t most_points);
/* What changes, besides agents and areas: up to `most` each of the ground that has a name, the
 * stairs and the measures, and twice as many cars. */
json_t *floor_state_json(const scene *self, uint32_t most);

/* JSON's null for THRONG_NONE. */
json_t *area_name_json(const scene *self, uint32_t area);
json_t *ground_state_json(uint32_t ground, throng_ground_state state);
json_t *box_json(box bounds);
/* Adds x and y, to the millimetre. */
json_t *with_point(json_t *list, throng_point point);
/* The name leaves out the folders, which a page that is passed round should not give away. */
json_t *file_name_json(const char *path);

/* Otherwise agents travel by the clock, from the centre of one area to that of the next. */
static inline bool has_positions(const scene *self) {
    return self->locate || throng_is_walking(self->world);
}

#endif
