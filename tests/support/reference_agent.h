/* One agent living by docs/planning.md. It plans from scratch whenever it needs an action, and
 * tries again in every tick while it is stuck. */
#ifndef SUPPORT_REFERENCE_AGENT_H
#define SUPPORT_REFERENCE_AGENT_H

#include "support/agenda.h"
#include "throng/throng.h"

enum { BAR_TICKS = 4 };

typedef enum host_report { NO_REPORT, REPORTED_COMPLETE, REPORTED_FAILED } host_report;

typedef struct assignment {
    agenda todo; /* While acting, the running step is on top. */
    task goal;
    bool idle;
    throng_then then;
} assignment;

typedef struct reference_agent {
    const model *model;
    bool greedy;
    situation now; /* Its facts and the globals; the host may change them between ticks. */
    throng_activity activity;
    assignment current, to_resume;
    int due;
    int barred_until[MOST_ACTIONS];
    bool lost;    /* It met a decision that the reference cannot foretell. */
    int switches; /* How often an earlier method has cut in between decisions. */

    /* What the host has said since the last tick. */
    bool just_spawned;
    host_report report;
    bool redirected;
    assignment order;
} reference_agent;

/* An agent's place in throng_events. */
typedef struct news {
    unsigned flags;
    uint32_t ended, begun;
} news;

reference_agent reference_spawn(const model *m, situation now, const task *goal, throng_then then);
/* A null goal makes it idle. */
void reference_set_goal(reference_agent *agent, const task *goal, throng_then then);
/* For an agent that is thinking, which it does only about a question to the host. */
void reference_answer(reference_agent *agent, int method);
news reference_tick(reference_agent *agent, int tick);

#endif
