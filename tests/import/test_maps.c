/* GeoJSON, GeoPackage, shapefiles and OpenStreetMap. Degrees are worked out from the radii of the
 * WGS 84 ellipsoid, without PROJ. */
#include "importing.h"

#include <arpa/inet.h>
#include <gdal_utils.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const double west = -74, south = 40.7;
static FILE *file;
static int last_id;

static double longitude(double x) {
    double angle = south * M_PI / 180;
    double radius = 6378137 / sqrt(1 - 0.00669438 * pow(sin(angle), 2)) * cos(angle);
    return west + x / radius * 180 / M_PI;
}

static double latitude(double y) {
    double radius = 6335439.3 / pow(1 - 0.00669438 * pow(sin(south * M_PI / 180), 2), 1.5);
    return south + y / radius * 180 / M_PI;
}

static void start_features(const char *path) {
    file = fopen(path, "w");
    fputs("{\"type\": \"FeatureCollection\", \"features\": [", file);
    last_id = 0;
}

static void put_box(const char *properties, double x1, double y1, double x2, double y2) {
    fprintf(file,
            "%s{\"type\": \"Feature\", \"properties\": {%s}, \"geometry\": {\"type\": "
            "\"Polygon\", \"coordinates\": [[",
            last_id++ ? "," : "", properties);
    for (int i = 0; i <= 4; i++)
        fprintf(file, "%s[%.11f, %.11f]", i ? "," : "", longitude(i == 1 || i == 2 ? x2 : x1),
                latitude(i == 2 || i == 3 ? y2 : y1));
    fputs("]]}}", file);
}

static void finish_features(void) {
    fputs("]}", file);
    fclose(file);
}

static void convert(const char *from, const char *to, char **arguments) {
    GDALAllRegister();
    GDALDatasetH source = GDALOpenEx(from, GDAL_OF_VECTOR, NULL, NULL, NULL);
    GDALVectorTranslateOptions *options = GDALVectorTranslateOptionsNew(arguments, NULL);
    GDALDatasetH made = GDALVectorTranslate(to, NULL, 1, &source, options, NULL);
    assert_non_null(made);
    GDALClose(made);
    GDALClose(source);
    GDALVectorTranslateOptionsFree(options);
}

/* 5,000 less 200, and 300 more. */
static void write_square(void) {
    start_features("square.geojson");
    put_box("\"name\": \"Square\"", 0, 0, 100, 50);
    put_box("\"name\": \"Statue\"", 10, 10, 30, 20);
    put_box("", 90, 20, 130, 30);
    finish_features();
}

TEST(every_format_and_coordinate_system_gives_true_metres) {
    write_square();
    assert_contains(import(0, "square.geojson")->err, "--origin -74,40.7");
    assert_area(5100, 0.2);
    assert_true(is_on_floor(129.9, 25) && !is_on_floor(29.9, 19.9));
    static char *const copies[][2] = {{"mercator.gpkg", "EPSG:3857"}, {"feet.shp", "EPSG:2263"},
                                      {"utm.shp.zip", "EPSG:32618"},  {"nad.shp", "EPSG:4269"},
                                      {"web.geojson", "EPSG:3857"},   {"equal.gpkg", "EPSG:6933"}};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        convert("square.geojson", copies[i][0], (char *[]){"-t_srs", copies[i][1], NULL});
        import(0, "%s", copies[i][0]);
        assert_area(5100, strstr(copies[i][0], "utm") ? 4 : 0.4);
    }
    import(0, "square.geojson --clip %.9f,40,-70,41", longitude(50));
    assert_area(2800, 1);
}

TEST(a_missing_or_false_coordinate_system_is_never_passed_over) {
    write_square();
    convert("square.geojson", "bare.shp", (char *[]){NULL});
    unlink("bare.prj");
    assert_import_refused("bare.shp", "--crs EPSG:4326");
    import(0, "bare.shp --crs EPSG:4326");
    assert_area(5100, 0.2);
    write_file("local.json",
               "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[30,0],[0,12],[0,0]]]}");
    assert_contains(import(0, "local.json")->err, "warning: the map is too large to be in degrees");
    assert_area(180, 1e-9);
    assert_null(strstr(import(0, "local.json --units ft")->err, "warning"));
    assert_area(180 * 0.3048 * 0.3048, 0.01);
    assert_import_refused("local.json --crs EPSG:4326", "spans 30 degrees");
    start_features("towns.geojson");
    put_box("", 0, 0, 100, 50);
    put_box("", 300000, 0, 300100, 50);
    finish_features();
    assert_import_refused("towns.geojson", "--clip");
    unlink("bare.shx");
    assert_import_refused("bare.shp", "its .shx file is missing");
    write_file("short.geojson",
               "{\"type\": \"FeatureCollection\", \"features\": [{\"type\": \"Fea");
    assert_import_refused("short.geojson", "cannot read");
}

