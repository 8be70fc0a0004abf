/* Getting on and off a connector. */
#include "walk/links/connectors.h"
#include "walk/links/squeezing.h"

#define SPOT_PITCH 0.25F
#define REACH_IN_THE_OPEN 2.5F
#define OPEN_WIDTH 3.0F
#define REACH_PAST_STANDERS 8.0F
#define RETRY_SECONDS 0.2
#define PATIENT_SECONDS 1.5 /* A rider waits this long for room before it changes places. */

/* A rider steps out within so many pitches of where it would like to, and not against anyone. */
enum { SPOT_RINGS = 12, SPARE_CENTIMETRES = 3 };

static bool follows_rider(const throng_walk *walk, uint32_t row) {
    return walk_is_riding(walk, walk->walkers.rows[row].leader);
}

/* The rest of a group goes straight after its leader, and others in the order of their coming. */
bool boards_before(const throng_walk *walk, uint32_t row, uint32_t other) {
    if (other == THRONG_NONE)
        return true;
    if (follows_rider(walk, row) != follows_rider(walk, other))
        return follows_rider(walk, row);
    int32_t later = (int32_t)(passenger_at(walk, row)->asked - passenger_at(walk, other)->asked);
    return later != 0 ? later < 0 : row < other;
}

static void unlist_asker(const throng_walk *walk, landing *start, uint32_t row) {
    uint32_t *next = &start->first_asker;
    while (*next != THRONG_NONE && *next != row)
        next = &passenger_at(walk, *next)->index;
    if (*next == row) {
        *next = passenger_at(walk, row)->index;
        start->askers--;
    }
}

void take_aboard(throng_walk *walk, rider joining, vec from_mouth, double seconds) {
    uint32_t row = joining.row;
    passenger *own = passenger_at(walk, row);
    site_link *link = &walk->links.items[own->link];
    connector *c = connector_of(walk, link);
    landing *start = landing_of(walk, c, link->start);
    unlist_asker(walk, start, row);
    joining.link = own->link;
    joining.since = (uint32_t)walk->paces;
    joining.boarded_at = vec_from(vec_add(start->mouth, from_mouth), walk_point(walk, row));
    ASSERT(c->riders.count < c->riders.capacity, "room was reserved");
    own->stage = RIDING;
    own->index = (uint32_t)c->riders.count;
    c->riders.items[c->riders.count++] = joining;

    walkers_remove(&walk->walkers, row, OUTSIDE);
    walk->walkers.rows[row].gate = link->to;
    walk->walkers.rows[row].ready = pace_after(walk, seconds); /* Any later is time lost. */

    double wait = MAX(seconds_since(walk, own->due) - walk->pace_seconds, 0);
    link->boarded++;
    c->aboard++;
    c->heading[link->end < link->start]++;
    c->record.riders++;
    c->record.waits += wait;
    c->record.longest_wait = MAX(c->record.longest_wait, wait);
    c->record.most_aboard = MAX(c->record.most_aboard, c->aboard);
}

static void end_ride(throng_walk *walk, rider leaving) {
    const site_link *link = &walk->links.items[leaving.link];
    connector *c = connector_of(walk, link);
    *passenger_at(walk, leaving.row) = (passenger){0};
    landing_of(walk, c, link->end)->times.blocked_since = 0;
    c->aboard--;
    c->heading[link->end < link->start]--;
    c->record.rides_ended++;
    c->record.rides += seconds_since(walk, leaving.since);
}

typedef struct spot_search {
    const throng_walk *walk;
    const site *site;
    walker body;
    vec wanted;
    float reach;           /* How far outside the site a spot may be. */
    bool needs_open_floor; /* Such a spot must not lie through a door or a passage. */
    vec mouth, right;      /* Unless `right` is zero, a spot must be on that side of the mouth. */
} spot_search;

