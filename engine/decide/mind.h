/* A compiled mind: all of a scenario's senses, rules and deciders as one straight program, each of
 * whose instructions works on a block of agents at once.
 *
 * An agent's state is its columns of floats: the attributes, and then its path, which for each
 * layer of the hierarchy holds one more than the choice made there, or 0. Hidden columns follow,
 * for the fractions of counters and for which desires still stand. */
#ifndef DECIDE_MIND_H
#define DECIDE_MIND_H

#include "decide/inference.h"
#include "decide/mind_draft.h"
#include "domain/domain.h"

typedef enum store_kind { IN_UNIFORM, IN_REGISTER, IN_COLUMN, STORE_KINDS } store_kind;

/* Where an instruction finds or leaves its values. All zeros is the uniform that holds 0. */
typedef struct store {
    unsigned kind : 2, index : 30;
} store;

/* Those before the verdict are filled for the program, and the world reads the rest. */
enum {
    VACANT_REGISTER,
    RETRIES_REGISTER, /* The agent's last choice in this cycle has been ruled out. */
    ACTION_REGISTER,  /* The action that the agent is at work on, or -1. */
    X_REGISTER,
    Y_REGISTER,
    VERDICT_REGISTER, /* The last value in its new path. */
    RESUMES_REGISTER, /* Whether it is to resume the choice that this interrupts. */
    FIXED_REGISTERS
};

/* What an action's score may read of an area. The stock of each good follows that of the first. */
typedef enum area_value {
    AREA_DISTANCE,
    AREA_QUEUE,
    AREA_CROWDING,
    AREA_WEIGHT,
    AREA_STOCK
} area_value;

typedef enum opcode {
    CALCULATE,  /* `subject` is the arithmetic. */
    STEP,       /* As CALCULATE, and the result is kept within its fourth and fifth operands. */
    SELECT,     /* One of two constants, by whether its operand equals a third. */
    CONTEND,    /* `subject` has the claim's flags, and `out` is the first of four standings. */
    CONCLUDE,   /* Ends the contest of decider `subject`, and counts it. */
    DRAW,       /* A random draw, salted by `subject`. */
    LOAD_FACT,  /* Reads fact `subject`. */
    STORE_FACT, /* Writes fact `subject` from a register that is in range. */
    LOAD_AREA,  /* Reads area_value `subject`. Only an action's score has this. */
    LOOK,       /* Perceives by sense `subject`. */
    SKIP,       /* Skips `subject` instructions, if its operand holds for nobody. */
    CONSULT     /* Consults the diagram of decider `subject`; see consult.c. */
} opcode;

_Static_assert((int)CLAIM_PARTS <= SIGHT_PARTS, "an instruction has room for a claim");

/* The program has two stages: the senses and rules, and then the deciders. */
typedef enum mind_stage { BELIEVING, DECIDING, MIND_STAGES } mind_stage;

/* What running a stage finds out about a block. */
enum {
    MUST_BELIEVE = 1 << BELIEVING, /* That stage may do something more if it runs again, */
    MUST_DECIDE = 1 << DECIDING,   /* as may this one. */
    MUST_DO_BOTH = MUST_BELIEVE | MUST_DECIDE,
    READS_AGENTS = 1 << MIND_STAGES /* The stage has read the agents' facts or actions. */
};

typedef struct instruction {
    opcode code;
    store out, in[SIGHT_PARTS];
    uint64_t subject;
    uint8_t findings, findings_on_change; /* The second holds if it changes its column. */
} instruction;

typedef enum uniform_kind {
    UNIFORM_CONSTANT,
    UNIFORM_GLOBAL, /* `subject` is the variable. */
    UNIFORM_NUMBER, /* `subject` is the global. */
    UNIFORM_TIME,
    UNIFORM_OF_TIME,  /* The arithmetic `subject` on earlier uniforms, some of which follow time. */
    UNIFORM_PERIOD,   /* True in one cycle of every `subject`. */
    UNIFORM_THRESHOLD /* From 0 up to 1, evenly over the cycles: it moves by `subject` / 2^64. */
} uniform_kind;

/* A value that all agents share within a cycle. */
typedef struct uniform {
    uniform_kind kind;
    float value; /* The value of a constant. */
    uint64_t subject;
    double exact; /* The constant in double precision. */
    uint32_t operands[3];
    uint32_t depth;  /* How deep the operands nest, which is limited for recursion's sake. */
    bool is_watched; /* An instruction reads it, and it changes with time, but only now and then. */
} uniform;

