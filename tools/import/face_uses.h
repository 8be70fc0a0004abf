/* Decides which of a plan's faces are floor. */
#ifndef IMPORT_FACE_USES_H
#define IMPORT_FACE_USES_H

#include "faces.h"
#include "sketch.h"

typedef enum face_use {
    FACE_UNDECIDED,
    FACE_FLOOR,
    FACE_WALL,   /* It is thin, and what it surrounds may be floor. */
    FACE_HOLE,   /* It stands on the floor. What it surrounds is an island of floor. */
    FACE_SEALED, /* It is a wall that stands on the floor, or lies behind one. */
} face_use;

/* One for each face. The caller frees them. */
face_use *uses_of_faces(faces *found, const stroke_list *strokes, double thickest_wall);

#endif
