/* The values that all agents share. Arithmetic on `time` is done once a cycle and in double
 * precision, since after a few days a float cannot tell one tick from the next. */
#include "decide/mind_compiler.h"
#include "decide/minds.h"

#include <math.h>

/* Numbers that differ by no more than this count as equal. */
typedef struct slack {
    double share, amount;
} slack;

static double slack_at(slack slack, double a, double b) {
    double size = MAX(fabs(a), fabs(b));
    return isfinite(size) ? slack.share * size + slack.amount : 0;
}

/* As the kernel `calculate`, but for one value. */
static double calculate(arithmetic operation, const double *in, slack slack) {
    double a = in[0], b = in[1], c = in[2], larger = a < b ? b : a;
    bool same = a == b || fabs(a - b) <= slack_at(slack, a, b);
    const double results[] = {[DO_COPY] = a,
                              [DO_NEGATE] = -a,
                              [DO_NOT] = a == 0,
                              [DO_ABS] = fabs(a),
                              [DO_SQRT] = sqrt(a < 0 ? 0 : a),
                              [DO_FLOOR] = floor(a + MIN(slack_at(slack, a, 0), 0.5)),
                              [DO_ADD] = a + b,
                              [DO_SUBTRACT] = a - b,
                              [DO_MULTIPLY] = a * b,
                              [DO_DIVIDE] = a / b,
                              [DO_MIN] = b < a ? b : a,
                              [DO_MAX] = larger,
                              [DO_LESS] = a < b && !same,
                              [DO_AT_MOST] = a < b || same,
                              [DO_MORE] = a > b && !same,
                              [DO_AT_LEAST] = a > b || same,
                              [DO_EQUAL] = same,
                              [DO_UNEQUAL] = !same,
                              [DO_AND] = a != 0 && b != 0,
                              [DO_OR] = a != 0 || b != 0,
                              [DO_IF] = a == 0 ? c : b,
                              [DO_CLAMP] = c < larger ? c : larger};
    return results[operation];
}

bool fold_uniforms(mind_compiler *c, const instruction *step, store *value) {
    arithmetic operation = (arithmetic)step->subject;
    uniform folded = {UNIFORM_OF_TIME, .subject = operation};
    double values[3] = {0}, exact[3] = {0};
    bool is_constant = true, follows_time = false;
    for (unsigned i = 0; i < operand_count(operation); i++) {
        if (step->in[i].kind != IN_UNIFORM || c->is_out_of_memory)
            return false;
        const uniform *operand = &c->mind->uniforms.items[step->in[i].index];
        folded.operands[i] = step->in[i].index;
        folded.depth = MAX(folded.depth, operand->depth + 1);
        values[i] = operand->value;
        exact[i] = operand->exact;
        is_constant &= operand->kind == UNIFORM_CONSTANT;
        follows_time |= operand->kind == UNIFORM_TIME || operand->kind == UNIFORM_OF_TIME;
    }
    if (is_constant)
        folded = (uniform){UNIFORM_CONSTANT, (float)calculate(operation, values, (slack){0}),
                           .exact = calculate(operation, exact, (slack){4 * DBL_EPSILON, 0})};
    else if (!follows_time || folded.depth > THRONG_MAX_FORMULA_DEPTH)
        return false;
    *value = new_uniform(c, folded);
    return true;
}

/* A tick's length is seldom exact, so times within a thousandth of a tick are equal. */
static slack slack_of_tick(const mind *mind, double tick) {
    return (slack){MIN(FLT_EPSILON / 2, 1e-3 / (tick + 1)),
                   2 * DBL_EPSILON * tick * mind->tick_seconds};
}

double most_slack(const mind *mind, uint64_t first_tick, uint64_t last_tick, double size) {
    return slack_at((slack){slack_of_tick(mind, (double)first_tick).share,
                            slack_of_tick(mind, (double)last_tick).amount},
                    size, 0);
}

/* `exact` has the earlier uniforms' values at that tick. */
static double exact_value(const minds *minds, const crowd_view *crowd, const uniform *uniform,
                          uint64_t tick, const double *exact) {
    const mind *mind = minds->mind;
    const uint32_t *operands = uniform->operands;
    uint64_t cycle = crowd->tick / mind->cycle_ticks;
    switch (uniform->kind) {
    case UNIFORM_GLOBAL:
        return global_value(minds, crowd, uniform);
    case UNIFORM_NUMBER:
        return minds->global_numbers[uniform->subject];
    case UNIFORM_TIME:
        return (double)tick * mind->tick_seconds;
    case UNIFORM_OF_TIME:
        return calculate((arithmetic)uniform->subject,
                         (double[]){exact[operands[0]], exact[operands[1]], exact[operands[2]]},
                         slack_of_tick(mind, (double)tick));
    case UNIFORM_PERIOD:
        return cycle % uniform->subject == 0;
    case UNIFORM_THRESHOLD:
        return (double)((cycle * uniform->subject + UINT64_MAX / 2) >> 40) * 0x1p-24;
    default:
        return uniform->exact;
    }
}

static void set_lanes(minds *minds, size_t index, float value) {
    fill_vector(minds->uniforms + index * WIDEST_LANES, value);
}

void set_constants(minds *minds) {
    for (size_t i = 0, count = minds->mind->uniforms.count; i < count; i++) {
        const uniform *uniform = &minds->mind->uniforms.items[i];
        minds->exact_uniforms[i] = minds->exact_uniforms[count + i] = uniform->exact;
        set_lanes(minds, i, uniform->value);
    }
}

static bool tests_equality(const uniform *uniform) {
    return uniform->kind == UNIFORM_OF_TIME &&
           (uniform->subject == DO_EQUAL || uniform->subject == DO_UNEQUAL);
}

void set_uniforms(minds *minds, const crowd_view *crowd, uint64_t cycle_start) {
    const mind *mind = minds->mind;
    double *now = minds->exact_uniforms, *at_start = now + mind->uniforms.count;
    minds->cycle = crowd->tick / mind->cycle_ticks;
    for (size_t i = 0; i < mind->uniforms.count; i++) {
        const uniform *uniform = &mind->uniforms.items[i];
        if (uniform->kind == UNIFORM_CONSTANT)
            continue;
        now[i] = at_start[i] = exact_value(minds, crowd, uniform, cycle_start, at_start);
        if (cycle_start != crowd->tick && !tests_equality(uniform))
            now[i] = exact_value(minds, crowd, uniform, crowd->tick, now);
        set_lanes(minds, i, (float)now[i]);
    }
}

void set_routine_uniforms(minds *minds, const crowd_view *crowd) {
    const routines *all = minds->mind->routines;
    double *exact = minds->exact_routine_uniforms;
    FOR_EACH(i, all->changing) {
        exact[*i] = exact_value(minds, crowd, &all->code.uniforms.items[*i], crowd->tick, exact);
        fill_vector(minds->routine_uniforms + (size_t)*i * WIDEST_LANES, (float)exact[*i]);
    }
}
