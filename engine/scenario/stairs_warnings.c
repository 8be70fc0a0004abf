/* Warnings of stairs, ramps, escalators and lifts that are unlikely to be meant as they are. */
#include "scenario/scenario.h"
#include "walk/links/connectors.h"

#define STEEPEST_RAMP (1.0 / 8)
#define MOST_TIMES_WIDER 2

static throng_status warn_of_measures(const assembly *assembly, uint32_t index) {
    const floor_plan *plan = &assembly->scenario->floor;
    const throng_stairs_def *def = &plan->stairs.items[index];
    const connector *c = &plan->walk->connectors.all.items[index];
    source_location where = assembly->builder->floor.stairs.items[index].location;
    double rise = fabs(def->rise), run = sqrt(MAX((double)c->length * c->length - rise * rise, 0));
    if (c->kind == THRONG_RAMP && rise > 1.001 * STEEPEST_RAMP * run)
        WARN(assembly, where,
             "this ramp rises %.3g m in %.3g m, which is steeper than 1 in 8, yet it counts as "
             "step-free; check its 'rise' and 'length', or make it stairs",
             rise, run);
    if (c->car_count == 0 && def->width > MOST_TIMES_WIDER * c->drawn_width + REACHED)
        WARN(assembly, where,
             "the width is %g m, but a landing is only %.3g m wide; flow and room go by the width, "
             "so check both",
             def->width, c->drawn_width);
    return THRONG_OK;
}

/* Which links a search may take, besides those that anyone can. */
enum { WITH_STEPS = 1, WITH_REVERSALS = 2, WITH_ANY = WITH_STEPS | WITH_REVERSALS };

/* A search goes by whole zones, so it may find a way where there is none, but misses none. */
typedef struct zone_search {
    const assembly *assembly;
    const throng_walk *walk;
    bool *is_reversed; /* For each connector: some event reverses it. */
    uint8_t *reached;  /* For each zone, a bit for each choice of links. */
    uint32_t *pending;
} zone_search;

static bool is_wrong_way(const zone_search *s, const site_link *link) {
    return link->end < link->start && !connector_of(s->walk, link)->is_two_way &&
           !s->is_reversed[link->connector];
}

static const site_link *link_of_hop(const throng_walk *walk, const hop *hop) {
    uint32_t index = link_of_bottleneck(&walk->roadmap, hop->bottleneck);
    return index == THRONG_NONE ? NULL : &walk->links.items[index];
}

static void reach_zone(const zone_search *s, uint32_t waypoint, unsigned links, size_t *count) {
    uint32_t zone = zone_of(&s->walk->roadmap, waypoint);
    if (!(s->reached[zone] >> links & 1))
        s->pending[(*count)++] = zone;
    s->reached[zone] |= (uint8_t)(1 << links);
}

static void search_from(const zone_search *s, const site *start, unsigned links) {
    const roadmap *map = &s->walk->roadmap;
    size_t count = 0;
    uint32_t nearest = roadmap_nearest(map, &s->walk->terrain, start->middle, terrain_is_open);
    if (nearest != THRONG_NONE)
        reach_zone(s, nearest, links, &count);
    FOR_EDGES_IN_BOX(spot, &map->grid, start->bounds)
    if (site_holds(start, spot->a))
        reach_zone(s, spot->tag, links, &count);
    while (count > 0) {
        range exits = map->zones.items[s->pending[--count]].exits;
        FOR_SLICE(exit, map->hops.items, exits) {
            const site_link *link = link_of_hop(s->walk, exit);
            if (!link || ((links & WITH_STEPS || !link->has_steps) &&
                          (links & WITH_REVERSALS || !is_wrong_way(s, link))))
                reach_zone(s, exit->to, links, &count);
        }
    }
}

static bool reaches_action(const zone_search *s, uint32_t action, unsigned links) {
    const throng_scenario *scenario = s->assembly->scenario;
    FOR_SLICE(area, scenario->venue.area_lists, scenario->venue.areas_of[action]) {
        uint32_t site = scenario->floor.area_sites[*area];
        if (site == THRONG_NONE)
            return true;
        FOR_EACH(part, s->walk->routes.sites.items[site].zones)
            if (s->reached[part->zone] >> links & 1)
                return true;
    }
    return false;
}

static text name_of_action(const assembly *assembly, uint32_t action) {
    return text_of(throng_name(assembly->scenario, THRONG_ACTION, action));
}

static bool may_need(const domain *domain, const recipe *recipe, uint32_t action) {
    FOR_ARRAY(goal, recipe->goals, recipe->goal_count)
        if (*goal != THRONG_NONE && may_lead_to(&domain->goals[*goal], action))
            return true;
    return false;
}

