/* Runs a scenario behind a page on this machine, where it can be watched and edited. `throng view`
 * is one caller; a host program that drives its own world is another. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "common/failure.h"
#include "scene/scene.h"

/* Something round to draw under the agents, such as a fire. */
typedef struct viewer_mark {
    double x, y, radius;
    bool is_danger;
} viewer_mark;

/* Every hook is optional, and is called on the thread that called view_scenario. */
typedef struct viewer_host {
    void *context;
    /* Told of each parameter as a scenario is read. Then `check` may refuse that scenario. */
    void (*on_parameter)(void *context, const char *name, const char *value);
    throng_status (*check)(void *context, const throng_scenario *scenario, throng_error *error);
    /* The world is new, or has been edited. Returns the bounds of the picture. */
    box (*adopt)(void *context, throng_world *world, bool is_new);
    /* Takes the place of throng_tick. Returns whether there is more to come. */
    bool (*tick)(void *context, throng_events *events);
    agent_locator *locate;
    /* Fills in the `index`th mark, and returns false once there are no more. */
    bool (*mark)(void *context, size_t index, viewer_mark *mark);
} viewer_host;

typedef struct viewer_def {
    const char *path;
    char **parameters; /* Each is NAME=VALUE. Null, or ends with a null. */
    throng_world_def world;
    uint16_t port; /* 0 for any that is free. */
    double speed;  /* Seconds of the scenario to one on the wall clock. */
    bool paused;
    viewer_host host;
} viewer_def;

/* Prints the page's address, and serves it until Ctrl-C. Call it once, as a program's last act. */
exit_status view_scenario(const viewer_def *def);

#endif
