/* Finds a drawing's named shapes, and the text that names each. */
#include "area_finder.h"
#include "network.h"
#include "notes.h"
#include "sketch.h"
#include "texts.h"

typedef struct candidates {
    shape_list shapes;
    named_list names; /* A null name means that the shape counts only if it holds text. */
} candidates;

static void add_candidate(candidates *self, shape where, const char *name, const char *layer) {
    PUSH(&self->shapes, where);
    PUSH(&self->names, (named_shape){name, layer, where});
}

static bool is_zone(const stroke *line, const settings *asked) {
    return asked->area_layers ? line->is_for_table : is_area_role(line->kind);
}

static const char *name_of(const stroke *line) {
    return line->block ? line->block : line->layer;
}

/* Loose lines give the shapes that they enclose. The others are kept as lines if their layer was
 * asked for, since they can count people. */
static void add_loose_zones(candidates *self, const stroke_list *loose, const settings *asked) {
    shape_list lines = {0}, enclosed = {0};
    FOR_EACH(line, loose)
        PUSH(&lines, line_shape(line->points, line->count));
    shape split = split_lines(&lines);
    add_parts(&enclosed, kept(GEOSPolygonize(&split, 1)), 2);
    const stroke **sources = new_array(enclosed.count, sizeof(const stroke *));
    box_index index = index_of_shapes(&enclosed);
    for (size_t i = 0; i < lines.count; i++) {
        const stroke *line = &loose->items[i];
        point middle = midpoint(line->points[0], line->points[1]);
        const index_list *near = find_boxes(&index, box_around(middle, middle, 2 * GRID));
        FOR_EACH(face, near)
            sources[*face] = line;
        if (near->count == 0 && asked->area_layers)
            add_candidate(self, lines.items[i], name_of(line), line->layer);
        else if (near->count == 0)
            tally("warning: left out of the table lines that enclose nothing (--area-layers keeps "
                  "them, as counting lines)",
                  line->layer);
    }
    for (size_t i = 0; i < enclosed.count; i++)
        if (sources[i])
            add_candidate(self, enclosed.items[i], name_of(sources[i]), sources[i]->layer);
    free_box_index(&index);
    free(lines.items), free(enclosed.items), free(sources);
}

static void add_zones(candidates *self, const stroke_list *strokes, const settings *asked) {
    stroke_list loose = {0};
    FOR_EACH(line, strokes) {
        if (!is_zone(line, asked))
            continue;
        if (is_closed(line))
            add_candidate(self, filled_shape(line->points, line->count), name_of(line),
                          line->layer);
        else if (line->count == 1)
            add_candidate(self, point_shape(line->points[0]), name_of(line), line->layer);
        else
            PUSH(&loose, *line);
    }
    add_loose_zones(self, &loose, asked);
    free(loose.items);
}

/* A drawing with no zones may still have text in its outlines and rooms. */
static void add_labelled_outlines(candidates *self, const stroke_list *strokes, shape floor) {
    FOR_EACH(line, strokes)
        if (is_closed(line) && shapes_the_floor(line->kind) && !line->is_fill)
            add_candidate(self, filled_shape(line->points, line->count), NULL, line->layer);
    shape_list rooms = {0};
    add_parts(&rooms, floor, 2);
    FOR_EACH(room, &rooms)
        add_candidate(self, *room, NULL, NULL);
    free(rooms.items);
}

/* Text on the shape's own layer is preferred, and then the largest. */
static bool is_better(const label *text, const label *best, const char *layer) {
    if (!best)
        return true;
    if ((text->layer == layer) != (best->layer == layer))
        return text->layer == layer;
    return text->size > best->size;
}

named_list areas_of_sketch(const sketch *drawn, shape floor, const settings *asked) {
    candidates self = {0};
    add_zones(&self, &drawn->strokes, asked);
    if (self.shapes.count == 0 && !asked->area_layers)
        add_labelled_outlines(&self, &drawn->strokes, floor);
    area_finder finder = new_area_finder(&self.shapes);
    const label **best = new_array(self.shapes.count, sizeof(const label *));
    FOR_EACH(text, &drawn->labels) {
        size_t owner = smallest_area_at(&finder, text->at);
        if (owner < self.names.count && *name_from(text->text) &&
            is_better(text, best[owner], self.names.items[owner].layer))
            best[owner] = text;
    }
    named_list areas = {0};
    for (size_t i = 0; i < self.names.count; i++) {
        named_shape area = self.names.items[i];
        if (best[i])
            area =
                (named_shape){best[i]->text, area.layer ? area.layer : best[i]->layer, area.where};
        /* A zone that is both outlined and hatched is listed once. */
        const index_list *same =
            is_empty(area.where) ? NULL : areas_at(&finder, point_within(area.where));
        bool is_repeat = !same;
        for (size_t k = 0; same && k < same->count; k++)
            is_repeat =
                is_repeat || (same->items[k] < i && !best[i] &&
                              self.names.items[same->items[k]].layer == area.layer &&
                              GEOSEquals(self.shapes.items[same->items[k]], area.where) == 1);
        if (area.name && !is_repeat)
            PUSH(&areas, area);
    }
    free_area_finder(&finder);
    free(best), free(self.shapes.items), free(self.names.items);
    return areas;
}
