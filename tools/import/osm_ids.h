/* The ids in an OpenStreetMap file. GDAL passes over a way's missing nodes without a word, so they
 * are found from these. */
#ifndef IMPORT_OSM_IDS_H
#define IMPORT_OSM_IDS_H

#include "lists.h"

#include <stdint.h>

typedef LIST(int64_t) id_list;

typedef struct way_ids {
    int64_t id;
    size_t first, count; /* Its nodes, among `references`. */
} way_ids;

/* The caller frees the three lists. */
typedef struct osm_ids {
    id_list nodes, references;
    LIST(way_ids) ways;
} osm_ids;

/* The file is XML or PBF, and GDAL has read it without fault. */
osm_ids read_osm_ids(const char *path);

#endif
