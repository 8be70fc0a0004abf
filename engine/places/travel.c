/* Leaving one area and setting out for the next. */
#include "crowd/durations.h"
#include "places/places.h"

enum { DEPARTURE_NANOSECONDS = 8, LISTING_NANOSECONDS = 1 };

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
    double metres = distance_between(visitor->at, places->venue->sites[visitor->area].centre);
    uint32_t ticks = round_ticks(metres / visitor->speed, places->tick_seconds, least_ticks, luck);
    set_alarm_to(places, row, (visitor->since + ticks) & CLOCK_MASK,
                 (visitor->since + least_ticks) & CLOCK_MASK);
}

static void head_for(places *places, headcounts *counts, uint32_t row, uint32_t action,
                     uint32_t area) {
    visitor *visitor = visitor_at(places, row);
    *visitor =
        (struct visitor){visitor->at, visitor->speed, area, .action = action, .stage = TRAVELLING};
    counts[area].travelling++;
}

void places_set_out(places *places, headcounts *counts, uint32_t row, uint32_t action,
                    uint32_t area, uint32_t least_ticks, uint64_t luck) {
    head_for(places, counts, row, action, area);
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

static void release_if_done(const departures *departures, headcounts *counts, size_t place) {
    places *places = departures->places;
    const news *news = departures->news;
    uint32_t row = news_row(news, place), claimed = claimed_area(places, row);
    if (claimed == THRONG_NONE)
        return;
    const site *site = &places->venue->sites[claimed];
    if (news->flags[place] & THRONG_LEFT ||
        (news->flags[place] & THRONG_COMPLETED &&
         lists_action(site->releasers, site->releaser_count, news->ended[place])))
        places_drop_claim(places, counts, row);
}

static void leave(const departures *departures, headcounts *counts, size_t place) {
    end_visit(departures->places, counts, news_row(departures->news, place));
    release_if_done(departures, counts, place);
}

static uint64_t luck_at(const departures *departures, size_t place) {
    const news *news = departures->news;
    return draw(departures->salt, news->keys ? news->keys[place] : news->agents[place] >> 32);
}

/* Leaves the alarm to be set. */
static void go(const departures *departures, steward *steward, size_t place, uint32_t area,
               uint64_t luck) {
    places *places = departures->places;
    uint32_t row = news_row(departures->news, place), action = departures->news->begun[place];
    head_for(places, steward->counts, row, action, area);
    places->columns->due[row] = NEVER; /* The crowd has timed a wait as if it began at once. */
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

/* Of 64 places in the news, those who go on waiting. They keep their places, or those seated and
 * those in line would swap each round. It also fetches what the next 64 will need. */
static uint64_t find_staying(const departures *departures, size_t first, size_t count) {
    const places *places = departures->places;
    const news news = *departures->news;
    const visitor *visitors = visitor_at(places, 0);
    uint32_t *chosen = places->chosen.items;
    uint64_t staying = 0;
    for (size_t place = first; place < first + count; place++) {
        const visitor *ahead = &visitors[news_row(&news, MIN(place + 64, news.count - 1))];
        __builtin_prefetch(ahead);
        __builtin_prefetch(&ahead->since + 1);
        const visitor *visitor = &visitors[news_row(&news, place)];
        uint32_t action = news.begun[place];
        uint32_t repeats = (news.ended[place] == action) & (action != THRONG_NONE) &
                           (visitor->stage == IN_SERVICE) &
                           ((news.flags[place] & THRONG_COMPLETED) != 0);
        uint32_t stays = repeats & places->offers[action & -repeats].is_wait &
                         places->areas[visitor->area & -repeats].lets_wait_on;
        chosen[place] = visitor->area | (stays - 1);
        staying |= (uint64_t)stays << (place - first);
    }
    return staying;
}

/* Sees off those of 64 places who are `leaving`, and returns those left for the ordered part of the
 * pass. Alarms have a loop of their own, so that no mispredicted branch waits on a division. */
static uint64_t see_off(const departures *departures, steward *steward, size_t first,
                        uint64_t leaving) {
    places *places = departures->places;
    uint32_t rows[64], count = 0;
    uint64_t lucks[64], deferred = 0;
    for (; leaving != 0; leaving &= leaving - 1) {
        size_t place = first + lowest_bit(leaving);
        uint32_t row = news_row(departures->news, place), action = departures->news->begun[place];
        bool is_in_line = visitor_at(places, row)->stage == IN_QUEUE;
        __builtin_prefetch(alarm_at(places, row), 1);
        if (!is_in_line)
            leave(departures, steward->counts, place);
        if (is_in_line || (needs_area(places, action) && chooses_by_load(places, action))) {
            deferred |= leaving & -leaving;
        } else if (needs_area(places, action)) {
            rows[count] = row;
            lucks[count] = luck_at(departures, place);
            go(departures, steward, place,
               places_choose(places, row, action, THRONG_NONE, lucks[count]), lucks[count]);
            count++;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        set_alarm(places, rows[i], 0, lucks[i]);
    return deferred;
}

static __attribute__((flatten)) void depart_freely(void *context, size_t begin, size_t end,
                                                   uint32_t worker) {
    const departures *departures = context;
    places *places = departures->places;
    steward *steward = &places->stewards[worker];
    steward->has_counts = true;
    for (size_t word = begin; word < end; word++) {
        size_t first = word * 64, count = MIN(64, departures->news->count - first);
        departure_marks marks = {.staying = find_staying(departures, first, count)};
        for (uint64_t bits = claim_at(places, 0) ? marks.staying : 0; bits != 0; bits &= bits - 1)
            release_if_done(departures, steward->counts, first + lowest_bit(bits));
        marks.deferred =
            see_off(departures, steward, first, ~marks.staying & UINT64_MAX >> (64 - count));
        steward->deferred += marks.deferred != 0;
        places->marks.items[word] = marks;
    }
}

static void list_staying(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const departures *departures = context;
    const places *places = departures->places;
    const throng_agent *agents = departures->news->agents;
    const uint32_t *chosen = places->chosen.items;
    for (size_t word = begin; word < end; word++) {
        throng_visit *visit = places->visits.items + places->marks.items[word].first_visit;
        for (uint64_t bits = places->marks.items[word].staying; bits != 0; bits &= bits - 1) {
            size_t place = word * 64 + lowest_bit(bits);
            *visit++ = (throng_visit){agents[place], chosen[place], THRONG_SERVED};
        }
    }
}

/* Each sees the choices of those before it, or they would all pick the same short line. */
static void depart_in_order(const departures *departures, uint32_t next_number) {
    places *places = departures->places;
    const news *news = departures->news;
    size_t count = 0;
    for (size_t word = 0; word < places->marks.count; word++) {
        for (uint64_t bits = places->marks.items[word].deferred; bits != 0; bits &= bits - 1) {
            size_t place = word * 64 + lowest_bit(bits);
            uint32_t row = news_row(news, place);
            leave(departures, places->counts, place);
            if (needs_area(places, news->begun[place]))
                places->deferred.items[count++] =
                    (keyed){seniority(places, row, next_number), row, (uint32_t)place};
        }
    }
    const keyed *sorted = sort_keyed(places->deferred.items, count);
    places->round++;
    for (const keyed *next = sorted; next < sorted + count; next++) {
        bool follows = next > sorted && same_group(places, next->row, next[-1].row) &&
                       news->begun[next->place] == news->begun[next[-1].place];
        uint64_t luck = luck_at(departures, next->place);
        go(departures, places->stewards, next->place,
           follows ? places->chosen.items[next[-1].place]
                   : places_choose_in_turn(places, next->row, news->begun[next->place], THRONG_NONE,
                                           luck),
           luck);
        set_alarm(places, next->row, 0, luck);
    }
}

bool places_depart(places *places, const news *news, uint32_t next_number) {
    memory *memory = places->arena.memory;
    size_t words = words_for(news->count);
    places->visits.count = places->marks.count = 0;
    if (!VECTOR_RESERVE(memory, &places->chosen, news->count + 1) ||
        !VECTOR_RESERVE(memory, &places->deferred, 2 * news->count) ||
        !VECTOR_RESERVE(memory, &places->visits, news->count + 1) ||
        !VECTOR_RESERVE(memory, &places->marks, words))
        return false;
    places->marks.count = words;
    departures departures = {places, news, salt_for(places->seed, FOR_AREA, places->tick)};
    parallel_for(places->team, words, news->count * DEPARTURE_NANOSECONDS, depart_freely,
                 &departures);
    for (size_t word = 0; word < words; word++) {
        places->marks.items[word].first_visit = places->visits.count;
        places->visits.count += count_bits(places->marks.items[word].staying);
    }
    parallel_for(places->team, words, places->visits.count * LISTING_NANOSECONDS, list_staying,
                 &departures);
    places_merge_counts(places);
    if (places_take_deferred(places) > 0)
        depart_in_order(&departures, next_number);
    return true;
}
