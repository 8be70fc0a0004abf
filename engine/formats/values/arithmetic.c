#include "formats/values/arithmetic.h"

#include "formats/text/ranges.h"
#include "formats/text/unicode.h"
#include "formats/values/bare_times.h"
#include "formats/values/scope.h"

/* Whole numbers below this limit are exact, and are written without an exponent. */
#define LARGEST_RESULT 1e15

enum { WIDEST_PADDING = 18 };

const language sum_language = {.signs = "+-*/()", .before_equals = ""};

typedef struct calculator {
    reader *r;
    source_location where;
    text whole;
    tokens tokens;
    int width; /* The digits to pad a whole result to. */
    unsigned depth;
    const char *bare_variable; /* The value of the first variable that is a plain number. */
    bool scales;               /* The expression multiplies or divides. */
} calculator;

static bool refuse(const calculator *c, const char *cause) {
    return REJECT(c->r, c->where, "cannot work out <%.*s>: %s", QUOTE(c->whole), cause);
}

/* Takes the current token if it is one of `signs`, or else returns 0. */
static char take_sign(calculator *c, const char *signs) {
    if (c->tokens.kind != TOKEN_SIGN || !is_one_of(*c->tokens.start, signs))
        return 0;
    char sign = *c->tokens.start;
    next_token(&c->tokens);
    return sign;
}

static bool check_size(const calculator *c, quantity amount) {
    if (amount.dimension == TIME_OF_DAY && amount.value < 0)
        return refuse(c, "it falls before 00:00");
    return (amount.value > -LARGEST_RESULT && amount.value < LARGEST_RESULT) ||
           refuse(c, "it is too large");
}

/* A sign that sums lack has been read as part of a name. */
static bool refuse_operand(const calculator *c, text operand) {
    text rest = operand;
    scan_until(&rest, ",%^");
    if (rest.length > 1 || *sign_advice(operand)) /* A column's name may end in '%'. */
        return refuse(c, "a sum has only + - * / and brackets, floor( ) and ceil( ), and decimals "
                         "such as 0.5");
    return refuse_unbound(c->r, c->where, operand);
}

static bool read_operand(calculator *c, text operand, quantity *result) {
    if (operand.length == 0)
        return refuse(c, "a number or a name is missing");
    if (parse_quantity(operand, result))
        return result->dimension != TIME_OF_DAY || operand.start == c->whole.start ||
               refuse(c, "a colon makes a time of day; write a length of time as in '20 min'");
    const char *value = find_variable(c->r, operand);
    if (!value)
        return refuse_operand(c, operand);
    text filling = text_of(value);
    if (!normalise(c->r, c->where, &filling))
        return false;
    if (!parse_quantity(filling, result))
        return REJECT(c->r, c->where,
                      "cannot work out <%.*s>: <%.*s> is '%.*s', and not a number or a time",
                      QUOTE(c->whole), QUOTE(operand), QUOTE_STRING(value));
    if (!c->bare_variable && result->dimension == PLAIN_NUMBER)
        c->bare_variable = value;
    if (c->width == 0 && result->dimension == PLAIN_NUMBER)
        c->width = MIN(padded_width(text_of(value)), WIDEST_PADDING);
    return true;
}

/* What is within rounding error of a whole number counts as that number. */
static double round_down(double number) {
    double nudged = number + MIN((number < 0 ? -number : number) * 1e-14, 0.01);
    double whole = (double)(int64_t)nudged;
    return whole > nudged ? whole - 1 : whole;
}

static bool apply_function(const calculator *c, text name, quantity *argument) {
    if (is_word(name, "floor"))
        argument->value = round_down(argument->value);
    else if (is_word(name, "ceil"))
        argument->value = -round_down(-argument->value);
    else if (name.length > 0)
        return refuse(c, "the functions are floor( ) and ceil( ), and to multiply takes a *");
    return true;
}

static bool read_operations(calculator *c, bool is_sum, quantity *result);

