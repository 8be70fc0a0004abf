/* A floor's "stairs", "ramps", "escalators" and "lifts". */
#include "formats/scenario/shapes.h"
#include "formats/text/ranges.h"

#include <math.h>

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct link_item {
    throng_stairs_def def;
    figure from, to;
} link_item;

/* A definition would take 0 for what is usual. */
static bool check_not_zero(reader *r, term written, double number) {
    return number != 0 || REJECT(r, written.location, "this must be a number other than 0");
}

static bool term_to_measure(reader *r, term written, double *number) {
    return term_to_number(r, written, number) && check_not_zero(r, written, *number);
}

static bool term_to_time(reader *r, term written, double *seconds) {
    return term_to_seconds(r, written, seconds) && check_not_zero(r, written, *seconds);
}

static bool term_to_load(reader *r, term written, double *people) {
    return term_to_capacity(r, written, people) && check_not_zero(r, written, *people);
}

static bool read_stops(reader *r, const node *value, void *target) {
    enum { MOST_LISTED = THRONG_MAX_LIFT_STOPS + 2 }; /* The ends may be listed too. */
    throng_stairs_def *def = target;
    term_list terms = {0};
    uint32_t *stops = reader_allocate(r, MOST_LISTED, sizeof *stops);
    if (!stops || !collect_tags(r, value, &terms))
        return false;
    def->stops = stops;
    FOR_EACH(written, terms) {
        double first, last;
        if (!parse_number_or_interval(text_of(written->text), &first, &last) ||
            !(first >= 0 && first <= last && last < UINT32_MAX) || first != floor(first) ||
            last != floor(last))
            return REJECT(r, written->location, "'%.*s' is not a level; write 3, or 1..4",
                          QUOTE(text_of(written->text)));
        if (last - first >= (double)(MOST_LISTED - def->stop_count))
            return REJECT(r, written->location, "a lift may have at most %d stops between its ends",
                          THRONG_MAX_LIFT_STOPS);
        for (uint32_t level = (uint32_t)first; level <= last; level++)
            stops[def->stop_count++] = level;
    }
    return true;
}

#define OWN(member) INTO(throng_stairs_def, member)
/* clang-format off */
#define COMMON_KEYS \
    {"name", read_name, OWN(name)}, \
    {.name = "for"}, \
    {"from", read_polygons, INTO(link_item, from), .required = true}, \
    {"to", read_polygons, INTO(link_item, to), .required = true}, \
    {"from_level", .convert = term_to_count, OWN(from_level)}, \
    {"to_level", .convert = term_to_count, OWN(to_level)}, \
    {"one_way", read_flag, OWN(one_way)}, \
    {"closed", read_flag, OWN(closed)}, \
    {"capacity", .convert = term_to_load, OWN(capacity)}, \
    {"every", .convert = term_to_time, OWN(every)}, \
    {"takes", .convert = term_to_time, OWN(takes)}, \
    {"cost", .convert = term_to_measure, OWN(cost)}, \
    {"rise", .convert = term_to_measure, OWN(rise)}
#define FLIGHT_KEYS \
    {"width", .convert = term_to_measure, OWN(width)}, \
    {"length", .convert = term_to_measure, OWN(length)}
#define CLIMBING_KEYS \
    {"up_factor", .convert = term_to_measure, OWN(up_factor)}, \
    {"down_factor", .convert = term_to_measure, OWN(down_factor)}
#define SPEED_KEY {"speed", .convert = term_to_measure, OWN(speed)}
#define STEP_FREE_KEY {"step_free_only", read_flag, OWN(step_free_only)}
/* clang-format on */

static const form_key stairs_keys[] = {COMMON_KEYS, FLIGHT_KEYS, CLIMBING_KEYS};
static const form_key ramp_keys[] = {COMMON_KEYS, FLIGHT_KEYS, CLIMBING_KEYS, STEP_FREE_KEY};
static const form_key escalator_keys[] = {COMMON_KEYS, FLIGHT_KEYS, SPEED_KEY};
static const form_key lift_keys[] = {COMMON_KEYS,
                                     SPEED_KEY,
                                     STEP_FREE_KEY,
                                     {"doors", .convert = term_to_time, OWN(doors)},
                                     {"stops", .read = read_stops}};

static bool resolve_ends(reader *r, const item *repeat, link_item *link) {
    throng_stairs_def *def = &link->def;
    bool were_apart = def->from_level != def->to_level;
    if (!resolve_item_level(r, repeat, &link->from, "from_level", &def->from_level) ||
        !resolve_item_level(r, repeat, &link->to, "to_level", &def->to_level))
        return false;
    bool from_is_told = link->from.z || find_key(repeat->written, "from_level");
    bool to_is_told = link->to.z || find_key(repeat->written, "to_level");
    return !were_apart || def->from_level != def->to_level || (from_is_told && to_is_told) ||
           REJECT(r, repeat->written->location,
                  "the height (Z) of one end puts both ends on level %u; write '%s'",
                  (unsigned)def->to_level, from_is_told ? "to_level" : "from_level");
}

static bool define_link(reader *r, const item *repeat, const form *keys, throng_link_kind kind) {
    link_item link = {.def = throng_default_stairs()};
    link.def.kind = kind;
    link.def.one_way = kind == THRONG_ESCALATOR;
    if (!read_item(r, repeat, keys, &link) || !resolve_ends(r, repeat, &link))
        return false;
    link.def.from = link.from.shape;
    link.def.to = link.to.shape;
    return throng_add_stairs(r->builder, &link.def, &r->error) == THRONG_OK;
}

bool define_stairs(reader *r, const item *repeat) {
    return define_link(r, repeat, FORM("a flight of stairs", stairs_keys), THRONG_STAIRS);
}

bool define_ramp(reader *r, const item *repeat) {
    return define_link(r, repeat, FORM("a ramp", ramp_keys), THRONG_RAMP);
}

bool define_escalator(reader *r, const item *repeat) {
    return define_link(r, repeat, FORM("an escalator", escalator_keys), THRONG_ESCALATOR);
}

bool define_lift(reader *r, const item *repeat) {
    return define_link(r, repeat, FORM("a lift", lift_keys), THRONG_LIFT);
}
