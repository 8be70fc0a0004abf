#include "formats/items.h"
#include "formats/sections.h"
#include "formats/values.h"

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
    static const char *const rules[] = {
        [THRONG_BY_ORDER] = "order", [THRONG_BY_WEIGHT] = "weight", NULL};
    size_t rule = 0;
    bool ok = choose_word(r, value, rules, "'order' or 'weight'", &rule);
    *(throng_method_rule *)target = (throng_method_rule)rule;
    return ok;
}

static const field task_fields[] = {
    {"name", read_name, offsetof(throng_task_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"choose", read_method_rule, offsetof(throng_task_def, choose), 0},
    {"methods", read_methods, 0, FIELD_REQUIRED},
    {NULL, NULL, 0, 0},
};

/* Weights are ignored in order, which only a task that says "choose" can be taken to mean. */
static bool check_weights_are_read(reader *r, const node *task) {
    if (find_key(task, "choose"))
        return true;
    for (const node *method = value_of(find_key(task, "methods"))->first; method;
         method = method->next) {
        const node *weight = find_key(method, "weight");
        if (weight)
            return REJECT(r, weight->place,
                          "this task tries its methods in order, ignoring 'weight'; give the task "
                          "'choose: weight'");
    }
    return true;
}

static bool define_task(reader *r, const item *repeat) {
    static const form task_form = {"a task", task_fields};
    throng_task_def def = throng_default_task();
    return read_item(r, repeat, &task_form, &def) && check_weights_are_read(r, repeat->written) &&
           throng_add_task(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_tasks(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_task);
}
