/* The features of a map, and the steps that make a floor of them. */
#ifndef IMPORT_MAP_H
#define IMPORT_MAP_H

#include "choices.h"
#include "source.h"

#include <jansson.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

typedef struct feature {
    OGRGeometryH drawn; /* In the file's coordinates, until the map is projected. */
    int64_t id;         /* In its layer. For an OpenStreetMap line, that of its way. */
    OGRSpatialReferenceH system;
    shape where;       /* In metres, once the map is projected. */
    json_t *tags;      /* Attributes that have a value, as text, by their names in lower case. */
    const char *table; /* The layer of the file. */
    const char *layer; /* What messages call it: its class, such as highway=steps, or its table. */
    layer_choice choice;
    bool is_left_out;
} feature;

typedef struct map {
    LIST(feature) features;
    LIST(OGRSpatialReferenceH) systems;
    size_t table_count;
    bool has_osm_tags;
    bool has_false_degrees; /* A GeoJSON file has shapes that are too large to be in degrees. */
    shape clip;             /* In metres. Null without --clip. */
} map;

/* Null if the feature has no such attribute. */
static inline const char *tag_of(const feature *self, const char *key) {
    return json_string_value(json_object_get(self->tags, key));
}

static inline box drawn_bounds(const feature *each) {
    OGREnvelope bounds;
    OGR_G_GetEnvelope(each->drawn, &bounds);
    return (box){{bounds.MinX, bounds.MinY}, {bounds.MaxX, bounds.MaxY}};
}

/* `values` are separated by spaces. */
bool has_tag(const feature *self, const char *key, const char *values);
/* The feature's width in metres, as in 2.5, "2,5 m" or 6'6". It is 0 if there is none. */
double width_of(const feature *self);

map read_map(const source *files);
/* For the features from `first` on, which were read from this OpenStreetMap file. */
void split_at_missing_nodes(map *self, size_t first, const char *path);
/* Gives `where` to each feature that is not left out. */
void project_map(map *self, const settings *asked);
void free_map(map *self);

/* The tag that says what an OpenStreetMap feature is, such as highway=steps, or null. */
const char *osm_class_of(const feature *self);
shape floor_of_streets(const map *whole, const settings *asked);
shape floor_of_shapes(const map *self, const settings *asked);

#endif