/* Whether there is a wide floor to one side or the other, all the way from the site to a spot. */
static bool is_across_open_floor(const spot_search *s, vec at) {
    const terrain *terrain = &s->walk->terrain;
    vec back = vec_scale(vec_towards(at, s->site->middle), SPOT_PITCH);
    vec aside = vec_scale(vec_left(back), OPEN_WIDTH / SPOT_PITCH);
    for (int i = (int)(vec_distance(at, s->site->middle) / SPOT_PITCH);
         i > 0 && !site_holds(s->site, at); i--) {
        if (!terrain_is_clear(terrain, at, vec_add(at, aside)) &&
            !terrain_is_clear(terrain, at, vec_from(aside, at)))
            return false;
        at = vec_add(at, back);
    }
    return true;
}

static bool is_free_spot(const spot_search *s, vec at) {
    if (vec_dot(vec_from(s->mouth, at), s->right) < 0)
        return false;
    if (site_holds(s->site, at))
        return walk_has_room(s->walk, at, &s->body);
    return s->reach > 0 && box_holds(box_grown(s->site->bounds, s->reach), at) &&
           walk_has_room(s->walk, at, &s->body) &&
           terrain_is_clear(&s->walk->terrain, s->site->middle, at) &&
           (!s->needs_open_floor || is_across_open_floor(s, at));
}

/* Tries square rings of points, each from the middles of its sides to its corners. */
static bool find_spot(spot_search *s, float reach, vec inward, vec *at) {
    vec centre = s->wanted;
    s->reach = reach;
    float pitch = MAX(SPOT_PITCH, s->reach / SPOT_RINGS);
    for (int ring = 0; ring <= SPOT_RINGS; ring++)
        for (int i = 0; i < MAX(8 * ring, 1); i++) {
            vec out = inward;
            for (int turns = 0; turns < i % 4; turns++)
                out = vec_left(out);
            int aside = (i / 4 + 1) / 2 * (i / 4 % 2 ? 1 : -1);
            *at = vec_along(vec_along(centre, out, pitch * (float)ring), vec_left(out),
                            pitch * (float)aside);
            if (is_free_spot(s, *at))
                return true;
        }
    *at = s->site->middle;
    return is_free_spot(s, *at);
}

/* The tries stop if the rider's walker is removed. */
double seconds_blocked(const throng_walk *walk, const landing *end) {
    double now = walk_seconds(walk);
    return end->times.blocked_since > 0 && now < end->times.next_try + RETRY_SECONDS
               ? now - end->times.blocked_since
               : 0;
}

static bool has_run_out_of_patience(const throng_walk *walk, const landing *end) {
    return seconds_blocked(walk, end) >= PATIENT_SECONDS - walk->pace_seconds / 2;
}

typedef struct stander_count {
    const throng_walk *walk;
    int lead; /* Of those who stand over those who are trying to move, or to board. */
} stander_count;

static void count_stander(void *context, uint32_t slot, vec at) {
    stander_count *count = context;
    const walkers *w = &count->walk->walkers;
    bool stands = vec_distance(at, slot_aim(w, slot)) < 2 * REACHED &&
                  !walk_waits_to_board(count->walk, w->gait.rows[slot]);
    count->lead += stands ? 1 : -1;
}

static bool is_full_of_standers(const throng_walk *walk, const site *site) {
    stander_count count = {walk, 0};
    walkers_visit(&walk->walkers, site->bounds, count_stander, &count);
    return count.lead > 0;
}

/* A rider who finds the landing full steps out beside it, if that passes no bottleneck. Those who
 * only stand there, as when it has closed, will not move for a body that they cannot feel, so it
 * passes them. */
static bool find_room(const throng_walk *walk, const landing *end, uint32_t row, vec *at) {
    spot_search s = {walk, &walk->sites.items[end->site], walk->walkers.rows[row], *at,
                     .mouth = end->mouth};
    s.body.centimetres =
        (uint8_t)MIN(s.body.centimetres + SPARE_CENTIMETRES, (int)(100 * THRONG_MAX_RADIUS + 0.5));
    const connector *c = &walk->connectors.all.items[end->connector];
    uint32_t way = link_of(walk, row)->start;
    if (c->has_sides && c->heading[!way] + end->askers > 0)
        s.right = right_from(c, way);
    if (find_spot(&s, 0, end->inward, at) ||
        ((end->askers > 0 || c->car_count > 0) && find_spot(&s, c->reach, end->inward, at)))
        return true;
    s.needs_open_floor = true;
    if (find_spot(&s, REACH_IN_THE_OPEN, end->inward, at))
        return true;
    s.needs_open_floor = false;
    return has_run_out_of_patience(walk, end) && is_full_of_standers(walk, s.site) &&
           find_spot(&s, REACH_PAST_STANDERS, end->inward, at);
}

