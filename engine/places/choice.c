/* Which area an agent picks for its action. */
#include "crowd/durations.h"
#include "places/places.h"

#include <math.h>

typedef struct contest {
    const places *places;
    const offers *offers;
    uint32_t row, full;
    throng_area_rule rule;
    double service_seconds;
    uint64_t luck;

    uint32_t best;
    double best_score;
} contest;

double places_distance(const places *places, uint32_t row, uint32_t area) {
    if (places->surveyor.distance)
        return places->surveyor.distance(places->surveyor.context, row, area);
    return distance_between(visitor_at(places, row)->at, places->venue->sites[area].centre);
}

bool places_is_cut_off(const places *places, uint32_t row, uint32_t area) {
    return places->surveyor.is_divided && !places->venue->sites[area].waits_when_closed &&
           places_distance(places, row, area) == INFINITY;
}

/* How many services must end before one more agent has a place. */
static double ahead_of_newcomer(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = places->areas[area].capacity;
    double coming = (double)counts->travelling + places->areas[area].queue;
    if (capacity == 0)
        return places->areas[area].is_free ? 0 : coming;
    return MAX(coming + counts->in_use + 1 - capacity, 0);
}

static double expected_wait(const contest *contest, uint32_t area) {
    const places *places = contest->places;
    uint32_t capacity = places->areas[area].capacity;
    double for_place =
        capacity ? ahead_of_newcomer(places, area) * contest->service_seconds / capacity : 0;
    double for_door = ((double)places->counts[area].travelling + places->areas[area].queue) *
                      places->venue->sites[area].entry_gap * places->tick_seconds;
    double for_crowd =
        places->surveyor.hold_up ? places->surveyor.hold_up(places->surveyor.context, area) : 0;
    return MAX(MAX(for_place, for_door), for_crowd);
}

static double crowding(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = places->areas[area].capacity;
    double heads = (double)counts->travelling + places->areas[area].queue +
                   MAX(counts->serving, counts->in_use);
    double room = capacity ? capacity : places->venue->sites[area].square_metres;
    return (room > 0 ? heads / room : heads) +
           (places->surveyor.densities ? places->surveyor.densities[area] : 0);
}

/* Lower is better. By chance, it is a time in a race, which the heavier win more often. */
static double score_of(const contest *contest, uint32_t area) {
    const places *places = contest->places;
    switch (contest->rule) {
    case THRONG_RANDOM:
        return 0;
    case THRONG_WEIGHTED:
        return random_exponential(draw(~contest->luck, area)) / places->venue->sites[area].weight;
    case THRONG_NEAREST:
        return places_distance(places, contest->row, area);
    case THRONG_SHORTEST_QUEUE:
        return ahead_of_newcomer(places, area);
    case THRONG_LEAST_CROWDED:
        return crowding(places, area);
    default:
        return places_distance(places, contest->row, area) /
                   visitor_at(places, contest->row)->speed +
               expected_wait(contest, area);
    }
}

static void consider(contest *contest, uint32_t area) {
    uint32_t longest = contest->places->venue->sites[area].longest_queue;
    if (contest->full != THRONG_NONE &&
        (area == contest->full || (longest > 0 && contest->places->areas[area].queue >= longest)))
        return;
    double score =
        places_is_cut_off(contest->places, contest->row, area) ? INFINITY : score_of(contest, area);
    if (score < contest->best_score || contest->best == THRONG_NONE ||
        (score == contest->best_score &&
         draw(contest->luck, area) < draw(contest->luck, contest->best))) {
        contest->best = area;
        contest->best_score = score;
    }
}

static float east_of(const contest *contest, uint32_t offer) {
    return contest->places->venue->sites[contest->offers->areas[offer]].centre.x;
}

/* Works outwards from the agent, until the distance east or west alone is too great. */
static void consider_nearby(contest *contest) {
    const visitor *visitor = visitor_at(contest->places, contest->row);
    const offers *offers = contest->offers;
    double metres = contest->rule == THRONG_NEAREST ? 1 : visitor->speed;
    uint32_t west = 0;
    for (uint32_t east = offers->count; west < east;) {
        uint32_t middle = (west + east) / 2;
        if (east_of(contest, middle) < visitor->at.x)
            west = middle + 1;
        else
            east = middle;
    }
    for (uint32_t east = west;;) {
        double to_west = west > 0 ? visitor->at.x - east_of(contest, west - 1) : INFINITY;
        double to_east = east < offers->count ? east_of(contest, east) - visitor->at.x : INFINITY;
        if (MIN(to_west, to_east) == INFINITY ||
            MIN(to_west, to_east) > contest->best_score * metres * 1.001)
            return;
        consider(contest, offers->areas[to_west < to_east ? --west : east++]);
    }
}

enum { FEW_AREAS = 16 };

static contest hold_contest(contest contest) {
    const offers *offers = contest.offers;
    bool by_distance = contest.rule == THRONG_NEAREST || contest.rule == THRONG_LEAST_TIME;
    contest.best = THRONG_NONE;
    contest.best_score = INFINITY;
    if (offers->count > FEW_AREAS && by_distance && !contest.places->surveyor.distance &&
        is_somewhere(visitor_at(contest.places, contest.row)->at) && !isnan(east_of(&contest, 0))) {
        consider_nearby(&contest);
        return contest;
    }
    /* Among many, the first that cannot be beaten will do, from a random start. */
    uint32_t start = random_below((uint32_t)(contest.luck >> 32), offers->count);
    for (uint32_t i = 0;
         i < offers->count && (offers->count <= FEW_AREAS || contest.best_score > 0); i++)
        consider(&contest,
                 offers->areas[start + i - (start + i < offers->count ? 0 : offers->count)]);
    return contest;
}

static uint32_t draw_by_weight(const offers *offers, uint64_t luck) {
    double drawn = random_unit(luck) * offers->weight_sums[offers->count - 1];
    uint32_t offer = 0;
    for (uint32_t left = offers->count; left > 1; left -= left / 2)
        offer += offers->weight_sums[offer + left / 2 - 1] <= drawn ? left / 2 : 0;
    return offers->areas[offer];
}

uint32_t places_choose(const places *places, uint32_t row, uint32_t action, uint32_t full,
                       uint64_t luck) {
    const offers *offers = &places->offers[action];
    const struct action *rules = &places->domain->actions[action];
    uint32_t claimed = claimed_area(places, row);
    if (claimed != THRONG_NONE && places->areas[claimed].open &&
        lists_action(places->venue->sites[claimed].actions,
                     places->venue->sites[claimed].action_count, action))
        return claimed;
    bool any_will_do = full == THRONG_NONE && offers->count > 0 && !places->surveyor.is_divided;
    if (any_will_do && (rules->choose == THRONG_RANDOM || offers->count == 1))
        return offers->areas[random_below((uint32_t)(luck >> 32), offers->count)];
    if (any_will_do && rules->choose == THRONG_WEIGHTED)
        return draw_by_weight(offers, luck);
    double service = rules->choose == THRONG_LEAST_TIME
                         ? MAX(mean_value(&rules->takes), places->tick_seconds)
                         : 0;
    return hold_contest((contest){places, offers, row, full, rules->choose, service, .luck = luck})
        .best;
}

double places_best_score(const places *places, uint32_t row, uint32_t action,
                         throng_area_rule rule) {
    return hold_contest((contest){places, &places->offers[action], row, THRONG_NONE, .rule = rule})
        .best_score;
}
