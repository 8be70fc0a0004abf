#include "dxf.h"

#include "dxf_curves.h"
#include "notes.h"
#include "source.h"
#include "texts.h"

#include <jansson.h>
#include <strings.h>

enum {
    FROZEN_FLAG = 1,
    EXTERNAL_FLAG = 4,
    MESH_FLAGS = 16 | 64,
    EMBEDDED_OBJECT = 101,
    FIRST_EXTENDED_CODE = 1000,
};

typedef struct parser {
    dxf drawing;
    tag_reader tags;
    dxf_tag next;    /* The tag that starts the next record. */
    tag_list record; /* From one tag with code 0 to the next. */
    const char *encoding;
    json_t *layer_numbers, *block_numbers; /* By name, as written and in folded case. */
    size_t block;                          /* The one being read, or NO_INDEX. */
    bool in_polyline;
    curve_batch curves;
} parser;

static const struct {
    entity_kind kind;
    const char *const *types;
} entity_types[] = {
    {ENTITY_CURVE, (const char *const[]){"LINE", "LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE",
                                         "ELLIPSE", "SPLINE", "MLINE", NULL}},
    {ENTITY_FILL, (const char *const[]){"HATCH", "SOLID", "TRACE", "3DFACE", NULL}},
    {ENTITY_TEXT, (const char *const[]){"TEXT", "MTEXT", "ATTRIB", NULL}},
    {ENTITY_POINT, (const char *const[]){"POINT", NULL}},
    {ENTITY_INSERT, (const char *const[]){"INSERT", NULL}},
    {ENTITY_ANNOTATION,
     (const char *const[]){"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER",
                           "MLEADER", "MULTILEADER", "TOLERANCE", "ACAD_TABLE", "XLINE", "RAY",
                           "VIEWPORT", "WIPEOUT", "IMAGE", "OLE2FRAME", "LIGHT", NULL}},
};

static entity_kind kind_of(const char *type) {
    for (size_t i = 0; i < COUNT_OF(entity_types); i++)
        if (entity_types[i].types[index_of_word(entity_types[i].types, type)])
            return entity_types[i].kind;
    return ENTITY_UNKNOWN;
}

static bool is_record(const parser *self, const char *type) {
    return strcasecmp(self->record.items[0].text, type) == 0;
}

static bool read_record(parser *self) {
    if (!self->next.text)
        return false;
    self->record.count = 0;
    bool is_embedded = false, has_more;
    do {
        is_embedded = is_embedded || self->next.code == EMBEDDED_OBJECT;
        if (!is_embedded && self->next.code < FIRST_EXTENDED_CODE)
            PUSH(&self->record, self->next);
    } while ((has_more = read_tag(&self->tags, &self->next)) && self->next.code != 0);
    if (!has_more)
        self->next.text = NULL;
    return true;
}

static const char *text_in(const parser *self, int code, const char *otherwise) {
    const dxf_tag *tag = find_tag(&self->record, code);
    return tag && *tag->text ? tag->text : otherwise;
}

static point3 point_in(const parser *self, int code, point3 otherwise) {
    const tag_list *record = &self->record;
    return (point3){number_in(record, code, otherwise.x), number_in(record, code + 10, otherwise.y),
                    number_in(record, code + 20, otherwise.z)};
}

/* Gives a name the number `next`, unless it has one. Letter case does not matter. */
static size_t number_of_name(const parser *self, json_t *numbers, const char *written,
                             size_t next) {
    json_t *number = json_object_get(numbers, written);
    if (!number) {
        const char *folded = folded_text(drawing_text(written, self->encoding));
        if (!json_object_get(numbers, folded))
            json_object_set_new_nocheck(numbers, folded, json_integer((json_int_t)next));
        number = allocated(json_object_get(numbers, folded));
        json_object_set_nocheck(numbers, written, number);
    }
    return (size_t)json_integer_value(number);
}

static size_t layer_called(parser *self, const char *written) {
    size_t layer = number_of_name(self, self->layer_numbers, written, self->drawing.layers.count);
    if (layer == self->drawing.layers.count)
        PUSH(&self->drawing.layers, (dxf_layer){.name = drawing_text(written, self->encoding)});
    return layer;
}

