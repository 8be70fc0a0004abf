/* What the parts of throng_explain share. Each call that returns a bool gives false if memory ran
 * out. */
#ifndef WORLD_EXPLAINER_H
#define WORLD_EXPLAINER_H

#include "throng/explain.h"
#include "world/bar_reasons.h"
#include "world/plan_preview.h"

typedef struct explainer {
    throng_world *world;
    uint32_t row;
    arena *arena;   /* For the answer. */
    arena *scratch; /* Released when the call ends. */
    uint64_t work;  /* The solver's, so far. */
} explainer;

static inline solver *solver_of(const explainer *explainer) {
    return explainer->world->crowd.planner.workers[0].solver;
}

/* 0 once the explanation has had its share. */
static inline uint64_t next_work_limit(const explainer *explainer) {
    uint64_t limit = explainer->world->crowd.planner.work_limit;
    return explainer->work < 2 * limit ? limit : 0;
}

/* Methods are tried in order, as no draw of the past can be made again. */
static inline situation situation_now(const explainer *explainer) {
    situation now = crowd_situation(&explainer->world->crowd, 0, explainer->row, 0);
    now.draws = false;
    return now;
}

static inline const char *keep_text(explainer *explainer, const char *text) {
    return arena_text(explainer->arena, text, strlen(text));
}

/* explain_desires.c */
bool explain_desires(explainer *explainer, throng_explanation *explanation);
/* explain_tasks.c: lists the tasks of a plan whose `remaining` is known. */
bool explain_tasks(explainer *explainer, plan_point point, throng_explained_plan *plan);
/* explain_text.c */
bool write_explanation(explainer *explainer, throng_explanation *explanation);

#endif
