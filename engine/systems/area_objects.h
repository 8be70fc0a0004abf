/* What a change to an area means for the rest of a world. */
#ifndef SYSTEMS_AREA_OBJECTS_H
#define SYSTEMS_AREA_OBJECTS_H

#include "places/area_objects.h"
#include "systems/world.h"
#include "throng/areas.h"

/* An area that is compiled, but is in no world yet. Whoever does not add it releases its arena. */
typedef struct new_area {
    area_def def;
    area_object object;
} new_area;

/* The members of throng_area_def that are text, in the order in which a snapshot stores them. */
static const size_t area_text_offsets[] = {
    offsetof(throng_area_def, name), offsetof(throng_area_def, actions),
    offsetof(throng_area_def, priority), offsetof(throng_area_def, batch_when),
    offsetof(throng_area_def, released_by)};

static inline const char **area_text(throng_area_def *def, size_t index) {
    return (const char **)((char *)def + area_text_offsets[index]);
}

/* area_definitions.c. If `is_lenient`, names that the scenario lacks count for nothing. */
throng_status compile_new_area(throng_world *world, const throng_area_def *def, bool is_lenient,
                               new_area *area, throng_error *error);
/* What a world must have, for it to have this area. */
area_needs needs_of_area(const area_def *def);

/* area_objects.c. The world must have what the area needs. A call that fails changes nothing. */
bool reserve_areas(throng_world *world, size_t count);
throng_status create_area(throng_world *world, const new_area *area, uint32_t *index,
                          throng_error *error);
throng_status move_area(throng_world *world, uint32_t area, throng_shape shape,
                        throng_error *error);
bool destroy_area(throng_world *world, uint32_t area);
/* From now on the action needs an area, and its areas vary. They must do so already. */
void note_changed_action(throng_world *world, uint32_t action);
uint32_t level_of_area(const throng_world *world, uint32_t area);
/* Empty if the area has none. */
const char *name_of_area(const throng_world *world, uint32_t area);
/* A copy from the world's memory, or null if that ran out. */
double *copy_corners(throng_world *world, throng_shape shape);

/* method_scores.c: takes in that an action has come to need an area, or that its areas vary. */
void refresh_method_scores(throng_world *world);

#endif
