/* throng-import: turns a drawing or a map into a floor. */
#include "common/files.h"
#include "common/options.h"
#include "notes.h"
#include "results.h"
#include "source.h"

#include <errno.h>
#include <stdio.h>

static exit_status import_file(const char *const *paths, const void *given) {
    const settings *asked = given;
    if (asked->areas && is_same_file(asked->areas, paths[0]))
        return fail(EXIT_BAD_INPUT, "--areas would overwrite %s", paths[0]);
    start_geometry();
    start_gdal();
    source files = find_source(paths[0]);
    imported found =
        files.is_drawing ? import_drawing(files.paths.items[0], asked) : import_map(&files, asked);
    shape_list floor = finished_floor(found.floor);
    char *text = floor_text(&floor);
    if (asked->areas)
        write_area_table(asked->areas, &found.areas, &floor);
    print_notes();
    puts(text);
    free(text), free(floor.items), free(found.areas.items), free(files.paths.items);
    return EXIT_DONE;
}

static exit_status dispatch(int argc, const char **argv) {
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("throng-import " THRONG_VERSION " (GDAL %s)\n", GDALVersionInfo("RELEASE_NAME"));
        return EXIT_DONE;
    }
    settings asked = {.gap = 0.05, .wall = 0.6, .opening = 4};
    const option options[] = {
        {"layers", "NAMES", "Use only these layers. Names are separated by commas, and may hold *",
         .texts = &asked.layers},
        {"with", "NAMES", "Also use these layers, which would be left out", .texts = &asked.with},
        {"without", "NAMES", "Leave out these layers", .texts = &asked.without},
        {"level", "LEVEL", "Take this level of a map (0), or this height in metres of a drawing",
         .text = &asked.levels},
        {"clip", "X1,Y1,X2,Y2", "Take only this box, in the file's coordinates",
         .text = &asked.clip},
        {"areas", "FILE", "Write a table of named shapes, as CSV", .text = &asked.areas},
        {"area-layers", "NAMES",
         "Take the table's shapes from these layers, and make no holes of them",
         .texts = &asked.area_layers},
        {"name", "FIELD", "Name a map's shapes by this attribute (name)",
         .text = &asked.name_field},
        {"units", "UNIT",
         "Read coordinates as mm, cm, m, in, ft or the like, whatever the file says",
         .text = &asked.units},
        {"crs", "CODE", "Read a map in this coordinate system, such as EPSG:27700",
         .text = &asked.crs},
        {"origin", "LON,LAT", "Put a map's (0, 0) here", .text = &asked.origin},
        {"width", "METRES", "Give this width to a map's paths that have none", .real = &asked.width,
         .most = 200},
        {"gap", "METRES", "Take gaps and overshoots up to this long as slips (0.05)",
         .real = &asked.gap, .most = 5},
        {"wall", "METRES", "Take lines up to this far apart as the faces of a wall (0.6)",
         .real = &asked.wall, .most = 10},
        {"opening", "METRES", "End the floor at openings in the outline up to this wide (4)",
         .real = &asked.opening, .most = 1000},
    };
    const syntax form = {
        .name = program_name,
        .usage = "throng-import FILE [OPTION...]\n"
                 "Print the walkable ground of a drawing or a map as WKT, in metres.\n"
                 "FILE is DXF, GeoJSON, a GeoPackage, a shapefile or OpenStreetMap, and may be\n"
                 "zipped. Closed outlines inside others are holes. Standard error says what was\n"
                 "left out, and where an outline does not close. --version shows the version.\n",
        .example = "throng-import hall.dxf --areas zones.csv > hall.wkt",
        .operand = "file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc - 1, argv + 1, import_file, &asked);
}

int main(int argc, char **argv) {
    program_name = "throng-import";
    exit_status status = dispatch(argc, (const char **)argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(EXIT_LIMIT, "cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
