#include "importing.h"

#include <geos_c.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static GEOSGeometry *last_floor;
static FILE *drawing;

const outcome *import(int status, const char *arguments_format, ...) {
    char arguments[512];
    va_list values;
    va_start(values, arguments_format);
    vsnprintf(arguments, sizeof arguments, arguments_format, values);
    va_end(values);
    const outcome *result = finish_throng(start_program(IMPORT_PROGRAM, "", arguments));
    if (result->status != status)
        fail_msg("throng-import %s\nexited with %d, not %d:\n%s", arguments, result->status, status,
                 result->err);
    if (status != 0 || arguments[0] == '-')
        return result;
    initGEOS(NULL, NULL);
    if (last_floor)
        GEOSGeom_destroy(last_floor);
    last_floor = GEOSGeomFromWKT(result->out);
    assert_non_null(last_floor);
    assert_int_equal(GEOSisValid(last_floor), 1);
    write_file("floor.wkt", result->out);
    return result;
}

void assert_import_refused(const char *arguments, const char *complaint) {
    const outcome *result = import(2, "%s", arguments);
    assert_string_equal(result->out, "");
    assert_contains(result->err, complaint);
}

void assert_area(double expected, double tolerance) {
    double area = 0;
    GEOSArea(last_floor, &area);
    if (!(fabs(area - expected) <= tolerance))
        fail_msg("the floor has %.4f square metres, not %.4f:\n%s", area, expected,
                 read_file("err"));
}

bool is_on_floor(double x, double y) {
    GEOSGeometry *probe = GEOSGeom_createPointFromXY(x, y);
    bool holds = GEOSContains(last_floor, probe) == 1;
    GEOSGeom_destroy(probe);
    return holds;
}

int count_parts(void) {
    return GEOSGetNumGeometries(last_floor);
}

void put_tags(const char *format, ...) {
    char tags[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(tags, sizeof tags, format, values);
    va_end(values);
    for (char *rest, *tag = strtok_r(tags, "|", &rest); tag; tag = strtok_r(NULL, "|", &rest)) {
        *strchr(tag, ' ') = '\n';
        fprintf(drawing, "%s\n", tag);
    }
}

void start_drawing(int units) {
    drawing = fopen("plan.dxf", "w");
    assert_non_null(drawing);
    put_tags("0 SECTION|2 HEADER|9 $INSUNITS|70 %d", units);
}

void start_section(const char *name) {
    put_tags("0 ENDSEC|0 SECTION|2 %s", name);
}

void put_line(const char *layer, double x1, double y1, double x2, double y2) {
    put_tags("0 LINE|8 %s|10 %.17g|20 %.17g|11 %.17g|21 %.17g", layer, x1, y1, x2, y2);
}

void put_rectangle(const char *layer, double x1, double y1, double x2, double y2) {
    put_tags("0 LWPOLYLINE|8 %s|90 4|70 1", layer);
    for (int corner = 0; corner < 4; corner++)
        put_tags("10 %.17g|20 %.17g", corner % 3 ? x2 : x1, corner < 2 ? y1 : y2);
}

void put_label(const char *text, double x, double y) {
    put_tags("0 TEXT|8 0|10 %g|20 %g|40 0.3|1 %s", x, y, text);
}

void finish_drawing(void) {
    put_tags("0 ENDSEC|0 EOF");
    assert_int_equal(fclose(drawing), 0);
}
