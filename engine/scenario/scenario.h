/* A whole scenario as compiled: a domain, the ways into it, its areas and its events. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "crowd/spawn.h"
#include "decide/mind.h"
#include "places/venue.h"
#include "scenario/builder.h"

/* A value from a tick on, or in that tick. */
typedef struct dated {
    uint64_t tick;
    double value;
} dated;

typedef LIST(dated) dated_list;

/* One kind and size of group that may arrive. */
typedef struct party_odds {
    double sum; /* The sum of its odds and those before it; the last is 1. */
    uint16_t kind, size;
} party_odds;

typedef struct entry {
    recipe *recipes; /* One for each kind. None if it has no goal left that can be reached. */
    party_odds *parties;
    uint32_t recipe_count, party_count;
    /* Further recipes follow, for kinds that are never drawn, but that a population may name. */
    uint32_t all_recipe_count;
    bool has_groups, starts_closed;
    double mean_party;
    uint64_t agents, salt;
    dated_list rates; /* In parties a tick; the first is from tick 0. */
    dated_list timetable;
    uint64_t last_opening; /* The latest tick in which an event may open it. */
    throng_shape shape;
    vec centre;
    population_table *table; /* Held. It and the next are null if there is no population. */
    const struct population *population;
} entry;

/* A kind that has a speed, a size or habits of its own. */
typedef struct walking_kind {
    test fact;
    uint32_t kind;
    unsigned habits;
    throng_duration radius, speed; /* Each is a fixed 0 unless given. */
} walking_kind;

typedef enum trigger { BY_TIME, BY_GLOBALS, BY_COUNT, BY_ENTERING } trigger;

typedef enum effect_kind {
    /* These change the world, */
    SET_GLOBAL,
    SET_NUMBER,
    ADD_TO_NUMBER,
    SET_AREA_OPEN,
    SET_ENTRY_OPEN,
    SET_GROUND_OPEN,
    REVERSE_GROUND,
    SET_STAIRS_OPEN,
    REVERSE_STAIRS,
    SET_CAPACITY,
    /* and these the agents that the event picks. */
    SET_FACT,
    SCALE_SPEED,
    GIVE_GOAL,
    QUEUE_GOAL
} effect_kind;

/* One thing that an event does. systems/effects.c carries it out. */
typedef struct event_effect {
    effect_kind kind;
    uint32_t target; /* An area, an entry, ground, stairs or a global. */
    union {
        change change;
        bool open;
        uint32_t capacity;
        double factor;
        float number;
    };
} event_effect;

/* A staggered event becomes one of these for each of its areas. */
typedef struct event {
    uint64_t identity;   /* A hash of its name and trigger. */
    uint32_t first_part; /* The number of the written event's first part. */
    trigger trigger;
    double at, every;
    numbers when;    /* Atoms of globals that must all hold. */
    numbers watched; /* The areas that it counts in, or that agents enter. */
    uint32_t count_least, count_most;

    numbers kinds, who; /* Atoms: an agent needs any of the first, and all of the second. */
    numbers in;
    double share;

    LIST(event_effect) effects; /* In the order in which they happen. */
    bool affects_agents, clears_targets;
    uint32_t goal, delay; /* For GIVE_GOAL. The delay is one more than its number, or 0. */
    uint32_t queued_goal; /* For QUEUE_GOAL, and otherwise THRONG_NONE. */
    throng_then then;
    bool is_later_part; /* Such a part of a staggered event affects only agents. */
} event;

/* The goal that the event gives at once or queues, or THRONG_NONE. */
static inline uint32_t any_goal_of(const event *event) {
    return MIN(event->goal, event->queued_goal);
}

struct throng_scenario {
    memory memory;
    _Atomic size_t holders;
    domain domain;
    const char *title, *host;
    double tick_seconds;
    double start_time; /* Negative if none was set. */
    names entry_names, area_names, kind_names;
    const char **event_names;
    uint32_t *first_parts; /* For each written event, the first of `events` that it became. */
    uint32_t entry_count, written_event_count;
    entry *entries;
    venue venue;
    mind mind;
    floor_plan floor;
    stations stations;
    measures measures;
    LIST(walking_kind) walking_kinds;
    uint64_t habits_hash; /* Of the kinds that have habits, or 0 if none has. */
    VECTOR(event) events;
    VECTOR(throng_duration) delays;
    /* A former fact is one that agents keep from before an edit, and that nothing here names. */
    uint64_t former_facts;      /* A hash of them all, or 0 if there are none. */
    const bool *is_former_goal; /* By goal: it needs one. Null if there are none. */
    bool edited;                /* Its entries leave out goals that cannot be reached. */
    bool has_patience;          /* Some agents may give up a queue or a wait. */
    bool queues_goals;          /* Some event does. */
};

