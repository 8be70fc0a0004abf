/* Stairs, ramps and escalators. Riders go in lanes, and each keeps a space and a time gap behind
 * the one ahead. Nobody changes lane, but a newcomer takes the lane that will hinder it least. A
 * pair of values is for the two ways, each numbered by the landing at which it starts. */
#include "walk/links/connectors.h"

#define SLOWEST 0.1
/* Those who meet a full lane's worth of people lose this share of their speed. */
#define COUNTERFLOW_LOSS 0.2
#define BUNCH_SECONDS 20.0
#define SIDESTEP_SPEED 0.5F
#define STEP_IN 0.25F /* How far into the landing a rider steps. */
/* The pace is a float, so sums of paces may fall this share short of a time. */
#define ROUNDING 1e-6

/* The last rider in a lane. */
typedef struct lane_tail {
    double before, progress; /* Before and after this pace; infinite if there is none. */
    double clear_in;         /* The seconds until it should be off. */
} lane_tail;

typedef struct flight_pace {
    throng_walk *walk;
    connector *c;
    double now, seconds;
    lane_tail tails[2][MOST_LANES];
} flight_pace;

static bool meets_others(const connector *c, uint32_t way) {
    return c->flight.is_shared && c->heading[!way] > 0;
}

/* The share of the flight that a walker covers in a second, if nobody is in its way. */
static double free_rate(const throng_walk *walk, const connector *c, uint32_t row, uint32_t way) {
    return c->flight.takes > 0 ? 1 / c->flight.takes
                               : c->flight.rate[way] * MAX(walk->walkers.rows[row].speed, SLOWEST);
}

static double counterflow_factor(const connector *c, uint32_t way) {
    return meets_others(c, way)
               ? 1 - COUNTERFLOW_LOSS * MIN(c->heading[!way] * c->flight.spacing, 1)
               : 1;
}

/* The middle of a lane, in metres to the right, when so many lanes share the width. */
static float lane_side(const connector *c, uint32_t lane, uint32_t abreast) {
    return c->drawn_width * (0.5F - ((float)lane + 0.5F) / (float)abreast);
}

static uint32_t lanes_abreast(const throng_walk *walk, const connector *c) {
    uint32_t used[2] = {0, 0};
    FOR_EACH(each, c->riders) {
        uint32_t way = walk->links.items[each->link].start;
        used[way] = MAX(used[way], each->lane + 1);
    }
    return MAX(used[0] + used[1], c->flight.lanes);
}

static double time_behind(const flight_design *flight, const lane_tail *ahead, double rate) {
    return ahead->progress == INFINITY
               ? 0
               : ahead->clear_in + flight->spacing / rate + flight->time_gap;
}

static double most_advance(const flight_pace *p, const rider *own, const lane_tail *ahead) {
    const flight_design *flight = &p->c->flight;
    double gap = ahead->progress - own->progress - flight->spacing;
    if (flight->time_gap > p->seconds)
        gap = (ahead->before - own->progress - flight->spacing) * p->seconds / flight->time_gap;
    return MAX(gap, 0);
}

/* After a reversal, nobody moves the new way until the old way is empty. */
static bool is_against_traffic(const connector *c, uint32_t way) {
    return !c->is_two_way && c->heading[!way] > 0 && way == c->is_reversed;
}

static void move_rider(flight_pace *p, rider *own, uint32_t abreast) {
    connector *c = p->c;
    const site_link *link = &p->walk->links.items[own->link];
    uint32_t way = link->start;
    lane_tail *tail = &p->tails[way][own->lane];
    double rate = free_rate(p->walk, c, own->row, way) * counterflow_factor(c, way);
    double before = own->progress;
    if (!is_against_traffic(c, way))
        own->progress = MIN(before + MIN(rate * p->seconds, most_advance(p, own, tail)), 1);
    float most = SIDESTEP_SPEED * (float)p->seconds;
    own->place.x += clamped(lane_side(c, own->lane, abreast) - own->place.x, -most, most);

    const landing *end = landing_of(p->walk, c, link->end);
    vec wanted =
        vec_along(vec_along(end->mouth, end->inward, STEP_IN), right_from(c, way), own->place.x);
    if (own->progress < 1 - ROUNDING || !step_out(p->walk, own, wanted))
        *tail = (lane_tail){before, own->progress,
                            MAX((1 - own->progress) / rate, time_behind(&c->flight, tail, rate))};
}

/* While people go both ways, each way may enter a share of the lanes that follows its numbers. */
static uint32_t lanes_for(const flight_pace *p, uint32_t way) {
    const connector *c = p->c;
    double own = c->heading[way] + landing_of(p->walk, c, way)->askers;
    double other = c->heading[!way] + landing_of(p->walk, c, !way)->askers;
    uint32_t lanes = c->flight.lanes;
    if (!c->flight.is_shared || other == 0 || lanes == 1)
        return lanes;
    return MIN(MAX((uint32_t)(lanes * own / (own + other) + 0.5), 1), lanes - 1);
}

