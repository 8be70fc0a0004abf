#include "domain/tags.h"

#include "base/tokens.h"
#include "throng/builder.h"

#include <float.h>
#include <math.h>

static const language tag_language = {.signs = "<>=", .before_equals = "<>+-"};

static const char *const symbols[] = {
    [IS_TRUE] = "",       [IS_FALSE] = "",     [IS_EQUAL] = "=",
    [IS_LESS] = "<",      [IS_AT_MOST] = "<=", [IS_MORE] = ">",
    [IS_AT_LEAST] = ">=", [GOES_UP] = "+=",    [GOES_DOWN] = "-=",
};

const char *relation_symbol(relation relation) {
    return symbols[relation];
}

tag_reader tag_reader_of(const char *list, role role) {
    text all = text_trim(text_of(list));
    return (tag_reader){.rest = all.length ? all : (text){0}, .role = role};
}

bool tag_next(tag_reader *reader, tag *tag, text *written) {
    *tag = (struct tag){.role = (uint8_t)reader->role, .joined = reader->conjunction.start != NULL};
    if (!tag->joined && !reader->rest.start)
        return false;
    if (!tag->joined)
        reader->conjunction = text_split(&reader->rest, ',');
    *written = text_trim(text_split(&reader->conjunction, reader->role == AS_GOAL ? '&' : ','));
    return true;
}

/* True for spaces that word processors put in, and that nobody can see in a name. */
static bool starts_with_odd_space(text piece) {
    return piece.start[0] & 0x80 &&
           (scan_prefix(&piece, "\xC2\xA0") || scan_prefix(&piece, "\xE2\x80\x8B") ||
            scan_prefix(&piece, "\xE2\x80\xAF") || scan_prefix(&piece, "\xEF\xBB\xBF"));
}

/* True for an en dash, an em dash or a minus sign, where a hyphen was meant. */
static bool starts_with_odd_dash(text piece) {
    return piece.length >= 3 && piece.start[0] == '\xE2' &&
           is_listed((text){piece.start, 3}, "\xE2\x80\x93 \xE2\x80\x94 \xE2\x88\x92");
}

static throng_status check_character(text name, size_t at, source_location location,
                                     throng_error *error) {
    char c = name.start[at];
    bool starts_word =
        at > 0 && name.start[at - 1] == ' ' && at + 1 < name.length && name.start[at + 1] != ' ';
    if ((unsigned char)c < ' ' || c == '\x7F')
        return REFUSE_AT(error, location, "a tab or line break follows '%.*s'; is a comma missing?",
                         (int)at, name.start);
    if (starts_with_odd_space(text_after(name, at)))
        return REFUSE_AT(error, location, "'%.*s' holds a no-break or invisible space; retype it",
                         QUOTE(name));
    if ((c == '-' || c == '#') && starts_word)
        return REFUSE_AT(error, location, "'%.*s' reads as one name; put a comma before the '%c'",
                         QUOTE(name), c);
    if (strchr(",;&|<>=", c))
        return REFUSE_AT(error, location, "'%.*s': a name cannot hold '%c'%s", QUOTE(name), c,
                         strchr("&;", c) ? "; separate tags with commas" : "");
    return THRONG_OK;
}

throng_status check_name(text name, source_location location, throng_error *error) {
    if (name.length == 0)
        return REFUSE_AT(error, location, "a name is missing; is there a stray comma or sign?");
    if (name.length > THRONG_MAX_NAME_BYTES)
        return REFUSE_AT(error, location, "a name may have at most %d bytes, and '%.*s...' has %zu",
                         THRONG_MAX_NAME_BYTES, QUOTE(name), name.length);
    if (name.start[0] == '!' || starts_with_odd_dash(name))
        return REFUSE_AT(error, location, "'%.*s': write \"not\" with a plain hyphen, as in -Name",
                         QUOTE(name));
    if (name.start[0] == '-' || name.start[0] == '#')
        return REFUSE_AT(error, location, "'%.*s': a name cannot start with '%c'", QUOTE(name),
                         name.start[0]);
    for (size_t at = 0; at < name.length; at++)
        TRY(check_character(name, at, location, error));
    return THRONG_OK;
}

static bool skip_sign(text *piece, char sign) {
    bool present = piece->length > 0 && piece->start[0] == sign;
    if (present)
        *piece = text_trim(text_after(*piece, 1));
    return present;
}

static bool parse_amount(text digits, uint32_t *amount) {
    double value = 0;
    text rest = digits;
    scan_while(&rest, DIGITS);
    bool ok = rest.length == 0 && scan_decimal(&digits, &value) && value <= THRONG_MAX_COUNTER;
    *amount = ok ? (uint32_t)value : 0;
    return ok;
}

/* Splits "Money >= 3" at its first sign, and returns the text after that. */
static text take_relation(tag *tag) {
    tokens t = tokens_of(&tag_language, tag->name);
    tag->name = take_name_token(&t);
    for (uint8_t relation = IS_EQUAL; t.kind == TOKEN_SIGN && relation <= GOES_DOWN; relation++)
        if (is_at_sign(&t, symbols[relation]))
            tag->relation = relation;
    return text_trim(t.rest);
}

/* The fix for a comparison written as in a programming language, or null. */
static const char *comparison_advice(const tag *tag, text amount) {
    bool is_equal = tag->relation == IS_EQUAL;
    if (is_equal && tag->name.length > 0 && tag->name.start[tag->name.length - 1] == '!')
        return "there is no '!='; write -Name for a fact, or compare a counter with '<' or '>'";
    const char *end = tag->name.start + tag->name.length;
    if (is_equal && tag->name.length > 0 && *end == '=' && (end[-1] == '*' || end[-1] == '/'))
        return "only '=', '+=' and '-=' change a counter or a global; '*=' and '/=' are for "
               "attributes, in a rule or an action's `do`";
    bool is_doubled = is_equal && skip_sign(&amount, '=');
    if (is_listed(amount, "true false"))
        return "write a fact as Name if it is true, and as -Name if it is false";
    if (is_equal && scan_one_of(&amount, "<>"))
        return "put the '=' last, as in 'Money >= 3'";
    return is_doubled ? "write one '=', as in 'Money = 3'" : NULL;
}

throng_status tag_parse(tag *tag, text written, throng_error *error) {
    tag->name = written;
    bool negative = skip_sign(&tag->name, '-');
    tag->marked_global = skip_sign(&tag->name, '#');
    tag->relation = negative ? IS_FALSE : IS_TRUE;

    text amount = take_relation(tag);
    const char *advice = tag_has_amount(tag) ? comparison_advice(tag, amount) : NULL;
    if (advice)
        return REFUSE_AT(error, tag->location, "'%.*s': %s", QUOTE(written), advice);
    double number = 0;
    if (tag_has_amount(tag) &&
        (negative || !parse_number(amount, &number) || fabs(number) > FLT_MAX))
        return REFUSE_AT(error, tag->location, "'%.*s' " NOT_A_COUNT, QUOTE(written),
                         THRONG_MAX_COUNTER);
    tag->number = (float)number;
    tag->is_no_count = tag_has_amount(tag) && !parse_amount(amount, &tag->amount);
    return check_name(tag->name, tag->location, error);
}
