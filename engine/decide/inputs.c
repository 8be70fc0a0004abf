/* Finding what a mind's instructions depend on, so that a cycle can pass over agents for whom it
 * would change nothing. */
#include "decide/mind_compiler.h"

typedef struct inputs {
    mind *mind;
    bool *flows;      /* By uniform: it may differ in every cycle. */
    bool *is_weighed; /* By column: the deciders read it. */
} inputs;

static bool moves_in_steps(arithmetic operation) {
    return operation == DO_NOT || operation == DO_FLOOR || is_comparison(operation) ||
           operation == DO_AND || operation == DO_OR;
}

static bool flows(const inputs *inputs, const uniform *uniform) {
    if (uniform->kind != UNIFORM_OF_TIME)
        return uniform->kind != UNIFORM_CONSTANT && uniform->kind != UNIFORM_GLOBAL &&
               uniform->kind != UNIFORM_NUMBER;
    const uint32_t *operands = uniform->operands;
    return !moves_in_steps((arithmetic)uniform->subject) &&
           (inputs->flows[operands[0]] || inputs->flows[operands[1]] || inputs->flows[operands[2]]);
}

/* Nothing tells the minds when an agent walks on, or comes to be served at an area. */
static bool changes_unseen(const inputs *inputs, store in) {
    if (in.kind != IN_REGISTER)
        return in.kind == IN_UNIFORM && inputs->flows[in.index];
    return in.index == X_REGISTER || in.index == Y_REGISTER ||
           (in.index == ACTION_REGISTER && inputs->mind->has_positions);
}

static void note_inputs(const inputs *inputs, instruction *step, mind_stage stage) {
    bool is_unsteady = step->code == DRAW;
    bool reads_agents = step->code == LOAD_FACT || step->code == STORE_FACT;
    inputs->mind->reads_facts |= reads_agents || step->code == CONSULT;
    FOR_ARRAY(in, step->in, SIGHT_PARTS) {
        is_unsteady |= changes_unseen(inputs, *in);
        reads_agents |= in->kind == IN_REGISTER && in->index == ACTION_REGISTER;
        if (in->kind == IN_COLUMN && stage == DECIDING)
            inputs->is_weighed[in->index] = true;
        if (in->kind == IN_UNIFORM) {
            uniform *read = &inputs->mind->uniforms.items[in->index];
            read->is_watched = read->kind == UNIFORM_OF_TIME && !inputs->flows[in->index];
        }
    }
    step->findings = (uint8_t)((is_unsteady ? 1 << stage : 0) | (reads_agents ? READS_AGENTS : 0));
}

/* A path may change and change back as an agent chooses again, so paths are compared afterwards. */
static void note_output(const inputs *inputs, instruction *step, mind_stage stage) {
    uint32_t column = step->out.index;
    if (step->out.kind == IN_COLUMN &&
        (column < inputs->mind->attribute_count || column >= first_hidden_column(inputs->mind)))
        step->findings_on_change =
            (uint8_t)(1 << stage | (inputs->is_weighed[column] ? MUST_DECIDE : 0));
}

static void note_globals(mind *mind, const domain *domain) {
    FOR_EACH(uniform, mind->uniforms)
        if (uniform->kind == UNIFORM_GLOBAL)
            mind->globals_read[domain->variables[uniform->subject].word] |=
                domain->variables[uniform->subject].mask;
        else if (uniform->kind == UNIFORM_NUMBER)
            bit_set(mind->globals_read + domain->fact_words, uniform->subject);
    FOR_ARRAY(decider, mind->deciders, mind->decider_count)
        FOR_ARRAY(part, decider->parts, decider->part_count)
            if (is_global_word(domain, part->word))
                mind->globals_read[part->word] |= part->mask;
}

static bool list_used_columns(mind_compiler *c) {
    mind *mind = c->mind;
    bool *is_used = ARENA_NEW(&c->scratch, bool, mind_column_count(mind));
    if (!is_used || !NEW_LIST(&c->domain->arena, &mind->used_columns, mind_column_count(mind)))
        return false;
    FOR_EACH(step, mind->program) {
        if (step->out.kind == IN_COLUMN)
            is_used[step->out.index] = true;
        FOR_ARRAY(in, step->in, SIGHT_PARTS)
            if (in->kind == IN_COLUMN)
                is_used[in->index] = true;
    }
    mind->used_columns.count = 0;
    for (uint32_t column = 0; column < mind_column_count(mind); column++)
        if (is_used[column])
            mind->used_columns.items[mind->used_columns.count++] = column;
    return true;
}

bool find_inputs(mind_compiler *c) {
    mind *mind = c->mind;
    const inputs inputs = {mind, ARENA_NEW(&c->scratch, bool, mind->uniforms.count),
                           ARENA_NEW(&c->scratch, bool, mind_column_count(mind))};
    if (!inputs.flows || !inputs.is_weighed)
        return false;
    for (size_t i = 0; i < mind->uniforms.count; i++)
        inputs.flows[i] = flows(&inputs, &mind->uniforms.items[i]);
    /* Going backwards, what the deciders read is known before the rules that write it. */
    for (size_t at = mind->program.count; at-- > 0;) {
        mind_stage stage = at < mind->stage_starts[DECIDING] ? BELIEVING : DECIDING;
        note_inputs(&inputs, &mind->program.items[at], stage);
        note_output(&inputs, &mind->program.items[at], stage);
    }
    note_globals(mind, c->domain);
    return list_used_columns(c);
}
