/* Hugin's NET language: blocks of "name = value;" for the net, each node and each potential. */
#include "base/decimal.h"
#include "formats/diagrams/parsed.h"
#include "formats/file.h"

typedef enum token_kind { END_OF_FILE, WORD, STRING, SIGN } token_kind;

typedef struct parser {
    parsed_diagram *diagram;
    reader *r;
    source_cursor cursor;
    /* The token under the cursor. A string is without its quotes. */
    token_kind kind;
    text token;
    source_location location;
    /* Nodes are read in one pass and potentials in the next, so that either may come first. */
    bool reads_potentials;
} parser;

#define SIGNS "(){}=;|"

static bool scan_string(parser *p) {
    source_cursor *cursor = &p->cursor;
    cursor_step(cursor);
    p->token.start = cursor->at;
    while (*cursor->at != '"') {
        if (*cursor->at == '\0')
            return REJECT(p->r, p->location, "this quotation mark is never closed");
        if (*cursor->at == '\\' && cursor->at[1] != '\0')
            cursor_step(cursor);
        cursor_step(cursor);
    }
    p->token.length = (size_t)(cursor->at - p->token.start);
    cursor_step(cursor);
    p->kind = STRING;
    return true;
}

static bool advance(parser *p) {
    source_cursor *cursor = &p->cursor;
    cursor_skip(cursor, BLANKS, '%');
    p->location = cursor->location;
    char first = *cursor->at;
    if (first == '"')
        return scan_string(p);
    p->kind = first == '\0' ? END_OF_FILE : is_one_of(first, SIGNS) ? SIGN : WORD;
    p->token = cursor_take(cursor, p->kind == SIGN ? 1 : strcspn(cursor->at, BLANKS SIGNS "\"%"));
    return true;
}

static bool is_at(const parser *p, const char *token) {
    return p->kind != STRING && is_word(p->token, token);
}

static bool refuse_token(parser *p, const char *expected) {
    if (p->kind == END_OF_FILE)
        return REJECT(p->r, p->location, "expected %s, but the file ends", expected);
    return REJECT(p->r, p->location, "expected %s, not '%.*s'", expected, QUOTE(p->token));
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
    return decode_text(p->r, "UTF-8", p->location, &name);
}

/* What a node's block says of its states. */
typedef struct written_states {
    string_list labels, values;
    text subtype;
} written_states;

static bool add_label(parser *p, void *states) {
    if (p->kind != STRING)
        return refuse_token(p, "a state in quotation marks");
    return check_encoding(p, p->token) &&
           append_name(p->diagram, &((written_states *)states)->labels, p->token);
}

/* "2.0" is named "2". An interval may reach to infinity. */
static bool add_value(parser *p, void *states) {
    text name = p->token;
    char digits[32];
    double number;
    if (parse_number(p->token, &number))
        name = (text){digits, (size_t)text_print(digits, sizeof digits, "%.15g", number)};
    else if (!is_listed(name, "infinity -infinity"))
        return refuse_token(p, "a number");
    return append_name(p->diagram, &((written_states *)states)->values, name);
}

static bool set_subtype(parser *p, void *states) {
    ((written_states *)states)->subtype = p->token;
    return true;
}

static bool add_datum(parser *p, void *table) {
    return append_number(p->diagram, table, p->token, p->location);
}

typedef bool item_reader(parser *p, void *target);

typedef struct attribute {
    const char *name; /* A null name ends a list of attributes. */
    item_reader *read_item;
} attribute;

static const attribute no_attributes[] = {{NULL, NULL}};

/* Brackets only lay a value out, so its items are taken in order. */
static bool read_value(parser *p, item_reader *read_item, void *target) {
    size_t depth = 0;
    while (depth > 0 || !is_at(p, ";")) {
        bool opens = is_at(p, "("), closes = depth > 0 && is_at(p, ")");
        bool is_formula = !read_item && depth > 0 && (is_at(p, "=") || is_at(p, "|"));
        depth = depth + opens - closes;
        if (p->kind == WORD || p->kind == STRING) {
            if (read_item && !read_item(p, target))
                return false;
        } else if (!opens && !closes && !is_formula) {
            return refuse_token(p, depth > 0 ? "')'" : "';'");
        }
        if (!advance(p))
            return false;
    }
    return advance(p);
}

/* Reads the attributes that are wanted, and passes over the rest. */
static bool read_block(parser *p, const attribute *wanted, void *target) {
    if (!take_sign(p, "{"))
        return false;
    while (!is_at(p, "}")) {
        const attribute *found = wanted;
        while (found->name && !is_at(p, found->name))
            found++;
        text name;
        if (!take_word(p, "an attribute or '}'", &name) || !take_sign(p, "=") ||
            !read_value(p, found->read_item, target))
            return false;
    }
    return advance(p);
}

