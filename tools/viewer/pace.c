/* Pausing and stepping the world, and ticking it in time with the wall clock. */
#include "state.h"

#include <math.h>

/* A viewer that is further behind does not race to catch up. */
static const double longest_lag = 0.25;
static const double longest_wait = 3600;
/* Questions wait this long during a seek, so that most are answered from where it arrives. */
static const double seek_slice = 0.1;

void tick_world(throng_viewer *self) {
    throng_events events = {0};
    double started = seconds_now();
    if (self->def.tick)
        self->is_over = !self->def.tick(self->def.context, &events);
    else if (throng_tick(self->scene.world, &events, &self->failure) == THRONG_OK)
        self->is_over = throng_is_over(self->scene.world);
    double took = seconds_now() - started;
    self->tick_seconds += (took - self->tick_seconds) * (ticks_run(self) > 2 ? 0.1 : 1);
    notice_host_edits(self);
    if (has_failed(self))
        return;
    note_flows(&self->flows, &self->scene, &events);
    if (ticks_run(self) <= self->history.reached)
        check_replayed_tick(self);
    if (ticks_run(self) > self->history.reached)
        note_new_tick(self, took);
    record_maps(self, &events);
    replay_changes(self);
}

static json_t *refuse_pace(void) {
    return refusal("the program that runs this world keeps its own time");
}

json_t *answer_pace(throng_viewer *self, json_t *question) {
    int paused = self->paused;
    double speed = self->speed;
    if (self->pacing == HOST_KEEPS_TIME)
        return refuse_pace();
    if (json_unpack(question, "{s?b, s?F}", "paused", &paused, "speed", &speed) != 0 || speed <= 0)
        return refusal("a pace is a flag `paused`, and a `speed` above 0");
    self->paused = paused;
    self->speed = speed;
    self->steps_owed = 0;
    self->due = seconds_now();
    return json_object();
}

json_t *answer_step(throng_viewer *self, json_t *question) {
    (void)question;
    if (self->pacing == HOST_KEEPS_TIME)
        return refuse_pace();
    self->paused = true;
    if (self->pacing == HOST_ASKS)
        self->steps_owed++;
    else if (is_seeking(self))
        self->history.target++;
    else if (!self->is_over)
        tick_world(self);
    return json_object();
}

bool throng_viewer_may_tick(throng_viewer *viewer) {
    if (!viewer)
        return true;
    viewer->pacing = HOST_ASKS;
    bool is_stepping = viewer->steps_owed > 0;
    viewer->steps_owed -= is_stepping;
    return is_stepping || !viewer->paused;
}

static double seconds_to_next_tick(const throng_viewer *self) {
    if (is_seeking(self))
        return 0;
    return self->paused || self->is_over ? INFINITY : self->due - seconds_now();
}

throng_status throng_viewer_drive(throng_viewer *viewer, double seconds, throng_error *error) {
    if (!viewer || !(seconds >= 0))
        return refuse_call(error, "throng_viewer_drive requires viewer && seconds >= 0");
    viewer->pacing = VIEWER_DRIVES;
    notice_host_edits(viewer);
    if (!has_failed(viewer) && is_seeking(viewer)) {
        tick_world(viewer);
        viewer->due = seconds_now();
        if (!has_failed(viewer) && is_seeking(viewer) &&
            viewer->due < viewer->asked_at + seek_slice)
            return THRONG_OK;
    } else if (!has_failed(viewer) && seconds_to_next_tick(viewer) <= 0) {
        viewer->due = fmax(viewer->due, seconds_now() - longest_lag) +
                      throng_tick_seconds(viewer->scene.scenario) / viewer->speed;
        tick_world(viewer);
    }
    return serve_page(viewer, fmin(seconds_to_next_tick(viewer), fmin(seconds, longest_wait)),
                      error);
}
