/* What agents start with, which entries and kinds write alike. */
#include "formats/scenario/sections.h"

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

static bool add_state_facts(reader *r, span piece, term_list *facts) {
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
    term_list facts = {0};
    span_cut(&rest, ',', &piece);
    if (!read_state_weight(r, piece, &state->weight))
        return false;
    while (span_cut(&rest, ',', &piece))
        if (!add_state_facts(r, piece, &facts))
            return false;
    return join_terms(r, &facts, ',', &state->facts);
}

bool read_states(reader *r, const node *value, void *target) {
    span_list pieces = {0};
    if (!check_no_hashed_name(r, value) || !split_value(r, value, '|', &pieces))
        return false;
    throng_start_state *states = reader_allocate(r, pieces.count, sizeof *states);
    bool ok = states;
    for (size_t i = 0; ok && i < pieces.count; i++)
        ok = read_state(r, pieces.items[i], &states[i]);
    store_list(target, states, pieces.count);
    return ok;
}

bool read_chances(reader *r, const node *value, void *target) {
    static const pair_form chances = {"probability", "Fact: 0.5", term_to_number,
                                      PAIR_ITEM(throng_chance, fact, probability)};
    return read_pairs(r, value, &chances, target);
}

bool read_goals(reader *r, const node *value, const char **goals, void *weights) {
    static const pair_form weighted = {"weight", "Goal: 3", .convert = term_to_number};
    if (value->kind != NODE_MAP)
        return read_tags(r, value, goals);
    pair_list pairs = {0};
    term_list names = {0};
    double *numbers = collect_pairs(r, value, &weighted, &pairs)
                          ? reader_allocate(r, pairs.count, sizeof *numbers)
                          : NULL;
    bool ok = numbers;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        numbers[i] = pairs.items[i].number;
        ok = READER_PUSH(r, &names, pairs.items[i].key) &&
             reader_mark(r, &numbers[i], pairs.items[i].number_location);
    }
    store_list(weights, numbers, pairs.count);
    return ok && join_terms(r, &names, ',', goals);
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
    static const pair_form sizes_form = {"weight", "2: 0.3", term_to_number, .may_be_tags = true};
    pair_list pairs = {0};
    double *weights = reader_allocate(r, THRONG_MAX_GROUP, sizeof *weights);
    size_t largest = 0;
    if (!weights || !collect_pairs(r, value, &sizes_form, &pairs))
        return false;
    FOR_EACH(given, pairs) {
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
