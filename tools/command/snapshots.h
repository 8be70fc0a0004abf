#ifndef COMMAND_SNAPSHOTS_H
#define COMMAND_SNAPSHOTS_H

#include "run.h"

/* Makes the run's world from the snapshot that --resume names. */
exit_status resume_world(run *going);

#endif
