/* Compiling a mind: its names, then its senses and rules, then its deciders. */
#include "decide/mind_compiler.h"

#include "base/random.h"
#include "base/tuples.h"
#include "decide/hazards.h"

uint32_t variable_named(const domain *domain, text name) {
    uint32_t index;
    if (names_find(&domain->names, name) == THRONG_NONE)
        return THRONG_NONE;
    if (lookup_name(domain, THRONG_FACT, name, &index, NULL) == THRONG_OK)
        return index;
    if (lookup_name(domain, THRONG_GLOBAL, name, &index, NULL) == THRONG_OK)
        return domain->fact_count + index;
    return THRONG_NONE;
}

static throng_status define(mind_compiler *c, throng_kind kind, located_name name) {
    uint32_t in_domain = names_find(&c->domain->names, name.text);
    const char *taken = in_domain != THRONG_NONE
                            ? kind_phrase(c->domain->meanings.items[in_domain].kind)
                        : is_reserved_name(name.text) ? "a part of formulas"
                                                      : NULL;
    for (throng_kind other = THRONG_ATTRIBUTE; other < THRONG_CHOICE; other++)
        if (names_find(mind_names(c->mind, other), name.text) != THRONG_NONE)
            taken = kind_phrase(other);
    if (taken)
        return REFUSE_AT(c->error, name.location,
                         "'%.*s' is already the name of %s; a name means one thing",
                         QUOTE(name.text), taken);
    names *own = &c->mind->names[kind - FIRST_MIND_KIND];
    return MEMORY_STATUS(c->error, names_add(own, &c->domain->arena, name.text) != THRONG_NONE);
}

static throng_status define_all(mind_compiler *c) {
    mind *mind = c->mind;
    const mind_draft *draft = c->draft;
    for (uint32_t i = 0; i < mind->attribute_count; i++) {
        TRY(define(c, THRONG_ATTRIBUTE, draft->attributes.items[i].name));
        mind->attributes[i] = draft->attributes.items[i].attribute;
    }
    for (uint32_t i = 0; i < mind->field_count; i++) {
        TRY(define(c, THRONG_FIELD, draft->fields.items[i].name));
        mind->fields[i] = draft->fields.items[i].content;
        TRY_MEMORY(c->error, keep_field_content(&mind->fields[i], &c->domain->arena));
    }
    for (uint32_t i = 0; i < mind->decider_count; i++)
        TRY(define(c, THRONG_DECIDER, draft->deciders.items[i].name));
    return THRONG_OK;
}

static store emit_draw(mind_compiler *c, uint64_t salt) {
    return emit(c, (instruction){DRAW, new_register(c), .subject = salt});
}

static throng_status emit_sense(mind_compiler *c, uint32_t index) {
    const draft_sense *written = &c->draft->senses.items[index];
    sense *sense = &c->mind->senses[index];
    sense->gaze = written->gaze;
    TRY(lookup_among(mind_names(c->mind, THRONG_FIELD), THRONG_FIELD, written->field.text,
                     written->field.location, &sense->field, c->error));
    store looks = EMIT(c, new_register(c), DO_NOT, in_register(VACANT_REGISTER));
    instruction look = {LOOK, new_register(c), .subject = index};
    for (int part = 0; part < SIGHT_PARTS; part++)
        TRY(emit_formula(c, written->sight[part], ZERO, &look.in[part]));
    if (written->sight[SIGHT_LOOKS].count > 0) {
        store random_bits = emit_draw(c, written->salt);
        EMIT(c, looks, DO_AND, looks,
             EMIT(c, random_bits, DO_LESS, random_bits, look.in[SIGHT_LOOKS]));
    }
    look.in[SIGHT_LOOKS] = looks;
    store seen = emit(c, look);
    if (written->error > 0) {
        store factor = emit_draw(c, written->salt + 1);
        EMIT(c, factor, DO_MULTIPLY, factor, constant(c, 2 * written->error));
        EMIT(c, factor, DO_ADD, factor, constant(c, 1 - written->error));
        EMIT(c, seen, DO_MULTIPLY, seen, factor);
    }
    return emit_store(c, written->sets, seen, looks);
}

/* Salts come from text, so a repeated formula would draw as the first did. The first keeps its
 * salt, and the rest mix in how many came before. Returns false if memory ran out. */
static bool set_repeated_draws_apart(mind_compiler *c) {
    const mind *mind = c->mind;
    uint32_t *repeats = ARENA_NEW(&c->scratch, uint32_t, mind->program.count);
    tuples salts = {0};
    bool has_memory = repeats != NULL;
    for (size_t at = 0; has_memory && at < mind->program.count; at++) {
        instruction *step = &mind->program.items[at];
        if (step->code != DRAW)
            continue;
        const uint32_t halves[] = {(uint32_t)step->subject, (uint32_t)(step->subject >> 32)};
        uint32_t number = tuples_add(&salts, c->scratch.memory, halves, LENGTH(halves));
        has_memory = number != THRONG_NONE;
        uint32_t earlier = has_memory ? repeats[number]++ : 0;
        if (earlier > 0)
            step->subject = draw(step->subject, earlier);
    }
    tuples_release(&salts, c->scratch.memory);
    return has_memory;
}

