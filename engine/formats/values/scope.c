#include "formats/values/scope.h"

#include <stdio.h>

static binding *find_binding(binding *scope, text name, size_t *index) {
    for (; scope; scope = scope->outer)
        for (*index = 0; *index < scope->count; ++*index)
            if (is_word(name, scope->variables[*index]))
                return scope;
    return NULL;
}

const char *find_variable(reader *r, text name) {
    size_t index = 0;
    binding *bound = name.length > 0 ? find_binding(r->scope, name, &index) : NULL;
    if (!bound)
        return NULL;
    bound->used = true;
    return bound->values[index];
}

bool refuse_unbound(reader *r, source_location where, text name) {
    suggestion nearest = {.wanted = name};
    for (const binding *bound = r->scope; bound; bound = bound->outer)
        for (size_t i = 0; i < bound->count; i++)
            suggestion_offer(&nearest, bound->variables[i]);
    if (!nearest.best && (!r->scope || r->scope->depth == 0))
        return REJECT(r, where,
                      "nothing fills in <%.*s>; add it to 'parameters', or give this item a key "
                      "such as 'for: %.*s in 1..3'",
                      QUOTE(name), QUOTE(name));
    if (!nearest.best && r->scope->table)
        return REJECT(r, where, "%s has no column <%.*s> in the header that starts '%.*s'",
                      r->scope->table, QUOTE(name), QUOTE_STRING(r->scope->variables[0]));
    return REJECT(r, where, "no parameter, column or 'for' gives <%.*s>; did you mean <%.*s>?",
                  QUOTE(name), QUOTE_STRING(nearest.best ? nearest.best : r->scope->variables[0]));
}

bool check_variable_name(reader *r, source_location where, const char *name) {
    return (strlen(name) <= THRONG_MAX_NAME_BYTES && !is_digit(name[0]) &&
            !strpbrk(name, "<>+-*/().,&=")) ||
           REJECT(r, where, "'%.*s' cannot be a variable; use one short word, such as 'gate_count'",
                  QUOTE_STRING(name));
}

bool nest_binding(reader *r, binding *inner) {
    for (size_t i = 0, index; i < inner->count; i++) {
        const char *name = inner->variables[i];
        const binding *hidden = *name ? find_binding(r->scope, text_of(name), &index) : NULL;
        if (hidden)
            return REJECT(r, inner->location,
                          "<%.*s> is a %s already, from line %u; rename one of them",
                          QUOTE_STRING(name), hidden->depth ? "variable" : "parameter",
                          (unsigned)hidden->location.line);
    }
    inner->outer = r->scope;
    inner->depth = r->scope ? r->scope->depth + 1 : 1;
    return inner->depth <= MAX_VARIABLES ||
           REJECT(r, inner->location, "this passes the limit of %d variables at once",
                  MAX_VARIABLES);
}

bool blame_row(reader *r, const binding *scope) {
    while (scope && !scope->table)
        scope = scope->outer;
    size_t used = strlen(r->error.message);
    if (scope && r->error.status != THRONG_NO_MEMORY && !r->names_row)
        snprintf(r->error.message + used, sizeof r->error.message - used,
                 " (with the row of %s on line %u)", scope->table, (unsigned)scope->row_line);
    r->names_row |= scope != NULL;
    return false;
}
