#include "pddl/model.h"

void pddl_model_release(pddl_model *model) {
    memory *memory = model->arena.memory;
    names_release(&model->type_names, memory);
    names_release(&model->object_names, memory);
    names_release(&model->predicate_names, memory);
    names_release(&model->function_names, memory);
    names_release(&model->action_names, memory);
    names_release(&model->task_names, memory);
    names_release(&model->method_names, memory);
    RELEASE_ALL(memory, model->types.items, model->object_types.items, model->predicates.items,
                model->functions.items, model->actions.items, model->init.items,
                model->values.items, model->tasks.items, model->methods.items);
    arena_release(&model->arena);
}

throng_status pddl_find(const names *names, text name, const char *noun, source_location where,
                        uint32_t *number, throng_error *error) {
    *number = names_find(names, name);
    if (*number != THRONG_NONE)
        return THRONG_OK;
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < names->spellings.count; i++)
        suggestion_offer(&nearest, name_of(names, i));
    return REFUSE_AT(error, where, "the %s '%.*s' is not declared%s", noun, QUOTE(name),
                     suggestion_phrase(&nearest));
}

bool take_listed_name(text *rest, text *name) {
    if (text_trim(*rest).length == 0)
        return false;
    *name = text_trim(text_split(rest, ','));
    return true;
}
