/* Walkers who have come to stairs, a ramp, an escalator or a lift. One who is at a landing asks to
 * board in every pace, until it is taken. */
#include "walk/links/connectors.h"
#include "walk/look.h"

/* One who has lately lost this share of its speed has met those who wait. */
#define SLOWED 0.35F
/* One who approaches looks again within this, so that it is not forgotten. */
#define APPROACH_LEEWAY 2.0F
#define FOLLOWING_RANGE 20.0F
#define KEEPING_RANGE 10.0F
#define SLOWEST 0.05F

/* A walker keeps the time that it has lost when it turns to another link, but not its turn. */
static passenger *note_approach(const view *v, uint32_t link, float metres) {
    passenger *own = passenger_at(v->walk, v->row);
    if (!is_approaching(v->walk, own))
        *own = (passenger){APPROACHING, link,
                           .due = pace_after(v->walk, metres / MAX(v->walker->speed, SLOWEST))};
    if (v->walk->links.items[own->link].from != v->walk->links.items[link].from)
        own->stage = APPROACHING;
    own->link = link;
    own->seen = (uint32_t)v->walk->paces;
    return own;
}

/* Those who wait for a flight spread along its mouth, and keep right while others come off it. */
static vec place_to_wait(const view *v, const connector *c, const site_link *link) {
    const landing *start = landing_of(v->walk, c, link->start);
    vec right = right_from(c, link->start);
    float most = MAX(c->drawn_width / 2 - REACHED, 0);
    float least = c->heading[link->start == 0] > 0 ? most / 2 : -most;
    vec spot = vec_along(start->head, right,
                         clamped(vec_dot(vec_from(start->head, v->at), right), least, most));
    const site *site = &v->walk->sites.items[start->site];
    return site_holds(site, spot) ? spot : site->middle;
}

/* One who is in the way of those who come off a flight moves over to its own side. */
static vec keep_right(const view *v, const connector *c, const site_link *link, vec aim) {
    const landing *start = landing_of(v->walk, c, link->start);
    vec right = right_from(c, link->start), offset = vec_from(start->mouth, v->at);
    float side = vec_dot(offset, right), depth = vec_dot(offset, start->inward);
    if (!c->has_sides || c->heading[link->start == 0] == 0 || depth < 0 || depth > KEEPING_RANGE ||
        fabsf(side) > c->drawn_width / 2 + REACHED)
        return aim;
    vec own = vec_along(vec_along(start->mouth, start->inward, MAX(depth - 1, REACHED)), right,
                        MAX(side, c->drawn_width / 4));
    return terrain_is_clear(v->terrain, v->at, own) ? own : aim;
}

course approach_link(const view *v, uint32_t index, vec waypoint) {
    const site_link *link = &v->walk->links.items[index];
    const connector *c = connector_of(v->walk, link);
    const site *start = &v->walk->sites.items[link->from];
    bool is_inside = is_at_site(v->walk, start, v->walker, v->at);
    vec inward, nearest = is_inside ? v->at : region_nearest(&start->region, v->at, &inward);
    float metres = vec_distance(v->at, nearest);
    passenger *own = note_approach(v, index, metres);

    bool is_queueing = v->delay > SLOWED || own->stage == ASKING;
    if (!is_inside &&
        !(metres < c->reach && is_queueing && terrain_is_clear(v->terrain, v->at, start->middle))) {
        course onward = step_into(v, start, waypoint);
        own->stage = APPROACHING;
        vec aim = keep_right(v, c, link, onward.aim);
        return (course){aim,
                        MIN(onward.leeway, MIN(vec_distance(v->at, aim) / 2, APPROACH_LEEWAY))};
    }
    if (own->stage != ASKING)
        own->asked = own->seen;
    own->stage = ASKING;
    *v->found = ASKS_TO_BOARD;
    if (c->car_count > 0)
        return (course){seconds_since(v->walk, own->asked) < 1 ? start->middle : v->at, 0};
    return (course){place_to_wait(v, c, link), 0};
}

bool follow_aboard(const view *v, course *onward) {
    if (!walk_is_riding(v->walk, v->walker->leader))
        return false;
    const site_link *link = link_of(v->walk, v->walker->leader);
    vec start = v->walk->sites.items[link->from].middle;
    if (!link->is_open || (link->has_steps && v->walker->habits & AVOIDS_STEPS) ||
        vec_distance(v->at, start) > FOLLOWING_RANGE || !terrain_is_clear(v->terrain, v->at, start))
        return false;
    *onward = approach_link(v, passenger_at(v->walk, v->walker->leader)->link, start);
    return true;
}
