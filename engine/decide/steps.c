/* Finding the changes that work from their target's old value, so that small steps can add up. */
#include "base/random.h"
#include "decide/mind_compiler.h"

#include <math.h>

/* Whether an operation hands on the operand at this index as the larger part of its result. */
static bool hands_on(const symbol *user, unsigned index) {
    if (user->kind != SYMBOL_ARITHMETIC)
        return index == 0;
    switch (user->operation) {
    case DO_ADD:
    case DO_MULTIPLY:
    case DO_MIN:
    case DO_MAX:
        return true;
    case DO_SUBTRACT:
    case DO_DIVIDE:
    case DO_CLAMP:
        return index == 0;
    default:
        return user->operation == DO_IF && index > 0;
    }
}

static bool is_operation(const symbol *symbol, arithmetic one, arithmetic other) {
    return symbol->kind == SYMBOL_ARITHMETIC &&
           (symbol->operation == one || symbol->operation == other);
}

static void link_users(formula changes, step_role *roles) {
    size_t stack[FORMULA_STACK] = {0}, depth = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const symbol *user = &changes.symbols[i];
        depth -= operands_of(user);
        for (unsigned index = 0; index < operands_of(user); index++) {
            const symbol *operand = &changes.symbols[stack[depth + index]];
            roles[stack[depth + index]].user = i;
            roles[stack[depth + index]].reaches_target = hands_on(user, index);
            roles[i].is_factor |= is_operation(user, DO_ADD, DO_SUBTRACT) &&
                                  operand->kind == SYMBOL_NUMBER && operand->number == 1;
        }
        if (user->kind != SYMBOL_ASSIGNMENT)
            stack[depth++] = i;
    }
}

step_role *find_steps(mind_compiler *c, formula changes) {
    step_role *roles = ARENA_NEW(&c->scratch, step_role, changes.count);
    if (!roles)
        return NULL;
    link_users(changes, roles);
    text target = {0};
    for (size_t i = changes.count; i-- > 0;) {
        const symbol *each = &changes.symbols[i];
        if (each->kind == SYMBOL_ASSIGNMENT)
            target = each->name;
        roles[i].reaches_target = each->kind == SYMBOL_ASSIGNMENT ||
                                  (roles[i].reaches_target && roles[roles[i].user].reaches_target);
        roles[i].carries =
            roles[i].reaches_target && each->kind == SYMBOL_NAME && text_same(each->name, target);
    }
    for (size_t i = 0; i < changes.count; i++)
        if (changes.symbols[i].kind != SYMBOL_ASSIGNMENT)
            roles[roles[i].user].carries |= roles[i].carries;
    for (size_t i = 0; i < changes.count; i++)
        roles[i].is_factor &= !roles[i].carries && roles[roles[i].user].carries &&
                              is_operation(&changes.symbols[roles[i].user], DO_MULTIPLY, DO_DIVIDE);
    return roles;
}

static bool may_make_fractions(const mind_compiler *c, const symbol *symbol) {
    uint32_t variable = symbol->kind == SYMBOL_NAME ? variable_named(c->domain, symbol->name) : 0;
    return symbol->kind == SYMBOL_RANDOM || is_operation(symbol, DO_DIVIDE, DO_SQRT) ||
           (symbol->kind == SYMBOL_NUMBER && symbol->number != floor(symbol->number)) ||
           (symbol->kind == SYMBOL_NAME &&
            (variable == THRONG_NONE || is_number(c->domain, variable)));
}

bool add_fraction_columns(mind_compiler *c, formula changes) {
    const step_role *roles = find_steps(c, changes);
    bool has_fractions = false;
    for (size_t i = 0; roles && i < changes.count; i++) {
        const symbol *each = &changes.symbols[i];
        has_fractions |= may_make_fractions(c, each);
        if (each->kind != SYMBOL_ASSIGNMENT)
            continue;
        uint32_t fact = variable_named(c->domain, each->name);
        if (has_fractions && roles[i].carries && fact < c->domain->fact_count &&
            c->domain->variables[fact].most > 1 && c->fractions[fact].kind != IN_COLUMN)
            c->fractions[fact] = new_hidden_column(c, mix(text_hash(each->name)));
        has_fractions = false;
    }
    return roles;
}

store emit_step(mind_compiler *c, instruction step, step_role role) {
    /* A factor is rounded by a sequence of its own, or the two roundings would go together. */
    const uniform threshold = {
        UNIFORM_THRESHOLD, .subject = role.is_factor ? UINT64_C(0x6A09E667F3BCC909) : GOLDEN_RATIO};
    static const arithmetic fine[] = {DO_ADD_FINELY, DO_SUBTRACT_FINELY, DO_MULTIPLY_FINELY,
                                      DO_DIVIDE_FINELY};
    if ((role.carries || role.is_factor) && step.subject >= DO_ADD && step.subject <= DO_DIVIDE) {
        step.subject = fine[step.subject - DO_ADD];
        step.in[2] = new_uniform(c, threshold);
    }
    return emit(c, step);
}
