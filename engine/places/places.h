/* Where actions happen. An agent that begins one with areas picks an area, travels, perhaps queues,
 * and is served; then this layer says when the action is due. It knows nothing of plans.
 *
 * After the agents have moved, a tick has them depart, receives arrivals and serves lines. The
 * passes go by agent for whatever only adds to counts, and by area for whatever depends on order.
 * A tick looks only at the areas that have changed in it. */
#ifndef PLACES_PLACES_H
#define PLACES_PLACES_H

#include "base/assert.h"
#include "base/index_set.h"
#include "base/multimap.h"
#include "base/shared_writes.h"
#include "base/sort.h"
#include "crowd/columns.h"
#include "crowd/item_calendar.h"
#include "crowd/news.h"
#include "places/area_state.h"
#include "places/open_areas.h"
#include "places/row_ranges.h"
#include "places/venue.h"
#include "places/visitor.h"

#include <stdalign.h>

/* What a host's areas call for, which the scenario's may not: the places and their columns, the
 * column of claims, and agents who give up. */
typedef uint32_t area_needs;
enum { NEEDS_PLACES = 1 << 0, NEEDS_CLAIMS = 1 << 1, NEEDS_PATIENCE = 1 << 2 };

/* All zeros until a host changes an area; see area_objects.h. */
typedef struct area_objects {
    struct area_object *items; /* For each area. */
    bool owns_venue;           /* The venue's `areas` are no longer the scenario's. */
    size_t line_capacity;
    uint32_t first_free, last_free, free_count; /* The slots for reuse, from the oldest. */
    uint32_t name_count;
    index_set names; /* The created areas that have one. */
    VECTOR(uint32_t) moved;
} area_objects;

/* Each area is listed at most once, so there is always room. */
typedef struct area_set {
    uint64_t *bits;
    uint32_t *items;
    uint32_t count;
} area_set;

/* What became of 64 agents in the news. */
typedef struct departure_marks {
    uint64_t staying, choosing; /* The second are those who choose by load. */
    size_t first_visit;         /* Where the visits of those who stay are listed. */
} departure_marks;

/* What one piece of a pass has listed, before the pieces' lists are joined. */
typedef struct listed_visits {
    uint32_t first, count;
    bool has_turned_away;
    uint64_t turns; /* In a pass by area, a bit for each of the piece's areas that takes a turn. */
} listed_visits;

/* Rows, linked from the last back to the first. */
typedef struct arrival_chain {
    uint32_t first, last, count;
} arrival_chain;

typedef struct pending_change {
    headcounts counts;
    arrival_chain arrivals;
    uint32_t area_plus_one;
} pending_change;

/* In a shared pass, a worker keeps its changes to areas to itself, so that workers do not contend
 * for cache lines. An area's slot is its index, modulo the number of slots. */
typedef struct area_worker {
    alignas(CACHE_LINE) uint64_t digest;
    pending_change *pending;
    uint64_t *has_pending; /* A bit for each slot. */
    size_t pending_count;
} area_worker;

/* The areas that have changed since the last tick ended. */
typedef struct changed_areas {
    uint64_t *bits;
    uint64_t *words;   /* A bit for each word of `bits` that has any. */
    word_bits *listed; /* The words, as places_list_changes last found them. */
} changed_areas;

/* The crews that still lack members; see crews.h. */
typedef struct crews {
    VECTOR(struct partial_crew) partial;
    uint32_t unused;
    uint32_t *counts;  /* By action. */
    uint32_t *of_area; /* The first link. */
} crews;

/* Saved as it is, so it has no padding. */
typedef struct failed_area {
    uint64_t until;
    throng_agent agent;
    uint32_t area, unused; /* An id, which no later area will have. */
} failed_area;

typedef struct failed_areas {
    VECTOR(failed_area) list;
    multimap by_row;    /* Gives indices in the list. */
    uint64_t last_tick; /* None counts from this tick on. */
} failed_areas;

/* An array with an item for each area. An edit moves a whole world, so its pointer is found by its
 * offset from the `places`. */
typedef struct area_array {
    ptrdiff_t offset;
    uint32_t item_size;
    int blank;
} area_array;

/* A created area's id is this bit, then its slot's generation, and then its slot. */
#define CREATED_AREA (UINT32_C(1) << 31)
enum { SLOT_BITS = 21, SLOT_MASK = (1 << SLOT_BITS) - 1 };

