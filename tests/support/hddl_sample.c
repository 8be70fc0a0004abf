#include "support/hddl_sample.h"

#include <stdio.h>
#include <stdlib.h>

static hddl_call random_call(dice *d, const hddl_sample *m, int name, int variables) {
    hddl_call call = {.name = name};
    for (int i = 0; i < HDDL_ARITY; i++)
        call.terms[i] = variables == 0 || one_in(d, 5) ? HDDL_VARIABLES + roll(d, m->objects)
                                                       : roll(d, variables);
    return call;
}

static hddl_calls random_literals(dice *d, const hddl_sample *m, int count, int predicates,
                                  int variables) {
    hddl_calls literals = {.count = count};
    for (int i = 0; i < count; i++) {
        literals.items[i] = random_call(d, m, roll(d, predicates), variables);
        literals.items[i].negated = one_in(d, 3);
        literals.items[i].for_all = predicates > HDDL_FLUENTS && one_in(d, 12);
    }
    return literals;
}

static hddl_rule random_action(dice *d, const hddl_sample *m, int arity) {
    hddl_rule action = {.narrow = {one_in(d, 8), one_in(d, 8)}};
    action.needs = random_literals(d, m, roll(d, 3), HDDL_EQUALS + 1, arity);
    action.body = random_literals(d, m, roll(d, HDDL_MOST + 1), HDDL_FLUENTS, arity);
    return action;
}

/* The reader refuses an object that is not of the type an action takes. */
static hddl_call random_subtask(dice *d, const hddl_sample *m, int name) {
    hddl_call call = random_call(d, m, name, HDDL_VARIABLES);
    for (int i = 0; i < HDDL_ARITY && name < HDDL_ACTIONS; i++)
        if (m->actions[name].narrow[i] && call.terms[i] > HDDL_VARIABLES)
            call.terms[i] = HDDL_VARIABLES;
    return call;
}

static hddl_rule random_method(dice *d, const hddl_sample *m, int index) {
    bool is_root = index == HDDL_METHODS - 1;
    hddl_rule method = {.narrow = {one_in(d, 8), one_in(d, 8), one_in(d, 8)}};
    int compound_count = HDDL_TASKS - HDDL_ACTIONS;
    method.task = random_call(d, m, HDDL_ACTIONS + index % compound_count, HDDL_VARIABLES);
    method.needs =
        random_literals(d, m, roll(d, is_root ? 4 : 3), is_root ? HDDL_FLUENTS : HDDL_EQUALS + 1,
                        is_root ? 0 : HDDL_VARIABLES);
    method.body.count = roll_between(d, is_root, HDDL_MOST);
    for (int i = 0; i < method.body.count; i++) {
        int name = is_root && i == 0 ? HDDL_ACTIONS + roll(d, compound_count) : roll(d, HDDL_TASKS);
        method.body.items[i] = random_subtask(d, m, name);
    }
    return method;
}

/* Either shape has six atoms that change, so a set of states is one word. */
hddl_sample hddl_random_sample(dice *d) {
    hddl_sample m = one_in(d, 2) ? (hddl_sample){.objects = 3, .predicate_arity = {1, 1, 2, 2}}
                                 : (hddl_sample){.objects = 2, .predicate_arity = {1, 2, 2, 2}};
    m.start = roll(d, 64);
    m.fixed = roll(d, 512);
    for (int i = 0; i < HDDL_TASKS; i++)
        m.task_arity[i] = roll(d, 3);
    for (int i = 0; i < HDDL_ACTIONS; i++)
        m.actions[i] = random_action(d, &m, m.task_arity[i]);
    for (int i = 0; i < HDDL_METHODS; i++)
        m.methods[i] = random_method(d, &m, i);
    return m;
}

int hddl_atom_bit(const hddl_sample *m, int predicate, int first, int second) {
    int within = m->predicate_arity[predicate] == 1 ? first : first * m->objects + second;
    return 1 << (within + (predicate == 1 ? m->objects : 0));
}

static void write_call(FILE *file, const char *name, const hddl_call *call, int arity) {
    fprintf(file, " %s%s(%s", call->for_all ? "(forall (?all - t1) " : "",
            call->negated ? "(not " : "", name);
    for (int i = 0; i < arity && i < HDDL_ARITY; i++)
        if (i == 0 && call->for_all)
            fputs(" ?all", file);
        else if (call->terms[i] < HDDL_VARIABLES)
            fprintf(file, " ?v%d", call->terms[i]);
        else
            fprintf(file, " o%d", call->terms[i] - HDDL_VARIABLES);
    fprintf(file, ")%s%s", call->negated ? ")" : "", call->for_all ? ")" : "");
}

