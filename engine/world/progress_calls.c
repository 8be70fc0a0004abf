/* The public calls on the progress that actions keep. */
#include "crowd/kept_progress.h"
#include "world/batch.h"
#include "world/indices.h"

static throng_status require_keeping(const throng_world *world, uint32_t action,
                                     throng_error *error) {
    TRY(check_index(world, THRONG_ACTION, action, error));
    return world->domain->actions[action].keeps_progress
               ? THRONG_OK
               : REFUSE(error, "the action '%s' does not keep its progress",
                        action_name(world->domain, action));
}

throng_status throng_get_progress(const throng_world *world, const throng_agent *agents,
                                  size_t count, uint32_t action, double *shares,
                                  throng_error *error) {
    REQUIRE(error, world && ((agents && shares) || count == 0));
    TRY(require_keeping(world, action, error));
    const columns *columns = &world->crowd.columns;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = row_of(columns, agents[i]);
        const service_record *record =
            row == THRONG_NONE ? NULL : find_service_record(columns, row, action);
        uint32_t left = record ? ticks_left_in(record, crowd_now(&world->crowd)) : 0;
        shares[i] = record && left < record->whole_ticks
                        ? (double)(record->whole_ticks - left) / record->whole_ticks
                        : 0;
    }
    return THRONG_OK;
}

throng_status throng_forget_progress(throng_world *world, const throng_agent *agents, size_t count,
                                     uint32_t action, uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents || count == 0);
    TRY(require_keeping(world, action, error));
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        service_record *record = find_service_record(&world->crowd.columns, row, action);
        if (record)
            *record = (service_record){0};
    }
    return batch_status(&batch, count, error);
}
