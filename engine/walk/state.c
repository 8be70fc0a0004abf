/* Saving a walk, and restoring it on the same floor or a changed one. Walkers are listed in the
 * order of their rows, and then those outside in the order in which they began to wait. */
#include "walk/state.h"

#include "walk/links/connectors.h"

/* Returns 0 while the roadmap is out of date, since everyone will then look afresh. */
static uint64_t hash_layout(const throng_walk *walk) {
    if (walk->is_roadmap_stale)
        return 0;
    uint64_t hash = walk->roadmap.bottleneck_count + 2, sites = 0;
    FOR_EACH(waypoint, walk->roadmap.waypoints)
        hash = draw(hash, vec_bits(waypoint->at));
    FOR_EACH(ground, walk->terrain.grounds) {
        const throng_ground_state *state = &ground->state;
        hash = hash_number(hash_number(draw(hash, state->closed), state->way.x), state->way.y);
        hash = hash_number(hash, ground_rate(ground));
    }
    FOR_EACH(site, walk->sites)
        sites +=
            site->is_absent ? 0 : draw(vec_bits(site->bounds.low), vec_bits(site->bounds.high));
    return draw(hash, sites);
}

static uint64_t hash_roads(const throng_walk *walk) {
    uint64_t hash = 0;
    FOR_EACH(lane, walk->traffic.lanes)
        hash =
            hash_number(draw(draw(hash, vec_bits(lane->start)), vec_bits(lane->way)), lane->length);
    return hash;
}

static saved_walker save_walker(const walkers *w, uint32_t row) {
    uint32_t slot = w->slots[row];
    walker own = w->rows[row];
    own.is_listed = slot == OUTSIDE;
    saved_walker saved = {.row = row};
    memcpy(saved.own, &own, sizeof saved.own);
    memcpy(saved.own_route, (char *)&own + sizeof saved.own, sizeof saved.own_route);
    if (slot == OUTSIDE)
        return saved;
    saved.speed = w->gait.speed[slot];
    saved.at = slot_position(w, slot);
    saved.aim = slot_aim(w, slot);
    saved.delay = w->gait.delay[slot];
    saved.leeway = w->gait.leeway[slot];
    return saved;
}

typedef struct rider_saving {
    const walkers *walkers;
    walk_state *state;
} rider_saving;

static void save_rider(void *context, uint32_t row) {
    const rider_saving *s = context;
    s->state->walkers.items[s->state->walkers.count++] = save_walker(s->walkers, row);
}

static walker walker_from(const saved_walker *saved) {
    walker own;
    memcpy(&own, saved->own, sizeof saved->own);
    memcpy((char *)&own + sizeof saved->own, saved->own_route, sizeof saved->own_route);
    return own;
}

static void save_walkers(const throng_walk *walk, walk_state *state) {
    const walkers *w = &walk->walkers;
    state->walkers.count = 0;
    for (uint32_t row = 0; row < w->row_capacity; row++)
        if (w->slots[row] < OUTSIDE)
            state->walkers.items[state->walkers.count++] = save_walker(w, row);
    for (size_t i = 0; i < walk->outside.count; i++)
        if (w->slots[walk->outside.items[i]] == OUTSIDE)
            state->walkers.items[state->walkers.count++] = save_walker(w, walk->outside.items[i]);
    walk_visit_riders(walk, save_rider, &(rider_saving){w, state});
}

static void save_traffic(const traffic *traffic, walk_state *state) {
    state->cars.count = 0;
    for (uint32_t i = 0; i < traffic->lanes.count; i++) {
        const traffic_lane *lane = &traffic->lanes.items[i];
        state->lanes_due.items[i] = lane->due;
        FOR_EACH(c, lane->cars) {
            state->car_turns.items[state->cars.count] = c->turn_seconds;
            state->cars.items[state->cars.count++] =
                (saved_car){i, c->front, c->speed, c->held_seconds};
        }
    }
}

