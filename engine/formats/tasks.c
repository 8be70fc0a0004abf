#include "formats/items.h"
#include "formats/sections.h"
#include "formats/times.h"
#include "throng/venue.h"

#include <stdio.h>

/* A task that repeats until a time does so by a global of its own, which an event sets. */
typedef struct timed_task {
    throng_task_def def; /* First, so that its offsets hold for the whole. */
    throng_event_def deadline;
    char global[THRONG_MAX_NAME_BYTES + sizeof " is over"];
} timed_task;

static const field method_fields[] = {
    {"do", read_tags, offsetof(throng_method_def, steps), FIELD_REQUIRED | FIELD_MAY_BE_BARE},
    {"for", NULL, 0, 0},
    {"needs", read_tags, offsetof(throng_method_def, needs), 0},
    {"weight", read_number, offsetof(throng_method_def, weight), 0},
    {NULL, NULL, 0, 0},
};

static bool read_methods(reader *r, const node *value, void *target) {
    static const form method_form = {"a method", method_fields};
    throng_task_def *def = target;
    pile items = {0};
    if (!collect_items(r, value, &items))
        return false;
    const item *repeats = items.items;
    throng_method_def *methods = reader_allocate(r, items.count, sizeof *methods);
    if (!methods)
        return false;
    for (size_t i = 0; i < items.count; i++) {
        methods[i].weight = 1;
        if (!read_item(r, &repeats[i], &method_form, &methods[i]))
            return false;
    }
    def->methods = methods;
    def->method_count = items.count;
    return true;
}

static bool read_method_rule(reader *r, const node *value, void *target) {
    static const char *const rules[] = {[THRONG_BY_ORDER] = "order",
                                        [THRONG_BY_WEIGHT] = "weight",
                                        [THRONG_BY_DISTANCE] = "distance",
                                        [THRONG_BY_CROWDING] = "crowding",
                                        NULL};
    return read_choice(r, value, rules, target);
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

static const field task_fields[] = {
    {"name", read_name, offsetof(throng_task_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"choose", read_method_rule, offsetof(throng_task_def, choose), 0},
    {"until", read_until, 0, 0},
    {"methods", read_methods, 0, FIELD_REQUIRED},
    {NULL, NULL, 0, 0},
};

/* Only a task that says "choose: order" can be taken to mean that its weights be ignored. */
static bool check_weights_are_read(reader *r, const node *task, throng_method_rule rule) {
    if (rule == THRONG_BY_WEIGHT || (rule == THRONG_BY_ORDER && find_key(task, "choose")))
        return true;
    for (const node *method = value_of(find_key(task, "methods"))->first; method;
         method = method->next) {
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

static bool define_task(reader *r, const item *repeat) {
    static const form task_form = {"a task", task_fields};
    timed_task task = {throng_default_task(), throng_default_event(), ""};
    if (!read_item(r, repeat, &task_form, &task) ||
        !check_weights_are_read(r, repeat->written, task.def.choose))
        return false;
    (void)snprintf(task.global, sizeof task.global, "%.*s is over", QUOTE_STRING(task.def.name));
    return throng_add_task(r->builder, &task.def, &r->error) == THRONG_OK &&
           (!task.deadline.set ||
            define_deadline(r, find_key(repeat->written, "until")->location, &task));
}

bool read_tasks(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_task);
}
