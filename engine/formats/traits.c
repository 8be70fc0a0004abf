#include "formats/traits.h"

#include "formats/numbers.h"
#include "formats/pairs.h"
#include "formats/tags.h"

static bool read_state_weight(reader *r, span piece, double *weight) {
    term written;
    if (!check_piece(r, piece) || !expand_variables(r, piece, &written))
        return false;
    if (!parse_number(text_of(written.text), weight))
        return REJECT(r, written.location,
                      "a state starts with its weight, not '%.*s'; write states as '1, A, B | 2, "
                      "C', outside [ ]",
                      QUOTE_STRING(written.text));
    return reader_mark(r, weight, written.location);
}

static bool add_state_facts(reader *r, span piece, pile *facts) {
    double number = 0;
    if (parse_number(piece.text, &number))
        return REJECT(r, piece.written.location,
                      "expected a fact, not a number; put '|' between states, and a point in a "
                      "weight such as 0.5");
    return check_piece(r, piece) && expand_tag(r, piece, facts);
}

/* Reads "50, HasMoney, Outside". */
static bool read_state(reader *r, span rest, throng_start_state *state) {
    span piece = rest;
    pile facts = {0};
    span_cut(&rest, ',', &piece);
    if (!read_state_weight(r, piece, &state->weight))
        return false;
    while (span_cut(&rest, ',', &piece))
        if (!add_state_facts(r, piece, &facts))
            return false;
    return join_tags(r, &facts, &state->facts);
}

bool read_states(reader *r, const node *value, void *target) {
    pile pieces = {0};
    if (!check_no_hashed_name(r, value) || !split_value(r, value, '|', &pieces))
        return false;
    throng_start_state *states = reader_allocate(r, pieces.count, sizeof *states);
    if (!states)
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        if (!read_state(r, ((const span *)pieces.items)[i], &states[i]))
            return false;
    store_list(target, states, pieces.count);
    return true;
}

static bool place_chance(reader *r, const pair *given, void *target) {
    throng_chance *chance = target;
    return place_pair(r, given, &chance->fact, &chance->probability);
}

bool read_chances(reader *r, const node *value, void *target) {
    static const pair_form shape = {"probability", "Fact: 0.5", term_to_number};
    pile pairs = {0};
    return collect_pairs(r, value, &shape, &pairs) &&
           store_pairs(r, &pairs, sizeof(throng_chance), place_chance, target);
}

static bool read_size_range(reader *r, term written, integer_range *sizes) {
    text piece = text_of(written.text);
    bool parsed = has_dots(piece)
                      ? parse_range(piece, sizes)
                      : parse_integer(piece, &sizes->first) && parse_integer(piece, &sizes->last);
    return (parsed && sizes->first >= 1 && sizes->first <= sizes->last &&
            sizes->last <= THRONG_MAX_GROUP) ||
           REJECT(r, written.location,
                  "'%.*s' is not a group's size; write whole numbers from 1 to %d, as in '2' or "
                  "'2..4'",
                  QUOTE_STRING(written.text), THRONG_MAX_GROUP);
}

bool read_group_sizes(reader *r, const node *value, void *target) {
    pile pairs = {0};
    double *weights = reader_allocate(r, THRONG_MAX_GROUP, sizeof *weights);
    size_t largest = 0;
    if (!weights || !collect_weighted(r, value, "2: 0.3", &pairs))
        return false;
    for (size_t i = 0; i < pairs.count; i++) {
        const pair *given = (const pair *)pairs.items + i;
        integer_range sizes;
        if (!read_size_range(r, given->key, &sizes))
            return false;
        largest = MAX(largest, (size_t)sizes.last);
        for (double *weight = weights + sizes.first - 1; weight < weights + sizes.last; weight++) {
            if (*weight != 0)
                return REJECT(r, given->key.location, "groups of %td are repeated",
                              weight - weights + 1);
            *weight = given->number;
            if (!reader_mark(r, weight, given->number_location))
                return false;
        }
    }
    store_list(target, weights, largest);
    return true;
}
