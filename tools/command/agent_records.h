/* What has happened to each agent that is still in the world, by its number. Records are kept in
 * pages, and a page is freed once all its agents have left. */
#ifndef COMMAND_AGENT_RECORDS_H
#define COMMAND_AGENT_RECORDS_H

#include "throng/world.h"

#define NEVER UINT64_MAX

/* Times are in ticks. */
typedef struct agent_record {
    throng_agent agent; /* 0 in an unused record. */
    const char *entry;
    uint64_t spawned_at, finished_at, queued_at; /* Any of these may be NEVER. */
    uint64_t queued;                             /* Time in the lines that the agent has left. */
    uint32_t actions, interruptions;
} agent_record;

/* Starts as zeros. */
typedef struct agent_records {
    struct record_page **pages;
    size_t page_count;
} agent_records;

/* Starts a record if the agent has none. Returns null if memory runs out. */
agent_record *record_of(agent_records *all, uint32_t number, throng_agent agent);
void drop_record(agent_records *all, uint32_t number);

/* Returns the first record from `number` on, or null, and moves `number` past that record. */
agent_record *next_record(const agent_records *all, size_t *number);
void free_records(agent_records *all);

#endif
