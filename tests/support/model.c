#include "support/model.h"

#include "support/check.h"

bool is_counter(int variable) {
    return variable >= FIRST_COUNTER && variable < FIRST_GLOBAL;
}

bool is_global(int variable) {
    return variable >= FIRST_GLOBAL;
}

int most_of(int variable) {
    return is_counter(variable) ? COUNTER_MOST : 1;
}

void add_tag(tags *list, tag item) {
    assert_true(list->count < MOST_TAGS);
    list->at[list->count++] = item;
}

static bool same_tag(tag a, tag b) {
    return a.variable == b.variable && a.relation == b.relation && a.value == b.value;
}

bool same_task(const task *a, const task *b) {
    if (a->kind != b->kind || a->index != b->index || a->tags.count != b->tags.count)
        return false;
    for (int i = 0; i < a->tags.count; i++)
        if (!same_tag(a->tags.at[i], b->tags.at[i]))
            return false;
    return true;
}

task task_about(task_kind kind, int index, tag subject) {
    return (task){.kind = kind, .index = index, .tags = {1, {subject}}};
}

bool holds(tag condition, const situation *now) {
    int value = now->values[condition.variable];
    switch (condition.relation) {
    case BELOW:
        return value < condition.value;
    case AT_MOST:
        return value <= condition.value;
    case AT_LEAST:
        return value >= condition.value;
    case ABOVE:
        return value > condition.value;
    default:
        return value == condition.value;
    }
}

bool all_hold(const tags *conditions, const situation *now) {
    for (int i = 0; i < conditions->count; i++)
        if (!holds(conditions->at[i], now))
            return false;
    return true;
}

static int value_after(tag effect, int before) {
    if (effect.relation == PLUS)
        return before + effect.value > COUNTER_MOST ? COUNTER_MOST : before + effect.value;
    if (effect.relation == MINUS)
        return before < effect.value ? 0 : before - effect.value;
    return effect.value;
}

void apply_all(const tags *effects, situation *now) {
    for (int i = 0; i < effects->count; i++) {
        uint8_t *value = &now->values[effects->at[i].variable];
        *value = (uint8_t)value_after(effects->at[i], *value);
    }
}

bool imagine_step(const model *m, const task *step, unsigned barred, situation *now) {
    const action *a = &m->actions[step->index];
    if ((barred >> step->index & 1) || !all_hold(&a->needs, now) || !all_hold(&a->during, now))
        return false;
    apply_all(&a->gives, now);
    apply_all(&step->tags, now);
    return true;
}
