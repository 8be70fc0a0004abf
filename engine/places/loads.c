#include "places/loads.h"

#include <float.h>
#include <string.h>

enum { MOST_NOTED_BLOCKS = 16 };

static bool goes_by_load(const places *places, uint32_t action) {
    return places->domain->actions[action].choose >= THRONG_SHORTEST_QUEUE;
}

/* Agents choose in turn wherever they may differ: by where they are, by what they know, by the
 * places that they keep, or by the chance that weights give. So they do where another action's
 * choosers change the loads.
 */
static bool can_deal_out(const places *places, uint32_t action) {
    const venue *venue = places->venue;
    range listed = venue->areas_of[action];
    if (listed.count < 2 || is_partly_known(venue, action) || !goes_by_load(places, action) ||
        places->domain->actions[action].choose >= THRONG_LEAST_TIME)
        return false;
    FOR_SLICE(area, venue->area_lists, listed) {
        const area_def *def = &venue->areas[*area];
        if (def->keeps || def->weight != venue->areas[venue->area_lists[listed.first]].weight)
            return false;
        FOR_EACH(other, def->actions)
            if (*other != action && goes_by_load(places, *other))
                return false;
    }
    return true;
}

/* Gives each area the number of its block within its action, and counts each action's blocks. */
static void count_blocks(const places *places) {
    for (uint32_t area = 0; area < places->venue->area_count; area++)
        FOR_EACH(action, places->venue->areas[area].actions) {
            area_loads *loads = places->open_areas[*action].loads;
            if (!loads)
                continue;
            loads->blocks.count += loads->next != area / 64 + 1;
            loads->next = area / 64 + 1;
            places->areas[area].load_block = loads->blocks.count - 1;
        }
}

static bool init_blocks(places *places, uint32_t action) {
    arena *arena = &places->arena;
    area_loads *loads = places->open_areas[action].loads;
    range listed = places->venue->areas_of[action];
    size_t words = words_for(loads->blocks.count);
    if (!(loads->least_loads = ARENA_NEW(arena, uint32_t, words * 64)) ||
        !(loads->least_blocks = ARENA_NEW(arena, uint64_t, words)) ||
        !(loads->least_areas = ARENA_NEW(arena, word_bits, loads->blocks.count)) ||
        !(loads->round = ARENA_NEW(arena, uint32_t, listed.count)))
        return false;
    memset(loads->least_loads, 0xFF, words * 64 * sizeof *loads->least_loads);
    FOR_SLICE(area, places->venue->area_lists, listed) {
        uint32_t *number = &places->areas[*area].load_block;
        load_block *block = &places->load_blocks[loads->blocks.first + *number];
        if (!block->least_load) {
            *block = (load_block){.least_areas.word = *area / 64,
                                  .least_load = &loads->least_loads[*number],
                                  .action = action};
            memset(block->loads, 0xFF, sizeof block->loads);
        }
        *number += loads->blocks.first;
    }
    return true;
}

bool loads_init(places *places) {
    uint32_t actions = places->domain->action_count, block_count = 0;
    for (uint32_t action = 0; !places->is_walked && action < actions; action++)
        if (can_deal_out(places, action) &&
            !(places->open_areas[action].loads = ARENA_NEW(&places->arena, area_loads, 1)))
            return false;
    count_blocks(places);
    FOR_ARRAY(open, places->open_areas, actions)
        if (open->loads) {
            open->loads->blocks.first = block_count;
            block_count += open->loads->blocks.count;
        }
    if (block_count > 0 &&
        !(places->load_blocks = ARENA_NEW(&places->arena, load_block, block_count)))
        return false;
    for (uint32_t action = 0; action < actions; action++)
        if (places->open_areas[action].loads && !init_blocks(places, action))
            return false;
    return true;
}

/* Returns the area's block, whose least load is then out of date; or null if it has none. */
static load_block *note_load(const places *places, uint32_t area) {
    if (places->areas[area].load_block == THRONG_NONE)
        return NULL;
    load_block *block = &places->load_blocks[places->areas[area].load_block];
    uint32_t *noted = &block->loads[area % 64];
    if (is_candidate(places, &places->open_areas[block->action], area)) {
        double load = places_load(places, area, places->domain->actions[block->action].choose);
        memcpy(noted, &(float){(float)MIN(load, FLT_MAX)}, sizeof *noted);
    } else {
        *noted = UINT32_MAX;
    }
    return block;
}

/* Blocks whose loads have been noted. Their least loads are found a while later, since a vector
 * load stalls on a narrower store just before it. */
typedef struct noted_blocks {
    load_block *items[MOST_NOTED_BLOCKS];
    size_t count;
} noted_blocks;

static void find_least_loads(const places *places, noted_blocks *noted) {
    for (size_t i = 0; i < noted->count; i++) {
        load_block *block = noted->items[i];
        *block->least_load = places->kernels->find_least(block->loads, 1, &block->least_areas.mask);
    }
    noted->count = 0;
}

static void refresh_area(const places *places, noted_blocks *noted, uint32_t area) {
    load_block *block = note_load(places, area);
    if (!block || (noted->count > 0 && noted->items[noted->count - 1] == block))
        return;
    if (noted->count == MOST_NOTED_BLOCKS)
        find_least_loads(places, noted);
    noted->items[noted->count++] = block;
}

void loads_refresh(const places *places, const word_bits *words, size_t count) {
    noted_blocks noted;
    noted.count = 0;
    FOR_ARRAY(areas, words, places->load_blocks ? count : 0)
        FOR_BITS(area, (size_t)areas->word * 64, areas->mask)
            refresh_area(places, &noted, (uint32_t)area);
    find_least_loads(places, &noted);
}

void loads_start_round(const places *places, area_loads *loads, uint64_t salt) {
    noted_blocks noted;
    noted.count = 0;
    FOR_ARRAY(area, loads->round, loads->round_size)
        refresh_area(places, &noted, *area);
    find_least_loads(places, &noted);

    size_t words = words_for(loads->blocks.count), count = 0;
    uint32_t least = places->kernels->find_least(loads->least_loads, words, loads->least_blocks);
    ASSERT(least != UINT32_MAX, "an action that is chosen by load has candidates");
    FOR_MARKED(number, loads->least_blocks, words)
        loads->least_areas[count++] = places->load_blocks[loads->blocks.first + number].least_areas;

    uint64_t random_bits = draw(draw(salt, loads->least_areas->word), loads->choosers);
    loads->round_left = loads->round_size = (uint32_t)places->kernels->sample_bits(
        loads->least_areas, count, loads->choosers, (uint32_t)random_bits, loads->round);
    loads->next = random_below((uint32_t)(random_bits >> 32), loads->round_size);
}
