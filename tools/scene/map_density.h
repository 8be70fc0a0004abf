/* The density at each cell: the people in its neighbourhood, over that neighbourhood's area. A
 * neighbourhood is the nearest floor that can be reached from the cell, so it stops at walls and
 * shut doors, and stretches along a narrow passage. */
#ifndef SCENE_MAP_DENSITY_H
#define SCENE_MAP_DENSITY_H

#include "map_cells.h"

/* Starts as zeros. */
typedef struct cell_density {
    index_lists members;   /* By cell: those in its neighbourhood. */
    index_lists member_of; /* By cell: those in whose neighbourhood it is. */
    float *square_metres;  /* By cell: of its neighbourhood. */
    bool *is_shut;         /* By ground: as the neighbourhoods have it. */
    uint32_t ground_count;
    uint32_t *people, *people_near; /* By cell: in it, and in its neighbourhood. */
    uint32_t *occupied, *reached;   /* The cells for which those are not 0. */
    uint32_t occupied_count, reached_count;
} cell_density;

/* These two return false if memory ran out. The second follows doors that have opened or shut. */
bool open_cell_density(cell_density *self, const floor_cells *floor);
bool follow_doors(cell_density *self, const floor_cells *floor, const scene *viewed);
void close_cell_density(cell_density *self);

/* To take a sample: forget the last, count each person, and then add up. */
void forget_people(cell_density *self);
void add_up_neighbourhoods(cell_density *self);

static inline void count_person(cell_density *self, uint32_t in_cell) {
    self->occupied[self->occupied_count] = in_cell;
    self->occupied_count += self->people[in_cell]++ == 0;
}

/* People a square metre. */
static inline float density_at(const cell_density *self, uint32_t index) {
    return (float)self->people_near[index] / self->square_metres[index];
}

#endif
