#include "watch.h"

#include "region.h"

#include <stdio.h>

static const double shelter_radius = 1.5, border = 3;

typedef struct watch {
    model read; /* Of the scenario that the viewer has last read. */
    region region;
    size_t residents;
    uint64_t seed;
} watch;

static void take_parameter(void *context, const char *name, const char *value) {
    note_parameter(&((watch *)context)->read, name, value);
}

static throng_status check(void *context, const throng_scenario *scenario, throng_error *error) {
    return finish_model(&((watch *)context)->read, scenario, error);
}

/* The towns keep their layout, and their room for fires, until a restart. */
static void take_edit(region *region, model edited) {
    const settings *old = &region->model.settings;
    edited.settings.town_size = old->town_size;
    edited.settings.town_residents = old->town_residents;
    edited.settings.most_fires = old->most_fires;
    region->model = edited;
}

static void adopt(void *context, throng_world *world, bool is_new, throng_viewer_bounds *bounds) {
    watch *self = context;
    region *region = &self->region;
    if (is_new) {
        close_region(region);
        *region = open_region(&self->read, world, self->residents, self->seed);
    } else {
        take_edit(region, self->read);
    }
    *bounds = (throng_viewer_bounds){.west = -border, .south = -border};
    double extent = region->model.settings.town_size + border;
    for (const town *town = region->towns; town < region->towns + region->town_count; town++) {
        bounds->east = town->x + extent > bounds->east ? town->x + extent : bounds->east;
        bounds->north = town->y + extent;
    }
}

static bool tick(void *context, throng_events *events) {
    return tick_region(&((watch *)context)->region, events);
}

static void locate(void *context, const throng_agent *agents, size_t count,
                   throng_agent_info *infos) {
    const region *region = &((watch *)context)->region;
    for (size_t i = 0; i < count; i++) {
        float values[EFFORT];
        for (int trait = 0; trait < EFFORT; trait++)
            OR_EXIT(throng_get_attribute, region->world, &agents[i], 1,
                    region->model.attributes[trait], &values[trait]);
        infos[i].x = values[TOWN_X] + values[X];
        infos[i].y = values[TOWN_Y] + values[Y];
    }
}

/* The fires, and then each town's two shelters. */
static bool mark(void *context, size_t index, throng_viewer_mark *mark) {
    const region *region = &((watch *)context)->region;
    if (index < region->fire_count) {
        const throng_hazard *fire = &region->fires[index];
        *mark = (throng_viewer_mark){fire->x, fire->y, fire->reach, .is_danger = true};
        return true;
    }
    index -= region->fire_count;
    if (index >= 2 * region->town_count)
        return false;
    const town *town = &region->towns[index / 2];
    double corner = index % 2 ? region->model.settings.town_size : 0;
    *mark = (throng_viewer_mark){town->x + corner, town->y + corner, .radius = shelter_radius};
    return true;
}

void watch_region(const throng_world_def *world, throng_viewer_def def, size_t residents) {
    watch self = {.residents = residents, .seed = world->seed};
    forget_settings(&self.read);
    def.context = &self;
    def.on_parameter = take_parameter;
    def.check = check;
    def.adopt = adopt;
    def.tick = tick;
    def.locate = locate;
    def.mark = mark;
    throng_viewer *viewer;
    OR_EXIT(throng_viewer_open, world, &def, &viewer);
    printf("Watch at %s and stop with Ctrl-C.\n", throng_viewer_address(viewer));
    fflush(stdout);
    for (;;)
        OR_EXIT(throng_viewer_drive, viewer, 1);
}
