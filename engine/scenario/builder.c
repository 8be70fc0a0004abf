/* The public calls that describe a scenario. */
#include "scenario/builder.h"
#include "throng/targets.h"

#include "domain/lookup.h"

#include <string.h>

throng_status throng_builder_create(const throng_allocator *allocator, throng_builder **builder,
                                    throng_error *error) {
    REQUIRE(error, builder);
    throng_builder *created = *builder = create_with_memory(allocator, sizeof *created);
    TRY_MEMORY(error, created);
    created->draft.arena.memory = &created->memory;
    created->title = created->host = "";
    created->tick_seconds = 0.1;
    return THRONG_OK;
}

void throng_builder_destroy(throng_builder *builder) {
    if (!builder)
        return;
    FOR_EACH(entry, builder->entries)
        population_table_release(entry->table);
    RELEASE_ALL(&builder->memory, builder->kinds.items, builder->entries.items,
                builder->areas.items, builder->events.items, builder->fixtures.items,
                builder->measures.items, builder->floor.parts.items, builder->floor.grounds.items,
                builder->floor.stairs.items, builder->floor.lanes.items);
    mind_draft *mind = &builder->mind;
    FOR_EACH(diagram, mind->diagrams)
        throng_diagram_release(*diagram);
    RELEASE_ALL(&builder->memory, mind->attributes.items, mind->fields.items, mind->senses.items,
                mind->rules.items, mind->deciders.items, mind->diagrams.items);
    draft_release(&builder->draft);
    destroy_with_memory(builder);
}

throng_status throng_mark(throng_builder *builder, const void *address, uint32_t line,
                          uint32_t column, throng_error *error) {
    REQUIRE(error, builder);
    return MEMORY_STATUS(error, VECTOR_PUSH(&builder->memory, &builder->draft.marks,
                                            (mark){address, {line, column}}));
}

static throng_status keep_text(throng_builder *builder, const char *given, const char **kept,
                               throng_error *error) {
    const char *copy = arena_text(&builder->draft.arena, given, strlen(given));
    TRY(ADD(builder, MEMORY_STATUS(error, copy)));
    *kept = copy;
    return THRONG_OK;
}

throng_status throng_set_title(throng_builder *builder, const char *title, throng_error *error) {
    REQUIRE(error, builder && title);
    return keep_text(builder, title, &builder->title, error);
}

throng_status throng_set_host(throng_builder *builder, const char *host, throng_error *error) {
    REQUIRE(error, builder && host);
    return keep_text(builder, host, &builder->host, error);
}

static throng_status add_warning(draft *draft, const char *message, throng_error *error) {
    const throng_error *warning = WARNING(draft_location(draft, NULL), "%s", message);
    return MEMORY_STATUS(error, draft->warnings.count == MOST_WARNINGS ||
                                    VECTOR_PUSH(draft->arena.memory, &draft->warnings, *warning));
}

throng_status throng_add_warning(throng_builder *builder, const char *message,
                                 throng_error *error) {
    REQUIRE(error, builder && message);
    return ADD(builder, add_warning(&builder->draft, message, error));
}

throng_status throng_set_normaliser(throng_builder *builder, throng_normaliser *normaliser,
                                    throng_error *error) {
    REQUIRE(error, builder);
    builder->draft.normaliser = normaliser;
    return THRONG_OK;
}

throng_status throng_set_tick(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, draft_check_number(&builder->draft, &seconds, 1e-6, 1e6, "a tick", error)));
    builder->tick_seconds = seconds;
    return THRONG_OK;
}

throng_status throng_add_fact(throng_builder *builder, const throng_fact_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_fact());
    return ADD(builder, draft_add_fact(&builder->draft, def, error));
}

throng_status throng_add_target(throng_builder *builder, const char *name, throng_error *error) {
    REQUIRE(error, builder && name);
    return ADD(builder, draft_add_target(&builder->draft, name, error));
}

throng_status throng_add_global(throng_builder *builder, const throng_global_def *def,
                                throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_global());
    return ADD(builder, draft_add_global(&builder->draft, def, error));
}

