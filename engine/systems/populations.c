#include "systems/populations.h"

#include "systems/minds.h"
#include "systems/targets.h"

enum { ROWS_AT_ONCE = 2048 };

/* New agents, and the population's row for each. */
typedef struct row_block {
    size_t count;
    uint32_t sources[ROWS_AT_ONCE];
    throng_agent agents[ROWS_AT_ONCE];
    uint16_t kinds[ROWS_AT_ONCE];
} row_block;

static uint32_t crowd_row(const row_block *block, size_t i) {
    return (uint32_t)block->agents[i] - 1;
}

bool prepare_arriving_rows(throng_world *world, const arriving_rows *arriving) {
    /* All the recipes of one entry start their goals alike. */
    recipe with_goals = arriving->intake.recipes[0];
    with_goals.goals = arriving->population->goals.items;
    with_goals.goal_count = arriving->population->goals.count;
    return crowd_prepare_recipe(&world->crowd, &with_goals, arriving->goal_cursors) &&
           reserve_minds(world);
}

static void choose_kinds(const crowd *crowd, const arriving_rows *arriving, const uint64_t *keys,
                         row_block *block) {
    const bound_column *kinds = arriving->population->kinds;
    const entry *entry = arriving->entry;
    uint64_t salt = party_salt(entry, crowd);
    for (size_t i = 0; i < block->count; i++) {
        uint32_t kind = kinds ? meaning_at(kinds, block->sources[i]) : THRONG_NONE;
        uint64_t key = keys ? keys[i] : (uint32_t)(crowd->spawned + i);
        block->kinds[i] = kind != THRONG_NONE       ? (uint16_t)kind
                          : entry->recipe_count > 1 ? draw_party(entry, draw(~salt, key)).kind
                                                    : 0;
    }
}

/* Those of these that return a number give what the cells add to the digest. */
static uint64_t give_goal_cells(crowd *crowd, const arriving_rows *arriving,
                                const bound_column *column, const row_block *block) {
    uint64_t digest = 0;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t goal = meaning_at(column, block->sources[i]);
        if (goal == THRONG_NONE)
            continue;
        crowd->columns.cursors[crowd_row(block, i)] = arriving->goal_cursors[goal];
        digest += draw(arriving->population->goals.items[goal], block->agents[i] >> 32);
    }
    return digest;
}

static uint64_t give_fact_cells(crowd *crowd, const bound_column *column, const row_block *block) {
    const variable *fact = &crowd->domain->variables[column->subject];
    uint64_t *words = crowd->columns.words[fact->word], digest = 0;
    for (size_t i = 0; i < block->count; i++) {
        double cell = cell_at(&column->given, block->sources[i]);
        if (isnan(cell))
            continue;
        change change = change_variable(fact, (uint32_t)cell);
        words[crowd_row(block, i)] = changed_word(&change, words[crowd_row(block, i)]);
        digest += draw(~change.value + fact->word, block->agents[i] >> 32);
    }
    return digest;
}

/* The agents' other attributes are drawn first, 64 rows at a time. */
static void start_minds(throng_world *world, const row_block *block) {
    const crowd_view view = view_of(&world->crowd);
    for (size_t i = 0; i < block->count && !minds_has_started(&view, crowd_row(block, i));) {
        size_t word = crowd_row(block, i) / 64;
        uint64_t agents = 0;
        for (; i < block->count && crowd_row(block, i) / 64 == word; i++)
            agents |= bit_mask(crowd_row(block, i));
        minds_start(&world->minds, &view, word, agents);
    }
}

static void give_attribute_cells(throng_world *world, const bound_column *column,
                                 const row_block *block) {
    start_minds(world, block);
    for (size_t i = 0; i < block->count; i++) {
        double cell = cell_at(&column->given, block->sources[i]);
        if (!isnan(cell))
            world->minds.columns[column->subject][crowd_row(block, i)] = (float)cell;
    }
}

static void give_speed_cells(throng_world *world, const bound_column *column,
                             const row_block *block) {
    for (size_t i = 0; has_areas(world) && i < block->count; i++) {
        double cell = cell_at(&column->given, block->sources[i]);
        if (!isnan(cell))
            visitor_at(&world->places, crowd_row(block, i))->speed = sensible_speed(cell);
    }
}

/* An agent whose area is full or gone comes without the target. */
static uint64_t give_target_cells(throng_world *world, const bound_column *column,
                                  const row_block *block) {
    uint64_t digest = 0;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t id = meaning_at(column, block->sources[i]);
        uint32_t area = id == THRONG_NONE ? id : places_area_index(&world->places, id);
        if (area != THRONG_NONE && target_area(world, crowd_row(block, i), column->subject, area))
            digest += draw((uint64_t)(column->subject + 1) << 32 | id, block->agents[i] >> 32);
    }
    return digest;
}

static void give_cells(throng_world *world, const arriving_rows *arriving, const row_block *block) {
    crowd *crowd = &world->crowd;
    FOR_EACH(column, arriving->population->columns) {
        if (column->role == GOAL_COLUMN)
            crowd->counts[0].digest += give_goal_cells(crowd, arriving, column, block);
        else if (column->role == FACT_COLUMN)
            crowd->counts[0].digest += give_fact_cells(crowd, column, block);
        else if (column->role == TARGET_COLUMN)
            crowd->counts[0].digest += give_target_cells(world, column, block);
        else if (column->role == ATTRIBUTE_COLUMN)
            give_attribute_cells(world, column, block);
        else if (column->role == SPEED_COLUMN)
            give_speed_cells(world, column, block);
    }
}

void spawn_arriving_rows(throng_world *world, const arriving_rows *arriving) {
    const intake *all = &arriving->intake;
    bool has_kinds = arriving->entry && arriving->entry->all_recipe_count > 1;
    row_block block;
    for (size_t done = 0; done < all->count; done += block.count) {
        block.count = MIN(all->count - done, ROWS_AT_ONCE);
        for (size_t i = 0; i < block.count; i++)
            block.sources[i] =
                (uint32_t)row_in_turn(arriving->population, arriving->first_turn + done + i);
        const uint64_t *keys = all->keys ? all->keys + done : NULL;
        if (has_kinds)
            choose_kinds(&world->crowd, arriving, keys, &block);
        crowd_spawn(&world->crowd, &(intake){block.count, all->recipes, all->cursors,
                                             has_kinds ? block.kinds : NULL, keys, block.agents});
        give_cells(world, arriving, &block);
        if (all->agents)
            memcpy(all->agents + done, block.agents, block.count * sizeof *all->agents);
    }
}
