#include "snapshot/adopt.h"

#include <math.h>
#include <string.h>

static size_t count_queued(const adoption *adoption) {
    const visitor *visitors = adoption->old->attached[SLOT_VISITORS].items;
    size_t queued = 0;
    for (size_t row = 0; visitors && row < adoption->old->used; row++)
        queued += visitors[row].stage == IN_QUEUE;
    return queued;
}

bool prepare_agents(const adoption *adoption, renumbering *cursors) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    const columns *old = adoption->old;
    crowd *crowd = &world->crowd;
    for (uint32_t i = 0; i < past->bars.count; i++) {
        uint32_t action = adoption->translation.actions[past->bars.items[i].action];
        if (action != THRONG_NONE && !crowd_prepare_bar(crowd, action))
            return false;
    }
    return frames_rewrite(adoption->old_frames, &crowd->planner.frames, &adoption->translation,
                          &world->memory, old->cursors, old->used, cursors) &&
           crowd_prepare_orders(crowd, old->population) &&
           crowd_prepare_bars(crowd, past->bars.count) &&
           (!has_areas(world) ||
            VECTOR_RESERVE(&world->memory, &world->places.deferred, 2 * count_queued(adoption))) &&
           columns_prepare_adoption(&crowd->columns, old, (uint32_t)past->totals.fact_words);
}

/* Where the agent had got to, on its way to where its area was. */
static vec position_before(const adoption *adoption, const visitor *visitor, uint32_t row) {
    const throng_world *world = adoption->world;
    if (!has_areas(world))
        return visitor->at;
    places before = world->places;
    before.venue = &adoption->old_venue;
    before.travel_is_reported =
        world->def.host_moves || adoption->past->floor.walk.totals.count > 0;
    return places_position(&before, row);
}

/* Returns false if the agent's visit cannot go on. One whose area has moved must set out again,
 * unless it has just arrived, so that it chooses anew and its host hears of it. */
static bool adopt_visit(const adoption *adoption, visitor *visitor, uint32_t row) {
    const places *places = &adoption->world->places;
    uint32_t area = adoption->areas[visitor->area],
             action = adoption->translation.actions[visitor->action];
    const area_def *site = area == THRONG_NONE ? NULL : &places->venue->areas[area];
    if (!site || !lists_action(site->actions, site->action_count, action) ||
        (adoption->moved[visitor->area] && visitor->stage == TRAVELLING &&
         *arrival_tick_at(places, row) != places_now(places))) {
        *visitor =
            (struct visitor){position_before(adoption, visitor, row), .speed = visitor->speed};
        if (places->venue)
            *arrival_tick_at(places, row) = NEVER;
        return false;
    }
    if (site->priority_count != adoption->past->areas.items[visitor->area].priority_count)
        visitor->priority = places_priority(places, row, area);
    visitor->area = area;
    visitor->action = action;
    return true;
}

/* One who is being served in a place that is no longer kept has it until that ends. */
static void adopt_claim(const adoption *adoption, claim *claim, visitor *visitor) {
    uint32_t was = claim->area_plus_one - 1, area = adoption->areas[was];
    if (area != THRONG_NONE && adoption->world->places.venue->areas[area].keeps) {
        claim->area_plus_one = area + 1;
        return;
    }
    if (visitor->stage == IN_SERVICE && visitor->area == was)
        visitor->takes_place = claim->takes_place;
    *claim = (struct claim){0};
}

/* Whether nothing would ever end the action: say it was the host's to end, and no longer is. */
static bool is_stranded(const throng_world *world, uint32_t row, const visitor *visitor) {
    const columns *columns = &world->crowd.columns;
    const uint32_t *deadlines = columns->attached[SLOT_DEADLINES].items;
    uint32_t action = frame_of_row(&world->crowd, row)->action;
    return columns->due[row] == NEVER &&
           world->domain->actions[action].takes.distribution != THRONG_HOST &&
           (!visitor || visitor->stage == AT_LARGE || visitor->stage == IN_SERVICE) &&
           (!deadlines || deadlines[row] != crowd_now(&world->crowd));
}

