#include "pddl/budget.h"

#include "base/assert.h"
#include "base/stopwatch.h"

static void *allocate(void *context, size_t size, size_t alignment) {
    budget *budget = context;
    if (size > budget->memory_limit - budget->bytes) {
        budget->out_of_memory = true;
        return NULL;
    }
    void *block = budget->host.allocate(budget->host.context, size, alignment);
    budget->bytes += block ? size : 0;
    return block;
}

static void release(void *context, void *block, size_t size) {
    budget *budget = context;
    ASSERT(size <= budget->bytes, "a block goes back to the budget that it came from");
    budget->bytes -= size;
    budget->host.release(budget->host.context, block, size);
}

void budget_start(budget *budget, const throng_allocator *host, const throng_pddl_solve_def *def) {
    *budget = (struct budget){.memory.allocator = {allocate, release, budget},
                              .host = *host,
                              .memory_limit = def->memory_limit ? def->memory_limit : SIZE_MAX,
                              .time_limit = def->time_limit,
                              .deadline = monotonic_seconds() + def->time_limit};
}

throng_status budget_check(budget *budget, throng_error *error) {
    budget->out_of_time = budget->time_limit > 0 && monotonic_seconds() > budget->deadline;
    return budget->out_of_time ? budget_explain(budget, THRONG_LIMIT, error) : THRONG_OK;
}

throng_status budget_explain(const budget *budget, throng_status status, throng_error *error) {
    if (status == THRONG_LIMIT && budget->out_of_time)
        return FAIL(error, THRONG_LIMIT, "the time limit of %g s was reached", budget->time_limit);
    if (status == THRONG_NO_MEMORY && budget->out_of_memory)
        return FAIL(error, THRONG_LIMIT, "the memory limit of %zu MiB was reached",
                    budget->memory_limit >> 20);
    return status;
}
