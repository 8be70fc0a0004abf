/* Fields of hazards or cells, and how agents sense them. */
#include "formats/beliefs.h"
#include "formats/items.h"
#include "formats/tags.h"
#include "formats/values.h"

static bool term_to_float(reader *r, term written, float *value) {
    double number = 0;
    if (!term_to_number(r, written, &number))
        return false;
    if (number < -FLT_MAX || number > FLT_MAX)
        return REJECT(r, written.location, "%.*s is too large a number",
                      QUOTE_STRING(written.text));
    *value = (float)number;
    return true;
}

static bool read_float(reader *r, const node *value, void *target) {
    term written;
    return single_term(r, value, &written) && term_to_float(r, written, target);
}

static const field hazard_fields[] = {
    {"x", read_float, offsetof(throng_hazard, x), FIELD_REQUIRED},
    {"y", read_float, offsetof(throng_hazard, y), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"strength", read_float, offsetof(throng_hazard, strength), 0},
    {"reach", read_float, offsetof(throng_hazard, reach), 0},
    {NULL, NULL, 0, 0},
};

static bool read_hazards(reader *r, const node *value, void *target) {
    static const form hazard_form = {"a hazard", hazard_fields};
    throng_field_def *def = target;
    pile items = {0};
    if (!collect_items(r, value, &items))
        return false;
    throng_hazard *hazards = reader_allocate(r, items.count, sizeof *hazards);
    for (size_t i = 0; hazards && i < items.count; i++) {
        hazards[i].strength = 1;
        if (!read_item(r, (const item *)items.items + i, &hazard_form, &hazards[i]))
            return false;
    }
    def->hazards = hazards;
    def->hazard_count = items.count;
    return hazards;
}

static bool add_cells(reader *r, const node *row, pile *cells) {
    pile terms = {0};
    if (!collect_tags(r, row, &terms))
        return false;
    for (size_t i = 0; i < terms.count; i++) {
        float cell = 0;
        if (!term_to_float(r, ((const term *)terms.items)[i], &cell) ||
            !pile_add(r, cells, &cell, 1, sizeof cell))
            return false;
    }
    return true;
}

static bool read_grid(reader *r, const node *value, void *target) {
    throng_grid *grid = target;
    pile cells = {0};
    if (value->kind != NODE_LIST)
        return REJECT(r, value->location, "a grid is a list of rows, each as in '- 0, 1, 0.5'");
    for (const node *row = value->first; row; row = row->next) {
        if (!add_cells(r, row, &cells))
            return false;
        if (grid->rows++ == 0)
            grid->columns = (uint32_t)cells.count;
        if (cells.count != (size_t)grid->rows * grid->columns)
            return REJECT(r, row->location, "this row needs %u cells, as the first has",
                          grid->columns);
    }
    grid->cells = cells.items;
    return true;
}

static const field field_fields[] = {
    {"name", read_name, offsetof(throng_field_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"hazards", read_hazards, 0, 0},
    {"grid", read_grid, offsetof(throng_field_def, grid), 0},
    {"cell", read_number, offsetof(throng_field_def, grid.cell_size), 0},
    {"x", read_number, offsetof(throng_field_def, grid.x), 0},
    {"y", read_number, offsetof(throng_field_def, grid.y), 0},
    {NULL, NULL, 0, 0},
};

static bool define_field(reader *r, const item *repeat) {
    static const form field_form = {"a field", field_fields};
    throng_field_def def = throng_default_field();
    if (!(repeat->written->kind == NODE_TEXT ? read_name(r, repeat->written, &def.name)
                                             : read_item(r, repeat, &field_form, &def)))
        return false;
    if (!def.grid.cells && (def.grid.x != 0 || def.grid.y != 0 || def.grid.cell_size != 1))
        return REJECT(r, repeat->written->location,
                      "'x', 'y' and 'cell' place a 'grid'; list points under 'hazards'");
    return throng_add_field(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_fields(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_field);
}

static bool read_measure(reader *r, const node *value, void *target) {
    static const char *const measures[] = {
        [THRONG_SUM] = "sum",   [THRONG_HOW_MANY] = "count",    [THRONG_STRONGEST] = "strongest",
        [THRONG_FELT] = "felt", [THRONG_DISTANCE] = "distance", NULL};
    size_t measure = 0;
    bool ok = choose_word(r, value, measures, "sum, count, strongest, felt or distance", &measure);
    *(throng_measure *)target = (throng_measure)measure;
    return ok;
}

static const field sense_fields[] = {
    {"sets", read_name, offsetof(throng_sense_def, sets), FIELD_REQUIRED},
    {"field", read_name, offsetof(throng_sense_def, field), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"measure", read_measure, offsetof(throng_sense_def, measure), 0},
    {"x", read_formula, offsetof(throng_sense_def, x), 0},
    {"y", read_formula, offsetof(throng_sense_def, y), 0},
    {"radius", read_formula, offsetof(throng_sense_def, radius), 0},
    {"chance", read_formula, offsetof(throng_sense_def, chance), 0},
    {"view", read_number, offsetof(throng_sense_def, view), 0},
    {"facing_x", read_formula, offsetof(throng_sense_def, facing_x), 0},
    {"facing_y", read_formula, offsetof(throng_sense_def, facing_y), 0},
    {"error", read_number, offsetof(throng_sense_def, error), 0},
    {NULL, NULL, 0, 0},
};

static bool define_sense(reader *r, const item *repeat) {
    static const form sense_form = {"a sense", sense_fields};
    throng_sense_def def = throng_default_sense();
    return read_item(r, repeat, &sense_form, &def) &&
           throng_add_sense(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_senses(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_sense);
}
