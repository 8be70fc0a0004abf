/* The words, numbers and signs of a formula. */
#ifndef DECIDE_TOKENS_H
#define DECIDE_TOKENS_H

#include "base/error.h"
#include "base/text.h"

typedef enum token_kind { TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_SIGN } token_kind;

/* Set `rest` to a string and `next` to where it was written, and then take the first token. */
typedef struct tokens {
    const char *rest;
    source_location next;
    /* The latest. "and", "or" and "not" are signs, and a name may be several other words. */
    token_kind kind;
    text token;
    source_location location;
    double number;
} tokens;

throng_status next_token(tokens *tokens, throng_error *error);
bool is_sign_word(text word);

#endif
