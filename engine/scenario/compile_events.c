#include "base/sort.h"
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

static throng_status find_area(const assembly *assembly, const tag *name, uint32_t *area) {
    if (name->relation != IS_TRUE)
        return REFUSE_AT(assembly->error, name->location, "only the name of '%.*s' is wanted here",
                         QUOTE(name->name));
    return lookup_among(&assembly->scenario->area_names, THRONG_AREA, name->name, name->location,
                        area, assembly->error);
}

static uint32_t find_ground(const floor_plan *floor, const tag *name) {
    uint32_t number =
        name->relation == IS_TRUE ? names_find(&floor->ground_names, name->name) : THRONG_NONE;
    return number == THRONG_NONE ? number : floor->named_grounds[number];
}

static uint32_t stairs_named(const floor_plan *floor, const tag *name) {
    return name->relation == IS_TRUE ? find_stairs(floor, name->name) : THRONG_NONE;
}

static throng_status list_areas(const assembly *assembly, range tags, numbers *list) {
    uint32_t *items = NEW_LIST(&assembly->domain->arena, list, tags.count);
    TRY_MEMORY(assembly->error, items);
    FOR_RANGE(i, tags)
        TRY(find_area(assembly, &assembly->tags[i], items++));
    return THRONG_OK;
}

static void add_effect(event *event, event_effect effect) {
    event->effects.items[event->effects.count++] = effect;
    event->affects_agents |= effect.kind >= SET_FACT;
}

static throng_status refuse_opening(const assembly *assembly, const tag *name) {
    const throng_scenario *scenario = assembly->scenario;
    const names lists[] = {scenario->area_names,          scenario->entry_names,
                           scenario->floor.ground_names,  scenario->floor.stairs_names,
                           scenario->stations.line_names, scenario->stations.vehicle_names};
    suggestion nearest = {.wanted = name->name};
    for (size_t i = 0; i < LENGTH(lists); i++)
        FOR_EACH(known, lists[i].spellings)
            suggestion_offer(&nearest, known->start);
    return REFUSE_AT(assembly->error, name->location,
                     "'%.*s' is not an area, an entry, ground, stairs, a gate line or a vehicle%s",
                     QUOTE(name->name), suggestion_phrase(&nearest));
}

/* A platform may be an area, an entry and ground, and then its name stands for all three. */
static throng_status compile_openings(const assembly *assembly, range tags, bool open,
                                      event *event) {
    const throng_scenario *scenario = assembly->scenario;
    uint64_t last = event->trigger == BY_TIME && event->every == 0
                        ? tick_at(event->at, scenario->tick_seconds)
                        : UINT64_MAX;
    FOR_SLICE(name, assembly->tags, tags) {
        uint32_t entry = name->relation == IS_TRUE ? names_find(&scenario->entry_names, name->name)
                                                   : THRONG_NONE;
        uint32_t ground = find_ground(&scenario->floor, name), area;
        if (entry != THRONG_NONE)
            add_effect(event, (event_effect){SET_ENTRY_OPEN, entry, .open = open});
        if (entry != THRONG_NONE && open)
            scenario->entries[entry].last_opening =
                MAX(scenario->entries[entry].last_opening, last);
        if (ground != THRONG_NONE)
            add_effect(event, (event_effect){SET_GROUND_OPEN, ground, .open = open});
        uint32_t stairs = stairs_named(&scenario->floor, name);
        if (stairs != THRONG_NONE)
            add_effect(event, (event_effect){SET_STAIRS_OPEN, stairs, .open = open});
        if (name->relation == IS_TRUE &&
            names_find(&scenario->area_names, name->name) == THRONG_NONE) {
            if (entry == THRONG_NONE && ground == THRONG_NONE && stairs == THRONG_NONE)
                return refuse_opening(assembly, name);
            continue;
        }
        TRY(find_area(assembly, name, &area));
        add_effect(event, (event_effect){SET_AREA_OPEN, area, .open = open});
    }
    return THRONG_OK;
}