static void write_literals(FILE *file, const hddl_sample *m, const char *key,
                           const hddl_calls *all) {
    static const char *const names[] = {"p", "q", "fixed", "="};
    fprintf(file, " %s (and", key);
    for (const hddl_call *call = all->items; call < all->items + all->count; call++)
        write_call(file, names[call->name], call, m->predicate_arity[call->name]);
    fputs(")", file);
}

static const char *const task_names[HDDL_TASKS] = {"a0", "a1", "a2", "a3", "c0", "c1", "c2"};

static void write_parameters(FILE *file, const bool *narrow, int count) {
    fputs(" :parameters (", file);
    for (int i = 0; i < count; i++)
        fprintf(file, " ?v%d - t%d", i, !narrow[i]);
    fputs(")", file);
}

static void write_subtasks(FILE *file, const hddl_sample *m, const hddl_calls *all) {
    fputs(" :ordered-subtasks (and", file);
    for (const hddl_call *call = all->items; call < all->items + all->count; call++)
        write_call(file, task_names[call->name], call, m->task_arity[call->name]);
    fputs("))\n", file);
}

static void write_domain(FILE *file, const hddl_sample *m) {
    fprintf(file, "(define (domain random) (:types t0 - t1) (:constants o0 - t0 o1 %s - t1)\n",
            m->objects == 3 ? "o2" : "");
    fprintf(file, "(:predicates (p ?a - t1) (q ?a %s - t1) (fixed ?a ?b - t1))\n",
            m->predicate_arity[1] == 2 ? "?b" : "");
    for (int i = HDDL_ACTIONS; i < HDDL_TASKS; i++) {
        fprintf(file, "(:task %s", task_names[i]);
        write_parameters(file, (bool[HDDL_VARIABLES]){false}, m->task_arity[i]);
        fputs(")\n", file);
    }
    for (int i = 0; i < HDDL_METHODS - 1; i++) {
        const hddl_rule *method = &m->methods[i];
        fprintf(file, "(:method m%d", i);
        write_parameters(file, method->narrow, HDDL_VARIABLES);
        fputs(" :task", file);
        write_call(file, task_names[method->task.name], &method->task,
                   m->task_arity[method->task.name]);
        write_literals(file, m, ":precondition", &method->needs);
        write_subtasks(file, m, &method->body);
    }
    for (int i = 0; i < HDDL_ACTIONS; i++) {
        fprintf(file, "(:action %s", task_names[i]);
        write_parameters(file, m->actions[i].narrow, m->task_arity[i]);
        write_literals(file, m, ":precondition", &m->actions[i].needs);
        write_literals(file, m, ":effect", &m->actions[i].body);
        fputs(")\n", file);
    }
    fputs(")\n", file);
}

static void write_problem(FILE *file, const hddl_sample *m) {
    static const char *const names[] = {"p", "q", "fixed"};
    const hddl_rule *root = &m->methods[HDDL_METHODS - 1];
    fputs("(define (problem any) (:domain random)\n(:htn", file);
    write_parameters(file, root->narrow, HDDL_VARIABLES);
    write_subtasks(file, m, &root->body);
    fputs("(:init", file);
    for (int name = 0; name <= HDDL_FIXED; name++)
        for (int i = 0; i < m->objects * (m->predicate_arity[name] == 2 ? m->objects : 1); i++) {
            int first = i % m->objects, second = i / m->objects;
            hddl_call atom = {
                name, {HDDL_VARIABLES + first, HDDL_VARIABLES + second}, false, false};
            if ((name == HDDL_FIXED ? m->fixed : m->start) & hddl_atom_bit(m, name, first, second))
                write_call(file, names[name], &atom, m->predicate_arity[name]);
        }
    write_literals(file, m, ")\n(:goal", &root->needs);
    fputs("))\n", file);
}

static char *written(void write(FILE *, const hddl_sample *), const hddl_sample *m) {
    char *chars = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&chars, &length);
    if (!file)
        abort();
    write(file, m);
    (void)fclose(file);
    return chars;
}

char *hddl_domain_text(const hddl_sample *m) {
    return written(write_domain, m);
}

char *hddl_problem_text(const hddl_sample *m) {
    return written(write_problem, m);
}
