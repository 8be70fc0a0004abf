#include "plan/ranking.h"

#include "base/random.h"

#include <math.h>

static uint32_t first_method(const domain *domain, range methods, uint64_t random_bits) {
    double left = 0;
    FOR_RANGE(i, methods)
        left += domain->methods.items[i].weight;
    left *= random_unit(random_bits);
    uint32_t passed = 0;
    FOR_RANGE(i, methods) {
        left -= domain->methods.items[i].weight;
        passed += left > 0;
    }
    return methods.first + MIN(passed, methods.count - 1);
}

typedef struct rank {
    double score;
    uint64_t tie_break;
} rank;

static bool comes_before(rank a, rank b) {
    return a.score < b.score || (a.score == b.score && a.tie_break < b.tie_break);
}

/* By weight, the score is a time in a race: sorting by it draws the methods one after another. */
static rank rank_of(const domain *domain, const goal *task, uint32_t method,
                    const method_order *method_order, uint64_t random_bits) {
    rank rank = {0, draw(random_bits, method - task->methods.first)};
    if (task->choose == THRONG_BY_WEIGHT)
        rank.score = random_exponential(rank.tie_break) / domain->methods.items[method].weight;
    else if (method_order->method_scorer->score)
        rank.score = method_order->method_scorer->score(method_order->method_scorer->context,
                                                        method_order->agent, task->choose, method);
    return rank;
}

uint32_t method_after(const domain *domain, uint32_t task_number, uint32_t previous,
                      const method_order *method_order) {
    const goal *task = &domain->goals[task_number];
    uint64_t random_bits = draw(method_order->random_bits, task_number - domain->generated_count);
    uint32_t first = task->choose == THRONG_BY_WEIGHT
                         ? first_method(domain, task->methods, random_bits)
                         : THRONG_NONE;
    if (previous == THRONG_NONE && first != THRONG_NONE)
        return first;

    rank after = previous == first ? (rank){-INFINITY, 0}
                                   : rank_of(domain, task, previous, method_order, random_bits);
    rank soonest = {INFINITY, UINT64_MAX};
    uint32_t next = THRONG_NONE;
    FOR_RANGE(i, task->methods) {
        rank rank = rank_of(domain, task, i, method_order, random_bits);
        if (i != first && comes_before(after, rank) && !comes_before(soonest, rank)) {
            soonest = rank;
            next = i;
        }
    }
    return next;
}
