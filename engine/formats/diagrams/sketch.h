/* A diagram as far as it has been read. Each format's reader fills one in. */
#ifndef FORMATS_DIAGRAMS_SKETCH_H
#define FORMATS_DIAGRAMS_SKETCH_H

#include "formats/reader.h"
#include "throng/diagram.h"

typedef struct sketched_node {
    throng_node_kind kind;
    const char *name;
    source_location location; /* Of its table, once it has one. */
    pile states, parents;     /* Of strings. */
    pile table;               /* Of doubles. */
    bool is_defined;          /* Its parents and table have been given. */
} sketched_node;

typedef struct sketch {
    reader *r;
    sketched_node *nodes[THRONG_MAX_NODES];
    size_t count;
} sketch;

sketched_node *sketch_add(sketch *s, throng_node_kind kind, text name, source_location where);
/* The node whose parents and table come next. They may be given only once. */
sketched_node *sketch_define(sketch *s, text name, source_location where);

bool sketch_add_name(sketch *s, pile *names, text name);
bool sketch_add_number(sketch *s, pile *numbers, text written, source_location where);

/* Replaces text in the named encoding by the same in UTF-8. */
bool sketch_decode(reader *r, const char *encoding, source_location where, text *piece);

bool sketch_finish(sketch *s, const throng_allocator *allocator, throng_diagram **diagram);

/* hugin.c */
bool read_hugin(sketch *s, text contents);

/* genie.c and bifxml.c */
struct element;
bool read_genie(sketch *s, const struct element *root);
bool read_bifxml(sketch *s, const struct element *root);

#endif
