#include "results.h"

#include "notes.h"
#include "throng/formats.h"

#include <stdio.h>

/* A part is a scrap if it is under both this many square metres and this share of the largest. */
static const double scrap_area = 4, scrap_share = 0.02;

static int compare_sizes(const void *first, const void *second) {
    shape a = *(const shape *)first, b = *(const shape *)second;
    point p = bounds_of(a).low, q = bounds_of(b).low;
    double differences[] = {area_of(b) - area_of(a), p.x - q.x, p.y - q.y};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (fabs(differences[i]) > 1e-7)
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

shape_list finished_floor(shape floor) {
    shape_list rough = {0}, parts = {0};
    add_parts(&rough, floor, 2);
    FOR_EACH(part, &rough)
        add_parts(&parts, rounded_to_grid(*part), 2);
    free(rough.items);
    if (parts.count == 0)
        stop(EXIT_BAD_INPUT, "no floor was found: nothing that was read has any area left");
    qsort(parts.items, parts.count, sizeof(shape), compare_sizes);
    double least = fmin(scrap_area, scrap_share * area_of(parts.items[0])), lost = 0;
    size_t count = 1;
    for (size_t i = 1; i < parts.count; i++) {
        shape part = parts.items[i];
        if (area_of(part) < least || is_thin(part, NARROWEST_PASSAGE - 0.01))
            lost += area_of(part);
        else
            parts.items[count++] = part;
    }
    if (count < parts.count)
        note("left out %s of floor, too small or narrow to use: %.1f square metres in all",
             counted(parts.count - count, "cut-off piece").text, lost);
    parts.count = count;
    for (size_t i = 0; count > 1 && i < count; i++)
        note_item("warning: the floor is in parts that nobody can walk between",
                  "%.1f square metres at %s", area_of(parts.items[i]),
                  place_words(point_within(parts.items[i])).text);
    return parts;
}

static point on_grid(point p) {
    return (point){round(p.x * GRID_STEPS), round(p.y * GRID_STEPS)};
}

/* Leaves out each point that lies exactly on the line between its neighbours. */
static void put_points(FILE *stream, shape line, point_list *points) {
    read_points(points, line);
    point last = {0, 0};
    for (size_t i = 0; i < points->count; i++) {
        point p = on_grid(points->items[i]);
        if (i > 0 && i + 1 < points->count) {
            point back = minus(p, last), ahead = minus(on_grid(points->items[i + 1]), p);
            if (cross(back, ahead) == 0 && dot(back, ahead) >= 0)
                continue;
        }
        fprintf(stream, "%s%.13g %.13g", i > 0 ? ", " : "(", p.x / GRID_STEPS + 0.0,
                p.y / GRID_STEPS + 0.0);
        last = p;
    }
    fputc(')', stream);
}

char *wkt_of(const shape_list *parts) {
    static const char *const kinds[] = {"POINT", "LINESTRING", "POLYGON"};
    char *text;
    size_t size;
    FILE *stream = allocated(open_memstream(&text, &size));
    int dimension = GEOSGeom_getDimensions(parts->items[0]);
    bool is_multiple = parts->count > 1;
    fprintf(stream, is_multiple ? "MULTI%s (" : "%s ", kinds[dimension]);
    point_list points = {0};
    FOR_EACH(part, parts) {
        fputs(part > parts->items ? ", " : "", stream);
        if (dimension < 2) {
            put_points(stream, *part, &points);
            continue;
        }
        for (int ring = 0; ring < count_rings(*part); ring++) {
            fputs(ring > 0 ? ", " : "(", stream);
            put_points(stream, ring_of(*part, ring), &points);
        }
        fputc(')', stream);
    }
    fputs(is_multiple ? ")" : "", stream);
    free(points.items);
    if (ferror(stream) || fclose(stream) != 0)
        exit(fail_for_memory());
    return text;
}

char *floor_text(const shape_list *parts) {
    char *text = wkt_of(parts);
    throng_load_def def = throng_default_load();
    def.text = text;
    def.text_bytes = strlen(text);
    throng_walk *walk;
    throng_error error;
    if (throng_read_floor(&def, NULL, &walk, &error) != THRONG_OK)
        stop(exit_status_of(error.status),
             "Throng cannot use this floor: %s (--units sets the unit, and --clip takes a part)",
             error.message);
    throng_walk_destroy(walk);
    box bounds = EMPTY_BOX;
    double area = 0;
    uint64_t holes = 0;
    FOR_EACH(part, parts) {
        bounds = box_with(box_with(bounds, bounds_of(*part).low), bounds_of(*part).high);
        area += area_of(*part);
        holes += (uint64_t)count_rings(*part) - 1;
    }
    note("the floor is %.1f by %.1f m, and has %.1f square metres in %s with %s",
         bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y, area,
         counted(parts->count, "part").text, counted(holes, "hole").text);
    return text;
}
