/* Bytes become a located tree (tree.c), whose sections (sections.c) are read by tables of keys
 * (form.c), repeated (items.c), filled in (expand.c) and handed to the builder. */
#include "throng/formats.h"

#include "base/definition.h"
#include "formats/file.h"
#include "formats/sections.h"
#include "formats/unicode.h"

static bool read_scenario(reader *r, const throng_load_def *def) {
    text contents = {def->text, def->text_bytes};
    if (!def->text && !read_file(r, def->path, &contents))
        return false;
    if (contents.length > MAX_FILE_BYTES)
        return REJECT(r, ((source_location){1, 1}),
                      "the file is larger than the limit of %d MiB; 'for' can shorten what repeats",
                      MAX_FILE_MIB);
    const node *root = NULL;
    return tree_read(r, contents.start, contents.length, &root) && read_sections(r, root);
}

throng_status throng_read(const throng_load_def *def, throng_builder **builder,
                          throng_error *error) {
    REQUIRE(error, def && builder);
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    REQUIRE(error, def->settings || def->setting_count == 0);
    memory own = memory_from(&def->allocator);
    reader r = {.load = def, .lasting.memory = &own, .scratch.memory = &own};
    TRY(throng_builder_create(&def->allocator, &r.builder, error));
    bool ok = read_scenario(&r, def);
    arena_release(&r.lasting);
    if (ok && r.respelt)
        (void)throng_set_normaliser(r.builder, normalise_name, NULL);
    if (ok) {
        *builder = r.builder;
        return THRONG_OK;
    }
    throng_builder_destroy(r.builder);
    if (error)
        *error = r.error;
    return r.error.status;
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
