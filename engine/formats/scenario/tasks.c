/* The `tasks` section. */
#include "formats/scenario/sections.h"

#include <stdio.h>

/* A task that repeats until a time does so by a global of its own, which an event sets. */
typedef struct timed_task {
    throng_task_def def; /* It comes first, so that its offsets hold for the whole. */
    throng_event_def deadline;
    char global[THRONG_MAX_NAME_BYTES + sizeof " is over"];
} timed_task;

static const form_key method_keys[] = {
    {"do", read_tags, INTO(throng_method_def, steps), .required = true, .may_be_empty = true},
    {.name = "for"},
    {"needs", read_tags, INTO(throng_method_def, needs)},
    {"weight", .convert = term_to_number, INTO(throng_method_def, weight)},
    {.name = "score"},
};

/* A method's definition has no room for its score, which goes in a list of the task's. It is read
 * first, since read_item refuses a variable that has not been used. */
static bool read_score(reader *r, const item *method, const char **score) {
    const node *written =
        method->written->kind == NODE_MAP ? find_value(method->written, "score") : NULL;
    binding *outer = r->scope;
    r->scope = method->scope;
    bool ok = !written || read_formula(r, written, score) || blame_row(r, method->scope);
    r->scope = outer;
    return ok;
}

static bool read_methods(reader *r, const node *value, void *target) {
    throng_task_def *task = target;
    item_list items = {0};
    if (!collect_items(r, value, &items))
        return false;
    throng_method_def *methods = reader_allocate(r, items.count, sizeof *methods);
    const char **scores = reader_allocate(r, items.count, sizeof *scores);
    if (!methods || !scores)
        return false;
    for (size_t i = 0; i < items.count; i++) {
        methods[i] = (throng_method_def){.weight = 1};
        scores[i] = NULL;
        if (!read_score(r, &items.items[i], &scores[i]) ||
            !read_item(r, &items.items[i], FORM("a method", method_keys), &methods[i]))
            return false;
        task->score_count = scores[i] ? items.count : task->score_count;
    }
    store_list(&task->methods, methods, items.count);
    task->scores = scores;
    return true;
}

/* A file has no word for THRONG_BY_SEARCH, so the words are not in the order of the rules. */
static bool read_method_rule(reader *r, const node *value, void *target) {
    static const char *const words[] = {"order", "weight", "distance", "crowding",
                                        "host",  "score",  NULL};
    static const throng_method_rule rules[] = {THRONG_BY_ORDER,    THRONG_BY_WEIGHT,
                                               THRONG_BY_DISTANCE, THRONG_BY_CROWDING,
                                               THRONG_BY_HOST,     THRONG_BY_SCORE};
    throng_method_rule *rule = target;
    if (!read_choice(r, value, words, rule))
        return false;
    *rule = rules[*rule];
    return true;
}

static bool read_until(reader *r, const node *value, void *target) {
    timed_task *task = target;
    term written;
    if (!single_term(r, value, &written))
        return false;
    if (!looks_like_moment(written.text))
        return read_tags(r, value, &task->def.until);
    task->def.until = task->deadline.set = task->global;
    return term_to_moment(r, written, &task->deadline.at);
}

static const form_key task_keys[] = {
    {"name", read_name, INTO(throng_task_def, name), .required = true},
    {.name = "for"},
    {"choose", read_method_rule, INTO(throng_task_def, choose)},
    {"until", .read = read_until},
    {"reactive", read_flag, INTO(throng_task_def, reactive)},
    {"patience", .convert = term_to_interval, INTO(throng_task_def, patience)},
    {"methods", .read = read_methods, .required = true},
};

/* Only a task that says "choose: order" can be taken to mean that its weights be ignored. */
static bool check_weights_are_read(reader *r, const node *task, throng_method_rule rule) {
    if (rule == THRONG_BY_WEIGHT || (rule == THRONG_BY_ORDER && find_key(task, "choose")))
        return true;
    for (const node *method = find_value(task, "methods")->first; method; method = method->next) {
        const node *weight = find_key(method, "weight");
        if (weight)
            return REJECT(r, weight->location,
                          "this task would ignore 'weight'; give the task 'choose: weight'");
    }
    return true;
}

static bool define_deadline(reader *r, source_location where, const timed_task *task) {
    throng_global_def over = throng_default_global();
    over.name = task->global;
    return reader_mark(r, NULL, where) &&
           throng_add_global(r->builder, &over, &r->error) == THRONG_OK &&
           reader_mark(r, NULL, where) &&
           throng_add_event(r->builder, &task->deadline, &r->error) == THRONG_OK;
}

bool define_task(reader *r, const item *repeat) {
    timed_task task = {throng_default_task(), throng_default_event(), ""};
    if (!read_item(r, repeat, FORM("a task", task_keys), &task) ||
        !check_weights_are_read(r, repeat->written, task.def.choose))
        return false;
    snprintf(task.global, sizeof task.global, "%.*s is over", QUOTE_STRING(task.def.name));
    return throng_add_task(r->builder, &task.def, &r->error) == THRONG_OK &&
           (!task.deadline.set ||
            define_deadline(r, find_key(repeat->written, "until")->location, &task));
}
