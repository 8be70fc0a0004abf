#include "plan/ranking.h"

#include "base/random.h"

#include <math.h>

static uint32_t first_method(const domain *domain, range methods, uint64_t luck) {
    double left = 0;
    FOR_RANGE(i, methods)
        left += domain->methods.items[i].weight;
    left *= random_unit(luck);
    uint32_t passed = 0;
    FOR_RANGE(i, methods) {
        left -= domain->methods.items[i].weight;
        passed += left > 0;
    }
    return methods.first + MIN(passed, methods.count - 1);
}

/* Sorting by these times draws the methods one after another, by weight. */
static double race_time(const domain *domain, range methods, uint32_t method, uint64_t luck) {
    return random_exponential(draw(luck, method - methods.first)) /
           domain->methods.items[method].weight;
}

uint32_t method_after(const domain *domain, uint32_t task, uint32_t previous, uint64_t luck) {
    range methods = domain->goals[task].methods;
    luck = draw(luck, task - domain->generated_count);
    uint32_t first = first_method(domain, methods, luck), next = THRONG_NONE;
    if (previous == THRONG_NONE)
        return first;

    double after = previous == first ? -1 : race_time(domain, methods, previous, luck);
    double soonest = INFINITY;
    FOR_RANGE(i, methods) {
        double time = race_time(domain, methods, i, luck);
        if (i != first && time < soonest && (time > after || (time == after && i > previous))) {
            soonest = time;
            next = i;
        }
    }
    return next;
}
