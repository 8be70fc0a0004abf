/* Threads for a host that pauses between ticks. OpenMP's would spin through each pause, since a
 * library cannot set their wait policy; and restarting them for each tick can take milliseconds. */
#ifndef BASE_SLEEPERS_H
#define BASE_SLEEPERS_H

#include "throng/base.h"

/* As throng_jobs.run. The caller stands in for any thread that is slow to wake, and for all of them
 * if they are working for somebody else. */
void run_on_sleepers(throng_work *work, void *argument, uint32_t count);

#endif
