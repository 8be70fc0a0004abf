#include "scenario/compile_area.h"

static void add_to_venue(venue *venue, area_def *area) {
    area->first_line = venue->line_count;
    venue->line_count += area->priority_count + 1;
    venue->has_claims |= area->keeps;
}

static throng_status add_written_area(const assembly *assembly, const draft_area *written,
                                      area_def *area) {
    throng_scenario *scenario = assembly->scenario;
    const area_compiler compiler = {scenario, assembly->tags, &assembly->domain->arena,
                                    assembly->error};
    const tag *name = name_of(assembly, written->own);
    TRY(assemble_name(assembly, &scenario->area_names, name, "areas"));
    TRY(name_goods(assembly->domain, assembly->tags, written->stock, assembly->error));
    TRY(compile_area(&compiler, written, area));
    add_to_venue(&scenario->venue, area);
    scenario->has_patience |= area->longest_queue != ANY_LENGTH;
    scenario->venue.has_weights |= area->weight != scenario->venue.areas->weight;
    if (area->longest_queue >= batch_size(area, area->capacity))
        return THRONG_OK;
    return WARN_AT(assembly->domain, assembly->error, name->location,
                   "this batch waits for %u, but its line turns agents away at %u",
                   area->batch_least, area->longest_queue);
}

static void add_anywhere(venue *venue) {
    area_def *area = &venue->areas[venue->anywhere];
    *area = bare_area();
    add_to_venue(venue, area);
}

static void choose_origin(const throng_builder *builder, venue *venue) {
    FOR_EACH(area, builder->areas)
        if (area->def.shape.corner_count > 0) {
            venue->origin_x = area->def.shape.xy[0];
            venue->origin_y = area->def.shape.xy[1];
            return;
        }
}

throng_status compile_areas(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    domain *domain = assembly->domain;
    venue *venue = &scenario->venue;
    venue->has_reservations = target_count(domain) > 0;
    FOR_ARRAY(action, domain->actions, domain->action_count) {
        scenario->has_patience |= action->patience > 0;
        venue->targets_time_groups |= action->target != THRONG_NONE && action->per_member > 0;
        venue->has_crews |= action->crew > 1;
        venue->has_reservations |= is_reserved_for(action);
    }
    venue->written_count = (uint32_t)assembly->builder->areas.count;
    venue->anywhere = venue->has_reservations ? venue->written_count : THRONG_NONE;
    venue->area_count = venue->first_created = venue->written_count + venue->has_reservations;
    venue->areas = ARENA_NEW(&domain->arena, area_def, venue->area_count);
    TRY_MEMORY(assembly->error, venue->areas);
    choose_origin(assembly->builder, venue);
    for (uint32_t area = 0; area < venue->written_count; area++)
        TRY(add_written_area(assembly, &assembly->builder->areas.items[area], &venue->areas[area]));
    if (venue->has_reservations)
        add_anywhere(venue);
    TRY_MEMORY(assembly->error, index_areas(venue, &domain->arena, domain->action_count));
    return THRONG_OK;
}
