/* Ties gate lines and vehicles to the areas and entries that they made. */
#include "crowd/durations.h"
#include "crowd/item_calendar.h"
#include "scenario/scenario.h"

enum { NAME_LISTS = 5 }; /* Those of an event that may name a gate line or a vehicle. */

/* Counts the tags that a list has once expanded, and writes them to `out` unless that is null. */
static size_t expand_list(const throng_builder *builder, const names *known, range list, tag *out) {
    size_t count = 0;
    FOR_SLICE(written, builder->draft.tags.items, list) {
        uint32_t found =
            written->relation == IS_TRUE ? names_find(known, written->name) : THRONG_NONE;
        const draft_fixture *fixture =
            found == THRONG_NONE ? NULL : &builder->fixtures.items[found];
        for (uint32_t i = 0; i < (fixture ? fixture->members.count : 1); i++, count++)
            if (out) {
                out[count] = *written;
                out[count].name = fixture ? fixture->members.items[i] : written->name;
            }
    }
    return count;
}

/* Returns the number of tags. With `tags`, it puts the new lists after the builder's own there. */
static size_t expand_events(const throng_builder *builder, const names *known, tag *tags) {
    size_t count = builder->draft.tags.count;
    FOR_EACH(event, builder->events) {
        range *lists[NAME_LISTS] = {&event->open, &event->close, &event->reverse, &event->in,
                                    &event->enters};
        FOR_ARRAY(list, lists, NAME_LISTS) {
            size_t added = expand_list(builder, known, **list, tags ? tags + count : NULL);
            if (tags)
                **list = (range){(uint32_t)count, (uint32_t)added};
            count += added;
        }
    }
    return count;
}

static throng_status expand_with(throng_builder *builder, arena *scratch, names *known,
                                 throng_error *error) {
    FOR_EACH(fixture, builder->fixtures) {
        size_t next = known->spellings.count;
        uint32_t number = names_add(known, scratch, fixture->name);
        TRY_MEMORY(error, number != THRONG_NONE);
        if (number != next)
            return REFUSE_AT(error, fixture->location,
                             "two gate lines or vehicles are named '%.*s'", QUOTE(fixture->name));
    }
    size_t count = expand_events(builder, known, NULL);
    if (count - builder->draft.tags.count > THRONG_MAX_TAGS)
        return REFUSE_AT(error, builder->fixtures.items->location,
                         "events may name at most %d gates and doors in all", THRONG_MAX_TAGS);
    tag *tags = ARENA_NEW(scratch, tag, count);
    builder->events.items =
        arena_copy(scratch, builder->events.items, builder->events.count, sizeof(draft_event));
    TRY_MEMORY(error, tags && builder->events.items);
    memcpy(tags, builder->draft.tags.items, builder->draft.tags.count * sizeof *tags);
    expand_events(builder, known, tags);
    builder->draft.tags.items = tags;
    builder->draft.tags.count = count;
    return THRONG_OK;
}

throng_status expand_fixture_names(throng_builder *builder, arena *scratch, throng_error *error) {
    if (builder->fixtures.count == 0)
        return THRONG_OK;
    names known = {0};
    throng_status status = expand_with(builder, scratch, &known, error);
    names_release(&known, scratch->memory);
    return status;
}

vehicle_stop next_stop(const vehicle *vehicle, uint64_t tick, double tick_seconds) {
    if (vehicle->every > 0) {
        double index =
            MAX(floor((((double)tick - 1) * tick_seconds - vehicle->first) / vehicle->every), 0);
        while (tick_at(vehicle->first + index * vehicle->every, tick_seconds) < tick)
            index++;
        double at = vehicle->first + index * vehicle->every;
        return (vehicle_stop){at <= vehicle->last + 1e-6 ? tick_at(at, tick_seconds) : NO_TICK,
                              vehicle->alighting};
    }
    uint32_t before = 0, end = vehicle->timetable.count;
    while (before < end) {
        uint32_t middle = (before + end) / 2;
        if (vehicle->timetable.items[middle].tick < tick)
            before = middle + 1;
        else
            end = middle;
    }
    return before < vehicle->timetable.count ? vehicle->timetable.items[before]
                                             : (vehicle_stop){NO_TICK, 0};
}

static throng_status compile_stops(const assembly *assembly, const draft_fixture *written,
                                   vehicle *vehicle) {
    const throng_vehicle_def *def = &written->vehicle;
    double tick_seconds = assembly->scenario->tick_seconds;
    bool is_too_frequent = def->every > 0 && exact_ticks(def->every, tick_seconds) < 1;
    vehicle_stop *stops =
        NEW_LIST(&assembly->domain->arena, &vehicle->timetable, def->timetable_count);
    TRY_MEMORY(assembly->error, stops);
    if (def->alighting > 0)
        vehicle->sets_down_before = def->last < 0 ? NO_TICK : tick_at(def->last, tick_seconds) + 1;
    for (size_t i = 0; i < def->timetable_count; i++) {
        stops[i] = (vehicle_stop){tick_at(def->timetable[i].at, tick_seconds),
                                  (uint64_t)def->timetable[i].value};
        is_too_frequent |= i > 0 && stops[i].tick == stops[i - 1].tick;
        if (stops[i].alighting > 0)
            vehicle->sets_down_before = stops[i].tick + 1;
    }
    return is_too_frequent ? REFUSE_AT(assembly->error, written->location,
                                       "a vehicle cannot arrive twice in one tick")
                           : THRONG_OK;
}

