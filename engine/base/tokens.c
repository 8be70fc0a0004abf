#include "base/tokens.h"

#include "base/memory.h"

/* 0 if no sign starts at `at`. */
static size_t sign_length(const tokens *t, size_t at) {
    char c = t->rest.start[at];
    if (is_letter(c) || is_digit(c))
        return 0;
    bool has_equals = at + 1 < t->rest.length && t->rest.start[at + 1] == '=';
    if (has_equals && is_one_of(c, t->language->before_equals))
        return 2;
    return t->language->keywords || is_one_of(c, t->language->signs);
}

static void take(tokens *t, token_kind kind, size_t length) {
    t->kind = kind;
    t->token = scan_bytes(&t->rest, length);
}

/* The sign of an exponent, as in 1.5E+03, does not end the name. */
static void take_free_text(tokens *t) {
    size_t length = 0;
    text after = t->rest;
    if (is_digit(*after.start) || *after.start == '.')
        length = scan_decimal(&after, &t->number) ? t->rest.length - after.length : 0;
    while (length < t->rest.length && sign_length(t, length) == 0)
        length++;
    take(t, TOKEN_NAME, length);
    t->token = text_trim(t->token);
}

static text word_at(text rest, size_t at) {
    size_t end = at;
    while (end < rest.length && (is_letter(rest.start[end]) || is_digit(rest.start[end])))
        end++;
    return (text){rest.start + at, end - at};
}

static void take_words(tokens *t) {
    text word = word_at(t->rest, 0);
    size_t length = word.length;
    bool is_keyword = is_listed(word, t->language->keywords);
    while (!is_keyword && length < t->rest.length && t->rest.start[length] == ' ' &&
           (word = word_at(t->rest, length + 1)).length > 0 &&
           !is_listed(word, t->language->keywords))
        length += 1 + word.length;
    take(t, is_keyword ? TOKEN_SIGN : TOKEN_NAME, length);
}

/* A quotation mark that is never closed comes out as a sign. */
static void take_formula_token(tokens *t) {
    text after = t->rest;
    const char *closing = *t->start == '\'' ? memchr(t->start + 1, '\'', after.length - 1) : NULL;
    if (closing) {
        take(t, TOKEN_NAME, (size_t)(closing + 1 - t->start));
        t->token = (text){t->start + 1, t->token.length - 2};
    } else if (scan_decimal(&after, &t->number)) {
        take(t, TOKEN_NUMBER, t->rest.length - after.length);
    } else if (is_letter(t->start[*t->start == '#' && after.length > 1])) {
        scan_one_of(&t->rest, "#");
        take_words(t);
    } else {
        take(t, TOKEN_SIGN, sign_length(t, 0));
    }
}

void next_token(tokens *t) {
    scan_while(&t->rest, BLANKS);
    t->start = t->rest.start;
    if (t->rest.length == 0)
        take(t, TOKEN_END, 0);
    else if (t->language->keywords)
        take_formula_token(t);
    else if (sign_length(t, 0) > 0)
        take(t, TOKEN_SIGN, sign_length(t, 0));
    else
        take_free_text(t);
}

tokens tokens_of(const language *language, text written) {
    tokens first = {.language = language, .rest = written};
    next_token(&first);
    return first;
}

text take_name_token(tokens *t) {
    if (t->kind != TOKEN_NAME)
        return (text){t->start, 0};
    text name = t->token;
    next_token(t);
    return name;
}

const char *sign_advice(text refused) {
    static const char *const signs[] = {u8"≥", u8"≤", u8"≠", u8"×", u8"÷",
                                        u8"−", u8"–", "=>",  "=<"};
    for (; refused.length > 0; refused = text_after(refused, 1))
        for (size_t i = 0; i < LENGTH(signs); i++)
            if (scan_prefix(&refused, signs[i]))
                return "; write signs as a keyboard has them, with '=' last: >= <= != * / -";
    return "";
}
