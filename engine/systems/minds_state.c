/* Carrying the agents' minds across an edit or a snapshot. What the new scenario lacks is dropped,
 * and what it adds starts afresh. */
#include "snapshot/adopt.h"
#include "systems/minds.h"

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

/* A memento counts the hidden columns as attributes, so it has them before the path. */
static float *column_in_memento(const minds *minds, size_t index) {
    const mind *mind = minds->mind;
    size_t hidden_count = mind->hidden_names.count;
    return minds->columns[index < mind->attribute_count                  ? index
                          : index < mind->attribute_count + hidden_count ? index + mind->layer_count
                                                                         : index - hidden_count];
}

static bool name_attributes(const mind *mind, arena *arena, hashes *names) {
    uint32_t count = mind->attribute_count;
    if (!hashes_allocate(arena, count + mind->hidden_names.count, names))
        return false;
    for (uint32_t i = 0; i < names->count; i++)
        names->items[i] = i < count
                              ? text_hash(mind_names(mind, THRONG_ATTRIBUTE)->spellings.items[i])
                              : mind->hidden_names.items[i - count];
    return true;
}

static bool name_mind(const mind *mind, arena *arena, mind_vocabulary *names) {
    if (!name_attributes(mind, arena, &names->attributes) ||
        !hash_names(mind_names(mind, THRONG_FIELD), arena, &names->fields) ||
        !hash_names(mind_names(mind, THRONG_DECIDER), arena, &names->deciders) ||
        !hashes_allocate(arena, mind->choice_count, &names->choices))
        return false;
    for (uint32_t decider = 0; decider < mind->decider_count; decider++)
        FOR_RANGE(i, mind->deciders[decider].choices)
            names->choices.items[i] = draw(
                names->deciders.items[decider],
                text_hash(mind_names(mind, THRONG_CHOICE)->spellings.items[mind->choices[i].name]));
    return true;
}

static bool note_fields(const minds *minds, arena *arena, minds_memento *memento) {
    size_t hazard_count = 0;
    for (uint32_t i = 0; i < minds->mind->field_count; i++)
        hazard_count += minds->fields[i].map.count;
    if (hazard_count > UINT32_MAX || !NEW_LIST(arena, &memento->hazards, hazard_count) ||
        !NEW_LIST(arena, &memento->fields, minds->mind->field_count))
        return false;
    throng_hazard *hazard = memento->hazards.items;
    for (uint32_t i = 0; i < memento->fields.count; i++) {
        const hazard_map *map = &minds->fields[i].map;
        memento->fields.items[i] = (field_memento){hash_field(&minds->mind->fields[i]), map->count,
                                                   map->grid_x, map->grid_y, map->cell_size};
        for (uint32_t at = 0; at < map->count; at++)
            *hazard++ = (throng_hazard){map->x[at], map->y[at], map->strength[at], map->reach[at]};
    }
    return true;
}

bool minds_memento_of(const throng_world *world, arena *arena, minds_memento *memento) {
    const minds *minds = &world->minds;
    const mind *mind = minds->mind;
    if (!mind)
        return true;
    size_t rows = world->crowd.columns.used, count = mind_column_count(mind);
    if (rows * count > UINT32_MAX || !NEW_LIST(arena, &memento->values, rows * count) ||
        !NEW_LIST(arena, &memento->stats, mind->decider_count))
        return false;
    const crowd_view view = view_of(&world->crowd);
    for (size_t column = 0; column < count; column++)
        for (uint32_t row = 0; row < rows; row++)
            if (view.cursors[row] != 0 && minds_know(&view, row))
                memento->values.items[column * rows + row] = column_in_memento(minds, column)[row];
    for (uint32_t i = 0; i < mind->decider_count; i++) {
        memento->stats.items[i] = minds_stats(minds, i);
        memento->stats.items[i].solved = 0; /* Which varies from run to run. */
    }
    if (!NEW_LIST(arena, &memento->failures, MAX(table_count(&minds->failures), 1) - 1))
        return false;
    for (uint32_t i = 0; i < memento->failures.count; i++)
        memento->failures.items[i] = table_record(&minds->failures, i + 1)->bits;
    return name_mind(mind, arena, &memento->names) && note_fields(minds, arena, memento);
}

