#include "evidence.h"

#include <limits.h>

enum { SLOTS_TO_SEEM_STILL = 3 };

const char *const clue_names[CLUES] = {
    "Health",  "FoeHealth", "Distance",   "Hidden",     "FoeStill",  "WayNorth", "WaySouth",
    "WayEast", "WayWest",   "CoverNorth", "CoverSouth", "CoverEast", "CoverWest"};

/* The nearest of the squares that have been out of sight the longest. */
static spot place_to_search(const view *view) {
    int steps[HEIGHT][WIDTH], best = INT_MAX;
    count_steps(view->squares, view->self, steps);
    spot place = view->self;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int rank = view->seen_in[y][x] * NO_WAY + steps[y][x];
            if (steps[y][x] != NO_WAY && rank < best) {
                best = rank;
                place = (spot){x, y};
            }
        }
    }
    return place;
}

/* Hidden means that walls make the way longer than it would be. */
static bool is_hidden(const view *view, spot place, int steps) {
    return view->remembers_foe && steps > steps_apart(place, view->foe);
}

void gather_evidence(const view *view, uint32_t evidence[CLUES]) {
    int steps[HEIGHT][WIDTH];
    count_steps(view->squares, view->remembers_foe ? view->foe : place_to_search(view), steps);
    int own = steps[view->self.y][view->self.x], foe_health = FULL_HEALTH - view->blows_landed;
    evidence[HEALTH] = view->health > 0 ? (uint32_t)view->health : 0;
    evidence[FOE_HEALTH] = foe_health > 0 ? (uint32_t)foe_health : 0;
    evidence[DISTANCE] = !view->sees_foe ? FAR : own <= 1 ? ADJACENT : own == 2 ? NEAR : SEEN;
    evidence[HIDDEN] = is_hidden(view, view->self, own);
    evidence[FOE_STILL] = view->foe_still_for >= SLOTS_TO_SEEM_STILL;
    for (int side = 0; side < SIDES; side++) {
        spot next = step_from(view->self, side);
        evidence[WAY + side] = evidence[COVER + side] = BLOCKED;
        if (!is_open(view->squares, next))
            continue;
        evidence[WAY + side] = steps[next.y][next.x] < own ? CLOSER : FURTHER;
        evidence[COVER + side] = is_hidden(view, next, steps[next.y][next.x]) ? COVERED : EXPOSED;
    }
}
