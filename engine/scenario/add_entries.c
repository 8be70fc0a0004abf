/* The public calls that describe entries, and the kinds of agent that come in by them. */
#include "crowd/durations.h"
#include "scenario/builder.h"

static throng_status read_states(draft *draft, const throng_kind_def *def, draft_traits *traits,
                                 throng_error *error) {
    TRY_MEMORY(error, NEW_LIST(&draft->arena, &traits->states, def->state_count));
    double total = def->state_count == 0;
    for (size_t i = 0; i < def->state_count; i++) {
        TRY(draft_check_number(draft, &def->states[i].weight, 0, LARGEST_NUMBER, "a state's weight",
                               error));
        TRY(draft_tags(draft, def->states[i].facts, AS_START, &traits->states.items[i].facts,
                       error));
        total += traits->states.items[i].weight = def->states[i].weight;
    }
    return total > 0 ? THRONG_OK
                     : REFUSE_AT(error, draft_location(draft, &def->states[0].weight),
                                 "some state must have a weight above 0");
}

static throng_status read_chances(draft *draft, const throng_kind_def *def, draft_traits *traits,
                                  throng_error *error) {
    TRY_MEMORY(error, NEW_LIST(&draft->arena, &traits->chances, def->chance_count));
    for (size_t i = 0; i < def->chance_count; i++) {
        const throng_chance *chance = &def->chances[i];
        range tags;
        TRY(draft_check_number(draft, &chance->probability, 0, 1, "a chance", error));
        TRY(draft_tags(draft, chance->fact, AS_START, &tags, error));
        if (tags.count != 1 || draft->tags.items[tags.first].relation != IS_TRUE)
            return REFUSE_AT(error, draft_location(draft, chance->fact),
                             "a chance is of one fact being true, which '%.*s' is not",
                             QUOTE(text_of(chance->fact)));
        traits->chances.items[i] = (tagged){chance->probability, tags.first};
    }
    return THRONG_OK;
}

static throng_status read_groups(draft *draft, const throng_kind_def *def, draft_traits *traits,
                                 throng_error *error) {
    source_location location = draft_location(draft, def->group_weights);
    if (def->group_weight_count > THRONG_MAX_GROUP)
        return REFUSE_AT(error, location, "a group may have at most %d members", THRONG_MAX_GROUP);
    TRY_MEMORY(error, NEW_LIST(&draft->arena, &traits->group_weights, def->group_weight_count));
    double total = def->group_weight_count == 0;
    for (size_t i = 0; i < def->group_weight_count; i++) {
        TRY(draft_check_number(draft, &def->group_weights[i], 0, LARGEST_NUMBER, "a group's weight",
                               error));
        total += traits->group_weights.items[i] = def->group_weights[i];
    }
    return total > 0 ? THRONG_OK
                     : REFUSE_AT(error, location, "some size of group must have a weight above 0");
}

static throng_status read_goal_weights(draft *draft, const throng_kind_def *def,
                                       draft_traits *traits, throng_error *error) {
    if (def->goal_weight_count == 0)
        return THRONG_OK;
    REQUIRE(error, def->goal_weights);
    source_location location = draft_location(draft, def->goal_weights);
    size_t goal_count = 0;
    FOR_SLICE(tag, draft->tags.items, traits->goals)
        goal_count += !tag->joined;
    if (def->goal_weight_count != goal_count)
        return REFUSE_AT(error, location, "there are %zu goals, but %zu weights for them",
                         goal_count, def->goal_weight_count);
    TRY_MEMORY(error, NEW_LIST(&draft->arena, &traits->goal_weights, goal_count));
    double total = 0;
    for (size_t i = 0; i < goal_count; i++) {
        TRY(draft_check_number(draft, &def->goal_weights[i], 0, LARGEST_NUMBER, "a goal's weight",
                               error));
        total += traits->goal_weights.items[i] = def->goal_weights[i];
    }
    return total > 0 ? THRONG_OK
                     : REFUSE_AT(error, location, "some goal must have a weight above 0");
}

/* The speed is read in place, because marks go by address. */
static throng_status read_traits(draft *draft, const throng_kind_def *def,
                                 const throng_speed *speed, draft_traits *traits,
                                 throng_error *error) {
    REQUIRE(error, (def->states || !def->state_count) && (def->chances || !def->chance_count));
    REQUIRE(error, def->group_weights || !def->group_weight_count);
    TRY(draft_tags(draft, def->goals, AS_GOAL, &traits->goals, error));
    TRY(read_goal_weights(draft, def, traits, error));
    TRY(read_states(draft, def, traits, error));
    TRY(read_chances(draft, def, traits, error));
    TRY(read_groups(draft, def, traits, error));
    return draft_drawn(draft, speed, "a speed", &traits->speed, error);
}

