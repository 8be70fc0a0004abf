#include "decide/mind_bounds.h"

static bool may_be_true(bounds value) {
    return value.least != 0 || value.most != 0;
}

static bool may_be_false(bounds value) {
    return may_equal(value, 0);
}

static bounds truth(bool may_hold, bool may_fail) {
    return (bounds){!may_fail, may_hold};
}

static bounds smaller_of(bounds a, bounds b) {
    return (bounds){MIN(a.least, b.least), MIN(a.most, b.most)};
}

static bounds larger_of(bounds a, bounds b) {
    return (bounds){MAX(a.least, b.least), MAX(a.most, b.most)};
}

static bounds negated(bounds a) {
    return (bounds){-a.most, -a.least};
}

static bounds sum_of(bounds a, bounds b) {
    bounds sum = {a.least + b.least, a.most + b.most};
    return isnan(sum.least) || isnan(sum.most) ? ANY_VALUE : sum;
}

/* An infinite bound is never reached, so zero times it is zero. */
static bounds corner(double a, double b) {
    return exactly(a == 0 || b == 0 ? 0 : a * b);
}

static bounds product_of(bounds a, bounds b) {
    return either_of(either_of(corner(a.least, b.least), corner(a.least, b.most)),
                     either_of(corner(a.most, b.least), corner(a.most, b.most)));
}

static bounds is_equal(bounds a, bounds b) {
    return truth(a.least <= b.most && b.least <= a.most,
                 !is_exact(a) || !is_exact(b) || a.least != b.least);
}

static bounds is_less(bounds a, bounds b) {
    return truth(a.least < b.most, a.most >= b.least);
}

static bounds is_false(bounds a) {
    return truth(may_be_false(a), may_be_true(a));
}

bounds calculate_bounds(arithmetic operation, bounds a, bounds b, bounds c) {
    switch (operation) {
    case DO_COPY:
        return a;
    case DO_NEGATE:
        return negated(a);
    case DO_NOT:
        return is_false(a);
    case DO_ABS:
        return larger_of(larger_of(a, negated(a)), exactly(0));
    case DO_SQRT:
        return (bounds){sqrt(MAX(a.least, 0)), sqrt(MAX(a.most, 0))};
    case DO_FLOOR:
        return (bounds){floor(a.least), floor(a.most)};
    case DO_ADD:
    case DO_ADD_FINELY:
        return sum_of(a, b);
    case DO_SUBTRACT:
    case DO_SUBTRACT_FINELY:
        return sum_of(a, negated(b));
    case DO_MULTIPLY:
    case DO_MULTIPLY_FINELY:
        return product_of(a, b);
    case DO_DIVIDE:
    case DO_DIVIDE_FINELY:
        return may_equal(b, 0) ? ANY_VALUE : product_of(a, (bounds){1 / b.most, 1 / b.least});
    case DO_MIN:
        return smaller_of(a, b);
    case DO_MAX:
        return larger_of(a, b);
    case DO_LESS:
        return is_less(a, b);
    case DO_AT_MOST:
        return is_false(is_less(b, a));
    case DO_MORE:
        return is_less(b, a);
    case DO_AT_LEAST:
        return is_false(is_less(a, b));
    case DO_EQUAL:
        return is_equal(a, b);
    case DO_UNEQUAL:
        return is_false(is_equal(a, b));
    case DO_AND:
        return truth(may_be_true(a) && may_be_true(b), may_be_false(a) || may_be_false(b));
    case DO_OR:
        return truth(may_be_true(a) || may_be_true(b), may_be_false(a) && may_be_false(b));
    case DO_IF:
        return !may_be_false(a) ? b : !may_be_true(a) ? c : either_of(b, c);
    case DO_CLAMP:
    case DO_STORE:
        return smaller_of(larger_of(a, b), c);
    }
    return ANY_VALUE;
}

static bounds *bounds_at(const mind_bounds *state, store store) {
    return (store.kind == IN_COLUMN ? state->columns : state->registers) + store.index;
}

static store operand_of(const uniform *uniform, int index) {
    return (store){IN_UNIFORM, uniform->operands[index]};
}

