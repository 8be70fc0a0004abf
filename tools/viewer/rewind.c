/* Going to any tick of the run so far.
 *
 * The world is replaced by one from the last checkpoint before that tick, or by a new one. Then
 * throng_viewer_drive runs the ticks in between, one in each call, and makes each change again at
 * its time. No snapshot holds the state of a host, so a world that has a host always starts anew,
 * which the host sees as a Restart. */
#include "state.h"
#include "throng/snapshot.h"

/* The page's picture of the scene stays good while the version of the scenario is the same. */
static void replace_world(throng_viewer *self, throng_world *world, size_t applied) {
    change_list *changes = &self->history.changes;
    bool is_same_scene =
        self->has_text && changes->applied > 0 &&
        version_after(changes, applied) == version_after(changes, changes->applied);
    json_int_t edition = self->edition;
    throng_world_destroy(self->scene.world);
    changes->applied = applied;
    sync_with_world(self, world, true);
    if (is_same_scene)
        self->edition = edition;
}

throng_status create_world(const throng_viewer *self, throng_scenario *scenario,
                           throng_world **world, throng_error *error) {
    throng_world_def def = self->world_def;
    def.times_journeys |= is_venue(scenario);
    return throng_world_create(scenario, &def, world, error);
}

void begin_with(throng_viewer *self, throng_world *world) {
    bool is_restart = self->history.changes.applied == 0;
    replace_world(self, world, 1);
    if (is_restart)
        schedule_switches(self);
    memset(&self->flows, 0, sizeof self->flows);
    if (!has_failed(self))
        tick_world(self); /* The first tick brings in the starting crowd. */
}

static throng_status start_anew(throng_viewer *self, throng_error *error) {
    const change *first = &self->history.changes.items[0];
    throng_scenario *scenario = NULL;
    throng_world *world = NULL;
    throng_status status =
        compile_again(first->builder, first->parameters, &self->def, &scenario, error);
    if (status == THRONG_OK)
        status = create_world(self, scenario, &world, error);
    throng_scenario_release(scenario);
    if (status == THRONG_OK)
        begin_with(self, world);
    return status;
}

static throng_status start_from(throng_viewer *self, const checkpoint *start, throng_error *error) {
    const change_list *changes = &self->history.changes;
    size_t applied = 1;
    while (applied < changes->count && changes->items[applied].ticks < start->ticks)
        applied++;
    throng_world *world;
    double started = seconds_now();
    throng_status status =
        throng_restore(version_after(changes, applied)->builder, &self->world_def, start->snapshot,
                       start->size, &world, error);
    if (status != THRONG_OK)
        return status;
    replace_world(self, world, applied);
    restore_flows(&self->flows, start->flows);
    self->is_over = throng_is_over(world);
    self->history.restore_seconds = seconds_now() - started;
    replay_changes(self);
    return THRONG_OK;
}

static void replay_edit(throng_viewer *self, const change *version) {
    throng_scenario *scenario = NULL;
    throng_error error;
    throng_status status = has_host(self) ? compile_again(version->builder, version->parameters,
                                                          &self->def, &scenario, &error)
                                          : THRONG_OK;
    throng_scenario_release(scenario);
    if (status == THRONG_OK)
        status = throng_edit(self->scene.world, version->builder, &error);
    if (status == THRONG_OK)
        sync_with_world(self, self->scene.world, false);
    else
        self->failure = error;
}

void replay_changes(throng_viewer *self) {
    history *past = &self->history;
    change_list *changes = &past->changes;
    while (!has_failed(self) && changes->applied < changes->count &&
           changes->items[changes->applied].ticks <= ticks_run(self)) {
        const change *next = &changes->items[changes->applied];
        if (next->builder) {
            replay_edit(self, next);
        } else if (!replay_switch(self, next->toggle)) {
            remove_change(changes, changes->applied);
            past->revision++;
            continue;
        }
        changes->applied++;
    }
    if (ticks_run(self) >= past->target || self->is_over)
        past->target = 0;
}

void check_replayed_tick(throng_viewer *self) {
    history *past = &self->history;
    uint64_t ticks = ticks_run(self);
    if (differs_from_checkpoint(&past->checkpoints, self->scene.world) ||
        (self->is_over && ticks < past->reached)) {
        forget_after(self, ticks - 1);
        past->has_diverged = true;
    } else {
        offer_nearby_checkpoint(&past->checkpoints, self->scene.world, &self->flows, past->target,
                                self->tick_seconds);
    }
}

/* Null if the world is better left where it is, or if there is no snapshot to start from. */
static const checkpoint *start_for(const throng_viewer *self, uint64_t target) {
    const history *past = &self->history;
    const checkpoint *start = checkpoint_before(&past->checkpoints, target);
    uint64_t ticks = ticks_run(self);
    if (!start || !start->snapshot)
        return NULL;
    /* The ticks ahead may be far slower than the last, so a second checkpoint on the way decides.
     */
    const checkpoint *earlier = checkpoint_before(&past->checkpoints, start->ticks - 1);
    bool saves_time = start->ticks > ticks &&
                      ((earlier && earlier->ticks > ticks) ||
                       (double)(start->ticks - ticks) * self->tick_seconds > past->restore_seconds);
    return target < ticks || saves_time ? start : NULL;
}

static void head_for(throng_viewer *self, uint64_t target) {
    self->history.target = ticks_run(self) < target && !self->is_over ? target : 0;
}

throng_status replay_to_present(throng_viewer *self, throng_error *error) {
    uint64_t target = ticks_run(self);
    const checkpoint *start = checkpoint_before(&self->history.checkpoints, target);
    throng_status status =
        start && start->snapshot ? start_from(self, start, error) : start_anew(self, error);
    head_for(self, target);
    return status;
}

json_t *answer_seek(throng_viewer *self, json_t *question) {
    history *past = &self->history;
    json_int_t asked;
    if (!can_rewind(self))
        return refusal("only the program that made this world can rewind it");
    if (json_unpack(question, "{s:I}", "ticks", &asked) != 0)
        return refusal("a seek is the whole number of `ticks` to go to");
    uint64_t target = asked < 1 ? 1 : (uint64_t)asked;
    target = target < past->reached ? target : past->reached;
    const checkpoint *start = start_for(self, target);
    throng_error error;
    throng_status status = start                      ? start_from(self, start, &error)
                           : target < ticks_run(self) ? start_anew(self, &error)
                                                      : THRONG_OK;
    if (status != THRONG_OK)
        return refusal_for(&error);
    head_for(self, target);
    self->paused = true;
    return json_object();
}
