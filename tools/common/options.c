#include "options.h"

#include "throng/formats.h"
#include "throng/world.h"

#include <errno.h>
#include <inttypes.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct parser {
    const syntax *form;
    struct poptOption *table; /* The form's options, then --help. Each `val` is its index + 1. */
    char **values;            /* The last text given for each option. */
    poptContext context;
} parser;

option agents_option(uint64_t *agents) {
    return (option){"agents", "N",
                    "Start with N agents, shared among the entries in proportion to theirs",
                    .whole = agents, .most = THRONG_MAX_AGENTS};
}

option seed_option(uint64_t *seed) {
    return (option){"seed", "N", "Seed every random draw (1)", .whole = seed, .most = UINT64_MAX};
}

option threads_option(uint64_t *threads) {
    return (option){"threads", "N", "Use N threads, or with 0 one for each core (0)",
                    .whole = threads, .most = THRONG_MAX_THREADS};
}

option parameter_option(char ***parameters) {
    return (option){"set", "NAME=VALUE", "Give one of the scenario's parameters this value",
                    .texts = parameters};
}

option json_option(bool *json) {
    return (option){"json", NULL, "Print the result as one JSON object", .flag = json};
}

option work_limit_option(uint64_t *work_limit) {
    return (option){
        "work-limit",        "N",        "Give up on a plan after N units of work (4000000)",
        .whole = work_limit, .least = 1, .most = THRONG_MAX_WORK_LIMIT};
}

/* strtoull and strtod would also take spaces, signs, hexadecimal and "nan". */
static bool is_made_of(const char *text, const char *characters) {
    return text[0] != '\0' && text[strspn(text, characters)] == '\0';
}

static bool read_whole(const option *given, const char *text) {
    errno = 0;
    *given->whole = strtoull(text, NULL, 10);
    return is_made_of(text, "0123456789") && errno == 0 && *given->whole >= given->least &&
           *given->whole <= given->most;
}

static bool read_real(const option *given, const char *text) {
    char *end;
    *given->real = strtod(text, &end);
    bool is_read = given->is_time ? throng_read_seconds(text, given->real, NULL) == THRONG_OK
                                  : is_made_of(text, "0123456789.eE+-") && *end == '\0';
    return is_read && *given->real >= (double)given->least && *given->real <= (double)given->most;
}

static exit_status read_choice(const option *given, const char *text) {
    *given->choice = index_of_word(given->words, text);
    if (given->words[*given->choice])
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "--%s cannot be \"%s\". %s", given->name, text, given->help);
}

static exit_status read_number(const option *given, const char *text) {
    if (given->whole ? read_whole(given, text) : read_real(given, text))
        return EXIT_DONE;
    if (given->is_time)
        return fail(EXIT_BAD_INPUT,
                    "--%s takes a length of time from %" PRIu64 " to %" PRIu64
                    " s, such as 90, 5min or 4h, not \"%s\"",
                    given->name, given->least, given->most, text);
    return fail(EXIT_BAD_INPUT, "--%s takes a %s from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                given->name, given->whole ? "whole number" : "number", given->least, given->most,
                text);
}

exit_status read_option_value(const option *given, const char *text) {
    if (given->texts)
        return EXIT_DONE; /* popt collects them. */
    if (given->flag) {
        *given->flag = true;
        return EXIT_DONE;
    }
    if (given->text) {
        /* Letting the last one win would quietly drop half of `--state A --state B`. */
        if (*given->text)
            return fail(EXIT_BAD_INPUT, "--%s is given twice", given->name);
        *given->text = text;
        return EXIT_DONE;
    }
    return given->choice ? read_choice(given, text) : read_number(given, text);
}