static bounds value_in(const mind_bounds *state, store store) {
    if (store.kind != IN_UNIFORM)
        return *bounds_at(state, store);
    const uniform *uniform = &state->minds->mind->uniforms.items[store.index];
    switch (uniform->kind) {
    case UNIFORM_GLOBAL:
        return state->variables[uniform->subject];
    case UNIFORM_NUMBER:
        return state->numbers[uniform->subject];
    case UNIFORM_TIME:
        return state->time;
    case UNIFORM_OF_TIME:
        return calculate_bounds(
            (arithmetic)uniform->subject, value_in(state, operand_of(uniform, 0)),
            value_in(state, operand_of(uniform, 1)), value_in(state, operand_of(uniform, 2)));
    case UNIFORM_THRESHOLD:
    case UNIFORM_PERIOD:
        return truth(true, true);
    default:
        return exactly(uniform->value);
    }
}

/* Priorities are left out, so any desire that may be wanted may win. */
static void contend(const mind_bounds *state, const instruction *step, const bounds *claim) {
    bounds *winner = bounds_at(state, step->out) + 1, own = claim[CLAIM_OWN];
    if (step->subject & CLAIM_IS_FIRST)
        *winner = exactly(0);
    bool must_persist = step->subject & CLAIM_PERSISTS && is_exact(claim[CLAIM_OLD]) &&
                        may_equal(claim[CLAIM_OLD], own.least);
    /* The bits of standing desires stay as they were loaded; the old choice covers any new one. */
    bounds standing = bounds_at(state, step->out)[3];
    bool may_persist = step->subject & CLAIM_PERSISTS &&
                       (may_equal(claim[CLAIM_OLD], own.least) || !is_exact(standing) ||
                        (uint32_t)standing.least & step->subject & CLAIM_PERSISTS);
    if (!may_be_false(claim[CLAIM_OVER]) || !(may_persist || may_be_true(claim[CLAIM_WHEN])))
        return;
    uint32_t choice = (uint32_t)own.least - 1, goal = state->minds->mind->choices[choice].goal;
    if (state->only_goal_plus_one != 0 && goal != THRONG_NONE &&
        goal + 1 != state->only_goal_plus_one)
        return;
    state->may_choose[choice] = true;
    bool is_sure =
        (must_persist || !may_be_false(claim[CLAIM_WHEN])) && !may_be_true(claim[CLAIM_OVER]);
    *winner = winner->most == 0 && is_sure ? own : either_of(*winner, own);
    winner->least = MAX(winner->least, is_sure);
}

/* Only the host changes a field, so an agent that stays put always finds the same in it. */
static bounds look(const mind_bounds *state, const sense *sense, const bounds *sight) {
    float lanes[SIGHT_PARTS][WIDEST_LANES], seen[64];
    operand operands[SIGHT_PARTS];
    const hazard_map *map = &state->minds->fields[sense->field].map;
    for (int part = 0; part < SIGHT_PARTS; part++) {
        if (part != SIGHT_LOOKS && !is_exact(sight[part]) && map->count > 0)
            return ANY_VALUE;
        for (int lane = 0; lane < WIDEST_LANES; lane++)
            lanes[part][lane] = is_exact(sight[part]) ? (float)sight[part].least : 0;
        operands[part] = (operand){lanes[part], 0};
    }
    state->minds->kernels->look(map, sense->gaze, operands, &(uint64_t){1}, LENGTH(seen), seen);
    return exactly(seen[0]);
}

/* A diagram's choice is known only if its evidence is. */
static bounds consult(const mind_bounds *state, const decider *decider) {
    const mind_worker *worker = state->minds->workers;
    uint32_t first = decider->choices.first, *evidence = worker->evidence;
    range options = decider->choices;
    bool is_known = true;
    for (uint32_t node = 0; node < decider->diagram->node_count; node++)
        evidence[node] = decider->no_evidence[node];
    FOR_ARRAY(observation, decider->observations, decider->observation_count) {
        bounds value = state->variables[observation->variable];
        is_known &= is_exact(value) && value.least >= 0 && value.least <= UINT32_MAX;
        if (is_known)
            evidence[observation->node] =
                observed_state(state->minds->domain, decider, observation, (uint32_t)value.least);
    }
    if (is_known) {
        uint32_t best = infer(&decider->schedule, evidence, worker->cells, NULL);
        if (best == THRONG_NONE)
            return exactly(0);
        options = (range){first + best, 1};
    }
    FOR_RANGE(i, options)
        state->may_choose[i] = true;
    return (bounds){options.first + 1, options.first + options.count};
}