typedef struct sense {
    uint32_t field;
    gaze gaze;
} sense;

typedef struct alternative {
    uint32_t name, layer;
    uint32_t goal, decider; /* At least one is THRONG_NONE. */
    throng_then then;
} alternative;

/* Bits of an agent's state, and how far left they are turned to make part of a key. */
typedef struct key_part {
    uint64_t mask;
    uint32_t word;
    unsigned turn;
} key_part;

/* A chance node that agents observe. */
typedef struct observation {
    uint32_t node, variable;
    unsigned turn;
    bool true_first; /* Its first state stands for true. */
} observation;

typedef struct decider {
    range choices;
    uint32_t parent, layer;
    bool watches; /* Its agents remember their evidence, to notice when it changes. */
    throng_diagram *diagram;
    schedule schedule;
    const uint32_t *no_evidence;
    const observation *observations;
    const key_part *parts;
    uint32_t observation_count, part_count;
    range known; /* If its keys are short, its range among the answers that each worker keeps. */
} decider;

enum { FIRST_MIND_KIND = THRONG_ATTRIBUTE, MIND_KINDS = THRONG_CHOICE - THRONG_ATTRIBUTE + 1 };

typedef struct mind {
    uint64_t cycle_ticks;
    double tick_seconds;
    bool has_positions;

    bool is_used;
    names names[MIND_KINDS];
    uint32_t attribute_count, field_count, decider_count, choice_count;
    attribute *attributes;
    throng_field_def *fields;
    sense *senses;
    decider *deciders;
    alternative *choices;
    float *goals_by_pick;  /* By the value in a path: one more than its goal, or 0. */
    bool *is_sure_by_pick; /* Likewise: it has a goal, which cannot fail unless an action is barred.
                            */
    uint8_t *thens; /* By one more than the goal: a bit for the throng_then of each choice of it. */
    uint32_t *choosers; /* The decider of each choice. */

    VECTOR(instruction) program;
    size_t stage_starts[MIND_STAGES + 1];
    VECTOR(uniform) uniforms;
    VECTOR(uint64_t) hidden_names; /* A hash for each hidden column, by which edits know it. */
    uint32_t register_count, layer_count;
    bool reads_facts, reads_actions, reads_positions, watches;
    uint64_t *named_actions;     /* A bit for each that a formula asks about. */
    LIST(uint32_t) used_columns; /* Those that the program reads or writes. */
    uint64_t *written;           /* A state with the bits of facts that it may change. */
    uint64_t *globals_read;      /* A state with a bit for each. */
    size_t most_cells;           /* The most cells that solving any diagram takes. */
    uint32_t most_nodes;         /* The most nodes that any diagram has. */
    uint32_t known_count;
    double possible_answers;   /* How many answers all diagrams could give, over all evidence. */
    struct routines *routines; /* Null unless an action or a method has a formula. */
} mind;

enum { MOST_ROUTINE_REGISTERS = 256 };

/* The formula of an action or a method, which runs outside any cycle; see routines.h. */
typedef struct routine {
    range steps;
    store result;
    uint32_t register_count;
} routine;

typedef struct routines {
    mind code; /* The same names and columns as the cycle's, with its own program and uniforms. */
    routine *of_actions;     /* ACTION_FORMULAS for each action. */
    routine *scores;         /* By method; null if no task chooses by score. */
    LIST(uint32_t) changing; /* The uniforms that are not constants. */
} routines;

static inline const routine *routine_of_action(const mind *mind, uint32_t action, int part) {
    return &mind->routines->of_actions[(size_t)action * ACTION_FORMULAS + (size_t)part];
}

/* Set the first three members and leave the rest zero. The mind lives in the domain's arena. On
 * failure, too, the caller releases it. */
throng_status mind_compile(mind *mind, domain *domain, const mind_draft *draft,
                           const struct draft *written, throng_error *error);
void mind_release(mind *mind, memory *memory);

static inline uint32_t first_hidden_column(const mind *mind) {
    return mind->attribute_count + mind->layer_count;
}

static inline uint32_t mind_column_count(const mind *mind) {
    return first_hidden_column(mind) + (uint32_t)mind->hidden_names.count;
}

static inline float within_range(const attribute *attribute, float value) {
    return MIN(MAX(value, attribute->least), attribute->most);
}

/* Null if the kind is not one of a mind's. */
static inline const names *mind_names(const mind *mind, throng_kind kind) {
    unsigned index = (unsigned)kind - FIRST_MIND_KIND;
    return index < MIND_KINDS ? &mind->names[index] : NULL;
}

#endif
