#include "harness/scenes.h"

#include "common/allocator.h"
#include "harness/require.h"
#include "throng/formats.h"

#include <stdarg.h>
#include <stdio.h>

enum { NAME_BYTES = 64 };

throng_scenario *compile_and_destroy(throng_builder *builder) {
    throng_scenario *scenario;
    MUST(throng_compile, builder, &scenario);
    throng_builder_destroy(builder);
    return scenario;
}

throng_builder *read_scene(const char *path, const char *setting) {
    throng_load_def def = throng_default_load();
    def.path = path;
    def.allocator = command_allocator();
    def.settings = &setting;
    def.setting_count = setting != NULL;
    throng_builder *builder;
    MUST(throng_read, &def, &builder);
    return builder;
}

throng_scenario *load_scene(const char *path) {
    return compile_and_destroy(read_scene(path, NULL));
}

typedef struct node_name {
    char text[NAME_BYTES];
} node_name;

/* Layer 0 holds the actions. */
static node_name name_node(uint32_t layer, uint32_t index) {
    node_name name;
    snprintf(name.text, sizeof name.text, "Layer%uNode%u", layer, index);
    return name;
}

static void add_sequence(throng_builder *builder, const char *name, const char *steps) {
    throng_method_def method = {NULL, steps, 1};
    throng_task_def task = throng_default_task();
    task.name = name;
    task.methods = &method;
    task.method_count = 1;
    MUST(throng_add_task, builder, &task);
}

static void add_leaves(throng_builder *builder, uint32_t count, throng_duration takes) {
    for (uint32_t i = 0; i < count; i++) {
        node_name name = name_node(0, i);
        throng_action_def action = throng_default_action();
        action.name = name.text;
        action.takes = takes;
        MUST(throng_add_action, builder, &action);
    }
}

/* Pairs the `count` nodes of the layer below. An odd one out gets a task to itself. */
static void add_layer(throng_builder *builder, uint32_t layer, uint32_t count) {
    for (uint32_t i = 0; i < count; i += 2) {
        node_name name = name_node(layer, i / 2);
        node_name left = name_node(layer - 1, i);
        node_name right = name_node(layer - 1, i + 1);
        char pair[3 * NAME_BYTES];
        snprintf(pair, sizeof pair, "%s, %s", left.text, right.text);
        add_sequence(builder, count == 2 ? "Tree" : name.text, i + 1 < count ? pair : left.text);
    }
}

throng_scenario *tree_scene(uint32_t steps, throng_duration takes) {
    throng_builder *builder;
    const throng_allocator allocator = command_allocator();
    MUST(throng_builder_create, &allocator, &builder);
    add_leaves(builder, steps, takes);
    for (uint32_t layer = 1, count = steps; count > 1; layer++, count = (count + 1) / 2)
        add_layer(builder, layer, count);
    add_sequence(builder, "Roam", "Tree, Roam");

    throng_entry_def entry = throng_default_entry();
    entry.name = "Start";
    entry.goals = "Tree";
    entry.agents = 1;
    MUST(throng_add_entry, builder, &entry);
    return compile_and_destroy(builder);
}

uint32_t find_named(const throng_scenario *scenario, throng_kind kind, const char *format, ...) {
    char name[NAME_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);

    uint32_t index;
    MUST(throng_find, scenario, kind, name, &index);
    return index;
}
