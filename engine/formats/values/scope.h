/* The variables that "<name>" can stand for: parameters, and those of each "for" around it. */
#ifndef FORMATS_VALUES_SCOPE_H
#define FORMATS_VALUES_SCOPE_H

#include "formats/reader.h"

/* Variables, each with a value. Bindings chain outward from the reader's `scope`. */
typedef struct binding {
    const char *const *variables;
    const char *const *values;
    size_t count;
    source_location location;
    const char *table; /* For a row of a table: that table or its file. */
    uint32_t row_line; /* The line of that row. */
    bool used;
    unsigned depth; /* The number of "for" clauses here and around. */
    size_t repeats; /* How many repeats those clauses make together. */
    struct binding *outer;
} binding;

/* Returns the variable's value and marks its binding as used, or returns null. */
const char *find_variable(reader *r, text name);

bool refuse_unbound(reader *r, source_location where, text name);

/* Refuses a name that arithmetic would misread. */
bool check_variable_name(reader *r, source_location where, const char *name);

/* Makes `inner` ready to go inside the current scope, unless it would hide a variable. */
bool nest_binding(reader *r, binding *inner);

/* Adds to the reader's error the row, if any, that `scope` was filling in from. Returns false. */
bool blame_row(reader *r, const binding *scope);

#endif
