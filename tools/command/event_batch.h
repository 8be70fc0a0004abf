/* Reading a tick's events together with what the world knows of their agents. */
#ifndef COMMAND_EVENT_BATCH_H
#define COMMAND_EVENT_BATCH_H

#include "throng/agents.h"

enum { BATCH_AGENTS = 256 };

/* Some of a tick's agents, so that the world is asked about many at a time. Starts as zeros. */
typedef struct batch {
    size_t count;
    size_t next_index;
    size_t indices[BATCH_AGENTS]; /* Into the tick's events, or into its visits. */
    throng_agent agents[BATCH_AGENTS];
    throng_agent_info infos[BATCH_AGENTS];
} batch;

/* Moves on to the next agents with any of these flags. After the last of them it returns false, and
 * the batch is ready for another pass. */
bool next_events(batch *some, const throng_world *world, const throng_events *events,
                 uint16_t flags);
bool next_visits(batch *some, const throng_world *world, const throng_events *events);

/* The entry by which the agent with this number came in this tick, or THRONG_NONE. */
uint32_t entry_of(const throng_events *events, uint32_t number);

#endif