/* The draws of a distribution that has no bounds are cut off at the limits instead. */
static throng_status read_radius(draft *draft, const throng_duration *def, throng_duration *radius,
                                 throng_error *error) {
    TRY(draft_drawn(draft, def, "a radius", radius, error));
    double least = radius->distribution == THRONG_EMPIRICAL ? INFINITY : radius->a;
    for (size_t i = 0; i < radius->value_count; i++)
        least = MIN(least, radius->values[i]);
    if (is_given(radius) && (least < THRONG_MIN_RADIUS || top_value(radius) > THRONG_MAX_RADIUS))
        return REFUSE_AT(error, draft_location(draft, &def->a), "a radius must be from %g to %g m",
                         THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    return THRONG_OK;
}

static throng_status add_kind(throng_builder *builder, const throng_kind_def *def,
                              throng_error *error) {
    draft *draft = &builder->draft;
    draft_kind kind = {.step_free = def->step_free, .ignores_crowds = def->ignores_crowds};
    TRY(draft_define(draft, def->name, AS_LABEL, &kind.own, error));
    TRY(draft_one_tag(draft, def->name, AS_START, &kind.fact, error));
    TRY(read_traits(draft, def, &def->speed, &kind.traits, error));
    TRY(draft_tags(draft, def->knows, AS_LABEL, &kind.knows, error));
    TRY(read_radius(draft, &def->radius, &kind.radius, error));
    return DRAFT_FILE(draft, &builder->kinds, kind, error);
}

throng_status throng_add_kind(throng_builder *builder, const throng_kind_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_kind());
    return ADD(builder, add_kind(builder, def, error));
}

throng_status draft_schedule(draft *draft, const throng_timed **schedule, size_t count,
                             bool of_agents, throng_error *error) {
    const throng_timed *rows = *schedule;
    REQUIRE(error, (rows || count == 0) && count <= THRONG_MAX_TAGS);
    for (size_t i = 0; i < count; i++) {
        TRY(draft_check_number(draft, &rows[i].at, i > 0 ? rows[i - 1].at : 0, LARGEST_NUMBER,
                               "this time, to keep the list in order,", error));
        TRY(draft_check_number(draft, &rows[i].value, 0,
                               of_agents ? THRONG_MAX_AGENTS : LARGEST_NUMBER,
                               of_agents ? "a number of agents" : "a rate", error));
        if (of_agents && rows[i].value != (double)(uint64_t)rows[i].value)
            return REFUSE_AT(error, draft_location(draft, &rows[i].value),
                             "%g is not a whole number of agents", rows[i].value);
    }
    *schedule = arena_copy(&draft->arena, rows, count, sizeof *rows);
    return MEMORY_STATUS(error, *schedule);
}

static throng_status read_kinds(draft *draft, const throng_entry_def *def, draft_entry *entry,
                                throng_error *error) {
    REQUIRE(error, (def->kinds || def->kind_count == 0) && def->kind_count <= UINT16_MAX);
    tagged *kinds = NEW_LIST(&draft->arena, &entry->kinds, def->kind_count);
    TRY_MEMORY(error, kinds);
    double total = def->kind_count == 0;
    for (size_t i = 0; i < def->kind_count; i++) {
        TRY(draft_check_number(draft, &def->kinds[i].weight, 0, LARGEST_NUMBER, "a kind's weight",
                               error));
        TRY(draft_one_tag(draft, def->kinds[i].kind, AS_LABEL, &kinds[i].tag, error));
        total += kinds[i].number = def->kinds[i].weight;
    }
    return total > 0 ? THRONG_OK
                     : REFUSE_AT(error, draft_location(draft, &def->kinds[0].weight),
                                 "some kind must have a weight above 0");
}

throng_status builder_add_entry(throng_builder *builder, const throng_entry_def *def,
                                throng_error *error) {
    draft *draft = &builder->draft;
    draft_entry entry = {.def = *def, .rate_location = draft_location(draft, &def->rate)};
    TRY(draft_define(draft, def->name, AS_LABEL, &entry.own, error));
    TRY(draft_check_number(draft, &def->rate, 0, LARGEST_NUMBER, "a rate", error));
    if (def->agents > THRONG_MAX_AGENTS)
        return REFUSE_AT(error, draft_location(draft, &def->agents),
                         "a world may have at most %d agents", THRONG_MAX_AGENTS);
    const throng_kind_def traits = {.goals = def->goals,
                                    .states = def->states,
                                    .state_count = def->state_count,
                                    .chances = def->chances,
                                    .chance_count = def->chance_count,
                                    .group_weights = def->group_weights,
                                    .group_weight_count = def->group_weight_count,
                                    .goal_weights = def->goal_weights,
                                    .goal_weight_count = def->goal_weight_count};
    TRY(read_traits(draft, &traits, &def->speed, &entry.traits, error));
    TRY(read_kinds(draft, def, &entry, error));
    TRY(draft_schedule(draft, &entry.def.rates, def->rate_count, false, error));
    TRY(draft_schedule(draft, &entry.def.timetable, def->timetable_count, true, error));
    TRY(draft_drawn(draft, &def->delay, "a delay", &entry.def.delay, error));
    TRY(draft_shape(draft, &def->shape, &entry.def.shape, error));
    throng_status status = draft_population(draft, &def->population, &entry.table, error);
    if (status == THRONG_OK)
        status = DRAFT_FILE(draft, &builder->entries, entry, error);
    if (status != THRONG_OK)
        population_table_release(entry.table);
    return status;
}

throng_status throng_add_entry(throng_builder *builder, const throng_entry_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_entry());
    REQUIRE(error, def->then == THRONG_LEAVE || def->then == THRONG_STAY);
    return ADD(builder, builder_add_entry(builder, def, error));
}
