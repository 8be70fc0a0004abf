#include "support/model_text.h"

#include "support/check.h"

text variable_text(int variable) {
    if (is_global(variable))
        return text_format("G%d", variable);
    return text_format("%c%d", is_counter(variable) ? 'C' : 'F', variable);
}

static text tag_text(tag t) {
    static const char *const signs[] = {"=", "<", "<=", ">=", ">", "+=", "-="};
    text name = variable_text(t.variable);
    if (is_counter(t.variable))
        return text_format("%s %s %d", name.chars, signs[t.relation], t.value);
    return text_format("%s%s", t.value ? "" : "-", name.chars);
}

static text joined_tags(const tags *list, const char *separator) {
    text joined = {""};
    for (int i = 0; i < list->count; i++)
        text_join(&joined, separator, tag_text(list->at[i]).chars);
    return joined;
}

text tags_text(const tags *list) {
    return joined_tags(list, ", ");
}

text task_text(const task *t) {
    switch (t->kind) {
    case PERFORM:
        return text_format("A%d", t->index);
    case WAIT:
        return text_format("A%d until %s", t->index, tags_text(&t->tags).chars);
    case WRITTEN:
        return text_format("T%d", t->index);
    default:
        return joined_tags(&t->tags, " & ");
    }
}

text subtasks_text(const method *way) {
    text joined = {""};
    for (int i = 0; i < way->count; i++)
        text_join(&joined, ", ", task_text(&way->subtasks[i]).chars);
    return joined;
}

text situation_text(const situation *now, int variables) {
    text joined = {""};
    for (int v = 0; v < variables; v++)
        if (now->values[v])
            text_join(&joined, ", ", tag_text((tag){(uint8_t)v, IS, now->values[v]}).chars);
    return joined;
}

void print_model(const model *m) {
    print_error("# Seed %d, with a padding of %d facts.\nactions:\n", m->seed, m->padding);
    for (int i = 0; i < m->action_count; i++) {
        const action *a = &m->actions[i];
        text takes =
            a->ticks == UNTIL_HOST_REPORTS ? text_format("host") : text_format("%d", a->ticks);
        print_error(
            "- {name: A%d, needs: [%s], while: [%s], gives: [%s], awaits: [%s], takes: %s}\n", i,
            tags_text(&a->needs).chars, tags_text(&a->during).chars, tags_text(&a->gives).chars,
            tags_text(&a->awaits).chars, takes.chars);
    }
    print_error("tasks:\n");
    for (int i = 0; i < m->written_count; i++) {
        print_error("- name: T%d\n  methods:\n", i);
        for (int j = 0; j < m->written[i].count; j++) {
            const method *way = &m->written[i].at[j];
            print_error("  - {needs: [%s], do: [%s]}\n", tags_text(&way->conditions).chars,
                        subtasks_text(way).chars);
        }
    }
}
