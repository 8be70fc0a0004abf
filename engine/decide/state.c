#include "decide/state.h"

#include <math.h>
#include <string.h>

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * GOLDEN_RATIO;
    return mix(hash);
}

static uint64_t hash_field(const throng_field_def *def) {
    const throng_grid *grid = &def->grid;
    unsigned char layout[4 * sizeof(double)];
    memcpy(layout, (const double[]){grid->x, grid->y, grid->cell_size, grid->columns},
           sizeof layout);
    return grid->cells ? hash_bytes(hash_bytes(0, layout, sizeof layout), grid->cells,
                                    sizeof(float) * grid->columns * grid->rows)
                       : hash_bytes(0, def->hazards, def->hazard_count * sizeof *def->hazards);
}

/* Saved state counts the hidden columns as attributes, so it has them before the path. */
static float *column_as_saved(const minds *minds, size_t index) {
    const mind *mind = minds->mind;
    size_t hidden_count = mind->hidden_names.count;
    return minds->columns[index < mind->attribute_count                  ? index
                          : index < mind->attribute_count + hidden_count ? index + mind->layer_count
                                                                         : index - hidden_count];
}

static bool save_fields(const minds *minds, arena *arena, saved_minds *saved) {
    size_t hazard_count = 0;
    for (uint32_t i = 0; i < minds->mind->field_count; i++)
        hazard_count += minds->fields[i].map.count;
    if (hazard_count > UINT32_MAX || !NEW_LIST(arena, &saved->hazards, hazard_count) ||
        !NEW_LIST(arena, &saved->fields, minds->mind->field_count))
        return false;
    throng_hazard *hazard = saved->hazards.items;
    for (uint32_t i = 0; i < saved->fields.count; i++) {
        const hazard_map *map = &minds->fields[i].map;
        saved->fields.items[i] = (saved_field){.definition = hash_field(&minds->mind->fields[i]),
                                               .hazard_count = map->count,
                                               .grid_x = map->grid_x,
                                               .grid_y = map->grid_y,
                                               .cell_size = map->cell_size};
        for (uint32_t at = 0; at < map->count; at++)
            *hazard++ = (throng_hazard){map->x[at], map->y[at], map->strength[at], map->reach[at]};
    }
    return true;
}

bool minds_save(const minds *minds, const crowd_view *view, size_t rows, arena *arena,
                saved_minds *saved) {
    const mind *mind = minds->mind;
    size_t count = mind_column_count(mind);
    if (rows * count > UINT32_MAX || !NEW_LIST(arena, &saved->values, rows * count) ||
        !NEW_LIST(arena, &saved->stats, mind->decider_count))
        return false;
    for (size_t column = 0; column < count; column++)
        for (uint32_t row = 0; row < rows; row++)
            if (view->cursors[row] != 0 && minds_has_started(view, row))
                saved->values.items[column * rows + row] = column_as_saved(minds, column)[row];
    for (uint32_t i = 0; i < mind->decider_count; i++) {
        saved->stats.items[i] = minds_stats(minds, i, view->tick);
        saved->stats.items[i].solved = 0; /* This count varies from run to run. */
    }
    if (!NEW_LIST(arena, &saved->failures, MAX(table_count(&minds->failures), 1) - 1))
        return false;
    for (uint32_t i = 0; i < saved->failures.count; i++)
        saved->failures.items[i] = table_record(&minds->failures, i + 1)->bits;
    if (!NEW_LIST(arena, &saved->first_cycle_tick, 1))
        return false;
    saved->first_cycle_tick.items[0] =
        minds->first_cycle_tick > view->tick ? minds->first_cycle_tick : 0;
    return save_fields(minds, arena, saved);
}

bool saved_minds_are_valid(const saved_minds *saved, const mind_hashes *names, size_t rows) {
    size_t hazard_count = 0;
    FOR_EACH(field, saved->fields) {
        hazard_count += field->hazard_count;
        if (!isfinite(field->grid_x + field->grid_y + field->cell_size))
            return false;
    }
    const throng_field_def all = {.hazards = saved->hazards.items,
                                  .hazard_count = saved->hazards.count};
    return saved->fields.count == names->fields.count &&
           saved->stats.count == names->deciders.count && hazard_count == saved->hazards.count &&
           saved->values.count >= rows * names->attributes.count &&
           (rows == 0 || saved->values.count % rows == 0) &&
           check_field(&all, (source_location){0}, NULL) == THRONG_OK;
}

