/* The viewer's world, and the answers to the page's questions about it. web/topics.d.ts describes
 * each question and answer. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "flows.h"
#include "server.h"
#include "source.h"
#include "throng/explain.h"

/* The most entries, globals or actions that the page lists. */
enum { MOST_LISTED = 2000 };

/* Who says when to tick. It goes by which calls the host makes. */
typedef enum pacing { HOST_KEEPS_TIME, HOST_ASKS, VIEWER_DRIVES } pacing;

struct throng_viewer {
    throng_viewer_def def; /* Its texts are the caller's, and are read only at the start. */
    throng_world_def world_def;
    char simd[32];
    server *listener;
    source source;
    bool has_text; /* The source says what the world runs. */
    scene scene;
    bool owns_world;
    uint64_t edits;     /* The world's count of them, as the scene has it. */
    json_int_t edition; /* Rises whenever the scenario or the world is replaced. */
    json_t *switches;   /* What has been turned on or off by hand, and when; earliest first. */
    flows flows;
    bool is_watched; /* A page has lately asked something, last at `asked_at`. */
    double asked_at;
    pacing pacing;
    uint64_t steps_owed;
    double tick_seconds; /* The smoothed time on the wall clock of a tick that the viewer runs. */
    double speed, due;
    bool paused, is_over;
    bool has_unsaved_edits; /* Edits or switches have come since the last download. */
    throng_error failure;   /* Once there is one, the viewer answers nothing more. */
};

/* viewer.c. The first two catch up with a world that the viewer has made or edited, and with one
 * that the host may have edited. The third waits up to `seconds` for questions, and answers them.
 */
void sync_with_world(throng_viewer *self, throng_world *world, bool is_new);
void notice_host_edits(throng_viewer *self);
throng_status serve_page(throng_viewer *self, double seconds, throng_error *error);
/* pace.c */
void tick_world(throng_viewer *self);
/* area_shapes.c. The hash changes whenever one of the areas comes, goes or moves. */
area_list listed_areas(const throng_viewer *self);
json_t *areas_hash_json(const throng_viewer *self, area_list areas);
/* explanation.c */
json_t *explanation_json(const throng_viewer *self, const throng_explanation *why);

static inline bool has_failed(const throng_viewer *self) {
    return self->failure.status != THRONG_OK;
}

static inline uint32_t listed(const throng_viewer *self, throng_kind kind) {
    uint32_t count = throng_count(self->scene.scenario, kind);
    return count < MOST_LISTED ? count : MOST_LISTED;
}

/* Null for THRONG_NONE. */
static inline const char *name_of(const throng_viewer *self, throng_kind kind, uint32_t index) {
    return throng_name(self->scene.scenario, kind, index);
}

static inline uint64_t ticks_run(const throng_viewer *self) {
    return counters_of(self->scene.world).ticks;
}

static inline double seconds_run(const throng_viewer *self) {
    return (double)ticks_run(self) * throng_tick_seconds(self->scene.scenario);
}

/* The answers that say no. */
json_t *refusal(const char *message);
json_t *refusal_for(const throng_error *error);

typedef json_t *topic(throng_viewer *self, json_t *question);
topic answer_scene, answer_frame;               /* picture.c */
topic answer_agent, answer_area, answer_family; /* details.c */
topic answer_source, answer_edit, answer_saved; /* edits.c */
topic answer_areas;                             /* area_shapes.c */
topic answer_pace, answer_step;                 /* pace.c */
topic answer_switch;                            /* switches.c */

/* switches.c. After a restart, sets again each switch whose time has come with the last tick. */
void replay_switches(throng_viewer *self);
/* A list of how each recorded switch stands now: true, false, or null if it has gone. */
json_t *switch_states(const throng_viewer *self);

#endif
