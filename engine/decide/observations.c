/* Tying a diagram's chance nodes to the facts and globals of the same names. */
#include "base/scan.h"
#include "decide/mind_compiler.h"

typedef struct binder {
    mind_compiler *c;
    decider *decider;
    located_name name;
    const uint32_t *awaited;
    observation *observations;
} binder;

static bool is_true_and_false(const char *first, const char *second) {
    return is_listed(text_of(first), "true yes on 1") &&
           is_listed(text_of(second), "false no off 0");
}

static bool have_same_states(const throng_node *a, const throng_node *b) {
    bool same = a->state_count == b->state_count;
    for (size_t i = 0; same && i < a->state_count; i++)
        same = same_word(a->states[i], b->states[i]);
    return same;
}

static throng_status warn(const binder *b, const char *what, const char *more) {
    return WARN_AT(b->c->domain, b->c->error, b->name.location, "in the diagram of '%s', %s%s",
                   b->name.text.start, what, more);
}

static throng_status match_counter(const binder *b, const throng_node *node, uint32_t variable) {
    uint32_t most = b->c->domain->variables[variable].most;
    const family *family = &b->decider->diagram->families[node - b->decider->diagram->nodes];
    bool fits_positions = most == node->state_count - 1 || most == node->state_count;
    if (family->numbers && !counts_by_name(family, most)) {
        if (!fits_positions)
            return REFUSE_AT(b->c->error, b->name.location,
                             "'%s' has states up to %u in the diagram of '%s', so its counter "
                             "needs 'range: 0..%u'",
                             node->name, family->greatest, b->name.text.start, family->greatest);
        TRY(warn(b, node->name,
                 " has numbered states beyond the range of its counter, which therefore holds a "
                 "state's place from 0"));
    }
    if (!family->numbers && !fits_positions)
        return REFUSE_AT(b->c->error, b->name.location,
                         "'%s' has %zu states in the diagram of '%s', so its counter needs 'range: "
                         "0..%zu', or one more to stand for not known",
                         node->name, node->state_count, b->name.text.start, node->state_count - 1);
    const throng_node **first = &b->c->observers[variable];
    if (*first && !have_same_states(*first, node))
        return REFUSE_AT(b->c->error, b->name.location,
                         "in the diagram of '%s', '%s' needs the same states, in the same order, "
                         "as in the earlier diagrams",
                         b->name.text.start, node->name);
    *first = node;
    return THRONG_OK;
}

static throng_status add_observation(const binder *b, uint32_t index, uint32_t variable) {
    const throng_node *node = &b->decider->diagram->nodes[index];
    if (b->awaited[index] != THRONG_NONE)
        return REFUSE_AT(b->c->error, b->name.location,
                         "in the diagram of '%s', '%s' follows from the decision, so it cannot be "
                         "observed; give it a name that no fact has",
                         b->name.text.start, node->name);
    observation *observation = &b->observations[b->decider->observation_count++];
    *observation = (struct observation){.node = index, .variable = variable};
    if (b->c->domain->variables[variable].most > 1 || node->state_count != 2)
        return match_counter(b, node, variable);
    observation->true_first = is_true_and_false(node->states[0], node->states[1]);
    if (!observation->true_first && !is_true_and_false(node->states[1], node->states[0]))
        return REFUSE_AT(b->c->error, b->name.location,
                         "in the diagram of '%s', which state of '%s' means true? Name them 'yes' "
                         "and 'no', or make it a counter with 'range: 0..2'",
                         b->name.text.start, node->name);
    return THRONG_OK;
}

static throng_status find_observations(const binder *b) {
    const throng_diagram *diagram = b->decider->diagram;
    for (uint32_t i = 0; i < diagram->node_count; i++) {
        text name = text_of(diagram->nodes[i].name);
        if (diagram->nodes[i].kind != THRONG_CHANCE_NODE || diagram->nodes[i].state_count == 1)
            continue;
        if (names_find(mind_names(b->c->mind, THRONG_ATTRIBUTE), name) != THRONG_NONE)
            return REFUSE_AT(b->c->error, b->name.location,
                             "the diagram of '%s' cannot observe the attribute '%s'; have a rule "
                             "turn it into a fact or a counter",
                             b->name.text.start, name.start);
        uint32_t variable = variable_named(b->c->domain, name);
        if (variable != THRONG_NONE)
            TRY(add_observation(b, i, variable));
    }
    return THRONG_OK;
}

