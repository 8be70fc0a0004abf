#include "walk/routes/delay_state.h"

#include "walk/walk.h"

static bool is_worth_saving(const delays *d, uint32_t i) {
    return d->is_busy[i] || d->newer.queues[i].delay || d->older.queues[i].delay;
}

bool delays_save(const throng_walk *walk, arena *arena, delay_state *state) {
    const roadmap *map = &walk->roadmap;
    const delays *d = &walk->delays;
    if (walk->is_roadmap_stale)
        return true;
    uint32_t bottlenecks = 0, spreads = 0;
    for (uint32_t i = 0; i < map->bottleneck_count; i++)
        bottlenecks += is_worth_saving(d, i);
    for (uint32_t i = 0; i < map->waypoints.count; i++)
        spreads += d->spreads[i] > 0;
    if (!NEW_LIST(arena, &state->totals, 1) || !NEW_LIST(arena, &state->bottlenecks, bottlenecks) ||
        !NEW_LIST(arena, &state->spreads, spreads))
        return false;
    *state->totals.items = d->totals;
    saved_bottleneck *bottleneck = state->bottlenecks.items;
    for (uint32_t i = 0; i < map->bottleneck_count; i++)
        if (is_worth_saving(d, i))
            *bottleneck++ = (saved_bottleneck){i, d->is_busy[i], d->newer.queues[i],
                                               d->older.queues[i], d->bottlenecks[i]};
    saved_spread *spread = state->spreads.items;
    for (uint32_t i = 0; i < map->waypoints.count; i++)
        if (d->spreads[i] > 0)
            *spread++ = (saved_spread){i, d->spreads[i]};
    return true;
}

static bool is_amount(float value) {
    return value >= 0 && value < INFINITY;
}

static bool stream_is_valid(const stream *s) {
    return is_amount(s->spread) && is_amount(s->from_start) && is_amount(s->from_end) &&
           s->from_start <= 1 && s->from_end <= 1 && is_amount(s->depth);
}

bool delay_state_is_valid(const delay_state *state) {
    bool is_valid = true;
    FOR_EACH(saved, state->bottlenecks) {
        is_valid &= is_amount(saved->own.delay) && stream_is_valid(&saved->own.stream) &&
                    is_amount(saved->own.reach) && is_amount(saved->own.least_wait) &&
                    fabsf(saved->own.shortfall) <= 1;
        FOR_ARRAY(wait, saved->own.waits, BANDS)
            is_valid &= is_amount(*wait);
    }
    return is_valid;
}

void delays_restore(throng_walk *walk, const delay_state *state) {
    const roadmap *map = &walk->roadmap;
    delays *d = &walk->delays;
    if (state->totals.count == 0)
        return;
    d->totals = *state->totals.items;
    FOR_EACH(saved, state->bottlenecks) {
        if (saved->index >= map->bottleneck_count)
            continue;
        d->is_busy[saved->index] = saved->is_busy != 0;
        d->newer.queues[saved->index] = saved->newer;
        d->older.queues[saved->index] = saved->older;
        d->bottlenecks[saved->index] = saved->own;
    }
    FOR_EACH(saved, state->spreads)
        if (saved->waypoint < map->waypoints.count)
            d->spreads[saved->waypoint] = (uint8_t)saved->spread;
    delays_sum_up(d, map);
    walk->are_routes_stale = true;
}
