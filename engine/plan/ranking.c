#include "plan/ranking.h"

#include "base/assert.h"
#include "base/random.h"

#include <math.h>

static const method_rank before_all = {-INFINITY, 0}, after_all = {INFINITY, UINT64_MAX};

static bool uses_closed_action(const domain *domain, uint32_t method, const uint64_t *closed) {
    FOR_STEPS(step, domain, method) {
        if (step->kind == STEP_ACT && bit_get(closed, step->subject) &&
            !can_run_out(&domain->actions[step->subject]))
            return true;
        if (domain->goals[goal_of_step(domain, step)].may_loop)
            break;
    }
    return false;
}

static inline bool is_ruled_out(const domain *domain, const method_order *order, uint32_t method,
                                bool by_own_facts) {
    const test *tests = order->is_greedy ? domain->tests.items : domain->proof_tests.items;
    range guard = order->is_greedy ? domain->methods.items[method].needs.tests
                                   : domain->method_draws[method].guard;
    FOR_SLICE(test, tests, guard)
        if ((by_own_facts || is_global_word(domain, test->word)) &&
            !test_passes(test, word_of_agent(domain, order, test->word)) &&
            (order->ending == THRONG_NONE ||
             !change_under(domain, &domain->actions[order->ending], test)))
            return true;
    return order->closed && !order->is_greedy && uses_closed_action(domain, method, order->closed);
}

bool is_ruled_out_for_all(const method_search *search, uint32_t method) {
    return is_ruled_out(search->domain, search->order, method, false);
}

/* The method of a task's `until` has had its turn before any search begins. */
static bool is_candidate(const method_search *search, uint32_t method) {
    if ((search->task->has_until && method == search->task->methods.first) ||
        is_ruled_out(search->domain, search->order, method, true))
        return false;
    FOR_ARRAY(drawn, search->drawn, search->drawn_count)
        if (*drawn == method)
            return false;
    return true;
}

double score_in_search(const method_search *search, uint32_t method) {
    const method_scorer *scorer = search->order->method_scorer;
    return scorer->score
               ? scorer->score(scorer->context, search->order->agent, search->task->choose, method)
               : 0;
}

/* Gives a candidate its turn. Returns true if that is the turn that was asked for. */
static bool take_drawn(method_search *search, uint32_t method) {
    if (search->passed++ == search->asked.turn) {
        search->found = method;
        return true;
    }
    ASSERT(search->drawn_count < 2 * MOST_DRAWS, "a race follows at most two runs of draws");
    search->drawn[search->drawn_count++] = method;
    return false;
}

static uint64_t next_draw(method_search *search) {
    return draw(~search->random_bits, search->draw_count++);
}

static inline uint32_t draw_by_weight(const domain *domain, range methods, uint64_t random_bits) {
    const method_draw *draws = domain->method_draws + methods.first;
    double unit = random_unit(random_bits), drawn = draws[methods.count - 1].weight_sum * unit;
    uint32_t index = draws[MIN((uint32_t)(unit * methods.count), methods.count - 1)].guide;
    while (draws[index].weight_sum < drawn)
        index++;
    return methods.first + index;
}

static bool comes_before(method_rank a, method_rank b) {
    return a.score < b.score || (a.score == b.score && a.tie_break < b.tie_break);
}

/* By weight, the score is a time in a race: sorting by it draws the methods one after another. */
static method_rank rank_of(const method_search *search, uint32_t method, double score) {
    method_rank rank = {score, draw(search->random_bits, method - search->task->methods.first)};
    if (search->task->choose == THRONG_BY_WEIGHT)
        rank.score =
            random_exponential(rank.tie_break) / search->domain->methods.items[method].weight;
    return rank;
}

static double own_score(const method_search *search, uint32_t method) {
    return search->task->choose == THRONG_BY_WEIGHT ? 0 : score_in_search(search, method);
}

void begin_scored_offers(method_search *search) {
    uint32_t previous = search->asked.previous;
    search->after = search->passed == search->asked.turn
                        ? before_all
                        : rank_of(search, previous, own_score(search, previous));
    search->best = after_all;
}

static void race(method_search *search, uint32_t method, double score) {
    method_rank rank = rank_of(search, method, score);
    if (comes_before(search->after, rank) && !comes_before(search->best, rank)) {
        search->best = rank;
        search->found = method;
    }
}

void offer_scored(method_search *search, uint32_t method, double score) {
    if (score <= search->best.score && is_candidate(search, method))
        race(search, method, score);
}

bool offer_draws(method_search *search, const keyed *methods, uint32_t count, double score,
                 uint32_t draws) {
    for (; draws > 0 && count > FEW_METHODS; draws--) {
        uint32_t index = random_below((uint32_t)(next_draw(search) >> 32), count);
        uint32_t method = methods ? methods[index].row : search->task->methods.first + index;
        if (is_candidate(search, method) && score_in_search(search, method) == score &&
            take_drawn(search, method))
            return true;
    }
    return false;
}

bool offer_ties(method_search *search, const keyed *methods, uint32_t count, double score) {
    if (offer_draws(search, methods, count, score, MOST_DRAWS))
        return true;
    begin_scored_offers(search);
    FOR_ARRAY(method, methods, count)
        if (is_candidate(search, method->row) && score_in_search(search, method->row) == score) {
            race(search, method->row, score);
            search->passed++;
        }
    search->drawn_count = 0;
    if (search->passed <= search->asked.turn)
        search->found = THRONG_NONE;
    return search->found != THRONG_NONE;
}

/* Drawing afresh until a new candidate comes up is as fair as a race among the candidates. */
static bool offer_weighted_draws(method_search *search) {
    range methods = search->task->methods;
    for (uint32_t i = 0; i < (methods.count > FEW_METHODS ? MOST_DRAWS : 1); i++) {
        uint64_t random_bits = i == 0 ? search->random_bits : next_draw(search);
        uint32_t method = draw_by_weight(search->domain, methods, random_bits);
        if (is_candidate(search, method) && take_drawn(search, method))
            return true;
    }
    return false;
}

static bool offer_likely_methods(method_search *search) {
    const method_scorer *scorer = search->order->method_scorer;
    uint32_t count = search->task->methods.count;
    if (search->task->choose == THRONG_BY_WEIGHT)
        return offer_weighted_draws(search);
    if (!scorer->score)
        return offer_draws(search, NULL, count, 0, MOST_DRAWS);
    return count > FEW_METHODS && scorer->offer(scorer->context, search);
}

uint32_t pick_method(const domain *domain, method_turn asked, const method_order *order) {
    const goal *task = &domain->goals[asked.task];
    /* Where a task's `until` holds, none of its other methods applies. */
    bool may_end = task->has_until && !is_ruled_out(domain, order, task->methods.first, true);
    if (may_end && asked.turn == 0)
        return task->methods.first;

    method_search search; /* The struct is too large to clear. */
    search.domain = domain;
    search.order = order;
    search.task = task;
    search.asked = asked;
    search.random_bits = draw(order->random_bits, asked.task - domain->generated_count);
    search.passed = may_end;
    search.draw_count = search.drawn_count = 0;
    search.found = THRONG_NONE;
    if (offer_likely_methods(&search))
        return search.found;
    begin_scored_offers(&search);
    FOR_RANGE(i, task->methods)
        if (is_candidate(&search, i))
            race(&search, i, own_score(&search, i));
    return search.found;
}
