#include "systems/effects.h"

static void set_global(throng_world *world, const event_effect *effect) {
    uint64_t *word = &world->globals[effect->change.word];
    *word = changed_word(&effect->change, *word);
}

static void open_area(throng_world *world, const event_effect *effect) {
    places_set_open(&world->places, effect->target, effect->open);
}

static void open_entry(throng_world *world, const event_effect *effect) {
    world->entries.states[effect->target].open = effect->open;
}

static void open_ground(throng_world *world, const event_effect *effect) {
    set_ground_open(world, effect->target, effect->open);
}

static void reverse(throng_world *world, const event_effect *effect) {
    reverse_ground(world, effect->target);
}

static void set_capacity(throng_world *world, const event_effect *effect) {
    places_set_capacity(&world->places, effect->target, effect->capacity);
}

static void set_fact(firing *firing, const event_effect *effect, const uint32_t *rows,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        crowd_set_fact(&firing->world->crowd, rows[i], &effect->change);
}

static void scale_speed(firing *firing, const event_effect *effect, const uint32_t *rows,
                        size_t count) {
    places *places = &firing->world->places;
    for (size_t i = 0; has_areas(firing->world) && i < count; i++)
        places_redirect(places, rows[i], places_position(places, rows[i]),
                        sensible_speed(visitor_at(places, rows[i])->speed * effect->factor));
}

static void give_goal(firing *firing, const event_effect *effect, const uint32_t *rows,
                      size_t count) {
    (void)effect;
    throng_world *world = firing->world;
    if (is_alarm(firing->event))
        raise_alarm(world, world->crowd.tick);
    start_event_timer(world, firing->event->first_part, rows, count);
    redirect(world, rows, count, &firing->redirection);
}

static const struct {
    void (*on_world)(throng_world *, const event_effect *);
    void (*on_agents)(firing *, const event_effect *, const uint32_t *rows, size_t count);
    bool spares_obedient; /* A repeat passes over those for whom has_obeyed holds. */
} kinds[] = {[SET_GLOBAL] = {.on_world = set_global},
             [SET_AREA_OPEN] = {.on_world = open_area},
             [SET_ENTRY_OPEN] = {.on_world = open_entry},
             [SET_GROUND_OPEN] = {.on_world = open_ground},
             [REVERSE_GROUND] = {.on_world = reverse},
             [SET_CAPACITY] = {.on_world = set_capacity},
             [SET_FACT] = {.on_agents = set_fact},
             [SCALE_SPEED] = {.on_agents = scale_speed, .spares_obedient = true},
             [GIVE_GOAL] = {.on_agents = give_goal, .spares_obedient = true}};

bool affects_agents(const event *event) {
    FOR_EFFECTS(effect, event)
        if (kinds[effect->kind].on_agents)
            return true;
    return false;
}

void affect_world(throng_world *world, const event *event) {
    FOR_EFFECTS(effect, event)
        if (kinds[effect->kind].on_world)
            kinds[effect->kind].on_world(world, effect);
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

void affect_agents(firing *firing, uint32_t *rows, size_t count) {
    bool may_have_obeyed = firing->repeats;
    FOR_EFFECTS(effect, firing->event) {
        if (may_have_obeyed && kinds[effect->kind].spares_obedient) {
            size_t others = 0;
            for (size_t i = 0; i < count; i++)
                others += !has_obeyed(firing, rows[others] = rows[i]);
            count = others;
            may_have_obeyed = false;
        }
        if (kinds[effect->kind].on_agents && count > 0)
            kinds[effect->kind].on_agents(firing, effect, rows, count);
    }
}
