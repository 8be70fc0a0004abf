#include "walk/links/link_state.h"

#include "walk/links/connectors.h"

typedef struct saving {
    const throng_walk *walk;
    connectors_state *state;
} saving;

static bool is_saved_approach(const throng_walk *walk, uint32_t row) {
    return is_approaching(walk, passenger_at(walk, row)) && walk_is_on_level(walk, row);
}

/* It only counts, while there is no list. */
static void save_passenger(void *context, uint32_t row) {
    const saving *s = context;
    const site_link *link = link_of(s->walk, row);
    saved_passenger saved = {link->from, link->to, *passenger_at(s->walk, row), {.row = row}};
    if (saved.own.stage == RIDING)
        saved.ride = *rider_of(s->walk, row);
    saved.own.link = saved.own.index = saved.ride.link = 0;
    if (s->state->passengers.items)
        s->state->passengers.items[s->state->passengers.count] = saved;
    s->state->passengers.count++;
}

static void save_passengers(const throng_walk *walk, connectors_state *state) {
    saving s = {walk, state};
    state->passengers.count = 0;
    walk_visit_riders(walk, save_passenger, &s);
    for (uint32_t row = 0; row < walk->connectors.passengers.count; row++)
        if (is_saved_approach(walk, row))
            save_passenger(&s, row);
}

static void save_connector(const throng_walk *walk, uint32_t index, connectors_state *state) {
    const connector *c = &walk->connectors.all.items[index];
    state->connectors.items[index] = (saved_connector){landing_of(walk, c, 0)->site,
                                                       c->is_open,
                                                       c->is_reversed,
                                                       c->starts_closed,
                                                       c->turn,
                                                       c->record};
    for (uint32_t i = 0; i < c->landing_count; i++)
        state->landings.items[c->first_landing + i] =
            (saved_landing){landing_of(walk, c, i)->site, landing_of(walk, c, i)->times};
    for (uint32_t i = 0; i < c->car_count; i++) {
        lift_car car = *car_of(walk, c, i);
        car.stop = landing_of(walk, c, car.stop)->site;
        car.until = car.phase == CAR_SHUT ? 0 : car.until; /* Skipped ticks do not advance it. */
        state->cars.items[c->first_car + i] = (saved_lift_car){i, car};
    }
    for (uint32_t i = c->first_link; i < c->first_link + c->link_count; i++) {
        const site_link *link = &walk->links.items[i];
        state->links.items[i] = (saved_boardings){link->from, link->to, link->boarded};
    }
}

bool connectors_save(const throng_walk *walk, arena *arena, connectors_state *state) {
    const connector_set *set = &walk->connectors;
    *state = (connectors_state){0};
    save_passengers(walk, state);
    if (!NEW_LIST(arena, &state->connectors, set->all.count) ||
        !NEW_LIST(arena, &state->landings, set->landings.count) ||
        !NEW_LIST(arena, &state->cars, set->cars.count) ||
        !NEW_LIST(arena, &state->links, walk->links.count) ||
        !NEW_LIST(arena, &state->passengers, state->passengers.count))
        return false;
    save_passengers(walk, state);
    for (uint32_t i = 0; i < set->all.count; i++)
        save_connector(walk, i, state);
    return true;
}

static bool are_times(const double *times, size_t count) {
    const double latest = 1e30;
    FOR_ARRAY(time, times, count)
        if (!(fabs(*time) <= latest))
            return false;
    return true;
}

#define ARE_TIMES(...) are_times((const double[]){__VA_ARGS__}, LENGTH(((double[]){__VA_ARGS__})))

bool connectors_state_is_valid(const connectors_state *state, uint32_t site_count) {
    const box near = box_around((vec){0, 0}, 4 * THRONG_MAX_FLOOR_METRES);
    bool is_valid = true;
    FOR_EACH(c, state->connectors)
        is_valid &= c->site < site_count && c->turn < 2 &&
                    ARE_TIMES(c->record.since, c->record.waits, c->record.longest_wait,
                              c->record.rides, c->record.busy);
    FOR_EACH(each, state->landings)
        is_valid &=
            each->site < site_count &&
            ARE_TIMES(each->times.next_start, each->times.next_try, each->times.blocked_since);
    FOR_EACH(each, state->cars)
        is_valid &= each->car.stop < site_count && each->car.phase <= CAR_CLOSING &&
                    ARE_TIMES(each->car.until, each->car.held_until);
    FOR_EACH(link, state->links)
        is_valid &= MAX(link->from, link->to) < site_count;
    FOR_EACH(p, state->passengers)
        is_valid &= MAX(p->from, p->to) < site_count && p->own.stage <= RIDING &&
                    p->ride.progress >= 0 && p->ride.progress <= 1 &&
                    box_holds(near, p->ride.place) && box_holds(near, p->ride.boarded_at);
    return is_valid;
}

