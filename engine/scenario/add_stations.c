/* The public calls that describe gate lines and vehicles, each as several plainer definitions. */
#include "scenario/builder.h"

#include <stdio.h>

#define GATE_INSET 0.45 /* From each end of a passage to its area, so the next waits inside. */
#define DOOR_DEPTH 1.0  /* A door's shape reaches this far to each side of the platform's edge. */
#define LONGEST_DWELL 86400.0

/* A straight line, from which rectangles are measured. */
typedef struct baseline {
    throng_point start, along, across;
    double length;
} baseline;

typedef struct corners {
    throng_point points[4];
} corners;

static baseline baseline_of(throng_point from, throng_point to) {
    double east = to.x - from.x, north = to.y - from.y, length = sqrt(east * east + north * north);
    throng_point along = {east / length, north / length};
    return (baseline){from, along, {-along.y, along.x}, length};
}

static corners rectangle_on(baseline line, double begin, double end, double half_depth) {
    corners made;
    for (int i = 0; i < 4; i++) {
        double along = i == 1 || i == 2 ? end : begin, across = i < 2 ? -half_depth : half_depth;
        made.points[i] =
            (throng_point){line.start.x + line.along.x * along + line.across.x * across,
                           line.start.y + line.along.y * along + line.across.y * across};
    }
    return made;
}

static throng_status check_ends(const draft *draft, const throng_point *from,
                                const throng_point *to, throng_error *error) {
    TRY(draft_check_shape(draft, &(throng_shape){&from->x, 1}, error));
    return draft_check_shape(draft, &(throng_shape){&to->x, 1}, error);
}

static throng_status check_count(const draft *draft, const void *address, double count, double most,
                                 const char *what, throng_error *error) {
    if (count >= 1 && count <= most)
        return THRONG_OK;
    return REFUSE_AT(error, draft_location(draft, address),
                     "the number of %s must be from 1 to %g, not %g", what, most, count);
}

static throng_status name_fixture(draft *draft, const char *written, uint32_t members,
                                  draft_fixture *fixture, throng_error *error) {
    name_buffer buffer;
    text name = text_trim(text_of(written));
    fixture->location = draft_location(draft, written);
    TRY(check_name(name, fixture->location, error));
    name = normal_name(draft->normaliser, name, &buffer);
    fixture->name = (text){arena_text(&draft->arena, name.start, name.length), name.length};
    TRY_MEMORY(error, fixture->name.start && NEW_LIST(&draft->arena, &fixture->members, members));
    char last = name.start[name.length - 1], numbered[THRONG_MAX_NAME_BYTES + 16];
    for (uint32_t i = 0; i < members; i++) {
        size_t length = (size_t)snprintf(numbered, sizeof numbered, "%s%s%u", fixture->name.start,
                                         last >= '0' && last <= '9' ? "_" : "", i + 1);
        fixture->members.items[i] = (text){arena_text(&draft->arena, numbered, length), length};
        TRY_MEMORY(error, fixture->members.items[i].start);
    }
    return THRONG_OK;
}

static throng_status add_piece(throng_builder *builder, uint32_t level, const char *name,
                               corners shape, throng_ground_state state, throng_error *error) {
    throng_ground_def def = throng_default_ground();
    def.name = name;
    def.level = level;
    def.shape = (throng_polygons){.points = shape.points, .point_count = LENGTH(shape.points)};
    def.state = state;
    return builder_add_ground(builder, def, error);
}

static throng_status add_barrier(throng_builder *builder, const throng_gate_line_def *def,
                                 double begin, double end, throng_error *error) {
    if (end - begin < 0.01)
        return THRONG_OK;
    return add_piece(builder, def->level, NULL,
                     rectangle_on(baseline_of(def->from, def->to), begin, end, def->depth / 2),
                     (throng_ground_state){.cost = 1, .closed = true}, error);
}

static throng_status add_gate(throng_builder *builder, const throng_gate_line_def *def,
                              const char *name, double begin, bool is_reversed,
                              throng_error *error) {
    baseline line = baseline_of(def->from, def->to);
    double across = def->way.x * line.across.x + def->way.y * line.across.y;
    double sign = across == 0 ? 0 : (across < 0) == is_reversed ? 1 : -1;
    TRY(add_piece(
        builder, def->level, name, rectangle_on(line, begin, begin + def->width, def->depth / 2),
        (throng_ground_state){1, {sign * line.across.x, sign * line.across.y}, def->closed},
        error));
    corners shape = rectangle_on(line, begin, begin + def->width, def->depth / 2 - GATE_INSET);
    throng_area_def area = throng_default_area();
    area.name = name;
    area.actions = def->actions;
    area.shape = (throng_shape){&shape.points->x, LENGTH(shape.points)};
    area.level = def->level;
    area.capacity = 1;
    area.closed = def->closed;
    return builder_add_area(builder, &area, error);
}