/* A host may have dropped some of the areas and entries, here and for a line of gates. */
static throng_status compile_vehicle(const assembly *assembly, const draft_fixture *written,
                                     uint32_t number) {
    throng_scenario *scenario = assembly->scenario;
    const throng_vehicle_def *def = &written->vehicle;
    vehicle *vehicle = &scenario->stations.vehicles[number];
    *vehicle = (struct vehicle){.every = def->every,
                                .first = def->first,
                                .last = def->last < 0 ? INFINITY : def->last,
                                .alighting = def->alighting,
                                .dwell_ticks = MAX(tick_at(def->dwell, scenario->tick_seconds), 1),
                                .room = def->capacity ? def->capacity - def->staying : UINT32_MAX,
                                .door_gap = 1 / (def->flow * scenario->tick_seconds)};
    vehicle_door *door =
        NEW_LIST(&assembly->domain->arena, &vehicle->doors, written->members.count);
    TRY_MEMORY(assembly->error, door);
    FOR_EACH(name, written->members) {
        *door = (vehicle_door){names_find(&scenario->area_names, *name),
                               names_find(&scenario->entry_names, *name)};
        if (door->area != THRONG_NONE) {
            scenario->venue.areas[door->area].is_vehicle_door = true;
            scenario->venue.areas[door->area].vehicle = number;
        }
        door++;
    }
    return compile_stops(assembly, written, vehicle);
}

static throng_status compile_gate_line(const assembly *assembly, const draft_fixture *written,
                                       uint32_t number) {
    numbers *areas = &assembly->scenario->stations.line_areas[number];
    TRY_MEMORY(assembly->error, areas->items = ARENA_NEW(&assembly->domain->arena, uint32_t,
                                                         written->members.count));
    FOR_EACH(name, written->members) {
        areas->items[areas->count] = names_find(&assembly->scenario->area_names, *name);
        areas->count += areas->items[areas->count] != THRONG_NONE;
    }
    return THRONG_OK;
}

throng_status compile_stations(const assembly *assembly) {
    const throng_scenario *scenario = assembly->scenario;
    stations *stations = &assembly->scenario->stations;
    arena *arena = &assembly->domain->arena;
    size_t count = assembly->builder->fixtures.count;
    TRY_MEMORY(assembly->error,
               count == 0 || ((stations->line_areas = ARENA_NEW(arena, numbers, count)) &&
                              (stations->vehicles = ARENA_NEW(arena, vehicle, count))));
    FOR_EACH(written, assembly->builder->fixtures) {
        if (names_find(&scenario->area_names, written->name) != THRONG_NONE ||
            names_find(&scenario->entry_names, written->name) != THRONG_NONE)
            return REFUSE_AT(assembly->error, written->location,
                             "an area or an entry is named '%.*s' too, so an event could not tell "
                             "them apart",
                             QUOTE(written->name));
        uint32_t number =
            names_add(written->is_vehicle ? &stations->vehicle_names : &stations->line_names, arena,
                      written->name);
        TRY_MEMORY(assembly->error, number != THRONG_NONE);
        TRY(written->is_vehicle ? compile_vehicle(assembly, written, number)
                                : compile_gate_line(assembly, written, number));
    }
    return THRONG_OK;
}

static const char *name_among(const names *names, uint32_t number) {
    return number < names->spellings.count ? names->spellings.items[number].start : NULL;
}

const char *throng_gate_line_name(const throng_scenario *scenario, uint32_t line) {
    return scenario ? name_among(&scenario->stations.line_names, line) : NULL;
}

const char *throng_vehicle_name(const throng_scenario *scenario, uint32_t vehicle) {
    return scenario ? name_among(&scenario->stations.vehicle_names, vehicle) : NULL;
}

bool throng_is_vehicle_door(const throng_scenario *scenario, throng_kind kind, uint32_t number) {
    if (!scenario || number >= throng_count(scenario, kind))
        return false;
    if (kind == THRONG_AREA)
        return scenario->venue.areas[number].is_vehicle_door;
    for (uint32_t i = 0; kind == THRONG_ENTRY && i < vehicle_count(&scenario->stations); i++)
        FOR_EACH(door, scenario->stations.vehicles[i].doors)
            if (door->entry == number)
                return true;
    return false;
}