/* Told of an area whose count of agents may have changed, as of `tick`. Any worker may call it. */
typedef struct count_hook {
    void (*on_count)(void *context, uint32_t area, uint64_t tick);
    void *context;
} count_hook;

/* Told of an agent whose visit is ended, or whose position or speed is set, other than by a move.
 */
typedef struct visit_hook {
    void (*on_change)(const void *context, uint32_t row);
    const void *context;
} visit_hook;

typedef bool visitor_test(const void *context, uint32_t row);

/* For a layer that knows the real way, and the real crowd. */
typedef struct distance_source {
    /* In metres; infinite if there is no way. */
    double (*distance)(const void *context, uint32_t row, uint32_t area);
    /* The seconds that the crowd on the way to an area will cost one more. */
    double (*hold_up)(const void *context, uint32_t row, uint32_t area);
    /* How many ticket gates the choice of an area would let the agent pass unserved. May be null.
     */
    uint32_t (*free_passes)(const void *context, uint32_t row, uint32_t action, uint32_t area);
    /* One who has joined a queue may still be far from the area, or even cut off from it. */
    visitor_test *has_reached, *has_way;
    const void *context;
    const double *densities; /* People a square metre, around each area. */
    bool is_divided;         /* From some places, some areas are in reach and others are not. */
} distance_source;

typedef struct places {
    const venue *venue;
    const domain *domain;
    const struct crowd *crowd; /* For the formulas of actions. */
    columns *columns;
    const kernels *kernels;
    team *team;
    arena arena;
    uint64_t seed;
    double tick_seconds;
    bool travel_is_reported; /* It ends by places_arrive, and not by the clock. */
    bool is_walked;          /* A floor will set `distances`. */
    distance_source distances;
    count_hook count_hook;
    visit_hook visit_hook;

    uint64_t tick;   /* The tick under way, or the next. */
    venue own_venue; /* What `venue` points to. */
    VECTOR(area_array) arrays;
    uint32_t area_capacity; /* The items of each of those arrays. */
    uint32_t *ids;          /* Null until an area is created. */
    area_objects objects;
    area_state *areas;
    /* These two are copies, which are small enough to stay in the cache. */
    vec *centres;
    uint64_t *unhindered; /* An area that has this bit is free, and has nobody in line. */
    area_history *histories;
    headcounts *counts;
    line *lines;
    size_t queued; /* Agents in all the lines. */
    changed_areas changed;
    item_calendar wakes;               /* When an area may serve its line without changing first. */
    VECTOR(uint32_t) awaiting_globals; /* The areas whose batches leave on a global. */
    uint64_t *roomless;                /* A bit for each area that has no places. */
    uint64_t *turning_out;             /* A bit for each that turns_out. */
    area_set closing; /* Those that have closed or lost their places, until that is taken in. */

    open_areas *open_areas; /* For each action. */
    numbers stale_actions;
    area_trees trees;
    uint64_t round; /* The round goes up whenever a load may have fallen. */
    struct load_block *load_blocks;
    row_ranges *visitor_ranges;
    uint64_t *searched_areas; /* A bit for each. They are zeros between searches. */

    uint32_t *holders; /* This and the next two are for each area, if the scenario needs them. */
    row_ranges *holder_ranges;
    struct stock_level *stock;
    crews crews;
    failed_areas failures;

    uint32_t roomless_count;
    bool may_send_on; /* An action has come to be able to serve those who wait at roomless areas. */
    bool open_areas_are_stale;
    bool has_waits;       /* Some action that has areas is a wait. */
    bool tracks_visitors; /* The visitor ranges are kept only once it is known that they are needed.
                           */
    bool has_lines;       /* Some area has not been free, so the agents need their queue nodes. */
    bool has_aims;        /* Some target has named an agent or an object. */
    bool has_assignments; /* The agents who depart in this tick may have their areas already. */

    area_worker *workers;
    uint32_t pending_slots;  /* A power of two, or 0 with one worker. */
    VECTOR(uint32_t) chosen; /* The area of each agent in the news. */
    VECTOR(throng_visit) visits;

    /* Scratch for one phase. */
    VECTOR(departure_marks) marks;
    VECTOR(listed_visits) pieces;
    VECTOR(throng_visit) unjoined_visits;
    VECTOR(keyed) deferred;
    VECTOR(uint32_t) found_visitors;
    uint32_t chooser_count, arrival_count; /* Of those who are left for a later phase. */
} places;

/* places.c. Calls that return a bool give false if memory ran out, having changed nothing. Set the
 * fields up to `tick` first; on failure, too, the caller releases. */
