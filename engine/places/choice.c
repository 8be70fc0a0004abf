/* Which area an agent picks for its action.
 *
 * A score is a cost of distance plus a load, which is the same for every agent. Among many areas,
 * a district is passed over if its bounds and least load show that it cannot win. Loads only rise
 * while agents choose in turn, so what one search learns of them stays a lower bound. */
#include "crowd/durations.h"
#include "places/admission.h"

#include <float.h>
#include <math.h>

/* Of the present score. Anything nearer to 1 would make people dither. */
#define CLEARLY_BETTER 0.7

typedef struct contest {
    const places *places;
    const offers *offers;
    uint32_t row;
    uint32_t turned_away; /* The size of a party that has just been, or 0. */
    throng_area_rule rule;
    double service_seconds;
    uint64_t random_bits;
    bool learns_loads;

    uint32_t best;
    double best_score;
} contest;

static double places_distance(const places *places, uint32_t row, uint32_t area) {
    if (places->distance_source.distance)
        return places->distance_source.distance(places->distance_source.context, row, area);
    return distance_between(visitor_at(places, row)->at, places->venue->areas[area].centre);
}

/* An area that makes agents wait when it is closed does so when the way to it is. */
static bool is_cut_off(const places *places, uint32_t row, uint32_t area) {
    return places->distance_source.is_divided && !places->venue->areas[area].waits_when_closed &&
           places_distance(places, row, area) == INFINITY;
}

/* How many services must end before one more agent has a place. */
static double ahead_of_newcomer(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = place_count(&places->areas[area]);
    double coming = (double)counts->travelling + places->areas[area].queue;
    if (capacity == 0)
        return places->areas[area].is_free ? 0 : coming;
    return MAX(coming + counts->in_use + 1 - capacity, 0);
}

static double expected_wait(const contest *contest, uint32_t area) {
    const places *places = contest->places;
    uint32_t capacity = place_count(&places->areas[area]);
    double for_place =
        capacity ? ahead_of_newcomer(places, area) * contest->service_seconds / capacity : 0;
    double for_door = ((double)places->counts[area].travelling + places->areas[area].queue) *
                      places->venue->areas[area].entry_gap * places->tick_seconds;
    return MAX(for_place, for_door);
}

static double crowding(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = place_count(&places->areas[area]);
    double heads = (double)counts->travelling + places->areas[area].queue +
                   MAX(counts->serving, counts->in_use);
    double room = capacity ? capacity : places->venue->areas[area].square_metres;
    return (room > 0 ? heads / room : heads) +
           (places->distance_source.densities ? places->distance_source.densities[area] : 0);
}

static double load_of(const contest *contest, uint32_t area) {
    switch (contest->rule) {
    case THRONG_SHORTEST_QUEUE:
        return ahead_of_newcomer(contest->places, area);
    case THRONG_LEAST_CROWDED:
        return crowding(contest->places, area);
    case THRONG_LEAST_TIME:
        return expected_wait(contest, area);
    default:
        return 0;
    }
}

static bool minds_distance(const contest *contest) {
    return contest->rule == THRONG_NEAREST || contest->rule == THRONG_LEAST_TIME;
}

static double cost_of_distance(const contest *contest, double metres) {
    return contest->rule == THRONG_NEAREST
               ? metres
               : metres / visitor_at(contest->places, contest->row)->speed;
}

/* Lower is better. By chance, it is a time in a race, which the heavier win more often. */
static double score_of(const contest *contest, uint32_t area, double load) {
    const places *places = contest->places;
    if (contest->rule == THRONG_WEIGHTED)
        return random_exponential(draw(~contest->random_bits, area)) /
               places->venue->areas[area].weight;
    if (contest->rule == THRONG_LEAST_TIME && places->distance_source.hold_up) {
        double in_crowd =
            places->distance_source.hold_up(places->distance_source.context, contest->row, area);
        load = MAX(load, in_crowd);
    }
    return minds_distance(contest)
               ? cost_of_distance(contest, places_distance(places, contest->row, area)) + load
               : load;
}

