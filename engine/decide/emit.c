/* From formulas to instructions. */
#include "base/tokens.h"
#include "decide/mind_compiler.h"

store new_register(mind_compiler *c) {
    c->mind->register_count = MAX(c->mind->register_count, c->registers_used + 1);
    return in_register(c->registers_used++);
}

store new_uniform(mind_compiler *c, uniform uniform) {
    store added = {IN_UNIFORM, (uint32_t)c->mind->uniforms.count};
    c->is_out_of_memory |= !VECTOR_PUSH(c->scratch.memory, &c->mind->uniforms, uniform);
    return added;
}

store new_hidden_column(mind_compiler *c, uint64_t name) {
    store added = {IN_COLUMN, mind_column_count(c->mind)};
    c->is_out_of_memory |= !VECTOR_PUSH(c->scratch.memory, &c->mind->hidden_names, name);
    return added;
}

store constant(mind_compiler *c, double value) {
    return new_uniform(c, (uniform){UNIFORM_CONSTANT, (float)value, .exact = value});
}

store emit(mind_compiler *c, instruction instruction) {
    c->is_out_of_memory |= !VECTOR_PUSH(c->scratch.memory, &c->mind->program, instruction);
    return instruction.out;
}

store emit_variable(mind_compiler *c, uint32_t variable, store out) {
    if (is_number(c->domain, variable))
        return new_uniform(c,
                           (uniform){UNIFORM_NUMBER, .subject = variable - c->domain->fact_count});
    if (variable >= c->domain->fact_count)
        return new_uniform(c, (uniform){UNIFORM_GLOBAL, .subject = variable});
    return emit(c, (instruction){LOAD_FACT, out, .subject = variable});
}

static uint32_t find_attribute(const mind_compiler *c, text name) {
    return names_find(mind_names(c->mind, THRONG_ATTRIBUTE), name);
}

static throng_status refuse_name(const mind_compiler *c, text name, source_location where) {
    if (names_find(&c->domain->good_names, name) != THRONG_NONE)
        return REFUSE_AT(c->error, where, "'%.*s' " GOOD_ADVICE, QUOTE(name), QUOTE(name));
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < c->domain->fact_count + c->domain->global_count; i++)
        suggestion_offer(&nearest, c->domain->variables[i].name);
    const names *attributes = mind_names(c->mind, THRONG_ATTRIBUTE);
    for (size_t i = 0; i < attributes->spellings.count; i++)
        suggestion_offer(&nearest, attributes->spellings.items[i].start);
    if (!nearest.best && *sign_advice(name))
        return REFUSE_AT(c->error, where, "no attribute, fact or global is named '%.*s'%s",
                         QUOTE(name), sign_advice(name));
    return REFUSE_AT(
        c->error, where,
        "no attribute, fact or global is named '%.*s'%s%s declare it under `attributes` "
        "or `facts`",
        QUOTE(name), nearest.best ? suggestion_phrase(&nearest) : "",
        nearest.best ? " If not," : ";");
}

static store built_in(mind_compiler *c, text name) {
    if (text_same(name, text_of("time")))
        return new_uniform(c, (uniform){.kind = UNIFORM_TIME});
    if (text_same(name, text_of("dt")))
        return constant(c, (double)c->mind->cycle_ticks * c->mind->tick_seconds);
    return text_same(name, text_of("true")) ? ONE : ZERO;
}

static store emit_or_fold(mind_compiler *c, store out, arithmetic operation, store a, store b) {
    const instruction step = {CALCULATE, out, {a, b}, .subject = operation};
    return fold_uniforms(c, &step, &out) ? out : emit(c, step);
}

/* The remainder has the sign of the divisor, so one time of day less another is never negative. */
static store emit_modulo(mind_compiler *c, store out, store value, store divisor) {
    c->registers_used++; /* The divisor may be in the register after `out`. */
    store room = new_register(c), whole = emit_or_fold(c, room, DO_DIVIDE, value, divisor);
    whole = emit_or_fold(c, room, DO_FLOOR, whole, ZERO);
    whole = emit_or_fold(c, room, DO_MULTIPLY, whole, divisor);
    return emit_or_fold(c, out, DO_SUBTRACT, value, whole);
}

