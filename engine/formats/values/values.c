#include "formats/values/values.h"

#include "formats/text/ranges.h"

#include <stdio.h>

enum { WORD_LIST_BYTES = 200 };

static bool check_single(reader *r, const node *value) {
    if (value->kind != NODE_TEXT)
        return REJECT(r, value->location, "expected a single value here%s",
                      value->kind == NODE_LIST ? ", not a list" : "");
    return reader_spend_span(r, value->value);
}

bool single_term(reader *r, const node *value, term *result) {
    return check_single(r, value) && expand_variables(r, value->value, result);
}

bool verbatim_term(reader *r, const node *value, term *result) {
    return check_single(r, value) && expand_verbatim(r, value->value, result);
}

static const char *number_advice(const char *written) {
    if (strchr(written, ','))
        return "write a decimal point, and nothing between thousands";
    if (strchr(written, '%'))
        return "write a share from 0 to 1, as in 0.25";
    return "write digits alone, as in 3 or 0.5, with no unit";
}

bool term_to_number(reader *r, term written, double *number) {
    return parse_number(text_of(written.text), number) ||
           REJECT(r, written.location, "'%.*s' is not a number; %s", QUOTE_STRING(written.text),
                  number_advice(written.text));
}

bool choose_word(reader *r, const node *value, const char *const *words, const char *expected,
                 size_t *index) {
    term written;
    if (!single_term(r, value, &written))
        return false;
    for (*index = 0; words[*index]; ++*index)
        if (same_word(written.text, words[*index]))
            return true;
    return REJECT(r, written.location, "expected %s, not '%.*s'", expected,
                  QUOTE_STRING(written.text));
}

bool read_choice(reader *r, const node *value, const char *const *words, void *target) {
    char expected[WORD_LIST_BYTES] = "";
    size_t index = 0;
    for (size_t i = 0, used = 0; words[i] && used < sizeof expected; i++)
        used += (size_t)snprintf(expected + used, sizeof expected - used, "%s'%s'",
                                 i == 0         ? ""
                                 : words[i + 1] ? ", "
                                                : " or ",
                                 words[i]);
    bool ok = choose_word(r, value, words, expected, &index);
    *(unsigned *)target = (unsigned)index;
    return ok;
}

bool check_named_values(reader *r, const node *map, const char *noun, const char *example) {
    if (map->kind != NODE_MAP)
        return REJECT(r, map->location, "write each %s as in '%s'", noun, example);
    if (count_keys(map) > MAX_NAMED)
        return REJECT(r, map->location, "this passes the limit of %d %ss", MAX_NAMED, noun);
    for (const node *key = map->first; key; key = next_key(key)) {
        if (find_key(map, string_of(key)) != key)
            return REJECT(r, key->location, "'%.*s' is repeated", QUOTE(key->value.text));
        if (value_of(key)->kind == NODE_NOTHING)
            return REJECT(r, key->location, "'%.*s' has no value; write each %s as in '%s'",
                          QUOTE(key->value.text), noun, example);
    }
    return true;
}

bool read_name(reader *r, const node *value, void *target) {
    term name;
    if (!check_no_hashed_name(r, value) || !single_term(r, value, &name))
        return false;
    source_location fold = span_find_fold(value->value);
    if (fold.line)
        return REJECT(r, fold,
                      "YAML joins this line to the name before it, making '%.*s'; give it a key, "
                      "or write the name on one line",
                      QUOTE_STRING(name.text));
    if (strchr(name.text, '<') && strstr(name.text, ".."))
        return REJECT(
            r, name.location,
            "a name cannot hold a range; write <p> in it, and add a key such as 'for: p in 1..12'");
    *(const char **)target = name.text;
    return reader_mark(r, name.text, name.location);
}

bool read_tags(reader *r, const node *value, void *target) {
    term_list terms = {0};
    return check_no_hashed_name(r, value) && collect_tags(r, value, &terms) &&
           join_terms(r, &terms, ',', target);
}

bool read_number(reader *r, const node *value, term_reader *convert, number_type type,
                 void *target) {
    ASSERT(type != NOT_A_NUMBER, "a number is read into a number");
    term written;
    double number = 0;
    if (!single_term(r, value, &written) || !convert(r, written, &number))
        return false;
    if (type == AS_DOUBLE)
        *(double *)target = number;
    else if (type == AS_UINT32)
        *(uint32_t *)target = (uint32_t)MIN(number, UINT32_MAX - 1);
    else
        *(uint64_t *)target = (uint64_t)number;
    return reader_mark(r, target, written.location);
}

/* "1.200" is a little over one to some people, and over a thousand to others. */
static bool may_group_thousands(text rest) {
    scan_one_of(&rest, "+-");
    text leading = scan_while(&rest, DIGITS);
    return leading.length >= 1 && leading.length <= 3 && *leading.start != '0' &&
           scan_one_of(&rest, ".") && scan_while(&rest, DIGITS).length == 3 && rest.length == 0;
}

bool term_to_count(reader *r, term written, double *count) {
    static const double largest_exact = 0x1p53;
    if (!parse_number(text_of(written.text), count) || *count < 0 ||
        (*count <= largest_exact && *count != (double)(uint64_t)*count) ||
        may_group_thousands(text_trim(text_of(written.text))))
        return REJECT(
            r, written.location,
            "'%.*s' is not a count; write a whole number from 0 up, with nothing between thousands",
            QUOTE_STRING(written.text));
    return *count <= largest_exact ||
           REJECT(r, written.location, "%.*s is too large a count", QUOTE_STRING(written.text));
}

bool term_to_limit(reader *r, term written, term_reader *convert, double *limit) {
    *limit = 0;
    if (same_word(written.text, "unlimited"))
        return true;
    return convert(r, written, limit) &&
           (*limit > 0 || REJECT(r, written.location, "this must be above 0, or 'unlimited'"));
}

bool term_to_capacity(reader *r, term written, double *capacity) {
    return term_to_limit(r, written, term_to_count, capacity) &&
           (*capacity <= THRONG_MAX_AGENTS ||
            REJECT(r, written.location, "this passes the limit of %d agents", THRONG_MAX_AGENTS));
}

bool read_flag(reader *r, const node *value, void *target) {
    static const char *const no_then_yes[] = {"false", "true", "no", "yes", "off", "on", NULL};
    size_t index = 0;
    bool ok = choose_word(r, value, no_then_yes, "true or false", &index);
    *(bool *)target = index % 2 == 1;
    return ok;
}

void store_list(void *target, const void *items, size_t count) {
    memcpy(target, &items, sizeof items);
    memcpy((char *)target + sizeof items, &count, sizeof count);
}