static bool turns_away(const places *places, uint32_t area, uint32_t size) {
    return is_line_full(places, area) &&
           !is_next(places, area, places->venue->areas[area].priority_count, size);
}

/* Under a rule, the heavier of areas that score the same wins more often. */
static inline bool wins_tie(const contest *contest, uint32_t area) {
    const venue *venue = contest->places->venue;
    uint64_t own = draw(contest->random_bits, area),
             best = draw(contest->random_bits, contest->best);
    if (!venue->has_weights || contest->rule == THRONG_RANDOM)
        return own < best;
    return random_exponential(own) * venue->areas[contest->best].weight <
           random_exponential(best) * venue->areas[area].weight;
}

/* Returns what later searches in this round may take for its load. While agents are turned away,
 * all that lasts is that a full line stays full. */
static double consider(contest *contest, uint32_t area) {
    if (contest->turned_away > 0 && turns_away(contest->places, area, contest->turned_away))
        return turns_away(contest->places, area, 1) ? INFINITY : 0;
    double load = load_of(contest, area);
    double score =
        is_cut_off(contest->places, contest->row, area) ? INFINITY : score_of(contest, area, load);
    if (score < contest->best_score || contest->best == THRONG_NONE ||
        (score == contest->best_score && wins_tie(contest, area))) {
        contest->best = area;
        contest->best_score = score;
    }
    return contest->turned_away == 0 ? MIN(load, FLT_MAX) : 0;
}

/* No area of the district scores less. Over a floor, bounds say nothing of the distance. */
static double least_score(const contest *contest, const district *district) {
    box bounds = district->bounds;
    if (bounds.low.x > bounds.high.x)
        return INFINITY;
    double load = contest->learns_loads ? district->least_load : 0;
    if (!minds_distance(contest) || contest->places->distance_source.distance)
        return load;
    vec at = visitor_at(contest->places, contest->row)->at;
    return cost_of_distance(contest, distance_between(at, box_nearest(bounds, at))) + load;
}

static double search_leaf(contest *contest, range sites) {
    double least_load = INFINITY;
    FOR_RANGE(i, sites) {
        uint32_t area = contest->places->venue->area_lists[i];
        double load =
            is_offered(contest->places, contest->offers, area) ? consider(contest, area) : INFINITY;
        least_load = MIN(least_load, load);
    }
    return least_load;
}

static void search_district(contest *contest, uint32_t number, range sites) {
    district *districts = contest->offers->districts;
    double least_load;
    if (sites.count <= LEAF_AREAS) {
        least_load = search_leaf(contest, sites);
    } else {
        const district *halves = &districts[(size_t)2 * number];
        double least[] = {least_score(contest, &halves[0]), least_score(contest, &halves[1])};
        bool side =
            least[0] == least[1] ? draw(contest->random_bits, ~number) & 1 : least[1] < least[0];
        for (int turn = 0; turn < 2; turn++, side = !side)
            if (least[side] < contest->best_score)
                search_district(contest, 2 * number + side, half_of(sites, side));
        least_load = MIN(halves[0].least_load, halves[1].least_load);
    }
    if (contest->learns_loads)
        districts[number].least_load = least_load;
}

static contest hold_contest(contest contest, uint32_t action) {
    const offers *offers = contest.offers;
    if (offers->count > FEW_AREAS)
        search_district(&contest, 1, contest.places->venue->areas_of[action]);
    else
        for (uint32_t i = 0; i < offers->count; i++)
            consider(&contest, offers->areas[i]);
    return contest;
}

static uint32_t draw_by_weight(const offers *offers, uint64_t random_bits) {
    double drawn = random_unit(random_bits) * offers->weight_sums[offers->count - 1];
    uint32_t offer = 0;
    for (uint32_t left = offers->count; left > 1; left -= left / 2)
        offer += offers->weight_sums[offer + left / 2 - 1] <= drawn ? left / 2 : 0;
    return offers->areas[offer];
}

