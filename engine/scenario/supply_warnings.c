/* Warnings of goods, crews and targets. A scenario with no areas at all is the host's to fill, so
 * nothing is said of what it lacks. */
#include "base/scan.h"
#include "domain/lookup.h"
#include "scenario/population.h"
#include "throng/goods.h"
#include "throng/targets.h"

/* Where a good is first used in each way; null if it is not. */
typedef struct good_uses {
    const tag *consumed, *produced, *stocked;
} good_uses;

typedef enum good_use { CONSUMED, PRODUCED, STOCKED } good_use;

static void note_goods(const assembly *assembly, draft_amounts written, good_use use,
                       good_uses *goods) {
    FOR_EACH(item, written) {
        const tag *name = &assembly->tags[item->good];
        good_uses *good = &goods[names_find(&assembly->domain->good_names, name->name)];
        const tag **first = use == CONSUMED   ? &good->consumed
                            : use == PRODUCED ? &good->produced
                                              : &good->stocked;
        *first = *first ? *first : name;
    }
}

static bool is_supplied(const good_uses *good) {
    return good->produced || good->stocked;
}

/* The nearest name among the goods that are supplied, and consumed too if `is_consumed`. */
static suggestion nearest_good(const domain *domain, const good_uses *goods, text name,
                               bool is_consumed) {
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < good_count(domain); i++)
        if (is_supplied(&goods[i]) && (goods[i].consumed || !is_consumed))
            suggestion_offer(&nearest, domain->good_names.spellings.items[i].start);
    return nearest;
}

/* How to change the agent's own number of that name; null if it has none. */
static const char *describe_namesake(const throng_scenario *scenario, text name) {
    const domain *domain = &scenario->domain;
    uint32_t number = names_find(&domain->names, name);
    meaning found = number == THRONG_NONE ? NO_MEANING : domain->meanings.items[number];
    if (found.kind == THRONG_FACT && domain->variables[found.index].most > 1)
        return "counter, which changes under `gives`";
    return names_find(mind_names(&scenario->mind, THRONG_ATTRIBUTE), name) != THRONG_NONE
               ? "attribute, which changes under `do`"
               : NULL;
}

static throng_status warn_of_good(const assembly *assembly, const good_uses *goods,
                                  const good_uses *good) {
    const tag *first = good->consumed   ? good->consumed
                       : good->produced ? good->produced
                                        : good->stocked;
    if (!first || (good->consumed && is_supplied(good)))
        return THRONG_OK;
    text name = first->name;
    const char *namesake = describe_namesake(assembly->scenario, name);
    suggestion nearest = nearest_good(assembly->domain, goods, name, !good->consumed);
    if (namesake)
        WARN(assembly, first->location,
             "'%.*s' here is a good in an area's stock, and not the agent's %s", QUOTE(name),
             namesake);
    else if (good->consumed && assembly->scenario->venue.written_count > 0)
        WARN(assembly, first->location,
             "nothing stocks or produces the good '%.*s'%s%s the host supplies it, give an area "
             "'stock: {%.*s: 0}'",
             QUOTE(name), suggestion_phrase(&nearest), nearest.best ? " If" : "; if", QUOTE(name));
    else if (first == good->stocked && nearest.best && nearest.distance <= 1 &&
             !is_digit(name.start[name.length - 1]))
        WARN(assembly, first->location, "no action uses the good '%.*s'%s", QUOTE(name),
             suggestion_phrase(&nearest));
    return THRONG_OK;
}

static throng_status warn_of_goods(const assembly *assembly) {
    good_uses goods[THRONG_MAX_GOODS] = {0};
    FOR_EACH(action, assembly->builder->draft.actions) {
        note_goods(assembly, action->consumes, CONSUMED, goods);
        note_goods(assembly, action->produces, PRODUCED, goods);
    }
    FOR_EACH(area, assembly->builder->areas)
        note_goods(assembly, area->stock, STOCKED, goods);
    FOR_ARRAY(good, goods, good_count(assembly->domain))
        TRY(warn_of_good(assembly, goods, good));
    return THRONG_OK;
}

