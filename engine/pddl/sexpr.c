#include "pddl/sexpr.h"

#include "base/scan.h"
#include "throng/builder.h"

typedef struct scanner {
    source_cursor cursor;
    const char *end;
    arena *arena;
    throng_error *error;
} scanner;

static bool is_word_part(char c) {
    return c > ' ' && c <= '~' && c != '(' && c != ')' && c != ';';
}

/* A form feed starts a page in Lisp sources, and DOS editors end a file with Ctrl-Z. A comment may
 * hold anything, even a zero byte, at which cursor_skip would stop. */
static void skip_gaps(scanner *s) {
    for (bool in_comment = false; s->cursor.at < s->end; cursor_step(&s->cursor)) {
        char c = *s->cursor.at;
        in_comment = (in_comment || c == ';') && !is_line_break(c);
        if (!in_comment && !is_one_of(c, BLANKS "\f\v\x1A"))
            return;
    }
}

static throng_status refuse_character(const scanner *s) {
    const char *at = s->cursor.at, *cause = "a character that is not printable ASCII";
    if (starts_with(at, "\xC2\xA0"))
        cause = "a no-break space; type a plain space";
    else if (*at == '\0' || starts_with(at, "\xFF\xFE") || starts_with(at, "\xFE\xFF"))
        cause = "UTF-16 or binary data; save the file as UTF-8";
    return REFUSE_AT(s->error, s->cursor.location, "this is %s", cause);
}

/* "(at?x)" is two words, and so is "-truck" where a type is given. */
static throng_status read_word(scanner *s, sexpr *word) {
    const char *start = s->cursor.at;
    if (!is_word_part(*start))
        return refuse_character(s);
    if (starts_with(start, "```"))
        return REFUSE_AT(s->error, word->location, "remove this Markdown fence");
    bool is_dash = start[0] == '-' && !is_digit(start[1]);
    do
        cursor_step(&s->cursor);
    while (!is_dash && is_word_part(*s->cursor.at) && *s->cursor.at != '?');
    if (s->cursor.at - start > THRONG_MAX_NAME_BYTES)
        return REFUSE_AT(s->error, word->location, "this name is longer than the limit of %d bytes",
                         THRONG_MAX_NAME_BYTES);
    return THRONG_OK;
}

static throng_status read_items(scanner *s, sexpr *list, unsigned depth);

static throng_status read_list(scanner *s, sexpr *list, unsigned depth) {
    if (depth == MAX_SEXPR_NESTING)
        return REFUSE_AT(s->error, list->location, "lists nest deeper than the limit of %d",
                         MAX_SEXPR_NESTING);
    cursor_step(&s->cursor);
    TRY(read_items(s, list, depth + 1));
    if (s->cursor.at == s->end)
        return REFUSE_AT(s->error, list->location, "this '(' is never closed");
    cursor_step(&s->cursor);
    return THRONG_OK;
}

/* Stops at a ")" or at the end. */
static throng_status read_items(scanner *s, sexpr *list, unsigned depth) {
    const sexpr **link = &list->first;
    for (skip_gaps(s); s->cursor.at < s->end && *s->cursor.at != ')'; skip_gaps(s)) {
        sexpr *item = ARENA_NEW(s->arena, sexpr, 1);
        TRY_MEMORY(s->error, item);
        *item = (sexpr){.text.start = s->cursor.at, .location = s->cursor.location};
        TRY(sexpr_is_list(item) ? read_list(s, item, depth) : read_word(s, item));
        item->text.length = (size_t)(s->cursor.at - item->text.start);
        *link = item;
        link = &item->next;
        list->count++;
    }
    return THRONG_OK;
}

throng_status sexpr_read(arena *arena, text contents, sexpr *file, throng_error *error) {
    contents = without_byte_order_mark(contents);
    const char *copy = arena_text(arena, contents.start, contents.length);
    TRY_MEMORY(error, copy);
    scanner s = {{copy, {1, 1}}, copy + contents.length, arena, error};
    *file = (sexpr){.text = text_of("()"), .location = {1, 1}};
    TRY(read_items(&s, file, 0));
    if (s.cursor.at < s.end)
        return REFUSE_AT(error, s.cursor.location, "this ')' closes nothing");
    return THRONG_OK;
}
