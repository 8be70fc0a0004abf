#include "city.h"

#include <math.h>
#include <stdlib.h>

enum { CITIZENS_A_LOT = 50, LOTS_A_BLOCK = 50, LOT_METRES = 40, ORE_A_MINE = 600 };
enum { MINE, SMITHY, DINER, OFFICE, HOUSE };
static const char *const trades[HEROES] = {"Clerk", "Hauler", "Smith"};

/* In each block of lots, those from `first` on have this type of building. */
static const struct building_type {
    const char *name, *actions;
    uint32_t first, holds;
} types[] = {{"mine", "Dig", 0, 0},
             {"smithy", "Deliver, Forge, Sweep", 1, 60},
             {"diner", "Eat", 3, 0},
             {"office", "Work", 6, 220},
             {"house", "Sleep, Doze, Relax", 20, 100},
             {NULL, NULL, LOTS_A_BLOCK, 0}};

static int type_on(uint32_t lot) {
    int type = HOUSE;
    while (types[type].first > lot % LOTS_A_BLOCK)
        type--;
    return type;
}

/* The lots of one type are dealt out in turn, so none gets more than it holds. */
static uint32_t deal_lot(const city *c, int type, size_t turn) {
    uint32_t blocks = c->block_count, width = types[type + 1].first - types[type].first;
    return (uint32_t)(turn % blocks * LOTS_A_BLOCK + turn / blocks % width) + types[type].first;
}

static void build(city *c, uint32_t lot) {
    uint32_t side = (uint32_t)sqrt(c->lot_count) | 1, street = lot / side;
    const double xy[] = {lot % side * LOT_METRES, street * LOT_METRES};
    const throng_amount seam = {.good = "Ore", .amount = ORE_A_MINE};
    throng_area_def def = throng_default_area();
    def.actions = types[type_on(lot)].actions;
    def.holds = types[type_on(lot)].holds;
    def.shape = (throng_shape){xy, 1};
    def.stock = &seam;
    def.stock_count = type_on(lot) == MINE;
    OR_EXIT(throng_create_area, c->world, &def, &c->lots[lot]);
    c->books.seams += def.stock_count * ORE_A_MINE;
}

static void demolish(city *c, uint32_t lot) {
    uint64_t ore;
    OR_EXIT(throng_get_stock, c->world, &c->lots[lot], 1, c->ore, &ore);
    *(type_on(lot) == MINE ? &c->books.buried : &c->books.demolished) += ore;
    OR_EXIT(throng_destroy_area, c->world, c->lots[lot]);
    c->lots[lot] = THRONG_NONE;
    c->empty_lot = lot;
}

static void bring_citizens(city *c) {
    size_t count = c->citizen_count, hired[HEROES] = {0};
    uint32_t *homes = allocate_or_exit(count, sizeof *homes);
    uint32_t *jobs = allocate_or_exit(count, sizeof *jobs);
    float *wakes = allocate_or_exit(count, sizeof *wakes);
    uint8_t *trade = allocate_or_exit(count, sizeof *trade);
    for (size_t i = 0; i < count; i++) {
        trade[i] = i % 101 < HEROES ? (uint8_t)(i % 101) : 0; /* One in 101 hauls, one forges. */
        homes[i] = c->lots[deal_lot(c, HOUSE, i)];
        jobs[i] = c->lots[deal_lot(c, trade[i] ? SMITHY : OFFICE, hired[trade[i]]++)];
        wakes[i] = (float)(3600 * (6 + next_chance(&c->chance) + next_chance(&c->chance)));
    }
    const throng_population_column columns[] = {{"Home", THRONG_UINT32, .cells = homes},
                                                {"Job", THRONG_UINT32, .cells = jobs},
                                                {"Wakes", THRONG_FLOAT, .cells = wakes},
                                                {"goal", THRONG_UINT8, trade, trades, HEROES}};
    throng_spawn_def def = throng_default_spawn();
    def.entry = find_or_exit(throng_world_scenario(c->world), THRONG_ENTRY, "Town");
    def.count = count;
    def.population = (throng_population){count, columns, .column_count = 4};
    OR_EXIT(throng_spawn, c->world, &def, c->citizens);
    free(homes);
    free(jobs);
    free(wakes);
    free(trade);
}

/* Without this, the first frame that needs more memory would pay for it. */
static void reserve(const city *c) {
    OR_EXIT(throng_reserve, c->world, c->citizen_count);
    OR_EXIT(throng_reserve_areas, c->world, c->lot_count + LOTS_A_BLOCK);
}

