/* Goods, which areas keep in stock and actions consume and produce.
 *
 * What an action consumes is reserved as the agent sets out, and stays in stock until the action
 * completes. So an interruption, an edit or a snapshot never makes or loses any. */
#ifndef THRONG_GOODS_H
#define THRONG_GOODS_H

#include "throng/world.h"

enum { THRONG_MAX_GOODS = 256 };

/* Each gives one number an area, for one THRONG_GOOD. The stock includes what is reserved. */
THRONG_API throng_status throng_get_stock(const throng_world *world, const uint32_t *areas,
                                          size_t count, uint32_t good, uint64_t *amounts,
                                          throng_error *error);
THRONG_API throng_status throng_get_reserved(const throng_world *world, const uint32_t *areas,
                                             size_t count, uint32_t good, uint64_t *amounts,
                                             throng_error *error);

/* Adds an amount to each area's stock, or takes it away if it is negative. The call fails if it
 * would take what is reserved or is not there, or would pass THRONG_MAX_STOCK. */
THRONG_API throng_status throng_add_stock(throng_world *world, const uint32_t *areas, size_t count,
                                          uint32_t good, const int64_t *amounts,
                                          throng_error *error);

#endif
