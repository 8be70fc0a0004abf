#include "host.h"

#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void exit_saying(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(2);
}

void exit_with(const throng_error *error) {
    if (error->line == 0)
        exit_saying("%s", error->message);
    exit_saying("line %u, column %u: %s", error->line, error->column, error->message);
}

void *allocate_or_exit(size_t count, size_t item_size) {
    void *block = calloc(count ? count : 1, item_size);
    if (!block)
        exit_saying("out of memory");
    return block;
}

throng_scenario *load_or_exit(const throng_load_def *def) {
    throng_builder *builder;
    throng_scenario *scenario;
    OR_EXIT(throng_read, def, &builder);
    OR_EXIT(throng_compile, builder, &scenario);
    throng_builder_destroy(builder);
    return scenario;
}

uint32_t find_or_exit(const throng_scenario *scenario, throng_kind kind, const char *name) {
    uint32_t index;
    OR_EXIT(throng_find, scenario, kind, name, &index);
    return index;
}

void parse_or_exit(int argc, const char **argv, const struct poptOption *options) {
    poptContext context = poptGetContext(NULL, argc, argv, options, 0);
    int code = poptGetNextOpt(context);
    if (code != -1)
        exit_saying("%s: %s; see --help", poptBadOption(context, 0), poptStrerror(code));
    if (poptPeekArg(context))
        exit_saying("%s: not an option; see --help", poptPeekArg(context));
    poptFreeContext(context);
}

/* Knuth's linear congruential generator, with its low bits folded away. */
double next_chance(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = (*state ^ *state >> 32) * 0x9E3779B97F4A7C15U;
    return (double)(bits >> 11) * 0x1p-53;
}
