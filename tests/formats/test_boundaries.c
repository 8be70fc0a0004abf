/* Each stated limit from both sides: a file at the limit is read within a cap on memory, and one
 * that is a step past it is refused, with the limit in the message. */
#include "reading.h"
#include "support/heap.h"
#include "throng/pddl.h"

#include <stdio.h>

/* The file is `head`, then `piece` for each number from 1 to n, then `middle`, and likewise with
 * `second_piece` and `tail`. An "@" is that number in a piece, and n elsewhere. */
typedef struct boundary {
    long long most; /* The largest n that is allowed. */
    const char *complaint;
    bool is_large; /* Tried only if THRONG_LARGE_TESTS is set, since it takes a second or so. */
    const char *head, *piece, *middle, *second_piece, *tail;
} boundary;

typedef throng_error file_reader(const throng_load_def *def);

enum { MOST_BYTES = INT32_MAX, FILE_BYTES = 32 << 20 };

static void put_numbered(FILE *file, const char *pattern, long long number) {
    for (; pattern && *pattern; pattern++)
        if (*pattern == '@')
            fprintf(file, "%lld", number);
        else
            putc_unlocked(*pattern, file);
}

static throng_error read_with(long long n, const boundary *limit, file_reader *read) {
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    put_numbered(file, limit->head, n);
    for (long long i = 1; limit->piece && i <= n; i++)
        put_numbered(file, limit->piece, i);
    put_numbered(file, limit->middle, n);
    for (long long i = 1; limit->second_piece && i <= n; i++)
        put_numbered(file, limit->second_piece, i);
    put_numbered(file, limit->tail, n);
    assert_int_equal(fclose(file), 0);

    heap h = {.most_bytes = MOST_BYTES};
    throng_load_def def = load_of(bytes, size);
    def.allocator = allocator_of(&h);
    throng_error error = read(&def);
    free(bytes);
    assert_int_equal(h.bytes_held, 0);
    return error;
}

static void try_both_sides(const boundary *limits, size_t count, file_reader *read) {
    int faults = 0;
    for (const boundary *limit = limits; limit < limits + count; limit++) {
        if (limit->is_large && !getenv("THRONG_LARGE_TESTS"))
            continue;
        throng_error within = read_with(limit->most, limit, read);
        throng_error past = read_with(limit->most + 1, limit, read);
        if (within.status == THRONG_OK && past.status == THRONG_BAD_INPUT &&
            strstr(past.message, limit->complaint))
            continue;
        print_error("%s\n  at the limit: %s\n  past it: %s\n", limit->complaint, within.message,
                    past.message);
        faults++;
    }
    assert_int_equal(faults, 0);
}

static throng_error read_scenario(const throng_load_def *def) {
    throng_scenario *scenario = NULL;
    throng_error error = try_load(def, &scenario);
    if (scenario)
        throng_scenario_release(scenario);
    return error;
}

static throng_error read_domain(const throng_load_def *def) {
    throng_error error = {0};
    throng_pddl *pddl;
    if (throng_pddl_read(def, NULL, &pddl, NULL, &error) == THRONG_OK)
        throng_pddl_destroy(pddl);
    return error;
}

static throng_error read_diagram(const throng_load_def *def) {
    throng_error error = {0};
    throng_diagram *diagram;
    if (throng_read_diagram(def, &diagram, &error) == THRONG_OK)
        throng_diagram_release(diagram);
    return error;
}

static throng_error read_floor(const throng_load_def *def) {
    throng_error error = {0};
    throng_walk_def settings = throng_default_walk();
    settings.allocator = def->allocator;
    throng_walk *walk;
    if (throng_read_floor(def, &settings, &walk, &error) == THRONG_OK)
        throng_walk_destroy(walk);
    return error;
}

#define V1 "throng: 1\n"
#define ENTRY V1 "tick: 1\nactions: [{name: A}]\nentries:\n- name: E\n  "
#define ROW(n, says, ...)                                                                          \
    { n, says, .head = __VA_ARGS__ }
