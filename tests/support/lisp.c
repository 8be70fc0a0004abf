#include "support/lisp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static lisp *make(lisp **made, const char *chars, size_t length) {
    lisp *item = calloc(1, sizeof *item + length + 1);
    if (!item)
        abort();
    char *word = (char *)(item + 1);
    for (size_t i = 0; i < length; i++)
        word[i] = (char)tolower((unsigned char)chars[i]);
    *item = (lisp){.word = word, .made_before = *made};
    return *made = item;
}

static lisp *read_list(lisp **made, const char **at, const char *end) {
    lisp *list = make(made, "", 0), **last = &list->first;
    while (*at < end) {
        const char *start = (*at)++;
        if (*start == ')')
            break;
        if (*start == '(') {
            *last = read_list(made, at, end);
        } else if (*start == ';') {
            *at += strcspn(*at, "\n");
        } else if (!isspace((unsigned char)*start)) {
            *at += strcspn(*at, "();? \t\r\n");
            *last = make(made, start, (size_t)(*at - start));
        }
        if (*last)
            last = &(*last)->next;
    }
    return list;
}

lisp *lisp_read(lisp **made, const char *chars, size_t length) {
    return read_list(made, &chars, chars + length);
}

void lisp_release(lisp *made) {
    while (made) {
        lisp *earlier = made->made_before;
        free(made);
        made = earlier;
    }
}

bool lisp_is(const lisp *item, const char *word) {
    return item && strcmp(item->word, word) == 0;
}

bool lisp_starts(const lisp *list, const char *word) {
    return lisp_is(lisp_at(list, 0), word);
}

const lisp *lisp_at(const lisp *list, int index) {
    const lisp *item = list ? list->first : NULL;
    for (; item && index > 0; index--)
        item = item->next;
    return item;
}

const lisp *lisp_value(const lisp *list, const char *key) {
    for (const lisp *item = lisp_at(list, 0); item; item = item->next)
        if (lisp_is(item, key))
            return item->next;
    return NULL;
}

const lisp *lisp_find(const lisp *list, const char *head, const char *name) {
    for (const lisp *item = lisp_at(list, 0); item; item = item->next)
        if (lisp_starts(item, head) && (!name || lisp_is(lisp_at(item, 1), name)))
            return item;
    return NULL;
}