bool minds_memento_is_sound(const minds_memento *past, size_t rows) {
    size_t hazard_count = 0;
    for (uint32_t i = 0; i < past->fields.count; i++) {
        const field_memento *field = &past->fields.items[i];
        hazard_count += field->hazard_count;
        if (!isfinite(field->grid_x + field->grid_y + field->cell_size))
            return false;
    }
    const throng_field_def all = {.hazards = past->hazards.items,
                                  .hazard_count = past->hazards.count};
    return past->fields.count == past->names.fields.count &&
           past->stats.count == past->names.deciders.count && hazard_count == past->hazards.count &&
           past->values.count >= rows * past->names.attributes.count &&
           (rows == 0 || past->values.count % rows == 0) &&
           check_field(&all, (source_location){0}, NULL) == THRONG_OK;
}

/* A field keeps what the host put in it, unless what the scenario says of it has changed. */
static bool adopt_fields(minds *minds, const minds_memento *past, const uint32_t *numbers) {
    const throng_hazard *hazards = past->hazards.items;
    for (uint32_t was = 0; was < past->fields.count;
         hazards += past->fields.items[was++].hazard_count) {
        const field_memento *old = &past->fields.items[was];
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

static void adopt_attributes(minds *minds, const minds_memento *past, const uint32_t *numbers,
                             const crowd_view *view, size_t rows) {
    static const attribute hidden = {.least = -1, .most = CLAIM_PERSISTS};
    const mind *mind = minds->mind;
    for (uint32_t now = 0; now < mind->attribute_count + mind->hidden_names.count; now++) {
        const attribute *attribute = now < mind->attribute_count ? &mind->attributes[now] : &hidden;
        float *column = column_in_memento(minds, now);
        const float *old =
            numbers[now] == THRONG_NONE ? NULL : past->values.items + numbers[now] * rows;
        for (uint32_t row = 0; row < rows; row++)
            column[row] = old ? within_range(attribute, old[row])
                              : starting_value(minds, view, row, attribute);
    }
}

static void adopt_paths(minds *minds, const minds_memento *past, const uint32_t *numbers,
                        size_t rows) {
    const mind *mind = minds->mind;
    for (size_t at = past->names.attributes.count * rows; at < past->values.count; at += rows) {
        for (size_t row = 0; row < rows; row++) {
            float pick = past->values.items[at + row];
            uint32_t now = pick >= 1 && pick <= (float)past->names.choices.count
                               ? numbers[(uint32_t)pick - 1]
                               : THRONG_NONE;
            if (now != THRONG_NONE)
                minds->columns[mind->attribute_count + mind->choices[now].layer][row] =
                    (float)now + 1;
        }
    }
}

bool adopt_minds(const adoption *adoption, arena *arena) {
    minds *minds = &adoption->world->minds;
    const minds_memento *past = &adoption->past->minds;
    const columns *old = adoption->old;
    mind_vocabulary names;
    if (!minds->mind)
        return true;
    if (!minds_reserve(minds, old->capacity) || !name_mind(minds->mind, arena, &names))
        return false;
    const uint32_t *fields = match_hashes(arena, past->names.fields, names.fields);
    const uint32_t *deciders = match_hashes(arena, past->names.deciders, names.deciders);
    const uint32_t *choices = match_hashes(arena, past->names.choices, names.choices);
    const uint32_t *old_attributes = match_hashes(arena, names.attributes, past->names.attributes);
    if (!fields || !deciders || !choices || !old_attributes || !adopt_fields(minds, past, fields))
        return false;
    const crowd_view view = {.keys = old->keys, .numbers = old->numbers};
    if (old->used > 0) {
        adopt_attributes(minds, past, old_attributes, &view, old->used);
        adopt_paths(minds, past, choices, old->used);
    }
    for (uint32_t i = 0; !adoption->plans_differently && i < past->failures.count; i++)
        if (!add_failure(minds, past->failures.items[i]))
            return false;
    for (uint32_t was = 0; was < past->stats.count; was++)
        if (deciders[was] != THRONG_NONE)
            minds->workers[0].stats[deciders[was]] = past->stats.items[was];
    return true;
}
