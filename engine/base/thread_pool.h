/* The threads that run the passes of a host that lends no job system. They are started when first
 * needed and shared by all worlds. An idle thread spins briefly, and then sleeps. */
#ifndef BASE_THREAD_POOL_H
#define BASE_THREAD_POOL_H

#include "throng/base.h"

/* A throng_jobs.run that ignores its context. Any number of threads may call it at once. The caller
 * is worker 0, and also runs each worker whose thread is slow to wake or cannot be started. */
void thread_pool_run(void *context, throng_work *work, void *argument, uint32_t count);

#endif
