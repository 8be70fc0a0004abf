/* Between the moves and the departures, agents give back and take what there is only so much of:
 * goods, room under `holds`, and places in crews. One for whom nothing is left decides again in the
 * same tick, so a host never sees it set out. */
#ifndef SYSTEMS_RESERVATIONS_H
#define SYSTEMS_RESERVATIONS_H

#include "crowd/crowd.h"

typedef struct reservations {
    bool is_used;  /* The scenario has targets, crews, goods or areas that the host chooses. */
    uint8_t *uses; /* For no action, and then for each: what its start and its end involve. */
    uint32_t largest_crew;
    LIST(uint32_t) crew_actions;
    uint64_t *imagined_bars;   /* Scratch for two sets of bars, in a question to the planner. */
    bool may_have_false_facts; /* An action may be about to give a target that has gone. */

    /* The tick under way. A lack of memory may stop it at any of `items`. */
    bool has_begun;
    VECTOR(uint64_t) marks; /* A bit for each item of news. */
    VECTOR(uint32_t) items; /* The items of this round, and at its start those of the next. */
    size_t next, refused;

    /* What the end of the tick takes in. */
    VECTOR(uint32_t) disbanded, gone; /* Rows. */

    /* For the events, once a target has named an agent or an object. */
    VECTOR(uint64_t) ids;
    VECTOR(uint8_t) kinds;
} reservations;

/* The phases, in order. */
bool reserve_for_moves(throng_world *world);
bool list_targets(throng_world *world);
bool take_in_losses(throng_world *world);

/* Has the agent's plans avoid the action for the world's `bar_seconds`. False if memory ran out. */
bool bar_for_a_while(throng_world *world, uint32_t row, uint32_t action);

/* For the host's removals: room for `count` agents to be interrupted by them, and then each one. */
size_t count_dependants(const throng_world *world, uint32_t row);
void forget_agent(throng_world *world, uint32_t row);

/* Whether the host may complete the agent's action. It cannot while the agent asks for an area, or
 * lacks the area for its goods or crew. */
bool may_host_complete(const throng_world *world, uint32_t row);
/* Completes the action for the agent, and for the rest of its crew if that is at work. */
void complete_with_crew(throng_world *world, uint32_t row);

/* Sends an agent that has asked the host to an area, or with THRONG_NONE lets it pick. If that
 * cannot take it, it plans again. This needs room for one interruption and one crew. */
void follow_answer(throng_world *world, uint32_t row, uint32_t area);

/* crew_choice.c: may change an item of news to the action of a crew that lacks members, or have the
 * agent decide again on the way to one. It needs room for a frame, and is false if memory ran out.
 */
bool join_waiting_crew(throng_world *world, size_t index);
/* For an item whose crew's action has ended, and would have given up its target on completing.
 * False if memory ran out. */
bool let_go_of_broken_crew(throng_world *world, size_t index);

#endif
