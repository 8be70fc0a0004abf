/* Parsing formulas, by precedence climbing. */
#include "decide/formula.h"

#include "base/random.h"
#include "base/tokens.h"

static const language formulas = {.before_equals = "<>=!+-*/", .keywords = "and or not"};

typedef enum precedence {
    AS_OR = 1,
    AS_AND,
    AS_NOT,
    AS_COMPARISON,
    AS_SUM,
    AS_PRODUCT,
    AS_SIGN
} precedence;

typedef struct spelling {
    const char *written;
    arithmetic operation;
    precedence precedence;
} spelling;

static const spelling infixes[] = {{"or", DO_OR, AS_OR},
                                   {"and", DO_AND, AS_AND},
                                   {"<", DO_LESS, AS_COMPARISON},
                                   {"<=", DO_AT_MOST, AS_COMPARISON},
                                   {">", DO_MORE, AS_COMPARISON},
                                   {">=", DO_AT_LEAST, AS_COMPARISON},
                                   {"=", DO_EQUAL, AS_COMPARISON},
                                   {"==", DO_EQUAL, AS_COMPARISON},
                                   {"!=", DO_UNEQUAL, AS_COMPARISON},
                                   {"+", DO_ADD, AS_SUM},
                                   {"-", DO_SUBTRACT, AS_SUM},
                                   {"*", DO_MULTIPLY, AS_PRODUCT},
                                   {"/", DO_DIVIDE, AS_PRODUCT},
                                   {0}};
static const spelling prefixes[] = {{"not", DO_NOT, AS_NOT}, {"-", DO_NEGATE, AS_SIGN}, {0}};
static const spelling assignments[] = {{"=", DO_COPY, 0},      {"+=", DO_ADD, 0},
                                       {"-=", DO_SUBTRACT, 0}, {"*=", DO_MULTIPLY, 0},
                                       {"/=", DO_DIVIDE, 0},   {0}};
static const spelling functions[] = {
    {"abs", DO_ABS, 0}, {"sqrt", DO_SQRT, 0}, {"floor", DO_FLOOR, 0}, {"min", DO_MIN, 0},
    {"max", DO_MAX, 0}, {"if", DO_IF, 0},     {"clamp", DO_CLAMP, 0}, {0}};

typedef struct parser {
    draft *draft;
    tokens tokens;
    const char *written, *copy; /* The host's text, and the copy that names point into. */
    source_cursor cursor;       /* Where the current token starts. */
    VECTOR(symbol) symbols;
    uint64_t salt;
    unsigned depth;
    throng_error *error;
} parser;

bool is_reserved_name(text name) {
    return is_listed(name, formulas.keywords) || is_listed(name, "true false time dt");
}

static const spelling *find_spelling(const spelling *spellings, text written) {
    for (; spellings->written; spellings++)
        if (is_word(written, spellings->written))
            return spellings;
    return NULL;
}

static const spelling *sign_among(const parser *p, const spelling *spellings) {
    return p->tokens.kind == TOKEN_SIGN ? find_spelling(spellings, p->tokens.token) : NULL;
}

static bool is_at(const parser *p, const char *sign) {
    return is_at_sign(&p->tokens, sign);
}

static throng_status advance(parser *p) {
    tokens *t = &p->tokens;
    next_token(t);
    /* A file folds a formula on to one line, so only the column moves. */
    for (; p->cursor.at < t->start; p->cursor.at++)
        p->cursor.location.column += p->cursor.location.line != 0 && !is_utf8_tail(*p->cursor.at);
    if (is_at(p, "'"))
        return REFUSE_AT(p->error, p->cursor.location, "this quotation mark is never closed");
    if (t->kind == TOKEN_NUMBER && t->number > FLT_MAX)
        return REFUSE_AT(p->error, p->cursor.location, "%.*s is too large a number",
                         QUOTE(t->token));
    return THRONG_OK;
}

static const char *advice_at(const parser *p) {
    if (is_at(p, "&") || is_at(p, "|") || is_at(p, "!"))
        return "; write 'and', 'or' or 'not'";
    if (is_at(p, ","))
        return "; join conditions with 'and', and write 0.5 for 0,5";
    if (is_at(p, ":") || is_listed(p->tokens.token, "s min h"))
        return "; in a formula, a time is a plain number of seconds";
    /* A sign that is not ASCII has been read as part of a name, so it may lie before this token. */
    return sign_advice((text){p->copy, (size_t)(p->tokens.rest.start - p->copy)});
}

