/* Checks of Throng's own invariants, made unless NDEBUG is defined. Users' mistakes get a status.
 */
#ifndef BASE_ASSERT_H
#define BASE_ASSERT_H

#include "throng/base.h"

#include <assert.h>

#ifdef NDEBUG
/* The condition is compiled but not run, so what only it uses still counts as used. */
#define ASSERT(condition, reason) ((void)sizeof(!(condition)))
#else
#define ASSERT(condition, reason) assert((condition) && (reason))
#endif

/* Makes a call that cannot fail where it stands. The call is made in every build. */
#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        throng_status asserted = (call);                                                           \
        ASSERT(asserted == THRONG_OK, #call);                                                      \
    } while (0)

#endif
