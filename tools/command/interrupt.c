#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* The signal's number, or 0. Atomic, since it may land on a worker thread. */
static atomic_int interruption;

static void note_interrupt(int number) {
    atomic_store(&interruption, number);
}

void defer_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, hangup;
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup, a run is meant to outlast its terminal. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool was_interrupted(void) {
    return atomic_load(&interruption) != 0;
}

void pass_on_interrupt(void) {
    int number = atomic_load(&interruption);
    if (number == 0)
        return;
    signal(number, SIG_DFL);
    raise(number);
}
