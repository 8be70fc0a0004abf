/* What sets a kind apart once it has spawned: its walkers, and the areas that it knows. An agent is
 * of a kind if it has that fact, however it came by it. */
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"
#include "walk/walkers/walkers.h"

static test fact_of(const assembly *assembly, const draft_kind *kind) {
    uint32_t variable = variable_of(assembly->domain, &assembly->tags[kind->fact]);
    return atom_of(assembly->domain, variable, IS_TRUE, 0).test;
}

static bool walks_differently(const draft_kind *kind) {
    return is_given(&kind->radius) || is_given(&kind->traits.speed) || kind->step_free ||
           kind->ignores_crowds;
}

static bool list_walking_kinds(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    size_t count = 0;
    FOR_EACH(kind, assembly->builder->kinds)
        count += walks_differently(kind);
    if (count == 0)
        return true;
    walking_kind *next = NEW_LIST(&assembly->domain->arena, &scenario->walking_kinds, count);
    if (!next)
        return false;
    FOR_EACH(kind, assembly->builder->kinds) {
        if (!walks_differently(kind))
            continue;
        *next = (walking_kind){
            fact_of(assembly, kind), (uint32_t)(kind - assembly->builder->kinds.items),
            habits_for(kind->step_free, kind->ignores_crowds), kind->radius, kind->traits.speed};
        if (next->habits != 0)
            scenario->habits_hash +=
                draw(text_hash(name_of(assembly, kind->own)->name), next->habits);
        if (!domain_keep_duration(assembly->domain, &next->radius) ||
            !domain_keep_duration(assembly->domain, &next->speed))
            return false;
        next++;
    }
    return true;
}

float radius_drawn(const floor_plan *plan, const walking_kind *kind, uint64_t random_bits) {
    if (kind && is_given(&kind->radius))
        return clamped((float)draw_value(&kind->radius, random_bits), (float)THRONG_MIN_RADIUS,
                       (float)THRONG_MAX_RADIUS);
    return (float)(plan->least_radius +
                   (plan->most_radius - plan->least_radius) * random_unit(random_bits));
}

/* Returns a list's items with room for one more, which doubles as it fills; or else null. */
static void *with_room(arena *arena, void *items, uint32_t count, size_t item_size) {
    if ((count & (count - 1)) != 0)
        return items;
    void *larger = arena_allocate(arena, MAX((size_t)2 * count, 1), item_size);
    return larger && items ? memcpy(larger, items, count * item_size) : larger;
}

/* Each kind is added whole, so it is either the action's last or not among them yet. */
static bool add_known_area(arena *arena, knowledge_list *kinds, test fact, uint32_t area) {
    const test *last = kinds->count > 0 ? &kinds->items[kinds->count - 1].kind : NULL;
    if (!last || last->word != fact.word || last->mask != fact.mask) {
        if (!(kinds->items = with_room(arena, kinds->items, kinds->count, sizeof(knowledge))))
            return false;
        kinds->items[kinds->count++] = (knowledge){.kind = fact};
    }
    numbers *areas = &kinds->items[kinds->count - 1].areas;
    if (!(areas->items = with_room(arena, areas->items, areas->count, sizeof area)))
        return false;
    areas->items[areas->count++] = area;
    return true;
}

static throng_status add_knowledge(const assembly *assembly, const draft_kind *kind,
                                   uint32_t *last_knower) {
    venue *venue = &assembly->scenario->venue;
    arena *arena = &assembly->domain->arena;
    test fact = fact_of(assembly, kind);
    FOR_SLICE(name, assembly->tags, kind->knows) {
        uint32_t area;
        TRY(lookup_among(&assembly->scenario->area_names, THRONG_AREA, name->name, name->location,
                         &area, assembly->error));
        if (last_knower[area] == kind->fact + 1)
            continue;
        last_knower[area] = kind->fact + 1;
        FOR_EACH(action, venue->areas[area].actions)
            TRY_MEMORY(assembly->error, add_known_area(arena, &venue->known[*action], fact, area));
    }
    return THRONG_OK;
}

throng_status compile_kind_traits(const assembly *assembly) {
    venue *venue = &assembly->scenario->venue;
    arena *arena = &assembly->domain->arena;
    uint32_t *last_knower = NULL; /* For each area, so that one named twice counts once. */
    FOR_EACH(kind, assembly->builder->kinds) {
        if (kind->knows.count > 0 && !last_knower) {
            venue->known = ARENA_NEW(arena, knowledge_list, assembly->domain->action_count);
            last_knower = ARENA_NEW(arena, uint32_t, venue->written_count);
            TRY_MEMORY(assembly->error, venue->known && last_knower);
        }
        TRY(add_knowledge(assembly, kind, last_knower));
    }
    return MEMORY_STATUS(assembly->error, list_walking_kinds(assembly));
}
