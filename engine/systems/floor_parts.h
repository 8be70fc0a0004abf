/* What the files of the floor's system share. */
#ifndef SYSTEMS_FLOOR_PARTS_H
#define SYSTEMS_FLOOR_PARTS_H

#include "systems/world.h"
#include "walk/walk.h"

/* Loops over an area's queue in the order of service, for as long as `goes_on` holds. */
#define FOR_QUEUE(row, places, served, goes_on)                                                    \
    for (uint32_t row##_priority = 0; (goes_on) && row##_priority <= (served)->priority_count;     \
         row##_priority++)                                                                         \
        for (uint32_t row = (places)->lines[(served)->first_line + row##_priority].front;          \
             (row) != THRONG_NONE && (goes_on); (row) = queue_node_at(places, row)->behind)

/* floor_gates.c. The second is for a gate that has no written line. */
bool is_gate_area(const throng_world *world, uint32_t area);
void arrange_gate(throng_world *world, uint32_t area);

/* floor_gate_choice.c: the `free_passes` of area choice. */
uint32_t count_free_passes(const void *context, uint32_t row, uint32_t action, uint32_t area);

/* floor_gate_groups.c. The first says whether a walker's last order took it into a ticket gate. */
bool has_used_gate(const throng_world *world, uint32_t row);
/* Whether a member of a group makes its own way from here, since its area is a gate. */
bool parts_for_gate(const throng_world *world, uint32_t row);
/* Whether a member of a group is being served at a gate, or waits beyond it. */
bool is_member_at_gate(const throng_world *world, uint32_t row);
/* When such a member's time is up, the first frees its gate and sends it through. Once that is done
 * for all, the second holds back the end of its service until the rest are through. */
void leave_gate(throng_world *world, uint32_t row);
void regroup_past_gate(throng_world *world, uint32_t row);

/* floor_queues.c */
bool has_line(const throng_world *world, uint32_t area);
void arrange_line(throng_world *world, uint32_t area);
/* Whether an agent that is held up on its way has come to its area's queue. */
bool has_met_queue(const throng_world *world, uint32_t row);
/* Keeps an agent whose queue is a crowd moving into the area. It may run on many threads. */
void keep_pushing_in(const throng_world *world, uint32_t row);
/* Adds a tick to the agent's service at this area, if that is about to end. */
void prolong_service(const throng_world *world, uint32_t row, uint32_t area);
/* Whether only the crowd at its area keeps an agent from joining its batch. */
bool is_at_edge_of_batch(const throng_world *world, uint32_t row);
/* Holds back the end of a service that has begun while its agent is still on its way. */
void wait_for_latecomer(throng_world *world, uint32_t row);
/* Whether an agent in its area's queue stands where it can be served. */
bool can_be_served(const void *world, uint32_t row);

/* floor_kinds.c. The second is for a walker and the group that it leads, and the third for all. */
float draw_radius(const throng_world *world, uint32_t row, uint64_t random_bits);
void give_habits(const throng_world *world, uint32_t leader);
void renew_habits(const throng_world *world);

/* floor_orders.c. An agent is dormant while its walker sleeps and its order cannot change, unless
 * it moves or is disturbed. The floor's passes then skip it, which never shows in a result. */
void validate_dormant(const throng_world *world);

/* floor_progress.c */
/* Whether track_progress has nothing to reset. */
bool has_made_progress(const throng_world *world, uint32_t row);
void start_trip(const throng_world *world, uint32_t row);
void end_trip(const throng_world *world, uint32_t row);
void lose_time(const throng_world *world, uint32_t row, double seconds);
/* Moves the time that an agent in service has lost into the record of its area. */
void record_hold_up(throng_world *world, uint32_t row);
/* Accounts for the last `seconds`, and returns the share of them that the agent lost on its way. */
float track_progress(const throng_world *world, uint32_t row, double seconds);
/* Whether the agent's service would be over, but it has for a while come no nearer to its area. */
bool is_kept_out(const throng_world *world, uint32_t row);
/* Whether the agent has for a while been pushed out of its area whenever it stepped in. */
bool is_jostled_out(const throng_world *world, uint32_t row);

/* floor_exits.c: has the walk ask who will leave on arriving. */
void watch_exits(throng_world *world);

/* floor_choice.c. The first has area choice ask the floor. */
void use_floor_distances(throng_world *world);
void find_if_needs_density(throng_world *world, uint32_t area);
/* Whether an agent that has no way to its area is about to choose again. */
bool will_turn_back(const throng_world *world, uint32_t row);

/* Marks in `selected` the rows that pass a test, among those that are not dormant. Each word of
 * rows has its turn in one tick of each `period`. It is inline so that the test is too. */
static inline void select_rows(throng_world *world, size_t first_word, size_t end_word,
                               uint64_t period, bool (*passes)(throng_world *, uint32_t)) {
    const columns *columns = &world->crowd.columns;
    memset(columns->selected + first_word, 0, (end_word - first_word) * sizeof(uint64_t));
    size_t word = first_word + (period - (first_word + world->crowd.tick) % period) % period;
    for (; word < end_word; word += period) {
        uint64_t bits = 0;
        FOR_BITS(bit, 0, active_rows(&world->floor.walk->walkers, word) | columns->vacant[word])
            bits |= (uint64_t)passes(world, (uint32_t)(word * 64 + bit)) << bit;
        columns->selected[word] = bits;
    }
}

static inline void for_selected(throng_world *world, void (*visit)(throng_world *, uint32_t)) {
    FOR_MARKED(row, world->crowd.columns.selected, world->crowd.columns.used / 64)
        visit(world, (uint32_t)row);
}

static inline bool has_leader(const throng_world *world, const walker_state *walker) {
    const columns *columns = &world->crowd.columns;
    return walker->leader < columns->used && !bit_get(columns->vacant, walker->leader) &&
           columns->numbers[walker->leader] == walker->leader_number;
}

static inline bool has_group_leader(const throng_world *world, const walker_state *walker) {
    return !walker->is_guided && has_leader(world, walker);
}

/* The next living member of a leader's group, or THRONG_NONE. Members are in rising rows. */
static inline uint32_t next_member(const throng_world *world, uint32_t leader, uint32_t member) {
    uint32_t row = walker_of(world, member)->next;
    if (row <= member || row >= world->crowd.columns.used ||
        walker_of(world, row)->leader != leader)
        return THRONG_NONE;
    return bit_get(world->crowd.columns.vacant, row) ? next_member(world, leader, row) : row;
}

#endif
