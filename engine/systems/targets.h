/* Keeps each target's fact in step with its column, and has agents let go of what has gone. */
#ifndef SYSTEMS_TARGETS_H
#define SYSTEMS_TARGETS_H

#include "places/holders.h"
#include "systems/world.h"

static inline bool has_targets(const throng_world *world) {
    return target_count(world->domain) > 0;
}

static inline bool has_target_fact(const throng_world *world, uint32_t row, uint32_t target) {
    const test *test = target_test(world->domain, target);
    return test_passes(test, world->crowd.columns.words[test->word][row]);
}

/* The id by which a host knows what a target names, or 0. */
uint64_t id_of_referent(const throng_world *world, referent named);

/* Sets the column and the fact. An agent or an object needs room from reserve_aims. */
void set_target(throng_world *world, uint32_t row, uint32_t target, referent named);
/* The same between ticks, where it interrupts an action that is aimed at the old one. It needs room
 * from crowd_prepare_orders, as do the calls below that make agents let go. */
void change_target(throng_world *world, uint32_t row, uint32_t target, referent named);
/* For an agent that has no action under way. False, and nothing done, if the area is full. */
bool target_area(throng_world *world, uint32_t row, uint32_t target, uint32_t area);
bool reserve_aims(throng_world *world, size_t count);

/* Lets go of the targets whose facts have been made false. */
void follow_target_facts(throng_world *world, uint32_t row);
/* At most this many agents have it as a target. */
size_t count_holders(const throng_world *world, referent named);
/* Everyone lets go of it. */
void lose_referent(throng_world *world, referent named);

/* Interrupts the agent's action, unless it has none or the host has completed it. */
void displace_agent(throng_world *world, uint32_t row);

#endif
