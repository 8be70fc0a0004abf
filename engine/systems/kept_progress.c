/* Keeps the records of crowd/kept_progress.h, from the ends and the starts of service in a tick. */
#include "crowd/kept_progress.h"
#include "places/admission.h"
#include "systems/system.h"

/* An agent that has news has ended whatever it was doing. */
static void end_services(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const crowd *crowd = context;
    for (size_t index = begin; index < end; index++) {
        service_record *latest =
            service_record_at(&crowd->columns, news_row(&crowd->news, index), 0);
        if (!(latest->ticks & SERVICE_RUNS))
            continue;
        if (crowd->news.flags[index] & THRONG_COMPLETED)
            *latest = (service_record){0};
        else
            latest->ticks = ticks_left_in(latest, crowd_now(crowd));
    }
}

bool keep_progress(throng_world *world) {
    crowd *crowd = &world->crowd;
    parallel_for(&crowd->team, crowd->news.count, crowd->news.count, end_services, crowd);
    return true;
}

/* Moves the action's record to the front, or else an empty one, or else the oldest. */
static service_record *bring_forward(const columns *columns, uint32_t row, uint32_t action) {
    uint32_t count = service_record_count(columns), taken = count - 1;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t other = service_record_at(columns, row, i)->action_plus_one;
        taken = other == action + 1 || other == 0 ? i : taken;
        if (other == action + 1)
            break;
    }
    service_record record = *service_record_at(columns, row, taken);
    for (; taken > 0; taken--)
        *service_record_at(columns, row, taken) = *service_record_at(columns, row, taken - 1);
    service_record *latest = service_record_at(columns, row, 0);
    *latest = record.action_plus_one == action + 1 ? record : (service_record){action + 1, 0, 0};
    return latest;
}

/* An area has timed its visitors by what they had left, and the crowd has not. */
static void start_service_record(crowd *crowd, uint32_t row, bool is_at_area) {
    columns *columns = &crowd->columns;
    uint32_t action = frame_of_row(crowd, row)->action, now = crowd_now(crowd);
    if (action == THRONG_NONE || !crowd->domain->actions[action].keeps_progress ||
        columns->due[row] == NEVER)
        return;
    uint32_t left = is_at_area ? 0 : kept_ticks(columns, row, action, now);
    if (left > 0)
        set_due(columns, row, (now + left) & CLOCK_MASK, now);
    service_record *record = bring_forward(columns, row, action);
    record->ticks = columns->due[row] | SERVICE_RUNS;
    record->whole_ticks = MAX(record->whole_ticks, ticks_left_in(record, now));
}

static void start_services_of_news(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    const news *news = &world->crowd.news;
    for (size_t index = begin; index < end; index++) {
        uint32_t row = news_row(news, index), begun = news->begun[index];
        if (begun != THRONG_NONE && world->domain->actions[begun].keeps_progress)
            start_service_record(&world->crowd, row,
                                 has_areas(world) &&
                                     visitor_at(&world->places, row)->stage != NO_VISIT);
    }
}

static void start_services_of_visits(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    FOR_ARRAY(visit, world->places.visits.items + begin, end - begin)
        if (visit->flags & THRONG_SERVED)
            start_service_record(&world->crowd, visit_row(visit), true);
}

bool resume_progress(throng_world *world) {
    size_t moves = world->crowd.news.count, visits = world->places.visits.count;
    parallel_for(&world->crowd.team, moves, moves, start_services_of_news, world);
    if (visits > 0)
        parallel_for(&world->crowd.team, visits, visits, start_services_of_visits, world);
    return true;
}

static bool keeps_any(const throng_world *world) {
    return world->domain->keeping_count > 0;
}

static bool keeps_several(const throng_world *world) {
    return world->domain->keeping_count > 1;
}

/* An empty record if its action has gone, or keeps no progress now. */
static service_record translate_record(const throng_world *world, const migration *from,
                                       service_record record) {
    uint32_t old = record.action_plus_one - 1;
    uint32_t action = old < from->saved->names.domain.actions.count
                          ? from->crowd.translation.actions[old]
                          : THRONG_NONE;
    if (action == THRONG_NONE || !world->domain->actions[action].keeps_progress)
        return (service_record){0};
    record.action_plus_one = action + 1;
    return record;
}

static void migrate_progress(throng_world *world, const migration *from) {
    const columns *columns = &world->crowd.columns;
    const service_record *earlier = from->old_items[SLOT_EARLIER_SERVICES];
    uint32_t count = service_record_count(columns);
    for (uint32_t row = 0; count > 0 && row < columns->used; row++) {
        for (uint32_t i = 0; i < count; i++)
            *service_record_at(columns, row, i) =
                translate_record(world, from, *service_record_at(columns, row, i));
        /* The one such action that is left may have its record in the column that has gone. */
        service_record *latest = service_record_at(columns, row, 0);
        for (uint32_t i = 0;
             count == 1 && earlier && i < EARLIER_SERVICES && latest->action_plus_one == 0; i++)
            *latest = translate_record(world, from, earlier[(size_t)row * EARLIER_SERVICES + i]);
    }
}

const system_def kept_progress_system = {
    .columns = {{SLOT_LATEST_SERVICE, {.item_size = sizeof(service_record)}, .is_used = keeps_any},
                {SLOT_EARLIER_SERVICES,
                 {.item_size = EARLIER_SERVICES * sizeof(service_record)},
                 .is_used = keeps_several}},
    .commit = migrate_progress};
