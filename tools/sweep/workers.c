#include "workers.h"

#include "common/interrupt.h"
#include "common/progress.h"
#include "common/threads.h"
#include "throng/openmp.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct dispatcher {
    const study *study;
    size_t seed_count;
    uint32_t threads_a_run;
    size_t remote_workers; /* On the leader, the other ranks' workers; elsewhere 0. */
    char *outcomes;        /* Room for one outcome for each OpenMP worker. */

    pthread_mutex_t lock; /* Guards the members below, standard error and MPI. */
    results_file *results;
    size_t next_run;
    size_t unassigned;      /* The runs that are still to be handed out. */
    size_t unheard_workers; /* The workers of all ranks that have not yet asked for a run. */
    size_t runs_done;       /* By this rank. */
    bool closed;
    exit_status status;
} dispatcher;

static void take_outcome(dispatcher *self, const outcome *last) {
    if (last->ending == RUN_INTERRUPTED)
        self->closed = true;
    else if (last->error.status == THRONG_OK && last->run != NO_RUN)
        self->status = first_failure(self->status, append_run(self->results, last));
    else if (last->error.status != THRONG_OK && self->status == EXIT_DONE)
        self->status = fail_in_run(self->study, last->run, &last->error);
    self->closed |= self->status != EXIT_DONE || was_interrupted();
    show_progress(self->results->done);
}

/* A run is kept for each worker that has not asked yet, so that a rank which is slow to start
 * still takes part. */
static size_t pick_run(dispatcher *self, bool is_first_request) {
    self->unheard_workers -= is_first_request;
    if (self->closed || self->unassigned <= (is_first_request ? 0 : self->unheard_workers))
        return NO_RUN;
    while (self->next_run % self->study->grid.seeds.count >= self->seed_count ||
           has_run(self->results, self->next_run))
        self->next_run++;
    self->unassigned--;
    return self->next_run++;
}

static size_t assign_run(void *context, const outcome *last) {
    dispatcher *self = context;
    pthread_mutex_lock(&self->lock);
    if (self->results)
        take_outcome(self, last);
    size_t next = self->results ? pick_run(self, last->run == NO_RUN)
                                : ask_leader(last, outcome_bytes(self->study));
    pthread_mutex_unlock(&self->lock);
    return next;
}

/* No worker waits for another of its own rank, so any number of threads can run them. */
static void work(void *context, uint32_t worker) {
    dispatcher *self = context;
    size_t bytes = outcome_bytes(self->study);
    outcome *last = (outcome *)(self->outcomes + worker * bytes);
    /* Ranks on one machine would be bound to the same cores, and a run's own threads to one. */
    unpin_thread();
    if (worker == 0 && self->remote_workers > 0) {
        serve_ranks(self->remote_workers, assign_run, self, last, bytes);
        return;
    }
    loaded_point loaded = {0};
    last->run = NO_RUN;
    size_t done = 0;
    for (size_t run; (run = assign_run(self, last)) != NO_RUN;) {
        perform_run(self->study, run, self->threads_a_run, &loaded, last);
        done += last->error.status == THRONG_OK && last->ending != RUN_INTERRUPTED;
    }
    throng_scenario_release(loaded.scenario);
    pthread_mutex_lock(&self->lock);
    self->runs_done += done;
    pthread_mutex_unlock(&self->lock);
}

static uint32_t clamped(size_t number, size_t most) {
    number = number < most ? number : most;
    return number > 0 ? (uint32_t)number : 1;
}

/* Whole runs share cores best, so a run has several threads only if there are too few runs. Those
 * come from the library's pool, since a nested OpenMP team would be started anew for each pass. */
static uint32_t count_workers(dispatcher *self, const ranks *all, sweep_threads asked) {
    size_t pending = sum_of_numbers(self->unassigned);
    size_t share = (size_t)sysconf(_SC_NPROCESSORS_ONLN) / all->on_this_machine;
    uint32_t threads = startable_threads(asked.threads ? (uint32_t)asked.threads
                                                       : clamped(share, default_threads()));
    uint32_t count =
        clamped(asked.jobs ? asked.jobs : threads, (pending + all->count - 1) / all->count);
    self->threads_a_run = clamped(threads / count, THRONG_MAX_THREADS);
    return count;
}

exit_status perform_runs(rank_work *own, size_t seed_count) {
    const study *asked = own->study;
    results_file *results = own->results;
    dispatcher self = {.study = asked,
                       .seed_count = seed_count,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .results = results,
                       .unassigned = results ? count_missing_runs(results, seed_count) : 0};
    uint32_t count = count_workers(&self, own->all, own->threads);
    size_t not_leading = sum_of_numbers(results ? 0 : count);
    self.remote_workers = results ? not_leading : 0;
    self.unheard_workers = count + self.remote_workers;
    count += self.remote_workers > 0;
    self.outcomes = calloc(count, outcome_bytes(asked));
    if (greatest_number(!self.outcomes) || !self.outcomes) {
        self.status = fail_for_memory();
    } else {
        defer_interrupt();
        start_progress(results ? results->done + self.unassigned : 0, "run");
        start_openmp_team(clamped(count, THRONG_MAX_THREADS));
        throng_run_on_openmp(NULL, work, &self, count);
        clear_progress();
    }
    free(self.outcomes);
    own->runs_done += self.runs_done;
    return self.status;
}
