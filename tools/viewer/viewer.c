/* Ticks the world in time with the wall clock, and answers the page between ticks. */
#include "state.h"

#include "common/interrupt.h"
#include "common/warnings.h"
#include "server.h"

#include <math.h>
#include <stdio.h>

/* Ctrl-C is noticed only between waits. */
static const double longest_wait = 0.1;
/* A viewer that is further behind does not race to catch up. */
static const double longest_lag = 0.25;

json_t *refusal(const char *message) {
    return json_pack("{s:{s:s}}", "refusal", "message", message);
}

json_t *refusal_for(const throng_error *error) {
    return json_pack("{s:{s:s, s:i, s:i}}", "refusal", "message", error->message, "line",
                     (int)error->line, "column", (int)error->column);
}

static void tick_world(viewer_state *self) {
    const viewer_host *host = &self->def->host;
    throng_events events = {0};
    throng_error error;
    double started = seconds_now();
    if (host->tick)
        self->is_over = !host->tick(host->context, &events);
    else if (throng_tick(self->scene.world, &events, &error) == THRONG_OK)
        self->is_over = throng_is_over(self->scene.world);
    else
        self->status = fail_with(&error);
    double took = seconds_now() - started;
    self->tick_seconds += (took - self->tick_seconds) * (self->ticks++ > 1 ? 0.1 : 1);
    note_flows(&self->flows, &self->scene, &events);
    replay_switches(self);
}

void sync_with_world(viewer_state *self, throng_world *world, bool is_new) {
    const viewer_host *host = &self->def->host;
    if (!update_scene(&self->scene, world))
        self->status = fail_for_memory();
    if (host->adopt)
        self->scene.layout.bounds = host->adopt(host->context, world, is_new);
    self->is_over &= !is_new && (host->tick || throng_is_over(world));
    self->edition++;
}

/* Starts afresh from the source, in place of any earlier world. */
static throng_status open_world(viewer_state *self, throng_error *error) {
    reading read;
    throng_world *world = NULL;
    throng_status status = read_source(&self->source, self->def, &read, error);
    if (status == THRONG_OK)
        status = throng_world_create(read.scenario, &self->def->world, &world, error);
    release_reading(&read);
    if (status != THRONG_OK)
        return status;
    throng_world_destroy(self->scene.world);
    free_scene(&self->scene);
    memset(&self->flows, 0, sizeof self->flows);
    self->ticks = 0;
    sync_with_world(self, world, true);
    if (self->status == EXIT_DONE)
        tick_world(self); /* The first tick brings in the starting crowd. */
    return THRONG_OK;
}

static json_t *answer_pace(viewer_state *self, json_t *question) {
    int paused = self->paused;
    double speed = self->speed;
    if (json_unpack(question, "{s?b, s?F}", "paused", &paused, "speed", &speed) != 0 || speed <= 0)
        return refusal("a pace is a flag `paused`, and a `speed` above 0");
    self->paused = paused;
    self->speed = speed;
    self->due = seconds_now();
    return json_object();
}

static json_t *answer_step(viewer_state *self, json_t *question) {
    (void)question;
    self->paused = true;
    if (!self->is_over)
        tick_world(self);
    return json_object();
}

static json_t *answer_restart(viewer_state *self, json_t *question) {
    (void)question;
    throng_error error;
    throng_status status = open_world(self, &error);
    self->due = seconds_now();
    return status == THRONG_OK ? json_object() : refusal_for(&error);
}

static json_t *answer(void *context, const char *name, json_t *question) {
    static const struct {
        const char *name;
        topic *answer;
    } topics[] = {
        {"/scene", answer_scene},     {"/frame", answer_frame},   {"/agent", answer_agent},
        {"/area", answer_area},       {"/family", answer_family}, {"/source", answer_source},
        {"/edit", answer_edit},       {"/switch", answer_switch}, {"/pace", answer_pace},
        {"/restart", answer_restart}, {"/step", answer_step},     {"/saved", answer_saved}};
    viewer_state *self = context;
    if (self->status != EXIT_DONE)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strcmp(name, topics[i].name) == 0)
            return topics[i].answer(self, question);
    return refusal("there is no such topic");
}

static double seconds_to_next_tick(const viewer_state *self) {
    return self->paused || self->is_over ? INFINITY : self->due - seconds_now();
}

static void serve_until_stopped(viewer_state *self, server *listener) {
    defer_interrupt();
    printf("Watch at %s and stop with Ctrl-C.\n", server_address(listener));
    fflush(stdout);
    while (self->status == EXIT_DONE && !was_interrupted()) {
        if (seconds_to_next_tick(self) <= 0) {
            self->due = fmax(self->due, seconds_now() - longest_lag) +
                        throng_tick_seconds(self->scene.scenario) / self->speed;
            tick_world(self);
        }
        answer_questions(listener, fmin(seconds_to_next_tick(self), longest_wait), answer, self);
    }
}

exit_status view_scenario(const viewer_def *def) {
    viewer_state self = {.def = def,
                         .scene = {.locate = def->host.locate, .context = def->host.context},
                         .switches = json_array(),
                         .speed = def->speed,
                         .paused = def->paused};
    server *listener = NULL;
    throng_error error;
    self.status = self.switches ? open_source(&self.source, def) : fail_for_memory();
    if (self.status == EXIT_DONE && open_world(&self, &error) != THRONG_OK)
        self.status = fail_in_file(def->path, &error);
    if (self.status == EXIT_DONE)
        show_warnings(def->path, self.scene.scenario, def->host.tick ? WITH_HOST : WITHOUT_HOST,
                      NULL);
    if (self.status == EXIT_DONE)
        self.status = start_server(def->port, &listener);
    if (self.status == EXIT_DONE)
        serve_until_stopped(&self, listener);
    stop_server(listener);
    throng_world_destroy(self.scene.world);
    free_scene(&self.scene);
    close_source(&self.source);
    json_decref(self.switches);
    return self.status;
}
