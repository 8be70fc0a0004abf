#include "hddl/workspace.h"

enum { WORK_BETWEEN_CLOCK_CHECKS = 1 << 16 };

typedef struct workspace_block {
    void *start;
    size_t size;
} workspace_block;

void workspace_abandon(workspace *space) {
    ASSERT(space->error.status != THRONG_OK, "a job is abandoned only with a cause");
    longjmp(space->abandoned, 1);
}

void workspace_out_of_memory(workspace *space) {
    space->error.status = OUT_OF_MEMORY(&space->error);
    workspace_abandon(space);
}

void workspace_check_clock(workspace *space) {
    space->next_clock_check = space->work + WORK_BETWEEN_CLOCK_CHECKS;
    must(space, budget_check(space->budget, &space->error));
}

static void *allocate_block(void *context, size_t size, size_t alignment) {
    workspace *space = context;
    memory *host = &space->budget->memory;
    void *start = VECTOR_RESERVE(host, &space->blocks, space->blocks.count + 1)
                      ? host->allocator.allocate(host->allocator.context, size, alignment)
                      : NULL;
    if (!start)
        workspace_out_of_memory(space);
    space->blocks.items[space->blocks.count++] = (workspace_block){start, size};
    return start;
}

/* Searches from the end, since most blocks that are given back are recent. */
static void release_block(void *context, void *start, size_t size) {
    workspace *space = context;
    workspace_block *block = &LAST(&space->blocks);
    while (block->start != start)
        block--;
    *block = space->blocks.items[--space->blocks.count];
    const throng_allocator *host = &space->budget->memory.allocator;
    host->release(host->context, start, size);
}

/* This is a function apart from its caller, whose locals a long jump would leave undefined. */
static void attempt(workspace *space, workspace_job *job, void *context) {
    if (setjmp(space->abandoned) == 0)
        job(space, context);
}

throng_status workspace_run(budget *budget, workspace_job *job, void *context,
                            throng_error *error) {
    workspace space = {.budget = budget};
    space.memory.allocator = (throng_allocator){allocate_block, release_block, &space};
    space.arena.memory = &space.memory;
    attempt(&space, job, context);
    while (space.blocks.count > 0)
        release_block(&space, LAST(&space.blocks).start, LAST(&space.blocks).size);
    memory_release(&budget->memory, space.blocks.items);
    if (error && space.error.status != THRONG_OK)
        *error = space.error;
    return space.error.status;
}
