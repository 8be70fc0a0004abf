/* The hierarchy of types, kept closed so that one bit says whether a type is under another. */
#include "pddl/parser.h"

#include <stdio.h>

throng_status parser_add_type(parser *p, text name, source_location where, uint32_t *type) {
    pddl_model *model = p->model;
    *type = names_add(&model->type_names, p->arena, name);
    TRY_MEMORY(p->error, *type != THRONG_NONE);
    if (*type < model->types.count)
        return THRONG_OK;
    if (*type == PDDL_MAX_TYPES)
        return REFUSE_AT(p->error, where, "there are more types than the limit of %d",
                         PDDL_MAX_TYPES);
    PARSER_PUSH(p, &model->types, (pddl_type){0});
    bit_set(model->types.items[*type].ancestors, *type);
    bit_set(model->types.items[*type].ancestors, PDDL_OBJECT_TYPE);
    return THRONG_OK;
}

void parser_add_parent(parser *p, uint32_t type, uint32_t parent) {
    pddl_model *model = p->model;
    if (pddl_is_subtype(model, type, parent))
        return;
    for (uint32_t below = 0; below < model->types.count; below++)
        if (pddl_is_subtype(model, below, type))
            for (size_t i = 0; i < words_for(model->types.count); i++)
                model->types.items[below].ancestors[i] |= model->types.items[parent].ancestors[i];
}

throng_status parse_type(parser *p, const sexpr *node, uint32_t *type) {
    const names *known = &p->model->type_names;
    *type = PDDL_OBJECT_TYPE;
    if (!node)
        return THRONG_OK;
    if (!sexpr_heads(node, "either"))
        return parse_known_name(p, node, known, "type", type);
    TRY(parser_add_type(p, node->text, node->location, type));
    FOR_SEXPRS(word, node->first->next) {
        uint32_t member;
        TRY(parse_known_name(p, word, known, "type", &member));
        parser_add_parent(p, member, *type);
    }
    return THRONG_OK;
}

throng_status parser_join_types(parser *p, source_location where, uint32_t other, uint32_t *type) {
    uint32_t own = *type;
    if (pddl_is_subtype(p->model, own, other))
        return THRONG_OK;
    *type = other;
    if (pddl_is_subtype(p->model, other, own))
        return THRONG_OK;
    char name[32]; /* No declared name holds a space. */
    snprintf(name, sizeof name, "%u and %u", own, other);
    TRY(parser_add_type(p, text_of(name), where, type));
    parser_add_parent(p, *type, own);
    parser_add_parent(p, *type, other);
    return THRONG_OK;
}

/* Counts the members of each type and, where there is a list for them, fills it in. */
static void visit_members(pddl_model *model) {
    for (uint32_t object = 0; object < model->object_types.count; object++) {
        const uint64_t *ancestors = model->types.items[model->object_types.items[object]].ancestors;
        FOR_MARKED(ancestor, ancestors, words_for(model->types.count)) {
            pddl_type *type = &model->types.items[ancestor];
            if (type->members)
                type->members[type->member_count] = object;
            type->member_count++;
        }
    }
}

throng_status parser_list_members(parser *p) {
    visit_members(p->model);
    FOR_EACH(type, p->model->types) {
        PARSER_NEW(p, type->members, type->member_count);
        type->member_count = 0;
    }
    visit_members(p->model);
    return THRONG_OK;
}
