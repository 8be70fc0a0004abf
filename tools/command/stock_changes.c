#include "stock_changes.h"

#include "throng/goods.h"

#include <stdlib.h>

bool open_stock_watch(stock_watch *self, const throng_world *world) {
    uint32_t goods = throng_count(throng_world_scenario(world), THRONG_GOOD);
    *self = (stock_watch){.good_count = goods};
    if (goods == 0)
        return true;
    self->areas = areas_of(world);
    self->amounts = calloc(self->areas.count * (goods + 1) + 1, sizeof *self->amounts);
    return self->areas.ids && self->amounts;
}

void close_stock_watch(stock_watch *self) {
    free(self->areas.ids);
    free(self->amounts);
    *self = (stock_watch){0};
}

void visit_stock_changes(stock_watch *self, const throng_world *world, stock_handler *handle,
                         void *context) {
    size_t count = self->areas.count;
    for (uint32_t good = 0; good < self->good_count; good++) {
        uint64_t *before = self->amounts + good * count;
        uint64_t *now = self->amounts + self->good_count * count;
        expect_ok(throng_get_stock(world, self->areas.ids, count, good, now, NULL));
        for (size_t i = 0; i < count; i++) {
            if (now[i] != before[i])
                handle(context, self->areas.ids[i], good, now[i]);
            before[i] = now[i];
        }
    }
}
