#include "workers.h"

#include "common/interrupt.h"
#include "common/progress.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct office {
    const study *study;
    uint32_t threads_a_run;

    pthread_mutex_t lock; /* Guards the rest, standard error and MPI. */
    ledger *ledger;
    size_t next_run;
    bool closed;
    exit_status status;
} office;

typedef struct worker {
    office *office;
    outcome *outcome;
    pthread_t thread;
    bool started;
} worker;

static void take_outcome(office *self, const outcome *last) {
    if (last->ending == RUN_INTERRUPTED)
        self->closed = true;
    else if (last->error.status == THRONG_OK && last->run != NO_RUN)
        self->status = first_failure(self->status, enter_run(self->ledger, last));
    else if (last->error.status != THRONG_OK && self->status == EXIT_DONE)
        self->status = last->run == NO_RUN ? fail_with(&last->error)
                                           : fail_in_run(self->study, last->run, &last->error);
    self->closed |= self->status != EXIT_DONE || was_interrupted();
    show_progress(self->ledger->done);
}

static size_t pick_run(office *self) {
    size_t count = self->study->grid.run_count;
    while (self->next_run < count && has_run(self->ledger, self->next_run))
        self->next_run++;
    return self->closed || self->next_run == count ? NO_RUN : self->next_run++;
}

static size_t deal(void *context, const outcome *last) {
    office *self = context;
    pthread_mutex_lock(&self->lock);
    if (self->ledger)
        take_outcome(self, last);
    size_t next = self->ledger ? pick_run(self) : ask_leader(last, outcome_bytes(self->study));
    pthread_mutex_unlock(&self->lock);
    return next;
}

static void *work(void *argument) {
    const worker *self = argument;
    office *office = self->office;
    loaded_point loaded = {0};
    for (size_t run; (run = deal(office, self->outcome)) != NO_RUN;)
        perform_run(office->study, run, office->threads_a_run, &loaded, self->outcome);
    throng_scenario_release(loaded.scenario);
    return NULL;
}

/* A worker that cannot start must still retire, or the leader would wait for it. */
static void start(worker *self) {
    self->outcome->run = NO_RUN;
    self->started = pthread_create(&self->thread, NULL, work, self) == 0;
    if (self->started)
        return;
    self->outcome->error = (throng_error){THRONG_LIMIT, .message = "cannot start a thread"};
    deal(self->office, self->outcome);
}

static size_t clamped(size_t number, size_t most) {
    number = number < most ? number : most;
    return number > 0 ? number : 1;
}

/* Whole runs share cores best, so a run has several threads only if there are too few runs. */
static size_t count_workers(office *self, const ranks *all, staffing staff) {
    size_t pending =
        leaders_number(self->ledger ? self->study->grid.run_count - self->ledger->done : 0);
    size_t threads = staff.threads;
    if (threads == 0)
        threads = clamped((size_t)sysconf(_SC_NPROCESSORS_ONLN) / all->on_this_machine,
                          (size_t)omp_get_max_threads());
    size_t count =
        clamped(staff.jobs ? staff.jobs : threads, (pending + all->count - 1) / all->count);
    self->threads_a_run = (uint32_t)clamped(threads / count, THRONG_MAX_THREADS);
    return count;
}

static void employ(office *self, worker *workers, size_t count, char *outcomes) {
    size_t bytes = outcome_bytes(self->study), elsewhere = sum_of_numbers(self->ledger ? 0 : count);
    defer_interrupt();
    start_progress(self->study->grid.run_count, "run");
    for (size_t i = 0; i < count; i++) {
        workers[i] = (worker){self, .outcome = (outcome *)(outcomes + i * bytes)};
        start(&workers[i]);
    }
    if (self->ledger)
        serve_ranks(elsewhere, deal, self, (outcome *)(outcomes + count * bytes), bytes);
    for (size_t i = 0; i < count; i++)
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
    clear_progress();
}

exit_status work_through(const study *asked, ledger *book, const ranks *all, staffing staff) {
    office self = {asked, .lock = PTHREAD_MUTEX_INITIALIZER, .ledger = book};
    size_t count = count_workers(&self, all, staff);
    worker *workers = calloc(count, sizeof *workers);
    char *outcomes = calloc(count + 1, outcome_bytes(asked));
    if (greatest_number(!workers || !outcomes) || !workers || !outcomes)
        self.status = fail_for_memory();
    else
        employ(&self, workers, count, outcomes);
    free(workers);
    free(outcomes);
    return self.status;
}
