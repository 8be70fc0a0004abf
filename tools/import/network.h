/* Lines that are split wherever they meet, as nodes on the grid and the edges between them. */
#ifndef IMPORT_NETWORK_H
#define IMPORT_NETWORK_H

#include "box_index.h"

typedef struct edge {
    size_t from, to;
    bool is_removed;
} edge;

typedef struct node {
    point at;
    size_t first_link, link_count; /* In `links`. Removed edges keep theirs. */
    size_t degree;                 /* How many of its edges are not removed. */
} node;

typedef struct network {
    LIST(node) nodes;
    LIST(edge) edges;
    size_t *links;       /* The edges of each node in turn. */
    size_t *slots, mask; /* A hash table of each node's index + 1, by its position. */
    box_index index;     /* Of the edges, once edges_near has been called. */
} network;

/* The same lines as a shape. */
shape split_lines(const shape_list *lines);
network network_of(const shape_list *lines);
void free_network(network *self);

static inline point place_of(const network *self, size_t index) {
    return self->nodes.items[index].at;
}

static inline size_t other_end(const network *self, size_t edge_index, size_t end) {
    const edge *between = &self->edges.items[edge_index];
    return between->from == end ? between->to : between->from;
}

static inline point middle_of(const network *self, const edge *between) {
    return midpoint(place_of(self, between->from), place_of(self, between->to));
}

/* These return NO_INDEX if there is none. next_edge gives any edge of the node but `except`. */
size_t edge_between(const network *self, point a, point b);
size_t next_edge(const network *self, size_t at, size_t except);

/* Removed edges are listed too. The list lasts until the next search. */
const index_list *edges_near(network *self, box bounds);
/* Whether an edge passes through the point, give or take the grid. */
bool passes_through(network *self, point p);

void remove_edge(network *self, size_t index);
/* Follows a line from a loose end, until it branches, ends or is longer than `most`. Returns the
 * node reached. */
size_t follow_line(const network *self, size_t end, double most, double *length);
/* Removes each line of up to this length that runs from a loose end to a junction or another. */
void remove_stubs(network *self, double length);
/* Adds the edges, joined up between junctions. `wanted` has a flag for each, or is null for all. */
void add_lines(shape_list *lines, const network *self, const bool *wanted);

#endif
