#include "region.h"

#include <math.h>
#include <stdlib.h>

static town *town_of(const region *r, size_t resident) {
    return &r->towns[resident / (size_t)r->model.settings.town_residents];
}

/* Towns lie in a square, too far apart for one to see another's fires. */
static void found_towns(region *r, uint64_t seed) {
    const settings *settings = &r->model.settings;
    size_t most_fires = (size_t)settings->most_fires;
    r->town_count = (r->resident_count - 1) / (size_t)settings->town_residents + 1;
    r->towns = allocate_or_exit(r->town_count, sizeof *r->towns);
    r->fires = allocate_or_exit(r->town_count * most_fires, sizeof *r->fires);
    double spacing = 2 * settings->town_size + settings->most_intensity;
    size_t across = (size_t)ceil(sqrt((double)r->town_count));
    for (size_t i = 0; i < r->town_count; i++) {
        size_t column = i % across, row = i / across;
        r->towns[i] =
            (town){{allocate_or_exit(most_fires, sizeof(throng_hazard)), .luck = seed << 32 | i},
                   .x = (float)((double)column * spacing),
                   .y = (float)((double)row * spacing)};
        ignite(&r->towns[i].blaze, settings);
    }
}

static void settle_residents(region *r) {
    size_t count = r->resident_count;
    r->agents = allocate_or_exit(count, sizeof *r->agents);
    r->states = allocate_or_exit(count, sizeof *r->states);
    uint64_t *keys = allocate_or_exit(count, sizeof *keys);
    float *corners = allocate_or_exit(2 * count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        keys[i] = i;
        corners[i] = town_of(r, i)->x;
        corners[count + i] = town_of(r, i)->y;
        town_of(r, i)->population++;
    }
    throng_spawn_def def = throng_default_spawn();
    def.count = count;
    def.entry = r->model.houses;
    def.keys = keys;
    OR_EXIT(throng_spawn, r->world, &def, r->agents);
    const uint32_t *attributes = r->model.attributes;
    OR_EXIT(throng_set_attribute, r->world, r->agents, count, attributes[TOWN_X], corners, NULL);
    OR_EXIT(throng_set_attribute, r->world, r->agents, count, attributes[TOWN_Y], corners + count,
            NULL);
    free(corners);
    free(keys);
}

static void list_fires(region *r) {
    r->fire_count = 0;
    for (const town *town = r->towns; town < r->towns + r->town_count; town++) {
        for (size_t i = 0; town->population > 0 && i < town->blaze.count; i++) {
            throng_hazard *fire = &r->fires[r->fire_count++];
            *fire = town->blaze.fires[i];
            fire->x += town->x;
            fire->y += town->y;
        }
    }
}

region open_region(const model *model, throng_world *world, size_t residents, uint64_t seed) {
    region r = {*model, world, .resident_count = residents};
    found_towns(&r, seed);
    settle_residents(&r);
    list_fires(&r);
    return r;
}

void close_region(region *r) {
    for (size_t i = 0; i < r->town_count; i++)
        free(r->towns[i].blaze.fires);
    free(r->towns);
    free(r->fires);
    free(r->agents);
    free(r->states);
}

static void note_action(region *r, size_t resident, uint32_t action) {
    state was = r->states[resident], next = 0;
    while (next < FATES && r->model.actions[next] != action)
        next++;
    if (next == FATES || was >= STATES)
        return;
    r->toll.entered[next]++;
    r->toll.deaths[was] += next == DEAD;
    town_of(r, resident)->population -= next >= STATES;
    r->states[resident] = (uint8_t)next;
}

static float trait_of(const region *r, size_t resident, trait trait) {
    float value;
    OR_EXIT(throng_get_attribute, r->world, &r->agents[resident], 1, r->model.attributes[trait],
            &value);
    return value;
}

bool tick_region(region *r, throng_events *events) {
    const settings *settings = &r->model.settings;
    OR_EXIT(throng_set_hazards, r->world, r->model.fire, r->fires, r->fire_count);
    OR_EXIT(throng_tick, r->world, events);
    for (size_t i = 0; i < r->resident_count; i++)
        if (r->states[i] == DEFENDING)
            fight(&town_of(r, i)->blaze, settings, trait_of(r, i, X), trait_of(r, i, Y),
                  trait_of(r, i, EFFORT));
    /* A copy of the scenario may bring in agents of its own, who are not counted. */
    for (size_t i = 0; i < events->count; i++)
        if (events->keys[i] < r->resident_count && r->agents[events->keys[i]] == events->agents[i])
            note_action(r, events->keys[i], events->begun[i]);
    for (town *town = r->towns; town < r->towns + r->town_count; town++)
        if (town->population > 0)
            burn(&town->blaze, settings);
    list_fires(r);
    return (double)++r->toll.ticks < settings->last_tick && r->fire_count > 0;
}

toll run_region(const model *model, throng_scenario *scenario, size_t residents, uint64_t seed,
                uint32_t threads) {
    throng_world *world;
    throng_world_def def = throng_default_world();
    def.seed = seed;
    def.threads = threads;
    OR_EXIT(throng_world_create, scenario, &def, &world);
    region r = open_region(model, world, residents, seed);
    for (throng_events events; tick_region(&r, &events);)
        continue;

    for (size_t i = 0; i < r.town_count; i++)
        r.toll.outlasted += r.towns[i].population;
    throng_stats stats;
    throng_get_stats(world, &stats);
    r.toll.digest = stats.digest;
    close_region(&r);
    throng_world_destroy(world);
    return r.toll;
}