static throng_status emit_program(mind_compiler *c) {
    constant(c, 0);
    constant(c, 1);
    FOR_EACH(rule, c->draft->rules)
        TRY_MEMORY(c->error, add_fraction_columns(c, rule->changes));
    for (uint32_t i = 0; i < c->draft->senses.count; i++) {
        c->registers_used = FIXED_REGISTERS;
        TRY(emit_sense(c, i));
    }
    FOR_EACH(rule, c->draft->rules) {
        store guard;
        c->registers_used = FIXED_REGISTERS;
        TRY(emit_formula(c, rule->when, ONE, &guard));
        TRY(emit_changes(c, rule->changes, guard));
    }
    c->registers_used = FIXED_REGISTERS;
    c->mind->stage_starts[DECIDING] = c->mind->program.count;
    if (c->mind->decider_count > 0)
        TRY(emit_descent(c));
    c->mind->stage_starts[MIND_STAGES] = c->mind->program.count;
    return MEMORY_STATUS(c->error,
                         !c->is_out_of_memory && set_repeated_draws_apart(c) && find_inputs(c));
}

static bool allocate_parts(mind_compiler *c) {
    mind *mind = c->mind;
    const domain *domain = c->domain;
    arena *arena = &c->domain->arena;
    for (size_t i = 0; i < c->draft->deciders.count; i++)
        mind->choice_count += c->draft->deciders.items[i].choices.count;
    return (mind->attributes = ARENA_NEW(arena, attribute, mind->attribute_count)) &&
           (mind->fields = ARENA_NEW(arena, throng_field_def, mind->field_count)) &&
           (mind->senses = ARENA_NEW(arena, sense, c->draft->senses.count)) &&
           (mind->deciders = ARENA_NEW(arena, decider, mind->decider_count)) &&
           (mind->choices = ARENA_NEW(arena, alternative, mind->choice_count)) &&
           (mind->goals_by_pick = ARENA_NEW(arena, float, mind->choice_count + 1 + LOOKUP_SLACK)) &&
           (mind->is_sure_by_pick = ARENA_NEW(arena, bool, mind->choice_count + 1)) &&
           (mind->thens = ARENA_NEW(arena, uint8_t, domain->goal_count + 1)) &&
           (mind->choosers = ARENA_NEW(arena, uint32_t, mind->choice_count)) &&
           (mind->written = ARENA_NEW(arena, uint64_t, domain->state_words)) &&
           (mind->globals_read = ARENA_NEW(arena, uint64_t, domain->state_words)) &&
           (mind->named_actions = ARENA_NEW(arena, uint64_t, words_for(domain->action_count))) &&
           (c->fractions = ARENA_NEW(&c->scratch, store, domain->fact_count)) &&
           (c->observers = ARENA_NEW(&c->scratch, const throng_node *,
                                     domain->fact_count + domain->global_count));
}

static throng_status run_passes(mind_compiler *c) {
    TRY_MEMORY(c->error, allocate_parts(c));
    TRY(define_all(c));
    TRY(link_deciders(c));
    for (uint32_t i = 0; i < c->mind->decider_count; i++)
        if (c->draft->deciders.items[i].diagram)
            TRY(bind_diagram(c, i));
    TRY(emit_program(c));
    if (!has_routines(c->written))
        return THRONG_OK;
    TRY(emit_routines(c));
    return MEMORY_STATUS(c->error, set_repeated_draws_apart(c));
}

throng_status mind_compile(mind *mind, domain *domain, const mind_draft *draft,
                           const struct draft *written, throng_error *error) {
    mind->attribute_count = (uint32_t)draft->attributes.count;
    mind->field_count = (uint32_t)draft->fields.count;
    mind->decider_count = (uint32_t)draft->deciders.count;
    mind->register_count = FIXED_REGISTERS;
    mind->is_used = mind->attribute_count || mind->field_count || mind->decider_count ||
                    draft->senses.count || draft->rules.count || has_routines(written);
    if (!mind->is_used)
        return THRONG_OK;
    mind_compiler c = {
        mind, domain, draft, {.memory = domain->arena.memory}, .written = written, .error = error};
    throng_status status = run_passes(&c);
    arena_release(&c.scratch);
    return status;
}

void mind_release(mind *mind, memory *memory) {
    for (uint32_t i = 0; mind->deciders && i < mind->decider_count; i++)
        throng_diagram_release(mind->deciders[i].diagram);
    for (size_t i = 0; i < MIND_KINDS; i++)
        names_release(&mind->names[i], memory);
    RELEASE_ALL(memory, mind->program.items, mind->uniforms.items, mind->hidden_names.items);
    if (mind->routines)
        RELEASE_ALL(memory, mind->routines->code.program.items,
                    mind->routines->code.uniforms.items);
}
