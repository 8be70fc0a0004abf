/* BIFXML 0.3: a VARIABLE for each node, and a DEFINITION for its parents and table. */
#include "formats/diagrams/xml.h"

static bool read_kind(parsed_diagram *d, const element *variable, throng_node_kind *kind) {
    const char *type = variable->type;
    if (same_word(type, "decision"))
        *kind = THRONG_DECISION_NODE;
    else if (same_word(type, "utility"))
        *kind = THRONG_UTILITY_NODE;
    else if (same_word(type, "nature") || same_word(type, "chance") || type[0] == '\0')
        *kind = THRONG_CHANCE_NODE;
    else
        return REJECT(d->r, variable->location, "TYPE is nature, decision or utility, not '%.*s'",
                      QUOTE_STRING(type));
    return true;
}

static bool read_names(parsed_diagram *d, const element *parent, const char *tag,
                       string_list *names) {
    FOR_CHILDREN(child, parent, tag)
        if (!append_name(d, names, xml_text(child)))
            return false;
    return true;
}

static bool read_variable(parsed_diagram *d, const element *variable) {
    throng_node_kind kind;
    if (!read_kind(d, variable, &kind))
        return false;
    text name = xml_text(xml_child(variable, "NAME"));
    parsed_node *node = add_diagram_node(d, kind, name, variable->location);
    return node && read_names(d, variable, "OUTCOME", &node->states);
}

static bool read_definition(parsed_diagram *d, const element *definition) {
    text name = xml_text(xml_child(definition, "FOR"));
    parsed_node *node = define_diagram_node(d, name, definition->location);
    return node && read_names(d, definition, "GIVEN", &node->parents) &&
           xml_numbers(d, xml_child(definition, "TABLE"), &node->table);
}

bool read_bifxml(parsed_diagram *d, const element *root) {
    const element *network = xml_child(root, "NETWORK");
    if (!network)
        return REJECT(d->r, root->location, "<BIF> has no <NETWORK>");
    FOR_CHILDREN(variable, network, "VARIABLE")
        if (!read_variable(d, variable))
            return false;
    FOR_CHILDREN(definition, network, "DEFINITION")
        if (!read_definition(d, definition))
            return false;
    return true;
}
