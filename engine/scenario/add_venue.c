/* The public calls that describe areas and events. */
#include "scenario/compile_area.h"

throng_status draft_area_def(draft *draft, const throng_area_def *def, bool is_named,
                             draft_area *area, throng_error *error) {
    REQUIRE(error, (unsigned)def->when_closed <= THRONG_WAIT_THERE);
    *area = (draft_area){.def = *def};
    TRY(draft_define(draft, def->name, is_named ? AS_LABEL : DROPPED, &area->own, error));
    TRY(draft_tags(draft, def->actions, AS_ACTION, &area->actions, error));
    TRY(draft_tags(draft, def->priority, AS_NEED, &area->priority, error));
    TRY(draft_tags(draft, def->released_by, AS_ACTION, &area->released_by, error));
    TRY(draft_tags(draft, def->batch_when, AS_NEED, &area->batch_when, error));
    TRY(draft_shape(draft, &def->shape, &area->def.shape, error));
    TRY(draft_shape(draft, &def->line, &area->def.line, error));
    TRY(draft_check_number(draft, &def->weight, 1 / LARGEST_NUMBER, LARGEST_NUMBER,
                           "an area's weight", error));
    TRY(draft_check_number(draft, &def->flow, 0, LARGEST_NUMBER, "a flow", error));
    TRY(draft_check_number(draft, &def->batch_every, 0, LARGEST_NUMBER, "the time between batches",
                           error));
    TRY(draft_goods(draft, def->stock, def->stock_count, THRONG_MAX_STOCK, &area->stock, error));
    if (area->actions.count == 0 && !is_named)
        return REFUSE(error, "the area has no action");
    if (area->actions.count == 0)
        return REFUSE_AT(error, draft_location(draft, def->name), "the area '%s' has no action",
                         def->name);
    if (area->priority.count > MOST_PRIORITIES)
        return REFUSE_AT(error, draft_location(draft, def->priority),
                         "an area may have at most %d priorities", MOST_PRIORITIES);
    if (area->batch_when.count > 1)
        return REFUSE_AT(error, draft_location(draft, def->batch_when),
                         "a batch can wait for only one global");
    return THRONG_OK;
}

throng_status builder_add_area(throng_builder *builder, const throng_area_def *def,
                               throng_error *error) {
    draft_area area;
    TRY(draft_area_def(&builder->draft, def, true, &area, error));
    return DRAFT_FILE(&builder->draft, &builder->areas, area, error);
}

throng_status throng_add_area(throng_builder *builder, const throng_area_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_area());
    return ADD(builder, builder_add_area(builder, def, error));
}

static throng_status read_event_tags(draft *draft, const throng_event_def *def, draft_event *event,
                                     throng_error *error) {
    const struct {
        const char *list;
        role role;
        bool is_effect;
        range *tags;
    } lists[] = {{def->when, AS_NEED, false, &event->when},
                 {def->count_in, AS_LABEL, false, &event->count_in},
                 {def->enters, AS_LABEL, false, &event->enters},
                 {def->who, AS_NEED, false, &event->who},
                 {def->in, AS_LABEL, false, &event->in},
                 {def->set, AS_SETTING, true, &event->set},
                 {def->open, AS_LABEL, true, &event->open},
                 {def->close, AS_LABEL, true, &event->close},
                 {def->goal, AS_GOAL, true, &event->goal},
                 {def->reverse, AS_LABEL, true, &event->reverse}};
    event->has_effect = def->capacity_count > 0 || def->speed_factor != 1;
    for (size_t i = 0; i < LENGTH(lists); i++) {
        TRY(draft_tags(draft, lists[i].list, lists[i].role, lists[i].tags, error));
        event->has_effect |= lists[i].is_effect && lists[i].tags->count > 0;
    }

    tagged *capacities = NEW_LIST(&draft->arena, &event->capacities, def->capacity_count);
    TRY_MEMORY(error, capacities);
    for (size_t i = 0; i < def->capacity_count; i++) {
        TRY(draft_one_tag(draft, def->capacities[i].area, AS_LABEL, &capacities[i].tag, error));
        capacities[i].number = def->capacities[i].capacity;
    }
    return THRONG_OK;
}

static const char *find_fault(const draft_event *event) {
    const throng_event_def *def = &event->def;
    bool timed = def->at >= 0;
    if (timed + (event->when.count > 0) + (event->count_in.count > 0) + (event->enters.count > 0) !=
        1)
        return "an event needs exactly one trigger: a time, a global, a count or an entering";
    if (!timed && (def->every > 0 || def->stagger > 0))
        return "only an event at a time can repeat or be staggered";
    if (def->stagger > 0 && event->in.count == 0)
        return "a staggered event needs the areas that it passes through";
    if (event->enters.count > 0 && event->in.count > 0)
        return "an event on entering concerns those who enter, wherever else agents are";
    if (event->count_in.count > 1 || def->count_least > def->count_most)
        return "an event counts in one area, and over a range that is not empty";
    if (def->queues && (event->goal.count == 0 || def->then == THRONG_RESUME || def->delay.a > 0 ||
                        def->delay.distribution != THRONG_FIXED))
        return "an event that queues needs a goal, which cannot be a detour or have a delay";
    if (event->goal.count == 0 &&
        (def->then != THRONG_LEAVE || def->delay.a > 0 || def->delay.distribution != THRONG_FIXED))
        return "only an event that gives a goal can have a delay, or say what follows it";
    return event->has_effect ? NULL : "this event does nothing";
}

static throng_status add_event(throng_builder *builder, const throng_event_def *def,
                               throng_error *error) {
    draft *draft = &builder->draft;
    draft_event event = {.def = *def};
    bool named = text_trim(text_of(def->name)).length > 0;
    TRY(draft_define(draft, def->name, named ? AS_LABEL : DROPPED, &event.own, error));
    TRY(read_event_tags(draft, def, &event, error));
    TRY(draft_check_number(draft, &def->at, -LARGEST_NUMBER, LARGEST_NUMBER, "a time", error));
    TRY(draft_check_number(draft, &def->every, 0, LARGEST_NUMBER, "an interval", error));
    TRY(draft_check_number(draft, &def->stagger, 0, LARGEST_NUMBER, "a stagger", error));
    TRY(draft_check_number(draft, &def->share, 0, 1, "a share", error));
    TRY(draft_check_number(draft, &def->speed_factor, 1e-6, 1e6, "a factor of speed", error));
    TRY(draft_drawn(draft, &def->delay, "a delay", &event.def.delay, error));
    const char *fault = find_fault(&event);
    return fault ? REFUSE_AT(error, draft_location(draft, NULL), "%s", fault)
                 : DRAFT_FILE(draft, &builder->events, event, error);
}

throng_status throng_add_event(throng_builder *builder, const throng_event_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_event());
    REQUIRE(error,
            (unsigned)def->then <= THRONG_RESUME && (def->capacities || !def->capacity_count));
    return ADD(builder, add_event(builder, def, error));
}
