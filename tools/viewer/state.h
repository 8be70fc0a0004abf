/* The viewer's world, and the answers to the page's questions about it. web/topics.d.ts describes
 * each question and answer. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "flows.h"
#include "source.h"

/* The most areas, entries, globals or actions that the page lists. */
enum { MOST_LISTED = 2000 };

typedef struct viewer_state {
    const viewer_def *def;
    source source;
    scene scene;        /* The viewer owns the scene's world. */
    json_int_t edition; /* Rises whenever the scenario or the world is replaced. */
    json_t *switches;   /* What has been turned on or off by hand, and when; earliest first. */
    flows flows;
    uint64_t ticks;
    double tick_seconds; /* A tick's smoothed time on the wall clock. */
    double speed, due;
    bool paused, is_over;
    bool has_unsaved_edits; /* Edits or switches have come since the last download. */
    exit_status status;     /* A failure ends the viewer. */
} viewer_state;

/* Catches up with a world that is new, or has been edited. */
void sync_with_world(viewer_state *self, throng_world *world, bool is_new);

static inline uint32_t listed(const viewer_state *self, throng_kind kind) {
    uint32_t count = throng_count(self->scene.scenario, kind);
    return count < MOST_LISTED ? count : MOST_LISTED;
}

static inline double seconds_run(const viewer_state *self) {
    return (double)self->ticks * throng_tick_seconds(self->scene.scenario);
}

/* The answers that say no. */
json_t *refusal(const char *message);
json_t *refusal_for(const throng_error *error);

typedef json_t *topic(viewer_state *self, json_t *question);
topic answer_scene, answer_frame;               /* picture.c */
topic answer_agent, answer_area, answer_family; /* details.c */
topic answer_source, answer_edit, answer_saved; /* edits.c */
topic answer_switch;                            /* switches.c */

/* switches.c. After a restart, sets again each switch whose time has come with the last tick. */
void replay_switches(viewer_state *self);
/* A list of how each recorded switch stands now: true, false, or null if it has gone. */
json_t *switch_states(const viewer_state *self);

#endif