static bool open_parser(parser *self, int argc, const char **argv) {
    size_t count = self->form->option_count;
    self->table = calloc(count + 2, sizeof *self->table);
    self->values = calloc(count, sizeof *self->values);
    if (!self->table || !self->values)
        return false;
    for (size_t i = 0; i < count; i++) {
        const option *each = &self->form->options[i];
        self->table[i] = (struct poptOption){
            .longName = each->name,
            .argInfo = each->flag    ? POPT_ARG_NONE
                       : each->texts ? POPT_ARG_ARGV
                                     : POPT_ARG_STRING,
            .arg = each->texts,
            .val = (int)i + 1,
            .descrip = each->help,
            .argDescrip = each->placeholder,
        };
    }
    self->table[count] = (struct poptOption){
        .longName = "help", .shortName = 'h', .val = (int)count + 1, .descrip = "Show this help"};
    self->context = poptGetContext(NULL, argc, argv, self->table, POPT_CONTEXT_KEEP_FIRST);
    return self->context != NULL;
}

static void free_texts(char **texts) {
    for (size_t i = 0; texts && texts[i]; i++)
        free(texts[i]);
    free(texts);
}

static void close_parser(parser *self) {
    poptFreeContext(self->context);
    for (size_t i = 0; self->values && i < self->form->option_count; i++) {
        free(self->values[i]);
        if (self->form->options[i].texts)
            free_texts(*self->form->options[i].texts);
    }
    free(self->values);
    free(self->table);
}

/* Names in files are composed (NFC), so those on the command line must be too. A path stays as it
 * is, and a parameter's value may be a path. */
static void compose_names(const option *given, char **value) {
    if (!*value || strcmp(given->placeholder, "FILE") == 0 || strcmp(given->name, "set") == 0)
        return;
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)*value);
    if (composed) {
        free(*value);
        *value = composed;
    }
}

/* What is typed before the form's name, which is nothing if that is a program's. */
static const char *command_before(const syntax *form) {
    return strcmp(form->name, program_name) == 0 ? "" : "throng ";
}

static exit_status read_options(parser *self, bool *wants_help) {
    int code;
    while ((code = poptGetNextOpt(self->context)) > 0) {
        size_t index = (size_t)code - 1;
        *wants_help = index == self->form->option_count;
        if (*wants_help)
            return EXIT_DONE;
        free(self->values[index]);
        self->values[index] = poptGetOptArg(self->context);
        const option *given = &self->form->options[index];
        if (given->was_given)
            *given->was_given = true;
        compose_names(given, &self->values[index]);
        for (char **each = given->texts ? *given->texts : NULL; each && *each; each++)
            compose_names(given, each);
        exit_status status = read_option_value(given, self->values[index]);
        if (status != EXIT_DONE)
            return status;
    }
    if (code == -1)
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s: %s; see \"%s%s --help\"",
                poptBadOption(self->context, POPT_BADOPTION_NOALIAS), poptStrerror(code),
                command_before(self->form), self->form->name);
}

static exit_status print_help(const parser *self) {
    poptSetOtherOptionHelp(self->context, self->form->usage);
    poptPrintHelp(self->context, stdout, 0);
    printf("\nExample:\n  %s\n", self->form->example);
    return EXIT_DONE;
}

static exit_status perform(parser *self, subcommand_body *body, const void *settings) {
    const syntax *form = self->form;
    bool wants_help = false;
    exit_status status = read_options(self, &wants_help);
    if (status != EXIT_DONE)
        return status;
    if (wants_help)
        return print_help(self);

    const char **operands = poptGetArgs(self->context);
    if (!operands)
        return fail(EXIT_BAD_INPUT, "%s needs a %s; see \"%s%s --help\"", form->name, form->operand,
                    command_before(form), form->name);
    if (operands[1] && !form->many_operands)
        return fail(EXIT_BAD_INPUT, "%s takes one %s, so \"%s\" is one too many", form->name,
                    form->operand, operands[1]);
    return body(operands, settings);
}

exit_status parse_and_perform(const syntax *form, int argc, const char **argv,
                              subcommand_body *body, const void *settings) {
    parser self = {.form = form};
    exit_status status =
        open_parser(&self, argc, argv) ? perform(&self, body, settings) : fail_for_memory();
    close_parser(&self);
    return status;
}
