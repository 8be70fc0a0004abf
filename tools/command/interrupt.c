#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* Atomic, since the signal may land on a worker thread. */
static atomic_bool interrupted;

static void note_interrupt(int number) {
    (void)number;
    atomic_store(&interrupted, true);
}

void defer_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
}

bool was_interrupted(void) {
    return atomic_load(&interrupted);
}

void pass_on_interrupt(void) {
    if (!was_interrupted())
        return;
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}
