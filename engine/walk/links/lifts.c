/* Lifts. A car goes on in its direction while anyone aboard or waiting needs it to, and then turns.
 * At a stop it opens, lets people off, takes in those who go its way, and closes. */
#include "walk/links/connectors.h"

#define GROUP_RANGE 3.0F
#define GOLDEN_COSINE (-0.7373689F)
#define GOLDEN_SINE 0.6754903F

enum { MOST_DRAWN_PLACES = 64 };

typedef struct car_pace {
    throng_walk *walk;
    connector *c;
    uint32_t index;
    lift_car *car;
    double now;
} car_pace;

static bool is_in_car(const car_pace *p, const rider *listed) {
    return listed->lane == p->index && is_aboard(p->walk, listed);
}

static uint32_t count_in_car(const car_pace *p) {
    uint32_t count = 0;
    FOR_EACH(listed, p->c->riders)
        count += is_in_car(p, listed);
    return count;
}

/* The last in is the first out. Null if nobody is for this stop. */
static const rider *next_to_leave(const car_pace *p) {
    for (size_t i = p->c->riders.count; i-- > 0;) {
        const rider *listed = &p->c->riders.items[i];
        if (is_in_car(p, listed) && p->walk->links.items[listed->link].end == p->car->stop)
            return listed;
    }
    return NULL;
}

static bool is_ahead(const lift_car *car, uint32_t stop) {
    return car->goes_back ? stop < car->stop : stop > car->stop;
}

static bool is_needed_ahead(const car_pace *p) {
    FOR_EACH(listed, p->c->riders)
        if (is_in_car(p, listed) && is_ahead(p->car, p->walk->links.items[listed->link].end))
            return true;
    for (uint32_t stop = 0; stop < p->c->landing_count; stop++)
        if (is_ahead(p->car, stop) && landing_of(p->walk, p->c, stop)->askers > 0)
            return true;
    return false;
}

/* The first in turn of those at the car's stop who go its way, or THRONG_NONE. */
static uint32_t next_to_enter(const car_pace *p) {
    uint32_t first = THRONG_NONE;
    FOR_ASKERS(row, p->walk, landing_of(p->walk, p->c, p->car->stop))
    if (is_ahead(p->car, link_of(p->walk, row)->end) && boards_before(p->walk, row, first))
        first = row;
    return first;
}

static void turn_if_done(const car_pace *p, bool may_load) {
    if (!is_needed_ahead(p) && !(may_load && next_to_enter(p) != THRONG_NONE))
        p->car->goes_back = !p->car->goes_back;
}

/* Whether another car of the bank is loading at this stop, or with `or_opening` may be about to. */
static bool is_stop_taken(const car_pace *p, bool or_opening) {
    for (uint32_t i = 0; i < p->c->car_count; i++) {
        const lift_car *other = car_of(p->walk, p->c, i);
        if (i != p->index && other->stop == p->car->stop &&
            (other->phase == CAR_OPEN || other->phase == CAR_OPENING) &&
            (or_opening || other->is_loading))
            return true;
    }
    return false;
}

static bool begin_phase(lift_car *car, car_phase phase, double seconds) {
    car->phase = (uint8_t)phase;
    car->until += seconds;
    return true;
}

/* For a car that is at a stop with its doors shut. Returns false if it stays as it is. */
static bool choose_move(const car_pace *p) {
    lift_car *car = p->car;
    uint32_t aboard = count_in_car(p);
    bool may_load = aboard < p->c->lift.capacity && (car->phase != CAR_CLOSING || aboard == 0);
    bool goes_back = car->goes_back;
    turn_if_done(p, may_load);
    bool is_called = may_load && next_to_enter(p) != THRONG_NONE;
    car->is_loading = false;
    if (next_to_leave(p) || (is_called && !is_stop_taken(p, true)))
        return begin_phase(car, CAR_OPENING, p->c->lift.doors / 2);
    if ((is_called && aboard == 0) || !is_needed_ahead(p)) {
        car->goes_back = goes_back;
        car->phase = CAR_SHUT;
        return false;
    }
    double from = landing_of(p->walk, p->c, car->stop)->ride;
    car->stop += car->goes_back ? UINT32_MAX : 1;
    return begin_phase(car, CAR_MOVING, fabs(landing_of(p->walk, p->c, car->stop)->ride - from));
}

/* Places spiral out from the middle of the car. */
static vec place_in_car(const connector *c, uint32_t number) {
    uint32_t places = MIN(c->lift.capacity, MOST_DRAWN_PLACES);
    vec way = {1, 0};
    for (uint32_t i = 0; i < number % places; i++)
        way = vec_along(vec_scale(way, GOLDEN_COSINE), vec_left(way), GOLDEN_SINE);
    float radius = MAX(c->drawn_width / 2 - REACHED, 0);
    return vec_scale(way, radius * sqrtf((float)(number % places) / (float)places));
}

