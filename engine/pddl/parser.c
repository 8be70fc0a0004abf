#include "pddl/parser.h"

#include "base/decimal.h"

#include <string.h>

static const struct {
    const char *word, *feature;
} unsupported[] = {
    {":durative-action", "durative actions"},
    {":derived", "derived predicates"},
    {":axiom", "axioms"},
    {":constraints", "trajectory constraints"},
    {":process", "processes"},
    {":event", "events"},
    {"preference", "preferences"},
    {"oneof", "nondeterministic effects"},
    {"probabilistic", "probabilistic effects"},
    {"assign", "numeric fluents"},
    {"increase", "numeric fluents"},
    {"decrease", "numeric fluents"},
    {"scale-up", "numeric fluents"},
    {"scale-down", "numeric fluents"},
    {"<", "numeric fluents"},
    {"<=", "numeric fluents"},
    {">", "numeric fluents"},
    {">=", "numeric fluents"},
    {"+", "arithmetic expressions"},
    {"-", "arithmetic expressions"},
    {"*", "arithmetic expressions"},
    {"/", "arithmetic expressions"},
};

throng_status refuse_unsupported(parser *p, const sexpr *word) {
    for (size_t i = 0; i < LENGTH(unsupported); i++)
        if (sexpr_is(word, unsupported[i].word))
            return REFUSE_NODE(p, word, "%s ('%s') are not supported", unsupported[i].feature,
                               unsupported[i].word);
    return THRONG_OK;
}

static throng_status refuse_in_place_of(parser *p, const sexpr *node, const char *what,
                                        const char *noun) {
    text found = sexpr_is_list(node) ? text_of("(") : node->text;
    return REFUSE_NODE(p, node, "expected the %s%s here, not '%.*s'", noun, what, QUOTE(found));
}

throng_status parse_list(parser *p, const sexpr *node, const char *noun) {
    return sexpr_is_list(node) ? THRONG_OK : refuse_in_place_of(p, node, " in parentheses", noun);
}

throng_status parse_arity(parser *p, const sexpr *list, uint32_t count) {
    if (list->count == count + 1)
        return THRONG_OK;
    return REFUSE_NODE(p, list, "'%.*s' takes %u argument%s, not %u", QUOTE(list->first->text),
                       count, count == 1 ? "" : "s", list->count - 1);
}

throng_status parse_name(parser *p, const sexpr *word, const char *noun) {
    if (strchr("(?:-", word->text.start[0]))
        return refuse_in_place_of(p, word, "'s name", noun);
    for (size_t i = 0; i < word->text.length; i++)
        if (strchr(",&|<>=#!", word->text.start[i]))
            return REFUSE_NODE(p, word, "a name cannot hold '%c'", word->text.start[i]);
    return THRONG_OK;
}

throng_status parse_new_name(parser *p, const sexpr *owner, const sexpr *word, names *names,
                             const char *noun) {
    if (!word)
        return REFUSE_NODE(p, owner, "this %s has no name", noun);
    TRY(parse_name(p, word, noun));
    if (names_find(names, word->text) != THRONG_NONE)
        return REFUSE_NODE(p, word, "the %s '%.*s' is declared twice", noun, QUOTE(word->text));
    TRY_MEMORY(p->error, names_add(names, p->arena, word->text) != THRONG_NONE);
    return THRONG_OK;
}

throng_status parse_known_name(parser *p, const sexpr *word, const names *names, const char *noun,
                               uint32_t *number) {
    *number = names_find(names, word->text);
    if (*number != THRONG_NONE)
        return THRONG_OK;
    TRY(refuse_unsupported(p, word));
    TRY(parse_name(p, word, noun));
    return pddl_find(names, word->text, noun, word->location, number, p->error);
}

static throng_status find_key(parser *p, const sexpr *key, const char *const *keys, size_t count,
                              size_t *found) {
    if (sexpr_is_list(key))
        return REFUSE_NODE(p, key,
                           "expected a key such as '%s' here; is an 'and' or a ')' missing?",
                           keys[count - 1]);
    suggestion nearest = {.wanted = key->text};
    for (*found = 0; *found < count; ++*found) {
        if (sexpr_is(key, keys[*found]))
            return THRONG_OK;
        suggestion_offer(&nearest, keys[*found]);
    }
    return REFUSE_NODE(p, key, "unknown key '%.*s'%s", QUOTE(key->text),
                       suggestion_phrase(&nearest));
}

throng_status parse_keys(parser *p, const sexpr *first, const char *const *keys, size_t count,
                         const sexpr **values) {
    for (size_t i = 0; i < count; i++)
        values[i] = NULL;
    for (const sexpr *key = first; key; key = key->next->next) {
        size_t found;
        TRY(find_key(p, key, keys, count, &found));
        if (values[found])
            return REFUSE_NODE(p, key, "'%s' is given twice", keys[found]);
        if (!key->next)
            return REFUSE_NODE(p, key, "'%s' has no value", keys[found]);
        TRY(parse_list(p, key->next, keys[found]));
        values[found] = key->next;
    }
    return THRONG_OK;
}

throng_status parse_cost(parser *p, const sexpr *word, double *number) {
    if (!parse_number(word->text, number) || *number < 0 || *number > PDDL_MAX_COST)
        return REFUSE_NODE(p, word, "a cost must be a number from 0 to %d", PDDL_MAX_COST);
    return THRONG_OK;
}
