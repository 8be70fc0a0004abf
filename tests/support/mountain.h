/* A scenario with a costly decision, for tests of thinking. */
#ifndef SUPPORT_MOUNTAIN_H
#define SUPPORT_MOUNTAIN_H

/* The plan for Famous has some 20,000 steps, and differs with Height. No proof shortens it, since
 * its aim has values on both sides. The one for Roam is cheap. */
#define MOUNTAIN                                                                                   \
    "facts: [{name: Height, range: 0..20001}]\n"                                                   \
    "actions:\n"                                                                                   \
    "- {name: Climb, gives: Height += 1, takes: host}\n"                                           \
    "- {name: PlantFlag, needs: Height = 20000, gives: Famous}\n"                                  \
    "- {name: Stroll}\n"                                                                           \
    "tasks: [{name: Roam, methods: [{do: [Stroll, Roam]}]}]\n"

enum { SMALL_WORK_BUDGET = 20000 };

#endif
