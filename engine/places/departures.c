/* Leaving one area and setting out for the next, for all who have moved in a tick. */
#include "places/assignment.h"
#include "places/changes.h"
#include "places/choice.h"
#include "places/loads.h"
#include "places/travel.h"

#include <string.h>

typedef struct departures {
    places *places;
    const news *news;
    uint64_t salt;
    uint32_t staying, leaving_lines, choosing, arrived; /* How many the first pass has found. */
} departures;

static void release_if_done(const departures *departures, area_worker *own, size_t index) {
    places *places = departures->places;
    const news *news = departures->news;
    uint32_t row = news_row(news, index), claimed = claimed_area(places, row);
    if (claimed == THRONG_NONE)
        return;
    const area_def *def = &places->venue->areas[claimed];
    if (news->flags[index] & THRONG_LEFT || (news->flags[index] & THRONG_COMPLETED &&
                                             list_contains(def->releasers, news->ended[index])))
        places_release_claim(places, own, row);
}

static uint64_t random_bits_at(const departures *departures, size_t index) {
    const news *news = departures->news;
    return draw(departures->salt, news->keys ? news->keys[index] : news->agents[index] >> 32);
}

/* The area unlinks the agent later, since others may be leaving the same line. By then the visitor
 * may be on its way elsewhere, so what the area needs to know is kept in `deferred`. */
static void give_up_line(const departures *departures, size_t index) {
    const places *places = departures->places;
    uint32_t row = news_row(departures->news, index);
    const visitor *visitor = visitor_at(places, row);
    places->deferred.items[index] = (keyed){
        (uint64_t)visitor->priority << 32 | places_end_wait(places, row), row,
        swap_in_pass(places->team, &places->areas[visitor->area].last_leaver, (uint32_t)index)};
    note_change(places, visitor->area);
    clear_visit(places, row);
}

static void unlink_leavers(const places *places, uint32_t index) {
    area_state *area = &places->areas[index];
    while (area->last_leaver != THRONG_NONE) {
        const keyed *leaver = &places->deferred.items[area->last_leaver];
        places_leave_line(places, leaver->row, index, (uint32_t)(leaver->key >> 32),
                          (uint32_t)leaver->key);
        places->histories[index].record.abandoned++;
        area->last_leaver = leaver->index;
    }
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
    const uint32_t *visited = visited_area_at(places, 0);
    const open_areas *open = places->open_areas;
    const area_state *areas = places->areas;
    uint32_t *chosen = places->chosen.items;
    uint64_t staying = 0;
    FOR_BITS(index, first, repeating) {
        uint32_t code = visited[news_row(&news, index)], area = code / 2;
        if (code != THRONG_NONE && code % 2 == 1 && open[news.begun[index]].is_wait &&
            areas[area].lets_wait_on) {
            chosen[index] = area;
            staying |= (uint64_t)1 << (index - first);
        }
    }
    return staying;
}

/* Fetches what 64 agents in the news will need, and returns those who repeat an action. */
static uint64_t look_ahead(const departures *departures, size_t first) {
    const news *news = departures->news;
    const visitor *visitors = visitor_at(departures->places, 0);
    const uint32_t *visited = visited_area_at(departures->places, 0);
    size_t count = MIN(64, news->count - first);
    uint64_t repeating = departures->places->has_waits ? find_repeating(news, first, count) : 0;
    const places *places = departures->places;
    for (size_t index = first; places->has_assignments && index < first + count; index++)
        if (news->begun[index] != THRONG_NONE &&
            places->domain->actions[news->begun[index]].target != THRONG_NONE)
            __builtin_prefetch(target_at(places, news_row(news, index),
                                         places->domain->actions[news->begun[index]].target));
    if (news_row(news, first + count - 1) - news_row(news, first) < 4 * count)
        return repeating; /* The processor foresees so dense a run. */
    for (size_t index = first; index < first + count; index++)
        __builtin_prefetch(&visited[news_row(news, index)]);
    FOR_BITS(index, first, ~repeating & lowest_bits(count)) {
        __builtin_prefetch(&visitors[news_row(news, index)]);
        __builtin_prefetch(&visitors[news_row(news, index)].since + 1);
    }
    return repeating;
}

