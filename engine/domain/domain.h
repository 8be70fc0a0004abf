/* A compiled domain: flat, immutable arrays that refer to one another by number.
 *
 * A state is the words of an agent's facts followed by the words of the globals. A variable is a
 * fact or a global, and an atom is one statement about a variable: "Inside", "-Inside", "Money >=
 * 3".
 *
 * Goals are numbered so that one number serves each view of a thing:
 *
 *     literals (two a variable) | comparisons | conjunctions | written tasks | actions
 *     \________________ atoms ______________/
 *     \________________ generated tasks ____________________/
 *
 * Whatever planning reads must be covered by hash_logic, or an edit of it leaves agents stuck. */
#ifndef DOMAIN_DOMAIN_H
#define DOMAIN_DOMAIN_H

#include "base/bits.h"
#include "base/names.h"
#include "domain/draft.h"
#include "throng/scenario.h"

typedef struct variable {
    const char *name;
    uint64_t mask;
    uint32_t word;
    uint32_t most; /* Its highest value, which is above 1 for a counter. */
    bool is_target;
} variable;

/* Holds when the masked bits of a word, read as a number, lie from `low` to `low` + `span`. All
 * the plain bits that a condition has in one word make a single test. */
typedef struct test {
    uint64_t mask, low, span;
    uint32_t word;
    bool counts;
} test;

/* Sets the masked bits of a word to `value`; or, with `add`, moves that counter, whose top is then
 * `value`. */
typedef struct change {
    uint64_t mask, value;
    uint32_t word;
    int32_t add;
} change;

typedef struct condition {
    range tests;
    range atoms; /* In `lists`, as written: for planning backwards, and for messages. */
} condition;

/* Changes that apply if their condition holds in the state before the action. */
typedef struct effect {
    condition when;
    range changes;
} effect;

typedef struct atom {
    test test;
    uint32_t variable;
    range providers; /* In `lists`: the operations that may bring it nearer. */
} atom;

/* Seconds added to an action for each unit of a variable, or while a negative literal holds. */
typedef struct extra {
    uint32_t literal;
    double seconds;
} extra;

typedef struct good_amount {
    uint64_t amount;
    uint32_t good;
} good_amount;

typedef LIST(good_amount) good_amounts;

typedef struct action {
    condition needs; /* These include its `while`. */
    condition during;
    range changes;    /* Every change that it may make. */
    range effects;    /* Empty if it always makes them all; otherwise the same changes, in order. */
    range operations; /* The action by itself, then once for each global it awaits. */
    change first_change; /* A copy of its change to word 0; otherwise all zeros. */
    bool has_other_changes;
    bool is_plain; /* It has no conditional effect, and moves no counter. */
    bool bookkeeping;
    throng_duration takes;
    double cost;
    uint32_t target;   /* Or THRONG_NONE. */
    bool gives_target; /* Its changes make that true, though its `gives` does not say so. */
    good_amounts consumes, produces;
    /* Planning never reads the rest. */
    uint32_t crew;
    bool asks_host; /* For its area. `choose` is then for when the host leaves it to the agent. */
    double patience, per_member;
    bool keeps_progress;
    throng_area_rule choose;
    const extra *extras;
    uint32_t extra_count;
    bool changes_attributes;
    bool takes_formula;    /* Then `takes` is only what others expect it to take. */
    bool changes_scores;   /* It changes something that the score of some method reads. */
    uint8_t scored_values; /* A bit for each area_value that its own score reads. */
} action;

/* Whether it takes goods or a claim, so that one agent's doing it may leave none for another. */
static inline bool can_run_out(const action *action) {
    return action->target != THRONG_NONE || action->consumes.count > 0;
}

/* An action as a plan may use it. */
typedef struct operation {
    uint32_t action;
    uint32_t until; /* The atom it waits for, or THRONG_NONE. */
    uint32_t step;  /* Starts a method of this operation alone, which belongs to no task. */
} operation;

typedef enum step_kind {
    STEP_END,
    STEP_ACT,
    STEP_WAIT,
    STEP_TASK,
    STEP_CHECK,
    STEP_SEARCH
} step_kind;

/* How plan/descent.c takes a step. A plain task is not cyclic, and tries its methods in file order.
 */
