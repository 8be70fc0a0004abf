/* Tying deciders into trees. */
#include "decide/mind_compiler.h"

static const char *decider_name(const mind_compiler *c, uint32_t decider) {
    return c->draft->deciders.items[decider].name.text.start;
}

static throng_status set_parent(mind_compiler *c, uint32_t parent, uint32_t child,
                                source_location where) {
    uint32_t *its_parent = &c->mind->deciders[child].parent;
    if (*its_parent != THRONG_NONE && *its_parent != parent)
        return REFUSE_AT(c->error, where,
                         "'%s' already leads to '%s', and a hierarchy is a tree; add a second "
                         "decider, which may use the same diagram",
                         decider_name(c, *its_parent), decider_name(c, child));
    *its_parent = parent;
    return THRONG_OK;
}

static throng_status refuse_goal(const mind_compiler *c, const draft_choice *written) {
    suggestion nearest = {.wanted = written->goal.text};
    for (uint32_t i = 0; i < c->domain->goal_count; i++)
        suggestion_offer(&nearest, c->domain->goals[i].name);
    for (uint32_t i = 0; i < c->mind->decider_count; i++)
        suggestion_offer(&nearest, decider_name(c, i));
    return REFUSE_AT(c->error, written->goal.location, "no goal or decider is named '%.*s'%s",
                     QUOTE(nearest.wanted),
                     nearest.best ? suggestion_phrase(&nearest)
                                  : "; define it, or give this choice another 'goal'");
}

static throng_status link_choice(mind_compiler *c, uint32_t parent, const draft_choice *written,
                                 alternative *choice) {
    mind *mind = c->mind;
    choice->name = names_add(&mind->names[THRONG_CHOICE - FIRST_MIND_KIND], &c->domain->arena,
                             written->name.text);
    choice->goal = THRONG_NONE;
    choice->decider = names_find(mind_names(mind, THRONG_DECIDER), written->goal.text);
    choice->then = written->then;
    TRY_MEMORY(c->error, choice->name != THRONG_NONE);
    if (choice->decider != THRONG_NONE)
        return set_parent(c, parent, choice->decider, written->goal.location);
    if (written->goal.text.length == 0)
        return THRONG_OK;
    throng_status status =
        lookup_goal(c->domain, written->goal.text.start, &choice->goal, c->error);
    return status == THRONG_BAD_INPUT ? refuse_goal(c, written) : status;
}

static throng_status find_layer(mind_compiler *c, uint32_t index) {
    decider *deciders = c->mind->deciders;
    const draft_decider *written = &c->draft->deciders.items[index];
    uint32_t root = index, layer = 0;
    for (; deciders[root].parent != THRONG_NONE; root = deciders[root].parent)
        if (++layer == THRONG_MAX_LAYERS)
            return REFUSE_AT(c->error, written->name.location,
                             "the deciders above '%s' form a cycle, or pass the limit of %d layers",
                             written->name.text.start, THRONG_MAX_LAYERS);
    const draft_decider *top = &c->draft->deciders.items[root];
    if (layer > 0 && (written->when.count > 0 || written->traversal != THRONG_FULL_DESCENT))
        return REFUSE_AT(c->error, written->name.location,
                         "'%s' is below '%s', and only a root has 'when' or 'traversal'",
                         written->name.text.start, top->name.text.start);
    if (top->traversal == THRONG_TIME_SLOTS && layer >= top->slot_count)
        return REFUSE_AT(c->error, top->name.location,
                         "'slots' needs a number for each layer, and '%s' is in layer %u",
                         written->name.text.start, layer + 1);
    deciders[index].layer = layer;
    FOR_RANGE(i, deciders[index].choices)
        c->mind->choices[i].layer = layer;
    c->mind->layer_count = MAX(c->mind->layer_count, layer + 1);
    return THRONG_OK;
}

throng_status link_deciders(mind_compiler *c) {
    mind *mind = c->mind;
    for (uint32_t i = 0; i < mind->decider_count; i++)
        mind->deciders[i].parent = THRONG_NONE;
    for (uint32_t i = 0, first = 0; i < mind->decider_count; i++) {
        const draft_decider *written = &c->draft->deciders.items[i];
        mind->deciders[i].choices = (range){first, written->choices.count};
        FOR_EACH(each, written->choices) {
            alternative *choice = &mind->choices[first];
            TRY(link_choice(c, i, each, choice));
            mind->choosers[first++] = i;
            mind->goals_by_pick[first] = (float)(choice->goal + 1);
            mind->is_sure_by_pick[first] = choice->goal != THRONG_NONE &&
                                           c->domain->goals[choice->goal].sure &&
                                           !c->domain->goals[choice->goal].may_run_out;
            mind->thens[choice->goal + 1] |= 1U << choice->then;
        }
    }
    for (uint32_t i = 0; i < mind->decider_count; i++)
        TRY(find_layer(c, i));
    return THRONG_OK;
}
