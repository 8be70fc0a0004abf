#include "areas.h"

#include "queries.h"
#include "throng/goods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

area_list areas_of(const throng_world *world) {
    size_t room = throng_list_areas(world, NULL, 0);
    uint32_t *ids = calloc(room + 1, sizeof *ids);
    return (area_list){ids, ids ? throng_list_areas(world, ids, room) : 0};
}

area_label label_of_area(const throng_world *world, uint32_t area) {
    area_label label;
    const char *name = area == THRONG_NONE ? "" : throng_area_name(world, area);
    if (area == THRONG_NONE || (name && name[0]))
        snprintf(label.text, sizeof label.text, "%s", name);
    else
        snprintf(label.text, sizeof label.text, "#%" PRIu32, area);
    return label;
}

bool find_labelled_area(const throng_world *world, const char *label, uint32_t *area) {
    if (throng_find_area(world, label, area, NULL) == THRONG_OK)
        return true;
    *area = label[0] == '#' ? (uint32_t)strtoul(label + 1, NULL, 10) : THRONG_NONE;
    return throng_has_area(world, *area) && strcmp(label_of_area(world, *area).text, label) == 0;
}

uint64_t stock_of(const throng_world *world, uint32_t area, uint32_t good) {
    uint64_t amount = 0;
    expect_ok(throng_get_stock(world, &area, 1, good, &amount, NULL));
    return amount;
}

json_t *area_results_json(const throng_world *world, uint32_t area) {
    const throng_scenario *scenario = throng_world_scenario(world);
    json_t *result = area_stats_json(area_stats_of(world, area));
    if (throng_count(scenario, THRONG_GOOD) == 0)
        return result;
    json_t *stock = json_object();
    for (uint32_t good = 0; good < throng_count(scenario, THRONG_GOOD); good++)
        stock = with_count(stock, throng_name(scenario, THRONG_GOOD, good),
                           stock_of(world, area, good));
    return with_member(result, "stock", stock);
}
