#include "watch.h"

#include "houses.h"

#include <stdio.h>
#include <stdlib.h>

static const double house_radius = 1.1, death_radius = 0.55, shelter_radius = 2, border = 3;

/* A house's kind is HOUSE plus its condition. */
enum { FIRE, HOUSE, SHELTER = HOUSE + BURNT + 1, DEATH, MARK_KINDS };

static const throng_mark_kind mark_kinds[MARK_KINDS] = {
    [FIRE] = {"Fire", THRONG_MARK_FLAME, .colour = 0xF2501E, .is_zone = true},
    [HOUSE + STANDING] = {"Standing house", THRONG_MARK_HOUSE, .colour = 0x5B8FD0},
    [HOUSE + DAMAGED] = {"Damaged house", THRONG_MARK_TRIANGLE, .colour = 0xC79100},
    [HOUSE + BURNT] = {"Burnt house", THRONG_MARK_SQUARE, .colour = 0x8A8580},
    [SHELTER] = {"Shelter", THRONG_MARK_STAR, .colour = 0x1A9A6C},
    [DEATH] = {"Death", THRONG_MARK_CROSS, .colour = 0},
};

typedef struct watch {
    model read; /* Of the scenario that the viewer has last read. */
    region region;
    house *houses;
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
        free(self->houses);
        self->houses = build_houses(region);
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
    watch *self = context;
    bool goes_on = tick_region(&self->region, events);
    inspect_houses(self->houses, &self->region);
    return goes_on;
}

static void locate(void *context, const throng_agent *agents, size_t count,
                   throng_agent_info *infos) {
    for (size_t i = 0; i < count; i++) {
        spot at = {0, 0};
        find_resident(&((watch *)context)->region, agents[i], &at);
        infos[i].x = at.x;
        infos[i].y = at.y;
    }
}

/* Each resident has a house, and then a death, which is of no kind for those who live. */
static throng_viewer_mark mark_resident(const watch *self, size_t resident, bool is_house) {
    const house *home = &self->houses[resident];
    if (is_house)
        return (throng_viewer_mark){home->at.x, home->at.y, house_radius,
                                    .kind = HOUSE + home->condition};
    return (throng_viewer_mark){home->resident_at.x, home->resident_at.y, death_radius,
                                .kind = self->region.states[resident] == DEAD ? DEATH : MARK_KINDS};
}

/* The fires, then each town's two shelters, and then the residents' marks. */
static bool mark(void *context, size_t index, throng_viewer_mark *mark) {
    const region *region = &((watch *)context)->region;
    if (index < region->fire_count) {
        const throng_hazard *fire = &region->fires[index];
        *mark = (throng_viewer_mark){fire->x, fire->y, fire->reach, .kind = FIRE};
        return true;
    }
    index -= region->fire_count;
    if (index < 2 * region->town_count) {
        const town *town = &region->towns[index / 2];
        double corner = index % 2 ? region->model.settings.town_size : 0;
        *mark = (throng_viewer_mark){town->x + corner, town->y + corner, shelter_radius,
                                     .kind = SHELTER};
        return true;
    }
    index -= 2 * region->town_count;
    if (index >= 2 * region->resident_count)
        return false;
    *mark = mark_resident(context, index / 2, index % 2 == 0);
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
    def.mark_kinds = mark_kinds;
    def.mark_kind_count = MARK_KINDS;
    throng_viewer *viewer;
    OR_EXIT(throng_viewer_open, world, &def, &viewer);
    printf("Watch at %s and stop with Ctrl-C.\n", throng_viewer_address(viewer));
    fflush(stdout);
    for (;;)
        OR_EXIT(throng_viewer_drive, viewer, 1);
}
