#include "support/scenarios.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"
#include "support/text.h"
#include "throng/formats.h"

static void require_ok(throng_status status, const throng_error *error) {
    if (status != THRONG_OK)
        fail_msg("%u:%u: %s", error->line, error->column, error->message);
}

throng_scenario *compile_and_destroy(throng_builder *builder) {
    throng_scenario *scenario = NULL;
    throng_error error;
    throng_status status = throng_compile(builder, &scenario, &error);
    throng_builder_destroy(builder);
    require_ok(status, &error);
    return scenario;
}

static throng_builder *read_builder(const throng_load_def *def) {
    throng_builder *builder = NULL;
    throng_error error;
    require_ok(throng_read(def, &builder, &error), &error);
    return builder;
}

throng_builder *builder_with_tick(double seconds, const char *yaml) {
    size_t room = strlen(yaml) + 64;
    char *whole = malloc(room);
    throng_load_def def = throng_default_load();
    def.text = whole;
    def.text_bytes = (size_t)snprintf(whole, room, "%sthrong: 1\ntick: %g\n", yaml, seconds);
    throng_builder *builder = read_builder(&def);
    free(whole);
    return builder;
}

throng_builder *builder_from(const char *yaml) {
    return builder_with_tick(1, yaml);
}

throng_scenario *scenario_from(const char *yaml) {
    return compile_and_destroy(builder_from(yaml));
}

throng_scenario *scenario_with_tick(double seconds, const char *yaml) {
    return compile_and_destroy(builder_with_tick(seconds, yaml));
}

throng_builder *fixture_builder(const char *file, const char *const *settings, size_t count) {
    text path = text_format("%s/%s", THRONG_FIXTURES, file);
    throng_load_def def = throng_default_load();
    def.path = path.chars;
    def.settings = settings;
    def.setting_count = count;
    return read_builder(&def);
}

throng_scenario *example_scenario(const char *file) {
    throng_scenario *scenario = NULL;
    throng_error error;
    text path = text_format("%s/%s", THRONG_EXAMPLES, file);
    require_ok(throng_load(path.chars, &scenario, &error), &error);
    return scenario;
}

uint32_t index_of(const throng_scenario *scenario, throng_kind kind, const char *name) {
    uint32_t index = THRONG_NONE;
    throng_error error;
    require_ok(throng_find(scenario, kind, name, &index, &error), &error);
    return index;
}
