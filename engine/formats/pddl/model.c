#include "formats/pddl/model.h"

#include "formats/pddl/hddl.h"

void pddl_model_release(pddl_model *model) {
    memory *memory = model->arena.memory;
    names *tables[] = {&model->type_names, &model->object_names, &model->predicate_names,
                       &model->function_names, &model->action_names};
    for (size_t i = 0; i < LENGTH(tables); i++)
        names_release(tables[i], memory);
    void *blocks[] = {model->types.items,     model->object_types.items, model->predicates.items,
                      model->functions.items, model->actions.items,      model->init.items,
                      model->values.items};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        memory_release(memory, blocks[i]);
    hddl_model_release(model->hierarchy, model->arena.memory);
    arena_release(&model->arena);
}
