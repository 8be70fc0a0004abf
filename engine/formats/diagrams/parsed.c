#include "formats/diagrams/parsed.h"

#include "formats/text/ranges.h"
#include "formats/text/unicode.h"

/* Returns null, with no error, if no node has the name. */
static parsed_node *find_diagram_node(const parsed_diagram *d, text name) {
    name = text_trim(name);
    for (size_t i = 0; i < d->nodes.count; i++)
        if (strncmp(d->nodes.items[i]->name, name.start, name.length) == 0 &&
            d->nodes.items[i]->name[name.length] == '\0')
            return d->nodes.items[i];
    return NULL;
}

static bool check_new_name(const parsed_diagram *d, text name, source_location where) {
    if (d->nodes.count == THRONG_MAX_NODES)
        return REJECT(d->r, where, "the diagram passes the limit of %d nodes", THRONG_MAX_NODES);
    return !find_diagram_node(d, name) ||
           REJECT(d->r, where, "two nodes are named '%.*s'", QUOTE(name));
}

parsed_node *add_diagram_node(parsed_diagram *d, throng_node_kind kind, text name,
                              source_location where) {
    parsed_node *node = reader_allocate(d->r, 1, sizeof *node);
    if (!node || !compose(d->r, where, &name) || !check_new_name(d, name, where))
        return NULL;
    *node = (parsed_node){kind, reader_copy(d->r, text_trim(name)), .location = where};
    return node->name && READER_PUSH(d->r, &d->nodes, node) ? node : NULL;
}

parsed_node *define_diagram_node(parsed_diagram *d, text name, source_location where) {
    if (!compose(d->r, where, &name))
        return NULL;
    parsed_node *node = find_diagram_node(d, name);
    if (!node || node->is_defined) {
        describe_error(&d->r->error, THRONG_BAD_INPUT, where, "'%.*s' %s", QUOTE(name),
                       node ? "has a table already" : "has a table, but is not declared as a node");
        return NULL;
    }
    node->is_defined = true;
    node->location = where;
    return node;
}

bool append_name(parsed_diagram *d, string_list *names, text name) {
    const char *copy = compose(d->r, (source_location){0}, &name) ? reader_copy(d->r, name) : NULL;
    return copy && READER_PUSH(d->r, names, copy);
}

bool append_number(parsed_diagram *d, number_list *numbers, text written, source_location where) {
    double number;
    if (!parse_number(written, &number))
        return REJECT(d->r, where, "'%.*s' is not a number%s", QUOTE(written),
                      memchr(written.start, ',', written.length)
                          ? "; write a decimal point, and put spaces between numbers"
                          : "");
    return READER_PUSH(d->r, numbers, number);
}

bool decode_text(reader *r, const char *encoding, source_location where, text *piece) {
    bool is_whole;
    return convert_to_utf8(r, encoding, where, piece, &is_whole) &&
           (is_whole || REJECT(r, where, "this text is not %.*s; save the file as UTF-8",
                               QUOTE_STRING(encoding)));
}

bool create_diagram(parsed_diagram *d, throng_diagram **diagram) {
    throng_node *nodes = reader_allocate(d->r, d->nodes.count, sizeof *nodes);
    if (!nodes)
        return false;
    for (size_t i = 0; i < d->nodes.count; i++) {
        const parsed_node *read = d->nodes.items[i];
        nodes[i] = (throng_node){.kind = read->kind,
                                 .name = read->name,
                                 .states = read->states.items,
                                 .state_count = read->states.count,
                                 .parents = read->parents.items,
                                 .parent_count = read->parents.count,
                                 .table = read->table.items,
                                 .table_count = read->table.count,
                                 .line = read->location.line,
                                 .column = read->location.column};
    }
    throng_diagram_def def = {sizeof def, nodes, d->nodes.count, d->r->memory.allocator};
    return throng_diagram_create(&def, diagram, &d->r->error) == THRONG_OK;
}