bool walk_save(const throng_walk *walk, arena *arena, walk_state *state) {
    if (!NEW_LIST(arena, &state->totals, 1) || !connectors_save(walk, arena, &state->connectors) ||
        !NEW_LIST(arena, &state->walkers,
                  walk->walkers.count + walk->outside.count + state->connectors.passengers.count) ||
        !NEW_LIST(arena, &state->line_lengths, walk->sites.count) ||
        !NEW_LIST(arena, &state->lanes_due, walk->traffic.lanes.count) ||
        !NEW_LIST(arena, &state->cars, throng_walk_cars(walk, NULL, 0)) ||
        !NEW_LIST(arena, &state->car_turns, state->cars.count))
        return false;
    const level_layout *layout = &walk->terrain.layout;
    state->plots.items = layout->plots;
    state->plots.count = layout->is_column ? 0 : layout->count;
    *state->totals.items = (walk_totals){.steps = walk->steps,
                                         .rounds = walk->rounds,
                                         .arrival_digest = walk->arrival_digest,
                                         .layout = hash_layout(walk),
                                         .roads = hash_roads(walk),
                                         .origin = layout->plots->origin,
                                         .level_depth = layout->plots->bounds.high.y};
    for (size_t i = 0; i < walk->sites.count; i++)
        state->line_lengths.items[i] = walk->sites.items[i].line_length;
    save_walkers(walk, state);
    save_traffic(&walk->traffic, state);
    return delays_save(walk, arena, &state->delays);
}

static bool is_from_to(double value, double least, double most) {
    return value >= least && value <= most;
}

static bool walker_is_valid(const saved_walker *w, size_t rows, uint32_t sites) {
    const float far = 4 * THRONG_MAX_FLOOR_METRES;
    const walker row = walker_from(w), *own = &row;
    return w->row < rows && (own->leader < rows || own->leader == THRONG_NONE) &&
           (own->site < sites || own->site == THRONG_NONE) &&
           (!own->is_listed || own->gate < sites) &&
           is_from_to(own->centimetres, 100 * THRONG_MIN_RADIUS, 100 * THRONG_MAX_RADIUS) &&
           is_from_to(own->speed, 0, THRONG_MAX_WALKING_SPEED) &&
           is_from_to(w->speed, 0, THRONG_MAX_WALKING_SPEED) &&
           box_holds((box){{0, 0}, {far, far}}, w->at) &&
           box_holds(box_around((vec){0, 0}, far), w->aim) && is_from_to(w->delay, 0, 1) &&
           is_from_to(w->leeway, -far, far);
}

bool walk_state_is_valid(const walk_state *state, size_t rows) {
    const walk_totals *totals = state->totals.items;
    bool is_valid = state->totals.count == 0 ||
                    (totals->level_depth >= 1 && totals->steps < (uint64_t)1 << 48 &&
                     isfinite(totals->origin.x) && isfinite(totals->origin.y));
    for (uint32_t i = 0; i < state->walkers.count; i++)
        is_valid &= walker_is_valid(&state->walkers.items[i], rows, state->line_lengths.count);
    FOR_EACH(plot, state->plots)
        is_valid &= isfinite(plot->origin.x) && isfinite(plot->origin.y);
    FOR_EACH(saved, state->cars)
        is_valid &= is_from_to(saved->front, 0, 2 * THRONG_MAX_FLOOR_METRES) &&
                    is_from_to(saved->speed, 0, FASTEST_CAR) &&
                    saved->held_seconds >= -LONGEST_TURN;
    FOR_EACH(seconds, state->car_turns)
        is_valid &= is_from_to(*seconds, 0, LONGEST_TURN);
    return is_valid && connectors_state_is_valid(&state->connectors, state->line_lengths.count) &&
           delay_state_is_valid(&state->delays);
}

typedef struct restoring {
    throng_walk *walk;
    const walk_state *state;
    const uint32_t *sites;
    bool is_same_layout;
} restoring;

/* Returns the level that a saved point was on, and gives that level's origin then. */
static double find_old_level(const walk_state *state, vec at, throng_point *origin) {
    if (state->plots.count > 0) {
        uint32_t level = level_in_plots(state->plots.items, state->plots.count, at);
        *origin = state->plots.items[level].origin;
        return level;
    }
    const walk_totals *totals = state->totals.items;
    double level = floor(at.y / totals->level_depth);
    *origin = (throng_point){totals->origin.x, totals->origin.y - level * totals->level_depth};
    return level;
}

/* Returns false if the point is no longer on the floor. */
static bool move_to_new_plane(const restoring *r, vec *at) {
    const terrain *terrain = &r->walk->terrain;
    throng_point old;
    double level = find_old_level(r->state, *at, &old);
    if (level >= (double)terrain->levels.count)
        return false;
    throng_point origin = terrain_origin(terrain, (uint32_t)level);
    *at = (vec){(float)(at->x + (old.x - origin.x)), (float)(at->y + (old.y - origin.y))};
    return region_holds(&terrain->levels.items[(size_t)level], *at);
}