/* The first action that a recipe may need, and that has no area in reach by these links alone. */
static uint32_t action_beyond(const zone_search *s, const recipe *recipe, unsigned links) {
    for (uint32_t action = 0; action < s->assembly->domain->action_count; action++)
        if (!reaches_action(s, action, links) && reaches_action(s, action, WITH_ANY) &&
            may_need(s->assembly->domain, recipe, action))
            return action;
    return THRONG_NONE;
}

/* One that leads only into the zones that are in reach, from beyond them. */
static uint32_t find_wrong_way(const zone_search *s) {
    const roadmap *map = &s->walk->roadmap;
    FOR_EACH(hop, map->hops) {
        const site_link *link = link_of_hop(s->walk, hop);
        if (link && is_wrong_way(s, link) &&
            s->reached[zone_of(map, hop->from)] >> WITH_STEPS & 1 &&
            !(s->reached[zone_of(map, hop->to)] >> WITH_STEPS & 1))
            return link->connector;
    }
    return THRONG_NONE;
}

static throng_status warn_of_entry(const zone_search *s, uint32_t index) {
    const assembly *assembly = s->assembly;
    const throng_builder *builder = assembly->builder;
    const floor_plan *plan = &assembly->scenario->floor;
    const draft_entry *written = &builder->entries.items[index];
    const tag *name = name_of(assembly, written->own);
    memset(s->reached, 0, s->walk->roadmap.zones.count);
    for (unsigned links = WITH_STEPS; links <= WITH_ANY; links++)
        search_from(s, &s->walk->sites.items[plan->first_gate + index], links);
    const entry *entry = &assembly->scenario->entries[index];
    FOR_ARRAY(recipe, entry->recipes, entry->recipe_count) {
        const draft_kind *kind =
            recipe->kind == THRONG_NONE ? NULL : &builder->kinds.items[recipe->kind];
        uint32_t action = action_beyond(s, recipe, WITH_STEPS);
        uint32_t stairs = action == THRONG_NONE ? THRONG_NONE : find_wrong_way(s);
        if (stairs != THRONG_NONE)
            WARN(assembly, builder->floor.stairs.items[stairs].location,
                 "'%s' runs the wrong way and no event reverses it, so nobody from the entry "
                 "'%.*s' can reach an area for '%.*s'; swap its 'from' and 'to'",
                 plan->stairs.items[stairs].name, QUOTE(name->name),
                 QUOTE(name_of_action(assembly, action)));
        action = kind && kind->step_free ? action_beyond(s, recipe, WITH_REVERSALS) : THRONG_NONE;
        if (action != THRONG_NONE)
            WARN(assembly, name->location,
                 "the kind '%.*s' has no step-free way from the entry '%.*s' to an area for "
                 "'%.*s'; add a lift, a ramp, or an area that it can reach",
                 QUOTE(name_of(assembly, kind->own)->name), QUOTE(name->name),
                 QUOTE(name_of_action(assembly, action)));
    }
    return THRONG_OK;
}

static throng_status warn_of_entries(const zone_search *s) {
    const throng_scenario *scenario = s->assembly->scenario;
    FOR_EACH(event, scenario->events)
        FOR_EACH(effect, event->effects)
            if (effect->kind == REVERSE_STAIRS)
                s->is_reversed[effect->target] = true;
    bool is_in_doubt = false;
    FOR_EACH(link, s->walk->links)
        is_in_doubt |= is_wrong_way(s, link);
    FOR_EACH(kind, s->assembly->builder->kinds)
        is_in_doubt |= kind->step_free;
    for (uint32_t entry = 0; is_in_doubt && entry < scenario->entry_count; entry++)
        TRY(warn_of_entry(s, entry));
    return THRONG_OK;
}

throng_status warn_of_stairs(const assembly *assembly) {
    const floor_plan *plan = &assembly->scenario->floor;
    if (plan->stairs.count == 0)
        return THRONG_OK;
    for (uint32_t i = 0; i < plan->stairs.count; i++)
        TRY(warn_of_measures(assembly, i));
    memory memory = memory_from(&assembly->scenario->memory.allocator);
    size_t zones = plan->walk->roadmap.zones.count;
    zone_search s = {assembly, plan->walk, memory_zeroed(&memory, plan->stairs.count, sizeof(bool)),
                     memory_zeroed(&memory, zones, 1),
                     memory_zeroed(&memory, zones, sizeof(uint32_t))};
    throng_status status = s.is_reversed && s.reached && s.pending ? warn_of_entries(&s)
                                                                   : OUT_OF_MEMORY(assembly->error);
    RELEASE_ALL(&memory, s.is_reversed, s.reached, s.pending);
    return status;
}