static throng_status refuse_token(const parser *p, const char *expected) {
    const tokens *t = &p->tokens;
    if (t->kind == TOKEN_END)
        return REFUSE_AT(p->error, p->cursor.location, "expected %s, but the formula ends",
                         expected);
    return REFUSE_AT(p->error, p->cursor.location, "expected %s, not '%.*s'%s", expected,
                     QUOTE(t->token), advice_at(p));
}

static throng_status take_sign(parser *p, const char *sign, const char *expected) {
    return is_at(p, sign) ? advance(p) : refuse_token(p, expected);
}

static throng_status add(parser *p, symbol symbol) {
    if (symbol.kind == SYMBOL_NAME)
        TRY(draft_note_read(p->draft, symbol.name, p->error));
    return MEMORY_STATUS(p->error, VECTOR_PUSH(p->draft->arena.memory, &p->symbols, symbol));
}

static throng_status add_arithmetic(parser *p, arithmetic operation, source_location where) {
    return add(p, (symbol){SYMBOL_ARITHMETIC, operation, .location = where});
}

static throng_status take_name(parser *p, symbol *name) {
    *name = (symbol){SYMBOL_NAME, .name = p->tokens.token, .location = p->cursor.location};
    return p->tokens.kind == TOKEN_NAME ? advance(p) : refuse_token(p, "a name");
}

static throng_status parse_expression(parser *p, precedence weakest);

/* "min" and "max" take any further number of values. */
static throng_status parse_arguments(parser *p, const spelling *function, source_location where) {
    unsigned wanted = operand_count(function->operation);
    for (unsigned given = 0; given < wanted || (wanted == 2 && is_at(p, ",")); given++) {
        if (given > 0)
            TRY(take_sign(p, ",", "a comma and another value"));
        TRY(parse_expression(p, AS_OR));
        if (given + 1 >= wanted)
            TRY(add_arithmetic(p, function->operation, where));
    }
    return THRONG_OK;
}

static throng_status parse_modulo(parser *p) {
    TRY(parse_expression(p, AS_OR));
    TRY(take_sign(p, ",", "a comma and another value"));
    TRY(parse_expression(p, AS_OR));
    return add(p, (symbol){.kind = SYMBOL_MODULO});
}

static throng_status parse_call(parser *p, symbol called) {
    const spelling *function = find_spelling(functions, called.name);
    if (function)
        return parse_arguments(p, function, called.location);
    if (is_word(called.name, "mod"))
        return parse_modulo(p);
    if (is_word(called.name, "random"))
        return add(p, (symbol){SYMBOL_RANDOM, .salt = draw(p->salt, p->symbols.count)});
    symbol_kind kind = is_word(called.name, "doing")     ? SYMBOL_DOING
                       : is_word(called.name, "intends") ? SYMBOL_INTENDS
                       : is_word(called.name, "stock")   ? SYMBOL_STOCK
                                                         : SYMBOL_NAME;
    if (kind == SYMBOL_NAME)
        return REFUSE_AT(p->error, called.location,
                         "'%.*s' is not a function; they are abs, clamp, doing, floor, if, "
                         "intends, max, min, mod, random, sqrt and stock",
                         QUOTE(called.name));
    symbol subject;
    TRY(take_name(p, &subject));
    subject.kind = kind;
    return add(p, subject);
}

static throng_status parse_value(parser *p) {
    const spelling *prefix = sign_among(p, prefixes);
    source_location where = p->cursor.location;
    if (prefix) {
        TRY(advance(p));
        TRY(parse_expression(p, prefix->precedence));
        return add_arithmetic(p, prefix->operation, where);
    }
    if (p->tokens.kind == TOKEN_NUMBER) {
        TRY(add(p, (symbol){SYMBOL_NUMBER, .number = p->tokens.number}));
        return advance(p);
    }
    if (is_at(p, "(")) {
        TRY(advance(p));
        TRY(parse_expression(p, AS_OR));
        return take_sign(p, ")", "')'");
    }
    if (p->tokens.kind != TOKEN_NAME)
        return refuse_token(p, "a value");
    symbol name;
    TRY(take_name(p, &name));
    if (!is_at(p, "("))
        return add(p, name);
    TRY(advance(p));
    TRY(parse_call(p, name));
    return take_sign(p, ")", "')'");
}

