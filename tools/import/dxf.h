/* A DXF file as it is stored: layers, blocks and entities, in the drawing's own units.
 *
 * GDAL turns each entity into lines or text. The file's structure is read here, because GDAL's
 * driver gives neither the units, nor a layer's state, nor the blocks that an entity came through,
 * and before version 3.12 it cannot read the binary form. */
#ifndef IMPORT_DXF_H
#define IMPORT_DXF_H

#include "geometry.h"

typedef struct point3 {
    double x, y, z;
} point3;

typedef struct dxf_layer {
    const char *name;
    bool is_off, is_frozen, is_broken_line;
} dxf_layer;

typedef enum entity_kind {
    ENTITY_CURVE,
    ENTITY_FILL,
    ENTITY_TEXT,
    ENTITY_POINT,
    ENTITY_INSERT,
    ENTITY_ANNOTATION,
    ENTITY_UNKNOWN,
} entity_kind;

typedef struct dxf_insert {
    size_t block;
    point3 at, scale, normal;
    double degrees;
    size_t columns, rows;
    point spacing;
} dxf_insert;

typedef enum line_style { STYLE_OF_LAYER, STYLE_SOLID, STYLE_BROKEN } line_style;

typedef struct dxf_entity {
    entity_kind kind;
    const char *type, *text;
    size_t layer;
    bool is_on_paper, is_invisible;
    line_style style;
    double size;                   /* A polyline's width, or the height of text. */
    size_t first_path, path_count; /* Text and points have a path of one point. */
    const dxf_insert *insert;
} dxf_entity;

typedef struct dxf_path {
    size_t first, count;
} dxf_path;

typedef struct dxf_block {
    const char *name;
    point3 base;
    size_t first, count; /* Its entities. */
    bool is_defined;     /* False too if it is only a reference to another file. */
} dxf_block;

enum { LAYER_ZERO = 0 };

typedef struct dxf {
    int unit_code;     /* $INSUNITS */
    bool shows_inches; /* $LUNITS writes lengths in feet and inches. */
    bool has_clipping; /* Some block reference is clipped. */
    LIST(dxf_layer) layers;
    LIST(dxf_block) blocks;
    LIST(dxf_entity) entities;
    index_list model; /* The entities that are in no block. */
    LIST(dxf_path) paths;
    LIST(point3) points;
} dxf;

dxf read_dxf(const char *path);
void free_dxf(dxf *self);

#endif