typedef struct restoring {
    throng_walk *walk;
    const uint32_t *sites;
} restoring;

/* A scenario gives each landing a site of its own, and those are numbered in the same order.
 * Returns null if the old site is no longer a landing's. */
static landing *find_landing(const restoring *r, uint32_t old_site) {
    landing *all = r->walk->connectors.landings.items;
    if (!all || r->sites[old_site] - all->site >= r->walk->connectors.landings.count)
        return NULL;
    return &all[r->sites[old_site] - all->site];
}

static connector *find_connector(const restoring *r, uint32_t old_site) {
    const landing *found = find_landing(r, old_site);
    return found ? &r->walk->connectors.all.items[found->connector] : NULL;
}

static site_link *find_link(const restoring *r, uint32_t old_from, uint32_t old_to) {
    const connector *c = find_connector(r, old_from);
    for (uint32_t i = 0; c && i < c->link_count; i++) {
        site_link *link = &r->walk->links.items[c->first_link + i];
        if (link->from == r->sites[old_from] && link->to == r->sites[old_to])
            return link;
    }
    return NULL;
}

/* An edit that changes whether one starts closed also opens or closes it. */
void connectors_restore_states(throng_walk *walk, const connectors_state *state,
                               const uint32_t *sites) {
    FOR_EACH(saved, state->connectors) {
        const connector *c = find_connector(&(restoring){walk, sites}, saved->site);
        if (c)
            walk_set_connector(walk, (uint32_t)(c - walk->connectors.all.items),
                               c->starts_closed == saved->starts_closed ? saved->is_open
                                                                        : c->is_open,
                               saved->is_reversed && c->is_reversible);
    }
}

static void restore_connector(const restoring *r, const saved_connector *saved) {
    connector *c = find_connector(r, saved->site);
    if (c) {
        c->turn = saved->turn;
        c->record = saved->record;
    }
}

static void restore_car(const restoring *r, const saved_lift_car *saved) {
    const connector *c = find_connector(r, saved->car.stop);
    if (!c || saved->index >= c->car_count)
        return;
    lift_car car = saved->car;
    car.stop = (uint32_t)(find_landing(r, car.stop) - landing_of(r->walk, c, 0));
    car.until = MAX(car.until, walk_seconds(r->walk));
    if (car.phase == CAR_MOVING && car.stop == (car.goes_back ? c->landing_count - 1 : 0))
        car.phase = CAR_SHUT;
    *car_of(r->walk, c, (uint32_t)saved->index) = car;
}

static bool restore_passenger(const restoring *r, const saved_passenger *saved) {
    throng_walk *walk = r->walk;
    const site_link *link = find_link(r, saved->from, saved->to);
    rider ride = saved->ride;
    if (!link || !walk_has(walk, ride.row) || passenger_stage_of(walk, ride.row) != NOT_PASSENGER)
        return true;
    passenger own = saved->own;
    own.link = ride.link = (uint32_t)(link - walk->links.items);
    if (own.stage == RIDING) {
        connector *c = connector_of(walk, link);
        walker *walker = &walk->walkers.rows[ride.row];
        if (!walker->is_listed || walker->gate != link->to ||
            (c->car_count > 0 && ride.lane >= c->car_count))
            return true;
        ride.lane %= c->car_count > 0 ? c->car_count : c->flight.lanes;
        own.index = (uint32_t)c->riders.count;
        if (!VECTOR_PUSH(&walk->memory, &c->riders, ride))
            return false;
        walker->is_listed = false;
    }
    *passenger_at(walk, ride.row) = own;
    return true;
}

bool connectors_restore_riders(throng_walk *walk, const connectors_state *state,
                               const uint32_t *sites) {
    restoring r = {walk, sites};
    if (walk->connectors.all.count == 0)
        return true;
    if (!connectors_prepare(walk, &(size_t){0}))
        return false;
    walk_restart_link_records(walk);
    FOR_EACH(saved, state->connectors)
        restore_connector(&r, saved);
    FOR_EACH(saved, state->landings)
        if (find_landing(&r, (uint32_t)saved->site))
            find_landing(&r, (uint32_t)saved->site)->times = saved->times;
    FOR_EACH(saved, state->cars)
        restore_car(&r, saved);
    FOR_EACH(saved, state->links) {
        site_link *link = find_link(&r, saved->from, saved->to);
        if (link)
            link->boarded = saved->boarded;
    }
    FOR_EACH(saved, state->passengers)
        if (!restore_passenger(&r, saved))
            return false;
    size_t kept = 0;
    FOR_EACH(row, walk->outside)
        if (walk->walkers.rows[*row].is_listed)
            walk->outside.items[kept++] = *row;
    walk->outside.count = kept;
    return true;
}
