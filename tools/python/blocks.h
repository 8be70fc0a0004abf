/* An allocator whose blocks can be held. A NumPy view of a world's memory holds the block under
 * it, so a view that is kept too long shows old values and never freed memory. */
#ifndef PYTHON_BLOCKS_H
#define PYTHON_BLOCKS_H

#include "throng/base.h"

typedef struct block block;

/* The blocks that a world has not released. Use it from one thread at a time. */
typedef struct blocks {
    block *first;
} blocks;

throng_allocator blocks_allocator(blocks *list);

/* Holds the block that these bytes lie in, or returns null if there is none. */
block *blocks_hold(blocks *list, const void *start, size_t size);
/* On any thread, even after the world has gone. */
void block_let_go(block *held);

#endif
