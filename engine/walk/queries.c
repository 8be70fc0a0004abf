/* Where walkers and cars are. */
#include "walk/links/connectors.h"

/* Density is measured this far around a site. */
#define SURROUNDINGS 2.0F

enum { PREFETCH_ROWS = 32 };

throng_position walk_position(const throng_walk *walk, uint32_t row) {
    if (walk_is_riding(walk, row))
        return rider_position(walk, row);
    return walk_is_on_level(walk, row) ? terrain_position(&walk->terrain, walk_point(walk, row))
                                       : (throng_position){0, 0, THRONG_NONE};
}

throng_walker_view walk_view(const throng_walk *walk) {
    const walkers *all = &walk->walkers;
    const level_layout *layout = &walk->terrain.layout;
    return (throng_walker_view){.x = {all->next_x, sizeof *all->next_x, all->count},
                                .y = {all->next_y, sizeof *all->next_y, all->count},
                                .rows = {all->gait.rows, sizeof *all->gait.rows, all->count},
                                .origin_x = layout->plots->origin.x,
                                .origin_y = layout->plots->origin.y,
                                .level_depth =
                                    layout->is_column ? layout->plots->bounds.high.y : 0};
}

throng_point walk_facing(const throng_walk *walk, uint32_t row) {
    if (walk_is_riding(walk, row))
        return rider_facing(walk, row);
    vec way =
        vec_towards(walk_point(walk, row), slot_aim(&walk->walkers, walk->walkers.slots[row]));
    return (throng_point){way.x, way.y};
}

vec walk_point_or_gate(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    return w->slots[row] == OUTSIDE ? walk->sites.items[w->rows[row].gate].middle
                                    : slot_position(w, w->slots[row]);
}

void walk_copy_positions(const throng_walk *walk, uint32_t first, uint32_t end, throng_point origin,
                         void *xy, size_t stride) {
    for (size_t word = first; word < end; word++)
        FOR_BITS(row, word * 64, active_rows(&walk->walkers, word)) {
            uint32_t soon = slot_of(&walk->walkers, (uint32_t)row + PREFETCH_ROWS);
            if (soon < OUTSIDE) {
                __builtin_prefetch(&walk->walkers.next_x[soon]);
                __builtin_prefetch(&walk->walkers.next_y[soon]);
            }
            if (!walk_has(walk, (uint32_t)row))
                continue;
            throng_position at =
                terrain_position(&walk->terrain, walk_point_or_gate(walk, (uint32_t)row));
            vec shifted = {(float)(at.x - origin.x), (float)(at.y - origin.y)};
            memcpy((char *)xy + row * stride, &shifted, sizeof shifted);
        }
}

throng_status throng_walk_positions(const throng_walk *walk, const uint32_t *walkers, size_t count,
                                    throng_position *positions, throng_error *error) {
    REQUIRE(error, walk && ((walkers && positions) || count == 0));
    for (size_t i = 0; i < count; i++)
        positions[i] = walk_position(walk, walkers[i]);
    return THRONG_OK;
}

/* Either list may be null. */
static size_t list_cars(const throng_walk *walk, throng_position *middles, throng_car *cars,
                        size_t room) {
    size_t count = 0;
    for (size_t i = 0; walk && i < walk->traffic.lanes.count; i++) {
        const traffic_lane *lane = &walk->traffic.lanes.items[i];
        uint32_t level = terrain_position(&walk->terrain, lane->start).level;
        throng_point origin = terrain_origin(&walk->terrain, level);
        for (size_t c = 0; c < lane->cars.count; c++, count++) {
            vec at = car_middle(lane, &lane->cars.items[c]);
            throng_position middle = {origin.x + at.x, origin.y + at.y, level};
            if (middles && count < room)
                middles[count] = middle;
            if (cars && count < room)
                cars[count] = (throng_car){.at = middle,
                                           .facing = {lane->way.x, lane->way.y},
                                           .length = CAR_BODY_LENGTH,
                                           .width = CAR_BODY_WIDTH,
                                           .speed = lane->cars.items[c].speed,
                                           .lane = i};
        }
    }
    return count;
}

size_t throng_walk_cars(const throng_walk *walk, throng_position *cars, size_t room) {
    return list_cars(walk, cars, NULL, room);
}

size_t throng_walk_describe_cars(const throng_walk *walk, throng_car *cars, size_t room) {
    return list_cars(walk, NULL, cars, room);
}

static void count_one(void *context, uint32_t slot, vec at) {
    (void)slot;
    (void)at;
    ++*(size_t *)context;
}

double walk_density(const throng_walk *walk, uint32_t site) {
    box around = box_grown(walk->sites.items[site].bounds, SURROUNDINGS);
    size_t count = 0;
    walkers_visit(&walk->walkers, around, count_one, &count);
    return (double)count / (box_size(around).x * box_size(around).y);
}

throng_status throng_walk_density(const throng_walk *walk, uint32_t site, double *density,
                                  throng_error *error) {
    REQUIRE(error, walk && density && site < walk->sites.count);
    *density = walk_density(walk, site);
    return THRONG_OK;
}

void throng_walk_get_stats(const throng_walk *walk, throng_walk_stats *stats) {
    if (!walk || !stats)
        return;
    *stats = (throng_walk_stats){
        .steps = walk->steps, .digest = walk->arrival_digest, .memory_bytes = walk->memory.bytes};
    const walkers *w = &walk->walkers;
    for (uint32_t slot = 0; slot < w->count; slot++) {
        vec at = slot_position(w, slot);
        stats->on_floor += at.y != VACATED;
        stats->digest += at.y != VACATED ? draw(mix(vec_bits(at)), w->gait.rows[slot]) : 0;
    }
    for (size_t i = 0; i < walk->outside.count; i++)
        stats->off_floor += w->slots[walk->outside.items[i]] == OUTSIDE;
    add_rider_stats(walk, stats);
    FOR_EACH(level, walk->terrain.levels) {
        stats->wall_count += level->outline.count;
        stats->square_metres += level->square_metres;
    }
}
