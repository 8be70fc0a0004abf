/* --per-agent: a row of CSV for each agent as it leaves, and at the end for each that has not. */
#include "common/csv.h"
#include "common/observer.h"
#include "common/results.h"
#include "lives.h"
#include "news.h"

static const char header[] = "agent,entry,goal,spawned,finished,journey,queueing,"
                             "actions,interruptions,state,action,area";

typedef struct per_agent {
    output_file file;
    const run *going;
    json_t *entry_names; /* A list for each scenario so far, as an agent may outlast its entry. */
    lives lives;
    batch batch;
} per_agent;

static void put_time_cell(per_agent *self, uint64_t ticks) {
    if (ticks == NEVER)
        put_empty_cells(&self->file, 1);
    else
        put_seconds_cell(&self->file, seconds_at(self->going, ticks));
}

static void put_name_cell(per_agent *self, throng_kind kind, uint32_t index) {
    put_text_cell(&self->file, throng_name(self->going->scenario, kind, index));
}

static void put_row(per_agent *self, const life *lived, const throng_agent_info *info) {
    output_file *file = &self->file;
    bool has_journey = lived->spawned_at != NEVER && lived->finished_at != NEVER;
    put_number(file, info->number);
    put_text_cell(file, lived->entry);
    put_name_cell(self, THRONG_GOAL, info->goal);
    put_time_cell(self, lived->spawned_at);
    put_time_cell(self, lived->finished_at);
    put_time_cell(self, has_journey ? lived->finished_at - lived->spawned_at : NEVER);
    put_time_cell(self, lived->queued);
    put_count_cell(file, lived->actions);
    put_count_cell(file, lived->interruptions);
    put_text_cell(file, state_word(info->activity, info->stage, info->step.until != THRONG_NONE));
    put_name_cell(self, THRONG_ACTION, info->step.action);
    put_name_cell(self, THRONG_AREA, info->area);
    put_text(file, "\n");
}

static void leave_queue(life *lived, uint64_t tick) {
    if (lived->queued_at != NEVER)
        lived->queued += tick - lived->queued_at;
    lived->queued_at = NEVER;
}

static const char *lasting_entry_name(const per_agent *self, uint32_t entry) {
    const json_t *names = json_array_get(self->entry_names, json_array_size(self->entry_names) - 1);
    return json_string_value(json_array_get(names, entry));
}

static void note_event(per_agent *self, life *lived, const throng_events *events, size_t member) {
    const throng_agent_info *info = &self->batch.infos[member];
    uint16_t flags = events->flags[self->batch.places[member]];
    if (flags & THRONG_SPAWNED) {
        lived->spawned_at = events->tick;
        lived->entry = lasting_entry_name(self, entry_of(events, info->number));
    }
    if (flags & (THRONG_INTERRUPTED | THRONG_COMPLETED))
        leave_queue(lived, events->tick);
    lived->actions += (flags & THRONG_BEGAN) != 0;
    lived->interruptions += (flags & THRONG_INTERRUPTED) != 0;
    if (flags & THRONG_FINISHED)
        lived->finished_at = events->tick;
    if (flags & THRONG_LEFT) {
        put_row(self, lived, info);
        end_life(&self->lives, info->number);
    }
}

static void note_visit(per_agent *self, life *lived, const throng_events *events, size_t member) {
    uint32_t flags = events->visits[self->batch.places[member]].flags;
    leave_queue(lived, events->tick);
    if ((flags & THRONG_QUEUED) && !(flags & THRONG_SERVED))
        lived->queued_at = events->tick;
}

typedef void note(per_agent *self, life *lived, const throng_events *events, size_t member);

static bool note_batch(per_agent *self, const throng_events *events, note *note_one) {
    const batch *some = &self->batch;
    for (size_t member = 0; member < some->count; member++) {
        life *lived = life_of(&self->lives, some->infos[member].number, some->agents[member]);
        if (!lived)
            return false;
        note_one(self, lived, events, member);
    }
    return true;
}

static exit_status note_tick(void *state, run *going, const throng_events *events) {
    per_agent *self = state;
    while (next_events(&self->batch, going->world, events, UINT16_MAX))
        if (!note_batch(self, events, note_event))
            return fail_for_memory();
    while (next_visits(&self->batch, going->world, events))
        if (!note_batch(self, events, note_visit))
            return fail_for_memory();
    return EXIT_DONE;
}

static exit_status put_remaining_rows(void *state, run *going) {
    per_agent *self = state;
    size_t number = 0;
    for (life *lived; (lived = next_life(&self->lives, &number));) {
        throng_agent_info info;
        throng_error error;
        if (throng_get_agents(going->world, &lived->agent, 1, &info, &error) != THRONG_OK)
            return fail_with(&error);
        leave_queue(lived, going->ticks);
        put_row(self, lived, &info);
    }
    return EXIT_DONE;
}

static exit_status learn_entries(void *state, run *going) {
    per_agent *self = state;
    json_t *names = json_array();
    for (uint32_t entry = 0; entry < throng_count(going->scenario, THRONG_ENTRY); entry++)
        names = with_item(names, json_string(throng_name(going->scenario, THRONG_ENTRY, entry)));
    self->entry_names = with_item(self->entry_names, names);
    return self->entry_names ? EXIT_DONE : fail_for_memory();
}

/* Those in a resumed world get their rows even if nothing more befalls them. */
static exit_status meet_residents(per_agent *self, const run *going) {
    for (size_t row = 0, rows = views_of(going->world).rows; row < rows; row++) {
        throng_agent agent = throng_agent_at(going->world, row);
        throng_agent_info info;
        if (!agent || throng_get_agents(going->world, &agent, 1, &info, NULL) != THRONG_OK)
            continue;
        life *lived = life_of(&self->lives, info.number, agent);
        if (!lived)
            return fail_for_memory();
        if (info.activity == THRONG_ACTING && info.stage == THRONG_IN_QUEUE)
            lived->queued_at = going->ticks;
    }
    return EXIT_DONE;
}

static exit_status begin_per_agent(void *state, run *going, const char *path) {
    per_agent *self = state;
    self->going = going;
    self->entry_names = json_array();
    exit_status status = learn_entries(self, going);
    if (status == EXIT_DONE)
        status = meet_residents(self, going);
    return status == EXIT_DONE ? open_csv(&self->file, path, header) : status;
}

static exit_status close_per_agent(void *state) {
    per_agent *self = state;
    free_lives(&self->lives);
    json_decref(self->entry_names);
    return EXIT_DONE;
}

const observer per_agent_observer = {.state_bytes = sizeof(per_agent),
                                     .begin = begin_per_agent,
                                     .after_tick = note_tick,
                                     .after_edit = learn_entries,
                                     .end = put_remaining_rows,
                                     .close = close_per_agent};
