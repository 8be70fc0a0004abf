/* Making a viewer, and keeping it in step with its world. */
#include "state.h"

#include <math.h>
#include <stdlib.h>

/* A hidden page stops asking. One that is open and still asks twice a second. */
static const double watched_seconds = 2;

json_t *refusal(const char *message) {
    return json_pack("{s:{s:s}}", "refusal", "message", message);
}

json_t *refusal_for(const throng_error *error) {
    return json_pack("{s:{s:s, s:i, s:i}}", "refusal", "message", error->message, "line",
                     (int)error->line, "column", (int)error->column);
}

json_t *refuse_while_seeking(void) {
    return refusal("the run is still on its way to the time that was chosen; try again");
}

static void lay_out_world(throng_viewer *self, throng_world *world) {
    const throng_viewer_bounds *own = &self->def.bounds;
    self->scene.own_bounds = (box){own->west, own->south, own->east, own->north};
    if (!update_scene(&self->scene, world))
        lack_memory(&self->failure);
    self->edits = counters_of(world).edits;
    self->edition++;
}

void sync_with_world(throng_viewer *self, throng_world *world, bool is_new) {
    if (self->def.adopt)
        self->def.adopt(self->def.context, world, is_new, &self->def.bounds);
    lay_out_world(self, world);
    self->is_over &= !is_new && (self->def.tick || throng_is_over(world));
}

/* Once the host has edited the world, the text no longer says what runs. */
void notice_host_edits(throng_viewer *self) {
    if (counters_of(self->scene.world).edits == self->edits)
        return;
    self->has_text = false;
    lay_out_world(self, self->scene.world);
}

/* Its families go too, so that the next world numbers its own. */
static void forget_run(throng_viewer *self) {
    free_scene(&self->scene);
    memset(&self->flows, 0, sizeof self->flows);
    self->history.target = 0;
    forget_after(self, 0);
}

/* Starts afresh from the source, in place of any earlier world. */
static throng_status open_world(throng_viewer *self, throng_error *error) {
    reading read;
    change_list changes = {0};
    throng_world *world = NULL;
    throng_status status = read_source(&self->source, &self->def, &read, error);
    if (status == THRONG_OK)
        status = reserve_change(&changes) ? create_world(self, read.scenario, &world, error)
                                          : lack_memory(error);
    if (status == THRONG_OK) {
        insert_change(&changes, 0, version_from(&read, 0));
        change_list earlier = self->history.changes;
        self->history.changes = changes;
        changes = earlier;
        forget_run(self);
        begin_with(self, world);
    }
    clear_changes(&changes);
    release_reading(&read);
    return status;
}

static json_t *answer_restart(throng_viewer *self, json_t *question) {
    (void)question;
    if (!self->owns_world)
        return refusal("only the program that made this world can restart it");
    throng_error error;
    throng_status status = open_world(self, &error);
    self->due = seconds_now();
    return status == THRONG_OK ? json_object() : refusal_for(&error);
}

static json_t *answer(void *context, const char *name, json_t *question) {
    static const struct {
        const char *name;
        topic *answer;
        bool writes;
    } topics[] = {{"/scene", answer_scene, false},     {"/frame", answer_frame, false},
                  {"/agent", answer_agent, false},     {"/area", answer_area, false},
                  {"/family", answer_family, false},   {"/source", answer_source, false},
                  {"/pace", answer_pace, false},       {"/step", answer_step, false},
                  {"/saved", answer_saved, false},     {"/areas", answer_areas, false},
                  {"/edit", answer_edit, true},        {"/switch", answer_switch, true},
                  {"/restart", answer_restart, true},  {"/seek", answer_seek, true},
                  {"/history", answer_history, false}, {"/summary", answer_summary, false},
                  {"/maps", answer_maps, false}};
    throng_viewer *self = context;
    self->is_watched = true;
    self->asked_at = seconds_now();
    notice_host_edits(self);
    /* A host's own ticks are charted only as the page asks, so that they cost no more. */
    if (!has_failed(self) && ticks_run(self) > self->history.reached)
        chart_present(self);
    if (has_failed(self))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strcmp(name, topics[i].name) == 0)
            return topics[i].writes && self->def.is_read_only ? refusal("this viewer only watches")
                                                              : topics[i].answer(self, question);
    return refusal("there is no such topic");
}

static throng_status status_of(const throng_viewer *self, throng_error *error) {
    if (has_failed(self) && error)
        *error = self->failure;
    return self->failure.status;
}

throng_status serve_page(throng_viewer *self, double seconds, throng_error *error) {
    answer_questions(self->listener, seconds, answer, self);
    return status_of(self, error);
}

throng_status throng_viewer_update(throng_viewer *viewer, const throng_events *events,
                                   throng_error *error) {
    if (!viewer)
        return refuse_call(error, "throng_viewer_update requires viewer");
    if (!viewer->is_watched && !has_questions(viewer->listener))
        return THRONG_OK;
    viewer->is_watched = seconds_now() - viewer->asked_at < watched_seconds;
    notice_host_edits(viewer);
    if (events && !has_failed(viewer))
        note_flows(&viewer->flows, &viewer->scene, events);
    record_maps(viewer, events);
    return serve_page(viewer, 0, error);
}