bool places_init(places *places);
void places_release(places *places);
/* Puts a blank area in the state that its definition gives. */
void places_start_area(places *places, uint32_t area);
/* The next tick will see to those who must leave the area. */
void places_note_closing(places *places, uint32_t area);
void places_set_open(places *places, uint32_t area, bool open);
void places_set_capacity(places *places, uint32_t area, uint32_t capacity);
/* Gives the agents their queue nodes, unless they have them. */
bool places_add_queue_nodes(places *places);
/* Room for the news of this many agents. The last events end. */
bool places_reserve(places *places, size_t agents);
/* Room for the busiest tick that they can have, in which all leave a line or join one. */
bool places_reserve_for_peak(places *places, size_t agents);
uint64_t places_digest(const places *places);
/* Asserts that the counts and lines agree with the columns, between ticks. */
void places_validate(const places *places);

/* area_arrays.c. The first allocates an array with an item for each area, whose bytes start as
 * `blank` for each new area. The places grow and release it. Its pointer is at `address`, which
 * must lie in the same object as they do. */
bool places_add_array(places *places, void *address, size_t item_size, int blank);
bool places_init_arrays(places *places);
bool places_grow_arrays(places *places, uint32_t capacity);
void places_blank_area(const places *places, uint32_t area);
void places_release_arrays(places *places);

/* ids.c: turns the areas in `chosen` and `visits` into ids, once the tick is done with them. */
void places_show_ids(places *places);

/* records.c. The first ends a tick: it records the areas that have changed, and says when each is
 * next to be looked at. */
void places_end_tick(places *places);
area_record places_record(const places *places, uint32_t area);
void places_restart_records(places *places);
/* The first tick in which an area has anything to do if no agent comes or goes; or NO_TICK. */
uint64_t places_next_busy_tick(places *places);

/* visitors.c: lists in `found_visitors` those who are at these areas or on their way.
 * Those in one word of rows come together. */
bool places_find_visitors(places *places, const uint32_t *areas, size_t count);
void places_track_visitors(places *places);
/* For a world that owns its venue. */
void places_release_claims_at(places *places, uint32_t area);
void places_note_visitor(const places *places, uint32_t row, uint32_t area);

/* open_areas.c. The third takes in the openings and closings, before anyone chooses. Its caller
 * then empties `stale_actions`. */
bool places_init_open_areas(places *places);
void places_release_open_areas(places *places);
void places_refresh_open_areas(places *places);
/* Takes in that is_candidate may have changed for the area. An action whose areas vary sees that at
 * once, in logarithmic time, and any other in the next tick. It allocates nothing. */
void places_update_candidate(places *places, uint32_t area);
/* The same for a change of holders, stock or crews, which only actions that vary can depend on. */
void places_update_share(places *places, uint32_t area);
/* From now on the action's areas vary. That changes which area each draw gives. It cannot fail if
 * the trees have room for the action's areas. */
bool places_let_vary(places *places, uint32_t action);
/* All of the area's actions must vary. The first needs room for a leaf for each. */
void places_add_to_trees(places *places, uint32_t area);
void places_remove_from_trees(places *places, uint32_t area);
/* Makes even draws among areas that vary quicker, if this many agents are about to choose. */
void places_expect_draws(places *places, size_t agents);

