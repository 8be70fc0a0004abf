/* Warnings of what a scenario may say, but its author is unlikely to mean. */
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

enum { SAMPLES = 256 };

/* A mean that the tick or the speed limit moves by less than this share is not worth a warning. */
#define NOTABLE_SHARE 0.1

/* What the tags of a scenario do with a global. */
enum { IS_SET = 1, IS_CHANGED = 2, IS_WANTED_FALSE = 4 };

/* How agents come by a fact. */
enum { BY_KIND = 1, BY_DECLARATION = 2, BY_TAG = 4 };

throng_status warn_once(const assembly *assembly, const throng_error *warning) {
    domain *domain = assembly->domain;
    FOR_EACH(earlier, domain->warnings)
        if (warning->line > 0 && earlier->line == warning->line &&
            earlier->column == warning->column)
            return THRONG_OK;
    return MEMORY_STATUS(assembly->error, domain_warn(domain, warning));
}

/* A global that starts true, and that nothing wants false, is a plain setting. */
static throng_status warn_of_unset_globals(const assembly *assembly) {
    const domain *domain = assembly->domain;
    const draft *draft = &assembly->builder->draft;
    uint8_t *uses = ARENA_NEW(&assembly->domain->arena, uint8_t, domain->global_count);
    TRY_MEMORY(assembly->error, uses);
    FOR_ARRAY(tag, assembly->tags, domain->global_count > 0 ? draft->tags.count : 0) {
        if (!tag_is_mention(tag) || tag_has_amount(tag) ||
            goal_of(domain, tag) >= domain->literal_count ||
            variable_of(domain, tag) < domain->fact_count)
            continue;
        uint32_t global = variable_of(domain, tag) - domain->fact_count;
        if (tag->role != AS_SETTING)
            uses[global] |= tag->relation == IS_FALSE ? IS_WANTED_FALSE : 0;
        else
            uses[global] |= (tag->relation == IS_TRUE) == draft->globals.items[global].starts
                                ? IS_SET
                                : IS_CHANGED;
    }
    for (uint32_t i = 0; i < domain->global_count; i++) {
        const draft_global *global = &draft->globals.items[i];
        const tag *name = draft_name(draft, global->own);
        if (global->host || global->numeric.sort != GLOBAL_FLAG || global->timer_count > 0 ||
            uses[i] & IS_CHANGED || (global->starts && !(uses[i] & IS_WANTED_FALSE)))
            continue;
        WARN(assembly, name->location,
             "nothing %s the global '%.*s', so it stays %s; give it a timer or an event, or say "
             "'host: true'",
             uses[i] & IS_SET ? "changes" : "sets", QUOTE(name->name),
             global->starts ? "true" : "false");
    }
    return THRONG_OK;
}

/* THRONG_NONE unless the tag says that a plain fact is true. */
static uint32_t fact_affirmed(const domain *domain, const tag *tag) {
    uint32_t variable = tag->relation == IS_TRUE ? variable_of(domain, tag) : THRONG_NONE;
    return variable < domain->fact_count ? variable : THRONG_NONE;
}

static void find_sources(const assembly *assembly, uint8_t *sources) {
    const throng_builder *builder = assembly->builder;
    FOR_ARRAY(tag, assembly->tags, builder->draft.tags.count) {
        bool gives = tag->role == AS_EFFECT || tag->role == AS_START || tag->role == AS_SETTING;
        uint32_t fact = gives ? fact_affirmed(assembly->domain, tag) : THRONG_NONE;
        if (tag->role == DEFINES_FACT)
            sources[variable_of(assembly->domain, tag)] |= BY_DECLARATION;
        else if (fact != THRONG_NONE)
            sources[fact] |= tag_is_kind_fact(assembly->tags, tag) ? BY_KIND : BY_TAG;
    }
}

