#include "base/tokens.h"
#include "formats/areas.h"
#include "formats/distributions.h"
#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/pairs.h"
#include "formats/sections.h"
#include "formats/times.h"
#include "throng/venue.h"

/* Reads the counts that ">= 500", "< 10", "= 0" or "= 10..20" stands for. */
static bool parse_comparison(const tokens *t, integer_range *counts) {
    if (is_at_sign(t, "=") && has_dots(t->rest))
        return parse_range(t->rest, counts);
    int64_t bound = 0;
    if (t->kind != TOKEN_SIGN || !parse_integer(t->rest, &bound))
        return false;
    bool is_strict = is_at_sign(t, "<") || is_at_sign(t, ">");
    counts->first = *t->start == '<' ? 0 : bound + is_strict;
    counts->last = *t->start == '>' ? UINT32_MAX : bound - is_strict;
    return true;
}

static bool read_count_trigger(reader *r, const node *value, void *target) {
    throng_event_def *def = target;
    term written;
    integer_range counts;
    if (!single_term(r, value, &written))
        return false;
    static const language comparisons = {.signs = "<>=", .before_equals = "<>"};
    tokens t = tokens_of(&comparisons, text_of(written.text));
    text area = take_name_token(&t);
    if (!parse_comparison(&t, &counts) || counts.first < 0 || counts.first > counts.last ||
        counts.last > UINT32_MAX)
        return REJECT(
            r, written.location,
            "'%.*s' is not a count in an area; write it as in 'Hall >= 500' or 'Hall = 0'",
            QUOTE_STRING(written.text));
    def->count_least = (uint32_t)counts.first;
    def->count_most = (uint32_t)counts.last;
    def->count_in = reader_copy(r, area);
    return def->count_in && reader_mark(r, def->count_in, written.location);
}

static bool place_capacity(reader *r, const pair *given, void *target) {
    throng_capacity_change *change = target;
    *change = (throng_capacity_change){given->key.text, (uint32_t)given->number};
    return reader_mark(r, change->area, given->key.location) &&
           reader_mark(r, &change->capacity, given->number_location);
}

static bool read_capacities(reader *r, const node *value, void *target) {
    static const pair_form shape = {"capacity", "Area: 4", term_to_room};
    pile pairs = {0};
    return collect_pairs(r, value, &shape, &pairs) &&
           store_pairs(r, &pairs, sizeof(throng_capacity_change), place_capacity, target);
}

static bool read_then(reader *r, const node *value, void *target) {
    static const char *const endings[] = {
        [THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", [THRONG_RESUME] = "resume", NULL};
    return read_choice(r, value, endings, target);
}

static const field event_fields[] = {
    {"at", read_moment, offsetof(throng_event_def, at), 0},
    {"name", read_name, offsetof(throng_event_def, name), 0},
    {"for", NULL, 0, 0},
    {"every", read_interval, offsetof(throng_event_def, every), 0},
    {"when", read_tags, offsetof(throng_event_def, when), 0},
    {"count", read_count_trigger, 0, 0},
    {"enters", read_tags, offsetof(throng_event_def, enters), 0},
    {"who", read_tags, offsetof(throng_event_def, who), 0},
    {"in", read_tags, offsetof(throng_event_def, in), 0},
    {"stagger", read_span, offsetof(throng_event_def, stagger), 0},
    {"share", read_number, offsetof(throng_event_def, share), 0},
    {"set", read_tags, offsetof(throng_event_def, set), 0},
    {"open", read_tags, offsetof(throng_event_def, open), 0},
    {"close", read_tags, offsetof(throng_event_def, close), 0},
    {"reverse", read_tags, offsetof(throng_event_def, reverse), 0},
    {"capacity", read_capacities, offsetof(throng_event_def, capacities), 0},
    {"speed_factor", read_number, offsetof(throng_event_def, speed_factor), 0},
    {"goal", read_tags, offsetof(throng_event_def, goal), 0},
    {"then", read_then, offsetof(throng_event_def, then), 0},
    {"delay", read_duration, offsetof(throng_event_def, delay), 0},
    {NULL, NULL, 0, 0},
};

/* Without a goal these would be ignored. */
static bool check_goal_keys(reader *r, const node *event) {
    const node *key = find_key(event, "then");
    if (!key)
        key = find_key(event, "delay");
    return !key || find_key(event, "goal") ||
           REJECT(r, key->location, "'%s' goes with a 'goal', and this event has none",
                  string_of(key));
}

static bool define_event(reader *r, const item *repeat) {
    static const form event_form = {"an event", event_fields};
    throng_event_def def = throng_default_event();
    return read_item(r, repeat, &event_form, &def) && check_goal_keys(r, repeat->written) &&
           throng_add_event(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_events(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_event);
}
