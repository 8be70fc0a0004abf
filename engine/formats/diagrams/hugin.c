/* Hugin's NET language: blocks of "name = value;" for the net, each node and each potential. */
#include "formats/diagrams/sketch.h"

#include <iconv.h>
#include <stdio.h>

typedef enum token_kind { END_OF_FILE, WORD, STRING, SIGN } token_kind;

typedef struct parser {
    sketch *sketch;
    reader *r;
    source_cursor cursor;
    /* The token under the cursor. A string is without its quotes. */
    token_kind kind;
    text token;
    place place;
} parser;

static const char signs[] = "(){}=;|";

static void skip_blanks_and_comments(source_cursor *cursor) {
    for (bool in_comment = false; *cursor->at; cursor_step(cursor)) {
        in_comment = *cursor->at == '%' || (in_comment && !is_line_break(*cursor->at));
        if (!in_comment && !is_blank(*cursor->at))
            return;
    }
}

static bool scan_string(parser *p) {
    source_cursor *cursor = &p->cursor;
    cursor_step(cursor);
    p->token.start = cursor->at;
    while (*cursor->at != '"') {
        if (*cursor->at == '\0')
            return REJECT(p->r, p->place, "this quotation mark is never closed");
        if (*cursor->at == '\\' && cursor->at[1] != '\0')
            cursor_step(cursor);
        cursor_step(cursor);
    }
    p->token.length = (size_t)(cursor->at - p->token.start);
    cursor_step(cursor);
    p->kind = STRING;
    return true;
}

static bool ends_word(char c) {
    return is_blank(c) || c == '"' || c == '%' || strchr(signs, c);
}

static bool advance(parser *p) {
    source_cursor *cursor = &p->cursor;
    skip_blanks_and_comments(cursor);
    p->place = cursor->place;
    p->token.start = cursor->at;
    char first = *cursor->at;
    if (first == '"')
        return scan_string(p);
    p->kind = first == '\0' ? END_OF_FILE : strchr(signs, first) ? SIGN : WORD;
    if (p->kind == SIGN)
        cursor_step(cursor);
    while (p->kind == WORD && !ends_word(*cursor->at))
        cursor_step(cursor);
    p->token.length = (size_t)(cursor->at - p->token.start);
    return true;
}

static bool is_at(const parser *p, const char *token) {
    return p->kind != STRING && is_word(p->token, token);
}

static bool refuse_token(parser *p, const char *expected) {
    if (p->kind == END_OF_FILE)
        return REJECT(p->r, p->place, "expected %s, but the file ends", expected);
    return REJECT(p->r, p->place, "expected %s, not '%.*s'", expected, QUOTE(p->token));
}

static bool take_sign(parser *p, const char *sign) {
    const char quoted[] = {'\'', sign[0], '\'', '\0'};
    return is_at(p, sign) ? advance(p) : refuse_token(p, quoted);
}

static bool take_word(parser *p, const char *expected, text *word) {
    *word = p->token;
    return p->kind == WORD ? advance(p) : refuse_token(p, expected);
}

/* Labels are passed over in whatever encoding they have, but names are printed and compared. */
static bool check_encoding(parser *p, text name) {
    char *in = (char *)name.start, *out = reader_allocate(p->r, name.length, 1);
    if (!out)
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)converter == -1)
        return reader_out_of_memory(p->r);
    size_t room = name.length;
    (void)iconv(converter, &in, &name.length, &out, &room);
    iconv_close(converter);
    return name.length == 0 || REJECT(p->r, p->place, "this name is not UTF-8; save the file so");
}

/* Hugin leaves the labels of numbered states empty. */
static bool add_state(parser *p, sketched_node *node) {
    if (p->kind != STRING)
        return refuse_token(p, "a state in quotation marks");
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", node->states.count);
    return check_encoding(p, p->token) &&
           sketch_add_name(p->sketch, &node->states, p->token.length ? p->token : text_of(number));
}

static bool add_datum(parser *p, sketched_node *node) {
    return sketch_add_number(p->sketch, &node->table, p->token, p->place);
}

typedef bool item_reader(parser *p, sketched_node *node);

