/* The memory and time of one job. When either runs out, the job is abandoned by a long jump and all
 * its memory is given back, so code that works in a workspace checks for neither. */
#ifndef HIERARCHY_WORKSPACE_H
#define HIERARCHY_WORKSPACE_H

#include "base/arena.h"
#include "base/assert.h"
#include "base/tuples.h"
#include "pddl/budget.h"

#include <setjmp.h>
#include <string.h>

typedef struct workspace {
    memory memory; /* Never returns null. */
    arena arena;
    uint64_t work, next_clock_check;
    budget *budget;
    VECTOR(struct workspace_block) blocks;
    throng_error error;
    jmp_buf abandoned;
} workspace;

typedef void workspace_job(workspace *space, void *context);

/* Runs `job`, and returns THRONG_OK unless it was abandoned. */
throng_status workspace_run(budget *budget, workspace_job *job, void *context, throng_error *error);

/* Ends the job with the failure that `space->error` describes. */
_Noreturn void workspace_abandon(workspace *space);
_Noreturn void workspace_out_of_memory(workspace *space);

#define ABANDON(space, status, ...) must(space, FAIL(&(space)->error, status, __VA_ARGS__))

/* Abandons the job if a call that was given `space->error` has failed. */
static inline void must(workspace *space, throng_status status) {
    if (status != THRONG_OK)
        workspace_abandon(space);
}

static inline void must_allocate(bool succeeded) {
    ASSERT(succeeded, "a workspace abandons its job, and never returns null");
}

void workspace_check_clock(workspace *space);

/* A unit of work is about one test of an atom. */
static inline void spend(workspace *space, size_t work) {
    space->work += work;
    if (space->work >= space->next_clock_check)
        workspace_check_clock(space);
}

static inline uint32_t intern(workspace *space, tuples *set, const uint32_t *tuple, size_t length) {
    spend(space, 4 + length / 4);
    return tuples_add(set, &space->memory, tuple, length);
}

/* Whether the tuple was not yet in the set, as it now is. */
static inline bool intern_new(workspace *space, tuples *set, const uint32_t *tuple, size_t length) {
    uint32_t count = tuples_count(set);
    return intern(space, set, tuple, length) == count;
}

typedef VECTOR(uint32_t) id_list;

/* The items are zeroed, and kept until the job ends. */
#define NEW(space, type, count) ARENA_NEW(&(space)->arena, type, count)

/* Grows the vector as needed. */
#define APPEND(space, vector, ...) must_allocate(VECTOR_PUSH(&(space)->memory, vector, __VA_ARGS__))
#define RELEASE(space, vector) memory_release(&(space)->memory, (vector)->items)
#define LAST(vector) ((vector)->items[(vector)->count - 1])

/* Adds zeros to a vector until it has `wanted` items. */
#define EXTEND(space, vector, wanted)                                                              \
    do {                                                                                           \
        size_t had = (vector)->count, has = (wanted);                                              \
        if (had < has && VECTOR_RESERVE(&(space)->memory, vector, has)) {                          \
            memset((vector)->items + had, 0, (has - had) * sizeof *(vector)->items);               \
            (vector)->count = has;                                                                 \
        }                                                                                          \
    } while (0)

#endif
