/* Floor plan files, whose first word tells the format. */
#include "throng/formats.h"

#include "base/definition.h"
#include "formats/file.h"
#include "formats/floor/heights.h"

bool read_floor_plan(reader *r, text contents, figure *plan) {
    *plan = (figure){.kind = FIGURE_POLYGONS};
    if (!check_plain_text(r, &contents))
        return false;
    text trimmed = text_trim(contents);
    if (scan_prefix(&trimmed, "type") || scan_prefix(&trimmed, "height") ||
        scan_prefix(&trimmed, "width"))
        return read_grid_map(r, contents, &plan->shape);
    if (!read_wkt(r, contents, START_OF_FILE, plan))
        return false;
    return plan->kind == FIGURE_POLYGONS ||
           REJECT(r, START_OF_FILE,
                  "a floor is made of polygons, and this is only a line or a point");
}

throng_status throng_read_floor(const throng_load_def *def, const throng_walk_def *walk_def,
                                throng_walk **walk, throng_error *error) {
    ACCEPT_DEF(error, def, throng_default_load());
    const throng_walk_def defaults = throng_default_walk();
    walk_def = walk_def ? walk_def : &defaults;
    ACCEPT_DEF(error, walk_def, throng_default_walk());
    REQUIRE(error, walk && (def->path || def->text));
    reader r;
    reader_open(&r, &def->allocator);
    text contents;
    figure level;
    heights floor = {0};
    throng_walk_def settings = *walk_def;
    settings.levels = &level.shape;
    settings.level_count = 1;
    bool ok = read_input(&r, def, "", &contents) && read_floor_plan(&r, contents, &level) &&
              (!level.z || (add_surfaces(&r, &floor, &level, 0) && check_storeys(&r, &floor))) &&
              throng_walk_create(&settings, walk, &r.error) == THRONG_OK;
    return reader_close(&r, ok, error);
}
