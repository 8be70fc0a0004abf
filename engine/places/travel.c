/* Leaving one area and setting out for the next. */
#include "crowd/durations.h"
#include "places/places.h"

enum { DEPARTURE_NANOSECONDS = 12, PREFETCH_DISTANCE = 16 };

/* In `chosen`: this agent is left for the ordered part of the pass. */
#define DEFERRED (THRONG_NONE - 1)

point places_position(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage != TRAVELLING || places->travel_is_reported)
        return visitor->at;
    point from = visitor->at, to = places->venue->sites[visitor->area].centre;
    uint32_t whole = (*alarm_at(places, row) - visitor->since) & CLOCK_MASK;
    if (!is_somewhere(from) || !is_somewhere(to) || whole == 0)
        return from;
    float done = (float)ticks_since(places, visitor->since) / (float)whole;
    return (point){from.x + (to.x - from.x) * done, from.y + (to.y - from.y) * done};
}

static void set_alarm(places *places, uint32_t row, uint32_t least_ticks, uint64_t luck) {
    visitor *visitor = visitor_at(places, row);
    visitor->since = places_now(places);
    if (places->travel_is_reported)
        return;
    double seconds = places_distance(places, row, visitor->area) / visitor->speed;
    *alarm_at(places, row) =
        (visitor->since + round_ticks(seconds, places->tick_seconds, least_ticks, luck)) &
        CLOCK_MASK;
}

void places_set_out(places *places, headcounts *counts, uint32_t row, uint32_t action,
                    uint32_t area, uint32_t least_ticks, uint64_t luck) {
    visitor *visitor = visitor_at(places, row);
    *visitor =
        (struct visitor){visitor->at, visitor->speed, area, .action = action, .stage = TRAVELLING};
    counts[area].travelling++;
    set_alarm(places, row, least_ticks, luck);
}

void places_redirect(places *places, uint32_t row, point at, float speed) {
    visitor *visitor = visitor_at(places, row);
    visitor->at = at;
    visitor->speed = speed;
    if (visitor->stage == TRAVELLING && *alarm_at(places, row) != places_now(places))
        set_alarm(
            places, row, 0,
            draw(salt_for(places->seed, FOR_SPEED, places->tick), key_at(places->columns, row)));
}

void places_drop_claim(places *places, headcounts *counts, uint32_t row) {
    if (claimed_area(places, row) == THRONG_NONE)
        return;
    claim *claim = claim_at(places, row);
    visitor *visitor = visitor_at(places, row);
    /* One who is still being served there has the place until that ends. */
    if (visitor->stage == IN_SERVICE && visitor->area == claimed_area(places, row))
        visitor->takes_place = claim->takes_place;
    else
        counts[claimed_area(places, row)].in_use -= claim->takes_place;
    *claim = (struct claim){0};
}

/* Only leaving a line touches more than `counts` and the agent's own row. */
static void end_visit(places *places, headcounts *counts, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    if (visitor->stage == IN_SERVICE) {
        counts[visitor->area].serving--;
        counts[visitor->area].in_use -= visitor->takes_place;
    } else if (visitor->stage == TRAVELLING) {
        visitor->at = places_position(places, row);
        *alarm_at(places, row) = NEVER;
        counts[visitor->area].travelling--;
    } else if (visitor->stage == IN_QUEUE) {
        places_leave_line(places, row);
        places->areas[visitor->area].record.abandoned++;
    }
    visitor->stage = AT_LARGE;
    visitor->takes_place = false;
}

void places_remove(places *places, uint32_t row) {
    end_visit(places, places->counts, row);
    places_drop_claim(places, places->counts, row);
}

typedef struct departures {
    places *places;
    const news *news;
    uint64_t salt;
} departures;

static void leave(const departures *departures, headcounts *counts, size_t place) {
    places *places = departures->places;
    const news *news = departures->news;
    uint32_t row = news_row(news, place), claimed = claimed_area(places, row);
    end_visit(places, counts, row);
    if (claimed == THRONG_NONE)
        return;
    const site *site = &places->venue->sites[claimed];
    if (news->flags[place] & THRONG_LEFT ||
        (news->flags[place] & THRONG_COMPLETED &&
         lists_action(site->releasers, site->releaser_count, news->ended[place])))
        places_drop_claim(places, counts, row);
}

