/* The public call that reads agents' delays part way through their journeys. */
#include "systems/world.h"
#include "throng/delays.h"

/* Time in line, and time stuck, are added to an agent's delay only when they end. */
static uint32_t unbooked_ticks(const throng_world *world, uint32_t row, const delay *own,
                               uint32_t journey_ticks) {
    uint32_t now = crowd_now(&world->crowd), ticks = 0;
    const visitor *visitor = visitor_at(&world->places, row);
    if (visitor->stage == IN_QUEUE)
        ticks = MIN((now - visitor->since) & CLOCK_MASK, journey_ticks);
    if (own->stuck_since_plus_one != 0)
        ticks += (now + 1 - own->stuck_since_plus_one) & CLOCK_MASK;
    return ticks;
}

throng_status throng_get_delays(const throng_world *world, const throng_agent *agents, size_t count,
                                throng_delay *delays, throng_error *error) {
    REQUIRE(error, world && ((agents && delays) || count == 0));
    if (!world->def.times_journeys)
        return REFUSE(error, "this world does not keep delays; create it with `times_journeys`");
    const crowd *crowd = &world->crowd;
    const uint32_t *starts = crowd->columns.attached[SLOT_JOURNEYS].items;
    const delay *booked = crowd->columns.attached[SLOT_DELAYS].items;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = last_row_of(&crowd->columns, agents[i]);
        delays[i] = (throng_delay){.row = row};
        if (row == THRONG_NONE)
            continue;
        uint32_t journey_ticks = (uint32_t)crowd->tick - starts[row];
        delays[i].first_tick = crowd->tick - journey_ticks;
        if (booked)
            delays[i].seconds =
                booked[row].seconds +
                unbooked_ticks(world, row, &booked[row], journey_ticks) * crowd->tick_seconds;
    }
    return THRONG_OK;
}