/* The rest of those 64 agents, by what must be done for them. */
typedef struct sorting {
    uint64_t serving, travelling, queueing, going, by_load;
    uint64_t placed;   /* They have their areas already, as targets or by assignment. */
    uint64_t assigned; /* Their areas have counted them too. */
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
        sorted.serving |= bit & -(uint64_t)(stage == IN_SERVICE);
        sorted.travelling |= bit & -(uint64_t)(stage == TRAVELLING);
        sorted.queueing |= bit & -(uint64_t)(stage == IN_QUEUE);
        sorted.going |= bit & -(begins & (open->count > 0));
        sorted.by_load |= bit & -(begins & open->is_chosen_by_load);
    }
    return sorted;
}

/* Takes those who have nothing to choose out of the others. */
static void sort_out_placed(const departures *departures, const area_worker *own, size_t first,
                            uint64_t leaving, sorting *sorted) {
    const places *places = departures->places;
    FOR_BITS(i, 0, leaving) {
        uint32_t row = news_row(departures->news, first + i);
        uint32_t action = departures->news->begun[first + i];
        visitor *visitor = visitor_at(places, row);
        referent aim = action == THRONG_NONE ? 0 : aim_of(places, row, action);
        if (!visitor->is_assigned && aim == 0)
            continue;
        places->chosen.items[first + i] =
            visitor->is_assigned ? visitor->area : area_of_referent(places, aim);
        __builtin_prefetch(&places->centres[places->chosen.items[first + i]]);
        prefetch_counts(places, own, places->chosen.items[first + i]);
        prefetch_counts(places, own, visitor->area);
        sorted->placed |= bit_mask(i);
        sorted->assigned |= (uint64_t)visitor->is_assigned << i;
    }
    sorted->going &= ~sorted->placed;
    sorted->by_load &= ~sorted->placed;
}

/* One who is at a limited area at once need not go through the calendar, unless its queue node is
 * still in a line that it has just left. Returns whether it has arrived. */
static bool start_travel(const places *places, area_worker *own, uint32_t row, bool was_in_line,
                         uint64_t random_bits) {
    visitor *visitor = visitor_at(places, row);
    visitor->since = places_now(places);
    if (places->travel_is_reported || awaits_host(places, row))
        return false;
    uint32_t ticks = places_travel_ticks(places, row, 0, random_bits);
    if (ticks > 0 || was_in_line || is_free(places, visitor->area)) {
        set_arrival_tick(places, row, (visitor->since + ticks) & CLOCK_MASK);
        return false;
    }
    move_to_area(places, visitor);
    join_arrivals(places, own, row, visitor->area);
    return true;
}

/* Sends off those of 64 agents in the news who are `going`, to the areas that they have chosen.
 * Returns how many have arrived already. Travel has a loop of its own, so that divisions overlap.
 */
static uint32_t send_off(const departures *departures, area_worker *own, size_t first,
                         uint64_t going, uint64_t were_in_line, const uint64_t draws[64]) {
    const places *places = departures->places;
    const news *news = departures->news;
    FOR_BITS(i, 0, going) {
        uint32_t row = news_row(news, first + i), area = places->chosen.items[first + i];
        places_head_for(places, row, news->begun[first + i], area);
        /* The crowd has timed a wait as if it began at once. A row that has moved is marked. */
        places->columns->due[row] = NEVER;
        __builtin_prefetch(is_somewhere(visitor_at(places, row)->at) || !places->has_lines
                               ? (const void *)arrival_tick_at(places, row)
                               : queue_node_at(places, row),
                           1);
        own->digest += draws[i] * (area + 1);
    }
    uint32_t arrived = 0;
    FOR_BITS(i, 0, going)
        arrived +=
            start_travel(places, own, news_row(news, first + i), were_in_line >> i & 1, draws[i]);
    return arrived;
}

static void choose_freely(const departures *departures, area_worker *own, size_t index,
                          uint64_t random_bits) {
    const places *places = departures->places;
    uint32_t action = departures->news->begun[index];
    const open_areas *open = &places->open_areas[action];
    uint32_t area = places->chosen.items[index] =
        open->is_drawn_evenly
            ? draw_evenly(open, random_bits)
            : places_choose(places, news_row(departures->news, index), action, random_bits);
    counts_to_change(places, own, area)->travelling++;
}

/* Each sort of agent has its own loop, as a branch on the sort would be mispredicted. `found`
 * counts what is left for later passes. */