/* Returns how many instructions to skip. */
static size_t perform(const mind_bounds *state, const instruction *step) {
    const mind *mind = state->minds->mind;
    bounds in[SIGHT_PARTS], *out = bounds_at(state, step->out);
    for (int part = 0; part < SIGHT_PARTS; part++)
        in[part] = value_in(state, step->in[part]);
    switch (step->code) {
    case CALCULATE:
        if (state->gaps && is_comparison((arithmetic)step->subject) && is_exact(in[0]) &&
            is_exact(in[1]))
            state->gaps[(step - mind->program.items) % GAP_COUNT] +=
                fabs(in[0].least - in[1].least);
        *out = calculate_bounds((arithmetic)step->subject, in[0], in[1], in[2]);
        break;
    case STEP:
        *out = calculate_bounds(DO_STORE,
                                calculate_bounds((arithmetic)step->subject, in[0], in[1], in[2]),
                                in[3], in[4]);
        break;
    case SELECT:
        *out = calculate_bounds(DO_IF, is_equal(in[0], in[1]), in[2], in[3]);
        break;
    case CONTEND:
        contend(state, step, in);
        break;
    case DRAW:
        *out = (bounds){0, 1 - 0x1p-24};
        break;
    case LOAD_FACT:
        *out = state->variables[step->subject];
        break;
    case STORE_FACT:
        state->variables[step->subject] = (bounds){floor(in[0].least), ceil(in[0].most)};
        break;
    case LOAD_AREA:
        *out = ANY_VALUE;
        break;
    case LOOK:
        *out = look(state, &mind->senses[step->subject], in);
        break;
    case SKIP:
        return may_be_true(in[0]) ? 0 : step->subject;
    case CONCLUDE:
        *out = calculate_bounds(DO_IF, in[0], in[1], *out);
        break;
    case CONSULT:
        if (may_be_true(in[0]))
            *out = calculate_bounds(DO_IF, in[1], consult(state, &mind->deciders[step->subject]),
                                    *out);
        break;
    }
    return 0;
}

void run_cycle_on_bounds(const mind_bounds *state) {
    const mind *mind = state->minds->mind;
    for (size_t at = 0; at < mind->program.count; at++) {
        const instruction *step = &mind->program.items[at];
        /* Subtracting bounds loses the fact that a counter's fraction is less than one. */
        bool stores_fraction = at < mind->stage_starts[DECIDING] && step->out.kind == IN_COLUMN &&
                               step->out.index >= first_hidden_column(mind);
        at += perform(state, step);
        if (stores_fraction)
            *bounds_at(state, step->out) = calculate_bounds(DO_CLAMP, *bounds_at(state, step->out),
                                                            exactly(0), exactly(1 - 0x1p-13));
    }
}

static bounds run_routine_on_bounds(const mind_bounds *state, const routine *routine,
                                    bool has_value) {
    const mind *code = &state->minds->mind->routines->code;
    bounds registers[MOST_ROUTINE_REGISTERS];
    mind_bounds own = *state;
    own.minds = &(minds){.mind = code};
    own.registers = registers;
    FOR_RANGE(i, routine->steps)
        perform(&own, &code->program.items[i]);
    return has_value ? value_in(&own, routine->result) : ANY_VALUE;
}

void run_changes_on_bounds(const mind_bounds *state, uint32_t action) {
    run_routine_on_bounds(state, routine_of_action(state->minds->mind, action, ACTION_CHANGES),
                          false);
}

bounds run_score_on_bounds(const mind_bounds *state, uint32_t method) {
    return run_routine_on_bounds(state, &state->minds->mind->routines->scores[method], true);
}

static bool is_uniform(const mind *mind, store store, uniform_kind kind) {
    return store.kind == IN_UNIFORM && mind->uniforms.items[store.index].kind == kind;
}

double last_time_compared(const mind *mind) {
    double last = 0;
    FOR_EACH(step, mind->uniforms) {
        bool compares = step->kind == UNIFORM_OF_TIME && is_comparison((arithmetic)step->subject);
        for (int side = 0; compares && side < 2; side++)
            if (is_uniform(mind, operand_of(step, side), UNIFORM_TIME) &&
                is_uniform(mind, operand_of(step, 1 - side), UNIFORM_CONSTANT))
                last = MAX(last, mind->uniforms.items[step->operands[1 - side]].exact);
    }
    return last;
}
