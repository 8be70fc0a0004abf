/* The `events` section. */
#include "base/tokens.h"
#include "formats/scenario/sections.h"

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

static bool read_capacities(reader *r, const node *value, void *target) {
    static const pair_form capacities = {"capacity", "Area: 4", .convert = term_to_room};
    pair_list pairs = {0};
    throng_capacity_change *changes = collect_pairs(r, value, &capacities, &pairs)
                                          ? reader_allocate(r, pairs.count, sizeof *changes)
                                          : NULL;
    bool ok = changes;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        const pair *given = &pairs.items[i];
        changes[i] = (throng_capacity_change){given->key.text, (uint32_t)given->number};
        ok = reader_mark(r, changes[i].area, given->key.location) &&
             reader_mark(r, &changes[i].capacity, given->number_location);
    }
    store_list(target, changes, pairs.count);
    return ok;
}

const char *const ending_words[] = {
    [THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", [THRONG_RESUME] = "resume", NULL};

static const form_key event_keys[] = {
    {"at", .convert = term_to_moment, INTO(throng_event_def, at)},
    {"name", read_name, INTO(throng_event_def, name)},
    {.name = "for"},
    {"every", .convert = term_to_interval, INTO(throng_event_def, every)},
    {"when", read_tags, INTO(throng_event_def, when)},
    {"count", .read = read_count_trigger},
    {"enters", read_tags, INTO(throng_event_def, enters)},
    {"who", read_tags, INTO(throng_event_def, who)},
    {"in", read_tags, INTO(throng_event_def, in)},
    {"stagger", .convert = term_to_seconds, INTO(throng_event_def, stagger)},
    {"share", .convert = term_to_number, INTO(throng_event_def, share)},
    {"set", read_tags, INTO(throng_event_def, set)},
    {"open", read_tags, INTO(throng_event_def, open)},
    {"close", read_tags, INTO(throng_event_def, close)},
    {"reverse", read_tags, INTO(throng_event_def, reverse)},
    {"capacity", read_capacities, INTO(throng_event_def, capacities)},
    {"speed_factor", .convert = term_to_number, INTO(throng_event_def, speed_factor)},
    {"goal", read_tags, INTO(throng_event_def, goal)},
    {"then", .words = ending_words, INTO(throng_event_def, then)},
    {"delay", read_duration, INTO(throng_event_def, delay)},
    {"queue", read_flag, INTO(throng_event_def, queues)},
};

/* Without a goal, `then` and `delay` would be ignored. */
static bool check_goal_keys(reader *r, const node *event) {
    const node *key = find_key(event, "then");
    if (!key)
        key = find_key(event, "delay");
    return !key || find_key(event, "goal") ||
           REJECT(r, key->location, "'%s' goes with a 'goal', and this event has none",
                  string_of(key));
}

bool define_event(reader *r, const item *repeat) {
    throng_event_def def = throng_default_event();
    return read_item(r, repeat, FORM("an event", event_keys), &def) &&
           check_goal_keys(r, repeat->written) &&
           throng_add_event(r->builder, &def, &r->error) == THRONG_OK;
}
