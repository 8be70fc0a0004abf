/* Sorting hazards, or the cells of a grid, into a map that agents can look at. */
#ifndef DECIDE_HAZARDS_H
#define DECIDE_HAZARDS_H

#include "base/arena.h"
#include "base/error.h"
#include "simd/beliefs.h"

/* All zeros is an empty one. Its room is used again, so a host may refill it in every tick. */
typedef struct hazard_field {
    hazard_map map;
    VECTOR(float) values;
    VECTOR(uint32_t) starts;
} hazard_field;

/* Requires finite numbers, and one kind of content. */
throng_status check_field(const throng_field_def *def, source_location where, throng_error *error);

/* Copies the hazards or cells that `content` points to. Returns false if memory ran out. */
bool keep_field_content(throng_field_def *content, arena *arena);

/* Takes a checked definition. If memory runs out, the field stays as it was. */
bool field_fill(hazard_field *field, memory *memory, const throng_field_def *def);
void field_release(hazard_field *field, memory *memory);

#endif