static walker restore_row(const restoring *r, walker own) {
    own.site = own.site == THRONG_NONE ? THRONG_NONE : r->sites[own.site];
    if (own.site == THRONG_NONE)
        own.intent = STANDING;
    else
        walk_want_route(r->walk, own.site);
    const roadmap *map = &r->walk->roadmap;
    if (!r->is_same_layout || own.waypoint >= map->waypoints.count ||
        (own.hop >= map->hops.count && own.hop != THRONG_NONE))
        own.waypoint = THRONG_NONE;
    own.habits &= ALL_HABITS;
    own.gate = own.is_listed ? r->sites[own.gate] : own.gate;
    return own;
}

static void restore_walker(const restoring *r, const saved_walker *saved) {
    walkers *w = &r->walk->walkers;
    walker own = restore_row(r, walker_from(saved));
    vec at = saved->at;
    if (w->slots[saved->row] != ABSENT ||
        (own.is_listed ? own.gate == THRONG_NONE : !move_to_new_plane(r, &at)))
        return;
    w->rows[saved->row] = own;
    if (own.is_listed) {
        w->slots[saved->row] = OUTSIDE;
        r->walk->outside.items[r->walk->outside.count++] = saved->row;
        return;
    }
    walkers_insert(w, saved->row, at);
    w->rows[saved->row] = own;
    uint32_t slot = w->slots[saved->row];
    w->gait.speed[slot] = saved->speed;
    w->gait.aim_x[slot] = saved->aim.x + (at.x - saved->at.x);
    w->gait.aim_y[slot] = saved->aim.y + (at.y - saved->at.y);
    w->gait.delay[slot] = saved->delay;
    w->gait.leeway[slot] = r->is_same_layout ? saved->leeway : 0;
}

/* Lanes have no names, so cars go on only if no lane has moved. */
static void restore_lanes(throng_walk *walk, const walk_state *state) {
    traffic *traffic = &walk->traffic;
    if (traffic->lanes.count != state->lanes_due.count ||
        hash_roads(walk) != state->totals.items->roads)
        return;
    for (size_t i = 0; i < traffic->lanes.count; i++)
        traffic->lanes.items[i].due = state->lanes_due.items[i];
    for (uint32_t i = 0; i < state->cars.count; i++) {
        saved_car was = state->cars.items[i];
        float turn = i < state->car_turns.count ? state->car_turns.items[i] : 0;
        if (was.lane < traffic->lanes.count)
            traffic_put_car(&traffic->lanes.items[was.lane],
                            (car){was.front, was.speed, was.held_seconds, turn});
    }
    traffic_file_cars(traffic);
}

bool walk_restore(throng_walk *walk, const walk_state *state, const uint32_t *sites) {
    if (state->totals.count == 0)
        return true;
    size_t rows = 0, outside = 0;
    FOR_EACH(saved, state->walkers) {
        rows = MAX(rows, MAX(saved->row + 1, walker_from(saved).leader + 1));
        outside += walker_from(saved).is_listed != 0;
    }
    connectors_restore_states(walk, &state->connectors, sites);
    if (!walk_update_routes(walk) || !walk_reserve(walk, rows, state->walkers.count) ||
        !VECTOR_RESERVE(&walk->memory, &walk->outside, outside))
        return false;
    const walk_totals *totals = state->totals.items;
    restoring r = {walk, state, sites, hash_layout(walk) == totals->layout};
    walk->steps = totals->steps;
    walk->paces = totals->steps * walk->paces_a_tick;
    walk->rounds = totals->rounds;
    walk->arrival_digest = totals->arrival_digest;
    for (uint32_t i = 0; i < state->line_lengths.count; i++)
        if (sites[i] != THRONG_NONE)
            walk->sites.items[sites[i]].line_length = state->line_lengths.items[i];
    for (uint32_t i = 0; i < state->walkers.count; i++)
        restore_walker(&r, &state->walkers.items[i]);
    restore_lanes(walk, state);
    if (r.is_same_layout)
        delays_restore(walk, &state->delays);
    return connectors_restore_riders(walk, &state->connectors, sites) && walk_update_routes(walk);
}
