/* A problem as part of a scenario, under the names that the files use. */
#include "pddl/export.h"

/* An import has no clock, so that it ends the same way everywhere. */
enum { MOST_GROUNDING_STEPS = 200000000 };

static throng_status open_predicates(exporter *x, const char *list, openness how) {
    const pddl_model *model = x->ground.model;
    text name;
    for (text rest = text_of(list); take_listed_name(&rest, &name);) {
        uint32_t predicate;
        TRY(pddl_find(&model->predicate_names, name, "predicate", x->location, &predicate,
                      x->ground.error));
        if (how == OPEN_GLOBAL && !pddl_is_static(model, predicate))
            return REFUSE_AT(
                x->ground.error, x->location,
                "actions change '%.*s', so it is each agent's own and cannot be global",
                QUOTE(name));
        x->ground.openness[predicate] = (uint8_t)how;
    }
    return THRONG_OK;
}

/* Returns the length of the atom's tuple, or 0 if the name is not that of an atom. */
static uint32_t read_atom(const pddl_model *model, text name, uint32_t *tuple) {
    if ((tuple[0] = names_find(&model->predicate_names, text_split(&name, ' '))) == THRONG_NONE)
        return 0;
    const pddl_variables *parameters = &model->predicates.items[tuple[0]].variables;
    for (uint32_t i = 0; i < parameters->count; i++) {
        tuple[1 + i] =
            name.start ? names_find(&model->object_names, text_split(&name, ' ')) : THRONG_NONE;
        if (tuple[1 + i] == THRONG_NONE ||
            !pddl_is_of_type(model, tuple[1 + i], parameters->types[i]))
            return 0;
    }
    return name.start ? 0 : 1 + parameters->count;
}

static throng_status open_start_atoms(grounding *g, const char *tags) {
    text tag;
    for (text rest = text_of(tags); take_listed_name(&rest, &tag);) {
        bool negated = tag.length > 0 && tag.start[0] == '-';
        uint32_t tuple[1 + PDDL_MAX_VARIABLES];
        uint32_t length = read_atom(g->model, text_trim(text_after(tag, negated)), tuple);
        if (length == 0)
            continue;
        g->openness[tuple[0]] = OPEN_AT_START;
        if (!negated && tuples_add(&g->start_atoms, g->memory, tuple, length) == THRONG_NONE)
            return OUT_OF_MEMORY(g->error);
    }
    return THRONG_OK;
}

static throng_status find_schema(const exporter *x, const char *name, uint32_t *schema) {
    return pddl_find(&x->ground.model->action_names, text_trim(text_of(name)), "action",
                     x->location, schema, x->ground.error);
}

static throng_status give_crews(exporter *x, const throng_import_def *def) {
    uint64_t *crews;
    EXPORT_NEW(x, crews, x->ground.model->actions.count);
    x->crews = crews;
    FOR_ARRAY(crew, def->crews, def->crew_count) {
        uint32_t schema;
        TRY(find_schema(x, crew->name, &schema));
        if (!(crew->members >= 1 && crew->members <= THRONG_MAX_GROUP) ||
            (double)(crews[schema] = (uint64_t)crew->members) != crew->members)
            return REFUSE_AT(x->ground.error, x->location,
                             "a crew is a whole number from 1 to %d, not %g", THRONG_MAX_GROUP,
                             crew->members);
    }
    return THRONG_OK;
}

static throng_status time_actions(exporter *x, const throng_import_def *def) {
    const pddl_model *model = x->ground.model;
    throng_duration *takes;
    EXPORT_NEW(x, takes, model->actions.count);
    x->takes = takes;
    for (size_t i = 0; i < def->action_count; i++) {
        uint32_t schema;
        TRY(find_schema(x, def->actions[i].name, &schema));
        takes[schema] = def->actions[i].takes;
    }
    return THRONG_OK;
}

throng_status import_actions(exporter *x, const throng_import_def *def) {
    x->location = (source_location){def->line, def->column};
    x->ground.most_steps = MOST_GROUNDING_STEPS;
    EXPORT_NEW(x, x->ground.openness, x->ground.model->predicates.count);
    TRY(open_start_atoms(&x->ground, def->starts));
    TRY(open_predicates(x, def->facts, OPEN_FACT));
    TRY(open_predicates(x, def->globals, OPEN_GLOBAL));
    TRY(time_actions(x, def));
    TRY(give_crews(x, def));
    return export_actions(x);
}
