/* Lines, text and points as they lie on the plan, with every block in its place. */
#ifndef IMPORT_SKETCH_H
#define IMPORT_SKETCH_H

#include "import.h"
#include "roles.h"

typedef struct stroke {
    point *points; /* They last until the program ends. A closed stroke repeats its first. */
    size_t count;  /* One, for a point. */
    const char *layer;
    const char *block; /* The innermost one that has a name, or null. */
    size_t door; /* The number, from 1, of the innermost block around it that is named as a door. */
    role kind;
    bool is_fill;      /* It is the edge of a hatch or a solid. */
    bool is_named;     /* An option names its layer. */
    bool is_for_table; /* --area-layers has its layer. */
    bool adds_floor;   /* It is a room that no other lines outline. */
    double width, height;
} stroke;
typedef LIST(stroke) stroke_list;

typedef struct label {
    point at;
    const char *text, *layer;
    double size;
} label;
typedef LIST(label) label_list;

typedef struct sketch {
    stroke_list strokes;
    label_list labels;
    size_t door_count;
} sketch;

static inline bool is_closed(const stroke *line) {
    return line->count > 3 && distance(line->points[0], line->points[line->count - 1]) == 0;
}

static inline box bounds_of_stroke(const stroke *line) {
    box bounds = EMPTY_BOX;
    for (size_t i = 0; i < line->count; i++)
        bounds = box_with(bounds, line->points[i]);
    return bounds;
}

struct dxf;
/* What is visible in a drawing's model space and chosen by the options, in the drawing's units. */
sketch sketch_of(const struct dxf *drawing, const settings *asked);

/* The rooms and other named shapes of a sketch in metres. */
named_list areas_of_sketch(const sketch *drawn, shape floor, const settings *asked);

#endif
