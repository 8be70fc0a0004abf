/* The instructions that take agents down their hierarchies. Each decider runs on a whole block,
 * with a truth that says which agents have come to it. */
#include "base/random.h"
#include "decide/mind_compiler.h"

typedef struct descent {
    mind_compiler *c;
    const draft_decider *root;
    uint32_t first_pick; /* A register for each layer holds the new path. */
    bool *is_emitted;
} descent;

/* The pick of an only layer is the verdict. */
static store pick_at(const descent *d, uint32_t layer) {
    return in_register(d->c->mind->layer_count == 1 ? VERDICT_REGISTER : d->first_pick + layer);
}

static store as_in_path(mind_compiler *c, uint32_t choice) {
    return constant(c, (float)choice + 1);
}

/* Whether the agent's path has a choice of this decider's. */
static store emit_has_chosen(mind_compiler *c, const decider *decider) {
    store old = path_at(c, decider->layer), within = new_register(c);
    EMIT(c, within, DO_CLAMP, old, as_in_path(c, decider->choices.first),
         as_in_path(c, decider->choices.first + decider->choices.count - 1));
    return EMIT(c, within, DO_EQUAL, within, old);
}

/* A layer starts once for every so many starts of the one below: slots 1, 2, 3 make 12, 4, 1. */
static uint64_t period_of(const draft_decider *root, uint32_t layer) {
    uint64_t period = 1;
    for (size_t below = layer + 1; below < root->slot_count; below++)
        if (__builtin_mul_overflow(period, (uint64_t)root->slots[below] + 1, &period))
            return UINT64_MAX;
    return period;
}

static bool is_leaf(const mind *mind, const decider *decider) {
    FOR_RANGE(i, decider->choices)
        if (mind->choices[i].decider != THRONG_NONE)
            return false;
    return true;
}

/* Which of the agents `here` must decide again. The others keep their old choice. */
static store emit_due(const descent *d, decider *decider, store here, store pick) {
    mind_compiler *c = d->c;
    uint64_t period =
        d->root->traversal == THRONG_TIME_SLOTS ? period_of(d->root, decider->layer) : 1;
    decider->watches =
        d->root->traversal == THRONG_ON_EVENTS && decider->diagram && !is_leaf(c->mind, decider);
    c->mind->watches |= decider->watches;
    if (!decider->watches && period == 1)
        return here;
    EMIT(c, pick, DO_IF, here, path_at(c, decider->layer), pick);
    store due = emit_has_chosen(c, decider);
    store is_time =
        decider->watches ? ZERO : new_uniform(c, (uniform){UNIFORM_PERIOD, .subject = period});
    EMIT(c, due, DO_AT_MOST, due, is_time);
    if (!decider->diagram)
        EMIT(c, due, DO_OR, due, in_register(RETRIES_REGISTER));
    return EMIT(c, due, DO_AND, due, here);
}

/* A goal that is facts is nothing to want while they all hold. */
static store emit_or_met(mind_compiler *c, uint32_t goal, store over) {
    const domain *domain = c->domain;
    if (goal >= domain->generated_count)
        return over;
    store met = ONE, all = new_register(c), loaded = new_register(c), nearest = new_register(c);
    FOR_RANGE(i, domain->goals[goal].facts.atoms) {
        const atom *atom = &domain->atoms[domain->lists.items[i]];
        const variable *variable = &domain->variables[atom->variable];
        store value = emit_variable(c, atom->variable, loaded);
        uint32_t least = variable_value(variable, atom->test.low);
        uint32_t most = variable_value(variable, atom->test.low + atom->test.span);
        EMIT(c, nearest, DO_CLAMP, value, constant(c, (float)least), constant(c, (float)most));
        met = EMIT(c, all, DO_AND, met, EMIT(c, nearest, DO_EQUAL, nearest, value));
    }
    return EMIT(c, all, DO_OR, over, met);
}

/* The last four are consecutive registers, for the standings. */
typedef struct desire_registers {
    store old, margin;
    store best, winner, old_stands, standing;
} desire_registers;

static throng_status emit_desire(mind_compiler *c, const desire_registers *registers,
                                 uint32_t choice, const draft_choice *desire, unsigned bit) {
    bool is_first = choice == c->mind->deciders[c->mind->choosers[choice]].choices.first;
    instruction claim = {CONTEND, registers->best,
                         .subject = bit | (desire->resumes ? CLAIM_RESUMES : 0) |
                                    (is_first ? CLAIM_IS_FIRST : 0)};
    claim.in[CLAIM_OLD] = registers->old;
    claim.in[CLAIM_OWN] = as_in_path(c, choice);
    claim.in[CLAIM_MARGIN] = registers->margin;
    TRY(emit_formula(c, desire->when, ONE, &claim.in[CLAIM_WHEN]));
    TRY(emit_formula(c, desire->until, ZERO, &claim.in[CLAIM_OVER]));
    TRY(emit_formula(c, desire->priority, ZERO, &claim.in[CLAIM_PRIORITY]));
    claim.in[CLAIM_OVER] = emit_or_met(c, c->mind->choices[choice].goal, claim.in[CLAIM_OVER]);
    emit(c, claim);
    return THRONG_OK;
}

/* Emits desires from `*next` on, for as long as one hidden column has a bit for each that has
 * `until`. By that bit a desire still stands after another has taken its place. */
