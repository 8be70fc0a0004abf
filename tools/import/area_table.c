/* The table of named shapes, as CSV that a scenario reads. Every shape in it is on the floor. */
#include "results.h"

#include "area_finder.h"
#include "common/csv.h"
#include "notes.h"
#include "texts.h"

#include <jansson.h>

/* In metres: the margin that brings a kiosk or a shop to the floor around it, and how far a shape
 * must reach on to the floor. */
static const double frontage = 1, least_overlap = 0.1;

typedef struct table {
    area_finder finder;
    json_t *uses; /* For each name in folded case, the last number that was put after it. */
    output_file *file;
    uint64_t rows;
} table;

/* Whether a shape overlaps the floor, rather than only touching it. Testing its outline keeps the
 * time from growing with the floor's holes. */
static bool reaches_floor(table *self, shape area) {
    shape core = grown(area, -least_overlap);
    return !is_empty(core) && meets_areas(&self->finder, kept(GEOSBoundary(core)));
}

/* The shape itself if it is on the floor, or else the shape with a margin that is, or null. */
static shape placed_on_floor(table *self, const named_shape *area) {
    int dimension = GEOSGeom_getDimensions(area->where);
    point inner = point_within(area->where);
    if (dimension == 1)
        return meets_areas(&self->finder, area->where) ? area->where : NULL;
    if (smallest_area_at(&self->finder, inner) != NO_INDEX)
        return dimension == 0 ? point_shape(inner) : area->where;
    if (reaches_floor(self, area->where))
        return area->where;
    shape wider = grown(area->where, frontage);
    if (!reaches_floor(self, wider))
        return NULL;
    tally("in the table, added a metre around shapes that are beside the floor", area->layer);
    return wider;
}

static const char *unique_name(table *self, const named_shape *area) {
    const char *stem = *name_from(area->name) ? name_from(area->name) : "Area", *name = stem;
    json_t *last = json_object_get(self->uses, folded_text(stem));
    while (json_object_get(self->uses, folded_text(name))) {
        json_integer_set(last, json_integer_value(last) + 1);
        name = lasting_text("%s %lld", stem, (long long)json_integer_value(last));
    }
    json_object_set_new(self->uses, folded_text(name), json_integer(1));
    if (strcmp(name, area->name) != 0 && area->name != area->layer)
        note_item("changed names, so that each is valid and used once", "\"%.80s\" is %s",
                  area->name, name);
    return name;
}

static void put_rounded_cell(output_file *file, double value) {
    put_real_cell(file, round(value * 100) / 100 + 0.0);
}

static void put_row(table *self, const named_shape *area) {
    shape where = placed_on_floor(self, area);
    shape_list parts = {0};
    if (where)
        add_parts(&parts, rounded_to_grid(where), GEOSGeom_getDimensions(where));
    if (parts.count == 0) {
        tally("left out of the table shapes that are off the floor", area->layer);
        return;
    }
    char *text = wkt_of(&parts);
    put_number(self->file, ++self->rows);
    put_text_cell(self->file, unique_name(self, area));
    put_text_cell(self->file, area->layer);
    put_rounded_cell(self->file, point_within(where).x);
    put_rounded_cell(self->file, point_within(where).y);
    put_rounded_cell(self->file, area_of(where));
    put_text_cell(self->file, text);
    put_text(self->file, "\n");
    free(text), free(parts.items);
}

void write_area_table(const char *path, const named_list *areas, const shape_list *floor) {
    if (areas->count == 0)
        stop(EXIT_BAD_INPUT, "--areas: there are no named shapes; name their layers with "
                             "--area-layers");
    table self = {.finder = new_area_finder(floor),
                  .uses = allocated(json_object()),
                  .file = new_array(1, sizeof(output_file))};
    exit_status status = open_csv(self.file, path, "number,name,layer,x,y,square_metres,shape");
    FOR_EACH(area, areas) {
        size_t mark = mark_shapes();
        if (status == EXIT_DONE)
            put_row(&self, area);
        release_shapes(mark);
    }
    status = first_failure(status, close_output(self.file));
    status = first_failure(status, settle_replacement(&self.file->replacement, status));
    if (status != EXIT_DONE)
        exit(status);
    note("%swrote %s to %s",
         self.rows > 0 ? "" : "warning: ", counted(self.rows, "named shape").text, path);
    json_decref(self.uses);
    free_area_finder(&self.finder);
    free(self.file);
}
