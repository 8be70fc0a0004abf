/* The bushfire in Throng's viewer. */
#ifndef BUSHFIRE_WATCH_H
#define BUSHFIRE_WATCH_H

#include "throng/viewer.h"

/* Serves the page until Ctrl-C ends the process. It supplies the definition's hooks. */
_Noreturn void watch_region(const throng_world_def *world, throng_viewer_def def, size_t residents);

#endif
