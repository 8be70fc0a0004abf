/* The seats of a site that is mostly narrow rows, and the ways between them. Routes end at a site's
 * edge, so seating.c guides walkers from there over this graph. */
#ifndef WALK_SEATS_SEATS_H
#define WALK_SEATS_SEATS_H

#include "walk/floor/terrain.h"

#define SEAT_WIDTH 0.5F

/* A seat, or a point of the floor round the seats. */
typedef struct seat_node {
    vec at;
    uint32_t depth;      /* How many nodes from open floor it is. */
    uint32_t first_link; /* Its links end where those of the next begin. */
} seat_node;

typedef struct seat_plan {
    box bounds;
    uint32_t seat_count;     /* The seats are the first nodes. */
    VECTOR(seat_node) nodes; /* One more follows the last, to end its links. */
    VECTOR(uint32_t) links;  /* The neighbours from which a node can be walked to. */
    edge_grid grid;          /* The nodes as points, tagged with their numbers. */
} seat_plan;

struct site;

/* Gives a site its `seats`, if it is one seat of a row or, being mostly narrow, has rows. Returns
 * false if memory ran out. */
bool seat_plan_create(struct site *site, memory *memory, const terrain *terrain, bool is_narrow);
void seat_plan_destroy(seat_plan *plan, memory *memory);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `name`. */
#define FOR_LINKS(name, plan, node)                                                                \
    for (const uint32_t *name = (plan)->links.items + (plan)->nodes.items[node].first_link;        \
         name < (plan)->links.items + (plan)->nodes.items[(node) + 1].first_link; name++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