#define LARGE(n, says, ...)                                                                        \
    { n, says, true, .head = __VA_ARGS__ }

TEST(scenario_limits_are_as_stated) {
    static const boundary limits[] = {
        LARGE(FILE_BYTES - 12, "32 MiB", V1 "# ", "x"),
        ROW(256, "256 parameters", V1 "parameters:\n", "  p@: 1\n"),
        ROW(256, "256 tables", V1 "tables:\n", "  t@: [{a: 1}]\n"),
        ROW(256, "256 cells", V1 "tables:\n  t:\n  -\n", "    c@: 1\n"),
        ROW(29, "32 levels", V1 "actions: [", "{<<: ", "{name: A}", "}", "]"),
        LARGE(65536, "65536 anchors", V1 "actions:\n", "- &a@ {name: A@}\n"),
        LARGE(2500000 - 8, "5000000 values", V1 "globals:\n- {name: G, timer: [", "1,",
              "]}\n- {name: H, timer: [", "1,", "]}"),
        LARGE(250000, "250000", V1 "actions: [{name: A<i>, for: i in 1..@}]"),
        ROW(16, "16 variables", V1 "actions:\n- name: A", "<v@>", "\n  for:\n", "  - v@ in 1\n"),
        ROW(8, "8 ranges", V1 "facts: F", "<1..2>"),
        LARGE(250000, "250000 definitions", V1 "actions:\n", "- name: A@\n"),
        LARGE(4000000 - 3, "4000000 tags", ENTRY "goals: A", ",A"),
        ROW(32768, "32768 bits", V1 "facts: F<1..@>"),
        ROW(32768, "32768 bits", V1 "globals: [{name: G<i>, for: i in 1..@}]"),
        ROW(200, "200 bytes", V1 "facts: ", "n"),
        ROW(65535, "65535", V1 "facts: [{name: C, range: 0..@}]"),
        ROW(1000000000, "1000000000 agents", ENTRY "agents: @"),
        ROW(10000000, "10000000 agents", ENTRY "rate: @"),
        ROW(255, "255", ENTRY "groups: @"),
        ROW(1000000000, "1000000000 ticks", V1 "tick: 1\nactions: [{name: A, takes: @}]"),
        ROW(31, "31 priorities",
            V1 "facts: F<1..@>\nactions: [{name: A}]\nareas: [{name: B, action: A, priority: "
               "F<1..@>}]"),
        ROW(60000, "60000 actions", V1 "searches: [{depth: @}]"),
        ROW(1000000000000, "1e+12", V1 "actions: [{name: A, cost: @}]"),
        ROW(99, "100", V1 "attributes: [X]\nrules:\n- X = ", "(", "1", ")"),
        ROW(63, "64", V1 "actions: [{name: A}]\ndeciders:\n- {name: Root, desires: [{goal: ",
            "D@}]}\n- {name: D@, desires: [{goal: ", "A}]}"),
        LARGE(1024, "1048576", ENTRY "kinds: K\n  states:\n", "  - 1, F@\n",
              "kinds:\n- name: K\n  states:\n", "  - 1, F@\n"),
        LARGE(3160, "10000000",
              V1 "facts: N<1..@>\nactions: [{name: A, needs: N<1..@>, gives: G<1..@>}]"),
    };
    try_both_sides(limits, COUNT_OF(limits), read_scenario);
}

#define DOMAIN "(define (domain d) "

