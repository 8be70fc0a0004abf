#include "domain/draft.h"

#include <stdlib.h>

static int by_address(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)((const mark *)a)->address;
    uintptr_t right = (uintptr_t)((const mark *)b)->address;
    return (left > right) - (left < right);
}

void draft_begin(draft *draft) {
    if (draft->marks.count > 0)
        qsort(draft->marks.items, draft->marks.count, sizeof(mark), by_address);
}

throng_status draft_end(draft *draft, throng_status status) {
    draft->marks.count = 0;
    if (status == THRONG_OK)
        draft->kept_tag_count = draft->tags.count;
    draft->tags.count = draft->kept_tag_count;
    return status;
}

static const mark *find_mark(const draft *draft, const void *address) {
    mark wanted = {.address = address};
    if (draft->marks.count == 0)
        return NULL;
    return bsearch(&wanted, draft->marks.items, draft->marks.count, sizeof wanted, by_address);
}

place draft_place(const draft *draft, const void *address) {
    const mark *found = find_mark(draft, address);
    if (!found)
        found = find_mark(draft, NULL);
    return found ? found->place : (place){0};
}

throng_status draft_check_number(const draft *draft, const double *number, double least,
                                 double most, const char *what, throng_error *error) {
    if (*number >= least && *number <= most)
        return THRONG_OK;
    return REFUSE_AT(error, draft_place(draft, number), "%s must be from %g to %g, not %g", what,
                     least, most, *number);
}

throng_status draft_count_definition(draft *draft, throng_error *error) {
    if (draft->definition_count == THRONG_MAX_DEFINITIONS)
        return REFUSE_AT(error, draft_place(draft, NULL),
                         "a scenario may have at most %d definitions", THRONG_MAX_DEFINITIONS);
    draft->definition_count++;
    return THRONG_OK;
}

static throng_status keep_tag(draft *draft, tag tag, throng_error *error) {
    if (draft->tags.count == THRONG_MAX_TAGS)
        return REFUSE_AT(error, tag.place, "a scenario may have at most %d tags", THRONG_MAX_TAGS);
    tag.name.start = arena_text(&draft->arena, tag.name.start, tag.name.length);
    if (!tag.name.start || !VECTOR_PUSH(draft->arena.memory, &draft->tags, tag))
        return OUT_OF_MEMORY(error);
    return THRONG_OK;
}

throng_status draft_tags(draft *draft, const char *list, role role, range *tags,
                         throng_error *error) {
    *tags = (range){.first = (uint32_t)draft->tags.count};
    tag_reader reader = tag_reader_of(list, role);
    place place = draft_place(draft, list);
    tag tag;
    for (text written; tag_next(&reader, &tag, &written); tags->count++) {
        const mark *own = find_mark(draft, written.start);
        tag.place = place = own ? own->place : place;
        TRY(tag_parse(&tag, written, error));
        TRY(keep_tag(draft, tag, error));
    }
    return THRONG_OK;
}

static throng_status define(draft *draft, const char *name, role role, uint32_t *number,
                            throng_error *error) {
    tag tag = {text_trim(text_of(name)), draft_place(draft, name), .role = (uint8_t)role};
    if (role == DEFINES_GLOBAL && tag.name.length > 0 && tag.name.start[0] == '#')
        tag.name = text_after(tag.name, 1);
    TRY(check_name(tag.name, tag.place, error));
    TRY(draft_count_definition(draft, error));
    *number = (uint32_t)draft->tags.count;
    return keep_tag(draft, tag, error);
}

throng_status draft_add_fact(draft *draft, const throng_fact_def *def, throng_error *error) {
    if (def->most < 1 || def->most > THRONG_MAX_COUNTER)
        return REFUSE_AT(error, draft_place(draft, &def->most),
                         "the top of a counter's range must be from 1 to %d", THRONG_MAX_COUNTER);
    uint32_t name;
    TRY(define(draft, def->name, DEFINES_FACT, &name, error));
    draft->tags.items[name].amount = def->most;
    return THRONG_OK;
}

