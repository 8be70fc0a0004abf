#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* The signal's number, or 0. Atomic, since it may land on a worker thread. */
static atomic_int interruption;

/* Under nohup, a run is meant to outlast its terminal. This is noted before any library starts,
 * since MPI's takes the signal for itself. */
static bool ignores_hangup;

static void note_nohup(void) {
    struct sigaction hangup;
    ignores_hangup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
}

__attribute__((section(".preinit_array"), used)) static void (*const at_start)(void) = note_nohup;

static void note_interrupt(int number) {
    atomic_store(&interruption, number);
}

void defer_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (!ignores_hangup)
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
