/* Where riders are, and what each connector has carried. */
#include "walk/links/connectors.h"

/* A rider is drawn moving from where it boarded to its place, at about this speed. */
#define BOARDING_SPEED 1.3F
/* Someone counts as waiting once it is this many seconds late at the landing. */
#define LEAST_WAIT 1.0

static throng_position between(const throng_walk *walk, const landing *from, const landing *to,
                               double share, vec offset) {
    throng_point a = terrain_origin(&walk->terrain, from->level);
    throng_point b = terrain_origin(&walk->terrain, to->level);
    a = (throng_point){a.x + from->mouth.x, a.y + from->mouth.y};
    b = (throng_point){b.x + to->mouth.x, b.y + to->mouth.y};
    return (throng_position){a.x + (b.x - a.x) * share + offset.x,
                             a.y + (b.y - a.y) * share + offset.y,
                             share < 0.5 ? from->level : to->level};
}

static throng_position car_position(const throng_walk *walk, const connector *c,
                                    const lift_car *car, vec offset) {
    const landing *to = landing_of(walk, c, car->stop);
    if (car->phase != CAR_MOVING)
        return between(walk, to, to, 0, offset);
    const landing *from = car->goes_back ? to + 1 : to - 1;
    double left = (car->until - walk_seconds(walk)) / fabs(to->ride - from->ride);
    return between(walk, from, to, MAX(1 - left, 0), offset);
}

throng_position rider_position(const throng_walk *walk, uint32_t row) {
    const rider *own = rider_of(walk, row);
    const site_link *link = link_of(walk, row);
    const connector *c = connector_of(walk, link);
    double walked = seconds_since(walk, own->since) * BOARDING_SPEED;
    double left = 1 - walked / (vec_distance((vec){0, 0}, own->boarded_at) + 1e-3);
    vec offset = vec_scale(own->boarded_at, clamped((float)MIN(left, 1 - own->progress), 0, 1));
    if (c->car_count > 0)
        return car_position(walk, c, car_of(walk, c, own->lane), vec_add(offset, own->place));
    return between(walk, landing_of(walk, c, link->start), landing_of(walk, c, link->end),
                   own->progress, vec_along(offset, right_from(c, link->start), own->place.x));
}

throng_point rider_facing(const throng_walk *walk, uint32_t row) {
    const site_link *link = link_of(walk, row);
    vec way = vec_scale(connector_of(walk, link)->axis, link->start == 0 ? 1 : -1);
    return (throng_point){way.x, way.y};
}

void walk_visit_riders(const throng_walk *walk, void (*visit)(void *context, uint32_t row),
                       void *context) {
    FOR_EACH(c, walk->connectors.all)
        FOR_EACH(listed, c->riders)
            if (is_aboard(walk, listed))
                visit(context, listed->row);
}

void add_rider_stats(const throng_walk *walk, throng_walk_stats *stats) {
    FOR_EACH(c, walk->connectors.all)
        FOR_EACH(listed, c->riders)
            if (is_aboard(walk, listed)) {
                vec place = {(float)listed->progress, (float)listed->lane};
                stats->off_floor++;
                stats->digest += draw(mix(vec_bits(place) + listed->since), listed->row);
            }
}

double walk_link_blocked_seconds(const throng_walk *walk, uint32_t row) {
    if (!walk_is_riding(walk, row) && !walk_waits_to_board(walk, row))
        return 0;
    const site_link *link = link_of(walk, row);
    const connector *c = connector_of(walk, link);
    if (c->car_count == 0 && !walk_waits_to_board(walk, row))
        return seconds_blocked(walk, landing_of(walk, c, link->end));
    double longest = 0;
    for (uint32_t i = 0; i < c->landing_count; i++)
        longest = MAX(longest, seconds_blocked(walk, landing_of(walk, c, i)));
    return longest;
}

static uint32_t count_aboard(const throng_walk *walk, const connector *c) {
    uint32_t count = 0;
    FOR_EACH(listed, c->riders)
        count += is_aboard(walk, listed);
    return count;
}

void walk_restart_link_records(throng_walk *walk) {
    FOR_EACH(c, walk->connectors.all)
        c->record = (connector_record){walk_seconds(walk), .most_aboard = count_aboard(walk, c)};
}

static double share_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

static throng_link_stats stats_of_connector(const throng_walk *walk, const connector *c) {
    const connector_record *record = &c->record;
    return (throng_link_stats){
        .kind = c->kind,
        .open = c->is_open,
        .reversed = c->is_reversed,
        .width = c->width,
        .length = c->length,
        .flow = walk->links.items[c->first_link].flow,
        .room = c->room,
        .aboard = count_aboard(walk, c),
        .most_aboard = (uint32_t)record->most_aboard,
        .riders = record->riders,
        .use = MIN(share_of(record->busy, walk_seconds(walk) - record->since), 1),
        .mean_wait = share_of(record->waits, (double)record->riders),
        .longest_wait = record->longest_wait,
        .mean_ride = share_of(record->rides, (double)record->rides_ended)};
}

static bool is_waiting(const throng_walk *walk, uint32_t row) {
    const passenger *own = passenger_at(walk, row);
    const walker *walker = &walk->walkers.rows[row];
    return is_approaching(walk, own) && walk_is_on_level(walk, row) &&
           seconds_since(walk, own->due) > LEAST_WAIT &&
           (walker->intent == GOING || walker->intent == ENTERING ||
            walk_waits_to_board(walk, row));
}

size_t throng_walk_list_links(const throng_walk *walk, throng_link_stats *stats, size_t room) {
    size_t count = walk ? walk->connectors.all.count : 0, listed = stats ? MIN(count, room) : 0;
    for (size_t i = 0; i < listed; i++)
        stats[i] = stats_of_connector(walk, &walk->connectors.all.items[i]);
    for (uint32_t row = 0; listed > 0 && row < walk->connectors.passengers.count; row++)
        if (is_waiting(walk, row) && link_of(walk, row)->connector < listed)
            stats[link_of(walk, row)->connector].waiting++;
    return count;
}
