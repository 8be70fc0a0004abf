#include "support/hddl_world.h"

#include "support/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static const lisp *section(const lisp *file, const char *name) {
    return lisp_at(lisp_find(file, name, NULL), 1);
}

/* In "a b - t c", the type of `name`, or null if it has none. */
static const lisp *type_after(const lisp *name) {
    while (name && !lisp_is(name, "-"))
        name = name->next;
    return name ? name->next : NULL;
}

static const lisp *next_name(const lisp *name) {
    return lisp_is(name->next, "-") ? name->next->next->next : name->next;
}

static bool declares(const hddl_world *w, const lisp *names, const char *name, const lisp *type);

static bool is_subtype(const hddl_world *w, const lisp *inner, const lisp *type) {
    if (!type || lisp_is(type, "object") || lisp_is(inner, type->word))
        return true;
    for (const lisp *option = lisp_at(type, 1); option; option = option->next)
        if (is_subtype(w, inner, option))
            return true;
    return inner && !lisp_is(inner, "object") &&
           declares(w, section(w->domain, ":types"), inner->word, type);
}

static bool declares(const hddl_world *w, const lisp *names, const char *name, const lisp *type) {
    for (; names; names = next_name(names))
        if (lisp_is(names, name) && is_subtype(w, type_after(names), type))
            return true;
    return false;
}

static bool is_of_type(const hddl_world *w, const char *object, const lisp *type) {
    return declares(w, section(w->domain, ":constants"), object, type) ||
           declares(w, section(w->problem, ":objects"), object, type);
}

static const char *value_of(const hddl_world *w, const lisp *term) {
    for (int i = w->bound - 1; i >= 0; i--)
        if (lisp_is(term, w->bindings[i].variable))
            return w->bindings[i].object;
    return term->word;
}

static void bind_variable(hddl_world *w, const lisp *variable, const lisp *object) {
    if (w->bound == MOST_BINDINGS)
        abort();
    w->bindings[w->bound].variable = variable->word;
    w->bindings[w->bound++].object = object->word;
}

bool world_unify(hddl_world *w, const lisp *terms, const lisp *objects) {
    for (; terms && objects; terms = terms->next, objects = objects->next) {
        const char *value = value_of(w, terms);
        if (value[0] == '?')
            bind_variable(w, terms, objects);
        else if (!lisp_is(objects, value))
            return false;
    }
    return !terms && !objects;
}

bool world_pass(hddl_world *w, const lisp *parameters, const lisp *objects) {
    for (; parameters && objects; parameters = next_name(parameters), objects = objects->next) {
        if (!is_of_type(w, objects->word, type_after(parameters)))
            return false;
        bind_variable(w, parameters, objects);
    }
    return !parameters && !objects;
}

typedef struct query {
    const lisp *one, *other;
    bool negated; /* Looks for values under which `one` fails. */
    bool shadows; /* Its variables are new ones, whatever their names. */
} query;

static bool has_values(hddl_world *w, const lisp *variable, const query *q) {
    if (!variable)
        return world_holds(w, q->one) != q->negated && world_holds(w, q->other);
    const lisp *type = type_after(variable);
    if (!q->shadows && value_of(w, variable)[0] != '?')
        return is_of_type(w, value_of(w, variable), type) && has_values(w, next_name(variable), q);
    const lisp *lists[] = {section(w->domain, ":constants"), section(w->problem, ":objects")};
    bool found = false;
    for (int i = 0; i < 2; i++)
        for (const lisp *object = lists[i]; object && !found; object = next_name(object)) {
            bind_variable(w, variable, object);
            found =
                is_subtype(w, type_after(object), type) && has_values(w, next_name(variable), q);
            w->bound--;
        }
    return found;
}

bool world_satisfies(hddl_world *w, const lisp *parameters, const lisp *one, const lisp *other) {
    return has_values(w, parameters, &(query){one, other, false, false});
}

static text atom_text(const hddl_world *w, const lisp *atom) {
    text joined = {""};
    for (const lisp *term = atom->first; term; term = term->next)
        text_join(&joined, " ", value_of(w, term));
    return joined;
}

static int compare_atoms(const void *a, const void *b) {
    return strcmp(a, b);
}

static bool any_is(hddl_world *w, const lisp *formulas, bool wanted) {
    for (; formulas; formulas = formulas->next)
        if (world_holds(w, formulas) == wanted)
            return true;
    return false;
}

bool world_holds(hddl_world *w, const lisp *formula) {
    if (!formula || !formula->first)
        return true;
    const lisp *head = formula->first, *a = lisp_at(formula, 1), *b = lisp_at(formula, 2);
    if (lisp_is(head, "and"))
        return !any_is(w, a, false);
    if (lisp_is(head, "or"))
        return any_is(w, a, true);
    if (lisp_is(head, "not"))
        return !world_holds(w, a);
    if (lisp_is(head, "imply"))
        return !world_holds(w, a) || world_holds(w, b);
    if (lisp_is(head, "="))
        return strcmp(value_of(w, a), value_of(w, b)) == 0;
    if (lisp_is(head, "sortof"))
        return is_of_type(w, value_of(w, a), type_after(a));
    bool all = lisp_is(head, "forall");
    if (all || lisp_is(head, "exists"))
        return has_values(w, lisp_at(a, 0), &(query){b, NULL, all, true}) != all;
    return tfind(atom_text(w, formula).chars, &w->atoms, compare_atoms) != NULL;
}

static void remove_atom(hddl_world *w, const char *atom) {
    char **found = tfind(atom, &w->atoms, compare_atoms);
    if (found) {
        char *owned = *found;
        tdelete(atom, &w->atoms, compare_atoms);
        free(owned);
    }
}

static void add_atom(hddl_world *w, const char *atom) {
    remove_atom(w, atom);
    if (!tsearch(strdup(atom), &w->atoms, compare_atoms))
        abort();
}

static void apply_half(hddl_world *w, const lisp *effect, bool adding) {
    if (!effect || !effect->first)
        return;
    if (lisp_starts(effect, "and"))
        for (const lisp *part = lisp_at(effect, 1); part; part = part->next)
            apply_half(w, part, adding);
    else if (!adding && lisp_starts(effect, "not"))
        remove_atom(w, atom_text(w, lisp_at(effect, 1)).chars);
    else if (adding && !lisp_starts(effect, "not"))
        add_atom(w, atom_text(w, effect).chars);
}

void world_apply(hddl_world *w, const lisp *effect) {
    apply_half(w, effect, false);
    apply_half(w, effect, true);
}

void world_open(hddl_world *w, const lisp *domain, const lisp *problem) {
    w->domain = domain;
    w->problem = problem;
    w->atoms = NULL;
    w->bound = 0;
    for (const lisp *atom = section(problem, ":init"); atom; atom = atom->next)
        world_apply(w, atom);
}

void world_close(hddl_world *w) {
    while (w->atoms)
        remove_atom(w, *(char **)w->atoms);
}
