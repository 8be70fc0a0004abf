/* Recording the run as it grows, and forgetting the part that a change replaces. */
#include "scene/short_summary.h"
#include "state.h"

#include <math.h>

/* Brings the record that `throng run` keeps up to the world. */
static run *present_run(throng_viewer *self, run *record) {
    static const run_settings open_ended = {.ticks = TICKS_NOT_GIVEN, .seconds = NAN};
    record->settings = &open_ended;
    record->world = self->scene.world;
    record->scenario = throng_world_scenario(record->world);
    record->ticks = ticks_run(self);
    return record;
}

static json_t *summary_of(const run *record) {
    summary outcome;
    if (take_summary(record, &outcome, NULL) != THRONG_OK)
        return NULL;
    return with_member(short_summary(&outcome), "timesJourneys",
                       json_boolean(def_of(record->world).times_journeys));
}

static void forget_ending(history *past) {
    json_decref(past->summary);
    past->summary = NULL;
    past->run.ending = RUN_GOING;
}

/* A crowd that is at rest, or that never will be, has an ending as in `throng run`. It goes on
 * ticking, since the page may yet change it. A host, or a change that lies ahead, may do anything,
 * so then only the end of the ticks counts. */
static void look_for_ending(throng_viewer *self) {
    history *past = &self->history;
    if (self->is_over) {
        forget_ending(past);
        present_run(self, &past->run)->ending =
            throng_is_over(self->scene.world) ? RUN_EMPTIED : RUN_TIME_UP;
    } else if (past->summary || has_host(self) || past->changes.applied < past->changes.count ||
               find_own_ending(present_run(self, &past->run), &self->failure) != THRONG_OK ||
               past->run.ending == RUN_GOING) {
        return;
    }
    past->revision++;
    if (!(past->summary = summary_of(&past->run)))
        lack_memory(&self->failure);
}

void chart_present(throng_viewer *self) {
    history *past = &self->history;
    past->reached = ticks_run(self);
    if (!note_tick(&past->timeline, &self->scene, past->reached, 0))
        lack_memory(&self->failure);
}

void note_new_tick(throng_viewer *self, double seconds) {
    /* However long a crowd rests, that must not thin out the record of what came before. */
    if (self->history.run.ending == RUN_AT_REST) {
        self->history.reached = ticks_run(self);
        return;
    }
    chart_present(self);
    if (self->owns_world && !self->def.is_read_only)
        offer_checkpoint(&self->history.checkpoints, self->scene.world, &self->flows, seconds);
    look_for_ending(self);
}

void forget_after(throng_viewer *self, uint64_t ticks) {
    history *past = &self->history;
    past->reached = ticks;
    past->revision++;
    past->has_diverged &= ticks > 0;
    drop_checkpoints_after(&past->checkpoints, ticks);
    cut_maps(&self->maps, ticks);
    double seconds = ticks > 0 ? (double)ticks * throng_tick_seconds(self->scene.scenario) : 0;
    if (!cut_timeline(&past->timeline, ticks, seconds))
        lack_memory(&self->failure);
    if (past->run.ticks >= ticks || past->run.ending == RUN_AT_REST)
        forget_ending(past);
}

void note_change(throng_viewer *self, change made) {
    history *past = &self->history;
    uint64_t ticks = ticks_run(self);
    bool is_harmless = made.is_hidden && ticks == past->reached;
    if (self->owns_world)
        insert_change(&past->changes, past->changes.applied++, made);
    if (is_harmless)
        return;
    /* The history of a host's own world may be behind it, but is never ahead. */
    forget_after(self, ticks < past->reached ? ticks : past->reached);
    if (self->is_over)
        look_for_ending(self);
}

void close_history(history *past) {
    clear_changes(&past->changes);
    drop_checkpoints_after(&past->checkpoints, 0);
    close_timeline(&past->timeline);
    json_decref(past->summary);
}

static json_t *ending_json(const history *past) {
    if (!past->summary)
        return json_null();
    return json_pack("{s:I, s:s, s:s}", "ticks", (json_int_t)past->run.ticks, "cause",
                     endings[past->run.ending].word, "clause", clause_for(past->run.ending).text);
}

json_t *past_json(const throng_viewer *self) {
    const history *past = &self->history;
    return json_pack("{s:I, s:I, s:I, s:f, s:I, s:b}", "ticks", (json_int_t)ticks_run(self),
                     "reached", (json_int_t)past->reached, "target", (json_int_t)past->target,
                     "tickLength", throng_tick_seconds(self->scene.scenario), "revision",
                     past->revision, "canRewind", can_rewind(self));
}

json_t *answer_history(throng_viewer *self, json_t *question) {
    (void)question;
    const history *past = &self->history;
    json_t *result = timeline_json(&past->timeline, &self->scene);
    result = with_member(result, "changes", changes_json(&past->changes));
    result = with_member(result, "ending", ending_json(past));
    result = with_member(result, "hasDiverged", json_boolean(past->has_diverged));
    result = with_count(result, "checkpoints", past->checkpoints.count);
    return with_count(result, "checkpointBytes", past->checkpoints.bytes);
}

json_t *answer_summary(throng_viewer *self, json_t *question) {
    const history *past = &self->history;
    bool is_at_end = past->run.ticks == ticks_run(self);
    if (past->summary && (is_at_end || json_is_true(json_object_get(question, "atEnd"))))
        return json_deep_copy(past->summary);
    run *record = calloc(1, sizeof *record);
    if (!record)
        return NULL;
    record->ending = RUN_TIME_UP;
    json_t *result = summary_of(present_run(self, record));
    free(record);
    return result;
}
