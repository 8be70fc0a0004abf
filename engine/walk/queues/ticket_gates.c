#include "walk/queues/ticket_gates.h"

#include "walk/look.h"

#define STOP_GAP 0.25F   /* From the gate's shape to where the next in turn stands. */
#define AT_STOP 0.4F     /* A walker this near to the stop has reached it. */
#define FRONT_GAP 0.45F  /* From the passage's mouth to its front. */
#define AT_FRONT 0.9F    /* At a two-way gate, walkers report from this near to the front. */
#define ASIDE_GAP 0.9F   /* Those who give way keep this far from the mouth. */
#define SERVED_OUT 0.15F /* One who is served stands short of the centre, so its side is known. */
#define INSIDE 0.08F     /* This far between the walls, nobody can slip past a walker. */
#define MARGIN 0.15F
#define APPROACH_RANGE 15.0F
#define SWING 1.0F
#define WIDEST_SWING 2.0F
#define PAUSE_DELAY 0.6F
#define PAUSE_DISTANCE 1.5F
#define PAUSE_LEEWAY 0.08F
#define PAUSE_CHANCE 0.9
#define PAUSE_CHANCE_IN_QUEUE 0.995 /* Behind one who is bound for the same gate. */
#define QUEUE_SPACING 0.85F
#define BACK_STEP 0.5F
#define WAY_OUT_MARGIN 0.25F
#define WAY_OUT_LENGTH 15.0F
#define SAME_LINE_COSINE 0.9F
#define SAME_LINE_STAGGER 2.5F
#define LONGEST_LINE 60.0F
#define HEAD_START_SPEED 0.7F
#define MOST_HEAD_START 0.15F /* From any further out, others would slip in first. */

int gate_entry_side(const throng_walk *walk, const passage *gate) {
    const ground *ground = terrain_ground_at(&walk->terrain, gate->centre);
    double along =
        ground ? ground->state.way.x * gate->axis.x + ground->state.way.y * gate->axis.y : 0;
    return along == 0 ? EITHER_SIDE : along < 0;
}

static int side_for(const throng_walk *walk, const passage *gate, vec point) {
    int side = gate_entry_side(walk, gate);
    return side == EITHER_SIDE ? side_at(gate, point) : side;
}

bool are_side_by_side(const passage *a, const passage *b) {
    offset apart = offset_in(a, 0, b->centre);
    return fabsf(vec_dot(a->axis, b->axis)) > SAME_LINE_COSINE &&
           fabsf(apart.out) < SAME_LINE_STAGGER && fabsf(apart.right) < LONGEST_LINE;
}

bool is_before_gate(const throng_walk *walk, const passage *gate, vec point) {
    return offset_in(gate, side_for(walk, gate, point), point).out > -gate->half_depth;
}

/* Whether a point is in line with the passage, from the gate's far edge to `beyond` the mouth. */
static bool is_in_lane(const passage *gate, int side, vec point, float beyond) {
    offset at = offset_in(gate, side, point);
    return fabsf(at.right) < gate->half_width + MARGIN / 2 && at.out > -gate->half_depth &&
           at.out < gate->mouths[side] + beyond;
}

bool is_in_gate(const throng_walk *walk, const passage *gate, vec point) {
    return is_in_lane(gate, side_for(walk, gate, point), point, 0);
}

vec gate_front(const throng_walk *walk, const passage *gate, vec from) {
    int side = side_for(walk, gate, from);
    float slack = MAX(gate->half_width - FRONT_GAP, 0);
    return point_in(gate, side,
                    (offset){gate->mouths[side] + FRONT_GAP,
                             clamped(offset_in(gate, side, from).right, -slack, slack)});
}

/* The stop is never outside the walls, where others could slip past whoever stands there. */
static float stop_of(const passage *gate, int side) {
    return MIN(gate->half_depth + STOP_GAP, gate->mouths[side] - 2 * INSIDE);
}

static bool is_near_stop(const passage *gate, int side, vec point, float short_by) {
    return is_in_lane(gate, side, point, short_by - INSIDE) &&
           offset_in(gate, side, point).out < stop_of(gate, side) + AT_STOP + short_by;
}

static bool is_at_stop(const passage *gate, int side, vec point) {
    return is_near_stop(gate, side, point, 0);
}

/* Service starts only at a tick, so one who would reach the stop early in the next is served now.
 * Otherwise the gate would stand idle for the rest of that tick. */
