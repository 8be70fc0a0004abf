/* --per-agent: a row of CSV for each agent as it leaves, and at the end for each that has not. */
#include "agent_records.h"
#include "common/areas.h"
#include "common/csv.h"
#include "common/observer.h"
#include "common/results.h"
#include "event_batch.h"

static const char header[] = "agent,entry,goal,spawned,finished,journey,queueing,"
                             "actions,interruptions,state,action,area";

typedef struct per_agent {
    output_file file;
    const run *current;
    json_t *entry_names; /* A list for each scenario so far, as an agent may outlast its entry. */
    agent_records records;
    batch batch;
} per_agent;

static void put_time_cell(per_agent *self, uint64_t ticks) {
    if (ticks == NEVER)
        put_empty_cells(&self->file, 1);
    else
        put_seconds_cell(&self->file, seconds_at(self->current, ticks));
}

static void put_name_cell(per_agent *self, throng_kind kind, uint32_t index) {
    put_text_cell(&self->file, throng_name(self->current->scenario, kind, index));
}

static void put_row(per_agent *self, const agent_record *record, const throng_agent_info *info) {
    output_file *file = &self->file;
    bool has_journey = record->spawned_at != NEVER && record->finished_at != NEVER;
    put_number(file, info->number);
    put_text_cell(file, record->entry);
    put_name_cell(self, THRONG_GOAL, info->goal);
    put_time_cell(self, record->spawned_at);
    put_time_cell(self, record->finished_at);
    put_time_cell(self, has_journey ? record->finished_at - record->spawned_at : NEVER);
    put_time_cell(self, record->queued);
    put_count_cell(file, record->actions);
    put_count_cell(file, record->interruptions);
    put_text_cell(file, state_word(info->activity, info->stage, info->step.until != THRONG_NONE));
    put_name_cell(self, THRONG_ACTION, info->step.action);
    put_text_cell(file, info->area == THRONG_NONE
                            ? NULL
                            : label_of_area(self->current->world, info->area).text);
    put_text(file, "\n");
}

static void leave_queue(agent_record *record, uint64_t tick) {
    if (record->queued_at != NEVER)
        record->queued += tick - record->queued_at;
    record->queued_at = NEVER;
}

static const char *lasting_entry_name(const per_agent *self, uint32_t entry) {
    const json_t *names = json_array_get(self->entry_names, json_array_size(self->entry_names) - 1);
    return json_string_value(json_array_get(names, entry));
}

static void note_event(per_agent *self, agent_record *record, const throng_events *events,
                       size_t member) {
    const throng_agent_info *info = &self->batch.infos[member];
    uint16_t flags = events->flags[self->batch.indices[member]];
    if (flags & THRONG_SPAWNED) {
        record->spawned_at = events->tick;
        record->entry = lasting_entry_name(self, entry_of(events, info->number));
    }
    if (flags & (THRONG_INTERRUPTED | THRONG_COMPLETED))
        leave_queue(record, events->tick);
    record->actions += (flags & THRONG_BEGAN) != 0;
    record->interruptions += (flags & THRONG_INTERRUPTED) != 0;
    if (flags & THRONG_FINISHED)
        record->finished_at = events->tick;
    if (flags & THRONG_LEFT) {
        put_row(self, record, info);
        drop_record(&self->records, info->number);
    }
}

static void note_visit(per_agent *self, agent_record *record, const throng_events *events,
                       size_t member) {
    uint32_t flags = events->visits[self->batch.indices[member]].flags;
    leave_queue(record, events->tick);
    if ((flags & THRONG_QUEUED) && !(flags & THRONG_SERVED))
        record->queued_at = events->tick;
}

typedef void note(per_agent *self, agent_record *record, const throng_events *events,
                  size_t member);

static bool note_batch(per_agent *self, const throng_events *events, note *note_one) {
    const batch *some = &self->batch;
    for (size_t member = 0; member < some->count; member++) {
        agent_record *record =
            record_of(&self->records, some->infos[member].number, some->agents[member]);
        if (!record)
            return false;
        note_one(self, record, events, member);
    }
    return true;
}

static exit_status note_tick(void *state, run *current, const throng_events *events) {
    per_agent *self = state;
    while (next_events(&self->batch, current->world, events, UINT16_MAX))
        if (!note_batch(self, events, note_event))
            return fail_for_memory();
    while (next_visits(&self->batch, current->world, events))
        if (!note_batch(self, events, note_visit))
            return fail_for_memory();
    return EXIT_DONE;
}

static exit_status put_remaining_rows(void *state, run *current) {
    per_agent *self = state;
    size_t number = 0;
    for (agent_record *record; (record = next_record(&self->records, &number));) {
        throng_agent_info info;
        expect_ok(throng_get_agents(current->world, &record->agent, 1, &info, NULL));
        leave_queue(record, current->ticks);
        put_row(self, record, &info);
    }
    return EXIT_DONE;
}

static exit_status add_entry_names(void *state, run *current) {
    per_agent *self = state;
    json_t *names = json_array();
    for (uint32_t entry = 0; entry < throng_count(current->scenario, THRONG_ENTRY); entry++)
        names = with_item(names, json_string(throng_name(current->scenario, THRONG_ENTRY, entry)));
    self->entry_names = with_item(self->entry_names, names);
    return self->entry_names ? EXIT_DONE : fail_for_memory();
}

/* The agents of a resumed world get their rows even if nothing more happens to them. */
static exit_status record_resumed_agents(per_agent *self, const run *current) {
    for (size_t row = 0, rows = views_of(current->world).rows; row < rows; row++) {
        throng_agent agent = throng_agent_at(current->world, row);
        throng_agent_info info;
        if (!agent || throng_get_agents(current->world, &agent, 1, &info, NULL) != THRONG_OK)
            continue;
        agent_record *record = record_of(&self->records, info.number, agent);
        if (!record)
            return fail_for_memory();
        if (info.activity == THRONG_ACTING && info.stage == THRONG_IN_QUEUE)
            record->queued_at = current->ticks;
    }
    return EXIT_DONE;
}

static exit_status begin_per_agent(void *state, run *current, const char *path) {
    per_agent *self = state;
    self->current = current;
    self->entry_names = json_array();
    exit_status status = add_entry_names(self, current);
    if (status == EXIT_DONE)
        status = record_resumed_agents(self, current);
    return status == EXIT_DONE ? open_csv(&self->file, path, header) : status;
}

static exit_status close_per_agent(void *state) {
    per_agent *self = state;
    free_records(&self->records);
    json_decref(self->entry_names);
    return EXIT_DONE;
}

const observer per_agent_observer = {.state_bytes = sizeof(per_agent),
                                     .begin = begin_per_agent,
                                     .next_needed_tick = needs_no_empty_tick,
                                     .after_tick = note_tick,
                                     .after_edit = add_entry_names,
                                     .end = put_remaining_rows,
                                     .close = close_per_agent};