/* It is all uniforms, so one serves every formula. */
static store emit_time_of_day(mind_compiler *c, store out) {
    if (c->time_of_day.index == 0) {
        store since_midnight = emit_or_fold(c, out, DO_ADD, built_in(c, text_of("time")),
                                            constant(c, c->draft->start_seconds));
        c->time_of_day = emit_modulo(c, out, since_midnight, constant(c, 24 * 3600));
    }
    return c->time_of_day;
}

static throng_status emit_position(mind_compiler *c, const symbol *name, store *value) {
    bool is_x = text_same(name->name, text_of("X"));
    if (!c->mind->has_positions || (!is_x && !text_same(name->name, text_of("Y"))))
        return refuse_name(c, name->name, name->location);
    c->mind->reads_positions = true;
    *value = in_register(is_x ? X_REGISTER : Y_REGISTER);
    return THRONG_OK;
}

static throng_status emit_name(mind_compiler *c, const symbol *name, store *value) {
    if (names_area_value(c, name->name))
        return emit_area_value(c, name, *value);
    uint32_t found;
    if ((found = find_attribute(c, name->name)) != THRONG_NONE)
        *value = (store){IN_COLUMN, found};
    else if ((found = variable_named(c->domain, name->name)) != THRONG_NONE)
        *value = emit_variable(c, found, *value);
    else if (is_reserved_name(name->name))
        *value = built_in(c, name->name);
    else if (text_same(name->name, text_of("time_of_day")))
        *value = emit_time_of_day(c, *value);
    else
        return emit_position(c, name, value);
    return THRONG_OK;
}

static throng_status emit_doing(mind_compiler *c, const symbol *named, store out) {
    uint32_t action;
    throng_error why;
    if (lookup_name(c->domain, THRONG_ACTION, named->name, &action, &why) != THRONG_OK)
        return REFUSE_AT(c->error, named->location, "%s", why.message);
    c->mind->reads_actions = true;
    bit_set(c->mind->named_actions, action);
    emit(c, (instruction){
                SELECT, out,
                .in = {in_register(ACTION_REGISTER), constant(c, (float)action), ONE, ZERO}});
    return THRONG_OK;
}

/* Several deciders may have a choice of the name. */
static throng_status emit_intends(mind_compiler *c, const symbol *named, store out) {
    const mind *mind = c->mind;
    uint32_t name;
    TRY(lookup_among(mind_names(mind, THRONG_CHOICE), THRONG_CHOICE, named->name, named->location,
                     &name, c->error));
    store any = ZERO, each = new_register(c);
    for (uint32_t i = 0; i < mind->choice_count; i++) {
        if (mind->choices[i].name != name)
            continue;
        EMIT(c, each, DO_EQUAL, path_at(c, mind->choices[i].layer), constant(c, (float)i + 1));
        any = EMIT(c, out, DO_OR, any, each);
    }
    return THRONG_OK;
}

static bool is_same_store(store a, store b) {
    return a.kind == b.kind && a.index == b.index;
}

static bool is_always(store guard) {
    return is_same_store(guard, ONE);
}

/* Leaves the whole part in `number`. Ten steps of 0.7 come to a little under 7 in floats, which
 * counts as 7. */
static void store_fraction(mind_compiler *c, store column, store number, store guard) {
    store fraction = EMIT(c, new_register(c), DO_COPY, number);
    EMIT(c, number, DO_FLOOR, EMIT(c, number, DO_ADD, number, constant(c, 0x1p-14)));
    EMIT(c, column, DO_IF, guard, EMIT(c, fraction, DO_SUBTRACT, fraction, number), column);
}

static void store_fact(mind_compiler *c, uint32_t fact, store value, store guard) {
    const variable *variable = &c->domain->variables[fact];
    store whole = new_register(c);
    if (variable->most == 1)
        EMIT(c, whole, DO_UNEQUAL, value, ZERO);
    else
        EMIT(c, whole, DO_STORE, value, ZERO, constant(c, (float)variable->most));
    if (c->fractions[fact].kind == IN_COLUMN)
        store_fraction(c, c->fractions[fact], whole, guard);
    if (!is_always(guard))
        EMIT(c, whole, DO_IF, guard, whole, emit_variable(c, fact, new_register(c)));
    emit(c, (instruction){STORE_FACT, .in = {whole}, .subject = fact});
    c->mind->written[variable->word] |= variable->mask;
}