static throng_status compile_reversals(const assembly *assembly, range tags, event *event) {
    const floor_plan *floor = &assembly->scenario->floor;
    FOR_SLICE(name, assembly->tags, tags) {
        uint32_t ground = find_ground(floor, name);
        const throng_point *way =
            ground == THRONG_NONE ? NULL : &floor->grounds.items[ground].state.way;
        uint32_t stairs = stairs_named(floor, name);
        bool has_way = way && (way->x != 0 || way->y != 0);
        bool is_one_way = stairs != THRONG_NONE && floor->stairs.items[stairs].one_way;
        if (!has_way && !is_one_way)
            return REFUSE_AT(assembly->error, name->location,
                             "'%.*s' cannot be reversed, since it is not ground that has a 'way', "
                             "or an escalator or the like that is one-way",
                             QUOTE(name->name));
        if (has_way)
            add_effect(event, (event_effect){.kind = REVERSE_GROUND, .target = ground});
        if (is_one_way)
            add_effect(event, (event_effect){.kind = REVERSE_STAIRS, .target = stairs});
    }
    return THRONG_OK;
}

static throng_status compile_trigger(const assembly *assembly, const draft_event *written,
                                     event *event) {
    const throng_event_def *def = &written->def;
    event->trigger = def->at >= 0              ? BY_TIME
                     : written->when.count     ? BY_GLOBALS
                     : written->count_in.count ? BY_COUNT
                                               : BY_ENTERING;
    if (def->every > 0 && exact_ticks(def->every, assembly->scenario->tick_seconds) < 1)
        return REFUSE_AT(assembly->error, name_of(assembly, written->own)->location,
                         "an event cannot repeat more often than every tick");

    range watched = event->trigger == BY_COUNT ? written->count_in : written->enters;
    range named = event->trigger == BY_GLOBALS ? written->when : watched;
    event->identity = draw(text_hash(name_of(assembly, written->own)->name),
                           (uint64_t)def->count_least << 32 | def->count_most);
    event->identity =
        draw(event->identity, def->at >= 0 ? (uint64_t)(def->at * 1e6) : event->trigger);
    FOR_SLICE(tag, assembly->tags, named)
        event->identity = draw(event->identity + tag->relation, text_hash(tag->name));
    TRY(assemble_atoms(assembly, written->when, true, &event->when));
    return list_areas(assembly, watched, &event->watched);
}

static event_effect change_of_number(const domain *domain, const tag *tag) {
    return (event_effect){tag->relation == IS_EQUAL ? SET_NUMBER : ADD_TO_NUMBER,
                          variable_of(domain, tag) - domain->fact_count,
                          .number = tag->relation == GOES_DOWN ? -tag->number : tag->number};
}

static throng_status compile_effects(const assembly *assembly, const draft_event *written,
                                     event *event) {
    const throng_event_def *def = &written->def;
    /* A name opens or closes up to four things, and the speed and the goal take one each. */
    size_t most = written->set.count + 2 * (size_t)written->reverse.count + def->capacity_count +
                  4 * ((size_t)written->open.count + written->close.count) + 2;
    TRY_MEMORY(assembly->error,
               event->effects.items = ARENA_NEW(&assembly->domain->arena, event_effect, most));
    FOR_RANGE(i, written->set) {
        if (assembly->tags[i].role == AS_LABEL) { /* See comparisons.c. */
            add_effect(event, change_of_number(assembly->domain, &assembly->tags[i]));
            continue;
        }
        change change = change_of(assembly->domain, &assembly->tags[i]);
        bool is_global = is_global_word(assembly->domain, change.word);
        add_effect(event, (event_effect){is_global ? SET_GLOBAL : SET_FACT, .change = change});
        event->clears_targets |=
            assembly->domain->variables[variable_of(assembly->domain, &assembly->tags[i])]
                .is_target;
    }
    FOR_EACH(capacity, written->capacities) {
        event_effect effect = {SET_CAPACITY, .capacity = (uint32_t)capacity->number};
        TRY(find_area(assembly, &assembly->tags[capacity->tag], &effect.target));
        add_effect(event, effect);
    }
    if (def->speed_factor != 1)
        add_effect(event, (event_effect){SCALE_SPEED, .factor = def->speed_factor});
    TRY(compile_openings(assembly, written->close, false, event));
    TRY(compile_openings(assembly, written->open, true, event));
    return compile_reversals(assembly, written->reverse, event);
}

static throng_status compile_goal(const assembly *assembly, const draft_event *written,
                                  event *event) {
    const tag *first = &assembly->tags[written->goal.first];
    if (written->goal.count == 0)
        return THRONG_OK;
    if (goal_length(first, written->goal.count) != written->goal.count)
        return REFUSE_AT(assembly->error, first->location,
                         "an event gives one goal; join facts with '&'");
    bool queues = written->def.queues;
    assembly->scenario->queues_goals |= queues;
    add_effect(event, (event_effect){.kind = queues ? QUEUE_GOAL : GIVE_GOAL});
    TRY(goal_of_joined(assembly->domain, first, written->goal.count,
                       queues ? &event->queued_goal : &event->goal, assembly->error));
    return assemble_delay(assembly, written->def.delay, &event->delay);
}

