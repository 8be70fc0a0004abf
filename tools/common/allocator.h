/* Where the library's memory comes from: jemalloc, or the C library in a build without it. */
#ifndef COMMON_ALLOCATOR_H
#define COMMON_ALLOCATOR_H

#include "throng/base.h"

throng_allocator command_allocator(void);

#endif
