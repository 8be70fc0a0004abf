/* --trajectories: where each walker is in each frame, as text or in JuPedSim's database. */
#include "common/observer.h"
#include "trajectory_database.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef struct trajectories {
    output_file file;
    uint64_t ticks_apart;
    throng_walker *walkers;
    size_t count, room;
    trajectory_database database; /* All zeros for text. */
    /* For each piece of ground in the database's latest floor; null until this scenario has one. */
    bool *closed;
} trajectories;

/* Writes to a tenth of a millimetre. printf would take several times as long as the walking. */
static void put_metres(output_file *file, double metres) {
    long long units = llround(metres * 10000);
    put_text(file, units < 0 ? "\t-" : "\t");
    put_decimal(file, (uint64_t)llabs(units), 4);
}

static void put_row(output_file *file, uint64_t frame, const throng_walker *walker) {
    put_number(file, walker->number);
    put_text(file, "\t");
    put_number(file, frame);
    put_metres(file, walker->at.x);
    put_metres(file, walker->at.y);
    put_text(file, "\t");
    put_number(file, walker->at.level);
    put_text(file, "\n");
}

static exit_status list_walkers(trajectories *self, const run *current) {
    while ((self->count = throng_list_walkers(current->world, self->walkers, self->room)) >
           self->room) {
        free(self->walkers);
        self->room = self->count + self->count / 4;
        if (!(self->walkers = malloc(self->room * sizeof *self->walkers)))
            return fail_for_memory();
    }
    return EXIT_DONE;
}

static exit_status store_floor_if_changed(trajectories *self, const run *current) {
    bool changed = !self->closed;
    uint32_t count = 0;
    while (throng_ground_of(current->scenario, count))
        count++;
    if (changed && !(self->closed = calloc(count + 1, sizeof *self->closed)))
        return fail_for_memory();
    for (uint32_t i = 0; i < count; i++) {
        throng_ground_state now = ground_state_of(current->world, i);
        changed |= self->closed[i] != now.closed;
        self->closed[i] = now.closed;
    }
    if (!changed)
        return EXIT_DONE;
    exit_status status = list_walkers(self, current);
    floor_state floor = {current->scenario, self->closed, self->walkers, self->count};
    return status == EXIT_DONE ? store_floor(&self->database, &floor) : status;
}

static exit_status write_frame(void *state, run *current, const throng_events *events) {
    trajectories *self = state;
    /* A door may open, let walkers through and close again between two frames. */
    exit_status status = self->database.path ? store_floor_if_changed(self, current) : EXIT_DONE;
    if (status != EXIT_DONE || events->tick % self->ticks_apart != 0)
        return status;
    if ((status = list_walkers(self, current)) != EXIT_DONE)
        return status;
    uint64_t frame = events->tick / self->ticks_apart;
    if (self->database.path)
        return store_frame(&self->database, frame, self->walkers, self->count);
    for (size_t i = 0; i < self->count; i++)
        put_row(&self->file, frame, &self->walkers[i]);
    return EXIT_DONE;
}

static exit_status forget_floor(void *state, run *current) {
    (void)current;
    trajectories *self = state;
    free(self->closed);
    self->closed = NULL;
    return EXIT_DONE;
}

static exit_status begin_trajectories(void *state, run *current, const char *path) {
    trajectories *self = state;
    self->ticks_apart = ticks_between(current, current->settings->frame_seconds);
    char rate[32];
    snprintf(rate, sizeof rate, "%.12g", 1 / seconds_at(current, self->ticks_apart));

    /* For a database, too, this makes an empty file, or says why it cannot. */
    exit_status status = open_output(&self->file, path);
    const char *extension = strrchr(path, '.');
    if (status != EXIT_DONE)
        return status;
    if (extension && strcasecmp(extension, ".sqlite") == 0)
        return open_database(&self->database, &self->file, rate);
    put_text(&self->file, "# framerate: ");
    put_text(&self->file, rate);
    put_text(&self->file, "\n# id frame x/m y/m z/m\n");
    return EXIT_DONE;
}

static exit_status close_trajectories(void *state) {
    trajectories *self = state;
    free(self->walkers);
    free(self->closed);
    return close_database(&self->database);
}

const observer trajectories_observer = {.state_bytes = sizeof(trajectories),
                                        .begin = begin_trajectories,
                                        .after_tick = write_frame,
                                        .after_edit = forget_floor,
                                        .close = close_trajectories};
