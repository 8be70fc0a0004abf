/* Fields of hazards or cells, and how agents sense them. */
#include "formats/scenario/sections.h"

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

static const form_key hazard_keys[] = {
    {"x", read_float, INTO(throng_hazard, x), .required = true},
    {"y", read_float, INTO(throng_hazard, y), .required = true},
    {.name = "for"},
    {"strength", read_float, INTO(throng_hazard, strength)},
    {"reach", read_float, INTO(throng_hazard, reach)},
};

static bool read_hazards(reader *r, const node *value, void *target) {
    throng_hazard hazard = {.strength = 1};
    return read_items(r, value, FORM("a hazard", hazard_keys), &hazard, sizeof hazard, target);
}

static bool read_grid(reader *r, const node *value, void *target) {
    throng_grid *grid = target;
    VECTOR(float) cells = {0};
    if (value->kind != NODE_LIST)
        return REJECT(r, value->location, "a grid is a list of rows, each as in '- 0, 1, 0.5'");
    for (const node *row = value->first; row; row = row->next) {
        term_list terms = {0};
        if (!collect_tags(r, row, &terms))
            return false;
        for (size_t i = 0; i < terms.count; i++)
            if (!READER_PUSH(r, &cells, 0) ||
                !term_to_float(r, terms.items[i], &cells.items[cells.count - 1]))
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

static const form_key field_keys[] = {
    {"name", read_name, INTO(throng_field_def, name), .required = true},
    {.name = "for"},
    {"hazards", read_hazards, INTO(throng_field_def, hazards)},
    {"grid", read_grid, INTO(throng_field_def, grid)},
    {"cell", .convert = term_to_number, INTO(throng_field_def, grid.cell_size)},
    {"x", .convert = term_to_number, INTO(throng_field_def, grid.x)},
    {"y", .convert = term_to_number, INTO(throng_field_def, grid.y)},
};

bool define_field(reader *r, const item *repeat) {
    throng_field_def def = throng_default_field();
    if (!(repeat->written->kind == NODE_TEXT
              ? read_name(r, repeat->written, &def.name)
              : read_item(r, repeat, FORM("a field", field_keys), &def)))
        return false;
    if (!def.grid.cells && (def.grid.x != 0 || def.grid.y != 0 || def.grid.cell_size != 1))
        return REJECT(r, repeat->written->location,
                      "'x', 'y' and 'cell' place a 'grid'; list points under 'hazards'");
    return throng_add_field(r->builder, &def, &r->error) == THRONG_OK;
}

static const char *const measures[] = {
    [THRONG_SUM] = "sum",   [THRONG_HOW_MANY] = "count",    [THRONG_STRONGEST] = "strongest",
    [THRONG_FELT] = "felt", [THRONG_DISTANCE] = "distance", NULL};

static const form_key sense_keys[] = {
    {"sets", read_name, INTO(throng_sense_def, sets), .required = true},
    {"field", read_name, INTO(throng_sense_def, field), .required = true},
    {.name = "for"},
    {"measure", .words = measures, INTO(throng_sense_def, measure)},
    {"x", read_formula, INTO(throng_sense_def, x)},
    {"y", read_formula, INTO(throng_sense_def, y)},
    {"radius", read_formula, INTO(throng_sense_def, radius)},
    {"chance", read_formula, INTO(throng_sense_def, chance)},
    {"view", .convert = term_to_number, INTO(throng_sense_def, view)},
    {"facing_x", read_formula, INTO(throng_sense_def, facing_x)},
    {"facing_y", read_formula, INTO(throng_sense_def, facing_y)},
    {"error", .convert = term_to_number, INTO(throng_sense_def, error)},
};

bool define_sense(reader *r, const item *repeat) {
    throng_sense_def def = throng_default_sense();
    return read_item(r, repeat, FORM("a sense", sense_keys), &def) &&
           throng_add_sense(r->builder, &def, &r->error) == THRONG_OK;
}