static throng_status check_gate_line(const draft *draft, const throng_gate_line_def *def,
                                     throng_error *error) {
    TRY(check_ends(draft, &def->from, &def->to, error));
    TRY(check_count(draft, &def->gates, def->gates, THRONG_MAX_GATES, "gates", error));
    TRY(draft_check_number(draft, &def->width, 0.5, 2, "a gate's width", error));
    TRY(draft_check_number(draft, &def->depth, 1.4, 6, "a gate's depth", error));
    TRY(draft_check_number(draft, &def->spacing, 0.1, 5, "the spacing of gates", error));
    baseline line = baseline_of(def->from, def->to);
    double needed = def->gates * (def->width + def->spacing) - def->spacing;
    if (needed > line.length + 1e-6)
        return REFUSE_AT(error, draft_location(draft, &def->gates),
                         "%u gates need %.4g m, but the line is %.4g m long", def->gates, needed,
                         line.length);
    double across = fabs(def->way.x * line.across.x + def->way.y * line.across.y);
    double size = fabs(def->way.x) + fabs(def->way.y);
    if (!(across >= 0.1 * size && isfinite(size)))
        return REFUSE_AT(error, draft_location(draft, &def->way),
                         "the way must lead across the line of gates, not along it");
    if (def->reversed > 0 && size == 0)
        return REFUSE_AT(error, draft_location(draft, &def->reversed),
                         "only the gates of a line that has a 'way' can be reversed");
    if (def->reversed > def->gates)
        return REFUSE_AT(error, draft_location(draft, &def->reversed),
                         "%u gates cannot be reversed, since the line has only %u", def->reversed,
                         def->gates);
    return THRONG_OK;
}

static throng_status add_gate_line(throng_builder *builder, const throng_gate_line_def *def,
                                   throng_error *error) {
    draft_fixture fixture = {.grounds.first = (uint32_t)builder->floor.grounds.count};
    TRY(check_gate_line(&builder->draft, def, error));
    TRY(name_fixture(&builder->draft, def->name, def->gates, &fixture, error));
    double length = baseline_of(def->from, def->to).length, pitch = def->width + def->spacing;
    double first = (length - def->gates * pitch + def->spacing) / 2, built = 0;
    for (uint32_t i = 0; i < def->gates; i++) {
        TRY(add_barrier(builder, def, built, first + i * pitch, error));
        TRY(add_gate(builder, def, fixture.members.items[i].start, first + i * pitch,
                     i >= def->gates - def->reversed, error));
        built = first + i * pitch + def->width;
    }
    TRY(add_barrier(builder, def, built, length, error));
    fixture.grounds.count = (uint32_t)builder->floor.grounds.count - fixture.grounds.first;
    return MEMORY_STATUS(error, VECTOR_PUSH(&builder->memory, &builder->fixtures, fixture));
}

static bool lets_anyone_off(const throng_vehicle_def *def) {
    bool lets_off = def->alighting > 0;
    FOR_ARRAY(stop, def->timetable, def->timetable_count)
        lets_off |= stop->value > 0;
    return lets_off;
}

static const char *find_fault(const throng_vehicle_def *def) {
    if ((def->every > 0) == (def->timetable_count > 0))
        return "a vehicle needs either a time between arrivals ('every') or a timetable";
    if (def->timetable_count > 0 && (def->alighting > 0 || def->first > 0 || def->last >= 0))
        return "a timetable says when a vehicle comes and how many get off, so it cannot have "
               "'first', 'last' or 'alighting' too";
    if (def->doors > 0 && def->shape_count > 0)
        return "a vehicle has either a number of doors or their shapes";
    if (text_trim(text_of(def->actions)).length == 0 && !lets_anyone_off(def))
        return "nobody gets on or off this vehicle; give it an action, or some who alight";
    return NULL;
}

