#include "scenario_file.h"

#include "allocator.h"

throng_load_def load_def_for(const char *path) {
    throng_load_def def = throng_default_load();
    def.path = path;
    def.allocator = command_allocator();
    return def;
}

static void note_file(void *sources, const char *path) {
    note_source(sources, path);
}

throng_status read_scenario(scenario_file file, throng_builder **builder, throng_error *error) {
    throng_load_def def = load_def_for(file.path);
    def.starts = file.starts;
    def.settings = (const char *const *)file.parameters;
    def.setting_count = count_texts(file.parameters);
    if (file.sources) {
        free_sources(file.sources);
        note_source(file.sources, file.path);
        def.on_file = note_file;
        def.context = file.sources;
    }
    throng_status status = throng_read(&def, builder, error);
    if (status == THRONG_OK &&
        (status = apply_search_options(&file.search, *builder, error)) != THRONG_OK) {
        throng_builder_destroy(*builder);
        *builder = NULL;
    }
    return status;
}

throng_status load_scenario(scenario_file file, throng_scenario **scenario, throng_error *error) {
    throng_builder *builder;
    throng_status status = read_scenario(file, &builder, error);
    if (status != THRONG_OK)
        return status;
    status = throng_compile(builder, scenario, error);
    throng_builder_destroy(builder);
    return status;
}