throng_status throng_add_action(throng_builder *builder, const throng_action_def *def,
                                throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_action());
    return ADD(builder, draft_add_action(&builder->draft, def, error));
}

throng_status throng_add_task(throng_builder *builder, const throng_task_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_task());
    return ADD(builder, draft_add_task(&builder->draft, def, error));
}

throng_status throng_add_search(throng_builder *builder, const throng_search_def *def,
                                throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_search());
    return ADD(builder, draft_add_search(&builder->draft, def, error));
}

throng_status throng_add_goal(throng_builder *builder, const char *goal, throng_error *error) {
    REQUIRE(error, builder && goal);
    range tags;
    return ADD(builder, draft_tags(&builder->draft, goal, AS_GOAL, &tags, error));
}

static bool drop_entry(throng_builder *builder, text name) {
    FOR_EACH(entry, builder->entries) {
        if (text_same(draft_name(&builder->draft, entry->own)->name, name)) {
            population_table_release(entry->table);
            break;
        }
    }
    return DRAFT_DROP(&builder->draft, &builder->entries, name);
}

static bool drop(throng_builder *builder, throng_kind kind, text name) {
    draft *draft = &builder->draft;
    switch (kind) {
    case THRONG_GLOBAL:
        return DRAFT_DROP(draft, &draft->globals, name);
    case THRONG_ACTION:
        return DRAFT_DROP(draft, &draft->actions, name);
    case THRONG_TASK:
        return DRAFT_DROP(draft, &draft->tasks, name);
    case THRONG_AGENT_KIND:
        return DRAFT_DROP(draft, &builder->kinds, name);
    case THRONG_ENTRY:
        return drop_entry(builder, name);
    case THRONG_AREA:
        return DRAFT_DROP(draft, &builder->areas, name);
    case THRONG_EVENT:
        return DRAFT_DROP(draft, &builder->events, name);
    case THRONG_ATTRIBUTE:
        return DRAFT_DROP(draft, &builder->mind.attributes, name);
    case THRONG_FIELD:
        return DRAFT_DROP(draft, &builder->mind.fields, name);
    case THRONG_DECIDER:
        return DRAFT_DROP(draft, &builder->mind.deciders, name);
    case THRONG_TARGET:
        return DRAFT_DROP(draft, &draft->targets, name);
    default:
        return false;
    }
}

throng_status throng_drop(throng_builder *builder, throng_kind kind, const char *name,
                          throng_error *error) {
    REQUIRE(error, builder && name && is_kind(kind) && kind != THRONG_FACT && kind != THRONG_GOAL &&
                       kind != THRONG_CHOICE && kind != THRONG_GOOD);
    name_buffer buffer;
    text wanted = normal_name(builder->draft.normaliser, text_trim(text_of(name)), &buffer);
    if (wanted.length == 0 || !drop(builder, kind, wanted))
        return REFUSE(error, "'%.*s' is not %s", QUOTE(wanted), kind_phrase(kind));
    return THRONG_OK;
}

throng_status draft_check_shape(const draft *draft, const throng_shape *def, throng_error *error) {
    REQUIRE(error, (def->xy || def->corner_count == 0) && def->corner_count <= THRONG_MAX_TAGS);
    for (size_t i = 0; i < 2 * def->corner_count; i++)
        TRY(draft_check_number(draft, &def->xy[i], -FURTHEST_COORDINATE, FURTHEST_COORDINATE,
                               "a coordinate", error));
    return THRONG_OK;
}

throng_status draft_shape(draft *draft, const throng_shape *def, throng_shape *copy,
                          throng_error *error) {
    TRY(draft_check_shape(draft, def, error));
    *copy = *def;
    copy->xy = arena_copy(&draft->arena, def->xy, def->corner_count, 2 * sizeof(double));
    return MEMORY_STATUS(error, copy->xy);
}

throng_status draft_drawn(draft *draft, const throng_duration *def, const char *what,
                          throng_duration *copy, throng_error *error) {
    if (def->distribution == THRONG_HOST)
        return REFUSE_AT(error, draft_location(draft, &def->a), "%s cannot be 'host'", what);
    return draft_duration(draft, def, what, copy, error);
}
