#include "decide/tokens.h"

#include <float.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c >= 0x80;
}

static text word_at(const char *start) {
    const char *end = start;
    while (is_letter(*end) || is_digit(*end))
        end++;
    return (text){start, (size_t)(end - start)};
}

bool is_sign_word(text word) {
    return text_same(word, text_of("and")) || text_same(word, text_of("or")) ||
           text_same(word, text_of("not"));
}

static void move_to(tokens *t, const char *end) {
    for (; t->rest < end; t->rest++)
        t->next.column += t->next.line != 0 && (*t->rest & 0xC0) != 0x80;
}

static void take(tokens *t, token_kind kind, const char *start, const char *end) {
    t->kind = kind;
    t->token = (text){start, (size_t)(end - start)};
    move_to(t, end);
}

static void take_words(tokens *t, const char *start) {
    text word = word_at(start);
    const char *end = start + word.length;
    if (is_sign_word(word)) {
        take(t, TOKEN_SIGN, start, end);
        return;
    }
    while (*end == ' ' && (word = word_at(end + 1)).length > 0 && !is_sign_word(word))
        end += 1 + word.length;
    take(t, TOKEN_NAME, start, end);
}

static throng_status take_quoted(tokens *t, throng_error *error) {
    const char *end = strchr(t->rest + 1, '\'');
    if (!end)
        return REFUSE_AT(error, t->location, "this quotation mark is never closed");
    take(t, TOKEN_NAME, t->rest + 1, end);
    move_to(t, end + 1);
    return THRONG_OK;
}

/* Adds the digits to `value`, and returns how many there were. */
static size_t add_digits(const char **at, double *value) {
    const char *start = *at;
    for (; is_digit(**at); ++*at)
        *value = *value * 10 + (**at - '0');
    return (size_t)(*at - start);
}

/* Plain sums are the same in any locale, and their rounding is far below that of a float. */
static throng_status take_number(tokens *t, throng_error *error) {
    const char *at = t->rest;
    double value = 0, exponent = 0, decimals = 0;
    add_digits(&at, &value);
    if (*at == '.') {
        at++;
        decimals = (double)add_digits(&at, &value);
    }
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        bool is_negative = *++at == '-';
        at += !is_digit(*at);
        add_digits(&at, &exponent);
        exponent = is_negative ? -exponent : exponent;
    }
    exponent -= decimals;
    for (int i = 0; i < 2 * DBL_MAX_10_EXP && (i < exponent || i < -exponent); i++)
        value = exponent > 0 ? value * 10 : value / 10;
    take(t, TOKEN_NUMBER, t->rest, at);
    if (value > FLT_MAX)
        return REFUSE_AT(error, t->location, "%.*s is too large a number", QUOTE(t->token));
    t->number = value;
    return THRONG_OK;
}

throng_status next_token(tokens *t, throng_error *error) {
    move_to(t, t->rest + strspn(t->rest, " \t\r\n"));
    t->location = t->next;
    const char *at = t->rest;
    if (*at == '\'')
        return take_quoted(t, error);
    if (is_digit(at[*at == '.']))
        return take_number(t, error);
    if (is_letter(at[*at == '#']))
        take_words(t, at + (*at == '#'));
    else if (*at == '\0')
        take(t, TOKEN_END, at, at);
    else
        take(t, TOKEN_SIGN, at, at + 1 + (at[1] == '=' && strchr("<>=!+-*/", *at)));
    return THRONG_OK;
}