typedef enum step_route {
    ROUTE_PLAIN_ACTION,
    ROUTE_PLAIN_TASK,
    ROUTE_END,
    ROUTE_PLAIN_GENERATED_TASK,
    ROUTE_GENERAL, /* The step opens no choice, and is taken as in any other attempt. */
    ROUTE_NONE     /* The step ends the descent. */
} step_route;

/* When the steps from some frame on cannot fail, unless an action is barred. Each value implies
 * those before it. The task above is the one that the frame's last step began. */
typedef enum sureness {
    UNSURE,
    SURE_IF_CARRIED, /* If the task above succeeds, and the frame's `carried` tests pass. */
    SURE_AFTER_TASK, /* If the task above succeeds. */
    SURE_ANYWAY
} sureness;

/* Both are in `proof_tests`. */
typedef struct step_proof {
    /* Where these pass, the rest of the method succeeds, and achieves its task's facts. */
    range precondition;
    /* Those of them that the step before, a task, neither achieves nor disturbs. */
    range carried;
} step_proof;

/* A method's steps are consecutive and close with STEP_END. */
typedef struct step {
    uint8_t kind, route;
    uint8_t sureness;      /* That of a frame at this step, if those below it are as sure. */
    bool nested : 1;       /* It belongs to a generated method. */
    bool rest_is_sure : 1; /* From here, the method cannot fail. */
    bool has_precondition : 1;
    uint32_t subject; /* An action, or the task to do, check or search for. */
    union {
        uint32_t until;        /* The atom that a wait is for; THRONG_NONE in a STEP_ACT. */
        uint32_t first_method; /* That of a STEP_TASK's task. */
    };
    uint32_t owner; /* The method's task, or THRONG_NONE. */
} step;

/* Ends an empty method of no task. */
enum { NO_STEPS = 0 };

typedef struct method {
    condition needs;
    uint32_t first_step;
    uint16_t
        reaching_work; /* Charged after the method before fails, up to `first_test`'s result. */
    bool is_last;      /* Among its task's methods. */
    bool has_other_tests;
    test
        first_test; /* A copy, if the first test is of word 0; otherwise all zeros, which passes. */
    double weight;
} method;

/* What picking a method needs to know, where its task does not go by file order. */
typedef struct method_draw {
    double weight_sum; /* Of the task's methods up to and including this one. */
    range guard;       /* In `proof_tests`. The method fails unless all of these pass. */
    /* For the i-th of n methods: no earlier one than this, from 0, reaches i/n of all the weight.
     */
    uint32_t guide;
} method_draw;

typedef struct strategy {
    throng_search_method method;
    throng_heuristic heuristic;
    uint32_t depth_limit;
    bool unpruned;
    const uint32_t *order; /* Every action; null for the order of definition. */
} strategy;

typedef struct goal {
    const char *name;
    uint32_t root_step;   /* Starts a method that holds just this goal. */
    uint32_t search_step; /* Starts the method that searches, or is NO_STEPS. */
    range methods;
    condition facts;                   /* What a generated task makes true. */
    sparse_bits reads, writes;         /* All that it can test, and change, at any depth. */
    uint32_t first_action, end_action; /* Every action that it can lead to lies between these. */
    uint32_t strategy;                 /* The strategy of the search among its methods. */
    uint32_t component;                /* Goals that can call for one another have the same one. */
    uint8_t choose;
    bool has_until;    /* Its first method is empty, and needs its `until`. */
    bool by_search;    /* It was written with THRONG_BY_SEARCH; `choose` is then by order. */
    bool weighs_costs; /* It is generated, and tries its methods from the cheapest up. */
    bool has_costs;    /* It can lead to an action whose cost is not 1. */
    bool unpruned;     /* Some search for it tries every action. */
    bool searches; /* One of its steps may undo another, so search may succeed where they fail. */
    bool cyclic;   /* It can come up again within itself. */
    bool may_loop; /* It can reach a written task that is cyclic. */
    bool always_acts; /* Every plan for it has an action that is no wait. */
    bool sure;        /* It has a plan from any state, unless an action is barred. */
    bool reactive;    /* An earlier method that leads to a plan interrupts a later one. */
    bool may_react;   /* It can reach a reactive task. */
    bool may_ask;     /* It can reach a task that asks the host. */
    bool may_score;   /* It can reach a task that chooses by score. */
    bool may_run_out; /* It can lead to an action that takes goods or a claim. */
    /* For a task that asks the host, and otherwise NO_STEPS; `choose` is then by order. See
     * answer_step. */
    uint32_t ask_step;
    double patience; /* How long an agent waits for the host's answer; 0 for ever. */
} goal;

