#include "region.h"

#include <stdlib.h>

/* Towns lie in rows, too far apart for one to see another's fires. */
enum { TOWNS_A_ROW = 100 };

static const char *const state_actions[STATES] = {"CarryOn", "Hesitate",        "PrepareToDefend",
                                                  "Defend",  "PrepareToEscape", "Escape"};

typedef struct town {
    blaze blaze;
    float x, y;
    size_t population;
} town;

/* A resident's key is its place in `agents` and `states`. */
typedef struct region {
    const throng_scenario *scenario;
    const settings *settings;
    throng_world *world;
    size_t resident_count, town_count;
    throng_agent *agents;
    uint8_t *states; /* STATES once it has died or reached a shelter. */
    town *towns;
    throng_hazard *all_fires;
    uint32_t actions[STATES], die, x, y, effort, fire;
    toll toll;
} region;

static town *town_of(const region *r, size_t resident) {
    return &r->towns[resident / (size_t)r->settings->town_residents];
}

static void look_up_names(region *r) {
    for (int state = 0; state < STATES; state++)
        r->actions[state] = find_or_exit(r->scenario, THRONG_ACTION, state_actions[state]);
    r->die = find_or_exit(r->scenario, THRONG_ACTION, "Die");
    r->x = find_or_exit(r->scenario, THRONG_ATTRIBUTE, "X");
    r->y = find_or_exit(r->scenario, THRONG_ATTRIBUTE, "Y");
    r->effort = find_or_exit(r->scenario, THRONG_ATTRIBUTE, "Effort");
    r->fire = find_or_exit(r->scenario, THRONG_FIELD, "Fire");
}

static void found_towns(region *r, uint64_t seed) {
    const settings *settings = r->settings;
    size_t most_fires = (size_t)settings->most_fires;
    r->town_count = (r->resident_count - 1) / (size_t)settings->town_residents + 1;
    r->towns = allocate_or_exit(r->town_count, sizeof *r->towns);
    r->all_fires = allocate_or_exit(r->town_count * most_fires, sizeof *r->all_fires);
    double spacing = 2 * settings->town_size + settings->most_intensity;
    for (size_t i = 0; i < r->town_count; i++) {
        size_t column = i % TOWNS_A_ROW, row = i / TOWNS_A_ROW;
        r->towns[i] =
            (town){{allocate_or_exit(most_fires, sizeof(throng_hazard)), .luck = seed << 32 | i},
                   .x = (float)((double)column * spacing),
                   .y = (float)((double)row * spacing)};
        ignite(&r->towns[i].blaze, settings);
    }
}

static void set_for_all(const region *r, const char *attribute, const float *values) {
    OR_EXIT(throng_set_attribute, r->world, r->agents, r->resident_count,
            find_or_exit(r->scenario, THRONG_ATTRIBUTE, attribute), values, NULL);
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
    def.entry = find_or_exit(r->scenario, THRONG_ENTRY, "Houses");
    def.keys = keys;
    OR_EXIT(throng_spawn, r->world, &def, r->agents);
    set_for_all(r, "TownX", corners);
    set_for_all(r, "TownY", corners + count);
    free(corners);
    free(keys);
}

/* Returns how many fires burn where anyone is left. */
static size_t show_fires(const region *r) {
    size_t count = 0;
    for (const town *town = r->towns; town < r->towns + r->town_count; town++) {
        for (size_t i = 0; town->population > 0 && i < town->blaze.count; i++) {
            throng_hazard *fire = &r->all_fires[count++];
            *fire = town->blaze.fires[i];
            fire->x += town->x;
            fire->y += town->y;
        }
    }
    OR_EXIT(throng_set_hazards, r->world, r->fire, r->all_fires, count);
    return count;
}

static void note_action(region *r, size_t resident, uint32_t action) {
    state next = 0;
    while (next < STATES && r->actions[next] != action)
        next++;
    if (next < STATES)
        r->toll.entered[next]++;
    else if (action == r->die)
        r->toll.deaths[r->states[resident]]++;
    else
        r->toll.sheltered++;
    town_of(r, resident)->population -= next == STATES;
    r->states[resident] = (uint8_t)next;
}

static float attribute_of(const region *r, size_t resident, uint32_t attribute) {
    float value;
    OR_EXIT(throng_get_attribute, r->world, &r->agents[resident], 1, attribute, &value);
    return value;
}

static void run_tick(region *r) {
    throng_events events;
    OR_EXIT(throng_tick, r->world, &events);
    for (size_t i = 0; i < r->resident_count; i++)
        if (r->states[i] == DEFENDING)
            fight(&town_of(r, i)->blaze, r->settings, attribute_of(r, i, r->x),
                  attribute_of(r, i, r->y), attribute_of(r, i, r->effort));
    for (size_t i = 0; i < events.count; i++)
        if (events.begun[i] != THRONG_NONE && r->states[events.keys[i]] != STATES)
            note_action(r, events.keys[i], events.begun[i]);
    for (town *town = r->towns; town < r->towns + r->town_count; town++)
        if (town->population > 0)
            burn(&town->blaze, r->settings);
}

static void close_region(region *r) {
    for (size_t i = 0; i < r->town_count; i++)
        free(r->towns[i].blaze.fires);
    free(r->towns);
    free(r->all_fires);
    free(r->agents);
    free(r->states);
    throng_world_destroy(r->world);
}

toll run_region(const model *model, size_t residents, uint64_t seed, uint32_t threads) {
    region r = {model->scenario, &model->settings, .resident_count = residents};
    throng_world_def def = throng_default_world();
    def.seed = seed;
    def.threads = threads;
    OR_EXIT(throng_world_create, model->scenario, &def, &r.world);
    look_up_names(&r);
    found_towns(&r, seed);
    settle_residents(&r);
    for (; (double)r.toll.ticks < model->settings.last_tick && show_fires(&r) > 0; r.toll.ticks++)
        run_tick(&r);

    for (size_t i = 0; i < r.town_count; i++)
        r.toll.outlasted += r.towns[i].population;
    throng_stats stats;
    throng_get_stats(r.world, &stats);
    r.toll.digest = stats.digest;
    close_region(&r);
    return r.toll;
}
