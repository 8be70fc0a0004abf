/* Has GDAL turn DXF entities into lines and text. They are handed over as one flat drawing, in
 * which each entity's handle is its number. */
#ifndef IMPORT_DXF_CURVES_H
#define IMPORT_DXF_CURVES_H

#include "dxf.h"
#include "dxf_tags.h"

#include <stdio.h>

typedef LIST(dxf_tag) tag_list;

/* The first tag with this code, or null. */
const dxf_tag *find_tag(const tag_list *record, int code);
double number_in(const tag_list *record, int code, double otherwise);

typedef struct curve_batch {
    FILE *stream;
    char *text;
    size_t size;
    bool in_polyline;
} curve_batch;

void start_curves(curve_batch *self);
void add_curve(curve_batch *self, const tag_list *record, size_t entity, const char *encoding);
/* Continues the POLYLINE that was added last. */
void add_vertex(curve_batch *self, const tag_list *record);
/* Gives each entity its paths and text. One that GDAL cannot read has no paths. */
void finish_curves(curve_batch *self, dxf *drawing);

#endif
