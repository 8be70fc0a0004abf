/* What a host tells its walkers. An order takes effect in the next step. */
#include "walk/walk.h"

static throng_status check_walkers(const throng_walk *walk, const uint32_t *rows, size_t count,
                                   throng_error *error) {
    REQUIRE(error, walk && (rows || count == 0));
    for (size_t i = 0; i < count; i++)
        if (!walk_has(walk, rows[i]))
            return REFUSE(error, "there is no walker %u", rows[i]);
    return THRONG_OK;
}

throng_status walk_check_speeds(const float *speeds, size_t count, throng_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!(speeds[i] >= 0 && speeds[i] <= THRONG_MAX_WALKING_SPEED))
            return REFUSE(error, "a walking speed must be from 0 to %d m/s, not %g",
                          THRONG_MAX_WALKING_SPEED, speeds[i]);
    return THRONG_OK;
}

/* Returns the walker, which will look at its route in the next pace. */
static walker *force_look(throng_walk *walk, uint32_t row) {
    ASSERT(walk_has(walk, row), "orders are given only to walkers that exist");
    walkers *w = &walk->walkers;
    if (w->slots[row] < OUTSIDE)
        walkers_force_look(w, w->slots[row]);
    return &w->rows[row];
}

static walker *set_intent(throng_walk *walk, uint32_t row, intent intent, uint32_t leader) {
    walker *walker = force_look(walk, row);
    walker->intent = (uint8_t)intent;
    walker->leader = leader;
    walker->queue_index = 0;
    walker->waypoint = THRONG_NONE;
    return walker;
}

void walk_follow(throng_walk *walk, uint32_t row, uint32_t leader) {
    set_intent(walk, row, STANDING, leader);
}

void walk_set_speed(throng_walk *walk, uint32_t row, float speed) {
    force_look(walk, row)->speed = speed;
}

void walk_set_habits(throng_walk *walk, uint32_t row, unsigned habits) {
    walker *walker = force_look(walk, row);
    walker->review = walker->habits == habits ? walker->review : MUST_REVIEW;
    walker->habits = habits & ALL_HABITS;
}

void walk_send(throng_walk *walk, const uint32_t *rows, size_t count, uint32_t site,
               intent intent) {
    if (count > 0)
        walk_want_route(walk, site);
    for (size_t i = 0; i < count; i++) {
        walker *walker = set_intent(walk, rows[i], intent, THRONG_NONE);
        walker->site = site;
        walker->queue_index = (uint32_t)i;
    }
    if (intent == LINING_UP)
        walk->sites.items[site].line_length = (uint32_t)count;
}

void walk_keep_entering(throng_walk *walk, uint32_t row, uint32_t site) {
    if (walk_has(walk, row) && walk->walkers.rows[row].intent != ENTERING &&
        (walk->walkers.rows[row].intent == LINING_UP || !walk_has_reached(walk, row, site, 0)))
        set_intent(walk, row, ENTERING, THRONG_NONE)->site = site;
}

static throng_status send(throng_walk *walk, const uint32_t *rows, size_t count, uint32_t site,
                          intent intent, throng_error *error) {
    TRY(check_walkers(walk, rows, count, error));
    if (site >= walk->sites.count)
        return REFUSE(error, "there is no site %u", site);
    walk_send(walk, rows, count, site, intent);
    return THRONG_OK;
}

throng_status throng_walk_go(throng_walk *walk, const uint32_t *walkers, size_t count,
                             uint32_t site, throng_error *error) {
    return send(walk, walkers, count, site, GOING, error);
}

throng_status throng_walk_enter(throng_walk *walk, const uint32_t *walkers, size_t count,
                                uint32_t site, throng_error *error) {
    return send(walk, walkers, count, site, ENTERING, error);
}

throng_status throng_walk_line_up(throng_walk *walk, const uint32_t *walkers, size_t count,
                                  uint32_t site, throng_error *error) {
    return send(walk, walkers, count, site, LINING_UP, error);
}

throng_status throng_walk_follow(throng_walk *walk, const uint32_t *walkers,
                                 const uint32_t *leaders, size_t count, throng_error *error) {
    TRY(check_walkers(walk, walkers, count, error));
    TRY(check_walkers(walk, leaders, count, error));
    for (size_t i = 0; i < count; i++)
        walk_follow(walk, walkers[i], leaders[i]);
    return THRONG_OK;
}

throng_status throng_walk_stop(throng_walk *walk, const uint32_t *walkers, size_t count,
                               throng_error *error) {
    TRY(check_walkers(walk, walkers, count, error));
    for (size_t i = 0; i < count; i++)
        walk_follow(walk, walkers[i], THRONG_NONE);
    return THRONG_OK;
}

throng_status throng_walk_set_speed(throng_walk *walk, const uint32_t *walkers, const float *speeds,
                                    size_t count, throng_error *error) {
    TRY(check_walkers(walk, walkers, count, error));
    REQUIRE(error, speeds || count == 0);
    TRY(walk_check_speeds(speeds, count, error));
    for (size_t i = 0; i < count; i++)
        walk_set_speed(walk, walkers[i], speeds[i]);
    return THRONG_OK;
}

throng_status throng_walk_set_habits(throng_walk *walk, const uint32_t *walkers, size_t count,
                                     bool step_free, bool ignores_crowds, throng_error *error) {
    TRY(check_walkers(walk, walkers, count, error));
    for (size_t i = 0; i < count; i++)
        walk_set_habits(walk, walkers[i], habits_for(step_free, ignores_crowds));
    return THRONG_OK;
}

throng_status throng_walk_remove(throng_walk *walk, const uint32_t *walkers, size_t count,
                                 throng_error *error) {
    TRY(check_walkers(walk, walkers, count, error));
    for (size_t i = 0; i < count; i++)
        walkers_remove(&walk->walkers, walkers[i], ABSENT);
    return THRONG_OK;
}