static float head_start(const throng_walk *walk) {
    return MIN(HEAD_START_SPEED * (float)(walk->paces_a_tick - 1) * walk->pace_seconds,
               MOST_HEAD_START);
}

typedef struct neighbour_search {
    const throng_walk *walk;
    const passage *own;
    vec at;
} neighbour_search;

static bool holds_stray(void *context, uint32_t site) {
    const neighbour_search *s = context;
    const passage *gate = &s->walk->sites.items[site].passage;
    return gate->half_width > 0 && gate != s->own && are_side_by_side(gate, s->own) &&
           is_in_gate(s->walk, gate, s->at) &&
           vec_dot(outward_of(gate, side_for(s->walk, gate, s->at)),
                   outward_of(s->own, side_for(s->walk, s->own, s->at))) > 0;
}

/* A walker that comes from the side swings out, so that a crowd stands before the gates and does
 * not press across them. */
static vec come_round_to(const view *v, const passage *gate, vec front) {
    vec outward = outward_of(gate, side_for(v->walk, gate, v->at));
    float aside = fabsf(vec_cross(outward, vec_from(front, v->at))) - gate->half_width;
    vec aim = vec_along(front, outward, clamped(SWING * aside, 0, WIDEST_SWING));
    return terrain_is_clear(v->terrain, v->at, aim) && terrain_is_clear(v->terrain, aim, front)
               ? aim
               : front;
}

typedef struct cone {
    vec way, mouth;
    float least_cosine;
    bool counts_anyone;
} cone;

/* Whether someone is within a cone around the walker's way, and nearer to the mouth. */
static bool is_ahead(const view *v, uint32_t slot, vec at, const void *context) {
    const walkers *w = &v->walk->walkers;
    const cone *c = context;
    return vec_dot(c->way, vec_from(v->at, at)) > c->least_cosine * vec_distance(v->at, at) &&
           squared_distance(at, c->mouth) < squared_distance(v->at, c->mouth) &&
           (c->counts_anyone || w->rows[w->gait.rows[slot]].site == v->walker->site);
}

/* Those in a crowd keep their distance, and at the mouth they let whoever is nearest go first. If
 * they pressed, arches would block the gates, and nobody could cross. Now and then each tries
 * anyway, in case the one ahead never moves. Nearness is to a point just outside the mouth, or one
 * at the wall beside it would be let go first, and could not get past those who wait for it. */
static bool should_pause(const view *v, const passage *gate, vec aim) {
    int side = side_for(v->walk, gate, v->at);
    vec mouth = point_in(gate, side, (offset){gate->mouths[side] + REACHED, 0});
    if (v->walker->intent != LINING_UP || is_in_lane(gate, side, v->at, 0))
        return false;
    bool is_far = vec_distance(v->at, gate_front(v->walk, gate, v->at)) > PAUSE_DISTANCE;
    double chance = random_unit(draw(walk_salt(v->walk, FOR_PAUSE, v->walk->paces), v->row));
    return (is_far && v->delay > PAUSE_DELAY) ||
           (chance < PAUSE_CHANCE_IN_QUEUE &&
            sees_neighbour(v, QUEUE_SPACING, is_ahead,
                           &(cone){vec_towards(v->at, aim), mouth, is_far ? 0.7F : 0.0F,
                                   chance < PAUSE_CHANCE}));
}

/* With no speed, the crowd cannot push a walker through. */
static course stand_firm(const view *v) {
    v->walk->walkers.gait.speed[v->slot] = 0;
    return stand(v);
}

/* One who has strayed into another gate of the line backs out, against any one-way ground. It tries
 * a short step first, and stands firm for a while if the crowd pushes it the wrong way. */
static course back_out_of(const view *v, const passage *gate) {
    vec outward = outward_of(gate, side_for(v->walk, gate, v->at));
    float left = vec_dot(outward, vec_from(v->at, slot_aim(&v->walk->walkers, v->slot)));
    bool is_trying = fabsf(left - BACK_STEP) < MARGIN;
    if (is_trying && left > BACK_STEP)
        return stand_firm(v);
    v->walk->walkers.gait.speed[v->slot] *= is_trying ? 0.5F : 0.05F;
    return (course){vec_along(v->at, outward, BACK_STEP), 0};
}