/* A field keeps what the host put in it, unless what the scenario says of it has changed. */
static bool migrate_fields(minds *minds, const saved_minds *saved, const uint32_t *numbers) {
    const throng_hazard *hazards = saved->hazards.items;
    for (uint32_t was = 0; was < saved->fields.count;
         hazards += saved->fields.items[was++].hazard_count) {
        const saved_field *old = &saved->fields.items[was];
        uint32_t now = numbers[was];
        if (now == THRONG_NONE || old->definition != hash_field(&minds->mind->fields[now]))
            continue;
        const throng_field_def content = {.hazards = hazards, .hazard_count = old->hazard_count};
        if (!field_fill(&minds->fields[now], minds->memory, &content))
            return false;
        hazard_map *map = &minds->fields[now].map;
        map->grid_x = old->grid_x;
        map->grid_y = old->grid_y;
        map->cell_size = old->cell_size;
    }
    return true;
}

static void migrate_attributes(minds *minds, const saved_minds *saved, const uint32_t *numbers,
                               const crowd_view *view, size_t rows) {
    static const attribute hidden = {.least = -1, .most = CLAIM_PERSISTS};
    const mind *mind = minds->mind;
    for (uint32_t now = 0; now < mind->attribute_count + mind->hidden_names.count; now++) {
        const attribute *attribute = now < mind->attribute_count ? &mind->attributes[now] : &hidden;
        float *column = column_as_saved(minds, now);
        const float *old =
            numbers[now] == THRONG_NONE ? NULL : saved->values.items + numbers[now] * rows;
        for (uint32_t row = 0; row < rows; row++)
            column[row] = old ? within_range(attribute, old[row])
                              : starting_value(minds, view, row, attribute);
    }
}

static void migrate_paths(minds *minds, const saved_minds *saved, const mind_hashes *names,
                          const uint32_t *numbers, size_t rows) {
    const mind *mind = minds->mind;
    for (size_t at = names->attributes.count * rows; at < saved->values.count; at += rows) {
        for (size_t row = 0; row < rows; row++) {
            float pick = saved->values.items[at + row];
            uint32_t now = pick >= 1 && pick <= (float)names->choices.count
                               ? numbers[(uint32_t)pick - 1]
                               : THRONG_NONE;
            if (now != THRONG_NONE)
                minds->columns[mind->attribute_count + mind->choices[now].layer][row] =
                    (float)now + 1;
        }
    }
}

bool minds_migrate(minds *minds, const saved_minds *saved, const mind_hashes *old,
                   const mind_hashes *fresh, const crowd_view *view, size_t rows, arena *arena) {
    uint64_t length = minds->mind->cycle_ticks;
    const uint32_t *fields = match_hashes(arena, old->fields, fresh->fields);
    const uint32_t *deciders = match_hashes(arena, old->deciders, fresh->deciders);
    const uint32_t *choices = match_hashes(arena, old->choices, fresh->choices);
    const uint32_t *old_attributes = match_hashes(arena, fresh->attributes, old->attributes);
    if (!fields || !deciders || !choices || !old_attributes ||
        !migrate_fields(minds, saved, fields))
        return false;
    /* Where all agents took a cycle at once, none is owed a turn in what is left of it. */
    minds->first_cycle_tick = view->tick + (length - view->tick % length) % length;
    if (saved->first_cycle_tick.count > 0)
        minds->first_cycle_tick = MIN(minds->first_cycle_tick, saved->first_cycle_tick.items[0]);
    if (rows > 0) {
        migrate_attributes(minds, saved, old_attributes, view, rows);
        migrate_paths(minds, saved, old, choices, rows);
    }
    for (uint32_t was = 0; was < saved->stats.count; was++)
        if (deciders[was] != THRONG_NONE)
            minds->workers[0].stats[deciders[was]] = saved->stats.items[was];
    return true;
}