city found_city(size_t citizens, uint64_t frames_a_building, throng_world_def def, FILE *story) {
    city c = {.def = def,
              .citizen_count = citizens,
              .frames_a_building = frames_a_building,
              .story = story};
    throng_load_def file = throng_default_load();
    file.path = THRONG_EXAMPLES "/city/city.yaml";
    throng_scenario *scenario;
    OR_EXIT(throng_read, &file, &c.builder);
    OR_EXIT(throng_compile, c.builder, &scenario);
    OR_EXIT(throng_world_create, scenario, &c.def, &c.world);
    c.ore = find_or_exit(scenario, THRONG_GOOD, "Ore");
    c.dig = find_or_exit(scenario, THRONG_ACTION, "Dig");
    c.forge = find_or_exit(scenario, THRONG_ACTION, "Forge");
    throng_scenario_release(scenario);
    c.block_count = (uint32_t)((citizens - 1) / CITIZENS_A_LOT / LOTS_A_BLOCK + 1);
    c.lot_count = c.block_count * LOTS_A_BLOCK;
    c.lots = allocate_or_exit(c.lot_count, sizeof *c.lots);
    c.citizens = allocate_or_exit(citizens, sizeof *c.citizens);
    reserve(&c);
    for (uint32_t lot = 0; lot < c.lot_count; lot++)
        build(&c, lot);
    bring_citizens(&c);
    demolish(&c, types[DINER].first);
    return c;
}

/* A round of two actions is told once. */
static void tell(city *c, size_t hero, uint32_t action, uint32_t area, bool was_displaced) {
    uint32_t *told = c->told[hero], lot = 0;
    if (area == THRONG_NONE ||
        (!was_displaced && (action + 1 == told[0] || action + 1 == told[1]) && hero > 0))
        return;
    told[1] = told[0];
    told[0] = action + 1;
    while (c->lots[lot] != area)
        lot++;
    int minutes = (int)(c->frame * 60 / FRAMES_AN_HOUR);
    fprintf(c->story, "%02d:%02d %s: %s at %s %u%s\n", minutes / 60, minutes % 60, trades[hero],
            throng_name(throng_world_scenario(c->world), THRONG_ACTION, action),
            types[type_on(lot)].name, lot, was_displaced ? ", displaced" : "");
}

void run_frame(city *c) {
    if (++c->frame % c->frames_a_building == 0) {
        /* At noon the clerk's house goes. */
        uint32_t lot = (uint32_t)(next_chance(&c->chance) * c->lot_count);
        build(c, c->empty_lot);
        demolish(c, c->frame == (uint64_t)12 * FRAMES_AN_HOUR ? deal_lot(c, HOUSE, 0) : lot);
    }
    throng_events events;
    OR_EXIT(throng_tick, c->world, &events);
    for (size_t i = 0; i < events.count; i++) {
        if (events.flags[i] & THRONG_COMPLETED) {
            c->books.mined += events.ended[i] == c->dig;
            c->books.used += events.ended[i] == c->forge;
        }
        /* A game would start a walk or an animation here. */
        for (size_t hero = 0; hero < HEROES; hero++)
            if (events.agents[i] == c->citizens[hero] && (events.flags[i] & THRONG_BEGAN))
                tell(c, hero, events.begun[i], events.areas[i], events.flags[i] & THRONG_DISPLACED);
    }
}

/* Agents and buildings keep their ids, so the host's own lists stay good. */
void reload_city(city *c) {
    size_t size;
    OR_EXIT(throng_save, c->world, NULL, 0, &size);
    void *snapshot = allocate_or_exit(size, 1);
    OR_EXIT(throng_save, c->world, snapshot, size, &size);
    throng_world_destroy(c->world);
    OR_EXIT(throng_restore, c->builder, &c->def, snapshot, size, &c->world);
    free(snapshot);
    reserve(c);
}

ore_books count_ore(const city *c) {
    ore_books books = c->books;
    for (uint32_t lot = 0; lot < c->lot_count; lot++) {
        uint64_t ore = 0;
        if (lot != c->empty_lot)
            OR_EXIT(throng_get_stock, c->world, &c->lots[lot], 1, c->ore, &ore);
        *(type_on(lot) == MINE ? &books.unmined : &books.stored) += ore;
    }
    uint32_t fact = find_or_exit(throng_world_scenario(c->world), THRONG_FACT, "Laden");
    uint32_t *laden = allocate_or_exit(c->citizen_count, sizeof *laden);
    OR_EXIT(throng_get_fact, c->world, c->citizens, c->citizen_count, fact, laden);
    for (size_t i = 0; i < c->citizen_count; i++)
        books.carried += laden[i];
    free(laden);
    return books;
}

void abandon_city(city *c) {
    throng_world_destroy(c->world);
    throng_builder_destroy(c->builder);
    free(c->lots);
    free(c->citizens);
}
