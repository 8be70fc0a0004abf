/* Brings a map into metres. A grid that is true to scale keeps its coordinates. Anything else goes
 * onto a transverse Mercator projection, whose origin depends on the file and not on the layers or
 * the level chosen. */
#include "map.h"

#include "notes.h"
#include "units.h"

/* How far a grid's scale may be from true, and in degrees the widest map that has one origin. */
static const double scale_tolerance = 0.002, widest_map = 1;

static OGRCoordinateTransformationH back_to_file;

static point transformed(OGRCoordinateTransformationH how, point p) {
    if (!OCTTransform(how, 1, &p.x, &p.y, NULL))
        return (point){NAN, NAN};
    return p;
}

static point place_in_file(point p) {
    return transformed(back_to_file, p);
}

static OGRSpatialReferenceH new_system(map *self, const char *definition) {
    OGRSpatialReferenceH system = allocated(OSRNewSpatialReference(NULL));
    PUSH(&self->systems, system);
    if (OSRSetFromUserInput(system, definition) != OGRERR_NONE)
        stop(EXIT_BAD_INPUT, "%s is not a known coordinate system", definition);
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

static OGRSpatialReferenceH system_around(map *self, point origin) {
    return new_system(
        self, lasting_text("+proj=tmerc +lon_0=%.9f +lat_0=%.9f +datum=WGS84", origin.x, origin.y));
}

static OGRCoordinateTransformationH new_transformation(OGRSpatialReferenceH from,
                                                       OGRSpatialReferenceH to) {
    OGRCoordinateTransformationH how = OCTNewCoordinateTransformation(from, to);
    if (!how)
        stop(EXIT_BAD_INPUT, "cannot convert the map's coordinates; give --crs or --units: %s",
             take_gdal_error());
    return how;
}

/* Converts from the system of one feature after another, which seldom changes. */
typedef struct converter {
    OGRSpatialReferenceH from, to;
    OGRCoordinateTransformationH how;
} converter;

static OGRCoordinateTransformationH converting(converter *self, OGRSpatialReferenceH from) {
    if (from != self->from) {
        OCTDestroyCoordinateTransformation(self->how);
        self->how = new_transformation(from, self->to);
        self->from = from;
    }
    return self->how;
}

/* In degrees. Longitudes run on past 180, so a map across that meridian stays small. */
static box degrees_covered(map *self, bool only_chosen) {
    converter to_degrees = {.to = new_system(self, "EPSG:4326")};
    box all = EMPTY_BOX;
    FOR_EACH(each, &self->features) {
        if (!each->system || OSRIsLocal(each->system) || (only_chosen && each->is_left_out))
            continue;
        box bounds = drawn_bounds(each);
        for (int k = 0; k < 2; k++) {
            point drawn = k ? bounds.high : bounds.low;
            point p = transformed(converting(&to_degrees, each->system), drawn);
            if (!(fabs(p.y) <= 90 && fabs(p.x) <= 360))
                stop(EXIT_BAD_INPUT,
                     "(%.10g, %.10g) is not a place in %s. Name the file's coordinate system, as "
                     "in --crs EPSG:27700, or its unit, as in --units m",
                     drawn.x, drawn.y, OSRGetName(each->system));
            if (isfinite(all.low.x))
                p.x = all.low.x + remainder(p.x - all.low.x, 360);
            all = box_with(all, p);
        }
    }
    OCTDestroyCoordinateTransformation(to_degrees.how);
    return all;
}

static bool is_true_to_scale(map *self, const feature *sample) {
    if (!OSRIsProjected(sample->system))
        return false;
    point at = drawn_bounds(sample).low;
    OGRCoordinateTransformationH how =
        new_transformation(sample->system, new_system(self, "EPSG:4326"));
    point degrees = transformed(how, at);
    OCTDestroyCoordinateTransformation(how);
    how = new_transformation(sample->system, system_around(self, degrees));
    double step = 1 / OSRGetLinearUnits(sample->system, NULL);
    point start = transformed(how, at);
    point east = minus(transformed(how, (point){at.x + step, at.y}), start);
    point north = minus(transformed(how, (point){at.x, at.y + step}), start);
    OCTDestroyCoordinateTransformation(how);
    return fabs(sqrt(dot(east, east)) - 1) < scale_tolerance &&
           fabs(sqrt(dot(north, north)) - 1) < scale_tolerance &&
           fabs(dot(east, north)) < scale_tolerance;
}

static point choose_origin(map *self, box covered, const feature *sample, const settings *asked) {
    if (longer_side(covered) > widest_map)
        covered = degrees_covered(self, true);
    if (longer_side(covered) > widest_map && asked->clip) {
        OGRCoordinateTransformationH how =
            new_transformation(sample->system, new_system(self, "EPSG:4326"));
        covered = box_around(transformed(how, clip_box(asked).low),
                             transformed(how, clip_box(asked).high), 0);
        OCTDestroyCoordinateTransformation(how);
    }
    if (!(longer_side(covered) <= widest_map))
        stop(EXIT_BAD_INPUT,
             "the map spans %.3g degrees, which is too far for a floor. Choose a part with --clip, "
             "or give --units m if its coordinates are metres and not longitude and latitude",
             longer_side(covered));
    if (!asked->origin)
        return (point){remainder(floor(covered.low.x * 1e4 + 1e-6) / 1e4, 360),
                       floor(covered.low.y * 1e4 + 1e-6) / 1e4};
    double given[2];
    read_numbers("origin", asked->origin, "degrees, as LONGITUDE,LATITUDE", given, 2);
    if (fabs(remainder(given[0] - covered.low.x, 360)) > widest_map ||
        fabs(given[1] - covered.low.y) > widest_map)
        stop(EXIT_BAD_INPUT, "--origin is over a degree from the map, which is near %.4f,%.4f",
             covered.low.x, covered.low.y);
    return (point){given[0], given[1]};
}

static void scale_geometry(OGRGeometryH geometry, double factor) {
    int parts = OGR_G_GetGeometryCount(geometry);
    for (int i = 0; i < parts; i++)
        scale_geometry(OGR_G_GetGeometryRef(geometry, i), factor);
    for (int i = 0; parts == 0 && !OGR_G_IsEmpty(geometry) && i < OGR_G_GetPointCount(geometry);
         i++) {
        point p = {OGR_G_GetX(geometry, i) * factor, OGR_G_GetY(geometry, i) * factor};
        if (!(fabs(p.x) + fabs(p.y) < 1e9))
            stop(EXIT_BAD_INPUT, "the map has a point that is not a number, or is far off Earth");
        OGR_G_SetPoint_2D(geometry, i, p.x, p.y);
    }
}

/* How features reach metres: `to_grid.to` is null if they are only scaled. */
typedef struct projection {
    converter to_grid;
    double metres;
} projection;

static shape in_metres(projection *self, const feature *each) {
    OGRGeometryH flat = allocated(OGR_G_GetLinearGeometry(each->drawn, 2, NULL));
    OGR_G_FlattenTo2D(flat);
    OGR_G_CloseRings(flat);
    if (OGR_GT_IsSubClassOf(OGR_G_GetGeometryType(flat), wkbPolyhedralSurface))
        flat = OGR_G_ForceToMultiPolygon(flat);
    if (self->to_grid.to && each->system != self->to_grid.to &&
        OGR_G_Transform(flat, converting(&self->to_grid, each->system)) != OGRERR_NONE)
        stop(EXIT_BAD_INPUT, "cannot project a shape on %s: %s", each->table, take_gdal_error());
    scale_geometry(flat, self->metres);
    size_t size = (size_t)OGR_G_WkbSize(flat);
    unsigned char *bytes = new_array(size, 1);
    OGR_G_ExportToWkb(flat, wkbNDR, bytes);
    GEOSGeometry *read = GEOSGeomFromWKB_buf(bytes, size);
    free(bytes);
    OGR_G_DestroyGeometry(flat);
    return read ? kept(read) : NULL;
}

static projection without_system(const map *self, const feature *sample, const settings *asked) {
    if (asked->units)
        return (projection){.metres = unit_of_name(asked->units)->metres};
    if (sample->system)
        return (projection){.metres = OSRGetLinearUnits(sample->system, NULL)};
    box all = EMPTY_BOX;
    FOR_EACH(each, &self->features)
        all = box_with(box_with(all, drawn_bounds(each).low), drawn_bounds(each).high);
    if (longer_side(all) < widest_map)
        stop(EXIT_BAD_INPUT, "the map has no coordinate system (for a shapefile, its .prj), and "
                             "looks like degrees. If it is, give --crs EPSG:4326");
    note("warning: %s, and was read as metres. If that is wrong, give --crs or --units",
         self->has_false_degrees ? "the map is too large to be in degrees, as GeoJSON should be"
                                 : "the map has no coordinate system (for a shapefile, its .prj)");
    return (projection){.metres = 1};
}

static bool is_on_earth(const feature *each) {
    return each->system && !OSRIsLocal(each->system);
}

static projection choose_projection(map *self, const feature *sample, const settings *asked) {
    FOR_EACH(each, &self->features)
        if (!asked->units && !each->is_left_out && is_on_earth(each) != is_on_earth(sample))
            stop(EXIT_BAD_INPUT, "only one of %s and %s has a coordinate system; give --crs",
                 sample->table, each->table);
    if (asked->units || !is_on_earth(sample)) {
        if (asked->origin)
            stop(EXIT_BAD_INPUT, "--origin needs a map that has a coordinate system");
        projection plain = without_system(self, sample, asked);
        set_file_units(plain.metres, plain.metres == 1 ? "m" : "units", NULL);
        return plain;
    }
    box covered = degrees_covered(self, false);
    /* The file's first layer decides, so that every choice of layers gets the same grid. */
    const feature *first = self->features.items;
    if (!is_on_earth(first) || longer_side(covered) > widest_map)
        first = sample;
    if (!asked->origin && is_true_to_scale(self, first)) {
        char *unit_name;
        double metres = OSRGetLinearUnits(first->system, &unit_name);
        set_file_units(metres, metres == 1 ? "m" : lasting_text("%s", unit_name), NULL);
        note("kept the grid of %s, in metres", OSRGetName(first->system));
        return (projection){.to_grid.to = first->system, .metres = metres};
    }
    point origin = choose_origin(self, covered, sample, asked);
    projection local = {.to_grid.to = system_around(self, origin), .metres = 1};
    back_to_file = new_transformation(local.to_grid.to, sample->system);
    set_file_units(1, "m", place_in_file);
    note("projected to metres east and north of --origin %.10g,%.10g", origin.x, origin.y);
    return local;
}

static shape clip_in_metres(projection *how, const feature *sample, box clip) {
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (int corner = 0; corner < 4; corner++)
        OGR_G_AddPoint_2D(ring, corner % 3 ? clip.high.x : clip.low.x,
                          corner < 2 ? clip.low.y : clip.high.y);
    feature frame = *sample;
    frame.drawn = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(frame.drawn, ring);
    shape result = made_valid(allocated((void *)in_metres(how, &frame)));
    OGR_G_DestroyGeometry(frame.drawn);
    return result;
}

static void leave_out_beyond(map *self, box clip) {
    FOR_EACH(each, &self->features) {
        box bounds = drawn_bounds(each);
        if (!each->is_left_out && (bounds.low.x > clip.high.x || bounds.high.x < clip.low.x ||
                                   bounds.low.y > clip.high.y || bounds.high.y < clip.low.y)) {
            tally("left out what is outside --clip", each->table);
            each->is_left_out = true;
        }
    }
}

void project_map(map *self, const settings *asked) {
    if (asked->crs &&
        (strncasecmp(asked->crs, "EPSG:", 5) != 0 && strncasecmp(asked->crs, "ESRI:", 5) != 0))
        stop(EXIT_BAD_INPUT, "--crs takes a code such as EPSG:27700, not \"%s\"", asked->crs);
    if (asked->crs && asked->units)
        stop(EXIT_BAD_INPUT, "--crs and --units both say what the coordinates are; give one");
    OGRSpatialReferenceH given = asked->crs ? new_system(self, asked->crs) : NULL;
    leave_out_beyond(self, clip_box(asked));
    const feature *sample = NULL;
    FOR_EACH(each, &self->features) {
        each->system = given ? given : each->system;
        if (!sample && !each->is_left_out)
            sample = each;
    }
    if (!sample)
        stop(EXIT_BAD_INPUT, "no floor was found: the map has no shapes to use");
    projection how = choose_projection(self, sample, asked);
    if (asked->clip)
        self->clip = clip_in_metres(&how, sample, clip_box(asked));
    FOR_EACH(each, &self->features) {
        if (each->is_left_out)
            continue;
        shape read = in_metres(&how, each);
        each->where = read ? made_valid(read) : NULL;
        each->is_left_out = !read || is_empty(each->where);
        if (each->is_left_out)
            tally("warning: left out shapes that have too few points", each->layer);
        else if (each->where != read && self->has_osm_tags)
            tally("mended polygons that cross themselves", each->layer);
        else if (each->where != read)
            note_item("warning: mended polygons that cross themselves", "one on %s, near %s",
                      each->layer, place_words(point_within(each->where)).text);
    }
    OCTDestroyCoordinateTransformation(how.to_grid.how);
}