static void adopt_agent(const adoption *adoption, uint32_t row, visitor *visitor) {
    throng_world *world = adoption->world;
    crowd *crowd = &world->crowd;
    bool displaced = visitor && visitor->stage != AT_LARGE && !adopt_visit(adoption, visitor, row);

    const frame *frame = frame_of_row(crowd, row);
    frame_mode mode = frame_mode_of(frame);
    bool completes = crowd->columns.due[row] == crowd_now(crowd);
    if (mode == FRAME_AT && !completes && (displaced || is_stranded(world, row, visitor)))
        crowd_interrupt(crowd, row, THRONG_DISPLACED);
    else if (mode == FRAME_AT && adoption->plans_differently &&
             world->domain->actions[frame->action].during.tests.count > 0)
        crowd_doubt(crowd, row);
    else if (mode == FRAME_NEWS ||
             (adoption->plans_differently && (mode == FRAME_STUCK || mode == FRAME_THINKING)))
        crowd->columns.due[row] = crowd_now(crowd);
}

/* An action that is due to complete does so, even if the plan around it is to be made again. */
static void renumber_sparing_endings(const adoption *adoption, const renumbering *cursors) {
    crowd *crowd = &adoption->world->crowd;
    columns *columns = &crowd->columns;
    frames *frames = &crowd->planner.frames;
    uint32_t tick = crowd_now(crowd);
    for (uint32_t row = 0; row < columns->used; row++) {
        uint32_t old = columns->cursors[row];
        columns->cursors[row] = cursors->numbers[old];
        if (columns->due[row] != tick)
            continue;
        const frame *now = frame_get(frames, columns->cursors[row]);
        if (frame_mode_of(frame_get(adoption->old_frames, old)) == FRAME_AT &&
            frame_mode_of(now) == FRAME_NEWS && frame_index(now) != THRONG_NONE)
            columns->cursors[row] =
                frames_intern(frames, frame_parent(now),
                              frame_code(FRAME_NEWS, frame_index(now), THRONG_COMPLETED));
    }
}

static void place_agents(const adoption *adoption, bool had_places) {
    const places *places = &adoption->world->places;
    float east = (float)(adoption->past->totals.origin_x - places->venue->origin_x);
    float north = (float)(adoption->past->totals.origin_y - places->venue->origin_y);
    for (uint32_t row = 0; (!had_places || east != 0 || north != 0) && row < places->columns->used;
         row++) {
        visitor *visitor = visitor_at(places, row);
        if (had_places)
            visitor->at = (vec){visitor->at.x + east, visitor->at.y + north};
        else
            *visitor = (struct visitor){{NAN, NAN}, .speed = USUAL_SPEED};
    }
}

void adopt_agents(const adoption *adoption, const renumbering *cursors) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    crowd *crowd = &world->crowd;
    columns *columns = &crowd->columns;
    visitor *visitors = adoption->old->attached[SLOT_VISITORS].items;
    claim *claims = adoption->old->attached[SLOT_CLAIMS].items;
    columns_adopt(columns, adoption->old, (uint32_t)past->totals.fact_words);
    if (adoption->plans_differently)
        renumber_sparing_endings(adoption, cursors);
    else
        renumber_cursors(cursors, columns->cursors, columns->used);
    crowd->planner.live_frames = table_count(&crowd->planner.frames.table);
    crowd->has_doubts = crowd->has_completions = true;

    crowd->has_unwritten_serials = true;

    for (uint32_t row = 0; claims && visitors && row < columns->used; row++)
        if (claims[row].area_plus_one != 0)
            adopt_claim(adoption, &claims[row], &visitors[row]);
    bool affects_agents = visitors || adoption->plans_differently;
    for (uint32_t row = 0; affects_agents && row < columns->used; row++)
        if (!bit_get(columns->vacant, row))
            adopt_agent(adoption, row, visitors ? &visitors[row] : NULL);
    for (uint32_t i = 0; i < past->bars.count; i++) {
        bar bar = past->bars.items[i];
        if ((bar.action = adoption->translation.actions[bar.action]) != THRONG_NONE)
            crowd_bar(crowd, bar);
    }
    if (has_areas(world)) {
        place_agents(adoption, visitors);
        places_recount(&world->places, (uint32_t)crowd->spawned);
    }
}
