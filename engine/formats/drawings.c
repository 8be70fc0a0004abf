#include "formats/drawings.h"

enum { SEARCHED_BYTES = 2048, LONGEST_SHOWN_PATH = 250 };

/* Where other files share an extension, `mark` must also come near the start. */
static const struct {
    const char *extension, *mark, *kind;
} formats[] = {
    {".dxf", "", "a DXF drawing"},
    {".dwg", "", "a DWG drawing; save it as DXF"},
    {".geojson", "", "a GeoJSON map"},
    {".json", "\"FeatureCollection\"", "a GeoJSON map"},
    {".json", "\"coordinates\"", "a GeoJSON map"},
    {".gpkg", "", "a GeoPackage"},
    {".shp", "", "a shapefile"},
    {".zip", "PK", "a zip file, which may hold a drawing or a map"},
    {".osm", "", "an OpenStreetMap file"},
    {".pbf", "", "an OpenStreetMap file"},
    {".xml", "<osm", "an OpenStreetMap file"},
};

static bool starts_out_with(text contents, const char *mark) {
    size_t length = strlen(mark);
    for (size_t at = 0; at < SEARCHED_BYTES && at + length <= contents.length; at++)
        if (memcmp(contents.start + at, mark, length) == 0)
            return true;
    return false;
}

/* What goes around a path in a command line, or null if single quotes would not make it safe. */
static const char *quote_for(const char *path) {
    const char *quote = "";
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at < ' ' || *at == '\'' || *at == 0x7F)
            return NULL;
        bool is_letter = (*at | ('a' ^ 'A')) >= 'a' && (*at | ('a' ^ 'A')) <= 'z';
        if (!is_letter && !strchr("0123456789._-/", *at))
            quote = "'";
    }
    return strlen(path) <= LONGEST_SHOWN_PATH ? quote : NULL;
}

bool check_not_a_drawing(reader *r, const char *path, text contents) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < LENGTH(formats); i++) {
        if (!text_same(text_of(extension), text_of(formats[i].extension)) ||
            !starts_out_with(contents, formats[i].mark))
            continue;
        const char *quote = strcmp(formats[i].extension, ".dwg") != 0 ? quote_for(path) : NULL;
        return REJECT(r, (source_location){0},
                      "this is %s. To make a floor of it, run: throng-import %s%s%s%s > floor.wkt",
                      formats[i].kind, quote ? quote : "", quote && path[0] == '-' ? "./" : "",
                      quote ? path : "FILE", quote ? quote : "");
    }
    return true;
}
