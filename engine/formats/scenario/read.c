/* Reading a scenario. Its bytes become a tree (yaml/), whose sections (this folder) are read by
 * tables of keys, repeated and filled in (values/), and handed to the builder. */
#include "throng/formats.h"

#include "base/definition.h"
#include "formats/file.h"
#include "formats/scenario/sections.h"
#include "formats/text/unicode.h"

throng_status throng_read(const throng_load_def *def, throng_builder **builder,
                          throng_error *error) {
    REQUIRE(error, def && builder);
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    REQUIRE(error, def->settings || def->setting_count == 0);
    reader r;
    reader_open(&r, &def->allocator);
    r.load = def;
    TRY(throng_builder_create(&def->allocator, &r.builder, error));
    text contents;
    bool ok =
        read_input(&r, def, "; 'for' can shorten what repeats", &contents) &&
        tree_read(&r, contents, &r.root) && read_sections(&r) &&
        (!r.respelt || throng_set_normaliser(r.builder, normalise_name, &r.error) == THRONG_OK);
    if (ok)
        *builder = r.builder;
    else
        throng_builder_destroy(r.builder);
    return reader_close(&r, ok, error);
}

throng_status throng_load(const char *path, throng_scenario **scenario, throng_error *error) {
    REQUIRE(error, path && scenario);
    throng_load_def def = throng_default_load();
    def.path = path;
    throng_builder *builder = NULL;
    TRY(throng_read(&def, &builder, error));
    throng_status status = throng_compile(builder, scenario, error);
    throng_builder_destroy(builder);
    return status;
}