bool step_out(throng_walk *walk, const rider *leaving, vec wanted) {
    const site_link *link = &walk->links.items[leaving->link];
    landing *end = landing_of(walk, connector_of(walk, link), link->end);
    double now = walk_seconds(walk);
    if (now < end->times.next_try)
        return false;
    if (!find_room(walk, end, leaving->row, &wanted)) {
        if (seconds_blocked(walk, end) == 0)
            end->times.blocked_since = now;
        end->times.next_try = now + RETRY_SECONDS - walk->pace_seconds / 2;
        end->blocked_row = leaving->row;
        return false;
    }
    end_ride(walk, *leaving);
    walkers_insert(&walk->walkers, leaving->row, wanted);
    return true;
}

typedef struct swap_search {
    const throng_walk *walk;
    const landing *end;
    float radius; /* The rider's. */
    uint32_t best;
    vec at;         /* Where the rider would stand in its place. */
    uint32_t first; /* In turn, whether or not it would leave room enough. */
} swap_search;

/* A lift can take someone out of turn only in place of its own rider. */
static bool can_board_at_once(const swap_search *s, const site_link *link) {
    const connector *left = &s->walk->connectors.all.items[s->end->connector];
    const connector *joined = connector_of(s->walk, link);
    return link->is_open && (joined->car_count > 0 ? joined == left && link->from == s->end->site
                                                   : flight_can_squeeze(s->walk, link, left));
}

static void consider_swap(void *context, uint32_t slot, vec at) {
    swap_search *s = context;
    const throng_walk *walk = s->walk;
    uint32_t row = walk->walkers.gait.rows[slot];
    if (!walk_waits_to_board(walk, row) || !boards_before(walk, row, s->best) ||
        !can_board_at_once(s, link_of(walk, row)))
        return;
    const site *site = &walk->sites.items[s->end->site];
    if (!site_holds(site, at) && !terrain_is_clear(&walk->terrain, site->middle, at))
        return;
    s->first = boards_before(walk, row, s->first) ? row : s->first;
    if (find_room_in_place_of(walk, s->radius, slot, &at)) {
        s->best = row;
        s->at = at;
    }
}

/* A rider who is larger than all who wait needs the room of two. */
static void make_room(throng_walk *walk, uint32_t row) {
    const connector *c = connector_of(walk, link_of(walk, row));
    if (c->car_count == 0 && c->aboard < c->room)
        flight_squeeze(walk, row);
}

/* Without this, two landings that are full of people who wait for each other's riders would lock.
 */
void change_places(throng_walk *walk, landing *end) {
    if (!walk_is_riding(walk, end->blocked_row) || !has_run_out_of_patience(walk, end))
        return;
    rider leaving = *rider_of(walk, end->blocked_row);
    swap_search s = {walk, end, radius_of(&walk->walkers.rows[leaving.row]), .best = THRONG_NONE,
                     .first = THRONG_NONE};
    float reach = walk->connectors.all.items[end->connector].reach;
    walkers_visit(&walk->walkers, box_grown(walk->sites.items[end->site].bounds, reach),
                  consider_swap, &s);
    if (s.best == THRONG_NONE) {
        if (s.first != THRONG_NONE)
            make_room(walk, s.first);
        return;
    }
    end_ride(walk, leaving);
    if (connector_of(walk, link_of(walk, s.best))->car_count > 0)
        lift_squeeze(walk, s.best, leaving.lane);
    else
        flight_squeeze(walk, s.best);
    walkers_insert(&walk->walkers, leaving.row, s.at);
}
