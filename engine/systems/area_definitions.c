/* Compiling the areas that a host creates. Each keeps its definition as written, from which an edit
 * or a restore compiles it again. */
#include "domain/lookup.h"
#include "scenario/compile_area.h"
#include "systems/area_objects.h"

/* Most areas' lists and names, and the gaps between them, fit in this. */
enum { USUAL_LIST_BYTES = 96 };

static throng_status check_mention(const domain *domain, const draft_area *written, const tag *tags,
                                   uint32_t index, throng_error *error) {
    bool is_awaited = index - written->batch_when.first < written->batch_when.count;
    bool is_priority = index - written->priority.first < written->priority.count;
    TRY(check_tag(domain, &tags[index], false, error));
    return is_awaited || is_priority ? check_fact_or_global(domain, &tags[index], is_awaited, error)
                                     : THRONG_OK;
}

static bool keep_as_written(const throng_area_def *def, text name, area_object *object) {
    arena *arena = &object->arena;
    throng_area_def *kept = arena_copy(arena, def, 1, sizeof *def);
    if (!kept)
        return false;
    object->written = kept;
    kept->shape = (throng_shape){0};
    kept->stock = NULL;
    kept->stock_count = 0;
    for (size_t i = 0; i < LENGTH(area_text_offsets); i++) {
        const char **member = area_text(kept, i);
        text words = member == &kept->name ? name : text_of(*member);
        *member = words.length > 0 ? arena_text(arena, words.start, words.length) : "";
        if (!*member)
            return false;
    }
    kept->line.xy =
        def->line.corner_count == 0
            ? NULL
            : arena_copy(arena, def->line.xy, def->line.corner_count, 2 * sizeof(double));
    return kept->line.xy || def->line.corner_count == 0;
}

static throng_status shape_as_level(const floor_plan *plan, arena *arena, throng_area_def *def,
                                    throng_error *error) {
    if (plan->levels.count == 0)
        return REFUSE(error, "only a place on a floor can be 'reachable'");
    TRY(check_floor_level(plan, def->level, (source_location){0}, error));
    def->shape = shape_of_level(plan, def->level, arena);
    return MEMORY_STATUS(error, def->shape.xy);
}

static throng_status compile_in_draft(const throng_scenario *scenario, draft *draft,
                                      const throng_area_def *def, bool is_lenient, new_area *area,
                                      throng_error *error) {
    draft_area written;
    TRY(draft_area_def(draft, def, text_trim(text_of(def->name)).length > 0, &written, error));
    tag *tags = draft->tags.items;
    for (uint32_t i = 0; i < draft->tags.count; i++) {
        if (!tag_is_mention(&tags[i]))
            continue;
        if (!is_lenient)
            TRY(check_mention(&scenario->domain, &written, tags, i, error));
        else if (check_mention(&scenario->domain, &written, tags, i, NULL) != THRONG_OK)
            tags[i].role = DROPPED;
    }
    arena *arena = &area->object.arena;
    size_t corners = def->shape.corner_count + def->line.corner_count;
    TRY_MEMORY(error,
               arena_start(arena, sizeof *def + corners * 2 * sizeof(double) + USUAL_LIST_BYTES) &&
                   keep_as_written(def, tags[written.own.tags.first].name, &area->object));
    TRY(compile_area(&(area_compiler){scenario, tags, arena, error}, &written, &area->def));
    area->def.location = location_of(def->shape, def->level);
    return THRONG_OK;
}

throng_status compile_new_area(throng_world *world, const throng_area_def *def, bool is_lenient,
                               new_area *area, throng_error *error) {
    draft scratch = {.arena.memory = &world->memory, .normaliser = world->domain->normaliser};
    *area = (new_area){.object.arena.memory = &world->memory};
    throng_area_def shaped = *def;
    throng_status status = THRONG_OK;
    if (def->reachable && def->shape.corner_count == 0)
        status = shape_as_level(&world->scenario->floor, &scratch.arena, &shaped, error);
    if (status == THRONG_OK)
        status = compile_in_draft(world->scenario, &scratch, &shaped, is_lenient, area, error);
    draft_release(&scratch);
    if (status != THRONG_OK)
        arena_release(&area->object.arena);
    return status;
}

area_needs needs_of_area(const area_def *def) {
    return NEEDS_PLACES | (def->keeps ? NEEDS_CLAIMS : 0) |
           (def->longest_queue != ANY_LENGTH ? NEEDS_PATIENCE : 0);
}
