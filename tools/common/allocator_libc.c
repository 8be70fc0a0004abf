#include "allocator.h"

throng_allocator command_allocator(void) {
    return (throng_allocator){0};
}