static departure_marks depart_some(departures *found, area_worker *own, size_t first,
                                   uint64_t repeating) {
    const places *places = found->places;
    const news *news = found->news;
    uint64_t all = lowest_bits(MIN(64, news->count - first));
    memset(places->chosen.items + first, 0xFF, 64 * sizeof *places->chosen.items);
    uint64_t staying = repeating ? find_staying(found, first, repeating) : 0;
    sorting sorted = sort_out(found, first, all & ~staying);
    if (places->has_assignments)
        sort_out_placed(found, own, first, all & ~staying, &sorted);
    FOR_BITS(index, first, sorted.serving)
        end_service(places, own, news_row(news, index));
    FOR_BITS(index, first, sorted.travelling)
        places_end_travel(places, own, news_row(news, index));
    FOR_BITS(index, first, sorted.queueing) {
        give_up_line(found, index);
        found->leaving_lines++;
    }
    FOR_BITS(index, first, claim_at(places, 0) ? all : 0)
        release_if_done(found, own, index);
    uint64_t going = sorted.going & ~sorted.by_load, draws[64];
    FOR_BITS(i, 0, going)
        choose_freely(found, own, first + i, draws[i] = random_bits_at(found, first + i));
    FOR_BITS(i, 0, sorted.placed)
        draws[i] = random_bits_at(found, first + i);
    FOR_BITS(index, first, sorted.placed & ~sorted.assigned)
        counts_to_change(places, own, places->chosen.items[index])->travelling++;
    found->arrived += send_off(found, own, first, going | sorted.placed, sorted.queueing, draws);
    found->staying += staying ? count_bits(staying) : 0;
    found->choosing += sorted.by_load ? count_bits(sorted.by_load) : 0;
    return (departure_marks){staying, sorted.by_load, 0};
}

static __attribute__((flatten)) void depart_freely(void *context, size_t begin, size_t end,
                                                   uint32_t worker) {
    departures *all = context, own = {all->places, all->news, .salt = all->salt};
    const places *places = all->places;
    uint64_t next = look_ahead(&own, begin * 64);
    for (size_t word = begin; word < end; word++) {
        uint64_t repeating = next;
        next = word + 1 < end ? look_ahead(&own, (word + 1) * 64) : 0;
        places->marks.items[word] =
            depart_some(&own, &places->workers[worker], word * 64, repeating);
    }
    add_in_pass(places->team, &all->staying, own.staying);
    add_in_pass(places->team, &all->leaving_lines, own.leaving_lines);
    add_in_pass(places->team, &all->choosing, own.choosing);
    add_in_pass(places->team, &all->places->arrival_count, own.arrived);
}