TEST(layers_and_levels_share_one_origin) {
    start_features("floors.geojson");
    put_box("\"level\": 0", 0, 0, 40, 20);
    put_box("\"level\": 1", 30, 10, 60, 20);
    finish_features();
    start_features("walls.geojson");
    put_box("", 35, 15, 37, 25);
    finish_features();
    convert("floors.geojson", "site.gpkg", (char *[]){NULL});
    convert("walls.geojson", "site.gpkg", (char *[]){"-update", "-t_srs", "EPSG:3857", NULL});
    assert_contains(import(0, "site.gpkg")->err, "took level 0; --level chooses among: 0, 1");
    assert_area(790, 0.1);
    import(0, "site.gpkg --level 1 --layers floors");
    assert_area(300, 0.1);
    assert_true(is_on_floor(30.1, 10.1) && is_on_floor(59.9, 19.9));
    assert_import_refused("site.gpkg --level 2", "levels are: 0, 1");
}

static void start_osm(void) {
    file = fopen("town.osm", "w");
    fputs("<?xml version='1.0'?>\n<osm version='0.6'>\n", file);
    last_id = 0;
}

/* Tags are written as "key=value key=value". */
static void put_osm_tags(const char *tags) {
    char key[40], value[40];
    for (int used; sscanf(tags, " %39[^=]=%39s%n", key, value, &used) == 2; tags += used)
        fprintf(file, "<tag k='%s' v='%s'/>", key, value);
}

/* Ids are negative, as an editor gives them. */
static void put_node(const char *tags, double x, double y) {
    fprintf(file, "<node id='%d' lon='%.7f' lat='%.7f'>", --last_id, longitude(x), latitude(y));
    put_osm_tags(tags);
    fputs("</node>\n", file);
}

/* A rectangle, or else a line along its diagonal. */
static void put_way(const char *tags, bool is_closed, double x1, double y1, double x2, double y2) {
    int first = last_id - 1, count = is_closed ? 4 : 2;
    for (int i = 0; i < 4; i += is_closed ? 1 : 2)
        put_node("", i % 3 ? x2 : x1, i < 2 ? y1 : y2);
    fprintf(file, "<way id='%d'>", first);
    for (int i = 0; i < count + is_closed; i++)
        fprintf(file, "<nd ref='%d'/>", first - i % count);
    put_osm_tags(tags);
    fputs("</way>\n", file);
}

static const char *finish_osm(const char *options) {
    fputs("</osm>\n", file);
    fclose(file);
    return import(0, "town.osm --origin -74,40.7 %s", options)->err;
}

TEST(streets_give_squares_and_paths_less_buildings_and_barriers) {
    start_osm();
    put_way("highway=pedestrian area=yes", true, 0, 0, 60, 40);
    put_way("building=yes", true, 10, 10, 20, 20);
    put_way("highway=footway tunnel=building_passage", false, 15, 5, 15, 25);
    put_way("building=roof", true, 30, 10, 35, 20);
    put_way("highway=footway width=4", false, 30, 30, 100, 30);
    put_way("highway=steps width=10ft", false, 30, 38, 30, 60);
    put_way("barrier=wall width=1", false, 50, -5, 50, 45);
    put_way("highway=primary", false, 0, -20, 100, -20);
    put_way("highway=footway tunnel=yes", false, 0, 35, -50, 35);
    put_way("highway=footway access=private", false, 0, 5, -50, 5);
    assert_contains(finish_osm(""),
                    "left out roads (--with highway=KIND takes them): 1 on highway=primary");
    double ends = M_PI / 2 * (2 * 2 + 1.524 * 1.524);
    assert_area(2400 - 100 + 20 + 160 + 20 * 3.048 + ends - 36, 1);
    assert_true(count_parts() == 1 && is_on_floor(50, 30) && !is_on_floor(50, 20));
    import(0, "town.osm --origin -74,40.7 --with highway=primary");
    assert_true(is_on_floor(50, -22.9));
    import(0, "town.osm --origin -74,40.7 --level -1");
    assert_area(100 + M_PI, 0.7);
}

