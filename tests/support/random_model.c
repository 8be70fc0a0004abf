#include "support/random_model.h"

/* Few variables make for many collisions between actions, which is where planners go wrong. */
typedef struct recipe {
    dice dice;
    int variable_count;
    uint8_t variables[VARIABLES];
    bool recursive;
} recipe;

static void use_variables(recipe *r, int first, int count) {
    for (int i = 0; i < count; i++)
        r->variables[r->variable_count++] = (uint8_t)(first + i);
}

static tag random_condition(dice *d, uint8_t variable) {
    if (!is_counter(variable))
        return (tag){variable, IS, !one_in(d, 3)};
    uint8_t comparison = (uint8_t)roll_between(d, IS, ABOVE);
    return (tag){variable, comparison, (uint8_t)roll_between(d, 1, COUNTER_MOST - 1)};
}

static tag random_effect(dice *d, uint8_t variable) {
    if (!is_counter(variable))
        return random_condition(d, variable);
    if (one_in(d, 4))
        return (tag){variable, IS, (uint8_t)roll(d, COUNTER_MOST + 1)};
    uint8_t direction = one_in(d, 3) ? MINUS : PLUS;
    return (tag){variable, direction, (uint8_t)roll_between(d, 1, 2)};
}

/* At most `most` tags, on distinct variables. */
static tags random_tags(recipe *r, int least, int most, tag (*random_tag)(dice *, uint8_t)) {
    tags list = {0};
    bool used[VARIABLES] = {false};
    for (int left = roll_between(&r->dice, least, most); left > 0; left--) {
        uint8_t variable = r->variables[roll(&r->dice, r->variable_count)];
        if (!used[variable])
            add_tag(&list, random_tag(&r->dice, variable));
        used[variable] = true;
    }
    return list;
}

static action random_action(recipe *r) {
    action a = {.ticks = one_in(&r->dice, 8) ? UNTIL_HOST_REPORTS : roll_between(&r->dice, 1, 3)};
    tags conditions = random_tags(r, 0, 3, random_condition);
    for (int i = 0; i < conditions.count; i++)
        add_tag(one_in(&r->dice, 4) ? &a.during : &a.needs, conditions.at[i]);
    tags effects = random_tags(r, 1, 3, random_effect);
    for (int i = 0; i < effects.count; i++)
        add_tag(is_global(effects.at[i].variable) ? &a.awaits : &a.gives, effects.at[i]);
    return a;
}

static task random_subtask(recipe *r, const model *m, int parent, bool last) {
    int callable = r->recursive ? m->written_count : parent;
    if (callable > 0 && one_in(&r->dice, last ? 2 : 5))
        return (task){.kind = WRITTEN, .index = roll(&r->dice, callable)};
    if (one_in(&r->dice, 3))
        return (task){.kind = WANT, .tags = random_tags(r, 1, 1, random_condition)};
    return (task){.kind = PERFORM, .index = roll(&r->dice, m->action_count)};
}

static void write_random_methods(recipe *r, model *m, int parent) {
    methods *list = &m->written[parent];
    list->count = roll_between(&r->dice, 1, 3);
    for (method *way = list->at; way < list->at + list->count; way++) {
        way->conditions = random_tags(r, 0, 1, random_condition);
        way->count = one_in(&r->dice, 8) ? 0 : roll_between(&r->dice, 1, 3);
        for (int i = 0; i < way->count; i++)
            way->subtasks[i] = random_subtask(r, m, parent, i == way->count - 1);
    }
}

static void add_goals(recipe *r, model *m) {
    for (int i = 0; i < m->written_count; i++)
        m->goals[m->goal_count++] = (task){.kind = WRITTEN, .index = i};
    for (int most = 1; most <= 3; most++)
        m->goals[m->goal_count++] =
            (task){.kind = WANT, .tags = random_tags(r, most, most, random_condition)};
    m->goals[m->goal_count++] = (task){.kind = PERFORM, .index = roll(&r->dice, m->action_count)};
}

model random_model(int seed) {
    static const int paddings[] = {0, 0, 12, 29, 70}; /* One, two, four and nine words. */
    recipe r = {.dice = dice_from(seed)};
    use_variables(&r, 0, roll_between(&r.dice, 2, FIRST_COUNTER));
    use_variables(&r, FIRST_COUNTER, one_in(&r.dice, 3) ? roll_between(&r.dice, 1, 2) : 0);
    use_variables(&r, FIRST_GLOBAL, roll(&r.dice, 3));
    r.recursive = one_in(&r.dice, 2);

    model m = {.seed = seed, .padding = paddings[roll(&r.dice, 5)]};
    m.action_count = roll_between(&r.dice, 2, MOST_ACTIONS);
    m.written_count = roll(&r.dice, MOST_WRITTEN_TASKS + 1);
    for (int i = 0; i < m.action_count; i++)
        m.actions[i] = random_action(&r);
    for (int i = 0; i < m.written_count; i++)
        write_random_methods(&r, &m, i);
    add_goals(&r, &m);
    return m;
}

situation random_situation(dice *d) {
    situation drawn;
    for (int v = 0; v < VARIABLES; v++)
        drawn.values[v] = (uint8_t)(is_counter(v) ? roll(d, COUNTER_MOST + 1) : one_in(d, 3));
    return drawn;
}

const task *random_goal(dice *d, const model *m) {
    return &m->goals[roll(d, m->goal_count)];
}
