/* Floor plan files, whose first word tells the format. */
#include "throng/formats.h"

#include "base/definition.h"
#include "formats/file.h"
#include "formats/floor/heights.h"

bool read_floor_plan(reader *r, text contents, figure *plan) {
    const source_location start = {1, 1};
    *plan = (figure){.kind = FIGURE_POLYGONS};
    if (contents.length > MAX_FILE_BYTES)
        return REJECT(r, start, "the file is larger than the limit of %d MiB", MAX_FILE_MIB);
    if (memchr(contents.start, '\0', contents.length))
        return REJECT(r, start, "the file holds zero bytes; save it as UTF-8 text");
    contents = without_byte_order_mark(contents);
    text trimmed = text_trim(contents);
    if (scan_prefix(&trimmed, "type") || scan_prefix(&trimmed, "height") ||
        scan_prefix(&trimmed, "width"))
        return read_grid_map(r, contents, &plan->shape);
    if (!read_wkt(r, contents, start, plan))
        return false;
    return plan->kind == FIGURE_POLYGONS ||
           REJECT(r, start, "a floor is made of polygons, and this is only a line or a point");
}

throng_status throng_read_floor(const throng_load_def *def, const throng_walk_def *walk_def,
                                throng_walk **walk, throng_error *error) {
    ACCEPT_DEF(error, def, throng_default_load());
    const throng_walk_def defaults = throng_default_walk();
    walk_def = walk_def ? walk_def : &defaults;
    ACCEPT_DEF(error, walk_def, throng_default_walk());
    REQUIRE(error, walk && (def->path || def->text));
    memory own = memory_from(&def->allocator);
    reader r = {.lasting.memory = &own};
    text contents = {def->text, def->text_bytes};
    figure level;
    heights floor = {0};
    throng_walk_def settings = *walk_def;
    settings.levels = &level.shape;
    settings.level_count = 1;
    bool ok = (def->text || read_file(&r, def->path, &contents)) &&
              read_floor_plan(&r, contents, &level) &&
              (!level.z || (add_surfaces(&r, &floor, &level, 0) && check_storeys(&r, &floor))) &&
              throng_walk_create(&settings, walk, &r.error) == THRONG_OK;
    arena_release(&r.lasting);
    if (!ok && error)
        *error = r.error;
    return ok ? THRONG_OK : r.error.status;
}
