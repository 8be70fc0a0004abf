/* Finding which stocks have changed since they were last looked at. */
#ifndef COMMAND_STOCK_CHANGES_H
#define COMMAND_STOCK_CHANGES_H

#include "common/areas.h"

/* All zeros watches nothing. */
typedef struct stock_watch {
    area_list areas;
    uint32_t good_count;
    uint64_t *amounts; /* Those of every area for each good, and then room for one more good's. */
} stock_watch;

typedef void stock_handler(void *context, uint32_t area, uint32_t good, uint64_t amount);

/* Every stock counts as 0 at first. Returns false if memory ran out. */
bool open_stock_watch(stock_watch *self, const throng_world *world);
void close_stock_watch(stock_watch *self);
void visit_stock_changes(stock_watch *self, const throng_world *world, stock_handler *handle,
                         void *context);

#endif
