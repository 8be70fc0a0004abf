#include "systems/effects.h"

#include "systems/goal_queues.h"
#include "systems/targets.h"
#include "walk/links/connectors.h"

#include <float.h>

static void change_ground(throng_walk *walk, const event_effect *effect) {
    throng_ground_state state = walk->terrain.grounds.items[effect->target].state;
    if (effect->kind == REVERSE_GROUND)
        state.way = (throng_point){-state.way.x, -state.way.y};
    else
        state.closed = !effect->open;
    walk_set_ground(walk, effect->target, state);
}

static void change_stairs(throng_walk *walk, const event_effect *effect) {
    const connector *now = &walk->connectors.all.items[effect->target];
    bool reverses = effect->kind == REVERSE_STAIRS;
    walk_set_connector(walk, effect->target, reverses ? now->is_open : effect->open,
                       now->is_reversed != reverses);
}

void affect_world(throng_world *world, const event *event) {
    FOR_EACH(effect, event->effects) {
        switch (effect->kind) {
        case SET_GLOBAL:
            world->globals[effect->change.word] =
                changed_word(&effect->change, world->globals[effect->change.word]);
            break;
        case SET_NUMBER:
            set_number(world, effect->target, effect->number);
            break;
        case ADD_TO_NUMBER: {
            float sum = world->global_numbers[effect->target] + effect->number;
            set_number(world, effect->target, MIN(MAX(sum, -FLT_MAX), FLT_MAX));
            break;
        }
        case SET_AREA_OPEN:
            places_set_open(&world->places, effect->target, effect->open);
            break;
        case SET_ENTRY_OPEN:
            entries_set_open(&world->entries, effect->target, effect->open, world->crowd.tick);
            break;
        case SET_GROUND_OPEN:
        case REVERSE_GROUND:
            if (world->floor.walk)
                change_ground(world->floor.walk, effect);
            break;
        case SET_STAIRS_OPEN:
        case REVERSE_STAIRS:
            if (world->floor.walk)
                change_stairs(world->floor.walk, effect);
            break;
        case SET_CAPACITY:
            places_set_capacity(&world->places, effect->target, effect->capacity);
            break;
        case SET_FACT:
        case SCALE_SPEED:
        case GIVE_GOAL:
        case QUEUE_GOAL:
            break;
        }
    }
}

/* Whether the agent is still at the event's goal, or stays where the event sent it. */
static bool has_obeyed(const firing *firing, uint32_t row) {
    const crowd *crowd = &firing->world->crowd;
    const event *event = firing->event;
    const frame *top = frame_of_row(crowd, row);
    if (frame_mode_of(top) == FRAME_IDLE)
        return event->then == THRONG_STAY && frame_goal(top) == event->goal &&
               crowd_has_met(crowd, row, event->goal);
    return is_pending(firing->world, event->first_part, row) &&
           frames_find_goal(&crowd->planner.frames, crowd->columns.cursors[row], event->goal) != 0;
}

static void give_goal(firing *firing, const uint32_t *rows, size_t count) {
    throng_world *world = firing->world;
    if (is_alarm(firing->event))
        raise_alarm(world, world->crowd.tick);
    start_event_timer(world, firing->event->first_part, rows, count);
    redirect(world, rows, count, &firing->redirection);
}

/* An event that repeats sets facts again, but does not hurry or redirect those who obeyed it. */
void affect_agents(firing *firing, uint32_t *rows, size_t count) {
    throng_world *world = firing->world;
    places *places = &world->places;
    FOR_EACH(effect, firing->event->effects)
        for (size_t i = 0; effect->kind == SET_FACT && i < count; i++)
            crowd_set_fact(&world->crowd, rows[i], &effect->change);
    for (size_t i = 0; firing->event->clears_targets && i < count; i++)
        follow_target_facts(world, rows[i]);
    if (firing->repeats) {
        size_t others = 0;
        for (size_t i = 0; i < count; i++)
            others += !has_obeyed(firing, rows[others] = rows[i]);
        count = others;
    }
    FOR_EACH(effect, firing->event->effects) {
        for (size_t i = 0; effect->kind == SCALE_SPEED && has_areas(world) && i < count; i++)
            places_redirect(places, rows[i], places_position(places, rows[i]),
                            sensible_speed(visitor_at(places, rows[i])->speed * effect->factor));
        if (effect->kind == GIVE_GOAL && count > 0)
            give_goal(firing, rows, count);
        for (size_t i = 0; effect->kind == QUEUE_GOAL && i < count; i++)
            queue_goal(world, rows[i], &firing->redirection);
    }
}
