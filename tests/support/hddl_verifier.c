#include "support/hddl_verifier.h"

#include "support/hddl_world.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SUBTASKS = 2048 };

/* "ID NAME OBJECT...", and for a task, "-> METHOD ID...". */
typedef struct plan_line {
    const lisp *name, *method;
    int action_number; /* Its place among the actions. */
    bool used;
} plan_line;

typedef struct verifier {
    hddl_world world;
    plan_line *lines; /* By id. */
    long id_count;
    int listed, performed; /* Counts of actions. */
    long unused;
    const lisp *root;
} verifier;

static plan_line *line_of(verifier *v, const lisp *id) {
    char *end = NULL;
    long number = strtol(id->word, &end, 10);
    return *end == '\0' && number >= 0 && number < v->id_count ? &v->lines[number] : NULL;
}

static const char *read_line(verifier *v, lisp *words) {
    if (lisp_is(words, "root")) {
        v->root = words;
        return NULL;
    }
    plan_line *line = line_of(v, words);
    if (!line || line->name || !words->next)
        return "a line lacks an id of its own";
    line->name = words->next;
    for (lisp *word = words->next; word->next; word = word->next)
        if (lisp_is(word->next, "->")) {
            line->method = word->next->next;
            word->next = NULL;
            break;
        }
    line->action_number = line->method ? -1 : v->listed++;
    v->unused++;
    return !line->method == !v->root ? NULL : "a line is on the wrong side of the root";
}

static const char *read_plan(verifier *v, lisp **made, const char *plan) {
    const char *at = strstr(plan, "==>"), *end = strstr(plan, "<==");
    if (!at || !end)
        return "the plan's markers are missing";
    for (at += 3; at < end; at += strcspn(at, "\n") + 1) {
        lisp *words = lisp_read(made, at, strcspn(at, "\n"))->first;
        const char *fault = words ? read_line(v, words) : NULL;
        if (fault)
            return fault;
    }
    return v->root ? NULL : "the root is missing";
}

/* The first item of "(and a b)", of "a" alone, or null for "()". */
static const lisp *first_conjunct(const lisp *list) {
    return lisp_starts(list, "and") ? lisp_at(list, 1) : lisp_at(list, 0) ? list : NULL;
}

static bool waits(const lisp *ordering, const lisp *label, const lisp **placed, int count) {
    for (const lisp *pair = first_conjunct(ordering); pair; pair = pair->next) {
        bool met = !lisp_is(lisp_at(pair, 2), label->word);
        for (int i = 0; i < count && !met; i++)
            met = lisp_is(lisp_at(pair, 1), placed[i]->first->word);
        if (!met)
            return true;
        if (pair == ordering)
            break;
    }
    return false;
}

/* Finds the subtask that comes after those placed so far, or null if there is none. */
static const lisp *next_subtask(const lisp *method, const lisp **placed, int count) {
    static const char *const keys[] = {":subtasks", ":tasks", ":ordered-subtasks",
                                       ":ordered-tasks"};
    const lisp *list = NULL;
    for (int i = 0; i < 4 && !list; i++)
        list = lisp_value(method, keys[i]);
    for (const lisp *subtask = first_conjunct(list); subtask; subtask = subtask->next) {
        bool is_placed = false;
        for (int i = 0; i < count; i++)
            is_placed |= placed[i] == subtask;
        if (!is_placed && !waits(lisp_value(method, ":ordering"), subtask->first, placed, count))
            return subtask;
        if (subtask == list)
            break;
    }
    return NULL;
}

static bool fits(hddl_world *w, const lisp *call, const plan_line *line) {
    return line && line->name && lisp_starts(call, line->name->word) &&
           world_unify(w, lisp_at(call, 1), line->name->next);
}

static const char *check_method(verifier *v, const lisp *method, const lisp *ids) {
    const lisp *placed[MOST_SUBTASKS], *subtask = NULL;
    for (int count = 0; count < MOST_SUBTASKS && (subtask = next_subtask(method, placed, count));) {
        bool labelled = lisp_at(lisp_at(subtask, 1), 0) != NULL;
        if (!ids || !fits(&v->world, labelled ? lisp_at(subtask, 1) : subtask, line_of(v, ids)))
            return "a subtask is not the method's";
        placed[count++] = subtask;
        ids = ids->next;
    }
    if (ids)
        return "a method has too many subtasks";
    return world_satisfies(&v->world, lisp_at(lisp_value(method, ":parameters"), 0),
                           lisp_value(method, ":precondition"), lisp_value(method, ":constraints"))
               ? NULL
               : "a method's precondition fails";
}

static const char *check_line(verifier *v, const plan_line *line) {
    hddl_world *w = &v->world;
    const lisp *task = lisp_find(w->domain, line->method ? ":task" : ":action", line->name->word);
    w->bound = 0;
    if (!task || !world_pass(w, lisp_at(lisp_value(task, ":parameters"), 0), line->name->next))
        return "a task has the wrong name or arguments";
    if (line->method) {
        const lisp *method = lisp_find(w->domain, ":method", line->method->word);
        w->bound = 0;
        if (!method || !fits(w, lisp_value(method, ":task"), line))
            return "a method is not its task's";
        return check_method(v, method, line->method->next);
    }
    if (line->action_number != v->performed++)
        return "the actions are out of order";
    if (!world_holds(w, lisp_value(task, ":precondition")))
        return "an action's precondition fails";
    world_apply(w, lisp_value(task, ":effect"));
    return NULL;
}

/* Goes through the tree with a stack of its own, since a plan can be very deep. */
static const char *check_tree(verifier *v, const lisp **stack) {
    size_t depth = 0;
    for (stack[depth++] = v->root->next; depth > 0;) {
        const lisp *id = stack[--depth];
        if (!id)
            continue;
        stack[depth++] = id->next;
        plan_line *line = line_of(v, id);
        if (line->used)
            return "a line is used twice";
        line->used = true;
        v->unused--;
        const char *fault = check_line(v, line);
        if (fault)
            return fault;
        if (line->method)
            stack[depth++] = line->method->next;
    }
    v->world.bound = 0;
    if (v->unused > 0)
        return "a line is not under the root";
    const lisp *goal = lisp_at(lisp_find(v->world.problem, ":goal", NULL), 1);
    return world_holds(&v->world, goal) ? NULL : "the goal fails";
}

const char *hddl_fault(const char *domain, const char *problem, const char *plan) {
    lisp *made = NULL;
    verifier v = {.id_count = (long)strlen(plan) / 2 + 1};
    v.lines = calloc((size_t)v.id_count, sizeof *v.lines);
    const lisp **stack = calloc((size_t)v.id_count + 1, sizeof(const lisp *));
    if (!v.lines || !stack)
        abort();
    const lisp *domain_list = lisp_read(&made, domain, strlen(domain))->first;
    world_open(&v.world, domain_list, lisp_read(&made, problem, strlen(problem))->first);
    const char *fault = read_plan(&v, &made, plan);
    if (!fault)
        fault = check_method(&v, lisp_find(v.world.problem, ":htn", NULL), v.root->next);
    if (!fault)
        fault = check_tree(&v, stack);
    world_close(&v.world);
    lisp_release(made);
    free(stack);
    free(v.lines);
    return fault;
}
