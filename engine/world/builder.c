/* The public calls that describe a scenario. */
#include "world/scenario.h"

#include <string.h>

/* Adds one definition as a whole or not at all. */
#define ADD(builder, call) (draft_begin(&(builder)->draft), draft_end(&(builder)->draft, (call)))

#define REQUIRE_DEF(error, builder, def)                                                           \
    REQUIRE(error, (builder) && (def) && (def)->size == sizeof *(def))

throng_status throng_builder_create(const throng_allocator *allocator, throng_builder **builder,
                                    throng_error *error) {
    REQUIRE(error, builder);
    throng_builder *created = *builder = create_with_memory(allocator, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    created->draft.arena.memory = &created->memory;
    created->title = "";
    created->tick_seconds = 0.1;
    return THRONG_OK;
}

void throng_builder_destroy(throng_builder *builder) {
    if (!builder)
        return;
    memory_release(&builder->memory, builder->entries.items);
    draft_release(&builder->draft);
    destroy_with_memory(builder);
}

throng_status throng_mark(throng_builder *builder, const void *address, uint32_t line,
                          uint32_t column, throng_error *error) {
    REQUIRE(error, builder);
    return VECTOR_PUSH(&builder->memory, &builder->draft.marks, (mark){address, {line, column}})
               ? THRONG_OK
               : OUT_OF_MEMORY(error);
}

static throng_status set_title(throng_builder *builder, const char *title, throng_error *error) {
    const char *copy = arena_text(&builder->draft.arena, title, strlen(title));
    if (!copy)
        return OUT_OF_MEMORY(error);
    builder->title = copy;
    return THRONG_OK;
}

throng_status throng_set_title(throng_builder *builder, const char *title, throng_error *error) {
    REQUIRE(error, builder && title);
    return ADD(builder, set_title(builder, title, error));
}

throng_status throng_set_tick(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, draft_check_number(&builder->draft, &seconds, 1e-6, 1e6, "a tick", error)));
    builder->tick_seconds = seconds;
    return THRONG_OK;
}

throng_status throng_add_fact(throng_builder *builder, const throng_fact_def *def,
                              throng_error *error) {
    REQUIRE_DEF(error, builder, def);
    return ADD(builder, draft_add_fact(&builder->draft, def, error));
}

throng_status throng_add_global(throng_builder *builder, const throng_global_def *def,
                                throng_error *error) {
    REQUIRE_DEF(error, builder, def);
    return ADD(builder, draft_add_global(&builder->draft, def, error));
}

throng_status throng_add_action(throng_builder *builder, const throng_action_def *def,
                                throng_error *error) {
    REQUIRE_DEF(error, builder, def);
    return ADD(builder, draft_add_action(&builder->draft, def, error));
}

throng_status throng_add_task(throng_builder *builder, const throng_task_def *def,
                              throng_error *error) {
    REQUIRE_DEF(error, builder, def);
    return ADD(builder, draft_add_task(&builder->draft, def, error));
}

throng_status throng_add_goal(throng_builder *builder, const char *goal, throng_error *error) {
    REQUIRE(error, builder && goal);
    range tags;
    return ADD(builder, draft_tags(&builder->draft, goal, AS_GOAL, &tags, error));
}

static throng_status read_states(draft *draft, const throng_entry_def *def, draft_state *states,
                                 throng_error *error) {
    double total = def->state_count == 0;
    for (size_t i = 0; i < def->state_count; i++) {
        TRY(draft_check_number(draft, &def->states[i].weight, 0, LARGEST_NUMBER, "a state's weight",
                               error));
        TRY(draft_tags(draft, def->states[i].facts, AS_START, &states[i].facts, error));
        total += states[i].weight = def->states[i].weight;
    }
    return total > 0 ? THRONG_OK
                     : REFUSE_AT(error, draft_place(draft, &def->states[0].weight),
                                 "some state must have a weight above 0");
}

static throng_status read_chances(draft *draft, const throng_entry_def *def, draft_chance *chances,
                                  throng_error *error) {
    for (size_t i = 0; i < def->chance_count; i++) {
        const throng_chance *chance = &def->chances[i];
        range tags;
        TRY(draft_check_number(draft, &chance->probability, 0, 1, "a chance", error));
        TRY(draft_tags(draft, chance->fact, AS_START, &tags, error));
        if (tags.count != 1 || draft->tags.items[tags.first].relation != IS_TRUE)
            return REFUSE_AT(error, draft_place(draft, chance->fact),
                             "a chance is of one fact being true, which '%.*s' is not",
                             QUOTE(text_of(chance->fact)));
        chances[i] = (draft_chance){chance->probability, tags.first};
    }
    return THRONG_OK;
}

static throng_status add_entry(throng_builder *builder, const throng_entry_def *def,
                               throng_error *error) {
    draft *draft = &builder->draft;
    text name = text_trim(text_of(def->name));
    TRY(check_name(name, draft_place(draft, def->name), error));
    TRY(draft_count_definition(draft, error));
    TRY(draft_check_number(draft, &def->rate, 0, LARGEST_NUMBER, "a rate", error));
    if (def->agents > THRONG_MAX_AGENTS)
        return REFUSE_AT(error, draft_place(draft, &def->agents),
                         "a world may have at most %d agents", THRONG_MAX_AGENTS);

    draft_state *states = ARENA_NEW(&draft->arena, draft_state, def->state_count);
    draft_chance *chances = ARENA_NEW(&draft->arena, draft_chance, def->chance_count);
    name.start = arena_text(&draft->arena, name.start, name.length);
    if (!states || !chances || !name.start)
        return OUT_OF_MEMORY(error);
    draft_entry entry = {.name = name,
                         .place = draft_place(draft, def->name),
                         .rate_place = draft_place(draft, &def->rate),
                         .states = states,
                         .chances = chances,
                         .state_count = (uint32_t)def->state_count,
                         .chance_count = (uint32_t)def->chance_count,
                         .agents = def->agents,
                         .rate = def->rate,
                         .then = def->then};
    TRY(draft_tags(draft, def->goals, AS_GOAL, &entry.goals, error));
    TRY(read_states(draft, def, states, error));
    TRY(read_chances(draft, def, chances, error));
    return VECTOR_PUSH(&builder->memory, &builder->entries, entry) ? THRONG_OK
                                                                   : OUT_OF_MEMORY(error);
}

throng_status throng_add_entry(throng_builder *builder, const throng_entry_def *def,
                               throng_error *error) {
    REQUIRE_DEF(error, builder, def);
    REQUIRE(error, (def->states || !def->state_count) && (def->chances || !def->chance_count));
    REQUIRE(error, def->then == THRONG_LEAVE || def->then == THRONG_STAY);
    return ADD(builder, add_entry(builder, def, error));
}
