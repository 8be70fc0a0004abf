/* Each area that has changed takes a turn: it serves from its line, and then takes in those who
 * have arrived, in order of spawning. Turns run in parallel. Only those who are turned away depend
 * on other areas, so they choose again afterwards, one by one. */
#include "places/admission.h"
#include "places/assignment.h"
#include "places/changes.h"
#include "places/choice.h"
#include "places/travel.h"

#include <string.h>

/* With fewer words of changed areas than this, each area of a busy tick is a piece of its own. */
enum { MANY_WORDS = 64, BUSY_ARRIVALS = 256 };

/* Until a party that was turned away has chosen again, its visits have its size in their flags. */
enum { PARTY_SIZE_SHIFT = 16 };

typedef struct service_pass {
    places *places;
    const uint64_t *globals;
    uint64_t salt;
    uint32_t next_number;
    unsigned piece_shift; /* A word of changed areas is 2 to this power pieces. */
    /* How much of `unjoined_visits` and of `deferred` the pieces have taken. */
    uint32_t visits_taken, sorting_taken;
    uint32_t queued; /* What they have added to the lines, which may wrap. */
} service_pass;

static void receive_party(area_turn *turn, const keyed *members, uint32_t size) {
    const places *places = turn->places;
    uint32_t priority = places_priority(places, members->row, turn->area);
    /* A crew gathers in line. Turning a member away would leave the others there for ever. */
    bool is_crew = needs_crew(places, members->row);
    bool has_turn = !is_crew && is_next(places, turn->area, priority, size);
    if (!has_turn && !is_crew && is_line_full(places, turn->area)) {
        places->histories[turn->area].record.turned_away += size;
        FOR_ARRAY(member, members, size)
            list_visit(turn, member->row, size << PARTY_SIZE_SHIFT);
        return;
    }
    bool served = has_turn && has_reached_area(places, members->row);
    FOR_ARRAY(member, members, size) {
        list_visit(turn, member->row, THRONG_ENTERED | (served ? THRONG_SERVED : THRONG_QUEUED));
        if (served)
            continue;
        visitor *visitor = visitor_at(places, member->row);
        visitor->stage = IN_QUEUE;
        visitor->priority = priority;
        visitor->since = places_now(places);
        places_join_line(places, member->row);
    }
    if (served)
        admit(turn, size);
}

static bool returns_to_claim(const area_turn *turn, uint32_t row) {
    return claimed_area(turn->places, row) == turn->area && turn->places->areas[turn->area].open &&
           !needs_crew(turn->places, row);
}

static bool come_together(const area_turn *turn, uint32_t a, uint32_t b) {
    const places *places = turn->places;
    return same_group(places, a, b) && !places->venue->areas[turn->area].serves_singly &&
           visitor_at(places, a)->action == visitor_at(places, b)->action &&
           !returns_to_claim(turn, b);
}

/* `room` is for twice the area's arrivals. */
static void receive_arrivals(area_turn *turn, keyed *room, uint32_t next_number) {
    const places *places = turn->places;
    area_state *area = &places->areas[turn->area];
    uint32_t count = area->arrival_count;
    for (uint32_t row = area->last_arrival; row != THRONG_NONE;
         row = queue_node_at(places, row)->behind)
        room[--area->arrival_count] = (keyed){spawn_order(places, row, next_number), row, 0};
    area->last_arrival = THRONG_NONE;
    places->counts[turn->area].travelling -= count;

    const keyed *next = count > 1 ? sort_keyed(room, count) : room, *end = next + count;
    for (uint32_t size; next < end; next += size) {
        size = 1;
        if (returns_to_claim(turn, next->row)) {
            list_visit(turn, next->row, THRONG_ENTERED | THRONG_SERVED);
            seat_owner(turn, next->row);
            continue;
        }
        while (next + size < end && size < THRONG_MAX_GROUP &&
               come_together(turn, next->row, next[size].row))
            size++;
        receive_party(turn, next, size);
    }
}

static inline bool may_admit(const places *places, uint32_t index) {
    const area_state *area = &places->areas[index];
    return area->queue > 0 && (area->may_hold_owners || has_room(places, index, 1));
}

