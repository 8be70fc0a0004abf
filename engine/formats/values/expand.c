#include "formats/values/expand.h"

#include "formats/text/ranges.h"
#include "formats/text/unicode.h"
#include "formats/values/arithmetic.h"

#include <stdio.h>

enum { INTEGER_BYTES = 24 };

/* What stands between "<" and ">". */
typedef text slot;

typedef struct range_slot {
    slot slot;
    integer_range range;
    int64_t current;
} range_slot;

/* Whether the text shows that the last "<" was a comparison, as in the formulas "Hunger<0.5 and
 * Thirst>0.5" and "(Hunger<0.5) * (Thirst>0.5)". */
static bool ends_comparison(const char *at, const char *end, int *brackets) {
    bool reopens = *brackets < 0 && *at == '(';
    *brackets += (*at == '(') - (*at == ')');
    size_t left = (size_t)(end - at);
    return reopens || (left > 5 && memcmp(at, " and ", 5) == 0) ||
           (left > 4 && memcmp(at, " or ", 4) == 0);
}

/* A "<" opens a slot only if ">" closes it with no other operator between, which tells slots from
 * the comparisons in "Money < <p>" and "Money < 3 & Age > 5". Nor does one with a space on both
 * sides, as in the formula "Hunger < 0.5 and Thirst > 0.5". */
bool find_slot(const char *at, const char *end, slot *found) {
    const char *open = NULL, *start = at;
    for (int brackets = 0; at < end; at++) {
        brackets = *at == '<' ? 0 : brackets;
        if (*at == '>' && open) {
            *found = (slot){open + 1, (size_t)(at - open) - 1};
            return true;
        }
        if (*at == '<')
            open = at > start && at[-1] == ' ' && at + 1 < end && at[1] == ' ' ? NULL : at;
        else if (*at == '&' || *at == '=' || ends_comparison(at, end, &brackets))
            open = NULL;
    }
    return false;
}

static const char *slot_start(slot s) {
    return s.start - 1;
}

static const char *slot_end(slot s) {
    return s.start + s.length + 1;
}

static bool add_between(reader *r, const char *from, const char *to) {
    return READER_APPEND(r, &r->term_text, from, (size_t)(to - from));
}

static bool add_integer(reader *r, int64_t integer, int width) {
    char digits[INTEGER_BYTES];
    int length = snprintf(digits, sizeof digits, "%0*lld", width, (long long)integer);
    return add_between(r, digits, digits + length);
}

/* Takes the text gathered in the reader's `term_text`. */
static bool finish_term(reader *r, source_location where, term *result) {
    *result = (term){.location = where};
    result->text = reader_spend_value(r, where) && reader_spend_bytes(r, where, r->term_text.count)
                       ? reader_copy(r, (text){r->term_text.items, r->term_text.count})
                       : NULL;
    return result->text;
}

/* Adds a variable's value, or the result of a sum, to `term_text`. */
static bool fill_slot(reader *r, source_location where, slot s, const char **summand) {
    char result[QUANTITY_BYTES];
    if (!normalise(r, where, &s))
        return false;
    const char *value = find_variable(r, text_trim(s));
    if (!value && !calculate(r, where, s, result, summand))
        return false;
    text filling = text_of(value ? value : result);
    if (filling.length == 0)
        return REJECT(r, where, "<%.*s> is empty; fill it in", QUOTE(s));
    return reader_spend_bytes(r, where, filling.length) &&
           READER_APPEND(r, &r->term_text, filling.start, filling.length);
}

bool expand_verbatim(reader *r, span piece, term *result) {
    source_location where = piece.written.location;
    const char *at = piece.text.start;
    const char *end = at + piece.text.length;
    const char *first_summand = NULL, *later_summand = NULL;
    r->term_text.count = 0;
    for (slot s; find_slot(at, end, &s); at = slot_end(s)) {
        const char **summand = slot_start(s) == piece.text.start ? &first_summand : &later_summand;
        bool ok = has_dots(s)
                      ? add_between(r, at, slot_end(s))
                      : add_between(r, at, slot_start(s)) && fill_slot(r, where, s, summand);
        if (!ok)
            return false;
    }
    if (!add_between(r, at, end) || !finish_term(r, where, result))
        return false;
    result->summand = first_summand;
    return true;
}