/* The agent is at `row` of the fact columns `words`. Null if it is of no such kind. */
static inline const walking_kind *walking_kind_of(const throng_scenario *scenario,
                                                  uint64_t *const *words, uint32_t row) {
    FOR_EACH(kind, scenario->walking_kinds)
        if (test_passes(&kind->fact, words[kind->fact.word][row]))
            return kind;
    return NULL;
}

/* The value that a timer gives its global during one of its spans. */
static inline bool value_during(const global *global, size_t span) {
    return global->starts ^ (span % 2);
}

/* What the passes that follow the domain's share. */
typedef struct assembly {
    throng_scenario *scenario;
    const throng_builder *builder;
    domain *domain;
    const tag *tags;
    const bool *reachable; /* After an edit, for each goal; otherwise null. */
    throng_error *error;
} assembly;

static inline const tag *name_of(const assembly *assembly, definition own) {
    return &assembly->tags[own.tags.first];
}

/* The longest time for which a timer lets an atom hold; infinite if it has no timer. */
double longest_window(const domain *domain, uint32_t atom);
/* Refuses times that do not fit the tick, and warns of a `while` that a timer cuts short. */
throng_status check_times(domain *domain, const draft *draft, double tick_seconds,
                          throng_error *error);
/* Gives a copy of a draft the globals that stand for comparisons of numbers, in `scratch`. */
throng_status expand_comparisons(draft *draft, arena *scratch, throng_error *error);
throng_status check_event_agrees(const assembly *assembly, const draft_event *written);
throng_status compile_areas(const assembly *assembly);
/* The repeats of one item share a location, and one warning does for them all. */
throng_status warn_once(const assembly *assembly, const throng_error *warning);
#define WARN(assembly, location, ...) TRY(warn_once(assembly, WARNING(location, __VA_ARGS__)))
/* Warns of goods, crews and targets that are unlikely to work as they are written. */
throng_status warn_of_supplies(const assembly *assembly);
throng_status warn_of_unused_gates(const assembly *assembly);
/* For a floor that is walked, once the events are compiled. */
throng_status warn_of_stairs(const assembly *assembly);
throng_status compile_entries(const assembly *assembly);
/* Follows the entries, which name the kinds. */
throng_status compile_kind_traits(const assembly *assembly);
/* A body's radius, for a kind that may be null. */
float radius_drawn(const floor_plan *plan, const walking_kind *kind, uint64_t random_bits);
/* `kind` may be null. After an edit, the recipe may be left with no goal. */
throng_status compile_recipe(const assembly *assembly, const draft_entry *entry,
                             const draft_kind *kind, recipe *recipe);
/* Follows the mind, since columns may name attributes. */
throng_status compile_populations(const assembly *assembly);
throng_status compile_stations(const assembly *assembly);
throng_status compile_floor(const assembly *assembly);
/* reachable.c. The first gives a copy of a builder the shapes that `reachable` stands for, in
 * `scratch`. The second needs the floor's walk. */
throng_status shape_reachable_places(throng_builder *builder, arena *scratch, throng_error *error);
throng_status leave_out_pockets(const assembly *assembly);
throng_status compile_events(const assembly *assembly);
/* Follows the events, which may open ground. */
throng_status compile_measures(const assembly *assembly);
throng_status warn_of_likely_mistakes(const assembly *assembly);

/* Gives a name the next number among `names`, unless it is taken. */
throng_status assemble_name(const assembly *assembly, names *names, const tag *name,
                            const char *plural);
/* Sets `*number` to one more than the delay's, or to 0 if there is none. */
throng_status assemble_delay(const assembly *assembly, throng_duration delay, uint32_t *number);
throng_status assemble_shape(const assembly *assembly, throng_shape written, throng_shape *shape,
                             vec *centre, double *square_metres);
throng_status check_fact_or_global(const domain *domain, const tag *tag, bool wants_global,
                                   throng_error *error);
/* The atoms of some tags, which must all be about globals, or all about facts. */
throng_status assemble_atoms(const assembly *assembly, range tags, bool globals, numbers *atoms);

/* Compiles as throng_compile does; `edited` leaves out goals that no new agent can reach. */
throng_status scenario_compile(const throng_builder *builder, bool edited,
                               throng_scenario **scenario, throng_error *error);
throng_scenario *scenario_hold(throng_scenario *scenario);

#endif
