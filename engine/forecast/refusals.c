/* An agent whose own target cannot take it is barred from the action, plans again when the bar
 * ends, and is refused again within that tick. This proves that nothing else ever comes of it. */
#include "forecast/forecast.h"
#include "places/assignment.h"
#include "places/failed_areas.h"

enum { MOST_BARS = 4, MOST_CURSORS = 8 };

typedef struct retries {
    forecast *forecast;
    uint32_t bars[MOST_BARS], bar_count;
    uint32_t cursors[MOST_CURSORS], cursor_count; /* Where the agent may be stuck. */
} retries;

static bool is_refused_for_good(const forecast *forecast, uint32_t action) {
    const places *places = &forecast->world->places;
    referent aim = aim_of(places, forecast->row, action);
    uint32_t area = area_of_referent(places, aim);
    return aim != 0 && !forecast->may_change[area] &&
           !places_can_take(places, forecast->row, action, area);
}

static bool list_bars(retries *retries) {
    const forecast *forecast = retries->forecast;
    const crowd *crowd = &forecast->world->crowd;
    FOR_EACH(bars, crowd->bar_words)
        FOR_BITS(action, (size_t)(bars->word - crowd->domain->state_words) * 64,
                 crowd->columns.words[bars->word][forecast->row]) {
            if (retries->bar_count == MOST_BARS || !is_refused_for_good(forecast, (uint32_t)action))
                return false;
            retries->bars[retries->bar_count++] = (uint32_t)action;
        }
    return true;
}

/* `in_force` has a bit for each of the agent's bars. The rest have ended. */
static move decide_with(const retries *retries, uint32_t cursor, unsigned in_force) {
    throng_world *world = retries->forecast->world;
    crowd *crowd = &world->crowd;
    size_t words = words_for(world->domain->action_count);
    uint64_t *all = world->reservations.imagined_bars, *own = all + words;
    situation situation = crowd_situation(crowd, 0, retries->forecast->row, crowd->tick);
    memset(own, 0, words * sizeof *own);
    FOR_BITS(i, 0, in_force)
        bit_set(own, retries->bars[i]);
    for (size_t word = 0; word < words; word++)
        all[word] = own[word] | crowd->closed[word];
    situation.barred = in_force != 0 || crowd->has_closed ? all : NULL;
    situation.own_bars = own;
    move move = planner_costly_move(&crowd->planner, cursor, &situation);
    retries->forecast->work += crowd->planner.workers[0].solver->work;
    return move;
}

static bool note_cursor(retries *retries, uint32_t cursor) {
    if (list_contains((numbers){retries->cursors, retries->cursor_count}, cursor))
        return true;
    if (retries->cursor_count == MOST_CURSORS)
        return false;
    retries->cursors[retries->cursor_count++] = cursor;
    return true;
}

/* Follows one tick's refusals. A method that was drawn might be another the next time. */
static bool ends_stuck(retries *retries, uint32_t cursor, unsigned in_force) {
    planner *planner = &retries->forecast->world->crowd.planner;
    for (;;) {
        move move = decide_with(retries, cursor, in_force);
        if (move.next == 0)
            return false;
        if (frame_mode_of(frame_get(&planner->frames, move.next)) == FRAME_STUCK)
            return note_cursor(retries, move.next);
        uint32_t bar = 0;
        while (bar < retries->bar_count && retries->bars[bar] != move.begun)
            bar++;
        if (bar == retries->bar_count || planner->workers[0].solver->picks.count > 0 ||
            !planner_reserve_frames(planner, 1))
            return false;
        in_force |= 1U << bar;
        cursor = frames_intern(&planner->frames, move.next, frame_code(FRAME_READY, 0, 0));
    }
}

/* Bars that began in different ticks end in different ticks, so every subset is tried. */
bool is_always_refused(forecast *forecast) {
    const throng_world *world = forecast->world;
    retries retries = {forecast, .cursors = {world->crowd.columns.cursors[forecast->row]},
                       .cursor_count = 1};
    if (avoids_area(&world->places, forecast->row, THRONG_NONE) || !list_bars(&retries))
        return false;
    for (uint32_t i = 0; i < retries.cursor_count; i++)
        for (unsigned in_force = 0; in_force < 1U << retries.bar_count; in_force++)
            if (!ends_stuck(&retries, retries.cursors[i], in_force))
                return false;
    return true;
}
