/* The public calls on stock. */
#include "places/stock.h"
#include "systems/world.h"
#include "throng/goods.h"
#include "world/indices.h"

static throng_status check_areas(const throng_world *world, const uint32_t *areas, size_t count,
                                 uint32_t good, throng_error *error) {
    REQUIRE(error, world && (areas || count == 0));
    TRY(check_index(world, THRONG_GOOD, good, error));
    for (size_t i = 0; i < count; i++)
        if (places_area_index(&world->places, areas[i]) == THRONG_NONE)
            return REFUSE(error,
                          "the id of item %zu, %u, names no area; it may have been destroyed", i,
                          areas[i]);
    return THRONG_OK;
}

static stock_level *level_of(const throng_world *world, uint32_t area, uint32_t good) {
    return stock_at(&world->places, places_area_index(&world->places, area), good);
}

throng_status throng_get_stock(const throng_world *world, const uint32_t *areas, size_t count,
                               uint32_t good, uint64_t *amounts, throng_error *error) {
    REQUIRE(error, amounts || count == 0);
    TRY(check_areas(world, areas, count, good, error));
    for (size_t i = 0; i < count; i++)
        amounts[i] = level_of(world, areas[i], good)->amount;
    return THRONG_OK;
}

throng_status throng_get_reserved(const throng_world *world, const uint32_t *areas, size_t count,
                                  uint32_t good, uint64_t *amounts, throng_error *error) {
    REQUIRE(error, amounts || count == 0);
    TRY(check_areas(world, areas, count, good, error));
    for (size_t i = 0; i < count; i++)
        amounts[i] = level_of(world, areas[i], good)->reserved;
    return THRONG_OK;
}

static bool can_add(const stock_level *level, int64_t amount) {
    return amount < 0 ? -(uint64_t)amount <= unreserved(level)
                      : level->amount + (uint64_t)amount <= (uint64_t)THRONG_MAX_STOCK;
}

/* An area may be listed twice, so the items are done in turn, and undone if one fails. */
throng_status throng_add_stock(throng_world *world, const uint32_t *areas, size_t count,
                               uint32_t good, const int64_t *amounts, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, amounts || count == 0);
    TRY(check_areas(world, areas, count, good, error));
    size_t done = 0;
    for (; done < count && can_add(level_of(world, areas[done], good), amounts[done]); done++)
        level_of(world, areas[done], good)->amount += (uint64_t)amounts[done];
    if (done == count) {
        FOR_ARRAY(area, areas, count)
            places_update_share(&world->places, places_area_index(&world->places, *area));
        return THRONG_OK;
    }
    const stock_level level = *level_of(world, areas[done], good);
    for (size_t i = 0; i < done; i++)
        level_of(world, areas[i], good)->amount -= (uint64_t)amounts[i];
    return REFUSE(error, "item %zu cannot change a stock of %llu '%s', with %llu reserved, by %lld",
                  done, (unsigned long long)level.amount,
                  throng_name(world->scenario, THRONG_GOOD, good),
                  (unsigned long long)level.reserved, (long long)amounts[done]);
}