throng_status throng_viewer_reattach(throng_viewer *viewer, throng_world *world,
                                     throng_error *error) {
    if (!viewer || !world || viewer->owns_world)
        return refuse_call(error,
                           "throng_viewer_reattach requires an attached viewer, and a world");
    viewer->failure.status = THRONG_OK;
    forget_run(viewer);
    json_array_clear(viewer->switches);
    viewer->has_text &= !viewer->source.is_edited;
    viewer->is_over = false;
    lay_out_world(viewer, world);
    return status_of(viewer, error);
}

/* An older host's definition is shorter, and gets the defaults for the rest. */
static throng_status take_def(void *own, size_t own_size, const void *given, throng_error *error) {
    size_t size = given ? *(const size_t *)given : own_size;
    if (size == 0 || size % sizeof size != 0 || size > own_size)
        return refuse_call(error, "start each definition from its throng_default function, and "
                                  "build against this version of the library or an older one");
    if (given)
        memcpy((char *)own + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return THRONG_OK;
}

/* Reading an attached world's file finds out which other files an edit may name. */
static throng_status take_host_world(throng_viewer *self, throng_world *world,
                                     throng_error *error) {
    reading read = {0};
    throng_status status =
        self->has_text ? read_source(&self->source, &self->def, &read, error) : THRONG_OK;
    release_reading(&read);
    if (status == THRONG_OK)
        lay_out_world(self, world);
    return status;
}

/* With no world, it makes one. */
static throng_status set_up(throng_viewer *self, throng_world *world, throng_error *error) {
    const throng_viewer_def *def = &self->def;
    if (!(def->speed > 0 && isfinite(def->speed)) || def->connections < 1 ||
        def->connections > THRONG_MAX_THREADS)
        return refuse_call(error, "a viewer needs a `speed` above 0, and 1 to 1024 `connections`");
    if (!world && !def->path)
        return refuse_call(error, "throng_viewer_open requires a `path`");
    self->owns_world = !world;
    self->has_text = def->path;
    self->paused = def->starts_paused;
    self->speed = def->speed;
    self->scene = (scene){.locate = def->locate, .context = def->context};
    self->history.checkpoints.budget = def->rewind_bytes;
    self->history.checkpoints.keeps_snapshots = !has_host(self);
    if (!(self->switches = json_array()) || !cut_timeline(&self->history.timeline, 0, 0))
        return lack_memory(error);
    throng_status status =
        def->path ? open_source(&self->source, def, self->world_def.allocator, error) : THRONG_OK;
    if (status == THRONG_OK)
        status = world ? take_host_world(self, world, error) : open_world(self, error);
    if (status == THRONG_OK)
        status = status_of(self, error);
    return status == THRONG_OK ? start_server(def->port, def->connections, &self->listener, error)
                               : status;
}

static throng_status create(throng_world *world, const throng_world_def *world_def,
                            const throng_viewer_def *def, throng_viewer **viewer,
                            throng_error *error) {
    throng_viewer *self = calloc(1, sizeof *self);
    if (!self)
        return lack_memory(error);
    self->def = throng_default_viewer();
    self->world_def = world ? def_of(world) : throng_default_world();
    throng_status status = take_def(&self->def, sizeof self->def, def, error);
    if (status == THRONG_OK)
        status = take_def(&self->world_def, sizeof self->world_def, world_def, error);
    /* A restart makes the world again, when the caller's text may be gone. */
    if (status == THRONG_OK && self->world_def.simd) {
        snprintf(self->simd, sizeof self->simd, "%s", self->world_def.simd);
        self->world_def.simd = self->simd;
    }
    if (status == THRONG_OK)
        status = take_mark_kinds(self, error);
    if (status == THRONG_OK)
        status = set_up(self, world, error);
    if (status == THRONG_OK)
        *viewer = self;
    else
        throng_viewer_destroy(self);
    return status;
}

throng_status throng_viewer_attach(throng_world *world, const throng_viewer_def *def,
                                   throng_viewer **viewer, throng_error *error) {
    return world && viewer ? create(world, NULL, def, viewer, error)
                           : refuse_call(error, "throng_viewer_attach requires world && viewer");
}

throng_status throng_viewer_open(const throng_world_def *world_def, const throng_viewer_def *def,
                                 throng_viewer **viewer, throng_error *error) {
    return viewer ? create(NULL, world_def, def, viewer, error)
                  : refuse_call(error, "throng_viewer_open requires viewer");
}

void throng_viewer_destroy(throng_viewer *viewer) {
    if (!viewer)
        return;
    stop_server(viewer->listener, !viewer->def.lasts_to_exit);
    if (viewer->owns_world)
        throng_world_destroy(viewer->scene.world);
    free_scene(&viewer->scene);
    close_maps(&viewer->maps);
    close_history(&viewer->history);
    close_source(&viewer->source);
    json_decref(viewer->switches);
    json_decref(viewer->mark_kinds);
    free(viewer);
}

const char *throng_viewer_address(const throng_viewer *viewer) {
    return viewer ? server_address(viewer->listener) : "";
}