static void take_turn(const service_pass *pass, area_turn *turn, keyed *room) {
    const area_state *area = &turn->places->areas[turn->area];
    if (may_admit(turn->places, turn->area))
        admit_from_lines(turn);
    if (area->arrival_count > 0) {
        receive_arrivals(turn, room, pass->next_number);
        if (turn->places->venue->has_crews && may_admit(turn->places, turn->area))
            admit_from_lines(turn);
    }
    if (area->queue > 0 && turn->places->venue->areas[turn->area].batch_least > 0)
        admit_batch(turn, pass->globals);
}

static word_bits areas_of_piece(const service_pass *pass, size_t piece) {
    word_bits areas = pass->places->changed.listed[piece >> pass->piece_shift];
    areas.mask &= pass->piece_shift > 0 ? bit_mask(piece) : UINT64_MAX;
    return areas;
}

static inline __attribute__((always_inline)) void prefetch_front(const places *places,
                                                                 uint32_t area) {
    uint32_t row = places_front(places, area, MOST_PRIORITIES);
    const columns *columns = places->columns;
    prefetch_for_service(places, row);
    __builtin_prefetch(queue_node_at(places, row), 1);
    if (!columns->attached[SLOT_DELAYS].items)
        return;
    __builtin_prefetch((const delay *)columns->attached[SLOT_DELAYS].items + row, 1);
    __builtin_prefetch((const uint32_t *)columns->attached[SLOT_JOURNEYS].items + row);
}

/* The room that some turns need. */
typedef struct turn_sizes {
    uint32_t queued, arrivals, most_arrivals;
} turn_sizes;

/* Notes which areas have anything to do in a turn, and starts to fetch what they will read. */
static turn_sizes plan_turns(const service_pass *pass, size_t begin, size_t end) {
    const places *places = pass->places;
    turn_sizes sizes = {0};
    for (size_t piece = begin; piece < end; piece++) {
        word_bits areas = areas_of_piece(pass, piece);
        size_t first = (size_t)areas.word * 64;
        uint64_t with_lines = 0, turns = 0;
        FOR_BITS(bit, 0, areas.mask) {
            with_lines |= (uint64_t)(places->areas[first + bit].queue > 0) << bit;
            turns |= (uint64_t)(places->areas[first + bit].arrival_count > 0) << bit;
        }
        FOR_BITS(area, first, with_lines)
            if (may_admit(places, (uint32_t)area)) {
                prefetch_front(places, (uint32_t)area);
                turns |= bit_mask(area);
            }
        FOR_BITS(index, first, turns) {
            const area_state *area = &places->areas[index];
            if (area->arrival_count > 0)
                __builtin_prefetch(queue_node_at(places, area->last_arrival), 1);
            sizes.queued += area->queue;
            sizes.arrivals += area->arrival_count;
            sizes.most_arrivals = MAX(sizes.most_arrivals, area->arrival_count);
        }
        places->pieces.items[piece] = (listed_visits){.turns = turns};
    }
    return sizes;
}

/* Each job lists its visits in one stretch, as its first piece. */
static void serve_pieces(void *context, size_t begin, size_t end, uint32_t worker) {
    service_pass *pass = context;
    const places *places = pass->places;
    turn_sizes sizes = plan_turns(pass, begin, end);
    /* One who arrives may join the line, and leave it in a batch. */
    listed_visits listed = {
        .first = add_in_pass(places->team, &pass->visits_taken, sizes.queued + 2 * sizes.arrivals)};
    keyed *room = places->deferred.items +
                  add_in_pass(places->team, &pass->sorting_taken, 2 * sizes.most_arrivals);
    throng_visit *visits = places->unjoined_visits.items + listed.first;
    area_turn turn = {places, 0, pass->salt, visits};
    uint32_t queued = 0;
    for (size_t piece = begin; piece < end; piece++) {
        size_t first = (size_t)areas_of_piece(pass, piece).word * 64;
        FOR_BITS(area, first, places->pieces.items[piece].turns) {
            turn.area = (uint32_t)area;
            take_turn(pass, &turn, room);
            queued += places->areas[area].queue;
        }
    }
    add_in_pass(places->team, &pass->queued, queued - sizes.queued);
    listed.count = (uint32_t)(turn.next_visit - visits);
    FOR_ARRAY(visit, visits, listed.count) {
        if (visit->flags >> PARTY_SIZE_SHIFT)
            listed.has_turned_away = true;
        else
            places->workers[worker].digest += visit_hash(places, pass->salt, *visit);
    }
    places->pieces.items[begin] = listed;
}