throng_status draft_add_global(draft *draft, const throng_global_def *def, throng_error *error) {
    REQUIRE(error, def->timer || def->timer_count == 0);
    draft_global global = {.starts = def->starts,
                           .timer_count = def->timer_count,
                           .timer_place = draft_place(draft, def->timer)};
    TRY(define(draft, def->name, DEFINES_GLOBAL, &global.name, error));
    for (size_t i = 0; i < def->timer_count; i++)
        TRY(draft_check_number(draft, &def->timer[i], 0, LARGEST_NUMBER, "a timer's span", error));
    global.timer = arena_copy(&draft->arena, def->timer, def->timer_count, sizeof(double));
    if (!global.timer || !VECTOR_PUSH(draft->arena.memory, &draft->globals, global))
        return OUT_OF_MEMORY(error);
    return THRONG_OK;
}

static throng_status check_duration(const draft *draft, const throng_duration *takes,
                                    throng_error *error) {
    REQUIRE(error, (unsigned)takes->distribution <= THRONG_HOST);
    TRY(draft_check_number(draft, &takes->a, 0, LARGEST_NUMBER, "a duration", error));
    if (takes->distribution == THRONG_UNIFORM)
        TRY(draft_check_number(draft, &takes->b, takes->a, LARGEST_NUMBER,
                               "the end of this range of durations", error));
    return THRONG_OK;
}

throng_status draft_add_action(draft *draft, const throng_action_def *def, throng_error *error) {
    draft_action action = {
        .takes = def->takes, .takes_place = draft_place(draft, &def->takes.a), .cost = def->cost};
    TRY(define(draft, def->name, DEFINES_ACTION, &action.name, error));
    TRY(draft_tags(draft, def->needs, AS_NEED, &action.needs, error));
    TRY(draft_tags(draft, def->during, AS_NEED, &action.during, error));
    TRY(draft_tags(draft, def->gives, AS_EFFECT, &action.gives, error));
    TRY(draft_tags(draft, def->awaits, AS_AWAITED, &action.awaits, error));
    TRY(check_duration(draft, &def->takes, error));
    TRY(draft_check_number(draft, &def->cost, 0, LARGEST_NUMBER, "a cost", error));
    return VECTOR_PUSH(draft->arena.memory, &draft->actions, action) ? THRONG_OK
                                                                     : OUT_OF_MEMORY(error);
}

static throng_status read_method(draft *draft, const throng_method_def *def, bool weighed,
                                 draft_method *method, throng_error *error) {
    TRY(draft_count_definition(draft, error));
    TRY(draft_tags(draft, def->needs, AS_NEED, &method->needs, error));
    TRY(draft_tags(draft, def->steps, AS_STEP, &method->steps, error));
    if (weighed)
        TRY(draft_check_number(draft, &def->weight, 1 / LARGEST_NUMBER, LARGEST_NUMBER,
                               "a method's weight", error));
    method->weight = weighed ? def->weight : 1;
    return THRONG_OK;
}

throng_status draft_add_task(draft *draft, const throng_task_def *def, throng_error *error) {
    REQUIRE(error, (unsigned)def->choose <= THRONG_BY_WEIGHT);
    draft_task task = {.method_count = (uint32_t)def->method_count, .choose = def->choose};
    TRY(define(draft, def->name, DEFINES_TASK, &task.name, error));
    if (!def->methods || def->method_count == 0)
        return REFUSE_AT(error, draft_place(draft, def->name), "the task '%s' has no methods",
                         def->name);
    draft_method *methods = ARENA_NEW(&draft->arena, draft_method, def->method_count);
    if (!methods)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < def->method_count; i++)
        TRY(read_method(draft, &def->methods[i], def->choose != THRONG_BY_ORDER, &methods[i],
                        error));
    task.methods = methods;
    return VECTOR_PUSH(draft->arena.memory, &draft->tasks, task) ? THRONG_OK : OUT_OF_MEMORY(error);
}

void draft_release(draft *draft) {
    memory *memory = draft->arena.memory;
    memory_release(memory, draft->tags.items);
    memory_release(memory, draft->globals.items);
    memory_release(memory, draft->actions.items);
    memory_release(memory, draft->tasks.items);
    memory_release(memory, draft->marks.items);
    arena_release(&draft->arena);
}