static inline bool may_lead_to(const goal *goal, uint32_t action) {
    return action >= goal->first_action && action < goal->end_action;
}

/* Whether the goal's methods are checked against a search for its cheapest plan. */
static inline bool compares_costs(const goal *goal) {
    return goal->has_costs && goal->search_step != NO_STEPS;
}

static inline uint32_t written_method_count(const goal *task) {
    return task->methods.count - task->has_until;
}

/* A task that asks the host has some methods of one step, which lie together and stand for the task
 * itself. That of `ask_step` has yet to ask, and each later one tries a written method first. An
 * answer is thus a part of the cursor, and agents with the same answer share their moves. */
static inline uint32_t answer_step(const goal *task, uint32_t written_method) {
    return task->ask_step + 2 * (written_method + 1);
}

typedef struct global {
    bool starts;
    const double *timer;
    size_t timer_count;
    numeric_global numeric;
} global;

/* What a name stands for. */
typedef struct meaning {
    uint8_t kind; /* A throng_kind; THRONG_GOAL for a comparison or a conjunction. */
    uint32_t index;
} meaning;

typedef struct domain {
    arena arena;
    names names;
    throng_normaliser *normaliser; /* It respells names that the host looks up; may be null. */
    VECTOR(meaning) meanings;      /* Indexed by the number of the name. */
    names target_names, good_names;
    uint32_t *target_facts;

    uint32_t fact_count, global_count, action_count;
    uint32_t literal_count, atom_count, generated_count, task_count, goal_count;
    uint32_t fact_words, state_words;
    bool draws;             /* Some task does not go by file order. */
    bool has_numbers;       /* Some global is a number. */
    bool compares_costs;    /* It has a goal for which compares_costs holds. */
    bool reacts;            /* Some task is reactive. */
    bool asks_host;         /* Some task asks the host. */
    uint32_t keeping_count; /* How many actions keep their progress. */

    variable *variables; /* Facts, then globals. */
    global *globals;
    atom *atoms;
    action *actions;
    goal *goals;
    strategy *strategies; /* The scenario's own comes first. */
    uint32_t strategy_count;
    uint64_t *start; /* The starting values of facts and globals. */
    VECTOR(operation) operations;
    VECTOR(method) methods;
    method_draw *method_draws; /* One for each method, or null if no task draws. */
    VECTOR(step) steps;
    step_proof *step_proofs; /* One for each step. */
    VECTOR(test) tests;
    VECTOR(test) proof_tests;
    VECTOR(change) changes;
    VECTOR(effect) effects;
    VECTOR(uint32_t) lists;
    VECTOR(throng_error) warnings;
} domain;

/* On failure, too, the caller releases the domain. */
throng_status domain_compile(domain *domain, memory *memory, const draft *draft,
                             throng_error *error);
void domain_release(domain *domain);

/* Copies a duration into the domain. False if memory ran out. */
bool domain_keep_duration(domain *domain, throng_duration *duration);

/* The first gives any new goods their numbers, and the second needs them to have those. */
throng_status name_goods(domain *domain, const tag *tags, draft_amounts written,
                         throng_error *error);
throng_status compile_amounts(const domain *domain, arena *arena, const tag *tags,
                              draft_amounts written, good_amounts *amounts, throng_error *error);

/* Sets `reachable[goal]` unless the goal is beyond any new agent, even if nothing were ever undone.
 */
void find_reachable_goals(const domain *domain, const draft *draft, bool *reachable);

/* Keeps the first few warnings. Returns false if memory ran out. */
bool domain_warn(domain *domain, const throng_error *warning);
#define WARN_AT(domain, error, location, ...)                                                      \
    MEMORY_STATUS(error, domain_warn(domain, WARNING(location, __VA_ARGS__)))

/* The work that a choice of methods is charged on opening, and for each method that fails. */
static inline uint32_t opening_work(const domain *domain) {
    return 2 + domain->state_words / 4;
}

static inline uint32_t failing_work(const domain *domain) {
    return 1 + domain->state_words / 4;
}

static inline uint32_t literal_of(uint32_t variable, bool value) {
    return 2 * variable + !value;
}

