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

static double exact_value(const minds *minds, const crowd_view *crowd, const uniform *uniform) {
    const mind *mind = minds->mind;
    const variable *variables = minds->domain->variables;
    const double *exact = minds->exact_uniforms, tick = (double)crowd->tick;
    const uint32_t *operands = uniform->operands;
    uint64_t cycle = crowd->tick / mind->cycle_ticks;
    switch (uniform->kind) {
    case UNIFORM_GLOBAL:
        return variable_value(&variables[uniform->subject],
                              crowd->globals[variables[uniform->subject].word]);
    case UNIFORM_TIME:
        return tick * mind->tick_seconds;
    case UNIFORM_OF_TIME:
        /* A tick's length is seldom exact, so times within a thousandth of a tick are equal. */
        return calculate((arithmetic)uniform->subject,
                         (double[]){exact[operands[0]], exact[operands[1]], exact[operands[2]]},
                         (slack){MIN(FLT_EPSILON / 2, 1e-3 / (tick + 1)),
                                 2 * DBL_EPSILON * tick * mind->tick_seconds});
    case UNIFORM_PERIOD:
        return cycle % uniform->subject == 0;
    case UNIFORM_THRESHOLD:
        return (double)((cycle * uniform->subject + UINT64_MAX / 2) >> 40) * 0x1p-24;
    default:
        return uniform->exact;
    }
}

void set_uniforms(minds *minds, const crowd_view *crowd) {
    const mind *mind = minds->mind;
    for (size_t i = 0; i < mind->uniforms.count; i++) {
        const uniform *uniform = &mind->uniforms.items[i];
        minds->exact_uniforms[i] = exact_value(minds, crowd, uniform);
        float value =
            uniform->kind == UNIFORM_CONSTANT ? uniform->value : (float)minds->exact_uniforms[i];
        for (size_t lane = 0; lane < WIDEST_LANES; lane++)
            minds->uniforms[i * WIDEST_LANES + lane] = value;
    }
}
