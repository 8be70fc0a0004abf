/* Ctrl-C, SIGTERM and SIGHUP, put off until there is a good place to stop. */
#ifndef COMMON_INTERRUPT_H
#define COMMON_INTERRUPT_H

#include <stdbool.h>

void defer_interrupt(void);
bool was_interrupted(void);

/* Ends the process by the deferred signal, if one came, so that a calling script stops too. */
void pass_on_interrupt(void);

#endif