/* A name that is declared is meant as it stands. One that nothing reads has its warning already. */
static throng_status warn_of_negations(const assembly *assembly, uint8_t *sources) {
    const domain *domain = assembly->domain;
    FOR_ARRAY(tag, assembly->tags, assembly->builder->draft.tags.count) {
        uint32_t fact = tag->role == AS_EFFECT || tag->role == AS_START ? fact_affirmed(domain, tag)
                                                                        : THRONG_NONE;
        if (fact == THRONG_NONE || sources[fact] != BY_TAG)
            continue;
        sources[fact] |= BY_DECLARATION; /* Each name is looked at once. */
        if (is_negation_in_words(domain, tag->name))
            WARN(assembly, tag->location,
                 "'%.*s' is a fact of its own%s, or else declare it under `facts`",
                 QUOTE(tag->name), wording_advice(domain, tag));
    }
    return THRONG_OK;
}

/* Both lists must hold at once. */
static throng_status warn_of_two_kinds(const assembly *assembly, const uint8_t *sources, range one,
                                       range other) {
    const tag *first = NULL;
    for (uint32_t i = 0; i < one.count + other.count; i++) {
        const tag *tag =
            &assembly->tags[i < one.count ? one.first + i : other.first + i - one.count];
        uint32_t fact = fact_affirmed(assembly->domain, tag);
        if (fact == THRONG_NONE || sources[fact] != BY_KIND)
            continue;
        if (first && !text_same(first->name, tag->name)) {
            WARN(assembly, tag->location,
                 "no agent is of both the kinds '%.*s' and '%.*s', so this never holds; for "
                 "either, give both kinds a fact in their 'states', and test that",
                 QUOTE(first->name), QUOTE(tag->name));
            break;
        }
        first = tag;
    }
    return THRONG_OK;
}

static throng_status warn_of_needs(const assembly *assembly, const uint8_t *sources) {
    const draft *draft = &assembly->builder->draft;
    const range none = {0};
    FOR_EACH(action, draft->actions) {
        TRY(warn_of_two_kinds(assembly, sources, action->needs, action->during));
        for (uint32_t j = 0; j < action->effect_count; j++)
            TRY(warn_of_two_kinds(assembly, sources, action->effects[j].when, none));
    }
    for (size_t i = 0; i < draft->tasks.count; i++)
        for (uint32_t j = 0; j < draft->tasks.items[i].method_count; j++)
            TRY(warn_of_two_kinds(assembly, sources, draft->tasks.items[i].methods[j].needs, none));
    return THRONG_OK;
}

static throng_status warn_of_facts(const assembly *assembly) {
    uint8_t *sources = ARENA_NEW(&assembly->domain->arena, uint8_t, assembly->domain->fact_count);
    TRY_MEMORY(assembly->error, sources);
    find_sources(assembly, sources);
    TRY(warn_of_negations(assembly, sources));
    return assembly->builder->kinds.count > 1 ? warn_of_needs(assembly, sources) : THRONG_OK;
}

/* How much the mean changes, as a share of it, if each value is kept from `least` to `most`. */
static double share_lost(const throng_duration *drawn, double least, double most) {
    int count = drawn->distribution == THRONG_FIXED ? 1 : SAMPLES;
    double sum = 0, change = 0;
    for (int i = 0; i < count; i++) {
        double value = draw_value(drawn, draw(0, (uint64_t)i));
        sum += value;
        change += MAX(least - value, 0) + MAX(value - most, 0);
    }
    return sum > 0 ? change / sum : 0;
}

/* A time of 0 asks for the shortest that there is, so it gets no warning. */
static bool is_under_a_tick(const assembly *assembly, double seconds) {
    return seconds > 0 && exact_ticks(seconds, assembly->scenario->tick_seconds) < 1;
}