/* The instruction that has just been emitted, if it gives this value; otherwise null. */
static instruction *source_of(const mind_compiler *c, store value) {
    size_t count = c->mind->program.count;
    instruction *last = count > 0 ? &c->mind->program.items[count - 1] : NULL;
    return last && value.kind == IN_REGISTER && is_same_store(last->out, value) ? last : NULL;
}

/* A step that has just been emitted does the storing too, which saves a pass over the block. */
static store store_in_range(mind_compiler *c, store out, store value, const attribute *range) {
    store least = constant(c, range->least), most = constant(c, range->most);
    instruction *last = source_of(c, value);
    if (last && last->code == CALCULATE &&
        (last->subject == DO_ADD_FINELY || last->subject == DO_SUBTRACT_FINELY))
        *last = (instruction){STEP,
                              out,
                              {last->in[0], last->in[1], last->in[2], least, most},
                              .subject = last->subject};
    else
        EMIT(c, out, DO_STORE, value, least, most);
    return out;
}

throng_status emit_store(mind_compiler *c, located_name target, store value, store guard) {
    uint32_t index = find_attribute(c, target.text);
    if (index != THRONG_NONE) {
        const attribute *range = &c->mind->attributes[index];
        store column = {IN_COLUMN, index};
        if (is_always(guard))
            store_in_range(c, column, value, range);
        else
            EMIT(c, column, DO_IF, guard, store_in_range(c, new_register(c), value, range), column);
        return THRONG_OK;
    }
    index = variable_named(c->domain, target.text);
    if (index < c->domain->fact_count && c->domain->variables[index].is_target)
        return REFUSE_AT(c->error, target.location,
                         "'%.*s' is a target, which a formula cannot set", QUOTE(target.text));
    if (index < c->domain->fact_count) {
        store_fact(c, index, value, guard);
        return THRONG_OK;
    }
    if (index == THRONG_NONE)
        return refuse_name(c, target.text, target.location);
    return REFUSE_AT(c->error, target.location,
                     "'%.*s' is a global, and an agent can set only an attribute or a fact",
                     QUOTE(target.text));
}

/* In a tag list "-Wet" means "not Wet", and here it would quietly mean the opposite. */
static throng_status check_negation(const mind_compiler *c, const symbol *negated) {
    uint32_t found =
        negated->kind == SYMBOL_NAME ? variable_named(c->domain, negated->name) : THRONG_NONE;
    if (found != THRONG_NONE && c->domain->variables[found].most == 1 &&
        !is_number(c->domain, found))
        return REFUSE_AT(c->error, negated->location, "in a formula, write 'not %.*s' for '-%.*s'",
                         QUOTE(negated->name), QUOTE(negated->name));
    return THRONG_OK;
}

/* A counter that is being stepped is read with its fraction. */
static throng_status emit_old_value(mind_compiler *c, const symbol *name, store *value) {
    TRY(emit_name(c, name, value));
    uint32_t fact = variable_named(c->domain, name->name);
    if (fact < c->domain->fact_count && c->fractions[fact].kind == IN_COLUMN)
        EMIT(c, *value, DO_ADD, *value, c->fractions[fact]);
    return THRONG_OK;
}

static bool is_constant(const mind_compiler *c, store value) {
    return value.kind == IN_UNIFORM && !c->is_out_of_memory &&
           c->mind->uniforms.items[value.index].kind == UNIFORM_CONSTANT;
}

/* Arithmetic between a constant and a SELECT that has just been emitted is done on the SELECT's two
 * constants, so that `doing(Eat) * dt / 50` is one instruction. */
