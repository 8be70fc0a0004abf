/* S-expressions that remember where they were written. */
#ifndef PDDL_SEXPR_H
#define PDDL_SEXPR_H

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"

enum { MAX_SEXPR_NESTING = 128 };

typedef struct sexpr {
    text text; /* A word, or all of a list from "(" to ")". Points into the file. */
    const struct sexpr *first, *next;
    source_location location;
    uint32_t count;
} sexpr;

#define FOR_SEXPRS(item, first) for (const sexpr *(item) = (first); item; (item) = (item)->next)

/* `*file` becomes a list of everything at the top level. */
throng_status sexpr_read(arena *arena, text contents, sexpr *file, throng_error *error);

static inline bool sexpr_is_list(const sexpr *node) {
    return node->text.start[0] == '(';
}

/* Whether it is this word, in any letter case. `node` may be null. */
static inline bool sexpr_is(const sexpr *node, const char *word) {
    return node && text_same(node->text, text_of(word));
}

/* Whether it is a list that starts with this word. */
static inline bool sexpr_heads(const sexpr *node, const char *word) {
    return sexpr_is(node->first, word);
}

/* The items after the head in "(and a b)" or "(either a b)", or else the node alone, if any. */
#define FOR_JOINED(item, head, node)                                                               \
    for (const sexpr *(item) = first_joined(head, node); item;                                     \
         (item) = (item) == (node) ? NULL : (item)->next)

static inline const sexpr *first_joined(const char *head, const sexpr *node) {
    return node && sexpr_heads(node, head) ? node->first->next : node;
}

/* Likewise for "and", where "()" has no items. */
#define FOR_CONJUNCTS(item, list) FOR_JOINED(item, "and", (list) && (list)->first ? (list) : NULL)

#endif