static void enter_car(const car_pace *p, uint32_t row) {
    const site_link *link = link_of(p->walk, row);
    double ride = fabs(landing_of(p->walk, p->c, link->end)->ride -
                       landing_of(p->walk, p->c, link->start)->ride);
    vec place = place_in_car(p->c, count_in_car(p));
    take_aboard(p->walk, (rider){row, .lane = p->index, .place = place}, place,
                ride + p->c->lift.doors + p->c->lift.hold + p->c->lift.transfer);
    p->car->is_loading = true;
    p->car->until += p->c->lift.transfer;
    p->car->held_until = p->car->until + p->c->lift.hold;
}

/* A leader's followers who are at hand. */
typedef struct party {
    const throng_walk *walk;
    uint32_t leader;
    vec at;
    uint32_t count, first_row;
} party;

static void count_follower(void *context, uint32_t slot, vec at) {
    party *own = context;
    uint32_t row = own->walk->walkers.gait.rows[slot];
    if (own->walk->walkers.rows[row].leader == own->leader && row != own->leader &&
        terrain_is_clear(&own->walk->terrain, own->at, at)) {
        own->count++;
        own->first_row = MIN(own->first_row, row);
    }
}

static party party_of(const throng_walk *walk, uint32_t leader, vec at) {
    party found = {walk, leader, at, 0, THRONG_NONE};
    walkers_visit(&walk->walkers, box_around(at, GROUP_RANGE), count_follower, &found);
    return found;
}

/* A follower who waits at a landing of its own choice is on that landing's list. */
static bool join_leader(const car_pace *p, uint32_t row, uint32_t leader) {
    passenger *own = passenger_at(p->walk, row);
    if (walk_waits_to_board(p->walk, row) &&
        link_of(p->walk, row)->from != link_of(p->walk, leader)->from)
        return false;
    own->link = passenger_at(p->walk, leader)->link;
    own->due = passenger_at(p->walk, leader)->due;
    enter_car(p, row);
    return true;
}

/* A group that an empty car could hold waits for one, rather than be parted. */
static bool load_next(const car_pace *p, uint32_t aboard) {
    uint32_t capacity = p->c->lift.capacity;
    uint32_t row = aboard < capacity && !is_stop_taken(p, false) ? next_to_enter(p) : THRONG_NONE;
    if (row == THRONG_NONE)
        return false;
    party group = party_of(p->walk, row, walk_point(p->walk, row));
    if (group.count < capacity && aboard + 1 + group.count > capacity)
        return false;
    enter_car(p, row);
    while (++aboard < capacity && group.count > 0 && join_leader(p, group.first_row, row))
        group = party_of(p->walk, row, group.at);
    return true;
}

/* For a car that is open. Returns false if it must wait. */
static bool serve_stop(const car_pace *p) {
    lift_car *car = p->car;
    const lift_design *lift = &p->c->lift;
    landing *here = landing_of(p->walk, p->c, car->stop);
    const rider *leaving = next_to_leave(p);
    if (leaving)
        return step_out(p->walk, leaving, vec_add(here->mouth, leaving->place)) &&
               begin_phase(car, CAR_OPEN, lift->transfer);
    uint32_t aboard = count_in_car(p);
    if (aboard == 0)
        turn_if_done(p, true);
    if (load_next(p, aboard))
        return true;
    if (car->is_loading && aboard < lift->capacity && p->now < car->held_until)
        return false;
    if (car->is_loading && (car->stop == 0 || car->stop + 1 == p->c->landing_count)) {
        if (p->now < here->times.next_start)
            return false;
        here->times.next_start =
            MAX(here->times.next_start, p->now - p->walk->pace_seconds) + lift->every;
    }
    return begin_phase(car, CAR_CLOSING, lift->doors / 2);
}

static bool advance_car(const car_pace *p) {
    if (p->car->phase == CAR_OPENING)
        return begin_phase(p->car, CAR_OPEN, 0);
    return p->car->phase == CAR_OPEN ? serve_stop(p) : choose_move(p);
}

/* A car keeps its own time, and may do several things in a pace. One that has waited starts now. */
void lift_run(throng_walk *walk, connector *c) {
    for (uint32_t i = 0; i < c->car_count; i++) {
        car_pace p = {walk, c, i, car_of(walk, c, i), walk_seconds(walk)};
        p.car->until = p.car->phase == CAR_SHUT ? p.now : p.car->until;
        while (p.car->until <= p.now && advance_car(&p))
            continue;
        p.car->until = MAX(p.car->until, p.now);
        if (p.car->phase != CAR_SHUT)
            c->record.busy += (double)walk->pace_seconds / c->car_count;
    }
}

void lift_squeeze(throng_walk *walk, uint32_t row, uint32_t car) {
    connector *c = connector_of(walk, link_of(walk, row));
    enter_car(&(car_pace){walk, c, car, car_of(walk, c, car), walk_seconds(walk)}, row);
}