bool expand_variables(reader *r, span piece, term *result) {
    if (!expand_verbatim(r, piece, result))
        return false;
    text whole = text_of(result->text);
    bool ok = normalise(r, result->location, &whole);
    result->text = whole.start;
    return ok;
}

bool check_repeats(reader *r, source_location where, uint64_t count, size_t limit) {
    size_t around = r->scope ? r->scope->repeats : 1;
    return count <= limit / around ||
           REJECT(r, where, "this makes %.0f copies in all, and the limit is %zu",
                  (double)count * (double)around, limit);
}

static bool read_range(reader *r, source_location where, slot s, integer_range *range) {
    if (!parse_range(s, range))
        return REJECT(r, where,
                      "'%.*s' is not a range; write two whole numbers, as in 1..12 or 1..<n>",
                      QUOTE(s));
    return range->first <= range->last ||
           REJECT(r, where, "the range %.*s runs backwards; put the smaller number first",
                  QUOTE(s));
}

static uint64_t range_size(integer_range range) {
    return (uint64_t)(range.last - range.first) + 1;
}

bool expand_range(reader *r, term range, size_t limit, term_list *terms) {
    integer_range numbers;
    if (!read_range(r, range.location, text_of(range.text), &numbers) ||
        !check_repeats(r, range.location, terms->count + range_size(numbers), limit))
        return false;
    for (int64_t n = numbers.first; n <= numbers.last; n++) {
        term number;
        r->term_text.count = 0;
        if (!add_integer(r, n, numbers.width) || !finish_term(r, range.location, &number) ||
            !READER_PUSH(r, terms, number))
            return false;
    }
    return true;
}

static bool find_ranges(reader *r, term tag, range_slot *ranges, size_t *count) {
    const char *end = tag.text + strlen(tag.text);
    uint64_t combinations = 1;
    slot s;
    for (const char *at = tag.text; find_slot(at, end, &s); at = slot_end(s)) {
        if (*count == MAX_RANGES_IN_TAG)
            return REJECT(r, tag.location, "this tag passes the limit of %d ranges",
                          MAX_RANGES_IN_TAG);
        integer_range range;
        /* The range is checked alone first, so that the product cannot overflow. */
        if (!read_range(r, tag.location, s, &range) ||
            !check_repeats(r, tag.location, range_size(range), THRONG_MAX_TAGS) ||
            !check_repeats(r, tag.location, combinations * range_size(range), THRONG_MAX_TAGS))
            return false;
        combinations *= range_size(range);
        ranges[(*count)++] = (range_slot){s, range, range.first};
    }
    return true;
}

static bool add_combination(reader *r, term tag, const range_slot *ranges, size_t count,
                            term_list *terms) {
    const char *at = tag.text;
    r->term_text.count = 0;
    for (size_t i = 0; i < count; at = slot_end(ranges[i++].slot))
        if (!add_between(r, at, slot_start(ranges[i].slot)) ||
            !add_integer(r, ranges[i].current, ranges[i].range.width))
            return false;
    term combination;
    return add_between(r, at, at + strlen(at)) && finish_term(r, tag.location, &combination) &&
           READER_PUSH(r, terms, combination);
}

/* Steps to the next combination, the last range changing fastest. Returns false after the last. */
static bool next_combination(range_slot *ranges, size_t count) {
    while (count-- > 0) {
        if (ranges[count].current++ < ranges[count].range.last)
            return true;
        ranges[count].current = ranges[count].range.first;
    }
    return false;
}

bool expand_tag(reader *r, span piece, term_list *terms) {
    term tag;
    range_slot ranges[MAX_RANGES_IN_TAG];
    size_t count = 0;
    if (!expand_variables(r, piece, &tag) || !find_ranges(r, tag, ranges, &count))
        return false;
    if (count == 0)
        return READER_PUSH(r, terms, tag);
    do {
        if (!add_combination(r, tag, ranges, count, terms))
            return false;
    } while (next_combination(ranges, count));
    return true;
}