static throng_status parse_expression(parser *p, precedence weakest) {
    if (++p->depth > THRONG_MAX_FORMULA_DEPTH)
        return REFUSE_AT(p->error, p->cursor.location, "a formula may nest at most %d deep",
                         THRONG_MAX_FORMULA_DEPTH);
    TRY(parse_value(p));
    precedence last = AS_SIGN;
    for (const spelling *infix; (infix = sign_among(p, infixes)) && infix->precedence >= weakest;
         last = infix->precedence) {
        source_location where = p->cursor.location;
        if (infix->precedence == AS_COMPARISON && last == AS_COMPARISON)
            return REFUSE_AT(p->error, where, "comparisons do not chain; join them with 'and'");
        TRY(advance(p));
        TRY(parse_expression(p, infix->precedence + 1));
        TRY(add_arithmetic(p, infix->operation, where));
    }
    p->depth--;
    return THRONG_OK;
}

static throng_status parse_whole(parser *p) {
    TRY(parse_expression(p, AS_OR));
    return p->tokens.kind == TOKEN_END ? THRONG_OK : refuse_token(p, "an operator");
}

static throng_status parse_assignment(parser *p) {
    symbol target;
    TRY(take_name(p, &target));
    const spelling *sign = sign_among(p, assignments);
    if (!sign)
        return refuse_token(p, "'=', '+=', '-=', '*=' or '/='");
    TRY(advance(p));
    const char *next = p->tokens.rest.start + strspn(p->tokens.rest.start, " ");
    if (p->tokens.kind == TOKEN_NAME && next[0] == '=' && !is_one_of(next[1], "=<>"))
        return REFUSE_AT(p->error, p->cursor.location,
                         "a change sets one name; write two changes, or '==' to compare");
    if (sign->operation != DO_COPY)
        TRY(add(p, target));
    TRY(parse_expression(p, AS_OR));
    if (sign->operation != DO_COPY)
        TRY(add_arithmetic(p, sign->operation, target.location));
    target.kind = SYMBOL_ASSIGNMENT;
    return add(p, target);
}

/* A file may have each change on a line of its own, and marks where. */
static throng_status start_next_change(parser *p) {
    source_location marked =
        draft_location(p->draft, p->written + (p->tokens.rest.start - p->copy));
    source_location unmarked = draft_location(p->draft, NULL);
    if (marked.line != unmarked.line || marked.column != unmarked.column)
        p->cursor = (source_cursor){p->tokens.rest.start, marked};
    return take_sign(p, ";", "an operator, or ';' and another change");
}

static throng_status parse_assignments(parser *p) {
    do {
        TRY(parse_assignment(p));
        if (p->tokens.kind != TOKEN_END)
            TRY(start_next_change(p));
    } while (p->tokens.kind != TOKEN_END);
    return THRONG_OK;
}

static throng_status parse(draft *draft, const char *written, uint64_t salt,
                           throng_status (*grammar)(parser *), formula *formula,
                           throng_error *error) {
    *formula = (struct formula){0};
    if (!written)
        return THRONG_OK;
    const char *copy = arena_text(&draft->arena, written, strlen(written));
    TRY_MEMORY(error, copy);
    parser p = {.draft = draft,
                .tokens = {&formulas, .rest = text_of(copy)},
                .written = written,
                .copy = copy,
                .cursor = {copy, draft_location(draft, written)},
                .salt = draw(salt, text_hash(text_of(written))),
                .error = error};
    throng_status status = advance(&p);
    if (status == THRONG_OK)
        status = grammar(&p);
    if (status == THRONG_OK) {
        formula->symbols =
            arena_copy(&draft->arena, p.symbols.items, p.symbols.count, sizeof(symbol));
        formula->count = p.symbols.count;
        status = formula->symbols ? THRONG_OK : OUT_OF_MEMORY(error);
    }
    memory_release(draft->arena.memory, p.symbols.items);
    return status;
}

throng_status parse_formula(draft *draft, const char *written, uint64_t salt, formula *formula,
                            throng_error *error) {
    return parse(draft, written, salt, parse_whole, formula, error);
}

throng_status parse_changes(draft *draft, const char *written, uint64_t salt, formula *formula,
                            throng_error *error) {
    return parse(draft, written, salt, parse_assignments, formula, error);
}