/* Of the lanes that are equally quick, a walker takes the nearest. THRONG_NONE if all are full. */
static uint32_t choose_lane(const flight_pace *p, uint32_t row, uint32_t way) {
    const connector *c = p->c;
    double rate = free_rate(p->walk, c, row, way), quickest = INFINITY;
    vec offset = vec_from(landing_of(p->walk, c, way)->mouth, walk_point(p->walk, row));
    float side = vec_dot(offset, right_from(c, way)), nearest = INFINITY;
    uint32_t best = THRONG_NONE;
    for (uint32_t lane = 0, lanes = lanes_for(p, way); lane < lanes; lane++) {
        const lane_tail *tail = &p->tails[way][lane];
        double time = MAX(1 / rate, time_behind(&c->flight, tail, rate));
        float distance = fabsf(lane_side(c, lane, c->flight.lanes) - side);
        if (tail->progress >= c->flight.spacing &&
            (time < quickest || (time == quickest && distance < nearest))) {
            best = lane;
            quickest = time;
            nearest = distance;
        }
    }
    return best;
}

static void board_flight(throng_walk *walk, uint32_t row, uint32_t lane) {
    const site_link *link = link_of(walk, row);
    connector *c = connector_of(walk, link);
    uint32_t way = link->start;
    double headway = c->flight.headway[way];
    double earliest = walk_seconds(walk) - walk->pace_seconds - (c->flight.burst - 1) * headway;
    double *next = &landing_of(walk, c, way)->times.next_start;
    *next = MAX(*next, earliest) + headway;
    if (c->flight.is_shared)
        landing_of(walk, c, !way)->times.next_start = *next;
    c->turn = !way;
    c->record.busy += c->is_two_way && !c->flight.is_shared ? headway / 2 : headway;
    float side = lane_side(c, lane, c->flight.lanes);
    take_aboard(walk, (rider){row, .lane = lane, .place = {side, 0}},
                vec_scale(right_from(c, way), side), 1 / free_rate(walk, c, row, way));
}

static uint32_t first_asker(const throng_walk *walk, const connector *c, uint32_t way) {
    uint32_t first = THRONG_NONE;
    FOR_ASKERS(row, walk, landing_of(walk, c, way))
    first = boards_before(walk, row, first) ? row : first;
    return first;
}

/* Where two cannot pass, people go in bunches. One ends with those who came a while after the first
 * who waits at the other end. */
static bool must_give_way(const flight_pace *p, uint32_t row, uint32_t way) {
    const connector *c = p->c;
    if (c->is_two_way && !(c->flight.is_shared && c->flight.lanes == 1))
        return false;
    uint32_t other = first_asker(p->walk, c, !way);
    if (c->heading[!way] > 0 || other == THRONG_NONE)
        return c->heading[!way] > 0;
    if (c->heading[way] == 0)
        return !boards_before(p->walk, row, other);
    return seconds_since(p->walk, passenger_at(p->walk, other)->asked) -
               seconds_since(p->walk, passenger_at(p->walk, row)->asked) >
           BUNCH_SECONDS;
}

/* The last place is kept for one who changes places with a rider. */
static bool board_next(flight_pace *p, uint32_t way) {
    const connector *c = p->c;
    const landing *start = landing_of(p->walk, c, way);
    if (start->askers == 0 || c->aboard + 1 >= c->room || p->now < start->times.next_start)
        return false;
    uint32_t row = first_asker(p->walk, c, way);
    uint32_t lane = must_give_way(p, row, way) ? THRONG_NONE : choose_lane(p, row, way);
    if (lane == THRONG_NONE)
        return false;
    board_flight(p->walk, row, lane);
    p->tails[way][lane] = (lane_tail){0};
    return true;
}

void flight_run(throng_walk *walk, connector *c) {
    if (c->aboard + landing_of(walk, c, 0)->askers + landing_of(walk, c, 1)->askers == 0)
        return;
    flight_pace p = {walk, c, walk_seconds(walk), .seconds = walk->pace_seconds};
    for (uint32_t lane = 0; lane < c->flight.lanes; lane++)
        p.tails[0][lane] = p.tails[1][lane] = (lane_tail){INFINITY, INFINITY, 0};
    uint32_t abreast = lanes_abreast(walk, c);
    FOR_EACH(own, c->riders)
        move_rider(&p, own, abreast);
    while (board_next(&p, c->turn) || board_next(&p, !c->turn))
        continue;
}

/* It may come one turn early, which the next then makes up for. */
bool flight_can_squeeze(const throng_walk *walk, const site_link *link, const connector *left) {
    const connector *c = connector_of(walk, link);
    return (c == left || c->aboard < c->room) &&
           landing_of(walk, c, link->start)->times.next_start <=
               walk_seconds(walk) + c->flight.headway[link->start];
}

void flight_squeeze(throng_walk *walk, uint32_t row) {
    board_flight(walk, row, 0);
}
