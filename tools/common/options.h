/* A subcommand's options as one table, which gives both its parser and its help. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "failure.h"

/* Exactly one of the pointers is set. It says what kind of value the option takes, and receives
 * it. An option that is not given leaves its place as it was. */
typedef struct option {
    const char *name, *placeholder, *help;
    bool *flag;
    const char **text; /* Starts null, and lasts as long as the command line. */
    char ***texts;     /* The values of a repeatable option, and then a null. */
    uint64_t *whole;
    double *real;
    unsigned *choice;         /* An index into `words`. */
    uint64_t least, most;     /* For `whole` and `real`. */
    bool is_time;             /* The `real` is seconds, and may be written as "4h" or "90 min". */
    const char *const *words; /* Ends with a null. */
    bool *was_given;          /* An optional flag, set if the option is given. */
} option;

static inline option noting_use(option row, bool *was_given) {
    row.was_given = was_given;
    return row;
}

typedef struct syntax {
    const char *name;
    const char *usage;   /* The start of the help: a synopsis and what the subcommand does. */
    const char *example; /* The end of the help. */
    const char *operand; /* What the operands are, for messages. */
    bool many_operands;  /* One or more, rather than exactly one. */
    const option *options;
    size_t option_count;
} syntax;

/* `operands` ends with a null. */
typedef exit_status subcommand_body(const char *const *operands, const void *settings);

/* Reads the options into their places and then calls `body`, unless the command line is wrong or
 * asks for help. */
exit_status parse_and_perform(const syntax *form, int argc, const char **argv,
                              subcommand_body *body, const void *settings);

/* Puts one value in its option's place, or says what is wrong with it. */
exit_status read_option_value(const option *given, const char *text);

/* Options that several subcommands share. */
option agents_option(uint64_t *agents);
option seed_option(uint64_t *seed);
option threads_option(uint64_t *threads);
option parameter_option(char ***parameters);
option json_option(bool *json);
option work_limit_option(uint64_t *work_limit);

#endif