/* Brackets only lay a value out, so its items are taken in order. */
static bool read_value(parser *p, item_reader *read_item, sketched_node *node) {
    size_t depth = 0;
    while (depth > 0 || !is_at(p, ";")) {
        bool opens = is_at(p, "("), closes = depth > 0 && is_at(p, ")");
        bool is_formula = !read_item && depth > 0 && (is_at(p, "=") || is_at(p, "|"));
        depth = depth + opens - closes;
        if (p->kind == WORD || p->kind == STRING) {
            if (read_item && !read_item(p, node))
                return false;
        } else if (!opens && !closes && !is_formula) {
            return refuse_token(p, depth > 0 ? "')'" : "';'");
        }
        if (!advance(p))
            return false;
    }
    return advance(p);
}

/* Reads the attribute named `wanted`, and passes over the rest. */
static bool read_block(parser *p, const char *wanted, item_reader *read_item, sketched_node *node) {
    if (!take_sign(p, "{"))
        return false;
    while (!is_at(p, "}")) {
        text name;
        if (!take_word(p, "an attribute or '}'", &name) || !take_sign(p, "=") ||
            !read_value(p, is_word(name, wanted) ? read_item : NULL, node))
            return false;
    }
    return advance(p);
}

static bool read_node(parser *p, throng_node_kind kind) {
    place where = p->place;
    text name;
    if (!check_encoding(p, p->token) || !take_word(p, "the node's name", &name))
        return false;
    sketched_node *node = sketch_add(p->sketch, kind, name, where);
    return node && read_block(p, "states", add_state, node);
}

static bool read_potential(parser *p, place where) {
    text name;
    if (!take_sign(p, "(") || !take_word(p, "a node's name", &name))
        return false;
    sketched_node *node = sketch_define(p->sketch, name, where);
    if (!node || (!is_at(p, ")") && !take_sign(p, "|")))
        return false;
    while (p->kind == WORD)
        if (!check_encoding(p, p->token) || !sketch_add_name(p->sketch, &node->parents, p->token) ||
            !advance(p))
            return false;
    if (!take_sign(p, ")") || !read_block(p, "data", add_datum, node))
        return false;
    return node->kind == THRONG_DECISION_NODE || node->table.count > 0 ||
           REJECT(p->r, where,
                  "the potential of '%s' has no 'data'; if it has expressions, have Hugin generate "
                  "its table before saving",
                  node->name);
}

static bool read_element(parser *p) {
    if (is_at(p, "discrete") && !advance(p))
        return false;
    place where = p->place;
    if (is_at(p, "net"))
        return advance(p) && read_block(p, "", NULL, NULL);
    if (is_at(p, "node"))
        return advance(p) && read_node(p, THRONG_CHANCE_NODE);
    if (is_at(p, "decision"))
        return advance(p) && read_node(p, THRONG_DECISION_NODE);
    if (is_at(p, "utility"))
        return advance(p) && read_node(p, THRONG_UTILITY_NODE);
    if (is_at(p, "potential"))
        return advance(p) && read_potential(p, where);
    if (is_at(p, "continuous") || is_at(p, "function") || is_at(p, "instance"))
        return REJECT(p->r, where, "%.*s nodes are not supported, only discrete ones",
                      QUOTE(p->token));
    return refuse_token(p, "net, node, decision, utility or potential");
}

/* Newer versions of Hugin save even a plain network as a class. */
static bool read_class(parser *p) {
    text name;
    if (!advance(p) || !take_word(p, "the class's name", &name) || !take_sign(p, "{"))
        return false;
    while (!is_at(p, "}")) {
        source_cursor next = p->cursor;
        skip_blanks_and_comments(&next);
        bool is_attribute = p->kind == WORD && *next.at == '=';
        if (!(is_attribute ? advance(p) && take_sign(p, "=") && read_value(p, NULL, NULL)
                           : read_element(p)))
            return false;
    }
    return advance(p);
}

bool read_hugin(sketch *s, text contents) {
    if (memchr(contents.start, '\0', contents.length))
        return REJECT(s->r, ((place){1, 1}), "the file holds zero bytes; save it as UTF-8 text");
    const char *start = reader_copy(s->r, contents);
    if (!start)
        return false;
    start += byte_order_mark_length(contents);
    parser p = {s, s->r, .cursor = {start, {1, 1}}};
    bool ok = advance(&p);
    while (ok && p.kind != END_OF_FILE)
        ok = is_at(&p, "class") ? read_class(&p) : read_element(&p);
    return ok;
}
