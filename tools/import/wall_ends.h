/* The places where a plan's walls stop, and what lies ahead of each. */
#ifndef IMPORT_WALL_ENDS_H
#define IMPORT_WALL_ENDS_H

#include "network.h"

/* The least cosine between directions that count as the same. */
#define PARALLEL 0.95

/* A loose end of a line, or a corner of the cap that ends a double line. */
typedef struct wall_end {
    size_t node;
    point at, direction;
    double thickness; /* Of the cap, or 0. */
    bool is_cap;
    bool is_pier; /* The wall is hardly longer than it is thick. */
    bool is_done;
} wall_end;

typedef struct end_set {
    LIST(wall_end) list;
    box_index index;
} end_set;

typedef bool end_test(const wall_end *end, const wall_end *other);

/* Where a line from an end should stop. */
typedef struct target {
    double length; /* Infinite if there is none. */
    point at;
    bool is_node;
} target;

void free_ends(end_set *ends);
void add_loose_ends(end_set *ends, const network *lines);
void add_caps(end_set *ends, const network *lines, double thickest);
bool is_any_end(const wall_end *end, const wall_end *other);
bool is_beside(const wall_end *end, const wall_end *other);
/* Whether the two are the sides of a passage that is left open. */
bool is_across_passage(const wall_end *end, const wall_end *other);
/* Whether each end lies ahead of the other, as across a doorway or a missing corner. */
bool is_facing(const wall_end *end, const wall_end *other);
/* Null if no end that passes the test, and is not done, lies within reach. */
wall_end *nearest_end(end_set *ends, const wall_end *end, double reach, end_test *test);
/* The first thing that the wall would meet if it went on. It may miss a node by `slack`. */
target look_ahead(network *lines, const wall_end *end, double reach, double slack);
/* The nearest point of another line that is not behind the end. */
target look_aside(network *lines, const wall_end *end, double reach);
/* A line that stops on an edge goes a little past it, so that rounding cannot part them. */
shape line_to(const wall_end *end, target to);
target target_at(const wall_end *end, const wall_end *other);

#endif
