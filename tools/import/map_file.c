/* Reads a map's features with GDAL. */
#include "map.h"

#include "common/files.h"
#include "notes.h"
#include "osm_edits.h"
#include "texts.h"

#include <cpl_conv.h>
#include <ctype.h>
#include <strings.h>

enum { MOST_FEATURES = 2000000 };

#define OSM_LAYER(name) "[" name "]\nosm_id=no\nall_tags=yes\n"
/* Every tag is wanted, whatever GDAL's own osmconf.ini says. GDAL 3.6 misses any entry of
 * the first list that is longer than its last. */
static const char osm_settings[] =
    "closed_ways_are_polygons=" UNTAGGED_KEY
    ",building,landuse,leisure,natural,amenity,place,shop,tourism,"
    "area:highway,indoor=room,indoor=area,indoor=corridor,indoor=level,indoor=column,"
    "highway=platform,railway=platform,public_transport=platform\n"
    "attribute_name_laundering=no\n" OSM_LAYER("points") OSM_LAYER("lines")
        OSM_LAYER("multipolygons") OSM_LAYER("multilinestrings") OSM_LAYER("other_relations");

bool has_tag(const feature *self, const char *key, const char *values) {
    const char *value = tag_of(self, key);
    while (value && *values) {
        size_t length = strcspn(values, " ");
        if (length == strlen(value) && strncasecmp(values, value, length) == 0)
            return true;
        values += length + (values[length] == ' ');
    }
    return false;
}

double width_of(const feature *self) {
    const char *written = tag_of(self, "width") ? tag_of(self, "width") : tag_of(self, "est_width");
    if (!written)
        return 0;
    char *rest;
    double width = CPLStrtodDelim(written, &rest, strchr(written, ',') ? ',' : '.');
    rest += strspn(rest, " ");
    if (*rest == '\'' || strncasecmp(rest, "ft", 2) == 0 || strncasecmp(rest, "feet", 4) == 0)
        width = 0.3048 * width + 0.0254 * strtod(rest + strcspn(rest, "0123456789"), NULL);
    else if (strcasecmp(rest, "cm") == 0 || strcasecmp(rest, "mm") == 0)
        width /= tolower((unsigned char)*rest) == 'c' ? 100 : 1000;
    else if (*rest && tolower((unsigned char)*rest) != 'm')
        width = 0;
    if (width > 0 && width <= 200)
        return width;
    tally("warning: passed over widths that are not lengths of up to 200 m", self->layer);
    return 0;
}

static void add_tag(json_t *tags, char *key, const char *value) {
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (*value)
        json_object_set_new_nocheck(tags, key, json_string_nocheck(value));
}

/* Cuts the next quoted text out of `rest`, or returns null. */
static char *take_quoted(char **rest) {
    char *start = strchr(*rest, '"');
    if (!start)
        return NULL;
    char *from = ++start, *to = start;
    for (; *from && *from != '"'; from++) {
        from += *from == '\\' && from[1];
        *to++ = *from;
    }
    *rest = *from ? from + 1 : from;
    *to = '\0';
    return start;
}

/* GDAL lists OpenStreetMap's tags as "key"=>"value", and files converted by it keep that form. */
static void add_listed_tags(json_t *tags, const char *listed) {
    char *copy = allocated(strdup(listed)), *rest = copy;
    for (char *key, *value; (key = take_quoted(&rest)) && (value = take_quoted(&rest));)
        add_tag(tags, key, value);
    free(copy);
}

static json_t *tags_of(OGRFeatureH read) {
    json_t *tags = allocated(json_object());
    for (int i = 0; i < OGR_F_GetFieldCount(read); i++) {
        if (!OGR_F_IsFieldSetAndNotNull(read, i))
            continue;
        char key[128];
        snprintf(key, sizeof key, "%s", OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(read, i)));
        if (strcmp(key, "all_tags") == 0 || strcmp(key, "other_tags") == 0)
            add_listed_tags(tags, OGR_F_GetFieldAsString(read, i));
        else
            add_tag(tags, key, OGR_F_GetFieldAsString(read, i));
    }
    return tags;
}

/* A GeoPackage gives a stand-in where a layer has no coordinate system. */
static OGRSpatialReferenceH system_of(map *self, OGRLayerH layer) {
    OGRSpatialReferenceH given = OGR_L_GetSpatialRef(layer);
    if (!given || (OSRGetName(given) && strncasecmp(OSRGetName(given), "Undefined", 9) == 0))
        return NULL;
    FOR_EACH(known, &self->systems)
        if (OSRIsSame(*known, given))
            return *known;
    PUSH(&self->systems, allocated(OSRClone(given)));
    return self->systems.items[self->systems.count - 1];
}

