/* The tokeniser of formulas, of tags such as "Money >= 3", of an event's `count`, and of the sums
 * inside "< >". */
#ifndef BASE_TOKENS_H
#define BASE_TOKENS_H

#include "base/decimal.h"

/* Without `keywords`, a name is all the text between two signs, even if that is a number. With
 * them, a name is words with single spaces between, or is 'quoted'; numbers are tokens of their
 * own; and every other character is a sign. */
typedef struct language {
    const char *signs;         /* The characters that are signs alone. */
    const char *before_equals; /* Those that make one sign with a following "=". */
    const char *keywords;      /* Words that are signs, as is_listed takes them. */
} language;

typedef enum token_kind { TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_SIGN } token_kind;

typedef struct tokens {
    const language *language;
    token_kind kind;
    const char *start; /* Of the current token, with any quotation mark or "#" before it. */
    text token;        /* Without those marks, and trimmed. */
    double number;     /* The value of a TOKEN_NUMBER. */
    text rest;         /* All that follows the current token. */
} tokens;

/* Starts at the first token. */
tokens tokens_of(const language *language, text written);
void next_token(tokens *tokens);

static inline bool is_at_sign(const tokens *tokens, const char *sign) {
    return tokens->kind == TOKEN_SIGN && is_word(tokens->token, sign);
}

/* If the current token is a name, returns it and moves on. Otherwise the result is empty. */
text take_name_token(tokens *tokens);

/* The end of a message about text with a sign from print, or one the wrong way round; otherwise
 * empty. A name may hold such signs, so they are looked for only in what has been refused. */
const char *sign_advice(text refused);

#endif