TEST(pddl_limits_are_as_stated) {
    static const boundary limits[] = {
        LARGE(FILE_BYTES - 21, "32 MiB", DOMAIN ");", "x"),
        ROW(4095, "4096", DOMAIN "(:types", " t@", "))"),
        ROW(256, "256", DOMAIN "(:action a :parameters (", " ?v@", ")))"),
        ROW(126, "128", DOMAIN "(:action a :precondition ", "(and ", "", ")", "))"),
        ROW(200, "200 bytes", DOMAIN "(:types ", "t", "))"),
        ROW(1000000000, "1000000000",
            DOMAIN "(:functions (total-cost)) (:action a :effect (increase (total-cost) @)))"),
    };
    try_both_sides(limits, COUNT_OF(limits), read_domain);
}

#define DECISION "decision D { states = (\"a\" \"b\"); } potential (D) { } "

TEST(diagram_limits_are_as_stated) {
    static const boundary limits[] = {
        LARGE(FILE_BYTES - sizeof DECISION, "32 MiB", DECISION "%", "x"),
        ROW(4095, "4096", DECISION, "utility U@ { } potential (U@ | D) { data = (1 2); }\n"),
        LARGE(65536, "65536", "decision D { states = (", " \"s@\"", "); } potential (D) { }"),
        LARGE(1000000 - 6, "1000000 elements",
              "<smile><nodes><decision id='D'><state id='a'/><state "
              "id='b'/></decision></nodes><extensions>",
              "<x/>", "</extensions></smile>"),
    };
    try_both_sides(limits, COUNT_OF(limits), read_diagram);
}

TEST(floor_limits_are_as_stated) {
    static const boundary limits[] = {
        LARGE(FILE_BYTES - 25, "32 MiB", "POLYGON ((0 0, 9 0, 0 9))", " "),
        ROW(8000, "8000 m", "POLYGON ((0 0, @ 0, @ 9, 0 9))"),
        ROW(8000, "8000 m", "POLYGON ((0 0, 9 0, 9 @, 0 @))"),
        ROW(8000, "8000", "type octile\nheight 1\nwidth @\nmap\n", "."),
        ROW(32, "32 deep", "", "GEOMETRYCOLLECTION (", "POLYGON ((0 0, 9 0, 0 9))", ")"),
        LARGE(2000000 - 3, "2000000 points", "POLYGON ((0 0, 9 0, 0 9", ",0 0", "))"),
    };
    try_both_sides(limits, COUNT_OF(limits), read_floor);
}

#define ROOM V1 "floor:\n  at: 0..10, 0..10\n"
#define TRIANGLE "  - shape: POLYGON ((0 0, 9 0, 0 9"

TEST(walking_limits_are_as_stated) {
    static const boundary limits[] = {
        ROW(3996, "8000 m",
            V1 "floor: {parts: [{for: l in 0..1, at: [0..5000, 0..@], level: <l>}]}"),
        LARGE(1000000 - 3, "2000000 points", V1 "floor:\n  parts:\n" TRIANGLE, ",0 0",
              "))\n" TRIANGLE, ",0 0", "))"),
        ROW(5, "0.5 m",
            ROOM "  ground: [{at: [4..6, 0..9.@], closed: true}]\nactions: [{name: A}]\n"
                 "areas: [{name: B, action: A, at: [9, 1]}]\nentries: [{name: E, at: [1, 1]}]"),
        ROW(3, "0.001", ROOM "tick: 1e-@"),
        ROW(3600, "3600 s", ROOM "tick: @"),
        ROW(1, "0.1", ROOM "  radius: 1e-@"),
        ROW(30, "0.3", ROOM "  radius: 0.@"),
        ROW(1, "0.1", ROOM "  ground: [{at: [1..2, 1..2], cost: 1e-@}]"),
        ROW(1000, "1000", ROOM "  ground: [{at: [1..2, 1..2], cost: @}]"),
    };
    try_both_sides(limits, COUNT_OF(limits), read_scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenario_limits_are_as_stated),
        cmocka_unit_test(pddl_limits_are_as_stated),
        cmocka_unit_test(diagram_limits_are_as_stated),
        cmocka_unit_test(floor_limits_are_as_stated),
        cmocka_unit_test(walking_limits_are_as_stated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
