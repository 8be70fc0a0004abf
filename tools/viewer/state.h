/* The viewer's world, and the answers to the page's questions about it. web/topics.d.ts describes
 * each question and answer. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "flows.h"
#include "history.h"
#include "scene/maps.h"
#include "server.h"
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
    json_t *mark_kinds;
    flows flows;
    history history;
    maps maps;
    json_int_t mapped_edition; /* The edition that the maps were last fitted to. */
    bool wants_maps;           /* A page has asked for them, so a host's world is mapped too. */
    bool is_watched;           /* A page has lately asked something, last at `asked_at`. */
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
/* history.c. The first two add the world as it is now, which must be further than it has been. The
 * second is for a tick that the viewer has run, in `seconds` on the wall clock. */
void chart_present(throng_viewer *self);
void note_new_tick(throng_viewer *self, double seconds);
/* Records a change that has just been made, for which reserve_change has made room. It replaces
 * whatever was run after it. For a host's own world, `made` must hold nothing. */
void note_change(throng_viewer *self, change made);
/* The changes stay. With 0 ticks, nothing else does. */
void forget_after(throng_viewer *self, uint64_t ticks);
/* The part of a frame that says where the world is in its history. */
json_t *past_json(const throng_viewer *self);
void close_history(history *past);
/* rewind.c. The second puts a new world in place of the viewer's own, and runs its first tick. */
throng_status create_world(const throng_viewer *self, throng_scenario *scenario,
                           throng_world **world, throng_error *error);
void begin_with(throng_viewer *self, throng_world *world);
/* Sets off for the present tick from an earlier one, once a change has been taken out. */
throng_status replay_to_present(throng_viewer *self, throng_error *error);
/* After a tick that has been run before. If it came out differently, it counts as new again. */
void check_replayed_tick(throng_viewer *self);
/* Makes the changes whose time has come, and ends a seek that has arrived. */
void replay_changes(throng_viewer *self);
/* area_shapes.c. The hash changes whenever one of the areas comes, goes or moves. */
area_list listed_areas(const throng_viewer *self);
json_t *areas_hash_json(const throng_viewer *self, area_list areas);
/* marks.c. The first copies the definition's kinds, and the second adds the marks in the window. */
throng_status take_mark_kinds(throng_viewer *self, throng_error *error);
json_t *with_marks(json_t *frame, const throng_viewer *self, box window);
/* maps.c. Call it after each tick. */
void record_maps(throng_viewer *self, const throng_events *events);
/* explanation.c */
json_t *explanation_json(const throng_viewer *self, const throng_explanation *why);

static inline bool has_failed(const throng_viewer *self) {
    return self->failure.status != THRONG_OK;
}

/* Whether the host takes part in the run, and so may have state that no snapshot holds. */
static inline bool has_host(const throng_viewer *self) {
    return !self->owns_world || self->def.adopt || self->def.tick;
}

static inline bool can_rewind(const throng_viewer *self) {
    return self->owns_world && self->pacing == VIEWER_DRIVES && !self->def.is_read_only;
}

static inline bool is_seeking(const throng_viewer *self) {
    return self->history.target > 0;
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
json_t *refuse_while_seeking(void);

typedef json_t *topic(throng_viewer *self, json_t *question);
topic answer_scene, answer_frame;               /* picture.c */
topic answer_agent, answer_area, answer_family; /* details.c */
topic answer_source, answer_edit, answer_saved; /* edits.c */
topic answer_areas;                             /* area_shapes.c */
topic answer_pace, answer_step;                 /* pace.c */
topic answer_maps;                              /* maps.c */
topic answer_switch;                            /* switches.c */
topic answer_history, answer_summary;           /* history.c */
topic answer_seek;                              /* rewind.c */

/* switches.c. Throws a recorded switch again. One that now changes nothing, since it has gone or
 * has been thrown earlier, is forgotten, and gives false. */
bool replay_switch(throng_viewer *self, json_t *record);
/* Makes the recorded switches that are still to come the only changes that lie ahead. */
void schedule_switches(throng_viewer *self);
/* A list of how each recorded switch stands now: true, false, or null if it has gone. */
json_t *switch_states(const throng_viewer *self);

#endif
