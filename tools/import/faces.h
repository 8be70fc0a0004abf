/* The polygons that a network's edges enclose, and how they lie beside and inside one another. */
#ifndef IMPORT_FACES_H
#define IMPORT_FACES_H

#include "area_finder.h"
#include "network.h"

/* Either is NO_INDEX where there is no face. An edge that has one face all round it has neither. */
typedef struct edge_sides {
    size_t faces[2];
} edge_sides;

typedef struct faces {
    shape_list shapes;
    area_finder finder;
    edge_sides *sides; /* For each edge. */
    /* Faces whose outlines share edges are one group, which is known by one of them. */
    size_t *groups;
    size_t *parents; /* For each group, the face that has it as a hole, or NO_INDEX. */
} faces;

/* `self` must not move afterwards. */
void find_faces(faces *self, const network *lines);
void free_faces(faces *self);

#endif
