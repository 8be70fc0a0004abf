/* What HDDL's types, conditions and effects mean, worked out on the text itself. */
#ifndef SUPPORT_HDDL_WORLD_H
#define SUPPORT_HDDL_WORLD_H

#include "support/lisp.h"

enum { MOST_BINDINGS = 4096 };

typedef struct hddl_world {
    const lisp *domain, *problem;
    void *atoms; /* A tsearch tree of the text of each atom that holds. */
    struct {
        const char *variable, *object;
    } bindings[MOST_BINDINGS];
    int bound; /* How many of `bindings` are in use. */
} hddl_world;

void world_open(hddl_world *w, const lisp *domain, const lisp *problem);
void world_close(hddl_world *w);

/* Binds each term to the object in the same place, unless that contradicts a binding. */
bool world_unify(hddl_world *w, const lisp *terms, const lisp *objects);
/* Binds typed parameters to objects, unless their number or a type is wrong. */
bool world_pass(hddl_world *w, const lisp *parameters, const lisp *objects);
/* Whether the unbound among the typed parameters have values under which both formulas hold, and
 * the bound ones are of their types. */
bool world_satisfies(hddl_world *w, const lisp *parameters, const lisp *one, const lisp *other);
bool world_holds(hddl_world *w, const lisp *formula);
void world_apply(hddl_world *w, const lisp *effect);

#endif