/* Sends the agent to `area` or, if that is THRONG_NONE, to the one it picks. */
static void go(const departures *departures, steward *steward, size_t place, uint32_t area) {
    places *places = departures->places;
    const news *news = departures->news;
    uint32_t row = news_row(news, place), action = news->begun[place];
    uint64_t luck =
        draw(departures->salt, news->keys ? news->keys[place] : news->agents[place] >> 32);
    if (area == THRONG_NONE)
        area = places_choose(places, row, action, THRONG_NONE, luck);
    places_set_out(places, steward->counts, row, action, area, 0, luck);
    places->chosen.items[place] = area;
    steward->digest += luck * (area + 1);
}

static bool needs_area(const places *places, uint32_t action) {
    return action != THRONG_NONE && places->offers[action].count > 0;
}

static bool chooses_by_load(const places *places, uint32_t action) {
    return places->domain->actions[action].choose >= THRONG_SHORTEST_QUEUE &&
           places->offers[action].count > 1;
}

/* Who goes on waiting keeps its place, or those seated and those in line would swap each round. */
static bool waits_on(const places *places, const news *news, size_t place) {
    uint32_t action = news->begun[place];
    if (news->ended[place] != action || !(news->flags[place] & THRONG_COMPLETED) ||
        places->domain->actions[action].operations.count == 1)
        return false;
    const visitor *visitor = visitor_at(places, news_row(news, place));
    return visitor->stage == IN_SERVICE && places->areas[visitor->area].open &&
           places->venue->sites[visitor->area].batch_least == 0 &&
           !places->venue->sites[visitor->area].keeps;
}

static __attribute__((flatten)) void depart_freely(void *context, size_t begin, size_t end,
                                                   uint32_t worker) {
    const departures *departures = context;
    places *places = departures->places;
    const news *news = departures->news;
    steward *steward = &places->stewards[worker];
    steward->has_counts = true;
    for (size_t place = begin; place < end; place++) {
        uint32_t ahead = news_row(news, MIN(place + PREFETCH_DISTANCE, end - 1));
        __builtin_prefetch(visitor_at(places, ahead), 1);
        __builtin_prefetch(&visitor_at(places, ahead)->since + 1, 1);
        __builtin_prefetch(alarm_at(places, ahead), 1);

        bool goes = needs_area(places, news->begun[place]);
        if (goes && waits_on(places, news, place)) {
            places->chosen.items[place] = visitor_at(places, news_row(news, place))->area;
            places_arrive(places, news_row(news, place));
            continue;
        }
        bool deferred = visitor_at(places, news_row(news, place))->stage == IN_QUEUE;
        if (!deferred)
            leave(departures, steward->counts, place);
        deferred |= goes && chooses_by_load(places, news->begun[place]);
        places->chosen.items[place] = deferred ? DEFERRED : THRONG_NONE;
        steward->deferred += deferred;
        if (goes && !deferred)
            go(departures, steward, place, THRONG_NONE);
    }
}

/* Each sees the choices of those before it, or they would all pick the same short line. */
static void depart_in_order(const departures *departures, uint32_t next_number) {
    places *places = departures->places;
    const news *news = departures->news;
    size_t count = 0;
    for (size_t place = 0; place < news->count; place++) {
        if (places->chosen.items[place] != DEFERRED)
            continue;
        uint32_t row = news_row(news, place);
        leave(departures, places->counts, place);
        places->chosen.items[place] = THRONG_NONE;
        if (needs_area(places, news->begun[place]))
            places->deferred.items[count++] =
                (keyed){seniority(places, row, next_number), row, (uint32_t)place};
    }
    const keyed *sorted = sort_keyed(places->deferred.items, count);
    for (const keyed *next = sorted; next < sorted + count; next++) {
        bool follows = next > sorted && same_group(places, next->row, next[-1].row) &&
                       news->begun[next->place] == news->begun[next[-1].place];
        go(departures, places->stewards, next->place,
           follows ? places->chosen.items[next[-1].place] : THRONG_NONE);
    }
}

bool places_depart(places *places, const news *news, uint32_t next_number) {
    if (!VECTOR_RESERVE(places->arena.memory, &places->chosen, news->count + 1) ||
        !VECTOR_RESERVE(places->arena.memory, &places->deferred, 2 * news->count))
        return false;
    departures departures = {places, news, salt_for(places->seed, FOR_AREA, places->tick)};
    parallel_for(places->team, news->count, news->count * DEPARTURE_NANOSECONDS, depart_freely,
                 &departures);
    places_merge_counts(places);
    if (places_take_deferred(places) > 0)
        depart_in_order(&departures, next_number);
    return true;
}
