/* A decision through the three layers of the washing-machine company: by a million agents with
 * random evidence, in a whole tick; and by one caller who solves each diagram afresh. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"
#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

#define WASHING THRONG_SOURCE_DIR "/examples/washing/"

/* A round is the longest period of the time slots. A fact's last value means "not known". */
enum { LAYERS = 3, TICKS_A_ROUND = 12, FACT_VALUES = 4, DECISIONS_A_ROUND = 1000 };

typedef struct company {
    const char *traversal;
    size_t informed; /* How many agents get all their evidence anew before each tick. */
} company;

static void inform(const crowd *staff, const throng_agent *agents, size_t count, uint64_t *random) {
    static throng_agent told[FACT_VALUES][MILLION];
    for (uint32_t fact = 0; fact < throng_count(staff->def.scenario, THRONG_FACT); fact++) {
        size_t counts[FACT_VALUES] = {0};
        for (size_t i = 0; i < count; i++) {
            size_t value = random_below(random, FACT_VALUES);
            told[value][counts[value]++] = agents[i];
        }
        for (uint32_t value = 0; value < FACT_VALUES; value++)
            MUST(throng_set_fact, staff->world, told[value], counts[value], fact, value, NULL);
    }
}

static throng_decider_stats all_stats(const crowd *staff) {
    throng_decider_stats total = {0}, each;
    for (uint32_t i = 0; i < throng_count(staff->def.scenario, THRONG_DECIDER); i++) {
        MUST(throng_get_decider_stats, staff->world, i, &each);
        total.evaluations += each.evaluations;
        total.solved += each.solved;
    }
    return total;
}

static void measure_crowd(bench_row *row, const void *argument) {
    const company *which = argument;
    crowd staff = crowd_open((crowd_def){
        .scenario = compile_and_destroy(read_scene(WASHING "washing.yaml", which->traversal)),
        .agents = MILLION,
        .starts_empty = true});
    throng_agent *agents = crowd_spawn_shuffled(&staff, NULL);
    uint64_t random = 1;
    inform(&staff, agents, MILLION, &random);
    crowd_start(&staff);
    uint64_t evaluations = all_stats(&staff).evaluations, began = staff.seen.began;
    REQUIRE(evaluations == (uint64_t)LAYERS * MILLION);

    meter ticks = meter_open(MILLION);
    while (meter_wants_more(&ticks)) {
        timing round = {0, (uint64_t)TICKS_A_ROUND * MILLION};
        for (int tick = 0; tick < TICKS_A_ROUND; tick++) {
            inform(&staff, agents + random_below(&random, MILLION - which->informed + 1),
                   which->informed, &random);
            round.seconds += crowd_run(&staff, 1).seconds;
        }
        meter_add(&ticks, round);
    }
    double decisions = (double)ticks.total.units;
    meter_report(&ticks, row, "an agent");
    bench_counter(row, "diagrams",
                  (double)(all_stats(&staff).evaluations - evaluations) / decisions);
    bench_counter(row, "percent_begin", 100 * (double)(staff.seen.began - began) / decisions);
    bench_counter(row, "solved", (double)all_stats(&staff).solved);
    bench_counter(row, "target_copies", 8);
    meter_close(&ticks);
    free(agents);
    crowd_close(&staff);
    throng_scenario_release(staff.def.scenario);
}

/* Observes a random state of each of the decision's parents. */
static uint32_t decide_afresh(const throng_diagram *diagram, uint64_t *random) {
    size_t count, known = 0;
    const throng_node *nodes = throng_diagram_nodes(diagram, &count), *decision = nodes;
    while (decision->kind != THRONG_DECISION_NODE)
        decision++;
    throng_evidence evidence[8];
    for (const throng_node *node = nodes; node < decision; node++)
        if (known < decision->parent_count && strcmp(node->name, decision->parents[known]) == 0)
            evidence[known++] = (throng_evidence){
                node->name, node->states[random_below(random, node->state_count)]};
    REQUIRE(known == decision->parent_count);
    throng_decision decided;
    MUST(throng_decide, diagram, evidence, known, &decided, NULL);
    return decided.best;
}

static void measure_uncached(bench_row *row, const void *argument) {
    (void)argument;
    /* The children of diagram n are 2n + 1 and 2n + 2. */
    static const char *const paths[] = {WASHING "board.net",          WASHING "chief-engineer.net",
                                        WASHING "chief-marketer.net", WASHING "engineer1.net",
                                        WASHING "engineer2.net",      WASHING "producer.net",
                                        WASHING "producer.net"};
    enum { DIAGRAMS = sizeof paths / sizeof *paths };
    throng_diagram *tree[DIAGRAMS];
    for (size_t i = 0; i < DIAGRAMS; i++) {
        throng_load_def def = throng_default_load();
        def.path = paths[i];
        MUST(throng_read_diagram, &def, &tree[i]);
    }
    meter decisions = meter_open(1);
    for (uint64_t random = 1; meter_wants_more(&decisions);) {
        double start = seconds_now();
        for (int i = 0; i < DECISIONS_A_ROUND; i++)
            for (size_t at = 0; at < DIAGRAMS;)
                at = 2 * at + 1 + decide_afresh(tree[at], &random);
        meter_add(&decisions, (timing){seconds_now() - start, DECISIONS_A_ROUND});
    }
    bench_time(row, decisions.best_ns);
    bench_label(row, "a decision");
    bench_counter(row, "target_times_peer", 20);
    meter_close(&decisions);
    for (size_t i = 0; i < DIAGRAMS; i++)
        throng_diagram_release(tree[i]);
}

void add_diagram_rows(void) {
    static const company full = {"traversal=full", MILLION / 100};
    static const company events = {"traversal=events", MILLION / 100};
    static const company slots = {"traversal=slots", MILLION / 100};
    static const company tenth = {"traversal=full", MILLION / 10},
                         all = {"traversal=full", MILLION};
    bench_add("target/diagrams/crowd", measure_crowd, &full);
    bench_add("target/diagrams/uncached", measure_uncached, NULL);
    bench_add("minds/diagrams/events", measure_crowd, &events);
    bench_add("minds/diagrams/slots", measure_crowd, &slots);
    bench_add("minds/diagrams/tenth_informed", measure_crowd, &tenth);
    bench_add("minds/diagrams/all_informed", measure_crowd, &all);
}
