/* Compiles how each search is to go. The scenario's own strategy fills in what others leave out. */
#include "domain/compiler.h"

enum { MOST_ORDERING_STEPS = 100000000 };

static bool is_listed_as(const char *name, text listed) {
    text whole = text_of(name), rest = whole;
    return text_same(whole, listed) || text_same(text_split(&rest, ' '), listed);
}

static throng_status refuse_listed(const compiler *compiler, const tag *tag) {
    suggestion nearest = {.wanted = tag->name};
    for (uint32_t action = 0; action < compiler->domain->action_count; action++)
        suggestion_offer(&nearest, action_name(compiler->domain, action));
    return REFUSE_AT(compiler->error, tag->location,
                     "no action's name is, or starts with, '%.*s'%s", QUOTE(tag->name),
                     suggestion_phrase(&nearest));
}

static throng_status put_in_order(compiler *compiler, range listed, strategy *strategy) {
    domain *domain = compiler->domain;
    uint32_t count = 0, *order = ARENA_NEW(&domain->arena, uint32_t, domain->action_count);
    bool *is_ordered = ARENA_NEW(&compiler->scratch, bool, domain->action_count);
    TRY_MEMORY(compiler->error, order && is_ordered);
    FOR_RANGE(i, listed) {
        bool known = false;
        for (uint32_t action = 0; action < domain->action_count; action++) {
            if (!is_listed_as(action_name(domain, action), compiler->tags[i].name))
                continue;
            if (!is_ordered[action])
                order[count++] = action;
            known = is_ordered[action] = true;
        }
        if (!known)
            return refuse_listed(compiler, &compiler->tags[i]);
        if ((compiler->ordering_steps += domain->action_count) > MOST_ORDERING_STEPS)
            return REFUSE_AT(compiler->error, compiler->tags[i].location,
                             "the names in orders times the actions may come to at most %d",
                             MOST_ORDERING_STEPS);
    }
    for (uint32_t action = 0; action < domain->action_count; action++)
        if (!is_ordered[action])
            order[count++] = action;
    strategy->order = order;
    return THRONG_OK;
}

static strategy with_defaults(const throng_strategy *top, strategy below) {
    return (strategy){.method = top->method ? top->method : below.method,
                      .heuristic = top->heuristic ? top->heuristic : below.heuristic,
                      .depth_limit = top->depth_limit ? top->depth_limit : below.depth_limit,
                      .unpruned = top->unpruned || below.unpruned,
                      .order = below.order};
}

static throng_status add_strategy(compiler *compiler, const draft_strategy *written,
                                  strategy inherited) {
    domain *domain = compiler->domain;
    const draft_strategy *override = &compiler->draft->override;
    strategy *added = &domain->strategies[domain->strategy_count++];
    *added = with_defaults(&override->def, with_defaults(&written->def, inherited));
    if (override->def.method)
        added->heuristic = override->def.heuristic;
    range order = override->order.count > 0 ? override->order : written->order;
    return order.count > 0 ? put_in_order(compiler, order, added) : THRONG_OK;
}

throng_status add_search_method(compiler *compiler, uint32_t task, uint32_t facts) {
    domain *domain = compiler->domain;
    APPEND(compiler, methods, (method){.first_step = (uint32_t)domain->steps.count, .weight = 1});
    domain->goals[task].methods.count++;
    domain->goals[facts].unpruned |= domain->strategies[domain->goals[task].strategy].unpruned;
    TRY(add_step(compiler, STEP_SEARCH, facts, THRONG_NONE, task));
    TRY(add_step(compiler, STEP_CHECK, facts, THRONG_NONE, task));
    return end_method(compiler, task);
}

throng_status translate_search(compiler *compiler, uint32_t task, const draft_task *written) {
    domain *domain = compiler->domain;
    const tag *first = &compiler->tags[written->sought.first];
    uint32_t facts;
    TRY(goal_of_joined(domain, first, written->sought.count, &facts, compiler->error));
    if (facts >= domain->generated_count)
        return REFUSE_AT(compiler->error, first->location,
                         "a search is for facts, and '%.*s' is a task or an action",
                         QUOTE(first->name));
    domain->goals[task].strategy = domain->strategy_count;
    TRY(add_strategy(compiler, &written->strategy, domain->strategies[0]));
    return add_search_method(compiler, task, facts);
}

throng_status translate_own_strategy(compiler *compiler) {
    domain *domain = compiler->domain;
    domain->strategies = ARENA_NEW(&domain->arena, strategy, compiler->draft->tasks.count + 1);
    return domain->strategies ? add_strategy(compiler, &compiler->draft->strategy, (strategy){0})
                              : OUT_OF_MEMORY(compiler->error);
}
