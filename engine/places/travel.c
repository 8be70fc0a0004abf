/* Leaving one area and setting out for the next. */
#include "crowd/durations.h"
#include "places/places.h"

#include <string.h>

vec places_position_towards(const places *places, uint32_t row, vec to) {
    const visitor *visitor = visitor_at(places, row);
    vec from = visitor->at;
    uint32_t whole = (*arrival_tick_at(places, row) - visitor->since) & CLOCK_MASK;
    if (!is_somewhere(from) || !is_somewhere(to) || whole == 0)
        return from;
    float done = (float)ticks_since(places, visitor->since) / (float)whole;
    return vec_along(from, vec_from(from, to), done);
}

vec places_position(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage != TRAVELLING || places->travel_is_reported)
        return visitor->at;
    return places_position_towards(places, row, places->venue->areas[visitor->area].centre);
}

static void set_arrival(places *places, uint32_t row, uint32_t least_ticks, uint64_t random_bits) {
    visitor *visitor = visitor_at(places, row);
    visitor->since = places_now(places);
    if (places->travel_is_reported)
        return;
    double metres = distance_between(visitor->at, places->venue->areas[visitor->area].centre);
    uint32_t ticks =
        round_ticks(metres / visitor->speed, places->tick_seconds, least_ticks, random_bits);
    set_arrival_tick(places, row, (visitor->since + ticks) & CLOCK_MASK,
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
                    uint32_t area, uint32_t least_ticks, uint64_t random_bits) {
    head_for(places, counts, row, action, area);
    set_arrival(places, row, least_ticks, random_bits);
}

void places_redirect(places *places, uint32_t row, vec at, float speed) {
    visitor *visitor = visitor_at(places, row);
    visitor->at = at;
    visitor->speed = speed;
    if (visitor->stage == TRAVELLING && *arrival_tick_at(places, row) != places_now(places))
        set_arrival(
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

static void clear_visit(visitor *visitor) {
    visitor->stage = NO_VISIT;
    visitor->takes_place = false;
}

static void end_service(const places *places, headcounts *counts, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    note_service(places, row, UNNOTED);
    counts[visitor->area].serving--;
    counts[visitor->area].in_use -= visitor->takes_place;
    clear_visit(visitor);
}

static void end_travel(places *places, headcounts *counts, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    visitor->at = places_position(places, row);
    *arrival_tick_at(places, row) = NEVER;
    counts[visitor->area].travelling--;
    clear_visit(visitor);
}

static void end_visit(places *places, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    if (visitor->stage == IN_SERVICE) {
        end_service(places, places->counts, row);
    } else if (visitor->stage == TRAVELLING) {
        end_travel(places, places->counts, row);
    } else if (visitor->stage == IN_QUEUE) {
        places_leave_line(places, row);
        places->areas[visitor->area].record.abandoned++;
        clear_visit(visitor);
    }
}

void places_remove(places *places, uint32_t row) {
    end_visit(places, row);
    places_drop_claim(places, places->counts, row);
}

typedef struct departures {
    places *places;
    const news *news;
    uint64_t salt;
} departures;

static void release_if_done(const departures *departures, headcounts *counts, size_t index) {
    places *places = departures->places;
    const news *news = departures->news;
    uint32_t row = news_row(news, index), claimed = claimed_area(places, row);
    if (claimed == THRONG_NONE)
        return;
    const area_def *def = &places->venue->areas[claimed];
    if (news->flags[index] & THRONG_LEFT || (news->flags[index] & THRONG_COMPLETED &&
                                             list_contains(def->releasers, news->ended[index])))
        places_drop_claim(places, counts, row);
}

static uint64_t random_bits_at(const departures *departures, size_t index) {
    const news *news = departures->news;
    return draw(departures->salt, news->keys ? news->keys[index] : news->agents[index] >> 32);
}

/* The caller sets the tick of arrival. */
static void go(const departures *departures, area_worker *own, size_t index, uint32_t area,
               uint64_t random_bits) {
    places *places = departures->places;
    uint32_t row = news_row(departures->news, index), action = departures->news->begun[index];
    head_for(places, own->counts, row, action, area);
    places->columns->due[row] = NEVER; /* The crowd has timed a wait as if it began at once. */
    places->chosen.items[index] = area;
    own->digest += random_bits * (area + 1);
}

/* Of 64 agents in the news, those who begin again what they have just completed. */
static uint64_t find_repeating(const news *news, size_t first, size_t count) {
    uint8_t repeats[64] = {0};
    for (size_t i = 0; i < count; i++)
        repeats[i] = (news->ended[first + i] == news->begun[first + i]) &
                     (news->begun[first + i] != THRONG_NONE) &
                     ((news->flags[first + i] & THRONG_COMPLETED) != 0);
    uint64_t mask = 0;
    for (size_t byte = 0; byte < 8; byte++) {
        uint64_t eight;
        memcpy(&eight, &repeats[8 * byte], sizeof eight);
        mask |= eight * UINT64_C(0x0102040810204080) >> 56 << 8 * byte; /* Gathers the low bits. */
    }
    return mask;
}

/* One who goes on waiting keeps its place, or those seated and in line would swap each round. */
static uint64_t find_staying(const departures *departures, size_t first, uint64_t repeating) {
    const places *places = departures->places;
    const news news = *departures->news;
    const uint16_t *served_at = places->served_at.items;
    const open_areas *open = places->open_areas;
    const area_state *areas = places->areas;
    uint32_t *chosen = places->chosen.items;
    uint64_t staying = 0;
    memset(chosen + first, 0xFF, 64 * sizeof *chosen);
    FOR_BITS(index, first, repeating) {
        uint32_t row = news_row(&news, index), area = served_at[row];
        if (area == UNNOTED && visitor_at(places, row)->stage != IN_SERVICE)
            continue;
        if (area == UNNOTED)
            area = visitor_at(places, row)->area;
        if (open[news.begun[index]].is_wait && areas[area].lets_wait_on) {
            chosen[index] = area;
            staying |= (uint64_t)1 << (index - first);
        }
    }
    return staying;
}

/* Fetches what 64 agents in the news will need, and returns those who repeat an action. */
static uint64_t look_ahead(const departures *departures, size_t first) {
    const news news = *departures->news;
    if (first >= news.count)
        return 0;
    const visitor *visitors = visitor_at(departures->places, 0);
    const uint16_t *served_at = departures->places->served_at.items;
    size_t count = MIN(64, news.count - first);
    uint64_t repeating = find_repeating(&news, first, count);
    if (news_row(&news, first + count - 1) - news_row(&news, first) < 4 * count)
        return repeating; /* The processor foresees so dense a run. */
    for (size_t index = first; index < first + count; index++)
        __builtin_prefetch(&served_at[news_row(&news, index)]);
    FOR_BITS(index, first, ~repeating & UINT64_MAX >> (64 - count)) {
        __builtin_prefetch(&visitors[news_row(&news, index)]);
        __builtin_prefetch(&visitors[news_row(&news, index)].since + 1);
    }
    return repeating;
}

/* The rest of those 64 agents, by what must be done for them. */
typedef struct sorting {
    uint64_t serving, travelling, queueing, going, by_load;
} sorting;

static sorting sort_out(const departures *departures, size_t first, uint64_t leaving) {
    const places *places = departures->places;
    sorting sorted = {0};
    for (; leaving != 0; leaving &= leaving - 1) {
        size_t index = first + lowest_bit(leaving);
        uint32_t row = news_row(departures->news, index), action = departures->news->begun[index];
        uint64_t bit = leaving & -leaving, begins = action != THRONG_NONE;
        const open_areas *open = &places->open_areas[action & -begins];
        stage stage = visitor_at(places, row)->stage;
        __builtin_prefetch(arrival_tick_at(places, row), 1);
        sorted.serving |= bit & -(uint64_t)(stage == IN_SERVICE);
        sorted.travelling |= bit & -(uint64_t)(stage == TRAVELLING);
        sorted.queueing |= bit & -(uint64_t)(stage == IN_QUEUE);
        sorted.going |= bit & -(begins & (open->count > 0));
        sorted.by_load |= bit & -(begins & open->is_chosen_by_load);
    }
    return sorted;
}

/* Arrival ticks have a loop of their own, so that their divisions overlap. */
static void send_off(const departures *departures, area_worker *own, size_t first, uint64_t going) {
    places *places = departures->places;
    uint32_t rows[64], count = 0;
    uint64_t draws[64];
    FOR_BITS(index, first, going) {
        uint32_t action = departures->news->begun[index];
        uint32_t row = rows[count] = news_row(departures->news, index);
        uint64_t random_bits = draws[count++] = random_bits_at(departures, index);
        const open_areas *open = &places->open_areas[action];
        go(departures, own, index,
           open->is_drawn_evenly ? draw_evenly(open, random_bits)
                                 : places_choose(places, row, action, random_bits),
           random_bits);
    }
    for (uint32_t i = 0; i < count; i++)
        set_arrival(places, rows[i], 0, draws[i]);
}

/* Each sort of agent has its own loop, as a branch on the sort would be mispredicted. Leaving a
 * line and choosing by load are left for the ordered part of the pass. */
static departure_marks depart_some(const departures *departures, area_worker *own, size_t first,
                                   uint64_t repeating) {
    places *places = departures->places;
    const news *news = departures->news;
    size_t count = MIN(64, news->count - first);
    uint64_t all = UINT64_MAX >> (64 - count), staying = find_staying(departures, first, repeating);
    sorting sorted = sort_out(departures, first, all & ~staying);
    uint64_t deferred = sorted.queueing | sorted.by_load;
    FOR_BITS(index, first, sorted.serving)
        end_service(places, own->counts, news_row(news, index));
    FOR_BITS(index, first, sorted.travelling)
        end_travel(places, own->counts, news_row(news, index));
    FOR_BITS(index, first, claim_at(places, 0) ? all & ~sorted.queueing : 0)
        release_if_done(departures, own->counts, index);
    send_off(departures, own, first, sorted.going & ~deferred);
    own->deferred += deferred != 0;
    return (departure_marks){staying, deferred, 0};
}

static __attribute__((flatten)) void depart_freely(void *context, size_t begin, size_t end,
                                                   uint32_t worker) {
    const departures *departures = context;
    places *places = departures->places;
    places->workers[worker].has_counts = true;
    uint64_t next = look_ahead(departures, begin * 64);
    for (size_t word = begin; word < end; word++) {
        uint64_t repeating = next;
        next = look_ahead(departures, (word + 1) * 64);
        places->marks.items[word] =
            depart_some(departures, &places->workers[worker], word * 64, repeating);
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
        FOR_BITS(index, word * 64, places->marks.items[word].staying)
            *visit++ = (throng_visit){agents[index], chosen[index], THRONG_SERVED};
    }
}

/* Each agent sees the choices of those before it, or they would all pick the same short line. */
static void depart_in_order(const departures *departures, uint32_t next_number) {
    places *places = departures->places;
    const news *news = departures->news;
    size_t count = 0;
    for (size_t word = 0; word < places->marks.count; word++) {
        FOR_BITS(index, word * 64, places->marks.items[word].deferred) {
            uint32_t row = news_row(news, index);
            end_visit(places, row);
            release_if_done(departures, places->counts, index);
            uint32_t action = news->begun[index];
            if (action != THRONG_NONE && places->open_areas[action].count > 0)
                places->deferred.items[count++] =
                    (keyed){spawn_order(places, row, next_number), row, (uint32_t)index};
        }
    }
    const keyed *sorted = sort_keyed(places->deferred.items, count);
    places->round++;
    FOR_ARRAY(next, sorted, count) {
        bool follows = next > sorted && same_group(places, next->row, next[-1].row) &&
                       news->begun[next->index] == news->begun[next[-1].index];
        uint64_t random_bits = random_bits_at(departures, next->index);
        go(departures, places->workers, next->index,
           follows
               ? places->chosen.items[next[-1].index]
               : places_choose_in_turn(places, next->row, news->begun[next->index], 0, random_bits),
           random_bits);
        set_arrival(places, next->row, 0, random_bits);
    }
}

bool places_reserve(places *places, size_t agents) {
    if (!VECTOR_RESERVE(places->arena.memory, &places->chosen, agents + 64))
        return false;
    memory_touch(places->chosen.items, 0, agents, sizeof(uint32_t));
    return VECTOR_RESERVE(places->arena.memory, &places->visits, agents + 1);
}

bool places_reserve_for_peak(places *places, size_t agents) {
    memory *memory = places->arena.memory;
    size_t groups = (agents + CHUNK_ROWS) / TICKS_A_GROUP;
    return VECTOR_RESERVE(memory, &places->visits, 2 * agents) &&
           VECTOR_RESERVE(memory, &places->deferred, 2 * agents) &&
           VECTOR_RESERVE(memory, &places->marks, words_for(agents)) &&
           VECTOR_RESERVE(memory, &places->served_at, places->columns->capacity) &&
           VECTOR_RESERVE(memory, &places->soonest, groups) &&
           VECTOR_RESERVE(memory, &places->arriving, groups);
}

bool places_depart(places *places, const news *news, uint32_t next_number) {
    memory *memory = places->arena.memory;
    size_t words = words_for(news->count);
    size_t most_deferred =
        places->some_are_chosen_by_load ? news->count : MIN(news->count, places->queued);
    places->visits.count = places->marks.count = 0;
    if (!VECTOR_RESERVE(memory, &places->chosen, news->count + 64) ||
        !VECTOR_RESERVE(memory, &places->deferred, 2 * most_deferred) ||
        !VECTOR_RESERVE(memory, &places->visits, news->count + 1) ||
        !VECTOR_RESERVE(memory, &places->marks, words) ||
        !VECTOR_RESERVE(memory, &places->served_at, places->columns->capacity))
        return false;
    while (places->served_at.count < places->columns->used)
        places->served_at.items[places->served_at.count++] = UNNOTED;
    places->marks.count = words;
    departures departures = {places, news, salt_for(places->seed, FOR_AREA, places->tick)};
    parallel_for(places->team, words, news->count, depart_freely, &departures);
    for (size_t word = 0; word < words; word++) {
        places->marks.items[word].first_visit = places->visits.count;
        places->visits.count += count_bits(places->marks.items[word].staying);
    }
    parallel_for(places->team, words, places->visits.count, list_staying, &departures);
    if (places_merge_counts(places) > 0)
        depart_in_order(&departures, next_number);
    return true;
}
