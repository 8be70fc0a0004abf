/* The public calls that change areas, and agents' ways to them. */
#include "world/batch.h"
#include "world/indices.h"

/* Once an edit has dropped the last area, these calls do nothing, so that a host can go on making
 * them. */
#define REQUIRE_AREAS(error, world)                                                                \
    do {                                                                                           \
        REQUIRE_BETWEEN_TICKS(error, world);                                                       \
        if (!has_areas(world) && !(world)->lost_areas)                                             \
            return REFUSE(error, "%s requires a scenario with areas", __func__);                   \
    } while (0)

throng_status throng_set_open(throng_world *world, throng_kind kind, uint32_t index, bool open,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, kind == THRONG_AREA || kind == THRONG_ENTRY);
    if (kind == THRONG_AREA) {
        TRY(find_area_by_id(world, index, &index, error));
        places_set_open(&world->places, index, open);
    } else {
        TRY(check_index(world, THRONG_ENTRY, index, error));
        entries_set_open(&world->entries, index, open, world->crowd.tick);
    }
    return THRONG_OK;
}

throng_status throng_set_capacity(throng_world *world, uint32_t area, uint32_t capacity,
                                  throng_error *error) {
    REQUIRE_AREAS(error, world);
    TRY(find_area_by_id(world, area, &area, error));
    places_set_capacity(&world->places, area, capacity);
    return THRONG_OK;
}

throng_status throng_set_speed(throng_world *world, const throng_agent *agents, size_t count,
                               double speed, uint8_t *statuses, throng_error *error) {
    REQUIRE_AREAS(error, world);
    REQUIRE(error, (agents || count == 0) && speed > 0 && speed <= 1e6);
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        if (has_areas(world))
            places_redirect(&world->places, row, places_position(&world->places, row),
                            sensible_speed(speed));
    return batch_status(&batch, count, error);
}

throng_status throng_set_speeds(throng_world *world, const throng_agent *agents, size_t count,
                                const double *speeds, uint8_t *statuses, throng_error *error) {
    REQUIRE_AREAS(error, world);
    REQUIRE(error, (agents && speeds) || count == 0);
    for (size_t i = 0; i < count; i++)
        if (!(speeds[i] > 0 && speeds[i] <= 1e6))
            return REFUSE(error, "a speed must be above 0 and at most 1e6, but item %zu has %g", i,
                          speeds[i]);
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        if (has_areas(world))
            places_redirect(&world->places, row, places_position(&world->places, row),
                            sensible_speed(speeds[item]));
    return batch_status(&batch, count, error);
}

throng_status throng_release(throng_world *world, const throng_agent *agents, size_t count,
                             uint8_t *statuses, throng_error *error) {
    REQUIRE_AREAS(error, world);
    REQUIRE(error, agents || count == 0);
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        if (has_areas(world))
            places_release_claim(&world->places, world->places.workers, row);
    return batch_status(&batch, count, error);
}

throng_status throng_set_positions(throng_world *world, const throng_agent *agents,
                                   const double *xy, size_t count, uint8_t *statuses,
                                   throng_error *error) {
    REQUIRE_AREAS(error, world);
    REQUIRE(error, (agents && xy) || count == 0);
    if (world->floor.walk)
        return REFUSE(error, "agents on a floor walk by themselves; create the world with "
                             "host_moves to place them");
    for (size_t i = 0; i < 2 * count; i++)
        if (!(xy[i] >= -1e9 && xy[i] <= 1e9))
            return REFUSE(error, "a coordinate must be from -1e9 to 1e9, but item %zu has %g",
                          i / 2, xy[i]);
    places *places = &world->places;
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        if (has_areas(world))
            places_redirect(places, row, point_at(places->venue, xy[2 * item], xy[2 * item + 1]),
                            visitor_at(places, row)->speed);
    return batch_status(&batch, count, error);
}

throng_status throng_arrive(throng_world *world, const throng_agent *agents,
                            const uint32_t *serials, size_t count, uint8_t *statuses,
                            throng_error *error) {
    REQUIRE_AREAS(error, world);
    REQUIRE(error, (agents && serials) || count == 0);
    batch batch = {world, agents, serials, statuses, .travelling = true};
    FOR_LIVE_ROWS(row, &batch, count)
        places_arrive(&world->places, row);
    return batch_status(&batch, count, error);
}
