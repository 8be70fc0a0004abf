#include "world/bar_reasons.h"

#include "places/assignment.h"
#include "throng/goods.h"

typedef enum target_fault { NO_FAULT, IS_NO_AREA, IS_CLOSED, LACKS_GOOD } target_fault;

/* What keeps an agent's own target from taking it. */
typedef struct refusal {
    target_fault fault;
    uint32_t good;
} refusal;

static refusal refusal_of(const throng_world *world, uint32_t row, uint32_t index) {
    const places *places = &world->places;
    const action *action = &world->domain->actions[index];
    referent aim = action->target == THRONG_NONE ? 0 : aim_of(places, row, index);
    uint32_t area = aim == 0 ? THRONG_NONE : area_of_referent(places, aim);
    if (aim == 0 || places_can_take(places, row, index, area))
        return (refusal){NO_FAULT, 0};
    if (area == places->venue->anywhere || turns_out(places, area))
        return (refusal){area == places->venue->anywhere ? IS_NO_AREA : IS_CLOSED, 0};
    FOR_EACH(item, action->consumes)
        if (!has_enough(places, area, action, item))
            return (refusal){LACKS_GOOD, item->good};
    return (refusal){NO_FAULT, 0};
}

uint64_t hash_own_bar_reasons(const throng_world *world, uint32_t row) {
    const crowd *crowd = &world->crowd;
    uint64_t hash = 0;
    FOR_EACH(bars, crowd->bar_words)
        FOR_BITS(action, (size_t)(bars->word - crowd->domain->state_words) * 64,
                 crowd->columns.words[bars->word][row]) {
            refusal refusal = refusal_of(world, row, (uint32_t)action);
            hash = draw(hash, (uint64_t)refusal.good << 32 | refusal.fault);
        }
    return hash;
}

static const char *good_name(const domain *domain, uint32_t good) {
    return domain->good_names.spellings.items[good].start;
}

/* How far the best of an action's areas gets towards taking an agent. */
typedef struct survey {
    bool has_any, has_open, has_room;
    const char *gone;                      /* A vehicle that has made its last stop. */
    uint64_t goods[THRONG_MAX_GOODS / 64]; /* Those of which an area with room has enough. */
} survey;

static survey survey_areas(const throng_world *world, uint32_t index, uint64_t *work) {
    const places *places = &world->places;
    const action *action = &world->domain->actions[index];
    survey found = {0};
    if (!has_areas(world))
        return found;
    FOR_AREAS_OF(area, places, index) {
        ++*work;
        found.has_any |= !places->venue->areas[area].is_destroyed;
        const area_def *def = &places->venue->areas[area];
        if (def->is_vehicle_door && world->vehicles.states[def->vehicle].has_finished)
            found.gone = throng_vehicle_name(world->scenario, def->vehicle);
        if (!is_candidate(places, &places->open_areas[index], area))
            continue;
        found.has_open = true;
        if (action->target != THRONG_NONE && !has_room_to_hold(places, area))
            continue;
        found.has_room = true;
        FOR_EACH(item, action->consumes)
            if (has_enough(places, area, action, item))
                bit_set(found.goods, item->good);
    }
    return found;
}

static void explain_closure(bar_explainer *self, uint32_t index, char *text, size_t size) {
    const throng_world *world = self->context;
    const action *action = &world->domain->actions[index];
    survey found = survey_areas(world, index, &self->work);
    FOR_EACH(item, action->consumes)
        if (found.has_room && !bit_get(found.goods, item->good)) {
            text_print(text, size, "has no open area with enough %s%s",
                       good_name(world->domain, item->good),
                       action->target != THRONG_NONE ? " that can hold one more" : "");
            return;
        }
    if (!found.has_open && found.gone) {
        text_print(text, size, "has no open area, since the last '%s' has left", found.gone);
        return;
    }
    text_print(text, size, "%s",
               !found.has_any               ? "has no area at all"
               : !found.has_open            ? "has no open area"
               : !found.has_room            ? "has no open area that can hold one more"
               : action->consumes.count > 1 ? "has no open area with all the goods that it consumes"
                                            : "has no open area");
}

static void explain_bar(bar_explainer *self, uint32_t index, char *text, size_t size) {
    const throng_world *world = self->context;
    const domain *domain = world->domain;
    uint32_t target = domain->actions[index].target;
    refusal refusal = refusal_of(world, self->agent, index);
    bool is_aimed = target != THRONG_NONE && aim_of(&world->places, self->agent, index) != 0;
    bool has_failed = is_aimed && crowd_has_bar(&world->crowd, self->agent, index);
    if (has_failed && refusal.fault != NO_FAULT)
        text_print(text, size, "cannot be done at the agent's own %s, which %s%s",
                   domain->target_names.spellings.items[target].start,
                   refusal.fault == IS_NO_AREA  ? "is not an area"
                   : refusal.fault == IS_CLOSED ? "is closed"
                                                : "has too little ",
                   refusal.fault == LACKS_GOOD ? good_name(domain, refusal.good) : "");
    else if (!has_failed && bit_get(world->crowd.closed, index))
        explain_closure(self, index, text, size);
    else
        text_print(text, size, "is barred because it failed or was given up");
}

bar_explainer bar_explainer_for(const throng_world *world, uint32_t row) {
    return (bar_explainer){explain_bar, world, row, 0};
}
