#include "dxf_curves.h"

#include "dxf_splines.h"
#include "notes.h"
#include "source.h"
#include "texts.h"

#include <cpl_conv.h>
#include <ogr_api.h>

const dxf_tag *find_tag(const tag_list *record, int code) {
    FOR_EACH(tag, record)
        if (tag->code == code)
            return tag;
    return NULL;
}

double number_in(const tag_list *record, int code, double otherwise) {
    const dxf_tag *tag = find_tag(record, code);
    return tag ? tag->number : otherwise;
}

void start_curves(curve_batch *self) {
    self->stream = allocated(open_memstream(&self->text, &self->size));
    /* GDAL heeds DXF_ENCODING only in a file that has a header. */
    fputs("0\nSECTION\n2\nHEADER\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n", self->stream);
}

static void put_numbers(curve_batch *self, const tag_list *record) {
    FOR_EACH(tag, record) {
        if (tag->text)
            continue;
        if (fabs(tag->number) < INT32_MAX && tag->number == (int)tag->number)
            fprintf(self->stream, "%d\n%d\n", tag->code, (int)tag->number);
        else
            fprintf(self->stream, "%d\n%.17g\n", tag->code, tag->number);
    }
}

/* GDAL needs a polyline's height and its number of points before the points themselves. */
static void put_polyline_start(curve_batch *self, const tag_list *record) {
    size_t count = 0;
    FOR_EACH(tag, record)
        count += tag->code == 10;
    fprintf(self->stream, "90\n%zu\n38\n%.17g\n", count, number_in(record, 38, 0));
}

static void end_polyline(curve_batch *self) {
    if (self->in_polyline)
        fputs("0\nSEQEND\n", self->stream);
    self->in_polyline = false;
}

static void put_spline(curve_batch *self, const tag_list *record) {
    point_list points = points_of_spline(record);
    fprintf(self->stream, "90\n%zu\n38\n%.17g\n", points.count,
            number_in(record, 30, number_in(record, 31, 0)));
    FOR_EACH(p, &points)
        fprintf(self->stream, "10\n%.17g\n20\n%.17g\n", p->x, p->y);
    free(points.items);
}

void add_curve(curve_batch *self, const tag_list *record, size_t entity, const char *encoding) {
    end_polyline(self);
    const char *type = record->items[0].text;
    bool is_spline = strcmp(type, "SPLINE") == 0;
    if (is_spline)
        type = "LWPOLYLINE";
    else if (strcmp(type, "ATTRIB") == 0)
        type = "TEXT";
    else if (strcmp(type, "TRACE") == 0)
        type = "SOLID";
    fprintf(self->stream, "0\n%s\n5\n%zu\n", type, entity);
    if (!is_spline && strcmp(type, "LWPOLYLINE") == 0)
        put_polyline_start(self, record);
    if (is_spline)
        put_spline(self, record);
    else
        put_numbers(self, record);
    FOR_EACH(tag, record)
        if (strstr(type, "TEXT") && (tag->code == 1 || tag->code == 3))
            fprintf(self->stream, "%d\n%.250s\n", tag->code, drawing_text(tag->text, encoding));
    self->in_polyline = strcmp(type, "POLYLINE") == 0;
}

void add_vertex(curve_batch *self, const tag_list *record) {
    fputs("0\nVERTEX\n", self->stream);
    put_numbers(self, record);
}

static void add_paths(dxf *drawing, OGRGeometryH geometry) {
    int parts = OGR_G_GetGeometryCount(geometry);
    for (int i = 0; i < parts; i++)
        add_paths(drawing, OGR_G_GetGeometryRef(geometry, i));
    if (parts > 0 || OGR_G_IsEmpty(geometry))
        return;
    dxf_path path = {drawing->points.count, (size_t)OGR_G_GetPointCount(geometry)};
    for (size_t i = 0; i < path.count; i++) {
        point3 p;
        OGR_G_GetPoint(geometry, (int)i, &p.x, &p.y, &p.z);
        if (!isfinite(p.x + p.y + p.z))
            return;
        PUSH(&drawing->points, p);
    }
    PUSH(&drawing->paths, path);
}

static void take_feature(dxf *drawing, OGRFeatureH feature) {
    const char *handle =
        OGR_F_GetFieldAsString(feature, OGR_F_GetFieldIndex(feature, "EntityHandle"));
    size_t number = strtoull(handle, NULL, 10);
    if (!*handle || number >= drawing->entities.count || !OGR_F_GetGeometryRef(feature))
        return;
    dxf_entity *entity = &drawing->entities.items[number];
    if (entity->path_count == 0)
        entity->first_path = drawing->paths.count;
    add_paths(drawing, OGR_F_GetGeometryRef(feature));
    entity->path_count = drawing->paths.count - entity->first_path;
    if (entity->kind == ENTITY_TEXT)
        entity->text =
            printable_text(OGR_F_GetFieldAsString(feature, OGR_F_GetFieldIndex(feature, "Text")));
}

void finish_curves(curve_batch *self, dxf *drawing) {
    static const char name[] = "/vsimem/curves.dxf";
    end_polyline(self);
    fputs("0\nENDSEC\n0\nEOF\n", self->stream);
    if (ferror(self->stream) || fclose(self->stream) != 0)
        exit(fail_for_memory());
    put_in_memory(name, self->text, self->size);
    CPLSetConfigOption("DXF_ENCODING", "UTF-8");
    CPLSetConfigOption("DXF_TRANSLATE_ESCAPE_SEQUENCES", "TRUE");
    CPLSetConfigOption("OGR_ARC_STEPSIZE", "2");
    CPLSetConfigOption("OGR_ARC_MAX_GAP", "0");
    GDALDatasetH dataset = open_dataset(name, (const char *const[]){"DXF", NULL}, NULL);
    if (!dataset)
        stop(EXIT_BAD_INPUT, "GDAL cannot read the drawing: %s", take_gdal_error());
    OGRLayerH layer = GDALDatasetGetLayer(dataset, 0);
    for (OGRFeatureH feature; (feature = OGR_L_GetNextFeature(layer)); OGR_F_Destroy(feature))
        take_feature(drawing, feature);
    GDALClose(dataset);
    VSIUnlink(name);
    free(self->text);
}