static inline bool step_acts(const step *step) {
    return step->kind == STEP_ACT || step->kind == STEP_WAIT;
}

/* The number among the goals of a step's action or task. */
static inline uint32_t goal_of_step(const domain *domain, const step *step) {
    return step_acts(step) ? domain->task_count + step->subject : step->subject;
}

static inline const step *first_step_of(const domain *domain, uint32_t method) {
    return &domain->steps.items[domain->methods.items[method].first_step];
}

/* Whether the step is in a method of a reactive task, and not in its first. */
static inline bool has_earlier_methods(const domain *domain, uint32_t step) {
    uint32_t owner = domain->steps.items[step].owner;
    const goal *task = owner == THRONG_NONE ? NULL : &domain->goals[owner];
    return task && task->reactive && task->methods.count > 1 &&
           step >= domain->methods.items[task->methods.first + 1].first_step;
}

/* Loops over the steps of method number `method`, without its STEP_END. */
#define FOR_STEPS(name, domain, method)                                                            \
    for (const struct step *(name) = first_step_of(domain, method); (name)->kind != STEP_END;      \
         (name)++)

static inline const char *action_name(const domain *domain, uint32_t action) {
    return domain->goals[domain->task_count + action].name;
}

static inline bool is_global_word(const domain *domain, uint32_t word) {
    return word >= domain->fact_words;
}

static inline bool test_passes(const test *test, uint64_t word) {
    return (word & test->mask) - test->low <= test->span;
}

static inline uint32_t target_count(const domain *domain) {
    return (uint32_t)domain->target_names.spellings.count;
}

static inline uint32_t good_count(const domain *domain) {
    return (uint32_t)domain->good_names.spellings.count;
}

/* Passes if the agent's target is set. */
static inline const test *target_test(const domain *domain, uint32_t target) {
    return &domain->atoms[literal_of(domain->target_facts[target], true)].test;
}

/* What an agent may not do. Each has a bit for each action, and may be null. */
typedef struct barred_actions {
    const uint64_t *all;
    const uint64_t *closed, *own; /* No area can take them; the agent has failed at them. */
} barred_actions;

/* An action that is only closed stays open to an agent that has its target. This gives the test of
 * that, or null. */
static inline const test *way_past_bar(const domain *domain, const barred_actions *barred,
                                       uint32_t action) {
    uint32_t target = domain->actions[action].target;
    return target != THRONG_NONE && barred->closed && bit_get(barred->closed, action) &&
                   !(barred->own && bit_get(barred->own, action))
               ? target_test(domain, target)
               : NULL;
}

static inline bool is_barred_in(const domain *domain, const barred_actions *barred, uint32_t action,
                                const uint64_t *state) {
    if (!barred->all || !bit_get(barred->all, action))
        return false;
    const test *way = way_past_bar(domain, barred, action);
    return !way || !test_passes(way, state[way->word]);
}

static inline bool tests_pass(const test *tests, range some, const uint64_t *state) {
    FOR_RANGE(i, some)
        if (!test_passes(&tests[i], state[tests[i].word]))
            return false;
    return true;
}

static inline uint64_t changed_word(const change *change, uint64_t word) {
    uint64_t value = change->value;
    if (change->add != 0) {
        unsigned shift = lowest_bit(change->mask);
        int64_t moved = (int64_t)((word & change->mask) >> shift) + change->add;
        value = MIN((uint64_t)MAX(moved, 0), change->value >> shift) << shift;
    }
    return (word & ~change->mask) | value;
}

/* The first of the action's changes to the bits of a test, or null. */
static inline const change *change_under(const domain *domain, const action *action,
                                         const test *test) {
    FOR_RANGE(i, action->changes)
        if (domain->changes.items[i].word == test->word &&
            domain->changes.items[i].mask & test->mask)
            return &domain->changes.items[i];
    return NULL;
}

/* The change that makes a plain literal true. */
static inline change change_to(const atom *atom) {
    return (change){atom->test.mask, atom->test.low, atom->test.word, 0};
}

static inline change change_variable(const variable *variable, uint32_t value) {
    return (change){variable->mask, (uint64_t)value << lowest_bit(variable->mask), variable->word,
                    0};
}

static inline uint32_t variable_value(const variable *variable, uint64_t word) {
    return (uint32_t)((word & variable->mask) >> lowest_bit(variable->mask));
}

#endif
