/* Finding for how long what the formulas make of `time` stays as it is, by bounding it over ever
 * longer spans. */
#include "decide/mind_bounds.h"

/* No run gets this far, and a double still holds each tick. */
static const uint64_t longest_span = (uint64_t)1 << 52;

typedef struct tick_span {
    uint64_t first, last;
} tick_span;

static double size_of(bounds value) {
    return MAX(fabs(value.least), fabs(value.most));
}

/* Comparisons and `floor` take nearly equal numbers to be equal, so their operand is widened. */
static bounds bound_arithmetic(const minds *minds, const uniform *uniform, tick_span span) {
    arithmetic operation = (arithmetic)uniform->subject;
    const bounds *known = minds->uniform_bounds;
    bounds a = known[uniform->operands[0]], b = known[uniform->operands[1]];
    bool is_same = is_exact(a) && is_exact(b) && a.least == b.least;
    /* Numbers that are nearly equal are of nearly one size. */
    double size = operation == DO_FLOOR ? size_of(a) : MIN(size_of(a), size_of(b));
    double slack = 2 * most_slack(minds->mind, span.first, span.last, size);
    if (is_comparison(operation) && !is_same)
        a = (bounds){a.least - slack, a.most + slack};
    if (operation == DO_FLOOR)
        a.most += slack;
    return calculate_bounds(operation, a, b, known[uniform->operands[2]]);
}

static bool holds_still(const minds *minds, const crowd_view *crowd, tick_span span) {
    const mind *mind = minds->mind;
    const bounds time = {(double)span.first * mind->tick_seconds,
                         (double)span.last * mind->tick_seconds};
    for (size_t i = 0; i < mind->uniforms.count; i++) {
        const uniform *uniform = &mind->uniforms.items[i];
        bounds *value = &minds->uniform_bounds[i];
        *value = uniform->kind == UNIFORM_TIME      ? time
                 : uniform->kind == UNIFORM_OF_TIME ? bound_arithmetic(minds, uniform, span)
                 : uniform->kind == UNIFORM_NUMBER
                     ? exactly(minds->global_numbers[uniform->subject])
                 : uniform->kind == UNIFORM_GLOBAL ? exactly(global_value(minds, crowd, uniform))
                                                   : exactly(uniform->exact);
        if (uniform->is_watched && !is_exact(*value))
            return false;
    }
    return true;
}

uint64_t next_change_of_time(const minds *minds, const crowd_view *crowd) {
    uint64_t first = crowd->tick - crowd->tick % minds->mind->cycle_ticks, last = crowd->tick;
    if (holds_still(minds, crowd, (tick_span){first, last + longest_span}))
        return UINT64_MAX;
    uint64_t stride = 1;
    for (; stride < longest_span && holds_still(minds, crowd, (tick_span){first, last + stride});
         stride *= 2)
        last += stride;
    while ((stride /= 2) > 0)
        if (holds_still(minds, crowd, (tick_span){first, last + stride}))
            last += stride;
    return last + 1;
}