static size_t block_called(parser *self, const char *written) {
    size_t block = number_of_name(self, self->block_numbers, written, self->drawing.blocks.count);
    if (block == self->drawing.blocks.count)
        PUSH(&self->drawing.blocks, (dxf_block){.name = drawing_text(written, self->encoding)});
    return block;
}

static void read_header(parser *self) {
    const char *variable = "";
    FOR_EACH(tag, &self->record) {
        int value = fabs(tag->number) < INT16_MAX ? (int)tag->number : 0;
        if (tag->code == 9)
            variable = tag->text;
        else if (strcasecmp(variable, "$INSUNITS") == 0)
            self->drawing.unit_code = value;
        else if (strcasecmp(variable, "$LUNITS") == 0)
            self->drawing.shows_inches = value == 3 || value == 4;
        else if (strcasecmp(variable, "$DWGCODEPAGE") == 0 && tag->text &&
                 strpbrk(tag->text, "123456789"))
            self->encoding = strncasecmp(tag->text, "ISO", 3) == 0
                                 ? tag->text
                                 : lasting_text("CP%s", strpbrk(tag->text, "123456789"));
    }
}

/* By convention these line types show axes, and what is overhead or underground. */
static line_style style_of(const char *line_type) {
    static const char *const broken[] = {"CENTER", "HIDDEN", "DASHDOT", "PHANTOM"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        if (strcasestr(line_type, broken[i]))
            return STYLE_BROKEN;
    return strcasecmp(line_type, "BYLAYER") == 0 ? STYLE_OF_LAYER : STYLE_SOLID;
}

static bool has_flag(const parser *self, int flags) {
    double value = number_in(&self->record, 70, 0);
    return fabs(value) <= INT16_MAX && ((int)value & flags) != 0;
}

static void read_layer(parser *self) {
    size_t index = layer_called(self, text_in(self, 2, "0"));
    dxf_layer *layer = &self->drawing.layers.items[index];
    layer->is_off = number_in(&self->record, 62, 0) < 0;
    layer->is_frozen = has_flag(self, FROZEN_FLAG);
    layer->is_broken_line = style_of(text_in(self, 6, "")) == STYLE_BROKEN;
}

static void start_block(parser *self) {
    self->block = block_called(self, text_in(self, 2, ""));
    dxf_block *block = &self->drawing.blocks.items[self->block];
    block->base = point_in(self, 10, (point3){0, 0, 0});
    block->first = self->drawing.entities.count;
    block->count = 0;
    block->is_defined = !has_flag(self, EXTERNAL_FLAG);
}

static size_t repeats_in(const parser *self, int code) {
    return (size_t)fmin(fmax(number_in(&self->record, code, 1), 1), INT32_MAX);
}

static const dxf_insert *read_insert(parser *self) {
    const tag_list *record = &self->record;
    dxf_insert *insert = lasting_array(1, sizeof *insert);
    *insert = (dxf_insert){
        .block = block_called(self, text_in(self, 2, "")),
        .at = point_in(self, 10, (point3){0, 0, 0}),
        .scale = {number_in(record, 41, 1), number_in(record, 42, 1), number_in(record, 43, 1)},
        .normal = point_in(self, 210, (point3){0, 0, 1}),
        .degrees = number_in(record, 50, 0),
        .columns = repeats_in(self, 70),
        .rows = repeats_in(self, 71),
        .spacing = {number_in(record, 44, 0), number_in(record, 45, 0)},
    };
    return insert;
}

/* A polyline counts as wide only if it has one width throughout, as a wall does. */
static double width_in(const parser *self) {
    double width = number_in(&self->record, 40, 0);
    FOR_EACH(tag, &self->record)
        if ((tag->code == 40 || tag->code == 41) && tag->number != width)
            return 0;
    return fmax(width, number_in(&self->record, 43, 0));
}

static void check_numbers(const parser *self) {
    FOR_EACH(tag, &self->record)
        if (!isfinite(tag->number))
            stop(EXIT_BAD_INPUT, "%s: group %d of the %.30s that ends at %s %zu is not a number",
                 self->tags.path, tag->code, printable_text(self->record.items[0].text),
                 self->tags.is_binary ? "byte" : "line",
                 self->tags.is_binary ? (size_t)(self->tags.next - self->tags.start)
                                      : self->tags.line - 2);
}

static void read_entity(parser *self) {
    check_numbers(self);
    if (is_record(self, "VERTEX") || is_record(self, "SEQEND")) {
        if (self->in_polyline && is_record(self, "VERTEX"))
            add_vertex(&self->curves, &self->record);
        return;
    }
    if (is_record(self, "ATTDEF"))
        return;
    const char *type = self->record.items[0].text;
    dxf_entity entity = {.kind = kind_of(type),
                         .type = type,
                         .layer = layer_called(self, text_in(self, 8, "0")),
                         .is_on_paper = number_in(&self->record, 67, 0) == 1,
                         .is_invisible = number_in(&self->record, 60, 0) == 1,
                         .style = style_of(text_in(self, 6, "BYLAYER"))};
    if (is_record(self, "POLYLINE") && has_flag(self, MESH_FLAGS))
        entity.kind = ENTITY_UNKNOWN, entity.type = "POLYLINE mesh";
    self->in_polyline = is_record(self, "POLYLINE") && entity.kind == ENTITY_CURVE;
    if (self->in_polyline || is_record(self, "LWPOLYLINE"))
        entity.size = width_in(self);
    if (entity.kind == ENTITY_TEXT)
        entity.size = number_in(&self->record, 40, 0);
    if (entity.kind == ENTITY_INSERT)
        entity.insert = read_insert(self);
    else if (entity.kind < ENTITY_INSERT)
        add_curve(&self->curves, &self->record, self->drawing.entities.count, self->encoding);
    if (self->block == NO_INDEX)
        PUSH(&self->drawing.model, self->drawing.entities.count);
    else
        self->drawing.blocks.items[self->block].count++;
    PUSH(&self->drawing.entities, entity);
}

static void read_section(parser *self) {
    const char *name = text_in(self, 2, "");
    bool is_blocks = strcasecmp(name, "BLOCKS") == 0, is_model = strcasecmp(name, "ENTITIES") == 0;
    if (strcasecmp(name, "HEADER") == 0)
        read_header(self);
    self->block = NO_INDEX;
    while (read_record(self)) {
        if (is_record(self, "ENDSEC"))
            return;
        if (is_blocks && is_record(self, "BLOCK"))
            start_block(self);
        else if (is_record(self, "ENDBLK"))
            self->block = NO_INDEX;
        else if (is_model || self->block != NO_INDEX)
            read_entity(self);
        else if (is_record(self, "LAYER"))
            read_layer(self);
        else if (is_record(self, "SPATIAL_FILTER"))
            self->drawing.has_clipping = true;
    }
    stop(EXIT_BAD_INPUT, "%s is cut short, in its %.20s section; save or copy it again",
         self->tags.path, printable_text(name));
}

dxf read_dxf(const char *path) {
    size_t size;
    char *bytes = read_whole_file(path, &size);
    parser self = {.tags = start_tags(path, bytes, size),
                   .encoding = "CP1252",
                   .layer_numbers = allocated(json_object()),
                   .block_numbers = allocated(json_object())};
    start_curves(&self.curves);
    layer_called(&self, "0");
    if (!read_tag(&self.tags, &self.next) || self.next.code != 0)
        stop(EXIT_BAD_INPUT, "%s does not start as a DXF file does", path);
    /* Nothing after the last record is read, as some programs leave bytes there. */
    while (self.next.text && strcasecmp(self.next.text, "EOF") != 0 && read_record(&self))
        if (is_record(&self, "SECTION"))
            read_section(&self);
    finish_curves(&self.curves, &self.drawing);
    json_decref(self.layer_numbers);
    json_decref(self.block_numbers);
    free(self.record.items);
    return self.drawing;
}

void free_dxf(dxf *self) {
    free(self->layers.items), free(self->blocks.items), free(self->entities.items);
    free(self->model.items), free(self->paths.items), free(self->points.items);
}
