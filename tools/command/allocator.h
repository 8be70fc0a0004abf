/* Where the library's memory comes from. The build picks one of the allocator_*.c files. */
#ifndef COMMAND_ALLOCATOR_H
#define COMMAND_ALLOCATOR_H

#include "throng/base.h"

throng_allocator command_allocator(void);

#endif
