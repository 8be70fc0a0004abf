/* For tests that are about threads. */
#ifndef SUPPORT_THREADS_H
#define SUPPORT_THREADS_H

#include <stdlib.h>

#if defined(__has_feature)
#define HAS_SANITIZER(name) __has_feature(name##_sanitizer)
#else
#define HAS_SANITIZER(name) 0
#endif

/* A sanitizer reserves terabytes of addresses, so it cannot run under a limit on those. */
#if defined(__SANITIZE_ADDRESS__) || HAS_SANITIZER(address) || HAS_SANITIZER(thread)
#define CAN_LIMIT_ADDRESSES 0
#else
#define CAN_LIMIT_ADDRESSES 1
#endif

/* A group's set-up. Each world made after it shares every pass, however small. */
static inline int share_every_pass(void **state) {
    (void)state;
    return setenv("THRONG_SHARE_EVERY_PASS", "1", 1);
}

#endif