static throng_status emit_some_desires(mind_compiler *c, const desire_registers *registers,
                                       uint32_t index, store due, uint32_t *next) {
    const draft_decider *written = &c->draft->deciders.items[index];
    uint64_t name = text_hash(written->name.text);
    uint32_t end = *next, persisting = 0;
    for (; end < written->choices.count && persisting < PERSISTING_BITS; end++) {
        if (written->choices.items[end].until.count == 0)
            continue;
        name = draw(name + *next, text_hash(written->choices.items[end].name.text));
        persisting++;
    }
    store column = persisting > 0 ? new_hidden_column(c, name) : ZERO;
    if (persisting > 0)
        EMIT(c, registers->standing, DO_COPY, column);
    for (uint32_t used = c->registers_used, bit = 1; *next < end;
         ++*next, c->registers_used = used) {
        const draft_choice *desire = &written->choices.items[*next];
        bool persists = desire->until.count > 0;
        TRY(emit_desire(c, registers, c->mind->deciders[index].choices.first + *next, desire,
                        persists ? bit : 0));
        bit <<= persists;
    }
    if (persisting > 0)
        EMIT(c, column, DO_IF, due, registers->standing, column);
    return THRONG_OK;
}

static throng_status emit_desires(mind_compiler *c, uint32_t index, store due, store pick) {
    const decider *decider = &c->mind->deciders[index];
    const draft_decider *written = &c->draft->deciders.items[index];
    desire_registers registers = {.old = path_at(c, decider->layer),
                                  .margin = constant(c, written->margin)};
    registers.best = new_register(c);
    registers.winner = new_register(c);
    registers.old_stands = new_register(c);
    registers.standing = new_register(c);
    for (uint32_t next = 0; next < written->choices.count;)
        TRY(emit_some_desires(c, &registers, index, due, &next));
    emit(c, (instruction){CONCLUDE,
                          pick,
                          {due, registers.winner, registers.old, registers.old_stands},
                          .subject = index});
    return THRONG_OK;
}

/* Several of a decider's choices may lead to one child. */
static store emit_leads_to(mind_compiler *c, range choices, uint32_t first, store pick) {
    store any = EMIT(c, new_register(c), DO_EQUAL, pick, as_in_path(c, first));
    store each = new_register(c);
    for (uint32_t i = first + 1; i < choices.first + choices.count; i++)
        if (c->mind->choices[i].decider == c->mind->choices[first].decider)
            EMIT(c, any, DO_OR, any, EMIT(c, each, DO_EQUAL, pick, as_in_path(c, i)));
    return any;
}

static throng_status emit_decider(const descent *d, uint32_t index, store here, bool is_for_all) {
    mind_compiler *c = d->c;
    decider *decider = &c->mind->deciders[index];
    d->is_emitted[index] = true;
    bool is_worth_skipping = !is_for_all && (!decider->diagram || !is_leaf(c->mind, decider));
    size_t skip = is_worth_skipping ? open_skip(c, here) : 0;
    uint32_t used = c->registers_used;
    store pick = pick_at(d, decider->layer);
    store due = emit_due(d, decider, here, pick);
    if (decider->diagram)
        emit(c, (instruction){CONSULT, pick, {here, due}, .subject = index});
    else
        TRY(emit_desires(c, index, due, pick));
    FOR_RANGE(i, decider->choices) {
        uint32_t child = c->mind->choices[i].decider;
        c->registers_used = used;
        if (child != THRONG_NONE && !d->is_emitted[child])
            TRY(emit_decider(d, child, emit_leads_to(c, decider->choices, i, pick), false));
    }
    if (is_worth_skipping)
        close_skip(c, skip);
    return THRONG_OK;
}

static throng_status emit_roots(descent *d) {
    mind_compiler *c = d->c;
    store taken = in_register(VACANT_REGISTER), so_far = new_register(c);
    store here = ZERO, come = new_register(c), holds;
    uint32_t used = c->registers_used;
    for (uint32_t i = 0; i < c->mind->decider_count; i++, c->registers_used = used) {
        if (c->mind->deciders[i].layer > 0)
            continue;
        d->root = &c->draft->deciders.items[i];
        bool is_first = here.kind != IN_REGISTER;
        if (!is_first)
            taken = EMIT(c, so_far, DO_OR, taken, here);
        TRY(emit_formula(c, d->root->when, ONE, &holds));
        here = EMIT(c, come, DO_IF, taken, ZERO, holds);
        TRY(emit_decider(d, i, here, is_first && d->root->when.count == 0));
    }
    return THRONG_OK;
}

throng_status emit_descent(mind_compiler *c) {
    uint32_t layer_count = c->mind->layer_count;
    descent d = {c, .first_pick = c->registers_used,
                 .is_emitted = ARENA_NEW(&c->scratch, bool, c->mind->decider_count)};
    TRY_MEMORY(c->error, d.is_emitted);
    EMIT(c, in_register(RESUMES_REGISTER), DO_COPY, ZERO);
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        new_register(c);
        EMIT(c, pick_at(&d, layer), DO_COPY, ZERO);
    }
    TRY(emit_roots(&d));
    store verdict = ZERO;
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        store pick = pick_at(&d, layer);
        EMIT(c, path_at(c, layer), DO_COPY, pick);
        verdict =
            layer == 0 ? pick : EMIT(c, in_register(VERDICT_REGISTER), DO_IF, pick, pick, verdict);
    }
    return THRONG_OK;
}