/* area_tree.c: the action's next area, open or not, or THRONG_NONE after the last. */
uint32_t places_next_area(const places *places, uint32_t action, uint32_t *cursor);
#define FOR_AREAS_OF(area, places, action)                                                         \
    for (uint32_t area##_cursor = THRONG_NONE, (area);                                             \
         ((area) = places_next_area(places, action, &area##_cursor)) != THRONG_NONE;)

/* assignment.c. The first comes before the areas are started. The last says whether an agent
 * without a target could get the room and the goods that the action needs there. */
bool places_init_shares(places *places);
bool places_let_shares_vary(places *places);
bool places_has_share_left(const places *places, uint32_t action, uint32_t area);

/* departures.c: ends the visits of those whose action has ended, and sends off those who began one.
 */
bool places_depart(places *places, const news *news);
/* Then sends off those who choose by load. */
bool places_depart_by_load(places *places, const news *news, uint32_t next_number);

/* travel.c */
void places_time_travel(const places *places, uint32_t row, uint32_t least_ticks,
                        uint64_t random_bits);
void places_remove(places *places, uint32_t row);
/* Ends any visit at once. The agent keeps any seat that it has. */
void places_end_visit(places *places, uint32_t row);
/* Returns the area that has a place more for it, or THRONG_NONE. The caller counts that. */
uint32_t places_drop_claim(const places *places, uint32_t row);
void places_release_claim(const places *places, area_worker *own, uint32_t row);
/* An agent that is travelling by the clock goes on from there, at that speed. */
void places_redirect(places *places, uint32_t row, vec at, float speed);

/* arrivals.c: serves those who have reached an area that is free, and hands the rest to theirs. */
bool places_receive(places *places);
/* service.c: each area that has changed admits from its line, and takes in those who have arrived.
 * `flipped` says that some global has. */
bool places_serve(places *places, const uint64_t *globals, bool flipped, uint32_t next_number);

/* lines.c. Neither of these changes `queued`. The second takes the ticks that the agent has waited.
 */
void places_join_line(const places *places, uint32_t row);
void places_leave_line(const places *places, uint32_t row, uint32_t area, uint32_t priority,
                       uint32_t waited);
/* Adds the agent's time in line to its delay, and returns that time in ticks. */
uint32_t places_end_wait(const places *places, uint32_t row);
/* In ticks, of those who have left the area's line and of those who are still in it. */
uint32_t places_longest_wait(const places *places, uint32_t area);

/* What a host calls the area, even once it is destroyed. THRONG_NONE stays so. */
static inline uint32_t places_area_id(const places *places, uint32_t area) {
    const venue *venue = places->venue;
    return area < venue->written_count                      ? area
           : area == THRONG_NONE || area == venue->anywhere ? THRONG_NONE
                                                            : places->ids[area];
}

/* THRONG_NONE unless the id names an area that exists. The places may be all zeros. */
static inline uint32_t places_area_index(const places *places, uint32_t id) {
    const venue *venue = places->venue;
    if (!venue)
        return THRONG_NONE;
    uint32_t area = id & CREATED_AREA ? venue->first_created + (id & SLOT_MASK) : id;
    return area < venue->area_count && area != venue->anywhere &&
                   places_area_id(places, area) == id && !venue->areas[area].is_destroyed
               ? area
               : THRONG_NONE;
}

static inline visitor *visitor_at(const places *places, uint32_t row) {
    return (visitor *)places->columns->attached[SLOT_VISITORS].items + row;
}

/* The tick in which the agent's travel ends, or NEVER. */
static inline const uint32_t *arrival_tick_at(const places *places, uint32_t row) {
    return (const uint32_t *)places->columns->attached[SLOT_ARRIVAL_TICKS].items + row;
}

/* Twice the agent's area, plus 1 while it is being served in a wait; or THRONG_NONE. Most steps ask
 * only this of a visitor, and so small a column stays in the cache. */
static inline uint32_t *visited_area_at(const places *places, uint32_t row) {
    return (uint32_t *)places->columns->attached[SLOT_VISITED_AREAS].items + row;
}

static inline uint32_t visited_area_of(const places *places, const visitor *visitor) {
    return visitor->stage == NO_VISIT
               ? THRONG_NONE
               : 2 * visitor->area +
                     (visitor->stage == IN_SERVICE && places->open_areas[visitor->action].is_wait);
}

static inline void clear_visit(const places *places, uint32_t row) {
    visitor_at(places, row)->stage = NO_VISIT;
    visitor_at(places, row)->takes_place = false;
    *visited_area_at(places, row) = THRONG_NONE;
}

static inline queue_node *queue_node_at(const places *places, uint32_t row) {
    return (queue_node *)places->columns->attached[SLOT_QUEUE_NODES].items + row;
}

/* Null if no area keeps places. */
static inline claim *claim_at(const places *places, uint32_t row) {
    claim *claims = places->columns->attached[SLOT_CLAIMS].items;
    return claims ? claims + row : NULL;
}

static inline uint32_t claimed_area(const places *places, uint32_t row) {
    const claim *claim = claim_at(places, row);
    return claim ? (uint32_t)claim->area_plus_one - 1 : THRONG_NONE;
}

static inline uint32_t places_priority(const places *places, uint32_t row, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint32_t priority = 0;
    while (priority < def->priority_count &&
           !test_passes(&def->priorities[priority],
                        places->columns->words[def->priorities[priority].word][row]))
        priority++;
    return priority;
}

/* The next to be served, among priorities up to `last`; or THRONG_NONE. */
static inline uint32_t places_front(const places *places, uint32_t area, uint32_t last) {
    const line *lines = &places->lines[places->venue->areas[area].first_line];
    for (uint32_t priority = 0; priority <= last; priority++)
        if (lines[priority].front != THRONG_NONE)
            return lines[priority].front;
    return THRONG_NONE;
}

/* The number of places, which is 0 both for none and for no limit. */
static inline uint32_t place_count(const area_state *area) {
    return area->capacity == THRONG_NO_ROOM ? 0 : area->capacity;
}

static inline bool can_serve(const area_state *area) {
    return area->open && area->capacity != THRONG_NO_ROOM;
}

static inline void note_if_unhindered(const places *places, uint32_t index) {
    const area_state *area = &places->areas[index];
    (area->is_free && area->queue == 0 ? bit_set : bit_clear)(places->unhindered, index);
}

static inline bool is_free(const places *places, uint32_t area) {
    return bit_get(places->unhindered, area) || places->areas[area].is_free;
}

static inline bool turns_out(const places *places, uint32_t area) {
    return !places->areas[area].open && !places->venue->areas[area].waits_when_closed;
}

static inline size_t visitor_count(const places *places, uint32_t area) {
    return (size_t)places->counts[area].travelling + places->counts[area].serving +
           places->areas[area].queue;
}

/* An area that may be destroyed must also be able to find those who keep places there. */
static inline bool may_forget_ranges(const places *places, uint32_t area) {
    return !places->objects.owns_venue || !places->venue->areas[area].keeps;
}

static inline void add_to_set(area_set *set, uint32_t area) {
    if (!bit_get(set->bits, area))
        set->items[set->count++] = area;
    bit_set(set->bits, area);
}

static inline void empty_set(area_set *set) {
    while (set->count > 0)
        bit_clear(set->bits, set->items[--set->count]);
}

/* Whether agents may have to wait for their turn there. */
static inline bool is_limited(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    return !places->areas[area].open || places->areas[area].capacity > 0 || def->entry_gap > 0 ||
           def->batch_least > 0;
}

/* Whether the area belongs among those that an action may use now. */
static inline bool is_candidate(const places *places, const open_areas *open, uint32_t area) {
    return open->can_serve ? can_serve(&places->areas[area]) : !turns_out(places, area);
}

/* Adds to the time that the agent has lost on its journey, if journeys are timed. A wait that a new
 * goal cuts short began before that journey did. */
static inline void add_delay(const places *places, uint32_t row, double seconds) {
    delay *delays = places->columns->attached[SLOT_DELAYS].items;
    const uint32_t *starts = places->columns->attached[SLOT_JOURNEYS].items;
    if (delays)
        delays[row].seconds +=
            (float)MIN(seconds, ((uint32_t)places->tick - starts[row]) * places->tick_seconds);
}

static inline double odds_of(const places *places, uint32_t action, uint32_t area) {
    return places->open_areas[action].rule == THRONG_RANDOM ? 1 : places->venue->areas[area].weight;
}

/* The areas must be listed. */
static inline uint32_t draw_evenly(const open_areas *open, uint64_t random_bits) {
    return open->areas[random_below((uint32_t)(random_bits >> 32), open->count)];
}

static inline uint32_t places_now(const places *places) {
    return (uint32_t)places->tick & CLOCK_MASK;
}

static inline uint32_t ticks_since(const places *places, uint32_t tick) {
    return (places_now(places) - tick) & CLOCK_MASK;
}

static inline void set_arrival_tick(const places *places, uint32_t row, uint32_t tick) {
    set_tick(places->columns, SLOT_ARRIVAL_TICKS, row, tick, places_now(places));
}

static inline void places_arrive(places *places, uint32_t row) {
    set_arrival_tick(places, row, places_now(places));
}

/* Puts an agent where its travel by the clock ends. */
static inline void move_to_area(const places *places, visitor *visitor) {
    vec centre = places->centres[visitor->area];
    if (!places->travel_is_reported && is_somewhere(centre))
        visitor->at = centre;
}

/* Keeps a speed above 0, so that the agent arrives in the end. */
static inline float sensible_speed(double speed) {
    return (float)MIN(MAX(speed, 1e-3), 1e6);
}

static inline bool same_group(const places *places, uint32_t a, uint32_t b) {
    return places->venue->has_groups && key_at(places->columns, a) == key_at(places->columns, b);
}

/* Sorts by spawn number, even once the numbers have wrapped. */
static inline uint32_t spawn_order(const places *places, uint32_t row, uint32_t next_number) {
    return places->columns->numbers[row] - next_number;
}

#endif
