/* The bushfire in Throng's viewer. */
#ifndef BUSHFIRE_WATCH_H
#define BUSHFIRE_WATCH_H

#include "viewer/viewer.h"

/* Serves the page until Ctrl-C, which then ends the process. It supplies the definition's host. */
exit_status watch_region(viewer_def def, size_t residents);

#endif