static void send_elsewhere(const service_pass *pass, throng_visit *visits, uint32_t size) {
    places *places = pass->places;
    uint32_t leader = visit_row(visits), action = visitor_at(places, leader)->action;
    uint64_t random_bits = draw(~pass->salt, key_at(places->columns, leader));
    const struct action *rules = &places->domain->actions[action];
    /* Neither a target nor the host's choice is the agent's to change. */
    uint32_t other = rules->target != THRONG_NONE || rules->asks_host
                         ? THRONG_NONE
                         : places_choose_in_turn(places, leader, action, size, random_bits);
    FOR_ARRAY(visit, visits, size) {
        uint32_t row = visit_row(visit);
        places_give_back(places, row);
        if (other == THRONG_NONE || !places_can_take(places, row, action, other)) {
            clear_visit(places, row);
            visit->flags = THRONG_TURNED_AWAY;
        } else {
            places_take(places, row, action, other);
            counts_to_change(places, places->workers, other)->travelling++;
            places_head_for(places, row, action, other);
            places_time_travel(places, row, 1, random_bits);
            *visit = (throng_visit){visit->agent, other, THRONG_DIVERTED};
        }
        places->workers[0].digest += visit_hash(places, pass->salt, *visit);
    }
}

static void join_pieces(const service_pass *pass, size_t count) {
    places *places = pass->places;
    places->round++;
    FOR_ARRAY(piece, places->pieces.items, count) {
        if (piece->count == 0)
            continue;
        throng_visit *visits = places->visits.items + places->visits.count;
        memcpy(visits, places->unjoined_visits.items + piece->first, piece->count * sizeof *visits);
        places->visits.count += piece->count;
        FOR_ARRAY(visit, visits, piece->has_turned_away ? piece->count : 0)
            if (visit->flags >> PARTY_SIZE_SHIFT)
                send_elsewhere(pass, visit, visit->flags >> PARTY_SIZE_SHIFT);
    }
}

static void wake_areas(places *places, bool flipped) {
    if (find_due_items(&places->wakes, places->tick))
        FOR_DUE_ITEMS(area, &places->wakes)
            note_change(places, (uint32_t)area);
    FOR_ARRAY(area, places->awaiting_globals.items, flipped ? places->awaiting_globals.count : 0)
        note_change(places, *area);
}

bool places_serve(places *places, const uint64_t *globals, bool flipped, uint32_t next_number) {
    memory *memory = places->arena.memory;
    wake_areas(places, flipped);
    size_t arrivals = places->arrival_count, most_visits = places->queued + 2 * arrivals;
    size_t words = most_visits > 0 ? places_list_changes(places) : 0;
    if (words == 0)
        return true;
    service_pass pass = {places, globals, service_salt(places), next_number,
                         .piece_shift = words < MANY_WORDS && arrivals >= BUSY_ARRIVALS ? 6 : 0};
    size_t pieces = words << pass.piece_shift;
    if (!VECTOR_RESERVE(memory, &places->visits, places->visits.count + most_visits) ||
        !VECTOR_RESERVE(memory, &places->unjoined_visits, most_visits) ||
        !VECTOR_RESERVE(memory, &places->deferred, 2 * arrivals + 1) ||
        !VECTOR_RESERVE(memory, &places->pieces, pieces))
        return false;
    parallel_for(places->team, pieces, arrivals + places->chosen.count, serve_pieces, &pass);
    places->queued = (uint32_t)places->queued + pass.queued;
    places->arrival_count = 0;
    join_pieces(&pass, pieces);
    return true;
}