static void add_feature(map *self, OGRFeatureH read, feature made) {
    made.drawn = OGR_F_StealGeometry(read);
    if (!made.drawn || OGR_G_IsEmpty(made.drawn)) {
        tally("warning: left out features whose shape is missing or malformed", made.table);
        OGR_G_DestroyGeometry(made.drawn);
        return;
    }
    if (self->features.count == MOST_FEATURES)
        stop(EXIT_LIMIT, "the map has over %s features, the limit; cut a part out of it first",
             grouped(MOST_FEATURES).text);
    made.id = OGR_F_GetFID(read);
    made.tags = tags_of(read);
    self->has_osm_tags = self->has_osm_tags || tag_of(&made, "highway") ||
                         has_tag(&made, "indoor", "room area corridor");
    PUSH(&self->features, made);
}

/* GeoJSON is in degrees unless it says otherwise, but plans are often saved in metres. Such a file
 * spans over 1, and most of its shapes span over 0.1, which would be 11 km. */
static void drop_false_degrees(map *self, size_t first) {
    box all = EMPTY_BOX;
    size_t large = 0, small = 0;
    for (size_t i = first; i < self->features.count; i++) {
        const feature *each = &self->features.items[i];
        if (!each->system || !OSRIsGeographic(each->system))
            return;
        box bounds = drawn_bounds(each);
        /* A shape across the 180th meridian is small. */
        bool wraps =
            bounds.low.x >= -180 && bounds.low.x < -179 && fabs(bounds.high.x - 179.5) <= 0.5;
        all = box_with(box_with(all, bounds.low), bounds.high);
        if (longer_side(bounds) > 0.1 && !wraps)
            large++;
        else if (longer_side(bounds) > 0)
            small++;
    }
    if (large <= small || longer_side(all) <= 1)
        return;
    for (size_t i = first; i < self->features.count; i++)
        self->features.items[i].system = NULL;
    self->has_false_degrees = true;
}

static void read_file(map *self, const char *path) {
    static const char *const drivers[] = {"GeoJSON", "GPKG", "ESRI Shapefile", "OSM", NULL};
    GDALDriverH driver = GDALIdentifyDriverEx(path, GDAL_OF_VECTOR, drivers, NULL);
    bool is_osm = driver && strcmp(GDALGetDriverShortName(driver), "OSM") == 0;
    const char *edited = is_osm ? with_osm_edits(path) : path;
    GDALDatasetH dataset = open_dataset(edited, drivers, NULL);
    if (!dataset) {
        const char *cause = take_gdal_error();
        if (strstr(cause, "SHAPE_RESTORE_SHX"))
            cause =
                "its .shx file is missing; keep a shapefile's .shp, .shx, .dbf and .prj together";
        stop(EXIT_BAD_INPUT, "cannot read %s: %s", file_name_of(path),
             *cause ? cause : "it is not DXF, GeoJSON, a GeoPackage, a shapefile or OpenStreetMap");
    }
    self->has_osm_tags = self->has_osm_tags || is_osm;
    take_gdal_error();
    OGRLayerH layer, last = NULL;
    feature blank = {0};
    size_t first = self->features.count;
    for (OGRFeatureH read; (read = GDALDatasetGetNextFeature(dataset, &layer, NULL, NULL, NULL));
         OGR_F_Destroy(read)) {
        if (OGR_L_GetGeomType(layer) == wkbNone)
            continue;
        if (layer != last) {
            blank.table = printable_text(OGR_L_GetName(layer));
            blank.system = system_of(self, layer);
            self->table_count++;
        }
        last = layer;
        add_feature(self, read, blank);
    }
    const char *cause = take_gdal_error();
    if (*cause)
        stop(EXIT_BAD_INPUT, "cannot read all of %s: %s", file_name_of(path), cause);
    if (strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), "GeoJSON") == 0)
        drop_false_degrees(self, first);
    GDALClose(dataset);
    if (is_osm)
        split_at_missing_nodes(self, first, edited);
}

map read_map(const source *files) {
    put_in_memory("/vsimem/osmconf.ini", osm_settings, strlen(osm_settings));
    CPLSetConfigOption("OSM_CONFIG_FILE", "/vsimem/osmconf.ini");
    /* The quicker index needs positive ids in order, which editors do not write. */
    CPLSetConfigOption("OSM_USE_CUSTOM_INDEXING", "NO");
    CPLSetConfigOption("OGR_GEOJSON_MAX_OBJ_SIZE", "0");
    map self = {0};
    FOR_EACH(path, &files->paths)
        read_file(&self, *path);
    return self;
}

void free_map(map *self) {
    FOR_EACH(each, &self->features) {
        OGR_G_DestroyGeometry(each->drawn);
        json_decref(each->tags);
    }
    FOR_EACH(system, &self->systems)
        OSRRelease(*system);
    free(self->features.items), free(self->systems.items);
}
