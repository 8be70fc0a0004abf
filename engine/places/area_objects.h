/* Adding, moving and destroying the areas of a running world. Each change has a first step that
 * makes room and may fail, and a second that cannot. */
#ifndef PLACES_AREA_OBJECTS_H
#define PLACES_AREA_OBJECTS_H

#include "places/places.h"

/* What an area owns, beyond its compiled definition. */
typedef struct area_object {
    arena arena; /* Holds a created area's definition, as written and compiled. */
    const throng_area_def *written; /* Null for a scenario's area. It has no shape or stock. */
    double *moved_corners;          /* Null until the area moves. */
    uint32_t next_free;
    uint8_t line_room;   /* How many lines the slot has, which a later area may use. */
    bool has_just_moved; /* Those on their way have yet to be told. */
    bool is_awaiting;    /* The slot is in `awaiting_globals`. */
} area_object;

/* Gives the world a venue that it may change, and room for this many areas in all. */
bool places_reserve_areas(places *places, size_t count);
/* Then makes room for the lines, leaves and names of so many created areas of the usual sort. */
bool places_reserve_objects(places *places, size_t count);
void places_release_objects(places *places);

/* The oldest free slot if its visitors have left, or else the first that has never been used. */
uint32_t places_next_slot(const places *places);
bool places_prepare_to_add(places *places, const area_def *def);
/* Takes over the object, and puts it in the next slot. */
uint32_t places_add_area(places *places, area_def def, area_object object);

/* Comes before a move or a destruction. */
bool places_prepare_to_change(places *places, uint32_t area);
/* Gives the area a shape, whose corners it takes over, and does nothing about its visitors. */
void places_set_shape(places *places, uint32_t area, double *corners, size_t count, uint32_t level);
/* The same, but it also sends on the visitors, who must be in `found_visitors`. */
void places_move_area(places *places, uint32_t area, double *corners, size_t count, uint32_t level);
void places_note_move(places *places, uint32_t area);
/* Lists a visit for each agent that was on its way to an area when that moved. */
bool places_announce_moves(places *places);

/* Closes the area for good. The second offers a created area's slot for reuse. */
void places_destroy_area(places *places, uint32_t area);
void places_free_slot(places *places, uint32_t area);

/* Among the created areas; THRONG_NONE if none has the name. */
uint32_t places_find_created(const places *places, text name);

/* A slot whose generations have run out is never used again, so that no id is given twice. */
static inline bool is_last_generation(uint32_t id) {
    return (id | SLOT_MASK) == UINT32_MAX;
}

#endif
