/* Checks of Throng's own invariants, made unless NDEBUG is defined. Users' mistakes get a status.
 */
#ifndef BASE_ASSERT_H
#define BASE_ASSERT_H

#include <assert.h>

#ifdef NDEBUG
/* The condition is compiled but not run, so what only it uses still counts as used. */
#define ASSERT(condition, reason) ((void)sizeof(!(condition)))
#else
#define ASSERT(condition, reason) assert((condition) && (reason))
#endif

#endif
