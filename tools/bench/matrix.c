#include "matrix.h"

#include "common/run_options.h"
#include "common/threads.h"

#include <stdlib.h>

/* Sets of planners and of instruction sets have a bit for each, and the default is the lowest. */
enum { DEFAULT_ONLY = 1, MOST_IN_A_SET = 32 };

typedef const char *namer(size_t index);

static const char *planner_name(size_t index) {
    return planner_words[index];
}

static exit_status refuse_name(const char *option, const char *name, namer *name_of) {
    exit_status status = fail(EXIT_BAD_INPUT, "--%s cannot be \"%s\"", option, name);
    fputs("throng: this machine has", stderr);
    for (size_t i = 0; name_of(i); i++)
        fprintf(stderr, " %s,", name_of(i));
    fputs(" or all\n", stderr);
    return status;
}

static exit_status read_set(const char *option, const char *text, namer *name_of, uint32_t *set) {
    json_t *names;
    exit_status status = read_value_list(option, text, &names);
    *set = 0;
    for (size_t i = 0; i < json_array_size(names) && status == EXIT_DONE; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        uint32_t named = strcmp(name, "auto") == 0 ? DEFAULT_ONLY : 0;
        for (size_t bit = 0; name_of(bit); bit++)
            named |= (uint32_t)(strcmp(name, name_of(bit)) == 0 || strcmp(name, "all") == 0) << bit;
        *set |= named;
        if (!named)
            status = refuse_name(option, name, name_of);
    }
    json_decref(names);
    return status;
}

/* With neither list given, each is varied while the other stays at its default. */
static exit_status read_variants(matrix *self, const matrix_options *given) {
    bool crossed = given->planners || given->simds;
    const char *otherwise = crossed ? "auto" : "all";
    uint32_t planners = 0, simds = 0;
    exit_status status =
        read_set("planner", given->planners ? given->planners : otherwise, planner_name, &planners);
    if (status == EXIT_DONE)
        status =
            read_set("simd", given->simds ? given->simds : otherwise, throng_simd_name, &simds);
    if (!(self->variants = calloc(MOST_IN_A_SET * MOST_IN_A_SET, sizeof *self->variants)))
        return fail_for_memory();
    for (size_t planner = 0; planner_name(planner); planner++)
        for (size_t simd = 0; throng_simd_name(simd); simd++)
            if ((planners >> planner & simds >> simd & 1) && (crossed || planner * simd == 0))
                self->variants[self->variant_count++] =
                    (variant){(throng_planner)planner, throng_simd_name(simd)};
    return status;
}

static int compare_numbers(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static exit_status read_threads(number_list *threads, const char *text) {
    char doublings[80];
    int cores = (int)default_threads(), used = 0;
    for (int count = 1; count < cores; count *= 2)
        used += sprintf(doublings + used, "%d,", count);
    sprintf(doublings + used, "%d", cores);
    exit_status status =
        read_number_list("threads", text ? text : doublings, 1, THRONG_MAX_THREADS, threads);
    if (status != EXIT_DONE)
        return status;
    bool has_one = false;
    for (size_t i = 0; i < threads->count; i++)
        has_one |= threads->items[i] == 1;
    if (!has_one)
        threads->items[threads->count++] = 1;
    qsort(threads->items, threads->count, sizeof *threads->items, compare_numbers);
    return EXIT_DONE;
}

exit_status read_matrix(matrix *self, const matrix_options *given) {
    *self = (matrix){0};
    exit_status status =
        read_number_list("agents", given->agents ? given->agents : "10000,100000,1000000", 1,
                         THRONG_MAX_AGENTS, &self->agents);
    if (status == EXIT_DONE)
        status = read_threads(&self->threads, given->threads);
    return status == EXIT_DONE ? read_variants(self, given) : status;
}

void release_matrix(matrix *self) {
    free(self->agents.items);
    free(self->threads.items);
    free(self->variants);
}
