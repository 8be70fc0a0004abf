/* jemalloc, behind Throng's allocator hooks. */
#ifndef BENCH_ALLOCATOR_H
#define BENCH_ALLOCATOR_H

#include "throng/base.h"

extern const throng_allocator jemalloc_hooks;

#endif
