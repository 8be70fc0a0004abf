/* Lists of lower-case words, for the tests' own reading of HDDL. */
#ifndef SUPPORT_LISP_H
#define SUPPORT_LISP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct lisp {
    const char *word; /* Empty for a list. */
    struct lisp *first, *next;
    struct lisp *made_before;
} lisp;

/* The list of all that is in the text. It joins `*made`, which lisp_release frees. */
lisp *lisp_read(lisp **made, const char *chars, size_t length);
void lisp_release(lisp *made);

/* Each of these accepts null for an empty list. */
bool lisp_is(const lisp *item, const char *word);
bool lisp_starts(const lisp *list, const char *word);
const lisp *lisp_at(const lisp *list, int index);
/* The item after the word `key`. */
const lisp *lisp_value(const lisp *list, const char *key);
/* The list within `list` that starts with `head`, followed by `name` unless that is null. */
const lisp *lisp_find(const lisp *list, const char *head, const char *name);

#endif