static bool is_way_out(void *context, uint32_t site) {
    const neighbour_search *s = context;
    const passage *gate = &s->walk->sites.items[site].passage;
    if (gate->half_width == 0 || gate == s->own)
        return false;
    int side = side_at(gate, s->at);
    offset at = offset_in(gate, side, s->at);
    return fabsf(at.right) < gate->half_width + WAY_OUT_MARGIN &&
           at.out < gate->mouths[side] + WAY_OUT_LENGTH && are_side_by_side(gate, s->own) &&
           gate_entry_side(s->walk, gate) == !side;
}

/* One who is held up where others come out of the line steps back, and towards its own gate. */
static bool clear_way_out(const view *v, const passage *gate, vec front, course *next) {
    if (v->delay < PAUSE_DELAY / 2 || !is_before_gate(v->walk, gate, v->at) ||
        site_tree_find(walk_site_tree(v->walk), box_around(v->at, WAY_OUT_LENGTH), is_way_out,
                       &(neighbour_search){v->walk, gate, v->at}) == THRONG_NONE)
        return false;
    vec outward = outward_of(gate, side_for(v->walk, gate, v->at));
    float across = vec_cross(outward, vec_from(v->at, front));
    *next = (course){vec_along(vec_add(v->at, outward), vec_left(outward), across < 0 ? -1 : 1),
                     2 * LEAST_LEEWAY};
    return terrain_is_clear(v->terrain, v->at, next->aim);
}

static course walk_up_to(const view *v, const passage *gate) {
    const throng_walk *walk = v->walk;
    vec front = gate_front(walk, gate, v->at);
    float distance = vec_distance(v->at, front);
    if (distance > LONGEST_LINE)
        return follow_route(v, v->walker->site);
    uint32_t strayed = site_tree_find(walk_site_tree(walk), box_around(v->at, FURTHEST_MOUTH),
                                      holds_stray, &(neighbour_search){walk, gate, v->at});
    if (strayed != THRONG_NONE)
        return back_out_of(v, &walk->sites.items[strayed].passage);
    course next;
    if (clear_way_out(v, gate, front, &next))
        return next;
    next = distance < APPROACH_RANGE && terrain_is_clear(v->terrain, v->at, front)
               ? head_for(v, come_round_to(v, gate, front))
               : follow_route(v, v->walker->site);
    if (should_pause(v, gate, next.aim))
        return (course){v->at, PAUSE_LEEWAY};
    float most = v->walker->intent == LINING_UP ? LEAST_LEEWAY : MAX(distance / 4, LEAST_LEEWAY);
    return (course){next.aim, MIN(next.leeway, most)};
}

static course stand_aside(const view *v, const passage *gate, int side) {
    offset at = offset_in(gate, side, v->at);
    float clear_out = gate->mouths[side] + ASIDE_GAP, clear_right = gate->half_width + 2 * MARGIN;
    if (is_in_lane(gate, side, v->at, MARGIN))
        return (course){point_in(gate, side, (offset){clear_out, at.right}), LEAST_LEEWAY};
    offset spot = {MAX(at.out, clear_out),
                   at.right < -MARGIN ? MIN(at.right, -clear_right) : MAX(at.right, clear_right)};
    return at.out < gate->mouths[side] ? walk_up_to(v, gate)
                                       : (course){point_in(gate, side, spot), LEAST_LEEWAY};
}

static void start_waiting(const view *v, uint32_t how) {
    *v->found = HAS_ARRIVED;
    v->walker->intent = LINING_UP;
    v->walker->queue_index = how;
}

course approach_gate(const view *v, const passage *gate) {
    walker *walker = v->walker;
    bool is_two_way = gate_entry_side(v->walk, gate) == EITHER_SIDE;
    int side = side_for(v->walk, gate, v->at);
    bool is_lined_up = is_in_lane(gate, side, v->at, FRONT_GAP + MARGIN);
    if (walker->intent == GOING && is_two_way &&
        (is_lined_up || vec_distance(v->at, gate_front(v->walk, gate, v->at)) < AT_FRONT))
        start_waiting(v, ASIDE);
    else if (walker->intent == GOING && is_at_stop(gate, side, v->at))
        start_waiting(v, IN_LANE);
    if (walker->intent == LINING_UP && walker->queue_index == ASIDE && is_two_way)
        return stand_aside(v, gate, side);
    if (!is_lined_up)
        return walk_up_to(v, gate);
    if (walker->intent != ENTERING && is_at_stop(gate, side, v->at) &&
        offset_in(gate, side, v->at).out < stop_of(gate, side) + MARGIN)
        return stand_firm(v);
    float slack = MAX(gate->half_width - FRONT_GAP, 0);
    offset aim = {walker->intent == ENTERING ? SERVED_OUT : stop_of(gate, side) - MARGIN,
                  clamped(offset_in(gate, side, v->at).right, -slack, slack)};
    vec point = point_in(gate, side, aim);
    return should_pause(v, gate, point) ? (course){v->at, PAUSE_LEEWAY}
                                        : (course){point, LEAST_LEEWAY};
}

