/* The text of a formula, parsed into postfix order but not yet tied to what its names mean. */
#ifndef DECIDE_FORMULA_H
#define DECIDE_FORMULA_H

#include "domain/draft.h"
#include "simd/beliefs.h"

typedef enum symbol_kind {
    SYMBOL_NUMBER,
    SYMBOL_NAME,
    SYMBOL_ARITHMETIC,
    SYMBOL_MODULO,
    SYMBOL_RANDOM,
    SYMBOL_DOING,
    SYMBOL_INTENDS,
    SYMBOL_STOCK,
    SYMBOL_ASSIGNMENT /* Assigns the value before it to its name. */
} symbol_kind;

typedef struct symbol {
    symbol_kind kind;
    arithmetic operation;
    double number;
    text name;
    source_location location;
    uint64_t salt; /* Seeds random(). It comes from the text, so a new rule moves no draw. */
} symbol;

enum { FORMULA_STACK = 2 * THRONG_MAX_FORMULA_DEPTH + 2 };

static inline unsigned operands_of(const symbol *symbol) {
    return symbol->kind == SYMBOL_ARITHMETIC ? operand_count(symbol->operation)
           : symbol->kind == SYMBOL_MODULO   ? 2
                                             : symbol->kind == SYMBOL_ASSIGNMENT;
}

/* A formula that was not given has no symbols. */
typedef struct formula {
    const symbol *symbols;
    size_t count;
} formula;

/* `written` may be null. `salt` sets its draws apart from those of the same text elsewhere. */
throng_status parse_formula(draft *draft, const char *written, uint64_t salt, formula *formula,
                            throng_error *error);
/* Assignments, separated by semicolons. */
throng_status parse_changes(draft *draft, const char *written, uint64_t salt, formula *formula,
                            throng_error *error);

/* Whether formulas already give this name a meaning. */
bool is_reserved_name(text name);

#endif