static throng_status check_vehicle(const draft *draft, const throng_vehicle_def *def,
                                   throng_error *error) {
    TRY(check_count(draft, &def->doors, def->doors + (double)def->shape_count, THRONG_MAX_DOORS,
                    "doors", error));
    TRY(check_ends(draft, &def->from, &def->to, error));
    TRY(draft_check_number(draft, &def->door_width, 0.5, 10, "a door's width", error));
    TRY(draft_check_number(draft, &def->flow, 0.001, 1000, "a door's flow", error));
    TRY(draft_check_number(draft, &def->every, 0, LARGEST_NUMBER, "an interval", error));
    TRY(draft_check_number(draft, &def->first, 0, LARGEST_NUMBER, "a time", error));
    TRY(draft_check_number(draft, &def->last, -LARGEST_NUMBER, LARGEST_NUMBER, "a time", error));
    TRY(draft_check_number(draft, &def->dwell, 0, LONGEST_DWELL, "a dwell time", error));
    double most = (double)def->alighting, length = baseline_of(def->from, def->to).length;
    FOR_ARRAY(stop, def->timetable, def->timetable_count)
        most = MAX(most, stop->value);
    if (most > THRONG_MAX_ALIGHTING)
        return REFUSE_AT(error, draft_location(draft, &def->alighting),
                         "at most %d may get off a vehicle", THRONG_MAX_ALIGHTING);
    const char *fault = find_fault(def);
    if (fault)
        return REFUSE_AT(error, draft_location(draft, NULL), "%s", fault);
    if (def->every > 0 && def->every < def->dwell)
        return REFUSE_AT(error, draft_location(draft, &def->every),
                         "a vehicle cannot dwell for longer than the time between arrivals");
    if (def->last >= 0 && def->last < def->first)
        return REFUSE_AT(error, draft_location(draft, &def->last),
                         "a vehicle's last arrival cannot come before its first");
    if (def->capacity > 0 && def->staying > def->capacity)
        return REFUSE_AT(error, draft_location(draft, &def->staying),
                         "more cannot stay on a vehicle than its capacity");
    if (def->doors * def->door_width > length)
        return REFUSE_AT(error, draft_location(draft, &def->doors),
                         "%u doors need %.4g m, but it is %.4g m from 'from' to 'to'", def->doors,
                         def->doors * def->door_width, length);
    return THRONG_OK;
}

static throng_status add_door(throng_builder *builder, const throng_vehicle_def *def,
                              const char *name, throng_shape shape, throng_error *error) {
    throng_area_def area = throng_default_area();
    throng_entry_def entry = throng_default_entry();
    area.name = entry.name = name;
    area.shape = entry.shape = shape;
    area.level = entry.level = def->level;
    area.actions = def->actions;
    area.flow = def->flow;
    entry.goals = def->goals;
    entry.goal_weights = def->goal_weights;
    entry.goal_weight_count = def->goal_weight_count;
    entry.kinds = def->kinds;
    entry.kind_count = def->kind_count;
    entry.speed = def->speed;
    if (text_trim(text_of(def->actions)).length > 0)
        TRY(builder_add_area(builder, &area, error));
    return lets_anyone_off(def) ? builder_add_entry(builder, &entry, error) : THRONG_OK;
}

static throng_status add_vehicle(throng_builder *builder, const throng_vehicle_def *def,
                                 throng_error *error) {
    draft *draft = &builder->draft;
    draft_fixture fixture = {.is_vehicle = true, .vehicle = *def};
    TRY(draft_schedule(draft, &fixture.vehicle.timetable, def->timetable_count, true, error));
    TRY(check_vehicle(draft, def, error));
    TRY(name_fixture(draft, def->name, def->doors + (uint32_t)def->shape_count, &fixture, error));
    for (uint32_t i = 0; i < def->shape_count; i++)
        TRY(add_door(builder, def, fixture.members.items[i].start, def->shapes[i], error));
    for (uint32_t i = 0; i < def->doors; i++) {
        baseline edge = baseline_of(def->from, def->to);
        double begin = edge.length * (i + 0.5) / def->doors - def->door_width / 2;
        corners door = rectangle_on(edge, begin, begin + def->door_width, DOOR_DEPTH);
        TRY(add_door(builder, def, fixture.members.items[i].start,
                     (throng_shape){&door.points->x, LENGTH(door.points)}, error));
    }
    return MEMORY_STATUS(error, VECTOR_PUSH(&builder->memory, &builder->fixtures, fixture));
}

typedef struct builder_counts {
    size_t areas, entries, grounds, definitions;
} builder_counts;

/* The parts go last in their lists, and not where something has just been dropped. */
static builder_counts begin_parts(throng_builder *builder) {
    builder->draft.last_dropped.list = NULL;
    return (builder_counts){builder->areas.count, builder->entries.count,
                            builder->floor.grounds.count, builder->draft.definition_count};
}

/* Takes back the parts that were added before a failure. */
static throng_status end_parts(throng_builder *builder, builder_counts before,
                               throng_status status) {
    if (status != THRONG_OK) {
        builder->areas.count = before.areas;
        builder->entries.count = before.entries;
        builder->floor.grounds.count = before.grounds;
        builder->draft.definition_count = before.definitions;
    }
    return status;
}

throng_status throng_add_gate_line(throng_builder *builder, const throng_gate_line_def *def,
                                   throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_gate_line());
    builder_counts before = begin_parts(builder);
    return end_parts(builder, before, ADD(builder, add_gate_line(builder, def, error)));
}

throng_status throng_add_vehicle(throng_builder *builder, const throng_vehicle_def *def,
                                 throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_vehicle());
    REQUIRE(error, def->shapes || def->shape_count == 0);
    builder_counts before = begin_parts(builder);
    return end_parts(builder, before, ADD(builder, add_vehicle(builder, def, error)));
}
