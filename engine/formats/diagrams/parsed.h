/* A diagram as far as it has been read. Each format's reader fills one in. */
#ifndef FORMATS_DIAGRAMS_PARSED_H
#define FORMATS_DIAGRAMS_PARSED_H

#include "formats/reader.h"
#include "throng/diagram.h"

typedef struct parsed_node {
    throng_node_kind kind;
    const char *name;
    source_location location; /* Where its table is written, once it has one. */
    string_list states, parents;
    number_list table;
    bool is_defined; /* Its parents and table have been given. */
} parsed_node;

typedef struct parsed_diagram {
    reader *r;
    VECTOR(parsed_node *) nodes;
} parsed_diagram;

parsed_node *add_diagram_node(parsed_diagram *d, throng_node_kind kind, text name,
                              source_location where);
/* The node whose parents and table come next. They may be given only once. */
parsed_node *define_diagram_node(parsed_diagram *d, text name, source_location where);

bool append_name(parsed_diagram *d, string_list *names, text name);
bool append_number(parsed_diagram *d, number_list *numbers, text written, source_location where);

/* Replaces text in the named encoding by the same in UTF-8. */
bool decode_text(reader *r, const char *encoding, source_location where, text *piece);

bool create_diagram(parsed_diagram *d, throng_diagram **diagram);

/* hugin.c */
bool read_hugin(parsed_diagram *d, text contents);

/* genie.c and bifxml.c */
struct element;
bool read_genie(parsed_diagram *d, const struct element *root);
bool read_bifxml(parsed_diagram *d, const struct element *root);

#endif