static bool names_a_kind(const assembly *assembly, const tag *tag) {
    return tag->relation == IS_TRUE &&
           names_find(&assembly->scenario->kind_names, tag->name) != THRONG_NONE;
}

/* An agent is of one kind, so a list of kinds means any of them. */
static throng_status compile_who(const assembly *assembly, range tags, event *event) {
    numbers all;
    TRY(assemble_atoms(assembly, tags, false, &all));
    uint32_t *sorted = ARENA_NEW(&assembly->domain->arena, uint32_t, all.count);
    TRY_MEMORY(assembly->error, sorted);
    uint32_t kinds = 0, first_other = all.count;
    for (uint32_t i = 0; i < all.count; i++)
        sorted[names_a_kind(assembly, &assembly->tags[tags.first + i]) ? kinds++ : --first_other] =
            all.items[i];
    event->kinds = (numbers){sorted, kinds};
    event->who = (numbers){sorted + kinds, all.count - kinds};
    return THRONG_OK;
}

static bool add_staggered(throng_scenario *scenario, event event, double stagger) {
    numbers areas = event.in;
    double start = event.at;
    for (uint32_t i = 0; i < areas.count; i++) {
        event.at = start + stagger * i;
        event.in = (numbers){areas.items + i, 1};
        if (!VECTOR_PUSH(&scenario->memory, &scenario->events, event))
            return false;
        event.is_later_part = true;
    }
    return true;
}

static throng_status compile_event(const assembly *assembly, const draft_event *written) {
    throng_scenario *scenario = assembly->scenario;
    const throng_event_def *def = &written->def;
    event event = {.first_part = (uint32_t)scenario->events.count,
                   .at = def->at,
                   .every = def->every,
                   .count_least = def->count_least,
                   .count_most = def->count_most,
                   .share = def->share,
                   .goal = THRONG_NONE,
                   .queued_goal = THRONG_NONE,
                   .then = def->then};
    TRY(compile_trigger(assembly, written, &event));
    TRY(compile_who(assembly, written->who, &event));
    TRY(list_areas(assembly, written->in, &event.in));
    TRY(compile_effects(assembly, written, &event));
    TRY(check_event_agrees(assembly, written));
    TRY(compile_goal(assembly, written, &event));
    bool added = def->stagger > 0 ? add_staggered(scenario, event, def->stagger)
                                  : VECTOR_PUSH(&scenario->memory, &scenario->events, event);
    return MEMORY_STATUS(assembly->error, added);
}

/* Events with one trigger, and no name to tell them apart, go by their order. */
static bool tell_apart(throng_scenario *scenario) {
    size_t count = scenario->events.count;
    keyed *order = memory_allocate(&scenario->memory, 2 * count, sizeof *order);
    if (!order)
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (keyed){.key = scenario->events.items[i].identity, .index = i};
    const keyed *sorted = sort_keyed(order, count);
    for (size_t i = 0, repeats = 0; i < count; i++) {
        repeats = i > 0 && sorted[i].key == sorted[i - 1].key ? repeats + 1 : 0;
        scenario->events.items[sorted[i].index].identity = draw(sorted[i].key, repeats);
    }
    memory_release(&scenario->memory, order);
    return true;
}

throng_status compile_events(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    arena *arena = &assembly->domain->arena;
    scenario->written_event_count = (uint32_t)assembly->builder->events.count;
    scenario->event_names = ARENA_NEW(arena, const char *, scenario->written_event_count);
    scenario->first_parts = ARENA_NEW(arena, uint32_t, scenario->written_event_count);
    TRY_MEMORY(assembly->error, scenario->event_names && scenario->first_parts);
    for (uint32_t i = 0; i < scenario->written_event_count; i++) {
        const draft_event *written = &assembly->builder->events.items[i];
        text name = name_of(assembly, written->own)->name;
        TRY_MEMORY(assembly->error,
                   scenario->event_names[i] = arena_text(arena, name.start, name.length));
        scenario->first_parts[i] = (uint32_t)scenario->events.count;
        TRY(compile_event(assembly, written));
    }
    return MEMORY_STATUS(assembly->error, tell_apart(scenario));
}
