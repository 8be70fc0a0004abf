#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/sections.h"
#include "formats/tags.h"
#include "formats/times.h"

static bool read_state_weight(reader *r, span piece, double *weight) {
    term written;
    if (!check_piece(r, piece) || !expand_variables(r, piece, &written))
        return false;
    if (!parse_number(text_of(written.text), weight))
        return REJECT(r, written.place,
                      "a state starts with its weight, not '%.*s'; write states as '1, A, B | 2, "
                      "C', outside [ ]",
                      QUOTE_STRING(written.text));
    return reader_mark(r, weight, written.place);
}

static bool add_state_facts(reader *r, span piece, pile *facts) {
    double number = 0;
    if (parse_number(piece.text, &number))
        return REJECT(r, piece.written.place,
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

static bool read_states(reader *r, const node *value, void *target) {
    throng_entry_def *def = target;
    pile pieces = {0};
    if (!check_no_hashed_name(r, value) || !split_value(r, value, '|', &pieces))
        return false;
    throng_start_state *states = reader_allocate(r, pieces.count, sizeof *states);
    if (!states)
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        if (!read_state(r, ((const span *)pieces.items)[i], &states[i]))
            return false;
    def->states = states;
    def->state_count = pieces.count;
    return true;
}

/* Adds a chance for each fact that `key` stands for, and where its probability was written. */
static bool add_chances(reader *r, const node *key, pile *chances, pile *places) {
    pile terms = {0};
    term written;
    double probability = 0;
    if (value_of(key)->kind == NODE_NOTHING)
        return REJECT(r, key->place, "'%.*s' has no probability; write 'Fact: 0.5'",
                      QUOTE(key->value.text));
    if (!check_piece(r, key->value) || !collect_tags(r, key, &terms) ||
        !single_term(r, value_of(key), &written) || !term_to_number(r, written, &probability))
        return false;
    const term *facts = terms.items;
    for (size_t i = 0; i < terms.count; i++) {
        throng_chance chance = {facts[i].text, probability};
        if (!reader_mark(r, chance.fact, facts[i].place) ||
            !pile_add(r, chances, &chance, 1, sizeof chance) ||
            !pile_add(r, places, &written.place, 1, sizeof written.place))
            return false;
    }
    return true;
}

static bool read_chances(reader *r, const node *value, void *target) {
    throng_entry_def *def = target;
    pile chances = {0};
    pile places = {0};
    if (value->kind != NODE_MAP)
        return REJECT(r, value->place,
                      "write each chance as 'Fact: 0.5', on a line of its own with no '- '");
    for (const node *key = value->first; key; key = next_key(key))
        if (!add_chances(r, key, &chances, &places))
            return false;
    def->chances = chances.items;
    def->chance_count = chances.count;
    /* Only now have the probabilities stopped moving. */
    for (size_t i = 0; i < chances.count; i++)
        if (!reader_mark(r, &def->chances[i].probability, ((const place *)places.items)[i]))
            return false;
    return true;
}

static bool read_then(reader *r, const node *value, void *target) {
    static const char *const endings[] = {[THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", NULL};
    size_t ending = 0;
    bool ok = choose_word(r, value, endings, "'leave' or 'stay'", &ending);
    *(throng_then *)target = (throng_then)ending;
    return ok;
}

static const field entry_fields[] = {
    {"name", read_name, offsetof(throng_entry_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"goals", read_tags, offsetof(throng_entry_def, goals), 0},
    {"states", read_states, 0, 0},
    {"chances", read_chances, 0, 0},
    {"agents", read_count, offsetof(throng_entry_def, agents), 0},
    {"rate", read_rate, offsetof(throng_entry_def, rate), 0},
    {"then", read_then, offsetof(throng_entry_def, then), 0},
    {"shape", NULL, 0, FIELD_UNSUPPORTED},
    {"speed", NULL, 0, FIELD_UNSUPPORTED},
    {NULL, NULL, 0, 0},
};

static bool define_entry(reader *r, const item *repeat) {
    static const form entry_form = {"an entry", entry_fields};
    throng_entry_def def = throng_default_entry();
    return read_item(r, repeat, &entry_form, &def) &&
           throng_add_entry(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_entries(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_entry);
}