static throng_status warn_of_likely_mistakes(const binder *b) {
    const throng_diagram *diagram = b->decider->diagram;
    for (size_t i = 0; i < diagram->warnings.count; i++)
        TRY(warn(b, diagram->warnings.items[i].message, ""));
    const throng_node *decision = &diagram->nodes[b->decider->schedule.decision];
    for (size_t i = 0; i < decision->parent_count; i++)
        if (variable_named(b->c->domain, text_of(decision->parents[i])) == THRONG_NONE)
            TRY(warn(b, decision->parents[i], " is never observed, as no fact has that name"));
    return THRONG_OK;
}

/* Bits stay where they are, unless that would make some overlap or packing makes a short key. */
static throng_status lay_out_key(const binder *b, key_part *parts) {
    decider *decider = b->decider;
    const variable *variables = b->c->domain->variables;
    uint64_t taken = 0, overlap = 0;
    double answers = 1;
    unsigned width = 0;
    for (uint32_t i = 0; i < decider->observation_count; i++) {
        overlap |= taken & variables[b->observations[i].variable].mask;
        taken |= variables[b->observations[i].variable].mask;
        width += count_bits(variables[b->observations[i].variable].mask);
        answers *= variables[b->observations[i].variable].most + 1;
    }
    b->c->mind->possible_answers += answers;
    bool is_short = width <= SHORT_KEY_BITS;
    decider->known = (range){b->c->mind->known_count, is_short ? 1U << width : 0};
    b->c->mind->known_count += decider->known.count;
    for (uint32_t i = 0, used = 0; i < decider->observation_count; i++) {
        const variable *variable = &variables[b->observations[i].variable];
        unsigned turn = b->observations[i].turn =
            overlap || is_short ? (used - lowest_bit(variable->mask)) % 64 : 0;
        used += count_bits(variable->mask);
        if (used > THRONG_MAX_EVIDENCE_BITS)
            return REFUSE_AT(b->c->error, b->name.location,
                             "the diagram of '%s' observes more than %d bits; split it into layers",
                             b->name.text.start, THRONG_MAX_EVIDENCE_BITS);
        key_part *part = parts;
        while (part->mask != 0 && (part->word != variable->word || part->turn != turn))
            part++;
        decider->part_count += part->mask == 0;
        *part = (key_part){part->mask | variable->mask, variable->word, turn};
    }
    return THRONG_OK;
}

static throng_status schedule_decider(const binder *b) {
    decider *decider = b->decider;
    mind *mind = b->c->mind;
    throng_status status =
        schedule_inference(decider->diagram, decider->no_evidence, &b->c->domain->arena,
                           &decider->schedule, b->c->error);
    if (status == THRONG_LIMIT || decider->schedule.cell_count > THRONG_MAX_DECIDER_CELLS)
        return REFUSE_AT(b->c->error, b->name.location,
                         "the diagram of '%s' is too large to solve in a tick, where the limit is "
                         "%d numbers; split it into layers",
                         b->name.text.start, THRONG_MAX_DECIDER_CELLS);
    mind->most_cells = MAX(mind->most_cells, decider->schedule.cell_count);
    mind->most_nodes = MAX(mind->most_nodes, decider->diagram->node_count);
    return status;
}

throng_status bind_diagram(mind_compiler *c, uint32_t index) {
    const draft_decider *written = &c->draft->deciders.items[index];
    decider *decider = &c->mind->deciders[index];
    const throng_diagram *diagram = decider->diagram = diagram_hold(written->diagram);
    arena *arena = &c->domain->arena;
    binder b = {c, decider, written->name,
                .observations = ARENA_NEW(arena, observation, diagram->node_count)};
    key_part *parts = ARENA_NEW(arena, key_part, diagram->node_count);
    TRY_MEMORY(c->error,
               b.observations && parts && (decider->no_evidence = no_evidence(diagram, arena)) &&
                   (b.awaited = awaited_decisions(diagram, decider->no_evidence, &c->scratch)));
    decider->observations = b.observations;
    decider->parts = parts;
    TRY(find_observations(&b));
    TRY(lay_out_key(&b, parts));
    TRY(schedule_decider(&b));
    return warn_of_likely_mistakes(&b);
}
