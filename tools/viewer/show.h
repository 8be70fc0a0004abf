/* A world on show, and the answers to the page's questions about it. web/topics.d.ts describes each
 * question and answer. */
#ifndef VIEWER_SHOW_H
#define VIEWER_SHOW_H

#include "flows.h"
#include "source.h"

/* Of each kind: areas, entries, globals and actions. The page lists no more. */
enum { MOST_LISTED = 2000 };

typedef struct show {
    const viewer_def *def;
    source source;
    scene scene;        /* The show owns its world. */
    json_int_t edition; /* Rises whenever the scenario or the world is replaced. */
    json_t *switches;   /* What has been turned on or off by hand, and when; earliest first. */
    flows flows;
    uint64_t ticks;
    double tick_seconds; /* On the wall clock, and smoothed. */
    double speed, due;
    bool paused, is_over;
    bool has_unsaved_edits; /* Or switches, since the last download. */
    exit_status status;     /* A failure ends the show. */
} show;

/* Catches up with a world that is new, or has been edited. */
void adopt_world(show *self, throng_world *world, bool is_new);

static inline uint32_t listed(const show *self, throng_kind kind) {
    uint32_t count = throng_count(self->scene.scenario, kind);
    return count < MOST_LISTED ? count : MOST_LISTED;
}

/* The answers that say no. */
json_t *refusal(const char *message);
json_t *refusal_for(const throng_error *error);

typedef json_t *topic(show *self, json_t *question);
topic answer_scene, answer_frame;               /* picture.c */
topic answer_agent, answer_area, answer_family; /* details.c */
topic answer_source, answer_edit, answer_saved; /* edits.c */
topic answer_switch;                            /* switches.c */

/* switches.c. After a restart, throws again each switch whose time has come with the last tick. */
void replay_switches(show *self);
/* A list of how each recorded switch stands now: true, false, or null if it has gone. */
json_t *switch_states(const show *self);

#endif