/* Hugin leaves the labels empty where the states are numbers, intervals, or false and true. */
static bool name_states(parser *p, const written_states *written, parsed_node *node) {
    const char **labels = written->labels.items, **values = written->values.items;
    bool has_intervals = is_word(written->subtype, "interval");
    bool has_values = values && !is_listed(written->subtype, "label boolean");
    size_t count = has_values ? written->values.count - has_intervals : written->labels.count;
    if (labels && written->labels.count != count)
        return REJECT(p->r, node->location, "'%s' has %zu states, so it needs %zu 'state_values'",
                      node->name, written->labels.count, written->labels.count + has_intervals);
    for (size_t i = 0; i < count; i++) {
        char name[80];
        if (has_values)
            text_print(name, sizeof name, "%s%s%s", values[i], has_intervals ? ".." : "",
                       has_intervals ? values[i + 1] : "");
        else if (is_word(written->subtype, "boolean") && count == 2)
            text_print(name, sizeof name, "%s", i == 0 ? "false" : "true");
        else
            text_print(name, sizeof name, "%zu", i);
        if (!append_name(p->diagram, &node->states,
                         text_of(labels && labels[i][0] ? labels[i] : name)))
            return false;
    }
    return true;
}

static bool read_node(parser *p, throng_node_kind kind) {
    static const attribute wanted[] = {
        {"states", add_label}, {"state_values", add_value}, {"subtype", set_subtype}, {NULL, NULL}};
    source_location where = p->location;
    text name;
    if (!check_encoding(p, p->token) || !take_word(p, "the node's name", &name))
        return false;
    if (p->reads_potentials)
        return read_block(p, no_attributes, NULL);
    parsed_node *node = add_diagram_node(p->diagram, kind, name, where);
    written_states states = {.subtype = text_of("")};
    return node && read_block(p, wanted, &states) && name_states(p, &states, node);
}

static bool skip_potential(parser *p) {
    while (p->kind != END_OF_FILE && !is_at(p, "{"))
        if (!advance(p))
            return false;
    return read_block(p, no_attributes, NULL);
}

static bool read_potential(parser *p, source_location where) {
    static const attribute wanted[] = {{"data", add_datum}, {NULL, NULL}};
    text name;
    if (!take_sign(p, "(") || !take_word(p, "a node's name", &name))
        return false;
    parsed_node *node = define_diagram_node(p->diagram, name, where);
    if (!node || (!is_at(p, ")") && !take_sign(p, "|")))
        return false;
    while (p->kind == WORD)
        if (!check_encoding(p, p->token) || !append_name(p->diagram, &node->parents, p->token) ||
            !advance(p))
            return false;
    if (!take_sign(p, ")") || !read_block(p, wanted, &node->table))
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
    source_location where = p->location;
    if (is_at(p, "net"))
        return advance(p) && read_block(p, no_attributes, NULL);
    if (is_at(p, "node"))
        return advance(p) && read_node(p, THRONG_CHANCE_NODE);
    if (is_at(p, "decision"))
        return advance(p) && read_node(p, THRONG_DECISION_NODE);
    if (is_at(p, "utility"))
        return advance(p) && read_node(p, THRONG_UTILITY_NODE);
    if (is_at(p, "potential"))
        return advance(p) && (p->reads_potentials ? read_potential(p, where) : skip_potential(p));
    if (p->kind == WORD && is_listed(p->token, "continuous function instance"))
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
        cursor_skip(&next, BLANKS, '%');
        bool is_attribute = p->kind == WORD && *next.at == '=';
        if (!(is_attribute ? advance(p) && take_sign(p, "=") && read_value(p, NULL, NULL)
                           : read_element(p)))
            return false;
    }
    return advance(p);
}

static bool read_elements(parsed_diagram *d, const char *start, bool reads_potentials) {
    parser p = {d, d->r, .cursor = {start, {1, 1}}, .reads_potentials = reads_potentials};
    bool ok = advance(&p);
    while (ok && p.kind != END_OF_FILE)
        ok = is_at(&p, "class") ? read_class(&p) : read_element(&p);
    return ok;
}

bool read_hugin(parsed_diagram *d, text contents) {
    const char *start = check_plain_text(d->r, &contents) ? reader_copy(d->r, contents) : NULL;
    return start && read_elements(d, start, false) && read_elements(d, start, true);
}
