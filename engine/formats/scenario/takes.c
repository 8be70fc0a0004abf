/* An action's `takes`, which is a duration or a formula. */
#include "base/tokens.h"
#include "formats/scenario/sections.h"
#include "formats/text/quantity.h"

static bool has_number_as_word(text name) {
    for (size_t at = 1; at < name.length; at++)
        if (name.start[at - 1] == ' ' && is_digit(name.start[at]))
            return true;
    return false;
}

/* A formula names something. The words of a duration, even of a mistyped one, are its units, which
 * follow numbers, and its distribution, which comes before one. */
static bool looks_like_formula(const char *written) {
    static const language formulas = {.before_equals = "<>=!", .keywords = "and or not"};
    if (starts_with_distribution(written) || strchr(written, ':'))
        return false;
    bool has_name = false, follows_number = false;
    for (tokens t = tokens_of(&formulas, text_of(written)); t.kind != TOKEN_END; next_token(&t)) {
        bool is_plain_name = t.kind == TOKEN_NAME && *t.start != '\'';
        if (is_plain_name && !has_name && (follows_number || has_number_as_word(t.token)))
            return false;
        has_name |= t.kind == TOKEN_NAME && (!is_plain_name || seconds_in_unit(t.token) == 0);
        follows_number = t.kind == TOKEN_NUMBER;
    }
    return has_name;
}

static const form_key formula_keys[] = {
    {"formula", read_formula, INTO(throng_action_def, takes_formula), .required = true},
    {"typical", .convert = term_to_seconds, INTO(throng_action_def, takes.a)},
};

/* Restates the refusal of a duration that has arithmetic in it. */
static bool advise_on_arithmetic(reader *r, term written) {
    bool has_operator = strpbrk(written.text, "*/+") || strstr(written.text, " - ");
    if (r->error.status != THRONG_BAD_INPUT || !has_operator || strchr(written.text, ':') ||
        time_advice(written.text))
        return false;
    return REJECT(
        r, written.location,
        "'%.*s' is neither a duration nor a formula; a formula names an attribute, a fact "
        "or a global, and has plain seconds and no distribution, as in '600 / Skill'; "
        "arithmetic on numbers alone goes inside < >, as in '<2 * 30>'",
        QUOTE_STRING(written.text));
}

bool read_takes(reader *r, const node *value, void *target) {
    throng_action_def *def = target;
    term written;
    if (value->kind == NODE_MAP)
        return read_form(r, value, FORM("a duration by formula", formula_keys), def);
    if (!single_term(r, value, &written))
        return false;
    return looks_like_formula(written.text)
               ? read_formula(r, value, &def->takes_formula)
               : read_duration(r, value, &def->takes) || advise_on_arithmetic(r, written);
}
