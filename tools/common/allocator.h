/* Where the library's memory comes from. The build picks one of the allocator_*.c files. */
#ifndef COMMON_ALLOCATOR_H
#define COMMON_ALLOCATOR_H

#include "throng/base.h"

throng_allocator command_allocator(void);

#endif
