/* A map that was cut out of a larger one may lack some of a way's nodes. GDAL joins those on either
 * side, which would make a path or a wall where there is none. */
#include "map.h"

#include "notes.h"
#include "osm_ids.h"

#include <inttypes.h>

static int compare_ids(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

static bool has_node(const osm_ids *ids, const way_ids *way, size_t index) {
    return bsearch(&ids->references.items[way->first + index], ids->nodes.items, ids->nodes.count,
                   sizeof(int64_t), compare_ids);
}

/* A way that only lacks its ends is shorter, and no more. */
static bool has_gap(const osm_ids *ids, const way_ids *way) {
    size_t runs = 0, present = 0;
    for (size_t i = 0, end = NO_INDEX; i < way->count; i++) {
        if (!has_node(ids, way, i))
            continue;
        runs += i != end;
        end = i + 1;
        present++;
    }
    const int64_t *nodes = &ids->references.items[way->first];
    return runs > 1 || (present > 0 && present < way->count && nodes[0] == nodes[way->count - 1]);
}

/* Makes a feature of each run of the way's nodes. The line has a point for each that is there. */
static void add_runs(map *self, feature whole, const osm_ids *ids, const way_ids *way) {
    int point = 0, points = OGR_G_GetPointCount(whole.drawn);
    for (size_t i = 0; i < way->count; i++) {
        feature run = whole;
        run.drawn = allocated(OGR_G_CreateGeometry(wkbLineString));
        for (; i < way->count && point < points && has_node(ids, way, i); i++, point++)
            OGR_G_AddPoint_2D(run.drawn, OGR_G_GetX(whole.drawn, point),
                              OGR_G_GetY(whole.drawn, point));
        if (OGR_G_GetPointCount(run.drawn) < 2) {
            OGR_G_DestroyGeometry(run.drawn);
            continue;
        }
        run.tags = allocated(json_copy(whole.tags));
        PUSH(&self->features, run);
    }
    OGR_G_DestroyGeometry(whole.drawn);
    json_decref(whole.tags);
}

static void split_lines(map *self, size_t first, const osm_ids *ids) {
    __auto_type read = self->features;
    memset(&self->features, 0, sizeof self->features);
    for (size_t i = 0; i < read.count; i++) {
        const way_ids *way =
            i >= first && OGR_G_GetGeometryType(read.items[i].drawn) == wkbLineString
                ? bsearch(&read.items[i].id, ids->ways.items, ids->ways.count, sizeof *way,
                          compare_ids)
                : NULL;
        if (way)
            add_runs(self, read.items[i], ids, way);
        else
            PUSH(&self->features, read.items[i]);
    }
    free(read.items);
}

void split_at_missing_nodes(map *self, size_t first, const char *path) {
    osm_ids ids = read_osm_ids(path);
    if (ids.nodes.count > 0)
        qsort(ids.nodes.items, ids.nodes.count, sizeof(int64_t), compare_ids);
    size_t broken = 0;
    FOR_EACH(way, &ids.ways) {
        if (ids.nodes.count == 0 || way->count == 0 || !has_gap(&ids, way))
            continue;
        note_item("warning: the file lacks some nodes of these ways. Lines were broken there, and "
                  "an area may be cut short or missing; export the map with complete ways",
                  "way %" PRId64, way->id);
        ids.ways.items[broken++] = *way;
    }
    ids.ways.count = broken;
    if (broken > 0) {
        qsort(ids.ways.items, broken, sizeof(way_ids), compare_ids);
        split_lines(self, first, &ids);
    }
    free(ids.nodes.items), free(ids.references.items), free(ids.ways.items);
}
