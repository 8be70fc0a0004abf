#include "hddl/guide.h"

#include "base/random.h"

/* A literal of the goal is overdue after the last of the network's tasks that names one of its
 * objects. Later tasks may still meet it, but seldom do. */
typedef struct subgoal {
    uint32_t atom, due;
    bool negated;
} subgoal;

enum { OVERDUE_WEIGHT = 16 };

static const hddl_method *network_of(const guide *g) {
    const grammar *all = g->situation->grammar;
    return &all->rules[all->rule_count - 1].method;
}

/* For each object, the position after the last task that names it, or 0. */
static const uint32_t *find_last_mentions(const guide *g) {
    const grammar *all = g->situation->grammar;
    const hddl_method *network = network_of(g);
    uint32_t *after = NEW(all->space, uint32_t, all->model->object_types.count);
    for (uint32_t i = 0; i < network->subtask_count; i++)
        for (uint32_t j = 0; j < network->subtasks[i].arity; j++)
            if (!is_variable(network->subtasks[i].terms[j]))
                after[network->subtasks[i].terms[j]] = i + 1;
    return after;
}

static void list_subgoals(guide *g) {
    const grammar *all = g->situation->grammar;
    const uint32_t *after = find_last_mentions(g);
    FOR_PARTS(part, all->operations[all->goal].action->precondition) {
        if (part->kind != PDDL_ATOM)
            continue;
        uint32_t due = 0, atom = add_ground_atom(g->situation, &part->atom);
        for (uint32_t i = 0; i < part->atom.arity; i++)
            due = MAX(due, after[part->atom.terms[i]]);
        APPEND(all->space, &g->subgoals,
               (subgoal){atom, due > 0 ? due : THRONG_NONE, part->negated});
    }
}

guide guide_for(situation *s, strategy strategy, uint64_t seed) {
    guide g = {s, strategy, .seed = seed};
    if (strategy == NEAREST_GOAL)
        list_subgoals(&g);
    return g;
}

/* Half the seeds keep to one order for each task, since a recursion may need the same choice in
 * every round. */
uint32_t guide_rule(const guide *g, const operation *task, uint32_t option) {
    if (g->strategy != SHUFFLED)
        return option;
    uint64_t salt = draw(g->seed, (uint64_t)(task - g->situation->grammar->operations));
    uint64_t bits = draw(salt, g->seed % 2 ? 0 : g->situation->states.current);
    uint32_t count = (uint32_t)task->rules.count;
    uint32_t turned = (option + random_below((uint32_t)bits, count)) % count;
    return bits >> 63 ? count - 1 - turned : turned;
}

uint32_t guide_rank_increase(const guide *g, const operation *task, uint32_t option) {
    ASSERT(option > 0, "there is a rule before this one");
    const rule *rules = g->situation->grammar->rules;
    return g->strategy == FEWEST_RECURSIONS && rules[task->rules.items[option]].recurs &&
           !rules[task->rules.items[option - 1]].recurs;
}

/* Depending on the seed, a match is deferred never, three times in four, or six times in seven. */
bool guide_defers(guide *g) {
    return g->strategy == SHUFFLED && draw(g->seed, g->draws++) % (g->seed / 2 % 3 * 3 + 1) != 0;
}

static uint32_t count_unmet(const guide *g, uint32_t due_by) {
    uint32_t count = 0;
    spend(g->situation->grammar->space, g->subgoals.count / 8);
    for (size_t i = 0; i < g->subgoals.count; i++) {
        subgoal wanted = g->subgoals.items[i];
        count += wanted.due <= due_by &&
                 states_test(&g->situation->states, wanted.atom) == wanted.negated;
    }
    return count;
}

uint32_t guide_unmet(const guide *g) {
    return count_unmet(g, THRONG_NONE);
}

uint32_t guide_rank_at(const guide *g, const pddl_atom *network_task, uint32_t rank) {
    if (g->strategy != NEAREST_GOAL)
        return rank;
    const hddl_method *network = network_of(g);
    uint32_t position = (uint32_t)(network_task - network->subtasks);
    return guide_unmet(g) + OVERDUE_WEIGHT * count_unmet(g, position) + network->subtask_count -
           position;
}