/* A bit for each target that an action with areas, or a population, can set. */
static uint32_t targets_with_sources(const throng_scenario *scenario) {
    uint32_t bits = 0;
    for (uint32_t action = 0; action < scenario->domain.action_count; action++)
        if (scenario->domain.actions[action].target != THRONG_NONE &&
            scenario->venue.areas_of[action].count > 0)
            bits |= 1U << scenario->domain.actions[action].target;
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count)
        for (size_t i = 0; entry->population && i < entry->population->columns.count; i++)
            if (entry->population->columns.items[i].role == TARGET_COLUMN)
                bits |= 1U << entry->population->columns.items[i].subject;
    return bits;
}

static bool is_unlisted(const throng_scenario *scenario, uint32_t action) {
    return is_reserved_for(&scenario->domain.actions[action]) &&
           scenario->venue.areas_of[action].count == 0;
}

static bool has_source(const action *action, uint32_t sources) {
    return action->target != THRONG_NONE && sources >> action->target & 1;
}

bool throng_lacks_area(const throng_scenario *scenario, uint32_t action) {
    return action < throng_count(scenario, THRONG_ACTION) && is_unlisted(scenario, action) &&
           !has_source(&scenario->domain.actions[action], targets_with_sources(scenario));
}

static bool needs_its_target(const domain *domain, const action *action) {
    FOR_SLICE(atom, domain->lists.items, action->needs.atoms)
        if (*atom == literal_of(domain->target_facts[action->target], true))
            return true;
    return false;
}

static throng_status warn_of_no_area(const assembly *assembly, const action *action,
                                     const tag *name) {
    const domain *domain = assembly->domain;
    if (action->target == THRONG_NONE) {
        WARN(assembly, name->location,
             "'%.*s' %s, so it needs an area; list it under an area's `action`, unless the host "
             "creates one",
             QUOTE(name->name),
             action->crew > 1     ? "has a crew"
             : uses_goods(action) ? "uses goods"
                                  : "has `choose: host`");
    } else if (!needs_its_target(domain, action)) {
        text target = domain->target_names.spellings.items[action->target];
        WARN(assembly, name->location,
             "no area lists '%.*s', and nothing sets its target; list it under an area's `action`, "
             "unless the host creates one, or write 'needs: %.*s' if the host sets that",
             QUOTE(name->name), QUOTE(target));
    }
    return THRONG_OK;
}

/* For each target, the area that holds the fewest of those that actions may pick for it. */
static void find_smallest_areas(const throng_scenario *scenario, const area_def **smallest) {
    FOR_ARRAY(area, scenario->venue.areas, scenario->venue.written_count)
        FOR_EACH(action, area->actions) {
            uint32_t target = scenario->domain.actions[*action].target;
            if (target != THRONG_NONE && area->holds > 0 &&
                (!smallest[target] || area->holds < smallest[target]->holds))
                smallest[target] = area;
        }
}

static throng_status warn_of_actions(const assembly *assembly) {
    const throng_scenario *scenario = assembly->scenario;
    const area_def *smallest[THRONG_MAX_TARGETS] = {0};
    uint32_t sources = targets_with_sources(scenario);
    find_smallest_areas(scenario, smallest);
    for (uint32_t index = 0; index < scenario->domain.action_count; index++) {
        const action *action = &scenario->domain.actions[index];
        const tag *name = name_of(assembly, assembly->builder->draft.actions.items[index].own);
        const area_def *area = action->target == THRONG_NONE ? NULL : smallest[action->target];
        if (is_unlisted(scenario, index) && !has_source(action, sources))
            TRY(warn_of_no_area(assembly, action, name));
        else if (area && area->holds < action->crew)
            WARN(assembly, name->location,
                 "the crew of '%.*s' can never gather at '%s', since all %u must have it as their "
                 "target and it holds %u",
                 QUOTE(name->name),
                 throng_name(scenario, THRONG_AREA, (uint32_t)(area - scenario->venue.areas)),
                 action->crew, area->holds);
    }
    return THRONG_OK;
}

throng_status warn_of_supplies(const assembly *assembly) {
    const venue *venue = &assembly->scenario->venue;
    TRY(warn_of_goods(assembly));
    return venue->has_reservations && venue->written_count > 0 ? warn_of_actions(assembly)
                                                               : THRONG_OK;
}