TEST(rooms_have_walls_and_doors_on_their_own_level) {
    start_osm();
    put_way("building=yes", true, -1, -1, 31, 14);
    put_way("indoor=corridor level=0;1", true, 0, 0, 30, 3);
    put_way("indoor=room level=1", true, 0, 3, 10, 13);
    put_way("indoor=room level=0", true, 20, 3, 30, 8);
    put_node("door=yes level=1", 5, 3);
    finish_osm("--level 1");
    assert_area(190, 0.8);
    assert_true(count_parts() == 1 && is_on_floor(5, 3) && !is_on_floor(8, 3));
}

typedef struct message {
    unsigned char bytes[200];
    size_t size;
} message;

static void put_varint(message *to, uint64_t value) {
    for (; value > 127; value >>= 7)
        to->bytes[to->size++] = (unsigned char)(value | 128);
    to->bytes[to->size++] = (unsigned char)value;
}

static void put_integer(message *to, unsigned field, uint64_t value) {
    put_varint(to, field << 3);
    put_varint(to, value);
}

static void put_field(message *to, unsigned field, const void *bytes, size_t size) {
    put_varint(to, field << 3 | 2);
    put_varint(to, size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void put_blob(const char *type, const message *contents) {
    message blob = {0}, header = {0};
    put_field(&blob, 1, contents->bytes, contents->size);
    put_field(&header, 1, type, strlen(type));
    put_integer(&header, 3, blob.size);
    fwrite(&(uint32_t){htonl((uint32_t)header.size)}, 4, 1, file);
    fwrite(header.bytes, 1, header.size, file);
    fwrite(blob.bytes, 1, blob.size, file);
}

/* `references` are the way's nodes, as zigzag differences. The file has nodes 1 to `count`. */
static void write_binary_footway(uint64_t count, const char *references) {
    message header = {0}, strings = {0}, nodes = {0}, way = {0}, ways = {0}, block = {0};
    put_field(&header, 4, "OsmSchema-V0.6", 14);
    put_field(&strings, 1, "", 0);
    put_field(&strings, 1, "highway", 7);
    put_field(&strings, 1, "footway", 7);
    for (uint64_t id = 1; id <= count; id++) { /* 0.001 degrees apart, on the equator. */
        message node = {0};
        put_integer(&node, 1, 2 * id);
        put_integer(&node, 8, 0);
        put_integer(&node, 9, 2 * id * 10000);
        put_field(&nodes, 1, node.bytes, node.size);
    }
    put_integer(&way, 1, 1);
    put_field(&way, 2, "\1", 1);
    put_field(&way, 3, "\2", 1);
    put_field(&way, 8, references, strlen(references));
    put_field(&ways, 3, way.bytes, way.size);
    put_field(&block, 1, strings.bytes, strings.size);
    put_field(&block, 2, nodes.bytes, nodes.size);
    put_field(&block, 2, ways.bytes, ways.size);
    file = fopen("town.osm.pbf", "wb");
    put_blob("OSMHeader", &header);
    put_blob("OSMData", &block);
    fclose(file);
}

TEST(the_binary_form_of_openstreetmap_is_read) {
    write_binary_footway(2, "\2\2");
    import(0, "town.osm.pbf");
    assert_area(2 * 111.3195 + M_PI, 0.1);
}

TEST(a_path_is_broken_where_the_file_lacks_its_node) {
    write_binary_footway(4, "\2\2\16\13\2"); /* 1, 2, 9, 3, 4 */
    assert_contains(import(0, "town.osm.pbf")->err, "way 1");
    assert_area(2 * (2 * 111.3195 + M_PI), 0.2);
    for (int has_gap = 0; has_gap < 2; has_gap++) {
        start_osm();
        for (int i = 0; i < 4; i++)
            put_node("", 20 * i, 0);
        fprintf(file,
                "<way id='7'><nd ref='98'/><nd ref='-1'/><nd ref='-2'/>%s<nd ref='-3'/>"
                "<nd ref='-4'/><tag k='highway' v='footway'/></way>\n",
                has_gap ? "<nd ref='99'/>" : "");
        assert_int_equal(strstr(finish_osm(""), "way 7") != NULL, has_gap);
        assert_int_equal(count_parts(), 1 + has_gap);
        assert_area(has_gap ? 2 * (40 + M_PI) : 120 + M_PI, 0.3);
    }
}

TEST(nothing_is_fetched_and_no_other_driver_is_used) {
    int server = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(bind(server, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(server, 4), 0);
    getsockname(server, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    char link[60], text[400];
    snprintf(link, sizeof link, "http://127.0.0.1:%d/a.geojson", ntohs(address.sin_port));
    assert_import_refused(link, "only local files");
    assert_contains(import(2, "/vsicurl/%s", link)->err, "only local files");
    snprintf(text, sizeof text,
             "{\"type\": \"Polygon\", \"crs\": {\"type\": \"link\", \"properties\": {\"href\": "
             "\"%s\"}}, \"coordinates\": [[[0,0],[0.001,0],[0,0.001],[0,0]]]}",
             link);
    write_file("linked.geojson", text);
    assert_contains(import(0, "linked.geojson")->err, "was not fetched");
    write_square();
    write_file("virtual.shp", "<OGRVRTDataSource><OGRVRTLayer name='square'><SrcDataSource>"
                              "square.geojson</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
    assert_import_refused("virtual.shp", "cannot read");
    assert_int_equal(poll(&(struct pollfd){server, POLLIN, 0}, 1, 0), 0);
    close(server);
}

TEST(an_editors_deletions_and_untagged_outlines_are_followed) {
    static const char *const marks[] = {"action='delete'", "visible=\"false\"", "action='modify'"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        start_osm();
        put_way(i == 0 ? "highway=pedestrian area=yes" : "", true, 0, 0, 60, 40);
        put_way("name=Q&amp;A", true, 10, 10, 20, 20);
        put_way("", true, 30, 10, 50, 20);
        fprintf(file,
                "<way id='7' %s><nd ref='-9'/><nd ref='-10'/><nd ref='-11'/><nd ref='-9'/>"
                "<tag k='building' v='yes'/></way>\n"
                "<relation id='-1'><member type='way' ref='-9' role=''/></relation>\n",
                marks[i]);
        finish_osm("");
        assert_area(i < 2 ? 2300 : 2200, 1);
    }
}

TEST(polygons_that_all_but_touch_are_joined) {
    const double gaps[] = {0, 0.0004, 0.01, 0.04, 0.07};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        start_features("halls.geojson");
        put_box("", 0, 0, 20, 10);
        put_box("", 20 + gaps[i], 3, 30, 5);
        put_box("", 3, 10 + gaps[i], 5, 20);
        put_box("", 10, 0, 10.02, 8);
        finish_features();
        import(0, "halls.geojson --origin -74.3,40.5");
        assert_int_equal(count_parts(), gaps[i] < 0.05 ? 1 : 3);
        assert_area(240 - 0.16 - (gaps[i] < 0.05 ? 0 : 4 * gaps[i]), 0.04);
    }
    write_file("slit.geojson", "{\"type\": \"MultiPolygon\", \"coordinates\": [[[[0,0],[9,0],[0,9],"
                               "[0,0]]], [[[9.02,0],[9,9],[0,9.02],[9.02,0]]]]}");
    import(0, "slit.geojson --units m");
    assert_int_equal(count_parts(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_coordinate_system_gives_true_metres),
        cmocka_unit_test(a_missing_or_false_coordinate_system_is_never_passed_over),
        cmocka_unit_test(layers_and_levels_share_one_origin),
        cmocka_unit_test(streets_give_squares_and_paths_less_buildings_and_barriers),
        cmocka_unit_test(rooms_have_walls_and_doors_on_their_own_level),
        cmocka_unit_test(the_binary_form_of_openstreetmap_is_read),
        cmocka_unit_test(nothing_is_fetched_and_no_other_driver_is_used),
        cmocka_unit_test(an_editors_deletions_and_untagged_outlines_are_followed),
        cmocka_unit_test(a_path_is_broken_where_the_file_lacks_its_node),
        cmocka_unit_test(polygons_that_all_but_touch_are_joined),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