static bool fold_into_select(mind_compiler *c, const instruction *step) {
    unsigned side = step->in[0].kind == IN_UNIFORM;
    instruction *select = source_of(c, step->in[side]);
    if (step->subject < DO_ADD || step->subject > DO_DIVIDE || !select || select->code != SELECT ||
        !is_constant(c, step->in[1 - side]))
        return false;
    for (int outcome = 2; outcome <= 3; outcome++) {
        instruction on_constants = *step;
        on_constants.in[side] = select->in[outcome];
        fold_uniforms(c, &on_constants, &select->in[outcome]);
    }
    select->out = step->out;
    return true;
}

/* `stack` holds the symbol's operands, and its first item receives the result. */
static throng_status emit_symbol(mind_compiler *c, const symbol *symbol, step_role role,
                                 store *stack, store guard) {
    instruction arithmetic = {CALCULATE, new_register(c), .subject = symbol->operation};
    for (unsigned i = 0; i < operands_of(symbol); i++)
        arithmetic.in[i] = stack[i];
    *stack = arithmetic.out;
    switch (symbol->kind) {
    case SYMBOL_NUMBER:
        *stack = constant(c, symbol->number);
        return THRONG_OK;
    case SYMBOL_NAME:
        return role.carries ? emit_old_value(c, symbol, stack) : emit_name(c, symbol, stack);
    case SYMBOL_ARITHMETIC:
        if (role.is_factor || !(fold_uniforms(c, &arithmetic, stack) ||
                                (!role.carries && fold_into_select(c, &arithmetic))))
            emit_step(c, arithmetic, role);
        return symbol->operation == DO_NEGATE ? check_negation(c, symbol - 1) : THRONG_OK;
    case SYMBOL_MODULO:
        *stack = emit_modulo(c, arithmetic.out, arithmetic.in[0], arithmetic.in[1]);
        return THRONG_OK;
    case SYMBOL_RANDOM:
        emit(c, (instruction){DRAW, *stack, .subject = symbol->salt});
        return THRONG_OK;
    case SYMBOL_DOING:
        return emit_doing(c, symbol, *stack);
    case SYMBOL_STOCK:
        return emit_area_value(c, symbol, *stack);
    case SYMBOL_INTENDS:
        return emit_intends(c, symbol, *stack);
    default:
        return emit_store(c, (located_name){symbol->name, symbol->location}, arithmetic.in[0],
                          guard);
    }
}

/* Each item of the stack has its own register. `roles` is null unless these are changes. */
static throng_status emit_symbols(mind_compiler *c, formula formula, const step_role *roles,
                                  store guard, store *value) {
    store stack[FORMULA_STACK] = {*value};
    uint32_t base = c->registers_used, depth = 0;
    for (const symbol *each = formula.symbols; formula.count-- > 0; each++) {
        depth -= operands_of(each);
        c->registers_used = base + depth;
        TRY(emit_symbol(c, each, roles ? *roles++ : (step_role){0}, &stack[depth], guard));
        depth += each->kind != SYMBOL_ASSIGNMENT;
    }
    c->registers_used = base + depth;
    *value = stack[0];
    return THRONG_OK;
}

throng_status emit_formula(mind_compiler *c, formula formula, store absent, store *value) {
    *value = absent;
    return emit_symbols(c, formula, NULL, ONE, value);
}

size_t open_skip(mind_compiler *c, store unless) {
    emit(c, (instruction){SKIP, .in = {unless}});
    return c->mind->program.count;
}

void close_skip(mind_compiler *c, size_t opened) {
    if (!c->is_out_of_memory)
        c->mind->program.items[opened - 1].subject = c->mind->program.count - opened;
}

throng_status emit_changes(mind_compiler *c, formula changes, store guard) {
    store unused = ZERO;
    const step_role *roles = find_steps(c, changes);
    TRY_MEMORY(c->error, roles);
    if (is_always(guard))
        return emit_symbols(c, changes, roles, guard, &unused);
    size_t skip = open_skip(c, guard);
    /* The rule may itself change the attribute that is its condition. */
    if (guard.kind == IN_COLUMN)
        guard = EMIT(c, new_register(c), DO_COPY, guard);
    TRY(emit_symbols(c, changes, roles, guard, &unused));
    close_skip(c, skip);
    return THRONG_OK;
}