static void list_staying_words(void *context, size_t begin, size_t end, uint32_t worker) {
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

static void list_staying(departures *departures) {
    places *places = departures->places;
    FOR_EACH(marks, places->marks) {
        marks->first_visit = places->visits.count;
        places->visits.count += count_bits(marks->staying);
    }
    parallel_for(places->team, places->marks.count, departures->staying, list_staying_words,
                 departures);
}

/* Brings the lines and the loads up to date, for those who are about to choose. */
static void take_in_departures(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const departures *departures = context;
    const places *places = departures->places;
    const word_bits *words = places->changed.listed + begin;
    FOR_ARRAY(changed, words, departures->leaving_lines > 0 ? end - begin : 0)
        FOR_BITS(area, (size_t)changed->word * 64, changed->mask)
            unlink_leavers(places, (uint32_t)area);
    if (departures->choosing > 0)
        loads_refresh(places, words, end - begin);
}

/* Lists the choosers in order of spawning, if order matters: to keep groups together, or because
 * some choose in turn. */
static const keyed *list_choosers(const departures *departures, uint32_t next_number) {
    const places *places = departures->places;
    const news *news = departures->news;
    keyed *next = places->deferred.items;
    bool is_order_needed = places->venue->has_groups;
    for (size_t word = 0; word < places->marks.count; word++)
        FOR_BITS(index, word * 64, places->marks.items[word].choosing) {
            *next++ = (keyed){(uint32_t)(news->agents[index] >> 32) - next_number,
                              news_row(news, index), (uint32_t)index};
            is_order_needed |= !places->open_areas[news->begun[index]].loads;
        }
    return is_order_needed ? sort_keyed(places->deferred.items, places->chooser_count)
                           : places->deferred.items;
}

static bool follows_leader(const departures *departures, const keyed *first, const keyed *next) {
    return departures->places->venue->has_groups && next > first &&
           same_group(departures->places, next->row, next[-1].row) &&
           departures->news->begun[next->index] == departures->news->begun[next[-1].index];
}

/* The loads have counted the first pick, and must be put right if the agent takes another. */
static uint32_t choose_least_loaded(const departures *departures, const keyed *chooser,
                                    area_loads *loads) {
    places *places = departures->places;
    uint32_t area = loads_choose(places, loads, departures->salt);
    if (!places->distances.free_passes)
        return area;
    note_change(places, area);
    return places_avoid_free_passes(places, chooser->row, departures->news->begun[chooser->index],
                                    0, random_bits_at(departures, chooser->index), area);
}

/* Each party sees the choices of those before it, or they would all pick the same short line. */
static void choose_by_load(const departures *departures, const keyed *choosers) {
    places *places = departures->places;
    const uint32_t *begun = departures->news->begun;
    uint32_t *chosen = places->chosen.items, count = places->chooser_count;
    FOR_ARRAY(next, choosers, count) {
        area_loads *loads = places->open_areas[begun[next->index]].loads;
        if (loads)
            loads->choosers += !follows_leader(departures, choosers, next);
    }
    places->round++;
    FOR_ARRAY(next, choosers, count) {
        uint32_t action = begun[next->index], *area = &chosen[next->index];
        area_loads *loads = places->open_areas[action].loads;
        if (follows_leader(departures, choosers, next))
            *area = chosen[next[-1].index];
        else if (loads)
            *area = choose_least_loaded(departures, next, loads);
        else
            *area = places_choose_in_turn(places, next->row, action, 0,
                                          random_bits_at(departures, next->index));
        places->counts[*area].travelling++;
    }
}

static __attribute__((flatten)) void send_off_choosers(void *context, size_t begin, size_t end,
                                                       uint32_t worker) {
    const departures *departures = context;
    const places *places = departures->places;
    uint32_t arrived = 0;
    for (size_t word = begin; word < end; word++) {
        uint64_t choosing = places->marks.items[word].choosing, draws[64];
        FOR_BITS(i, 0, choosing) {
            draws[i] = random_bits_at(departures, word * 64 + i);
            note_change(places, places->chosen.items[word * 64 + i]);
        }
        arrived += send_off(departures, &places->workers[worker], word * 64, choosing, 0, draws);
    }
    add_in_pass(places->team, &departures->places->arrival_count, arrived);
}

static departures departures_of(places *places, const news *news) {
    return (departures){places, news, .salt = salt_for(places->seed, FOR_AREA, places->tick)};
}

bool places_depart(places *places, const news *news) {
    memory *memory = places->arena.memory;
    size_t words = words_for(news->count);
    places->visits.count = places->marks.count = places->chosen.count = 0;
    if (!VECTOR_RESERVE(memory, &places->chosen, news->count + 64) ||
        !VECTOR_RESERVE(memory, &places->deferred, places->queued > 0 ? news->count : 0) ||
        !VECTOR_RESERVE(memory, &places->visits, places->has_waits ? news->count + 1 : 1) ||
        !VECTOR_RESERVE(memory, &places->marks, words) || !places_reserve_pending(places) ||
        (places->has_lines && !places_add_queue_nodes(places)))
        return false;
    if (words == 0)
        return true;
    places->marks.count = words;
    places->chosen.count = news->count;

    departures departures = departures_of(places, news);
    parallel_for(places->team, words, news->count, depart_freely, &departures);
    places_add_pending(places);
    places->queued -= departures.leaving_lines;
    places->chooser_count = departures.choosing;
    if (departures.staying > 0)
        list_staying(&departures);
    if (departures.leaving_lines + departures.choosing > 0)
        parallel_for(places->team, places_list_changes(places), news->count, take_in_departures,
                     &departures);
    return true;
}

bool places_depart_by_load(places *places, const news *news, uint32_t next_number) {
    if (places->chooser_count == 0)
        return true;
    if (!VECTOR_RESERVE(places->arena.memory, &places->deferred, (size_t)2 * places->chooser_count))
        return false;
    departures departures = departures_of(places, news);
    choose_by_load(&departures, list_choosers(&departures, next_number));
    parallel_for(places->team, places->marks.count, places->chooser_count, send_off_choosers,
                 &departures);
    places_add_pending(places);
    places->chooser_count = 0;
    return true;
}