static throng_status warn_of_short_times(const assembly *assembly) {
    const draft *draft = &assembly->builder->draft;
    double tick = assembly->scenario->tick_seconds;
    FOR_EACH(action, draft->actions) {
        const tag *name = draft_name(draft, action->own);
        double mean = action->takes.distribution == THRONG_HOST ? 0 : mean_value(&action->takes);
        if (is_under_a_tick(assembly, mean))
            WARN(assembly, action->takes_location,
                 "'%.*s' takes %g s, but no action is shorter than a tick, which is %g s; shorten "
                 "the tick",
                 QUOTE(name->name), mean, tick);
        else if (mean > 0 && mean < tick / NOTABLE_SHARE &&
                 share_lost(&action->takes, tick, LARGEST_NUMBER) > NOTABLE_SHARE)
            WARN(assembly, action->takes_location,
                 "'%.*s' often takes less than a tick, which is %g s, and is then stretched to "
                 "one; shorten the tick",
                 QUOTE(name->name), tick);
        if (mean == 0 && action->choose == THRONG_LEAST_TIME && action->formulas &&
            action->formulas[ACTION_SECONDS].count > 0)
            WARN(assembly, name->location,
                 "'%.*s' takes a formula, so 'least time' cannot judge its queues; write "
                 "'takes: {formula: ..., typical: 30 s}'",
                 QUOTE(name->name));
        if (is_under_a_tick(assembly, action->patience))
            WARN(assembly, name->location,
                 "'%.*s' has a patience of %g s, which is less than a tick of %g s; shorten the "
                 "tick",
                 QUOTE(name->name), action->patience, tick);
    }
    return THRONG_OK;
}

/* Leaves in `fastest` the highest speed so far that is within the limit. */
static throng_status warn_of_speed(const assembly *assembly, definition own,
                                   const throng_speed *speed, double *fastest) {
    const tag *name = name_of(assembly, own);
    double top = top_value(speed);
    if (top > THRONG_MAX_WALKING_SPEED ||
        share_lost(speed, 0, THRONG_MAX_WALKING_SPEED) > NOTABLE_SHARE)
        WARN(assembly, name->location,
             "the speed of '%.*s' passes the limit of %d m/s, and nobody walks faster than that; "
             "speeds are in metres a second",
             QUOTE(name->name), THRONG_MAX_WALKING_SPEED);
    else
        *fastest = MAX(*fastest, top > 0 ? top : USUAL_SPEED);
    return THRONG_OK;
}

static throng_status warn_of_speeds(const assembly *assembly) {
    const throng_builder *builder = assembly->builder;
    double fastest = 0;
    FOR_EACH(kind, builder->kinds)
        TRY(warn_of_speed(assembly, kind->own, &kind->traits.speed, &fastest));
    FOR_EACH(entry, builder->entries)
        TRY(warn_of_speed(assembly, entry->own, &entry->traits.speed, &fastest));
    FOR_EACH(event, builder->events) {
        /* An event for some agents may concern only slow ones. */
        double speed = event->who.count > 0 ? MIN(fastest, USUAL_SPEED) : fastest;
        if (speed * event->def.speed_factor > THRONG_MAX_WALKING_SPEED)
            WARN(assembly, name_of(assembly, event->own)->location,
                 "a speed_factor of %g takes a speed of %g m/s past the limit of %d m/s, and "
                 "nobody walks faster than that",
                 event->def.speed_factor, speed, THRONG_MAX_WALKING_SPEED);
    }
    return THRONG_OK;
}

static throng_status warn_of_blind_diagrams(const assembly *assembly) {
    const mind *mind = &assembly->scenario->mind;
    for (uint32_t i = 0; i < mind->decider_count; i++) {
        located_name name = assembly->builder->mind.deciders.items[i].name;
        if (mind->deciders[i].diagram && mind->deciders[i].observation_count == 0)
            TRY(WARN_AT(assembly->domain, assembly->error, name.location,
                        "the diagram of '%s' observes nothing, so every agent decides alike; name "
                        "its chance nodes after facts or globals",
                        name.text.start));
    }
    return THRONG_OK;
}

throng_status warn_of_likely_mistakes(const assembly *assembly) {
    TRY(warn_of_unset_globals(assembly));
    TRY(warn_of_facts(assembly));
    TRY(warn_of_supplies(assembly));
    TRY(warn_of_unused_gates(assembly));
    TRY(warn_of_short_times(assembly));
    if (assembly->scenario->floor.is_walked) {
        TRY(warn_of_speeds(assembly));
        TRY(warn_of_stairs(assembly));
    }
    return warn_of_blind_diagrams(assembly);
}
