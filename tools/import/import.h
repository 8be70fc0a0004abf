/* What the command line asks for, and what a reader makes of a file. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "geometry.h"

typedef struct settings {
    /* Each is null, or a list of comma-separated patterns that ends with a null. */
    char **layers, **with, **without, **area_layers;
    const char *levels, *units, *crs, *origin, *clip, *areas, *name_field;
    double gap, wall, opening, width; /* In metres. A width of 0 is none. */
} settings;

typedef struct named_shape {
    const char *name, *layer;
    shape where;
} named_shape;
typedef LIST(named_shape) named_list;

/* In metres. */
typedef struct imported {
    shape floor;
    named_list areas;
} imported;

imported import_drawing(const char *path, const settings *asked);
struct source;
imported import_map(const struct source *files, const settings *asked);

#endif
