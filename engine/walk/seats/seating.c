#include "walk/seats/seat_pass.h"

#include <stdlib.h>

static size_t most_nodes(const throng_walk *walk) {
    return MAX(walk->most_seat_nodes, walk->base ? walk->base->most_seat_nodes : 0);
}

bool seating_prepare(throng_walk *walk) {
    return most_nodes(walk) == 0 ||
           (VECTOR_RESERVE(&walk->memory, &walk->seat_states, most_nodes(walk)) &&
            VECTOR_RESERVE(&walk->memory, &walk->seat_users,
                           walk->walkers.count + walk->outside.count + 1));
}

/* Lists those who may have something to do. */
static void list_user(void *context, uint32_t slot, vec at) {
    (void)at;
    seat_pass *pass = context;
    const gait_columns *gait = &pass->walk->walkers.gait;
    const walker *walker = walker_at(pass, gait->rows[slot]);
    bool seeks = is_seeker(pass, walker);
    pass->has_seekers |= seeks;
    if (seeks ||
        (is_seated(pass->walk, walker) ? walker->site == pass->site && walker->intent == SETTLING
                                       : gait->delay[slot] > SQUEEZING_DELAY))
        pass->walk->seat_users.items[pass->walk->seat_users.count++] = gait->rows[slot];
}

static int by_number(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void run_pass(seat_pass *pass) {
    throng_walk *walk = pass->walk;
    walk->seat_users.count = 0;
    walkers_visit(&walk->walkers, pass->plan->bounds, list_user, pass);
    if (walk->seat_users.count == 0)
        return;
    qsort(walk->seat_users.items, walk->seat_users.count, sizeof(uint32_t), by_number);
    if (pass->has_seekers)
        find_ways_to_seats(pass);
    FOR_EACH(row, walk->seat_users) {
        const walker *walker = walker_at(pass, *row);
        if (is_seeker(pass, walker) && pass->has_seekers)
            guide_to_seat(pass, *row);
        else if (is_seated(walk, walker) && walker->intent == SETTLING)
            take_seat(pass, *row);
        if (!is_seated(walk, walker) &&
            walk->walkers.gait.delay[walk->walkers.slots[*row]] > SQUEEZING_DELAY)
            squeeze_past(pass, *row);
    }
}

void seating_run(throng_walk *walk) {
    if (most_nodes(walk) == 0 || walk->paces % paces_between_guiding(walk) != 0)
        return;
    for (uint32_t site = 0; site < walk->sites.count; site++)
        if (has_seats(&walk->sites.items[site]))
            run_pass(&(seat_pass){walk, site, walk->sites.items[site].seats,
                                  walk->seat_states.items, false});
}
