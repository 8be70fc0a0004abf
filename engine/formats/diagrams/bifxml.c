/* BIFXML 0.3: a VARIABLE for each node, and a DEFINITION for its parents and table. */
#include "formats/diagrams/xml.h"

static bool read_kind(sketch *s, const element *variable, throng_node_kind *kind) {
    const char *type = variable->type;
    if (same_word(type, "decision"))
        *kind = THRONG_DECISION_NODE;
    else if (same_word(type, "utility"))
        *kind = THRONG_UTILITY_NODE;
    else if (same_word(type, "nature") || same_word(type, "chance") || type[0] == '\0')
        *kind = THRONG_CHANCE_NODE;
    else
        return REJECT(s->r, variable->location, "TYPE is nature, decision or utility, not '%.*s'",
                      QUOTE_STRING(type));
    return true;
}

static bool read_names(sketch *s, const element *parent, const char *tag, pile *names) {
    FOR_CHILDREN(child, parent, tag)
        if (!sketch_add_name(s, names, xml_text(child)))
            return false;
    return true;
}

static bool read_variable(sketch *s, const element *variable) {
    throng_node_kind kind;
    if (!read_kind(s, variable, &kind))
        return false;
    text name = xml_text(xml_find(variable->first_child, "NAME"));
    sketched_node *node = sketch_add(s, kind, name, variable->location);
    return node && read_names(s, variable, "OUTCOME", &node->states);
}

static bool read_definition(sketch *s, const element *definition) {
    text name = xml_text(xml_find(definition->first_child, "FOR"));
    sketched_node *node = sketch_define(s, name, definition->location);
    return node && read_names(s, definition, "GIVEN", &node->parents) &&
           xml_numbers(s, xml_find(definition->first_child, "TABLE"), &node->table);
}

bool read_bifxml(sketch *s, const element *root) {
    const element *network = xml_find(root->first_child, "NETWORK");
    if (!network)
        return REJECT(s->r, root->location, "<BIF> has no <NETWORK>");
    FOR_CHILDREN(variable, network, "VARIABLE")
        if (!read_variable(s, variable))
            return false;
    FOR_CHILDREN(definition, network, "DEFINITION")
        if (!read_definition(s, definition))
            return false;
    return true;
}
