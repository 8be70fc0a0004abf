/* The areas as compiled. A world shares its scenario's until it creates, moves or destroys one.
 *
 * Areas have dense indices: first those written in the scenario, then `anywhere` if there is one,
 * and then a slot for each that a host has created. */
#ifndef PLACES_VENUE_H
#define PLACES_VENUE_H

#include "base/geometry.h"
#include "domain/domain.h"
#include "throng/venue.h"

#define USUAL_SPEED 1.2F /* Metres a second. */
#define ANY_LENGTH UINT32_MAX

enum { MOST_PRIORITIES = 31 };
/* More than a few areas of one action are searched as a k-d tree, down to leaves of this size. */
enum { FEW_AREAS = 16, LEAF_AREAS = 8 };

typedef LIST(uint32_t) numbers;

/* What every visit reads comes first, in one cache line. */
typedef struct area_def {
    vec centre;
    uint32_t longest_queue; /* ANY_LENGTH for no limit. */
    uint32_t priority_count;
    uint32_t first_line;  /* The area has a line for each priority, and one more. */
    uint32_t batch_least; /* 0 unless it serves in batches. */
    double entry_gap;     /* Ticks from one agent's entry to the next; 0 with no flow limit. */
    bool counts_groups, keeps, waits_when_closed, starts_closed;
    bool is_destroyed;    /* It stays closed, and keeps its index while its visitors leave. */
    bool times_groups;    /* Some action that may happen here takes longer for a group. */
    bool serves_singly;   /* It is a ticket gate, which a group passes one by one. */
    bool is_vehicle_door; /* It serves only those whom its vehicle calls. */

    uint32_t vehicle;  /* For a door. */
    uint32_t capacity; /* As in throng_area_def. */
    double square_metres, weight;
    throng_shape shape;
    uint64_t location;      /* A hash of its shape and level, which is never 0. */
    double service_seconds; /* The mean of its slowest action; infinite if that cannot be told. */
    const test *priorities;
    double batch_every;
    const test *batch_when;
    numbers actions, releasers;
    uint32_t holds; /* UINT32_MAX for no limit. */
    good_amounts stock;
} area_def;

/* How many a batch waits for. A `capacity` of 0 is no limit. */
static inline uint32_t batch_size(const area_def *def, uint32_t capacity) {
    return capacity > 0 && capacity < def->batch_least ? capacity : def->batch_least;
}

/* Those of one action's areas that a kind knows. */
typedef struct knowledge {
    test kind;
    numbers areas;
} knowledge;

typedef LIST(knowledge) knowledge_list;

typedef struct venue {
    area_def *areas;
    uint32_t area_count, line_count;
    uint32_t written_count, first_created;
    /* With reservations, the hidden area of agents who head for an agent or an object, or wait for
     * the host to choose; otherwise THRONG_NONE. */
    uint32_t anywhere;
    range *areas_of;      /* For each action, in `area_lists`. */
    uint32_t *area_lists; /* Each from west to east or, with more than a few, as a k-d tree. */
    size_t area_list_length;
    knowledge_list *known; /* For each action. Null unless some kind knows only some areas. */
    double origin_x, origin_y;
    bool has_groups, has_claims, has_crews;
    bool has_reservations;    /* The scenario has targets, or an action that is_reserved_for. */
    bool targets_time_groups; /* An action with a target takes longer for a group. */
    bool has_weights;         /* Not all areas weigh the same. */
} venue;

/* Whether some kind knows only some of the action's areas. */
static inline bool is_partly_known(const venue *venue, uint32_t action) {
    return venue->known && venue->known[action].count > 0;
}

/* Points are in metres from the venue's origin. The point "nowhere" is not a number. */
static inline bool is_somewhere(vec at) {
    return at.x == at.x;
}

/* An area that is nowhere, and has no actions and no limits. */
static inline area_def bare_area(void) {
    return (area_def){.centre = {NAN, NAN},
                      .longest_queue = ANY_LENGTH,
                      .weight = 1,
                      .holds = UINT32_MAX,
                      .service_seconds = INFINITY};
}

/* Nowhere is no distance from anywhere. */
static inline float distance_between(vec from, vec to) {
    float square = squared_distance(from, to);
    return sqrtf(square > 0 ? square : 0);
}

/* An area that is nowhere is near to everyone, so it makes the box infinite. */
static inline box box_with_centre(box old, const area_def *area) {
    return is_somewhere(area->centre) ? box_with(old, area->centre)
                                      : (box){EMPTY_BOX.high, EMPTY_BOX.low};
}

static inline range half_of(range whole, bool second) {
    uint32_t half = whole.count / 2;
    return second ? (range){whole.first + half, whole.count - half} : (range){whole.first, half};
}

static inline bool list_contains(numbers list, uint32_t number) {
    FOR_EACH(item, list)
        if (*item == number)
            return true;
    return false;
}

static inline bool uses_goods(const action *action) {
    return action->consumes.count + action->produces.count > 0;
}

/* Such an action needs a real area, even if the agent has its target. */
static inline bool is_rationed(const action *action) {
    return action->crew > 1 || uses_goods(action);
}

/* Whether an agent is given its area before it departs; see systems/reservations.h. */
static inline bool is_reserved_for(const action *action) {
    return action->target != THRONG_NONE || is_rationed(action) || action->asks_host;
}

static inline bool is_wait(const action *action) {
    return action->operations.count > 1;
}

vec point_at(const venue *venue, double x, double y);
/* The middle of a shape, and its area. */
vec centre_of(const venue *venue, throng_shape shape, double *square_metres);
uint64_t location_of(throng_shape shape, uint32_t level);
/* Fills in `areas_of` and `area_lists` from the areas' actions. False if memory ran out. */
bool index_areas(venue *venue, arena *arena, uint32_t action_count);

#endif