static contest contest_for(const places *places, uint32_t row, uint32_t action,
                           uint32_t turned_away, uint64_t random_bits, bool in_turn) {
    const struct action *rules = &places->domain->actions[action];
    double service = rules->choose == THRONG_LEAST_TIME
                         ? MAX(mean_value(&rules->takes), places->tick_seconds)
                         : 0;
    return (contest){places,        &places->offers[action],
                     row,           turned_away,
                     rules->choose, service,
                     random_bits,   in_turn,
                     THRONG_NONE,   INFINITY};
}

static inline uint32_t choose(const places *places, uint32_t row, uint32_t action,
                              uint32_t turned_away, uint64_t random_bits, bool in_turn) {
    const offers *offers = &places->offers[action];
    const struct action *rules = &places->domain->actions[action];
    uint32_t claimed = claimed_area(places, row);
    if (claimed != THRONG_NONE && places->areas[claimed].open &&
        lists_action(places->venue->areas[claimed].actions,
                     places->venue->areas[claimed].action_count, action))
        return claimed;
    bool any_will_do = turned_away == 0 && offers->count > 0 && !places->distance_source.is_divided;
    if (any_will_do && (rules->choose == THRONG_RANDOM || offers->count == 1))
        return draw_evenly(offers, random_bits);
    if (any_will_do && rules->choose == THRONG_WEIGHTED)
        return draw_by_weight(offers, random_bits);
    contest contest = contest_for(places, row, action, turned_away, random_bits, in_turn);
    /* One who is turned away draws again a few times, which is as fair as a race and far quicker.
     */
    bool draws_again = rules->choose == THRONG_WEIGHTED && offers->count > FEW_AREAS;
    for (int tries = 0; draws_again && tries < FEW_AREAS; tries++) {
        consider(&contest, draw_by_weight(offers, draw(random_bits, tries)));
        if (contest.best_score < INFINITY)
            return contest.best;
    }
    return hold_contest(contest, action).best;
}

uint32_t places_choose(const places *places, uint32_t row, uint32_t action, uint64_t random_bits) {
    return choose(places, row, action, 0, random_bits, false);
}

uint32_t places_choose_in_turn(places *places, uint32_t row, uint32_t action, uint32_t turned_away,
                               uint64_t random_bits) {
    offers *offers = &places->offers[action];
    for (uint32_t i = 0; offers->loads_round != places->round && i < offers->district_count; i++)
        offers->districts[i].least_load = 0;
    offers->loads_round = places->round;
    return choose(places, row, action, turned_away, random_bits, true);
}

bool places_has_better_area(const places *places, uint32_t row, bool is_held_up) {
    const visitor *visitor = visitor_at(places, row);
    contest rules = contest_for(places, row, visitor->action, 0, 0, false);
    if (rules.offers->count == 0 || claimed_area(places, row) == visitor->area)
        return false;
    if (is_cut_off(places, row, visitor->area))
        return hold_contest(rules, visitor->action).best_score < INFINITY;
    return is_held_up && rules.offers->count > 1 && minds_distance(&rules) &&
           hold_contest(rules, visitor->action).best_score <
               CLEARLY_BETTER * score_of(&rules, visitor->area, load_of(&rules, visitor->area));
}

double places_best_score(const places *places, uint32_t row, uint32_t action,
                         throng_area_rule rule) {
    offers *offers = &places->offers[action];
    bool is_shared = rule == THRONG_LEAST_CROWDED && offers->count > FEW_AREAS &&
                     !places->distance_source.is_divided;
    if (is_shared &&
        atomic_load_explicit(&offers->crowding_round, memory_order_acquire) == places->round + 1)
        return atomic_load_explicit(&offers->least_crowding, memory_order_relaxed);
    double score = hold_contest((contest){places, offers, row, 0, rule, .best = THRONG_NONE,
                                          .best_score = INFINITY},
                                action)
                       .best_score;
    if (is_shared) {
        atomic_store_explicit(&offers->least_crowding, score, memory_order_relaxed);
        atomic_store_explicit(&offers->crowding_round, places->round + 1, memory_order_release);
    }
    return score;
}
