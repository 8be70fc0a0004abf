#include "scenario_file.h"

#include "allocator.h"
#include "throng/formats.h"

throng_status read_scenario(const char *path, throng_builder **builder, throng_error *error) {
    throng_load_def def = throng_default_load();
    def.path = path;
    def.allocator = command_allocator();
    return throng_read(&def, builder, error);
}

throng_status load_scenario(const char *path, throng_scenario **scenario, throng_error *error) {
    throng_builder *builder;
    throng_status status = read_scenario(path, &builder, error);
    if (status != THRONG_OK)
        return status;
    status = throng_compile(builder, scenario, error);
    throng_builder_destroy(builder);
    return status;
}
