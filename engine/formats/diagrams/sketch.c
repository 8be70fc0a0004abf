#include "formats/diagrams/sketch.h"

#include "formats/numbers.h"
#include "formats/unicode.h"

#include <errno.h>
#include <iconv.h>

/* Null, with no error, if there is none. */
static sketched_node *sketch_find(const sketch *s, text name) {
    name = text_trim(name);
    for (size_t i = 0; i < s->count; i++)
        if (strncmp(s->nodes[i]->name, name.start, name.length) == 0 &&
            s->nodes[i]->name[name.length] == '\0')
            return s->nodes[i];
    return NULL;
}

sketched_node *sketch_add(sketch *s, throng_node_kind kind, text name, source_location where) {
    if (!compose(s->r, where, &name))
        return NULL;
    if (s->count == THRONG_MAX_NODES) {
        (void)REJECT(s->r, where, "the diagram passes the limit of %d nodes", THRONG_MAX_NODES);
        return NULL;
    }
    if (sketch_find(s, name)) {
        (void)REJECT(s->r, where, "two nodes are named '%.*s'", QUOTE(name));
        return NULL;
    }
    sketched_node *node = reader_allocate(s->r, 1, sizeof *node);
    const char *copy = reader_copy(s->r, text_trim(name));
    if (!node || !copy)
        return NULL;
    *node = (sketched_node){.kind = kind, .name = copy, .location = where};
    return s->nodes[s->count++] = node;
}

sketched_node *sketch_define(sketch *s, text name, source_location where) {
    if (!compose(s->r, where, &name))
        return NULL;
    sketched_node *node = sketch_find(s, name);
    if (!node || node->is_defined) {
        (void)REJECT(s->r, where, "'%.*s' %s", QUOTE(name),
                     node ? "has a table already" : "has a table, but is not declared as a node");
        return NULL;
    }
    node->is_defined = true;
    node->location = where;
    return node;
}

bool sketch_add_name(sketch *s, pile *names, text name) {
    const char *copy = compose(s->r, (source_location){0}, &name) ? reader_copy(s->r, name) : NULL;
    return copy && pile_add(s->r, names, &copy, 1, sizeof copy);
}

bool sketch_add_number(sketch *s, pile *numbers, text written, source_location where) {
    double number;
    if (!parse_number(written, &number))
        return REJECT(s->r, where, "'%.*s' is not a number%s", QUOTE(written),
                      memchr(written.start, ',', written.length)
                          ? "; write a decimal point, and put spaces between numbers"
                          : "");
    return pile_add(s->r, numbers, &number, 1, sizeof number);
}

bool sketch_decode(reader *r, const char *encoding, source_location where, text *piece) {
    enum { MOST_UTF8_PER_BYTE = 4 };
    size_t unread = piece->length, room = MOST_UTF8_PER_BYTE * unread;
    char *in = (char *)piece->start, *decoded = reader_allocate(r, room, 1), *out = decoded;
    if (!decoded)
        return false;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return errno == EINVAL
                   ? REJECT(r, where,
                            "the encoding '%.*s' is not known here; save the file as UTF-8",
                            QUOTE_STRING(encoding))
                   : reader_out_of_memory(r);
    (void)iconv(converter, &in, &unread, &out, &room);
    (void)iconv(converter, NULL, NULL, &out, &room);
    iconv_close(converter);
    *piece = (text){decoded, (size_t)(out - decoded)};
    return unread == 0 || REJECT(r, where, "this text is not %.*s; save the file as UTF-8",
                                 QUOTE_STRING(encoding));
}

bool sketch_finish(sketch *s, const throng_allocator *allocator, throng_diagram **diagram) {
    throng_node *nodes = reader_allocate(s->r, s->count, sizeof *nodes);
    if (!nodes)
        return false;
    for (size_t i = 0; i < s->count; i++) {
        const sketched_node *read = s->nodes[i];
        nodes[i] = (throng_node){read->kind,           read->name,          read->states.items,
                                 read->states.count,   read->parents.items, read->parents.count,
                                 read->table.items,    read->table.count,   read->location.line,
                                 read->location.column};
    }
    throng_diagram_def def = {sizeof def, nodes, s->count, *allocator};
    return throng_diagram_create(&def, diagram, &s->r->error) == THRONG_OK;
}