void walk_wait_at_gate(throng_walk *walk, uint32_t row, uint32_t site, uint32_t how) {
    walker *walker = &walk->walkers.rows[row];
    if (!walk_has(walk, row) ||
        (walker->intent == LINING_UP && walker->site == site && walker->queue_index == how))
        return;
    walk_send(walk, &row, 1, site, GOING);
    walker->intent = LINING_UP;
    walker->queue_index = how;
}

typedef struct lane_search {
    const throng_walk *walk;
    uint32_t site;
    int side;
    float out;
    bool is_found;
} lane_search;

static bool finds_in_passage(lane_search search, slot_visitor *visit) {
    const passage *gate = &search.walk->sites.items[search.site].passage;
    float reach = MAX(gate->mouths[0], gate->mouths[1]) + gate->half_width + FRONT_GAP;
    walkers_visit(&search.walk->walkers, box_around(gate->centre, reach), visit, &search);
    return search.is_found;
}

static void find_one_ahead(void *context, uint32_t slot, vec at) {
    lane_search *s = context;
    const walkers *w = &s->walk->walkers;
    const walker *other = &w->rows[w->gait.rows[slot]];
    const passage *gate = &s->walk->sites.items[s->site].passage;
    if ((other->intent != GOING && other->intent != LINING_UP) ||
        !is_near_stop(gate, s->side, at, head_start(s->walk)) ||
        offset_in(gate, s->side, at).out >= s->out || !walk_has_site(s->walk, other->site))
        return;
    const site *theirs = &s->walk->sites.items[other->site];
    s->is_found |= other->site == s->site ||
                   (is_ticket_gate(theirs) && are_side_by_side(gate, &theirs->passage) &&
                    is_in_lane(gate, s->side, at, 0));
}

bool walk_is_first_at_gate(const throng_walk *walk, uint32_t row, uint32_t site) {
    if (!walk_is_on_level(walk, row))
        return false;
    const passage *gate = &walk->sites.items[site].passage;
    const walker *walker = &walk->walkers.rows[row];
    vec at = walk_point(walk, row);
    if (!is_near_stop(gate, side_at(gate, at), at, head_start(walk)))
        return false;
    int side = side_for(walk, gate, at);
    return is_near_stop(gate, side, at, head_start(walk)) && walker->intent == LINING_UP &&
           walker->queue_index == IN_LANE &&
           !finds_in_passage((lane_search){walk, site, side, offset_in(gate, side, at).out, false},
                             find_one_ahead);
}

bool walk_is_inside_gate(const throng_walk *walk, uint32_t row, uint32_t site) {
    if (!walk_is_on_level(walk, row))
        return false;
    const passage *gate = &walk->sites.items[site].passage;
    vec at = walk_point(walk, row);
    return is_in_lane(gate, side_at(gate, at), at, -INSIDE);
}

static void find_oncoming(void *context, uint32_t slot, vec at) {
    lane_search *s = context;
    const walkers *w = &s->walk->walkers;
    const walker *other = &w->rows[w->gait.rows[slot]];
    const passage *gate = &s->walk->sites.items[s->site].passage;
    int their_side = side_at(gate, at);
    bool is_own = other->site == s->site && other->intent != SETTLING;
    if (!is_in_lane(gate, their_side, at, is_own ? STOP_GAP + AT_STOP : 0))
        return;
    s->is_found |= is_own ? other->intent == ENTERING && their_side != s->side
                          : offset_in(gate, s->side, slot_aim(w, slot)).out >
                                offset_in(gate, s->side, at).out + MARGIN;
}

bool walk_has_oncoming(const throng_walk *walk, uint32_t site, int side) {
    return finds_in_passage((lane_search){walk, site, side, 0, false}, find_oncoming);
}