static bool read_bracket(calculator *c, quantity *result) {
    if (++c->depth > MAX_NESTING)
        return refuse(c, "its brackets nest past the limit");
    if (!read_operations(c, true, result))
        return false;
    c->depth--;
    return take_sign(c, ")") || refuse(c, "a ')' is missing");
}

static bool read_factor(calculator *c, quantity *result) {
    bool negative = take_sign(c, "+-") == '-';
    text operand = take_name_token(&c->tokens);
    if (!(take_sign(c, "(") ? read_bracket(c, result) && apply_function(c, operand, result)
                            : read_operand(c, operand, result)))
        return false;
    result->value = negative ? -result->value : result->value;
    return check_size(c, *result);
}

/* A number divided by a duration is a rate per second. */
static bool multiply(calculator *c, quantity *left, char sign, quantity right) {
    c->scales = true;
    if (left->dimension == TIME_OF_DAY || right.dimension == TIME_OF_DAY)
        return refuse(c, "a time of day cannot be multiplied or divided");
    if (sign == '/' && right.value == 0)
        return refuse(c, "it divides by zero");
    if (sign == '*' && left->dimension == DURATION && right.dimension == DURATION)
        return refuse(c, "it multiplies two times");
    if (right.dimension == DURATION)
        left->dimension = sign == '*' ? DURATION : PLAIN_NUMBER;
    left->value = sign == '*' ? left->value * right.value : left->value / right.value;
    return check_size(c, *left);
}

/* Restates `left` as counting from the midnight that `right` counts from. */
static bool align_dates(const calculator *c, quantity *left, quantity right) {
    int days = 0;
    if (left->date.year && right.date.year && !count_days(right.date, left->date, &days))
        return refuse(c, "a date could have its day or its month first; write it as in 2027-01-31");
    left->value += (double)days * SECONDS_IN_DAY;
    left->date = left->dimension == TIME_OF_DAY ? (date){0} : right.date;
    return true;
}

/* A plain number beside a time counts seconds. */
static bool add(const calculator *c, quantity *left, char sign, quantity right) {
    if (right.dimension == TIME_OF_DAY && !align_dates(c, left, right))
        return false;
    if (right.dimension != TIME_OF_DAY)
        left->dimension = MAX(left->dimension, right.dimension);
    else if ((left->dimension == TIME_OF_DAY) == (sign == '-'))
        left->dimension = sign == '-' ? DURATION : TIME_OF_DAY;
    else
        return refuse(c, "a time of day can only be moved by a length of time, such as '20 min'");
    left->value += sign == '+' ? right.value : -right.value;
    return check_size(c, *left);
}

/* Reads a sum of products, or else a product of factors. */
static bool read_operations(calculator *c, bool is_sum, quantity *result) {
    char sign = 0;
    do {
        quantity next;
        if (!(is_sum ? read_operations(c, false, &next) : read_factor(c, &next)))
            return false;
        if (!sign)
            *result = next;
        else if (!(is_sum ? add(c, result, sign, next) : multiply(c, result, sign, next)))
            return false;
    } while ((sign = take_sign(c, is_sum ? "+-" : "*/")));
    return true;
}

bool calculate(reader *r, source_location where, text expression, char result[QUANTITY_BYTES],
               const char **summand) {
    calculator c = {.r = r,
                    .where = where,
                    .whole = text_trim(expression),
                    .tokens = tokens_of(&sum_language, expression)};
    quantity amount;
    if (expression.length == 0)
        return refuse(&c, "it is empty; for \"not equal\", a formula has '!='");
    if (!read_operations(&c, true, &amount))
        return false;
    if (c.tokens.kind != TOKEN_END)
        return refuse(&c, "an operator or a '(' is missing");
    *summand =
        c.bare_variable && !c.scales && amount.dimension != TIME_OF_DAY ? c.bare_variable : "";
    if (amount.dimension == DURATION && is_padded_clock(text_of(*summand)))
        return refuse_bare_time(r, where, text_of(*summand));
    format_quantity(amount, c.width, result);
    return true;
}
