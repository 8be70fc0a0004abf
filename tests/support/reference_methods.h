/* The methods of a task, written or generated, worked out anew on every call. */
#ifndef SUPPORT_REFERENCE_METHODS_H
#define SUPPORT_REFERENCE_METHODS_H

#include "support/model.h"

/* None for a PERFORM, a WAIT or a VERIFY. Search is not among them. */
methods methods_of(const model *m, const task *t);

/* Whether the two situations agree on every variable that planning `t` could ever test. */
bool look_alike_to(const model *m, const task *t, const situation *a, const situation *b);

#endif
